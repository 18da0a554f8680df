//! Impartial games with cycles, in normal play.
//!
//! All positions that can be reached are listed and split into strongly connected components.
//! These are valued in turn, each after those that it leads to, so an option that leaves its
//! component may be any sum.

mod rounds;
mod worth;

use std::hash::Hash;

use foldhash::HashMap;
use outplay_base::{Budget, Claim};

pub use worth::Worth;

use crate::options::storing_steps;
use crate::{
    Adjacency, BATCH, EITHER, Error, Options, Ruleset, Shortcut, Work, finished, mex, preload,
};

/// The steps that one move takes in one round of labelling.
const ROUND_STEPS: u64 = 5;

/// A table of no more positions than this stays in the cache.
const CACHED: usize = 1 << 16;

/// What is known of one position.
#[derive(Clone)]
struct Label {
    worth: Worth,
    /// Any one member of its component.
    component: u32,
    counter: u32,
    reaches_cycle: bool,
}

/// The values of all positions that can be reached from those asked about so far.
pub(crate) struct Analysis<P> {
    numbers: HashMap<P, u32>,
    labels: Vec<Option<Label>>,
    claim: Claim,
}

/// Positions that have no label yet, numbered from `first` on.
struct Fresh {
    first: u32,
    /// For each of them, its options.
    options: Adjacency,
    /// For each option, its parts.
    parts: Adjacency,
}

impl Fresh {
    fn options(&self, node: u32) -> impl Iterator<Item = &[u32]> + Clone {
        self.options[node - self.first].iter().map(|&option| &self.parts[option])
    }
}

impl<P: Clone + Eq + Hash> Analysis<P> {
    pub(crate) fn new(budget: &Budget) -> Self {
        let claim = budget.claim("the graph of positions");
        Self { numbers: HashMap::default(), labels: Vec::new(), claim }
    }

    fn label(&self, position: &P) -> Option<&Label> {
        self.labels[*self.numbers.get(position)? as usize].as_ref()
    }

    pub(crate) fn worth(&self, position: &P) -> Option<Worth> {
        Some(self.label(position)?.worth.clone())
    }

    pub(crate) fn reaches_cycle(&self, position: &P) -> Option<bool> {
        Some(self.label(position)?.reaches_cycle)
    }

    /// How a move changes the counter, if it stays in its component.
    pub(crate) fn drift(&self, from: &P, to: &P) -> Option<i64> {
        let (from, to) = (self.label(from)?, self.label(to)?);
        (from.component == to.component).then(|| i64::from(to.counter) - i64::from(from.counter))
    }

