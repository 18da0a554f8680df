//! Whole numbers for exact pivots: of any length, or in two machine words while those suffice.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

/// The entries of a [dictionary](super::dictionary).
pub(super) trait Whole:
    Clone + Default + Ord + From<u8> + Into<IBig> + TryFrom<IBig> + std::ops::Neg<Output = Self>
{
    /// How `a · b` compares with `c · d`.
    fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering;

    /// About the steps that a pivot takes for each of these `entries`.
    fn steps(entries: &[Self]) -> u64;

    /// Makes each entry e in each row of `entries` (e · pivot − f · l) / `scale`, which divides exactly.
    /// Here l is the entry of `line` in its column, and f and the pivot are the row's and the line's in
    /// `column`. That column itself is negated. It gives false, and changes nothing, if they might not fit.
    fn eliminate(entries: &mut [Self], line: &[Self], column: usize, scale: &Self) -> bool;
}

impl Whole for IBig {
    fn compare_products(a: &Self, b: &Self, c: &Self, d: &Self) -> Ordering {
        (a * b).cmp(&(c * d))
    }

    fn steps(entries: &[Self]) -> u64 {
        let words = entries.iter().map(BitTest::bit_len).max().unwrap_or(0) as u64 / 64;
        25 + 40 * words + words * words
    }

    fn eliminate(entries: &mut [Self], line: &[Self], column: usize, scale: &Self) -> bool {
        let pivot = &line[column];
        for row in entries.chunks_mut(line.len()) {
            let factor = std::mem::take(&mut row[column]);
            if factor.is_zero() && pivot == scale {
                continue;
            }
            for (entry, above) in row.iter_mut().zip(line) {
                if !factor.is_zero() && !above.is_zero() {
                    *entry = (&*entry * pivot - &factor * above) / scale;
                } else if !entry.is_zero() {
                    *entry = &*entry * pivot / scale;
                }
            }
            row[column] = -factor;
        }
        true
    }
}

/// The bits of the longest of `numbers`, but for the sign.
#[inline]
fn bits<'a>(numbers: impl IntoIterator<Item = &'a i128>) -> u32 {
    129 - numbers.into_iter().fold(0, |all, &x| all | x ^ x >> 127).leading_zeros()
}

impl Whole for i128 {
    #[inline]
    fn compare_products(&a: &Self, &b: &Self, &c: &Self, &d: &Self) -> Ordering {
        if let (Ok(a), Ok(b), Ok(c), Ok(d)) =
            (i64::try_from(a), i64::try_from(b), i64::try_from(c), i64::try_from(d))
        {
            return (i128::from(a) * i128::from(b)).cmp(&(i128::from(c) * i128::from(d)));
        }
        let (left, right) = (a as f64 * b as f64, c as f64 * d as f64);
        match (left - right).abs() > 1e-14 * left.abs() {
            true => left.total_cmp(&right),
            false => IBig::compare_products(&a.into(), &b.into(), &c.into(), &d.into()),
        }
    }

    fn steps(_: &[Self]) -> u64 {
        6
    }

    /// A quotient that is known to be whole and short follows from the low words alone: it is a product
    /// with the inverse of the odd part of `scale` modulo 2¹²⁸, whose twos are shifted out.
    #[inline]
    fn eliminate(entries: &mut [Self], line: &[Self], column: usize, &scale: &Self) -> bool {
        let twos = scale.trailing_zeros();
        if bits(&*entries) + bits(line) + 1 + twos > 127 + scale.ilog2() {
            return false;
        }
        let odd = scale >> twos;
        // Each round of Newton's method doubles the bits that are right, from three.
        let inverse =
            (0..6).fold(odd, |x, _| x.wrapping_mul(2i128.wrapping_sub(odd.wrapping_mul(x))));
        let pivot = line[column].wrapping_mul(inverse);
        for row in entries.chunks_mut(line.len()) {
            let (own, factor) = (row[column], row[column].wrapping_mul(inverse));
            for (entry, above) in row.iter_mut().zip(line) {
                *entry =
                    entry.wrapping_mul(pivot).wrapping_sub(factor.wrapping_mul(*above)) >> twos;
            }
            row[column] = -own;
        }
        true
    }
}
