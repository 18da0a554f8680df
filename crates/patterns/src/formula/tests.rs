//! Seeded random formulas give the same numbers as their text and as their code.

use std::process::Command;
use std::sync::{Arc, Weak};

use fastrand::Rng;
use outplay_base::{Budget, Error};
use outplay_notation::ir::{Expr, Function, Operator as Relation};
use outplay_notation::{Interpreter, Node, Oracle, Rules, Source, Sources, Wanted, check};
use outplay_search::{Outcome, Work};

use super::Formula;
use super::expr::{binary, folded, number, variable};
use super::function::Unary;
use super::operator::Operator;
use crate::code::Code;
use crate::model::Model;
use crate::words::Words;
use crate::{Language, Point, Quantity};

fn expression(rng: &mut Rng, depth: u32) -> Expr {
    use Function::*;
    use Operator::{Add, And, Distance, Divide, Multiply, Or, Remainder, Subtract, Xor};
    #[rustfmt::skip]
    let functions = [
        Isqrt, Popcount, BitLength, TrailingZeros, LowestBit, LeastFibonacci, PrimeFactors,
        DistinctPrimes, OddPrimeFactors, DistinctOddPrimes, DivisorCount, ExponentXor,
        GreatestExponent, LeastPrime, GreatestPrime, PrimeIndex,
    ];
    #[rustfmt::skip]
    let operators = [
        Add, Subtract, Multiply, Divide, Remainder, Xor, And, Or, Distance, Operator::Min,
        Operator::Max, Operator::Gcd, Operator::NimProduct,
    ];
    let surds = [[1, 5, 2], [0, 2, 1], [-1, 5, 2], [0, 3, 3]];
    folded(match rng.u32(if depth == 0 { 0..3 } else { 2..12 }) {
        0 => number(rng.u8(1..9)),
        1 | 2 => variable(rng.usize(..2)),
        3..=5 => Unary::Builtin(rng.choice(functions).unwrap()).of(expression(rng, depth - 1)),
        6 => Unary::Beatty(rng.choice(surds).unwrap()).of(expression(rng, depth - 1)),
        _ => {
            let [left, right] = [(); 2].map(|()| expression(rng, depth - 1));
            rng.choice(operators).unwrap().of(left, right)
        }
    })
}

fn comparison(rng: &mut Rng) -> Expr {
    let relation = rng.choice([Relation::Equal, Relation::Less, Relation::AtLeast]).unwrap();
    binary(relation, [expression(rng, 2), expression(rng, 1)])
}

/// A formula of up to three cases, with some positions and its values there.
fn example(seed: u64) -> (Quantity, Formula, Vec<(Point, Option<u64>)>) {
    let mut rng = Rng::with_seed(seed);
    let of = if rng.bool() { Quantity::Grundy } else { Quantity::Losing };
    let case = |rng: &mut Rng| match of {
        _ if rng.u8(..5) == 0 => Formula::constant(of, rng.u64(..2)),
        Quantity::Losing => Formula::Losing(comparison(rng)),
        _ => Formula::Value(expression(rng, 3)),
    };
    let last = case(&mut rng);
    let formula =
        (0..seed % 3).fold(last, |rest, _| rest.unless(comparison(&mut rng), case(&mut rng)));
    let points = [3, 10, 30, 100, 1000, 4000]
        .map(|size| Point::from_iter([(); 2].map(|()| rng.u64(..size))));
    let values = points.map(|at| (at, formula.value(at)));
    (of, formula, values.into())
}

fn names() -> [String; 2] {
    ["a".into(), "b".into()]
}

struct NoGames;

impl Oracle for NoGames {
    fn outcome(&self, _: &[Node]) -> Result<Outcome, Error> {
        unreachable!()
    }

    fn value(&self, _: &[Node]) -> Result<Option<outplay_values::Value>, Error> {
        unreachable!()
    }

    fn grundy(&self, _: &[Node]) -> Result<Option<u64>, Error> {
        unreachable!()
    }
}

