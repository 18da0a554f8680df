//! The arrays that bytecode reads and writes: the heap's words, and a table's stamps and cells.

/// A part of the [`Memory`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the fields of the memory")]
pub enum Region {
    Words,
    Stamps,
    Cells,
}

/// Three regions, each of a length that is a power of two.
pub struct Memory<'a> {
    /// Lists and counters.
    pub words: &'a mut [i64],
    /// Marks of the values that have been seen.
    pub stamps: &'a mut [i64],
    /// The bytes of a table of unsigned numbers, in the machine's order.
    pub cells: &'a mut [u8],
    /// The bytes of one of those: 1, 2, 4 or 8.
    pub cell_bytes: usize,
}

/// How many items each region of a [`Memory`] holds, and the bytes of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// In the order of the [`Region`]s.
    pub items: [usize; 3],
    /// 1, 2, 4 or 8.
    pub cell_bytes: usize,
}

impl Memory<'_> {
    /// Its sizes.
    ///
    /// # Panics
    /// If one is not as it should be.
    #[inline]
    pub fn sizes(&self) -> Sizes {
        assert!(matches!(self.cell_bytes, 1 | 2 | 4 | 8));
        let cells = self.cells.len() >> self.cell_bytes.trailing_zeros();
        let items = [self.words.len(), self.stamps.len(), cells];
        assert!(items.iter().all(|count| count.is_power_of_two()));
        Sizes { items, cell_bytes: self.cell_bytes }
    }

    /// A shorter borrow of this memory.
    #[inline]
    pub fn reborrow(&mut self) -> Memory<'_> {
        Memory { words: self.words, stamps: self.stamps, cells: self.cells, ..*self }
    }

    /// The cell at `index`.
    #[inline]
    pub fn cell(&self, index: usize) -> i64 {
        match self.cell_bytes {
            1 => self.cells[index].into(),
            2 => u16::from_ne_bytes(self.cells.as_chunks().0[index]).into(),
            4 => u32::from_ne_bytes(self.cells.as_chunks().0[index]).into(),
            _ => i64::from_ne_bytes(self.cells.as_chunks().0[index]),
        }
    }

    /// Gives the cell at `index` as much of `value` as fits.
    #[inline]
    pub fn set_cell(&mut self, index: usize, value: i64) {
        match self.cell_bytes {
            1 => self.cells[index] = value as u8,
            2 => self.cells.as_chunks_mut().0[index] = (value as u16).to_ne_bytes(),
            4 => self.cells.as_chunks_mut().0[index] = (value as u32).to_ne_bytes(),
            _ => self.cells.as_chunks_mut().0[index] = value.to_ne_bytes(),
        }
    }
}

/// The number of every helper is below this.
pub const HELPERS: usize = 18;

/// Does for code what it has no instruction for.
pub trait Host {
    /// Gives the help of this number.
    fn help(&mut self, memory: Memory<'_>, helper: u32, operands: [i64; 4]) -> i64;
}
