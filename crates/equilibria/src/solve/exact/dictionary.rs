//! A vertex of a polytope, as a simplex dictionary in integers.

use std::cmp::Ordering;
use std::ops::Range;

use dashu_int::IBig;

use super::labels::Labels;
use super::whole::Whole;

/// The equations `scale · basic[i] + Σ row(i)[j] · cobasic[j] = row(i)[last]`, and perhaps one more row
/// that is only carried along.
///
/// Variables are named by their labels. Each entry is a minor of the first matrix, and `scale` is
/// the basis's determinant, so a pivot divides exactly and never needs a common divisor.
#[derive(Clone)]
pub(super) struct Dictionary<N = IBig> {
    entries: Vec<N>,
    scale: N,
    basic: Vec<usize>,
    cobasic: Vec<usize>,
    /// The labels of the coordinates. The others are those of the slacks.
    coordinates: Range<usize>,
    slacks: Range<usize>,
    /// Room for one row.
    line: Vec<N>,
}

impl Dictionary {
    /// The origin of {z ≥ 0 : M z ≤ 1}, where M has the positive entries `entry(row, column)`.
    pub(super) fn new(
        slacks: Range<usize>,
        coordinates: Range<usize>,
        entry: impl Fn(usize, usize) -> IBig,
    ) -> Self {
        let (entry, columns) = (&entry, coordinates.len());
        let row = |i| (0..columns).map(move |j| entry(i, j)).chain([IBig::ONE]);
        let entries = (0..slacks.len()).flat_map(row).collect();
        Self::of_rows(slacks, coordinates, entries)
    }

    /// The one in which the slacks are basic, with these `entries` row by row.
    pub(super) fn of_rows(
        slacks: Range<usize>,
        coordinates: Range<usize>,
        entries: Vec<IBig>,
    ) -> Self {
        let (basic, cobasic) = (slacks.clone().collect(), coordinates.clone().collect());
        Self { entries, scale: IBig::ONE, basic, cobasic, coordinates, slacks, line: Vec::new() }
    }

    /// The same in other numbers if it fits, with a last row for the sum of the variables that are cobasic
    /// now. The slope of that sum in a column is minus its entry there.
    pub(super) fn with_distance<N: Whole>(&self) -> Option<Dictionary<N>> {
        let distance = self.cobasic.iter().map(|_| -&self.scale).chain([IBig::ZERO]);
        let entries =
            self.entries.iter().cloned().chain(distance).map(|entry| N::try_from(entry).ok());
        Some(Dictionary {
            entries: entries.collect::<Option<_>>()?,
            scale: N::try_from(self.scale.clone()).ok()?,
            basic: self.basic.clone(),
            cobasic: self.cobasic.clone(),
            coordinates: self.coordinates.clone(),
            slacks: self.slacks.clone(),
            line: Vec::new(),
        })
    }
}

impl<N: Whole> Dictionary<N> {
    /// About the steps of one pivot.
    pub(super) fn pivot_steps(&self) -> u64 {
        self.entries.len() as u64 * N::steps(std::slice::from_ref(&self.scale))
    }

    pub(super) fn basic(&self) -> &[usize] {
        &self.basic
    }

    pub(super) fn cobasic(&self) -> &[usize] {
        &self.cobasic
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[N] {
        let width = self.cobasic.len() + 1;
        &self.entries[row * width..][..width]
    }

    pub(super) fn column_of(&self, label: usize) -> Option<usize> {
        self.cobasic.iter().position(|&cobasic| cobasic == label)
    }

    /// Each basic variable with its value, up to a factor that all share.
    fn values(&self) -> impl Iterator<Item = (usize, &N)> {
        self.basic
            .iter()
            .enumerate()
            .map(|(row, &label)| (label, &self.row(row)[self.cobasic.len()]))
    }

    /// The variables that are 0 here. In a degenerate game some of them are basic.
    pub(super) fn labels(&self) -> Labels {
        let vanished =
            self.values().filter(|(_, value)| **value == N::default()).map(|(label, _)| label);
        Labels::new(
            self.basic.len() + self.cobasic.len(),
            vanished.chain(self.cobasic.iter().copied()),
        )
    }

    /// The coordinates that are not 0, counted from 0, with their values up to a shared factor.
    pub(super) fn support(&self) -> Vec<(usize, IBig)> {
        let played = self
            .values()
            .filter(|(label, value)| self.coordinates.contains(label) && **value != N::default());
        played
            .map(|(label, value)| (label - self.coordinates.start, value.clone().into()))
            .collect()
    }

    /// The row whose variable reaches 0 first as that of `column` grows.
    ///
    /// Ties are broken as if the k-th constraint were relaxed by ε to the power k.
    #[inline]
    pub(super) fn leaving_row(&self, column: usize) -> usize {
        let by_column = |a: usize, b: usize, above: usize| {
            let (a, b) = (self.row(a), self.row(b));
            N::compare_products(&a[above], &b[column], &b[above], &a[column])
        };
        let by_slack = |a: usize, b: usize, slack: usize| match self.column_of(slack) {
            Some(inverse) => by_column(a, b, inverse),
            // A basic slack's column is positive in its own row, and 0 in the others.
            None => (self.basic[a] == slack).cmp(&(self.basic[b] == slack)),
        };
        let order = |&a: &usize, &b: &usize| {
            let perturbed = || {
                self.slacks.clone().map(|slack| by_slack(a, b, slack)).find(|order| order.is_ne())
            };
            by_column(a, b, self.cobasic.len()).then_with(|| perturbed().unwrap_or(Ordering::Equal))
        };
        let falling = (0..self.basic.len()).filter(|&row| self.row(row)[column] > N::default());
        falling.min_by(order).expect("the edge has an end")
    }

    /// Exchanges the variables of `row` and `column`, or gives false if its numbers might not fit.
    pub(super) fn pivot(&mut self, row: usize, column: usize) -> bool {
        let width = self.cobasic.len() + 1;
        self.line.clear();
        self.line.extend(self.entries[row * width..][..width].iter_mut().map(std::mem::take));
        if !N::eliminate(&mut self.entries, &self.line, column, &self.scale) {
            return false;
        }
        std::mem::swap(&mut self.line[column], &mut self.scale);
        self.entries[row * width..][..width].swap_with_slice(&mut self.line);
        std::mem::swap(&mut self.basic[row], &mut self.cobasic[column]);
        if self.scale < N::default() {
            self.entries
                .iter_mut()
                .chain([&mut self.scale])
                .for_each(|entry| *entry = -std::mem::take(entry));
        }
        true
    }

    /// Becomes `other`, which has its shape, in the memory that it has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.entries.clone_from(&other.entries);
        self.scale.clone_from(&other.scale);
        self.basic.clone_from(&other.basic);
        self.cobasic.clone_from(&other.cobasic);
    }
}
