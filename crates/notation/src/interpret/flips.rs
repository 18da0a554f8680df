//! Where a comparison changes its answer, as one of its variables grows.

use std::cmp::Ordering;

use super::Interpreter;
use crate::ir::{Expr, Kind, Operator, Slot};
use crate::value::Value;

/// The most changes that are looked for: to equality, and on past it.
const MOST_FLIPS: usize = 2;

/// The steps of one look at a comparison.
const LOOK_STEPS: u64 = 60;

/// The two sides of `expr`, if it compares numbers.
pub fn sides(expr: &Expr) -> Option<&[Expr; 2]> {
    match &expr.kind {
        Kind::Binary(operator, both) if operator.is_comparison() && *operator != Operator::In => {
            Some(both)
        }
        _ => None,
    }
}

impl<'a> Interpreter<'a> {
    /// The first values of `slot` from 0 on at which the `sides` compare in a new way, in a frame
    /// with these `slots` that starts with `values`.
    pub fn flips_in(
        mut self,
        slots: &'a [String],
        values: &[Value],
        sides: &[Expr; 2],
        slot: Slot,
    ) -> Vec<i128> {
        self.enter(slots, values);
        self.flips(sides, 0, u64::MAX.into(), |this, x| this.frame[slot] = Value::Int(x))
    }

    /// The first numbers from `first` to `last` at which the `sides` compare in a new way, once
    /// `bind` has given the number to its variable. Strides double until one passes a change, which
    /// is then found by halving, so a change that is soon undone may be missed.
    pub(super) fn flips(
        &mut self,
        [left, right]: &[Expr; 2],
        first: i128,
        last: i128,
        bind: impl Fn(&mut Self, i128),
    ) -> Vec<i128> {
        let mut order = |x: i128| -> Option<Ordering> {
            self.work.budget().count(LOOK_STEPS);
            bind(self, x);
            Some(self.int(left).ok()?.cmp(&self.int(right).ok()?))
        };
        let (mut flips, mut low, mut known) = (Vec::new(), first, order(first));
        for bits in 1..=64 {
            let end = first.saturating_add((1 << bits) - 1).min(last);
            let at_end = order(end);
            while flips.len() < MOST_FLIPS && known.is_some() && at_end.is_some() && known != at_end
            {
                let mut high = end;
                while low + 1 < high {
                    let middle = low + (high - low) / 2;
                    *(if order(middle) == known { &mut low } else { &mut high }) = middle;
                }
                flips.push(high);
                (low, known) = (high, order(high));
            }
            if end == last || flips.len() == MOST_FLIPS {
                break;
            }
            (low, known) = (end, at_end);
        }
        flips
    }
}
