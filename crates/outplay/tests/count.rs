//! `count`, against known answers and against counting one by one.

use std::collections::BTreeMap;
use std::process::Command;

use outplay::{Count, CountQuery, ErrorKind, Outcome, Solver};
use serde_json::Value;

type Counts = BTreeMap<String, i128>;

fn nonzero(count: &Count) -> Counts {
    let all =
        count.counts.iter().map(|(outcome, digits)| (outcome.to_string(), digits.parse().unwrap()));
    all.filter(|&(_, count)| count != 0).collect()
}

fn one_by_one(solver: &Solver, sources: impl IntoIterator<Item = String>) -> Counts {
    let (mut counts, mut batch) = (Counts::new(), solver.clone().outcome_only(true).batch());
    for source in sources {
        *counts.entry(batch.solve(&source).unwrap().outcome.to_string()).or_default() += 1;
    }
    counts
}

#[test]
fn known_counts() {
    for line in include_str!("data/counts.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let flags = case["flags"].as_array().unwrap().iter().map(|flag| flag.as_str().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_outplay"));
        let output = command
            .args(["count", "--json", case["source"].as_str().unwrap()])
            .args(flags)
            .output()
            .unwrap();
        let found: Value = serde_json::from_slice(&output.stdout).expect(line);
        for (outcome, count) in case["counts"].as_object().unwrap() {
            assert_eq!(
                (&found["counts"][outcome], &found["proved"]),
                (count, &true.into()),
                "{line}"
            );
        }
    }
}

/// A condition that diagrams cannot express has the same count made by a table.
#[test]
fn diagrams_and_periods_agree_with_tables() {
    let rules = "b(n, m) = { b(n - k, m) for k in 1..m }; h(n) = { h(n - k) for k in 1..n/2 }; p(n) = { p(n - 2), p(n - 3) | p(n - 1), p(n - 4) }";
    let (line, square) =
        (CountQuery::to([70_003]).from([19]), CountQuery::to([300, 270]).from([1, 0]));
    for (position, query, misere, method) in [
        ("kayles(n)", &line, false, "period"),
        ("allbut[2, 3](n)", &line, false, "period"),
        ("kayles(n)", &line.clone().copies(3), false, "period"),
        ("allbut[2, 3](n)", &line.clone().copies(4).unordered(true), false, "diagrams"),
        ("lasker(n)", &line.clone().copies(5), false, "diagrams"),
        ("bash[9](n) + *(n % 5)", &line.clone().sum("n / 3 - 9000"), false, "diagrams"),
        ("h(n)", &line.clone().sum("n"), false, "diagrams"),
        ("p(n)", &line, false, "diagrams"),
        ("b(n, 6)", &line, true, "diagrams"),
        ("b(n, 4) + b(m, 2)", &square, false, "diagrams"),
        ("wythoff(n, m)", &square.clone().sum("max(n, m)"), false, "diagrams"),
        ("nim(n, m, n + m)", &square, true, "diagrams"),
        ("bash[3](n, m)", &square, true, "diagrams"),
        ("staircase(n, 7, m) + subtraction[1, 3, 4](m)", &square, false, "diagrams"),
    ] {
        let solver = Solver::new().rules("rules", rules).misere(misere);
        let found = solver.count(position, query).unwrap();
        let expected = solver.count(position, &query.clone().filter("gcd(n, 1)")).unwrap();
        assert!(found.proved && found.method.contains(method), "{position}: {found}");
        assert!(expected.method.starts_with("a table of the positions"), "{position}: {expected}");
        assert_eq!(found.counts, expected.counts, "{position}");
    }
}

