//! A dense simplex tableau in floating point, whose pivots are applied in batches.
//!
//! A pivot adds the product of a column and a row to the whole tableau, at the speed of memory.
//! But the next pivot reads only one row and one column. So the products wait in a list, from
//! which those two are brought up to date, and a full list is added as one matrix product, at the
//! speed of the processor.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use outplay_base::{Budget, Claim, Error};

use super::kernels::{add_lines, largest, reduce, vectorised};
use crate::threads::Threads;

/// The most pivots that wait.
const BATCH: usize = 48;

/// Entries of the tableau that make a batch worth one more thread.
const THREAD_SHARE: usize = 200_000;

/// How each basic variable, one to a row, changes with each of the others, one to a column.
pub(super) struct Tableau {
    rows: usize,
    cols: usize,
    /// The entries row by row, without the waiting products.
    settled: Vec<f64>,
    /// The column and the row of each waiting product, end to end.
    waiting: [Vec<f64>; 2],
    threads: Threads,
    _claim: Claim,
}

impl Tableau {
    /// A tableau of zeros.
    pub(super) fn new(rows: usize, cols: usize, budget: &Budget) -> Result<Self, Error> {
        let floats = rows * cols + BATCH.min(rows).min(cols) * (rows + cols);
        let _claim = budget.reserve("the simplex tableau", 8 * floats as u64)?;
        let threads = Threads::new(budget.threads().min(rows * cols / THREAD_SHARE));
        let settled = vec![0.0; rows * cols];
        Ok(Self { rows, cols, settled, waiting: Default::default(), threads, _claim })
    }

    /// Forgets all pivots, and has `write` set each row.
    pub(super) fn fill(&mut self, mut write: impl FnMut(usize, &mut [f64])) {
        self.waiting.iter_mut().for_each(Vec::clear);
        self.settled.chunks_exact_mut(self.cols).enumerate().for_each(|(i, row)| write(i, row));
    }

    pub(super) fn row(&self, i: usize) -> Vec<f64> {
        self.updated(self.settled[i * self.cols..][..self.cols].to_vec(), 1, i)
    }

    pub(super) fn column(&self, j: usize) -> Vec<f64> {
        self.updated(self.settled.chunks_exact(self.cols).map(|row| row[j]).collect(), 0, j)
    }

    /// Adds the waiting products' share to `line`, which is a column (`side` 0) or a row (1).
    fn updated(&self, mut line: Vec<f64>, side: usize, index: usize) -> Vec<f64> {
        let across = [self.cols, self.rows][side];
        let weights = self.waiting[1 - side].chunks_exact(across).map(|other| other[index]);
        let lines: Vec<_> = weights.zip(self.waiting[side].chunks_exact(line.len())).collect();
        vectorised(
            #[inline(always)]
            || add_lines(&mut line, &lines),
        );
        line
    }

    /// Exchanges the variables of row `i` and column `j`, given that `row` and that `column`.
    pub(super) fn pivot(&mut self, i: usize, j: usize, row: &[f64], column: &[f64]) {
        let (rows, cols, inverse) = (self.rows, self.cols, 1.0 / column[i]);
        let [columns, lines] = &mut self.waiting;
        // Row i and column j are replaced, and so the new product is all that they hold.
        self.settled[i * cols..][..cols].fill(0.0);
        self.settled.chunks_exact_mut(cols).for_each(|row| row[j] = 0.0);
        columns.chunks_exact_mut(rows).for_each(|column| column[i] = 0.0);
        lines.chunks_exact_mut(cols).for_each(|row| row[j] = 0.0);
        let count = columns.len() / rows;
        columns.extend_from_slice(column);
        columns[count * rows + i] = 1.0;
        lines.extend(row.iter().map(|entry| -entry * inverse));
        lines[count * cols + j] = inverse;
        if count + 1 == BATCH.min(rows.min(cols).div_ceil(4)) {
            self.settle(count + 1);
        }
    }

