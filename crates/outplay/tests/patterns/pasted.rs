//! A formula that is printed as an expression gives the same numbers in `eval` and in `table`.

use outplay::{Cells, Item, Solver, TableQuery};

use crate::patterns;

/// The expression in the `text` of a pattern, which numbers values as the pattern does.
fn expression(text: &str) -> String {
    let formula = text.split(';').next().unwrap().split(", where").next().unwrap();
    match formula.split_once("losing exactly when ") {
        Some((_, condition)) => format!("not ({condition})"),
        None => formula.split_once(") = ").unwrap().1.into(),
    }
}

#[test]
fn formulas_can_be_pasted() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut count = 0;
    for ((_, position, ..), pattern) in patterns() {
        if !["expression", "beatty", "factors"].contains(&pattern.kind) {
            continue;
        }
        count += 1;
        let mut names = Vec::from_iter(position.matches(|c: char| c.is_alphabetic() && c != 'f'));
        names.dedup();
        let formula = format!("g({}) = {}", names.join(", "), expression(&pattern.text));
        let solver =
            Solver::new().rules("formula", format!("P = 0; L = 1; R = 2; N = 3; {formula}"));
        for bits in 1..60 {
            let at = Vec::from_iter(names.iter().map(|_| rng.u64(1..=1 << bits)));
            let Some(value) = pattern.value(&at) else { continue };
            let call = format!("g({})", Vec::from_iter(at.iter().map(u64::to_string)).join(", "));
            let found = solver.eval(&call).unwrap().value;
            assert_eq!(found, Item::Number(value.into()), "{formula} at {at:?}");
        }
        let query = TableQuery::to([8]).from([4]);
        let table = solver.table(&format!("g({})", names.join(", ")), &query).unwrap();
        let Cells::Number(cells) = table.cells else { panic!("{formula} gives numbers") };
        for (index, cell) in (0..).zip(cells) {
            let axes = (0..names.len() as u32).rev();
            let at = Vec::from_iter(axes.map(|axis| 4 + index / 5u64.pow(axis) % 5));
            assert!(
                pattern.value(&at).is_none_or(|value| cell == Some(value.into())),
                "{formula} at {at:?}"
            );
        }
    }
    assert!(count >= 10, "{count}");
}
