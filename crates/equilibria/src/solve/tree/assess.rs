//! The payoffs and the gap of a profile in a tree, in floats or in fractions.

use crate::game::Tree;
use crate::smooth::Treeplex;
use crate::solve::assess::Amount;
use crate::solve::{Assessment, Profile};

fn plan<T: Amount>(set: &Treeplex, behaviour: &[T]) -> Vec<T> {
    let mut plan = vec![T::from(1)];
    for choice in &set.choices {
        let reach = plan[choice.parent as usize].clone();
        plan.extend(behaviour[choice.actions()].iter().map(|p| reach.clone() * p.clone()));
    }
    plan
}

/// The behaviour strategy of a `plan`. It is uniform where the plan never leads.
pub(super) fn behaviour<T: Amount>(set: &Treeplex, plan: &[T]) -> Vec<T> {
    let mut behaviour = Vec::new();
    for choice in &set.choices {
        let is_reached = plan[choice.sequences()].iter().any(|weight| *weight > T::from(0));
        let weights =
            choice.sequences().map(|at| if is_reached { plan[at].clone() } else { T::from(1) });
        let total = weights.clone().fold(T::from(0), T::add);
        behaviour.extend(weights.map(|weight| weight / total.clone()));
    }
    behaviour
}

/// What `player` gets from a best response, and how much less from their own `behaviour`.
fn best_and_loss<T: Amount>(
    tree: &Tree,
    player: usize,
    plans: &[Vec<T>],
    behaviour: &[T],
) -> (T, T) {
    let mut best = vec![T::from(0); plans[player].len()];
    let mut loss = best.clone();
    for (leaf, &own) in tree.sequences[player].iter().enumerate() {
        let others = (0..plans.len()).filter(|&other| other != player);
        let reaches =
            others.map(|other| plans[other][tree.sequences[other][leaf] as usize].clone());
        best[own as usize] =
            best[own as usize].clone() + reaches.fold(T::read(&tree.payoffs[player], leaf), T::mul);
    }
    for choice in tree.sets[player].choices.iter().rev() {
        let most =
            best[choice.sequences()].iter().cloned().reduce(|a, b| if b > a { b } else { a });
        let (most, parent) =
            (most.expect("an information set has an action"), choice.parent as usize);
        let lost = choice.sequences().map(|at| {
            behaviour[at - 1].clone() * (most.clone() - best[at].clone() + loss[at].clone())
        });
        loss[parent] = lost.fold(loss[parent].clone(), T::add);
        best[parent] = best[parent].clone() + most;
    }
    (best.swap_remove(0), loss.swap_remove(0))
}

/// Assesses a behaviour strategy for each player.
pub(in crate::solve) fn assess<T: Amount>(tree: &Tree, profile: &[Vec<T>]) -> Assessment {
    let plans =
        Vec::from_iter(tree.sets.iter().zip(profile).map(|(set, behaviour)| plan(set, behaviour)));
    let judged =
        profile.iter().enumerate().map(|(player, own)| best_and_loss(tree, player, &plans, own));
    let (payoffs, gains): (Vec<T>, Vec<T>) =
        judged.map(|(best, loss)| (best - loss.clone(), loss)).unzip();
    let gap = gains.iter().cloned().fold(T::from(0), T::add);
    let floats = |list: &Vec<T>| Vec::from_iter(list.iter().map(T::float));
    let fractions = |list: &Vec<T>| list.iter().map(T::fraction).collect::<Option<Vec<_>>>();
    let exact =
        gap.fraction().and_then(|_| profile.iter().map(fractions).collect::<Option<Vec<_>>>());
    Assessment {
        profile: Profile {
            behaviour: Some(tree.split(&Vec::from_iter(profile.iter().map(floats)))),
            payoffs: floats(&payoffs),
            gap: gap.float(),
            exact_behaviour: exact.map(|exact| tree.split(&exact)),
            exact_payoffs: fractions(&payoffs),
            ..Profile::default()
        },
        gains: floats(&gains),
        best_responses: Vec::new(),
        exact_gap: gap.fraction(),
    }
}
