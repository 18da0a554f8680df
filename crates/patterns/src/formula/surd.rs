//! Quadratic irrationals, whose multiples round down exactly.

use std::fmt;

/// (`shift` + √`square`) / `divisor`, where `square` is not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Surd {
    shift: i128,
    square: i128,
    divisor: i128,
}

impl Surd {
    /// All small positive ones, the simplest first. Their squares times 10³⁶ fit in 128 bits.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let squares = (2..=40).filter(|&square: &i128| square.isqrt().pow(2) != square);
        let shifts = (0..=8).flat_map(|shift| [shift, -shift]).skip(1);
        squares
            .flat_map(move |square| (1..=6).map(move |divisor| (square, divisor)))
            .flat_map(move |(square, divisor)| {
                shifts.clone().map(move |shift| Self { shift, square, divisor })
            })
            .filter(|surd| surd.approximate() > 0.0)
    }

    pub(super) fn square(self) -> f64 {
        self.square as f64
    }

    pub(crate) fn approximate(self) -> f64 {
        (self.shift as f64 + (self.square as f64).sqrt()) / self.divisor as f64
    }

    /// Its product with `k`, rounded down.
    pub(crate) fn times(self, k: u64) -> Option<i128> {
        let root = u128::from(k).pow(2).checked_mul(self.square as u128)?.isqrt();
        Some((self.shift * i128::from(k) + root as i128) / self.divisor)
    }

    /// The same in code.
    pub(super) fn write(self, k: &str) -> String {
        let Self { shift, square, divisor } = self;
        let whole = match shift {
            0 => String::new(),
            1 => format!(" + ({k})"),
            _ => format!(" {} {} * ({k})", if shift < 0 { '-' } else { '+' }, shift.abs()),
        };
        format!("((isqrt({square} * ({k}) * ({k})){whole}) / {divisor})")
    }
}

impl fmt::Display for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shift, square, divisor } = *self;
        match shift {
            0 => write!(f, "sqrt({square})")?,
            ..0 => write!(f, "(sqrt({square}) - {})", -shift)?,
            _ => write!(f, "({shift} + sqrt({square}))")?,
        }
        if divisor > 1 { write!(f, " / {divisor}") } else { Ok(()) }
    }
}
