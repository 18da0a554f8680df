//! The functions of one number from which formulas are made.

use outplay_notation::ir::{Expr, Function, Kind};
use outplay_notation::{Value, naturals};
use outplay_values::primes::PRIME_INDEX_LIMIT;

use super::expr::{call, number};

#[derive(Clone, Copy)]
pub(crate) enum Unary {
    Builtin(Function),
    /// The number times (p + √d) / q, rounded down, given p, d and q.
    Beatty([i128; 3]),
}

impl Unary {
    /// The one that `expr` is a call of, if it is.
    pub(super) fn called_by(expr: &Expr) -> Option<Self> {
        let literal = |expr: &Expr| match expr.kind {
            Kind::Literal(Value::Int(number)) => Some(number),
            _ => None,
        };
        let Kind::Function(function, arguments) = &expr.kind else { return None };
        match (function, &arguments[..]) {
            (Function::Abs, _) => None,
            (Function::Beatty, [_, p, d, q]) => {
                Some(Self::Beatty([literal(p)?, literal(d)?, literal(q)?]))
            }
            (_, [_]) => Some(Self::Builtin(*function)),
            _ => None,
        }
    }

    /// The expression that applies it to `argument`.
    pub(crate) fn of(self, argument: Expr) -> Expr {
        match self {
            Self::Builtin(function) => call(function, [argument]),
            Self::Beatty(surd) => {
                call(Function::Beatty, [argument].into_iter().chain(surd.map(number)))
            }
        }
    }

    #[inline]
    pub(crate) fn apply(self, x: i128) -> Option<i128> {
        match self {
            Self::Builtin(function) => naturals::apply(function, x),
            Self::Beatty(surd) => naturals::beatty(x, surd),
        }
    }

    pub(super) fn factorises(self) -> bool {
        matches!(self, Self::Builtin(function) if function.factorises())
    }

    /// The least number at which it is `value`, for a function that counts up without a gap.
    pub(super) fn least_with(self, value: i128) -> Option<i128> {
        let mut high = match self {
            // The nth prime is below 20n for every n that can be counted.
            Self::Builtin(Function::PrimeIndex) => {
                (20 * value).min(i128::from(PRIME_INDEX_LIMIT) - 1)
            }
            Self::Builtin(Function::BitLength | Function::Isqrt) => u64::MAX.into(),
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

    /// What it means, unless it is well known.
    pub(super) fn gloss(self) -> Option<String> {
        let Self::Builtin(function) = self else { return None };
        let meaning = match function {
            Function::TrailingZeros => "the number of trailing zero bits of x (0 for 0)",
            Function::LowestBit => "the greatest power of 2 that divides x (0 for 0)",
            Function::LeastFibonacci => {
                "the least term of x as a sum of non-adjacent Fibonacci numbers (0 for 0)"
            }
            Function::PrimeFactors => "the number of prime factors of x, with repeats",
            Function::DistinctPrimes => "the number of primes that divide x",
            Function::OddPrimeFactors => "the number of odd prime factors of x, with repeats",
            Function::DistinctOddPrimes => "the number of odd primes that divide x",
            Function::DivisorCount => "the number of divisors of x",
            Function::ExponentXor => "the xor of the exponents of the primes in x",
            Function::GreatestExponent => "the greatest exponent of a prime in x",
            Function::LeastPrime => "the least prime factor of x, or else 1",
            Function::GreatestPrime => "the greatest prime factor of x, or else 1",
            Function::PrimeIndex => "the number of primes up to x (computed for x < 2**26)",
            _ => return None,
        };
        Some(format!("{}(x) is {meaning}", function.name()?))
    }
}

/// (p + √d) / q.
pub(crate) fn approximate([p, d, q]: [i128; 3]) -> f64 {
    (p as f64 + (d as f64).sqrt()) / q as f64
}
