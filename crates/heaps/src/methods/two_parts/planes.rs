//! The common options of many heaps at once.
//!
//! A rare heap r and a take k give every heap n the option G(r) ⊕ G(n - r - k): the sequence
//! itself, moved on by r + k and nim-added to a constant. We call that an *echo*.
//!
//! The ranks of common values are kept one-hot. Plane j has a byte for each heap, whose bits
//! stand for the ranks 8j to 8j + 7. Then an echo serves a whole vector of heaps with one load
//! and one OR for each plane. Its constant picks the plane that they go to, and permutes the bits.

use std::ops::Range;

use super::BATCH;
use super::game::Game;
use super::rows::Rows;
use super::space::Space;
use crate::vector::{Bits, Simd, window_mut};

/// Planes that hold the ranks of the options of one batch.
pub(super) type Options = Vec<[u8; BATCH]>;

/// Every heap n has an option whose rank is `rank` ⊕ that of heap n - `distance`, and which is
/// common if that heap is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Echo {
    pub(super) distance: usize,
    pub(super) rank: usize,
}

impl Echo {
    /// Those of the `rare` heaps, each with its value.
    pub(super) fn of_splits(
        game: &Game,
        space: Space,
        rare: &[(usize, usize)],
    ) -> impl Iterator<Item = Self> {
        rare.iter().flat_map(move |&(heap, value)| {
            let rank = space.rank(value);
            game.splitting.iter().map(move |taken| Self { distance: heap + taken, rank })
        })
    }

    /// Those of the moves that leave one heap.
    pub(super) fn of_shortenings(game: &Game, space: Space) -> impl Iterator<Item = Self> {
        let takes = game.shortening.iter().filter(move |&&taken| space.keeps_roles(taken));
        takes.map(|&distance| Self { distance, rank: 0 })
    }
}

/// The echoes within a range of distances, as places to read in the planes.
#[derive(Debug)]
pub(super) struct Tier {
    distances: Range<usize>,
    /// For each plane of options, and each way to permute the bits of a byte.
    places: Vec<[Vec<isize>; 8]>,
}

impl Tier {
    /// A tier for this many planes of options.
    pub(super) fn new(distances: Range<usize>, targets: usize) -> Self {
        Self { distances, places: vec![Default::default(); targets] }
    }

    /// Adds those of `echoes` that are within its distances.
    pub(super) fn with(mut self, echoes: &[Echo], planes: &Rows) -> Self {
        self.add(echoes, planes);
        self
    }

    pub(super) fn add(&mut self, echoes: &[Echo], planes: &Rows) {
        for echo in echoes.iter().filter(|echo| self.distances.contains(&echo.distance)) {
            for (target, groups) in self.places.iter_mut().enumerate() {
                groups[echo.rank % 8].push(planes.offset(target ^ (echo.rank / 8), echo.distance));
            }
        }
    }

    /// Adds its options of the `N` lines of heaps from `heap` on to `options`, from `lane` on.
    #[inline(always)]
    pub(super) fn gather<const N: usize, S: Simd>(
        &self,
        simd: S,
        planes: &Rows,
        heap: usize,
        options: &mut Options,
        lane: usize,
    ) {
        let (bytes, here) = (planes.bytes(), planes.place(heap));
        for (target, groups) in options.iter_mut().zip(&self.places) {
            for (addend, places) in groups.iter().enumerate().filter(|(_, all)| !all.is_empty()) {
                let mut union = Bits::<S, N>::empty(simd);
                for &place in places {
                    union.include(bytes, here.wrapping_add_signed(place));
                }
                union.nim_add(addend);
                union.include(target, lane);
                union.store(target, lane);
            }
        }
    }
}

/// Writes the `ranks` of the heaps from `heap` on. A rank beyond the planes sets no bit.
#[inline(always)]
pub(super) fn write<const N: usize>(planes: &mut Rows, heap: usize, ranks: &[u16; N]) {
    let (mut home, mut bit) = ([0u8; N], [0u8; N]);
    for lane in 0..N {
        home[lane] = (ranks[lane] / 8) as u8;
        bit[lane] = (1u16 << (ranks[lane] % 8)) as u8;
    }
    let here = planes.place(heap);
    for (plane, row) in planes.each_mut().enumerate() {
        let bytes = window_mut::<N, u8>(row, here);
        for lane in 0..N {
            bytes[lane] = if home[lane] == plane as u8 { bit[lane] } else { 0 };
        }
    }
}
