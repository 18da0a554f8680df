//! Any number of players.

use fastrand::Rng;
use outplay_base::Budget;
use outplay_equilibria::game::{Edge, Matrix, Named, Payoffs, Polymatrix, Table};
use outplay_equilibria::solve::{check, solve_monotone};

use crate::{plain_gap, profiles, solved};

fn table(actions: &[usize], mut payoff: impl FnMut(usize, &[usize]) -> f64) -> Table {
    let list =
        |player| profiles(actions).iter().map(|at| payoff(player, at)).collect::<Vec<_>>().into();
    Table::new(actions.to_vec(), (0..actions.len()).map(list).collect()).unwrap()
}

fn look_up(table: &Table, player: usize, at: &[usize]) -> f64 {
    let profile = at.iter().zip(table.actions()).fold(0, |profile, (a, count)| profile * count + a);
    table.payoffs(player).floats()[profile]
}

fn only(actions: &[usize], at: &[usize]) -> Vec<Vec<f64>> {
    actions
        .iter()
        .zip(at)
        .map(|(&count, &a)| (0..count).map(|k| f64::from(k == a)).collect())
        .collect()
}

#[test]
fn tables_give_every_pure_equilibrium_or_else_a_mixed_one() {
    let mut rng = Rng::with_seed(1);
    let mut without_pure = 0;
    for _ in 0..300 {
        let actions: Vec<usize> = (0..rng.usize(3..=4)).map(|_| rng.usize(1..=3)).collect();
        let values = rng.choice([2, 3, 6, 1000]).unwrap();
        let game = table(&actions, |_, _| rng.u32(..values).into());
        let gap = |strategies: &[Vec<f64>]| plain_gap(strategies, |i, at| look_up(&game, i, at));
        let candidates = profiles(&actions).into_iter().map(|at| only(&actions, &at));
        let pure: Vec<_> = candidates.filter(|profile| gap(profile) == 0.0).collect();

        let [found, more] = [false, true].map(|all| solved(&Payoffs::Table(game.clone()), all));
        let listed: Vec<_> = found.equilibria.iter().map(|e| e.strategies.clone()).collect();
        assert!(!found.complete && (listed == pure || pure.is_empty() && listed.len() == 1));
        assert!(pure.is_empty() || more.equilibria.starts_with(&found.equilibria));
        for profile in &more.equilibria {
            assert!(
                gap(&profile.strategies).max(profile.gap) < 1e-10 * f64::from(values),
                "{game:?}"
            );
        }
        without_pure += usize::from(pure.is_empty());
    }
    assert!(without_pure > 10, "{without_pure}");
}

/// A generic game has an odd number of equilibria, by Wilson's theorem, and the same ones whichever
/// player is called the first.
#[test]
fn a_complete_list_is_odd_and_does_not_depend_on_the_order_of_the_players() {
    let mut rng = Rng::with_seed(4);
    let mut mixed = 0;
    for actions in
        [&[2, 2, 2][..], &[3, 2, 2], &[2, 2, 2, 2], &[3, 3, 3]].into_iter().cycle().take(40)
    {
        let game = table(actions, |_, _| rng.u32(..1_000_000).into());
        let reversed = |list: &[usize]| Vec::from_iter(list.iter().rev().copied());
        let mirror = table(&reversed(actions), |player, at| {
            look_up(&game, actions.len() - 1 - player, &reversed(at))
        });
        let [found, mirrored] =
            [&game, &mirror].map(|game| solved(&Payoffs::Table(game.clone()), true));
        assert!(found.complete && found.equilibria.len() % 2 == 1, "{game:?}");
        assert_eq!(found.equilibria.len(), mirrored.equilibria.len());
        for profile in &found.equilibria {
            assert!(plain_gap(&profile.strategies, |i, at| look_up(&game, i, at)) < 1e-6);
            mixed += usize::from(profile.strategies.concat().iter().any(|p| p.fract() > 0.0));
        }
    }
    assert!(mixed > 40, "{mixed}");
}

#[test]
fn a_continuum_is_never_called_complete() {
    let pennies_and_bystander =
        table(&[2; 3], |player, at| f64::from(player < 2 && (at[0] == at[1]) == (player == 0)));
    assert!(!solved(&Payoffs::Table(pennies_and_bystander), true).complete);
}

