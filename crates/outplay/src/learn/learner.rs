//! One player's learner, for the caller's own loop.

use outplay_base::Budget;
use outplay_equilibria::learn::{AnyLearner, Request};
use outplay_equilibria::smooth::{Profiles, Scale, Survey};
use serde::{Deserialize, Serialize};

use super::{
    Algorithm, Divergence, Interval, LearnerSettings, Regularizer, Schedule, SmoothGame,
    StrategySet, Update,
};
use crate::Error;

/// One player who learns: it takes the gradient of its payoff, and gives its next strategy.
///
/// It can be serialised, and the same version of this crate goes on from there.
///
/// ```
/// use outplay::{Divergence, Learner, StrategySet};
///
/// let apmd = Learner::builder().divergence(Divergence::Kl).smoothness(1.0);
/// let mut row = apmd.clone().start(&[0.9, 0.1]).build(StrategySet::Simplex(2))?;
/// let mut column = apmd.build(StrategySet::Simplex(2))?;
/// for _ in 0..1000 {
///     // Matching pennies: each sees what its two actions would earn.
///     let (x, y) = (row.strategy()[0] - 0.5, column.strategy()[0] - 0.5);
///     row.step(&[2.0 * y, -2.0 * y])?;
///     column.step(&[-2.0 * x, 2.0 * x])?;
/// }
/// assert!((row.strategy()[0] - 0.5).abs() < 1e-9);
/// # Ok::<(), outplay::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learner(AnyLearner);

impl Learner {
    /// The settings of a new learner, all at their defaults.
    pub fn builder() -> LearnerBuilder {
        LearnerBuilder::default()
    }

    /// The strategy to play now.
    pub fn strategy(&self) -> &[f64] {
        self.0.strategy()
    }

    /// Takes one step, given the `gradient` of the player's payoff at its present strategy, and
    /// gives the next strategy. Mirror descent allocates nothing in it.
    ///
    /// A gradient of the wrong length is an error, and so is a step that would overflow. Either
    /// leaves the learner as it was.
    pub fn step(&mut self, gradient: &[f64]) -> Result<&[f64], Error> {
        let (given, needed) = (gradient.len(), self.strategy().len());
        if given != needed {
            return Err(Error::input(format!("the gradient has length {given}, not {needed}")));
        }
        if self.0.step(gradient, None).is_ok() {
            return Ok(self.strategy());
        }
        Err(match gradient.iter().find(|g| !g.is_finite()) {
            Some(bad) => Error::input(format!("the gradient holds {bad}")),
            None => Error::input(format!("the learner diverged at step {}", self.steps() + 1))
                .with_help("lower the rate"),
        })
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.0.steps()
    }

    /// Its settings, with the defaults filled in.
    pub fn settings(&self) -> &LearnerSettings {
        self.0.settings()
    }

    /// The strategy toward which it is pulled, if its algorithm has one.
    pub fn slingshot(&self) -> Option<&[f64]> {
        self.0.slingshot()
    }

    /// Puts the slingshot at `strategy`. With [`Interval::Never`], nothing else moves it.
    pub fn set_slingshot(&mut self, strategy: &[f64]) -> Result<(), Error> {
        self.0.set_slingshot(strategy)
    }
}

/// The settings of a [`Learner`]. Their defaults are those of [`Learning`](super::Learning).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LearnerBuilder {
    request: Request,
    smoothness: Option<f64>,
    start: Option<Vec<f64>>,
}

/// A method for each setting of the request.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $value:ty,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: $value) -> Self {
            self.request.$name = Some($name);
            self
        }
    )*};
}

impl LearnerBuilder {
    settings! {
        /// The algorithm.
        algorithm: Algorithm,
        /// Mirror descent or FTRL.
        update: Update,
        /// The regularizer.
        regularizer: Regularizer,
        /// The divergence by which the slingshot pulls.
        divergence: Divergence,
        /// The order of an alpha or Rényi divergence.
        order: f64,
        /// The rate η.
        rate: f64,
        /// The strength μ of the slingshot.
        strength: f64,
        /// How often the slingshot moves.
        interval: Interval,
        /// Whether the rate decays.
        schedule: Schedule,
        /// The standard deviation of the noise that the gradients will carry. It only sets the
        /// default schedule: the learner adds none.
        noise: f64,
    }

    /// The constant L from which [`build`](Self::build) derives the defaults: the most that the
    /// gradients change for each unit that the profile moves. It is 1 unless given.
    pub fn smoothness(mut self, smoothness: f64) -> Self {
        self.smoothness = Some(smoothness);
        self
    }

    /// The first strategy, which is also the first slingshot. The default is the set's centre.
    pub fn start(mut self, strategy: &[f64]) -> Self {
        self.start = Some(strategy.to_vec());
        self
    }

    /// A learner who picks from `set`, or why these settings are unsound.
    pub fn build(&self, set: StrategySet) -> Result<Learner, Error> {
        self.on(&set, self.stated(&set)?.unwrap_or_else(|| Scale::stated(1.0, &set)))
    }

    /// A learner for `player`, counted from 0, with defaults measured on `game`.
    pub fn build_for(&self, game: &impl SmoothGame, player: usize) -> Result<Learner, Error> {
        let profiles = Profiles::of(game).map_err(Error::input)?;
        let Some((set, _)) = profiles.players().nth(player) else {
            let last = profiles.players().len() - 1;
            return Err(Error::input(format!("the players are 0 to {last}, not {player}")));
        };
        let measured = || {
            let survey = Survey::of(game, &profiles, &Budget::default())?;
            survey.scale()
        };
        self.on(set, self.stated(set)?.map_or_else(measured, Ok)?)
    }

    fn stated(&self, set: &StrategySet) -> Result<Option<Scale>, Error> {
        match self.smoothness {
            Some(bad) if !bad.is_normal() || bad < 0.0 => {
                Err(Error::input(format!("the smoothness must be a number above 0, not {bad}")))
            }
            given => Ok(given.map(|smoothness| Scale::stated(smoothness, set))),
        }
    }

    fn on(&self, set: &StrategySet, scale: Scale) -> Result<Learner, Error> {
        let settings = self.request.settle_alone(&scale)?;
        let alone = Profiles::new(vec![set.clone()]).map_err(Error::input)?;
        let start = self.start.clone().unwrap_or_else(|| set.centre());
        AnyLearner::new(&settings, &alone, &start).map(Learner)
    }
}
