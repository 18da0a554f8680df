//! Interval arithmetic: what an operator can give, when its operands are only known to lie in ranges.

use crate::arithmetic;
use crate::ir::{Function, Operator};

/// The least and the greatest value, both included.
pub type Interval = (i128, i128);

pub(crate) const FALSE: Interval = (0, 0);
const TRUE: Interval = (1, 1);
const EITHER: Interval = (0, 1);

/// The least interval that holds all of these, if each is known.
pub(crate) fn hull(intervals: impl IntoIterator<Item = Option<Interval>>) -> Option<Interval> {
    intervals.into_iter().reduce(|a, b| a.zip(b).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))))?
}

/// An interval that holds every result of `operator`, unless that may fail or is not known.
pub fn binary(operator: Operator, a: Interval, b: Interval) -> Option<Interval> {
    use Operator::{
        Add, AtLeast, AtMost, BitAnd, BitOr, Divide, Equal, Greater, Less, Multiply, Power,
        Remainder, ShiftLeft, ShiftRight, Subtract, Unequal, Xor,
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
        BitAnd if a.0 >= 0 || b.0 >= 0 => {
            Some((0, [a, b].iter().filter(|mask| mask.0 >= 0).map(|mask| mask.1).min()?))
        }
        Xor | BitOr if a.0 >= 0 && b.0 >= 0 => {
            Some((0, i128::MAX >> ((a.1 | b.1 | 1).leading_zeros() - 1)))
        }
        Equal | Unequal if a.1 < b.0 || b.1 < a.0 => {
            Some(if operator == Equal { FALSE } else { TRUE })
        }
        Equal | Unequal => Some(EITHER),
        _ => None,
    }
}

/// The interval of the results of a `function` of numbers, if it is known.
pub fn function(function: Function, arguments: &[Interval]) -> Option<Interval> {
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
        (Function::Popcount, &[(0.., high)]) => Some((0, bits(high))),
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
                BitAnd, BitOr, Equal, Unequal, Less, AtLeast,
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
