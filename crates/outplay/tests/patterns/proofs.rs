//! Formulas that are found and proved, against theorems and tables.
//!
//! `ROUNDS=20` draws twenty times as many rules, and `FIRST` is the first seed.

use outplay::{Cells, Outcome, PatternQuery, Plot, Solver, TableQuery};

use crate::{BASH, HALF, WYTHOFF, find};

#[test]
fn each_method_answers_by_default_with_moves() {
    let nim = "f(n) = { f(k) for k in 0..n-1 }";
    // Each has a position whose value a theorem gives, and the way that it is proved.
    for (rules, position, same, method) in [
        (BASH, "f(10**18 - 1, 10**9 + 6)", "bash[10**9 + 6](10**18 - 1)", "induction"),
        (HALF, "f(10**18)", "*(5 * 10**17)", "sliding windows"),
        (WYTHOFF, "f(10**18, 10**17)", "wythoff(10**18, 10**17)", "induction"),
        (
            "f(n) = { f(k) for k in 0..n-1, f(a) + f(n-a) for a in 1..n/2 }",
            "f(10**18)",
            "lasker(10**18)",
            "induction",
        ),
        (
            "f(a, b) = { f(a-k, b) for k in 1..a, f(a+k, b-k) for k in 1..b }",
            "f(10**18, 10**17)",
            "staircase(10**18, 10**17)",
            "induction",
        ),
        ("f(n) = { f(n - d) for d in divisors(n) if d < n }", "f(10**18)", "*18", "induction"),
        ("f(n) = { f(n - d) for d in digits(n) if d > 0 }", "f(10**18 + 7)", "*", "induction"),
        (
            "f(x, y) = { f(a, y) + f(x, b) + f(a, b) for a in 0..x-1 for b in 0..y-1 }",
            "f(10**6, 10**5)",
            "*(nim_product(10**6, 10**5))",
            "nim product",
        ),
        (
            "f(n) = { f(n/k) for k in divisors(n) if k > 1 and k % 2 == 1, f(n-1) if n > 1 }",
            "f(10**9)",
            "*",
            "exponents",
        ),
        ("f(n) = { f(n - 2), f(n - 3) | f(n - 1), f(n - 4) }", "f(10**18)", "1", "induction"),
        (
            "f(n) = { f(n - k) for k in 1..n if k == 1 or is_prime(k) }",
            "f(10**18 + 3)",
            "*3",
            "induction",
        ),
        (nim, "f(10**18) + f(5)", "nim(10**18, 5)", "period"),
    ] {
        let solver = Solver::new().rules("rules", rules).max_moves(1);
        let (answer, expected) = (solver.solve(position).unwrap(), solver.solve(same).unwrap());
        assert!(answer.proved && answer.method.contains(method), "{rules}: {answer}");
        assert_eq!(answer.outcome, expected.outcome, "{rules}");
        assert!(answer.grundy.zip(expected.grundy).is_none_or(|(a, b)| a == b), "{rules}");
        let after = solver.outcome_only(true).solve(answer.moves[0].to.as_ref().unwrap()).unwrap();
        assert_ne!(after.outcome, Outcome::N, "{rules}");
    }
}

#[test]
fn sparse_exceptions_are_answered() {
    let rules = "f(n, B) = { f(n - k, B) for k in 1..n if [n, k] not in B }";
    let banned = "[[10**12, 7], [10**15, 1], [10**17, 10**16]]";
    // Each banned move makes its heap repeat a value, and the later heaps lag by one.
    for (heap, value) in [
        ("10**12", 10u64.pow(12) - 7),
        ("10**15", 10u64.pow(15) - 2),
        ("10**18", 10u64.pow(18) - 3),
    ] {
        let answer = outplay::solve(&format!("{rules}; f({heap}, {banned})")).unwrap();
        assert_eq!((answer.grundy, answer.proved), (Some(value), true), "{heap}");
    }
}

#[test]
fn a_refuted_formula_is_never_shown() {
    let rules = "f(n) = { f(n - 1), f(n - 2) if popcount(n) > 40 }";
    for solver in [Solver::new(), Solver::new().proved_only(false)] {
        let solver = solver.rules("rules", rules);
        assert_eq!(solver.solve("f(2**41 - 1)").unwrap().grundy, Some(2));
        let survey = solver.pattern("f(n)", &PatternQuery::new().to(3000)).unwrap();
        assert!(survey.pattern.is_none_or(
            |pattern| pattern.of == "losing" || pattern.value(&[(1 << 41) - 1]) == Some(2)
        ));
    }
    // Without the rare move, the same search finds the parity and proves it.
    assert!(find("f(n) = { f(n - 1) }", "f(n)", false, 3000).unwrap().proved);
}

