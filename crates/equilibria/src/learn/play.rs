//! All the players of a game, learning.

use std::borrow::Cow;
use std::ops::Range;

use super::defaults::first_smoothness;
use super::feedback::Observer;
use super::smoothness::Smoothness;
use super::{AnyLearner, Diverged, Schedule, Settings};
use crate::Error;
use crate::smooth::{Profiles, SmoothGame, StrategySet, Survey};

/// A game in play. In each step all players see the same profile and then move, unless they alternate.
pub struct Play<'a> {
    game: &'a dyn SmoothGame,
    profiles: &'a Profiles,
    /// One for all the players or one for each, with the place of its strategy.
    learners: Vec<(AnyLearner, Range<usize>)>,
    alternate: bool,
    observer: Observer<'a>,
    smoothness: Option<Smoothness>,
    average: Option<Average>,
    steps: u64,
    /// What the players play now, if each has a learner.
    played: Vec<f64>,
    gradients: Vec<f64>,
}

/// The weighted mean of the profiles so far. In a tree it is that of their plans.
struct Average {
    /// Step t has the weight t to this power.
    power: i32,
    total_weight: f64,
    mean: Vec<f64>,
    /// Room for one plan.
    plan: Vec<f64>,
}

impl Average {
    fn add(&mut self, profiles: &Profiles, profile: &[f64], step: u64) {
        let weight = (step as f64).powi(self.power);
        self.total_weight += weight;
        let share = weight / self.total_weight;
        for (set, place) in profiles.players() {
            let mut point = &profile[place.clone()];
            if let StrategySet::Tree(tree) = set {
                tree.realise(point, &mut self.plan);
                point = &self.plan[1..];
            }
            self.mean[place]
                .iter_mut()
                .zip(point)
                .for_each(|(mean, x)| *mean += share * (x - *mean));
        }
    }

    fn profile(&self, profiles: &Profiles) -> Vec<f64> {
        profiles.build(|set, place| match set {
            StrategySet::Tree(tree) => tree.behaviour(&[&[1.0], &self.mean[place]].concat()),
            _ => self.mean[place].to_vec(),
        })
    }
}

impl<'a> Play<'a> {
    /// Gives each player a learner with `settings` at the profile `start`. `seed` is the noise's.
    pub fn new(
        game: &'a dyn SmoothGame,
        profiles: &'a Profiles,
        settings: &Settings,
        start: &[f64],
        seed: u64,
    ) -> Result<Self, Error> {
        let alone = |(set, place): (&StrategySet, Range<usize>)| {
            let own = Profiles::new(vec![set.clone()]).map_err(Error::input)?;
            Ok((AnyLearner::new(settings, &own, &start[place.clone()])?, place))
        };
        let learners = match AnyLearner::serves_all(settings, profiles) && !settings.alternate {
            true => vec![(AnyLearner::new(settings, profiles, start)?, 0..start.len())],
            false => profiles.players().map(alone).collect::<Result<_, Error>>()?,
        };
        let average = || Average {
            power: settings.algorithm.averaging_power(),
            total_weight: 0.0,
            mean: profiles.build(|set, place| set.linear(&start[place])),
            plan: vec![0.0; start.len() + 1],
        };
        Ok(Self {
            game,
            profiles,
            played: learners.iter().flat_map(|(learner, _)| learner.strategy()).copied().collect(),
            learners,
            alternate: settings.alternate,
            observer: Observer::new(game, profiles, settings, seed),
            smoothness: None,
            average: settings.average.then(average),
            steps: 0,
            gradients: vec![0.0; start.len()],
        })
    }

    /// Lets an adaptive rate start from the `survey` of the game. In a tree each learner adapts its own.
    #[must_use]
    pub fn adapting(mut self, survey: &Survey) -> Self {
        let settings = self.learners[0].0.settings();
        let scale =
            survey.scale.filter(|scale| settings.schedule == Schedule::Adaptive && !scale.is_tree);
        self.smoothness = scale.map(|scale| {
            let first = first_smoothness(settings.regularizer, &scale);
            Smoothness::new(settings, first, &survey.units, self.played.len())
        });
        self
    }

    /// Takes so many `steps`. Mirror descent allocates nothing in them. If one diverges, the learner
    /// whose step that was stays as it was.
    pub fn advance(&mut self, steps: u64) -> Result<(), Diverged> {
        let (players, is_joint) = (self.profiles.players().len(), self.learners.len() == 1);
        for _ in 0..steps {
            for (turn, (learner, place)) in self.learners.iter_mut().enumerate() {
                if turn == 0 || self.alternate {
                    let profile = if is_joint { learner.strategy() } else { &self.played };
                    let seeing = if self.alternate { turn..turn + 1 } else { 0..players };
                    self.observer.observe(seeing, profile, &mut self.gradients);
                    if let Some(smoothness) = &mut self.smoothness {
                        if turn == 0 {
                            smoothness.observe(self.profiles, profile, &self.gradients);
                        }
                        smoothness.scale(self.profiles, profile, &mut self.gradients);
                    }
                }
                let gains =
                    self.smoothness.as_ref().map(|smoothness| &smoothness.gains[place.clone()]);
                learner.step(&self.gradients[place.clone()], gains)?;
                if !is_joint {
                    self.played[place.clone()].copy_from_slice(learner.strategy());
                }
            }
            self.steps += 1;
            if let Some(average) = &mut self.average {
                let played = if is_joint { self.learners[0].0.strategy() } else { &self.played };
                average.add(self.profiles, played, self.steps);
            }
        }
        Ok(())
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What the players play now.
    pub fn last(&self) -> &[f64] {
        if let [(only, _)] = &self.learners[..] { only.strategy() } else { &self.played }
    }

    /// The profile that is reported: the last, or else the average.
    pub fn profile(&self) -> Cow<'_, [f64]> {
        self.average
            .as_ref()
            .map_or(self.last().into(), |average| average.profile(self.profiles).into())
    }

    /// The gap of that profile, by the true gradients.
    pub fn gap(&mut self) -> f64 {
        let mut gradients = std::mem::take(&mut self.gradients);
        let profile = self.profile();
        self.game.gradients(&profile, &mut gradients);
        let gap = self.profiles.gap(&profile, &gradients);
        self.gradients = gradients;
        gap
    }
}
