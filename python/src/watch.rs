//! Running one call with the interpreter's lock released, while still hearing Ctrl-C.
//!
//! Python runs signal handlers only on its main thread, and only when asked. So the calling thread
//! asks every [`BEAT`], and passes on the progress. An exception from either, or from a user's
//! callback, cancels the work and is raised in place of its result.
#![expect(
    clippy::disallowed_types,
    reason = "the beat paces the progress bar, and decides nothing"
)]

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use outplay::{Cancel, Error, Limits, Progress};
use pyo3::prelude::*;

use crate::exception;

/// The time between two looks at Python's signals.
const BEAT: Duration = Duration::from_millis(50);

/// The stack of a thread that works aside, which is that of a usual main thread.
const STACK: usize = 8 << 20;

/// The threads, timeout in seconds, bytes of memory and progress callback that the caller gave.
#[derive(Default, FromPyObject)]
pub(crate) struct Allowance(Option<usize>, Option<f64>, Option<u64>, Option<Py<PyAny>>);

/// One call's limits, and its link to the thread that made it.
#[derive(Clone)]
pub(crate) struct Watch(Arc<Shared>);

struct Shared {
    allowance: Allowance,
    cancel: Cancel,
    caller: ThreadId,
    state: Mutex<State>,
}

struct State {
    next_beat: Instant,
    progress: Option<(String, u64, Option<u64>)>,
    exception: Option<PyErr>,
}

impl Watch {
    pub(crate) fn new(allowance: Allowance) -> Self {
        let state = State { next_beat: Instant::now() + BEAT, progress: None, exception: None };
        let (cancel, caller) = (Cancel::new(), thread::current().id());
        Self(Arc::new(Shared { allowance, cancel, caller, state: Mutex::new(state) }))
    }

    /// Runs `work` on this thread, which costs next to nothing and keeps a user's callbacks on it.
    /// The work must report its progress from this thread.
    pub(crate) fn here<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Limits) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.settle(py.detach(|| work(self.limits())))
    }

    /// Runs `work` on a thread of its own, so that it need not report at all.
    pub(crate) fn aside<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Limits) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| {
            thread::scope(|scope| {
                let (alive, ended) = mpsc::channel::<()>();
                let worker =
                    thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || {
                        let _alive = alive;
                        work(self.limits())
                    })?;
                while ended.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                    self.beat();
                }
                PyResult::Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        });
        self.settle(result?)
    }

    /// Runs Python code in the midst of the work. It gives `None` if that or earlier code raised.
    pub(crate) fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        if self.state().exception.is_some() {
            return None;
        }
        let keep = |exception| {
            self.state().exception.get_or_insert(exception);
            self.0.cancel.cancel();
        };
        let Some(result) = Python::try_attach(code) else {
            // The interpreter is shutting down, and nobody waits for the work.
            self.0.cancel.cancel();
            return None;
        };
        result.map_err(keep).ok()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn limits(&self) -> Limits {
        let (watch, Allowance(threads, timeout, memory, _)) = (self.clone(), &self.0.allowance);
        let limits = Limits::new().cancel_with(&self.0.cancel);
        let limits = limits.on_progress(move |progress| watch.observe(progress));
        let limits = threads.iter().copied().fold(limits, Limits::threads);
        let limits = memory.iter().copied().fold(limits, Limits::max_memory);
        let time = |&seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        timeout.iter().map(time).fold(limits, Limits::timeout)
    }

    fn observe(&self, progress: &Progress<'_>) {
        let mut state = self.state();
        state.progress = Some((progress.unit.to_owned(), progress.done, progress.total));
        let is_due = Instant::now() >= state.next_beat;
        drop(state);
        if is_due && thread::current().id() == self.0.caller {
            self.beat();
        }
    }

    fn beat(&self) {
        let progress = self.state().progress.clone();
        self.call(|py| {
            py.check_signals()?;
            let callback = self.0.allowance.3.as_ref().zip(progress);
            callback.map(|(callback, progress)| callback.call1(py, progress).map(drop)).transpose()
        });
        self.state().next_beat = Instant::now() + BEAT;
    }

    fn settle<T>(&self, result: Result<T, Error>) -> PyResult<T> {
        let raised = self.state().exception.take();
        // A match goes on after an exception.
        self.0.cancel.reset();
        raised.map_or_else(|| result.map_err(exception), Err)
    }
}
