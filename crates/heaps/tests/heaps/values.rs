use fastrand::Rng;
use outplay_base::Budget;
use outplay_heaps::{Rule, Sequence};

use crate::brute;

/// Compares what `sequence` answers with `expected`, after letting it prove a period early.
fn assert_values(mut sequence: Sequence, expected: &[u64]) {
    let budget = Budget::default();
    for to in [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144] {
        sequence.survey(to, &budget).unwrap();
    }
    for (heap, &value) in (0..).zip(expected) {
        let known = sequence.grundy(heap, &budget).unwrap();
        assert_eq!(known, value, "heap {heap} of {sequence:?}");
    }
}

#[test]
fn games_that_leave_one_heap() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let rule = brute::random_lone(&mut random);
        assert_values(Sequence::new(rule.clone()), &brute::values(&rule, 700));
        let outcomes = brute::misere_outcomes(&rule, 400);
        assert_values(Sequence::misere(rule).unwrap(), &outcomes);
    }
}

#[test]
fn games_that_leave_two_heaps() {
    let mut random = Rng::with_seed(2);
    for rule in (0..300).map(|_| brute::random_code(&mut random, 8)).chain([Rule::grundy()]) {
        assert_values(Sequence::new(rule.clone()), &brute::values(&rule, 600));
    }
}

#[test]
fn games_that_leave_three_heaps() {
    let mut random = Rng::with_seed(3);
    for rule in (0..150).map(|_| brute::random_code(&mut random, 16)) {
        assert_values(Sequence::new(rule.clone()), &brute::values(&rule, 200));
    }
}

#[test]
fn a_long_run_of_takes_is_bash() {
    let takes: Vec<u64> = (1..=100_000).collect();
    let mut bash = Sequence::new(Rule::subtraction(&takes));
    assert_eq!(bash.grundy(u64::MAX, &Budget::default()).unwrap(), u64::MAX % 100_001);
}

#[test]
fn misere_play_needs_a_rule_that_does_not_split() {
    assert!(Sequence::misere(Rule::octal("0.77").unwrap()).is_none());
}
