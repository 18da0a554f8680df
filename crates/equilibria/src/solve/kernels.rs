//! Vector code: plain loops, compiled for each instruction set and chosen at run time.

use pulp::Arch;

/// Running results that a reduction keeps apart, so that the compiler may use vectors.
const LANES: usize = 16;

/// Runs `work` with the widest vectors that the processor has. Only code that is inlined into
/// `work` gains from them, so it is written `#[inline(always)] || ...`.
#[inline(always)]
pub(super) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    Arch::new().dispatch(work)
}

/// Combines `term(a, b)` over two equally long lists, in no fixed order, starting from `neutral`.
#[inline(always)]
pub(super) fn reduce(
    a: &[f64],
    b: &[f64],
    term: impl Fn(f64, f64) -> f64,
    (neutral, combine): (f64, impl Fn(f64, f64) -> f64),
) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [neutral; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], term(a[lane], b[lane]));
        }
    }
    let mut result = neutral;
    for (&a, &b) in a_rest.iter().zip(b_rest) {
        result = combine(result, term(a, b));
    }
    if !a.is_empty() {
        for lane in lanes {
            result = combine(result, lane);
        }
    }
    result
}

/// The sum of `term(a, b)`.
#[inline(always)]
pub(super) fn sum(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    reduce(a, b, term, (0.0, |sum, term| sum + term))
}

/// The largest `term(a, b)`.
#[inline(always)]
pub(super) fn largest(a: &[f64], b: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    reduce(a, b, term, (f64::NEG_INFINITY, larger))
}

/// `f64::max` without its care for NaN, which takes several instructions.
#[inline(always)]
pub(super) fn larger(a: f64, b: f64) -> f64 {
    if b > a { b } else { a }
}

/// The least and the greatest of `numbers`.
pub(super) fn bounds(numbers: &[f64]) -> (f64, f64) {
    vectorised(
        #[inline(always)]
        || (-largest(numbers, numbers, |a, _| -a), largest(numbers, numbers, |a, _| a)),
    )
}

/// Adds to `total` each of `lines` times its weight. Four are taken at a time, so that `total`
/// is read and written a quarter as often.
#[inline(always)]
pub(super) fn add_lines<E: Copy, T>(total: &mut [T], lines: &[(T, &[E])])
where
    T: Copy + From<E> + std::ops::Add<Output = T> + std::ops::Mul<Output = T>,
{
    let (fours, rest) = lines.as_chunks::<4>();
    for &[(p, a), (q, b), (r, c), (s, d)] in fours {
        let length = total.len();
        let (a, b, c, d) = (&a[..length], &b[..length], &c[..length], &d[..length]);
        for k in 0..length {
            let (first, second) =
                (p * a[k].into() + q * b[k].into(), r * c[k].into() + s * d[k].into());
            total[k] = total[k] + (first + second);
        }
    }
    for &(weight, line) in rest {
        for (total, &entry) in total.iter_mut().zip(line) {
            *total = *total + weight * entry.into();
        }
    }
}

/// Sums that keep their rounding errors, and so have about twice the usual digits.
pub(super) struct PreciseSums {
    high: Vec<f64>,
    low: Vec<f64>,
}

impl PreciseSums {
    pub(super) fn new(start: &[f64]) -> Self {
        Self { high: start.to_vec(), low: vec![0.0; start.len()] }
    }

    /// Adds `weight` times `line`.
    pub(super) fn add(&mut self, weight: f64, line: &[f64]) {
        vectorised(
            #[inline(always)]
            || {
                for ((high, low), &entry) in self.high.iter_mut().zip(&mut self.low).zip(line) {
                    let product = weight * entry;
                    let sum = *high + product;
                    let taken = sum - *high;
                    let lost = (*high - (sum - taken)) + (product - taken);
                    *low += lost + weight.mul_add(entry, -product);
                    *high = sum;
                }
            },
        );
    }

    pub(super) fn rounded(&self) -> impl Iterator<Item = f64> {
        self.high.iter().zip(&self.low).map(|(high, low)| high + low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_loops_agree_with_plain_ones_at_every_length() {
        let mut rng = fastrand::Rng::with_seed(2);
        for length in 1..70 {
            let mut draw = || (0..length).map(|_| rng.i16(-99..99)).collect::<Vec<_>>();
            let lines: Vec<Vec<i16>> = (0..length % 11 + 2).map(|_| draw()).collect();
            let weighted: Vec<(f32, &[i16])> =
                lines.iter().map(|line| (f32::from(line[0]), &line[..])).collect();
            let plain = |k: usize| weighted.iter().map(|(w, line)| w * f32::from(line[k])).sum();
            let (mut wide, mut portable) = (vec![0.0; length], vec![0.0; length]);
            vectorised(
                #[inline(always)]
                || add_lines(&mut wide, &weighted),
            );
            add_lines(&mut portable, &weighted);
            assert_eq!(wide, (0..length).map(plain).collect::<Vec<f32>>());
            assert_eq!(wide, portable);

            let [a, b] = [0, 1].map(|k| lines[k].iter().map(|&n| f64::from(n)).collect::<Vec<_>>());
            assert_eq!(
                sum(&a, &b, |a, b| a * b),
                a.iter().zip(&b).map(|(a, b)| a * b).sum::<f64>()
            );
            let (least, most) = (lines[0].iter().min().unwrap(), lines[0].iter().max().unwrap());
            assert_eq!(bounds(&a), (f64::from(*least), f64::from(*most)));
        }
    }

    #[test]
    fn precise_sums_keep_what_rounding_drops() {
        let near_one = 1.0 + f64::EPSILON;
        let mut sums = PreciseSums::new(&[-1.0; 20]);
        sums.add(near_one, &[near_one; 20]);
        sums.add(-2.0, &[f64::EPSILON; 20]);
        assert!(sums.rounded().all(|sum| sum == f64::EPSILON * f64::EPSILON));
    }
}
