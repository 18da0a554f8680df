//! A pattern that has passed every test so far, and how much more it must pass.

use outplay_base::{MILLION, Steps};
use outplay_prover::Proof;
use outplay_search::Evidence;

use super::fit::fitted_sides;
use crate::check::Tally;
use crate::{Cell, Found, Point, Table};

/// A table of this many cells, or one that took this many steps, is enough for a pattern that the
/// rules have confirmed far away.
const ENOUGH_CELLS: usize = 4096;
const ENOUGH_STEPS: Steps = 150 * MILLION;

/// A pattern with only its table behind it must see that grow at least this many times, and this
/// many unless the table takes [`COSTLY`] steps.
const LEAST_GROWTH: usize = 4;
const WANTED_GROWTH: usize = 16;
const COSTLY: Steps = 1500 * MILLION;

/// Such a table must have this many cells, and this many for each symbol of the pattern.
const LEAST_CELLS: usize = 256;
const CELLS_PER_SYMBOL: usize = 32;

pub(super) struct Candidate {
    pub(super) found: Found,
    pub(super) tally: Tally,
    /// The diagrams that prove it, if any do.
    pub(super) proof: Option<Box<Proof>>,
    fitted: Point,
    /// The cells of the table when it was found.
    cells: usize,
}

impl Candidate {
    pub(super) fn new(found: Found, tally: Tally, table: &Table) -> Self {
        let mut new = Self {
            found,
            tally,
            proof: None,
            fitted: fitted_sides(table),
            cells: table.cells().len(),
        };
        new.note(table);
        new
    }

    /// Brings its evidence up to date with `table`, which it matches.
    pub(super) fn note(&mut self, table: &Table) {
        let last = |sides: Point| sides.iter().map(|side| side - 1).collect();
        let held_out = table.iter().filter(|(at, cell)| {
            matches!(cell, Cell::Value(_))
                && self.found.domain.contains(at)
                && at.iter().zip(self.fitted.iter()).any(|(x, side)| x >= side)
        });
        let mut evidence = Evidence::default();
        evidence.fitted = last(self.fitted);
        evidence.computed = last(table.sides());
        evidence.held_out = held_out.count() as u64;
        self.tally.record(&mut evidence);
        self.found.evidence = evidence;
    }

    /// Whether it may be reported.
    pub(super) fn is_credible(&self, table: &Table) -> bool {
        let least = LEAST_CELLS
            .max(CELLS_PER_SYMBOL * self.found.size())
            .max(LEAST_GROWTH * self.cells * 7 / 8);
        self.found.is_proved() || self.tally.has_enough_evidence() || table.cells().len() >= least
    }

    /// Whether a larger table would add little, given the `steps` that this one took.
    pub(super) fn is_settled(&self, table: &Table, steps: Steps) -> bool {
        let cells = table.cells().len();
        let is_enough = match self.tally.has_enough_evidence() {
            true => cells > self.cells && cells >= ENOUGH_CELLS || steps >= ENOUGH_STEPS,
            false => cells >= (WANTED_GROWTH * self.cells).max(4 * ENOUGH_CELLS) || steps >= COSTLY,
        };
        self.found.is_proved() || is_enough && self.is_credible(table)
    }
}
