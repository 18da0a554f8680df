//! Learners reach the equilibria that can be worked out, with their default settings.

use outplay::{
    Algorithm, Divergence, GameLoader, Interval, Learning, Regularizer, SmoothGame, StrategicGame,
    StrategySet, Update,
};

use crate::{distance, game, run};

#[test]
fn a_million_steps_meet_the_promised_gaps() {
    let million = || Learning::new().steps(1_000_000);
    let exact = run(million(), &game("biased_rps"));
    assert!(exact.gap < 1e-9);
    assert!(distance(&exact.strategies.concat(), &[0.2, 0.6, 0.2].repeat(3)) < 1e-9);
    assert!(run(million().noises([0.1]), &game("biased_rps")).gap < 0.005);
    assert!(run(million(), &game("random[3, 50]")).gap < 1e-4);
}

#[test]
fn every_sound_pairing_finds_a_mixed_equilibrium() {
    let comparison = Learning::new()
        .updates(Update::ALL.iter().copied())
        .regularizers(Regularizer::ALL.iter().copied())
        .divergences(Divergence::ALL.iter().copied())
        .start(&[[0.5, 0.5], [0.3, 0.7]])
        .steps(20_000)
        .run(&game("2 -1; -1 1"))
        .unwrap();
    assert_eq!(comparison.runs.len(), 2 * 21);
    for run in comparison.runs {
        assert!(distance(&run.strategies.concat(), &[0.4, 0.6].repeat(2)) < 1e-7, "{}", run.label);
    }
}

#[test]
fn no_default_diverges_on_games_with_dying_actions() {
    let learning = Learning::new()
        .regularizers(Regularizer::ALL.iter().copied())
        .divergences(Divergence::ALL.iter().copied())
        .steps(10_000);
    for text in ["random[3, 10]", "blotto[4, 3, 3]", "5 6; 0 1", "1 -1; -1 1; -50 -50", "7", "0 0"]
    {
        for run in learning.run(&game(text)).unwrap().runs {
            assert_eq!(run.diverged_at, None, "{} on {text}", run.label);
        }
    }
}

#[test]
fn plain_learners_circle_and_the_others_converge() {
    let learning = Learning::new()
        .algorithms(Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.has_rate()))
        .steps(20_000);
    for run in learning.run(&game("biased_rps")).unwrap().runs {
        let expected = match run.settings.algorithm {
            Algorithm::Md | Algorithm::Mwu => 0.1..6.0,
            // These two are pulled toward the start, by a share that falls as 1 / steps.
            Algorithm::Gabp | Algorithm::Aog => 1e-6..1e-3,
            _ => 0.0..1e-9,
        };
        assert!(expected.contains(&run.gap), "{}: {}", run.label, run.gap);
    }
}

#[test]
fn a_fixed_uniform_slingshot_under_kl_gives_the_logit_equilibrium() {
    let (game, strength) = (game("biased_rps"), 0.5);
    let learning = Learning::new()
        .divergences([Divergence::Kl])
        .strengths([strength])
        .intervals([Interval::Never])
        .start(&[[1.0 / 3.0; 3]; 3])
        .steps(2000);
    let run = run(learning, &game);
    let mut payoffs = [0.0; 9];
    game.gradients(&run.strategies.concat(), &mut payoffs);
    for (strategy, payoffs) in run.strategies.iter().zip(payoffs.chunks(3)) {
        let weights: Vec<f64> = payoffs.iter().map(|payoff| (payoff / strength).exp()).collect();
        let logit: Vec<f64> = weights.iter().map(|w| w / weights.iter().sum::<f64>()).collect();
        assert!(distance(strategy, &logit) < 1e-12);
    }
    assert!(run.gap > 0.1);
}

#[test]
fn games_on_boxes_reach_their_first_order_conditions() {
    let learning = || Learning::new().steps(5000);
    for firms in [1, 2, 10] {
        let found = run(learning(), &game(&format!("cournot[{firms}]"))).strategies.concat();
        assert!(distance(&found, &vec![1.0 / (firms + 1) as f64; firms]) < 1e-9);
    }
    let [x, y] = run(learning(), &game("saddle")).strategies.concat()[..] else { panic!() };
    assert!((y - x.powi(3) + 0.5).abs() + (x + y.powi(3)).abs() < 1e-12);
}

