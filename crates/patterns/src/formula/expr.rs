//! Making and computing expressions of the notation, whose slots are the axes of a table.

use outplay_notation::ir::{self, Expr, Function, Kind};
use outplay_notation::{Value, arithmetic};

use super::function::Unary;
use super::operator::Operator;

/// An expression that stands in no source.
pub(crate) fn node(kind: Kind) -> Expr {
    Expr { kind, span: 0..0 }
}

pub(crate) fn number(number: impl Into<i128>) -> Expr {
    node(Kind::Literal(Value::Int(number.into())))
}

pub(crate) fn variable(axis: usize) -> Expr {
    node(Kind::Local(axis))
}

pub(crate) fn binary(operator: ir::Operator, both: [Expr; 2]) -> Expr {
    node(Kind::Binary(operator, Box::new(both)))
}

/// `expr`, then an `operator`, then a `constant`.
pub(crate) fn with_constant(expr: Expr, operator: ir::Operator, constant: impl Into<i128>) -> Expr {
    binary(operator, [expr, number(constant)])
}

pub(crate) fn choice(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    node(Kind::If(Box::new([condition, then, otherwise])))
}

pub(crate) fn call(function: Function, arguments: impl IntoIterator<Item = Expr>) -> Expr {
    node(Kind::Function(function, Vec::from_iter(arguments)))
}

/// `expr`, as one number if it has no variable.
pub(crate) fn folded(expr: Expr) -> Expr {
    let constant = first_variable(&expr).is_none().then(|| value(&expr, &[]));
    constant.flatten().and_then(|value| u64::try_from(value).ok()).map_or(expr, number)
}

/// The leftmost variable of `expr`.
pub(super) fn first_variable(expr: &Expr) -> Option<usize> {
    match expr.kind {
        Kind::Local(axis) => Some(axis),
        _ => expr.operands().iter().find_map(first_variable),
    }
}

/// The least value that the operand of `expr` at `place` may have, if it has a limit. Formulas
/// keep negative numbers out of most operations, since languages disagree on them.
pub(super) fn least_operand(expr: &Expr, place: usize) -> Option<i128> {
    use ir::Operator::{Add, Divide, Remainder, Subtract};
    match (&expr.kind, place) {
        (Kind::Binary(Divide | Remainder, _), 1) => Some(1),
        (Kind::Binary(Add | Subtract | Remainder, _) | Kind::Function(Function::Abs, _), _) => None,
        (Kind::Binary(operator, _), _) if !operator.is_comparison() => Some(0),
        (Kind::Function(Function::Beatty, _), 1..) => None,
        (Kind::Function(..), _) => Some(0),
        _ => None,
    }
}

/// The value of `expr`, unless an operand is below [its limit](least_operand). Where it has one it
/// is the interpreter's, which is too slow to try each guess on a whole table.
pub(crate) fn value(expr: &Expr, at: &[u64]) -> Option<i128> {
    let operand = |operands: &[Expr], place: usize| {
        let least = least_operand(expr, place).unwrap_or(i128::MIN);
        value(&operands[place], at).filter(|&value| value >= least)
    };
    match &expr.kind {
        Kind::Literal(Value::Int(number)) => Some(*number),
        Kind::Local(axis) => Some(at[*axis].into()),
        Kind::Binary(operator, both) => {
            arithmetic::apply(*operator, operand(&both[..], 0)?, operand(&both[..], 1)?).ok()
        }
        Kind::And(both) if value(&both[0], at)? == 0 => Some(0),
        Kind::Or(both) if value(&both[0], at)? != 0 => Some(1),
        Kind::And(both) | Kind::Or(both) => value(&both[1], at),
        Kind::If(three) => value(&three[if value(&three[0], at)? == 0 { 2 } else { 1 }], at),
        Kind::Function(function, all) => {
            let first = operand(all, 0)?;
            match function {
                Function::Abs => first.checked_abs(),
                Function::Min => Operator::Min.apply(first, operand(all, 1)?),
                Function::Max => Operator::Max.apply(first, operand(all, 1)?),
                Function::Gcd => Operator::Gcd.apply(first, operand(all, 1)?),
                Function::NimProduct => Operator::NimProduct.apply(first, operand(all, 1)?),
                _ => Unary::called_by(expr)?.apply(first),
            }
        }
        _ => None,
    }
}
