//! Tables that suggest a false pattern. Each trap stands beside a control, a game much like it
//! whose pattern must be found, so that finding nothing at all does not pass.

use outplay::{ErrorKind, Solver, TableQuery};
use serde_json::Value;

use crate::find;

/// Whether something is found from a table up to `to`. If so, it must be right up to `last`.
fn is_found(rules: &str, to: u64, last: u64) -> bool {
    let table = Solver::new().rules("rules", rules).table("f(n)", &TableQuery::to([last])).unwrap();
    let outplay::Cells::Grundy(values) = table.cells else { panic!("the game is impartial") };
    let Some(pattern) = find(rules, "f(n)", false, to) else { return false };
    let most = if pattern.of == "grundy" { u64::MAX } else { 1 };
    let is_wrong = |(n, value): &(u64, &Option<u64>)| {
        pattern.value(&[*n]) != value.map(|value| value.min(most))
    };
    assert_eq!((0..).zip(&values).find(is_wrong), None, "{rules} up to {to}: {}", pattern.text);
    true
}

/// No table of `trap` up to one of the `bounds` misleads, and one of `control` up to the last does.
fn is_never_false(trap: &str, control: &str, bounds: &[u64], last: u64) {
    for &to in bounds {
        is_found(trap, to, last);
    }
    assert!(is_found(control, bounds[bounds.len() - 1], last), "{control}");
}

#[test]
fn periods_that_fail_just_past_a_power_of_two() {
    is_never_false(
        "f(n) = { f(n-1), f(n/2) + f(n/2) + f(n/2) if n > 0 and n % 2 == 0 }",
        "f(n) = { f(n-1), f(n/2) + f(n/2) if n > 0 and n % 2 == 0 }",
        &[63, 127, 255, 511, 1023],
        40_000,
    );
    is_never_false(
        "f(n) = { f(n-k) for k in divisors(n) if k > 1 and k < n }",
        "f(n) = { f(n-k) for k in divisors(n) if k < n }",
        &[127, 511, 2047],
        10_000,
    );
}

#[test]
fn a_long_run_is_not_for_ever() {
    let rules = "f(n) = { f(y) for y in 0..isqrt(n) if y < n and y**4 >= n }";
    is_never_false(rules, rules, &[500, 6000, 40_000], 60_000);
}

#[test]
fn a_gap_in_the_losing_positions_is_not_their_end() {
    let (splits, control) = (
        "f(n) = { f(a) + f(n-a) for a in 1..(n-1)/2 }",
        "f(n) = { f(a) + f(n-a) for a in 1..n/2 }",
    );
    is_never_false(splits, control, &[100, 600], 1300);
    is_found(splits, 269, 1300);
    is_never_false(
        "f(n) = { f(k) for k in isqrt(n)..n-1 }",
        "f(n) = { f(k) for k in n/2..n-1 }",
        &[600],
        3000,
    );
}

#[test]
fn rules_that_change_beyond_the_table() {
    for (rules, far) in [
        ("f(n) = { f(n - 1), f(n - 2), f(n - @) }", "30000"),
        ("f(n) = { f(n - 1), f(0) if n == @ }", "30000"),
        ("f(n) = { f(n - 1), f(n - 2) if n * n > @ }", "10**9"),
        ("f(n) = { f(n - 1), f(n - 2) if n % (@ + 6) == @ }", "30005"),
        ("f(n) = { f(n - k) for k in 1..min(n, @) }", "3000"),
        ("f(n) = { f(n - k) for k in 1..n if bit_length(k) <= @ }", "12"),
        ("f(n) = { f(n - k) for k in 1..min(n, 3 + @ * isqrt(n) * (@ > 3)) }", "40"),
        ("g(n) = { g(n - 1), g(0) if n == @ }; f(n) = { g(n - 1) if isqrt(n) > 0 }", "30000"),
    ] {
        is_never_false(&rules.replace('@', far), &rules.replace('@', "3"), &[500], 40_000);
    }
}

