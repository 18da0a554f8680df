//! Accounting for large tables, so that a run stops before the machine runs out.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::{Cause, Error, Setting};

/// Runs smaller than this never pay for asking the system how much memory is free.
const ALWAYS_FREE: u64 = 64_000_000;

/// The bytes that one run holds, and may hold.
#[derive(Debug)]
pub(crate) struct Ledger {
    held: AtomicU64,
    limit: OnceLock<u64>,
    stated: Option<u64>,
    /// The first claim that did not fit.
    refusal: Mutex<Option<Error>>,
}

impl Ledger {
    pub(crate) fn new(stated: Option<u64>) -> Self {
        Self { held: AtomicU64::new(0), limit: OnceLock::new(), stated, refusal: Mutex::default() }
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
            let limit = *self.limit.get_or_init(|| {
                let free = free_memory();
                self.stated.map_or(free / 5 * 4, |stated| stated.min(free))
            });
            if needed > limit {
                let is_stated = self.stated == Some(limit);
                let (needed, limit) = (Bytes(needed), Bytes(limit));
                let message =
                    format!("{what} would need {needed} of memory, and the limit is {limit}");
                let error = Error::new(Cause::Memory, message).advise(
                    if is_stated { "ask for less, or allow more with {}" } else { "ask for less" },
                    &[Setting::MaxMemory],
                );
                return Err(self.refused().insert(error).clone());
            }
        }
        self.held.fetch_add(more, Ordering::Relaxed);
        Ok(())
    }
}

/// What the machine, and the container if there is one, can still give.
fn free_memory() -> u64 {
    const IF_UNKNOWN: u64 = 4_000_000_000;
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let container =
        system.cgroup_limits().map(|group| group.total_memory.saturating_sub(group.rss));
    machine.unwrap_or(IF_UNKNOWN).min(container.unwrap_or(u64::MAX))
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
        match self.0.max(1).ilog10() / 3 {
            0 => write!(f, "{} bytes", self.0),
            power => {
                let unit = ["kB", "MB", "GB", "TB", "PB", "EB"][power as usize - 1];
                write!(f, "{:.1} {unit}", self.0 as f64 / 1000f64.powi(power as i32))
            }
        }
    }
}
