//! The functions of a table: one that computes a cell of each plane on demand, and one that sweeps
//! through planes of one box in the order of their cells.
//!
//! The table's shape is part of the code. A cell that cannot be computed is given up, so it does no
//! harm that play may never reach it.

use std::cmp::Ordering;

use outplay_bytecode::{Binary, Function, Label, Operand, Region, Register, Test};
use outplay_notation::ir::Operator;

use super::cell::Cell;
use super::{Lowerer, lower};
use crate::heap::counter;
use crate::machine::{Helper, MOST_UNPAID, Machine};
use crate::table::{Axis, END_OF_EDGES, FAILED_EDGES, Goal, Layout, Plane};
use crate::word::Signal;

/// Cells that have no loop are counted so many at a time.
const STRETCH: i64 = 1 << 12;

/// The ways in which a sweep looks at the options in its loops.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shortcuts {
    pub(crate) windows: usize,
    pub(crate) combs: usize,
    pub(crate) lines: usize,
    /// Whether some loop is always gone through.
    pub(crate) scans: bool,
}

impl Shortcuts {
    /// How many groups have their values kept outside of the code.
    pub(super) fn sets(&self) -> usize {
        self.windows + self.combs + self.lines
    }
}

/// A function for each plane that computes the cell of an index, then one that does so for any
/// plane, and last the sweep, with its shortcuts.
///
/// The sweep takes the index in its first plane to start at, and gives the one to go on from.
pub(crate) fn table_code(machine: &mut Machine, layout: &Layout) -> (Vec<Function>, Shortcuts) {
    let (planes, mut shortcuts) = (layout.planes.len(), Shortcuts::default());
    let entries = planes + 1 + usize::from(!layout.swept.is_empty());
    let functions = lower(machine, entries, |this, number| match number.cmp(&planes) {
        Ordering::Less => this.demand(layout, number),
        Ordering::Equal => this.dispatch(layout),
        Ordering::Greater => this.sweep(layout, &layout.swept, &mut shortcuts),
    });
    (functions, shortcuts)
}

/// For each plane, a sweep that lists the nodes of each cell's options in place of stamps.
pub(crate) fn edges_code(machine: &mut Machine, layout: &Layout) -> Vec<Function> {
    lower(machine, layout.planes.len(), |this, number| {
        this.sweep(layout, &[number], &mut Shortcuts::default());
    })
}