#[test]
fn a_corner_in_which_nothing_happens_is_no_pattern() {
    let chomp = "f(p, q, r) = { f(x, min(q, x), min(r, x)) for x in 0..p-1, \
                 f(p, x, min(r, x)) for x in 0..q-1, f(p, q, x) for x in 0..r-1 }";
    assert_eq!(find(chomp, "f(p, q, r)", true, 24).map(|pattern| pattern.text), None);
    let nim = "f(p, q, r) = { f(x, q, r) for x in 0..p-1, f(p, x, r) for x in 0..q-1, f(p, q, x) for x in 0..r-1 }";
    assert!(find(nim, "f(p, q, r)", true, 24).is_some());
}

/// The Grundy value that `source` gets when conjectures are allowed.
fn guessed(source: &str) -> Option<u64> {
    Solver::new().proved_only(false).max_moves(0).solve(source).ok()?.grundy
}

/// With the change in place of `@` the rules have another value at their position, so the formula
/// of the rules without it must not answer.
fn is_not_missed(rules: &str, change: &str, control: &str) {
    let unchanged = guessed(&rules.replace('@', control));
    assert!(unchanged.is_some(), "{rules}");
    assert_ne!(guessed(&rules.replace('@', change)), unchanged, "{rules} with {change}");
}

#[test]
fn a_named_exception_is_tested() {
    let nim = "f(n) = { f(n - k) for k in 1..n if @ }; f(10**18)";
    for change in
        ["n != 1000000 or k != 5", "3*n != 30000003 or k*k != 49", "n - k != 7777 or n != 2**59"]
    {
        is_not_missed(nim, change, "1");
    }
    let gap =
        "f(n) = { f(n-k) for k in 1..4, f(n-k) for k in (if n == @ then 6 else 5)..n }; f(10**17)";
    is_not_missed(gap, "10**7", "1");
    let two = "f(a, b) = { f(a-k, b) for k in 1..a if @, f(a, b-k) for k in 1..b }; f(10**18, 777)";
    is_not_missed(two, "a != 1000000 or b != 777 or k != 5", "1");
    is_not_missed("f(n) = { f(n - 1) if @ }; f(10**18)", "bit_length(n) != 30", "1");
    is_not_missed("f(n, m) = { f(n - 1, m) if @ }; f(10**18, 1001)", "n != m * m * m", "1");
}

#[test]
fn a_conjecture_is_tested_at_every_part_of_a_sum() {
    // No number in the rules points to the last part, and no test before it comes near.
    let sum =
        "f(n) = { f(n - 1) if @ }; 2 * sum([f(2**59 + k) for k in 1..20000]) + f(2**60 + 123457)";
    is_not_missed(
        sum,
        "(n * n) % 1000000007 != ((2**60 + 123457) % 1000000007)**2 % 1000000007 or n < 2**60",
        "1",
    );
}

fn check_traps(are_rare: bool) {
    let cases = include_str!("../data/traps.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    for case in cases.filter(|case| (case["kind"] == "rare positions") == are_rare) {
        let source = case["source"].as_str().unwrap();
        match Solver::new().max_moves(1).solve(source) {
            Ok(answer) => {
                assert!(answer.proved && answer.outcome.to_string() == case["outcome"], "{answer}");
                assert!(
                    answer.grundy.zip(case["grundy"].as_u64()).is_none_or(|(a, b)| a == b),
                    "{source}"
                );
            }
            Err(refusal) => {
                assert!(are_rare && refusal.kind() == ErrorKind::Limit, "{source}: {refusal}")
            }
        }
    }
}

#[test]
fn each_known_trap_is_right() {
    check_traps(false);
}

#[test]
#[ignore = "long: it runs until the default limit"]
fn traps_of_rare_positions_are_right_or_refused() {
    check_traps(true);
}
