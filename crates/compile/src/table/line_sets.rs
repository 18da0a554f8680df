//! The sets of the values on a table's lines.
//!
//! The next cell on a line mostly has the same far end, and one more option. The cells of one line
//! all leave the same remainder when divided by its step, and a sweep is done with that line before
//! it comes to the next of that remainder. So each group of options has one set for each remainder.

use outplay_bytecode::Memory;

use super::Layout;

/// Putting a cell's value into a set takes as long as this many steps of a plain scan.
const READ_COST: i64 = 4;

/// The steps that a group may waste, beside one for each cell.
const FIRST_CREDIT: i64 = 1 << 16;

/// The sets may take this much besides half of what the cells do.
const SPARE_BYTES: u64 = 16 << 20;

/// Evenly spaced cells.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) first: i64,
    pub(super) step: i64,
    pub(super) length: i64,
}

/// The values of the first `length` cells from a line's far end.
#[derive(Clone, Copy, Default)]
struct Set {
    far: u32,
    is_ascending: bool,
    length: u32,
    /// A bit for each value below 64.
    least: u64,
}

/// The lines of one group of options.
struct Group {
    sets: Vec<Set>,
    /// For each set, the bits of its greater values, unless the table is narrow.
    greater: Vec<Vec<u64>>,
    /// The steps that its sets may still waste. Lines that are never met again use it up.
    credit: i64,
}

#[derive(Default)]
pub(super) struct LineSets {
    groups: Vec<Group>,
    bytes: u64,
    /// The values on the lines that were recalled for the cell at `now`.
    union: Vec<u64>,
    now: i64,
}

fn most_bytes(layout: &Layout) -> u64 {
    SPARE_BYTES + layout.bytes() / 2
}

impl LineSets {
    /// Adds the values on `line` to those of the cell at `now`, and gives a bit for each below 64.
    /// It declines if one of them is unknown, or if keeping the lines of this `group` has not paid.
    #[inline]
    pub(super) fn recall(
        &mut self,
        (layout, memory): (&Layout, &Memory<'_>),
        group: usize,
        now: i64,
        Line { first, step, length }: Line,
    ) -> Option<u64> {
        if self.groups.get(group).is_none_or(|own| own.credit < 0 || own.sets.is_empty()) {
            self.open(layout, group, step.unsigned_abs())?;
        }
        let last = first + (length - 1) * step;
        let (far, step) =
            if first.abs_diff(now) > last.abs_diff(now) { (first, step) } else { (last, -step) };
        let Group { sets, greater, credit } = &mut self.groups[group];
        let remainder = (far as u32 % sets.len() as u32) as usize;
        let (set, mut greater) = (&mut sets[remainder], greater.get_mut(remainder));
        if (set.far, set.is_ascending) != (far as u32, step > 0) || set.length > length as u32 {
            *set = Set { far: far as u32, is_ascending: step > 0, ..Set::default() };
            greater.iter_mut().for_each(|words| words.clear());
        }
        *credit += i64::from(set.length) - READ_COST * (length - i64::from(set.length));
        for taken in i64::from(set.length)..length {
            let value = layout.value(memory.cell((far + taken * step) as usize))? as usize;
            match (value / 64, &mut greater) {
                (word @ 1.., Some(words)) => {
                    if words.len() < word {
                        let room = words.capacity();
                        words.resize(word, 0);
                        self.bytes += ((words.capacity() - room) * size_of::<u64>()) as u64;
                        *credit = if self.bytes > most_bytes(layout) { -1 } else { *credit };
                    }
                    words[word - 1] |= 1 << (value % 64);
                }
                _ => set.least |= 1 << value,
            }
            set.length += 1;
        }
        if let Some(words) = greater {
            if std::mem::replace(&mut self.now, now) != now {
                self.union.clear();
            }
            self.union.resize(self.union.len().max(1 + words.len()), 0);
            self.union[0] |= set.least;
            self.union[1..].iter_mut().zip(&*words).for_each(|(union, bits)| *union |= bits);
        }
        Some(set.least)
    }

    /// Makes so many `sets` for a `group` that has none, unless it has been given up or they would
    /// not fit.
    #[inline(never)]
    fn open(&mut self, layout: &Layout, group: usize, sets: u64) -> Option<()> {
        let new = || Group { sets: vec![], greater: vec![], credit: FIRST_CREDIT + layout.cells() };
        self.groups.resize_with(self.groups.len().max(group + 1), new);
        let (own, wide) = (&mut self.groups[group], if layout.is_narrow() { 0 } else { sets });
        let bytes =
            self.bytes + sets * size_of::<Set>() as u64 + wide * size_of::<Vec<u64>>() as u64;
        (own.credit >= 0 && bytes <= most_bytes(layout)).then_some(())?;
        self.bytes = bytes;
        own.sets = vec![Set::default(); sets as usize];
        own.greater = vec![Vec::new(); wide as usize];
        Some(())
    }

    /// A bit for each value on the lines that were recalled for the cell at `now`.
    pub(super) fn union(&self, now: i64) -> &[u64] {
        if self.now == now { &self.union } else { &[] }
    }
}
