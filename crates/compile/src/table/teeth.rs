//! A comb: options at fixed distances from each cell of a row.
//!
//! The teeth that reach far back are read for a block of cells at once, since those lie side by
//! side in memory. Only the near ones are read cell by cell.

use std::ops::Range;

use outplay_bytecode::Memory;
use outplay_search::Fate;

use super::{Goal, Layout, fate_code};
use crate::heap::Store;
use crate::word::{Made, Signal, Word};

/// The cells of a block.
const BLOCK: usize = 32;

/// How many far teeth are read between two looks at whether all cells of a block are won.
const STRETCH: usize = 16;

/// The marks of one cell of a block. The padding ends a scan, and spreads the cells over the cache.
const fn marks_per_cell(cell_bytes: usize) -> usize {
    (1 << (8 * cell_bytes)) + 64
}

/// One option of each cell `x` of a row: the cell at `origin + x`, plus a game of a known value.
#[derive(Clone, Copy)]
struct Target {
    origin: i64,
    term: u32,
}

struct Tooth {
    target: Target,
    /// The least `x` at which it is a move, and those at which it is in the table.
    from: i64,
    inside: Range<i64>,
    /// Whether it is known for a whole block before the first cell of that is.
    is_far: bool,
}

#[derive(Default)]
pub(super) struct Teeth {
    all: Vec<Tooth>,
    /// The `x` of the cells of the present block.
    block: Range<i64>,
    /// The near teeth that are moves throughout the block, and the numbers of those that may not be.
    near: Vec<Target>,
    unsure: Vec<usize>,
    /// For each cell of the block and each Grundy value, `mark` if a far tooth has it.
    marks: Vec<u8>,
    mark: u8,
    /// Where the marks of the present cell are.
    present: Range<usize>,
    /// For each cell of the block, the least and the greatest code of a far tooth's fate.
    least: [u8; BLOCK],
    greatest: [u8; BLOCK],
}

