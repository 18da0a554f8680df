//! The results of a comparison, and their pictures.

use outplay_equilibria::learn::Paths;
use serde::{Deserialize, Deserializer, Serialize};

use super::LearningRun;
use crate::plot::{gaps::Gaps, paths::Triangles};
use crate::{Error, Plot};

/// What [`Learning`](super::Learning) found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each sound combination of settings.
    pub runs: Vec<LearningRun>,
    /// Steps in each trial.
    pub steps: u64,
    /// Trials in each run.
    pub trials: u64,
    /// `false` if two profiles were found that prove the game not monotone, and then nothing is
    /// promised of any learner. `true` means that about a hundred pairs showed no such thing.
    pub monotone: bool,
    /// Each reason for which combinations were left out.
    pub skipped: Vec<String>,
    #[serde(skip)]
    pub(crate) paths: Vec<Paths>,
    /// The labels of each player's actions, where the game has them.
    #[serde(skip)]
    pub(crate) labels: Vec<Option<Vec<String>>>,
}

impl Comparison {
    /// Draws the gap against the steps on logarithmic axes: a line for the mean of each run, and a
    /// band from its best trial to its worst.
    pub fn plot(&self, plot: &Plot) -> Result<(), Error> {
        plot.save(&Gaps(self))
    }

    /// Draws a triangle for each run, with the first trial's path of each player who has three
    /// actions. It needs [`Learning::paths`](super::Learning::paths).
    pub fn plot_paths(&self, plot: &Plot) -> Result<(), Error> {
        if self.paths.iter().any(|paths| paths.players.is_empty()) {
            return Err(Error::input("no paths were recorded")
                .with_help("ask for them before the run, with `Learning::paths`"));
        }
        plot.save(&Triangles(self))
    }

    /// All of it, with what only the plots need, for [`restore`](Self::restore) to read.
    #[doc(hidden)]
    pub fn state(&self) -> impl Serialize {
        (self, &self.paths, &self.labels)
    }

    /// The comparison that had this [`state`](Self::state).
    #[doc(hidden)]
    pub fn restore<'de, D: Deserializer<'de>>(state: D) -> Result<Self, D::Error> {
        let (comparison, paths, labels): (Self, _, _) = Deserialize::deserialize(state)?;
        Ok(Self { paths, labels, ..comparison })
    }
}
