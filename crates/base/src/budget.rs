//! One run: the steps that it has taken, and what it has left.

use std::num::NonZero;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use crate::memory::Ledger;
use crate::standing::Standing;
use crate::{Allowance, Attempt, BILLION, Cause, Claim, Error, Limits, Meter, Outlook, Progress};
use crate::{Bytes, Steps, Task};

/// The steps of work with no end in sight, when the caller set no timeout.
const PATIENCE: Steps = 20 * BILLION;

/// It gets this many more for each byte of the files that were read.
const PATIENCE_PER_BYTE: Steps = 1000;

/// Work that is on course to take no more steps than this has an end in sight.
const HORIZON: Steps = 3600 * BILLION;

/// No machine takes more steps than this in a nanosecond.
const FASTEST: u128 = 30;

/// What is left of a run's [`Limits`]. Its clones share the count, the clock and the memory.
#[derive(Clone, Debug)]
pub struct Budget(Arc<Run>);

#[derive(Debug)]
struct Run {
    limits: Limits,
    ledger: Arc<Ledger>,
    cores: OnceLock<usize>,
    /// The bytes of the files that were read.
    input: AtomicU64,
    spent: AtomicU64,
    /// The steps among those that are not open-ended.
    excused: AtomicU64,
    /// The count of open-ended steps at which the present allowance ends, and that of all steps.
    open_ended_end: AtomicU64,
    total_end: AtomicU64,
    planned_bytes: AtomicU64,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// What the clock read at the start.
    started: Duration,
    /// The last report of progress.
    standing: Option<Standing>,
    /// The timeout or cancellation that has been met.
    ended: Option<Error>,
    /// Whether the present work is [capped](Budget::capped).
    is_capped: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(&Limits::new())
    }
}

impl Budget {
    /// Starts a run.
    pub fn new(limits: &Limits) -> Self {
        let budget = Self(Arc::new(Run {
            limits: limits.clone().with_clock_for_timeout(),
            ledger: Arc::new(Ledger::new(limits.max_memory)),
            cores: OnceLock::new(),
            input: AtomicU64::new(0),
            spent: AtomicU64::new(0),
            excused: AtomicU64::new(0),
            open_ended_end: AtomicU64::new(0),
            total_end: AtomicU64::new(0),
            planned_bytes: AtomicU64::new(0),
            state: Mutex::default(),
        }));
        budget.restart();
        if let Some(started) = limits.started {
            budget.state().started = started;
        }
        budget
    }