    fn settle(&mut self, count: usize) {
        let (cols, share) = (self.cols, self.rows.div_ceil(self.threads.count()));
        let columns = MatRef::from_column_major_slice(&self.waiting[0], self.rows, count);
        let rows = MatRef::from_row_major_slice(&self.waiting[1], count, cols);
        self.threads.map(self.settled.chunks_mut(share * cols).enumerate(), |(k, part)| {
            let height = part.len() / cols;
            let part = MatMut::from_column_major_slice_mut(part, cols, height);
            let columns = columns.subrows(k * share, height);
            matmul(part, Accum::Add, rows.transpose(), columns.transpose(), 1.0, Par::Seq);
        });
        self.waiting.iter_mut().for_each(Vec::clear);
    }
}

/// Brings the `values` of the variables along one side of a tableau through a pivot at `index`.
/// `line` is the pivot's column for the basic variables, or minus its row for the costs.
pub(super) fn follow_pivot(values: &mut [f64], index: usize, line: &[f64]) {
    let step = -values[index] / line[index];
    vectorised(
        #[inline(always)]
        || add_lines(values, &[(step, line)]),
    );
    values[index] = step;
}

/// Which of `levels` reaches 0 first as they change at `rates`, if any falls.
///
/// This is Harris's test: a level may overshoot by `slack`, so that the fastest of those that
/// nearly tie can be taken, which is the most stable pivot. A rate under the share `noise` of the
/// largest counts as 0.
pub(super) fn first_to_vanish(
    levels: &[f64],
    rates: &[f64],
    slack: f64,
    noise: f64,
) -> Option<usize> {
    vectorised(
        #[inline(always)]
        || {
            let least_fall = noise * largest(rates, rates, |rate, _| rate.abs());
            let time = |level: f64, rate: f64| {
                if -rate > least_fall { level.max(0.0) / -rate } else { f64::INFINITY }
            };
            let earliest = (f64::INFINITY, |a: f64, b: f64| if b < a { b } else { a });
            let limit =
                reduce(levels, rates, |level, rate| time(level.max(0.0) + slack, rate), earliest);
            let fall = |level, rate: f64| if time(level, rate) <= limit { -rate } else { 0.0 };
            let fastest = largest(levels, rates, fall);
            let is_it = |(&level, &rate): (&f64, &f64)| -rate == fastest && fall(level, rate) > 0.0;
            levels.iter().zip(rates).position(is_it).filter(|_| limit.is_finite())
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batched_pivots_equal_plain_ones() {
        let mut rng = fastrand::Rng::with_seed(3);
        for (rows, cols, threads) in [(1, 1, 1), (3, 40, 1), (37, 21, 1), (30, 30, 4)] {
            let mut plain: Vec<Vec<f64>> =
                (0..rows).map(|_| (0..cols).map(|_| rng.f64() + 0.1).collect()).collect();
            let mut tableau = Tableau::new(rows, cols, &Budget::default()).unwrap();
            tableau.threads = Threads::new(threads);
            tableau.fill(|i, row| row.copy_from_slice(&plain[i]));
            for _ in 0..45 {
                let i = rng.usize(..rows);
                let row = plain[i].clone();
                let j = (0..cols).max_by(|&a, &b| row[a].abs().total_cmp(&row[b].abs())).unwrap();
                tableau.pivot(i, j, &tableau.row(i), &tableau.column(j));
                for line in &mut plain {
                    let factor = line[j] / row[j];
                    line.iter_mut().zip(&row).for_each(|(entry, above)| *entry -= factor * above);
                    line[j] = factor;
                }
                plain[i] = row.iter().map(|entry| -entry / row[j]).collect();
                plain[i][j] = 1.0 / row[j];
                for (a, b) in (0..rows).flat_map(|i| tableau.row(i)).zip(plain.concat()) {
                    assert!((a - b).abs() < 1e-9 * (1.0 + b.abs()), "{a} {b}");
                }
            }
        }
    }
}
