//! Proving a batch of guesses: every rare value below a guess must be among the heap's options.
//!
//! Such options abound. If G(a) = v ⊕ u, then every heap that can leave a and a heap of value u
//! has the option v, and a bitmap of the heaps of value u shows them all at once. We call that a
//! *witness* for v. The witnesses with the most frequent u come first, and the few heaps that
//! none of them covers are searched one by one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::BATCH;
use super::game::Game;
use super::rows::Rows;
use super::space::Space;
use crate::values::Cell;
use crate::vector::{Bits, Isa, LINE, vectorised, window, window_mut};

/// A set of the heaps of one batch. Bit b of byte j stands for its heap `FOLD`·b + j.
///
/// A row of such bytes, one for each heap, holds the bitmap of a batch that ends anywhere.
type Bitmap = [u8; FOLD];

const FOLD: usize = BATCH / 8;

/// How many of the most frequent values have a row.
const ROWS: usize = 32;

/// The greatest distance from a heap to the part that a witness looks at.
const REACH: usize = 1 << 14;

/// The most witnesses for one value.
const WITNESSES: usize = 1024;

/// Witnesses that are applied between two looks at whether any heap is left.
const ROUND: usize = 16;

/// After this many witnesses that cover nothing new, searching is cheaper.
const FRUITLESS: usize = 3 * ROUND;

/// The most values that one thread takes on at a time.
const SHARE: usize = 16;

#[derive(Debug)]
pub(super) struct Prover {
    space: Space,
    /// The value whose heaps each row marks.
    frequent: Vec<usize>,
    pub(super) rows: Rows,
    reach: usize,
    /// For each value, its witnesses, as offsets in the rows.
    witnesses: Vec<Vec<i32>>,
}

impl Prover {
    /// A prover for the heaps after `values`, given how often each value has lately occurred.
    pub(super) fn new<T: Cell>(game: &Game, space: Space, values: &[T], counts: &[usize]) -> Self {
        let mut frequent: Vec<_> = (0..counts.len()).filter(|&value| counts[value] > 0).collect();
        frequent.sort_by_key(|&value| Reverse(counts[value]));
        frequent.truncate(ROWS);

        // Then the part that a witness looks at is the larger one, so neither is empty or equal.
        let reach = REACH.min((values.len() - BATCH) / 2);
        let mut distances = vec![Vec::new(); counts.len()];
        for &taken in &game.splitting {
            for distance in taken + 1..reach {
                distances[values[distance - taken].get()].push(distance);
            }
        }

        let rows = Rows::new(frequent.len(), FOLD + reach + BATCH);
        let witnesses = |value: usize| {
            let mut witnesses = Vec::new();
            if space.is_rare(0, value) || space.is_rare(1, value) {
                let mut unused: Vec<_> =
                    frequent.iter().map(|other| distances[value ^ other].chunks(4)).collect();
                let mut queue: BinaryHeap<_> =
                    frequent.iter().map(|&other| counts[other] << 16).zip(0..).collect();
                while witnesses.len() < WITNESSES
                    && let Some((priority, row)) = queue.pop()
                {
                    let Some(next) = unused[row].next() else { continue };
                    witnesses
                        .extend(next.iter().map(|&distance| rows.offset(row, distance) as i32));
                    // Each use of a row is worth less, since some heaps have no witness in it.
                    queue.push((priority - priority / 20, row));
                }
            }
            witnesses
        };
        let witnesses = (0..counts.len()).map(witnesses).collect();
        Self { space, frequent, rows, reach, witnesses }
    }

