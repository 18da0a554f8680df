//! The small functions that emitted code defines within itself.

/// A function, written as [statements](super).
pub(crate) struct Helper {
    pub(crate) name: &'static str,
    pub(super) needs: &'static [&'static Helper],
    /// Whether it computes in 128 bits.
    pub(super) wide: bool,
    pub(super) statements: &'static str,
}

macro_rules! helper {
    ($constant:ident = $name:literal, wide: $wide:literal, [$($needs:ident),*], $($text:literal)*) => {
        pub(crate) static $constant: Helper = Helper {
            name: $name,
            needs: &[$(&$needs),*],
            wide: $wide,
            statements: concat!("fn ", $name, $($text,)* "\n}"),
        };
    };
}

/// A function of the prime factors: `result` is updated for each `prime` and its `exponent`.
macro_rules! over_factors {
    ($constant:ident = $name:literal, $first:literal, $update:literal) => {
        helper!($constant = $name, wide: true, [SOME_PRIME], "(x) {
            let result = " $first "
            while x > 1 {
                let prime = some_prime(x)
                let exponent = 0
                while x % prime == 0 {
                    x = x / prime
                    exponent += 1
                }
                " $update "
            }
            return result");
    };
}

helper!(AT_LEAST = "at_least", wide: false, [], "(x, y) {\nif x < y {\nfail\n}\nreturn x");
helper!(IN_64_BITS = "in_64_bits", wide: true, [], "(x) {\nif (x >> 64) != 0 {\nfail\n}\nreturn x");
helper!(MIN = "smaller", wide: false, [], "(x, y) {\nif x < y {\nreturn x\n}\nreturn y");
helper!(MAX = "larger", wide: false, [], "(x, y) {\nif x < y {\nreturn y\n}\nreturn x");
helper!(DISTANCE = "apart", wide: false, [], "(x, y) {\nif x < y {\nreturn y - x\n}\nreturn x - y");
helper!(MODULO = "modulo", wide: false, [], "(x, y) {\nreturn (x % y + y) % y");
helper!(LOWEST_BIT = "lowest_bit", wide: false, [], "(x) {\nreturn x & -x");
helper!(GCD = "gcd", wide: false, [], "(x, y) {
    while y > 0 {
        let rest = x % y
        x = y
        y = rest
    }
    return x");
helper!(POPCOUNT = "popcount", wide: false, [], "(x) {
    let count = 0
    while x > 0 {
        count += x & 1
        x >>= 1
    }
    return count");
helper!(TRAILING_ZEROS = "trailing_zeros", wide: false, [], "(x) {
    let count = 0
    while x > 0 && x % 2 == 0 {
        count += 1
        x >>= 1
    }
    return count");
helper!(BIT_LENGTH = "bit_length", wide: false, [], "(x) {
    let count = 0
    while x > 0 {
        count += 1
        x >>= 1
    }
    return count");
helper!(ISQRT = "isqrt", wide: false, [], "(x) {
    let root = x
    while root > 0 && x / root < root {
        root = (root + x / root) / 2
    }
    return root");
helper!(LEAST_FIBONACCI = "least_fibonacci", wide: false, [], "(x) {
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
    return place");
helper!(ZECKENDORF = "zeckendorf", wide: true, [], "(x) {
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
    return digits");
// The products of powers of two come first. Those that share a Fermat power F use F * F = F + F/2.
helper!(NIM_PRODUCT = "nim_product", wide: true, [], "(x, y) {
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
            let half = ((row ^ shared) | (shared - 1)) * 64 + ((column ^ shared) | (row & (shared - 1)))
            powers[cell] = powers[(row ^ shared) * 64 + column] ^ powers[half]
        }
        if ((x >> row) & (y >> column) & 1) == 1 {
            product ^= powers[cell]
        }
        cell += 1
    }
    return product");
// Miller and Rabin's test, for an odd number above 37.
helper!(IS_COMPOSITE = "is_composite", wide: true, [], "(x) {
    let witness = 2
    while witness <= 37 {
        let power = 1
        let bit = 63
        while bit >= 0 {
            let square = power * power % x
            if square == 1 && power != 1 && power != x - 1 {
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
    return 0");
// Trial division, and then Pollard's rho.
helper!(SOME_PRIME = "some_prime", wide: true, [GCD, IS_COMPOSITE], "(x) {
    let trial = 2
    while trial < 1000 {
        if x % trial == 0 {
            return trial
        }
        trial += 1
    }
    while x > 1000000 && is_composite(x) == 1 {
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
    return x");
// Legendre's sieve: counts[i] is how many numbers from 2 to i are left, and counts[8192 + i] to x/i.
helper!(PRIME_INDEX = "prime_index", wide: false, [ISQRT], "(x) {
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
            while slot <= root && x / slot >= prime * prime {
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
    return counts[8193]");

over_factors!(PRIME_FACTORS = "prime_factors", 0, "result += exponent");
over_factors!(DISTINCT_PRIMES = "distinct_primes", 0, "result += 1");
over_factors!(ODD_PRIME_FACTORS = "odd_prime_factors", 0, "result += prime % 2 * exponent");
over_factors!(ODD_PRIMES = "distinct_odd_primes", 0, "result += prime % 2");
over_factors!(DIVISOR_COUNT = "divisor_count", 1, "result *= exponent + 1");
over_factors!(EXPONENT_XOR = "exponent_xor", 0, "result ^= exponent");
over_factors!(
    GREATEST_EXPONENT = "greatest_exponent",
    0,
    "if exponent > result {\nresult = exponent\n}"
);
over_factors!(
    LEAST_PRIME = "least_prime",
    1,
    "if result == 1 || prime < result {\nresult = prime\n}"
);
over_factors!(GREATEST_PRIME = "greatest_prime", 1, "if prime > result {\nresult = prime\n}");
