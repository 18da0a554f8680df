//! What computing heaps costs, in steps.
//!
//! It is a formula in the rule and its values, so that the count is the same whatever the vector
//! width or the number of threads.

use std::ops::Range;

use outplay_base::Steps;

/// Heap n takes `fixed` + min(`per_token` · n, `most`) steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub(crate) fixed: f64,
    pub(crate) per_token: f64,
    pub(crate) most: f64,
}

impl Cost {
    /// So many `steps` for every heap.
    pub(crate) fn flat(steps: usize) -> Self {
        Self { fixed: steps as f64, per_token: 0.0, most: 0.0 }
    }

    /// The steps of these `heaps`.
    pub(crate) fn of(self, heaps: Range<u64>) -> Steps {
        let count = heaps.end.saturating_sub(heaps.start) as f64;
        let middle = heaps.start as f64 + count / 2.0;
        (count * (self.fixed + self.most.min(self.per_token * middle))) as Steps
    }
}
