//! What a user asks of a learner, which requests are sound, and what they come to in full.

use serde::{Deserialize, Serialize};

use super::{Algorithm, Divergence, Feedback, Interval, Regularizer, Schedule, Update};
use crate::Error;
use crate::smooth::StrategySet;

/// Everything that decides a learner's steps, with the defaults filled in. A setting that the
/// algorithm does not have is `None`, and is left out of the JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The rule.
    pub algorithm: Algorithm,
    /// Mirror descent, or follow the regularized leader.
    pub update: Update,
    /// The geometry of the steps.
    pub regularizer: Regularizer,
    /// How the slingshot pulls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence: Option<Divergence>,
    /// The order of an alpha or Rényi divergence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<f64>,
    /// The rate η of the first step. It is 0 if the algorithm [has none](Algorithm::has_rate).
    #[serde(default, skip_serializing_if = "is_zero")]
    pub rate: f64,
    /// The strength μ of the slingshot's pull.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<f64>,
    /// When the slingshot moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Interval>,
    /// Whether the interval lengthens as the rate decays, so that each covers as much ground as
    /// the first. An interval that the user gave never does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interval_grows: bool,
    /// How the rate changes.
    pub schedule: Schedule,
    /// The time scale of a [decaying](Schedule::Decaying) rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decay_steps: Option<f64>,
    /// The standard deviation of the noise in each coordinate of a gradient.
    pub noise: f64,
    /// What the players see.
    pub feedback: Feedback,
    /// Whether the players move one after another, each seeing what those before have just done.
    pub alternate: bool,
    /// Whether the average of the strategies so far is reported, and not the last.
    pub average: bool,
}

fn is_zero(rate: &f64) -> bool {
    *rate == 0.0
}

impl Settings {
    pub(super) fn is_noisy(&self) -> bool {
        self.noise > 0.0 || self.feedback == Feedback::Bandit
    }

    /// Fails unless the regularizer is defined on `set`.
    pub(super) fn check_set(&self, set: &StrategySet) -> Result<(), Error> {
        let Self { algorithm, regularizer, divergence, .. } = *self;
        let on_box = |what: String| {
            Err(Error::input(format!(
                "{what} is for probabilities, and these strategies are points of a box"
            )))
        };
        let is_dilated = matches!(
            (regularizer, divergence),
            (Regularizer::Euclidean, _) | (Regularizer::Entropy, None | Some(Divergence::Kl))
        );
        match set {
            StrategySet::Box(_) if !algorithm.has_rate() => on_box(algorithm.to_string()),
            StrategySet::Box(_) if self.feedback == Feedback::Bandit => {
                on_box("bandit feedback".into())
            }
            StrategySet::Box(_) if regularizer != Regularizer::Euclidean => {
                on_box(format!("{algorithm} with the {regularizer} regularizer")).map_err(|error| {
                    error.with_help("on boxes, use the euclidean regularizer and divergence")
                })
            }
            StrategySet::Tree(_) if matches!(algorithm, Algorithm::Gabp | Algorithm::Aog) => {
                Err(Error::input(format!("{algorithm} has no form for game trees")))
            }
            StrategySet::Tree(_) if !is_dilated || self.update == Update::Ftrl => {
                Err(Error::input(
                    "on game trees there is only mirror descent, with the euclidean divergence or with kl",
                ))
            }
            _ => Ok(()),
        }
    }

    /// The share of the first rate that is left after so many `steps`.
    #[inline(always)]
    pub(super) fn pace(&self, steps: u64) -> f64 {
        self.decay_steps.map_or(1.0, |scale| scale / (scale + steps as f64))
    }
}

/// The [`Settings`] that a user gave. Each `None` is left to its default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the fields are those of `Settings`")]
pub struct Request {
    pub algorithm: Option<Algorithm>,
    pub update: Option<Update>,
    pub regularizer: Option<Regularizer>,
    pub divergence: Option<Divergence>,
    pub order: Option<f64>,
    pub rate: Option<f64>,
    pub strength: Option<f64>,
    pub interval: Option<Interval>,
    pub schedule: Option<Schedule>,
    pub noise: Option<f64>,
    pub feedback: Option<Feedback>,
    pub alternate: Option<bool>,
    pub average: Option<bool>,
}

impl Request {
    pub(super) fn algorithm(&self) -> Algorithm {
        self.algorithm.unwrap_or(Algorithm::Apmd)
    }

    /// The one given, or else the algorithm's own, or else one that suits the divergence.
    pub(super) fn regularizer(&self) -> Regularizer {
        self.regularizer.or(self.algorithm().regularizer()).unwrap_or(match self.divergence {
            None | Some(Divergence::Euclidean) => Regularizer::Euclidean,
            Some(Divergence::ItakuraSaito) => Regularizer::LogBarrier,
            Some(_) => Regularizer::Entropy,
        })
    }

