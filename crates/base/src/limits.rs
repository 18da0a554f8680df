//! What a caller allows a run to use.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::clock::{self, Clock};

pub(crate) type Observer = Arc<dyn Fn(&Progress<'_>) + Send + Sync>;

/// The time, memory and threads that one call may use, and who watches it.
///
/// By default a call uses every core and four fifths of the free memory, and has no timeout.
/// A limit can end a call with an error. It never changes an answer.
#[derive(Clone, Default)]
#[must_use]
pub struct Limits {
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_memory: Option<u64>,
    pub(crate) threads: Option<usize>,
    pub(crate) cancel: Cancel,
    pub(crate) observer: Option<Observer>,
    clock: Option<Clock>,
    /// What the clock read when the timeout began, if that was before the run.
    pub(crate) started: Option<Duration>,
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops a call after this long. Without it, a search with no end in sight gives up after a
    /// count of steps that takes about 20 seconds.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some(timeout);
        self
    }

    /// Counts the timeout from now, so that several calls share it: loading a game, and solving it.
    pub fn starting_now(self) -> Self {
        let limits = self.with_clock_for_timeout();
        Self { started: Some(limits.now()), ..limits }
    }

    /// Measures the timeout on `clock`, which gives the time since some fixed moment, in place of
    /// the system's. Nothing else reads it, so it never changes an answer.
    pub fn clock(mut self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        self.clock = Some(Arc::new(clock));
        self
    }

    pub(crate) fn with_clock_for_timeout(self) -> Self {
        let clock = self.timeout.map(|_| self.clock.unwrap_or_else(clock::system));
        Self { clock, ..self }
    }

    pub(crate) fn now(&self) -> Duration {
        self.clock.as_ref().map_or(Duration::ZERO, |clock| clock())
    }

    /// Stops a call before its tables pass this many bytes.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = Some(bytes);
        self
    }

    /// Uses at most this many threads, and at least one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// Stops a call soon after `cancel` is triggered.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    /// Calls `observer` as long work advances, often many times a second and from any thread.
    pub fn on_progress(mut self, observer: impl Fn(&Progress<'_>) + Send + Sync + 'static) -> Self {
        self.observer = Some(Arc::new(observer));
        self
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Limits")
            .field("timeout", &self.timeout)
            .field("max_memory", &self.max_memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// A switch that stops a running call from another thread. Its clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every call that runs under this switch.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets calls run under this switch again.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How far a long computation has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being counted, in the plural: `heaps`, `positions`.
    pub unit: &'a str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}
