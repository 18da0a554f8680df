//! The numbers that a user left out, derived from the game's scale.
//!
//! Let L be the game's smoothness in the regularizer's geometry, and m the strength times the
//! divergence's curvature in it. Near the perturbed equilibrium a step multiplies each mode by
//! 1 − η m + i η σ, for some σ up to L. That contracts fastest at η = m / (m² + L²), and any
//! rate under twice that still contracts, which leaves room for an L that was estimated low.

use super::{Algorithm, Divergence, Interval, Regularizer, Request, Schedule, Settings, Update};
use crate::Invalid;
use crate::smooth::Scale;

/// The slingshot moves when the distance to the perturbed equilibrium has shrunk by about e to
/// this power.
const SETTLING: f64 = 2.5;

/// η L for the optimistic methods, just under the 1/√6 that AOG's analysis allows.
const OPTIMISTIC: f64 = 0.4;

/// η L for plain mirror descent, which no rate makes converge; at this one its orbits are smooth.
const PLAIN: f64 = 0.1;

/// Steps before the rate decays, for each unit of the ratio of signal to noise.
const PATIENCE: f64 = 2.0;

impl Request {
    /// The settings of one learner in a game of this `scale`, or why the request is unsound.
    pub fn settle(&self, scale: &Scale) -> Result<Settings, Invalid> {
        self.check_numbers()?;
        self.check_used(&[self.relevant()])?;
        self.check_pairing()?;
        let (algorithm, regularizer) = (self.algorithm(), self.regularizer());
        let divergence = self.divergence();
        let order = divergence.filter(|d| d.has_order()).map(|_| self.order.unwrap_or(0.5));
        let smoothness = match regularizer {
            Regularizer::Euclidean => scale.euclidean,
            Regularizer::Entropy => scale.entropic,
            // On a simplex the barrier is twice as convex as entropy, or more.
            Regularizer::LogBarrier => scale.entropic / 2.0,
        };
        let (rate, strength, interval) = match divergence {
            Some(divergence) => {
                let curvature = curvature(divergence, order, regularizer, scale.dimension);
                let (rate, strength, interval) = self.slingshot(smoothness, curvature);
                (rate, Some(strength), Some(interval))
            }
            None => (self.rate.unwrap_or(baseline(algorithm) / smoothness), None, None),
        };
        let noise = self.noise.unwrap_or(0.0);
        let decays = match self.schedule {
            Some(schedule) => schedule == Schedule::Decaying,
            None => noise > 0.0 && self.rate.is_none(),
        };
        let clarity = if noise > 0.0 { smoothness * scale.width / noise } else { 1e3 };
        Ok(Settings {
            algorithm,
            update: self.update.unwrap_or(Update::Md),
            regularizer,
            divergence,
            order,
            rate,
            strength,
            interval,
            interval_grows: decays && interval.is_some() && self.interval.is_none(),
            schedule: if decays { Schedule::Decaying } else { Schedule::Constant },
            decay_steps: decays.then(|| (PATIENCE * clarity).clamp(1.0, 1e18).round()),
            noise,
        })
    }

    /// The rate, strength and interval, each fitted to those that were given.
    fn slingshot(&self, smoothness: f64, curvature: f64) -> (f64, f64, Interval) {
        let pull = match (self.strength, self.rate) {
            (Some(strength), _) => strength * curvature,
            (None, Some(rate)) => smoothness.min(0.5 / rate),
            (None, None) => smoothness,
        };
        let best = || pull / pull.hypot(smoothness) / pull.hypot(smoothness);
        let rate =
            self.rate.unwrap_or_else(|| if pull > 0.0 { best() } else { PLAIN / smoothness });
        let interval = match (SETTLING / (rate * pull)).round() {
            steps if steps < 1e18 => Interval::Every((steps as u64).max(1)),
            _ => Interval::Never,
        };
        (rate, self.strength.unwrap_or(pull / curvature), self.interval.unwrap_or(interval))
    }
}

fn baseline(algorithm: Algorithm) -> f64 {
    if algorithm.is_optimistic() { OPTIMISTIC } else { PLAIN }
}

/// How many times more curved than the regularizer the divergence is.
fn curvature(
    divergence: Divergence,
    order: Option<f64>,
    regularizer: Regularizer,
    actions: usize,
) -> f64 {
    let (factor, power) = divergence.curvature(order.unwrap_or_default());
    let own = match regularizer {
        Regularizer::Euclidean => 0,
        Regularizer::Entropy => 1,
        Regularizer::LogBarrier => 2,
    };
    match power - own {
        excess @ 1.. => factor * (actions as f64).powi(excess),
        excess => factor * 2f64.powi(excess),
    }
}
