//! Formulas of several cases, each of which is right on some of the samples.

use std::collections::VecDeque;

use foldhash::HashSet;
use outplay_notation::ir::{Expr, Operator as Relation};

use super::bank::{Bank, SAMPLES, UNDEFINED, Values, mask};
use crate::Quantity;
use crate::formula::Formula;
use crate::formula::condition::opposite;
use crate::formula::expr::{binary, number};

/// How many of the lightest comparisons may divide the cases.
const MOST_DIVIDERS: usize = 1200;

/// How many cases may be taken off before the last two.
const MOST_PEELED: usize = 2;

/// About the most steps that are spent on other first cases than the best.
const BRANCHING_STEPS: usize = 10_000_000;

/// One of these holds wherever any relation does, or its negation does.
const RELATIONS: [Relation; 3] = [Relation::Equal, Relation::Less, Relation::Greater];

/// A comparison of an expression of the bank with another, or else with 0.
#[derive(Clone, Copy)]
pub(super) struct Test(pub(super) usize, pub(super) Relation, pub(super) Option<usize>);

#[derive(Clone, Copy)]
enum Body {
    Constant(u64),
    Value(usize),
    LostIf(Test),
}

/// Something of a weight, with a set of samples.
#[derive(Clone, Copy)]
struct Marked<T> {
    item: T,
    weight: usize,
    samples: u64,
}

/// When a case applies, and what it gives.
type Case<'a> = (&'a Marked<Test>, &'a Marked<Body>);

pub(super) struct Cases<'a> {
    bank: &'a Bank<'a>,
    of: Quantity,
    /// With the samples at which each holds, the lightest first.
    dividers: Vec<Marked<Test>>,
    /// With the samples at which each is right, the lightest first.
    bodies: Vec<Marked<Body>>,
    /// For every 64 bodies and each sample, those that are right there.
    are_right: Vec<[u64; SAMPLES]>,
}

impl Test {
    fn negation(self) -> Self {
        Self(self.0, opposite(self.1), self.2)
    }

    pub(super) fn condition(self, bank: &Bank<'_>) -> Expr {
        binary(self.1, [bank.expr(self.0), self.2.map_or(number(0), |b| bank.expr(b))])
    }
}

/// The light comparisons that are defined on all samples, one for each set of samples, each
/// followed by its negation.
fn tests(bank: &Bank<'_>, heaviest: usize) -> Vec<Marked<Test>> {
    let is_defined = Vec::from_iter(bank.values.iter().map(|values| !values.contains(&UNDEFINED)));
    let (mut seen, mut tests) = (HashSet::from_iter([0, u64::MAX]), Vec::new());
    for weight in 2..=heaviest {
        for a in bank.up_to(weight - 1).filter(|&a| is_defined[a]) {
            let lighter = weight - bank.weight(a);
            let others = bank.up_to(lighter - 1).end..bank.up_to(lighter).end.min(a);
            let zero = (lighter == 1).then_some(None);
            for b in zero.into_iter().chain(others.filter(|&b| is_defined[b]).map(Some)) {
                let (left, right) = (&bank.values[a], b.map_or(&[0; SAMPLES], |b| &bank.values[b]));
                let (equal, less) = (mask(|i| left[i] == right[i]), mask(|i| left[i] < right[i]));
                for (relation, samples) in RELATIONS.into_iter().zip([equal, less, !(equal | less)])
                {
                    if seen.insert(samples) && seen.insert(!samples) {
                        let item = Test(a, relation, b);
                        tests.push(Marked { item, weight, samples });
                        tests.push(Marked { item: item.negation(), weight, samples: !samples });
                    }
                }
            }
        }
    }
    tests
}

