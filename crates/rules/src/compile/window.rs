//! Options that need no rescan.
//!
//! Along the last axis `x` of a table, a group `… for k in a..b` may use `x` only in its bounds, or
//! `x` and `k` only as `x - k`. The next cell then has the same options but for those at the two
//! ends, so a count of each value is kept and only the ends are looked at.

use cranelift_codegen::ir::InstBuilder;

use super::Emitted;
use super::counts::MAX_WINDOWS;
use super::emitter::Emitter;
use super::machine::Machine;
use super::types::{Bounds, Word};
use crate::ir::{Clause, Expr, Function, Group, Kind, Operator, Slot};

extern "C" fn slide(machine: &mut Machine, value: usize, change: isize) -> i64 {
    machine.counts.add(value, change as i32);
    0
}

extern "C" fn next_absent(machine: &Machine, from: usize) -> usize {
    machine.counts.next_absent(from)
}

/// A group whose options slide along.
pub(super) struct Sliding<'a> {
    group: &'a Group,
    x: Slot,
    k: Slot,
    bounds: &'a [Expr; 2],
    inclusive: bool,
    /// Whether the window runs over `x - k`, and not over `k`.
    by_difference: bool,
    /// Where in the machine its ends are kept.
    ends: [usize; 2],
}

impl<'a> Emitter<'a, '_> {
    /// `group` as the window of this `number` along the axis in slot `x`, if it is one.
    pub(super) fn window(group: &'a Group, x: Slot, number: usize) -> Option<Sliding<'a>> {
        let [Clause::For(k, Expr { kind: Kind::Range { bounds, inclusive }, .. }), ..] =
            &group.clauses[..]
        else {
            return None;
        };
        // A few options are quicker to look at again.
        let literal = |bound: &Expr| {
            if let Kind::Literal(value) = &bound.kind { value.int().ok() } else { None }
        };
        if literal(&bounds[0])
            .zip(literal(&bounds[1]))
            .is_some_and(|(first, last)| last.saturating_sub(first) < 16)
        {
            return None;
        }
        let count = |wanted: &dyn Fn(&Kind) -> bool| {
            group
                .expressions()
                .skip(1)
                .flat_map(Expr::walk)
                .filter(|expr| wanted(&expr.kind))
                .count()
        };
        let is = |kind: &Kind, slot: Slot| matches!(kind, Kind::Local(used) if *used == slot);
        let differences = count(
            &|kind| matches!(kind, Kind::Binary(Operator::Subtract, both) if is(&both[0].kind, x) && is(&both[1].kind, *k)),
        );
        let [xs, ks] = [x, *k].map(|slot| count(&|kind| is(kind, slot)));
        (number < MAX_WINDOWS && (xs == 0 || (xs, ks) == (differences, differences))).then(|| {
            let first = std::mem::offset_of!(Machine, counts.ends);
            let ends = [0, 1].map(|end| first + (2 * number + end) * size_of::<i64>());
            Sliding { group, x, k: *k, bounds, inclusive: *inclusive, by_difference: xs > 0, ends }
        })
    }

    /// Moves `window` to the cell at `x`.
    pub(super) fn slide(&mut self, window: &Sliding<'_>, x: Word) -> Emitted<()> {
        let [mut first, mut end] = self.range(window.bounds, window.inclusive)?;
        if window.by_difference {
            let one = self.constant(1);
            let after = self.arithmetic(Operator::Add, x, one)?;
            (first, end) = (
                self.arithmetic(Operator::Subtract, after, end)?,
                self.arithmetic(Operator::Subtract, after, first)?,
            );
        }
        end = self.fold_step(Function::Max, first, end)?;
        let [old_first, old_end] = window.ends.map(|place| self.load(self.context, place));
        // Each end may have moved either way, and one of its two stretches is then empty.
        let stretches = [
            (old_first, self.b.ins().smin(first.value, old_end), -1),
            (self.b.ins().smax(end.value, old_first), old_end, -1),
            (first.value, self.b.ins().smin(old_first, end.value), 1),
            (self.b.ins().smax(old_end, first.value), end.value, 1),
        ];
        let bounds: Bounds = first.bounds.either(end.bounds);
        for (from, to, change) in stretches {
            self.count(Word::int(from, bounds), Word::int(to, bounds), |this, place| {
                if window.by_difference {
                    this.difference = Some((window.x, window.k, place));
                } else {
                    this.bind(window.k, place);
                }
                this.each(&window.group.clauses[1..], true, &mut |this| {
                    let (value, change) = (this.option(&window.group.item)?, this.constant(change));
                    this.call(slide as *const (), &[value.value, change.value]);
                    Ok(())
                })
            })?;
        }
        self.difference = None;
        for (place, word) in window.ends.into_iter().zip([first, end]) {
            self.store(word.value, self.context, place);
        }
        Ok(())
    }

    /// The least value from `from` on that is in no window.
    pub(super) fn next_absent(
        &mut self,
        from: cranelift_codegen::ir::Value,
    ) -> cranelift_codegen::ir::Value {
        self.call(next_absent as *const (), &[from])
    }
}
