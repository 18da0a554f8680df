//! A rule compiled to fill one row of a dense table from the cells before it.
//!
//! The table's shape is part of the code. A cell whose options are not all known stays unknown,
//! so it does no harm that play may never reach it.
#![allow(unsafe_code)]

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I16, I32, I64};
use cranelift_codegen::ir::{self, Block, InstBuilder, MemFlags};
use outplay_budget::Budget;

use super::emitter::Emitter;
use super::games::{Target, groups};
use super::machine::Machine;
use super::module::Code;
use super::types::{Bounds, Type, Word};
use super::window::Sliding;
use super::{Emitted, Mode, Unsupported};
use crate::ir::{Clause, Group, Id};
use crate::ruleset::Rules;

/// The most axes of a table.
pub(crate) const MAX_AXES: usize = 5;

/// The steps after which a row is interrupted, so that the limits are looked at.
const FUEL: i64 = 1 << 24;

/// A cell that takes more steps than this is left unknown.
const MAX_CELL_STEPS: i64 = 1 << 31;

const WORD: usize = size_of::<i64>();

/// One argument's range in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub(crate) argument: usize,
    pub(crate) low: i64,
    pub(crate) size: i64,
    /// Whether it is filled from `low` up.
    pub(crate) ascending: bool,
}

/// What the code reads and writes besides the table.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Cursor {
    /// The arguments of the next cell to fill.
    pub(crate) at: [i64; MAX_AXES],
    /// For each argument, the greatest value that was wanted and is not in the table.
    pub(crate) wanted: [i64; MAX_AXES],
    pub(crate) fuel: i64,
}

/// Why the code stopped, at the cell that the cursor is then on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// It is past the end of the row, or has used up its fuel.
    Paused,
    /// The cell cannot be filled.
    Unknown,
    /// The cell's value does not fit.
    TooLarge,
}

/// The cells of a table. A value is below `limit`, and all ones mean unknown.
pub(crate) struct Cells {
    bytes: Vec<u8>,
    limit: u32,
}

impl Cells {
    /// The limits that a table goes through as its values grow.
    pub(crate) const LIMITS: [u32; 4] = [0xFF, 0xFFFF, 1 << 22, 1 << 26];

    /// The bytes of one cell.
    pub(crate) fn width(limit: u32) -> usize {
        ((limit.ilog2() / 8 + 1) as usize).next_power_of_two()
    }

    pub(crate) fn new(count: usize, limit: u32) -> Self {
        Self { bytes: vec![u8::MAX; count * Self::width(limit)], limit }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<u32> {
        let value = match Self::width(self.limit) {
            1 => self.bytes[index].into(),
            2 => u16::from_ne_bytes(self.bytes.as_chunks().0[index]).into(),
            _ => u32::from_ne_bytes(self.bytes.as_chunks().0[index]),
        };
        (value < self.limit).then_some(value)
    }

    /// The same cells under a greater `limit`.
    pub(crate) fn widened(&self, limit: u32) -> Self {
        let values = (0..self.bytes.len() / Self::width(self.limit))
            .map(|index| self.get(index).unwrap_or(u32::MAX));
        let mut wide = Self::new(values.len(), limit);
        for (cell, value) in wide.bytes.chunks_exact_mut(Self::width(limit)).zip(values) {
            match cell.len() {
                2 => cell.copy_from_slice(&(value as u16).to_ne_bytes()),
                _ => cell.copy_from_slice(&value.to_ne_bytes()),
            }
        }
        wide
    }
}

/// What the emitter knows of the table.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    rule: Id,
    axes: &'a [Axis],
    limit: u32,
    cells: i64,
    stamps: i64,
}

/// The code for one table, with the memory whose addresses it holds.
pub(crate) struct Filler<'a> {
    code: Code,
    machine: &'a mut Machine,
    axes: &'a [Axis],
    _cells: &'a mut Cells,
    /// For each value, the last cell that had an option of it, counted from 1.
    _stamps: Vec<u32>,
    /// Whether no group of options is looked at afresh in a loop.
    pub(crate) all_slide: bool,
}

impl<'a> Filler<'a> {
    /// The `axes` are in the order of `cells`, the outermost first, and there are under 2³² cells.
    pub(crate) fn new(
        rules: &Rules,
        rule: Id,
        mode: Mode,
        (axes, cells): (&'a [Axis], &'a mut Cells),
        machine: &'a mut Machine,
        budget: &Budget,
    ) -> Emitted<Self> {
        let count: i64 = axes.iter().map(|axis| axis.size).product();
        assert!(
            cells.bytes.len() == count as usize * Cells::width(cells.limit)
                && count < u32::MAX.into()
        );
        // The XOR of values stays below the next power of two, and the mex may be one more.
        let mut stamps = vec![0; cells.limit.next_power_of_two() as usize + 1];
        let table = Table {
            rule,
            axes,
            limit: cells.limit,
            cells: cells.bytes.as_mut_ptr() as i64,
            stamps: stamps.as_mut_ptr() as i64,
        };
        let (mut code, mut all_slide) = (Code::new()?, false);
        code.define(|builder| {
            all_slide =
                Emitter::new(builder, (rules, rule), mode, Target::Table(table), machine, budget)
                    .row(table)?;
            Ok(())
        })?;
        Ok(Self { code, machine, axes, _cells: cells, _stamps: stamps, all_slide })
    }

