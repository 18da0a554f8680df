//! The small functions that emitted code defines within itself.

/// A function, written in [pseudocode](super).
pub(super) struct Helper {
    pub(super) name: &'static str,
    pub(super) parameters: &'static str,
    pub(super) body: &'static str,
    /// Whether it computes in 128 bits.
    pub(super) is_wide: bool,
}

const fn narrow(name: &'static str, parameters: &'static str, body: &'static str) -> Helper {
    Helper { name, parameters, body, is_wide: false }
}

const fn wide(name: &'static str, parameters: &'static str, body: &'static str) -> Helper {
    Helper { name, parameters, body, is_wide: true }
}

/// A function of the prime factors: `result` is updated for each `prime` and its `exponent`.
#[rustfmt::skip]
macro_rules! over_factors {
    ($name:literal, $first:literal, $update:literal) => {
        wide($name, "x", concat!("
            let result = ", $first, "
            while x > 1 {
                let prime = some_prime(x)
                let exponent = 0
                while x % prime == 0 {
                    x = x / prime
                    exponent += 1
                }
                ", $update, "
            }
            return result"))
    };
}

/// Each comes after those that it calls.
#[rustfmt::skip]
pub(super) static HELPERS: &[Helper] = &[
    narrow("at_least", "x, y", "if x < y {\nfail\n}\nreturn x"),
    // Whether answers need this is known only after all the other wide ones.
    wide("in_64_bits", "x", "if (x >> 64) != 0 {\nfail\n}\nreturn x"),
    narrow("smaller", "x, y", "if x < y {\nreturn x\n}\nreturn y"),
    narrow("larger", "x, y", "if x < y {\nreturn y\n}\nreturn x"),
    narrow("absolute", "x", "if x < 0 {\nreturn -x\n}\nreturn x"),
    narrow("modulo", "x, y", "return (x % y + y) % y"),
    narrow("lowest_bit", "x", "return x & -x"),
    narrow("gcd", "x, y", "
        while y > 0 {
            let rest = x % y
            x = y
            y = rest
        }
        return x"),
    narrow("popcount", "x", "
        let count = 0
        while x > 0 {
            count += x & 1
            x >>= 1
        }
        return count"),
    narrow("trailing_zeros", "x", "
        let count = 0
        while x > 0 and x % 2 == 0 {
            count += 1
            x >>= 1
        }
        return count"),
    narrow("bit_length", "x", "
        let count = 0
        while x > 0 {
            count += 1
            x >>= 1
        }
        return count"),
    narrow("isqrt", "x", "
        let root = x
        while root > 0 and x / root < root {
            root = (root + x / root) / 2
        }
        return root"),
    narrow("least_fibonacci", "x", "
        let place = 0
        while x > 0 {
            place = 1
            let above = 2
            while above <= x {
                above += place
                place = above - place
            }
            x -= place
        }
        return place"),
    wide("zeckendorf", "x", "
        let digits = 0
        while x > 0 {
            let digit = 1
            let place = 1
            let above = 2
            while above <= x {
                above += place
                place = above - place
                digit *= 2
            }
            x -= place
            digits += digit
        }
        return digits"),
    // The products of powers of two come first. Those that share a Fermat power F use F * F = F + F/2.
    wide("nim_product", "x, y", "
        array powers[4096]
        let product = 0
        let one = 1
        let cell = 0
        while cell < 4096 {
            let row = cell / 64
            let column = cell % 64
            let shared = row & column & -(row & column)
            if shared == 0 {
                powers[cell] = one << (row | column)
            } else {
                let half = ((row xor shared) | (shared - 1)) * 64 + ((column xor shared) | (row & (shared - 1)))
                powers[cell] = powers[(row xor shared) * 64 + column] xor powers[half]
            }
            if ((x >> row) & (y >> column) & 1) == 1 {
                product ^= powers[cell]
            }
            cell += 1
        }
        return product"),
    // Miller and Rabin's test, for an odd number above 37.
    wide("is_composite", "x", "
        let witness = 2
        while witness <= 37 {
            let power = 1
            let bit = 63
            while bit >= 0 {
                let square = power * power % x
                if square == 1 and power != 1 and power != x - 1 {
                    return 1
                }
                power = square
                if (((x - 1) >> bit) & 1) == 1 {
                    power = power * witness % x
                }
                bit -= 1
            }
            if power != 1 {
                return 1
            }
            witness += 1
        }
        return 0"),
    // Trial division, and then Pollard's rho.
    wide("some_prime", "x", "
        let trial = 2
        while trial < 1000 {
            if x % trial == 0 {
                return trial
            }
            trial += 1
        }
        while x > 1000000 and is_composite(x) == 1 {
            let slow = 2
            let fast = 2
            let factor = 1
            while factor == 1 {
                slow = (slow * slow + trial) % x
                fast = (fast * fast + trial) % x
                fast = (fast * fast + trial) % x
                factor = gcd(slow - fast + x, x)
            }
            x = factor
            trial += 1
        }
        return x"),
    // Legendre's sieve: counts[i] is how many numbers from 2 to i are left, and counts[8192 + i] to x/i.
    narrow("prime_index", "x", "
        if x >= 67108864 {
            fail
        }
        array counts[16384]
        let root = isqrt(x)
        let slot = 1
        while slot <= root {
            counts[slot] = slot - 1
            counts[8192 + slot] = x / slot - 1
            slot += 1
        }
        let prime = 2
        while prime <= root {
            let before = counts[prime - 1]
            if counts[prime] > before {
                slot = 1
                while slot <= root and x / slot >= prime * prime {
                    if slot * prime <= root {
                        counts[8192 + slot] -= counts[8192 + slot * prime] - before
                    } else {
                        counts[8192 + slot] -= counts[x / (slot * prime)] - before
                    }
                    slot += 1
                }
                slot = root
                while slot >= prime * prime {
                    counts[slot] -= counts[slot / prime] - before
                    slot -= 1
                }
            }
            prime += 1
        }
        return counts[8193]"),

    over_factors!("prime_factors", 0, "result += exponent"),
    over_factors!("distinct_primes", 0, "result += 1"),
    over_factors!("odd_prime_factors", 0, "result += prime % 2 * exponent"),
    over_factors!("distinct_odd_primes", 0, "result += prime % 2"),
    over_factors!("divisor_count", 1, "result *= exponent + 1"),
    over_factors!("exponent_xor", 0, "result ^= exponent"),
    over_factors!("greatest_exponent", 0, "if exponent > result {\nresult = exponent\n}"),
    over_factors!("least_prime", 1, "if result == 1 or prime < result {\nresult = prime\n}"),
    over_factors!("greatest_prime", 1, "if prime > result {\nresult = prime\n}"),
];
