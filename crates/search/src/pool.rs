//! The tables of a search, one set for each worker that is searching.

use std::sync::{Mutex, MutexGuard};

/// The tables that no worker is using.
///
/// A worker takes one out for the length of its search, so no lock is held meanwhile. A worker
/// that is alone always gets the same one, with all that it has found before.
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// Runs `search` on a table that is idle, or else on a `new` one, and then keeps that table.
    pub fn lend<A>(&self, new: impl FnOnce() -> T, search: impl FnOnce(&mut T) -> A) -> A {
        let idle = self.idle().pop();
        let mut table = idle.unwrap_or_else(|| Box::new(new()));
        let answer = search(&mut table);
        self.idle().push(table);
        answer
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<T>>> {
        self.0.lock().expect("no search runs under the lock")
    }
}