impl Lowerer<'_> {
    /// The arguments of the cell that is so many `rows` into `plane`, but for its last `skipped`
    /// axes.
    fn arguments_at(&mut self, plane: &Plane, mut rows: Operand, skipped: usize) -> Vec<Operand> {
        let mut arguments =
            Vec::from_iter(plane.name.fixed.iter().map(|word| word.unwrap_or(0).into()));
        for (place, axis) in plane.axes.iter().enumerate().rev().skip(skipped) {
            let mut offset = rows;
            if place > 0 {
                rows = self.compute(Operator::Divide, rows, axis.size);
                let before = self.compute(Operator::Multiply, rows, axis.size);
                offset = self.compute(Operator::Subtract, offset, before);
            }
            arguments[axis.argument] = self.coordinate(axis, offset);
        }
        arguments
    }

    fn coordinate(&mut self, axis: &Axis, offset: Operand) -> Operand {
        let offset = self.within(offset, 0, axis.size - 1);
        match axis.is_ascending {
            true => self.compute(Operator::Add, offset, axis.low),
            false => self.compute(Operator::Subtract, axis.high(), offset),
        }
    }

    fn offset_in(&mut self, plane: &Plane, index: Operand) -> Operand {
        let offset = self.b.binary(Binary::Subtract, index, plane.first);
        self.within(offset, 0, plane.cells() - 1)
    }

    fn dispatch(&mut self, layout: &Layout) {
        let index = Operand::from(Register(0));
        for (number, plane) in layout.planes.iter().enumerate() {
            let later = self.b.label();
            self.b.branch(Test::AtLeast, index, plane.first + plane.cells(), later);
            let value = self.call(number, &[index]);
            self.give(value);
            self.b.place(later);
        }
        self.finish(Signal::Failed.word().into());
    }

    fn demand(&mut self, layout: &Layout, number: usize) {
        let (plane, index) = (&layout.planes[number], Operand::from(Register(0)));
        self.set_counter(counter::DEMANDED, index);
        self.b.store(Region::Cells, index, layout.open());
        self.pay_if_due();
        let (offset, mark) = (self.offset_in(plane, index), self.mark());
        let arguments = self.arguments_at(plane, offset, 0);
        self.enter(plane.name.rule, &arguments);
        let cell = Cell { layout, plane, index, previous: None, turn: 0 };
        let again = self.b.label();
        self.b.place(again);
        let is_stamped = self.is_stamped(&cell);
        let latest = self.counter(counter::STAMPS + number);
        let now = self.b.binary(Binary::Add, latest, 1);
        if is_stamped {
            self.set_counter(counter::STAMPS + number, now);
        }
        let value = self.cell(&cell, (1 + number, now), &mut Shortcuts::default());
        if is_stamped {
            // An option that had to be computed may have written over the stamps.
            let latest = self.counter(counter::STAMPS + number);
            self.b.branch(Test::Unequal, latest, now, again);
        }
        self.b.store(Region::Cells, index, value);
        self.release(mark);
        self.count();
        self.give(value);
        self.on_failure(|this, signal| {
            let (state, known) = (this.b.variable(layout.unknown()), this.b.label());
            this.unless_given_up(signal, known);
            this.b.assign(state, layout.failed());
            this.b.place(known);
            this.b.store(Region::Cells, index, state);
            this.give(signal);
        });
    }

    /// Goes to `label` unless `signal` says that the cell cannot be computed.
    fn unless_given_up(&mut self, signal: Operand, label: Label) {
        let beyond = self.b.binary(Binary::Subtract, signal, Signal::Failed.word());
        self.b.branch(
            Test::NotBelow,
            beyond,
            Signal::Cycle.word() - Signal::Failed.word() + 1,
            label,
        );
    }

    /// Sweeps the planes of these `numbers`, which take turns at each place of their box.
    fn sweep(&mut self, layout: &Layout, numbers: &[usize], shortcuts: &mut Shortcuts) {
        let planes = Vec::from_iter(numbers.iter().map(|&number| &layout.planes[number]));
        let (plane, index) = (planes[0], self.b.variable(Register(0)));
        let [row, head, paused] = [(); 3].map(|()| self.b.label());
        let along = plane.axes.last();
        let size = along.map_or(1, |axis| axis.size);
        let mark = self.mark();

        self.b.place(row);
        let at = self.b.variable(index);
        let offset = self.offset_in(plane, at.into());
        let rows = self.compute(Operator::Divide, offset, size);
        let before = self.compute(Operator::Multiply, rows, size);
        let first = self.compute(Operator::Add, before, plane.first);
        let end = self.compute(Operator::Add, first, size);
        let rest = self.b.binary(Binary::Subtract, end, at);
        let stretch = self.b.binary(Binary::Min, rest, STRETCH);
        let (left, blank) = (self.b.variable(stretch), self.count_ahead(stretch));
        let start = |&plane| (self.arguments_at(plane, rows, 1), self.b.variable(layout.unknown()));
        let starts = Vec::from_iter(planes.iter().map(start));
        self.count();

        self.b.place(head);
        let loops = self.loops;
        let at = Operand::from(self.b.variable(index));
        for (turn, (own, (mut arguments, previous))) in planes.iter().zip(starts).enumerate() {
            if let Some(axis) = along {
                let offset = self.b.binary(Binary::Subtract, at, first);
                let offset = self.within(offset, layout.lead(), size - 1);
                arguments[axis.argument] = self.coordinate(axis, offset);
            }
            let outer = self.enter(own.name.rule, &arguments);
            let own_index = self.b.binary(Binary::Add, at, own.first - plane.first);
            let cell = Cell { layout, plane: own, index: own_index, previous: None, turn };
            self.swept_cell(cell, previous, index, shortcuts);
            self.frame = outer;
        }
        self.release(mark);
        self.b.update(index, Binary::Add, 1);
        let (finished, is_straight) = (self.b.label(), self.loops == loops);
        if is_straight {
            self.count_in(blank);
            self.b.update(left, Binary::Subtract, 1);
            self.b.branch(Test::Unequal, left, 0, head);
        } else {
            self.count();
        }
        self.b.branch(Test::AtLeast, index, end, finished);
        self.b.branch(
            Test::AtMost,
            self.spent,
            MOST_UNPAID / 2,
            if is_straight { row } else { head },
        );
        self.b.jump(paused);
        self.b.place(finished);
        if shortcuts.windows + shortcuts.combs > 0 {
            self.b.help(Helper::StartRow as u32, &[]);
        }
        self.b.branch(Test::AtLeast, index, plane.first + plane.cells(), paused);
        self.b.branch(Test::AtMost, self.spent, MOST_UNPAID / 2, row);
        self.b.place(paused);
        self.give(index);
    }

    /// Fills `cell`, or lists its edges, and leaves what it holds in `previous`. If the sweep has to
    /// stop, it is to go on from `cursor`.
    fn swept_cell(
        &mut self,
        mut cell: Cell<'_>,
        previous: Register,
        cursor: Register,
        shortcuts: &mut Shortcuts,
    ) {
        let layout = cell.layout;
        let next = self.b.label();
        let windows = shortcuts.windows;
        let (is_graph, edges) = (matches!(layout.goal, Goal::End(_)), self.counter(counter::EDGES));
        cell.previous = (!is_graph).then(|| self.b.variable(previous).into());
        let now = self.b.binary(Binary::Add, cell.index, 1);
        let value = self.scoped(|this| this.cell(&cell, (0, now), shortcuts));
        if is_graph {
            self.push(counter::EDGES, &[END_OF_EDGES.into()]);
        } else {
            self.b.store(Region::Cells, cell.index, value);
            self.b.assign(previous, value);
        }
        self.on_failure(|this, signal| {
            let stopped = this.b.label();
            if is_graph {
                this.set_counter(counter::EDGES, edges);
            }
            this.unless_given_up(signal, stopped);
            if is_graph {
                // There is room for this past the end.
                this.b.store(Region::Stamps, edges, FAILED_EDGES);
                let after = this.b.binary(Binary::Add, edges, 1);
                this.set_counter(counter::EDGES, after);
            } else if shortcuts.windows > windows {
                this.b.help(Helper::ClearWindows as u32, &[]);
            }
            this.b.assign(previous, layout.unknown());
            this.b.jump(next);
            this.b.place(stopped);
            this.set_counter(counter::CURSOR, cursor);
            this.give(signal);
        });
        self.b.place(next);
    }
}
