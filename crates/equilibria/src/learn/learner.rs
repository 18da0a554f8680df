//! The step of mirror descent on simplices and boxes: gradients go in, and the next strategies come out.

use pulp::{Arch, Simd, WithSimd};
use serde::{Deserialize, Serialize};

use super::regularizer::Point;
use super::vector::{apply, merge, sum};
use super::{Algorithm, Interval, Regularizer, Settings};
use crate::Error;
use crate::smooth::Profiles;

/// Steps of this length or more count as divergence. Shorter ones can never add up to overflow.
pub(super) const RUNAWAY: f64 = 1e100;

/// A step was refused, since it was not finite or nearly so. The learner is as it was before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diverged;

/// The state of one player, or of several with the same settings, whose strategies and gradients are
/// then laid end to end. Each learns as they would alone; together their loops are longer and faster.
///
/// Every kind of mirror descent is this one step with some of its parts left out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learner {
    settings: Settings,
    profiles: Profiles,
    #[serde(skip, default = "Arch::new")]
    arch: Arch,
    steps: u64,
    start: Vec<f64>,
    played: Point,
    /// The point that an optimistic learner moves; it plays one step beyond.
    hidden: Option<Point>,
    slingshot: Option<Slingshot>,
    /// Room for a step, so that taking one allocates nothing.
    push: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Slingshot {
    point: Point,
    /// How many there have been, counting this one.
    number: u64,
    /// How much of the interval has passed.
    age: f64,
}

impl Learner {
    /// A learner that first plays `start`, which is also its first slingshot.
    pub fn new(settings: &Settings, profiles: &Profiles, start: &[f64]) -> Result<Self, Error> {
        profiles.players().try_for_each(|(set, _)| settings.check_set(set))?;
        let played = admit("the start", start, profiles, settings.regularizer)?;
        let slingshot = || Slingshot { point: played.clone(), number: 1, age: 0.0 };
        Ok(Self {
            settings: settings.clone(),
            profiles: profiles.clone(),
            arch: Arch::new(),
            steps: 0,
            start: played.strategy.clone(),
            hidden: settings.algorithm.is_optimistic().then(|| played.clone()),
            slingshot: settings.algorithm.has_slingshot().then(slingshot),
            push: vec![0.0; start.len()],
            played,
        })
    }

    /// The strategy to play now.
    pub fn strategy(&self) -> &[f64] {
        &self.played.strategy
    }

    /// What it was made from.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The slingshot, if the algorithm has one.
    pub fn slingshot(&self) -> Option<&[f64]> {
        self.slingshot.as_ref().map(|slingshot| slingshot.point.strategy.as_slice())
    }

    /// Puts the slingshot at `strategy`. Its own timing goes on unchanged.
    pub fn set_slingshot(&mut self, strategy: &[f64]) -> Result<(), Error> {
        let Some(slingshot) = &mut self.slingshot else {
            return Err(Error::input(format!("{} has no slingshot", self.settings.algorithm)));
        };
        slingshot.point =
            admit("the slingshot", strategy, &self.profiles, self.settings.regularizer)?;
        Ok(())
    }

    /// Takes one step, given the `gradient` of the player's payoff at the present strategy.
    ///
    /// # Panics
    ///
    /// If `gradient` is not as long as the strategy.
    pub fn step(&mut self, gradient: &[f64]) -> Result<(), Diverged> {
        self.step_with_gains(gradient, None)
    }

    /// The same for a gradient that may have been multiplied by [`gains`](super::smoothness).
    pub(super) fn step_with_gains(
        &mut self,
        gradient: &[f64],
        gains: Option<&[f64]>,
    ) -> Result<(), Diverged> {
        assert_eq!(gradient.len(), self.push.len(), "a gradient is as long as its strategy");
        self.arch.dispatch(Step(self, gradient, gains))
    }

    /// Shortens the push on any action whose probability it would change by more than a few times. The
    /// gain of an action that is hardly played has not been put to the test.
    fn restrain(&mut self) {
        match self.settings.regularizer {
            Regularizer::Euclidean => {}
            Regularizer::Entropy => apply(&mut self.push, |push| push.clamp(-1.0, 1.0)),
            Regularizer::LogBarrier => merge(&mut self.push, &self.played.strategy, |push, p| {
                push.clamp(-0.5 / p, 0.5 / p)
            }),
        }
    }

