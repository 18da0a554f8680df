//! Dense tables: one cell for each position over a box of numbers.
//!
//! A table has a plane for each rule, player, and choice of the arguments that are not numbers. If
//! the moves seem to have a direction, the largest planes are swept in that order. Any other cell
//! is computed when it is first needed. A wrong guess about the box or the order only leaves cells
//! that cannot be computed, and the search solves those.

mod block;
mod cells;
mod counts;
mod ends;
mod foreign;
mod layout;
mod line_sets;
mod probe;
mod shapes;
mod sweep;
mod teeth;

use outplay_base::{Claim, Error};
use outplay_search::Interrupt;

use self::cells::Cells;
pub(crate) use self::ends::{END_OF_EDGES, Ends, FAILED_EDGES};
use self::foreign::Appraiser;
pub(crate) use self::foreign::appraise;
pub(crate) use self::layout::{Axis, Goal, Layout, Plane, Position, fate_code, fate_of};
pub(crate) use self::shapes::Shapes;
use self::sweep::Sweep;
pub(crate) use self::sweep::{EARLIER_SHIFT, PARTNER_SHIFT, TERM_SHIFT};
use crate::heap::{Heap, counter};
use crate::lower::table_code;
use crate::machine::{Call, Code, FIRST_DEPTH, Helper, Machine, Regions};
use crate::word::{Made, Signal, Word};
use crate::zeroed::zeroed;

const MAX_CELLS: i64 = u32::MAX as i64;

/// The least steps of a cell.
const CELL_STEPS: f64 = 2.0;

pub(crate) struct DenseTable {
    pub(crate) layout: Layout,
    cells: Cells,
    stamps: Vec<i64>,
    code: Option<Code>,
    /// The sweep, while it goes on.
    sweep: Option<Sweep>,
    appraiser: Appraiser,
    claim: Claim,
}

fn stamps(layout: &Layout) -> Result<Vec<i64>, Error> {
    let count = (layout.planes.len() as u64 + 1) * layout.stamps() as u64;
    zeroed("the table of positions", count.next_power_of_two())
}

impl DenseTable {
    /// Whether a table of this `layout` can be made. It fails if that would take more steps than are
    /// left, where some position has as many options as the `longest`.
    pub(crate) fn is_within_reach(
        machine: &mut Machine,
        layout: &Layout,
        longest: i64,
    ) -> Result<bool, Error> {
        let (cells, budget) = (layout.cells(), machine.budget().clone());
        let Some(&swept) = layout.swept.first() else { return Ok(cells < MAX_CELLS) };
        if cells < MAX_CELLS {
            budget.foresee((cells as f64 * CELL_STEPS) as u64)?;
        }
        let dimensions = layout.planes[swept].axes.iter().filter(|axis| axis.size > 1).count();
        let steps = (cells as f64 * longest as f64 / 2f64.powi(dimensions as i32 + 1)) as u64;
        // In more dimensions, the positions that are needed may be a small corner of the box.
        // Outcomes, windows and lines skip most options.
        if steps > budget.left().total && dimensions <= 2 && layout.goal == Goal::Grundy {
            let skips = cells < MAX_CELLS && {
                let (_, shortcuts) = table_code(machine, layout);
                !shortcuts.scans || shortcuts.lines > 0
            };
            if !skips {
                budget.foresee(steps)?;
            }
        }
        Ok(cells < MAX_CELLS)
    }

    /// A table of this `layout`, after its sweep.
    pub(crate) fn filled(machine: &mut Machine, layout: Layout) -> Result<Self, Interrupt> {
        let budget = machine.budget();
        budget.foresee_bytes(layout.bytes())?;
        let claim = budget.reserve("the table of positions", layout.bytes())?;
        let cells = Cells::new(&layout, budget)?;
        let stamps = stamps(&layout)?;
        let appraiser = Appraiser::new(layout.goal, budget);
        let mut table = Self { layout, cells, stamps, code: None, sweep: None, appraiser, claim };
        if !table.layout.swept.is_empty() {
            table.sweep = Some(Sweep::new(&table.layout));
            table.sweep(machine)?;
            table.sweep = None;
        }
        Ok(table)
    }

    /// The value of the cell at `index`, unless it cannot be computed.
    #[inline]
    pub(crate) fn value(
        &mut self,
        machine: &mut Machine,
        index: usize,
    ) -> Result<Option<i64>, Interrupt> {
        if self.cells.get(index) == self.layout.unknown()
            && self.demand(machine, index)? == Err(Signal::Cycle)
        {
            return Err(Error::cycle().into());
        }
        Ok(self.layout.value(self.cells.get(index)))
    }

