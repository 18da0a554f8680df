//! The connected regions of a rectangle of cells.

use std::ops::Range;

/// Finds the regions of a board one after the other, in the order of their first cells.
///
/// Each row is followed by a wall. A small board is the bits of one number, on which a region grows
/// in all directions at once; a large one is searched cell by cell.
#[derive(Default)]
pub struct RegionFinder {
    /// The length of a row, with its wall.
    stride: usize,
    small: Option<Bits>,
    /// For each cell of a large board: [`WALL`], [`OPEN`], or the number of its region.
    marks: Vec<u32>,
    region: u32,
    /// No cell before this one is open.
    next: usize,
    pending: Vec<usize>,
}

/// The cells of a small board that are no wall, those that are in no region yet, and those of the
/// present region.
#[derive(Clone, Copy)]
struct Bits {
    all: u128,
    open: u128,
    region: u128,
}

const WALL: u32 = 0;
const OPEN: u32 = 1;

impl RegionFinder {
    /// Takes `rows` of this `width`.
    #[inline]
    pub fn start<'a, T: PartialEq + 'a>(
        &mut self,
        width: usize,
        rows: impl ExactSizeIterator<Item = &'a [T]>,
        wall: &T,
    ) {
        (self.stride, self.region, self.next, self.small) = (width + 1, OPEN, 0, None);
        if self.stride <= u64::BITS as usize && rows.len() * self.stride <= u128::BITS as usize {
            let bits = |row: &[T]| {
                row.iter().rfold(0u64, |bits, cell| bits << 1 | u64::from(cell != wall))
            };
            let placed =
                rows.enumerate().map(|(y, row)| u128::from(bits(row)) << (y * self.stride));
            let all = placed.fold(0, |all, row| all | row);
            self.small = Some(Bits { all, open: all, region: 0 });
            return;
        }
        self.marks.clear();
        for row in rows {
            self.marks.extend(row.iter().map(|cell| if cell == wall { WALL } else { OPEN }));
            self.marks.push(WALL);
        }
    }

    /// Moves on to the next region, and gives the rows and the columns that it spans.
    pub fn next_region(&mut self) -> Option<[Range<usize>; 2]> {
        let stride = self.stride;
        let Some(Bits { open, region, .. }) = &mut self.small else { return self.next_of_large() };
        (*open != 0).then_some(())?;
        let mut grown = *open & open.wrapping_neg();
        while std::mem::replace(region, grown) != grown {
            // A carry runs along the open cells after each cell of the region.
            let along = open.wrapping_add(grown) ^ *open;
            grown = (grown | along | grown >> 1 | grown << stride | grown >> stride) & *open;
        }
        *open ^= grown;
        let top = grown.trailing_zeros() as usize / stride;
        let (mut rest, mut columns, mut bottom) = (grown >> (top * stride), 0, top);
        while rest != 0 {
            (columns, rest, bottom) = (columns | rest as u64, rest >> stride, bottom + 1);
        }
        columns &= (1 << (stride - 1)) - 1;
        Some([top..bottom, columns.trailing_zeros() as usize..columns.ilog2() as usize + 1])
    }

    fn next_of_large(&mut self) -> Option<[Range<usize>; 2]> {
        self.next += self.marks[self.next..].iter().position(|&mark| mark == OPEN)?;
        self.region += 1;
        self.marks[self.next] = self.region;
        let (y, x) = (self.next / self.stride, self.next % self.stride);
        let [mut ys, mut xs] = [y..y, x..x];
        self.pending.push(self.next);
        while let Some(cell) = self.pending.pop() {
            let (y, x) = (cell / self.stride, cell % self.stride);
            (ys.end, xs.start, xs.end) = (ys.end.max(y + 1), xs.start.min(x), xs.end.max(x + 1));
            for next in
                [cell.wrapping_sub(self.stride), cell.wrapping_sub(1), cell + 1, cell + self.stride]
            {
                if let Some(mark @ &mut OPEN) = self.marks.get_mut(next) {
                    *mark = self.region;
                    self.pending.push(next);
                }
            }
        }
        Some([ys, xs])
    }

    /// Whether the present region has this cell.
    #[inline]
    pub fn has(&self, y: usize, x: usize) -> bool {
        let cell = y * self.stride + x;
        self.small
            .map_or_else(|| self.marks[cell] == self.region, |bits| bits.region >> cell & 1 == 1)
    }

    /// Whether it is quick to tell that no other region has a cell in these rows and columns.
    #[inline]
    pub fn is_alone(&self, ys: &Range<usize>, xs: &Range<usize>) -> bool {
        self.small.is_some_and(|Bits { all, region, .. }| {
            let (others, columns) = (all ^ region, (1u64 << xs.end) - (1 << xs.start));
            ys.clone().all(|y| (others >> (y * self.stride)) as u64 & columns == 0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells of each region of `rows`, after a check of its rectangle.
    fn regions(rows: &[Vec<bool>]) -> Vec<Vec<(usize, usize)>> {
        let (mut finder, mut found) = (RegionFinder::default(), Vec::new());
        finder.start(rows[0].len(), rows.iter().map(|row| &row[..]), &false);
        while let Some([ys, xs]) = finder.next_region() {
            let all = || (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (y, x)));
            let cells = Vec::from_iter(all().filter(|&(y, x)| finder.has(y, x)));
            let columns = || cells.iter().map(|cell| cell.1);
            assert_eq!(ys, cells[0].0..cells[cells.len() - 1].0 + 1);
            assert_eq!(xs, columns().min().unwrap()..columns().max().unwrap() + 1);
            let within = all().filter(|&(y, x)| rows[y][x] && ys.contains(&y) && xs.contains(&x));
            assert!(!finder.is_alone(&ys, &xs) || within.count() == cells.len());
            found.push(cells);
        }
        found
    }

    #[test]
    fn a_small_board_has_the_regions_that_it_has_with_many_walls_below() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let width = rng.usize(1..=if round % 9 == 0 { 63 } else { 11 });
            let height = rng.usize(1..=128 / (width + 1));
            let mut row = |_| Vec::from_iter((0..width).map(|_| rng.u8(..5) > 1));
            let mut rows = Vec::from_iter((0..height).map(&mut row));
            let small = regions(&rows);
            rows.resize(130, vec![false; width]);
            assert_eq!(small, regions(&rows));
        }
    }
}
