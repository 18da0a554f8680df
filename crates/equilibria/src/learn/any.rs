//! One type for both kinds of learner: mirror descent, and those that go by information sets.

use serde::{Deserialize, Serialize};

use super::local::Local;
use super::{Diverged, Learner, Settings};
use crate::Error;
use crate::smooth::{Profiles, StrategySet};

/// The learner that some settings ask for. Its methods are those of [`Learner`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum AnyLearner {
    /// Mirror descent on simplices and boxes.
    Mirror(Learner),
    /// Any learner on a tree, and those that have no rate.
    Local(Local),
}

#[expect(missing_docs, reason = "they are documented there")]
impl AnyLearner {
    /// Whether one learner can serve all of `profiles`. Otherwise each player needs their own.
    pub(super) fn serves_all(settings: &Settings, profiles: &Profiles) -> bool {
        settings.algorithm.has_rate()
            && profiles.players().all(|(set, _)| !matches!(set, StrategySet::Tree(_)))
    }

    pub fn new(settings: &Settings, profiles: &Profiles, start: &[f64]) -> Result<Self, Error> {
        match Self::serves_all(settings, profiles) {
            true => Learner::new(settings, profiles, start).map(Self::Mirror),
            false => Local::new(settings, profiles, start).map(Self::Local),
        }
    }

    #[inline]
    pub fn strategy(&self) -> &[f64] {
        match self {
            Self::Mirror(learner) => learner.strategy(),
            Self::Local(learner) => &learner.strategy,
        }
    }

    pub fn settings(&self) -> &Settings {
        match self {
            Self::Mirror(learner) => learner.settings(),
            Self::Local(learner) => &learner.settings,
        }
    }

    pub fn steps(&self) -> u64 {
        match self {
            Self::Mirror(learner) => learner.steps(),
            Self::Local(learner) => learner.steps,
        }
    }

    pub fn slingshot(&self) -> Option<&[f64]> {
        match self {
            Self::Mirror(learner) => learner.slingshot(),
            Self::Local(learner) => {
                learner.settings.algorithm.has_slingshot().then_some(&learner.slingshot)
            }
        }
    }

    pub fn set_slingshot(&mut self, strategy: &[f64]) -> Result<(), Error> {
        match self {
            Self::Local(learner) if learner.settings.algorithm.has_slingshot() => {
                learner.set_slingshot(strategy)
            }
            Self::Local(learner) => {
                Err(Error::input(format!("{} has no slingshot", learner.settings.algorithm)))
            }
            Self::Mirror(learner) => learner.set_slingshot(strategy),
        }
    }

    #[inline]
    pub fn step(&mut self, gradient: &[f64], gains: Option<&[f64]>) -> Result<(), Diverged> {
        match self {
            Self::Mirror(learner) => learner.step_with_gains(gradient, gains),
            Self::Local(learner) => learner.step(gradient),
        }
    }
}
