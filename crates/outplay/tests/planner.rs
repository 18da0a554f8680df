//! Proof comes first, and the source and the options alone decide the output.

use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use outplay::{
    Basis, Cells, Ending, Error, ErrorKind, Interface, Limits, Method, Outcome, PatternQuery,
    Player, Solver, TableQuery, Technique,
};

/// Take up to half, under a condition that always holds and that the prover cannot read.
const HALF: &str = "f(n) = { f(n - k) if gcd(n, 1) == 1 for k in 1..n/2 }";
const FORMULA: &str = "g(2n) = n, g(2n + 1) = g(n)";
const FAR: u64 = 10u64.pow(18);

fn half() -> Solver {
    Solver::new().rules("half", HALF)
}

/// Limits under which each look at the clock takes `tick`, out of the `timeout`.
fn ticking(tick: Duration, timeout: Duration) -> Limits {
    let looks = AtomicU64::new(0);
    Limits::new()
        .timeout(timeout)
        .clock(move || tick.mul_f64(looks.fetch_add(1, Ordering::Relaxed) as f64))
}

/// The exit status of the command, and all that it prints.
fn command(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_outplay")).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn a_refusal_shows_the_formula_and_how_to_allow_it() {
    let query = TableQuery::to([FAR + 1]).from([FAR]);
    for refusal in [
        half().solve("f(10**18)").unwrap_err(),
        half().table("f(n)", &query).unwrap_err(),
        half().play("f(10**18)", Player::Left).unwrap().advice().unwrap_err(),
        half().proved_only(true).pattern("f(n)", &PatternQuery::new()).unwrap_err(),
    ] {
        assert_eq!((refusal.kind(), refusal.conjecture()), (ErrorKind::Limit, Some(FORMULA)));
        assert!(refusal.message().contains(FORMULA), "{refusal}");
        for (interface, setting) in [
            (Interface::Rust, "`Solver::proved_only(false)`"),
            (Interface::Python, "`proved_only=False`"),
            (Interface::Command, "--conjecture"),
        ] {
            assert!(refusal.clone().spelled_for(interface).help().unwrap().contains(setting));
        }
    }
    let allowed = half().proved_only(false);
    let table = allowed.table("f(n)", &query).unwrap();
    assert_eq!(
        (table.cells, table.proved),
        (Cells::Grundy(vec![Some(FAR / 2), Some(FAR / 4)]), false)
    );
    assert!(!allowed.play("f(10**18)", Player::Left).unwrap().advice().unwrap().proved);
    assert!(!half().pattern("f(n)", &PatternQuery::new()).unwrap().pattern.unwrap().proved);
}

#[test]
fn the_later_flag_wins() {
    let (far, free) = (format!("{HALF}; f(10**18)"), format!("{HALF}; f(n)"));
    for (arguments, status) in [
        (&["solve", &far][..], 1),
        (&["solve", &far, "--conjecture"], 0),
        (&["solve", &far, "--conjecture", "--proved-only"], 1),
        (&["solve", &far, "--proved-only", "--conjecture", "--conjecture"], 0),
        (&["table", &free, "--from", "1e18", "--to", "1e18"], 1),
        (&["table", &free, "--from", "1e18", "--to", "1e18", "--conjecture"], 0),
        (&["play", &far, "--first", "engine"], 1),
        (&["play", &far, "--first", "engine", "--conjecture"], 0),
        (&["pattern", &free], 0),
        (&["pattern", &free, "--proved-only"], 1),
    ] {
        let (found, text) = command(arguments);
        assert_eq!(
            (found, text.contains("--conjecture")),
            (status, status == 1),
            "{arguments:?}\n{text}"
        );
    }
    assert_eq!(command(&["pattern", "kayles(n)", "--proved-only"]).0, 0);
}

