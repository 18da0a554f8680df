//! A comb: options at fixed distances from each cell of a row.
//!
//! The teeth that reach far back are read for a block of cells at once, since those lie side by
//! side in memory. Only the near ones are read cell by cell.

use std::ops::Range;

use outplay_bytecode::Memory;
use pulp::Arch;

use super::block::{BLOCK, Gather, Marks, Sets, Target, bit, held};
use super::{Goal, Layout};
use crate::heap::Store;
use crate::word::{Made, Signal, Word};

/// In a narrow table, the teeth that reach back this far are read for so many cells at once.
const SHORT_BLOCK: usize = 8;

/// The bit of a lost option, among those of fates.
const LOST: u64 = 1;

/// Where a tooth leads, from each cell `x` of a row.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The index at which the row of its options starts, and whether that has been swept.
    pub(super) row: i64,
    pub(super) is_earlier_row: bool,
    /// How far the option is before `x`.
    pub(super) distance: i64,
    /// The least `x` at which it is a move.
    pub(super) from: i64,
    /// The value of a game beside it.
    pub(super) term: u32,
    /// Whether it is the second position in the sum of the tooth before.
    pub(super) is_partner: bool,
}

struct Tooth {
    target: Target,
    from: i64,
    /// The `x` at which it is in the table.
    inside: Range<i64>,
    /// For how many cells it is known before the first of them is.
    ahead: i64,
}

#[derive(Default)]
pub(super) struct Teeth {
    all: Vec<Tooth>,
    /// The teeth that are moves throughout a block, by how many cells they are read for at once,
    /// and the numbers of the others. That holds for the blocks that end by `sorted_until`.
    far: Vec<Target>,
    middle: Vec<Target>,
    near: Vec<Target>,
    unsure: Vec<usize>,
    sorted_until: i64,
    /// The `x` of the cells of the present block, and of the present short one.
    block: Range<i64>,
    short_block: Range<i64>,
    /// What their teeth hold in a narrow table, and what the far ones hold in any other.
    sets: Sets<BLOCK>,
    short_sets: Sets<SHORT_BLOCK>,
    marks: Marks,
    arch: Arch,
}

