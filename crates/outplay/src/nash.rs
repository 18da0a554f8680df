//! Nash equilibria of games in strategic form, and of game trees.

use outplay_base::{Budget, Limits};
use outplay_equilibria::game::Numbers;
use outplay_equilibria::solve::{Assessment, Equilibria};
use outplay_equilibria::{read, solve};
use outplay_input::{Layout, Reader};

use crate::{Error, SmoothGame, StrategicGame};

/// Finds Nash equilibria. It picks the method, and gives each answer with its gap.
///
/// ```
/// use outplay::{Nash, StrategicGame};
///
/// let game = StrategicGame::parse("0 -1 2; 1 0 -1; -2 1 0")?;
/// let found = Nash::new().all(true).solve(&game)?;
/// assert!(found.complete);
/// assert_eq!(found.value, Some(0.0));
/// assert_eq!(found.equilibria[0].strategies[0], [0.25, 0.5, 0.25]);
///
/// let guess = game.assess(&[[1.0, 0.0, 0.0], [0.25, 0.5, 0.25]])?;
/// assert_eq!(guess.gains, [0.0, 1.0]);
/// # Ok::<(), outplay::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Nash {
    all: bool,
    gap: Option<f64>,
    limits: Limits,
}

impl Nash {
    /// A solver that looks for one equilibrium, within the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists every extreme equilibrium of a two-player game. With a table of more players' payoffs,
    /// goes through the supports if it is small, and looks for one mixed equilibrium otherwise.
    pub fn all(mut self, all: bool) -> Self {
        self.all = all;
        self
    }

    /// Stops the search of a tree once it is under `gap`. The default is 10⁻⁹ of the payoffs' range.
    pub fn gap(mut self, gap: f64) -> Self {
        self.gap = Some(gap);
        self
    }

    /// Works within `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Equilibria of `game`.
    pub fn solve(&self, game: &StrategicGame) -> Result<Equilibria, Error> {
        let mut found =
            solve::solve_to(&game.game.payoffs, self.all, self.gap, &Budget::new(&self.limits))?;
        found.read.clone_from(&game.read);
        Ok(found)
    }

    /// An equilibrium of a monotone game of your own. Its `payoffs` are empty, as the trait gives
    /// only their gradients. A game that is seen not to be monotone is refused.
    pub fn solve_monotone(&self, game: &impl SmoothGame) -> Result<Equilibria, Error> {
        solve::solve_monotone(game, &Budget::new(&self.limits))
    }
}

impl StrategicGame {
    /// How far the profile of `strategies`, one for each player, is from equilibrium. In a tree a
    /// player's lists are laid end to end.
    pub fn assess(&self, strategies: &[impl AsRef<[f64]>]) -> Result<Assessment, Error> {
        let lists: Vec<Numbers> =
            strategies.iter().map(|mix| mix.as_ref().to_vec().into()).collect();
        solve::check(&self.game.payoffs, &lists, &Budget::default())
    }

    /// The same for a profile in JSON, where a probability may be a fraction such as `"1/3"`.
    pub fn assess_json(&self, profile: &str) -> Result<Assessment, Error> {
        let budget = Budget::default();
        let lists = read::profile(&Reader::new(profile, Layout::default(), &budget))
            .map_err(|error| error.within(None, profile))?;
        solve::check(&self.game.payoffs, &lists, &budget)
    }
}
