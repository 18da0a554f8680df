//! From the nodes of a tree, in prefix order, to its sequence form.

use std::collections::HashMap;

use dashu_ratio::RBig;
use outplay_base::{Budget, Claim, Error, Meter};

use super::{InfoSet, Mover, Node, Tree};
use crate::game::{LARGEST, Numbers};
use crate::smooth::Choice;

/// A tree with more leaves than this keeps no fractions.
const MOST_EXACT: usize = 2000;

/// How far from 1 the probabilities of chance may sum: three times 0.3333 will do.
const ROUNDING: f64 = 1e-3;

const NODE_STEPS: u64 = 300;

/// The nodes between two claims of memory.
const STRIDE: usize = 1 << 10;

/// Refuses a tree of so many `nodes`, if those are too many.
pub(super) fn check_size(nodes: f64) -> Result<(), Error> {
    match nodes <= 20e6 {
        true => Ok(()),
        false => {
            Err(Error::out_of_reach("the tree has over 20 million nodes", "ask for a smaller game"))
        }
    }
}

/// A number, with its fraction while the tree is small.
#[derive(Clone)]
struct Amount {
    float: f64,
    exact: Option<RBig>,
}

impl Amount {
    fn with(
        &self,
        other: &Self,
        floats: fn(f64, f64) -> f64,
        exact: fn(&RBig, &RBig) -> RBig,
    ) -> Self {
        let both = self.exact.as_ref().zip(other.exact.as_ref());
        Self { float: floats(self.float, other.float), exact: both.map(|(a, b)| exact(a, b)) }
    }

    fn times(&self, other: &Self) -> Self {
        self.with(other, |a, b| a * b, |a, b| a * b)
    }

    fn plus(&self, other: &Self) -> Self {
        self.with(other, |a, b| a + b, |a, b| a + b)
    }

    fn push_to(self, list: &mut Numbers) {
        match self.exact {
            Some(exact) => list.push(exact.to_f64().value(), || exact),
            None => list.push_float(self.float),
        }
    }
}

/// A node whose children are being read.
struct Open {
    node: usize,
    /// How many children it has, and how many have been begun.
    children: usize,
    begun: usize,
    /// Its children's probabilities, if it is a node of chance.
    probabilities: Vec<Amount>,
    /// The probability that chance allows it.
    chance: Amount,
    /// What it and the nodes above it pay, if any does.
    paid: Vec<Amount>,
}

/// Takes the nodes of a tree one by one, each before its children.
pub(crate) struct Builder {
    tree: Tree,
    /// For each player, the place of the information set that has each key.
    places: Vec<HashMap<String, u32>>,
    /// For each player, the probability of each sequence under uniform play.
    uniform: Vec<Vec<f64>>,
    /// Each player's sequence at the node in hand.
    sequences: Vec<u32>,
    path: Vec<Open>,
    /// The sum of the payoffs at the first leaf, and each player's least and greatest payoff.
    sum: Option<Amount>,
    bounds: Vec<[f64; 2]>,
    label_bytes: usize,
    meter: Meter,
    claim: Claim,
}

impl Builder {
    pub(crate) fn new(players: usize, budget: &Budget) -> Result<Self, Error> {
        if players == 0 {
            return Err(Error::input("a game needs a player"));
        }
        let claim = budget.reserve("the game", (players as u64).saturating_mul(400))?;
        Ok(Self {
            tree: Tree {
                sets: vec![Default::default(); players],
                infosets: vec![Vec::new(); players],
                nodes: Vec::new(),
                sequences: vec![Vec::new(); players],
                chances: Numbers::default(),
                payoffs: vec![Numbers::default(); players],
                is_exact: true,
                has_constant_sum: true,
                range: 0.0,
            },
            places: vec![HashMap::new(); players],
            uniform: vec![vec![1.0]; players],
            sequences: vec![0; players],
            path: Vec::new(),
            sum: None,
            bounds: vec![[f64::INFINITY, f64::NEG_INFINITY]; players],
            label_bytes: 0,
            meter: budget.meter("nodes", NODE_STEPS),
            claim,
        })
    }

    /// Whether the tree has all its nodes.
    pub(crate) fn is_complete(&self) -> bool {
        !self.tree.nodes.is_empty() && self.path.is_empty()
    }

    pub(crate) fn finish(mut self) -> Tree {
        self.tree.range = self.bounds.iter().map(|[least, most]| most - least).fold(0.0, f64::max);
        self.tree
    }