    pub(crate) fn solve<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        root: &P,
        budget: &Budget,
    ) -> Result<Worth, Error> {
        let first = self.labels.len();
        if !self.numbers.contains_key(root) {
            let labelled = self.explore(rules, root, budget);
            labelled.and_then(|fresh| self.label_all(&fresh, budget)).inspect_err(|_| {
                self.labels.truncate(first);
                self.numbers.retain(|_, number| (*number as usize) < first);
            })?;
        }
        Ok(self.worth(root).expect("all that was reached is labelled"))
    }

    /// Numbers the new positions that `root` leads to. Those with a known value are not opened.
    fn explore<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        root: &P,
        budget: &Budget,
    ) -> Result<Fresh, Error> {
        const NODE_BYTES: usize = 2 * size_of::<Label>() + 64;
        const PART_BYTES: u64 = 48;
        let first = self.labels.len() as u32;
        let mut fresh = Fresh { first, options: Adjacency::default(), parts: Adjacency::default() };
        let (work, mut queue) = (Work::new(budget), std::collections::VecDeque::new());
        self.numbers.insert(root.clone(), first);
        queue.push_back(root.clone());
        // The parts of a batch of positions' options, and where each option ends among them.
        let (mut parts, mut ends) = (Vec::new(), Vec::new());
        while let Some(position) = queue.pop_front() {
            let weight = rules.weight(&position);
            self.claim.grow((NODE_BYTES + 3 * size_of::<P>() + weight) as u64)?;
            budget.count(storing_steps(weight));
            let first_option = (fresh.parts.nodes() + ends.len()) as u32;
            if let Shortcut::Known(grundy) = rules.shortcut(&position, budget)? {
                let (worth, component) = (Worth::Finite(grundy), self.labels.len() as u32);
                self.labels.push(Some(Label {
                    worth,
                    component,
                    counter: 0,
                    reaches_cycle: false,
                }));
            } else {
                self.labels.push(None);
                let generate = |out: &mut Options<'_, P>| rules.options(&position, EITHER, out);
                finished(Options::each(&work, generate, |to, _| {
                    parts.extend_from_slice(to);
                    ends.push(parts.len());
                    Ok(self.claim.grow(PART_BYTES * to.len().max(1) as u64)?)
                }))?;
            }
            fresh.options.push(first_option..(fresh.parts.nodes() + ends.len()) as u32);
            if parts.len() < BATCH && !queue.is_empty() {
                continue;
            }
            if self.numbers.len() > CACHED {
                preload(parts.iter().map(|part| self.numbers.get(part).copied().unwrap_or(0)));
            }
            let mut numbers = parts.drain(..).map(|part| {
                let next = self.numbers.len() as u32;
                *self.numbers.entry(part).or_insert_with_key(|part| {
                    queue.push_back(part.clone());
                    next
                })
            });
            let mut start = 0;
            for end in ends.drain(..) {
                fresh.parts.push(numbers.by_ref().take(end - std::mem::replace(&mut start, end)));
            }
        }
        Ok(fresh)
    }

    fn label_all(&mut self, fresh: &Fresh, budget: &Budget) -> Result<(), Error> {
        let mut graph = Adjacency::default();
        for node in fresh.first..self.labels.len() as u32 {
            graph.push(fresh.options(node).flatten().filter_map(|to| to.checked_sub(fresh.first)));
        }
        budget.check()?;
        let components = graph.components();
        let mut meter = budget.meter("moves", ROUND_STEPS);
        let mut local = vec![0; graph.nodes()];
        for component in 0..components.nodes() as u32 {
            let members = &components[component];
            if self.labels[(members[0] + fresh.first) as usize].is_some() {
                continue;
            }
            members.iter().zip(0..).for_each(|(&member, i)| local[member as usize] = i);
            // The members are the only positions that they lead to and that have no label.
            let (mut inner, mut exits, mut reaches_cycle) = (Vec::new(), Vec::new(), false);
            for (&member, from) in members.iter().zip(0..) {
                if (from as usize).is_multiple_of(BATCH) {
                    let batch = members[from as usize..].iter().take(BATCH);
                    let followers = batch.flat_map(|&member| &graph[member]);
                    preload(followers.map(|&to| {
                        local[to as usize]
                            ^ u32::from(self.labels[(to + fresh.first) as usize].is_some())
                    }));
                }
                meter.tick(1)?;
                for option in fresh.options(member + fresh.first) {
                    let labels = option.iter().map(|&part| self.labels[part as usize].as_ref());
                    reaches_cycle |= labels.clone().any(|to| to.is_none_or(|to| to.reaches_cycle));
                    if labels.clone().all(|label| label.is_some()) {
                        exits.push((from, Worth::total(labels.flatten().map(|to| &to.worth))));
                    } else if let [to] = option {
                        inner.push((from, local[(to - fresh.first) as usize]));
                    } else {
                        return Err(splitting_cycle());
                    }
                }
            }
            let values = if inner.is_empty() {
                vec![lone_value(&exits)]
            } else {
                let inner = Adjacency::new(members.len(), inner.iter().copied());
                rounds::label(&inner, &exits, &mut meter)?
            };
            let mut finite_options = vec![Vec::new(); members.len()];
            let inside = inner.iter().map(|&(from, to)| (from, values[to as usize].map(|v| v.0)));
            for (from, value) in inside.chain(exits.iter().map(|(from, to)| (*from, to.finite()))) {
                if values[from as usize].is_none() {
                    finite_options[from as usize].extend(value);
                }
            }
            let component = members[0] + fresh.first;
            for ((&member, value), options) in members.iter().zip(values).zip(finite_options) {
                let (worth, counter) = match value {
                    Some((value, counter)) => (Worth::Finite(value), counter),
                    None => (Worth::infinite(options.into_iter()), u32::MAX),
                };
                let label = Label { worth, component, counter, reaches_cycle };
                self.labels[(member + fresh.first) as usize] = Some(label);
            }
        }
        Ok(())
    }
}

/// The value of a position that is on no cycle: the mex, if every infinite option can return to it.
fn lone_value(exits: &[(u32, Worth)]) -> rounds::Label {
    let options = exits.iter().map(|(_, worth)| worth);
    let value = mex(&Vec::from_iter(options.clone().filter_map(Worth::finite)));
    options.into_iter().all(|to| to.finite().is_some() || to.has_exit(value)).then_some((value, 0))
}

pub(crate) fn splitting_cycle() -> Error {
    Error::input("play can come back to a position through an option that splits it")
        .with_help("make each part of a split smaller than the whole, or break the cycle")
}
