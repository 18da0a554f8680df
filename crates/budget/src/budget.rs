//! The limits of one run, with its clock started.

use std::num::NonZero;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::memory::Ledger;
use crate::{Claim, Limits, Meter, Progress, Stop};

/// How long work with no end in sight goes on when the caller set no timeout.
const PATIENCE: Duration = Duration::from_secs(20);

/// It goes on for this many nanoseconds longer for each byte of the files that were read.
const PATIENCE_PER_BYTE: u64 = 1000;

/// Work that is on course to finish within this time has an end in sight.
const HORIZON: Duration = Duration::from_secs(3600);

/// What is left of a run's [`Limits`]. Its clones share the clock and the memory.
#[derive(Clone, Debug)]
pub struct Budget(Arc<Run>);

#[derive(Debug)]
struct Run {
    limits: Limits,
    started: Instant,
    /// When the clock was last set back to zero, in nanoseconds from `started`.
    zero: AtomicU64,
    /// The bytes of the files that were read.
    input: AtomicU64,
    ledger: Arc<Ledger>,
    cores: OnceLock<usize>,
    /// When the present attempt ends, in nanoseconds from the start.
    deadline: AtomicU64,
    /// The latest that it may be put off to, or 0 if its progress has no say.
    latest: AtomicU64,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(&Limits::new())
    }
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        Self(Arc::new(Run {
            limits: limits.clone(),
            started: Instant::now(),
            zero: AtomicU64::new(0),
            input: AtomicU64::new(0),
            ledger: Arc::new(Ledger::new(limits.max_memory)),
            cores: OnceLock::new(),
            deadline: AtomicU64::new(u64::MAX),
            latest: AtomicU64::new(0),
        }))
    }

    /// Runs `attempt`, in which the run times out after `time` if it has not before. That holds for
    /// every clone, so tables that outlive the attempt are not left with its limit.
    pub fn within<T>(&self, time: Duration, attempt: impl FnOnce() -> T) -> T {
        let outer = self.0.deadline.fetch_min(self.in_nanos(time), Relaxed);
        let result = attempt();
        self.0.deadline.store(outer, Relaxed);
        result
    }

    /// Like [`within`](Self::within) for the first of two times. Work that [reports](Self::report)
    /// a total gets up to the second while it is on course for that, and times out as soon as it is
    /// clearly not.
    pub fn if_within<T>(&self, [time, most]: [Duration; 2], attempt: impl FnOnce() -> T) -> T {
        let latest = self.in_nanos(most).min(self.0.deadline.load(Relaxed));
        let outer = self.0.latest.swap(latest, Relaxed);
        let result = self.within(time, attempt);
        self.0.latest.store(outer, Relaxed);
        result
    }

    /// Gives the present [attempt](Self::if_within) its second time, whatever its progress: its
    /// work has turned out to be of a kind that may end at any moment.
    pub fn put_off(&self) {
        self.0.deadline.fetch_max(self.0.latest.swap(0, Relaxed), Relaxed);
    }

    /// What the clock will read after `time`.
    fn in_nanos(&self, time: Duration) -> u64 {
        self.elapsed().saturating_add(time).as_nanos().try_into().unwrap_or(u64::MAX)
    }

    /// The time since the run started.
    pub fn elapsed(&self) -> Duration {
        self.0.started.elapsed().saturating_sub(Duration::from_nanos(self.0.zero.load(Relaxed)))
    }

    /// Sets the clock back to zero, for a run that waits for its user between pieces of work.
    pub fn restart(&self) {
        self.0.zero.store(self.0.started.elapsed().as_nanos() as u64, Relaxed);
    }

    /// The caller's timeout, if it set one.
    pub fn timeout(&self) -> Option<Duration> {
        self.0.limits.timeout
    }

    /// How many threads the run may keep busy: never more than there are cores.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.0.limits.threads.unwrap_or(usize::MAX).min(*self.0.cores.get_or_init(cores))
    }

    /// Fails once the run is cancelled or out of time. It reads the clock, so an inner loop
    /// uses a [`Meter`] instead.
    pub fn check(&self) -> Result<(), Stop> {
        if self.0.limits.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        match self.timeout().into_iter().chain(self.deadline()).min() {
            Some(end) if self.elapsed() >= end => Err(Stop::Timeout(end)),
            _ => Ok(()),
        }
    }

    fn deadline(&self) -> Option<Duration> {
        Some(self.0.deadline.load(Relaxed)).filter(|&end| end < u64::MAX).map(Duration::from_nanos)
    }

    /// Tells the observer how far the work has come, then [checks](Self::check) the limits.
    pub fn report(&self, unit: &str, done: u64, total: Option<u64>) -> Result<(), Stop> {
        if let Some(observer) = &self.0.limits.observer {
            observer(&Progress { unit, done, total });
        }
        if let (latest @ 1.., Some(total)) = (self.0.latest.load(Relaxed), total) {
            // The time before this work began is counted too, so the margin is wide.
            let now = self.in_nanos(Duration::ZERO);
            let projected = (now as f64 * total as f64 / done as f64) as u64;
            if now > latest / 25 && projected / 3 > latest {
                return Err(Stop::Timeout(Duration::from_nanos(latest)));
            }
            self.0.deadline.fetch_max(if projected < latest { latest } else { 0 }, Relaxed);
        }
        self.check()
    }

    /// Notes that a file of so many `bytes` was read, since even linear work on it takes a while.
    pub fn note_input(&self, bytes: u64) {
        self.0.input.fetch_add(bytes, Relaxed);
    }

    /// Whether to give up on work that has got through `done` of `total` and may never finish.
    ///
    /// A caller who set a timeout has said how long to try, so then the answer is no.
    pub fn is_hopeless(&self, done: u64, total: Option<u64>) -> bool {
        let elapsed = self.elapsed();
        let projected = |total: u64| elapsed.as_secs_f64() * total as f64 / done as f64;
        self.timeout().is_none()
            && elapsed
                > PATIENCE + Duration::from_nanos(PATIENCE_PER_BYTE * self.0.input.load(Relaxed))
            && total.is_none_or(|total| projected(total) > HORIZON.as_secs_f64())
    }

    /// An empty share of the run's memory for `what`, which names a table in messages.
    pub fn claim(&self, what: &'static str) -> Claim {
        Claim::new(Arc::clone(&self.0.ledger), what)
    }

    /// A share of `bytes` of the run's memory for `what`.
    pub fn reserve(&self, what: &'static str, bytes: u64) -> Result<Claim, Stop> {
        let mut claim = self.claim(what);
        claim.resize(bytes)?;
        Ok(claim)
    }

    /// A counter of `unit` for an inner loop that has `total` to do, if that is known.
    pub fn meter(&self, unit: &'static str, total: Option<u64>) -> Meter {
        Meter::new(self.clone(), unit, total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cancel;

    #[test]
    fn memory_is_shared_and_given_back() {
        let budget = Budget::new(&Limits::new().max_memory(1000));
        let first = budget.reserve("a table", 600).unwrap();
        let refusal = budget.clone().reserve("another", 600).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "another would need 1.2 kB of memory, and the limit is 1.0 kB"
        );
        drop(first);
        assert!(budget.reserve("another", 1000).is_ok());
    }

    #[test]
    fn an_attempt_ends_by_itself_or_with_its_run() {
        let (run, day) = (Budget::default(), Duration::from_secs(86_400));
        let clone = run.clone();
        assert!(run.within(Duration::ZERO, || run.within(day, || clone.check())).is_err());
        assert!(clone.check().is_ok() && run.within(Duration::MAX, || run.check()).is_ok());
        let late = Budget::new(&Limits::new().timeout(Duration::ZERO));
        assert!(late.within(day, || late.check()).is_err());
    }

    #[test]
    fn an_attempt_that_is_on_course_is_given_longer() {
        let (run, times) = (Budget::default(), [Duration::ZERO, Duration::from_secs(86_400)]);
        assert!(run.if_within(times, || run.report("cells", 1, None)).is_err());
        assert!(run.if_within(times, || run.report("cells", 1, Some(u64::MAX))).is_err());
        assert!(run.if_within(times, || run.report("cells", 1, Some(2))).is_ok());
        let far = || run.report("heaps", 1, Some(u64::MAX));
        assert!(run.if_within(times, || (run.put_off(), far()).1).is_ok());
    }

    #[test]
    fn the_machine_bounds_any_stated_limit() {
        for limits in [Limits::new(), Limits::new().max_memory(u64::MAX)] {
            assert!(Budget::new(&limits).reserve("a table", 1 << 60).is_err());
        }
    }

    #[test]
    fn a_meter_notices_cancellation_and_timeouts() {
        let cancel = Cancel::new();
        let mut meter = Budget::new(&Limits::new().cancel_with(&cancel)).meter("steps", None);
        assert_eq!(meter.tick(1 << 20), Ok(()));
        cancel.cancel();
        assert_eq!(meter.tick(1 << 20), Err(Stop::Cancelled));

        let late = Budget::new(&Limits::new().timeout(Duration::ZERO));
        assert_eq!(late.meter("steps", None).tick(1 << 20), Err(Stop::Timeout(Duration::ZERO)));
    }
}
