//! The sets of the values on a table's lines.
//!
//! A line is known by its group of options, its step, and the end that is farther from the cell
//! being filled. The next cell on it mostly has the same far end and one more option.

use foldhash::HashMap;

use outplay_bytecode::Memory;

use super::Layout;

/// What a line's place in a map is taken to cost.
const ENTRY_BYTES: usize = 96;

/// Putting a cell's value into a set takes as long as this many steps of a plain scan.
const READ_COST: i64 = 4;

/// The steps that a group may waste, beside one for each cell.
const FIRST_CREDIT: i64 = 1 << 16;

/// The sets may take this much besides half of what the cells do.
const SPARE_BYTES: usize = 16 << 20;

/// The values of the first `length` cells from a line's far end.
#[derive(Default)]
struct Set {
    length: i64,
    bits: Vec<u64>,
}

/// The lines of one group of options.
struct Group {
    sets: HashMap<(i64, i64), Set>,
    /// The steps that its sets may still waste. Lines that are never met again use it up.
    credit: i64,
}

#[derive(Default)]
pub(super) struct LineSets {
    groups: Vec<Group>,
    bytes: usize,
    /// The values on the lines that were recalled for the cell at `now`.
    union: Vec<u64>,
    now: i64,
}

impl LineSets {
    /// Adds the values of the `length` evenly spaced cells from one of the `ends` to the other to
    /// those of the cell at `now`, and gives a bit for each below 64. It declines if one of them
    /// is unknown, or if keeping the lines of this `group` has not paid.
    pub(super) fn recall(
        &mut self,
        (layout, memory): (&Layout, &Memory<'_>),
        group: usize,
        now: i64,
        mut ends: [i64; 2],
        length: i64,
    ) -> Option<u64> {
        while self.groups.len() <= group {
            self.groups
                .push(Group { sets: HashMap::default(), credit: FIRST_CREDIT + layout.cells() });
        }
        if self.groups[group].credit < 0 {
            return None;
        }
        if self.bytes > SPARE_BYTES + layout.bytes() / 2 {
            self.groups.iter_mut().for_each(|group| group.sets = HashMap::default());
            self.bytes = 0;
        }
        ends.sort_by_key(|end| end.abs_diff(now));
        let ([near, far], Group { sets, credit }) = (ends, &mut self.groups[group]);
        let step = (near - far) / (length - 1);
        let set = sets.entry((far, step)).or_insert_with(|| {
            self.bytes += ENTRY_BYTES;
            Set::default()
        });
        if set.length > length {
            set.bits.clear();
            set.length = 0;
        }
        *credit += set.length - READ_COST * (length - set.length);
        while set.length < length {
            let value = layout.value(memory.cell((far + set.length * step) as usize))? as usize;
            if set.bits.len() <= value / 64 {
                let room = set.bits.capacity();
                set.bits.resize(value / 64 + 1, 0);
                self.bytes += (set.bits.capacity() - room) * size_of::<u64>();
            }
            set.bits[value / 64] |= 1 << (value % 64);
            set.length += 1;
        }

        if std::mem::replace(&mut self.now, now) != now {
            self.union.clear();
        }
        self.union.resize(self.union.len().max(set.bits.len()), 0);
        self.union.iter_mut().zip(&set.bits).for_each(|(union, bits)| *union |= bits);
        set.bits.first().copied()
    }

    /// A bit for each value on the lines that were recalled for the cell at `now`.
    pub(super) fn union(&self, now: i64) -> &[u64] {
        if self.now == now { &self.union } else { &[] }
    }
}
