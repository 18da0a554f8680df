//! The pull of the slingshot: the gradient in p of each divergence G(p, s).

use super::regularizer::Point;
use super::vector::exp;
use super::{Divergence, Regularizer};

impl Divergence {
    /// Writes ∇G(p, s), up to a constant, such that it vanishes at p = s.
    ///
    /// All but two are functions of r = ln(p/s). Under entropy that is a difference of scores,
    /// so it stays exact where p and s are too small to hold.
    #[inline(always)]
    pub(super) fn gradient(
        self,
        order: f64,
        regularizer: Regularizer,
        (p, s): (&Point, &Point),
        out: &mut [f64],
    ) {
        match (self, regularizer) {
            (Self::Euclidean, _) => combine(out, &p.strategy, &s.strategy, |p, s| p - s),
            (Self::ItakuraSaito, _) => {
                combine(out, &p.strategy, &s.strategy, |p, s| 1.0 / s - 1.0 / p);
            }
            (_, Regularizer::Entropy) => {
                // KL's gradient is r itself, so there the constant changes nothing.
                let constant = if self == Self::Kl { 0.0 } else { (s.total / p.total).ln() };
                combine(out, &p.score, &s.score, |p, s| p - s + constant);
            }
            _ => combine(out, &p.strategy, &s.strategy, |p, s| (p / s).ln()),
        }
        let rest = 1.0 - order;
        match self {
            Self::Euclidean | Self::ItakuraSaito | Self::Kl => {}
            Self::ReverseKl => apply(
                out,
                #[inline(always)]
                |r| 1.0 - exp(-r),
            ),
            Self::SymmetricKl => apply(
                out,
                #[inline(always)]
                |r| r + (1.0 - exp(-r)),
            ),
            Self::ChiSquared => apply(
                out,
                #[inline(always)]
                |r| 2.0 * (exp(r) - 1.0),
            ),
            Self::Hellinger => apply(
                out,
                #[inline(always)]
                |r| 1.0 - exp(-r / 2.0),
            ),
            Self::JensenShannon => apply(out, |r| r.min(0.0) - (0.5 + 0.5 * exp(-r.abs())).ln()),
            Self::Alpha | Self::Renyi => {
                apply(
                    out,
                    #[inline(always)]
                    |r| 1.0 - exp(-rest * r),
                );
                let factor = if self == Self::Alpha {
                    1.0 / rest
                } else {
                    let overlap = p.strategy.iter().zip(&*out).map(|(p, out)| p * (1.0 - out));
                    order / (rest * overlap.sum::<f64>())
                };
                apply(out, |value| factor * value);
            }
        }
    }

    /// The second derivative of G at p = s, as (c, k) where it is c / pᵏ.
    pub(super) fn curvature(self, order: f64) -> (f64, i32) {
        match self {
            Self::Euclidean => (1.0, 0),
            Self::Kl | Self::ReverseKl | Self::Alpha => (1.0, 1),
            Self::SymmetricKl | Self::ChiSquared => (2.0, 1),
            Self::Hellinger | Self::JensenShannon => (0.5, 1),
            Self::Renyi => (order, 1),
            Self::ItakuraSaito => (1.0, 2),
        }
    }
}

#[inline(always)]
fn combine(out: &mut [f64], p: &[f64], s: &[f64], f: impl Fn(f64, f64) -> f64) {
    let (p, s) = (&p[..out.len()], &s[..out.len()]);
    for ((out, &p), &s) in out.iter_mut().zip(p).zip(s) {
        *out = f(p, s);
    }
}

#[inline(always)]
fn apply(values: &mut [f64], f: impl Fn(f64) -> f64) {
    for value in values {
        *value = f(*value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::smooth::StrategySet;

    /// G(p, s) by its definition.
    fn value(divergence: Divergence, a: f64, p: &[f64], s: &[f64]) -> f64 {
        let sum =
            |f: &dyn Fn(f64, f64) -> f64| p.iter().zip(s).map(|(&p, &s)| f(p, s)).sum::<f64>();
        let kl = |p: f64, s: f64| p * (p / s).ln();
        let overlap = sum(&|p, s| p.powf(a) * s.powf(1.0 - a));
        match divergence {
            Divergence::Euclidean => sum(&|p, s| (p - s).powi(2) / 2.0),
            Divergence::Kl => sum(&kl),
            Divergence::ReverseKl => sum(&|p, s| kl(s, p)),
            Divergence::SymmetricKl => sum(&|p, s| kl(p, s) + kl(s, p)),
            Divergence::ChiSquared => sum(&|p, s| (p - s).powi(2) / s),
            Divergence::Hellinger => sum(&|p, s| (p.sqrt() - s.sqrt()).powi(2)),
            Divergence::JensenShannon => sum(&|p, s| kl(p, (p + s) / 2.0) + kl(s, (p + s) / 2.0)),
            Divergence::ItakuraSaito => sum(&|p, s| p / s - (p / s).ln() - 1.0),
            Divergence::Alpha => (1.0 - overlap) / (a * (1.0 - a)),
            Divergence::Renyi => overlap.ln() / (a - 1.0),
        }
    }

    /// `p` with `mass` moved from the second action to the first.
    fn moved(p: &[f64], mass: f64) -> Vec<f64> {
        [&[p[0] + mass, p[1] - mass], &p[2..]].concat()
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        let mut rng = fastrand::Rng::with_seed(1);
        for &divergence in Divergence::ALL {
            for regularizer in [Regularizer::Entropy, Regularizer::LogBarrier].repeat(20) {
                let set = StrategySet::Simplex(rng.usize(2..12));
                let [p, s] = [(); 2].map(|()| Point::new(set.sample(&mut rng), regularizer));
                let order = 0.05 + 0.9 * rng.f64();
                let mut out = set.centre();
                divergence.gradient(order, regularizer, (&p, &s), &mut out);
                let h = 1e-4 * p.strategy[0].min(p.strategy[1]);
                let at = |mass| value(divergence, order, &moved(&p.strategy, mass), &s.strategy);
                let slope = (at(h) - at(-h)) / (2.0 * h);
                let error = (out[0] - out[1] - slope).abs() / (1.0 + slope.abs());
                assert!(error < 1e-6, "{divergence}: {error}");
            }
        }
    }

    #[test]
    fn curvatures_agree_with_finite_differences() {
        let (s, h) = ([0.2, 0.2, 0.6], 1e-4);
        for &divergence in Divergence::ALL {
            let (c, k) = divergence.curvature(0.3);
            let measured = value(divergence, 0.3, &moved(&s, h), &s) / (h * h);
            assert!((measured * s[0].powi(k) / c - 1.0).abs() < 1e-4, "{divergence}");
        }
    }
}
