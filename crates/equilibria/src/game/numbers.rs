//! Payoffs as floating-point numbers, and as the fractions that they stand for.

use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_ratio::RBig;
use outplay_input::Number;

/// The largest payoff in absolute value, which leaves room for sums and differences.
pub const LARGEST: f64 = 1e300;

/// Lists up to this length, which is more than any game that is solved in fractions, have every
/// fraction at hand.
const KEPT_EXACT: usize = 1 << 14;

/// A list of payoffs, none of whose digits are lost.
#[derive(Clone, Debug, Default)]
pub struct Numbers {
    floats: Vec<f64>,
    /// The fractions of a short list, or nothing.
    fractions: Vec<RBig>,
    /// For each number that its float may not stand for: its index, and where it ends in `digits`.
    long: Vec<(usize, usize)>,
    /// Those numbers one after the other, each a decimal or a fraction of two.
    digits: String,
    /// The size of the largest of them.
    largest_long: f64,
}

impl Numbers {
    /// Adds a number that `float` stands for, or is as near as need be. `exact` is only asked while
    /// the list is short.
    pub(crate) fn push(&mut self, float: f64, exact: impl FnOnce() -> RBig) {
        if self.floats.len() < KEPT_EXACT && self.fractions.len() == self.floats.len() {
            self.fractions.push(exact());
        } else if !self.fractions.is_empty() {
            self.fractions = Vec::new();
        }
        self.floats.push(float);
    }

    /// Adds a float that stands for itself.
    pub(crate) fn push_float(&mut self, float: f64) {
        self.fractions = Vec::new();
        self.floats.push(float);
    }

    /// Adds a number as it was typed.
    pub fn push_typed(&mut self, number: &Number<'_>) {
        let Number { text, float } = number;
        if text.len() > f64::DIGITS as usize || text.contains('/') || float.is_subnormal() {
            self.digits += text;
            self.long.push((self.floats.len(), self.digits.len()));
            self.largest_long = self.largest_long.max(float.abs());
        }
        self.push(*float, || fraction(text));
    }

    /// Adds a whole number.
    pub fn push_integer(&mut self, whole: i128) {
        match whole.unsigned_abs() >> f64::MANTISSA_DIGITS {
            0 => self.push(whole as i64 as f64, || whole.into()),
            _ => self.push_typed(&Number { text: whole.to_string().into(), float: whole as f64 }),
        }
    }

    /// Adds a fraction.
    pub(crate) fn push_fraction(&mut self, exact: &RBig) {
        match i128::try_from(exact.numerator()).ok().filter(|_| exact.is_int()) {
            Some(whole) => self.push_integer(whole),
            None => self.push_typed(&Number {
                text: exact.to_string().into(),
                float: exact.to_f64().value(),
            }),
        }
    }

    /// The nearest floating-point numbers.
    pub fn floats(&self) -> &[f64] {
        &self.floats
    }

    /// The most by which a float may differ from a number that it does not stand for.
    pub(crate) fn rounding(&self) -> f64 {
        // A fraction of two decimals is rounded three times.
        2.0 * f64::EPSILON * self.largest_long
    }

    /// The range of the floats, and the size of the largest.
    pub(crate) fn spread(&self) -> (f64, f64) {
        let ends = |(low, high): (f64, f64), &x: &f64| {
            (if x < low { x } else { low }, if x > high { x } else { high })
        };
        let (low, high) = self.floats.iter().fold((f64::MAX, f64::MIN), ends);
        (high - low, high.max(-low))
    }

    /// The memory that the list takes.
    pub(crate) fn bytes(&self) -> u64 {
        (size_of_val(self.floats()) + size_of_val(&self.long[..]) + self.digits.len()) as u64
    }

    /// The number at `index` as it was typed, or else the fraction that its float stands for.
    pub fn exact(&self, index: usize) -> RBig {
        let typed = || self.typed(index).map(fraction);
        self.fractions
            .get(index)
            .cloned()
            .or_else(typed)
            .unwrap_or_else(|| fraction_of(self.floats[index]))
    }

    /// The text of the number at `index`, if it is long.
    fn typed(&self, index: usize) -> Option<&str> {
        let place = self.long.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        let start = place.checked_sub(1).map_or(0, |before| self.long[before].1);
        Some(&self.digits[start..self.long[place].1])
    }

    /// How the numbers at `a` and `b` compare, even if their floats are too near to tell.
    pub(crate) fn compare(&self, a: usize, b: usize) -> Ordering {
        let (x, y) = (self.floats[a], self.floats[b]);
        if (x - y).abs() <= 2.0 * self.rounding() && self.typed(a) != self.typed(b) {
            return self.exact(a).cmp(&self.exact(b));
        }
        x.partial_cmp(&y).unwrap_or(Ordering::Equal)
    }
}

impl From<Vec<f64>> for Numbers {
    fn from(floats: Vec<f64>) -> Self {
        Self { floats, ..Self::default() }
    }
}

impl PartialEq for Numbers {
    fn eq(&self, other: &Self) -> bool {
        let mut long = self.long.iter().chain(&other.long);
        self.floats == other.floats && long.all(|&(i, _)| self.exact(i) == other.exact(i))
    }
}

/// A fraction that rounds to the finite `float`: a short decimal, so that `0.1` is one tenth,
/// or else a fraction with a small denominator, or a whole float's own value, or else the
/// shortest decimal.
fn fraction_of(float: f64) -> RBig {
    if float == f64::from(float as i32) {
        return (float as i32).into();
    }
    let text = format!("{float:e}");
    let digits = text.bytes().take_while(|&c| c != b'e').filter(u8::is_ascii_digit).count();
    let simple = || {
        RBig::simplest_from_f64(float)
            .filter(|r| !r.is_int() && *r.denominator() <= UBig::from(100_000u32))
            .filter(|r| float.abs() < 1e5 && r.to_f64().value() == float)
    };
    let whole = || RBig::try_from(float).ok().filter(RBig::is_int);
    let long = || whole().or_else(simple);
    (digits > f64::DIGITS as usize).then(long).flatten().unwrap_or_else(|| decimal(&text))
}

/// The value of a decimal, or of a fraction of two.
fn fraction(text: &str) -> RBig {
    match text.split_once('/') {
        Some((above, below)) => decimal(above) / decimal(below),
        None => decimal(text),
    }
}

/// The value of a decimal that `f64` can read and hold, such as `-2.5e-3`.
fn decimal(text: &str) -> RBig {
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
