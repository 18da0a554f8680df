//! What an expression can be, when variables are only known to lie in ranges.

use super::Interpreter;
use crate::interval::{self, FALSE, Interval, binary, hull};
use crate::ir::{Expr, Kind, Operator, Slot};
use crate::value::Value;

/// An interpreter in which some variables have a range in place of their value.
pub(super) struct Intervals<'a> {
    pub(super) exact: Interpreter<'a>,
    ranges: Vec<Option<Interval>>,
}

/// The truth of every value in the interval, if they agree.
pub(super) fn truth((low, high): Interval) -> Option<bool> {
    if low > 0 || high < 0 { Some(true) } else { (low == high).then_some(false) }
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
            Kind::Let(slot, both) => {
                let range = self.interval(&both[0])?;
                self.set(*slot, range);
                self.interval(&both[1])
            }
            Kind::Negative(inner) => binary(Operator::Subtract, FALSE, self.interval(inner)?),
            Kind::Not(inner) => binary(Operator::Equal, FALSE, self.interval(inner)?),
            Kind::Binary(operator, both) if *operator != Operator::In => {
                binary(*operator, self.interval(&both[0])?, self.interval(&both[1])?)
            }
            Kind::And(both) | Kind::Or(both) => {
                let first = self.interval(&both[0])?;
                let goes_on = matches!(expr.kind, Kind::And(_));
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
                    .and_then(|ranges| interval::function(*function, &ranges))
                    .or_else(|| point(&self.value(expr)?))
            }
            _ => point(&self.value(expr)?),
        }
    }
}
