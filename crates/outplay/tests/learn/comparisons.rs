//! Lists of settings, trials, threads and limits.

use std::time::Duration;

use outplay::{
    Algorithm, Divergence, ErrorKind, Interval, Learning, Limits, Regularizer, Schedule,
    SmoothGame, StrategicGame, StrategySet, Update,
};

use crate::{game, run};

fn short() -> Learning {
    Learning::new().steps(200)
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads_or_the_other_runs() {
    for text in ["biased_rps", "random[3, 9]"] {
        let noisy = |seed| short().noises([0.1]).trials(5).seed(seed);
        let both = |threads| {
            let learning = noisy(7).algorithms([Algorithm::Ogd, Algorithm::Apmd]);
            learning.limits(Limits::new().threads(threads)).run(&game(text)).unwrap().runs
        };
        assert_eq!(both(1), both(4));
        assert_eq!(both(1)[1], run(noisy(7), &game(text)));
        assert_ne!(run(noisy(7), &game(text)).gap, run(noisy(8), &game(text)).gap);
    }
}

#[test]
fn each_trial_draws_the_game_or_else_the_start_and_always_the_noise() {
    let differ = |learning: Learning, text| {
        let [least, most] = run(learning.trials(3), &game(text)).trace[0].range.unwrap();
        least < most
    };
    let fixed = || short().start(&[[0.5, 0.25, 0.25]; 2]);
    assert!(differ(short(), "rps") && differ(fixed(), "random[2, 3]"));
    assert!(!differ(fixed(), "rps") && differ(fixed().noises([0.1]), "rps"));
}

#[test]
fn the_gap_is_the_mean_and_the_strategies_are_the_first_trials() {
    let [one, two] = [1, 2].map(|trials| run(short().steps(17).trials(trials), &game("rps")));
    let last = two.trace.last().unwrap();
    let range = last.range.unwrap();
    assert_eq!((last.step, last.gap, &one.strategies), (17, two.gap, &two.strategies));
    assert!(range.contains(&one.gap) && (range[0] + range[1] - 2.0 * two.gap).abs() < 1e-15);
}

#[test]
fn lists_skip_unsound_pairings_and_repeat_nothing() {
    let comparison = short()
        .algorithms([Algorithm::Apmd, Algorithm::Mwu, Algorithm::Mwu])
        .regularizers([Regularizer::Euclidean, Regularizer::Entropy])
        .divergences([Divergence::Kl, Divergence::Alpha])
        .orders([0.25, 0.75])
        .run(&game("rps"))
        .unwrap();
    let labels: Vec<_> = comparison.runs.iter().map(|run| run.label.as_str()).collect();
    let alpha = |order| format!("apmd, entropy, alpha, order {order}");
    assert_eq!(labels, ["apmd, entropy, kl", &alpha(0.25), &alpha(0.75), "mwu, entropy"]);
    assert_eq!(comparison.skipped.len(), 3);
}

#[test]
fn a_given_rate_is_constant_unless_the_schedule_says_otherwise() {
    let schedule = |learning: Learning| run(learning, &game("rps")).settings.schedule;
    let noisy = || short().noises([0.1]);
    assert_eq!(schedule(short()), Schedule::Adaptive);
    assert_eq!(schedule(short().rates([0.1])), Schedule::Constant);
    assert_eq!(schedule(noisy()), Schedule::Decaying);
    assert_eq!(schedule(noisy().rates([0.1])), Schedule::Constant);
    assert_eq!(schedule(short().rates([0.1]).schedules([Schedule::Decaying])), Schedule::Decaying);
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let only = |algorithm| short().algorithms([algorithm]);
    let vertex = [[1.0, 0.0, 0.0]; 2];
    for (learning, cause) in [
        (short().regularizers([Regularizer::Euclidean]).divergences([Divergence::Kl]), "exactly 0"),
        (only(Algorithm::Ogd).regularizers([Regularizer::Entropy]), "ogd is defined with"),
        (only(Algorithm::Gabp).divergences([Divergence::Kl]), "gabp is defined with"),
        (only(Algorithm::Aog).updates([Update::Ftrl]), "no ftrl form"),
        (only(Algorithm::Mwu).strengths([0.1]), "a strength was given"),
        (only(Algorithm::Mwu).start(&vertex), "a probability of 0"),
        (short().orders([0.5]), "an order was given"),
        (short().divergences([Divergence::Renyi]).orders([1.0]), "below 1"),
        (short().rates([0.1, 0.0]), "the rate must be"),
        (short().strengths([f64::INFINITY]), "the strength must be"),
        (short().noises([f64::NAN]), "the noise must be"),
        (short().intervals([Interval::Every(0)]), "at least 1 step"),
        (short().trials(0), "one trial"),
        (short().start(&vertex[..1]), "each of 2 players"),
        (short().start(&[[0.5, 0.5]; 2]), "player 1 has length 2, not 3"),
        (short().start(&[[1.0, 0.0, 0.0], [0.5, 0.5, 0.5]]), "player 2 sums to 1.5"),
    ] {
        let error = learning.run(&game("rps")).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.message().contains(cause), "{error}");
    }
}

