//! Two players, in exact arithmetic.

use std::collections::BTreeSet;

use dashu_ratio::RBig;
use fastrand::Rng;
use outplay_equilibria::game::{Matrix, Payoffs};
use outplay_equilibria::solve::Equilibria;
use serde_json::Value;

use crate::{plain_gap, solved};

type Fractions = Vec<Vec<String>>;

fn listed(found: &Equilibria) -> BTreeSet<Fractions> {
    assert!(found.equilibria.iter().all(|profile| profile.gap == 0.0));
    let set: BTreeSet<_> = found.equilibria.iter().map(|e| e.exact.clone().unwrap()).collect();
    assert_eq!(set.len(), found.equilibria.len(), "an equilibrium is listed twice");
    set
}

/// The one solution of the equations `rows`, each ending in its right-hand side, if there is one.
fn solution(mut rows: Vec<Vec<RBig>>) -> Option<Vec<RBig>> {
    for k in 0..rows.len() {
        let found = (k..rows.len()).find(|&i| !rows[i][k].is_zero())?;
        rows.swap(k, found);
        let pivot: Vec<RBig> = rows[k].iter().map(|entry| entry / &rows[k][k]).collect();
        for row in &mut rows {
            *row = row.iter().zip(&pivot).map(|(entry, above)| entry - &row[k] * above).collect();
        }
        rows[k] = pivot;
    }
    rows.into_iter().map(|mut row| row.pop()).collect()
}

/// The corners of {(mix, v) : no reply earns more than v}, each with its best replies, by trying
/// every choice of tight constraints.
fn corners(
    actions: usize,
    replies: usize,
    earned: impl Fn(usize, usize) -> RBig,
) -> BTreeSet<(Vec<RBig>, Vec<bool>)> {
    let constraint = |k: usize| -> Vec<RBig> {
        let entry =
            |a| if k < actions { RBig::from(u8::from(a == k)) } else { earned(k - actions, a) };
        (0..actions).map(entry).chain([-RBig::from(u8::from(k >= actions)), RBig::ZERO]).collect()
    };
    let total = (0..actions + 2).map(|a| RBig::from(u8::from(a != actions))).collect::<Vec<_>>();
    let choices =
        (0u32..1 << (actions + replies)).filter(|set| set.count_ones() as usize == actions);
    let corner = |set: u32| {
        let tight = (0..actions + replies).filter(|k| set >> k & 1 == 1).map(constraint);
        let mut mix = solution(tight.chain([total.clone()]).collect())?;
        let level = mix.pop()?;
        let against = |k| (0..actions).fold(RBig::ZERO, |sum, a| sum + earned(k, a) * &mix[a]);
        let feasible =
            mix.iter().all(|p| *p >= RBig::ZERO) && (0..replies).all(|k| against(k) <= level);
        let best = (0..replies).map(|k| against(k) == level).collect();
        feasible.then_some((mix, best))
    };
    choices.filter_map(corner).collect()
}

fn brute_force(a: &Matrix, b: &Matrix) -> BTreeSet<Fractions> {
    let (m, n) = a.shape();
    let (xs, ys) = (corners(m, n, |j, i| b.exact(i, j)), corners(n, m, |i, j| a.exact(i, j)));
    let within =
        |mix: &[RBig], best: &[bool]| mix.iter().zip(best).all(|(p, &is)| is || p.is_zero());
    let pairs = xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y)));
    let stable = pairs.filter(|(x, y)| within(&x.0, &y.1) && within(&y.0, &x.1));
    stable.map(|(x, y)| [x, y].map(|z| z.0.iter().map(RBig::to_string).collect()).into()).collect()
}

fn random(rng: &mut Rng, (m, n): (usize, usize), values: u32) -> Matrix {
    Matrix::from_fn(m, n, |_, _| rng.u32(..values).into())
}

