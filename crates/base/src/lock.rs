//! Locking the state that searches share.

use std::sync::{Mutex, MutexGuard};

/// Takes `state` for a search. No search panics, so none leaves it half changed.
pub fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().expect("no search panics")
}
