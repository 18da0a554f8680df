//! Functions of the prime factors.

use std::collections::BTreeMap;

use outplay_notation::ir::{Expr, Function, Operator as Relation};

use super::synthesis::{Grammar, synthesise};
use super::{Data, Finder};
use crate::formula::Formula;
use crate::formula::condition::and;
use crate::formula::expr::{binary, call, number, value, variable};
use crate::formula::operator::Operator;
use crate::model::Model;

/// The functions that count something, and so take few values.
const COUNTS: [Function; 7] = [
    Function::TrailingZeros,
    Function::PrimeFactors,
    Function::DistinctPrimes,
    Function::OddPrimeFactors,
    Function::DistinctOddPrimes,
    Function::GreatestExponent,
    Function::ExponentXor,
];

/// Counts from this on are never told apart.
const HIGHEST_CAP: u64 = 3;

/// Every class of capped counts has a member below this.
const ALL_CLASSES: u64 = 1024;

pub(super) struct PrimeFactors;

impl Finder for PrimeFactors {
    fn fit(&self, data: Data<'_>) -> Option<Box<dyn Model>> {
        let found = match data.grid.sides().len() {
            1 => synthesise(&grammar(1), data).or_else(|| by_classes(data)),
            2 => synthesise(&grammar(2), data),
            _ => None,
        };
        found.map(|formula| Box::new(formula) as _)
    }

    fn is_slow(&self) -> bool {
        true
    }
}

fn counts(axis: usize) -> impl Iterator<Item = Expr> {
    COUNTS.into_iter().map(move |function| call(function, [variable(axis)]))
}

fn grammar(axes: usize) -> Grammar {
    use Operator::{Add, Min, Multiply, Remainder, Subtract, Xor};
    let of = |function| call(function, [variable(0)]);
    let mut atoms =
        Vec::from_iter([1, 2].map(number).into_iter().chain((0..axes).flat_map(counts)));
    if axes == 1 {
        let primes = [Function::LeastPrime, Function::GreatestPrime].map(of);
        atoms.insert(0, variable(0));
        atoms.extend(primes.clone().map(|prime| call(Function::PrimeIndex, [prime])));
        atoms.extend(primes.into_iter().chain([of(Function::DivisorCount)]));
    }
    let operators = &[Add, Subtract, Multiply, Remainder, Xor, Min];
    Grammar { atoms, compounds: Vec::new(), functions: Vec::new(), operators }
}

/// A list of cases, if the value depends only on two counts, each up to a cap.
fn by_classes(data: Data<'_>) -> Option<Formula> {
    if data.grid.sides()[0] < ALL_CLASSES {
        return None;
    }
    let cells = Vec::from_iter(data.grid.known().take(4 * ALL_CLASSES as usize));
    let column = |count: Expr| {
        Some((
            cells
                .iter()
                .map(|(at, _)| value(&count, at).map(|x| x as u64))
                .collect::<Option<Vec<_>>>()?,
            count,
        ))
    };
    let columns: Vec<_> = counts(0).map(column).collect::<Option<_>>()?;
    let capped = columns.iter().flat_map(|column| (1..=HIGHEST_CAP).map(move |cap| (column, cap)));
    let capped = Vec::from_iter(capped);
    let pairs = (0..capped.len()).flat_map(|j| (0..j).map(move |i| [i, j]));
    let formulas = pairs.map(|pair| pair.map(|i| capped[i])).filter_map(|pair| {
        let mut classes = BTreeMap::new();
        for (i, &(_, value)) in cells.iter().enumerate() {
            if *classes.entry(pair.map(|((column, _), cap)| column[i].min(cap))).or_insert(value)
                != value
            {
                return None;
            }
        }
        let usual = *classes
            .values()
            .max_by_key(|&value| classes.values().filter(|&other| other == value).count())?;
        let cases = classes.into_iter().rev().filter(|&(_, value)| value != usual);
        Some(cases.fold(Formula::constant(data.of, usual), |rest, (class, value)| {
            let conditions = pair.iter().zip(class).map(|(&((_, count), cap), level)| {
                let relation = if level == cap { Relation::AtLeast } else { Relation::Equal };
                binary(relation, [count.clone(), number(level)])
            });
            rest.unless(conditions.fold(number(true), and), Formula::constant(data.of, value))
        }))
    });
    formulas.min_by_key(Formula::size)
}
