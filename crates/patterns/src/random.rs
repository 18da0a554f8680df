//! Seeded draws that are the same on every platform.

use std::ops::RangeBounds;

use fastrand::Rng;

/// Stand-ins for [`Rng::usize`] and [`Rng::shuffle`], whose draws depend on the width of `usize`.
pub trait PortableRng {
    /// A random number in `range`, which is not empty and has an upper bound.
    fn index(&mut self, range: impl RangeBounds<usize>) -> usize;

    /// Puts the `items` in a random order, by the Fisher-Yates shuffle.
    fn permute<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(..=last));
        }
    }
}

impl PortableRng for Rng {
    fn index(&mut self, range: impl RangeBounds<usize>) -> usize {
        let bounds = [range.start_bound(), range.end_bound()];
        let [start, end] = bounds.map(|bound| bound.map(|&index| index as u64));
        self.u64((start, end)) as usize
    }
}