impl<'a> Cases<'a> {
    pub(super) fn new(bank: &'a Bank<'a>, of: Quantity, target: &Values) -> Self {
        let mut dividers = tests(bank, if of.is_numeric() { 3 } else { 4 });
        let constants = (0..4).map(|value| Marked {
            item: Body::Constant(value),
            weight: 0,
            samples: mask(|i| target[i] == value as i32),
        });
        let mut bodies = Vec::from_iter(constants);
        let lost = bodies[0].samples;
        match of {
            Quantity::Grundy | Quantity::Number => {
                bodies.extend(bank.values.iter().enumerate().map(|(place, values)| Marked {
                    item: Body::Value(place),
                    weight: bank.weight(place),
                    samples: mask(|i| values[i] == target[i]),
                }))
            }
            Quantity::Losing => bodies.extend(dividers.iter().map(|test| Marked {
                item: Body::LostIf(test.item),
                weight: test.weight,
                samples: !(test.samples ^ lost),
            })),
            Quantity::Outcome => {}
        }
        let mut seen = HashSet::from_iter([0]);
        bodies.retain(|body| seen.insert(body.samples));
        if of != Quantity::Outcome {
            dividers.truncate(MOST_DIVIDERS);
        }
        let transposed = |some: &[Marked<Body>]| {
            std::array::from_fn(|sample| {
                mask(|i| some.get(i).is_some_and(|body| body.samples >> sample & 1 == 1))
            })
        };
        Self { bank, of, dividers, are_right: bodies.chunks(64).map(transposed).collect(), bodies }
    }

    /// The lightest body that is right on all of `samples`.
    fn cover(&self, samples: u64) -> Option<&Marked<Body>> {
        self.are_right.iter().enumerate().find_map(|(chunk, are_right)| {
            let (mut left, mut right) = (samples, u64::MAX);
            while left != 0 && right != 0 {
                right &= are_right[left.trailing_zeros() as usize];
                left &= left - 1;
            }
            (right != 0).then(|| &self.bodies[64 * chunk + right.trailing_zeros() as usize])
        })
    }

    fn formula(&self, body: &Marked<Body>) -> Formula {
        match body.item {
            Body::Constant(value) => Formula::constant(self.of, value),
            Body::Value(place) => Formula::Value(self.bank.expr(place)),
            Body::LostIf(test) => Formula::Losing(test.condition(self.bank)),
        }
    }

    /// The formula of one case, if there is one.
    pub(super) fn single(&self) -> Option<Formula> {
        self.cover(u64::MAX).map(|body| self.formula(body))
    }

    /// Formulas of several cases, the lightest first.
    pub(super) fn several(&self) -> Vec<Formula> {
        // The case that explains most may be of no use in the end, so a few are tried if that is cheap.
        let breadth =
            (BRANCHING_STEPS / (self.dividers.len() * self.bodies.len()).max(1)).clamp(1, 32);
        let mut openings = VecDeque::from([Vec::<Case<'_>>::new()]);
        while let Some(peeled) = openings.pop_front() {
            let rest = peeled.iter().fold(u64::MAX, |rest, (test, _)| rest & !test.samples);
            // Each divider that splits what is left, with the lightest body for its own side.
            let splits =
                self.dividers.iter().filter(|test| ![0, rest].contains(&(test.samples & rest)));
            let sides = Vec::from_iter(splits.map(|test| (test, self.cover(test.samples & rest))));
            let mut pairs = Vec::from_iter(sides.chunks_exact(2).filter_map(|both| {
                let (test, then, otherwise) = (both[0].0, both[0].1?, both[1].1?);
                Some((test.weight + then.weight + otherwise.weight, test, then, otherwise))
            }));
            pairs.sort_by_key(|&(weight, ..)| weight);
            let whole = |&(_, test, then, otherwise): &(usize, _, _, _)| {
                let cases = peeled.iter().copied().chain([(test, then)]).rev();
                cases.fold(self.formula(otherwise), |rest, (test, then): Case<'_>| {
                    rest.unless(test.item.condition(self.bank), self.formula(then))
                })
            };
            if !pairs.is_empty() {
                return pairs.iter().take(32).map(whole).collect();
            }
            // A case is worth the samples that it explains, less what it takes to write.
            let cost = |(test, body): &Case<'_>| {
                4 * (test.weight + body.weight) as isize
                    - (test.samples & rest).count_ones() as isize
            };
            let mut cases =
                Vec::from_iter(sides.iter().filter_map(|&(test, body)| Some((test, body?))));
            cases.sort_by_key(cost);
            let tried =
                if peeled.is_empty() { breadth } else { usize::from(peeled.len() < MOST_PEELED) };
            openings
                .extend(cases.into_iter().take(tried).map(|case| [&peeled[..], &[case]].concat()));
        }
        Vec::new()
    }
}
