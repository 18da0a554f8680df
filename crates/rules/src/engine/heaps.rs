//! Large heaps of rules that have been recognised as take-and-break games.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use outplay_base::Budget;
use outplay_games::{offer_moves, sequence_basis};
use outplay_heaps::{Rule, Sequence};
use outplay_search::{Basis, Error, Flow, Options};

use super::{Executor, lock};
use crate::ir::Id;
use crate::node::Node;
use crate::recognise::{Family, recognise, threshold};
use crate::ruleset::Rules;
use crate::value::{Nested, Value};

enum Status {
    Other,
    /// It may be one, which comparing the heaps up to this one would tell.
    Untested(u64),
    /// Its values in normal play, and its misère outcomes if it does not split.
    Known(Box<[Option<Sequence>; 2]>),
}

#[derive(Default)]
pub(super) struct Recognised(HashMap<Family, Status>);

/// Each way to read a position as one large heap of a family.
fn large_heaps(rule: Id, arguments: &[Value], least: u64) -> impl Iterator<Item = (Family, u64)> {
    arguments.iter().enumerate().filter_map(move |(axis, value)| {
        let heap = u64::try_from(if let Value::Int(heap) = value { *heap } else { 0 }).ok()?;
        (heap >= least).then(|| (Family::new(rule, arguments, axis), heap))
    })
}

impl Rules {
    /// The take-and-break rule of the positions that differ from this one only at `axis`.
    pub(crate) fn heap_rule(
        &self,
        rule: Id,
        arguments: &[Value],
        axis: usize,
        budget: &Budget,
    ) -> Result<Option<Rule>, Error> {
        let family = Family::new(rule, arguments, axis);
        let last = threshold(self, &family, budget);
        Ok(last.map(|last| recognise(self, &family, last, budget)).transpose()?.flatten())
    }

    /// Runs `ask` on the sequence that a position is a large heap of, if there is one.
    pub(super) fn with_sequence<T>(
        &self,
        rule: Id,
        arguments: &[Value],
        misere: bool,
        ask: impl FnOnce(&mut Sequence, &Family, u64) -> T,
    ) -> Option<T> {
        let least = self.engine.executors.iter().find_map(|executor| match executor {
            Executor::HeapKernel { least_heap, .. } => Some(*least_heap),
            Executor::Compiled => None,
        })?;
        let mut known = lock(&self.engine.heaps);
        let is_known =
            |(family, _): &(Family, u64)| matches!(known.0.get(family), Some(Status::Known(_)));
        let (family, heap) = large_heaps(rule, arguments, least).find(is_known)?;
        let Some(Status::Known(sequences)) = known.0.get_mut(&family) else { return None };
        Some(ask(sequences[usize::from(misere)].as_mut()?, &family, heap))
    }

    /// Tells which of the families that a position is a large heap of are take-and-break games.
    pub(super) fn recognise_heaps(
        &self,
        rule: Id,
        arguments: &[Value],
        least_heap: u64,
        margin: u64,
        budget: &Budget,
    ) -> Result<(), Error> {
        for (family, heap) in large_heaps(rule, arguments, least_heap) {
            let mut known = lock(&self.engine.heaps);
            let status = match known.0.entry(family.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let last = threshold(self, &family, budget);
                    // Running out of steps tells nothing of the rule.
                    budget.check()?;
                    new.insert(last.map_or(Status::Other, Status::Untested))
                }
            };
            if let Status::Untested(last) = *status
                && heap / margin >= last
            {
                let sequences = |rule: Rule| {
                    Box::new([Some(Sequence::new(rule.clone())), Sequence::misere(rule)])
                };
                *status = recognise(self, &family, last, budget)?
                    .map(sequences)
                    .map_or(Status::Other, Status::Known);
            }
        }
        Ok(())
    }

    /// Whether a position has been recognised as a large heap.
    pub(crate) fn is_known_heap(&self, rule: Id, arguments: &[Value]) -> bool {
        self.with_sequence(rule, arguments, false, |_, _, _| ()).is_some()
    }

    pub(super) fn heap_basis(&self, rule: Id, arguments: &[Value], misere: bool) -> Option<Basis> {
        self.with_sequence(rule, arguments, misere, |sequence, _, _| sequence_basis(sequence))
    }

    /// Offers the moves from a large heap to the value `target`, if the position is one.
    pub(crate) fn heap_options(
        &self,
        rule: Id,
        arguments: &Nested<Value>,
        (misere, target): (bool, u64),
        out: &mut Options<'_, Node>,
    ) -> Option<Flow> {
        let (from, budget) = (Node::Call(rule, arguments.clone()), out.work().budget());
        self.with_sequence(rule, arguments, misere, |sequence, family, heap| {
            offer_moves(
                |visit| sequence.moves_to(heap, target, budget, visit),
                |_, left| {
                    let to: Vec<Node> =
                        left.iter().map(|&heap| family.heap(heap)).collect::<Result<_, _>>()?;
                    out.add(&to, |_| self.move_text(&from, &to))
                },
            )
        })
    }
}
