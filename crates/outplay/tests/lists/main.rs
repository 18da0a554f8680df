//! Formulas over lists, strings and trees: what is found, that it reads back, and its code.

mod emit;
mod inputs;

use outplay::{Pattern, PatternQuery, Solver};

const STAIRS: &str = "f(a) = { f(set(set(a, i, a[i] - k), i - 1, a[i - 1] + k)) for i in 1..<len(a) for k in 1..a[i] }";

/// Rules for `f(a)`, an example of `a`, a part of the formula, and some small inputs.
type Case = (&'static str, &'static str, &'static str, [&'static str; 3]);

#[rustfmt::skip]
const CASES: &[Case] = &[
    (STAIRS, "[3, 1, 4, 1]", "bit_xor(a[i] for i in 0..<len(a) if i % 2 == 1)", ["[2, 5, 1, 3]", "[7]", "[0, 2, 2, 1, 1, 3]"]),
    ("f(a) = { f(if x == 0 then a[1:] else set(a, 0, x)) if len(a) > 0 for x in 0..<a[0] }", "[3, 1, 4]", "fold(", ["[1, 1, 5]", "[4, 9]", "[2, 1, 1, 3]"]),
    ("f(a) = { f(set(a, i, a[i] - k)) for i in 0..<len(a) for k in [1, 3, 4] if k <= a[i] }", "[3, 1, 4]", "% 7]", ["[9, 12]", "[4, 6, 20]", "[1]"]),
    ("f(a) = { f(remove(a, i)) for i in 1..len(a)-2 if a[i-1] != a[i+1] }", "\"abcacb\"", "fold(", ["\"aba\"", "\"abcab\"", "\"cabacb\""]),
    ("f(a) = { f(set(set(a, 0, a[i]), i, a[0] - 1)) if a[0] > 0 for i in 1..<len(a) }", "[3, 1, 4]", "min(a) == a[0]", ["[2, 5, 3]", "[3, 2]", "[4, 4, 6]"]),
    ("f(a) = { f(swap(a, i, i + 1)) for i in 0..len(a)-2 if a[i] > a[i + 1] }", "[3, 1, 4, 1]", "inversions(a)", ["[4, 3, 3, 1]", "[2, 1]", "[5, 1, 9, 2, 2]"]),
    ("f(a) = { f(a[k:]) if len(a) > 0 for k in 1..min(len(a), 2 + a[0]) }", "[0, 1, 1, 0, 1]", "fold(", ["[1, 1, 0, 0, 1]", "[0, 0, 0]", "[1, 0, 1, 1, 1, 0, 1]"]),
    ("f(a) = sum([stem(f(c)) for c in a])", "[[], [[], []]]", "fold_tree(", ["[[[[]]], []]", "[[], []]", "[[[], [[]]], [[]], []]"]),
    ("f(a) = { f(set(set(a, i, x), j, y)) for j in 0..<len(a) for i in 0..j for y in 0..<a[j] for x in 0..<a[i] }", "[3, 1, 4]", "% 3", ["[1, 2, 3, 3]", "[5, 5, 5]", "[4, 1]"]),
    ("f(a) = { f(remove(a, i)) for i in 0..<len(a) gain a[i] }", "[3, 1, 4]", "sorted(a)", ["[5, 1, 9]", "[2, 2]", "[8, 3, 3, 1, 7]"]),
];

/// The pattern of each of the [`CASES`], found once for all tests.
fn patterns() -> impl Iterator<Item = (&'static Case, &'static Pattern)> {
    static FOUND: std::sync::OnceLock<Vec<Pattern>> = std::sync::OnceLock::new();
    let found = |(rules, example, ..): &Case| {
        let query = PatternQuery::new().like(format!("a = {example}"));
        Solver::new().rules("rules", *rules).pattern("f(a)", &query).unwrap().pattern.expect(rules)
    };
    CASES.iter().zip(FOUND.get_or_init(|| CASES.iter().map(found).collect()))
}

/// What the formula of `pattern` should give for `f(input)`, by a search.
fn solved(rules: &str, input: &str, pattern: &Pattern) -> String {
    let answer = Solver::new().rules("rules", rules).solve(&format!("f({input})")).unwrap();
    let value = answer.grundy.map(i128::from).or(answer.score.map(i128::from)).unwrap();
    if pattern.of == "losing" { i128::from(value == 0) } else { value }.to_string()
}

