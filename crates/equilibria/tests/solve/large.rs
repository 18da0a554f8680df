//! Two players, in floating point.

use std::time::Duration;

use fastrand::Rng;
use outplay_base::{Budget, Cause, Limits};
use outplay_equilibria::game::{Matrix, Named, Payoffs};
use outplay_equilibria::solve::solve;

use crate::{plain_gap, solved};

/// Games that are degenerate, badly scaled, nearly singular, or all three.
fn awkward(m: usize, n: usize, rng: &mut Rng) -> Vec<(&'static str, Matrix)> {
    let mut draw = || Matrix::from_fn(m.max(8), n.max(8), |_, _| 2.0 * rng.f64() - 1.0);
    let (u, v) = (draw(), draw());
    let tiny = 10f64.powi(-rng.i32(5..=14));
    let place = |i: usize, j: usize| (i as f64 / m as f64, j as f64 / n as f64);
    let low_rank = |i, j| (0..5).map(|k| u[(i, k)] * v[(k, j)]).sum::<f64>();
    let kinds: [(_, &dyn Fn(usize, usize) -> f64); 16] = [
        ("uniform", &|i, j| u[(i, j)]),
        ("ternary", &|i, j| (1.5 * u[(i, j)]).round()),
        ("sparse", &|i, j| f64::from(u[(i, j)] > 0.9)),
        ("duplicated", &|i, j| u[(i / 2, j / 2)]),
        ("nearly duplicated", &|i, j| u[(i / 2, j / 2)] + tiny * v[(i, j)]),
        ("low rank", &low_rank),
        ("nearly low rank", &|i, j| low_rank(i, j) + tiny * v[(i, j)]),
        ("scaled", &|i, j| u[(i, j)] * 1e3f64.powf(v[(i, 0)] + v[(0, j)])),
        ("outlier", &|i, j| if i + j == 0 { -1e6 } else { u[(i, j)] }),
        ("forbidden moves", &|i, j| if v[(i, j)] > 0.97 { -1e9 } else { u[(i, j)] }),
        ("hide and seek", &|i, j| f64::from(i == j % m) * 30f64.powf(u[(i, 0)])),
        ("minute", &|i, j| 1e-290 * u[(i, j)]),
        ("vast", &|i, j| 1e299 * u[(i, j)]),
        ("Hilbert", &|i, j| (-1f64).powi((i + j) as i32) / (i + j + 1) as f64),
        ("smooth", &|i, j| (-40.0 * (place(i, j).0 - place(i, j).1).powi(2)).exp()),
        ("duel", &|i, j| {
            let (s, t) = place(i, j);
            s - t + if s == t { 0.0 } else { (t - s).signum() * s * t }
        }),
    ];
    kinds.into_iter().map(|(name, entry)| (name, Matrix::from_fn(m, n, entry))).collect()
}

fn range(matrix: &Matrix) -> f64 {
    let entries = matrix.as_slice().iter().copied();
    entries.clone().fold(f64::MIN, f64::max) - entries.fold(f64::MAX, f64::min)
}

/// Checks the answer to the zero-sum game `a`, whose entries `plain` has up to a constant.
fn assert_optimal(name: &str, a: &Matrix, plain: &Matrix) {
    let found = solved(&Payoffs::ZeroSum(a.clone()), false);
    let profile = &found.equilibria[0];
    let gap =
        plain_gap(&profile.strategies, |player, at| [1.0, -1.0][player] * plain[(at[0], at[1])]);
    assert!(gap.max(profile.gap) <= 1e-12 * range(a), "{name} {:?}: {gap:e}", a.shape());
    assert_eq!(found.value, Some(profile.payoffs[0]));
}

#[test]
fn awkward_zero_sum_games_of_every_shape_meet_the_promised_gap() {
    let mut rng = Rng::with_seed(1);
    for (m, n) in [(1, 1100), (1100, 1), (3, 700), (400, 20), (60, 60), (45, 170), (150, 130)] {
        for (name, a) in awkward(m, n, &mut rng) {
            assert_optimal(name, &a, &a);
        }
    }
    assert_optimal(
        "constant",
        &Matrix::from_fn(50, 50, |_, _| 3.0),
        &Matrix::from_fn(50, 50, |_, _| 0.0),
    );
}

#[test]
fn a_small_game_of_very_long_numbers_is_solved_in_floats() {
    let a = Matrix::from_fn(30, 30, |i, j| (-0.7 * (i as f64 - j as f64).powi(2)).exp());
    assert_optimal("bell", &a, &a);
    assert!(solved(&Payoffs::ZeroSum(a), false).method.contains("simplex"));
}

