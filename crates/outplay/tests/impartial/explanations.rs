//! An explanation must add up, and come to the answer that it explains.

use fastrand::Rng;
use outplay::{Answer, GraphPosition, Outcome, Solver, Working};

use crate::literal::{Game, write};

fn explained(solver: Solver, source: &str) -> Answer {
    solver.explain(true).solve(source).unwrap_or_else(|error| panic!("{source}: {error}"))
}

/// The rows and then the totals of the first table that has this `column`.
fn table(answer: &Answer, column: &str) -> Vec<Vec<String>> {
    let found = answer.working.iter().find_map(|step| match step {
        Working::Table { columns, rows, totals, .. } if columns.iter().any(|own| own == column) => {
            Some([rows.clone(), totals.clone()].concat())
        }
        _ => None,
    });
    found.unwrap_or_else(|| panic!("no column `{column}` in\n{answer}"))
}

fn graph(answer: &Answer) -> Option<&[GraphPosition]> {
    answer.working.iter().find_map(|step| match step {
        Working::Graph { positions } => Some(&positions[..]),
        _ => None,
    })
}

fn mex(values: &[u64]) -> u64 {
    (0..).find(|value| !values.contains(value)).unwrap()
}

#[test]
fn each_total_is_that_of_its_rows_and_is_the_value() {
    let (mut rng, mut totals_seen) = (Rng::with_seed(19), 0);
    for _ in 0..300 {
        let answer = explained(Solver::new(), &write(&[Game::random(&mut rng, false)]));
        for step in &answer.working {
            let Working::Table { columns, rows, totals, .. } = step else { continue };
            if rows.len() > Working::MOST_ROWS {
                continue;
            }
            let numbers = || Vec::from_iter(rows.iter().filter_map(|row| row[1].parse().ok()));
            let (computed, stated) = match totals.first() {
                Some(total) if total[0] == "mex" => (mex(&numbers()), &total[1]),
                Some(total) if total[0] == "XOR" => {
                    (numbers().iter().fold(0, |all, number| all ^ number), &total[1])
                }
                Some(total) if columns[2] == "fold into" => {
                    let length = |branch: &str| match branch.strip_suffix(" loops") {
                        Some(loops) => loops.parse::<u64>().unwrap() % 2,
                        None => branch.parse().unwrap_or(0),
                    };
                    (total[1].split(" xor ").fold(0, |all, branch| all ^ length(branch)), &total[2])
                }
                _ => continue,
            };
            assert_eq!(
                (Some(computed), &computed.to_string()),
                (answer.grundy, stated),
                "{answer}"
            );
            totals_seen += 1;
        }
    }
    assert!(totals_seen > 300);
}

#[test]
fn a_graph_follows_its_own_rule() {
    let (mut rng, mut graphs) = (Rng::with_seed(20), 0);
    for round in 0..300 {
        let is_misere = round % 2 == 1;
        let games = (0..rng.usize(1..=2)).map(|_| write(&[Game::random(&mut rng, true)]));
        let answer = explained(Solver::new().misere(is_misere), &Vec::from_iter(games).join(" + "));
        let Some(positions) = graph(&answer) else { continue };
        assert_eq!(positions[0].outcome, answer.outcome);
        for position in positions {
            let options = Vec::from_iter(position.options.iter().map(|&to| &positions[to]));
            let wins = options.iter().any(|to| to.outcome == Outcome::P)
                || is_misere && options.is_empty();
            assert_eq!(position.outcome == Outcome::N, wins, "{answer}");
            let values = Vec::from_iter(options.iter().filter_map(|to| to.grundy));
            assert!(is_misere || position.grundy == Some(mex(&values)), "{answer}");
        }
        graphs += 1;
    }
    assert!(graphs > 100);
}

#[test]
fn a_graph_has_each_position_once() {
    let count = |source| graph(&explained(Solver::new(), source)).map(<[_]>::len);
    assert_eq!(
        [count("nim(2, 2)"), count("kayles(4)"), count("nim(30)")],
        [Some(6), Some(7), None]
    );
    let drawn = explained(Solver::new(), r#"graph["a->b b->a"]("a")"#);
    assert!(graph(&drawn).unwrap().iter().all(|position| position.outcome == Outcome::D));
}

#[test]
fn each_theorem_shows_its_working() {
    let normal = |source| explained(Solver::new(), source);
    let moore = table(&normal("moore[2](3, 4, 5)"), "stones");
    assert_eq!([&moore[3][2], &moore[4][2]], ["2 1 2", "2 1 2"]);
    assert_eq!(table(&normal("moore[2](3, 3, 3, 1)"), "stones")[5][2], "0 1");
    assert!(
        table(&normal("wythoff(10**18, 10**18 + 4)"), "k")
            .contains(&vec!["4".into(), "(6, 10)".into()])
    );
    assert_eq!(table(&normal("staircase(2, 9, 3)"), "odd step")[1], ["step 3", "3", "11"]);
    assert_eq!(table(&normal("corners([2, 3])"), "nim product"), [["[2, 3]", "2 and 3", "1"]]);

    let lollipop = normal(r#"hackenbush("0-1 1-2 2-3 3-1 3-4")"#);
    assert_eq!(table(&lollipop, "fused"), [["1, 2 and 3", "3"]]);
    assert_eq!(
        table(&lollipop, "branches")[1],
        ["1, 2 and 3", "3 loops xor 1", "0", "1 (edge 0-1)"]
    );
    let stalk = table(&normal(r#"hackenbush("BRB")"#), "with the edge");
    assert_eq!(Vec::from_iter(stalk.iter().map(|row| &row[2])), ["1", "-1/2", "3/4"]);

    let period = normal("kayles(10**18)").explanation.concat();
    assert!(period.contains("the value of heap 76, which is 1"), "{period}");
}

#[test]
fn the_marked_case_of_the_sj_theorem_has_the_winner() {
    for (source, solver) in
        ["nim(1, 1)", "nim(1)", "nim(2, 2)", "nim(2, 1)"].into_iter().flat_map(|source| {
            [(source, Solver::new().misere(true)), (source, Solver::new().anti_sg(true))]
        })
    {
        let answer = explained(solver, source);
        let marked = table(&answer, "winner").into_iter().find(|case| !case[3].is_empty());
        assert_eq!(format!("{} wins", marked.unwrap()[2]), answer.outcome.in_words());
    }
}

#[test]
fn options_show_scores_and_each_player() {
    let coins = explained(Solver::new(), "c(n) = { c(n - 1) gain 1, c(n - 2) gain 5 }; c(3)");
    assert_eq!(table(&coins, "gain"), [["c(1)", "5", "1", "4"], ["c(2)", "1", "5", "-4"]]);
    let switch = explained(Solver::new(), "{2|1}");
    assert_eq!(table(&switch, "Left's option"), [["2", "2", "wins"]]);
    assert_eq!(table(&switch, "Right's option"), [["1", "1", "loses"]]);
}

#[test]
fn an_explanation_that_fails_leaves_the_answer() {
    // The search stops at the first winning move, and never meets the mistake behind the second.
    let source =
        "f(n) = if n == 0 then loss else { f(0), f(1 / (n - 3)) if n < 4, f(n - 2) }; f(5)";
    let plain = Solver::new().outcome_only(true);
    assert_eq!(
        plain.solve(source).map(|answer| answer.outcome),
        plain.explain(true).solve(source).map(|answer| answer.outcome)
    );
}