    /// Fills cells from the cursor on, which must be in the table, and gives the steps taken.
    pub(crate) fn run(&mut self, cursor: &mut Cursor) -> (Status, u64) {
        assert!(
            self.axes
                .iter()
                .all(|axis| (axis.low..axis.low + axis.size).contains(&cursor.at[axis.argument]))
        );
        let top = self.machine.top;
        self.machine.window.clear();
        cursor.fuel = FUEL;
        // SAFETY: the code holds the addresses of the arena, cells and stamps, which this borrows
        // or owns. It checks each index against the axes, and the cursor starts within them.
        let status = unsafe { self.code.entry(0)(self.machine, std::ptr::from_mut(cursor).cast()) };
        self.machine.top = top;
        (
            [Status::Paused, Status::Unknown, Status::TooLarge][status as usize],
            (FUEL - cursor.fuel) as u64,
        )
    }
}

impl<'a> Emitter<'a, '_> {
    /// Emits the whole function, and says whether all its loops are windows.
    fn row(mut self, table: Table<'a>) -> Emitted<bool> {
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
        let along = table.axes[table.axes.len() - 1];
        let (mut windows, mut others) = (Vec::new(), Vec::new());
        for group in groups(self.rules, table.rule)? {
            match self.window(group, along.argument).filter(|_| along.ascending) {
                Some(window) => windows.push(window),
                None => others.push(group),
            }
        }
        let (x, fuel) = (self.variable(words[along.argument].value), self.constant(FUEL));
        self.b.def_var(self.fuel, fuel.value);

        let [head, paused, too_large] = [(); 3].map(|()| self.b.create_block());
        self.enter(head);
        words[along.argument].value = self.b.use_var(x);
        self.bind(along.argument, words[along.argument]);
        let index = self.index(table, &words);
        let value = self.cell(table, (&windows, &others), words[along.argument], index)?;
        let fits_not =
            self.b.ins().icmp_imm(IntCC::UnsignedGreaterThanOrEqual, value, i64::from(table.limit));
        self.leave_if(fits_not, too_large);
        let (address, narrow) =
            (self.cell_address(table, index), self.b.ins().ireduce(cell_type(table), value));
        self.b.ins().store(MemFlags::new().with_notrap(), narrow, address, 0);

        let (step, end) =
            if along.ascending { (1, along.low + along.size) } else { (-1, along.low - 1) };
        let (next, fuel) =
            (self.b.ins().iadd_imm(words[along.argument].value, step), self.b.use_var(self.fuel));
        let fuel = self.b.ins().iadd_imm(fuel, -1);
        self.b.def_var(x, next);
        self.b.def_var(self.fuel, fuel);
        let empty = self.b.ins().icmp_imm(IntCC::SignedLessThan, fuel, 0);
        self.leave_if(empty, paused);
        let more = self.b.ins().icmp_imm(IntCC::NotEqual, next, end);
        self.b.ins().brif(more, head, &[], paused, &[]);

        for (block, status) in [
            (paused, Status::Paused),
            (self.give_up, Status::Unknown),
            (too_large, Status::TooLarge),
        ] {
            self.b.switch_to_block(block);
            self.b.set_cold_block(block);
            let (x, fuel, status) =
                (self.b.use_var(x), self.b.use_var(self.fuel), self.constant(status as i64));
            self.store(x, self.arguments, along.argument * WORD);
            self.store(fuel, self.arguments, std::mem::offset_of!(Cursor, fuel));
            self.b.ins().return_(&[status.value]);
        }
        self.finish();
        Ok(!others.iter().any(|group| has_loop(group)))
    }

    /// The word of the cell at `index`, whose last argument is `x`.
    fn cell(
        &mut self,
        table: Table<'_>,
        (windows, others): (&[Sliding<'_>], &[&Group]),
        x: Word,
        index: ir::Value,
    ) -> Emitted<ir::Value> {
        let zero = self.constant(0).value;
        self.b.def_var(self.seen, zero);
        windows.iter().try_for_each(|window| self.slide(window, x))?;
        if self.mode != Mode::Grundy {
            return self.outcome(!windows.is_empty(), others);
        }
        // With so few options no value, and no XOR of values, reaches 64.
        let few =
            windows.is_empty() && others.len() < 32 && !others.iter().any(|group| has_loop(group));
        let now = self.b.ins().iadd_imm(index, 1);
        let now = self.b.ins().ireduce(I32, now);
        for group in others {
            self.each(&group.clauses, true, &mut |this| {
                let value = this.option(&group.item)?.value;
                if few {
                    this.see(value);
                } else {
                    let stamp = this.stamp_address(table, value);
                    this.b.ins().store(MemFlags::trusted(), now, stamp, 0);
                }
                Ok(())
            })?;
        }
        if few {
            return Ok(self.least_unseen());
        }
        let (candidate, [head, found]) =
            (self.variable(zero), [(); 2].map(|()| self.b.create_block()));
        self.enter(head);
        let mut value = self.b.use_var(candidate);
        if !windows.is_empty() {
            value = self.next_absent(value);
        }
        let (address, next) = (self.stamp_address(table, value), self.b.ins().iadd_imm(value, 1));
        let stamp = self.b.ins().load(I32, MemFlags::trusted(), address, 0);
        let taken = self.b.ins().icmp(IntCC::Equal, stamp, now);
        self.b.def_var(candidate, next);
        self.b.ins().brif(taken, head, &[], found, &[]);
        self.b.switch_to_block(found);
        Ok(value)
    }

    fn outcome(&mut self, has_windows: bool, others: &[&Group]) -> Emitted<ir::Value> {
        let (one, won): (Word, Block) = (self.constant(1), self.b.create_block());
        let word = self.variable(one.value);
        if has_windows {
            let zero = self.constant(0);
            let absent = self.next_absent(zero.value);
            self.leave_if(absent, won);
            let absent = self.next_absent(one.value);
            let moved = self.b.ins().iadd_imm(absent, -1);
            self.b.def_var(self.seen, moved);
        }
        for group in others {
            self.each(&group.clauses, true, &mut |this| {
                this.option(&group.item).map(|option| this.see_outcome(option.value, won))
            })?;
        }
        let otherwise = self.outcome_without_lost_option();
        self.b.def_var(word, otherwise);
        self.enter(won);
        Ok(self.b.use_var(word))
    }

    fn index(&mut self, table: Table<'_>, arguments: &[Word]) -> ir::Value {
        let zero = self.constant(0).value;
        table.axes.iter().filter(|axis| axis.size > 1).fold(zero, |index, axis| {
            let (rows, offset) = (
                self.b.ins().imul_imm(index, axis.size),
                self.b.ins().iadd_imm(arguments[axis.argument].value, -axis.low),
            );
            self.b.ins().iadd(rows, offset)
        })
    }

    fn element(&mut self, start: i64, index: ir::Value, width: usize) -> ir::Value {
        let (start, offset) =
            (self.constant(start), self.b.ins().ishl_imm(index, i64::from(width.ilog2())));
        self.b.ins().iadd(start.value, offset)
    }

    fn cell_address(&mut self, table: Table<'_>, index: ir::Value) -> ir::Value {
        self.element(table.cells, index, Cells::width(table.limit))
    }

    fn stamp_address(&mut self, table: Table<'_>, value: ir::Value) -> ir::Value {
        self.element(table.stamps, value, size_of::<u32>())
    }

    /// The word of an option's position, which must be in the table and known.
    pub(super) fn read_table(
        &mut self,
        table: Table<'_>,
        rule: Id,
        arguments: &[Word],
    ) -> Emitted<ir::Value> {
        if rule != table.rule || arguments.iter().any(|word| word.of != Type::INT) {
            return Err(Unsupported);
        }
        for axis in table.axes {
            let word = arguments[axis.argument];
            if word.bounds.is_within(Bounds(axis.low.into(), (axis.low + axis.size - 1).into())) {
                continue;
            }
            let offset = self.b.ins().iadd_imm(word.value, -axis.low);
            let outside =
                self.b.ins().icmp_imm(IntCC::UnsignedGreaterThanOrEqual, offset, axis.size);
            self.leave_outside(outside, axis.argument, arguments);
        }
        let index = self.index(table, arguments);
        let address = self.cell_address(table, index);
        let cell = self.b.ins().load(cell_type(table), MemFlags::new().with_notrap(), address, 0);
        let value = self.b.ins().uextend(I64, cell);
        self.give_up_if(value, IntCC::UnsignedGreaterThanOrEqual, table.limit.into());
        Ok(value)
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
        let place = std::mem::offset_of!(Cursor, wanted) + argument * WORD;
        let wanted = self.load(self.arguments, place);
        let wanted = self.b.ins().smax(wanted, arguments[argument].value);
        self.store(wanted, self.arguments, place);
        self.b.ins().jump(self.give_up, &[]);
        self.b.switch_to_block(next);
    }

    /// Takes the fuel for a whole loop before it starts, so that its steps check nothing.
    pub(super) fn pay_ahead(&mut self, length: ir::Value) {
        self.give_up_if(length, IntCC::UnsignedGreaterThan, MAX_CELL_STEPS);
        let fuel = self.b.use_var(self.fuel);
        let fuel = self.b.ins().isub(fuel, length);
        self.b.def_var(self.fuel, fuel);
        self.give_up_if(fuel, IntCC::SignedLessThan, -MAX_CELL_STEPS);
    }
}

fn has_loop(group: &Group) -> bool {
    group.clauses.iter().any(|clause| matches!(clause, Clause::For(..)))
}

fn cell_type(table: Table<'_>) -> ir::Type {
    [I8, I16, I32][Cells::width(table.limit).ilog2() as usize]
}
