//! All the players of a game, learning at once.

use std::ops::Range;

use fastrand::Rng;

use super::noise::add_noise;
use super::{Diverged, Learner, Settings};
use crate::Invalid;
use crate::smooth::{Profiles, SmoothGame};

/// A game in play. In each step all players see the same profile, and then all move.
pub struct Play<'a> {
    game: &'a dyn SmoothGame,
    profiles: &'a Profiles,
    learners: Vec<(Learner, Range<usize>)>,
    profile: Vec<f64>,
    gradients: Vec<f64>,
    noise: f64,
    rng: Rng,
    steps: u64,
}

impl<'a> Play<'a> {
    /// Gives each player a learner with `settings` at the profile `start`. `seed` is the noise's.
    pub fn new(
        game: &'a dyn SmoothGame,
        profiles: &'a Profiles,
        settings: &Settings,
        start: &[f64],
        seed: u64,
    ) -> Result<Self, Invalid> {
        let learners: Vec<_> = (profiles.players())
            .map(|(set, place)| Ok((Learner::new(settings, set, &start[place.clone()])?, place)))
            .collect::<Result<_, Invalid>>()?;
        Ok(Self {
            game,
            profiles,
            profile: learners.iter().flat_map(|(learner, _)| learner.strategy()).copied().collect(),
            learners,
            gradients: vec![0.0; start.len()],
            noise: settings.noise,
            rng: Rng::with_seed(seed),
            steps: 0,
        })
    }

    /// Takes so many `steps`, and allocates nothing. If one diverges, the profile stays as it was
    /// before that step, and the play cannot go on.
    pub fn advance(&mut self, steps: u64) -> Result<(), Diverged> {
        for _ in 0..steps {
            self.game.gradients(&self.profile, &mut self.gradients);
            if self.noise > 0.0 {
                add_noise(&mut self.gradients, self.noise, &mut self.rng);
            }
            for (learner, place) in &mut self.learners {
                learner.step(&self.gradients[place.clone()])?;
            }
            for (learner, place) in &self.learners {
                self.profile[place.clone()].copy_from_slice(learner.strategy());
            }
            self.steps += 1;
        }
        Ok(())
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What the players play now.
    pub fn profile(&self) -> &[f64] {
        &self.profile
    }

    /// What `player`, counted from 0, plays now.
    pub fn strategy(&self, player: usize) -> &[f64] {
        &self.profile[self.learners[player].1.clone()]
    }

    /// The gap of the present profile, by the true gradients.
    pub fn gap(&mut self) -> f64 {
        self.game.gradients(&self.profile, &mut self.gradients);
        self.profiles.gap(&self.profile, &self.gradients)
    }
}
