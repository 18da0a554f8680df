//! Conditions as jumps, and the comparisons that need no help.

use outplay_bytecode::{Binary, Label, Operand, Test};
use outplay_notation::deeper;
use outplay_notation::ir::{Expr, Kind, Operator};

use super::known::{CHAR, Known, LIST, NUMBER, TEXT};
use super::numbers::test_of;
use super::{Lowerer, Merge};
use crate::word::{is_char, is_number};

/// The longest constant list whose items are compared with one by one.
const FEW_ITEMS: usize = 8;

impl Lowerer<'_> {
    /// Goes to `label` if `condition` has this `truth`.
    pub(super) fn jump_when(&mut self, condition: &Expr, truth: bool, label: Label) {
        let number = match &condition.kind {
            _ if !self.b.is_reached() => return,
            Kind::Not(inner) => return deeper(|| self.jump_when(inner, !truth, label)),
            Kind::And(both) | Kind::Or(both) => {
                let settling = matches!(condition.kind, Kind::Or(_));
                return deeper(|| self.jump_when_both(both, settling, truth, label));
            }
            Kind::Binary(operator, both) if let Some(test) = test_of(*operator) => {
                let [a, b] = both.each_ref().map(|side| self.opened(side));
                let test = if truth { test } else { !test };
                let has = |kinds| self.is(a, kinds) || self.is(b, kinds);
                let (has_number, has_char) = (has(NUMBER), has(CHAR));
                if has_number && self.guess_numbers(condition, &[a, b]).is_some() {
                    return self.jump_if(test, a, b, label);
                }
                if has_char
                    && matches!(test, Test::Equal | Test::Unequal)
                    && [a, b].iter().all(|&word| self.may_be(word, TEXT))
                    && let Some(wrong) = self.guessing(condition)
                {
                    let [a, b] = [a, b].map(|word| self.require(word, TEXT, wrong));
                    return self.b.branch(test, a, b, label);
                }
                self.binary(condition, *operator, a, b)
            }
            _ => self.number(condition),
        };
        self.jump_if(if truth { Test::Unequal } else { Test::Equal }, number, 0, label);
    }

    /// Jumps to `label` if an `and` or an `or` has this `truth`. One operand that has the `settling`
    /// truth decides it.
    fn jump_when_both(&mut self, both: &[Expr; 2], settling: bool, truth: bool, label: Label) {
        if settling == truth {
            return both.iter().for_each(|side| self.jump_when(side, truth, label));
        }
        let settled = self.b.label();
        self.scoped(|this| {
            this.jump_when(&both[0], settling, settled);
            this.jump_when(&both[1], truth, label);
        });
        self.b.place(settled);
    }

    /// Arrives with whether two characters pass `test`, or goes to `other` if these are none.
    pub(super) fn equal_chars(
        &mut self,
        test: Test,
        a: Operand,
        b: Operand,
        merge: &mut Merge,
        other: Label,
    ) {
        self.scoped(|this| {
            let [a, b] = [a, b].map(|word| this.require(word, CHAR, other));
            let holds = this.b.binary(Binary::Compare(test), a, b);
            let holds = this.learn(holds, Known::TRUTH);
            this.arrive(merge, holds);
        });
    }

    /// `item in items`.
    pub(super) fn membership(&mut self, expr: &Expr, [item, items]: &[Expr; 2]) -> Operand {
        let item = self.opened(item);
        if let Kind::Range { bounds, inclusive } = &items.kind {
            let ([first, end], item) = (self.range(bounds, *inclusive), self.expect(item, NUMBER));
            let is_above = self.compute(Operator::AtLeast, item, first);
            let is_below = self.compute(Operator::Less, item, end);
            return self.compute(Operator::BitAnd, is_above, is_below);
        }
        let items = self.opened(items);
        let is_itemwise = self.is(items, LIST) || self.is(items, TEXT) && self.is(item, CHAR);
        let is_simple = |all: &Vec<i64>| {
            all.len() <= FEW_ITEMS && all.iter().all(|&word| is_number(word) || is_char(word))
        };
        let holds = match self.constant_items(items).filter(|all| is_itemwise && is_simple(all)) {
            Some(all) => all.into_iter().fold(0.into(), |so_far, other| {
                let is_it = self.b.binary(Binary::Compare(Test::Equal), item, other);
                self.b.binary(Binary::Or, so_far, is_it)
            }),
            None => self.operate(expr, &[item, items], NUMBER),
        };
        self.learn(holds, Known::TRUTH)
    }
}
