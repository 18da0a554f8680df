//! Numeration systems: the digits in which the diagrams read a number.
//!
//! The place values are each radix and its doublings below the next radix, and digits are 0 or 1,
//! taken greedily. The radices `[1]` give base 2 and the Fibonacci numbers Zeckendorf's digits. With
//! `[1, m]` the remainder by m and the quotient have digits of their own, however large m is.

use super::Layout;

/// The bits by which a track can hold more than a position.
const SPARE_BITS: u32 = 3;

/// A way to write each number with the digits 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeration {
    /// Powers of two.
    Binary,
    /// Fibonacci numbers, no two of them neighbours.
    Zeckendorf,
}

/// Where the radices come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Radices {
    /// They are 1 and the large divisors that have been met.
    Moduli(Vec<u128>),
    /// Something needs base 2.
    Binary,
    /// They are the powers of another base.
    Powers(u128),
    /// They are the denominators of the convergents of an irrational, as in Ostrowski's digits.
    Convergents(Vec<u128>),
}

/// How the numbers of one attempt at a proof are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    /// The variables are below 2 to this power, or twice that if they are `wide`.
    pub(crate) bits: u32,
    pub(crate) radices: Radices,
    /// Where the digits of values are.
    pub(crate) values: Layout,
    /// The claims and variables that a move may take past the bound.
    pub(crate) wide: Vec<(usize, usize)>,
    /// Whether only the sum of the variables has a bound, since moves shift amounts between them.
    pub(crate) bounds_sum: bool,
}

impl Plan {
    pub(crate) fn new(bits: u32) -> Self {
        Self {
            bits,
            radices: Radices::Moduli(vec![1]),
            values: Layout::Small,
            wide: Vec::new(),
            bounds_sum: false,
        }
    }

    /// No track reaches twice this.
    pub(crate) fn end(&self) -> u128 {
        1 << (self.bits + SPARE_BITS)
    }

    /// The place values, in ascending order. Each is at most twice the one before.
    pub(super) fn places(&self) -> Vec<u128> {
        let radices = match &self.radices {
            Radices::Moduli(radices) | Radices::Convergents(radices) => radices.clone(),
            Radices::Binary => vec![1],
            Radices::Powers(base) => {
                (0..).map_while(|exponent| base.checked_pow(exponent)).collect()
            }
        };
        let next = |&place: &u128| {
            let radix = radices.iter().copied().find(|&radix| radix > place);
            Some(radix.map_or(2 * place, |radix| radix.min(2 * place)))
        };
        std::iter::successors(Some(1), next).take_while(|&place| place < self.end()).collect()
    }

    /// The numeration in words.
    pub(crate) fn described(&self) -> String {
        match &self.radices {
            Radices::Moduli(radices) if radices.len() > 1 => {
                let radices = Vec::from_iter(radices[1..].iter().map(u128::to_string));
                format!("digits that part at {}", radices.join(" and "))
            }
            Radices::Convergents(_) if self.radices == Radices::of(Numeration::Zeckendorf) => {
                "Zeckendorf digits".into()
            }
            Radices::Powers(base) => format!("digits in base {base}"),
            Radices::Convergents(_) => "Ostrowski digits".into(),
            _ => "binary digits".into(),
        }
    }
}

impl Radices {
    pub(crate) fn of(numeration: Numeration) -> Self {
        match numeration {
            Numeration::Binary => Self::Binary,
            Numeration::Zeckendorf => Self::of_surd([1, 5, 2]).expect("it is irrational"),
        }
    }

    /// The radices in which the digits in this `base`, which is at least 2, have rows of their own.
    pub(crate) fn of_base(base: u128) -> Self {
        if base.is_power_of_two() { Self::Binary } else { Self::Powers(base) }
    }

    /// The radices of (p + √d) / q, if that is a positive irrational of small numbers.
    pub(crate) fn of_surd(surd: [i128; 3]) -> Option<Self> {
        let mut radices = Vec::from_iter(convergents(surd)?.into_iter().map(|(_, below)| below));
        radices.dedup();
        Some(Self::Convergents(radices))
    }
}

/// The convergents of (p + √d) / q, as numerators and denominators, up to one past any track.
pub(crate) fn convergents([p, d, q]: [i128; 3]) -> Option<Vec<(u128, u128)>> {
    const MOST: i128 = 1 << 10;
    let is_small = p.abs() < MOST && (2..MOST).contains(&d) && (1..MOST).contains(&q);
    (is_small && d.isqrt().pow(2) != d && p + d.isqrt() >= 0).then_some(())?;
    // In this form the denominator divides d - p², and goes on doing so.
    let (mut p, d, mut q) = (p * q, d * q * q, q * q);
    let mut all: Vec<(u128, u128)> = vec![(0, 1), (1, 0)];
    while let [.., before, last] = all[..]
        && last.1 < 1 << 72
    {
        let whole =
            if q > 0 { (p + d.isqrt()).div_euclid(q) } else { (-p - d.isqrt() - 1).div_euclid(-q) };
        let next = |last: u128, before: u128| {
            last.checked_mul(whole.try_into().ok()?)?.checked_add(before)
        };
        all.push((next(last.0, before.0)?, next(last.1, before.1)?));
        p = whole * q - p;
        q = (d - p * p) / q;
    }
    Some(all.split_off(2))
}
