//! A formula as [pseudocode](crate::code) that cannot overflow, and fails where it has no value.

use outplay_notation::Value;
use outplay_notation::ir::{Expr, Function, Kind, Operator};

use super::expr::{least_operand, value};
use super::function::{Unary, approximate};
use crate::code::Code;

/// The largest number that emitted code may meet, in 128 bits.
const WIDEST: f64 = 1.6e38;

/// A lower bound on `expr` for the arguments that `code` takes, if it has one.
fn least(expr: &Expr, code: &Code) -> Option<i128> {
    match &expr.kind {
        Kind::Local(_) | Kind::Literal(_) => value(expr, &code.least),
        Kind::Binary(Operator::Add, both) => Some(least(&both[0], code)? + least(&both[1], code)?),
        Kind::Binary(Operator::Subtract, both) => match both[1].kind {
            Kind::Literal(Value::Int(number)) => Some(least(&both[0], code)? - number),
            _ => None,
        },
        _ => Some(0),
    }
}

fn is_natural(expr: &Expr, code: &Code) -> bool {
    least(expr, code).is_some_and(|least| least >= 0)
}

/// A bound on the size of `expr` for the arguments that `code` takes.
fn magnitude(expr: &Expr, code: &Code) -> f64 {
    let each = expr.operands().iter().map(|operand| magnitude(operand, code));
    if let Some(Unary::Beatty(surd)) = Unary::called_by(expr) {
        return magnitude(&expr.operands()[0], code) * approximate(surd);
    }
    match &expr.kind {
        Kind::Local(_) => code.largest as f64,
        Kind::Literal(Value::Int(number)) => *number as f64,
        Kind::And(_) | Kind::Or(_) => 1.0,
        Kind::Binary(operator, _) if operator.is_comparison() => 1.0,
        Kind::Binary(Operator::Multiply, _) => each.product(),
        Kind::Binary(Operator::Subtract, both) if both.iter().all(|x| is_natural(x, code)) => {
            each.fold(0.0, f64::max)
        }
        Kind::Function(Function::Min | Function::Max, _) => each.fold(0.0, f64::max),
        _ => each.sum(),
    }
}

/// A bound on the numbers that the last operation of `expr` meets.
fn peak(expr: &Expr, code: &Code) -> f64 {
    match Unary::called_by(expr) {
        Some(Unary::Beatty([_, d, _])) => magnitude(&expr.operands()[0], code).powi(2) * d as f64,
        _ => magnitude(expr, code),
    }
}

/// `expr`, in code that fails where it is below the `limit`. The code takes smaller arguments, or
/// computes in more bits, if it must. The printers drop the brackets that are not needed.
pub(super) fn written(expr: &Expr, limit: Option<i128>, code: &mut Code) -> String {
    while peak(expr, code) > WIDEST {
        code.largest /= 2;
    }
    if peak(expr, code) > i64::MAX as f64 {
        code.widen();
    }
    let operand = |(place, operand)| written(operand, least_operand(expr, place), code);
    let operands = Vec::from_iter(expr.operands().iter().enumerate().map(operand));
    let text = match (&expr.kind, &operands[..]) {
        (Kind::Binary(Operator::Remainder, both), [a, b]) if !is_natural(&both[0], code) => {
            format!("modulo({a}, {b})")
        }
        (Kind::Binary(operator, _), [a, b]) => format!("({a} {} {b})", operator.symbol()),
        (Kind::And(_), [a, b]) => format!("({a} and {b})"),
        (Kind::Or(_), [a, b]) => format!("({a} or {b})"),
        (Kind::Function(Function::Beatty, _), [x, p, d, q]) => {
            code.widen();
            let whole = if p == "0" { String::new() } else { format!(" + {p} * {x}") };
            format!("((isqrt({d} * {x} * {x}){whole}) / {q})")
        }
        (Kind::Function(function, _), all) => {
            let helper = match function {
                Function::Min => "smaller",
                Function::Max => "larger",
                Function::Abs => "absolute",
                _ => function.name().expect("a formula calls only what users can"),
            };
            format!("{helper}({})", all.join(", "))
        }
        _ => expr.text(&code.names).expect("it is a number or a variable"),
    };
    match limit {
        Some(limit) if least(expr, code).is_none_or(|least| least < limit) => {
            format!("at_least({text}, {limit})")
        }
        _ => text,
    }
}
