//! The code that fills one row of a dense table from the cells before it.
//!
//! The table's shape is part of the code. A cell whose options are not all known stays unknown,
//! so it does no harm that play may never reach it.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlags};

use super::emitter::Emitter;
use super::fill::{Axis, Cells, Cursor, Status, mex};
use super::games::{Target, groups};
use super::types::{Bounds, Type, Word};
use super::window::Sliding;
use super::{Emitted, Mode, Unsupported};
use crate::ir::{Clause, Expr, Group, Id, Kind, Operator};
use crate::value::Value;

/// A cell that takes more steps than this is left unknown.
const MAX_CELL_STEPS: i64 = 1 << 31;

const WORD: usize = size_of::<i64>();

/// What the emitter knows of the table.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) rule: Id,
    pub(super) axes: &'a [Axis],
    pub(super) limit: u32,
    /// The numbers of the groups whose lines are not kept.
    pub(super) wasteful: &'a [usize],
    /// The addresses of the cells and of the stamps. As constants they would be loaded at each use.
    pub(super) starts: Option<[ir::Value; 2]>,
    /// The word of the cell that was filled last, or `limit` in the first. Each cell would
    /// otherwise wait for it to pass through memory.
    pub(super) previous: Option<ir::Value>,
    /// Whether an unknown option is noticed only after all have been seen, by its value.
    pub(super) checks_last: bool,
}

impl Table<'_> {
    fn starts(self) -> [ir::Value; 2] {
        self.starts.expect("they are loaded first")
    }

    fn along(self) -> Axis {
        self.axes[self.axes.len() - 1]
    }

    /// Whether `arguments`, in the rule's own frame, name the cell before the present one.
    fn is_previous(self, arguments: &[Expr]) -> bool {
        let Axis { argument: along, ascending, .. } = self.along();
        let back = if ascending { Operator::Subtract } else { Operator::Add };
        let is = |expr: &Expr, slot: usize| matches!(expr.kind, Kind::Local(used) if used == slot);
        arguments.iter().enumerate().all(|(slot, argument)| match &argument.kind {
            Kind::Binary(operator, both) if slot == along && *operator == back => {
                is(&both[0], slot) && matches!(both[1].kind, Kind::Literal(Value::Int(1)))
            }
            _ => slot != along && is(argument, slot),
        })
    }

    /// Whether some option of `group` is the cell before.
    fn is_read_back(self, group: &Group) -> bool {
        group
            .item
            .walk()
            .any(|call| matches!(&call.kind, Kind::Rule(_, to) if self.is_previous(to)))
    }
}

