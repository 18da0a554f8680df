//! The moves of the game, and the search for one option of a given value.

use crate::rule::{LEAVES_NONE, LEAVES_ONE, LEAVES_TWO, takes};
use crate::values::Cell;
use crate::vector::{Isa, vectorised, window};

/// Splits that are tried together.
const LANES: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct Game {
    /// The heaps that may be taken whole.
    pub(super) whole: Vec<usize>,
    /// The takes that leave one heap.
    pub(super) shortening: Vec<usize>,
    /// The takes that leave two.
    pub(super) splitting: Vec<usize>,
    /// Whether those two must differ in size.
    pub(super) unequal: bool,
    pub(super) isa: Isa,
}

impl Game {
    pub(super) fn new(digits: &[(u64, u8)], unequal: bool, isa: Isa) -> Self {
        let [whole, shortening, splitting] =
            [LEAVES_NONE, LEAVES_ONE, LEAVES_TWO].map(|leaves| takes(digits, leaves));
        Self { whole, shortening, splitting, unequal, isa }
    }

    /// The largest take.
    pub(super) fn span(&self) -> usize {
        let lists = [&self.whole, &self.shortening, &self.splitting];
        lists.into_iter().filter_map(|takes| takes.last().copied()).max().unwrap_or(0)
    }

    /// The values of the options of the heap after `values` that do not split it.
    pub(super) fn unsplit<T: Cell>(&self, values: &[T]) -> impl Iterator<Item = usize> {
        let heap = values.len();
        let shortened = rests(&self.shortening, heap).map(|rest| values[rest].get());
        shortened.chain(self.whole.binary_search(&heap).ok().map(|_| 0))
    }

    /// The numbers of tokens that a move from `heap` may leave in two heaps.
    pub(super) fn totals(&self, heap: usize) -> impl Iterator<Item = usize> + Clone {
        rests(&self.splitting, heap)
    }

    /// The most that the smaller of two heaps with this `total` may hold.
    pub(super) fn half(&self, total: usize) -> usize {
        (total - usize::from(self.unequal)) / 2
    }

    /// Whether the heap after `values` has an option of the value `target`.
    pub(super) fn has_option<T: Cell>(&self, values: &[T], target: usize) -> bool {
        self.unsplit(values).any(|value| value == target) || self.splits_to(values, target, 0)
    }

    /// Whether the heap after `values` splits into two whose values sum to `target`, and whose
    /// smaller one holds more than `tried`.
    ///
    /// The takes are tried in turn, over longer and longer stretches, since often only one of
    /// them ever gives the value.
    pub(super) fn splits_to<T: Cell>(&self, values: &[T], target: usize, tried: usize) -> bool {
        let (mut tried, mut stretch) = (tried, 4 * LANES);
        while tried < values.len() / 2 {
            for total in self.totals(values.len()) {
                let last = self.half(total).min(tried + stretch);
                if tried < last {
                    let (smaller, larger) =
                        (&values[tried + 1..=last], &values[total - last..total - tried]);
                    if vectorised!(self.isa, |_| any_pair(smaller, larger, T::new(target))) {
                        return true;
                    }
                }
            }
            tried += stretch;
            stretch *= 4;
        }
        false
    }
}

fn rests(takes: &[usize], heap: usize) -> impl Iterator<Item = usize> + Clone {
    takes.iter().take_while(move |&&taken| taken < heap).map(move |taken| heap - taken)
}

/// Whether a value of `smaller` and the one as far from the end of `larger` sum to `target`.
#[inline(always)]
fn any_pair<T: Cell>(smaller: &[T], larger: &[T], target: T) -> bool {
    let Some(last) = smaller.len().checked_sub(LANES) else {
        return smaller.iter().zip(larger.iter().rev()).any(|(&a, &b)| a ^ b == target);
    };
    for start in (0..smaller.len()).step_by(LANES) {
        let start = start.min(last);
        let (a, b) = (window::<LANES, T>(smaller, start), window::<LANES, T>(larger, last - start));
        let mut found = false;
        for lane in 0..LANES {
            found |= a[lane] ^ b[LANES - 1 - lane] == target;
        }
        if found {
            return true;
        }
    }
    false
}
