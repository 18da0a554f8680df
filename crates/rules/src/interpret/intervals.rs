//! Interval arithmetic: what an expression can be, when variables are only known to lie in ranges.

use super::{Interpreter, arithmetic};
use crate::ir::{Expr, Function, Kind, Operator, Slot};
use crate::value::Value;

/// The least and the greatest value, both included.
pub(super) type Interval = (i128, i128);

const FALSE: Interval = (0, 0);
const TRUE: Interval = (1, 1);
const EITHER: Interval = (0, 1);

/// An interpreter in which some variables have a range in place of their value.
pub(super) struct Intervals<'a> {
    pub(super) exact: Interpreter<'a>,
    ranges: Vec<Option<Interval>>,
}

/// The truth of every value in the interval, if they agree.
pub(super) fn truth((low, high): Interval) -> Option<bool> {
    if low > 0 || high < 0 { Some(true) } else { (low == high).then_some(false) }
}

pub(super) fn hull(intervals: impl IntoIterator<Item = Option<Interval>>) -> Option<Interval> {
    intervals.into_iter().reduce(|a, b| a.zip(b).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))))?
}

fn binary(operator: Operator, a: Interval, b: Interval) -> Option<Interval> {
    use Operator::{
        Add, AtLeast, AtMost, Divide, Equal, Greater, Less, Multiply, Power, Remainder, ShiftLeft,
        ShiftRight, Subtract, Unequal,
    };
    let exact = |x, y| arithmetic::apply(operator, x, y).ok().map(|value| (value, value));
    // What is monotone in each operand is extreme at a corner.
    let corners = || hull([exact(a.0, b.0), exact(a.0, b.1), exact(a.1, b.0), exact(a.1, b.1)]);
    match operator {
        _ if a.0 == a.1 && b.0 == b.1 => exact(a.0, b.0),
        Add | Subtract | Multiply | Less | AtMost | Greater | AtLeast | ShiftLeft | ShiftRight => {
            corners()
        }
        Divide if b.0 > 0 => corners(),
        Power if a.0 >= 0 => corners(),
        Remainder if b.0 > 0 => {
            let is_within = b.0 == b.1 && a.0.div_euclid(b.0) == a.1.div_euclid(b.0);
            if is_within { corners() } else { Some((0, b.1 - 1)) }
        }
        Equal | Unequal if a.1 < b.0 || b.1 < a.0 => {
            Some(if operator == Equal { FALSE } else { TRUE })
        }
        Equal | Unequal => Some(EITHER),
        _ => None,
    }
}

impl<'a> Intervals<'a> {
    pub(super) fn new(exact: Interpreter<'a>) -> Self {
        Self { ranges: vec![None; exact.frame.len()], exact }
    }

    pub(super) fn set(&mut self, slot: Slot, range: Interval) {
        self.exact.frame[slot] = Value::Int(range.0);
        self.ranges[slot] = (range.0 < range.1).then_some(range);
    }

    /// The one value of `expr`, if it uses no variable that has a range.
    pub(super) fn value(&mut self, expr: &Expr) -> Option<Value> {
        let varies = expr
            .walk()
            .any(|inner| matches!(inner.kind, Kind::Local(slot) if self.ranges[slot].is_some()));
        if varies { None } else { self.exact.value(expr).ok() }
    }

    /// An interval that holds every value of `expr`, unless it is not a number or may fail.
    pub(super) fn interval(&mut self, expr: &Expr) -> Option<Interval> {
        crate::deeper(|| self.compound(expr))
    }

    fn compound(&mut self, expr: &Expr) -> Option<Interval> {
        let point = |value: &Value| {
            if let Value::Int(number) = *value { Some((number, number)) } else { None }
        };
        match &expr.kind {
            Kind::Literal(value) => point(value),
            Kind::Local(slot) => self.ranges[*slot].or_else(|| point(&self.exact.frame[*slot])),
            Kind::Keep(slot, value) => {
                self.interval(value).inspect(|&range| self.set(*slot, range))
            }
            Kind::Negative(inner) => binary(Operator::Subtract, FALSE, self.interval(inner)?),
            Kind::Not(inner) => binary(Operator::Equal, FALSE, self.interval(inner)?),
            Kind::Binary(operator, both) if *operator != Operator::In => {
                binary(*operator, self.interval(&both[0])?, self.interval(&both[1])?)
            }
            Kind::And(both) | Kind::Or(both) => {
                let (first, goes_on) =
                    (self.interval(&both[0])?, matches!(expr.kind, Kind::And(_)));
                match (truth(first), goes_on) {
                    (Some(truth), _) if truth != goes_on => Some(first),
                    (Some(_), _) => self.interval(&both[1]),
                    (None, true) => hull([Some(FALSE), self.interval(&both[1])]),
                    (None, false) => hull([
                        Some((if first.0 == 0 { 1 } else { first.0 }, first.1)),
                        self.interval(&both[1]),
                    ]),
                }
            }
            Kind::If(three) => match truth(self.interval(&three[0])?) {
                Some(truth) => self.interval(&three[if truth { 1 } else { 2 }]),
                None => hull([self.interval(&three[1]), self.interval(&three[2])]),
            },
            Kind::Function(function, arguments) => {
                let ranges: Option<Vec<_>> =
                    arguments.iter().map(|argument| self.interval(argument)).collect();
                ranges
                    .and_then(|ranges| call(*function, &ranges))
                    .or_else(|| point(&self.value(expr)?))
            }
            _ => point(&self.value(expr)?),
        }
    }
}

fn call(function: Function, arguments: &[Interval]) -> Option<Interval> {
    let bits = |x: i128| i128::from(i128::BITS - x.leading_zeros());
    let all = arguments.iter().copied();
    match (function, arguments) {
        (Function::Min, _) => all.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))),
        (Function::Max, _) => all.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))),
        (Function::Abs, &[(low, high)]) => {
            Some((low.max(high.checked_neg()?).max(0), high.max(low.checked_neg()?)))
        }
        (Function::Isqrt, &[(low @ 0.., high)]) => Some((low.isqrt(), high.isqrt())),
        (Function::BitLength, &[(low @ 0.., high)]) => Some((bits(low), bits(high))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_holds_every_result() {
        use Operator::*;
        let mut rng = fastrand::Rng::with_seed(1);
        let mut range = || {
            let low = rng.i128(-6..12);
            (low, low + rng.i128(0..5))
        };
        for _ in 0..2000 {
            let (a, b) = (range(), range());
            for operator in [
                Add, Subtract, Multiply, Divide, Remainder, Power, ShiftLeft, ShiftRight, Xor,
                Equal, Unequal, Less, AtLeast,
            ] {
                let Some((low, high)) = binary(operator, a, b) else { continue };
                for (x, y) in (a.0..=a.1).flat_map(|x| (b.0..=b.1).map(move |y| (x, y))) {
                    let value = arithmetic::apply(operator, x, y).unwrap();
                    assert!((low..=high).contains(&value), "{x} {operator:?} {y} in {a:?}, {b:?}");
                }
            }
        }
    }
}
