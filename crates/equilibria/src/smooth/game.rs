//! Games as learners see them: strategy sets and payoff gradients.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::StrategySet;
use crate::game::{Payoffs, Tree};

/// A game in which each player picks a point of a convex set to maximise a differentiable payoff.
///
/// A *profile* is every player's strategy, laid end to end in the players' order.
pub trait SmoothGame: Sync {
    /// Each player's set.
    fn strategy_sets(&self) -> Vec<StrategySet>;

    /// Overwrites `gradients` with the gradient of each player's payoff in that player's own
    /// strategy, laid out like `profile`. On a simplex that is the expected payoff of each action.
    ///
    /// It is called once a step, and only with profiles inside the sets.
    fn gradients(&self, profile: &[f64], gradients: &mut [f64]);

    /// Its payoffs, if they are stored.
    #[doc(hidden)]
    fn stored_payoffs(&self) -> Option<&Payoffs> {
        None
    }
}

/// The tree that `game` is, if it is one.
pub(crate) fn tree_of(game: &dyn SmoothGame) -> Option<&Tree> {
    if let Payoffs::Tree(tree) = game.stored_payoffs()? { Some(tree) } else { None }
}

/// About the [steps](outplay_base::Steps) of one round of learning.
pub(crate) fn step_cost(game: &dyn SmoothGame, profiles: &Profiles) -> u64 {
    let at_once = if tree_of(game).is_some() { 1 } else { 4 };
    let gradients = game.stored_payoffs().map_or(100, |payoffs| payoffs.entries() / at_once);
    (gradients + 8 * profiles.dimension()) as u64
}

impl<G: SmoothGame + ?Sized> SmoothGame for &G {
    fn strategy_sets(&self) -> Vec<StrategySet> {
        (**self).strategy_sets()
    }

    fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
        (**self).gradients(profile, gradients);
    }

    fn stored_payoffs(&self) -> Option<&Payoffs> {
        (**self).stored_payoffs()
    }
}

/// The set of all profiles of a game, and where each player's strategy lies in one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profiles {
    players: Vec<(StrategySet, Range<usize>)>,
}

impl Profiles {
    /// The profiles of `game`, or why its sets cannot be used.
    pub fn of(game: &(impl SmoothGame + ?Sized)) -> Result<Self, String> {
        Self::new(game.strategy_sets())
    }

    /// The profiles of players who pick from `sets`, or why those cannot be used.
    pub fn new(sets: Vec<StrategySet>) -> Result<Self, String> {
        let mut players = Vec::new();
        let mut end = 0;
        for set in sets {
            set.check()?;
            let start = end;
            end += set.dimension();
            players.push((set, start..end));
        }
        if players.is_empty() {
            Err("the game has no players".into())
        } else {
            Ok(Self { players })
        }
    }

    /// Each player's set, and the place of their strategy.
    #[inline(always)]
    pub fn players(&self) -> impl ExactSizeIterator<Item = (&StrategySet, Range<usize>)> {
        self.players.iter().map(|(set, place)| (set, place.clone()))
    }

    /// How many numbers make a profile.
    pub fn dimension(&self) -> usize {
        self.players.last().map_or(0, |(_, place)| place.end)
    }

    /// The profile in which each player's strategy is `choose(set, place)`.
    pub fn build(
        &self,
        mut choose: impl FnMut(&StrategySet, Range<usize>) -> Vec<f64>,
    ) -> Vec<f64> {
        self.players().flat_map(|(set, place)| choose(set, place)).collect()
    }

    /// `profile` as one list for each player.
    pub fn split(&self, profile: &[f64]) -> Vec<Vec<f64>> {
        self.players().map(|(_, place)| profile[place].to_vec()).collect()
    }

    /// A user's `strategies` as a profile, or what is wrong with them.
    pub fn admit(&self, strategies: &[Vec<f64>]) -> Result<Vec<f64>, String> {
        let (given, players) = (strategies.len(), self.players.len());
        if given != players {
            return Err(format!("expected a strategy for each of {players} players, not {given}"));
        }
        let mut profile = Vec::new();
        for (((set, _), strategy), player) in self.players().zip(strategies).zip(1..) {
            let blame = |fault| format!("the strategy of player {player} {fault}");
            profile.extend(set.admit(strategy).map_err(blame)?);
        }
        Ok(profile)
    }

    /// The gap of `profile`, given the game's `gradients` there: max ⟨g(p), q − p⟩ over profiles q.
    ///
    /// It is 0 exactly at an equilibrium. On simplices it is the sum of what the players could
    /// gain by deviating alone; with concave payoffs it is at least that sum.
    pub fn gap(&self, profile: &[f64], gradients: &[f64]) -> f64 {
        self.players().map(|(set, at)| set.gap(&profile[at.clone()], &gradients[at])).sum()
    }
}
