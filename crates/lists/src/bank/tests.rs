//! What a bank computes for a term or a test must be what the interpreter makes of its text.

use outplay_notation::Value;

use super::*;
use crate::fit::features;
use crate::formula::Formula;
use crate::text::Names;

#[test]
fn each_term_and_test_reads_back_as_its_values() {
    let (budget, mut rng) = (Budget::default(), fastrand::Rng::with_seed(3));
    let names = ["a", "b", "s", "k"].map(String::from);
    let input = |_| {
        let length = rng.usize(1..=LONGEST);
        let mut list = |least: i128| {
            Value::list(Vec::from_iter((0..length).map(|_| Value::Int(rng.i128(least..9)))))
                .unwrap()
        };
        let (a, b) = (list(0), list(-5));
        vec![
            a,
            b,
            Value::text(&Vec::from_iter((0..length).map(|_| rng.char('a'..='c')))),
            Value::Int(rng.i128(1..6)),
        ]
    };
    let inputs = Vec::from_iter((0..ROWS).map(input));
    let features = features(&names, &names, &Vec::from_iter(&inputs), &budget).unwrap();
    let bank = Bank::new(features, None, Effort { numbers: 30_000, lists: 3000 }, &budget).unwrap();
    let check = |write: &dyn Fn(&mut Writer<'_>) -> Text, expected: &dyn Fn(usize) -> i128| {
        let mut writer = Writer::new(&bank, Names::new(&names));
        let body = write(&mut writer);
        let formula = Formula::new(&names, writer.names.closing(&body), &budget);
        for row in (0..ROWS).step_by(16) {
            let value =
                formula.value(&inputs[row], &budget).unwrap().map(|value| value.int().unwrap());
            assert_eq!(value, Some(expected(row)), "{} at row {row}", formula.text);
        }
    };
    assert!(bank.numbers().count() > 10_000);
    for number in bank.numbers() {
        check(&|writer| writer.number(number.id), &|row| number.values[row].into());
    }
    for (place, test) in bank.tests.iter().enumerate().step_by(17) {
        let is_negated = place % 2 == 0;
        check(&|writer| writer.test(test, is_negated), &|row| {
            (test.holds.contains(row) != is_negated).into()
        });
    }
}