impl<'a> Emitter<'a, '_> {
    /// Emits the whole function, and says whether all its loops are windows and whether it keeps
    /// lines.
    pub(super) fn row(mut self, mut table: Table<'a>) -> Emitted<(bool, bool)> {
        let mut words = Vec::new();
        for argument in 0..table.axes.len() {
            let Axis { low, size, .. } =
                table.axes.iter().find(|axis| axis.argument == argument).ok_or(Unsupported)?;
            let bounds = Bounds((*low).into(), (low + size - 1).into());
            let word = if *size == 1 {
                self.constant(*low)
            } else {
                Word::int(self.load(self.arguments, argument * WORD), bounds)
            };
            self.bind(argument, word);
            words.push(word);
        }
        let along = table.along();
        let (mut windows, mut others) = (Vec::new(), Vec::new());
        for group in groups(self.rules, table.rule)? {
            match Self::window(group, along.argument, windows.len()).filter(|_| along.ascending) {
                Some(window) => windows.push(window),
                None => others.push(group),
            }
        }
        // What waits for the cell before comes last.
        others.sort_by_key(|group| table.is_read_back(group));
        let has_loops = others.iter().any(|group| has_loop(group));
        // With so few options no value, and no XOR of values, reaches 64.
        let few = windows.is_empty() && others.len() < 32 && !has_loops;

        let first = words[along.argument].value;
        let step = if along.ascending { 1 } else { -1 };
        let end =
            self.constant(if along.ascending { along.low + along.size } else { along.low - 1 });
        let left = self.b.ins().isub(end.value, first);
        let left = self.b.ins().iabs(left);
        let most = self.load(self.arguments, offset_of!(Cursor, fuel));
        let count = self.b.ins().umin(left, most);
        table.starts =
            Some([0, WORD].map(|at| self.load(self.arguments, offset_of!(Cursor, starts) + at)));

        // Values that outlive a cell are passed by hand: as variables they clog the inner loops.
        let [head, paused, too_large] = [(); 3].map(|()| self.b.create_block());
        let [x, previous, left] = [(); 3].map(|()| self.b.append_block_param(head, I64));
        let unknown = self.constant(table.limit.into()).value;
        self.b.ins().jump(head, &[first.into(), unknown.into(), count.into()]);
        self.b.switch_to_block(head);
        table.previous = Some(previous);
        words[along.argument].value = x;
        self.bind(along.argument, words[along.argument]);
        let index = self.index(table, &words);
        let value = self.cell(table, (&windows, &others, few), words[along.argument], index)?;
        if !few {
            let limit = i64::from(table.limit);
            let fits_not = self.b.ins().icmp_imm(IntCC::UnsignedGreaterThanOrEqual, value, limit);
            self.leave_if(fits_not, too_large);
        }
        let (address, narrow) =
            (self.cell_address(table, index), self.b.ins().ireduce(cell_type(table), value));
        self.b.ins().store(MemFlags::new().with_notrap(), narrow, address, 0);

        let next = self.b.ins().iadd_imm(x, step);
        if self.has_looped {
            let fuel = self.load(self.arguments, offset_of!(Cursor, fuel));
            let empty = self.b.ins().icmp_imm(IntCC::SignedLessThan, fuel, 0);
            self.leave_if(empty, paused);
        }
        let left = self.b.ins().iadd_imm(left, -1);
        self.b.ins().brif(left, head, &[next.into(), value.into(), left.into()], paused, &[]);

        for (block, status, x) in [
            (paused, Status::Paused, next),
            (self.give_up, Status::Unknown, x),
            (too_large, Status::TooLarge, x),
        ] {
            self.b.switch_to_block(block);
            self.b.set_cold_block(block);
            let status = self.constant(status as i64);
            self.store(x, self.arguments, along.argument * WORD);
            self.b.ins().return_(&[status.value]);
        }
        let keeps_lines = self.keeps_lines;
        self.finish();
        Ok((!has_loops, keeps_lines))
    }

    /// The word of the cell at `index`, whose last argument is `x`, and which may have only a `few`
    /// options.
    fn cell(
        &mut self,
        mut table: Table<'a>,
        (windows, others, few): (&[Sliding<'_>], &[&Group], bool),
        x: Word,
        index: ir::Value,
    ) -> Emitted<ir::Value> {
        let zero = self.constant(0).value;
        self.b.def_var(self.seen, zero);
        self.target = Target::Table(table);
        windows.iter().try_for_each(|window| self.slide(window, x))?;
        // A XOR would hide an unknown part, and the widest cells have no stamp for all ones.
        table.checks_last = self.mode == Mode::Grundy
            && table.limit <= u16::MAX.into()
            && others.iter().all(|group| matches!(group.item.kind, Kind::Rule(..)));
        self.target = Target::Table(table);
        if self.mode != Mode::Grundy {
            return self.outcome(table, index, !windows.is_empty(), others);
        }
        let now = self.b.ins().ireduce(I32, index);
        for group in others.iter().copied().enumerate() {
            self.see_options(table, group, index, &|this, value| {
                if few {
                    this.see(value);
                } else {
                    let stamp = this.element(table.starts()[1], value, size_of::<u32>());
                    this.b.ins().store(MemFlags::trusted(), now, stamp, 0);
                }
            })?;
        }
        if few {
            // All ones shift into the highest bit.
            let seen = self.b.use_var(self.seen);
            self.give_up_if(seen, IntCC::SignedLessThan, 0);
            return Ok(self.least_unseen());
        }
        if table.checks_last {
            let unknown = self.constant(table.limit.into()).value;
            let is_met = self.is_stamped(table, unknown, now);
            self.leave_if(is_met, self.give_up);
        }
        if windows.is_empty() && !self.keeps_lines {
            return Ok(self.least_unstamped(table, now));
        }
        let marks = self.load(self.arguments, offset_of!(Cursor, marks));
        Ok(self.call(mex as *const (), &[marks, index]))
    }

    fn is_stamped(&mut self, table: Table<'_>, value: ir::Value, now: ir::Value) -> ir::Value {
        let address = self.element(table.starts()[1], value, size_of::<u32>());
        let stamp = self.b.ins().load(I32, MemFlags::trusted(), address, 0);
        self.b.ins().icmp(IntCC::Equal, stamp, now)
    }

    fn least_unstamped(&mut self, table: Table<'_>, now: ir::Value) -> ir::Value {
        let (zero, [head, found]) =
            (self.constant(0).value, [(); 2].map(|()| self.b.create_block()));
        let value = self.b.append_block_param(head, I64);
        self.b.ins().jump(head, &[zero.into()]);
        self.b.switch_to_block(head);
        let (taken, next) = (self.is_stamped(table, value, now), self.b.ins().iadd_imm(value, 1));
        self.b.ins().brif(taken, head, &[next.into()], found, &[]);
        self.b.switch_to_block(found);
        value
    }

    fn outcome(
        &mut self,
        table: Table<'a>,
        index: ir::Value,
        has_windows: bool,
        others: &[&Group],
    ) -> Emitted<ir::Value> {
        let (one, won): (Word, Block) = (self.constant(1), self.b.create_block());
        let word = self.variable(one.value);
        let none = self.constant(0).value;
        let turns = self.variable(none);
        self.turns = Some(turns);
        if has_windows {
            let zero = self.constant(0);
            let absent = self.next_absent(zero.value);
            self.leave_if(absent, won);
            let absent = self.next_absent(one.value);
            let moved = self.b.ins().iadd_imm(absent, -1);
            self.b.def_var(self.seen, moved);
        }
        for group in others.iter().copied().enumerate() {
            self.see_options(table, group, index, &|this, value| this.see_outcome(value, won))?;
        }
        let otherwise = self.outcome_without_lost_option();
        self.b.def_var(word, otherwise);
        self.enter(won);
        if others.iter().any(|group| has_loop(group)) {
            let taken = self.b.use_var(turns);
            self.add_turns(taken);
        }
        self.turns = None;
        Ok(self.b.use_var(word))
    }

    pub(super) fn index(&mut self, table: Table<'_>, arguments: &[Word]) -> ir::Value {
        let zero = self.constant(0).value;
        table.axes.iter().filter(|axis| axis.size > 1).fold(zero, |index, axis| {
            let (rows, offset) = (
                self.b.ins().imul_imm(index, axis.size),
                self.b.ins().iadd_imm(arguments[axis.argument].value, -axis.low),
            );
            self.b.ins().iadd(rows, offset)
        })
    }

    fn element(&mut self, start: ir::Value, index: ir::Value, width: usize) -> ir::Value {
        let offset = self.b.ins().ishl_imm(index, i64::from(width.ilog2()));
        self.b.ins().iadd(start, offset)
    }

    fn cell_address(&mut self, table: Table<'_>, index: ir::Value) -> ir::Value {
        self.element(table.starts()[0], index, Cells::width(table.limit))
    }

    /// The word of an option's position, which must be in the table and known. Its `arguments` are
    /// the values of those `written`.
    pub(super) fn read_table(
        &mut self,
        table: Table<'_>,
        rule: Id,
        arguments: &[Word],
        written: &[Expr],
    ) -> Emitted<ir::Value> {
        if rule != table.rule || arguments.iter().any(|word| word.of != Type::INT) {
            return Err(Unsupported);
        }
        let is_previous = self.frames.len() == 1 && table.is_previous(written);
        let Some(previous) = table.previous.filter(|_| is_previous) else {
            return Ok(self.read_cell(table, arguments));
        };
        let word = self.variable(previous);
        let is_first = self.b.ins().icmp_imm(IntCC::Equal, previous, i64::from(table.limit));
        self.seldom(is_first, |this| {
            let read = this.read_cell(table, arguments);
            this.b.def_var(word, read);
        });
        Ok(self.b.use_var(word))
    }

    fn read_cell(&mut self, table: Table<'_>, arguments: &[Word]) -> ir::Value {
        for axis in table.axes {
            let word = arguments[axis.argument];
            if word.bounds.is_within(Bounds(axis.low.into(), (axis.low + axis.size - 1).into())) {
                continue;
            }
            let outside = self.is_outside(axis, word);
            self.leave_outside(outside, axis.argument, arguments);
        }
        let index = self.index(table, arguments);
        let address = self.cell_address(table, index);
        let (ins, flags) = (self.b.ins(), MemFlags::new().with_notrap());
        let value = match Cells::width(table.limit) {
            1 => ins.uload8(I64, flags, address, 0),
            2 => ins.uload16(I64, flags, address, 0),
            _ => ins.uload32(flags, address, 0),
        };
        if !table.checks_last {
            self.give_up_if(value, IntCC::UnsignedGreaterThanOrEqual, table.limit.into());
        }
        value
    }

    pub(super) fn is_outside(&mut self, axis: &Axis, argument: Word) -> ir::Value {
        let offset = self.b.ins().iadd_imm(argument.value, -axis.low);
        self.b.ins().icmp_imm(IntCC::UnsignedGreaterThanOrEqual, offset, axis.size)
    }

    /// If an argument is `outside` the table, the option is no move or the cell is unknown.
    fn leave_outside(&mut self, outside: ir::Value, argument: usize, arguments: &[Word]) {
        let [aside, next] = [(); 2].map(|()| self.b.create_block());
        self.b.set_cold_block(aside);
        self.b.ins().brif(outside, aside, &[], next, &[]);
        self.b.switch_to_block(aside);
        let least = arguments.iter().fold(arguments[argument].value, |least, word| {
            if word.bounds.0 < 0 { self.b.ins().smin(least, word.value) } else { least }
        });
        let (negative, unknown) =
            (self.b.ins().icmp_imm(IntCC::SignedLessThan, least, 0), self.b.create_block());
        self.b.set_cold_block(unknown);
        self.b.ins().brif(negative, self.no_move, &[], unknown, &[]);
        self.b.switch_to_block(unknown);
        let place = offset_of!(Cursor, wanted) + argument * WORD;
        let wanted = self.load(self.arguments, place);
        let wanted = self.b.ins().smax(wanted, arguments[argument].value);
        self.store(wanted, self.arguments, place);
        self.b.ins().jump(self.give_up, &[]);
        self.b.switch_to_block(next);
    }

    pub(super) fn add_turns(&mut self, turns: ir::Value) {
        let before = self.load(self.arguments, offset_of!(Cursor, turns));
        let after = self.b.ins().iadd(before, turns);
        self.store(after, self.arguments, offset_of!(Cursor, turns));
    }

    /// Takes the fuel for a whole loop before it starts, so that its steps check nothing.
    pub(super) fn pay_ahead(&mut self, length: ir::Value) {
        self.give_up_if(length, IntCC::UnsignedGreaterThan, MAX_CELL_STEPS);
        let fuel = self.load(self.arguments, offset_of!(Cursor, fuel));
        let fuel = self.b.ins().isub(fuel, length);
        self.store(fuel, self.arguments, offset_of!(Cursor, fuel));
        self.give_up_if(fuel, IntCC::SignedLessThan, -MAX_CELL_STEPS);
    }
}

fn has_loop(group: &Group) -> bool {
    group.clauses.iter().any(|clause| matches!(clause, Clause::For(..)))
}

fn cell_type(table: Table<'_>) -> ir::Type {
    [I8, I16, I32][Cells::width(table.limit).ilog2() as usize]
}
