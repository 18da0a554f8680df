//! Primes and divisors of 64-bit numbers.

use std::ops::Rem;
use std::sync::OnceLock;

/// Miller and Rabin's test is exact below 2⁶⁴ with these witnesses.
const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Factors below this are found by trial.
const TRIAL: u64 = 1 << 10;

/// The steps of Pollard's rho that share one greatest common divisor.
const BATCH: usize = 64;

/// [`prime_index`] takes the numbers below this.
pub const PRIME_INDEX_LIMIT: u64 = 1 << 26;

/// The greatest common divisor, which is 0 only for two zeros.
pub fn gcd<T: Copy + Ord + Rem<Output = T> + From<u8>>(mut a: T, mut b: T) -> T {
    while b > T::from(0) {
        (a, b) = (b, a % b);
    }
    a
}

fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    }
}

fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..=exponent.ilog2()).rev().fold(1, |result, bit| {
        let square = multiply(result, result, modulus);
        if exponent >> bit & 1 == 1 { multiply(square, base, modulus) } else { square }
    })
}

/// Whether `n` is a prime.
pub fn is_prime(n: u64) -> bool {
    if let Some(&factor) = SMALL_PRIMES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == factor;
    }
    if n < 41 * 41 {
        return n > 1;
    }
    let twos = (n - 1).trailing_zeros();
    // The first three witnesses are enough below 25,326,001.
    let witnesses = if n < 25_326_001 { &SMALL_PRIMES[..3] } else { &SMALL_PRIMES };
    witnesses.iter().all(|&witness| {
        let first = power(witness, (n - 1) >> twos, n);
        let squares = std::iter::successors(Some(first), |&x| Some(multiply(x, x, n)));
        first == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

/// A proper factor of a composite `n` that has no small one, by Pollard's rho.
fn some_factor(n: u64) -> u64 {
    let attempt = |c: u64| {
        let step =
            |x: u64| ((u128::from(x) * u128::from(x) + u128::from(c)) % u128::from(n)) as u64;
        let mut pair = (2, 2);
        loop {
            let gaps: [u64; BATCH] = std::array::from_fn(|_| {
                pair = (step(pair.0), step(step(pair.1)));
                pair.0.abs_diff(pair.1)
            });
            if gcd(gaps.iter().fold(1, |product, &gap| multiply(product, gap, n)), n) > 1 {
                return gaps.iter().map(|&gap| gcd(gap, n)).find(|&factor| factor > 1);
            }
        }
    };
    (1..).filter_map(attempt).find(|&factor| factor < n).expect("some polynomial splits it")
}

/// The prime factors of `n`, with repeats, in ascending order. There are none for 0 and 1.
pub fn prime_factors(mut n: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut trial = 2;
    while trial < TRIAL && trial * trial <= n {
        while n.is_multiple_of(trial) {
            factors.push(trial);
            n /= trial;
        }
        trial += 1 + trial % 2;
    }
    let mut rest = Vec::from_iter((n > 1).then_some(n));
    while let Some(n) = rest.pop() {
        if n < trial * trial || is_prime(n) {
            factors.push(n);
        } else {
            let factor = some_factor(n);
            rest.extend([factor, n / factor]);
        }
    }
    factors.sort_unstable();
    factors
}

/// The divisors of `n` in ascending order. There are none for 0.
pub fn divisors(n: u64) -> Vec<u64> {
    let mut divisors = Vec::from_iter((n > 0).then_some(1));
    for powers in prime_factors(n).chunk_by(|a, b| a == b) {
        for smaller in 0..divisors.len() * powers.len() {
            divisors.push(divisors[smaller] * powers[0]);
        }
    }
    divisors.sort_unstable();
    divisors
}

/// How many primes there are up to `n`, if that is below [`PRIME_INDEX_LIMIT`].
pub fn prime_index(n: u64) -> Option<u64> {
    // The primes below each limit are sieved when they are first needed.
    const LIMITS: [u64; 3] = [1 << 16, 1 << 24, PRIME_INDEX_LIMIT];
    static ODD_PRIMES: [OnceLock<Vec<u32>>; 3] = [const { OnceLock::new() }; 3];
    let tier = LIMITS.iter().position(|&limit| n < limit)?;
    let odd = ODD_PRIMES[tier].get_or_init(|| odd_primes(LIMITS[tier] as usize));
    Some(odd.partition_point(|&prime| u64::from(prime) <= n) as u64 + u64::from(n >= 2))
}

/// The sieve of Eratosthenes, with a bit for each odd number.
fn odd_primes(limit: usize) -> Vec<u32> {
    let mut composite = vec![0u64; limit / 128];
    let mut primes = Vec::new();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_trial_division() {
        for n in (0..3000).chain(25_325_900..25_326_100).chain([1031 * 1031, 1031 * 1033]) {
            let small = (1..=u64::isqrt(n)).filter(|d| n % d == 0);
            let mut plain = Vec::from_iter(small.flat_map(|d| [d, n / d]));
            plain.sort_unstable();
            plain.dedup();
            assert_eq!(is_prime(n), plain.len() == 2, "{n}");
            assert_eq!(divisors(n), plain, "{n}");
        }
    }

    #[test]
    fn products_of_primes_past_the_trial_split() {
        let primes = Vec::from_iter((TRIAL..1400).chain(99_900..100_100).filter(|&n| is_prime(n)));
        for (place, &p) in primes.iter().enumerate() {
            for &q in &primes[place..] {
                assert_eq!(prime_factors(p * q), [p, q]);
                assert_eq!(prime_factors(p * p * q), [p, p, q]);
            }
        }
    }

    #[test]
    fn large_numbers_split() {
        assert_eq!(prime_factors(u64::MAX), [3, 5, 17, 257, 641, 65537, 6_700_417]);
        assert_eq!(prime_factors(4_294_967_291 * 4_294_967_279), [4_294_967_279, 4_294_967_291]);
        assert!(is_prime(u64::MAX - 58) && !is_prime(3_825_123_056_546_413_051));
    }
}