    /// Computes the cell at `index`. Where calls nest too deep, the deepest cell is taken first.
    fn demand(&mut self, machine: &mut Machine, index: usize) -> Result<Made<()>, Interrupt> {
        let (mut pending, mut depth) = (vec![index], FIRST_DEPTH);
        let mut resolve = || {
            while let Some(&last) = pending.last() {
                let entry = self.layout.planes.len();
                match self.run(machine, Call { entry, argument: last as Word, depth })? {
                    Ok(_) => (_, depth) = (pending.pop(), FIRST_DEPTH),
                    Err(Signal::TooDeep)
                        if let Some(deepest) = demanded(machine).filter(|&cell| cell != last) =>
                    {
                        self.cells.set(last, self.layout.open());
                        pending.push(deepest);
                    }
                    Err(Signal::TooLarge) if self.widen(machine)? => {}
                    Err(signal) if machine.recover(signal, &mut depth)? => {}
                    Err(signal) => return Ok(Err(signal)),
                }
            }
            Ok(Ok(()))
        };
        let resolved: Result<Made<()>, Interrupt> = resolve();
        let state = if resolved.is_ok() { self.layout.failed() } else { self.layout.unknown() };
        pending.into_iter().for_each(|cell| self.cells.set(cell, state));
        resolved
    }

    fn sweep(&mut self, machine: &mut Machine) -> Result<(), Interrupt> {
        let leader = &self.layout.planes[self.layout.swept[0]];
        let (first, cells) = (leader.first, leader.cells());
        let mut task = machine.budget().task("positions", cells as u64).steady();
        let entry = self.layout.planes.len() + 1;
        let mut index = first;
        let mut depth = FIRST_DEPTH;
        while index < first + self.layout.lead() {
            for turn in 0..self.layout.swept.len() {
                let cell =
                    (self.layout.planes[self.layout.swept[turn]].first + index - first) as usize;
                if self.cells.get(cell) == self.layout.unknown() {
                    _ = self.demand(machine, cell)?;
                }
            }
            index += 1;
        }
        machine.heap().words[counter::WINDOWS..counter::END].fill(0);
        while index < first + cells {
            match self.run(machine, Call { entry, argument: index, depth })? {
                Ok(next) => index = next,
                Err(signal) => {
                    index = machine.heap().words[counter::CURSOR];
                    match signal {
                        Signal::TooDeep if let Some(deepest) = demanded(machine) => {
                            _ = self.demand(machine, deepest)?;
                        }
                        Signal::TooLarge if !self.widen(machine)? => break,
                        Signal::TooLarge => {}
                        _ => index += i64::from(!machine.recover(signal, &mut depth)?),
                    }
                    self.sweep.iter_mut().for_each(|sweep| sweep.start_row(machine.heap().words));
                }
            }
            machine.settle()?;
            task.advance((index - first) as u64, 0)?;
        }
        Ok(())
    }

    /// Makes room for greater values, and says whether there was any to make.
    fn widen(&mut self, machine: &Machine) -> Result<bool, Error> {
        let Some(layout) = self.layout.widened() else { return Ok(false) };
        let stamps = stamps(&layout)?;
        if layout.cell_bytes() > self.layout.cell_bytes() {
            let bytes = layout.bytes() + self.layout.bytes();
            machine.budget().foresee_bytes(bytes)?;
            self.claim.resize(bytes)?;
            self.cells = self.cells.widened(&self.layout, &layout, machine.budget())?;
        }
        self.sweep = self.sweep.as_ref().map(|_| Sweep::new(&layout));
        (self.stamps, self.code, self.layout) = (stamps, None, layout);
        Ok(true)
    }

    fn run(&mut self, machine: &mut Machine, call: Call) -> Result<Made, Error> {
        let Self { layout, cells, stamps, code, sweep, appraiser, claim } = self;
        let code = match code {
            Some(code) if machine.is_current(code) => code,
            stale => {
                let (functions, shortcuts) = table_code(machine, layout);
                machine.settle()?;
                // The sets of lines take up to half as much as the cells.
                claim.resize(layout.bytes() * if shortcuts.lines > 0 { 3 } else { 2 } / 2)?;
                stale.insert(machine.code(functions, true))
            }
        };
        let words = machine.cleared().words;
        (words[counter::DEMANDED], words[counter::CURSOR]) = (-1, call.argument);
        let regions = Regions { stamps, cells: cells.bytes(), cell_bytes: layout.cell_bytes() };
        Ok(machine.run(
            code,
            call,
            regions,
            #[inline(always)]
            |helper, operands, memory, store| match sweep {
                Some(sweep) if helper != Helper::Appraise => {
                    sweep.help(helper, operands, (layout, memory), store)
                }
                _ => appraiser.help(&mut Heap { words: memory.words, store }, operands),
            },
        ))
    }
}

/// The last cell whose computation began, if one has.
fn demanded(machine: &mut Machine) -> Option<usize> {
    machine.heap().words[counter::DEMANDED].try_into().ok()
}
