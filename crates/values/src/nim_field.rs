//! The field of the nimbers below 2^64.
//!
//! The nimbers below a Fermat power F = 2^(2^k) are a field, and the next field is made of the
//! pairs `high·F + low` with F² = F + F/2 (Conway, *On Numbers and Games*, chapter 6).
//! Products below 2^16 are read from logarithms, and wider ones split by Karatsuba's method.

/// The size of the multiplicative group of the nimbers below 2^16.
const ORDER: usize = (1 << 16) - 1;

/// The least generator of that group.
const GENERATOR: u64 = 258;

struct Logarithms {
    log: [u16; ORDER + 1],
    exp: [u16; ORDER + 1],
}

static TABLES: Logarithms = logarithms();

/// The nim product: the least nimber that is not `a'·b + a·b' + a'·b'` for any `a' < a`, `b' < b`.
#[inline]
pub fn nim_product(a: u64, b: u64) -> u64 {
    match a | b {
        0..=0xffff => product_16(a, b),
        0x1_0000..=0xffff_ffff => product_32(a, b),
        _ => doubled(32, product_32, a, b),
    }
}

/// The nimber whose [product](nim_product) with `a` is 1. Zero has none.
pub fn nim_inverse(a: u64) -> Option<u64> {
    (a != 0).then(|| inverse(a, 32))
}

/// The inverse of `a`, which has at most `2 * half` bits: its conjugate over its norm.
fn inverse(a: u64, half: u32) -> u64 {
    if a <= 0xffff {
        return TABLES.exp[ORDER - usize::from(TABLES.log[a as usize])].into();
    }
    let conjugate = a ^ (a >> half);
    nim_product(conjugate, inverse(nim_product(a, conjugate), half / 2))
}

#[inline]
fn product_16(a: u64, b: u64) -> u64 {
    let log = |x: u64| TABLES.log[usize::from(x as u16)];
    let (sum, carry) = log(a).overflowing_add(log(b));
    let power = TABLES.exp[usize::from(sum + u16::from(carry))];
    if a == 0 || b == 0 { 0 } else { power.into() }
}

#[inline]
fn product_32(a: u64, b: u64) -> u64 {
    doubled(16, product_16, a, b)
}

/// The product of nimbers of `2 * half` bits, from the `product` of those of `half` bits.
#[inline(always)]
fn doubled(half: u32, product: impl Fn(u64, u64) -> u64, a: u64, b: u64) -> u64 {
    let split = |x: u64| (x >> half, x & ((1 << half) - 1));
    let ((a1, a0), (b1, b0)) = (split(a), split(b));
    let low = product(a0, b0);
    let high = product(a0 ^ a1, b0 ^ b1) ^ low;
    high << half | (low ^ product(product(a1, b1), 1 << (half - 1)))
}

/// The product of nimbers of `bits` bits, a power of two, by the rule for Fermat powers alone.
const fn schoolbook(a: u64, b: u64, bits: u32) -> u64 {
    if bits == 1 || a == 0 || b == 0 {
        return a * b;
    }
    let half = bits / 2;
    let (a1, a0, b1, b0) = (a >> half, a % (1 << half), b >> half, b % (1 << half));
    let top = schoolbook(a1, b1, half);
    let high = top ^ schoolbook(a1, b0, half) ^ schoolbook(a0, b1, half);
    high << half | (schoolbook(a0, b0, half) ^ schoolbook(top, 1 << (half - 1), half))
}

const fn logarithms() -> Logarithms {
    // Multiplying by the generator is linear, so it is tabulated a byte at a time.
    let mut times = [[0; 256]; 2];
    let mut byte = 0;
    while byte < 256 {
        times[0][byte] = schoolbook(byte as u64, GENERATOR, 16) as u16;
        times[1][byte] = schoolbook((byte as u64) << 8, GENERATOR, 16) as u16;
        byte += 1;
    }
    let mut tables = Logarithms { log: [0; ORDER + 1], exp: [1; ORDER + 1] };
    let (mut exponent, mut power) = (0, 1);
    while exponent < ORDER {
        tables.exp[exponent] = power as u16;
        tables.log[power] = exponent as u16;
        power = (times[0][power % 256] ^ times[1][power / 256]) as usize;
        exponent += 1;
    }
    tables
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_products_are_the_mex_of_the_definition() {
        const N: usize = 40;
        let mut table = [[0; N]; N];
        for a in 0..N {
            for b in 0..N {
                let mut seen = [false; 257];
                for (x, y) in (0..a).flat_map(|x| (0..b).map(move |y| (x, y))) {
                    seen[table[x][b] ^ table[a][y] ^ table[x][y]] = true;
                }
                table[a][b] = seen.iter().position(|&seen| !seen).unwrap();
                assert_eq!(nim_product(a as u64, b as u64), table[a][b] as u64, "{a} x {b}");
            }
        }
    }

    #[test]
    fn every_nimber_of_sixteen_bits_has_its_own_logarithm() {
        assert!((1..=ORDER).all(|a| usize::from(TABLES.exp[usize::from(TABLES.log[a])]) == a));
    }

    #[test]
    fn wide_products_and_inverses_follow_the_rule_for_fermat_powers() {
        assert_eq!(nim_product(u64::MAX, u64::MAX), 11290409524105353207);
        assert_eq!(nim_inverse(0), None);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let [a, b] = [(); 2].map(|()| random.u64(..) >> random.u32(..64));
            assert_eq!(nim_product(a, b), schoolbook(a, b, 64), "{a} x {b}");
            assert_eq!(nim_inverse(a).map_or(0, |inverse| nim_product(a, inverse)), a.min(1));
        }
    }
}
