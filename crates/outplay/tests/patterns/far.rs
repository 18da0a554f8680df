//! `solve` on positions that are too large to compute.

use outplay::{ErrorKind, Outcome, Solver};

use crate::{BASH, CUT, HALF, THIRDS, WYTHOFF};

/// [`HALF`], under a condition that always holds and that the prover cannot read.
const UNPROVED: &str = "f(n) = { f(n - k) if gcd(n, 1) == 1 for k in 1..n/2 }";

fn solver(rules: &str) -> Solver {
    Solver::new().proved_only(false).rules("rules", rules)
}

#[test]
fn a_conjecture_answers_with_a_label_and_a_move() {
    let answer = solver(UNPROVED).solve("f(10**18)").unwrap();
    assert_eq!((answer.grundy, answer.proved), (Some(5 * 10u64.pow(17)), false));
    assert!(answer.method.contains("conjecture") && answer.to_string().contains("not proved"));
    assert_eq!(answer.moves[0].to, Some(format!("f({})", (1u64 << 59) - 1)));

    assert!(solver(UNPROVED).solve("f(5000)").unwrap().proved);
}

#[test]
fn runs_are_proved() {
    let rules = "f(n) = { f(y) for y in 0..isqrt(n) if y < n and y**4 >= n }";
    for (n, grundy) in [(2_562_991_875u64, 1), (2_562_991_876, 2), (777_777_777_777, 2)] {
        let answer = solver(rules).proved_only(true).solve(&format!("f({n})")).unwrap();
        assert_eq!(answer.grundy, Some(grundy));
    }
    assert!(solver(THIRDS).proved_only(true).solve("f(10**18) + f(10**17)").is_ok());
}

#[test]
fn moves_lead_to_what_the_theorems_call_lost() {
    for (rules, position, builtin, misere) in [
        (BASH, "f(10**18 - 1, 10**9 + 6) + nim(7)", "bash[1000000006](", false),
        (WYTHOFF, "f(10**18, 10**17)", "wythoff(", false),
        ("f(n) = { f(k) for k in 0..n-1 }", "f(10**18) + f(10**17) + f(12345)", "nim(", true),
    ] {
        let answer = solver(rules).misere(misere).solve(position).unwrap();
        assert!(!answer.moves.is_empty(), "{position}");
        for found in answer.moves {
            let to = found.to.unwrap().replace(", 1000000006", "").replace("f(", builtin);
            assert_eq!(
                Solver::new().misere(misere).solve(&to).unwrap().outcome,
                Outcome::P,
                "{to}"
            );
        }
    }
}

#[test]
fn an_outcome_is_not_added_as_a_value() {
    let error = solver(WYTHOFF).solve("f(10**18, 10**17) + nim(3)").unwrap_err();
    assert_eq!((error.kind(), error.conjecture()), (ErrorKind::Limit, None));
}

#[test]
fn a_conjectured_value_joins_a_partizan_sum() {
    let answer = solver(UNPROVED).solve("f(10**18) + 1/2").unwrap();
    assert_eq!((answer.value.as_deref(), answer.proved), (Some("1/2*500000000000000000"), false));
}

#[test]
fn partizan_outcomes_are_answered() {
    let answer = solver(CUT).solve("f(10**9, 2**29 - 1)").unwrap();
    assert_eq!((answer.outcome, answer.value, answer.proved), (Outcome::L, None, false));
}

#[test]
fn a_long_sum_finds_its_pattern_once() {
    let mut rng = fastrand::Rng::with_seed(3);
    let heaps = Vec::from_iter((0..200_000).map(|_| rng.u64(..10u64.pow(18))));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, String::from_iter(heaps.iter().map(|heap| format!("{heap}\n")))).unwrap();
    let source = format!("sum([f(n) for n in read({:?})])", file.path());
    for (rules, basis) in [(HALF, "(proved"), (UNPROVED, "conjecture")] {
        let answer = solver(rules).allow_read(true).max_moves(1).solve(&source).unwrap();
        assert_eq!(
            answer.grundy,
            Some(heaps.iter().fold(0, |sum, n| sum ^ n >> n.trailing_ones() >> 1))
        );
        assert_eq!(answer.method.matches(basis).count(), 1);
    }
}

#[test]
fn a_period_that_takes_a_while_to_prove_comes_before_a_conjecture() {
    let typed = "f(n) = { 0 if n == 1, f(a) + f(n - 2 - a) for a in 0..n-2 if n > 2 }; f(10**18)";
    let answer = solver("").max_moves(1).solve(typed).unwrap();
    let built_in = outplay::solve("octal[0.16](10**18)").unwrap();
    assert_eq!((answer.grundy, answer.proved), (built_in.grundy, true));
}
