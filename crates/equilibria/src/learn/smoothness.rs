//! Rates that follow the smoothness that play meets, action by action.
//!
//! The first rate suits the largest payoffs, even those that nobody plays. So each action's gradient is
//! multiplied by a *gain*, which grows a little in every step. The last step is safe if it changed the
//! gradients, so scaled, by no more than it moved the strategies, both measured in the regularizer's
//! geometry. If it was not, the gains fall back, most for the actions whose gradients changed most.
//!
//! With fixed gains this is the same learner, for a regularizer and a divergence that weigh each action by
//! one over its gain. Its resting points are still the equilibria.

use super::{Divergence, Regularizer, Settings};
use crate::smooth::{Profiles, StrategySet};

/// What a step multiplies each gain by.
const GROWTH: f64 = 1.001;

/// The smoothness is taken to be this many times what was measured.
const CAUTION: f64 = 1.25;

/// The bounds on an action's gain.
const LEAST_GAIN: f64 = 1e-3;
const GREATEST_GAIN: f64 = 1e9;

/// A squared change under this share of the squares that it came from is put down to rounding.
const ROUNDING: f64 = 1e-26;

pub(super) struct Smoothness {
    regularizer: Regularizer,
    /// Whether the divergence is flatter than the regularizer by a factor of the probability. A move then
    /// counts for that much less, as the pull on it does.
    has_weak_pull: bool,
    /// The smoothness that the first rate suits.
    first: f64,
    /// For each player, what brings their payoffs to the common unit.
    units: Vec<f64>,
    pub(super) gains: Vec<f64>,
    /// The profile and the gradients at the last look, once there has been one.
    last_profile: Vec<f64>,
    last_gradients: Vec<f64>,
    has_looked: bool,
    /// For each action, its weight in the last step, and then its share of the change in the gradients.
    shares: Vec<f64>,
}

impl Smoothness {
    pub(super) fn new(settings: &Settings, first: f64, units: &[f64], dimension: usize) -> Self {
        let zeros = vec![0.0; dimension];
        Self {
            regularizer: settings.regularizer,
            has_weak_pull: settings.regularizer == Regularizer::LogBarrier
                && settings
                    .divergence
                    .is_some_and(|divergence| divergence != Divergence::ItakuraSaito),
            first,
            units: units.to_vec(),
            gains: vec![1.0; dimension],
            last_profile: zeros.clone(),
            last_gradients: zeros.clone(),
            has_looked: false,
            shares: zeros,
        }
    }

    /// How far a push of 1 moves an action that has the probability `p`.
    #[inline]
    fn mobility(&self, p: f64) -> f64 {
        match self.regularizer {
            Regularizer::Euclidean => f64::from(p > 0.0),
            Regularizer::Entropy => p,
            Regularizer::LogBarrier => p * p,
        }
    }

    /// Adjusts the gains to the step that has led to `profile`, where the game has these `gradients`.
    pub(super) fn observe(&mut self, profiles: &Profiles, profile: &[f64], gradients: &[f64]) {
        if self.has_looked {
            let (mut moved, mut size) = (0.0, 0.0);
            for (player, (set, place)) in profiles.players().enumerate() {
                let (unit, is_simplex) =
                    (self.units[player] / self.first, matches!(set, StrategySet::Simplex(_)));
                let (mut total, mut mean) = (0.0, 0.0);
                for at in place.clone() {
                    let shift = profile[at] - self.last_profile[at];
                    let middle = (profile[at] + self.last_profile[at]) / 2.0;
                    let weight = self.gains[at]
                        * if is_simplex { self.mobility(middle) } else { f64::from(shift != 0.0) };
                    self.shares[at] = weight;
                    (total, mean) =
                        (total + weight, mean + weight * (gradients[at] - self.last_gradients[at]));
                    if weight > f64::MIN_POSITIVE {
                        moved += shift * shift / weight
                            * if self.has_weak_pull { 2.0 * middle } else { 1.0 };
                        size += weight * (unit * gradients[at]).powi(2);
                    }
                }
                let mean = if is_simplex { mean / total } else { 0.0 };
                place.for_each(|at| {
                    self.shares[at] *=
                        (unit * (gradients[at] - self.last_gradients[at] - mean)).powi(2)
                });
            }
            self.adjust(moved, size);
        }
        self.last_profile.copy_from_slice(profile);
        self.last_gradients.copy_from_slice(gradients);
        self.has_looked = true;
    }

    /// Given the squared length that the step `moved`, and the squared `size` of the gradients.
    fn adjust(&mut self, moved: f64, size: f64) {
        let change: f64 = self.shares.iter().sum();
        let is_clear = change > ROUNDING * size && moved > 0.0;
        // Where the gradients stay the same, play may still have a long way to go.
        if !is_clear && moved * self.gains[0] <= ROUNDING {
            return;
        }
        let excess = if is_clear {
            ((change / moved).sqrt() * CAUTION - 1.0).clamp(0.0, GREATEST_GAIN)
        } else {
            0.0
        };
        let cut = excess / self.shares.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        for (gain, share) in self.gains.iter_mut().zip(&self.shares) {
            *gain = (*gain * GROWTH / (1.0 + cut * share)).clamp(LEAST_GAIN, GREATEST_GAIN);
        }
    }

    /// Multiplies `gradients` by the gains. On a simplex it first takes off their mean, so that a player
    /// to whom all actions in use are alike is not pushed.
    pub(super) fn scale(&self, profiles: &Profiles, profile: &[f64], gradients: &mut [f64]) {
        for ((set, place), unit) in profiles.players().zip(&self.units) {
            let weighted = place
                .clone()
                .map(|at| (self.gains[at] * self.mobility(profile[at]), gradients[at]));
            let (total, sum) = weighted
                .fold((0.0, 0.0), |(total, sum), (weight, g)| (total + weight, sum + weight * g));
            let mean = if matches!(set, StrategySet::Simplex(_)) { sum / total } else { 0.0 };
            place.for_each(|at| gradients[at] = unit * self.gains[at] * (gradients[at] - mean));
        }
    }
}
