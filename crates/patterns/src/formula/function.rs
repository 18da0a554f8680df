//! The functions of one number that formulas may use.

use std::sync::{Arc, OnceLock};

use outplay_values::primes::prime_factors;

use super::expr::Expr;
use super::surd::Surd;
use crate::code::Code;
use crate::code::helpers::{self, Helper};
use crate::numeration::{FIBONACCI, Numeration};

#[derive(Clone)]
pub(crate) enum Function {
    Popcount,
    TrailingZeros,
    BitLength,
    Isqrt,
    LowestBit,
    LeastFibonacci,
    Factors(&'static Feature),
    /// How many primes there are up to the number.
    PrimeIndex(Arc<Primes>),
    /// The number times an irrational one, rounded down.
    Beatty(Surd),
}

/// A function of the prime factors.
pub(crate) struct Feature {
    helper: &'static Helper,
    meaning: &'static str,
    /// Its value for 0 and 1, which have none.
    first: u64,
    /// Takes in one more prime, with its exponent. They come in ascending order.
    update: fn(u64, u64, u64) -> u64,
}

macro_rules! feature {
    ($name:ident, $meaning:literal, $first:literal, $update:expr) => {
        pub(crate) static $name: Feature =
            Feature { helper: &helpers::$name, meaning: $meaning, first: $first, update: $update };
    };
}

feature!(PRIME_FACTORS, "the number of prime factors of x, with repeats", 0, |n, _, e| n + e);
feature!(DISTINCT_PRIMES, "the number of primes that divide x", 0, |n, _, _| n + 1);
feature!(ODD_PRIME_FACTORS, "the number of odd prime factors of x, with repeats", 0, |n, p, e| n
    + p % 2 * e);
feature!(ODD_PRIMES, "the number of odd primes that divide x", 0, |n, p, _| n + p % 2);
feature!(DIVISOR_COUNT, "the number of divisors of x", 1, |n, _, e| n * (e + 1));
feature!(EXPONENT_XOR, "the xor of the exponents of the primes in x", 0, |n, _, e| n ^ e);
feature!(GREATEST_EXPONENT, "the greatest exponent of a prime in x", 0, |n, _, e| n.max(e));
feature!(LEAST_PRIME, "the least prime factor of x, or else 1", 1, |n, p, _| if n == 1 {
    p
} else {
    n
});
feature!(GREATEST_PRIME, "the greatest prime factor of x, or else 1", 1, |_, p, _| p);

/// The primes up to each of [`Primes::LIMITS`], sieved when they are first needed.
#[derive(Default)]
pub(crate) struct Primes([OnceLock<Vec<u32>>; 3]);

impl Primes {
    const LIMITS: [u64; 3] = [1 << 16, 1 << 24, 1 << 26];

    fn count_up_to(&self, n: u64) -> Option<u64> {
        let tier = Self::LIMITS.iter().position(|&limit| n < limit)?;
        let odd = self.0[tier].get_or_init(|| odd_primes(Self::LIMITS[tier] as usize));
        Some(odd.partition_point(|&prime| u64::from(prime) <= n) as u64 + u64::from(n >= 2))
    }
}

/// The sieve of Eratosthenes, with a bit for each odd number.
fn odd_primes(limit: usize) -> Vec<u32> {
    let (mut composite, mut primes) = (vec![0u64; limit / 128], Vec::new());
    for n in (3..limit).step_by(2) {
        if composite[n / 128] >> (n / 2 % 64) & 1 == 0 {
            primes.push(n as u32);
            for multiple in (n.saturating_mul(n)..limit).step_by(2 * n) {
                composite[multiple / 128] |= 1 << (multiple / 2 % 64);
            }
        }
    }
    primes
}

impl Function {
    pub(crate) fn apply(&self, x: i128) -> Option<i128> {
        let wide = u128::try_from(x).ok()?;
        let word = u64::try_from(x).ok();
        Some(match self {
            Self::Popcount => wide.count_ones().into(),
            Self::TrailingZeros => (wide.trailing_zeros() % u128::BITS).into(),
            Self::BitLength => (u128::BITS - wide.leading_zeros()).into(),
            Self::Isqrt => word.map_or_else(|| x.isqrt(), |word| word.isqrt().into()),
            Self::LowestBit => x & -x,
            Self::LeastFibonacci => {
                let lowest = Numeration::Zeckendorf.digits(word?).trailing_zeros();
                FIBONACCI.get(lowest as usize).map_or(0, |&place| place.into())
            }
            Self::Factors(feature) => prime_factors(word?)
                .chunk_by(|a, b| a == b)
                .fold(feature.first, |n, powers| {
                    (feature.update)(n, powers[0], powers.len() as u64)
                })
                .into(),
            Self::PrimeIndex(primes) => primes.count_up_to(word?)?.into(),
            Self::Beatty(surd) => surd.times(word?)?,
        })
    }

    /// The least number at which it is `value`, for a function that counts up without a gap.
    pub(super) fn least_with(&self, value: i128) -> Option<i128> {
        let mut high = match self {
            // The nth prime is below 20n for every n that can be counted.
            Self::PrimeIndex(_) => (20 * value).min(i128::from(Primes::LIMITS[2]) - 1),
            Self::BitLength | Self::Isqrt => u64::MAX.into(),
            _ => return None,
        };
        let mut low = 0;
        while low < high {
            let middle = (low + high) / 2;
            (low, high) =
                if self.apply(middle)? < value { (middle + 1, high) } else { (low, middle) };
        }
        Some(low)
    }

    fn helper(&self) -> &'static Helper {
        match self {
            Self::Popcount => &helpers::POPCOUNT,
            Self::TrailingZeros => &helpers::TRAILING_ZEROS,
            Self::BitLength => &helpers::BIT_LENGTH,
            Self::Isqrt | Self::Beatty(_) => &helpers::ISQRT,
            Self::LowestBit => &helpers::LOWEST_BIT,
            Self::LeastFibonacci => &helpers::LEAST_FIBONACCI,
            Self::Factors(feature) => feature.helper,
            Self::PrimeIndex(_) => &helpers::PRIME_INDEX,
        }
    }

    /// What it means, unless the notation has it too.
    pub(super) fn gloss(&self) -> Option<String> {
        let meaning = match self {
            Self::Popcount | Self::BitLength | Self::Isqrt | Self::Beatty(_) => return None,
            Self::TrailingZeros => "the number of trailing zero bits of x (0 for 0)",
            Self::LowestBit => "the greatest power of 2 that divides x (0 for 0)",
            Self::LeastFibonacci => {
                "the least term of x as a sum of non-adjacent Fibonacci numbers (0 for 0)"
            }
            Self::Factors(feature) => feature.meaning,
            Self::PrimeIndex(_) => "the number of primes up to x (computed for x < 2**26)",
        };
        Some(format!("{}(x) is {meaning}", self.helper().name))
    }

    /// For people, at an `argument` that reads as `text`.
    pub(super) fn text(&self, argument: &Expr, text: &str) -> String {
        match (self, argument) {
            (Self::Beatty(surd), Expr::Binary(operator, _)) if operator.infix().is_some() => {
                format!("floor(({text}) * {surd})")
            }
            (Self::Beatty(surd), _) => format!("floor({text} * {surd})"),
            _ => format!("{}({text})", self.helper().name),
        }
    }

    pub(super) fn write(&self, argument: &str, code: &mut Code) -> String {
        let name = code.helper(self.helper());
        if let Self::Beatty(surd) = self {
            code.widen();
            return surd.write(argument);
        }
        format!("{name}({argument})")
    }
}