#[test]
fn a_pattern_says_for_what_it_is_proved() {
    let bash = find(BASH, "f(n, m)", false, 40).unwrap();
    assert!(!bash.proved && bash.evidence.unwrap().contains("proved only for m up to 16"));
    let factors =
        find("f(n) = { f(k) for k in divisors(n) if k < n }", "f(n)", false, 500).unwrap();
    assert_eq!((factors.proved, factors.proved_below), (true, Some(32)));
    assert_eq!(find("", "kayles(n)", false, 500).unwrap().proved_below, None);
}

#[test]
fn an_automaton_is_listed_and_drawn_as_it_computes() {
    let (solver, folder) = (Solver::new().explain(true), tempfile::tempdir().unwrap());
    let plot = Plot::new(folder.path().join("states.svg")).unwrap();
    let source = "f(n) = { f(n - 1), f(n/2) if n > 0, f(n/4) if n > 0 }; f(n)";
    let survey = solver.pattern(source, &PatternQuery::new().to(2100)).unwrap();
    survey.plot(&plot).unwrap();
    let pattern = survey.pattern.unwrap();
    let automaton = pattern.automaton.as_ref().unwrap();
    for n in 0..5000u64 {
        let digits = (0..u64::BITS - n.leading_zeros()).map(|place| (n >> place & 1) as usize);
        let state = digits.fold(0, |state, digit| automaton.next[state][digit].unwrap());
        assert_eq!(automaton.outputs[state] == "P", pattern.value(&[n]) == Some(0));
    }
    assert!(pattern.explanation.unwrap().ends_with(&automaton.to_string()));
    let picture = std::fs::read_to_string(folder.path().join("states.svg")).unwrap();
    assert_eq!(picture.matches("<circle").count(), 2 * automaton.next.len());
    assert!(solver.pattern("kayles(n)", &PatternQuery::new()).unwrap().plot(&plot).is_err());
}

/// Every kind of model is handed to the prover in a form of its own, which must be the same function.
#[test]
fn proved_patterns_of_random_rules_hold_on_larger_tables() {
    let setting =
        |name: &str, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (first, count, mut proved) = (setting("FIRST", 0), 8 * setting("ROUNDS", 1), 0);
    for seed in first..first + count {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (a, b, far) = (rng.u64(2..6), rng.u64(1..5), rng.u64(4100..5900));
        let options = [
            format!("f(n - k) for k in 1..(n + {b} - 1) / {a} if k <= n"),
            format!("f(k) for k in n * {b} / ({a} + {b})..n - 1"),
            format!("f(n - {b}), f(n / {a}) if n > 0"),
            format!("f(n - k) for k in 1..{a}, f(n - {a} - {b}) if n % {far} == {b}"),
            format!("f(n - k) for k in 1..n if n != {far} or k > {b}"),
            format!("f(n - k) for k in {b}..min(n, {far})"),
            format!("f(n - 1), {a} * f(n / 2) if n > 0 and n % {} == 0", 2 * b),
            format!("f(n - k) for k in 1..min(n, {a} * isqrt(n) + {b})"),
        ];
        let (rules, misere) = (
            format!("f(n) = {{ {} }}", options[seed as usize % options.len()]),
            seed % 8 != 6 && rng.u8(..3) == 0,
        );
        let Some(pattern) = find(&rules, "f(n)", misere, 2500).filter(|pattern| pattern.proved)
        else {
            continue;
        };
        let query = TableQuery::to([12_000]).outcomes(pattern.of != "grundy");
        let values = match Solver::new()
            .misere(misere)
            .rules("rules", &rules)
            .table("f(n)", &query)
            .unwrap()
            .cells
        {
            Cells::Grundy(values) => values,
            Cells::Outcome(cells) => cells
                .into_iter()
                .map(|cell| cell.map(|cell| u64::from(cell == Outcome::N)))
                .collect(),
            _ => unreachable!("the game is impartial"),
        };
        let wrong = (0..)
            .zip(values)
            .find(|&(n, value)| pattern.value(&[n]).is_some_and(|own| Some(own) != value));
        assert_eq!(wrong, None, "{rules}: {}", pattern.text);
        proved += 1;
    }
    println!("{proved} of {count} proved");
    assert!(2 * proved >= count);
}

#[test]
fn losing_positions_that_lie_far_apart_are_stepped_to() {
    let rules = "f(n) = { f(n - k) for k in 1..min(n, 30 * isqrt(n)) }";
    let lost = std::iter::successors(Some(0u64), |&last| {
        (last + 30 * last.isqrt()..).find(|&n| n > last + 30 * n.isqrt())
    });
    let far = lost.take_while(|&n| n < 10u64.pow(10)).last().unwrap();
    for (n, outcome) in [(far, Outcome::P), (far + 1, Outcome::N), (far - 1, Outcome::N)] {
        assert_eq!(outplay::solve(&format!("{rules}; f({n})")).unwrap().outcome, outcome, "{n}");
    }
}
