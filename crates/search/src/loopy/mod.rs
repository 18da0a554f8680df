//! Impartial games with cycles, in normal play.
//!
//! All positions that can be reached are listed and split into strongly connected components.
//! These are valued in turn, each after those that it leads to, so an option that leaves its
//! component may be any sum.

mod generalized_grundy;
mod rounds;

use std::hash::Hash;

use outplay_base::Budget;

pub use generalized_grundy::GeneralizedGrundy;

use crate::graph::{Fresh, PositionGraph, completed};
use crate::{
    Adjacency, BATCH, EITHER, Error, Options, Ruleset, Shortcut, Theorems, Work, mex, preload,
};

/// The steps that one move takes in one round of labelling.
const ROUND_STEPS: u64 = 5;

/// What is known of one position.
#[derive(Clone)]
struct Label {
    grundy: GeneralizedGrundy,
    /// Any one member of its component.
    component: u32,
    counter: u32,
    reaches_cycle: bool,
}

/// The values of all positions that can be reached from those asked about so far.
pub(crate) struct Analysis<P> {
    graph: PositionGraph<P>,
    labels: Vec<Option<Label>>,
}

impl<P: Clone + Eq + Hash> Analysis<P> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { graph: PositionGraph::new(budget), labels: Vec::new() }
    }

    fn label(&self, position: &P) -> Option<&Label> {
        self.labels[self.graph.number(position)? as usize].as_ref()
    }

    pub(crate) fn worth(&self, position: &P) -> Option<GeneralizedGrundy> {
        Some(self.label(position)?.grundy.clone())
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
    ) -> Result<GeneralizedGrundy, Error> {
        let first = self.labels.len();
        if self.graph.number(root).is_none() {
            let labelled = self.explore(rules, root, budget);
            labelled.and_then(|fresh| self.label_all(&fresh, budget)).inspect_err(|_| {
                self.labels.truncate(first);
                self.graph.forget(first);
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
        let work = Work::new(budget);
        self.graph.explore(root, &mut |position, add| {
            if let Shortcut::Known(grundy) = rules.theorems().shortcut(position, budget)? {
                let grundy = GeneralizedGrundy::Finite(grundy);
                let component = self.labels.len() as u32;
                let label = Label { grundy, component, counter: 0, reaches_cycle: false };
                self.labels.push(Some(label));
            } else {
                self.labels.push(None);
                let generate = |out: &mut Options<'_, P>| rules.options(position, EITHER, out);
                completed(Options::each(&work, generate, |to, _| add(to)))?;
            }
            Ok(size_of::<Label>() + rules.heap_bytes(position))
        })
    }

    fn label_all(&mut self, fresh: &Fresh, budget: &Budget) -> Result<(), Error> {
        let (graph, first) = (fresh.followers(), fresh.nodes.start);
        budget.check()?;
        let components = graph.components();
        let mut meter = budget.meter("moves", ROUND_STEPS);
        let mut local = vec![0; graph.nodes()];
        for component in 0..components.nodes() as u32 {
            let members = &components[component];
            if self.labels[(members[0] + first) as usize].is_some() {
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
                        local[to as usize] ^ u32::from(self.labels[(to + first) as usize].is_some())
                    }));
                }
                meter.tick(1)?;
                for option in fresh.options(member + first) {
                    let labels = option.iter().map(|&part| self.labels[part as usize].as_ref());
                    reaches_cycle |= labels.clone().any(|to| to.is_none_or(|to| to.reaches_cycle));
                    if labels.clone().all(|label| label.is_some()) {
                        exits.push((
                            from,
                            GeneralizedGrundy::total(labels.flatten().map(|to| &to.grundy)),
                        ));
                    } else if let [to] = option {
                        inner.push((from, local[(to - first) as usize]));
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
            let component = members[0] + first;
            for ((&member, value), options) in members.iter().zip(values).zip(finite_options) {
                let (grundy, counter) = match value {
                    Some((value, counter)) => (GeneralizedGrundy::Finite(value), counter),
                    None => (GeneralizedGrundy::infinite(options.into_iter()), u32::MAX),
                };
                let label = Label { grundy, component, counter, reaches_cycle };
                self.labels[(member + first) as usize] = Some(label);
            }
        }
        Ok(())
    }
}

/// The value of a position that is on no cycle: the mex, if every infinite option can return to it.
fn lone_value(exits: &[(u32, GeneralizedGrundy)]) -> rounds::Label {
    let options = exits.iter().map(|(_, grundy)| grundy);
    let value = mex(&Vec::from_iter(options.clone().filter_map(GeneralizedGrundy::finite)));
    options.into_iter().all(|to| to.finite().is_some() || to.has_exit(value)).then_some((value, 0))
}

pub(crate) fn splitting_cycle() -> Error {
    Error::input("play can come back to a position through an option that splits it")
        .with_help("make each part of a split smaller than the whole, or break the cycle")
}
