//! The strategies of one player in a game tree.
//!
//! A *sequence* is a player's own actions on the way to a node, and is known by its last one. A
//! *behaviour* strategy gives each action its probability at its information set. Its *plan* gives each
//! sequence the product of those. Payoffs are linear in a player's plan, so gradients are taken in that.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// One information set. Sequence 0 is the empty one, and sequence `k + 1` ends in action `k`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    /// Where its actions start and end in a strategy.
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// The sequence that leads to it.
    pub(crate) parent: u32,
    /// The probability that chance allows its nodes, added up over those.
    pub(crate) chance: f64,
    /// The same if the other players choose uniformly too.
    pub(crate) reach: f64,
}

impl Choice {
    #[inline(always)]
    pub(crate) fn actions(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub(crate) fn sequences(&self) -> Range<usize> {
        self.start as usize + 1..self.end as usize + 1
    }
}

/// The information sets of one player, who has perfect recall.
///
/// A strategy is the probabilities of the actions of each, laid end to end in order of first appearance.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Treeplex {
    /// Each comes after the one that leads to it.
    pub(crate) choices: Vec<Choice>,
}

impl Treeplex {
    /// One choice among so many `actions`.
    pub(crate) fn simplex(actions: usize) -> Self {
        Self {
            choices: vec![Choice {
                start: 0,
                end: actions as u32,
                parent: 0,
                chance: 1.0,
                reach: 1.0,
            }],
        }
    }

    /// The actions of all its information sets.
    pub(crate) fn dimension(&self) -> usize {
        self.choices.last().map_or(0, |last| last.end as usize)
    }

    /// `strategy` as one list for each information set.
    pub(crate) fn split<T: Clone>(&self, strategy: &[T]) -> Vec<Vec<T>> {
        self.choices.iter().map(|choice| strategy[choice.actions()].to_vec()).collect()
    }

    /// Writes the `plan` of a `behaviour` strategy.
    pub(crate) fn realise(&self, behaviour: &[f64], plan: &mut [f64]) {
        plan[0] = 1.0;
        for choice in &self.choices {
            let reach = plan[choice.parent as usize];
            for (weight, p) in plan[choice.sequences()].iter_mut().zip(&behaviour[choice.actions()])
            {
                *weight = reach * p;
            }
        }
    }

    pub(crate) fn plan(&self, behaviour: &[f64]) -> Vec<f64> {
        let mut plan = vec![0.0; behaviour.len() + 1];
        self.realise(behaviour, &mut plan);
        plan
    }

    /// The behaviour strategy of a `plan`. It is uniform where the plan never leads.
    pub(crate) fn behaviour(&self, plan: &[f64]) -> Vec<f64> {
        let mut behaviour = Vec::from_iter(plan[1..].iter().map(|weight| weight.max(0.0)));
        self.choices.iter().for_each(|choice| normalise(&mut behaviour[choice.actions()]));
        behaviour
    }

    /// `behaviour` without the actions that are less likely than `least`.
    pub(crate) fn without_rare(&self, behaviour: &[f64], least: f64) -> Vec<f64> {
        let mut kept = Vec::from_iter(behaviour.iter().map(|&p| if p < least { 0.0 } else { p }));
        self.choices.iter().for_each(|choice| normalise(&mut kept[choice.actions()]));
        kept
    }

    /// The pure strategy that gains most along `gradient`.
    pub(crate) fn best_response(&self, gradient: &[f64]) -> Vec<f64> {
        let (mut values, mut pure) = ([&[0.0], gradient].concat(), vec![0.0; gradient.len()]);
        for choice in self.choices.iter().rev() {
            let best = choice.sequences().rev().max_by(|&a, &b| values[a].total_cmp(&values[b]));
            let best = best.expect("an information set has an action");
            pure[best - 1] = 1.0;
            values[choice.parent as usize] += values[best];
        }
        pure
    }

    /// What a best response gains on `behaviour`. It is summed from terms that are never negative.
    pub(crate) fn gap(&self, behaviour: &[f64], gradient: &[f64]) -> f64 {
        let (mut best, mut loss) = ([&[0.0], gradient].concat(), vec![0.0; gradient.len() + 1]);
        for choice in self.choices.iter().rev() {
            let most = best[choice.sequences()].iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let lost =
                choice.sequences().map(|at| behaviour[at - 1] * (most - best[at] + loss[at]));
            loss[choice.parent as usize] += lost.sum::<f64>();
            best[choice.parent as usize] += most;
        }
        loss[0]
    }
}

/// Scales `weights` to sum to 1. If all are 0 they become uniform.
#[inline(always)]
pub(crate) fn normalise(weights: &mut [f64]) {
    let total: f64 = weights.iter().sum();
    if total > f64::MIN_POSITIVE {
        let share = 1.0 / total;
        weights.iter_mut().for_each(|weight| *weight *= share);
    } else {
        weights.fill(1.0 / weights.len() as f64);
    }
}
