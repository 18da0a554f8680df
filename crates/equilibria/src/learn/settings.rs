//! What a user asks of a learner, which requests are sound, and what they come to in full.

use serde::{Deserialize, Serialize};

use super::{Algorithm, Divergence, Interval, Regularizer, Schedule, Update};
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
    /// The rate η of the first step.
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
}

impl Settings {
    /// Fails unless the regularizer is defined on `set`.
    pub(super) fn check_set(&self, set: &StrategySet) -> Result<(), Error> {
        let Self { algorithm, regularizer, .. } = self;
        if *regularizer == Regularizer::Euclidean || matches!(set, StrategySet::Simplex(_)) {
            return Ok(());
        }
        Err(Error::input(format!(
            "{algorithm} with the {regularizer} regularizer is for probabilities, \
             and these strategies are points of a box"
        ))
        .with_help("on boxes, use the euclidean regularizer and divergence"))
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
        if !self.algorithm().has_slingshot() {
            (self.divergence, self.strength, self.interval) = (None, None, None);
        }
        self.order = self.order.filter(|_| self.divergence.is_some_and(Divergence::has_order));
        self
    }

    /// Fails if `self` has a setting that was dropped from all the `relevant` requests.
    pub(super) fn check_used(&self, relevant: &[Self]) -> Result<(), Error> {
        type IsGiven = fn(&Request) -> bool;
        let settings: [(&str, IsGiven, &str); 4] = [
            ("a divergence", |r| r.divergence.is_some(), "apmd and gabp"),
            ("a strength", |r| r.strength.is_some(), "apmd and gabp"),
            ("an interval", |r| r.interval.is_some(), "apmd and gabp"),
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
