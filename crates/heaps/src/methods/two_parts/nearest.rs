//! The echoes that are too near to be gathered in bulk, because each heap waits for the last.
//!
//! A table says, for each rank and distance, what options a heap of that rank gives to the heap
//! that far on. So one row serves all the echoes together, however many they are.

use super::BATCH;
use super::planes::{Echo, Options};
use crate::vector::{Bits, Isa, Simd, unrolled, vectorised, window};

/// The echoes here are nearer than this, and this many heaps are settled in one call.
pub(super) const STEP: usize = 64;

/// Heaps whose options are held in registers.
const GROUP: usize = 8;

/// The distances in a row of the table.
const ROW: usize = STEP + GROUP;

#[derive(Debug, Default)]
pub(super) struct Nearest {
    /// A set of ranks for each rank and distance, in the order rank, word of the set, distance.
    table: Vec<u64>,
    /// The words in one set.
    words: usize,
}

impl Nearest {
    /// The most planes that it can settle.
    pub(super) const MOST_PLANES: usize = 64;

    /// The table for heaps with ranks below `ranks`, or `ranks` itself if they are rare, and for
    /// options in this many `planes`.
    pub(super) fn new(echoes: &[Echo], ranks: usize, planes: usize) -> Self {
        let words = if planes <= 32 { planes.div_ceil(8) } else { 8 };
        let mut table = vec![0; (ranks + 1) * ROW * words];
        for echo in echoes.iter().filter(|echo| echo.distance < STEP) {
            for option in 0..8 * planes {
                let row = (option ^ echo.rank) * words + option / 64;
                table[row * ROW + echo.distance] |= 1 << (option % 64);
            }
        }
        Self { table, words }
    }

    /// Fills in the ranks of one step of a batch, from `lane` on: for each heap the least that
    /// neither the planes `options` nor the nearest echoes hold. `ranks` begin a step before the
    /// batch. If the planes lack none, `beyond` is asked, with the ranks before that heap.
    pub(super) fn settle(
        &self,
        isa: Isa,
        options: &Options,
        lane: usize,
        ranks: &mut [u16; STEP + BATCH],
        beyond: &dyn Fn(&[u16]) -> usize,
    ) {
        match self.words {
            1 => {
                vectorised!(isa, |simd| self.settle_in::<1, _>(simd, options, lane, ranks, beyond))
            }
            2 => {
                vectorised!(isa, |simd| self.settle_in::<2, _>(simd, options, lane, ranks, beyond))
            }
            3 => {
                vectorised!(isa, |simd| self.settle_in::<3, _>(simd, options, lane, ranks, beyond))
            }
            4 => {
                vectorised!(isa, |simd| self.settle_in::<4, _>(simd, options, lane, ranks, beyond))
            }
            _ => {
                vectorised!(isa, |simd| self.settle_in::<8, _>(simd, options, lane, ranks, beyond))
            }
        }
    }

    #[inline(always)]
    fn settle_in<const WORDS: usize, S: Simd>(
        &self,
        simd: S,
        options: &Options,
        lane: usize,
        ranks: &mut [u16; STEP + BATCH],
        beyond: &dyn Fn(&[u16]) -> usize,
    ) {
        let table = self.table.as_chunks::<ROW>().0.as_chunks::<WORDS>().0;
        let far = transpose::<WORDS>(options, lane);
        let limit = 8 * options.len();
        let mut rows = [&table[0]; 2 * STEP];
        for (row, &rank) in rows.iter_mut().zip(window::<STEP, _>(ranks, lane)) {
            *row = &table[usize::from(rank)];
        }
        for first in (0..STEP / GROUP).map(|group| group * GROUP) {
            let mut sets = [[0; GROUP]; WORDS];
            for word in 0..WORDS {
                let mut union = Bits::<S, 1>::empty(simd);
                union.include(&far[word], first);
                for distance in (1..STEP).rev() {
                    union.include(&rows[STEP + first - distance][word], distance);
                }
                union.store(&mut sets[word], 0);
            }
            unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let mut rank = mex::<WORDS>(std::array::from_fn(|word| sets[word][i]));
                if rank >= limit {
                    rank = beyond(&ranks[..STEP + lane + first + i]);
                }
                let row = &table[rank];
                (ranks[STEP + lane + first + i], rows[STEP + first + i]) = (rank as u16, row);
                for word in 0..WORDS {
                    for later in i + 1..GROUP {
                        sets[word][later] |= row[word][later - i];
                    }
                }
            });
        }
    }
}

/// Each word of the set of ranks that `planes` hold, for each of the heaps from `lane` on.
#[inline(always)]
fn transpose<const WORDS: usize>(planes: &Options, lane: usize) -> [[u64; STEP]; WORDS] {
    let mut sets = [[0; STEP]; WORDS];
    for (words, planes) in sets.iter_mut().zip(planes.chunks(8)) {
        for plane in planes.iter().rev() {
            for (word, &byte) in words.iter_mut().zip(window::<STEP, u8>(plane, lane)) {
                *word = *word << 8 | u64::from(byte);
            }
        }
    }
    sets
}

/// The least number that is not in `set`.
#[inline(always)]
fn mex<const WORDS: usize>(set: [u64; WORDS]) -> usize {
    set.iter().rev().fold(0, |later, word| {
        let ones = word.trailing_ones() as usize;
        ones + std::hint::select_unpredictable(ones == 64, later, 0)
    })
}