impl Teeth {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.block = 0..0;
    }

    /// Adds the option that is `distance` back, in the row that starts at index `row`, `from` this
    /// `x` on. It has a `term` of this value beside it.
    pub(super) fn add(
        &mut self,
        layout: &Layout,
        [row, distance, from]: [Word; 3],
        term: u32,
        store: &mut Store,
    ) {
        let along = layout.plane_at(row as usize).axes.last().expect("a row has an axis");
        let first = along.low.saturating_add(distance);
        let target = Target { origin: row.wrapping_sub(first), term };
        let is_far = distance >= BLOCK as i64 && term == 0 && layout.cell_bytes() <= 2;
        let room = self.all.capacity();
        self.unsure.push(self.all.len());
        self.all.push(Tooth { target, from, inside: first..first.saturating_add(along.size), is_far });
        store.bytes += (self.all.capacity() - room) * size_of::<Tooth>();
    }

    /// Reads the options of the cell at `x`. Grundy values go to the marks, or get the stamp `now`.
    /// Of fates, it gives a bit for each code that matters.
    #[inline]
    pub(super) fn read(
        &mut self,
        (layout, memory): (&Layout, &mut Memory<'_>),
        [x, now]: [Word; 2],
        store: &mut Store,
    ) -> Made {
        if !self.block.contains(&x) {
            self.read_block(layout, memory.cells, x, store);
        }
        store.steps += (self.near.len() + self.unsure.len()) as u64 / 2;
        let place = (x - self.block.start) as usize;
        if layout.goal != Goal::Grundy {
            let (mut least, mut greatest) = (self.least[place], self.greatest[place]);
            let is_inside = self.each_near::<1>(memory.cells, x, |code, _| {
                least = least.min(code as u8);
                greatest = greatest.max(code as u8);
            });
            return match Word::from(least) {
                code if code == fate_code(Fate::Loss) => Ok(1 << code),
                _ if !is_inside || layout.value(greatest.into()).is_none() => Err(Signal::Failed),
                _ => Ok(1 << greatest & !1),
            };
        }

        let (ceiling, mut greatest) = (layout.ceiling() as u32, 0);
        let stamps = &mut *memory.stamps;
        let stamp = |value: u32, term: u32| {
            greatest = greatest.max(value);
            stamps[(value ^ term).min(ceiling) as usize] = now;
        };
        let is_inside = match layout.cell_bytes() {
            1 => self.each_near::<1>(memory.cells, x, stamp),
            2 => self.each_near::<2>(memory.cells, x, stamp),
            _ => self.each_near::<4>(memory.cells, x, stamp),
        };
        let length = self.marks.len() / BLOCK;
        self.present = place * length..(place + 1) * length;
        let not_values = self.marks[self.present.clone()].iter().skip(layout.limit() as usize);
        let is_known =
            layout.value(greatest).is_some() && not_values.take(3).all(|&mark| mark != self.mark);
        if is_inside && is_known { Ok(0) } else { Err(Signal::Failed) }
    }

    /// The least value from `value` on that no far tooth has for the cell that was last read.
    #[inline]
    pub(super) fn next_absent(&self, mut value: usize) -> usize {
        let marks = &self.marks[self.present.clone()];
        while let Some(eight) = marks.get(value..).and_then(<[u8]>::first_chunk) {
            let others = u64::from_le_bytes(*eight) ^ u64::from_le_bytes([self.mark; 8]);
            value += others.trailing_zeros() as usize / 8;
            if others != 0 {
                break;
            }
        }
        value
    }

    /// Gives `see` what each near option of `x` holds in a cell of `N` bytes, and its term. It says
    /// whether all were in the table.
    #[inline]
    fn each_near<const N: usize>(
        &self,
        cells: &[u8],
        x: i64,
        mut see: impl FnMut(u32, u32),
    ) -> bool {
        let cells = cells.as_chunks::<N>().0;
        let mut read = |target: Target| {
            see(held(cells[target.origin.wrapping_add(x) as usize]), target.term);
        };
        self.near.iter().copied().for_each(&mut read);
        let moves = self.unsure.iter().map(|&tooth| &self.all[tooth]);
        moves.filter(|tooth| tooth.from <= x).all(|tooth| {
            tooth.inside.contains(&x).then(|| read(tooth.target)).is_some()
        })
    }

    /// Starts a block at `x`, and reads its far teeth.
    fn read_block(&mut self, layout: &Layout, cells: &[u8], x: i64, store: &mut Store) {
        self.block = x..x.saturating_add(BLOCK as i64);
        self.near.clear();
        self.unsure.clear();
        (self.least, self.greatest) = ([u8::MAX; BLOCK], [0; BLOCK]);
        self.mark = self.mark.checked_add(1).unwrap_or_else(|| {
            self.marks.fill(0);
            1
        });
        let (is_grundy, mut steps) = (layout.goal == Goal::Grundy, 0);
        for (number, tooth) in self.all.iter().enumerate() {
            steps += 1;
            if tooth.from >= self.block.end {
                continue;
            }
            if tooth.from > x || tooth.inside.start > x || tooth.inside.end < self.block.end {
                self.unsure.push(number);
                continue;
            }
            let first = tooth.target.origin.wrapping_add(x) as usize;
            match (tooth.is_far, is_grundy, layout.cell_bytes()) {
                (false, ..) => self.near.push(tooth.target),
                (_, true, 1) => mark::<1>(&mut self.marks, self.mark, cells, first),
                (_, true, _) => mark::<2>(&mut self.marks, self.mark, cells, first),
                _ => {
                    let codes: [u8; BLOCK] = *cells[first..].first_chunk().expect("it is inside");
                    self.least = std::array::from_fn(|cell| self.least[cell].min(codes[cell]));
                    self.greatest =
                        std::array::from_fn(|cell| self.greatest[cell].max(codes[cell]));
                    if number % STRETCH == 0 && self.least == [fate_code(Fate::Loss) as u8; BLOCK] {
                        break;
                    }
                }
            }
        }
        store.steps += steps * if is_grundy { BLOCK as u64 / 4 } else { 2 };
    }
}

#[inline]
fn held<const N: usize>(cell: [u8; N]) -> u32 {
    match cell[..] {
        [only] => only.into(),
        [a, b] => u16::from_ne_bytes([a, b]).into(),
        _ => u32::from_ne_bytes(std::array::from_fn(|byte| cell[byte % N])),
    }
}

/// Marks what each cell of `N` bytes in the block from `first` on holds.
#[inline]
fn mark<const N: usize>(marks: &mut Vec<u8>, mark: u8, cells: &[u8], first: usize) {
    if marks.is_empty() {
        *marks = vec![0; BLOCK * marks_per_cell(N)];
    }
    let marks = &mut marks[..BLOCK * marks_per_cell(N)];
    let block: &[[u8; N]; BLOCK] = cells.as_chunks().0[first..].first_chunk().expect("it is inside");
    for (place, &cell) in block.iter().enumerate() {
        marks[place * marks_per_cell(N) + held(cell) as usize] = mark;
    }
}
