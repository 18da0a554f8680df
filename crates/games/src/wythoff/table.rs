//! The Grundy values of a rectangle of Wythoff's game.
//!
//! Each row, column and diagonal keeps the set of its values so far as bits, so a mex looks at 64
//! values a step. The rectangle is filled column by column, and only the diagonals that cross the
//! current column are held.

use outplay_base::{Budget, Claim, Error, Steps};

pub(super) struct GrundyTable {
    height: usize,
    /// Column after column.
    values: Vec<u32>,
    _claim: Claim,
}

/// A set of values, and how many of its first words are full.
#[derive(Clone)]
struct Line {
    words: Vec<u64>,
    full: usize,
}

impl Line {
    fn insert(&mut self, value: u32) {
        self.words[value as usize / 64] |= 1 << (value % 64);
        while self.words[self.full] == u64::MAX {
            self.full += 1;
        }
    }

    /// Empties the set, which holds only `values`.
    fn clear(&mut self, values: impl Iterator<Item = u32>) {
        values.for_each(|value| self.words[value as usize / 64] = 0);
        self.full = 0;
    }
}

impl GrundyTable {
    /// About how many steps the table up to these heaps takes.
    pub(super) fn steps(small: u64, large: u64) -> Steps {
        ((small as f64 + 1.0) * (large as f64 + 1.0) * (small as f64 / 50.0 + 50.0)) as Steps
    }

    /// The table of heaps up to `small` and up to `large`.
    pub(super) fn new(small: usize, large: usize, budget: &Budget) -> Result<Self, Error> {
        let (height, width) = (small + 1, large + 1);
        let cells = height as u64 * width as u64;
        let claim = budget.reserve("the table of Wythoff's game", cells.saturating_mul(5))?;
        let mut task = budget.task("positions", cells);
        let column_steps = Self::steps(small as u64, 0);
        // No value is above the sum of the heaps.
        let mut column = Line { words: vec![0; (height + width) / 64 + 2], full: 0 };
        let mut rows = vec![column.clone(); height];
        let mut diagonals = std::collections::VecDeque::from(rows.clone());
        let mut values: Vec<u32> = Vec::with_capacity(height * width);
        for b in 0..width {
            for (row, diagonal) in rows.iter_mut().zip(&mut diagonals) {
                let seen =
                    |word: usize| row.words[word] | column.words[word] | diagonal.words[word];
                let mut word = row.full.max(column.full).max(diagonal.full);
                while seen(word) == u64::MAX {
                    word += 1;
                }
                let value = word as u32 * 64 + seen(word).trailing_ones();
                [row, &mut column, diagonal].into_iter().for_each(|line| line.insert(value));
                values.push(value);
            }
            column.clear(values[b * height..].iter().copied());
            // The diagonal that has just left by the bottom comes in again at the top.
            diagonals.rotate_right(1);
            diagonals[0].clear(values.iter().rev().step_by(height + 1).take(height).copied());
            task.advance(((b + 1) * height) as u64, column_steps)?;
        }
        Ok(Self { height, values, _claim: claim })
    }

    pub(super) fn get(&self, small: usize, large: usize) -> Option<u64> {
        let value = self.values.chunks(self.height).nth(large)?.get(small);
        value.map(|&value| value.into())
    }

    /// Whether it holds all that `other` does.
    pub(super) fn covers(&self, other: &Self) -> bool {
        self.get(other.height - 1, other.values.len() / other.height - 1).is_some()
    }
}