    fn amounts(&self, numbers: &Numbers) -> Vec<Amount> {
        let amount =
            |(at, &float)| Amount { float, exact: self.tree.is_exact.then(|| numbers.exact(at)) };
        numbers.floats().iter().enumerate().map(amount).collect()
    }

    /// Begins the next node, which pays the `outcome` if it has one.
    fn begin(&mut self, mover: Mover, outcome: Option<&Numbers>) -> Result<Open, Error> {
        let (node, players) = (self.tree.nodes.len(), self.sequences.len());
        self.meter.tick(1)?;
        if node.is_multiple_of(STRIDE) {
            let leaves = self.tree.chances.floats().len();
            let bytes = node * size_of::<Node>() + leaves * (8 + 12 * players) + self.label_bytes;
            self.claim.resize(2 * (bytes + self.path.len() * (size_of::<Open>() + 100)) as u64)?;
            check_size(node as f64)?;
        }
        let mut open = Open {
            node,
            children: 0,
            begun: 0,
            probabilities: Vec::new(),
            chance: Amount { float: 1.0, exact: Some(RBig::ONE) },
            paid: Vec::new(),
        };
        let mut own_chance = 1.0;
        if let Some(parent) = self.path.last_mut() {
            open.chance = match parent.probabilities.get(parent.begun) {
                Some(own) => {
                    own_chance = own.float;
                    parent.chance.times(own)
                }
                None => parent.chance.clone(),
            };
            open.paid.clone_from(&parent.paid);
            parent.begun += 1;
            if let Mover::Player(player, set) = self.tree.nodes[parent.node].mover {
                let start = self.tree.sets[player as usize].choices[set as usize].start;
                self.sequences[player as usize] = start + parent.begun as u32;
            }
        }
        if let Some(outcome) = outcome {
            self.check_payoffs(outcome.floats())?;
            let mut paid = self.amounts(outcome);
            paid.iter_mut().zip(&open.paid).for_each(|(own, above)| *own = own.plus(above));
            open.paid = paid;
        }
        self.tree.nodes.push(Node { mover, after: 0, chance: own_chance });
        Ok(open)
    }

    fn check_payoffs(&self, payoffs: &[f64]) -> Result<(), Error> {
        let (given, players) = (payoffs.len(), self.sequences.len());
        match payoffs.iter().find(|payoff| !(..=LARGEST).contains(&payoff.abs())) {
            Some(bad) => Err(Error::input(format!("a payoff is {bad:e}"))),
            None if given == players => Ok(()),
            None => Err(Error::input(format!(
                "expected a payoff for each of {players} players, not {given}"
            ))),
        }
    }

    /// Adds a node of chance. Probabilities that were rounded are scaled to sum to 1.
    pub(crate) fn chance(
        &mut self,
        probabilities: &Numbers,
        outcome: Option<&Numbers>,
    ) -> Result<(), Error> {
        let total: f64 = probabilities.floats().iter().sum();
        if let Some(bad) =
            probabilities.floats().iter().find(|p| !(0.0..=1.0 + ROUNDING).contains(*p))
        {
            return Err(Error::input(format!("chance has the probability {bad}")));
        } else if (total - 1.0).abs() > ROUNDING {
            return Err(Error::input(format!("the probabilities of chance sum to {total}, not 1")));
        }
        let mut probabilities = self.amounts(probabilities);
        let fractions = probabilities.iter().map(|p| p.exact.clone()).collect::<Option<Vec<_>>>();
        let mut fractions = fractions.map(unrounded).into_iter().flatten();
        probabilities
            .iter_mut()
            .for_each(|p| *p = Amount { float: p.float / total, exact: fractions.next() });
        let open = self.begin(Mover::Chance, outcome)?;
        self.path.push(Open { children: probabilities.len(), probabilities, ..open });
        Ok(())
    }

    /// The information set of `player` that has this `key`, if it has been met.
    pub(crate) fn known(&self, player: usize, key: &str) -> Option<&InfoSet> {
        self.places.get(player)?.get(key).map(|&place| &self.tree.infosets[player][place as usize])
    }