#[test]
fn limits_end_a_comparison() {
    let brief = Limits::new().timeout(Duration::from_millis(20));
    for learning in [
        short().steps(u64::MAX).trials(4).limits(brief),
        short().trials(u64::MAX),
        short().rates((1..100).map(f64::from)).strengths((1..100).map(f64::from)),
    ] {
        assert_eq!(learning.run(&game("rps")).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn wild_settings_give_finite_numbers_and_say_when_they_diverge() {
    let comparison = short()
        .algorithms(Algorithm::ALL.iter().copied().filter(|algorithm| algorithm.has_rate()))
        .updates(Update::ALL.iter().copied())
        .regularizers(Regularizer::ALL.iter().copied())
        .divergences(Divergence::ALL.iter().copied())
        .rates([1e-300, 30.0, 1e90])
        .strengths([0.0, 1.0, 1e300])
        .trials(2)
        .run(&game("random[2, 5]"))
        .unwrap();
    assert!(comparison.runs.iter().any(|run| run.diverged_at > Some(1)));
    for run in comparison.runs {
        let last = run.trace.last().map_or(0, |point| point.step);
        assert!(run.diverged_at.map_or(last == 200, |step| last < step), "{}", run.label);
        assert!(run.gap.is_finite() && run.trace.iter().all(|point| point.gap.is_finite()));
        for strategy in run.strategies {
            assert!((strategy.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{}", run.label);
        }
    }
}

#[test]
fn a_game_that_is_not_monotone_runs_and_is_flagged() {
    let same = [[2.0, 0.0], [0.0, 1.0]];
    let comparison = short().run(&StrategicGame::bimatrix(&same, &same).unwrap()).unwrap();
    assert!(!comparison.monotone && comparison.runs[0].gap < 1e-9);
}

/// A game with one player, whose gradient is the same everywhere.
struct Flat(StrategySet, f64);

impl SmoothGame for Flat {
    fn strategy_sets(&self) -> Vec<StrategySet> {
        vec![self.0.clone()]
    }

    fn gradients(&self, _: &[f64], gradients: &mut [f64]) {
        gradients.fill(self.1);
    }
}

#[test]
fn a_broken_game_of_ones_own_is_refused() {
    let on = |low: f64, high: f64| StrategySet::Box(vec![low..=high]);
    assert_eq!(short().run_custom(&Flat(on(0.0, 9.0), 1.0)).unwrap().runs[0].strategies, [[9.0]]);
    for broken in [
        Flat(on(0.0, 1.0), f64::NAN),
        Flat(on(1.0, 0.0), 1.0),
        Flat(on(0.0, f64::INFINITY), 1.0),
        Flat(StrategySet::Simplex(0), 1.0),
    ] {
        assert_eq!(short().run_custom(&broken).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn a_step_allocates_nothing() {
    let allocations = |steps| {
        let learning = Learning::new()
            .algorithms(Algorithm::ALL.iter().copied().filter(|&it| it != Algorithm::Fictitious))
            .regularizers(Regularizer::ALL.iter().copied())
            .noises([0.0, 0.1])
            .steps(steps)
            .limits(Limits::new().threads(1));
        let table =
            StrategicGame::table(&[2, 2, 2], &[[1.0, 0.0, 0.0, 2.0, 0.0, 3.0, 1.0, 0.0]; 3]);
        let games = [game("random[3, 9]"), game("rps"), game("cournot[2]"), table.unwrap()];
        games.map(|game| allocation_counter::measure(|| drop(learning.run(&game))).count_total)
    };
    // Both runs have the same number of points in their traces.
    assert_eq!(allocations(1010), allocations(1120));
}
