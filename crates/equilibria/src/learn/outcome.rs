//! The results of an experiment that compares learners.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::trial::Trial;
use super::{Algorithm, Interval, Paths, Schedule, Settings};
use crate::game::Payoffs;
use crate::smooth::{Profiles, SmoothGame, tree_of};

/// One learner's results, over all trials. Every number in it is finite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct LearningRun {
    /// The algorithm, and the settings that tell this run from the others.
    pub label: String,
    /// The settings of the first trial. A game that is drawn again has its own defaults each time.
    pub settings: Settings,
    /// What each player played last, or on average, in the first trial. It is empty for a tree.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub strategies: Vec<Vec<f64>>,
    /// The same in a tree, with a list for each information set. In JSON it is `strategies`.
    #[serde(
        rename(serialize = "strategies"),
        skip_deserializing,
        skip_serializing_if = "Option::is_none"
    )]
    pub behaviour: Option<Vec<Vec<Vec<f64>>>>,
    /// The mean over the trials of the gap of that profile.
    pub gap: f64,
    /// The least such mean along the trace.
    pub best_gap: f64,
    /// Whether the gap ended under a ten-thousandth of an ordinary payoff, or under noise at half the first.
    pub converged: bool,
    /// The gap along the way. It ends at the last step, or before the run diverged.
    pub trace: Vec<TracePoint>,
    /// The first step at which a trial diverged: its numbers overflowed, and it stopped there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diverged_at: Option<u64>,
    /// How many trials diverged. The other fields leave them out, unless all did.
    pub diverged_trials: u64,
    /// For each trial, the steps and the gap at each point that it reached.
    #[serde(skip)]
    pub trial_gaps: Vec<Vec<(u64, f64)>>,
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

impl Serialize for LearningRun {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// The depth of `strategies` tells which field it fills.
impl<'de> Deserialize<'de> for LearningRun {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Strategies {
            Mixed(Vec<Vec<f64>>),
            Behaviour(Vec<Vec<Vec<f64>>>),
        }
        #[derive(Deserialize)]
        struct Written {
            strategies: Strategies,
            #[serde(flatten, with = "LearningRun")]
            run: LearningRun,
        }
        let Written { strategies, run } = Written::deserialize(deserializer)?;
        Ok(match strategies {
            Strategies::Mixed(strategies) => Self { strategies, ..run },
            Strategies::Behaviour(lists) => Self { behaviour: Some(lists), ..run },
        })
    }
}

/// A gap under this share of an ordinary payoff counts as converged.
const CONVERGED: f64 = 1e-4;

impl LearningRun {
    pub(super) fn new(
        label: String,
        settings: Settings,
        trials: &[Trial],
        (game, profiles): (&dyn SmoothGame, &Profiles),
        checkpoints: &[u64],
    ) -> Self {
        let sound = Vec::from_iter(trials.iter().filter(|trial| trial.diverged_at.is_none()));
        let diverged_trials = (trials.len() - sound.len()) as u64;
        let counted = if sound.is_empty() { Vec::from_iter(trials) } else { sound };
        let count = counted.len() as f64;
        let point = |(index, &step): (usize, &u64)| {
            let (mut gap, mut least, mut most) = (0.0, f64::INFINITY, 0.0);
            for trial in &counted {
                let value = *trial.gaps.get(index)?;
                (gap, least, most) = (gap + value / count, value.min(least), value.max(most));
            }
            Some(TracePoint { step, gap, range: (trials.len() > 1).then_some([least, most]) })
        };
        let trace = Vec::from_iter(checkpoints.iter().enumerate().map_while(point));
        let gap = counted.iter().map(|trial| trial.gap / count).sum();
        let (first, best_gap) = (
            trace.first().map_or(gap, |point| point.gap),
            trace.iter().map(|point| point.gap).fold(gap, f64::min),
        );
        let small =
            CONVERGED * game.stored_payoffs().and_then(Payoffs::typical_size).unwrap_or(first);
        // Under noise the gap falls so slowly that only a lack of all progress is a fault.
        let enough = if settings.is_noisy() { small.max(first / 2.0) } else { small };
        let mut strategies = profiles.split(&counted[0].profile);
        Self {
            label,
            settings,
            behaviour: tree_of(game).map(|tree| tree.split(&std::mem::take(&mut strategies))),
            strategies,
            gap,
            best_gap,
            converged: (diverged_trials as usize) < trials.len() && gap <= enough,
            trace,
            diverged_at: trials.iter().filter_map(|trial| trial.diverged_at).min(),
            diverged_trials,
            trial_gaps: trials
                .iter()
                .map(|trial| checkpoints.iter().copied().zip(trial.gaps.iter().copied()).collect())
                .collect(),
        }
    }

    /// What went wrong in this run, if anything did.
    pub fn warning(&self) -> Option<String> {
        let Self { label, settings, gap, best_gap, diverged_trials, .. } = self;
        if let Some(step) = self.diverged_at {
            return Some(match *diverged_trials as usize {
                all if all == self.trial_gaps.len() => {
                    format!("{label} diverged at step {step}; try a lower rate")
                }
                some => format!(
                    "{label} diverged in {some} of its trials, which its gaps leave out; try a lower rate"
                ),
            });
        }
        let advice = match settings.algorithm {
            _ if self.converged || settings.interval == Some(Interval::Never) => return None,
            Algorithm::Md | Algorithm::Mwu | Algorithm::CfrPlus | Algorithm::Dcfr
                if !settings.average =>
            {
                "only its average is meant to"
            }
            algorithm if settings.is_noisy() && !algorithm.has_slingshot() && !settings.average => {
                "under noise that takes a slingshot, or an average"
            }
            algorithm if *gap > 10.0 * best_gap && algorithm.has_rate() => {
                "it has moved away again, so try a lower rate"
            }
            algorithm if algorithm.has_rate() && settings.schedule == Schedule::Constant => {
                "try more steps, or another rate"
            }
            _ => "try more steps",
        };
        Some(format!(
            "{label} has not converged: its best gap was {best_gap:.1e}, and its last {gap:.1e}; {advice}"
        ))
    }
}
