//! Taking compiled code through a table, row by row.

use outplay_base::{Budget, Error, Task};

use super::cost::Cost;
use crate::compile::fill::{Axis, Cursor, Filler, Status, Stretch};

/// The steps between two looks at the limits, and what starting a row counts as.
const STRIDE: f64 = 1e6;
const ROW_STEPS: f64 = 30.0;

/// The turns after which a row is interrupted. They start few, in case each is dear, and double
/// while a stretch takes less than a stride.
const LEAST_FUEL: i64 = 1 << 8;
const MOST_FUEL: i64 = 1 << 20;

/// What a cell costs beside that where lines are kept: this, and a step for each word of a line.
const LINE_STEPS: f64 = 15.0;

/// What a turn costs beside that where it moves the end of a window.
const SLIDE_STEPS: f64 = 5.0;

/// Why a sweep stopped. Unless it is done, it goes on with new code.
pub(super) enum End {
    Done,
    /// A value does not fit its cell.
    TooLarge,
    /// The lines of this group of options are not worth keeping.
    Wasteful(usize),
}

pub(super) struct Sweep<'a> {
    axes: &'a [Axis],
    pub(super) cursor: Cursor,
    /// How many cells could not be filled.
    pub(super) unknown: u64,
    cost: Cost,
    task: Task,
}

fn first(axis: &Axis) -> i64 {
    if axis.ascending { axis.low } else { axis.low + axis.size - 1 }
}

impl<'a> Sweep<'a> {
    pub(super) fn new(axes: &'a [Axis], cost: Cost, budget: &Budget) -> Self {
        let mut cursor = Cursor::default();
        axes.iter().for_each(|axis| cursor.at[axis.argument] = first(axis));
        let task =
            budget.task("positions", axes.iter().map(|axis| axis.size as u64).product()).steady();
        Self { axes, cursor, unknown: 0, cost, task }
    }

    pub(super) fn run(&mut self, filler: &mut Filler<'_>) -> Result<End, Error> {
        let longest = self.axes.iter().map(|axis| axis.size).max().unwrap_or(0);
        let lines = if filler.keeps_lines { LINE_STEPS + longest as f64 / 64.0 } else { 0.0 };
        let turn = self.cost.turn + if filler.all_slide { SLIDE_STEPS } else { 0.0 };
        let mut steps = 0.0;
        let mut fuel = LEAST_FUEL;
        loop {
            let Stretch { status, cells, turns, helper_steps } = filler.run(&mut self.cursor, fuel);
            let taken = cells as f64 * (self.cost.position + lines)
                + turns as f64 * turn
                + helper_steps as f64;
            steps += ROW_STEPS + taken;
            fuel = if taken < STRIDE { fuel * 2 } else { fuel / 2 }.clamp(LEAST_FUEL, MOST_FUEL);
            match status {
                Status::Paused => {}
                Status::TooLarge => return Ok(End::TooLarge),
                Status::Unknown => {
                    self.step(self.axes.last());
                    self.unknown += 1;
                }
            }
            if !self.carry() {
                return Ok(End::Done);
            }
            if let Some(group) = filler.wasteful() {
                return Ok(End::Wasteful(group));
            }
            if steps > STRIDE {
                self.task.advance(self.done(), std::mem::take(&mut steps) as u64)?;
            }
        }
    }

    fn step(&mut self, along: Option<&Axis>) {
        if let Some(axis) = along {
            self.cursor.at[axis.argument] += if axis.ascending { 1 } else { -1 };
        }
    }

    /// Carries a cursor that has left its row over to the next, and says whether there is one.
    fn carry(&mut self) -> bool {
        for (i, axis) in self.axes.iter().enumerate().rev() {
            let at = &mut self.cursor.at[axis.argument];
            if (axis.low..axis.low + axis.size).contains(at) {
                return true;
            }
            *at = first(axis);
            self.step(self.axes[..i].last());
        }
        false
    }

    /// How many cells come before the cursor.
    fn done(&self) -> u64 {
        let offset = |axis: &Axis| self.cursor.at[axis.argument].abs_diff(first(axis));
        self.axes.iter().fold(0, |done, axis| done * axis.size as u64 + offset(axis))
    }
}
