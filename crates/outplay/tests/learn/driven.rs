//! Learners in a loop that the caller writes.

use outplay::{
    Algorithm, Interval, Learner, Learning, Regularizer, Schedule, SmoothGame, StrategySet,
};

use crate::{game, run};

#[test]
fn learners_driven_by_hand_play_as_a_comparison_does() {
    let game = game("3 -1 0; -2 1 1");
    let start = [vec![0.25, 0.75], vec![0.5, 0.25, 0.25]];
    for &algorithm in Algorithm::ALL {
        let mut learners = [0, 1].map(|player| {
            let builder = Learner::builder().algorithm(algorithm).start(&start[player]);
            builder.build_for(&game, player).unwrap()
        });
        let mut gradients = [0.0; 5];
        for _ in 0..100 {
            game.gradients(&learners.each_ref().map(Learner::strategy).concat(), &mut gradients);
            learners[0].step(&gradients[..2]).unwrap();
            learners[1].step(&gradients[2..]).unwrap();
        }
        // One player alone can neither measure the smoothness nor wait for a turn.
        let alone = Learning::new()
            .schedules(algorithm.has_rate().then_some(Schedule::Constant))
            .alternations([false]);
        let run = run(alone.algorithms([algorithm]).start(&start).steps(100), &game);
        assert_eq!(run.strategies, learners.each_ref().map(Learner::strategy));
        assert_eq!(&run.settings, learners[0].settings());
    }
}

#[test]
fn the_caller_may_move_the_slingshot() {
    let builder = Learner::builder().rate(0.5).strength(1.0).interval(Interval::Never);
    let mut learner = builder.build(StrategySet::Simplex(2)).unwrap();
    learner.set_slingshot(&[1.0, 0.0]).unwrap();
    assert_eq!(learner.step(&[0.0, 0.0]).unwrap(), [0.75, 0.25]);
    assert_eq!(learner.slingshot().unwrap(), [1.0, 0.0]);
}

#[test]
fn misuse_is_an_error_that_leaves_the_learner_alone() {
    let entropy = Learner::builder().regularizer(Regularizer::Entropy);
    let mut learner = entropy.build(StrategySet::Simplex(2)).unwrap();
    let mut plain =
        entropy.clone().algorithm(Algorithm::Md).build(StrategySet::Simplex(2)).unwrap();
    for (error, cause) in [
        (learner.step(&[1.0]).unwrap_err(), "length 1, not 2"),
        (learner.step(&[f64::NAN, 0.0]).unwrap_err(), "holds NaN"),
        (learner.step(&[1e300, 0.0]).unwrap_err(), "diverged at step 1"),
        (learner.set_slingshot(&[1.0, 0.0]).unwrap_err(), "a probability of 0"),
        (plain.set_slingshot(&[0.5, 0.5]).unwrap_err(), "md has no slingshot"),
        (entropy.build(StrategySet::Box(vec![0.0..=1.0])).unwrap_err(), "points of a box"),
        (entropy.build_for(&game("rps"), 2).unwrap_err(), "0 to 1, not 2"),
        (entropy.smoothness(0.0).build(StrategySet::Simplex(2)).unwrap_err(), "smoothness"),
    ] {
        assert!(error.message().contains(cause), "{error}");
    }
    assert_eq!((learner.steps(), learner.strategy()), (0, &[0.5, 0.5][..]));
}
