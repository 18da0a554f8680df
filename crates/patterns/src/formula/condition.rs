//! Combining conditions, so that no constant is left within one.

use outplay_notation::Value;
use outplay_notation::ir::{Expr, Kind, Operator};

use super::expr::{node, number};

/// The truth of `condition`, if it is a constant.
pub(super) fn truth(condition: &Expr) -> Option<bool> {
    if let Kind::Literal(Value::Int(number)) = condition.kind { Some(number != 0) } else { None }
}

pub(crate) fn and(a: Expr, b: Expr) -> Expr {
    match (truth(&a), truth(&b)) {
        (Some(false), _) | (_, Some(true)) => a,
        (Some(true), _) | (_, Some(false)) => b,
        _ => node(Kind::And(Box::new([a, b]))),
    }
}

fn or(a: Expr, b: Expr) -> Expr {
    not(and(not(a), not(b)))
}

/// `then` where `condition` holds, and else `otherwise`.
pub(super) fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match (truth(&then), truth(&otherwise)) {
        (Some(true), _) => or(condition, otherwise),
        (_, Some(true)) => or(not(condition), then),
        _ => or(and(condition.clone(), then), and(not(condition), otherwise)),
    }
}

/// The comparison that holds exactly where `comparison` does not.
pub(crate) fn opposite(comparison: Operator) -> Operator {
    match comparison {
        Operator::Equal => Operator::Unequal,
        Operator::Unequal => Operator::Equal,
        Operator::Less => Operator::AtLeast,
        Operator::AtLeast => Operator::Less,
        Operator::Greater => Operator::AtMost,
        Operator::AtMost => Operator::Greater,
        _ => unreachable!("a condition compares numbers"),
    }
}

fn not(condition: Expr) -> Expr {
    match condition.kind {
        Kind::Binary(comparison, sides) => node(Kind::Binary(opposite(comparison), sides)),
        Kind::And(both) => node(Kind::Or(Box::new(both.map(not)))),
        Kind::Or(both) => node(Kind::And(Box::new(both.map(not)))),
        _ => number(truth(&condition) == Some(false)),
    }
}
