//! One heap at a time: for the first heaps, for rare ones, and for games with no sparse space.
//!
//! Marking an option as seen costs as much as searching dozens for one value. So we mark the
//! splits with a small part, which find most values, and search for each value still missing.

use std::ops::Range;

use super::game::Game;
use super::space::Rare;
use crate::values::Cell;
use crate::vector::{LINE, contains, vectorised};

/// Splits of one total that are listed before those of the next have their turn.
const STRETCH: usize = 1024;

/// If fewer heaps than one in this many are rare, we mark all the splits with a rare part.
const SPARSE: usize = 32;

/// The searches for each heap that balance the cost of the marks, when all splits are listed.
const SEARCHES: usize = 16;

/// Memory that serves from one heap to the next.
#[derive(Debug, Default)]
pub(super) struct Single {
    seen: Vec<bool>,
    /// Room for the values of splits, in cells of any width.
    sums: Vec<usize>,
    /// How many splits of each total to mark, adjusted to balance marks against searches.
    small: usize,
}

impl Single {
    /// The value of the heap after `values`, which are all below `bound`, a power of two.
    pub(super) fn next<T: Cell>(
        &mut self,
        game: &Game,
        rare: &Rare,
        values: &[T],
        bound: usize,
    ) -> usize {
        let heap = values.len();
        // With room for any cell of one or two bytes, marking needs no check of the index.
        self.seen.resize(bound.max(1 << 16), false);
        self.seen[..bound].fill(false);
        let is_sparse = rare.heaps.len() < heap / SPARSE;
        let small = self.small;

        mark(&mut self.seen, game.unsplit(values).map(T::new));
        let sums = list(game, values, 0..small, &mut self.sums);
        mark(&mut self.seen, sums.iter().copied());
        if is_sparse {
            // With these, every common option is marked.
            for total in game.totals(heap) {
                let half = game.half(total);
                for parts in [small + 1..half + 1, total - half..total.saturating_sub(small)] {
                    let sum =
                        |&(part, value): &(usize, usize)| T::new(value) ^ values[total - part];
                    mark(&mut self.seen, rare.within(parts).iter().map(sum));
                }
            }
        }

        let mut searches = 0;
        let mut unseen = (0..bound).filter(|&value| !self.seen[value]).inspect(|_| searches += 1);
        let missing = if is_sparse {
            unseen.find(|&value| {
                !rare.space.is_rare(heap, value) || !game.splits_to(values, value, small)
            })
        } else {
            let sums = list(game, values, small..heap / 2, &mut self.sums);
            unseen.find(|&value| !vectorised!(game.isa, |_| contains(sums, T::new(value))))
        };
        let balanced = if is_sparse { SEARCHES / 4 } else { SEARCHES };
        let nudge = small / 256 + 1;
        self.small = (small + nudge * searches.min(4 * balanced) / balanced).saturating_sub(nudge);
        missing.unwrap_or(bound)
    }

    pub(super) fn bytes(&self) -> usize {
        self.seen.len() + size_of_val(&self.sums[..])
    }
}

#[inline(always)]
fn mark<T: Cell>(seen: &mut [bool], values: impl Iterator<Item = T>) {
    assert!(seen.len() >= 1 << 16);
    values.for_each(|value| seen[value.get()] = true);
}

/// The values of the splits of the heap after `values` that have these `places` in the order of
/// their smaller parts, written to `room`.
fn list<'a, T: Cell>(
    game: &Game,
    values: &[T],
    places: Range<usize>,
    room: &'a mut Vec<usize>,
) -> &'a [T] {
    let end = |total| game.half(total).min(places.end);
    let totals = game.totals(values.len());
    let count: usize = totals.clone().map(|total| end(total).saturating_sub(places.start)).sum();
    room.resize(room.len().max((count * size_of::<T>()).div_ceil(size_of::<usize>()) + LINE), 0);
    let aligned = room.as_ptr().align_offset(LINE).min(LINE);
    let sums: &mut [T] = &mut bytemuck::cast_slice_mut(&mut room[aligned..])[..count];

    let mut done = 0;
    for first in (places.start..places.end.min(values.len() / 2)).step_by(STRETCH) {
        for total in totals.clone().take_while(|&total| first < end(total)) {
            let last = end(total).min(first + STRETCH);
            let (smaller, larger) =
                (&values[first + 1..=last], &values[total - last..total - first]);
            let stretch = &mut sums[done..][..last - first];
            vectorised!(game.isa, |_| add(stretch, smaller, larger));
            done += last - first;
        }
    }
    sums
}

/// Writes the nim sum of each value of `smaller` and the one as far from the end of `larger`.
#[inline(always)]
fn add<T: Cell>(sums: &mut [T], smaller: &[T], larger: &[T]) {
    let (count, smaller, larger) = (sums.len(), &smaller[..sums.len()], &larger[..sums.len()]);
    for i in 0..count {
        sums[i] = smaller[i] ^ larger[count - 1 - i];
    }
}
