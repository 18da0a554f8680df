//! Accounting for large tables, so that a run stops before the machine runs out.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{Cause, Error, Setting};

/// Runs smaller than this never pay for asking the system how much memory is free.
const ALWAYS_FREE: u64 = 64_000_000;

/// An allocation above this is tried first, since a stated limit may be more than there is.
const LARGE: u64 = if usize::BITS < 64 { 1 << 28 } else { 1 << 32 };

/// The bytes that one run holds, and may hold.
#[derive(Debug)]
pub(crate) struct Ledger {
    held: AtomicU64,
    /// What the system could give when it was first asked.
    free: OnceLock<u64>,
    stated: Option<u64>,
    /// The first claim that did not fit.
    refusal: Mutex<Option<Error>>,
}

impl Ledger {
    pub(crate) fn new(stated: Option<u64>) -> Self {
        Self { held: AtomicU64::new(0), free: OnceLock::new(), stated, refusal: Mutex::default() }
    }

    /// The limit that the caller set.
    pub(crate) fn stated(&self) -> Option<u64> {
        self.stated
    }

    fn refused(&self) -> MutexGuard<'_, Option<Error>> {
        self.refusal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn refusal(&self) -> Option<Error> {
        self.refused().clone()
    }

    pub(crate) fn forget_refusal(&self) {
        *self.refused() = None;
    }

    fn admit(&self, what: &'static str, more: u64) -> Result<(), Error> {
        let needed = self.held.load(Ordering::Relaxed).saturating_add(more);
        if needed > ALWAYS_FREE.min(self.stated.unwrap_or(u64::MAX)) {
            let limit = self.stated.unwrap_or_else(|| *self.free.get_or_init(free_memory) / 5 * 4);
            if needed > limit {
                let (needed, limit) = (Bytes(needed), Bytes(limit));
                let message =
                    format!("{what} would need {needed} of memory, and the limit is {limit}");
                let error = Error::new(Cause::Memory, message)
                    .advise("ask for less, or allow more with {}", &[Setting::MaxMemory]);
                return Err(self.refused().insert(error).clone());
            }
            if more > LARGE && !can_allocate(more) {
                let message =
                    format!("{what} would need {}, which the system refuses", Bytes(more));
                return Err(self.refused().insert(Error::new(Cause::Memory, message)).clone());
            }
        }
        self.held.fetch_add(more, Ordering::Relaxed);
        Ok(())
    }
}

fn can_allocate(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    usize::try_from(bytes)
        .is_ok_and(|bytes| std::hint::black_box(&mut trial).try_reserve_exact(bytes).is_ok())
}

/// What the machine can still give, within the limits of a container, a service or a batch job.
fn free_memory() -> u64 {
    // WebAssembly can address 4 GB, and a table that grows is held twice for a moment.
    const IF_UNKNOWN: u64 = if usize::BITS < 64 { 2_000_000_000 } else { 4_000_000_000 };
    let Ok(mut system) = System::new() else { return IF_UNKNOWN };
    system.refresh_memory();
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let own = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(own, false, ProcessRefreshKind::nothing());
        system.process(pid)?.cgroup_limits()
    });
    let groups = own_group.into_iter().chain(system.cgroup_limits());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    groups
        .map(|group| group.total_memory.saturating_sub(group.rss))
        .fold(machine.unwrap_or(IF_UNKNOWN), u64::min)
}

/// A table's share of the run's memory, given back when it is dropped.
#[derive(Debug)]
pub struct Claim {
    ledger: Arc<Ledger>,
    what: &'static str,
    bytes: u64,
}

impl Claim {
    pub(crate) fn new(ledger: Arc<Ledger>, what: &'static str) -> Self {
        Self { ledger, what, bytes: 0 }
    }

    /// Makes the share `bytes` in all. Call it before the table grows.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Error> {
        if bytes > self.bytes {
            self.ledger.admit(self.what, bytes - self.bytes)?;
        } else {
            self.ledger.held.fetch_sub(self.bytes - bytes, Ordering::Relaxed);
        }
        self.bytes = bytes;
        Ok(())
    }

    /// Adds `bytes` to the share.
    pub fn grow(&mut self, bytes: u64) -> Result<(), Error> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.ledger.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// A number of bytes, displayed in decimal units: `1.5 GB`.
#[derive(Clone, Copy, Debug)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        bytesize::ByteSize(self.0).display().si().fmt(f)
    }
}
