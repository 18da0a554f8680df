//! Proving that a rule is a subtraction or take-and-break game in other words.
//!
//! First the rule's form is examined ([`form`]). If it passes, every large heap has the same kinds
//! of moves, and there is a threshold from which on that is so. A take-and-break rule is then read
//! off the heap at the threshold, and the two are compared move by move on all heaps up to it.

mod form;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use outplay_base::{Allowance, Attempt, Budget};
use outplay_heaps::Rule;
use outplay_search::{EITHER, Error, Interrupt, Options, Work, finished};

pub(crate) use form::threshold;

use outplay_notation::Interpreter;
use outplay_notation::Node;
use outplay_notation::Rules;
use outplay_notation::ir::Id;
use outplay_notation::{Nested, Value};

/// The most moves that the comparison may make: about a second.
const MAX_STEPS: u64 = 12_000_000;

/// The positions of a rule that differ only in the argument at `axis`, the size of the heap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    rule: Id,
    arguments: Vec<Value>,
    axis: usize,
}

impl Family {
    pub(crate) fn new(rule: Id, arguments: &[Value], axis: usize) -> Self {
        let mut arguments = arguments.to_vec();
        arguments[axis] = Value::Int(0);
        Self { rule, arguments, axis }
    }

    fn arguments(&self, heap: u64) -> Result<Nested<Value>, Error> {
        let mut arguments = self.arguments.clone();
        arguments[self.axis] = Value::Int(heap.into());
        Nested::new(arguments)
    }

    /// The position with this `heap`.
    pub(crate) fn heap(&self, heap: u64) -> Result<Node, Error> {
        Ok(Node::Call(self.rule, self.arguments(heap)?))
    }
}

/// The heaps that each move leaves, without empty ones and in ascending order.
type Moves = BTreeSet<[u64; 2]>;

/// The moves from `heap` as the interpreter gives them. It stops at one that leaves three heaps.
fn moves(rules: &Rules, family: &Family, heap: u64, work: &Work) -> Result<Moves, Interrupt> {
    let (mut moves, arguments) = (Vec::new(), family.arguments(heap)?);
    let generate = |out: &mut Options<'_, Node>| {
        Interpreter::new(rules, work).options(family.rule, &arguments, EITHER, out)
    };
    Options::each(work, generate, |to, _| {
        let mut left = [0; 2];
        for part in to {
            let Node::Call(_, arguments) = part else { return Err(Interrupt::Enough) };
            match u64::try_from(arguments[family.axis].int()?) {
                Ok(0) => {}
                Ok(size) if left[0] == 0 => left = [size.min(left[1]), size.max(left[1])],
                _ => return Err(Interrupt::Enough),
            }
        }
        moves.push(left);
        Ok(())
    })?;
    Ok(moves.into_iter().collect())
}

/// The rules that the moves of the heaps up to `last` suggest.
fn candidates(
    rules: &Rules,
    family: &Family,
    last: u64,
    work: &Work,
) -> Result<[Rule; 3], Interrupt> {
    let far = moves(rules, family, last, work)?;
    let mut digits = Vec::new();
    for [small, large] in &far {
        let taken = last.checked_sub(small.saturating_add(*large)).ok_or(Interrupt::Enough)?;
        digits.push((taken, if *small > 0 { 4 } else { 2 }));
    }
    // Whatever takes more than half the heap is no move of a fixed size.
    digits.retain(|&(taken, _)| taken <= last / 2);
    for heap in 1..=last / 2 {
        digits.extend(moves(rules, family, heap, work)?.contains(&[0, 0]).then_some((heap, 1)));
    }
    let excluded = Vec::from_iter((1..=last / 2).filter(|taken| !far.contains(&[0, last - taken])));
    Ok([Rule::from_digits(digits), Rule::all_but(&excluded), Rule::grundy()])
}

fn agrees(rule: &Rule, heap: u64, expected: &Moves) -> bool {
    let mut count = 0;
    let all_expected = rule.moves(heap, |found| {
        count += 1;
        let left = match *found.parts() {
            [] => [0, 0],
            [only] => [0, only],
            [small, large, ..] => [small, large],
        };
        if expected.contains(&left) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    all_expected.is_continue() && count == expected.len()
}

/// The take-and-break rule that `family` follows, if it does. `last` is its [`threshold`].
pub(crate) fn recognise(
    rules: &Rules,
    family: &Family,
    last: u64,
    budget: &Budget,
) -> Result<Option<Rule>, Error> {
    let work = Work::new(budget);
    work.allow(MAX_STEPS);
    let mut left = Vec::new();
    let compare = || {
        finished(candidates(rules, family, last, &work).and_then(|all| {
            left = all.to_vec();
            (0..=last).rev().try_for_each(|heap| {
                let expected = moves(rules, family, heap, &work)?;
                left.retain(|rule| agrees(rule, heap, &expected));
                if left.is_empty() { Err(Interrupt::Enough) } else { Ok(()) }
            })
        }))
    };
    // It has its own bound, and could not be taken up again if it were cut short.
    match budget.attempt(Allowance::UNLIMITED, compare).and_then(Attempt::into_result) {
        // A mistake in the rules is reported by the search that reaches it.
        Err(error) if error.is_mistake() => Ok(None),
        compared => Ok(compared?.then(|| left.into_iter().next()).flatten()),
    }
}
