//! The solvers against plain computations from the definitions.

mod large;
mod players;
mod small;

use outplay_base::Budget;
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

#[test]
fn a_huge_common_part_of_the_payoffs_changes_no_equilibrium() {
    let game = |cell: &dyn Fn(u64, u64) -> String| {
        let row = |i| Vec::from_iter((0..34).map(|j| cell(i, j))).join(" ");
        inline(&Vec::from_iter((0..34).map(row)).join(";")).unwrap().payoffs
    };
    let hide_and_seek =
        solved(&game(&|i, j| (10u64.pow(17) + u64::from(i == j)).to_string()), false);
    assert_eq!(hide_and_seek.equilibria[0].strategies, [[1.0 / 34.0; 34]; 2]);

    let bit =
        |i: u64, j: u64, player: u64| fastrand::Rng::with_seed(i << 16 | j << 8 | player).u64(..2);
    let found = solved(
        &game(&|i, j| format!("({}, {})", 10u64.pow(15) + bit(i, j, 0), bit(i, j, 1))),
        false,
    );
    let gap = plain_gap(&found.equilibria[0].strategies, |p, at| {
        bit(at[0] as u64, at[1] as u64, p as u64) as f64
    });
    assert!(found.value.is_none() && gap < 1e-9, "{gap}");
}

fn inline(text: &str) -> Result<outplay_equilibria::game::Game, outplay_base::Error> {
    let budget = outplay_base::Budget::default();
    outplay_equilibria::read::inline(&mut outplay_input::Reader::new(
        text,
        Default::default(),
        &budget,
    ))
}
