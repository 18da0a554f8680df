//! Taking compiled code through a table, row by row.

use outplay_budget::{Budget, Meter, Stop};

use crate::compile::fill::{Axis, Cursor, Filler, Status};

/// The steps between two looks at the limits, and what starting a row counts as.
const STRIDE: u64 = 1 << 20;
const ROW_STEPS: u64 = 16;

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
    meter: Meter,
    reported: u64,
}

fn first(axis: &Axis) -> i64 {
    if axis.ascending { axis.low } else { axis.low + axis.size - 1 }
}

impl<'a> Sweep<'a> {
    pub(super) fn new(axes: &'a [Axis], budget: &Budget) -> Self {
        let mut cursor = Cursor::default();
        axes.iter().for_each(|axis| cursor.at[axis.argument] = first(axis));
        let meter =
            budget.meter("positions", Some(axes.iter().map(|axis| axis.size as u64).product()));
        Self { axes, cursor, unknown: 0, meter, reported: 0 }
    }

    pub(super) fn run(&mut self, filler: &mut Filler<'_>) -> Result<End, Stop> {
        let mut effort = 0;
        loop {
            let (status, steps) = filler.run(&mut self.cursor);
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
            effort += steps + ROW_STEPS;
            if effort > STRIDE {
                let done = self.done();
                self.meter.advance(done - self.reported)?;
                (self.reported, effort) = (done, 0);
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
