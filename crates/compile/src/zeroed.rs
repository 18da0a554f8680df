//! Large zeroed arrays, whose allocation fails with an error instead of an abort.

use outplay_base::{Bytes, Cause, Error};

/// An allocation of at least this many bytes is tried before it is made.
const LARGE: u64 = 64 << 20;

/// An array of `length` zeros for `what`, which names it in messages.
///
/// Such an array is claimed only as far as it is used, so a claim that was granted does not show
/// that a 32-bit address space has room for all of it.
pub(crate) fn zeroed<T: Clone + Default>(what: &str, length: u64) -> Result<Vec<T>, Error> {
    let bytes = length.saturating_mul(size_of::<T>() as u64);
    let fits = |&length: &usize| {
        bytes < LARGE
            || std::hint::black_box(&mut Vec::<T>::new()).try_reserve_exact(length).is_ok()
    };
    let length = usize::try_from(length).ok().filter(fits).ok_or_else(|| {
        let message = format!("{what} would need {}, which the system refuses", Bytes(bytes));
        Error::new(Cause::Memory, message).advise("ask for less", &[])
    })?;
    Ok(vec![T::default(); length])
}