    /// Sets the push to η (g − μ ∇G(p, s)).
    #[inline(always)]
    fn aim(&mut self, gradient: &[f64], rate: f64) -> Result<(), Diverged> {
        let Settings { regularizer, divergence, order, strength, .. } = self.settings;
        let push = &mut self.push;
        match (&self.slingshot, divergence, strength) {
            (Some(slingshot), Some(divergence), Some(strength)) => {
                let (order, points) = (order.unwrap_or_default(), (&self.played, &slingshot.point));
                divergence.gradient(order, regularizer, &self.profiles, points, push);
                merge(push, gradient, |pull, g| rate * (g - strength * pull));
            }
            _ => merge(push, gradient, |_, g| rate * g),
        }
        if sum(push, f64::abs) < RUNAWAY { Ok(()) } else { Err(Diverged) }
    }

    /// Pushes the hidden point, if there is one, and then the played one from there.
    #[inline(always)]
    fn advance(&mut self, gains: Option<&[f64]>) {
        let Self { settings, profiles, start, played, push, .. } = self;
        let Settings { algorithm, regularizer, update, .. } = *settings;
        let anchor = |step: u64| (algorithm == Algorithm::Aog).then_some((&**start, step));
        let respond = {
            #[inline(always)]
            |point: &mut Point| match gains {
                Some(gains) => point.respond_with_gains(profiles, regularizer, gains),
                None => point.respond(profiles, regularizer, update),
            }
        };
        if let Some(hidden) = &mut self.hidden {
            shift(&mut hidden.score, push, anchor(self.steps));
            respond(hidden);
            played.score.copy_from_slice(&hidden.score);
        }
        shift(&mut played.score, push, anchor(self.steps + 1));
        respond(played);
    }

    /// Moves the slingshot to the new strategy, if this step ended an interval.
    #[inline(always)]
    fn age_slingshot(&mut self, pace: f64) {
        let (Some(slingshot), Some(Interval::Every(interval))) =
            (&mut self.slingshot, self.settings.interval)
        else {
            return;
        };
        slingshot.age += if self.settings.interval_grows { pace } else { 1.0 };
        if slingshot.age < interval as f64 {
            return;
        }
        slingshot.age = 0.0;
        slingshot.number += 1;
        slingshot.point.copy_from(&self.played);
        if self.settings.algorithm == Algorithm::Gabp {
            approach(&mut slingshot.point.strategy, &self.start, slingshot.number + 1);
        }
    }
}

/// One step, inlined whole so that it is compiled anew for each instruction set.
struct Step<'a>(&'a mut Learner, &'a [f64], Option<&'a [f64]>);

impl WithSimd for Step<'_> {
    type Output = Result<(), Diverged>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let Self(learner, gradient, gains) = self;
        let pace = learner.settings.pace(learner.steps);
        learner.aim(gradient, pace * learner.settings.rate)?;
        learner.steps += 1;
        if gains.is_some() {
            learner.restrain();
        }
        learner.advance(gains);
        learner.age_slingshot(pace);
        Ok(())
    }
}

/// Adds `push` to `score`, after going 1/t of the way to the `anchor` if there is one.
#[inline(always)]
fn shift(score: &mut [f64], push: &[f64], anchor: Option<(&[f64], u64)>) {
    if let Some((start, t)) = anchor {
        approach(score, start, t);
    }
    merge(score, push, |z, push| z + push);
}

/// Moves `point` 1/t of the way to `target`.
#[inline(always)]
fn approach(point: &mut [f64], target: &[f64], t: u64) {
    let share = 1.0 / t as f64;
    merge(point, target, |x, target| x + share * (target - x));
}

pub(super) fn admit(
    what: &str,
    strategy: &[f64],
    profiles: &Profiles,
    regularizer: Regularizer,
) -> Result<Point, Error> {
    let blame = |fault| Error::input(format!("{what} {fault}"));
    if strategy.len() != profiles.dimension() {
        return Err(blame(format!("has length {}, not {}", strategy.len(), profiles.dimension())));
    }
    let parts = profiles.players().map(|(set, place)| set.admit(&strategy[place]));
    let strategy = parts.collect::<Result<Vec<_>, _>>().map_err(blame)?.concat();
    let point = Point::new(strategy, profiles, regularizer);
    if point.score.iter().all(|z| z.is_finite()) {
        return Ok(point);
    }
    Err(Error::input(format!("{what} has a probability of 0, which {regularizer} can never leave"))
        .with_help("make every probability positive, or use the euclidean regularizer"))
}

#[cfg(test)]
mod tests;
