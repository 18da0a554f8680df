//! What every kind of pattern can do.

use outplay_base::Steps;

use crate::Point;
use crate::code::Code;
use crate::words::Words;

/// g(n + `period`) = g(n) + `saltus` for all n ≥ `preperiod`, with the least such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The first position from which it holds.
    pub preperiod: u64,
    /// How many positions it takes to repeat.
    pub period: u64,
    /// What each repetition adds to the values.
    pub saltus: u64,
}

/// A function that a finder has fitted to a table.
pub(crate) trait Model: Send + Sync {
    /// Its name in JSON.
    fn kind(&self) -> &'static str;

    /// Its value, where it has one that can be computed and fits.
    fn value(&self, at: Point) -> Option<u64>;

    /// About how many symbols it takes to write. The smallest model wins.
    fn size(&self) -> usize;

    /// As a person would write it.
    fn text(&self, words: Words<'_>) -> String;

    /// Writes the statements that compute it.
    fn write(&self, code: &mut Code);

    /// The same function as the prover takes it, if it has such a form.
    fn formula(&self) -> Option<outplay_prover::Formula> {
        None
    }

    /// The first position of a sequence for which it has no value, if it stops.
    fn end(&self) -> Option<u64> {
        None
    }

    /// The numbers at which it changes its course, where a false model is likeliest to fail.
    fn landmarks(&self) -> Vec<u64> {
        Vec::new()
    }

    /// Numbers that lead from `at` to a position of value `target`, as one of its coordinates or
    /// as the amount to take.
    fn hints(&self, _at: Point, _target: u64) -> Vec<u64> {
        Vec::new()
    }

    /// About the steps that its value takes at a position of the size of `at`.
    fn steps(&self, at: Point) -> Steps {
        4 * at.bits()
    }

    /// Its period, if that is what it is.
    fn repeat(&self) -> Option<Repeat> {
        None
    }
}
