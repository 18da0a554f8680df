//! The parts that a search of whole sums has met, numbered, with each player's options.

use foldhash::HashMap;
use outplay_base::{Budget, Claim};
use outplay_values::ByPlayer;

use super::values::{MAX_OPTIONS, too_wide};
use crate::loopy::splitting_cycle;
use crate::options::{STORING_STEPS, storing_steps};
use crate::{Adjacency, Error, Options, Part, Player, Sum, Work, finished};

/// A part that leads to more moves than this in all is refused at once.
const MAX_EXTENT: f64 = 1e9;

/// Parts and their options, which are listed when they are first needed.
pub(super) struct PartGraph {
    numbers: HashMap<Part, u32>,
    parts: Vec<Part>,
    /// For each part and player, the first of its rows in `options` and the row after its last.
    rows: Vec<ByPlayer<Option<[u32; 2]>>>,
    /// For each option, its parts.
    options: Adjacency,
    work: Work,
    claim: Claim,
}

impl PartGraph {
    pub(super) fn new(budget: &Budget) -> Self {
        let (numbers, parts, rows, options) = Default::default();
        let (work, claim) = (Work::new(budget), budget.claim("the graph of positions"));
        Self { numbers, parts, rows, options, work, claim }
    }

    pub(super) fn number(&mut self, part: &Part) -> Result<u32, Error> {
        if let Some(&number) = self.numbers.get(part) {
            return Ok(number);
        }
        self.claim.grow(160 + part.weight() as u64)?;
        self.work.budget().count(2 * storing_steps(part.weight()));
        self.numbers.insert(part.clone(), self.parts.len() as u32);
        self.parts.push(part.clone());
        self.rows.push(ByPlayer::default());
        Ok(self.parts.len() as u32 - 1)
    }

    /// The parts of the option `choice` of `player` in the part `number`, if there are so many.
    pub(super) fn option(
        &mut self,
        number: u32,
        player: Player,
        choice: u32,
    ) -> Result<Option<&[u32]>, Error> {
        let [first, end] = match self.rows[number as usize][player] {
            Some(rows) => rows,
            None => self.open(number, player)?,
        };
        Ok((choice < end - first).then(|| &self.options[first + choice]))
    }

    fn open(&mut self, number: u32, player: Player) -> Result<[u32; 2], Error> {
        let (part, mut listed) = (self.parts[number as usize].clone(), Vec::new());
        if part.extent() > MAX_EXTENT {
            return Err(too_wide(part.name()));
        }
        let mut held = self.work.budget().claim("the graph of positions");
        finished(Options::each(
            &self.work,
            |out| part.options(player, out),
            |to, _| {
                held.grow(to.iter().map(|part| 64 + part.weight() as u64).sum())?;
                listed.push(to.to_vec());
                if listed.len() > MAX_OPTIONS { Err(too_wide(part.name()).into()) } else { Ok(()) }
            },
        ))?;
        let first = self.options.nodes() as u32;
        for to in listed {
            self.work.budget().count(STORING_STEPS / 2);
            self.claim.grow(16 + 8 * to.len() as u64)?;
            let numbers: Result<Vec<u32>, Error> =
                to.iter().map(|part| self.number(part)).collect();
            self.options.push(numbers?);
        }
        Ok(*self.rows[number as usize][player].insert([first, self.options.nodes() as u32]))
    }

    /// Whether play from `sum` can come back to a position. It fails if that is through an option
    /// that splits, since the sums that play reaches would then grow for ever.
    pub(super) fn has_cycle(&mut self, sum: &Sum) -> Result<bool, Error> {
        let roots = sum.parts().filter(|(_, part)| part.traits().may_cycle);
        let mut reached: Vec<u32> =
            roots.map(|(_, part)| self.number(part)).collect::<Result<_, _>>()?;
        reached.sort_unstable();
        reached.dedup();
        let mut places: HashMap<u32, u32> = reached.iter().copied().zip(0..).collect();
        let (mut graph, mut splits) = (Adjacency::default(), Vec::new());
        while let Some(&number) = reached.get(graph.nodes()) {
            let mut followers = Vec::new();
            for player in Player::BOTH {
                for choice in 0.. {
                    let Some(to) = self.option(number, player, choice)? else { break };
                    for &part in to {
                        let place = *places.entry(part).or_insert_with(|| {
                            reached.push(part);
                            reached.len() as u32 - 1
                        });
                        followers.push(place);
                        splits.extend((to.len() > 1).then_some((graph.nodes(), place as usize)));
                    }
                }
            }
            graph.push(followers);
        }
        let (components, mut home) = (graph.components(), vec![0; graph.nodes()]);
        for component in 0..components.nodes() as u32 {
            components[component].iter().for_each(|&member| home[member as usize] = component);
        }
        if splits.iter().any(|&(from, to)| home[from] == home[to]) {
            return Err(splitting_cycle());
        }
        let is_loop = |node: u32| graph[node].contains(&node);
        Ok(components.nodes() < graph.nodes() || (0..graph.nodes() as u32).any(is_loop))
    }
}
