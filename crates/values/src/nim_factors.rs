//! Finding a winning move in a product of coin-turning games without trying the moves of its factors.
//!
//! A change *lowers* a value if its highest bit is set in it, and a head has a move for each such
//! change. So a move in a product is a way to write a change that lowers the nim product of the
//! factors' values as a nim product of changes that lower each. The Tartan theorem says that there
//! is one. It is found by halving the numbers' width, since those below a Fermat power F form a
//! field in which
//!
//! (x₁F + x₀)(y₁F + y₀) = (x₁y₁ + x₁y₀ + x₀y₁)F + x₀y₀ + x₁y₁·F/2.

use crate::{nim_inverse, nim_product};

/// For each of `values`, a change that lowers it. Their nim product is `change`, which must lower
/// that of the values.
pub fn lowering_changes(values: &[u64], mut change: u64) -> Vec<u64> {
    let mut found = Vec::new();
    for (i, &value) in values.iter().enumerate().take(values.len() - 1) {
        let rest = values[i + 1..].iter().fold(1, |product, &value| nim_product(product, value));
        let (own, others) = split(value, rest, change, 64).expect("the Tartan theorem holds");
        found.push(own);
        change = others;
    }
    found.push(change);
    found
}

/// The changes that lower `value`.
fn lowering(value: u64) -> impl Iterator<Item = u64> + Clone {
    (0..value).map(move |lower| lower ^ value)
}

fn divide(a: u64, b: u64) -> u64 {
    nim_product(a, nim_inverse(b).expect("a change is not 0"))
}

/// Changes that lower `a` and `b` and whose product is `change`, all of `width` bits.
fn split(a: u64, b: u64, change: u64, width: u32) -> Option<(u64, u64)> {
    if a == 0 || b == 0 || width == 1 {
        return (a & b & change == 1).then_some((1, 1));
    }
    let half = width / 2;
    let halves = |number: u64| (number >> half, number & ((1 << half) - 1));
    let ((a1, a0), (b1, b0), (c1, c0)) = (halves(a), halves(b), halves(change));

    // Both changes have an upper half, and then any lower halves will do. They solve a quadratic,
    // which has a root for about every second choice of upper halves.
    let mut uppers =
        lowering(a1).take_while(|_| b1 > 0).flat_map(|x1| lowering(b1).map(move |y1| (x1, y1)));
    let both = uppers.find_map(|(x1, y1)| {
        let top = nim_product(x1, y1);
        let (sum, product) = (c1 ^ top, c0 ^ nim_product(top, 1 << (half - 1)));
        let quadratic = |x0: u64| nim_product(x0, sum ^ nim_product(x0, y1));
        let x0 = solve_linear(quadratic, nim_product(x1, product), half)?;
        Some((x1 << half | x0, y1 << half | divide(sum ^ nim_product(x0, y1), x1)))
    });
    if both.is_some() || c1 == 0 {
        return both.or_else(|| split(a0, b0, c0, half));
    }
    // Or only one has.
    let only_second =
        |a0: u64, b1: u64| split(a0, b1, c1, half).map(|(x, y1)| (x, y1 << half | divide(c0, x)));
    only_second(a0, b1).or_else(|| only_second(b0, a1).map(|(y, x)| (x, y)))
}

/// A number of `width` bits that `map` sends to `image`. The map must respect nim-sums, as
/// squaring does. This is Gaussian elimination.
fn solve_linear(map: impl Fn(u64) -> u64, image: u64, width: u32) -> Option<u64> {
    let reduce = |basis: &[(u64, u64)], start: (u64, u64)| {
        basis.iter().fold(start, |(image, source), &(pivot, from)| {
            if image ^ pivot < image { (image ^ pivot, source ^ from) } else { (image, source) }
        })
    };
    let mut basis = Vec::new();
    for bit in 0..width {
        basis.push(reduce(&basis, (map(1 << bit), 1 << bit)));
    }
    let (left, source) = reduce(&basis, (image, 0));
    (left == 0).then_some(source)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_lower_each_factor_at_every_width() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut number = || (rng.u64(..) >> rng.u32(..64)).max(1) << (16 * rng.u32(..2));
            let values = [number().max(1), number().max(1), number().max(1)];
            let values = &values[..rng.usize(1..=3)];
            let product = |numbers: &[u64]| numbers.iter().fold(1, |p, &n| nim_product(p, n));
            let change = product(values) ^ rng.u64(..product(values)) >> rng.u32(..64);
            let found = lowering_changes(values, change);
            assert_eq!(product(&found), change);
            assert!(values.iter().zip(found).all(|(&value, change)| value ^ change < value));
        }
    }
}