fn interpreted(source: &str) -> i128 {
    let sources = Arc::new(Sources(vec![Source { origin: None, text: source.into() }]));
    let checked = check(&sources, Wanted::Expression).expect(source);
    let rules = Rules::new(&sources, checked.definitions, None, Weak::<NoGames>::new());
    let work = Work::new(&Budget::default());
    Interpreter::new(&rules, &work).answer(&checked.question, &[0; 0]).expect(source).int().unwrap()
}

#[test]
fn the_text_reads_back() {
    let mut compared = 0;
    for (of, formula, values) in (0..2000).map(example) {
        let text = formula.text(Words { of, names: &names() });
        let text = text.split(", where").next().unwrap();
        let expr =
            match (text.strip_prefix("g(a, b) = "), text.strip_prefix("losing exactly when ")) {
                (Some(value), _) => value.into(),
                (_, Some(condition)) => format!("not ({condition})"),
                _ => continue,
            };
        for (at, value) in values.iter().filter_map(|&(at, value)| Some((at, value?))) {
            let source = format!("g(a, b) = {expr}; g({}, {})", at[0], at[1]);
            assert_eq!(interpreted(&source), value.into(), "{source}");
            compared += 1;
        }
    }
    assert!(compared > 8000, "{compared}");
}

/// Compiles and runs `command` on a file `main` of examples. Each is in the form `case`, where
/// CODE is its function, CALLS are in the form `call`, and NUMBER is its own. The `last` line has
/// all cases in the form `run`.
fn check_code(language: Language, [case, call, run, last]: [&str; 4], command: &str) {
    let (mut program, mut runs, mut expected) = (String::new(), String::new(), Vec::new());
    for seed in 0..120 {
        let (of, formula, values) = example(seed);
        let mut code = Code::new(of, &names(), Point::from_iter([0, 0]));
        formula.write(&mut code);
        let mut calls = String::new();
        // Where large numbers are multiplied, the code takes only small arguments.
        for (at, value) in
            values.into_iter().filter(|(at, _)| at.iter().all(|&x| x <= code.largest))
        {
            let name = if of == Quantity::Losing { "losing" } else { "grundy" };
            calls += &call.replace("CALL", &format!("{name}({}, {})", at[0], at[1]));
            let shown =
                value.map(|value| if of == Quantity::Losing { (value == 0).into() } else { value });
            let text = formula.text(Words { of, names: &names() });
            expected.push((shown.map_or("fails".into(), |x| x.to_string()), text, at));
        }
        let code = code.finish(language, Vec::new(), &[]);
        let numbered = |form: &str| form.replace("NUMBER", &seed.to_string());
        program += &numbered(case).replace("CODE", &code).replace("CALLS", &calls);
        runs += &numbered(run);
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("main"), program + &last.replace("RUNS", &runs)).unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let output = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.lines().count(), expected.len());
    for (line, (value, text, at)) in output.lines().zip(expected) {
        assert_eq!(line, value, "{text} at {at:?}");
    }
}

#[test]
fn the_cpp_agrees() {
    let case = "#include <iostream>\nnamespace caseNUMBER {\nCODEvoid run() {\nCALLS}\n}\n";
    let call =
        "try { std::cout << CALL << '\\n'; } catch (const char *) { std::cout << \"fails\\n\"; }\n";
    let command = "c++ -x c++ -std=c++11 -pedantic -ftrapv main -o run && ./run";
    check_code(Language::Cpp, [case, call, "caseNUMBER::run();", "int main() { RUNS }"], command);
}

#[test]
fn the_python_agrees() {
    let call = "try:\n    print(int(CALL))\nexcept ValueError:\n    print('fails')\n";
    check_code(Language::Python, ["CODECALLS", call, "", ""], "python3 main");
}

#[test]
fn the_rust_agrees() {
    let case = "mod caseNUMBER {\nCODEpub fn run() {\nCALLS}\n}\n";
    let last = r#"fn main() { RUNS }
        fn show(f: fn() -> u64) {
            println!("{}", std::panic::catch_unwind(f).map_or("fails".into(), |x| x.to_string()));
        }"#;
    let forms = [case, "crate::show(|| CALL as u64);\n", "caseNUMBER::run();", last];
    check_code(Language::Rust, forms, "rustc main -o run && RUST_BACKTRACE=0 ./run");
}