#[test]
fn copies_agree_with_solving_each_sum() {
    let kinds = r#"V = [{0|1}, {-1|{-1|0}}, {1|}, {|}, {-1|{-1|0}}]; W = [^, *, {1|-1}, -1, *2]"#;
    for position in ["kayles(@ + 2)", "*(@ * @ * 9)", "V[@]", "W[@]", "domineering(2, @ + 1)"] {
        let solver = Solver::new().rules("kinds", kinds);
        for (copies, unordered) in [(0, false), (1, true), (3, false), (3, true), (4, true)] {
            let tuples = (0..5u32.pow(copies))
                .map(|index| Vec::from_iter((0..copies).map(|place| index / 5u32.pow(place) % 5)));
            let sum = |tuple: Vec<u32>| {
                tuple.iter().fold("0".to_owned(), |sum, x| {
                    sum + " + " + &position.replace('@', &x.to_string())
                })
            };
            let expected = one_by_one(
                &solver,
                tuples.filter(|tuple| !unordered || tuple.is_sorted()).map(sum),
            );
            let query = CountQuery::to([4]).copies(copies.into()).unordered(unordered);
            let count = |query: &CountQuery| {
                nonzero(&solver.count(&position.replace('@', "n"), query).unwrap())
            };
            assert_eq!(count(&query), expected, "{position}, {copies}, {unordered}");
            for modulus in [1, 2, 6, 7, 16] {
                let reduced =
                    expected.iter().map(|(outcome, count)| (outcome.clone(), count % modulus));
                assert_eq!(
                    count(&query.clone().modulo(modulus as u64)),
                    reduced.filter(|&(_, count)| count != 0).collect()
                );
            }
        }
    }
}

#[test]
fn only_the_selected_points_are_solved() {
    let query = CountQuery::to([30]).filter("n > 0 and is_small(n)");
    let source = "is_small(x) = x < 7; f(n) = { f(n - 1), f(n) if n == 3 }; f(if n > 9 then 10**30 else 12 / n)";
    let expected = one_by_one(
        &Solver::new(),
        (1..7).map(|n| {
            format!(
                "n = {n}; {}",
                source.replace(
                    "f(n) = { f(n - 1), f(n) if n == 3 }",
                    "f(x) = { f(x - 1), f(x) if x == 3 }"
                )
            )
        }),
    );
    assert_eq!(nonzero(&Solver::new().count(source, &query).unwrap()), expected);
}

#[test]
#[ignore = "long: it runs until the default limit"]
fn a_conjecture_counts_only_if_it_is_allowed() {
    let (source, query) =
        ("f(n) = { f(n - k) if gcd(n, 1) == 1 for k in 1..n/2 }; f(n)", CountQuery::to([1 << 60]));
    assert!(Solver::new().count(source, &query).unwrap_err().conjecture().is_some());
    let guess = Solver::new().proved_only(false).count(source, &query).unwrap();
    assert_eq!((guess.of(Outcome::P), guess.proved), ("61", false));
}

#[test]
fn what_cannot_be_counted_says_why() {
    let (near, far) = (CountQuery::to([9]), CountQuery::to([1 << 50]));
    for (source, query, kind, text) in [
        ("nim(3)", &near, ErrorKind::Input, "no free variable"),
        ("nim(n)", &near.clone().filter("m > 1"), ErrorKind::Input, "`m`"),
        ("nim(n)", &near.clone().sum("1 / (n - 4)"), ErrorKind::Input, "the summand"),
        ("nim(n)", &near.clone().modulo(0), ErrorKind::Input, "modulus"),
        ("nim(n)", &near.clone().unordered(true), ErrorKind::Input, "order"),
        ("nim(n)", &near.clone().copies(2).sum("n"), ErrorKind::Input, "add up"),
        ("nim(12 / n)", &near, ErrorKind::Input, "by zero"),
        ("nim(n - 1)", &far, ErrorKind::Input, "negative"),
        (
            "f(n) = { f(n - 1), win if n == 2 }; f(n)",
            &near.clone().copies(2),
            ErrorKind::Input,
            "no value",
        ),
        ("nim(n)", &near.clone().copies(1 << 40), ErrorKind::Limit, "digits"),
        ("nim(n * n)", &far, ErrorKind::Limit, "product of two variables"),
    ] {
        let error = Solver::new().count(source, query).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(text), "{source}: {error}");
    }
}
