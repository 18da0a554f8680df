//! A dense matrix of payoffs.

use std::ops::Index;

use dashu_ratio::RBig;

use super::{LARGEST, Numbers};
use crate::Error;

/// Finite payoffs in at least one row and one column, stored row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    rows: usize,
    cols: usize,
    entries: Numbers,
}

impl Matrix {
    /// A matrix of `entries`, which are listed row by row.
    pub fn new(rows: usize, cols: usize, entries: impl Into<Numbers>) -> Result<Self, Error> {
        let entries = entries.into();
        let floats = entries.floats();
        if rows == 0 || cols == 0 {
            return Err(Error::input("the matrix is empty, and each player needs an action"));
        }
        if rows.checked_mul(cols) != Some(floats.len()) {
            let count = floats.len();
            return Err(Error::input(format!(
                "{count} payoffs do not fill {rows} by {cols} cells"
            )));
        }
        let usable = |float: &f64| float.abs() <= LARGEST;
        // Without an early exit, the usual case is checked with vector instructions.
        if !floats.iter().fold(true, |all, float| all & usable(float)) {
            let at = floats.iter().take_while(|float| usable(float)).count();
            let (row, col, float) = (at / cols + 1, at % cols + 1, floats[at]);
            return Err(Error::input(format!("row {row}, column {col} is {float:e}"))
                .with_help(format!("a payoff is a number between -{LARGEST:e} and {LARGEST:e}")));
        }
        Ok(Self { rows, cols, entries })
    }

    /// A matrix of the usable payoffs `entry(row, column)`, asked for row by row.
    pub fn from_fn(rows: usize, cols: usize, mut entry: impl FnMut(usize, usize) -> f64) -> Self {
        let mut floats = Vec::with_capacity(rows * cols);
        for i in 0..rows {
            floats.extend((0..cols).map(|j| entry(i, j)));
        }
        Self { rows, cols, entries: floats.into() }
    }

    /// A matrix of `rows`, which must be equally long.
    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Result<Self, Error> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(i) = rows.iter().position(|row| row.as_ref().len() != cols) {
            let (row, length) = (i + 1, rows[i].as_ref().len());
            return Err(Error::input(format!(
                "row {row} ends at column {length}, and row 1 at column {cols}"
            )));
        }
        let floats: Vec<f64> = rows.iter().flat_map(|row| row.as_ref().iter().copied()).collect();
        Self::new(rows.len(), cols, floats)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// All entries with their exact values, row by row.
    pub fn entries(&self) -> &Numbers {
        &self.entries
    }

    /// All entries, row by row.
    pub fn as_slice(&self) -> &[f64] {
        self.entries.floats()
    }

    /// The entries of row `i`.
    pub fn row(&self, i: usize) -> &[f64] {
        &self.as_slice()[i * self.cols..][..self.cols]
    }

    /// The entry in row `i` and column `j`, as a fraction.
    pub fn exact(&self, i: usize, j: usize) -> RBig {
        self.entries.exact(i * self.cols + j)
    }

    /// The same matrix, in which [`exact`](Self::exact) is a mere look-up if it is small.
    pub(crate) fn in_fractions(&self) -> Self {
        let mut entries = Numbers::default();
        for (at, &float) in self.as_slice().iter().enumerate() {
            entries.push(float, || self.entries.exact(at));
        }
        Self { entries, ..*self }
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (i, j): (usize, usize)) -> &f64 {
        &self.row(i)[j]
    }
}
