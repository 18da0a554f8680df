//! The rate of one player in a tree, which grows while play drifts and falls back when it swings.

use serde::{Deserialize, Serialize};

/// The factor grows after an interval whose steps went this straight, and else falls back.
const STRAIGHT: f64 = 0.9;
const FASTER: f64 = 1.05;
const SLOWER: f64 = 0.7;

/// Steps whose squares have grown so many times from their least show that the rate was too long.
const RELAPSE: f64 = 1e3;

/// A sum of squared steps that rounding errors make.
const ROUNDING: f64 = 1e-24;

/// What a rate is multiplied by, and a strength divided by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Gain {
    pub(super) factor: f64,
    ceiling: f64,
    /// The least path of an interval since the ceiling last fell.
    least_path: f64,
}

impl Default for Gain {
    fn default() -> Self {
        Self { factor: 1.0, ceiling: 1e9, least_path: f64::MAX }
    }
}

impl Gain {
    /// Takes in an interval in which the squared lengths of the steps summed to `path`. Equal steps
    /// straight from its start to its end would have summed to `direct`.
    pub(super) fn adapt(&mut self, direct: f64, path: f64) {
        let is_straight = direct > STRAIGHT * path + ROUNDING;
        if !is_straight && path / RELAPSE > self.least_path {
            (self.ceiling, self.least_path) = ((self.factor / 2.0).max(1.0), path);
        } else if path > ROUNDING {
            self.least_path = self.least_path.min(path);
        }
        self.factor =
            (self.factor * if is_straight { FASTER } else { SLOWER }).clamp(1.0, self.ceiling);
    }
}