/// Two firms sell at 100 − the total. The first splits its output between a free plant that makes
/// at most 10, and one whose units cost 20. The second's units cost 90, which prices it out.
struct Market;

impl SmoothGame for Market {
    fn strategy_sets(&self) -> Vec<StrategySet> {
        vec![StrategySet::Box(vec![0.0..=10.0, 0.0..=80.0]), StrategySet::Box(vec![0.0..=50.0])]
    }

    fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
        assert!(profile.iter().zip([10.0, 80.0, 50.0]).all(|(q, most)| (0.0..=most).contains(q)));
        let (first, second) = (profile[0] + profile[1], profile[2]);
        let price = 100.0 - first - second;
        gradients.copy_from_slice(&[price - first, price - first - 20.0, price - second - 90.0]);
    }
}

#[test]
fn a_game_of_ones_own_may_have_its_equilibrium_on_the_boundary() {
    let learning = Learning::new().algorithms([Algorithm::Apmd, Algorithm::Ogd, Algorithm::Mwu]);
    let comparison = learning.steps(2000).run_custom(&Market).unwrap();
    assert!(comparison.monotone && comparison.runs.len() == 2 && comparison.skipped.len() == 1);
    for run in comparison.runs {
        assert!(distance(&run.strategies.concat(), &[10.0, 30.0, 0.0]) < 1e-9 && run.gap < 1e-9);
    }
}

#[test]
fn defaults_converge_on_many_shapes_and_seeds() {
    let unequal: [([usize; 2], Vec<Vec<f64>>); 3] = [
        ([0, 1], vec![vec![1.0, -2.0, 0.5], vec![-1.0, 3.0, 0.0]]),
        ([2, 1], vec![vec![0.0, 1.0, -1.0]]),
        ([3, 0], vec![vec![1.0, -1.0], vec![-2.0, 1.0], vec![0.0, 0.1], vec![-3.0, -3.0]]),
    ];
    let drawn = |text, seed| GameLoader::new().seed(seed).parse(text).unwrap();
    let games = (0..3)
        .flat_map(|seed| ["random[2, 4]", "random[5, 3]"].map(|text| drawn(text, seed)))
        .chain(
            ["blotto[5, 4, 3]", "1 2 3", "2 -1; -1 1; -1e6 -1e6", "1e9 1000000001; 1000000002 1e9"]
                .map(game),
        )
        .chain([StrategicGame::polymatrix(&unequal).unwrap()]);
    for game in games {
        let comparison = Learning::new().steps(50_000).run(&game).unwrap();
        let run = &comparison.runs[0];
        assert!(comparison.monotone && run.gap < 1e-5, "{} on {game:?}", run.gap);
        assert!((outplay::gap(&game, &run.strategies).unwrap() - run.gap).abs() < 1e-6);
    }
}

#[test]
fn the_unit_of_the_payoffs_changes_nothing_else() {
    let runs = |unit: f64, noise: f64| {
        let rows = [[0.0, -1.0, 2.0], [1.0, 0.0, -1.5], [-2.0, 1.0, 0.3]];
        Learning::new()
            .algorithms(Algorithm::ALL.iter().copied())
            .regularizers(Regularizer::ALL.iter().copied())
            .divergences(Divergence::ALL.iter().copied())
            .noises([0.0, noise * unit])
            .steps(300)
            .run(&StrategicGame::zero_sum(&rows.map(|row| row.map(|entry| entry * unit))).unwrap())
            .unwrap()
            .runs
    };
    for unit in [1e3, 1e-200, 1e200] {
        for (plain, scaled) in runs(1.0, 0.1).iter().zip(runs(unit, 0.1)) {
            let apart = distance(&plain.strategies.concat(), &scaled.strategies.concat());
            assert!(apart + (scaled.gap / unit - plain.gap).abs() < 1e-8, "{}", plain.label);
        }
    }
}