impl Teeth {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.unsure.clear();
        (self.block, self.sorted_until) = (0..0, i64::MIN);
    }

    pub(super) fn add(&mut self, layout: &Layout, reach: Reach, store: &mut Store) {
        let Reach { row, is_earlier_row, distance, from, term, is_partner } = reach;
        let along = layout.plane_at(row as usize).axes.last().expect("a row has an axis");
        let first = along.low.saturating_add(distance);
        let target = Target { origin: row.wrapping_sub(first), partner: None, term };
        let ahead = match layout.is_narrow() || term == 0 && layout.cell_bytes() <= 2 {
            true if is_earlier_row => i64::MAX,
            true => distance,
            false => 0,
        };
        let (room, inside) = (self.all.capacity(), first..first.saturating_add(along.size));
        if let Some(last) = self.all.last_mut().filter(|_| is_partner) {
            last.target.partner = Some(target.origin);
            last.inside = last.inside.start.max(inside.start)..last.inside.end.min(inside.end);
            last.ahead = last.ahead.min(ahead);
            return;
        }
        self.unsure.push(self.all.len());
        self.all.push(Tooth { target, from, inside, ahead });
        self.sorted_until = i64::MIN;
        store.bytes += (self.all.capacity() - room) * 2 * size_of::<Tooth>();
    }

    /// Reads the options of the cell at `x`. In a narrow table it gives a bit for each value. In
    /// any other they go to the marks, or get the stamp `now`.
    #[inline]
    pub(super) fn read(
        &mut self,
        (layout, memory): (&Layout, &mut Memory<'_>),
        [x, now]: [Word; 2],
        store: &mut Store,
    ) -> Made<u64> {
        if !self.block.contains(&x) {
            store.steps += self.read_block(layout, memory.cells, x);
        }
        store.steps += (self.near.len() + self.unsure.len()) as u64 / 2;
        let place = (x - self.block.start) as usize % BLOCK;
        if layout.is_narrow() {
            return self.read_set(layout, memory.cells, x, place);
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
        let is_known = self.marks.choose(place, layout.limit() as usize)
            && layout.value(greatest.into()).is_some();
        if is_inside && is_known { Ok(0) } else { Err(Signal::Failed) }
    }

    /// The set of the values of the options of the cell at `x`, which has this `place` in its block.
    #[inline]
    fn read_set(&mut self, layout: &Layout, cells: &[u8], x: i64, place: usize) -> Made<u64> {
        let (mut bits, mut greatest) = (self.sets.bits[place], self.sets.greatest[place]);
        let is_won = |bits: u64| layout.goal != Goal::Grundy && bits & LOST != 0;
        if is_won(bits) {
            return Ok(bits);
        }
        if !self.middle.is_empty() {
            let place = place % SHORT_BLOCK;
            if !self.short_block.contains(&x) {
                self.read_short_block(cells, x - place as i64);
            }
            bits |= self.short_sets.bits[place];
            greatest = greatest.max(self.short_sets.greatest[place]);
        }
        let is_inside = self.each_near::<1>(cells, x, |value, term| {
            bits |= bit(value as u8, term as u8);
            greatest = greatest.max(value as u8);
        });
        let is_known = is_inside && layout.value(greatest.into()).is_some();
        if is_known || is_won(bits) { Ok(bits) } else { Err(Signal::Failed) }
    }

    /// The least value from `value` on that no far tooth has for the cell that was last read.
    #[inline]
    pub(super) fn next_absent(&self, value: usize) -> usize {
        self.marks.next_absent(value)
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
        self.near.iter().for_each(|target| see(held(cells[target.index(x)]), target.term));
        let moves = self.unsure.iter().map(|&tooth| &self.all[tooth]);
        moves.filter(|tooth| tooth.from <= x).all(|&Tooth { target, ref inside, .. }| {
            if inside.contains(&x) {
                let value = held(cells[target.index(x)]);
                let other = target.partner.map_or(0, |at| held(cells[at.wrapping_add(x) as usize]));
                // The greater comes first, where it is seen if it is no value.
                see(value.max(other), value.min(other) ^ target.term);
            }
            inside.contains(&x)
        })
    }

    #[inline(never)]
    fn read_short_block(&mut self, cells: &[u8], x: i64) {
        self.short_block = x..x.saturating_add(SHORT_BLOCK as i64);
        let gather = Gather { targets: &self.middle, cells, x, stops: false };
        self.short_sets = self.arch.dispatch(gather).0;
    }

    /// Starts a block at `x` and reads its far teeth. It gives the steps that this takes.
    #[inline(never)]
    fn read_block(&mut self, layout: &Layout, cells: &[u8], x: i64) -> u64 {
        (self.block, self.short_block) = (x..x.saturating_add(BLOCK as i64), 0..0);
        let mut steps = 4 * self.middle.len();
        if self.block.end > self.sorted_until {
            self.sort(layout);
            steps += self.all.len();
        }
        if layout.is_narrow() {
            let stops = layout.goal != Goal::Grundy;
            let (sets, read) = self.arch.dispatch(Gather { targets: &self.far, cells, x, stops });
            self.sets = sets;
            return (steps + 2 * read) as u64;
        }
        self.marks.clear();
        match layout.cell_bytes() {
            1 => self.far.iter().for_each(|target| self.marks.add::<1>(cells, target.index(x))),
            _ => self.far.iter().for_each(|target| self.marks.add::<2>(cells, target.index(x))),
        }
        (steps + self.far.len() * BLOCK / 4) as u64
    }

    /// Sorts the teeth for the present block, and for as many after it as they stay the same.
    fn sort(&mut self, layout: &Layout) {
        let Self { all, far, middle, near, unsure, sorted_until, block, .. } = self;
        [&mut *far, middle, near].into_iter().for_each(Vec::clear);
        unsure.clear();
        *sorted_until = i64::MAX;
        for (number, &Tooth { target, from, ref inside, ahead }) in all.iter().enumerate() {
            let until = if from >= block.end {
                from
            } else if from > block.start || inside.start > block.start || inside.end < block.end {
                unsure.push(number);
                block.end
            } else {
                match ahead.clamp(0, BLOCK as i64) as usize {
                    BLOCK.. => far.push(target),
                    SHORT_BLOCK.. if layout.is_narrow() => middle.push(target),
                    _ if target.partner.is_some() => unsure.push(number),
                    _ => near.push(target),
                }
                inside.end
            };
            *sorted_until = until.min(*sorted_until);
        }
    }
}
