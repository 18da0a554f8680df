//! A sum of heaps whose sizes are a range, which may be far too long to list.

use std::ops::Range;

use outplay_base::{Budget, Error};
use outplay_notation::ir::{Clause, Expr, Function, Kind, Operator, Slot};
use outplay_notation::{Interpreter, Value};
use outplay_search::{Sum, Work, finished};

use crate::Program;

/// A position such as `sum([f(x + i) for i in 0..m])`.
pub struct HeapRange<'a> {
    /// The sizes of its heaps.
    pub sizes: Range<u64>,
    program: &'a Program,
    /// One term, the variable in it, and what that is less than the heap's size.
    term: &'a Expr,
    slot: Slot,
    offset: i128,
}

/// Whether `expr` is the variable in `slot`, plus or minus numbers that do not depend on it.
fn is_shifted(expr: &Expr, slot: Slot) -> bool {
    match &expr.kind {
        Kind::Binary(Operator::Add, both) if both[0].is_closed() => is_shifted(&both[1], slot),
        Kind::Binary(Operator::Add | Operator::Subtract, both) => {
            both[1].is_closed() && is_shifted(&both[0], slot)
        }
        kind => matches!(kind, Kind::Local(own) if *own == slot),
    }
}

impl Program {
    /// The value of `expr`, a part of its position, where the variable in `slot` is this `number`.
    fn value_with(
        &self,
        expr: &Expr,
        (slot, number): (Slot, i128),
        budget: &Budget,
    ) -> Result<Option<Value>, Error> {
        let (work, mut value) = (Work::new(budget), None);
        let found = Interpreter::new(self.rules(), &work).try_evaluate(
            expr,
            &self.question.slots,
            &vec![Value::Int(number); slot + 1],
        );
        finished(found.map(|found| value = found)).map(|_| value)
    }

    /// Its position, if that is the sum of one heap of each size in a range.
    pub fn heap_range(&self, budget: &Budget) -> Option<HeapRange<'_>> {
        let whole = if let Kind::AsGame { value, .. } = &self.question.expr.kind {
            value
        } else {
            &self.question.expr
        };
        let Kind::Function(Function::Sum, list) = &whole.kind else { return None };
        let Kind::Comprehension(group) = &list[0].kind else { return None };
        let [Clause::For(slot, Expr { kind: Kind::Range { bounds, inclusive }, .. })] =
            &group.clauses[..]
        else {
            return None;
        };
        let is_heap = match &group.item.kind {
            Kind::Builtin(call) => call.fixed.is_some(),
            kind => matches!(kind, Kind::Rule(..)),
        };
        let mut open = group.item.operands().iter().filter(|argument| !argument.is_closed());
        let size = open
            .next()
            .filter(|size| is_heap && open.next().is_none() && is_shifted(size, *slot))?;
        let number = |expr: &Expr| self.value_with(expr, (*slot, 0), budget).ok()??.int().ok();
        let offset = number(size)?;
        let bound = |place: usize, more: bool| {
            u64::try_from(number(&bounds[place])?.checked_add(offset)?.checked_add(more.into())?)
                .ok()
        };
        Some(HeapRange {
            sizes: bound(0, false)?..bound(1, *inclusive)?,
            program: self,
            term: &group.item,
            slot: *slot,
            offset,
        })
    }
}

impl HeapRange<'_> {
    /// The heap of this `size`, which need not be in the range.
    pub fn heap(&self, size: u64, budget: &Budget) -> Result<Sum, Error> {
        match self.program.value_with(
            self.term,
            (self.slot, i128::from(size) - self.offset),
            budget,
        )? {
            Some(Value::Game(nodes)) => Ok(self.program.sum_of(&nodes)),
            _ => Err(Error::input("a game is called with a negative argument").at(&self.term.span)),
        }
    }
}
