//! The ways to compute a sequence: one for each shape of rule.

mod all_but;
mod marks;
mod subtraction;
mod three_parts;
mod two_parts;

use crate::cost::Cost;
use crate::rule::{Kind, Rule};
use crate::values::Values;

/// Computes the values of one rule in order, and keeps what speeds that up.
pub(crate) trait Method: Send + Sync {
    /// Appends values until there are at least `count`, or does as much work in catching up.
    fn extend(&mut self, values: &mut Values, count: usize, threads: usize);

    /// Takes over `values` that it did not compute, before it has computed any.
    fn resume(&mut self, values: &Values);

    /// About how many bytes it needs beside the values, to reach `count` of them.
    fn bytes(&self, count: u64) -> u64;

    /// What the next heaps cost, to judge by the first `count` of the `values` and nothing else.
    fn cost(&self, values: &Values, count: usize) -> Cost;
}

/// The method for `rule`, which must not split heaps if play is `misere`.
pub(crate) fn choose(rule: &Rule, misere: bool) -> Box<dyn Method> {
    match (&rule.0, rule.most_parts()) {
        (Kind::AllBut(excluded), _) if misere => Box::new(all_but::Misere::new(excluded)),
        (Kind::AllBut(excluded), _) => Box::new(all_but::AllBut::new(excluded)),
        (Kind::Digits(digits), 1) => Box::new(subtraction::Subtraction::new(digits, misere)),
        (Kind::Digits(digits), 2) => Box::new(two_parts::TwoParts::octal(digits)),
        (Kind::Digits(digits), _) => Box::new(three_parts::ThreeParts::new(digits)),
        (Kind::Grundy, _) => Box::new(two_parts::TwoParts::grundy()),
    }
}
