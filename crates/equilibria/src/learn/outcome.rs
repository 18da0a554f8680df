//! What a comparison found.

use serde::{Deserialize, Serialize};

use super::trial::Trial;
use super::{Paths, Settings};
use crate::smooth::Profiles;

/// One learner's results, over all trials. Every number in it is finite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LearningRun {
    /// The algorithm, and the settings that tell this run from the others.
    pub label: String,
    /// The settings of the first trial. A game that is drawn again has its own defaults each time.
    pub settings: Settings,
    /// What each player played last in the first trial.
    pub strategies: Vec<Vec<f64>>,
    /// The mean over the trials of the gap of the last profile.
    pub gap: f64,
    /// The gap along the way. It ends at the last step, or before the run diverged.
    pub trace: Vec<TracePoint>,
    /// The first step at which a trial diverged: its numbers overflowed, and it stopped there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diverged_at: Option<u64>,
}

/// The gap after so many steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TracePoint {
    /// How many steps have been taken.
    pub step: u64,
    /// The mean gap over the trials.
    pub gap: f64,
    /// The least and the greatest gap, where there are several trials.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
}

/// The results of an [`Experiment`](super::Experiment).
#[derive(Clone, Debug)]
pub struct Findings {
    /// One for each sound combination of settings.
    pub runs: Vec<LearningRun>,
    /// The first trial's paths in each run, empty unless they were asked for.
    pub paths: Vec<Paths>,
    /// Each reason for which combinations were left out.
    pub skipped: Vec<String>,
    /// Whether the game passed the test of monotonicity.
    pub monotone: bool,
}

impl LearningRun {
    pub(super) fn new(
        label: String,
        settings: Settings,
        trials: &[Trial],
        profiles: &Profiles,
        checkpoints: &[u64],
    ) -> Self {
        let count = trials.len() as f64;
        let point = |(index, &step): (usize, &u64)| {
            let (mut gap, mut least, mut most) = (0.0, f64::INFINITY, 0.0);
            for trial in trials {
                let value = *trial.gaps.get(index)?;
                (gap, least, most) = (gap + value / count, value.min(least), value.max(most));
            }
            Some(TracePoint { step, gap, range: (trials.len() > 1).then_some([least, most]) })
        };
        Self {
            label,
            settings,
            strategies: profiles.split(&trials[0].profile),
            gap: trials.iter().map(|trial| trial.gap / count).sum(),
            trace: checkpoints.iter().enumerate().map_while(point).collect(),
            diverged_at: trials.iter().filter_map(|trial| trial.diverged_at).min(),
        }
    }
}
