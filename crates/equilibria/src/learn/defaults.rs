//! The numbers that a user left out, derived from the game's scale.
//!
//! Let L be the game's smoothness in the regularizer's geometry, and let the pull m be the strength
//! times the divergence's curvature in it. Near the perturbed equilibrium of a zero-sum game, a
//! step multiplies each mode by 1 − η m + i η σ, for some σ up to L. That contracts fastest at
//! η = m / (m² + L²). Any rate under twice that contracts, which leaves room for an L that was
//! estimated low.

use super::{
    Algorithm, Divergence, Feedback, Interval, Regularizer, Request, Schedule, Settings, Update,
};
use crate::Error;
use crate::smooth::Scale;

/// The slingshot moves when the distance to the perturbed equilibrium has shrunk by about e to
/// this power. It makes no default interval a half, whose rounding would depend on the unit.
const SETTLING: f64 = 2.4;

/// η L for the optimistic methods, which is under the 1/2 that OGD's analysis allows.
const OPTIMISTIC: f64 = 0.4;

/// η L for plain mirror descent, which no rate makes converge; at this one its orbits are smooth.
const PLAIN: f64 = 0.1;

/// The pull as a share of the smoothness where the rate adapts, and so no mode stays slow.
const ADAPTIVE_SHARE: f64 = 0.5;

/// What the defaults know of a regularizer.
struct Geometry {
    /// Its curvature is 1 / p to this power.
    power: i32,
    smoothness: f64,
    /// The default pull, as a share of the smoothness.
    share: f64,
    /// How many times longer than in the Euclidean geometry a decaying rate is kept up.
    patience: f64,
}

impl Geometry {
    /// Away from the Euclidean geometry L is reached only when two actions hold all the probability,
    /// so most modes are far slower. They are served by a weaker pull and a later decay, whose
    /// sizes were tuned on biased rock-paper-scissors and on random games.
    fn of(regularizer: Regularizer, scale: &Scale) -> Self {
        let (power, smoothness, share, patience) = match regularizer {
            Regularizer::Euclidean => (0, scale.euclidean, 0.5, 1.0),
            Regularizer::Entropy => (1, scale.entropic, 0.25, 20.0),
            // On a simplex the barrier is at least twice as convex as entropy.
            Regularizer::LogBarrier => (2, scale.entropic / 2.0, 0.125, 100.0),
        };
        Self { power, smoothness, share, patience }
    }
}

/// The smoothness by which the first rate is set.
pub(super) fn first_smoothness(regularizer: Regularizer, scale: &Scale) -> f64 {
    Geometry::of(regularizer, scale).smoothness
}

/// The numbers of a learner with a slingshot.
struct SlingshotSettings {
    rate: f64,
    strength: f64,
    interval: Interval,
    /// The time scale within which the rate must decay to stay stable, if it must.
    deadline: Option<f64>,
}

impl Request {
    /// The settings of all the players of a game of this `scale`, or why the request is unsound.
    pub fn settle(&self, scale: &Scale) -> Result<Settings, Error> {
        self.settled(scale, true)
    }

    /// The same for one player, who does not see the others move and so cannot measure the smoothness.
    pub fn settle_alone(&self, scale: &Scale) -> Result<Settings, Error> {
        self.settled(scale, false).map(|settings| Settings { alternate: false, ..settings })
    }

    fn settled(&self, scale: &Scale, sees_all: bool) -> Result<Settings, Error> {
        self.check_numbers()?;
        self.check_used(&[self.relevant()])?;
        self.check_pairing()?;
        let (algorithm, regularizer) = (self.algorithm(), self.regularizer());
        let divergence = self.divergence();
        let order = divergence.filter(|d| d.has_order()).map(|_| self.order.unwrap_or(0.5));
        let mut geometry = Geometry::of(regularizer, scale);
        let (noise, feedback) =
            (self.noise.unwrap_or(0.0), self.feedback.unwrap_or(Feedback::Full));
        // A sampled payoff is divided by the probability of its action.
        let sampled =
            if scale.is_tree { 1.0 } else { (scale.dimension as f64).sqrt() } * scale.entropic;
        let doubt = noise + if feedback == Feedback::Bandit { sampled } else { 0.0 };
        let alternate = self.alternate.unwrap_or(
            doubt == 0.0 && (algorithm.matches_regrets() || scale.is_tree && algorithm.has_rate()),
        );
        let adapts = self.adapts(scale, (sees_all, alternate), doubt > 0.0)?;
        if adapts {
            geometry.share = ADAPTIVE_SHARE;
        }
        let pulled = divergence.map(|divergence| match algorithm {
            Algorithm::RmPlus => self.slingshot_for_regrets(scale),
            _ if scale.is_tree => self.slingshot_in_tree(scale, alternate && doubt == 0.0),
            _ => self.slingshot_settings(divergence, order, &geometry, scale),
        });
        let deadline = pulled.as_ref().and_then(|pulled| pulled.deadline);
        let schedule = self.schedule.unwrap_or(match self.rate.is_none() && algorithm.has_rate() {
            _ if adapts => Schedule::Adaptive,
            true if doubt > 0.0 || deadline.is_some() => Schedule::Decaying,
            _ => Schedule::Constant,
        });
        // The clearer the signal, the longer it is before noise outweighs the distance left.
        let clarity = if doubt > 0.0 { geometry.smoothness * scale.width / doubt } else { 1e3 };
        let patience = if scale.is_tree {
            40.0 + clarity / 5.0
        } else {
            geometry.patience * (40.0 + 2.0 * clarity)
        };
        let decay_steps = patience.min(deadline.unwrap_or(1e18)).max(1.0);
        let unpulled = || self.rate.unwrap_or(baseline(algorithm) / geometry.smoothness);
        let interval = pulled.as_ref().map(|pulled| self.interval.unwrap_or(pulled.interval));
        Ok(Settings {
            algorithm,
            update: self.update.unwrap_or(Update::Md),
            regularizer,
            divergence,
            order,
            rate: pulled.as_ref().map_or_else(unpulled, |pulled| pulled.rate),
            strength: pulled.map(|pulled| pulled.strength),
            interval,
            interval_grows: schedule == Schedule::Decaying
                && self.interval.is_none()
                && matches!(interval, Some(Interval::Every(_))),
            schedule,
            decay_steps: (schedule == Schedule::Decaying).then_some(decay_steps),
            noise,
            feedback,
            alternate,
            average: self.average.unwrap_or(false),
        })
    }