#[test]
fn an_exact_search_within_reach_comes_before_a_conjecture() {
    let solver = Solver::new().proved_only(false).explain(true);
    let answer =
        solver.solve("f(n) = { f(n - k) for k in 1..n if bit_length(k) <= 13 }; f(81920)").unwrap();
    assert_eq!((answer.outcome, answer.basis), (Outcome::P, Basis::Search(Technique::Table)));
    // These are interpreted, and take longer than the first look.
    let slow = "M = 10**6; f(n) = { f(n - k * M) for k in 1..n / M if k * 2**64 < 1000 * 2**64 }";
    for (position, grundy) in [("f(1000 * M)", 0), ("f(1001 * M) + f(5 * M)", 4)] {
        let answer = solver.solve(&format!("{slow}; {position}")).unwrap();
        assert_eq!((answer.grundy, answer.proved), (Some(grundy), true));
        assert!(matches!(answer.tried[0].ending, Ending::Unfinished(_)));
        assert!(answer.tried.iter().all(|tried| tried.method != Method::Conjecture));
        assert_eq!(answer.tried.last().unwrap().method, Method::Exact);
    }
}

#[test]
fn a_line_that_the_rules_cut_short_is_within_reach() {
    // Each takes longer than the first look, and would take hours if play went on to 0.
    for (source, grundy) in [
        ("f(n) = { f(n - 1) if n != 10**15 }; f(10**15 + 1500001)", 1),
        (
            "f(n, m) = { f(n - k, m) for k in 1..2 if n - k >= 3 * m }; f(3 * 10**15 + 1500002, 10**15)",
            2,
        ),
        ("f(n) = { f(n - 1) if n % (10**9 + 8) != 0 }; f((10**9 + 8) * 10**6 + 1500000)", 0),
        (
            "f(a, b) = { f(a - 2, b + 1) if a > 10**14, f(0, 0) if a > 0 }; f(10**14 + 3000000, 7)",
            1,
        ),
    ] {
        let answer = Solver::new().proved_only(false).solve(source).unwrap();
        assert_eq!((answer.grundy, answer.proved), (Some(grundy), true), "{source}");
    }
}

#[test]
fn how_an_answer_is_known_is_data() {
    let runs = "r(n) = { r(y) for y in 0..isqrt(n) if y < n and y**4 >= n }";
    let source = format!("{runs}; nim(3) + kayles(10**18) + f(10) + r(10**17) + f(10**18)");
    let answer = half().proved_only(false).explain(true).solve(&source).unwrap();
    let [
        Basis::Theorem(_),
        Basis::Period { period: 12, .. },
        Basis::Search(_),
        Basis::Proof { .. },
        Basis::Conjecture { formula, evidence, .. },
    ] = answer.basis.parts()
    else {
        panic!("{:?}", answer.basis)
    };
    assert_eq!((formula.as_str(), evidence.farthest >= FAR), (FORMULA, true));
    assert_eq!(answer.method, answer.basis.to_string());
    let last = answer.tried.last().unwrap();
    assert_eq!(
        (last.method, last.part.as_deref()),
        (Method::Conjecture, Some("f(1000000000000000000)"))
    );
}

#[test]
fn neither_the_clock_nor_the_threads_change_any_output() {
    let outputs = |limits: Limits| {
        let solver = half().limits(limits).proved_only(false).explain(true);
        let mut outputs = Vec::new();
        for source in [
            "f(10**18) + f(10**6) + kayles(10**18)",
            "q(a, b) = { q(a-k, b) for k in 1..a, q(a, b-k) for k in 1..b, q(a-k, b-k) for k in 1..min(a, b) }; q(10**18, 10**17)",
            "officers(300000) + hexadecimal[0.3F](10**18)",
            "domineering(4, 6) + clobber(\"xoxoxo\")",
            "c(n) = { c((n*n + 1) % 5003), c((n + 7) % 5003) if n % 5 != 0 }; c(1)",
        ] {
            outputs.push(serde_json::to_string(&solver.solve(source).unwrap()).unwrap());
        }
        outputs.push(
            solver.table("f(n)", &TableQuery::to([FAR + 9]).from([FAR])).unwrap().to_string(),
        );
        for source in ["f(n)", "b(n, m) = { b(n - k, m) for k in 1..m }; b(n, m)", "0.16"] {
            outputs.push(solver.pattern(source, &PatternQuery::new()).unwrap().to_string());
        }
        let mut game = solver.play("kayles(30, 30) + f(2**9 - 1)", Player::Left).unwrap();
        for _ in 0..3 {
            let best = game.advice().unwrap().best;
            game.play(&best).unwrap();
            outputs.push(game.position());
        }
        outputs
    };
    let usual = outputs(Limits::new().threads(1));
    assert_eq!(usual, outputs(ticking(Duration::from_secs(60), Duration::MAX).threads(4)));
    assert_eq!(
        usual,
        outputs(ticking(Duration::ZERO, Duration::from_nanos(1)).max_memory(1 << 31))
    );
}