    /// The first wrong guess among the `values` from heap `first` on, which are a batch at most.
    ///
    /// If it is `shared`, the other threads of the current pool help when they are free.
    pub(super) fn first_wrong<T: Cell>(
        &mut self,
        game: &Game,
        values: &[T],
        first: usize,
        shared: bool,
    ) -> Option<usize> {
        let start = values.len() - BATCH;
        let mut guesses = *window::<BATCH, T>(values, start);
        guesses[..first - start].fill(T::new(0));
        let largest = vectorised!(game.isa, |_| {
            self.catch_up(values);
            guesses.iter().fold(T::new(0), |a, &b| a.max(b)).get()
        });

        let wrong = AtomicUsize::new(values.len());
        let check = |value| {
            let rare = [start, start + 1].map(|heap| self.space.is_rare(heap, value));
            if rare == [false; 2] {
                return;
            }
            let mut settled = vectorised!(game.isa, |_| exempt(&guesses, T::new(value), rare));
            self.cover(game.isa, &mut settled, value, start);
            each_absent(&settled, |lane| {
                let heap = start + lane;
                if heap < wrong.load(Relaxed) && !game.has_option(&values[..heap], value) {
                    wrong.fetch_min(heap, Relaxed);
                }
            });
        };
        if shared {
            (0..largest).into_par_iter().with_max_len(SHARE).for_each(check);
        } else {
            (0..largest).for_each(check);
        }
        Some(wrong.into_inner()).filter(|&heap| heap < values.len())
    }

    /// Makes the rows hold what the witnesses need for the last batch of `values`.
    #[inline(always)]
    fn catch_up<T: Cell>(&mut self, values: &[T]) {
        // The first fold of a row has nothing to carry over, so it is one that is never read.
        let missing = self.rows.advance(values.len() - BATCH - self.reach - FOLD..values.len());
        for heap in missing.step_by(FOLD).map(|heap| heap.min(values.len() - FOLD)) {
            let (here, fold) = (self.rows.place(heap), window::<FOLD, T>(values, heap));
            for (row, &value) in self.rows.each_mut().zip(&self.frequent) {
                let mut bytes = *window::<FOLD, u8>(row, here.saturating_sub(FOLD));
                for (byte, &other) in bytes.iter_mut().zip(fold) {
                    *byte = *byte >> 1 | u8::from(other == T::new(value)) << 7;
                }
                *window_mut(row, here) = bytes;
            }
        }
    }

    /// Adds to `heaps`, of the batch from `start` on, those that have a witness for `value`.
    fn cover(&self, isa: Isa, heaps: &mut Bitmap, value: usize, start: usize) {
        let (bytes, here) = (self.rows.bytes(), self.rows.place(start + BATCH - FOLD));
        vectorised!(isa, |simd| {
            let mut covered = Bits::<_, { FOLD / LINE }>::empty(simd);
            covered.include(heaps, 0);
            for rounds in self.witnesses[value].chunks(FRUITLESS) {
                for round in rounds.chunks(ROUND) {
                    if covered.is_full() {
                        return covered.store(heaps, 0);
                    }
                    for &offset in round {
                        covered.include(bytes, here.wrapping_add_signed(offset as isize));
                    }
                }
                let before = *heaps;
                covered.store(heaps, 0);
                if *heaps == before {
                    break;
                }
            }
        });
    }
}

/// The heaps that need no option of `value`: their guess is no greater, or it is not `rare` for
/// them, which is given for even and for odd lanes.
#[inline(always)]
fn exempt<T: Cell>(guesses: &[T; BATCH], value: T, rare: [bool; 2]) -> Bitmap {
    let mut heaps = [0; FOLD];
    for fold in guesses.as_chunks::<FOLD>().0 {
        for (byte, &guess) in heaps.iter_mut().zip(fold) {
            *byte = *byte >> 1 | u8::from(guess <= value) << 7;
        }
    }
    let common = u16::from_ne_bytes(rare.map(|rare| if rare { 0 } else { 0xFF }));
    for pair in heaps.as_chunks_mut().0 {
        *pair = (u16::from_ne_bytes(*pair) | common).to_ne_bytes();
    }
    heaps
}

/// Visits the lanes of the batch that are not in `heaps`.
fn each_absent(heaps: &Bitmap, mut visit: impl FnMut(usize)) {
    for (index, &bytes) in heaps.as_chunks().0.iter().enumerate() {
        let mut absent = !u64::from_le_bytes(bytes);
        while absent != 0 {
            let bit = absent.trailing_zeros() as usize;
            visit(8 * index + bit / 8 + FOLD * (bit % 8));
            absent &= absent - 1;
        }
    }
}
