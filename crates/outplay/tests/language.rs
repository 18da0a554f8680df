//! Unpacking, boards, endings, signed arguments and the properties of games; `eval`, tables of
//! numbers, and batches.

use std::path::Path;

use outplay::{Error, ErrorKind, Fate, Outcome, Player, Solver};

fn eval(source: &str) -> String {
    Solver::new().eval(source).unwrap_or_else(|error| panic!("{source}: {error}")).to_string()
}

fn refusal(source: &str) -> Error {
    let error = Solver::new().solve(source).expect_err(source);
    assert_eq!(error.kind(), ErrorKind::Input, "{source}");
    error
}

fn outcome(solver: &Solver, source: &str) -> Outcome {
    solver.solve(source).unwrap_or_else(|error| panic!("{source}: {error}")).outcome
}

/// A solver that has the rules of one of the examples.
fn example(name: &str) -> Solver {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/{name}.game"));
    Solver::new().rules(name, std::fs::read_to_string(file).unwrap())
}

#[test]
fn expressions_have_their_values() {
    #[rustfmt::skip]
    let values = [
        ("[x * y for x, y in [[1, 2], [3, 4]]]", "[2, 12]"), ("[x - y for p in [[5, 2]] let x, y = p]", "[3]"),
        ("f(n) = h * h let h = n / 2; f(9)", "16"), ("sum(x for x in [3, -1, 4] if x > 0)", "7"),
        ("fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2); fib(90)", "2880067194370816120"),
        ("[1, 2, 3][-1]", "3"), ("[1, 2, 3][:-1]", "[1, 2]"), ("\"abc\"[-2:]", "\"bc\""), ("[0] * 3", "[0, 0, 0]"),
        ("\"xo\" * 2", "\"xoxo\""), ("(5 | 2)", "7"), ("~5", "-6"), ("count([1, 2, 1], 1)", "2"), ("count(\"abab\", \"ab\")", "2"),
        ("remove([7, 8, 9], 1)", "[7, 9]"), ("swap(\"abc\", 0, 2)", "\"cba\""), ("unique([2, 1, 2])", "[2, 1]"),
        ("bit_xor([1, 2, 7])", "4"), ("digits(120)", "[1, 2, 0]"), ("digits(6, 2)", "[1, 1, 0]"), ("int(\"042\")", "42"),
        ("board(\"x.|.o\")[1][1]", "\"o\""), ("cells(board(\"x|o\"))", "[[0, 0], [1, 0]]"),
        ("set(board(\"x.|.o\"), 0, 1, \"o\")", "[\"xo\", \".o\"]"),
        ("regions(board(\"x.o|x..|..x\"), \".\")", "[[\"x\", \"x\"], [\"o\"], [\"x\"]]"),
        ("nimber(kayles(7))", "2"), ("outcome(nim(2, 2))", "\"P\""), ("temperature({3|0})", "3/2"), ("mean({3|0})", "3/2"),
        ("^ > 0", "1"), ("* > 0", "0"), ("nimber(impartial(domineering(2, 3)))", "1"), ("count(n) = n + 1; count(1)", "2"),
        ("draw = 3; draw", "3"), ("max([temperature({n|0}), n] for n in 1..3)", "[3/2, 3]"),
        ("sorted([mean({0|-3}), 1, -mean({1|0}), -1])", "[-3/2, -1, -1/2, 1]"),
    ];
    for (source, value) in values {
        assert_eq!(eval(source), value, "{source}");
    }
    let json = serde_json::to_string(&Solver::new().eval("[1, \"a\", {2|0}]").unwrap()).unwrap();
    assert_eq!(json, r#"{"value":[1,"a","{2|0}"]}"#);
}

#[test]
fn mistakes_name_their_cause() {
    #[rustfmt::skip]
    let mistakes = [
        ("nim([1, 2][0 - len([1])])", "only a literal"), ("nim(sum(x for x, y in [[1]]))", "2"),
        ("f(a, d) = { f(a - 1, -(d + 1)) }; f(3, 0)", "signed"), ("f(n) = { win + f(n - 1) }; f(2)", "sum"),
        ("nim(len(board(\"xx|x\")))", "row 2"), ("nim(int(\"1x\"))", "1x"),
    ];
    for (source, words) in mistakes {
        let error = refusal(source);
        assert!(format!("{error} {:?}", error.help()).contains(words), "{source}: {error}");
    }
    let help = |source: &str| refusal(source).help().unwrap_or_default().to_owned();
    assert!(help("kayls(3)").contains("kayles"));
    assert!(!help("drab(3)").contains("cram"));
}

#[test]
fn endings_hold_in_either_convention() {
    let rules = "f(n) = { f(n - 1) if n > 3, win if n == 0, loss if n == 1, draw if n == 2 }";
    for is_misere in [false, true] {
        let solver = Solver::new().misere(is_misere);
        let found = [0, 1, 2].map(|n| outcome(&solver, &format!("{rules}; f({n})")));
        assert_eq!(found, [Outcome::P, Outcome::N, Outcome::D]);
        let stuck = outcome(&solver, &format!("{rules}; f(3)"));
        assert_eq!(stuck, if is_misere { Outcome::N } else { Outcome::P });
    }

    let mut game = Solver::new().play(&format!("{rules}; f(2)"), Player::Left).unwrap();
    assert_eq!(game.result().unwrap(), None);
    let best = game.advice().unwrap().best;
    game.play(&best).unwrap();
    assert_eq!((game.result().unwrap(), game.winner().unwrap()), (Some(Fate::Draw), None));
}

#[test]
fn a_function_that_tests_for_endings_plays_as_a_rule() {
    let solver = Solver::new();
    let rules =
        "f(n) = if n == 7 then loss else if n == 0 then draw else { f(n - k) for k in 1..2 }";
    assert_eq!(outcome(&solver, &format!("{rules}; f(2)")), Outcome::D);
    let answer = solver.solve(&format!("{rules}; f(9)")).unwrap();
    assert_eq!(answer.moves[0].to.as_deref(), Some("f(7)"));

    // A negative argument that has its ending is a move.
    let overshoot = "f(n) = if n < 0 then loss else { f(n - 5) }; f(2)";
    assert_eq!(outcome(&solver, overshoot), Outcome::N);
    let unsigned = refusal("f(d) = if d > 5 then loss else { f(-(d + 1)) }; f(2)");
    assert!(unsigned.help().unwrap().contains("signed"));
}

#[test]
fn a_signed_argument_is_one_with_an_offset() {
    let signed = "f(a, signed d) = { f(a - 1, -(d + k)) for k in 0..2 if abs(d + k) < 5 }";
    let offset = "g(a, e) = { g(a - 1, 10 - (e + k)) for k in 0..2 if abs(e - 5 + k) < 5 }";
    for (a, d) in (0..8).flat_map(|a| (-4..=4).map(move |d| (a, d))) {
        let both = format!("{signed}; {offset}; [nimber(f({a}, {d})) - nimber(g({a}, {d} + 5))]");
        assert_eq!(eval(&both), "[0]", "{a}, {d}");
    }
}

#[test]
fn moves_of_a_function_that_gives_braces_read_as_its_calls() {
    let answer = outplay::solve("f(n) = if n == 0 then {} else { f(n - 1) }; f(3)").unwrap();
    assert_eq!(answer.moves[0].to.as_deref(), Some("f(2)"));
}

#[test]
fn typed_boards_have_the_values_of_the_built_in_games() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (game, rule, cells) in [("domineering", "dominoes", "...#"), ("clobber", "stones", "xoxo.")]
    {
        let solver = example(game);
        for _ in 0..20 {
            let (height, width) = (rng.usize(1..=3), rng.usize(1..=4));
            let mut cell = |_| char::from(*rng.choice(cells.as_bytes()).unwrap());
            let rows = (0..height).map(|_| String::from_iter((0..width).map(&mut cell)));
            let board = Vec::from_iter(rows).join("|");
            let [typed, built_in] =
                [format!("{rule}(board({board:?}))"), format!("{game}({board:?})")]
                    .map(|position| solver.eval(&position).unwrap());
            assert_eq!(typed, built_in, "{game} on {board}");
        }
    }
    let solver = example("konane");
    for (board, value) in
        [("xo.", "1"), (".xo.", "*"), ("xo.o.", "1"), ("o|x|.", "-1"), ("xo|ox", "0")]
    {
        assert_eq!(solver.eval(&format!("konane(board({board:?}))")).unwrap().to_string(), value);
    }
}

#[test]
fn a_batch_answers_as_single_runs_do() {
    let rules = "c(a, b) = { c(b, sorted(set(a, i, (a[i] + y) % 5))) for i in 0..<len(a) if a[i] > 0 for y in b if y > 0 }";
    let solver = Solver::new().rules("cards", rules);
    let (mut batch, mut rng) = (solver.batch(), fastrand::Rng::with_seed(2));
    for round in 0..60 {
        let mut hand = || Vec::from_iter((0..3).map(|_| rng.u8(..5)));
        let source = match round % 10 {
            3 => "c(1, 2)".to_owned(),
            // The same name must not find the tables of another rule.
            6 | 7 => format!("f(n) = {{ f(n - {}) }}; f(12)", round % 5 + 1),
            _ => format!("c({:?}, {:?})", hand(), hand()),
        };
        let words = |answer: Result<_, Error>| answer.map(|answer| serde_json::json!(answer)).ok();
        assert_eq!(words(batch.solve(&source)), words(solver.solve(&source)), "{source}");
    }
}