#[test]
fn a_limit_ends_the_run_wherever_it_falls() {
    let solve = |limits| half().limits(limits).proved_only(false).solve("f(10**18) + f(3000)");
    let expected = solve(Limits::new()).unwrap().to_string();
    let timeouts = (0..24)
        .map(|doublings| ticking(Duration::from_secs(1), Duration::from_secs(1 << doublings)));
    let memories = (0..30).map(|doublings| Limits::new().max_memory(1 << doublings));
    let (mut answers, mut stops) = (0, 0);
    for result in timeouts.chain(memories).map(solve) {
        match result {
            Ok(answer) => {
                assert_eq!(answer.to_string(), expected);
                answers += 1;
            }
            Err(error) => {
                let message = error.message();
                assert!(
                    message.starts_with("the time limit of") || message.contains("of memory"),
                    "{error}"
                );
                stops += 1;
            }
        }
    }
    assert!(answers > 4 && stops > 20, "{answers} and {stops}");
}

#[test]
fn a_stop_says_how_far_it_got_and_what_would_help() {
    let stop = |source: &str| -> Error {
        let limits = ticking(Duration::from_secs(1), Duration::from_secs(60));
        Solver::new().limits(limits).solve(source).unwrap_err()
    };
    let near = stop("wythoff(9000, 9000) + nim(1)");
    assert!(near.message().starts_with("the time limit of 60s was reached after "), "{near}");
    assert!(
        near.message().contains(" of 81018001 positions")
            && near.help().unwrap().contains("more time")
    );
    let hopeless = Solver::new()
        .limits(Limits::new().timeout(Duration::from_secs(3600)))
        .solve("grundy(10**18)");
    assert_eq!(hopeless.unwrap_err().help(), Some("ask for less"));
    let limits = ticking(Duration::from_secs(1), Duration::from_secs(1000));
    let squares = "f(n) = { f(n - k*k) for k in 1..isqrt(n) }; f(10**18)";
    let looking = Solver::new().limits(limits).solve(squares).unwrap_err();
    assert!(looking.help().unwrap().starts_with("only a pattern could answer soon"), "{looking}");
}

#[test]
#[ignore = "long: the operations are dear"]
fn dear_operations_count_as_more_steps() {
    let steps = |source: String| -> u64 {
        let answer = Solver::new().explain(true).solve(&source).unwrap();
        answer.tried.iter().map(|tried| tried.steps).sum()
    };
    // One fills a table, and the other keeps its positions by hash.
    for shape in [
        "f(n) = { f(n - k) for k in 1..3 if TEST }; f(40000)",
        "f(a) = { f([n - k]) let n = a[0] for k in 1..3 if k <= n if TEST }; f([40000])",
    ] {
        for (test, cheap, dear) in [
            ("len(divisors(SIZE + n)) > k", "1", "10**15"),
            ("is_prime(SIZE + n + k) or k == 1", "1", "10**18"),
            ("not (n + k in list) or k == 1", "3", "20000"),
        ] {
            let rules = format!(
                "list = [-j for j in 1..min(SIZE, 20000)]; {}",
                shape.replace("TEST", test)
            );
            let [cheap, dear] = [cheap, dear].map(|size| steps(rules.replace("SIZE", size)));
            assert!(dear > 2 * cheap, "{rules}: {cheap} and {dear}");
        }
    }
}
