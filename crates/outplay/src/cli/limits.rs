//! The flags that all long work takes.

use std::sync::OnceLock;
use std::time::Duration;

use clap::Args;
use outplay::Limits;
use outplay_base::Budget;

use super::host::{Host, busy};
use super::numbers;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Use at most this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = numbers::positive)]
    threads: Option<u64>,

    /// Stop after this long: seconds, or 500ms, 10m, 2h
    #[arg(long, value_name = "TIME", value_parser = numbers::duration)]
    timeout: Option<Duration>,

    /// Stop before using more than this: bytes, or 500MB, 2GB, 1GiB [default: 80% of what is free]
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes)]
    max_memory: Option<u64>,

    /// The limits of the whole command, once its timeout has begun.
    #[arg(skip)]
    begun: OnceLock<Limits>,
}

impl LimitFlags {
    /// Begins one timeout for all that the command does from now on.
    pub(crate) fn begin(&self, host: &dyn Host) {
        let limits = self.begun.get_or_init(|| self.watched_by(host).starting_now());
        if let Some((timeout, error)) = self.timeout.zip(Budget::new(limits).bare_timeout()) {
            host.set_deadline(timeout, error);
        }
    }

    /// Runs `work` under these limits, while `host` shows its progress.
    pub(crate) fn run<T>(&self, host: &dyn Host, work: impl FnOnce(Limits) -> T) -> T {
        busy(host, || work(self.begun.get().cloned().unwrap_or_else(|| self.watched_by(host))))
    }

    /// These limits, for work whose progress goes to `host`.
    pub(crate) fn watched_by(&self, host: &dyn Host) -> Limits {
        let threads = self.threads.map(|threads| usize::try_from(threads).unwrap_or(usize::MAX));
        let limits = threads.into_iter().fold(Limits::new(), Limits::threads);
        let limits = self.timeout.into_iter().fold(limits, Limits::timeout);
        host.watch(self.max_memory.into_iter().fold(limits, Limits::max_memory))
    }
}
