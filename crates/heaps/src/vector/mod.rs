//! Vector instructions, chosen at run time.
//!
//! [`vectorised!`] compiles an expression once for each instruction set, and runs the copy that
//! an [`Isa`] names. Simple loops over arrays are left to the compiler. The hottest ones build a
//! union of many rows of bits, and say so with [`Bits`], which stays in registers.

mod bits;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use bits::{Bits, LINE, Simd};
pub(crate) use portable::Portable;
#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
}

impl Isa {
    /// All that this processor has, from the narrowest to the widest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            V4::try_new().map(Self::Avx512),
        ];
        all.into_iter().flatten()
    }

    pub(crate) fn widest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}

/// Evaluates `$work` with the instructions of `$isa`, and `$simd` bound to their [`Simd`].
///
/// They reach only as far as inlining does, so what `$work` calls is `#[inline(always)]`.
macro_rules! vectorised {
    ($isa:expr, |$simd:pat_param| $work:expr) => {
        match $isa {
            $crate::vector::Isa::Portable => {
                let $simd = $crate::vector::Portable;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            $crate::vector::Isa::Avx2(token) => token.vectorize($crate::vector::once(
                #[inline(always)]
                || {
                    let $simd = token;
                    $work
                },
            )),
            #[cfg(target_arch = "x86_64")]
            $crate::vector::Isa::Avx512(token) => token.vectorize($crate::vector::once(
                #[inline(always)]
                || {
                    let $simd = token;
                    $work
                },
            )),
        }
    };
}
pub(crate) use vectorised;

/// Makes a closure `FnOnce` alone. Any other kind is called through a shim that is not inlined.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn once<R>(work: impl FnOnce() -> R) -> impl FnOnce() -> R {
    work
}

/// A loop that is written out, so that the arrays which it indexes can live in registers.
macro_rules! unrolled {
    (for $index:ident in [$($value:literal),*] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })*
    };
}
pub(crate) use unrolled;

/// The `N` items of `items` from `start` on.
#[inline(always)]
pub(crate) fn window<const N: usize, T>(items: &[T], start: usize) -> &[T; N] {
    items[start..start + N].try_into().expect("the range has N items")
}

/// The `N` items of `items` from `start` on, to be changed.
#[inline(always)]
pub(crate) fn window_mut<const N: usize, T>(items: &mut [T], start: usize) -> &mut [T; N] {
    (&mut items[start..start + N]).try_into().expect("the range has N items")
}

/// Whether `target` is among `items`, which are compared many at a time.
#[inline(always)]
pub(crate) fn contains<T: Copy + Eq>(items: &[T], target: T) -> bool {
    let (chunks, rest) = items.as_chunks::<256>();
    for chunk in chunks {
        let mut found = false;
        for &item in chunk {
            found |= item == target;
        }
        if found {
            return true;
        }
    }
    rest.iter().fold(false, |found, &item| found | (item == target))
}
