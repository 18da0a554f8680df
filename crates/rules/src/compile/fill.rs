//! A dense table, and running the compiled rule that fills it.
#![allow(unsafe_code)]

use memmap2::MmapMut;
use outplay_base::{Budget, Cause, Error};

use super::counts::Counts;
use super::emitter::Emitter;
use super::games::Target;
use super::line_sets::LineSets;
use super::machine::Machine;
use super::module::Code;
use super::row::Table;
use super::{Emitted, Mode};
use crate::ir::Id;
use crate::ruleset::Rules;

/// The most axes of a table.
pub(crate) const MAX_AXES: usize = 5;

const HUGE_PAGE: usize = 2 << 20;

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
    /// For outcomes, whose loops may end early, the turns that were taken. For Grundy values, minus
    /// the turns that took fuel and were then skipped.
    pub(super) turns: i64,
    /// The addresses of the cells and of the stamps.
    pub(super) starts: [i64; 2],
    /// The addresses of the [`Marks`] and the [`Cells`], for the functions that the code calls.
    pub(super) marks: i64,
    pub(super) cells: i64,
}

/// The values of a cell's options, but for those in windows.
pub(super) struct Marks {
    /// For each value, the last cell that had an option of it.
    stamps: Vec<u32>,
    pub(super) lines: LineSets,
}