#[test]
fn degenerate_games_have_the_equilibria_that_brute_force_finds() {
    let mut rng = Rng::with_seed(1);
    for round in 0..400 {
        let (shape, values) =
            ((rng.usize(1..=5), rng.usize(1..=4)), rng.choice([2, 3, 4, 50]).unwrap());
        let a = random(&mut rng, shape, values);
        let b = match round % 3 {
            0 => Matrix::from_fn(shape.0, shape.1, |i, j| 7.0 - 2.0 * a[(i, j)]),
            _ => random(&mut rng, shape, values),
        };
        let (game, expected) = (Payoffs::Bimatrix(a.clone(), b.clone()), brute_force(&a, &b));
        let found = solved(&game, true);
        assert!(found.complete);
        assert_eq!(listed(&found), expected, "{game:?}");
        assert!(listed(&solved(&game, false)).is_subset(&expected), "{game:?}");

        // Two equilibria share a convex set just when their strategies can be interchanged.
        let (all, sets) = (&found.equilibria, &found.convex_sets);
        let stable = |s: usize, t: usize| {
            let crossed = [all[s].strategies[0].clone(), all[t].strategies[1].clone()];
            plain_gap(&crossed, |player, at| [&a, &b][player][(at[0], at[1])]) < 1e-12
        };
        for (s, t) in (0..all.len()).flat_map(|s| (0..s).map(move |t| (s, t))) {
            let share = sets.iter().any(|set| set.contains(&s) && set.contains(&t));
            assert_eq!(share, stable(s, t) && stable(t, s), "{game:?}");
        }
        let is_within = |s: &Vec<usize>, t: &Vec<usize>| s.iter().all(|k| t.contains(k));
        assert!(sets.iter().all(|s| sets.iter().filter(|t| is_within(s, t)).count() == 1));
        assert_eq!(found.continuum, Some(!sets.is_empty()));
    }
}

#[test]
fn matrices_that_trip_other_solvers() {
    for line in include_str!("../data/hard-matrices.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [a, b] = ["A", "B"].map(|key| crate::inline(&case[key].to_string()).unwrap());
        let game = a.against(b).unwrap().payoffs;
        let expected = serde_json::from_value(case["extreme_equilibria"].clone()).unwrap();
        assert_eq!(listed(&solved(&game, true)), expected, "{line}");
        assert!(listed(&solved(&game, false)).is_subset(&expected), "{line}");
    }
}

#[test]
fn twelve_by_twelve_coordination_has_an_equilibrium_on_every_support() {
    let same = Matrix::from_fn(12, 12, |i, j| f64::from(i == j));
    let found = solved(&Payoffs::Bimatrix(same.clone(), same), true);
    assert_eq!((listed(&found).len(), found.continuum), (4095, Some(false)));
}

#[test]
fn the_one_equilibrium_ignores_the_order_of_actions_and_the_unit() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let (m, n) = (rng.usize(2..9), rng.usize(2..9));
        let [a, b] = [(); 2].map(|()| random(&mut rng, (m, n), 20));
        let orders = [m, n].map(|count| {
            let mut order: Vec<usize> = (0..count).collect();
            rng.shuffle(&mut order);
            order
        });
        let changed = |payoffs: &Matrix, unit: f64| {
            Matrix::from_fn(m, n, |i, j| (payoffs[(orders[0][i], orders[1][j])] - 3.0) / unit)
        };
        let moved = solved(&Payoffs::Bimatrix(changed(&a, 1000.0), changed(&b, 0.125)), false);
        let first = solved(&Payoffs::Bimatrix(a, b), false);
        for (player, order) in orders.iter().enumerate() {
            let expected: Vec<f64> =
                order.iter().map(|&k| first.equilibria[0].strategies[player][k]).collect();
            assert_eq!(moved.equilibria[0].strategies[player], expected);
        }
    }
}

#[test]
fn differences_that_floats_cannot_hold_still_count() {
    let game = crate::inline("10000000000000000001 0; 10000000000000000000 0").unwrap();
    let payoffs = game.clone().against(game).unwrap().payoffs;
    assert_eq!(listed(&solved(&payoffs, true)), [vec![vec!["1".into(), "0".into()]; 2]].into());
}

/// Pivots are made in two machine words until those might overflow.
#[test]
fn payoffs_of_any_length_give_the_corners_of_the_definition() {
    let mut rng = Rng::with_seed(9);
    for bits in (4..=48).step_by(2) {
        let [a, b] = [0, 1].map(|_| Matrix::from_fn(5, 5, |_, _| rng.u64(..1 << bits) as f64));
        let expected = brute_force(&a, &b);
        assert_eq!(listed(&solved(&Payoffs::Bimatrix(a, b), true)), expected, "{bits} bits");
    }
}