    /// Adds a node at which `player` moves, in the information set with this `key`. `describe` is asked
    /// about one that is new.
    pub(crate) fn decision(
        &mut self,
        (player, key): (usize, &str),
        describe: impl FnOnce() -> InfoSet,
        outcome: Option<&Numbers>,
    ) -> Result<(), Error> {
        let known = self.places[player].get(key).copied();
        let place = known.unwrap_or(self.places[player].len() as u32);
        let open = self.begin(Mover::Player(player as u32, place), outcome)?;
        if known.is_none() {
            self.add_infoset(player, describe())?;
            self.places[player].insert(key.into(), place);
        }
        let choice = &mut self.tree.sets[player].choices[place as usize];
        if choice.parent != self.sequences[player] {
            let label = &self.tree.infosets[player][place as usize].label;
            return Err(Error::input(format!(
                "the game has imperfect recall: at the information set `{label}`, player {} has forgotten something that they did or knew",
                player + 1
            ))
            .with_help("split it, so that its nodes follow the same information sets and actions of that player"));
        }
        let others = (0..self.sequences.len()).filter(|&other| other != player);
        let reach: f64 =
            others.map(|other| self.uniform[other][self.sequences[other] as usize]).product();
        choice.chance += open.chance.float;
        choice.reach += open.chance.float * reach;
        self.path.push(Open { children: choice.actions().len(), ..open });
        Ok(())
    }

    fn add_infoset(&mut self, player: usize, infoset: InfoSet) -> Result<(), Error> {
        let (count, parent) = (infoset.actions.len(), self.sequences[player]);
        if count == 0 {
            return Err(Error::input(format!(
                "the information set `{}` has no action",
                infoset.label
            )));
        }
        let start = self.tree.sets[player].dimension() as u32;
        let choice = Choice { start, end: start + count as u32, parent, chance: 0.0, reach: 0.0 };
        self.tree.sets[player].choices.push(choice);
        let share = self.uniform[player][parent as usize] / count as f64;
        self.uniform[player].extend(std::iter::repeat_n(share, count));
        self.label_bytes += 150
            + 2 * infoset.label.len()
            + infoset.actions.iter().map(|name| 50 + name.len()).sum::<usize>();
        self.tree.infosets[player].push(infoset);
        Ok(())
    }

    /// Adds a leaf.
    pub(crate) fn leaf(&mut self, outcome: Option<&Numbers>) -> Result<(), Error> {
        let leaves = self.tree.chances.floats().len();
        self.tree.is_exact &= leaves < MOST_EXACT;
        let Open { node, mut chance, mut paid, .. } =
            self.begin(Mover::Nobody(leaves as u32), outcome)?;
        chance.exact.take_if(|_| !self.tree.is_exact);
        let zero = Amount { float: 0.0, exact: Some(RBig::ZERO) };
        paid.resize(self.sequences.len(), zero.clone());
        let sum = paid.iter().fold(zero, |sum, payoff| sum.plus(payoff));
        let first = self.sum.get_or_insert_with(|| sum.clone());
        // Payoffs such as 1 − a may have been rounded.
        let size = paid.iter().map(|payoff| payoff.float.abs()).sum::<f64>() + first.float.abs();
        self.tree.has_constant_sum &= match first.exact.as_ref().zip(sum.exact.as_ref()) {
            Some((first, sum)) => first == sum,
            None => (first.float - sum.float).abs() <= 4.0 * f64::EPSILON * size,
        };
        for (player, payoff) in paid.iter().enumerate() {
            let [least, most] = &mut self.bounds[player];
            (*least, *most) = (least.min(payoff.float), most.max(payoff.float));
            self.tree.sequences[player].push(self.sequences[player]);
            chance.times(payoff).push_to(&mut self.tree.payoffs[player]);
        }
        chance.push_to(&mut self.tree.chances);
        let after = node as u32 + 1;
        self.tree.nodes[node].after = after;
        while let Some(done) = self.path.pop_if(|open| open.begun == open.children) {
            self.tree.nodes[done.node].after = after;
            if let Mover::Player(player, set) = self.tree.nodes[done.node].mover {
                self.sequences[player as usize] =
                    self.tree.sets[player as usize].choices[set as usize].parent;
            }
        }
        Ok(())
    }
}

/// The probabilities that these stand for. If they do not sum to 1, each is taken to be the simplest
/// fraction that has its sixteen digits, and then all are scaled.
fn unrounded(probabilities: Vec<RBig>) -> Vec<RBig> {
    let sum = |all: &[RBig]| all.iter().fold(RBig::ZERO, |sum, p| sum + p);
    if sum(&probabilities).is_one() {
        return probabilities;
    }
    let doubt = RBig::from_parts(1.into(), 1_000_000_000_000_000u64.into());
    let simplest =
        |p: RBig| if p < doubt { p } else { RBig::simplest_in(&p - &doubt, &p + &doubt) };
    let simplest = Vec::from_iter(probabilities.into_iter().map(simplest));
    let total = sum(&simplest);
    simplest.into_iter().map(|p| p / &total).collect()
}