#[test]
fn a_huge_constant_costs_no_digits() {
    let mut rng = Rng::with_seed(2);
    let plain = Matrix::from_fn(70, 80, |_, _| rng.u32(..100).into());
    assert_optimal("offset", &Matrix::from_fn(70, 80, |i, j| plain[(i, j)] + 1e12), &plain);
}

#[test]
fn floats_and_fractions_agree_on_the_value() {
    let mut rng = Rng::with_seed(3);
    let a = Matrix::from_fn(41, 43, |_, _| rng.i32(-50..50).into());
    let b = Matrix::from_fn(41, 43, |i, j| 10.0 - a[(i, j)]);
    let exact = solved(&Payoffs::ZeroSum(a.clone()), true);
    let float = solved(&Payoffs::Bimatrix(a, b), false);
    assert!(float.method.contains("simplex") && exact.equilibria[0].exact.is_some());
    assert!((exact.value.unwrap() - float.value.unwrap()).abs() < 1e-13);
}

#[test]
fn constant_sums_are_seen_through_rounding_and_units() {
    let mut rng = Rng::with_seed(6);
    let a = Matrix::from_fn(120, 120, |_, _| rng.f64());
    let expected = solved(&Payoffs::ZeroSum(a.clone()), false);
    for (constant, unit) in [(1.0, 1.0), (1e6, 1.0), (5.0, 100.0)] {
        let b = Matrix::from_fn(120, 120, |i, j| constant - unit * a[(i, j)]);
        let found = solved(&Payoffs::Bimatrix(a.clone(), b), false);
        assert_eq!((found.method, found.value.is_some()), (expected.method.clone(), unit == 1.0));
        assert_eq!(found.equilibria[0].strategies, expected.equilibria[0].strategies);
    }
}

#[test]
fn simple_fractions_are_confirmed_in_a_large_game() {
    let game = Named::parse("blotto[10, 10, 3]").unwrap().build(0, &Budget::default()).unwrap();
    let profile = solved(&game.payoffs, false).equilibria.remove(0);
    assert_eq!((profile.gap, profile.exact_payoffs.unwrap()), (0.0, vec!["0".to_owned(); 2]));
}

#[test]
fn threads_do_not_change_the_answer() {
    let game = Named::parse("random[2, 700]").unwrap().build(1, &Budget::default()).unwrap();
    let [one, two] = [1, 2].map(|threads| {
        solve(&game.payoffs, false, &Budget::new(&Limits::new().threads(threads))).unwrap()
    });
    assert!(one.equilibria[0].gap < 1e-14);
    assert_eq!(one, two);
}

#[test]
fn large_general_sum_games_get_an_equilibrium() {
    let mut rng = Rng::with_seed(4);
    let mut by_pivoting = 0;
    for (m, n) in [(40, 40), (8, 200), (60, 30)] {
        for ((name, a), (_, other)) in
            awkward(m, n, &mut rng).into_iter().zip(awkward(m, n, &mut rng))
        {
            let b = Matrix::from_fn(m, n, |i, j| other[(i, n - 1 - j)] / 2.0 - a[(i, j)] / 2.0);
            let found = solved(&Payoffs::Bimatrix(a.clone(), b.clone()), false);
            let (both, ranges) = ([&a, &b], [range(&a), range(&b)]);
            let payoff =
                |player: usize, at: &[usize]| both[player][(at[0], at[1])] / ranges[player];
            assert!(plain_gap(&found.equilibria[0].strategies, payoff) < 2e-10, "{name}");
            by_pivoting += usize::from(found.method.contains("Lemke-Howson"));
        }
    }
    assert!(by_pivoting > 20, "{by_pivoting}");
}

#[test]
fn limits_stop_the_work() {
    let mut rng = Rng::with_seed(5);
    let mut square = |n| Matrix::from_fn(n, n, |_, _| rng.f64());
    let stop = |game: &Payoffs, all, limits: Limits| match solve(game, all, &Budget::new(&limits)) {
        Err(error) => error.cause(),
        other => panic!("{other:?}"),
    };
    let (large, soon) = (Payoffs::ZeroSum(square(200)), Duration::from_millis(20));
    assert!(matches!(stop(&large, false, Limits::new().max_memory(400_000)), Cause::Memory));
    assert!(matches!(stop(&large, true, Limits::new()), Cause::TooLarge));
    let (long, hopeless) =
        (Payoffs::Bimatrix(square(18), square(18)), Payoffs::Bimatrix(square(19), square(19)));
    assert_eq!(stop(&long, true, Limits::new().timeout(soon)), Cause::Timeout);
    assert!(matches!(stop(&hopeless, true, Limits::new()), Cause::TooLarge));
}
