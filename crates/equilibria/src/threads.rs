//! Sharing out independent pieces of work.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Threads of a run's own. The global pool would hang a process that forks, as Python's may.
pub(crate) struct Threads(Option<ThreadPool>);

impl Threads {
    /// A pool of `count` threads, or only the caller's if that is one or no more can be had.
    pub(crate) fn new(count: usize) -> Self {
        Self(
            (count > 1).then(|| ThreadPoolBuilder::new().num_threads(count).build().ok()).flatten(),
        )
    }

    pub(crate) fn count(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// The results of `work` on each of `pieces`, in order.
    pub(crate) fn map<P: Send, R: Send>(
        &self,
        pieces: impl IntoIterator<Item = P>,
        work: impl Fn(P) -> R + Sync,
    ) -> Vec<R> {
        let Some(pool) = &self.0 else { return pieces.into_iter().map(work).collect() };
        let pieces = Vec::from_iter(pieces);
        pool.install(|| pieces.into_par_iter().with_max_len(1).map(&work).collect())
    }
}
