//! Lines as ordinary words, for any processor.

use std::array::from_fn;

use super::Simd;

/// Only what every processor of the target has. The compiler may still use SSE2 or NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Line = [u64; 8];

    #[inline(always)]
    fn or(self, a: Self::Line, b: Self::Line) -> Self::Line {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn and(self, a: Self::Line, b: Self::Line) -> Self::Line {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn is_full(self, line: Self::Line) -> bool {
        line.into_iter().fold(u64::MAX, |all, word| all & word) == u64::MAX
    }

    #[inline(always)]
    fn nim_add(self, mut line: Self::Line, addend: usize) -> Self::Line {
        for (shift, low) in [(1, 0x55), (2, 0x33), (4, 0x0F)] {
            let low = u64::from_ne_bytes([low; 8]);
            if addend & shift != 0 {
                line = from_fn(|i| (line[i] & low) << shift | line[i] >> shift & low);
            }
        }
        line
    }
}
