//! Tables of values as expressions, for the prover.

use outplay_notation::Value;
use outplay_notation::ir::{Expr, Kind, Operator};

use super::expr::{binary, choice, node, number, variable, with_constant};
use crate::MAX_VARIABLES;

/// A table is written as its stretches if it has at least this many cells for each.
const LONG_STRETCH: usize = 16;

/// A value, or a negative number that no position can have.
pub(crate) fn or_none(value: Option<u64>) -> i128 {
    value.map_or(i128::from(i64::MIN) << 32, i128::from)
}

/// The expression of the last of these `pieces` whose start is at most `index`. They ascend.
pub(crate) fn piecewise(pieces: &[(u64, Expr)], index: &Expr) -> Expr {
    if let [(_, only)] = pieces {
        return only.clone();
    }
    let (early, late) = pieces.split_at(pieces.len() / 2);
    let is_early = with_constant(index.clone(), Operator::Less, late[0].0);
    choice(is_early, piecewise(early, index), piecewise(late, index))
}

/// The one of these `values` that is at `index`.
pub(crate) fn lookup(values: &[i128], index: Expr) -> Option<Expr> {
    let (place, mut pieces, mut start) = (variable(MAX_VARIABLES), Vec::new(), 0);
    while let Some(&first) = values.get(start) {
        let slope = i128::from(values.get(start + 1) == Some(&(first + 1)));
        let along = binary(Operator::Multiply, [place.clone(), number(slope)]);
        pieces.push((
            start as u64,
            with_constant(along, Operator::Add, first - slope * start as i128),
        ));
        start += (0..)
            .zip(&values[start..])
            .take_while(|&(step, &value)| value == first + slope * step)
            .count();
    }
    Some(node(if !pieces.is_empty() && LONG_STRETCH * pieces.len() <= values.len() {
        Kind::Let(MAX_VARIABLES, Box::new([index, piecewise(&pieces, &place)]))
    } else {
        let list = Value::list(Vec::from_iter(values.iter().copied().map(Value::Int))).ok()?;
        Kind::Index(Box::new([node(Kind::Literal(list)), index]))
    }))
}
