//! Running learners on a game, side by side.

use outplay_base::Budget;
use outplay_equilibria::game::Named;
use outplay_equilibria::learn::{Experiment, Start};

use super::{
    Algorithm, Comparison, Divergence, Feedback, Interval, Regularizer, Schedule, SmoothGame,
    Update,
};
use crate::{Error, Limits, StrategicGame};

/// Lets every player of a game learn, once for each combination of the settings listed.
///
/// A setting that is not listed is derived from the game. An unsound combination is
/// [skipped](Comparison::skipped), and is an error if there is no other.
///
/// ```
/// use outplay::{Algorithm, Learning, StrategicGame};
///
/// let game = StrategicGame::parse("biased_rps")?;
/// let learning = Learning::new().algorithms([Algorithm::Apmd, Algorithm::Mwu]).steps(2000);
/// let [apmd, mwu] = &learning.run(&game)?.runs[..] else { unreachable!() };
/// assert!(apmd.gap < 1e-9 && mwu.gap > 0.1);
/// assert!((apmd.strategies[0][1] - 0.6).abs() < 1e-9);
/// # Ok::<(), outplay::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Learning {
    experiment: Experiment,
    limits: Limits,
}

/// A method for each setting that takes a list.
macro_rules! lists {
    ($($(#[$doc:meta])* $name:ident: $item:ty,)*) => {$(
        $(#[$doc])*
        pub fn $name(mut self, $name: impl IntoIterator<Item = $item>) -> Self {
            self.experiment.grid.$name = $name.into_iter().collect();
            self
        }
    )*};
}

impl Learning {
    /// One trial of APMD for 100,000 steps, without noise.
    pub fn new() -> Self {
        Self::default()
    }

    lists! {
        /// The algorithms. The default is APMD.
        algorithms: Algorithm,
        /// Mirror descent, which is the default, or FTRL.
        updates: Update,
        /// The regularizers. The default is the algorithm's own, or one that suits the divergence,
        /// or else the Euclidean one.
        regularizers: Regularizer,
        /// The divergences. The default is the regularizer's Bregman divergence.
        divergences: Divergence,
        /// The orders of the alpha and Rényi divergences, between 0 and 1. The default is ½.
        orders: f64,
        /// The rates η.
        rates: f64,
        /// The strengths μ of the slingshot.
        strengths: f64,
        /// How often the slingshot moves.
        intervals: Interval,
        /// How the rate changes. Unless a rate is given, it decays under noise and adapts without.
        schedules: Schedule,
        /// The standard deviations of the normal noise added to each coordinate of a gradient.
        noises: f64,
        /// Whether the players see their gradients, which is the default, or one sampled play.
        feedbacks: Feedback,
        /// Whether the players move in turn. Without noise they do so in trees and in regret matching.
        alternations: bool,
        /// Whether the average strategy is reported. The default is the last.
        averages: bool,
    }

    /// Takes this many steps in each trial.
    pub fn steps(mut self, steps: u64) -> Self {
        self.experiment.steps = steps;
        self
    }

    /// Runs each learner this many times. Each trial draws new noise, and a new game if the game
    /// is a random one, or else a new start. All learners meet the same draws.
    pub fn trials(mut self, trials: u64) -> Self {
        self.experiment.trials = trials;
        self
    }

    /// Draws from `seed`. The results do not depend on the number of threads.
    pub fn seed(mut self, seed: u64) -> Self {
        self.experiment.seed = seed;
        self
    }

    /// Starts every trial from these `strategies`, one for each player. In a tree a player's
    /// lists are laid end to end.
    pub fn start(mut self, strategies: &[impl AsRef<[f64]>]) -> Self {
        self.experiment.start = Some(Start::At(super::owned(strategies)));
        self
    }

    /// Starts every trial from uniform strategies, and from the middles of boxes.
    pub fn start_uniform(mut self) -> Self {
        self.experiment.start = Some(Start::Centre);
        self
    }

    /// Records what [`Comparison::plot_paths`] draws. Some player must have three actions.
    pub fn paths(mut self, record: bool) -> Self {
        self.experiment.paths = record;
        self
    }

    /// Runs within `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Runs on a game that was typed, read or named.
    pub fn run(&self, game: &StrategicGame) -> Result<Comparison, Error> {
        game.game.payoffs.refuse_rounding()?;
        let labels = |player| game.action_labels(player).map(<[String]>::to_vec);
        let labels = (0..game.actions().len()).map(labels).collect();
        let comparison = self.compare(&game.game.payoffs, game.named, labels)?;
        Ok(Comparison { infosets: game.infosets().to_vec(), ..comparison })
    }

    /// Runs on a game of your own.
    ///
    /// ```
    /// use outplay::{Learning, SmoothGame, StrategySet};
    ///
    /// /// The first player picks x to maximise (x − 1)(y − 2), and the second y to minimise it.
    /// struct Bilinear;
    ///
    /// impl SmoothGame for Bilinear {
    ///     fn strategy_sets(&self) -> Vec<StrategySet> {
    ///         vec![StrategySet::Box(vec![-5.0..=5.0]); 2]
    ///     }
    ///
    ///     fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
    ///         gradients.copy_from_slice(&[profile[1] - 2.0, 1.0 - profile[0]]);
    ///     }
    /// }
    ///
    /// let run = &Learning::new().steps(1000).run_custom(&Bilinear)?.runs[0];
    /// assert!((run.strategies[1][0] - 2.0).abs() < 1e-9);
    /// # Ok::<(), outplay::Error>(())
    /// ```
    pub fn run_custom(&self, game: &impl SmoothGame) -> Result<Comparison, Error> {
        self.compare(game, None, Vec::new())
    }

    fn compare(
        &self,
        game: &dyn SmoothGame,
        family: Option<Named>,
        labels: Vec<Option<Vec<String>>>,
    ) -> Result<Comparison, Error> {
        let found = self.experiment.run(game, family, &Budget::new(&self.limits))?;
        Ok(Comparison {
            runs: found.runs,
            steps: self.experiment.steps,
            trials: self.experiment.trials,
            monotone: found.monotone,
            skipped: found.skipped,
            infosets: Vec::new(),
            paths: found.paths,
            labels,
        })
    }
}
