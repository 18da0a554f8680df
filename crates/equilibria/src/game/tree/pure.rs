//! The reduced strategic form of a small tree: a table of its players' pure plans.

use dashu_ratio::RBig;
use outplay_base::{Budget, Error};

use super::Tree;
use crate::game::{Numbers, Payoffs, Table};
use crate::smooth::Treeplex;

/// For each player, the pure strategies that differ somewhere that they lead, each as the sequences
/// that it plays.
pub(crate) struct PureStrategies(pub(crate) Vec<Vec<Vec<bool>>>);

/// How many reduced pure strategies `set` has.
fn count(set: &Treeplex) -> f64 {
    let mut counts = vec![1.0; set.dimension() + 1];
    for choice in set.choices.iter().rev() {
        counts[choice.parent as usize] *= counts[choice.sequences()].iter().sum::<f64>();
    }
    counts[0]
}

fn plans(set: &Treeplex) -> Vec<Vec<bool>> {
    let empty = Vec::from_iter((0..=set.dimension()).map(|sequence| sequence == 0));
    set.choices.iter().fold(vec![empty], |plans, choice| {
        let extended = plans.into_iter().flat_map(|plan| match plan[choice.parent as usize] {
            false => vec![plan],
            true => Vec::from_iter(choice.sequences().map(|sequence| {
                let mut plan = plan.clone();
                plan[sequence] = true;
                plan
            })),
        });
        extended.collect()
    })
}

impl PureStrategies {
    /// The pure strategies of `tree`, unless they make more than `most` profiles.
    pub(crate) fn of(tree: &Tree, most: usize) -> Option<Self> {
        let is_small = tree.is_exact && tree.sets.iter().map(count).product::<f64>() <= most as f64;
        is_small.then(|| Self(tree.sets.iter().map(plans).collect()))
    }

    /// What each profile of them pays.
    pub(crate) fn payoffs(&self, tree: &Tree, budget: &Budget) -> Result<Payoffs, Error> {
        let actions = Vec::from_iter(self.0.iter().map(Vec::len));
        let mut payoffs = vec![Numbers::default(); actions.len()];
        let (leaves, mut meter) = (tree.chances.floats().len(), budget.meter("profiles", 1));
        for mut profile in 0..actions.iter().product() {
            let mut reached = Vec::from_iter(0..leaves);
            for (plans, sequences) in self.0.iter().zip(&tree.sequences).rev() {
                reached.retain(|&leaf| plans[profile % plans.len()][sequences[leaf] as usize]);
                profile /= plans.len();
            }
            let terms = actions.len() as u64 * (1 + reached.len() as u64);
            meter.tick_other(4 * leaves as u64 + 300 * terms)?;
            for (list, own) in payoffs.iter_mut().zip(&tree.payoffs) {
                list.push_fraction(
                    &reached.iter().fold(RBig::ZERO, |sum, &leaf| sum + own.exact(leaf)),
                );
            }
        }
        Table::new(actions, payoffs).map(Payoffs::of_table)
    }
}
