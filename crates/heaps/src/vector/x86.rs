//! Lines in AVX2 and AVX-512 registers. Holding a `V3` or `V4` shows that the processor has them.

use std::arch::x86_64::{__m128i, __m256i, __m512i};

use bytemuck::cast;
use pulp::x86::{V3, V4};

use super::Simd;

/// For each addend, what [`Simd::nim_add`] makes of each low and of each high half of a byte.
const NIM_ADDED: [[[u8; 16]; 2]; 8] = {
    let mut tables = [[[0; 16]; 2]; 8];
    let mut index = 0;
    while index < 8 * 8 * 16 {
        let (addend, bit, half) = (index / 128, index / 16 % 8, index % 16);
        tables[addend][bit / 4][half] |= (half as u8 >> (bit % 4) & 1) << (bit ^ addend);
        index += 1;
    }
    tables
};

impl Simd for V3 {
    type Line = [__m256i; 2];

    #[inline(always)]
    fn or(self, a: Self::Line, b: Self::Line) -> Self::Line {
        [self.avx2._mm256_or_si256(a[0], b[0]), self.avx2._mm256_or_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn and(self, a: Self::Line, b: Self::Line) -> Self::Line {
        [self.avx2._mm256_and_si256(a[0], b[0]), self.avx2._mm256_and_si256(a[1], b[1])]
    }

    #[inline(always)]
    fn is_full(self, [a, b]: Self::Line) -> bool {
        self.avx._mm256_testc_si256(self.avx2._mm256_and_si256(a, b), cast([0xFF_u8; 32])) != 0
    }

    #[inline(always)]
    fn nim_add(self, mut line: Self::Line, addend: usize) -> Self::Line {
        let (avx2, halves) = (self.avx2, cast([0x0F_u8; 32]));
        let [low, high]: [__m128i; 2] = cast(NIM_ADDED[addend]);
        let (low, high) =
            (avx2._mm256_broadcastsi128_si256(low), avx2._mm256_broadcastsi128_si256(high));
        for bytes in &mut line {
            let shifted = avx2._mm256_srli_epi16::<4>(*bytes);
            *bytes = avx2._mm256_or_si256(
                avx2._mm256_shuffle_epi8(low, avx2._mm256_and_si256(*bytes, halves)),
                avx2._mm256_shuffle_epi8(high, avx2._mm256_and_si256(shifted, halves)),
            );
        }
        line
    }
}

impl Simd for V4 {
    type Line = __m512i;

    #[inline(always)]
    fn or(self, a: Self::Line, b: Self::Line) -> Self::Line {
        self.avx512f._mm512_or_si512(a, b)
    }

    #[inline(always)]
    fn and(self, a: Self::Line, b: Self::Line) -> Self::Line {
        self.avx512f._mm512_and_si512(a, b)
    }

    #[inline(always)]
    fn is_full(self, line: Self::Line) -> bool {
        self.avx512f._mm512_cmpneq_epi32_mask(line, cast([0xFF_u8; 64])) == 0
    }

    #[inline(always)]
    fn nim_add(self, line: Self::Line, addend: usize) -> Self::Line {
        let (avx512f, avx512bw, halves) = (self.avx512f, self.avx512bw, cast([0x0F_u8; 64]));
        let [low, high]: [__m128i; 2] = cast(NIM_ADDED[addend]);
        let (low, high) =
            (avx512f._mm512_broadcast_i32x4(low), avx512f._mm512_broadcast_i32x4(high));
        let shifted = avx512bw._mm512_srli_epi16::<4>(line);
        self.or(
            avx512bw._mm512_shuffle_epi8(low, self.and(line, halves)),
            avx512bw._mm512_shuffle_epi8(high, self.and(shifted, halves)),
        )
    }
}
