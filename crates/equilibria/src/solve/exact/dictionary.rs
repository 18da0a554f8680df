//! A vertex of a polytope, as a simplex dictionary in integers.

use std::ops::Range;

use dashu_int::IBig;

use super::labels::Labels;

/// The equations `scale · basic[i] + Σ rows[i][j] · cobasic[j] = rows[i][last]`.
///
/// Variables are named by their labels. Each entry is a minor of the first matrix, and `scale` is
/// the basis's determinant, so a pivot divides exactly and never needs a common divisor.
pub(super) struct Dictionary {
    rows: Vec<Vec<IBig>>,
    scale: IBig,
    basic: Vec<usize>,
    cobasic: Vec<usize>,
    /// The labels of the coordinates. The others are those of the slacks.
    coordinates: Range<usize>,
    slacks: Range<usize>,
}

impl Dictionary {
    /// About the steps of one pivot. The entries are minors, whose length grows with the rows.
    pub(super) fn pivot_steps(&self) -> u64 {
        let (rows, columns) = (self.basic.len() as u64, self.cobasic.len() as u64 + 1);
        rows * columns * (15 + rows.min(columns))
    }

    /// The origin of {z ≥ 0 : M z ≤ 1}, where M has the positive entries `entry(row, column)`.
    pub(super) fn new(
        slacks: Range<usize>,
        coordinates: Range<usize>,
        entry: impl Fn(usize, usize) -> IBig,
    ) -> Self {
        let row = |i| (0..coordinates.len()).map(|j| entry(i, j)).chain([IBig::ONE]).collect();
        let rows = (0..slacks.len()).map(row).collect();
        let (basic, cobasic) = (slacks.clone().collect(), coordinates.clone().collect());
        Self { rows, scale: IBig::ONE, basic, cobasic, coordinates, slacks }
    }

    pub(super) fn basic(&self) -> &[usize] {
        &self.basic
    }

    pub(super) fn cobasic(&self) -> &[usize] {
        &self.cobasic
    }

    pub(super) fn column_of(&self, label: usize) -> Option<usize> {
        self.cobasic.iter().position(|&cobasic| cobasic == label)
    }

    /// Each basic variable with its value, up to a factor that all share.
    fn values(&self) -> impl Iterator<Item = (usize, &IBig)> {
        self.basic.iter().zip(&self.rows).map(|(&label, row)| (label, &row[self.cobasic.len()]))
    }

    /// The variables that are 0 here. In a degenerate game some of them are basic.
    pub(super) fn labels(&self) -> Labels {
        let vanished = self.values().filter(|(_, value)| value.is_zero()).map(|(label, _)| label);
        Labels::new(self.basic.len() + self.cobasic.len(), vanished.chain(self.cobasic.clone()))
    }

    /// The coordinates that are not 0, counted from 0, with their values up to a shared factor.
    pub(super) fn support(&self) -> Vec<(usize, IBig)> {
        let played =
            self.values().filter(|(l, value)| self.coordinates.contains(l) && !value.is_zero());
        played.map(|(label, value)| (label - self.coordinates.start, value.clone())).collect()
    }

    /// The row whose variable reaches 0 first as that of `column` grows.
    ///
    /// Ties are broken as if the k-th constraint were relaxed by ε to the power k.
    pub(super) fn leaving_row(&self, column: usize) -> usize {
        let mut tied: Vec<usize> =
            (0..self.rows.len()).filter(|&i| self.rows[i][column] > IBig::ZERO).collect();
        self.keep_least(&mut tied, self.cobasic.len(), column);
        for slack in self.slacks.clone() {
            match (tied.len(), self.column_of(slack)) {
                (..=1, _) => break,
                (_, Some(inverse)) => self.keep_least(&mut tied, inverse, column),
                // A basic slack's column is positive in its own row, and 0 in the others.
                (_, None) => tied.retain(|&i| self.basic[i] != slack),
            }
        }
        *tied.first().expect("the polytope is bounded")
    }

    /// Keeps the `rows` in which column `above` divided by column `below` is least.
    fn keep_least(&self, rows: &mut Vec<usize>, above: usize, below: usize) {
        let mut least: Vec<usize> = Vec::new();
        for &i in rows.iter() {
            let order = least.first().map(|&k| {
                let (ours, best) = (&self.rows[i], &self.rows[k]);
                (&ours[above] * &best[below]).cmp(&(&best[above] * &ours[below]))
            });
            match order {
                Some(std::cmp::Ordering::Greater) => {}
                Some(std::cmp::Ordering::Equal) => least.push(i),
                _ => least = vec![i],
            }
        }
        *rows = least;
    }

    /// Exchanges the variables of `row` and `column`. Doing it again undoes it.
    pub(super) fn pivot(&mut self, row: usize, column: usize) {
        let mut line = std::mem::take(&mut self.rows[row]);
        for other in self.rows.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[column]);
            for (j, (entry, above)) in other.iter_mut().zip(&line).enumerate() {
                *entry = match j == column {
                    true => -&factor,
                    false => (&*entry * &line[column] - &factor * above) / &self.scale,
                };
            }
        }
        std::mem::swap(&mut line[column], &mut self.scale);
        self.rows[row] = line;
        std::mem::swap(&mut self.basic[row], &mut self.cobasic[column]);
    }
}
