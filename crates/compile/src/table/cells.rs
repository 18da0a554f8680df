//! The array that holds the cells of a dense table.

use outplay_base::{Budget, Error};
use outplay_bytecode::Memory;

use super::Layout;

const HUGE_PAGE: usize = 2 << 20;

#[cfg(target_os = "linux")]
type Bytes = memmap2::MmapMut;

#[cfg(not(target_os = "linux"))]
type Bytes = Vec<u8>;

#[cfg(target_os = "linux")]
fn zeroed(length: u64) -> Result<Bytes, Error> {
    let bytes = Bytes::map_anon(length.try_into().unwrap_or(usize::MAX)).map_err(|cause| {
        let message = format!("the table of positions does not fit: {cause}");
        Error::new(outplay_base::Cause::Memory, message).advise("ask for less", &[])
    })?;
    // Options lie far apart, and with small pages most of them miss the TLB. It is only advice.
    let _ = bytes.advise(memmap2::Advice::HugePage);
    Ok(bytes)
}

#[cfg(not(target_os = "linux"))]
fn zeroed(length: u64) -> Result<Bytes, Error> {
    crate::zeroed::zeroed("the table of positions", length)
}

/// Code wants a length that is a power of two. What lies past the cells is never touched.
pub(super) struct Cells {
    bytes: Bytes,
    cell_bytes: usize,
}

impl Cells {
    /// Cells that are all unknown.
    pub(super) fn new(layout: &Layout, budget: &Budget) -> Result<Self, Error> {
        let used = layout.bytes();
        let page = HUGE_PAGE as u64;
        let length = if used > page / 4 { used.max(page) } else { used };
        let mut bytes = zeroed(length.next_power_of_two())?;
        for page in bytes[..used as usize].chunks_mut(HUGE_PAGE) {
            budget.check()?;
            page.fill(u8::MAX);
        }
        Ok(Self { bytes, cell_bytes: layout.cell_bytes() })
    }

    pub(super) fn bytes(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    #[inline]
    fn memory(&mut self) -> Memory<'_> {
        Memory {
            words: &mut [],
            stamps: &mut [],
            cells: &mut self.bytes,
            cell_bytes: self.cell_bytes,
        }
    }

    #[inline]
    pub(super) fn get(&mut self, index: usize) -> i64 {
        self.memory().cell(index)
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, held: i64) {
        self.memory().set_cell(index, held);
    }

    /// The same cells, which are laid out as `narrow`, in the `wide` layout.
    pub(super) fn widened(
        &mut self,
        narrow: &Layout,
        wide: &Layout,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut cells = Self::new(wide, budget)?;
        let shift = wide.unknown() - narrow.unknown();
        for index in 0..narrow.cells() as usize {
            if index.is_multiple_of(HUGE_PAGE) {
                budget.check()?;
            }
            let held = self.get(index);
            cells.set(index, narrow.value(held).map_or(held + shift, |value| value + wide.bias()));
        }
        Ok(cells)
    }
}
