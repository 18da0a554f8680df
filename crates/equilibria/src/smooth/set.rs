//! The sets that players choose from.

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Treeplex;

/// How far from 1 the probabilities that a user gives may sum: three times 0.3333 will do.
const ROUNDING: f64 = 1e-3;

/// The compact convex set from which one player picks a strategy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StrategySet {
    /// The probability distributions over this many actions.
    Simplex(usize),
    /// The vectors with one coordinate in each of these ranges.
    Box(Vec<RangeInclusive<f64>>),
    /// The behaviour strategies of a player in a game tree. A gradient has, for each action, what the
    /// leaves pay at which it is the player's last, weighted by chance and by the others' play.
    Tree(Treeplex),
}

impl StrategySet {
    /// How many numbers make a strategy.
    pub fn dimension(&self) -> usize {
        match self {
            Self::Simplex(actions) => *actions,
            Self::Box(ranges) => ranges.len(),
            Self::Tree(tree) => tree.dimension(),
        }
    }

    /// The uniform distribution, or the middle of the box.
    pub fn centre(&self) -> Vec<f64> {
        match self {
            Self::Simplex(actions) => vec![1.0 / *actions as f64; *actions],
            Self::Box(ranges) => ranges.iter().map(|range| along(range, 0.5)).collect(),
            Self::Tree(tree) => simplices(tree).flat_map(|(set, _)| set.centre()).collect(),
        }
    }

    /// The point in which payoffs are linear: the plan of a strategy in a tree, or else `strategy`.
    pub(crate) fn linear(&self, strategy: &[f64]) -> Vec<f64> {
        if let Self::Tree(tree) = self {
            tree.plan(strategy).split_off(1)
        } else {
            strategy.to_vec()
        }
    }

    /// The most that a move away from `strategy` gains along `gradient`: max ⟨g, q − p⟩ over q.
    ///
    /// The maximum is at a vertex, so it is exact. It is summed from terms that are never
    /// negative, and so keeps its digits near an equilibrium.
    pub(crate) fn gap(&self, strategy: &[f64], gradient: &[f64]) -> f64 {
        let pairs = strategy.iter().zip(gradient);
        match self {
            Self::Simplex(_) => {
                let best = gradient.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                pairs.map(|(p, g)| p * (best - g)).sum()
            }
            Self::Box(ranges) => pairs
                .zip(ranges)
                .map(|((p, g), range)| g * (if *g > 0.0 { range.end() } else { range.start() } - p))
                .fold(0.0, |sum, term| sum + term),
            Self::Tree(tree) => tree.gap(strategy, gradient),
        }
    }

    /// The most by which one coordinate of two strategies can differ.
    pub(crate) fn width(&self) -> f64 {
        match self {
            Self::Simplex(_) | Self::Tree(_) => 1.0,
            Self::Box(ranges) => ranges.iter().map(|r| r.end() - r.start()).fold(0.0, f64::max),
        }
    }

    /// A strategy drawn uniformly, with no probability zero.
    pub(crate) fn sample(&self, rng: &mut Rng) -> Vec<f64> {
        match self {
            Self::Simplex(actions) => {
                let weight = |_| -rng.f64().max(f64::EPSILON).ln();
                normalised((0..*actions).map(weight).collect())
            }
            Self::Box(ranges) => ranges.iter().map(|range| along(range, rng.f64())).collect(),
            Self::Tree(tree) => simplices(tree).flat_map(|(set, _)| set.sample(rng)).collect(),
        }
    }

    /// The vertex that lies farthest along `direction`.
    pub(crate) fn vertex(&self, direction: &[f64]) -> Vec<f64> {
        match self {
            Self::Simplex(actions) => {
                let best = (0..*actions).max_by(|&a, &b| direction[a].total_cmp(&direction[b]));
                (0..*actions).map(|action| f64::from(Some(action) == best)).collect()
            }
            Self::Box(ranges) => (ranges.iter().zip(direction))
                .map(|(range, &d)| if d > 0.0 { *range.end() } else { *range.start() })
                .collect(),
            Self::Tree(tree) => tree.best_response(direction),
        }
    }

    /// Removes from `vector` the part along which a strategy cannot move.
    pub(crate) fn make_tangent(&self, vector: &mut [f64]) {
        match self {
            Self::Simplex(actions) => {
                let mean: f64 = vector.iter().map(|v| v / *actions as f64).sum();
                vector.iter_mut().for_each(|v| *v -= mean);
            }
            Self::Box(ranges) => (vector.iter_mut().zip(ranges))
                .filter(|(_, range)| range.start() == range.end())
                .for_each(|(v, _)| *v = 0.0),
            Self::Tree(tree) => {
                simplices(tree).for_each(|(set, at)| set.make_tangent(&mut vector[at]))
            }
        }
    }

    /// Fails, with the reason, if the set is empty or unbounded.
    pub(crate) fn check(&self) -> Result<(), String> {
        let bounded = |r: &&RangeInclusive<f64>| (r.end() - r.start()).is_finite() && !r.is_empty();
        match self {
            Self::Tree(_) => Ok(()),
            _ if self.dimension() == 0 => Err("a strategy set has no coordinates".into()),
            Self::Simplex(_) => Ok(()),
            Self::Box(ranges) => (ranges.iter().find(|range| !bounded(range)))
                .map_or(Ok(()), |range| Err(format!("the range {range:?} is empty or unbounded"))),
        }
    }

    /// A user's `strategy` as a member of the set, or what is wrong with it.
    pub(crate) fn admit(&self, strategy: &[f64]) -> Result<Vec<f64>, String> {
        if strategy.len() != self.dimension() {
            return Err(format!("has length {}, not {}", strategy.len(), self.dimension()));
        }
        match self {
            Self::Simplex(_) => {
                let total: f64 = strategy.iter().sum();
                match strategy.iter().find(|p| !(0.0..=1.0 + ROUNDING).contains(*p)) {
                    Some(p) => Err(format!("holds {p}, which is no probability")),
                    None if (total - 1.0).abs() > ROUNDING => {
                        Err(format!("sums to {total}, not 1"))
                    }
                    None => Ok(normalised(strategy.to_vec())),
                }
            }
            Self::Box(ranges) => match strategy.iter().zip(ranges).find(|(x, r)| !r.contains(x)) {
                Some((x, r)) => Err(format!("holds {x}, outside {} to {}", r.start(), r.end())),
                None => Ok(strategy.to_vec()),
            },
            Self::Tree(tree) => {
                let admit = |((set, at), number): ((Self, Range<usize>), usize)| {
                    set.admit(&strategy[at])
                        .map_err(|fault| format!("{fault}, at information set {number}"))
                };
                Ok(simplices(tree).zip(1..).map(admit).collect::<Result<Vec<_>, _>>()?.concat())
            }
        }
    }
}

/// The set of each information set of `tree`, and its place in a strategy.
fn simplices(tree: &Treeplex) -> impl Iterator<Item = (StrategySet, Range<usize>)> {
    tree.choices
        .iter()
        .map(|choice| (StrategySet::Simplex(choice.actions().len()), choice.actions()))
}

fn along(range: &RangeInclusive<f64>, fraction: f64) -> f64 {
    (range.start() + fraction * (range.end() - range.start())).min(*range.end())
}

fn normalised(mut weights: Vec<f64>) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}
