//! Fractions whose denominator is a power of two: the numbers among short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Neg, RangeBounds, Sub};

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::Player;

/// A dyadic number of any size, in lowest terms.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    numerator: IBig,
    exponent: usize,
}

impl Dyadic {
    /// Zero.
    pub const ZERO: Self = Self { numerator: IBig::ZERO, exponent: 0 };

    /// One.
    pub const ONE: Self = Self { numerator: IBig::ONE, exponent: 0 };

    /// `numerator / 2^exponent`.
    fn new(numerator: IBig, exponent: usize) -> Self {
        let common = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> common, exponent: exponent - common }
    }

    /// The fraction `0.b₁b₂b₃…` in binary, whose digits are given last first.
    pub fn from_binary_fraction(last_first: &[bool]) -> Self {
        let pack = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        let bytes: Vec<u8> = last_first.chunks(8).map(pack).collect();
        Self::new(UBig::from_le_bytes(&bytes).into(), last_first.len())
    }

    /// The integer with these decimal digits.
    pub(crate) fn from_digits(digits: &str) -> Option<Self> {
        Some(Self::new(digits.parse().ok()?, 0))
    }

    /// The exact quotient, if it is dyadic.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        let twos = divisor.numerator.trailing_zeros()?;
        let odd = &divisor.numerator >> twos;
        (&self.numerator % &odd)
            .is_zero()
            .then(|| Self::new((&self.numerator / odd) << divisor.exponent, self.exponent + twos))
    }

    /// Half of it.
    #[must_use]
    pub fn halved(&self) -> Self {
        Self::new(self.numerator.clone(), self.exponent + 1)
    }

    /// Whether it is zero.
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// Whether it is an integer.
    pub fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    /// The numerator and the base-2 logarithm of the denominator, if the numerator fits.
    pub fn to_fraction(&self) -> Option<(i128, usize)> {
        Some((i128::try_from(&self.numerator).ok()?, self.exponent))
    }

    /// A close floating-point number, which is infinite if this one is too large.
    pub fn to_f64(&self) -> f64 {
        let excess = self.numerator.bit_len().saturating_sub(64);
        let leading = (&self.numerator >> excess).to_f64().value();
        leading * (excess as f64 - self.exponent as f64).exp2()
    }

    /// About `self / other`, even where both are beyond floating point. `other` must not be zero.
    pub fn ratio(&self, other: &Self) -> f64 {
        let (a, b, _) = self.aligned(other);
        let scale = b.bit_len();
        Self::new(a, scale).to_f64() / Self::new(b, scale).to_f64()
    }

    /// One over the denominator.
    pub(crate) fn unit(&self) -> Self {
        Self { numerator: IBig::ONE, exponent: self.exponent }
    }

    /// The greatest multiple of `1 / 2^places` that is not greater.
    pub(crate) fn floor_to(&self, places: usize) -> Self {
        match self.exponent.checked_sub(places) {
            Some(excess) => Self::new(&self.numerator >> excess, places),
            None => self.clone(),
        }
    }

    /// How much it is worth to `player`: itself to Left, and its negative to Right.
    #[must_use]
    pub fn for_player(&self, player: Player) -> Self {
        if player == Player::Left { self.clone() } else { -self }
    }

    /// The only option that `player` has in its canonical form, if any.
    pub fn option(&self, player: Player) -> Option<Self> {
        let has_move = !self.is_integer() || self.for_player(player) > Self::ZERO;
        has_move.then(|| self - &self.unit().for_player(player))
    }

    /// The day on which it is born, an integer.
    pub(crate) fn birthday(&self) -> Self {
        let whole = (&self.numerator).unsigned_abs() >> self.exponent;
        let fraction = if self.is_integer() { 0 } else { self.exponent + 1 };
        Self::new((whole + fraction).into(), 0)
    }

    /// The first-born number between two bounds, which must have some number between them.
    pub(crate) fn simplest(lower: Bound<&Self>, upper: Bound<&Self>) -> Self {
        let fits = |x: &Self| (lower, upper).contains(x);
        if fits(&Self::ZERO) {
            return Self::ZERO;
        }
        let (near, side) = match (lower, upper) {
            (Bound::Included(x) | Bound::Excluded(x), _) if *x >= Self::ZERO => (x, Player::Left),
            (_, Bound::Included(x) | Bound::Excluded(x)) => (x, Player::Right),
            _ => unreachable!("an interval without zero has a bound on the side of zero"),
        };
        let nearest_with = |places: usize| {
            let floor = near.for_player(side).floor_to(places);
            let next = &floor + &Self::new(IBig::ONE, places);
            [floor, next].map(|x| x.for_player(side)).into_iter().find(fits)
        };
        // If some number with few places fits then so does one with more, so we can bisect.
        let places = |bound: Bound<&Self>| match bound {
            Bound::Included(x) | Bound::Excluded(x) => x.exponent,
            Bound::Unbounded => 0,
        };
        let (mut fewest, mut enough) = (0, places(lower).max(places(upper)) + 1);
        while fewest < enough {
            let middle = fewest.midpoint(enough);
            if nearest_with(middle).is_some() { enough = middle } else { fewest = middle + 1 }
        }
        nearest_with(enough).expect("a number lies between the bounds")
    }

    /// The memory that its digits take.
    pub(crate) fn bytes(&self) -> usize {
        self.numerator.bit_len() / 8
    }

    /// Both numerators over the common denominator, and its exponent.
    fn aligned(&self, other: &Self) -> (IBig, IBig, usize) {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |x: &Self| &x.numerator << (exponent - x.exponent);
        (scaled(self), scaled(other), exponent)
    }
}

impl From<i128> for Dyadic {
    fn from(integer: i128) -> Self {
        Self { numerator: integer.into(), exponent: 0 }
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let (a, b, exponent) = self.aligned(other);
        Dyadic::new(a + b, exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self + &-other
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.exponent == other.exponent {
            return self.numerator.cmp(&other.numerator);
        }
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 => write!(f, "{}", self.numerator),
            exponent => write!(f, "{}/{}", self.numerator, UBig::ONE << exponent),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
