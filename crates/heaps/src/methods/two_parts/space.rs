//! Sparse spaces: a division of the values into rare and common, such that few heaps are rare.

use super::game::Game;
use crate::values::Cell;
use crate::vector::window;

/// A value is common if it has an odd number of the bits of a mask. In some games the roles
/// alternate with the parity of the heap.
///
/// Either way the two parts of a split sum to a common value just if exactly one is rare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Space {
    mask: usize,
    /// For even and for odd heaps, whether the roles are swapped.
    swapped: [bool; 2],
}

impl Space {
    /// The space before there are values to go by.
    pub(super) const FIRST: Self = Self { mask: 1, swapped: [false; 2] };

    /// The space in which the fewest heaps are rare, given that all `values` are below `bound`.
    pub(super) fn best<T: Cell>(game: &Game, values: &[T], bound: usize) -> Self {
        // The Walsh-Hadamard transform of a histogram counts, for every mask at once, the values
        // with an even number of its bits, less those with an odd number.
        let mut excess = [vec![0; bound], vec![0; bound]];
        for (heap, value) in values.iter().enumerate().skip(1) {
            excess[heap % 2][value.get()] += 1;
        }
        excess.iter_mut().for_each(|counts| walsh_hadamard(counts));

        // Roles can alternate only if the parities of two parts fix that of the heap.
        let alternating = [0, 1]
            .into_iter()
            .filter(|&parity| game.splitting.iter().all(|taken| taken % 2 == parity))
            .map(|parity| [parity == 1, parity == 0]);
        let spaces = std::iter::once([false; 2])
            .chain(alternating)
            .flat_map(|swapped| (1..bound).map(move |mask| Self { mask, swapped }));
        let rare_less_common = |space: &Self| -> i64 {
            let sign = |parity: usize| if space.swapped[parity] { -1 } else { 1 };
            (0..2).map(|parity| sign(parity) * excess[parity][space.mask]).sum()
        };
        spaces.min_by_key(rare_less_common).unwrap_or(Self::FIRST)
    }

    /// Whether `value` is, or would be, rare for `heap`.
    #[inline(always)]
    pub(super) fn is_rare(self, heap: usize, value: usize) -> bool {
        (value & self.mask).count_ones().is_multiple_of(2) != self.swapped[heap % 2]
    }

    /// Whether a value that is common for one heap is also common `distance` heaps on.
    pub(super) fn keeps_roles(self, distance: usize) -> bool {
        self.swapped[0] == self.swapped[distance % 2]
    }

    /// The place of `value` among those of its kind: the value less the mask's lowest bit, which
    /// the others and the kind determine. The rank of a nim sum is the nim sum of the ranks.
    #[inline(always)]
    pub(super) fn rank(self, value: usize) -> usize {
        value & self.low_bits() | value >> 1 & !self.low_bits()
    }

    /// The bits below the mask's lowest.
    #[inline(always)]
    fn low_bits(self) -> usize {
        !self.mask & (self.mask - 1)
    }
}

fn walsh_hadamard(counts: &mut [i64]) {
    for half in (0..counts.len().ilog2()).map(|level| 1 << level) {
        for block in counts.chunks_exact_mut(2 * half) {
            let (without, with) = block.split_at_mut(half);
            for (a, b) in without.iter_mut().zip(with) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
}

/// Turns values into ranks and back, in 16-bit arithmetic that compiles to vector code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranking {
    mask: u16,
    low_bits: u16,
    /// 1 if the roles alternate, and 1 if they are not swapped for even heaps.
    alternates: u16,
    plain: u16,
    count: u16,
}

impl Ranking {
    /// For values below `bound`, a power of two that fits 16 bits.
    pub(super) fn new(space: Space, bound: usize) -> Self {
        Self {
            mask: space.mask as u16,
            low_bits: space.low_bits() as u16,
            alternates: u16::from(!space.keeps_roles(1)),
            plain: u16::from(!space.swapped[0]),
            count: (bound / 2) as u16,
        }
    }

    /// How many ranks there are. This number itself stands for no rank.
    pub(super) fn count(self) -> usize {
        usize::from(self.count)
    }

    /// The rank of `heap`, which has this `value`, or no rank if it is rare.
    #[inline(always)]
    pub(super) fn rank<T: Cell>(self, heap: usize, value: T) -> u16 {
        let value = value.get() as u16;
        let rank = value & self.low_bits | value >> 1 & !self.low_bits;
        if self.rarity(heap as u16, value) == 1 { self.count } else { rank }
    }

    /// The ranks of `N` heaps of `values`, from `first` on.
    #[inline(always)]
    pub(super) fn ranks<const N: usize, T: Cell>(self, values: &[T], first: usize) -> [u16; N] {
        let mut ranks = [0; N];
        for (lane, &value) in window::<N, T>(values, first).iter().enumerate() {
            ranks[lane] = self.rank(first + lane, value);
        }
        ranks
    }

    /// Gives the heaps from `first` on the common `values` that have these `ranks`.
    #[inline(always)]
    pub(super) fn write_values<T: Cell>(self, first: usize, ranks: &[u16], values: &mut [T]) {
        let mut heap = first as u16;
        for (&rank, common) in ranks.iter().zip(values) {
            let value = rank & self.low_bits | (rank & !self.low_bits) << 1;
            *common = T::new(usize::from(value | (self.rarity(heap, value) * (self.low_bits + 1))));
            heap = heap.wrapping_add(1);
        }
    }

    /// 1 if `value` is rare for `heap`, and otherwise 0.
    #[inline(always)]
    fn rarity(self, heap: u16, value: u16) -> u16 {
        let bits = value & self.mask ^ heap & self.alternates ^ self.plain;
        [8, 4, 2, 1].into_iter().fold(bits, |bits, half| bits ^ bits >> half) & 1
    }
}

/// A space, with the heaps that are rare in it.
#[derive(Clone, Debug)]
pub(super) struct Rare {
    pub(super) space: Space,
    /// Each rare heap with its value, ascending.
    pub(super) heaps: Vec<(usize, usize)>,
}

impl Rare {
    pub(super) fn new<T: Cell>(space: Space, values: &[T]) -> Self {
        let all = values.iter().map(|value| value.get()).enumerate().skip(1);
        Self { space, heaps: all.filter(|&(heap, value)| space.is_rare(heap, value)).collect() }
    }

    /// The rare heaps in `range`.
    pub(super) fn within(&self, range: std::ops::Range<usize>) -> &[(usize, usize)] {
        let place = |bound| self.heaps.partition_point(|&(heap, _)| heap < bound);
        self.heaps.get(place(range.start)..place(range.end)).unwrap_or_default()
    }

    /// The last rare heap, or 0.
    pub(super) fn last(&self) -> usize {
        self.heaps.last().map_or(0, |&(heap, _)| heap)
    }
}
