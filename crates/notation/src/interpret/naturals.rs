//! The built-in functions of a number that is not negative: its bits, its factors and its multiples.
//!
//! They give `None` outside their domain and word no error, since the search for formulas calls
//! them millions of times.

use outplay_values::primes::{prime_factors, prime_index};

use crate::ir::Function;

/// The value of `function`, which takes one number, at `x`.
#[inline]
pub fn apply(function: Function, x: i128) -> Option<i128> {
    let wide = u128::try_from(x).ok()?;
    let word = u64::try_from(x).ok();
    Some(match function {
        Function::Popcount => wide.count_ones().into(),
        Function::TrailingZeros => (wide.trailing_zeros() % u128::BITS).into(),
        Function::BitLength => (u128::BITS - wide.leading_zeros()).into(),
        // The root is several times quicker in fewer bits.
        Function::Isqrt => word.map_or_else(|| x.isqrt(), |word| word.isqrt().into()),
        Function::LowestBit => x & -x,
        Function::LeastFibonacci => least_fibonacci(word?.into()),
        Function::PrimeIndex => prime_index(word?)?.into(),
        _ => of_factors(function, &prime_factors(word?))?.into(),
    })
}

/// The numbers that `function` takes, in words.
pub(super) fn domain(function: Function) -> &'static str {
    match function {
        Function::PrimeIndex => "a number from 0 to 2**26 - 1",
        _ if function.factorises() || function == Function::LeastFibonacci => {
            "a number from 0 to 2**64 - 1"
        }
        _ => "a number that is not negative",
    }
}

/// The least term of `x` as a sum of Fibonacci numbers, no two of them neighbours. By Zeckendorf's
/// theorem there is one such sum, and taking the largest term that fits gives it.
fn least_fibonacci(mut x: i128) -> i128 {
    let (mut term, mut next) = (0, 1);
    while next <= x {
        (term, next) = (next, term + next);
    }
    while term != x {
        x -= if term < x { term } else { 0 };
        (term, next) = (next - term, term);
    }
    term
}

/// The value of `function` at the number with these prime `factors`, in ascending order.
fn of_factors(function: Function, factors: &[u64]) -> Option<u64> {
    let odd = &factors[factors.partition_point(|&prime| prime == 2)..];
    let exponents = factors.chunk_by(u64::eq).map(|repeats| repeats.len() as u64);
    Some(match function {
        Function::PrimeFactors => factors.len() as u64,
        Function::DistinctPrimes => exponents.count() as u64,
        Function::OddPrimeFactors => odd.len() as u64,
        Function::DistinctOddPrimes => odd.chunk_by(u64::eq).count() as u64,
        Function::DivisorCount => exponents.map(|exponent| exponent + 1).product(),
        Function::ExponentXor => exponents.fold(0, |all, exponent| all ^ exponent),
        Function::GreatestExponent => exponents.max().unwrap_or(0),
        Function::LeastPrime => *factors.first().unwrap_or(&1),
        Function::GreatestPrime => *factors.last().unwrap_or(&1),
        _ => return None,
    })
}

/// ⌊`x` (`shift` + √`square`) / `divisor`⌋, for a positive `divisor`, if `x`² `square` fits in 128
/// bits. Rounding x√square down first changes nothing, since all the rest is whole.
#[inline]
pub fn beatty(x: i128, [shift, square, divisor]: [i128; 3]) -> Option<i128> {
    let [size, square] = [x, square].map(|number| u128::try_from(number).ok());
    let root = size?.checked_pow(2)?.checked_mul(square?)?.isqrt();
    shift.checked_mul(x)?.checked_add(root as i128)?.checked_div_euclid(divisor)
}
