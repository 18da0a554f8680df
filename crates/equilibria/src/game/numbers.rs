//! Payoffs as floating-point numbers, and as the fractions that they stand for.

use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_ratio::RBig;

/// The largest payoff in absolute value, which leaves room for sums and differences.
pub const LARGEST: f64 = 1e300;

/// Typed numbers are kept as fractions too in lists up to this length, which is more than any
/// game that is solved in fractions.
const KEPT_EXACT: usize = 1 << 14;

/// A list of payoffs.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    floats: Vec<f64>,
    /// The numbers as they were typed, or nothing if the floats are all that is known.
    typed: Vec<RBig>,
}

impl Numbers {
    /// Adds a number. `exact` is only asked while the list is short.
    pub(crate) fn push(&mut self, float: f64, exact: impl FnOnce() -> RBig) {
        if self.floats.len() < KEPT_EXACT && self.typed.len() == self.floats.len() {
            self.typed.push(exact());
        } else if !self.typed.is_empty() {
            self.typed = Vec::new();
        }
        self.floats.push(float);
    }

    /// The nearest floating-point numbers.
    pub fn floats(&self) -> &[f64] {
        &self.floats
    }

    /// The number at `index` as it was typed, or else the fraction that its float stands for.
    pub fn exact(&self, index: usize) -> RBig {
        self.typed.get(index).cloned().unwrap_or_else(|| fraction_of(self.floats[index]))
    }

    /// How the numbers at `a` and `b` compare, even if they round to the same float.
    pub(crate) fn compare(&self, a: usize, b: usize) -> Ordering {
        let floats = self.floats[a].partial_cmp(&self.floats[b]).unwrap_or(Ordering::Equal);
        floats.then_with(|| self.typed.get(a).cmp(&self.typed.get(b)))
    }
}

impl From<Vec<f64>> for Numbers {
    fn from(floats: Vec<f64>) -> Self {
        Self { floats, typed: Vec::new() }
    }
}

impl PartialEq for Numbers {
    fn eq(&self, other: &Self) -> bool {
        let typed = self.typed.len().max(other.typed.len());
        self.floats == other.floats && (0..typed).all(|i| self.exact(i) == other.exact(i))
    }
}

/// A fraction that rounds to the finite `float`: a short decimal, so that `0.1` is one tenth,
/// or else a fraction with a small denominator, or else the shortest decimal.
fn fraction_of(float: f64) -> RBig {
    let text = format!("{float:e}");
    let digits = text.bytes().take_while(|&c| c != b'e').filter(u8::is_ascii_digit).count();
    let simple = || {
        RBig::simplest_from_f64(float)
            .filter(|r| !r.is_int() && *r.denominator() <= UBig::from(100_000u32))
            .filter(|r| float.abs() < 1e5 && r.to_f64().value() == float)
    };
    (digits > f64::DIGITS as usize).then(simple).flatten().unwrap_or_else(|| decimal(&text))
}

/// The value of a decimal that `f64` can read and hold, such as `-2.5e-3`.
pub(crate) fn decimal(text: &str) -> RBig {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("0{}{fraction}", whole.trim_start_matches(['+', '-']));
    let digits: UBig = digits.parse().expect("a decimal has only digits");
    if digits.is_zero() {
        return RBig::ZERO;
    }
    let power = exponent.parse::<isize>().expect("a float's exponent is small")
        - fraction.len().cast_signed();
    let scale = UBig::from(10u8).pow(power.unsigned_abs());
    let size =
        if power < 0 { RBig::from_parts(digits.into(), scale) } else { (digits * scale).into() };
    if whole.starts_with('-') { -size } else { size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_stand_for_the_fractions_that_people_mean() {
        for (float, fraction) in [
            (0.1, "1/10"),
            (-1.0 / 3.0, "-1/3"),
            (22.0 / 7.0, "22/7"),
            (0.123456789, "123456789/1000000000"),
            (1e19, "10000000000000000000"),
            (-0.0, "0"),
        ] {
            assert_eq!(fraction_of(float).to_string(), fraction);
        }
    }

    #[test]
    fn every_fraction_rounds_back_to_its_float() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let float = (rng.f64() - 0.5) * 10f64.powi(rng.i32(-30..30));
            assert_eq!(fraction_of(float).to_f64().value(), float);
        }
    }
}
