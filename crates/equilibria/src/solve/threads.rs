//! Sharing out independent pieces of work.

use std::panic::resume_unwind;
use std::thread;

/// The results of `work` on each of `pieces`, in order, computed on at most `threads` threads.
pub(super) fn map<P: Send, R: Send>(
    threads: usize,
    pieces: impl IntoIterator<Item = P>,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    if threads <= 1 {
        return pieces.into_iter().map(work).collect();
    }
    let mut pieces: Vec<P> = pieces.into_iter().collect();
    let share = pieces.len().div_ceil(threads);
    let run = |pieces: Vec<P>| pieces.into_iter().map(&work).collect::<Vec<R>>();
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        while pieces.len() > share {
            let last = pieces.split_off(pieces.len() - share);
            helpers.push(scope.spawn(|| run(last)));
        }
        let mut results = run(pieces);
        for helper in helpers.into_iter().rev() {
            results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    })
}