    /// Starts the time and the steps afresh, for a run that waits for its user between turns.
    pub fn restart(&self) {
        *self.state() = State { started: self.0.limits.now(), ..State::default() };
        self.0.ledger.forget_refusal();
        self.set_ends(self.ends_after(self.utmost()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The steps taken so far.
    pub fn spent(&self) -> Steps {
        self.0.spent.load(Relaxed)
    }

    pub(crate) fn open_ended_spent(&self) -> Steps {
        self.spent().saturating_sub(self.0.excused.load(Relaxed))
    }

    /// Counts as open-ended only the first `steps` that were.
    pub(crate) fn excuse_after(&self, steps: Steps) {
        self.0.excused.store(self.spent().saturating_sub(steps), Relaxed);
    }

    /// The most that work gets when the caller set no timeout.
    pub fn usual(&self) -> Allowance {
        let open_ended = PATIENCE + PATIENCE_PER_BYTE * self.0.input.load(Relaxed);
        Allowance { open_ended, ..Allowance::of(HORIZON) }
    }

    /// The most that any work gets. A timeout says how long to try, and so lifts these counts, but
    /// for work that no machine would finish in that time.
    pub fn utmost(&self) -> Allowance {
        let Some(timeout) = self.0.limits.timeout else { return self.usual() };
        let possible = (FASTEST * timeout.as_nanos()).try_into().unwrap_or(Steps::MAX);
        Allowance::of(HORIZON.max(possible))
    }

    /// Notes that a file of so many `bytes` was read, since even linear work on it takes a while.
    pub fn note_input(&self, bytes: u64) {
        self.0.input.fetch_add(bytes, Relaxed);
        self.excuse_after(self.open_ended_spent().saturating_sub(PATIENCE_PER_BYTE * bytes));
    }

    /// The counts at which the present allowance ends.
    fn ends(&self) -> Allowance {
        let Run { open_ended_end, total_end, planned_bytes, .. } = &*self.0;
        Allowance {
            open_ended: open_ended_end.load(Relaxed),
            total: total_end.load(Relaxed),
            bytes: planned_bytes.load(Relaxed),
        }
    }

    fn ends_after(&self, allowance: Allowance) -> Allowance {
        Allowance {
            open_ended: self.open_ended_spent().saturating_add(allowance.open_ended),
            total: self.spent().saturating_add(allowance.total),
            ..allowance
        }
    }

    fn set_ends(&self, ends: Allowance) {
        self.0.open_ended_end.store(ends.open_ended, Relaxed);
        self.0.total_end.store(ends.total, Relaxed);
        self.0.planned_bytes.store(ends.bytes, Relaxed);
    }

    /// What is left of the present allowance.
    pub fn left(&self) -> Allowance {
        let ends = self.ends();
        Allowance {
            open_ended: ends.open_ended.saturating_sub(self.open_ended_spent()),
            total: ends.total.saturating_sub(self.spent()),
            ..ends
        }
    }

    /// Runs `work` under an `allowance` of its own, in place of the present one. That holds for
    /// every clone, so tables that outlive the attempt are not left with its limit.
    pub fn attempt<T>(
        &self,
        allowance: Allowance,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Attempt<T>, Error> {
        if self.state().is_capped {
            return self.nested(allowance, work);
        }
        let before = self.open_ended_spent();
        let result = self.until(self.ends_after(allowance), work);
        self.excuse_after(before);
        self.classified(result)
    }

    /// Runs `work` for at most so many `steps` of the present allowance. No attempt within it gets
    /// more.
    pub fn capped<T>(
        &self,
        steps: Steps,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Attempt<T>, Error> {
        let was_capped = std::mem::replace(&mut self.state().is_capped, true);
        let attempt = self.nested(Allowance::of(steps), work);
        self.state().is_capped = was_capped;
        attempt
    }

    /// Whether the present work is [capped](Self::capped).
    pub fn is_capped(&self) -> bool {
        self.state().is_capped
    }

    /// Fails if the enclosing allowance is used up too.
    fn nested<T>(
        &self,
        allowance: Allowance,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Attempt<T>, Error> {
        let (outer, own) = (self.ends(), self.ends_after(allowance));
        let ends = Allowance {
            open_ended: outer.open_ended.min(own.open_ended),
            total: outer.total.min(own.total),
            bytes: outer.bytes.min(own.bytes),
        };
        match self.classified(self.until(ends, work))? {
            Attempt::Unfinished(reason) if self.is_exhausted() => Err(reason),
            attempt => Ok(attempt),
        }
    }

    fn until<T>(&self, ends: Allowance, work: impl FnOnce() -> T) -> T {
        let outer = self.ends();
        self.set_ends(ends);
        self.state().standing = None;
        let result = work();
        self.set_ends(outer);
        result
    }

    fn classified<T>(&self, result: Result<T, Error>) -> Result<Attempt<T>, Error> {
        match result {
            Err(error) if !matches!(error.cause(), Cause::Exhausted(_) | Cause::TooLarge) => {
                Err(error)
            }
            _ => self
                .uninterrupted()
                .map(|()| result.map_or_else(Attempt::Unfinished, Attempt::Done)),
        }
    }

    /// Fails if the run has met its timeout, a cancellation or a lack of memory, even if the work
    /// that met it went on. What comes after such a failure depends on the machine.
    pub fn uninterrupted(&self) -> Result<(), Error> {
        self.state().ended.clone().or_else(|| self.0.ledger.refusal()).map_or(Ok(()), Err)
    }

    fn is_exhausted(&self) -> bool {
        let ends = self.ends();
        self.open_ended_spent() > ends.open_ended || self.spent() > ends.total
    }

    /// Counts `steps`, which the next look at the limits will see.
    pub fn count(&self, steps: Steps) {
        self.0.spent.fetch_add(steps, Relaxed);
    }

    /// Counts `steps`, and [checks](Self::check) the limits. An inner loop uses a [`Meter`].
    pub fn spend(&self, steps: Steps) -> Result<(), Error> {
        self.count(steps);
        self.check()
    }

    /// Fails once the run is cancelled or out of time, or the present allowance is used up.
    pub fn check(&self) -> Result<(), Error> {
        let limits = &self.0.limits;
        if limits.cancel.is_cancelled() {
            return Err(self.state().ended.insert(Error::cancelled()).clone());
        }
        if let Some(timeout) = limits.timeout {
            let (now, mut state) = (limits.now(), self.state());
            if now.saturating_sub(state.started) >= timeout {
                let error = Standing::timed_out(state.standing, timeout);
                return Err(state.ended.insert(error).clone());
            }
        }
        if self.is_exhausted() { Err(Standing::exhausted(self.state().standing)) } else { Ok(()) }
    }

    /// The error for the timeout, if there is one, with no word of how far the work had come.
    pub fn bare_timeout(&self) -> Option<Error> {
        self.0.limits.timeout.map(|timeout| Standing::timed_out(None, timeout))
    }

    /// Fails if work that takes at least so many `steps` would pass the present allowance.
    pub fn foresee(&self, steps: Steps) -> Result<(), Error> {
        if steps > self.left().total { Err(Error::beyond(steps)) } else { Ok(()) }
    }

    /// Fails if a table of so many `bytes` is more than the present allowance plans for.
    pub fn foresee_bytes(&self, bytes: u64) -> Result<(), Error> {
        if bytes <= self.ends().bytes {
            return Ok(());
        }
        // Each byte takes a step at least.
        let needs =
            |_: &str| format!("this is too large to compute: its table needs {}", Bytes(bytes));
        Err(Error::beyond(bytes).reworded(needs))
    }

    /// Tells the observer how far the work has come, then [checks](Self::check) the limits.
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) -> Result<(), Error> {
        self.stand(Standing { unit, done, total, outlook: Outlook::Unknown })
    }

    pub(crate) fn stand(&self, standing: Standing) -> Result<(), Error> {
        if let Some(observer) = &self.0.limits.observer {
            let Standing { unit, done, total, .. } = standing;
            observer(&Progress { unit, done, total });
        }
        self.state().standing = Some(standing);
        self.check()
    }

    /// How many threads the run may keep busy: never more than there are cores.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.0.limits.threads.unwrap_or(usize::MAX).min(*self.0.cores.get_or_init(cores))
    }

    /// The bytes that a table may take if it can do with fewer than `most`, by forgetting.
    pub fn room_for_cache(&self, most: u64) -> u64 {
        self.0.ledger.stated().map_or(most, |limit| limit / 2)
    }

    /// An empty share of the run's memory for `what`, which names a table in messages.
    pub fn claim(&self, what: &'static str) -> Claim {
        Claim::new(Arc::clone(&self.0.ledger), what)
    }

    /// A share of `bytes` of the run's memory for `what`.
    pub fn reserve(&self, what: &'static str, bytes: u64) -> Result<Claim, Error> {
        let mut claim = self.claim(what);
        claim.resize(bytes)?;
        Ok(claim)
    }

    /// A counter for open-ended work, in which each `unit` takes `cost` steps.
    pub fn meter(&self, unit: &'static str, cost: Steps) -> Meter {
        Meter::new(self.clone(), unit, cost)
    }

    /// A counter for work that has a `total` of `unit` to do.
    pub fn task(&self, unit: &'static str, total: u64) -> Task {
        Task::new(self.clone(), unit, total)
    }
}

#[cfg(test)]
mod tests;
