//! The parts that a search of whole sums has met, numbered, with each player's options.

use foldhash::{HashMap, HashSet};
use outplay_base::{Budget, Claim};
use outplay_values::ByPlayer;

use crate::graph::{PositionGraph, completed};
use crate::loopy::splitting_cycle;
use crate::options::{STORING_STEPS, storing_steps};
use crate::partizan::{MAX_OPTIONS, too_wide};
use crate::{Adjacency, Error, Fate, Flow, Options, Part, Player, Sum, Work};

/// A part that leads to more moves than this in all is refused at once.
const MAX_ESTIMATED_MOVES: f64 = 1e9;

/// A whole sum in play.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// Whose turn it is, unless the game is impartial.
    pub(super) turn: Option<Player>,
    /// The numbers of the parts, in ascending order.
    parts: Box<[u32]>,
}

impl State {
    pub(super) fn new(turn: Option<Player>, parts: impl IntoIterator<Item = u32>) -> Self {
        let mut parts = Box::from_iter(parts);
        parts.sort_unstable();
        Self { turn, parts }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        16 + size_of_val(&*self.parts)
    }
}

/// Parts and their options, which are listed when they are first needed.
pub(super) struct Parts {
    numbers: HashMap<Part, u32>,
    parts: Vec<Part>,
    /// For each part and player, its rows in `options`.
    rows: Vec<ByPlayer<Option<std::ops::Range<u32>>>>,
    /// For each option, its parts.
    options: Adjacency,
    /// For each option, the points that it gains.
    gains: Vec<i64>,
    /// The parts from which play is known not to cycle.
    acyclic: HashSet<u32>,
    work: Work,
    claim: Claim,
}

impl Parts {
    pub(super) fn new(budget: &Budget) -> Self {
        let (numbers, parts, rows, options, gains, acyclic) = Default::default();
        let (work, claim) = (Work::new(budget), budget.claim("the graph of positions"));
        Self { numbers, parts, rows, options, gains, acyclic, work, claim }
    }

    /// The numbers of the quickest forms of `parts`.
    pub(super) fn numbers<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a Part>,
    ) -> Result<Vec<u32>, Error> {
        parts.into_iter().map(|part| self.number(&part.quickest())).collect()
    }

    fn number(&mut self, part: &Part) -> Result<u32, Error> {
        if let Some(&number) = self.numbers.get(part) {
            return Ok(number);
        }
        self.claim.grow(160 + part.heap_bytes() as u64)?;
        self.work.budget().count(2 * storing_steps(part.heap_bytes()));
        self.numbers.insert(part.clone(), self.parts.len() as u32);
        self.parts.push(part.clone());
        self.rows.push(ByPlayer::default());
        Ok(self.parts.len() as u32 - 1)
    }

    /// The part of `state`, if it has exactly one.
    pub(super) fn lone_part(&self, state: &State) -> Option<&Part> {
        let [part] = *state.parts else { return None };
        Some(&self.parts[part as usize])
    }

    /// The ending that `state` is, if it is one.
    pub(super) fn ending(&self, state: &State) -> Option<Fate> {
        self.lone_part(state)?.traits().ending
    }

    /// Visits the states that a move from `state` leaves, each with the points that the move gains,
    /// and counts them as `work`.
    pub(super) fn followers(
        &mut self,
        state: &State,
        work: &Work,
        mut visit: impl FnMut(State, i64) -> Flow,
    ) -> Flow {
        let State { turn, parts } = state;
        for (index, &part) in parts.iter().enumerate() {
            if index > 0 && parts[index - 1] == part {
                continue;
            }
            for row in self.rows(part, turn.unwrap_or(crate::EITHER))? {
                work.spend(1 + parts.len() as u64)?;
                let all =
                    parts[..index].iter().chain(&self.options[row]).chain(&parts[index + 1..]);
                visit(
                    State::new(turn.map(Player::opponent), all.copied()),
                    self.gains[row as usize],
                )?;
            }
        }
        Ok(())
    }

    /// The rows of the options of `player` in the part `number`.
    fn rows(&mut self, number: u32, player: Player) -> Result<std::ops::Range<u32>, Error> {
        if let Some(rows) = &self.rows[number as usize][player] {
            return Ok(rows.clone());
        }
        let (part, mut listed) = (self.parts[number as usize].clone(), Vec::new());
        if part.estimated_moves() > MAX_ESTIMATED_MOVES {
            return Err(too_wide(part.name()));
        }
        let mut held = self.work.budget().claim("the graph of positions");
        completed(Options::each_with_gain(
            &self.work,
            |out| part.options(player, out),
            |to, gain, _| {
                held.grow(to.iter().map(|part| 64 + part.heap_bytes() as u64).sum())?;
                listed.push((to.to_vec(), gain));
                if listed.len() > MAX_OPTIONS { Err(too_wide(part.name()).into()) } else { Ok(()) }
            },
        ))?;
        let first = self.options.nodes() as u32;
        for (to, gain) in listed {
            self.work.budget().count(STORING_STEPS / 2);
            self.claim.grow(32 + 8 * to.len() as u64)?;
            let numbers: Result<Vec<u32>, Error> =
                to.iter().map(|part| self.number(part)).collect();
            self.options.push(numbers?);
            self.gains.push(gain);
        }
        let rows = first..self.options.nodes() as u32;
        if !part.traits().partizan {
            self.rows[number as usize][!player] = Some(rows.clone());
        }
        Ok(self.rows[number as usize][player].insert(rows).clone())
    }

    /// Whether play from `sum` can come back to a position. It fails if that is through an option
    /// that splits, since the sums that play reaches would then grow for ever.
    pub(super) fn has_cycle(&mut self, sum: &Sum) -> Result<bool, Error> {
        let suspects = sum.parts().map(|(_, part)| part).filter(|part| part.traits().may_cycle);
        let (mut graph, mut has_cycle) = (PositionGraph::new(self.work.budget()), false);
        let mut explored = Vec::new();
        for root in self.numbers(suspects)? {
            if graph.number(&root).is_some() || self.acyclic.contains(&root) {
                continue;
            }
            let fresh = graph.explore(&root, &mut |&part, add| {
                if self.acyclic.contains(&part) {
                    return Ok(0);
                }
                explored.push(part);
                for player in Player::BOTH {
                    let mut rows = self.rows(part, player)?;
                    completed(rows.try_for_each(|row| add(&self.options[row])))?;
                }
                Ok(0)
            })?;
            let (components, first) = (fresh.followers().components(), fresh.nodes.start);
            let mut home = vec![0; fresh.nodes.len()];
            for component in 0..components.nodes() as u32 {
                components[component].iter().for_each(|&member| home[member as usize] = component);
            }
            let home_of = |node: u32| Some(home[node.checked_sub(first)? as usize]);
            for node in fresh.nodes.clone() {
                for option in fresh.options(node) {
                    let returns = option.iter().any(|&part| home_of(part) == home_of(node));
                    if returns && option.len() > 1 {
                        return Err(splitting_cycle());
                    }
                    has_cycle |= returns;
                }
            }
        }
        if !has_cycle {
            self.acyclic.extend(explored);
        }
        Ok(has_cycle)
    }
}