/// The least value that the cell at `now` has in no stamp, line or window.
pub(super) extern "C" fn mex(machine: &Machine, marks: &Marks, now: i64) -> usize {
    let (counts, lines) = (&machine.counts, marks.lines.union(now));
    let mut word = 0;
    loop {
        let mut free = !(counts.bits(word) | lines.get(word).unwrap_or(&0));
        while free != 0 {
            let value = 64 * word + free.trailing_zeros() as usize;
            if marks.stamps[value] != now as u32 {
                return value;
            }
            free &= free - 1;
        }
        word += 1;
        if counts.bits(word) == u64::MAX {
            word = counts.next_absent(64 * word) / 64;
        }
    }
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

/// What one call of the code did.
pub(crate) struct Stretch {
    pub(crate) status: Status,
    pub(crate) cells: u64,
    pub(crate) turns: u64,
    pub(crate) helper_steps: u64,
}

/// The cells of a table. A value is below `limit`, and all ones mean unknown.
pub(crate) struct Cells {
    bytes: MmapMut,
    count: usize,
    limit: u32,
}

impl Cells {
    /// The limits that a table goes through as its values grow.
    pub(crate) const LIMITS: [u32; 4] = [0xFF, 0xFFFF, 1 << 22, 1 << 26];

    /// The bytes of one cell.
    pub(crate) fn width(limit: u32) -> usize {
        ((limit.ilog2() / 8 + 1) as usize).next_power_of_two()
    }

    pub(crate) fn new(count: usize, limit: u32, budget: &Budget) -> Result<Self, Error> {
        let used = count * Self::width(limit);
        let length = if used > HUGE_PAGE / 4 { used.next_multiple_of(HUGE_PAGE) } else { used };
        let mut bytes = MmapMut::map_anon(length).map_err(|cause| {
            let message = format!("the table of positions does not fit: {cause}");
            Error::new(Cause::Memory, message).advise("ask for less", &[])
        })?;
        // Options lie far apart, and with small pages most of them miss the TLB. It is only advice.
        #[cfg(target_os = "linux")]
        let _ = bytes.advise(memmap2::Advice::HugePage);
        for page in bytes[..used].chunks_mut(HUGE_PAGE) {
            budget.check()?;
            page.fill(u8::MAX);
        }
        Ok(Self { bytes, count, limit })
    }

    pub(crate) fn limit(&self) -> u32 {
        self.limit
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn bytes(&self) -> usize {
        self.count * Self::width(self.limit)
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
    pub(crate) fn widened(&self, limit: u32, budget: &Budget) -> Result<Self, Error> {
        let mut wide = Self::new(self.count, limit, budget)?;
        for (index, cell) in (0..self.count).zip(wide.bytes.chunks_exact_mut(Self::width(limit))) {
            if index.is_multiple_of(HUGE_PAGE) {
                budget.check()?;
            }
            let Some(value) = self.get(index) else { continue };
            match cell.len() {
                2 => cell.copy_from_slice(&(value as u16).to_ne_bytes()),
                _ => cell.copy_from_slice(&value.to_ne_bytes()),
            }
        }
        Ok(wide)
    }
}

/// The code for one table, with the memory whose addresses it holds.
pub(crate) struct Filler<'a> {
    code: Code,
    mode: Mode,
    machine: &'a mut Machine,
    axes: &'a [Axis],
    cells: &'a mut Cells,
    marks: Marks,
    paused_at: Option<[i64; MAX_AXES]>,
    /// Whether no group of options is looked at afresh in a loop.
    pub(crate) all_slide: bool,
    /// Whether it keeps sets of lines, which may take half as much memory as the cells.
    pub(crate) keeps_lines: bool,
}

impl<'a> Filler<'a> {
    /// The `axes` are in the order of `cells`, the outermost first, and there are under 2³² cells.
    /// The lines of the `wasteful` groups are not kept.
    pub(crate) fn new(
        rules: &Rules,
        rule: Id,
        mode: Mode,
        (axes, cells): (&'a [Axis], &'a mut Cells),
        wasteful: &[usize],
        machine: &'a mut Machine,
        budget: &Budget,
    ) -> Emitted<Self> {
        let count: i64 = axes.iter().map(|axis| axis.size).product();
        assert!(cells.count == count as usize && count < u32::MAX.into());
        // The XOR of values stays below the next power of two, and the mex may be one more.
        let stamps = vec![u32::MAX; cells.limit.next_power_of_two() as usize + 1];
        machine.counts = Counts::new(stamps.len() - 1);
        let table = Table {
            rule,
            axes,
            limit: cells.limit,
            wasteful,
            starts: None,
            previous: None,
            checks_last: false,
        };
        let (mut code, mut all_slide, mut keeps_lines) = (Code::new()?, false, false);
        code.define(|builder| {
            (all_slide, keeps_lines) =
                Emitter::new(builder, (rules, rule), mode, Target::Table(table), machine, budget)
                    .row(table)?;
            Ok(())
        })?;
        let marks = Marks { stamps, lines: LineSets::default() };
        Ok(Self {
            code,
            mode,
            machine,
            axes,
            cells,
            marks,
            paused_at: None,
            all_slide,
            keeps_lines,
        })
    }

    /// A group of options whose lines have turned out not to be worth keeping.
    pub(crate) fn wasteful(&self) -> Option<usize> {
        self.marks.lines.wasteful
    }

    /// Fills cells from the cursor on, which must be in the table. It pauses after `fuel` cells, or
    /// about as many turns of loops.
    pub(crate) fn run(&mut self, cursor: &mut Cursor, fuel: i64) -> Stretch {
        assert!(fuel > 0);
        assert!(
            self.axes
                .iter()
                .all(|axis| (axis.low..axis.low + axis.size).contains(&cursor.at[axis.argument]))
        );
        let (top, along) = (self.machine.top, self.axes[self.axes.len() - 1].argument);
        let first = cursor.at[along];
        // The windows slide on only from a cell that was finished, along its row.
        if self.paused_at != Some(cursor.at) {
            self.machine.counts.clear();
        }
        (cursor.fuel, cursor.turns) = (fuel, 0);
        cursor.starts =
            [self.cells.bytes.as_mut_ptr() as i64, self.marks.stamps.as_mut_ptr() as i64];
        (cursor.marks, cursor.cells) = (&raw mut self.marks as i64, &raw const *self.cells as i64);
        // SAFETY: the code uses the addresses of the arena, cells and marks, which this borrows or
        // owns. It checks each index against the axes, and the cursor starts within them.
        let status = unsafe { self.code.entry(0)(self.machine, std::ptr::from_mut(cursor).cast()) };
        self.machine.top = top;
        self.paused_at = (status == Status::Paused as i64).then_some(cursor.at);
        let paid = if self.mode == Mode::Grundy { fuel - cursor.fuel } else { 0 };
        Stretch {
            status: [Status::Paused, Status::Unknown, Status::TooLarge][status as usize],
            cells: cursor.at[along].abs_diff(first),
            turns: (cursor.turns + paid).max(0) as u64,
            helper_steps: std::mem::take(&mut self.machine.helper_steps),
        }
    }
}
