//! Large heaps of rules that have been recognised as take-and-break games.

use std::borrow::Cow;

use foldhash::HashMap;
use outplay_budget::Budget;
use outplay_games::{offer_moves, sequence_method};
use outplay_heaps::{Rule, Sequence};
use outplay_search::{Error, Flow, Grundy, Options};

use super::lock;
use crate::ir::Id;
use crate::node::Node;
use crate::recognise::{Family, recognise, threshold};
use crate::ruleset::Rules;
use crate::value::{Nested, Value};

/// Smaller heaps are solved by compiled code, as are those under this many times the heap up to
/// which the rule would have to be compared with a take-and-break game.
const LEAST_HEAP: u64 = 2000;
const MARGIN: u64 = 16;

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
fn large_heaps(rule: Id, arguments: &[Value]) -> impl Iterator<Item = (Family, u64)> {
    arguments.iter().enumerate().filter_map(move |(axis, value)| {
        let heap = u64::try_from(if let Value::Int(heap) = value { *heap } else { 0 }).ok()?;
        (heap >= LEAST_HEAP).then(|| (Family::new(rule, arguments, axis), heap))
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
        let last = threshold(self, &family, budget).filter(|_| !self.engine.off);
        Ok(last.map(|last| recognise(self, &family, last, budget)).transpose()?.flatten())
    }

    /// Runs `ask` on the sequence that a position is a large heap of, if there is one.
    fn with_sequence<T>(
        &self,
        rule: Id,
        arguments: &[Value],
        misere: bool,
        ask: impl FnOnce(&mut Sequence, &Family, u64) -> T,
    ) -> Option<T> {
        let mut known = lock(&self.engine.heaps);
        let is_known =
            |(family, _): &(Family, u64)| matches!(known.0.get(family), Some(Status::Known(_)));
        let (family, heap) = large_heaps(rule, arguments).find(is_known)?;
        let Some(Status::Known(sequences)) = known.0.get_mut(&family) else { return None };
        Some(ask(sequences[usize::from(misere)].as_mut()?, &family, heap))
    }

    /// The Grundy value of a large heap, or in misère play a value that is 0 if it is lost.
    pub(super) fn heap_value(
        &self,
        rule: Id,
        arguments: &[Value],
        misere: bool,
        budget: &Budget,
    ) -> Result<Option<Grundy>, Error> {
        if self.engine.off {
            return Ok(None);
        }
        for (family, heap) in large_heaps(rule, arguments) {
            let mut known = lock(&self.engine.heaps);
            let status = known.0.entry(family.clone()).or_insert_with(|| {
                threshold(self, &family, budget).map_or(Status::Other, Status::Untested)
            });
            if let Status::Untested(last) = *status
                && heap / MARGIN >= last
            {
                let sequences = |rule: Rule| {
                    Box::new([Some(Sequence::new(rule.clone())), Sequence::misere(rule)])
                };
                *status = recognise(self, &family, last, budget)?
                    .map(sequences)
                    .map_or(Status::Other, Status::Known);
            }
        }
        let known = self.with_sequence(rule, arguments, misere, |sequence, _, heap| {
            // A period that is proved is worth waiting for, before any conjecture.
            budget.put_off();
            sequence.grundy(heap, budget)
        });
        Ok(known.transpose()?.map(|known| Grundy { value: known.value, proved: known.proved }))
    }

    pub(super) fn heap_method(
        &self,
        rule: Id,
        arguments: &[Value],
        misere: bool,
    ) -> Option<Cow<'static, str>> {
        self.with_sequence(rule, arguments, misere, |sequence, _, heap| {
            sequence_method(sequence, heap)
        })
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
                |visit| Ok(sequence.moves_to(heap, target, budget, visit)?),
                |_, left| {
                    let to: Vec<Node> =
                        left.iter().map(|&heap| family.heap(heap)).collect::<Result<_, _>>()?;
                    out.add(&to, |_| self.move_text(&from, &to))
                },
            )
        })
    }
}
