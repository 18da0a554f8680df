//! Sets of cells, as integers of three widths.

use std::array::from_fn;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A set of the cells `0..BITS`. A shift must be by less than `BITS`.
pub(crate) trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const NONE: Self;

    /// The set of `cell` alone.
    fn only(cell: u32) -> Self;

    /// The least cell of a set that has some.
    fn lowest(self) -> u32;

    /// The greatest cell of a set that has some.
    fn highest(self) -> u32;

    /// How many cells it has.
    fn count(self) -> u32;

    /// Its cells below 32.
    fn low_word(self) -> u32;

    /// Cell `i` becomes cell `BITS - 1 - i`.
    fn reversed(self) -> Self;

    /// The sum of the two as numerals, without the last carry.
    fn plus(self, other: Self) -> Self;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Its cells in rising order, each as a set.
    #[inline]
    fn cells(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = (!self.is_empty()).then(|| Self::only(self.lowest()))?;
            self = self ^ cell;
            Some(cell)
        })
    }
}

macro_rules! machine_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const BITS: u32 = <$word>::BITS;
            const NONE: Self = 0;

            #[inline]
            fn only(cell: u32) -> Self {
                1 << cell
            }

            #[inline]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn highest(self) -> u32 {
                (self | 1).ilog2()
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn low_word(self) -> u32 {
                self as u32
            }

            #[inline]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}

machine_bits!(u64, u128);

const WORDS: usize = 16;

/// A set of up to 1024 cells. Its first word is the most significant, as in a numeral.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wide([u64; WORDS]);

impl Bits for Wide {
    const BITS: u32 = 64 * WORDS as u32;
    const NONE: Self = Self([0; WORDS]);

    fn only(cell: u32) -> Self {
        let mut set = Self::NONE;
        set.0[WORDS - 1 - cell as usize / 64] = 1 << (cell % 64);
        set
    }

    fn lowest(self) -> u32 {
        let mut words = (0..).step_by(64).zip(self.0.into_iter().rev());
        words.find(|&(_, word)| word != 0).map_or(0, |(first, word)| first + word.lowest())
    }

    fn highest(self) -> u32 {
        Self::BITS - 1 - self.reversed().lowest()
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn low_word(self) -> u32 {
        self.0[WORDS - 1] as u32
    }

    fn reversed(self) -> Self {
        Self(from_fn(|i| self.0[WORDS - 1 - i].reverse_bits()))
    }

    fn plus(mut self, other: Self) -> Self {
        let mut sum = 0;
        for (word, added) in self.0.iter_mut().zip(other.0).rev() {
            sum = (sum >> 64) + u128::from(*word) + u128::from(added);
            *word = sum as u64;
        }
        self
    }
}

impl Wide {
    /// Words `i` and `i + 1` side by side. Those past either end are zero.
    fn pair(&self, i: usize) -> u128 {
        let word = |i: usize| u128::from(self.0.get(i).copied().unwrap_or(0));
        word(i) << 64 | word(i.wrapping_add(1))
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        Self(from_fn(|i| (self.pair(i + by as usize / 64) << (by % 64) >> 64) as u64))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        Self(from_fn(|i| (self.pair(i.wrapping_sub(by as usize / 64 + 1)) >> (by % 64)) as u64))
    }
}

impl Not for Wide {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);
