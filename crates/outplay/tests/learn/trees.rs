//! Learning in game trees, and the learners that came from them.

use outplay::{Algorithm, Comparison, Divergence, Feedback, Learning};

use crate::{game, run};

#[test]
fn the_last_iterate_of_apmd_converges() {
    assert!(run(Learning::new().steps(3000), &game("kuhn_poker")).gap < 1e-9);
    assert!(run(Learning::new().steps(30_000), &game("leduc_poker")).gap < 1e-6);
    assert!(
        run(Learning::new().divergences([Divergence::Kl]).steps(20_000), &game("kuhn_poker")).gap
            < 1e-6
    );
}

#[test]
fn it_converges_under_noise_and_in_sampled_play() {
    for name in ["kuhn_poker", "2 -1; -1 1"] {
        let learning = || Learning::new().steps(300_000);
        assert!(run(learning().noises([0.1]), &game(name)).gap < 0.01, "{name}");
        assert!(run(learning().feedbacks([Feedback::Bandit]), &game(name)).gap < 0.06, "{name}");
    }
}

#[test]
fn the_rivals_converge_on_average_in_trees_and_in_matrices() {
    let rivals = [
        Algorithm::RmPlus,
        Algorithm::CfrPlus,
        Algorithm::Dcfr,
        Algorithm::PcfrPlus,
        Algorithm::Fictitious,
    ];
    for name in ["kuhn_poker", "0 -1 2; 1 0 -1; -2 1 0"] {
        let learning =
            Learning::new().algorithms(rivals).alternations([false, true]).averages([true]);
        for run in learning.steps(20_000).run(&game(name)).unwrap().runs {
            assert!(run.gap < 0.03, "{} on {name}: {}", run.label, run.gap);
        }
    }
}

#[test]
fn a_comparison_reads_back_and_lists_every_trial() {
    for name in ["kuhn_poker", "rps"] {
        let comparison = Learning::new().noises([0.1]).steps(3).trials(2).run(&game(name)).unwrap();
        let state = serde_json::to_value(comparison.state()).unwrap();
        assert_eq!(Comparison::restore(state).unwrap(), comparison);
        let csv = comparison.csv();
        assert!(
            csv.lines().count() == 7 && csv.lines().last().unwrap().starts_with("\"apmd\",2,3,")
        );
    }
}