#[test]
fn each_formula_is_found_and_eval_runs_it() {
    for ((rules, _, part, inputs), pattern) in patterns() {
        assert!(pattern.text.contains(part) && !pattern.proved, "{rules}: {}", pattern.text);
        for input in inputs {
            let value =
                Solver::new().eval(&format!("a = {input}; {}", pattern.formulas[0])).unwrap();
            assert_eq!(
                value.to_string(),
                solved(rules, input, pattern),
                "{} at {input}",
                pattern.text
            );
        }
    }
}

#[test]
fn a_formula_answers_only_if_that_is_allowed_and_gives_a_move() {
    let (solver, position) = (Solver::new().rules("rules", STAIRS), "f([5, 10**18, 7, 12345])");
    assert!(solver.solve(position).unwrap_err().conjecture().unwrap().contains("bit_xor"));
    let mut batch = solver.proved_only(false).batch();
    let answer = batch.solve(position).unwrap();
    assert_eq!((answer.grundy, answer.proved), (Some(10u64.pow(18) ^ 12345), false));
    assert_eq!(batch.solve(answer.moves[0].to.as_ref().unwrap()).unwrap().grundy, Some(0));
}

#[test]
fn a_rule_that_changes_past_the_sample_gets_no_formula_there() {
    let capped =
        "f(a) = { f(set(a, i, a[i] - k)) for i in 0..<len(a) for k in 1..min(a[i], 10**6) }";
    let survey = Solver::new()
        .rules("rules", capped)
        .pattern("f(a)", &PatternQuery::new().like("a = [3, 1, 4]"))
        .unwrap();
    assert!(survey.pattern.is_none_or(|pattern| pattern.text.contains("below 1000000")));
}

#[test]
fn draws_and_parameters_of_any_size_have_formulas() {
    let solver = Solver::new().proved_only(false);
    let fencers = "f(d, a, b) = { f(d - s, a, b) for s in a..b if d > 0, f(d, a, b) if 0 < d < b }";
    let outcome = |position: &str| solver.solve(&format!("{fencers}; {position}")).unwrap().outcome;
    assert_eq!(outcome("f(317563081, 894, 1047)"), outplay::Outcome::D);
}

#[test]
fn cases_are_joined_until_every_position_is_covered() {
    let rules = "f(n, m, k) = { f(n - 1, m, k), f(n, m - 1, k), f(n - k, m - k, k) }";
    let solver = Solver::new().rules("rules", rules);
    let pattern = solver.pattern("f(n, m, k)", &PatternQuery::new()).unwrap().pattern.unwrap();
    for [n, m, k] in [[40, 42, 1], [41, 42, 1], [500, 601, 2], [620, 700, 150], [302, 302, 150]] {
        let is_won = solver.solve(&format!("f({n}, {m}, {k})")).unwrap().grundy != Some(0);
        assert_eq!(pattern.value(&[n, m, k]), Some(is_won.into()), "{}", pattern.text);
    }
}

#[test]
fn a_start_outside_the_shape_of_play_is_answered_by_its_options() {
    let rules = "f(a) = { f(b) for i in 0..<len(a) if a[i] > 0 let b = sorted(set(a, i, a[i] - 1)) if max(runs(b)) == 1 }";
    let solver = Solver::new().rules("rules", rules).proved_only(false);
    // Each game ends at [0, 1, 2, 3].
    assert_eq!(solver.solve("f([10**9, 10**6, 77, 10**6])").unwrap().grundy, Some(1));
}

#[test]
fn a_list_of_two_items_keeps_the_order_that_play_keeps() {
    let rules = "f(a) = { f(set(a, i, x)) for i in 0..<len(a) for x in (if i == 0 then 1 else a[i - 1] + 1)..<a[i] }";
    let solver = Solver::new().rules("rules", rules).proved_only(false);
    assert_eq!(solver.solve("f([10**18, 10**18 + 1])").unwrap().grundy, Some(0));
}

#[test]
fn a_range_of_heaps_is_added_by_the_pattern_of_its_totals() {
    let source = "f(n) = { f(k) for k in 0..<n }; sum([f(3 + i) for i in 0..<10**16 - 1])";
    assert_eq!(Solver::new().proved_only(false).solve(source).unwrap().grundy, Some(2));
    assert!(outplay::solve(source).unwrap_err().conjecture().is_some());
}
