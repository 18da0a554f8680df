//! Games in extensive form, held in [sequence form](crate::smooth::Treeplex).

mod builder;
mod cards;
mod pure;
mod walk;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

pub(crate) use self::builder::Builder;
pub use self::cards::CardGame;
pub(crate) use self::pure::PureStrategies;
pub use self::walk::{TreeNode, walk};
use super::Numbers;
use crate::smooth::Treeplex;

/// What an information set and its actions are called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InfoSet {
    /// Its name, or `#` and its number if it has none.
    pub label: String,
    /// The name of each action.
    pub actions: Vec<String>,
}

/// Who acts at a node.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mover {
    Chance,
    /// The player, and the place of the information set.
    Player(u32, u32),
    /// The place of the leaf.
    Nobody(u32),
}

/// A node, in prefix order: its first child comes right after it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    mover: Mover,
    /// The first node past all those below it.
    after: u32,
    /// Its probability, if chance chooses it.
    chance: f64,
}

/// A game tree whose players have perfect recall.
#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    pub(crate) sets: Vec<Treeplex>,
    infosets: Vec<Vec<InfoSet>>,
    nodes: Vec<Node>,
    /// For each player, their sequence at each leaf.
    pub(crate) sequences: Vec<Vec<u32>>,
    /// The probability that chance allows each leaf.
    pub(crate) chances: Numbers,
    /// For each player, what each leaf pays times that probability.
    pub(crate) payoffs: Vec<Numbers>,
    /// Whether those lists have their fractions. Those of a large tree have only floats.
    pub(crate) is_exact: bool,
    has_constant_sum: bool,
    /// The widest range of a player's payoffs.
    pub(crate) range: f64,
}

impl Tree {
    /// Each player's information sets, in order of first appearance.
    pub fn infosets(&self) -> &[Vec<InfoSet>] {
        &self.infosets
    }

    /// How many nodes it has.
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// Whether two play, and one loses what the other gains.
    pub(crate) fn is_constant_sum(&self) -> bool {
        self.sets.len() == 2 && self.has_constant_sum
    }

    /// `strategies` as one list for each information set of each player.
    pub(crate) fn split<T: Clone>(&self, strategies: &[Vec<T>]) -> Vec<Vec<Vec<T>>> {
        self.sets.iter().zip(strategies).map(|(set, strategy)| set.split(strategy)).collect()
    }

    /// Writes what each sequence of `player` earns at once against the others' `plans`.
    pub(crate) fn earnings(&self, player: usize, plans: &[Vec<f64>], earnings: &mut [f64]) {
        earnings.fill(0.0);
        let leaves = self.sequences[player].iter().zip(self.payoffs[player].floats());
        if let [_, _] = plans {
            let plan = &plans[1 - player][..];
            for ((&own, payoff), &other) in leaves.zip(&self.sequences[1 - player]) {
                earnings[own as usize] += payoff * plan[other as usize];
            }
            return;
        }
        for (leaf, (&own, payoff)) in leaves.enumerate() {
            let others = (0..plans.len()).filter(|&other| other != player);
            let reach: f64 =
                others.map(|other| plans[other][self.sequences[other][leaf] as usize]).product();
            earnings[own as usize] += payoff * reach;
        }
    }

    pub(crate) fn gradients(&self, mut profile: &[f64], mut gradients: &mut [f64]) {
        let plan = |set: &Treeplex| {
            set.plan(profile.split_off(..set.dimension()).expect("it is a profile"))
        };
        let plans = Vec::from_iter(self.sets.iter().map(plan));
        for (player, plan) in plans.iter().enumerate() {
            let mut earnings = vec![0.0; plan.len()];
            self.earnings(player, &plans, &mut earnings);
            gradients
                .split_off_mut(..plan.len() - 1)
                .expect("it is as long")
                .copy_from_slice(&earnings[1..]);
        }
    }

    /// Plays once. `choose` is given each mover and the places of the actions in their strategy, and says
    /// which is taken, from 0. It gives the last sequence of `player`, and their payoff.
    pub(crate) fn episode(
        &self,
        player: usize,
        rng: &mut Rng,
        mut choose: impl FnMut(usize, std::ops::Range<usize>, &mut Rng) -> usize,
    ) -> (usize, f64) {
        let mut at = 0;
        loop {
            let end = self.nodes[at].after as usize;
            let next =
                |&child: &usize| Some(self.nodes[child].after as usize).filter(|&next| next < end);
            let mut children = std::iter::successors(Some(at + 1), next);
            let taken = match self.nodes[at].mover {
                Mover::Chance => draw(children.clone().map(|child| self.nodes[child].chance), rng),
                Mover::Player(mover, set) => choose(
                    mover as usize,
                    self.sets[mover as usize].choices[set as usize].actions(),
                    rng,
                ),
                Mover::Nobody(leaf) => {
                    let leaf = leaf as usize;
                    let payoff = self.payoffs[player].floats()[leaf] / self.chances.floats()[leaf];
                    return (self.sequences[player][leaf] as usize, payoff);
                }
            };
            at = children.nth(taken).expect("each action has a child");
        }
    }
}

/// A place drawn with these `probabilities`. It never has probability 0.
pub(crate) fn draw(probabilities: impl Iterator<Item = f64>, rng: &mut Rng) -> usize {
    let (mut left, mut drawn) = (rng.f64(), 0);
    for (place, probability) in probabilities.enumerate().filter(|&(_, p)| p > 0.0) {
        (left, drawn) = (left - probability, place);
        if left < 0.0 {
            break;
        }
    }
    drawn
}
