//! How partizan games are written.

use fastrand::Rng;
use outplay::{Cells, ErrorKind, Outcome, Solver, TableQuery, Value};

use crate::{parsed, solve, value};

#[test]
fn each_way_to_write_a_value() {
    for (source, expected) in [
        ("10**15 + *1000", "1000000000000000*1000"),
        ("-1^3", "-1^3"),
        ("-(1^3)", "-1v3"),
        ("5 -1^3", "4v3"),
        ("2*3", "2*3"),
        ("2 * 3", "6"),
        ("3 * 1/2", "3/2"),
        ("3 * ^*", "^3*"),
        ("1e3^1_0", "1000^10"),
        ("^^ + vv* + vvv", "v3*"),
        ("+-1 + 2", "{3|1}"),
        ("+-(*, ^)", "{*,^|*,v}"),
        ("+-(3)/2", "{3/2|-3/2}"),
        ("Tiny(2) + Miny(2)", "0"),
        ("Tiny(1/2)", "{0|{0|-1/2}}"),
        ("{3||2|1}", "{3|{2|1}}"),
        ("{^, v}", "*"),
        ("1/2**70 + (1 + 2)/4 - 3/4", "1/1180591620717411303424"),
        ("sum([1/2, 1/4]) + sum([1/2**k for k in 1..3])", "13/8"),
        ("f(n) = { n/2 | -n/4 }; f(3)", "{3/2|-3/4}"),
        ("f(v) = { v | 0 }; f(3)", "{3|0}"),
        ("stem(1)", "^*"),
        ("stem(-stem(1) + nim(1))", "{0,*2|0,*}"),
        ("cool({4|-2}, 1)", "{3|-1}"),
        ("cool({4|-2}, 3)", "1*"),
        ("cool(domineering(2, 3), 1/2)", "{3/2|0}"),
        ("f(n) = { cool(f(n - 1), 1/4) + 2 | 0 }; f(2)", "{{11/4|9/4}|0}"),
        ("kayles(10**18) - kayles(10**18) + nim(1, 2) + 1", "1*3"),
        ("{1|-1} + nim(10**18)", "{1*1000000000000000000|-1*1000000000000000000}"),
        ("domineering(3, 2) + domineering(2, 3) + domineering(0, 5)", "0"),
        (r#"col["a-b b-c"]("x..") + snort["1-2 2-3"]()"#, "{3/2|-5/2}"),
    ] {
        assert_eq!(value(source), parsed(expected), "{source}");
    }
}

#[test]
fn what_has_no_sure_reading_is_an_error() {
    for (source, complaint) in [
        ("1/3", "power of two"),
        ("f(n) = { n/3 | }; f(1)", "1/3 is not the value"),
        ("1/0", "power of two"),
        ("1/(1 - 1)", "zero"),
        ("(1/2)/2", "as an integer"),
        ("1/2 * ^", "cannot be multiplied"),
        ("^^3", "not a value"),
        ("{1}", "this is a number"),
        ("cool(1, -1)", "not negative"),
        ("cool(1, *)", "not negative"),
        ("f = { f | }; cool(f, 1)", "for ever"),
        ("f = { cool(f, 1) | }; f", "ask about other games"),
        ("f(n) = { f(n) + f(n) | 0 }; f(1)", "splits"),
        (r#"col["0-1 1-2"]("x.")"#, "3 vertices"),
        ("nim(1000000000000000000000000000000000000000000)", "128 bits"),
    ] {
        let error = Solver::new().solve(source).unwrap_err();
        assert!(error.message().contains(complaint), "{source}: {error}");
        assert_eq!(error.kind(), ErrorKind::Input, "{source}");
    }
    assert!(Solver::new().anti_sg(true).solve("^").unwrap_err().message().contains("partizan"));
}

fn random_value(random: &mut Rng, depth: u32) -> Value {
    if depth == 0 {
        let pieces = [
            &["", "", "0", "2", "-1", "1/2", "-5/8"][..],
            &["", "", "^", "v", "^3", "v2"],
            &["", "", "*", "*3"],
        ];
        let text = pieces.map(|piece| *random.choice(piece).unwrap()).concat();
        return if text.is_empty() { Value::default() } else { parsed(&text) };
    }
    let mut side = || {
        let depths = Vec::from_iter((0..random.u32(1..3)).map(|_| random.u32(..depth)));
        Vec::from_iter(depths.into_iter().map(|depth| random_value(random, depth)))
    };
    Value::from_options(&side(), &side()).unwrap()
}

#[test]
fn the_notation_reads_what_is_printed_and_calculates_as_the_library_does() {
    let random = &mut Rng::with_seed(1);
    for depth in [0, 1, 2, 3].repeat(100) {
        let [g, h] = [depth, 1].map(|depth| random_value(random, depth));
        assert_eq!(solve(&g.to_string()).value, Some(g.to_string()));
        assert_eq!(value(&format!("{g} + {h}")), &g + &h, "{g} + {h}");
        assert_eq!(value(&format!("{g} - {h}")), &g - &h, "{g} - {h}");
        assert_eq!(value(&format!("-({g})")), -&g);
        assert_eq!(value(&format!("cool({g}, 3/4)")), g.cool(&parsed("3/4")).unwrap());
        assert_eq!(g >= h, matches!(solve(&format!("{g} - {h}")).outcome, Outcome::L | Outcome::P));
    }
}

#[test]
fn a_number_of_any_length_reads_back() {
    let stalk = (0..400).map(|at| format!("{at}-{}:{}", at + 1, ["red", "blue", "blue"][at % 3]));
    let position = format!("hackenbush(\"{}\")", Vec::from_iter(stalk).join(" "));
    let printed = solve(&position).value.unwrap();
    assert!(printed.len() > 200);
    assert_eq!(value(&format!("{position} - {printed}")), Value::default());
}

#[test]
fn a_table_holds_values_once_any_cell_is_partizan() {
    let cells =
        |solver: Solver, source: &str| solver.table(source, &TableQuery::to([3])).unwrap().cells;
    let values = ["0", "1*", "2*2", "3*3"].map(|text| Some(parsed(text)));
    assert_eq!(cells(Solver::new(), "n + nim(n)"), Cells::Value(values.into()));
    let outcomes = [Outcome::N, Outcome::R, Outcome::R, Outcome::R].map(Some);
    assert_eq!(cells(Solver::new().misere(true), "n + {}"), Cells::Outcome(outcomes.into()));
    let outcomes = [Outcome::P, Outcome::L, Outcome::D, Outcome::D].map(Some);
    let cycling = "f(n) = { f(n) if n > 0 | f(n) if n > 1 }; f(n)";
    assert_eq!(cells(Solver::new(), cycling), Cells::Outcome(outcomes.into()));
}