    /// Whether the rate adapts, as it does by default wherever it can.
    fn adapts(
        &self,
        scale: &Scale,
        (sees_all, alternate): (bool, bool),
        is_noisy: bool,
    ) -> Result<bool, Error> {
        let algorithm = self.algorithm();
        let is_lazy =
            self.update == Some(Update::Ftrl) && self.regularizer() == Regularizer::Euclidean;
        // These pulls fade, or grow without bound, on an action that is dying out.
        let pull_holds = !matches!(
            (self.regularizer(), self.divergence()),
            (
                Regularizer::Entropy,
                Some(Divergence::Euclidean | Divergence::ItakuraSaito | Divergence::ChiSquared)
            ) | (Regularizer::LogBarrier, Some(Divergence::Euclidean | Divergence::ChiSquared))
        );
        let may_adapt = match scale.is_tree {
            true => alternate && algorithm == Algorithm::Apmd,
            false => {
                !is_lazy && pull_holds && (algorithm.has_slingshot() || algorithm.is_optimistic())
            }
        };
        let may_adapt = may_adapt && sees_all && !is_noisy && algorithm.has_rate();
        match self.schedule {
            Some(Schedule::Adaptive) if !may_adapt => Err(Error::input(format!(
                "the rate of {algorithm} cannot adapt here: that needs exact gradients of all the players, and settings that converge"
            ))),
            Some(schedule) => Ok(schedule == Schedule::Adaptive),
            // The strength would change too, and with it where a slingshot that never moves leads.
            None => Ok(may_adapt
                && self.rate.is_none()
                && self.strength.is_none()
                && self.interval != Some(Interval::Never)),
        }
    }

    /// The slingshot of regret matching, whose numbers were tuned on the built-in trees.
    fn slingshot_for_regrets(&self, scale: &Scale) -> SlingshotSettings {
        let strength = self.strength.unwrap_or(0.02 * scale.entropic);
        SlingshotSettings { rate: 0.0, strength, interval: Interval::Every(100), deadline: None }
    }

    /// The slingshot of dilated steps, tuned likewise. Players who move in turn do not spiral
    /// outward, so they take longer steps under a weaker pull.
    fn slingshot_in_tree(&self, scale: &Scale, is_stable: bool) -> SlingshotSettings {
        let (length, damping, interval) =
            if is_stable { (2.0, 0.01, 100) } else { (0.4, 0.03, 80) };
        let rate = self.rate.unwrap_or(length / scale.entropic);
        let strength = self.strength.unwrap_or(damping / rate);
        SlingshotSettings { rate, strength, interval: Interval::Every(interval), deadline: None }
    }

    /// The rate, strength and interval, each fitted to those that were given.
    fn slingshot_settings(
        &self,
        divergence: Divergence,
        order: Option<f64>,
        geometry: &Geometry,
        scale: &Scale,
    ) -> SlingshotSettings {
        // The divergence's curvature over the regularizer's is factor / p to the power `excess`.
        // Where that falls with p, take it at ½. Where it has no bound, take it at the centre.
        let (factor, power) = divergence.curvature(order.unwrap_or_default());
        let excess = power - geometry.power;
        let stiff = excess > 0;
        let curvature = factor * (if stiff { scale.dimension as f64 } else { 2.0 }).powi(excess);
        let smoothness = geometry.smoothness;
        let usual = smoothness * geometry.share / if stiff { 2.0 } else { 1.0 };
        let pull = match (self.strength, self.rate) {
            (Some(strength), _) => strength * curvature,
            (None, Some(rate)) => usual.min(0.5 / rate),
            (None, None) => usual,
        };
        let best = pull / pull.hypot(smoothness) / pull.hypot(smoothness);
        let rate = self.rate.unwrap_or(if best > 0.0 { best } else { PLAIN / smoothness });
        // A slingshot that moved at every step would never pull.
        let steps = (SETTLING / (rate * pull)).round().max(2.0);
        SlingshotSettings {
            rate,
            strength: self.strength.unwrap_or(pull / curvature),
            interval: if steps < 1e18 { Interval::Every(steps as u64) } else { Interval::Never },
            // Each slingshot adds up to 2 L to the pull on an action that is dying out, so any
            // constant rate overshoots in the end. With this decay, η times that pull stays under 2.
            deadline: stiff.then(|| (2.0 * steps / (rate * smoothness)).min(1e18)),
        }
    }
}

fn baseline(algorithm: Algorithm) -> f64 {
    match algorithm {
        _ if !algorithm.has_rate() => 0.0,
        _ if algorithm.is_optimistic() => OPTIMISTIC,
        _ => PLAIN,
    }
}
