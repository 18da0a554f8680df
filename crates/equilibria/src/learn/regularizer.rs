//! The mirror maps: from a score z to the strategy that maximises ⟨z, p⟩ − ψ(p).

use serde::{Deserialize, Serialize};

use super::vector::{apply, exp, max, merge, sum, unrolled};
use super::{Regularizer, Update};
use crate::smooth::{Profiles, StrategySet, normalise};

/// A strategy for each player, and scores that lead to them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Point {
    pub(super) strategy: Vec<f64>,
    pub(super) score: Vec<f64>,
    /// Under entropy each player's p = exp(score) / total, so the score remembers probabilities
    /// that are too small for `strategy`.
    pub(super) totals: Vec<f64>,
}

impl Point {
    /// `strategy`, with the score ∇ψ(p).
    pub(super) fn new(strategy: Vec<f64>, profiles: &Profiles, regularizer: Regularizer) -> Self {
        let lift = |&p: &f64| match regularizer {
            Regularizer::Euclidean => p,
            Regularizer::Entropy => p.ln(),
            Regularizer::LogBarrier => -1.0 / p,
        };
        let totals = vec![1.0; profiles.players().len()];
        Self { score: strategy.iter().map(lift).collect(), strategy, totals }
    }

    /// Becomes `other`, in the memory that it has.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.strategy.copy_from_slice(&other.strategy);
        self.score.copy_from_slice(&other.score);
        self.totals.copy_from_slice(&other.totals);
    }

    /// Makes the strategies answer the scores.
    ///
    /// On a simplex a constant added to the score changes nothing, and one is chosen that keeps it
    /// small. For entropy and the barrier it is then ∇ψ(p) up to a constant, so both updates are one.
    #[inline(always)]
    pub(super) fn respond(
        &mut self,
        profiles: &Profiles,
        regularizer: Regularizer,
        update: Update,
    ) {
        if regularizer == Regularizer::Entropy {
            return self.softmax(profiles);
        }
        for (set, place) in profiles.players() {
            let strategy = &mut self.strategy[place.clone()];
            if let StrategySet::Box(ranges) = set {
                for ((p, z), range) in strategy.iter_mut().zip(&self.score[place]).zip(ranges) {
                    *p = z.clamp(*range.start(), *range.end());
                }
                continue;
            }
            unrolled(
                &mut self.score[place],
                #[inline(always)]
                |score| {
                    let strategy = &mut strategy[..score.len()];
                    lower_to_zero(score);
                    match regularizer {
                        Regularizer::LogBarrier => barrier(score, strategy),
                        _ => project(score, strategy),
                    }
                },
            );
        }
        if (regularizer, update) == (Regularizer::Euclidean, Update::Md) {
            self.score.copy_from_slice(&self.strategy);
        }
    }

    /// The same for a step whose gradients were multiplied by `gains`. A projection weighs each action by
    /// one over its gain. Under entropy no probability falls so low that it would take long to come back.
    pub(super) fn respond_with_gains(
        &mut self,
        profiles: &Profiles,
        regularizer: Regularizer,
        gains: &[f64],
    ) {
        /// The least score under entropy, where the greatest is 0.
        const FLOOR: f64 = -50.0;
        for (set, place) in profiles.players() {
            let (score, gains) = (&mut self.score[place.clone()], &gains[place]);
            match (regularizer, set) {
                (Regularizer::Euclidean, StrategySet::Simplex(_)) => {
                    project_with_gains(score, gains)
                }
                (Regularizer::Entropy, _) => apply(score, |z| z.max(FLOOR)),
                _ => {}
            }
        }
        // A second projection would add a rounding error to each probability of 0.
        let is_projected = |(set, _): (&StrategySet, _)| matches!(set, StrategySet::Simplex(_));
        if regularizer == Regularizer::Euclidean && profiles.players().all(is_projected) {
            profiles.players().for_each(|(_, place)| normalise(&mut self.score[place]));
            return self.strategy.copy_from_slice(&self.score);
        }
        self.respond(profiles, regularizer, Update::Md);
    }

    /// p = exp(z) / total. All players' exponentials are taken in one loop, to fill the vectors.
    #[inline(always)]
    fn softmax(&mut self, profiles: &Profiles) {
        for (_, place) in profiles.players() {
            unrolled(&mut self.score[place], lower_to_zero);
        }
        merge(
            &mut self.strategy,
            &self.score,
            #[inline(always)]
            |_, z| exp(z),
        );
        for ((_, place), total) in profiles.players().zip(&mut self.totals) {
            unrolled(
                &mut self.strategy[place],
                #[inline(always)]
                |strategy| {
                    *total = sum(strategy, |p| p);
                    divide(strategy, *total);
                },
            );
        }
    }
}

#[inline(always)]
fn lower_to_zero(score: &mut [f64]) {
    let top = max(score);
    apply(score, |z| z - top);
}

/// Makes `score` the distribution max(z − gain · level, 0). The level rises as in [`project`].
fn project_with_gains(score: &mut [f64], gains: &[f64]) {
    let mut level = f64::NEG_INFINITY;
    loop {
        let support = score.iter().zip(gains).filter(|&(z, gain)| *z > gain * level);
        let (total, weight) =
            support.fold((0.0, 0.0), |(total, weight), (z, gain)| (total + z, weight + gain));
        let higher = (total - 1.0) / weight;
        if higher.partial_cmp(&level).is_none_or(|order| order.is_le()) {
            return merge(score, gains, |z, gain| (z - gain * level).max(0.0));
        }
        level = higher;
    }
}

// Each of these is given a score whose largest entry is 0, and the last strategy as a guess at
// the new one, which it writes.

/// p = max(z − level, 0), by Newton's method, which needs no sorting.
///
/// The level that suits any one support is at most the true one. So each round can only raise
/// it and shrink the support, and the round that keeps the support is the last.
#[inline(always)]
fn project(score: &[f64], strategy: &mut [f64]) {
    // Keep the scores of the last support, and mark the other places with a 1.
    merge(strategy, score, |p, z| if p > 0.0 { z } else { 1.0 });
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
    merge(strategy, score, |_, z| if z > level { z - level } else { 0.0 });
}

/// p = 1 / (level − z), by Newton's method on 1 / Σ p.
///
/// That is concave in the level and nearly straight, so after the first round the level rises to
/// its root, and each round squares the error.
#[inline(always)]
fn barrier(score: &[f64], strategy: &mut [f64]) {
    let mut level = 1.0 / max(strategy);
    loop {
        merge(strategy, score, |_, z| 1.0 / (level - z));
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
    apply(strategy, |p| p * share);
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
            let profiles = Profiles::new(vec![set.clone()]).unwrap();
            let mut point = Point::new(set.centre(), &profiles, regularizer);
            for round in 0..30 {
                let size = [0.0, 1e-3, 0.1, 1.0, 30.0, 1e9, 1e90][rng.usize(..7)];
                let draw = |_| if round % 2 == 0 { rng.f64() } else { f64::from(rng.u8(..3)) };
                point.score = (0..actions).map(draw).map(|z| 7.0 + size * z).collect();
                let expected = by_bisection(regularizer, &point.score);
                point.respond(&profiles, regularizer, Update::Ftrl);
                for (p, expected) in point.strategy.iter().zip(expected) {
                    assert!((p - expected).abs() < 1e-13, "{regularizer}: {p} for {expected}");
                }
            }
        }
    }
}
