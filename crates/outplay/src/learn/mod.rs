//! Learning in games: comparisons of learners, and a learner for the caller's own loop.

mod learner;
mod learning;
mod report;

pub use learner::{Learner, LearnerBuilder};
pub use learning::Learning;
use outplay_equilibria::game::Payoffs;
pub use outplay_equilibria::learn::{
    Algorithm, Divergence, Feedback, Interval, LearningRun, Regularizer, Schedule,
    Settings as LearnerSettings, TracePoint, Update,
};
use outplay_equilibria::smooth::Profiles;
pub use outplay_equilibria::smooth::{SmoothGame, StrategySet, Treeplex};
pub use report::Comparison;

use crate::{Error, StrategicGame};

impl SmoothGame for StrategicGame {
    fn stored_payoffs(&self) -> Option<&Payoffs> {
        Some(&self.game.payoffs)
    }

    fn strategy_sets(&self) -> Vec<StrategySet> {
        self.game.payoffs.strategy_sets()
    }

    fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
        self.game.payoffs.gradients(profile, gradients);
    }
}

/// How far `strategies` are from an equilibrium of `game`: max ⟨g(p), q − p⟩ over profiles q.
///
/// On simplices that is the sum of what the players could gain by deviating alone.
///
/// ```
/// let pennies = outplay::StrategicGame::parse("1 -1; -1 1")?;
/// assert_eq!(outplay::gap(&pennies, &[[0.5, 0.5], [0.5, 0.5]])?, 0.0);
/// assert_eq!(outplay::gap(&pennies, &[[1.0, 0.0], [1.0, 0.0]])?, 2.0);
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn gap(game: &impl SmoothGame, strategies: &[impl AsRef<[f64]>]) -> Result<f64, Error> {
    let profiles = Profiles::of(game).map_err(Error::input)?;
    let profile = profiles.admit(&owned(strategies)).map_err(Error::input)?;
    let mut gradients = vec![0.0; profile.len()];
    game.gradients(&profile, &mut gradients);
    Some(profiles.gap(&profile, &gradients))
        .filter(|gap| gap.is_finite())
        .ok_or_else(|| Error::input("the game's gradients at this profile are not finite"))
}

fn owned(strategies: &[impl AsRef<[f64]>]) -> Vec<Vec<f64>> {
    strategies.iter().map(|strategy| strategy.as_ref().to_vec()).collect()
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/learning.md")]
struct Manual;
