//! The values of a term on all examples at once, laid out so that loops over them become vector code.

use std::ops::{BitAnd, BitXor, Not};

/// How many examples terms are computed on.
pub(crate) const ROWS: usize = 256;

/// The longest list among them.
pub(crate) const LONGEST: usize = 12;

/// No value is farther from 0 than this, so that the sum of a list fits.
pub(crate) const LIMIT: i16 = 2500;

/// A number for each example.
pub(crate) type Numbers = [i16; ROWS];

#[inline(always)]
pub(super) fn map(a: &Numbers, operation: impl Fn(i16) -> i16) -> Numbers {
    zip(a, a, |x, _| operation(x))
}

#[inline(always)]
pub(super) fn zip(a: &Numbers, b: &Numbers, operation: impl Fn(i16, i16) -> i16) -> Numbers {
    let mut result = [0; ROWS];
    for ((result, &x), &y) in result.iter_mut().zip(a).zip(b) {
        *result = operation(x, y);
    }
    result
}

/// The least and the greatest of `numbers`.
pub(crate) fn range(numbers: &Numbers) -> (i16, i16) {
    numbers.iter().fold((i16::MAX, i16::MIN), |(least, most), &x| (least.min(x), most.max(x)))
}

/// A set of examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Set([u64; ROWS / 64]);

impl Set {
    pub(crate) const ALL: Self = Self([u64::MAX; _]);

    /// The examples at which `test` holds of the two.
    #[inline(always)]
    pub(crate) fn of(a: &Numbers, b: &Numbers, test: impl Fn(i16, i16) -> bool) -> Self {
        let (mut flags, mut bytes) = ([0u8; ROWS], [0u8; ROWS / 8]);
        for ((flag, &x), &y) in flags.iter_mut().zip(a).zip(b) {
            *flag = test(x, y).into();
        }
        // The product gathers the lowest bits of eight bytes in its highest byte.
        for (byte, eight) in bytes.iter_mut().zip(flags.as_chunks().0) {
            *byte = (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        Self(std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word])))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn contains(self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }

    pub(crate) fn rows(self) -> impl Iterator<Item = usize> + Clone {
        (0..ROWS).filter(move |&row| self.contains(row))
    }

    /// It, or its complement if `is_negated`.
    #[inline]
    pub(crate) fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { !self } else { self }
    }
}

impl BitAnd for Set {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for Set {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

impl Not for Set {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// A hash of numbers that is linear, so that the hash of a sum is the sum of the hashes.
#[derive(Clone)]
pub(crate) struct Weights([Numbers; 3]);

/// The linear hash, by [`Weights`], of the values of a term.
pub(crate) type Fingerprint = [i32; 3];

impl Weights {
    pub(crate) fn new() -> Self {
        let mut rng = fastrand::Rng::with_seed(2);
        Self([(); 3].map(|()| std::array::from_fn(|_| rng.i16(..))))
    }

    /// The hash that looks only at these `rows`.
    pub(crate) fn on(&self, rows: Set) -> Self {
        Self(self.0.map(|weights| {
            std::array::from_fn(|row| if rows.contains(row) { weights[row] } else { 0 })
        }))
    }

    #[inline]
    pub(crate) fn fingerprint(&self, numbers: &Numbers) -> Fingerprint {
        let product = |(&weight, &x): (&i16, &i16)| i32::from(weight).wrapping_mul(x.into());
        self.0
            .each_ref()
            .map(|weights| weights.iter().zip(numbers).map(product).fold(0, i32::wrapping_add))
    }
}

/// A list for each example.
#[derive(Clone)]
pub(crate) struct Lists {
    pub(super) lengths: Numbers,
    /// The items at each place, with 0 past the end of a list.
    pub(super) columns: Vec<Numbers>,
}

impl Lists {
    /// Those that `fill` writes for each example, and gives the length of.
    pub(crate) fn from_rows(mut fill: impl FnMut(usize, &mut [i16; LONGEST]) -> usize) -> Self {
        let (mut lists, mut items) =
            (Self { lengths: [0; ROWS], columns: vec![[0; ROWS]; LONGEST] }, [0; LONGEST]);
        for row in 0..ROWS {
            let length = fill(row, &mut items);
            lists.lengths[row] = length as i16;
            lists
                .columns
                .iter_mut()
                .zip(&items[..length])
                .for_each(|(column, &item)| column[row] = item);
        }
        lists.columns.truncate(range(&lists.lengths).1 as usize);
        lists
    }

    /// Those of these `lengths` whose items are in these `columns`, which may hold more.
    pub(super) fn cut(lengths: Numbers, columns: impl Iterator<Item = Numbers>) -> Self {
        let cut = |(column, place): (Numbers, i16)| {
            zip(&column, &lengths, |x, length| if place < length { x } else { 0 })
        };
        Self { columns: columns.zip(0..range(&lengths).1).map(cut).collect(), lengths }
    }

    /// Copies the list of one example to `items`, and gives it.
    pub(super) fn row<'a>(&self, row: usize, items: &'a mut [i16; LONGEST]) -> &'a mut [i16] {
        let items = &mut items[..self.lengths[row] as usize];
        items.iter_mut().zip(&self.columns).for_each(|(item, column)| *item = column[row]);
        items
    }

    /// The least and the greatest of 0 and its items.
    pub(super) fn range(&self) -> (i16, i16) {
        self.columns.iter().map(range).fold((0, 0), |all, own| (all.0.min(own.0), all.1.max(own.1)))
    }
}
