//! Options that need no rescan.
//!
//! Along the last axis `x` of a table, a group `… for k in a..b` may use `x` only in its bounds, or
//! `x` and `k` only as `x - k`. The next cell then has the same options but for those at the two
//! ends, so a count of each value is kept and only the ends are looked at.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{StackSlot, StackSlotData, StackSlotKind};

use super::Emitted;
use super::emitter::Emitter;
use super::machine::Machine;
use super::types::{Bounds, Word};
use crate::ir::{Clause, Expr, Function, Group, Kind, Operator, Slot};

/// The values of the options in all windows.
#[derive(Default)]
pub(super) struct Window {
    /// Compiled code reads these, so they never move while it runs.
    counts: Vec<u32>,
    /// A bit for each value that is there, and a bit for each full word of those.
    present: Vec<u64>,
    full: Vec<u64>,
}

impl Window {
    /// Empties it, makes room for every value below `values`, and gives the address of the counts.
    pub(super) fn reset(&mut self, values: usize) -> i64 {
        *self = Self { counts: vec![0; values.next_multiple_of(64)], ..Self::default() };
        self.counts.as_ptr() as i64
    }

    pub(super) fn clear(&mut self) {
        self.counts[..64 * self.present.len()].fill(0);
        self.present.clear();
        self.full.clear();
    }

    fn present(&self, word: usize) -> u64 {
        self.present.get(word).copied().unwrap_or(0)
    }
}

/// Counts `value` once more, or once less.
extern "C" fn slide(machine: &mut Machine, value: usize, change: isize) -> i64 {
    let Window { counts, present, full } = &mut machine.window;
    if value / 64 >= present.len() {
        present.resize(value / 64 + 1, 0);
        full.resize(present.len().div_ceil(64), 0);
    }
    counts[value] = counts[value].wrapping_add_signed(change as i32);
    let set = |words: &mut [u64], at: usize, on: bool| {
        words[at / 64] = words[at / 64] & !(1 << (at % 64)) | u64::from(on) << (at % 64)
    };
    set(present, value, counts[value] > 0);
    set(full, value / 64, present[value / 64] == u64::MAX);
    0
}

/// The least value from `from` on that is in no window.
extern "C" fn next_absent(machine: &Machine, from: usize) -> usize {
    let window = &machine.window;
    let below = |at: usize| (1 << (at % 64)) - 1;
    let mut word = from / 64;
    let mut bits = window.present(word) | below(from);
    while bits == u64::MAX {
        word += 1;
        let skipped = window
            .full
            .get(word / 64)
            .map_or(0, |full| (full | below(word)).trailing_ones() as usize - word % 64);
        word += skipped;
        bits = window.present(word);
    }
    word * 64 + bits.trailing_ones() as usize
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
    /// Its first place and the one after its last, in the cell before. As variables they would
    /// take registers from the inner loops.
    ends: [StackSlot; 2],
}

impl<'a> Emitter<'a, '_> {
    /// `group` as an empty window along the axis in slot `x`, if it is one.
    pub(super) fn window(&mut self, group: &'a Group, x: Slot) -> Option<Sliding<'a>> {
        let [Clause::For(k, Expr { kind: Kind::Range { bounds, inclusive }, .. }), ..] =
            &group.clauses[..]
        else {
            return None;
        };
        // A few options are quicker to look at again.
        let number = |bound: &Expr| {
            if let Kind::Literal(value) = &bound.kind { value.int().ok() } else { None }
        };
        if number(&bounds[0])
            .zip(number(&bounds[1]))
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
        let zero = self.constant(0);
        (xs == 0 || (xs, ks) == (differences, differences)).then(|| {
            let ends = [(); 2].map(|()| {
                let word = StackSlotData::new(StackSlotKind::ExplicitSlot, 8, 3);
                let slot = self.b.create_sized_stack_slot(word);
                self.b.ins().stack_store(zero.value, slot, 0);
                slot
            });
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
        let [old_first, old_end] = window.ends.map(|slot| self.b.ins().stack_load(I64, slot, 0));
        // A window that moves backwards is emptied and filled again.
        let [a, b] = [(first, old_first), (end, old_end)]
            .map(|(new, old)| self.b.ins().icmp(IntCC::SignedGreaterThanOrEqual, new.value, old));
        let forwards = self.b.ins().band(a, b);
        let (left, kept) =
            (self.b.ins().smin(first.value, old_end), self.b.ins().smax(first.value, old_end));
        let (left, kept) = (
            self.b.ins().select(forwards, left, old_end),
            self.b.ins().select(forwards, kept, first.value),
        );
        let bounds: Bounds = first.bounds.either(end.bounds);
        for (from, to, change) in [(old_first, left, -1), (kept, end.value, 1)] {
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
        for (slot, word) in window.ends.into_iter().zip([first, end]) {
            self.b.ins().stack_store(word.value, slot, 0);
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
