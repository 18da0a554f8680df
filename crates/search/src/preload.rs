//! Bringing scattered items of a large array into the cache together.
//!
//! A loop that branches on each item that it loads waits for them one by one, so its time by the
//! item grows with the array. Loads that nothing waits for overlap instead.

/// How many items to preload at a time: few enough to stay in the cache until they are used.
pub const BATCH: usize = 256;

/// Evaluates `loads`, only so that what they read is in the cache.
#[inline]
pub fn preload(loads: impl Iterator<Item = u32>) {
    std::hint::black_box(loads.fold(0, |all, item| all ^ item));
}
