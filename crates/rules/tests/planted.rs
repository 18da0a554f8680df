//! The tests against the rules pass true formulas over lists, and catch errors that are planted in them
//! where no solved position would show them.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_lists::{Quantity, Search};
use outplay_rules::{Inputs, Methods, Program, Setup, Source, Sources, Wanted};
use outplay_search::{Convention, Solver};

const NIM: &str = "f(a) = { f(set(a, i, x)) for i in 0..<len(a) for x in 0..<a[i] }";
const STAIRS: &str = "f(a) = { f(set(set(a, i, a[i] - k), i - 1, a[i - 1] + k)) for i in 1..<len(a) for k in 1..a[i] }";
const ONE_EACH: &str = "f(a) = { f(set(a, i, a[i] - 1)) for i in 0..<len(a) if a[i] > 0 }";
const GREEDY: &str = "f(a) = { f(remove(a, i)) for i in 0..<len(a) gain a[i] }";

fn passes(rules: &str, quantity: Quantity, formula: &str) -> bool {
    let sources = Arc::new(Sources(vec![Source {
        origin: None,
        text: format!("{rules}; f([30, 10, 40, 10])"),
    }]));
    let (budget, convention) = (Budget::default(), Convention::Normal);
    let setup = Setup {
        files: None,
        methods: Methods::default(),
        convention,
        judge: |play, budget| Box::new(Solver::new(play, budget)),
        budget: budget.clone(),
    };
    let sum =
        Program::new(&sources, Wanted::Position, &setup).unwrap().fixed_position(&budget).unwrap();
    let (inputs, example) =
        Inputs::around(sum.lone_part().unwrap().1, convention, &budget).unwrap();
    Search::new(&inputs, &budget).passes(&example, quantity, formula).unwrap()
}

#[test]
fn each_planted_error_is_caught() {
    let stairs =
        |item: &str, end: &str| format!("bit_xor({item} for i in 0..<{end} if i % 2 == 1)");
    let greedy = |list: &str| {
        format!(
            "sum(b[i] * (1 - 2 * (i % 2)) for i in 0..<len(b)) let b = reversed(sorted({list}))"
        )
    };
    let texts = |all: &[&str]| Vec::from_iter(all.iter().map(|&text| text.to_owned()));
    #[rustfmt::skip]
    let cases = [
        (NIM, Quantity::Grundy, texts(&["bit_xor(a)", "bit_xor(x % 2**32 for x in a)", "bit_xor(a[:14])", "bit_xor(a) + (max(a) > 90)", "bit_xor(a) % 2**53", "bit_xor(a) + (len(a) > 30)"])),
        (NIM, Quantity::Outcome, texts(&["bit_xor(a) == 0", "bit_xor(a) % 2**32 == 0", "bit_xor(a[:14]) == 0", "bit_xor(a) == 0 and max(a) < 64", "bit_xor(a) == 0 and len(a) < 20", "bit_xor(a) == 0 or min(a) > 2**40"])),
        (STAIRS, Quantity::Grundy, vec![stairs("a[i]", "len(a)"), stairs("a[i] % 2**32", "len(a)"), stairs("a[i]", "min(len(a), 14)"), stairs("min(a[i], 10**9)", "len(a)")]),
        (ONE_EACH, Quantity::Outcome, texts(&["sum(a) % 2 == 0", "sum(a[:14]) % 2 == 0", "sum(min(x, 2**40) for x in a) % 2 == 0"])),
        (GREEDY, Quantity::Score, vec![greedy("a"), greedy("a[:14]"), greedy("[x % 2**32 for x in a]")]),
    ];
    for (rules, quantity, formulas) in cases {
        for (place, formula) in formulas.iter().enumerate() {
            assert_eq!(passes(rules, quantity, formula), place == 0, "{formula}");
        }
    }
}
