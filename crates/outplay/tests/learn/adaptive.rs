//! Default rates follow the payoffs that play meets.

use outplay::{Divergence, Learning, Regularizer, Schedule, StrategicGame};

use crate::{game, run};

#[test]
fn a_few_huge_payoffs_do_not_stall_learning() {
    let mut rng = fastrand::Rng::with_seed(1);
    let drawn = (0..8).map(|_| {
        let mut rows = [[0; 4]; 5].map(|row| row.map(|_| f64::from(rng.i8(-5..=5))));
        for sign in [1.0, -1.0] {
            rows[rng.usize(..5)][rng.usize(..4)] = sign * 10f64.powi(rng.i32(2..=6));
        }
        StrategicGame::zero_sum(&rows).unwrap()
    });
    let learning =
        Learning::new().divergences([Divergence::Euclidean, Divergence::Kl, Divergence::ReverseKl]);
    for game in
        ["0 -1 2; 1 0 -1; -2 1 0; -1000000 0 0", "1000 -1; -1 1"].map(game).into_iter().chain(drawn)
    {
        let comparison = learning.run(&game).unwrap();
        assert!(
            comparison.runs.iter().all(|run| run.gap < 1e-6) && comparison.warnings().is_empty(),
            "{game:?}"
        );
    }
}

#[test]
fn the_log_barrier_converges_within_ten_thousand_steps() {
    let learning = Learning::new()
        .regularizers([Regularizer::LogBarrier])
        .divergences([Divergence::ReverseKl]);
    assert!(run(learning.steps(10_000).trials(5), &game("biased_rps")).gap < 1e-6);
}

#[test]
fn each_player_has_their_own_unit() {
    let game =
        StrategicGame::bimatrix(&[[2.0, -1.0], [-1.0, 1.0]], &[[-2e6, 1e6], [1e6, -1e6]]).unwrap();
    let comparison = Learning::new().steps(5000).run(&game).unwrap();
    assert!(
        comparison.monotone
            && comparison.runs[0].strategies.iter().all(|mix| (mix[0] - 0.4).abs() < 1e-9)
    );
}

#[test]
fn a_rate_that_is_too_small_is_not_told_to_fall() {
    let stalled = run(Learning::new().rates([1e-7]).steps(1000), &game("biased_rps"));
    assert!(!stalled.converged && stalled.settings.schedule == Schedule::Constant);
    assert!(
        stalled
            .warning()
            .is_some_and(|warning| warning.contains("not converged") && !warning.contains("lower"))
    );
}

#[test]
fn a_trial_that_diverges_leaves_the_others_their_gaps() {
    let run = run(
        Learning::new()
            .divergences([Divergence::ItakuraSaito])
            .regularizers([Regularizer::Entropy])
            .steps(3000)
            .trials(20),
        &game("biased_rps"),
    );
    assert!((1..20).contains(&run.diverged_trials), "{}", run.diverged_trials);
    assert_eq!(run.trace.last().unwrap().step, 3000);
}
