//! Rows of bits that are held in vector registers.

use bytemuck::Pod;

/// The bytes in one [`Simd::Line`].
pub(crate) const LINE: usize = 64;

/// What an instruction set can do with [`LINE`] bytes.
pub(crate) trait Simd: Copy {
    type Line: Pod;

    fn or(self, a: Self::Line, b: Self::Line) -> Self::Line;

    fn and(self, a: Self::Line, b: Self::Line) -> Self::Line;

    /// Whether every bit is set.
    fn is_full(self, line: Self::Line) -> bool;

    /// Moves bit i of each byte to bit i ⊕ `addend`, which is below 8.
    fn nim_add(self, line: Self::Line, addend: usize) -> Self::Line;
}

/// `N` lines of bits.
#[derive(Clone, Copy)]
pub(crate) struct Bits<S: Simd, const N: usize> {
    simd: S,
    lines: [S::Line; N],
}

impl<S: Simd, const N: usize> Bits<S, N> {
    #[inline(always)]
    pub(crate) fn empty(simd: S) -> Self {
        Self { simd, lines: [bytemuck::Zeroable::zeroed(); N] }
    }

    /// Adds the bits of `items` from `start` on.
    #[inline(always)]
    pub(crate) fn include<T: Pod>(&mut self, items: &[T], start: usize) {
        let count = N * LINE / size_of::<T>();
        // In this form the check is one comparison, where a loop reads the same items many times.
        assert!(items.len() >= count && start <= items.len() - count);
        let bytes: &[u8] = bytemuck::cast_slice(&items[start..][..count]);
        for i in 0..N {
            let more = bytemuck::pod_read_unaligned(&bytes[i * LINE..][..LINE]);
            self.lines[i] = self.simd.or(self.lines[i], more);
        }
    }

    /// Writes the bits over `items` from `start` on.
    #[inline(always)]
    pub(crate) fn store<T: Pod>(self, items: &mut [T], start: usize) {
        let items = &mut items[start..start + N * LINE / size_of::<T>()];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(items);
        for i in 0..N {
            bytes[i * LINE..][..LINE].copy_from_slice(bytemuck::bytes_of(&{ self.lines[i] }));
        }
    }

    #[inline(always)]
    pub(crate) fn is_full(self) -> bool {
        let mut all = self.lines[0];
        for i in 1..N {
            all = self.simd.and(all, self.lines[i]);
        }
        self.simd.is_full(all)
    }

    /// Moves bit i of each byte to bit i ⊕ `addend`, which is below 8.
    #[inline(always)]
    pub(crate) fn nim_add(&mut self, addend: usize) {
        for i in 0..N {
            self.lines[i] = self.simd.nim_add(self.lines[i], addend);
        }
    }
}
