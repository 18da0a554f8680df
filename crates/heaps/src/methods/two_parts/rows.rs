//! Rows of a byte for each heap, of which only the recent end is kept.

use std::ops::Range;

use crate::vector::LINE;

/// Room for this many heaps beyond those in use, at least, so that sliding is seldom needed.
const SLACK: usize = 1 << 13;

#[derive(Debug)]
pub(super) struct Rows {
    /// The rows, one after another, `stride` bytes each.
    bytes: Vec<u8>,
    stride: usize,
    /// The heaps whose bytes are written. The first is at the start of each row.
    heaps: Range<usize>,
}

impl Rows {
    /// This many rows, with room for `span` heaps at a time.
    pub(super) fn new(count: usize, span: usize) -> Self {
        // An odd number of cache lines keeps the rows from crowding into the same cache sets.
        let stride = LINE * ((2 * span + SLACK).div_ceil(LINE) | 1);
        Self { bytes: vec![0; count * stride], stride, heaps: 0..0 }
    }

    /// Whether `span` heaps at a time leave enough room to slide.
    pub(super) fn have_room_for(&self, span: usize) -> bool {
        span + span / 4 <= self.stride
    }

    #[inline(always)]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline(always)]
    pub(super) fn each_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.bytes.chunks_exact_mut(self.stride)
    }

    /// Where the byte of `heap` is in a row.
    #[inline(always)]
    pub(super) fn place(&self, heap: usize) -> usize {
        heap - self.heaps.start
    }

    /// How far it is from a heap's byte in the first row to that in `row` of the heap
    /// `distance` before.
    pub(super) fn offset(&self, row: usize, distance: usize) -> isize {
        (row * self.stride) as isize - distance as isize
    }

    /// Moves on to the `wanted` heaps, and returns those that the caller must now write.
    pub(super) fn advance(&mut self, wanted: Range<usize>) -> Range<usize> {
        if !self.heaps.contains(&wanted.start) {
            self.heaps = wanted.start..wanted.start;
        } else if wanted.end > self.heaps.start + self.stride {
            let kept = self.place(wanted.start)..self.place(self.heaps.end);
            self.each_mut().for_each(|row| row.copy_within(kept.clone(), 0));
            self.heaps.start = wanted.start;
        }
        let missing = self.heaps.end..self.heaps.end.max(wanted.end);
        self.heaps.end = missing.end;
        missing
    }

    /// Forgets the heaps from `end` on.
    pub(super) fn truncate(&mut self, end: usize) {
        self.heaps.end = self.heaps.end.min(end).max(self.heaps.start);
    }
}
