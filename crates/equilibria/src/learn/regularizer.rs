//! The mirror maps: from a score z to the strategy that maximises ⟨z, p⟩ − ψ(p).

use super::vector::{exp, max, sum};
use super::{Regularizer, Update};
use crate::smooth::StrategySet;

/// A strategy, and a score that leads to it.
#[derive(Clone, Debug)]
pub(super) struct Point {
    pub(super) strategy: Vec<f64>,
    pub(super) score: Vec<f64>,
    /// Under entropy p = exp(score) / total, so the score remembers probabilities that are too
    /// small for `strategy`.
    pub(super) total: f64,
}

impl Point {
    /// `strategy`, with the score ∇ψ(p).
    pub(super) fn new(strategy: Vec<f64>, regularizer: Regularizer) -> Self {
        let lift = |&p: &f64| match regularizer {
            Regularizer::Euclidean => p,
            Regularizer::Entropy => p.ln(),
            Regularizer::LogBarrier => -1.0 / p,
        };
        Self { score: strategy.iter().map(lift).collect(), strategy, total: 1.0 }
    }

    /// Makes the strategy answer the score. Both have this `length`.
    ///
    /// On a simplex a constant added to the score changes nothing, and one is chosen that keeps it
    /// small. For entropy and the barrier it is then ∇ψ(p) up to a constant, so both updates are one.
    #[inline(always)]
    pub(super) fn respond(
        &mut self,
        length: usize,
        set: &StrategySet,
        regularizer: Regularizer,
        update: Update,
    ) {
        let (strategy, score) = (&mut self.strategy[..length], &mut self.score[..length]);
        if let StrategySet::Box(ranges) = set {
            for ((p, z), range) in strategy.iter_mut().zip(&*score).zip(ranges) {
                *p = z.clamp(*range.start(), *range.end());
            }
        } else {
            let top = max(score);
            score.iter_mut().for_each(|z| *z -= top);
            match regularizer {
                Regularizer::Euclidean => project(score, strategy),
                Regularizer::Entropy => self.total = softmax(score, strategy),
                Regularizer::LogBarrier => barrier(score, strategy),
            }
        }
        if (regularizer, update) == (Regularizer::Euclidean, Update::Md) {
            score.copy_from_slice(strategy);
        }
    }
}

// Each of these is given a score whose largest entry is 0, and the last strategy as a guess at
// the new one, which it writes.

/// p = exp(z) / total, which it gives.
#[inline(always)]
fn softmax(score: &[f64], strategy: &mut [f64]) -> f64 {
    for (p, &z) in strategy.iter_mut().zip(score) {
        *p = exp(z);
    }
    let total = sum(strategy, |p| p);
    divide(strategy, total);
    total
}

/// p = max(z − level, 0), by Newton's method, which needs no sorting.
///
/// The level that suits any one support is at most the true one. So each round can only raise
/// it and shrink the support, and the round that keeps the support is the last.
#[inline(always)]
fn project(score: &[f64], strategy: &mut [f64]) {
    for (p, &z) in strategy.iter_mut().zip(score) {
        *p = if *p > 0.0 { z } else { 1.0 };
    }
    let guess = (sum(strategy, |z| if z > 0.0 { 0.0 } else { z }) - 1.0)
        / sum(strategy, |z| f64::from(z <= 0.0));
    let mut level = guess.max(-1.0);
    let mut support = f64::INFINITY;
    loop {
        let size = sum(score, |z| f64::from(z > level));
        if size >= support {
            break;
        }
        support = size;
        level = (sum(score, |z| if z > level { z } else { 0.0 }) - 1.0) / size;
    }
    for (p, &z) in strategy.iter_mut().zip(score) {
        *p = if z > level { z - level } else { 0.0 };
    }
}

/// p = 1 / (level − z), by Newton's method on 1 / Σ p.
///
/// That is concave in the level and nearly straight, so after the first round the level rises to
/// its root, and each round squares the error.
#[inline(always)]
fn barrier(score: &[f64], strategy: &mut [f64]) {
    let mut level = 1.0 / max(strategy);
    loop {
        for (p, &z) in strategy.iter_mut().zip(score) {
            *p = 1.0 / (level - z);
        }
        let total = sum(strategy, |p| p);
        if (total - 1.0).abs() < 1e-15 * (8.0 + score.len() as f64) {
            return divide(strategy, total);
        }
        level = (level + total * (total - 1.0) / sum(strategy, |p| p * p)).max(1.0);
    }
}

#[inline(always)]
fn divide(strategy: &mut [f64], total: f64) {
    let share = 1.0 / total;
    for p in strategy {
        *p *= share;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The strategy that a regularizer gives, with the level found by plain bisection.
    fn by_bisection(regularizer: Regularizer, score: &[f64]) -> Vec<f64> {
        let top = score.iter().copied().fold(f64::MIN, f64::max);
        let at = |level: f64| -> Vec<f64> {
            let share = |z: &f64| match regularizer {
                Regularizer::Euclidean => (z - top - level).max(0.0),
                Regularizer::Entropy => (z - top - level).exp(),
                Regularizer::LogBarrier => 1.0 / (level - (z - top)).max(0.0),
            };
            score.iter().map(share).collect()
        };
        let (mut low, mut high) = (-2.0, 100.0);
        for _ in 0..80 {
            let middle = (low + high) / 2.0;
            *(if at(middle).iter().sum::<f64>() > 1.0 { &mut low } else { &mut high }) = middle;
        }
        at(high)
    }

    #[test]
    fn mirror_maps_agree_with_bisection_from_any_guess() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (&regularizer, actions) in
            Regularizer::ALL.iter().flat_map(|r| (1..40).map(move |n| (r, n)))
        {
            let set = StrategySet::Simplex(actions);
            let mut point = Point::new(set.centre(), regularizer);
            for round in 0..30 {
                let size = [0.0, 1e-3, 0.1, 1.0, 30.0, 1e9, 1e90][rng.usize(..7)];
                let draw = |_| if round % 2 == 0 { rng.f64() } else { f64::from(rng.u8(..3)) };
                point.score = (0..actions).map(draw).map(|z| 7.0 + size * z).collect();
                let expected = by_bisection(regularizer, &point.score);
                point.respond(actions, &set, regularizer, Update::Ftrl);
                for (p, expected) in point.strategy.iter().zip(expected) {
                    assert!((p - expected).abs() < 1e-13, "{regularizer}: {p} for {expected}");
                }
            }
        }
    }
}
