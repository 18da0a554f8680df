//! The results of a comparison, and their pictures.

use outplay_equilibria::learn::Paths;
use serde::{Deserialize, Deserializer, Serialize};

use super::LearningRun;
use crate::plot::{gaps::Gaps, paths::Triangles};
use crate::{Error, InfoSet, Plot};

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
    /// In a tree, each player's information sets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub infosets: Vec<Vec<InfoSet>>,
    #[serde(skip)]
    pub(crate) paths: Vec<Paths>,
    /// The labels of each player's actions, where the game has them.
    #[serde(skip)]
    pub(crate) labels: Vec<Option<Vec<String>>>,
}

impl Comparison {
    /// What a user should know before they trust it: a sentence for each fault of the game or of a run.
    pub fn warnings(&self) -> Vec<String> {
        let game = "this game is not monotone, so nothing is promised of any learner";
        let runs = self.runs.iter().filter_map(LearningRun::warning);
        (!self.monotone).then(|| game.to_owned()).into_iter().chain(runs).collect()
    }

    /// The trace of every trial, as CSV with the columns `run`, `trial`, `step` and `gap`.
    pub fn csv(&self) -> String {
        let mut text = String::from("run,trial,step,gap\n");
        for run in &self.runs {
            for (gaps, trial) in run.trial_gaps.iter().zip(1..) {
                let line = |(step, gap): &(u64, f64)| {
                    format!("\"{}\",{trial},{step},{gap:e}\n", run.label)
                };
                text.extend(gaps.iter().map(line));
            }
        }
        text
    }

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

    /// For each run, what [`plot_paths`](Self::plot_paths) draws.
    #[doc(hidden)]
    pub fn paths(&self) -> impl Serialize {
        &self.paths
    }

    /// All of it, with what only the plots and the CSV need, for [`restore`](Self::restore) to read.
    #[doc(hidden)]
    pub fn state(&self) -> impl Serialize {
        let gaps = Vec::from_iter(self.runs.iter().map(|run| &run.trial_gaps));
        (self, &self.paths, &self.labels, gaps)
    }

    /// The comparison that had this [`state`](Self::state).
    #[doc(hidden)]
    pub fn restore<'de, D: Deserializer<'de>>(state: D) -> Result<Self, D::Error> {
        let (mut comparison, paths, labels, gaps): (Self, _, _, Vec<_>) =
            Deserialize::deserialize(state)?;
        comparison.runs.iter_mut().zip(gaps).for_each(|(run, gaps)| run.trial_gaps = gaps);
        Ok(Self { paths, labels, ..comparison })
    }
}
