//! How the cells of a rectangle lie in bits, and its neighbours, regions and symmetries.
//!
//! A line runs along the longer side, and one unused bit follows it. So a step in any direction is
//! a shift, and a step off the board lands on no cell.

use super::bits::Bits;

/// A board: for each kind of cell that its game knows, the set of those cells.
pub(crate) type Board<B, const N: usize> = [B; N];

/// All the cells of `board`.
#[inline]
pub(crate) fn union<B: Bits, const N: usize>(board: &Board<B, N>) -> B {
    board.iter().fold(B::NONE, |all, &layer| all | layer)
}

/// The number of bits that a rectangle takes.
pub(super) fn bits_for(rows: u64, columns: u64) -> u64 {
    rows.min(columns).saturating_mul(rows.max(columns).saturating_add(1))
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(crate) struct Grid<B> {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// The shift that leads one cell down.
    pub(crate) down: u32,
    /// The shift that leads one cell to the right.
    pub(crate) right: u32,
    lines: u32,
    stride: u32,
    first_line: B,
    line_starts: B,
}

impl<B: Bits> Grid<B> {
    /// A rectangle that takes fewer than `B::BITS - 1` bits.
    pub(crate) fn new(rows: u32, columns: u32) -> Self {
        let (lines, stride) = (rows.min(columns), rows.max(columns) + 1);
        let (down, right) = if rows <= columns { (stride, 1) } else { (1, stride) };
        let first_line = (0..stride - 1).fold(B::NONE, |line, cell| line | B::only(cell));
        let line_starts = (0..lines).fold(B::NONE, |starts, line| starts | B::only(line * stride));
        Self { rows, columns, down, right, lines, stride, first_line, line_starts }
    }

    #[inline]
    pub(crate) fn cell(&self, row: u32, column: u32) -> B {
        B::only(row * self.down + column * self.right)
    }

    /// `cells` row by row and column by column, on a board with no side over 32. Bit `i` of a row is
    /// its cell in column `i`, and so for a column.
    #[inline]
    pub(crate) fn rows_and_columns(&self, cells: B) -> [[u32; 32]; 2] {
        let (mut along, mut across) = ([0; 32], [0; 32]);
        for (place, line) in (0..self.lines).zip(&mut along) {
            *line = (cells >> (place * self.stride) & self.first_line).low_word();
            u64::from(*line)
                .cells()
                .for_each(|cell| across[cell.lowest() as usize % 32] |= 1 << place);
        }
        if self.right == 1 { [along, across] } else { [across, along] }
    }

    /// The row and column of `cell`, counted from 0.
    pub(super) fn place(&self, cell: B) -> (u32, u32) {
        let (line, along) = (cell.lowest() / self.stride, cell.lowest() % self.stride);
        if self.right == 1 { (line, along) } else { (along, line) }
    }

    /// The cells next to any of `cells`. Some may be off the board.
    #[inline]
    pub(crate) fn beside(&self, cells: B) -> B {
        cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    /// The cells of `open` that are next to those of `cells` in it, or straight on along a line,
    /// which the carry of an addition finds.
    #[inline]
    pub(crate) fn through(&self, cells: B, open: B) -> B {
        (self.beside(cells & open) | open.plus(cells & open) ^ open) & open
    }

    /// The shifts of a queen's four lines.
    pub(crate) fn queen_steps(&self) -> [u32; 4] {
        [1, self.stride - 1, self.stride, self.stride + 1]
    }

    /// `seed` and all that `spread` reaches from it.
    #[inline]
    pub(crate) fn flood(seed: B, spread: impl Fn(B) -> B) -> B {
        let mut reached = seed;
        loop {
            let further = reached | spread(reached);
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }

    /// The first bit of the line that holds `cell`.
    #[inline]
    fn line_start(&self, cell: u32) -> u32 {
        cell + (self.line_starts << (B::BITS - 1 - cell)).highest() - (B::BITS - 1)
    }

    /// `cells` with the lines in the opposite order, and all the lines laid on the first.
    #[inline]
    fn flipped(&self, mut cells: B) -> (B, B) {
        let (mut flipped, mut shadow) = (B::NONE, B::NONE);
        for _ in 0..self.lines {
            let line = cells & self.first_line;
            (flipped, shadow) = (flipped << self.stride | line, shadow | line);
            cells = cells >> self.stride;
        }
        (flipped, shadow)
    }

    /// A board that has some cell, its half turn and its two mirror images, all in the corner.
    #[inline]
    pub(crate) fn images<const N: usize>(&self, board: &Board<B, N>) -> [Board<B, N>; 4] {
        let (cells, flips) = (union(board), board.map(|layer| self.flipped(layer)));
        let (flipped, shadow) = (flips.map(|flip| flip.0), union(&flips.map(|flip| flip.1)));
        let (top, bottom) = (self.line_start(cells.lowest()), self.line_start(cells.highest()));
        let last = (self.lines - 1) * self.stride;
        let both_ways = |board: &Board<B, N>, top: u32, bottom: u32| {
            let (first, last) = (top + shadow.lowest(), bottom + shadow.highest());
            let turned = board.map(|layer| layer.reversed() >> (B::BITS - 1 - last));
            (board.map(|layer| layer >> first), turned)
        };
        let (plain, turned) = both_ways(board, top, bottom);
        let (mirrored, turned_mirror) = both_ways(&flipped, last - bottom, last - top);
        [plain, turned, mirrored, turned_mirror]
    }

    /// The image of `board` that stands for all four.
    #[inline]
    pub(crate) fn folded<const N: usize>(&self, board: &Board<B, N>) -> Board<B, N> {
        let [a, b, c, d] = self.images(board);
        a.min(b).min(c.min(d))
    }

    /// How many lines `cells`, which are in the corner, take up, and how much of their length.
    pub(crate) fn extent(&self, cells: B) -> [u32; 2] {
        [cells.highest() / self.stride + 1, self.flipped(cells).1.highest() + 1]
    }

    /// `board`, which is in the corner, with rows for columns, if that fits.
    pub(crate) fn transposed<const N: usize>(&self, board: &Board<B, N>) -> Option<Board<B, N>> {
        let turn = |layer: B| {
            layer.cells().fold(B::NONE, |turned, cell| {
                let (row, column) = self.place(cell);
                turned | self.cell(column, row)
            })
        };
        (self.extent(union(board))[1] <= self.lines).then(|| board.map(turn))
    }
}
