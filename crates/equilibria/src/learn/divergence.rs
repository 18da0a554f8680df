//! The pull of the slingshot: the gradient in p of each divergence G(p, s).

use super::regularizer::Point;
use super::vector::{apply, exp};
use super::{Divergence, Regularizer};
use crate::smooth::Profiles;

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
        profiles: &Profiles,
        (p, s): (&Point, &Point),
        out: &mut [f64],
    ) {
        match (self, regularizer) {
            (Self::Euclidean, _) => combine(out, &p.strategy, &s.strategy, |p, s| p - s),
            (Self::ItakuraSaito, _) => {
                combine(out, &p.strategy, &s.strategy, |p, s| 1.0 / s - 1.0 / p);
            }
            // KL's gradient is r itself, so there the totals would only add a constant.
            (Self::Kl, Regularizer::Entropy) => combine(out, &p.score, &s.score, |p, s| p - s),
            (_, Regularizer::Entropy) => {
                combine(out, &p.score, &s.score, |p, s| p - s);
                for (((_, place), p), s) in profiles.players().zip(&p.totals).zip(&s.totals) {
                    let constant = (s / p).ln();
                    apply(&mut out[place], |difference| difference + constant);
                }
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
                for (_, place) in profiles.players() {
                    let (p, out) = (&p.strategy[place.clone()], &mut out[place]);
                    let overlap =
                        || p.iter().zip(&*out).map(|(p, out)| p * (1.0 - out)).sum::<f64>();
                    let factor = if self == Self::Renyi { order / overlap() } else { 1.0 } / rest;
                    apply(out, |value| factor * value);
                }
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
    for ((out, &p), &s) in out.iter_mut().zip(p).zip(s) {
        *out = f(p, s);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::Update;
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
                // Another player comes first, and the scores have their totals.
                let profiles = Profiles::new(vec![StrategySet::Simplex(2), set]).unwrap();
                let [p, s] = [(); 2].map(|()| {
                    let profile = profiles.build(|set, _| set.sample(&mut rng));
                    let mut point = Point::new(profile, &profiles, regularizer);
                    point.respond(&profiles, regularizer, Update::Md);
                    point
                });
                let order = 0.05 + 0.9 * rng.f64();
                let mut out = p.strategy.clone();
                divergence.gradient(order, regularizer, &profiles, (&p, &s), &mut out);
                let (p, s, out) = (&p.strategy[2..], &s.strategy[2..], &out[2..]);
                let h = 1e-4 * p[0].min(p[1]);
                let at = |mass| value(divergence, order, &moved(p, mass), s);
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
