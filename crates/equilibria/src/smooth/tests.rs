//! Gradients, gaps and surveys against their definitions.

use fastrand::Rng;
use outplay_base::Budget;

use super::*;
use crate::game::{Edge, Matrix, Payoffs, Polymatrix, Table};

fn matrix(rows: usize, cols: usize, rng: &mut Rng) -> Matrix {
    Matrix::from_fn(rows, cols, |_, _| 2.0 * rng.f64() - 1.0)
}

/// One game of each form, of unequal sizes, and whether it is monotone.
fn games(rng: &mut Rng) -> Vec<(Payoffs, bool)> {
    let actions = [(); 3].map(|()| rng.usize(2..10));
    let [m, n, k] = actions;
    let edge =
        |[i, j]: [usize; 2]| Edge { players: [i, j], matrix: matrix(actions[i], actions[j], rng) };
    let edges = [[0, 1], [2, 0], [1, 2], [1, 0]].map(edge).to_vec();
    let lists = [(); 3].map(|()| matrix(m * n, k, rng).as_slice().to_vec().into()).to_vec();
    let a = matrix(m, n, rng);
    // Terms that one player decides alone do not spoil a zero-sum game.
    let disguised = Matrix::from_fn(m, n, |i, j| 1e4 + i as f64 - 3.0 * j as f64 - a[(i, j)]);
    let nearly = Matrix::from_fn(m, n, |i, j| 1e-6 * f64::from(i + j == 0) - a[(i, j)]);
    vec![
        (Payoffs::ZeroSum(a.clone()), true),
        (Payoffs::Bimatrix(a.clone(), disguised), true),
        (Payoffs::Bimatrix(a.clone(), nearly), false),
        (Payoffs::Bimatrix(a, matrix(m, n, rng)), false),
        (Payoffs::Polymatrix(Polymatrix::new(edges).unwrap()), true),
        (Payoffs::Table(Table::new(actions.to_vec(), lists).unwrap()), false),
        (Payoffs::Continuous(Continuous::Cournot { firms: m }), true),
        (Payoffs::Continuous(Continuous::Saddle), true),
    ]
}

/// What `player` expects, summed over every pure profile.
fn payoff(game: &Payoffs, player: usize, strategies: &[Vec<f64>]) -> f64 {
    let actions = game.actions();
    let term = |number: usize| {
        let pure = |i: usize| number / actions[i + 1..].iter().product::<usize>() % actions[i];
        let on_edge = |[i, j]: [usize; 2], matrix: &Matrix| {
            (f64::from(i == player) - f64::from(j == player)) * matrix[(pure(i), pure(j))]
        };
        let pays = match game {
            Payoffs::ZeroSum(a) => on_edge([0, 1], a),
            Payoffs::Bimatrix(a, b) => [a, b][player][(pure(0), pure(1))],
            Payoffs::Polymatrix(game) => {
                game.edges().iter().map(|edge| on_edge(edge.players, &edge.matrix)).sum()
            }
            Payoffs::Table(table) => table.payoffs(player).floats()[number],
            Payoffs::Continuous(game) => return game.payoffs(&strategies.concat())[player],
            Payoffs::Tree(_) => unreachable!("trees have their own tests"),
        };
        pays * (0..actions.len()).map(|i| strategies[i][pure(i)]).product::<f64>()
    };
    (0..actions.iter().product()).map(term).sum()
}

fn survey(game: &dyn SmoothGame) -> Survey {
    Survey::of(game, &Profiles::of(game).unwrap(), &Budget::default()).unwrap()
}

#[test]
fn gradients_agree_with_finite_differences() {
    let rng = &mut Rng::with_seed(1);
    for (game, _) in (0..5).flat_map(|_| games(rng)).collect::<Vec<_>>() {
        let profiles = Profiles::of(&game).unwrap();
        let profile = profiles.build(|set, _| set.sample(rng));
        let mut gradients = vec![f64::NAN; profile.len()];
        game.gradients(&profile, &mut gradients);
        for (player, (_, place)) in profiles.players().enumerate() {
            for at in place {
                let [below, above] = [-1e-4, 1e-4].map(|h| {
                    let mut moved = profile.clone();
                    moved[at] += h;
                    payoff(&game, player, &profiles.split(&moved))
                });
                assert!(((above - below) / 2e-4 - gradients[at]).abs() < 1e-6, "{game:?}");
            }
        }
    }
}

#[test]
fn the_gap_is_the_best_gain_over_all_vertices() {
    let rng = &mut Rng::with_seed(2);
    let ends = [[-1.0, 2.0], [0.5, 0.5], [3.0, 7.0]];
    let corners = (0..8).map(|bits| (0..3).map(|i| ends[i][bits >> i & 1]).collect()).collect();
    let actions = (0..4).map(|a| (0..4).map(|b| f64::from(a == b)).collect()).collect();
    let cases: [(_, Vec<Vec<f64>>); 2] = [
        (StrategySet::Box(ends.map(|[low, high]| low..=high).to_vec()), corners),
        (StrategySet::Simplex(4), actions),
    ];
    for (set, vertices) in cases.iter().cycle().take(200) {
        let p = set.sample(rng);
        let g: Vec<f64> = p.iter().map(|_| rng.f64() - 0.5).collect();
        let gain = |q: &Vec<f64>| (0..p.len()).map(|i| g[i] * (q[i] - p[i])).sum();
        let best = vertices.iter().map(gain).fold(f64::MIN, f64::max);
        assert!((set.gap(&p, &g) - best).abs() < 1e-14);
    }
}

#[test]
fn surveys_tell_monotone_games_from_others() {
    let rng = &mut Rng::with_seed(3);
    for (game, monotone) in (0..30).flat_map(|_| games(rng)) {
        assert_eq!(survey(&game).monotone, monotone, "{game:?}");
    }
}

#[test]
fn surveys_find_known_constants_in_any_unit() {
    for unit in [1e-200, 1.0, 1e200] {
        let signs = [[0.0, -1.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 1.0, 0.0]];
        let rps = Payoffs::ZeroSum(Matrix::from_fn(3, 3, |i, j| unit * (5.0 + signs[i][j])));
        let scale = survey(&rps).scale.unwrap();
        assert!((scale.euclidean / unit - 3f64.sqrt()).abs() < 1e-9);
        assert!((scale.entropic / unit - 1.0).abs() < 1e-9);
    }
    // The Jacobian is −(I + 11ᵀ).
    let cournot = survey(&Continuous::Cournot { firms: 9 }).scale.unwrap();
    assert!((cournot.euclidean - 10.0).abs() < 1e-9);
}