#[test]
fn an_irrational_equilibrium_is_found_to_the_last_digits() {
    // Each of three may stay out for 0, or enter and get 1 unless both others do, which costs 1.
    let game = table(&[2; 3], |player, at| match (at[player], at.iter().sum::<usize>()) {
        (0, _) => 0.0,
        (_, 3) => -1.0,
        _ => 1.0,
    });
    let mut found = solved(&Payoffs::Table(game), true).equilibria.into_iter();
    let mixed = found.find(|found| found.strategies.concat().iter().all(|&p| p > 0.0)).unwrap();
    assert!(mixed.exact.is_none());
    assert!(mixed.strategies.iter().all(|mix| (mix[1] - 0.5f64.sqrt()).abs() < 1e-14));
}

fn polymatrix(rng: &mut Rng, actions: &[usize], values: i32) -> Polymatrix {
    let count = actions.len();
    let pairs = (0..2 * count).map(|k| [k % count, (k + 1 + k / count % (count - 1)) % count]);
    let edge = |players: [usize; 2]| {
        let [m, n] = players.map(|player| actions[player]);
        Edge { players, matrix: Matrix::from_fn(m, n, |_, _| rng.i32(0..values).into()) }
    };
    Polymatrix::new(pairs.map(edge).collect()).unwrap()
}

fn on_edges(game: &Polymatrix, player: usize, at: &[usize]) -> f64 {
    let share = |Edge { players: [i, j], matrix }: &Edge| {
        matrix[(at[*i], at[*j])] * (f64::from(*i == player) - f64::from(*j == player))
    };
    game.edges().iter().map(share).sum()
}

#[test]
fn polymatrix_games_are_solved_by_pivoting_and_by_learning() {
    let mut rng = Rng::with_seed(2);
    for round in 0..80 {
        let mut actions: Vec<usize> = (0..rng.usize(2..=4)).map(|_| rng.usize(1..=5)).collect();
        actions[0] += if round % 8 == 0 { 40 } else { 0 };
        let game = polymatrix(&mut rng, &actions, if round % 2 == 0 { 3 } else { 20 });
        let payoffs = Payoffs::Polymatrix(game.clone());
        let learnt = solve_monotone(&payoffs, &Budget::default()).unwrap();
        for (found, tolerance) in [(solved(&payoffs, false), 1e-12), (learnt, 1e-9)] {
            let gap = plain_gap(&found.equilibria[0].strategies, |i, at| on_edges(&game, i, at));
            assert!(gap.max(found.equilibria[0].gap) < tolerance, "{gap:e} {game:?}");
        }
    }
}

#[test]
fn cournot_firms_each_make_their_share() {
    for firms in [1, 2, 7, 100] {
        let game = Named::parse(&format!("cournot[{firms}]")).unwrap().build(0, &Budget::default());
        let profile = solved(&game.unwrap().payoffs, false).equilibria.remove(0);
        let share = 1.0 / f64::from(firms + 1);
        assert!(profile.gap < 1e-9 && (profile.payoffs[0] - share * share).abs() < 1e-9);
        assert!(profile.strategies.iter().all(|quantity| (quantity[0] - share).abs() < 1e-9));
    }
}

#[test]
fn learning_refuses_a_game_that_is_not_monotone() {
    let same = Matrix::from_fn(3, 3, |i, j| f64::from(i == j));
    let refusal = solve_monotone(&Payoffs::Bimatrix(same.clone(), same), &Budget::default());
    assert!(refusal.unwrap_err().message().contains("monotone"));
}

#[test]
fn a_check_agrees_with_the_definition_in_floats_and_in_fractions() {
    let mut rng = Rng::with_seed(3);
    let actions = [2, 4, 3];
    for round in 0..40 {
        let edges = polymatrix(&mut rng, &actions, 9);
        let expanded = table(&actions, |i, at| on_edges(&edges, i, at));
        let mix = |&count: &usize| {
            let weight = |_| if round % 2 == 0 { rng.u8(1..9).into() } else { rng.f64() };
            let weights: Vec<f64> = (0..count).map(weight).collect();
            weights.iter().map(|weight| weight / weights.iter().sum::<f64>()).collect()
        };
        let strategies: Vec<Vec<f64>> = actions.iter().map(mix).collect();
        let expected = plain_gap(&strategies, |i, at| on_edges(&edges, i, at));
        let lists: Vec<_> = strategies.iter().map(|mix| mix.clone().into()).collect();
        for game in [Payoffs::Polymatrix(edges.clone()), Payoffs::Table(expanded)] {
            let assessment = check(&game, &lists, &Budget::default()).unwrap();
            assert!((assessment.profile.gap - expected).abs() < 1e-12);
            assert!(assessment.profile.payoffs.iter().sum::<f64>().abs() < 1e-12);
            assert!(round % 2 == 1 || assessment.exact_gap.is_some());
        }
    }
}
