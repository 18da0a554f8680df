//! A list of Grundy values, each in as few bytes as the largest allows.

use std::fmt::Debug;
use std::ops::BitXor;

use bytemuck::Pod;

/// An unsigned integer that holds one value.
pub(crate) trait Cell: Pod + Ord + Debug + Send + Sync + BitXor<Output = Self> {
    /// The largest value that fits.
    const LARGEST: usize;
    /// The cell for a value that fits.
    fn new(value: usize) -> Self;
    fn get(self) -> usize;
    /// Converts between this processor's order of bytes and that of files, either way.
    fn little_endian(self) -> Self;
}

macro_rules! cells {
    ($($cell:ty)*) => {$(
        impl Cell for $cell {
            const LARGEST: usize = Self::MAX as usize;

            #[inline(always)]
            fn new(value: usize) -> Self {
                value as Self
            }

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }

            fn little_endian(self) -> Self {
                self.to_le()
            }
        }
    )*};
}
cells!(u8 u16 u32 usize);

/// The values of heaps 0, 1, 2, …
#[derive(Debug)]
pub(crate) enum Values {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
    Full(Vec<usize>),
}

/// Evaluates `$body` with `$cells` bound to the vector inside `$values`, whatever its width.
macro_rules! with_cells {
    ($values:expr, $cells:ident => $body:expr) => {
        match $values {
            $crate::values::Values::Narrow($cells) => $body,
            $crate::values::Values::Medium($cells) => $body,
            $crate::values::Values::Wide($cells) => $body,
            $crate::values::Values::Full($cells) => $body,
        }
    };
}
pub(crate) use with_cells;

impl Values {
    pub(crate) fn new() -> Self {
        Self::Narrow(Vec::new())
    }

    /// No values yet, in cells of `width` bytes, if there are such cells.
    pub(crate) fn of_width(width: u64) -> Option<Self> {
        let all =
            [Self::new(), Self::Medium(Vec::new()), Self::Wide(Vec::new()), Self::Full(Vec::new())];
        all.into_iter().find(|values| values.width() == width)
    }

    pub(crate) fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    pub(crate) fn get(&self, heap: usize) -> usize {
        with_cells!(self, cells => cells[heap].get())
    }

    /// The bytes that one value takes.
    pub(crate) fn width(&self) -> u64 {
        match self {
            Self::Narrow(_) => 1,
            Self::Medium(_) => 2,
            Self::Wide(_) => 4,
            Self::Full(_) => size_of::<usize>() as u64,
        }
    }

    /// The largest of the first `count` values.
    pub(crate) fn largest(&self, count: usize) -> usize {
        with_cells!(self, cells => cells[..count].iter().copied().max().map_or(0, Cell::get))
    }

    /// Appends `value`, after widening every cell if it does not fit.
    pub(crate) fn push(&mut self, value: usize) {
        while !with_cells!(self, cells => try_push(cells, value)) {
            *self = match self {
                Self::Narrow(cells) => Self::Medium(widened(cells)),
                Self::Medium(cells) => Self::Wide(widened(cells)),
                Self::Wide(cells) => Self::Full(widened(cells)),
                Self::Full(_) => unreachable!("every value fits the widest cell"),
            };
        }
    }
}

fn try_push<T: Cell>(cells: &mut Vec<T>, value: usize) -> bool {
    let fits = value <= T::LARGEST;
    if fits {
        cells.push(T::new(value));
    }
    fits
}

fn widened<T: Cell, U: Cell>(cells: &[T]) -> Vec<U> {
    cells.iter().map(|cell| U::new(cell.get())).collect()
}
