//! One play from start to end, and what is recorded of it.

use outplay_base::Error;
use serde::{Deserialize, Serialize};

use super::Play;
use crate::smooth::{Profiles, StrategySet};

/// Points of a trace for each factor of ten in the steps.
const PER_DECADE: i32 = 20;

/// The most points in a path.
const PATH_POINTS: usize = 1500;

/// How far a probability moves from one point of a path to the next.
const PATH_SPACING: f64 = 0.003;

/// The steps at which the gap is recorded: evenly spaced in their logarithm, with every power of
/// ten and the `last`.
pub(super) fn checkpoints(last: u64) -> Vec<u64> {
    let step = |n: i32| {
        10f64.powi(n / PER_DECADE) * 10f64.powf(f64::from(n % PER_DECADE) / f64::from(PER_DECADE))
    };
    let mut steps: Vec<u64> =
        (0..).map(|n| step(n).round() as u64).take_while(|&step| step < last).collect();
    steps.push(last);
    steps.dedup();
    steps
}

/// The way that the players with three actions went, for drawing on a triangle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Paths {
    /// Each such player, counted from 0, and their strategies from the start on.
    pub players: Vec<(usize, Vec<[f64; 3]>)>,
    /// For each of those paths, the step at each of its points.
    pub steps: Vec<Vec<u64>>,
    /// The step at which recording stopped, if the paths grew too long to draw.
    pub cut_at: Option<u64>,
    /// Where each of those players' strategies begins in a profile.
    offsets: Vec<usize>,
}

impl Paths {
    /// Empty paths for the players who have three actions.
    pub(super) fn new(profiles: &Profiles) -> Self {
        let (players, offsets): (Vec<_>, _) = (profiles.players().enumerate())
            .filter(|(_, (set, _))| **set == StrategySet::Simplex(3))
            .map(|(player, (_, place))| ((player, Vec::new()), place.start))
            .unzip();
        Self { steps: vec![Vec::new(); players.len()], players, cut_at: None, offsets }
    }

    fn is_recording(&self) -> bool {
        !self.players.is_empty() && self.cut_at.is_none()
    }

    fn record(&mut self, play: &Play<'_>) {
        for (((_, path), steps), offset) in
            self.players.iter_mut().zip(&mut self.steps).zip(&self.offsets)
        {
            let now = [0, 1, 2].map(|action| play.profile()[offset + action]);
            let is_near =
                |last: &[f64; 3]| last.iter().zip(now).all(|(a, b)| (a - b).abs() < PATH_SPACING);
            if !path.last().is_some_and(is_near) {
                path.push(now);
                steps.push(play.steps());
            }
            if path.len() == PATH_POINTS {
                self.cut_at = Some(play.steps());
            }
        }
    }
}

/// What one play came to.
pub(super) struct Trial {
    /// The gap at each checkpoint that was reached.
    pub(super) gaps: Vec<f64>,
    /// The last profile that is known to be sound, and its gap.
    pub(super) profile: Vec<f64>,
    pub(super) gap: f64,
    pub(super) diverged_at: Option<u64>,
    pub(super) paths: Paths,
}

impl Trial {
    /// Plays to the last of the `checkpoints`, and tells `count` of each `burst` of steps.
    pub(super) fn run(
        mut play: Play<'_>,
        checkpoints: &[u64],
        paths: Paths,
        burst: u64,
        count: impl Fn(u64) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let (gap, profile) = (play.gap(), play.profile().to_vec());
        let mut trial = Self { gaps: Vec::new(), profile, gap, diverged_at: None, paths };
        trial.paths.record(&play);
        for &checkpoint in checkpoints {
            while play.steps() < checkpoint && trial.diverged_at.is_none() {
                let steps = burst.min(checkpoint - play.steps());
                trial.advance(&mut play, steps);
                count(steps)?;
            }
            match play.gap() {
                gap if gap.is_finite() => {
                    trial.gap = gap;
                    trial.profile.copy_from_slice(&play.profile());
                }
                _ => trial.diverged_at = trial.diverged_at.or(Some(play.steps())),
            }
            if trial.diverged_at.is_some() {
                break;
            }
            trial.gaps.push(trial.gap);
        }
        Ok(trial)
    }

    fn advance(&mut self, play: &mut Play<'_>, steps: u64) {
        let end = play.steps() + steps;
        while play.steps() < end {
            let recording = self.paths.is_recording();
            if play.advance(if recording { 1 } else { end - play.steps() }).is_err() {
                self.diverged_at = Some(play.steps() + 1);
                return;
            }
            if recording {
                self.paths.record(play);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checkpoints_rise_through_each_power_of_ten_to_the_last_step() {
        assert_eq!(checkpoints(1), [1]);
        for last in [7, 1000, 123_456, u64::MAX] {
            let steps = checkpoints(last);
            assert!(steps.is_sorted_by(|a, b| a < b) && steps.ends_with(&[last]));
            assert!((0..=last.ilog10()).all(|power| steps.contains(&10u64.pow(power))));
        }
    }
}
