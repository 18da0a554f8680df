//! Each kind of pattern is found, reads well, and is right beyond the table that it came from.

use outplay::{ErrorKind, PatternQuery, Solver};

use crate::{find, patterns, table};

#[test]
fn each_kind_is_found_and_written_plainly() {
    for ((rules, .., [kind, of, text]), pattern) in patterns() {
        assert!(
            pattern.kind.contains(kind) && pattern.of == *of && pattern.text.contains(text),
            "{rules}: {pattern:?}"
        );
        // These have parameters, a kind that the prover cannot read, or outcomes of sums.
        let is_open = ["l, r)", "f(n, m)", "(n-1)/2", "|"].iter().any(|part| rules.contains(part));
        assert_eq!(pattern.proved, !is_open && pattern.kind != "regular", "{rules}");
        assert_eq!(
            pattern.evidence.as_ref().is_some_and(|text| text.contains("held out")),
            !pattern.proved
        );
    }
}

#[test]
fn patterns_hold_beyond_their_tables() {
    for (case, pattern) in patterns() {
        let cells = table(case, 1.7);
        let spoken = Vec::from_iter(
            cells.iter().filter_map(|(at, value)| Some((at, pattern.value(at)?, *value))),
        );
        assert!(3 * spoken.len() > cells.len(), "{}", case.0);
        assert_eq!(spoken.iter().find(|(_, given, value)| given != value), None, "{}", case.0);
    }
}

#[test]
fn runs_are_exact_for_random_rules() {
    let mut rng = fastrand::Rng::with_seed(7);
    for round in 0..12 {
        let (a, b, c) = (rng.u64(2..6), rng.u64(2..9), rng.u64(1..4));
        let options = [
            format!("f((n + {c}) / {a}) if n > {b}, f(n - n/{a}) if n > {a}"),
            format!("f(y) for y in n/{}..n/{a} if y < n", a + c),
            format!("f(n/k) for k in [{a}, {b}, {}] if n >= {c}, f(isqrt(n)) if n > 1", a * b),
        ];
        let (rules, misere) = (format!("f(n) = {{ {} }}", options[round % 3]), round % 2 == 1);
        let pattern = find(&rules, "f(n)", misere, 4000).expect(&rules);
        assert_eq!((pattern.kind, pattern.proved), ("runs", true), "{rules}");
        let solver = Solver::new().misere(misere).rules("rules", &rules);
        let lost = solver.table("f(n)", &outplay::TableQuery::to([20_000]).losing(true)).unwrap();
        assert!(
            lost.losing()
                .map(|at| at[0])
                .eq((0..=20_000).filter(|&n| pattern.value(&[n]) == Some(0))),
            "{rules}"
        );
    }
}

#[test]
fn failing_cells_are_skipped() {
    let rules = "f(n) = { f(n - k) for k in 1..min(n, 2) if n > 2 }";
    assert_eq!(find(rules, "f(n - 3)", false, 300).unwrap().period, Some(3));
}

#[test]
fn no_pattern_comes_with_a_summary() {
    let source = "f(n) = { f(n - k*k) for k in 1..isqrt(n) }; f(n)";
    let survey = Solver::new().pattern(source, &PatternQuery::new().to(3000)).unwrap();
    assert_eq!((survey.computed, &survey.pattern), (3000, &None));
    assert!(
        survey.to_string().contains("losing    0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34"),
        "{survey}"
    );
    assert_eq!(survey.emit(outplay::Language::Cpp).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn bad_input_is_an_error() {
    for source in [
        "nim(3)",
        "nim(a, b, c, d, e)",
        "f(n) = { f(n / 0) }; f(n)",
        "f(n) = { f(n - 1) }; f(n[0])",
    ] {
        let error = Solver::new().pattern(source, &PatternQuery::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input, "{source}");
    }
}
