//! Large heaps of rules that have been recognised as take-and-break games.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use outplay_base::lock;
use outplay_games::{heaps_left, offer_moves, sequence_basis};
use outplay_heaps::{Move, Rule, Sequence};
use outplay_notation::ir::Id;
use outplay_notation::{Node, Value};
use outplay_search::{Basis, Error, Flow, Options};

use crate::engine::{Engine, HeapKernel};
use crate::recognise::{Family, recognise, threshold};

enum Status {
    Other,
    /// It may be one, which comparing the heaps up to this one would tell.
    Untested(u64),
    /// Its values in normal play, and its misère outcomes if it does not split.
    Known(Box<[Option<Sequence>; 2]>),
}

#[derive(Default)]
pub(crate) struct Recognised(HashMap<Family, Status>);

/// Each way to read `node` as one large heap of a family.
fn large_heaps(node: &Node, least: u64) -> impl Iterator<Item = (Family, u64)> {
    let (rule, arguments) =
        if let Node::Call(rule, all) = node { (*rule, &all[..]) } else { (0, &[][..]) };
    arguments.iter().enumerate().filter_map(move |(axis, value)| {
        let heap = u64::try_from(if let Value::Int(heap) = value { *heap } else { 0 }).ok()?;
        (heap >= least).then(|| (Family::new(rule, arguments, axis), heap))
    })
}

impl Engine {
    /// The take-and-break rule of the positions that differ from this one only at `axis`.
    pub(crate) fn heap_rule(
        &self,
        rule: Id,
        arguments: &[Value],
        axis: usize,
    ) -> Result<Option<Rule>, Error> {
        let (family, Self { rules, budget, .. }) = (Family::new(rule, arguments, axis), self);
        let last = threshold(rules, &family, budget);
        Ok(last.map(|last| recognise(rules, &family, last, budget)).transpose()?.flatten())
    }

    /// Runs `ask` on the sequence that `node` is a large heap of, if there is one.
    fn with_sequence<T>(
        &self,
        node: &Node,
        is_misere: bool,
        ask: impl FnOnce(&mut Sequence, &Family, u64) -> T,
    ) -> Option<T> {
        let (least, mut known) = (self.methods.heap_kernel?.least_heap, lock(&self.heaps));
        let is_known =
            |(family, _): &(Family, u64)| matches!(known.0.get(family), Some(Status::Known(_)));
        let (family, heap) = large_heaps(node, least).find(is_known)?;
        let Some(Status::Known(sequences)) = known.0.get_mut(&family) else { return None };
        Some(ask(sequences[usize::from(is_misere)].as_mut()?, &family, heap))
    }

    /// Tells which of the families that `node` is a large heap of are take-and-break games.
    fn recognise_heaps(
        &self,
        node: &Node,
        HeapKernel { least_heap, margin }: HeapKernel,
    ) -> Result<(), Error> {
        let Self { rules, budget, .. } = self;
        for (family, heap) in large_heaps(node, least_heap) {
            let mut known = lock(&self.heaps);
            let status = match known.0.entry(family.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let last = threshold(rules, &family, budget);
                    // Running out of steps tells nothing of the rule.
                    budget.check()?;
                    new.insert(last.map_or(Status::Other, Status::Untested))
                }
            };
            if let Status::Untested(last) = *status
                && heap >= last.saturating_mul(margin)
            {
                let sequences = |rule: Rule| {
                    Box::new([Some(Sequence::new(rule.clone())), Sequence::misere(rule)])
                };
                *status = recognise(rules, &family, last, budget)?
                    .map(sequences)
                    .map_or(Status::Other, Status::Known);
            }
        }
        Ok(())
    }

    /// The Grundy value of `node` if it is a large heap, or in misère play 0 if that is lost.
    pub(crate) fn heap_value(&self, node: &Node, is_misere: bool) -> Result<Option<u64>, Error> {
        self.methods.heap_kernel.map(|kernel| self.recognise_heaps(node, kernel)).transpose()?;
        self.with_sequence(node, is_misere, |sequence, _, heap| sequence.grundy(heap, &self.budget))
            .transpose()
    }

    /// The family that `node` is a heap of, its take-and-break rule, and the heap.
    fn as_heap(&self, node: &Node) -> Result<Option<(Family, Rule, u64)>, Error> {
        if self.methods.heap_kernel.is_none() {
            return Ok(None);
        }
        self.recognise_heaps(node, HeapKernel { least_heap: 0, margin: 0 })?;
        let known = lock(&self.heaps);
        Ok(large_heaps(node, 0).find_map(|(family, heap)| match known.0.get(&family) {
            Some(Status::Known(sequences)) => {
                Some((family, sequences[0].as_ref()?.rule().clone(), heap))
            }
            _ => None,
        }))
    }

    /// The take-and-break game that `node` is one heap of, of any size, and that size.
    pub(crate) fn heap(&self, node: &Node) -> Result<Option<(Rule, u64)>, Error> {
        Ok(self.as_heap(node)?.map(|(_, rule, heap)| (rule, heap)))
    }

    /// Offers the `chosen` move of such a heap.
    pub(crate) fn heap_option(
        &self,
        from: &Node,
        chosen: Move,
        out: &mut Options<'_, Node>,
    ) -> Flow {
        let (family, ..) = self.as_heap(from)?.expect("it is a heap");
        self.offer_heaps(from, &family, heaps_left(&chosen), out)
    }

    fn offer_heaps(
        &self,
        from: &Node,
        family: &Family,
        left: &[u64],
        out: &mut Options<'_, Node>,
    ) -> Flow {
        let to: Vec<Node> = left.iter().map(|&heap| family.heap(heap)).collect::<Result<_, _>>()?;
        out.add(&to, |_| self.rules.move_text(from, &to))
    }

    /// Whether `node` has been recognised as a large heap.
    pub(crate) fn is_known_heap(&self, node: &Node) -> bool {
        self.with_sequence(node, false, |_, _, _| ()).is_some()
    }

    pub(crate) fn heap_basis(&self, node: &Node, is_misere: bool) -> Option<Basis> {
        self.with_sequence(node, is_misere, |sequence, _, _| sequence_basis(sequence))
    }

    /// Offers the moves to the value `target`, if `from` is a large heap.
    pub(crate) fn heap_options(
        &self,
        from: &Node,
        is_misere: bool,
        target: u64,
        out: &mut Options<'_, Node>,
    ) -> Option<Flow> {
        self.with_sequence(from, is_misere, |sequence, family, heap| {
            offer_moves(
                |visit| sequence.moves_to(heap, target, &self.budget, visit),
                |_, left| self.offer_heaps(from, family, left, out),
            )
        })
    }
}
