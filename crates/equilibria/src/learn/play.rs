//! All the players of a game, learning at once.

use fastrand::Rng;

use super::noise::add_noise;
use super::{Diverged, Learner, Settings};
use crate::Error;
use crate::smooth::{Profiles, SmoothGame};

/// A game in play. In each step all players see the same profile, and then all move.
pub struct Play<'a> {
    game: &'a dyn SmoothGame,
    profiles: &'a Profiles,
    learner: Learner,
    gradients: Vec<f64>,
    rng: Rng,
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
        let learner = Learner::new(settings, profiles, start)?;
        let (gradients, rng) = (vec![0.0; start.len()], Rng::with_seed(seed));
        Ok(Self { game, profiles, learner, gradients, rng })
    }

    /// Takes so many `steps`, and allocates nothing. If one diverges, the profile stays as it was
    /// before that step.
    pub fn advance(&mut self, steps: u64) -> Result<(), Diverged> {
        let noise = self.learner.settings().noise;
        for _ in 0..steps {
            self.game.gradients(self.learner.strategy(), &mut self.gradients);
            if noise > 0.0 {
                add_noise(&mut self.gradients, noise, &mut self.rng);
            }
            self.learner.step(&self.gradients)?;
        }
        Ok(())
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.learner.steps()
    }

    /// What the players play now.
    pub fn profile(&self) -> &[f64] {
        self.learner.strategy()
    }

    /// The gap of the present profile, by the true gradients.
    pub fn gap(&mut self) -> f64 {
        self.game.gradients(self.learner.strategy(), &mut self.gradients);
        self.profiles.gap(self.profile(), &self.gradients)
    }
}
