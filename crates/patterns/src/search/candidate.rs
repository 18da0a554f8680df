//! A pattern that has passed every test so far, and how much more it must pass.

use std::time::Duration;

use super::fit::fitted_sides;
use crate::check::Tally;
use crate::{Basis, Cell, Found, Point, Table};

/// A table of this many cells, or one that took this long, is enough for a pattern that the rules
/// have confirmed far away.
const ENOUGH: (usize, Duration) = (4096, Duration::from_millis(150));

/// A pattern with only its table behind it must see that grow this many times: at least, and if
/// growing is quicker than [`SLOW`].
const GROWTH: [usize; 2] = [4, 16];
const SLOW: Duration = Duration::from_millis(1500);

/// Such a table must have this many cells, and this many for each symbol of the pattern.
const LEAST_CELLS: [usize; 2] = [256, 32];

pub(super) struct Candidate {
    pub(super) found: Found,
    tally: Tally,
    fitted: Point,
    /// The cells of the table when it was found.
    cells: usize,
}

impl Candidate {
    pub(super) fn new(found: Found, tally: Tally, table: &Table) -> Self {
        let mut new =
            Self { found, tally, fitted: fitted_sides(table), cells: table.cells().len() };
        new.note(table);
        new
    }

    /// Brings its evidence up to date with `table`, which it matches.
    pub(super) fn note(&mut self, table: &Table) {
        if self.found.is_proved() {
            return;
        }
        let last =
            |sides: Point| crate::words::tuple(&Vec::from_iter(sides.iter().map(|side| side - 1)));
        let held_out = table.iter().filter(|(at, cell)| {
            matches!(cell, Cell::Value(_))
                && self.found.domain.contains(at)
                && at.iter().zip(self.fitted.iter()).any(|(x, side)| x >= side)
        });
        self.found.basis = Basis::Conjecture(format!(
            "fitted up to {}; right at the {} positions held out, up to {}; {}",
            last(self.fitted),
            held_out.count(),
            last(table.sides()),
            self.tally.text()
        ));
    }

    /// Whether it may be reported.
    pub(super) fn is_credible(&self, table: &Table) -> bool {
        let cells = table.cells().len();
        let least = LEAST_CELLS[0]
            .max(LEAST_CELLS[1] * self.found.size())
            .max(GROWTH[0] * self.cells * 7 / 8);
        self.found.is_proved() || self.tally.is_telling() || cells >= least
    }

    /// Whether a larger table would add little, given the `time` that this one took.
    pub(super) fn is_settled(&self, table: &Table, time: Duration) -> bool {
        let cells = table.cells().len();
        let is_enough = match self.tally.is_telling() {
            true => cells > self.cells && cells >= ENOUGH.0 || time >= ENOUGH.1,
            false => cells >= (GROWTH[1] * self.cells).max(4 * ENOUGH.0) || time >= SLOW,
        };
        self.found.is_proved() || is_enough && self.is_credible(table)
    }
}
