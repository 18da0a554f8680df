//! Tables that suggest a false pattern.

use outplay::{Solver, TableQuery};

use crate::find;

/// Whatever is found from a table up to each of the `bounds` must be right up to `last`.
fn is_never_false(rules: &str, bounds: &[u64], last: u64) {
    let table = Solver::new().rules("rules", rules).table("f(n)", &TableQuery::to([last])).unwrap();
    let outplay::Cells::Grundy(values) = table.cells else { panic!("the game is impartial") };
    for &to in bounds {
        let Some(pattern) = find(rules, "f(n)", false, to) else { continue };
        let most = if pattern.of == "grundy" { u64::MAX } else { 1 };
        let wrong = (0..)
            .zip(&values)
            .find(|(n, value)| pattern.value(&[*n]) != value.map(|value| value.min(most)));
        assert_eq!(wrong, None, "{rules} up to {to}: {}", pattern.text);
    }
}

#[test]
fn periods_that_fail_just_past_a_power_of_two() {
    is_never_false(
        "f(n) = { f(n-1), f(n/2) + f(n/2) + f(n/2) if n > 0 and n % 2 == 0 }",
        &[63, 127, 255, 511, 1023],
        40_000,
    );
    is_never_false(
        "f(n) = { f(n-k) for k in divisors(n) if k > 1 and k < n }",
        &[127, 511, 2047],
        10_000,
    );
}

#[test]
fn a_long_run_is_not_for_ever() {
    is_never_false(
        "f(n) = { f(y) for y in 0..isqrt(n) if y < n and y**4 >= n }",
        &[500, 6000, 40_000],
        60_000,
    );
}

#[test]
fn a_gap_in_the_losing_positions_is_not_their_end() {
    is_never_false("f(n) = { f(a) + f(n-a) for a in 1..(n-1)/2 }", &[100, 269], 1300);
    is_never_false("f(n) = { f(k) for k in isqrt(n)..n-1 }", &[600], 3000);
}

#[test]
fn rules_that_change_beyond_the_table() {
    for rules in [
        "f(n) = { f(n - 1), f(n - 2), f(n - 30000) }",
        "f(n) = { f(n - 1), f(0) if n == 30000 }",
        "f(n) = { f(n - 1), f(n - 2) if n * n > 10**9 }",
        "f(n) = { f(n - 1), f(n - 2) if n % 30011 == 30005 }",
        "f(n) = { f(n - k) for k in 1..min(n, 3000) }",
        "g(n) = { g(n - 1), g(0) if n == 30000 }; f(n) = { g(n - 1) if isqrt(n) > 0 }",
    ] {
        is_never_false(rules, &[500], 40_000);
    }
}

#[test]
fn a_corner_in_which_nothing_happens_is_no_pattern() {
    let chomp = "f(p, q, r) = { f(x, min(q, x), min(r, x)) for x in 0..p-1, \
                 f(p, x, min(r, x)) for x in 0..q-1, f(p, q, x) for x in 0..r-1 }";
    assert_eq!(find(chomp, "f(p, q, r)", true, 24).map(|pattern| pattern.text), None);
}

#[test]
fn a_rule_that_changes_far_away_gives_no_wrong_answer() {
    let solver =
        Solver::new().limits(outplay::Limits::new().timeout(std::time::Duration::from_secs(2)));
    // Each is stuck for the last time at an odd number.
    for source in [
        "f(n) = { f(n - 1) if bit_length(n) != 30 }; f(10**18)",
        "f(n, m) = { f(n - 1, m) if n != m * m * m }; f(10**18, 1001)",
    ] {
        assert!(solver.solve(source).map_or(true, |answer| answer.grundy == Some(1)), "{source}");
    }
}
