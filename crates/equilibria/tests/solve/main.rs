//! The solvers against plain computations from the definitions.

mod large;
mod players;
mod small;

use outplay_budget::Budget;
use outplay_equilibria::game::Payoffs;
use outplay_equilibria::solve::{Equilibria, solve};

fn solved(payoffs: &Payoffs, all: bool) -> Equilibria {
    solve(payoffs, all, &Budget::default()).unwrap()
}

/// What all players together could gain by deviating, where `payoff(player, actions)` is the game.
fn plain_gap(strategies: &[Vec<f64>], payoff: impl Fn(usize, &[usize]) -> f64) -> f64 {
    for mix in strategies {
        assert!(mix.iter().all(|&p| p >= 0.0) && (mix.iter().sum::<f64>() - 1.0).abs() < 1e-13);
    }
    let mut earnings: Vec<Vec<f64>> = strategies.iter().map(|mix| vec![0.0; mix.len()]).collect();
    for actions in profiles(&strategies.iter().map(Vec::len).collect::<Vec<_>>()) {
        for (player, earnings) in earnings.iter_mut().enumerate() {
            let others = (0..actions.len()).filter(|&other| other != player);
            let chance: f64 = others.map(|other| strategies[other][actions[other]]).product();
            earnings[actions[player]] += chance * payoff(player, &actions);
        }
    }
    let regret = |(earnings, mix): (&Vec<f64>, &Vec<f64>)| {
        let best = earnings.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        earnings.iter().zip(mix).map(|(earned, p)| p * (best - earned)).sum::<f64>()
    };
    earnings.iter().zip(strategies).map(regret).sum()
}

/// Every pure profile, with the last player's action changing fastest.
fn profiles(actions: &[usize]) -> Vec<Vec<usize>> {
    actions.iter().fold(vec![vec![]], |heads, &count| {
        heads.iter().flat_map(|head| (0..count).map(move |a| [&head[..], &[a]].concat())).collect()
    })
}
