//! Arithmetic on short vectors, written so that the compiler turns it into vector code.
//!
//! Nothing here fuses a product with a sum or reorders a sum, so every instruction set gives the
//! same bits.

use std::f64::consts::LOG2_E;

/// Independent accumulators in a reduction.
const LANES: usize = 4;

/// Exponentials below e to this power are 0, well before they become slow subnormal numbers.
const FLOOR: f64 = -650.0;

/// Calls `work` on `values`, with the loops of the shortest lengths unrolled.
#[inline(always)]
pub(super) fn unrolled(values: &mut [f64], work: impl FnOnce(&mut [f64])) {
    match values.len() {
        2 => work(&mut values[..2]),
        3 => work(&mut values[..3]),
        _ => work(values),
    }
}

/// Replaces each value v by f(v).
#[inline(always)]
pub(super) fn apply(values: &mut [f64], f: impl Fn(f64) -> f64) {
    for value in values {
        *value = f(*value);
    }
}

/// Replaces each value v by f(v, w), where w is at the same place in `others`.
#[inline(always)]
pub(super) fn merge(values: &mut [f64], others: &[f64], f: impl Fn(f64, f64) -> f64) {
    for (value, &other) in values.iter_mut().zip(others) {
        *value = f(*value, other);
    }
}

/// Σ f(v) over `values`.
#[inline(always)]
pub(super) fn sum(values: &[f64], f: impl Fn(f64) -> f64) -> f64 {
    reduce(values, 0.0, f, |a, b| a + b)
}

/// The largest of `values`, none of which is NaN.
#[inline(always)]
pub(super) fn max(values: &[f64]) -> f64 {
    reduce(values, f64::NEG_INFINITY, |v| v, |a, b| if a > b { a } else { b })
}

#[inline(always)]
fn reduce(
    values: &[f64],
    unit: f64,
    f: impl Fn(f64) -> f64,
    join: impl Fn(f64, f64) -> f64,
) -> f64 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut total = unit;
    if !chunks.is_empty() {
        let mut lanes = [unit; LANES];
        for chunk in chunks {
            for (lane, &value) in lanes.iter_mut().zip(chunk) {
                *lane = join(*lane, f(value));
            }
        }
        total = join(join(lanes[0], lanes[2]), join(lanes[1], lanes[3]));
    }
    for &value in rest {
        total = join(total, f(value));
    }
    total
}

/// eˣ to within three units in the last place, with no branch and no table.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    // Adding this rounds to an integer, and leaves that integer plus 1023 in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    // ln 2 in two parts, the first so short that its product with an exponent is exact.
    const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut n) = ([1.0; 14], 1);
        while n < terms.len() {
            terms[n] = terms[n - 1] / n as f64;
            n += 1;
        }
        terms
    };
    // x = k ln 2 + r with |r| ≤ (ln 2) / 2, so eˣ = 2ᵏ eʳ.
    let rounded = x * LOG2_E + ROUNDER;
    let k = rounded - ROUNDER;
    let r = x - k * LN_2.0 - k * LN_2.1;
    // Estrin's scheme, whose chain of dependent operations is a third as long as Horner's.
    let (r2, c) = (r * r, TAYLOR);
    let r4 = r2 * r2;
    let low = (c[2] + c[3] * r) + (c[4] + c[5] * r) * r2;
    let middle = (c[6] + c[7] * r) + (c[8] + c[9] * r) * r2;
    let high = (c[10] + c[11] * r) + (c[12] + c[13] * r) * r2;
    let series = 1.0 + (r + r2 * (low + middle * r4 + high * (r4 * r4)));
    let power = series * f64::from_bits(rounded.to_bits() << 52);
    let power = if x < FLOOR { 0.0 } else { power };
    if x > 709.0 { f64::INFINITY } else { power }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_agrees_with_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(1);
        for reach in [1e-9, 1.0, 30.0, -FLOOR] {
            for x in (0..20_000).map(|_| reach * (2.0 * rng.f64() - 1.0)) {
                assert!(exp(x).to_bits().abs_diff(x.exp().to_bits()) <= 3, "{x}");
            }
        }
        assert_eq!([0.0, -1e3, -1e200, 1e3].map(exp), [1.0, 0.0, 0.0, f64::INFINITY]);
    }

    #[test]
    fn reductions_take_every_value_once() {
        for n in 1..20 {
            let mut values: Vec<f64> = (1..=n).map(f64::from).collect();
            for _ in 0..n {
                values.rotate_left(1);
                assert_eq!(sum(&values, |v| 2.0 * v), f64::from(n * (n + 1)));
                assert_eq!(max(&values), f64::from(n));
            }
        }
    }
}
