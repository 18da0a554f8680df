//! The values that the options of a block of neighbouring cells have: as sets of bits while they are
//! small, and as marks when they are not.

use std::ops::Range;

use pulp::{Simd, WithSimd};

/// How many targets are read between two looks at whether to stop.
const STRETCH: usize = 16;

/// The cells of a block.
pub(super) const BLOCK: usize = 32;

/// For each of `N` cells in a row, what its options in a narrow table hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sets<const N: usize> {
    /// A bit for each value.
    pub(super) bits: [u64; N],
    /// The most that one holds, which is no value if one is unknown.
    pub(super) greatest: [u8; N],
}

impl<const N: usize> Default for Sets<N> {
    fn default() -> Self {
        Self { bits: [0; N], greatest: [0; N] }
    }
}

/// One option of each cell `x` of a row: the cell at `origin + x`, plus a game of a known value.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) origin: i64,
    /// In a narrow table, the origin of a second cell in that sum.
    pub(super) partner: Option<i64>,
    pub(super) term: u32,
}

impl Target {
    #[inline(always)]
    pub(super) fn index(self, x: i64) -> usize {
        self.origin.wrapping_add(x) as usize
    }
}

/// The bit of an option that is a cell that holds `value`, plus a game of the value `term`.
#[inline(always)]
pub(super) fn bit(value: u8, term: u8) -> u64 {
    1 << (value ^ term).min(63)
}

/// The reading of the `targets` of `N` cells from `x` on. It is written to become vector code.
pub(super) struct Gather<'a, const N: usize> {
    pub(super) targets: &'a [Target],
    pub(super) cells: &'a [u8],
    pub(super) x: i64,
    /// Whether it may stop once each cell has an option that holds 0.
    pub(super) stops: bool,
}

impl<const N: usize> WithSimd for Gather<'_, N> {
    /// The sets, and about how many targets were read for them.
    type Output = (Sets<N>, usize);

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let (Sets { mut bits, mut greatest }, mut read) = (Sets::<N>::default(), 0);
        for stretch in self.targets.chunks(STRETCH) {
            for target in stretch {
                let options = &self.cells[target.index(self.x)..][..N];
                let partners = match target.partner {
                    Some(origin) => &self.cells[origin.wrapping_add(self.x) as usize..][..N],
                    None => &[0; N],
                };
                for cell in 0..N {
                    bits[cell] |= bit(options[cell] ^ partners[cell], target.term as u8);
                    greatest[cell] = greatest[cell].max(options[cell].max(partners[cell]));
                }
            }
            read += stretch.len();
            if self.stops && bits.iter().fold(1, |all, own| all & own) == 1 {
                break;
            }
        }
        (Sets { bits, greatest }, read)
    }
}

/// The reading of the sums of two stretches of cells, of which the second is taken backwards. It is
/// written to become vector code.
pub(super) struct Splits<'a>(pub(super) &'a [u8], pub(super) &'a [u8]);

impl WithSimd for Splits<'_> {
    /// A bit for each value, and the most that a cell holds.
    type Output = (u64, u8);

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let pairs = self.0.iter().zip(self.1.iter().rev());
        pairs.fold((0, 0), |(bits, most), (&a, &b)| (bits | bit(a, b), most.max(a.max(b))))
    }
}

/// For each cell of a block and all that a cell may hold, whether an option holds it.
#[derive(Default)]
pub(super) struct Marks {
    /// An option is marked with the `present` number, so that they need not be cleared.
    all: Vec<u8>,
    present: u8,
    /// Where the marks of the chosen cell are.
    chosen: Range<usize>,
}

/// The marks of one cell. The padding ends a scan, and spreads the cells over the cache.
const fn marks_per_cell(cell_bytes: usize) -> usize {
    (1 << (8 * cell_bytes)) + 64
}

/// What a cell of `N` bytes holds.
#[inline]
pub(super) fn held<const N: usize>(cell: [u8; N]) -> u32 {
    match cell[..] {
        [only] => only.into(),
        [a, b] => u16::from_ne_bytes([a, b]).into(),
        _ => u32::from_ne_bytes(std::array::from_fn(|byte| cell[byte % N])),
    }
}

impl Marks {
    pub(super) fn clear(&mut self) {
        self.present = self.present.checked_add(1).unwrap_or_else(|| {
            self.all.fill(0);
            1
        });
    }

    /// Adds one option to each cell: those of `N` bytes from the index `first` on.
    #[inline]
    pub(super) fn add<const N: usize>(&mut self, cells: &[u8], first: usize) {
        if self.all.is_empty() {
            self.all = vec![0; BLOCK * marks_per_cell(N)];
        }
        let (marks, present) = (&mut self.all[..BLOCK * marks_per_cell(N)], self.present);
        let options: &[[u8; N]; BLOCK] =
            cells.as_chunks().0[first..].first_chunk().expect("they are in the table");
        for (place, &option) in options.iter().enumerate() {
            marks[place * marks_per_cell(N) + held(option) as usize] = present;
        }
    }

    /// Turns to the cell at `place`, and says whether all its options hold less than `limit`, past
    /// which only three things can be held.
    #[inline]
    pub(super) fn choose(&mut self, place: usize, limit: usize) -> bool {
        let length = self.all.len() / BLOCK;
        self.chosen = place * length..(place + 1) * length;
        self.all[self.chosen.clone()].iter().skip(limit).take(3).all(|&mark| mark != self.present)
    }

    /// The least value from `value` on that no option of the chosen cell has.
    #[inline]
    pub(super) fn next_absent(&self, mut value: usize) -> usize {
        let marks = &self.all[self.chosen.clone()];
        while let Some(eight) = marks.get(value..).and_then(<[u8]>::first_chunk) {
            let others = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([self.present; 8]);
            value += others.trailing_zeros() as usize / 8;
            if others != 0 {
                break;
            }
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_code_gathers_the_sets_that_portable_code_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let cells = Vec::from_iter((0..400).map(|index| rng.u8(..=(index / 2) as u8)));
        for count in 0..60 {
            let mut target = |_| Target {
                origin: rng.i64(0..=5 * count),
                partner: rng.bool().then(|| rng.i64(0..9)),
                term: rng.u32(..=64),
            };
            let targets = Vec::from_iter((0..count).map(&mut target));
            let gather =
                || Gather::<BLOCK> { targets: &targets, cells: &cells, x: 3, stops: false };
            let (portable, _) = gather().with_simd(pulp::Scalar);
            assert_eq!(pulp::Arch::new().dispatch(gather()).0, portable);
            let partner = |to: &Target| to.partner.map_or(0, |origin| cells[origin as usize + 10]);
            let values =
                targets.iter().map(|to| u32::from(cells[to.index(10)] ^ partner(to)) ^ to.term);
            assert_eq!(portable.bits[7], values.fold(0, |set, value| set | 1 << value.min(63)));

            let splits = || Splits(&cells[..2 * count as usize], &cells[9..][..2 * count as usize]);
            assert_eq!(pulp::Arch::new().dispatch(splits()), splits().with_simd(pulp::Scalar));
        }
    }
}