    /// The one given, or else the regularizer's own Bregman divergence.
    pub(super) fn divergence(&self) -> Option<Divergence> {
        let bregman = match self.regularizer() {
            Regularizer::Euclidean => Divergence::Euclidean,
            Regularizer::Entropy => Divergence::Kl,
            Regularizer::LogBarrier => Divergence::ItakuraSaito,
        };
        self.algorithm().has_slingshot().then(|| self.divergence.unwrap_or(bregman))
    }

    /// The same request without the settings that its algorithm does not have.
    pub(super) fn relevant(mut self) -> Self {
        if !self.algorithm().has_rate() {
            (self.update, self.regularizer, self.divergence, self.rate, self.schedule) =
                Default::default();
        }
        if !self.algorithm().has_slingshot() {
            (self.divergence, self.strength, self.interval) = (None, None, None);
        }
        self.order = self.order.filter(|_| self.divergence.is_some_and(Divergence::has_order));
        self
    }

    /// Fails if `self` has a setting that was dropped from all the `relevant` requests.
    pub(super) fn check_used(&self, relevant: &[Self]) -> Result<(), Error> {
        const MIRROR: &str = "the kinds of mirror descent";
        type IsGiven = fn(&Request) -> bool;
        let settings: [(&str, IsGiven, &str); 8] = [
            ("an update", |r| r.update.is_some(), MIRROR),
            ("a regularizer", |r| r.regularizer.is_some(), MIRROR),
            ("a rate", |r| r.rate.is_some(), MIRROR),
            ("a schedule", |r| r.schedule.is_some(), MIRROR),
            ("a divergence", |r| r.divergence.is_some(), "apmd and gabp"),
            ("a strength", |r| r.strength.is_some(), "apmd, gabp and rm+"),
            ("an interval", |r| r.interval.is_some(), "apmd, gabp and rm+"),
            ("an order", |r| r.order.is_some(), "the divergences alpha and renyi"),
        ];
        match settings.into_iter().find(|(_, given, _)| given(self) && !relevant.iter().any(given))
        {
            Some((setting, _, users)) => {
                Err(Error::input(format!("{setting} was given, and only {users} have one")))
            }
            None => Ok(()),
        }
    }

    /// Fails if a number is out of its range.
    pub(super) fn check_numbers(&self) -> Result<(), Error> {
        let check = |name: &str, value: Option<f64>, range: &str, allowed: fn(f64) -> bool| {
            let refuse = |bad| Err(Error::input(format!("the {name} must be {range}, not {bad}")));
            value.filter(|&value| !value.is_finite() || !allowed(value)).map_or(Ok(()), refuse)
        };
        check("rate", self.rate, "a number above 0", |rate| rate > 0.0)?;
        check("strength", self.strength, "a number from 0 up", |strength| strength >= 0.0)?;
        check("noise", self.noise, "a number from 0 up", |noise| noise >= 0.0)?;
        check("order", self.order, "above 0 and below 1", |order| 0.0 < order && order < 1.0)?;
        match self.interval {
            Some(Interval::Every(0)) => Err(Error::input("the interval must be at least 1 step")),
            _ => Ok(()),
        }
    }

    /// Fails, with the reason, if the parts do not go together.
    pub(super) fn check_pairing(&self) -> Result<(), Error> {
        let (algorithm, regularizer) = (self.algorithm(), self.regularizer());
        if let Some(own) = algorithm.regularizer().filter(|&own| own != regularizer) {
            return Err(Error::input(format!(
                "{algorithm} is defined with the {own} regularizer, not with {regularizer}"
            ))
            .with_help("apmd and md take any regularizer"));
        }
        if self.update == Some(Update::Ftrl)
            && matches!(algorithm, Algorithm::Gabp | Algorithm::Aog)
        {
            return Err(Error::input(format!(
                "{algorithm} is defined by projected steps, and has no ftrl form"
            )));
        }
        match self.divergence().filter(|&divergence| divergence != Divergence::Euclidean) {
            Some(divergence) if algorithm == Algorithm::Gabp => Err(Error::input(format!(
                "gabp is defined with the euclidean divergence, not with {divergence}"
            ))),
            Some(divergence) if regularizer == Regularizer::Euclidean => {
                Err(Error::input(format!(
                    "the euclidean regularizer makes probabilities exactly 0, \
                 where the {divergence} divergence has no gradient"
                ))
                .with_help("use it with the entropy or log-barrier regularizer"))
            }
            _ => Ok(()),
        }
    }
}
