//! The flags that all long work takes, and its progress bar.
#![expect(clippy::disallowed_types, reason = "the bar appears after a moment, and decides nothing")]

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use outplay::{Cancel, Limits, Progress};
use outplay_base::Budget;

use super::failure::Failure;
use super::numbers;

/// Work that ends sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);

/// How long after the timeout the work has to stop by itself, and say how far it came.
const GRACE: Duration = Duration::from_millis(500);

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

/// While it lives, the process is ended if it outlasts its timeout.
pub(crate) struct Deadline {
    _alive: mpsc::Sender<()>,
}

impl LimitFlags {
    /// Begins one timeout for all that the command does from now on. Waiting for stdin or stdout
    /// and giving memory back cannot look at a clock, so the deadline ends the process too.
    pub(crate) fn begin(&self) -> Deadline {
        let limits = self.begun.get_or_init(|| self.stated().starting_now());
        let (_alive, ended) = mpsc::channel();
        if let Some((timeout, error)) = self.timeout.zip(Budget::new(limits).bare_timeout()) {
            std::thread::spawn(move || {
                if ended.recv_timeout(timeout.saturating_add(GRACE))
                    == Err(RecvTimeoutError::Timeout)
                {
                    std::process::exit(Failure::from(error).report().into());
                }
            });
        }
        Deadline { _alive }
    }

    /// Runs `work` under these limits, with a progress bar if stderr is a terminal.
    pub(crate) fn run<T>(&self, work: impl FnOnce(Limits) -> T) -> T {
        let bar = Bar::default();
        bar.during(|| work(self.shown_on(&bar)))
    }

    fn stated(&self) -> Limits {
        let mut limits = Limits::new();
        if let Some(threads) = self.threads {
            limits = limits.threads(usize::try_from(threads).unwrap_or(usize::MAX));
        }
        if let Some(timeout) = self.timeout {
            limits = limits.timeout(timeout);
        }
        if let Some(bytes) = self.max_memory {
            limits = limits.max_memory(bytes);
        }
        limits
    }

    /// These limits, for work whose progress goes to `bar` if stderr is a terminal.
    pub(crate) fn shown_on(&self, bar: &Bar) -> Limits {
        let mut limits = self.begun.get().cloned().unwrap_or_else(|| self.stated());
        if std::io::stderr().is_terminal() {
            let bar = bar.clone();
            limits = limits.on_progress(move |progress| {
                if let Some((started, bar)) = &mut *bar.lock()
                    && started.elapsed() > QUIET
                {
                    show(bar.get_or_insert_with(ProgressBar::no_length), progress);
                }
            });
        }
        limits
    }
}

/// When the present work began, and its bar once it has lasted a while.
type Shown = Option<(Instant, Option<ProgressBar>)>;

/// A progress bar for one piece of work after another.
#[derive(Clone, Default)]
pub(crate) struct Bar(Arc<Mutex<Shown>>);

impl Bar {
    fn lock(&self) -> MutexGuard<'_, Shown> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shows the progress of `work`, and clears the line afterwards.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        *self.lock() = Some((Instant::now(), None));
        let result = work();
        if let Some((_, Some(bar))) = self.lock().take() {
            bar.finish_and_clear();
        }
        result
    }
}

/// Makes Ctrl-C, or a request to terminate, trigger `cancel`. A second one ends the process.
pub(crate) fn cancel_on_interrupt(cancel: Cancel) {
    const INTERRUPTED: i32 = 130;
    let mut first = Some(cancel);
    // Without the handler an interrupt ends the process, and loses only what is not yet saved.
    let _ = ctrlc::set_handler(move || match first.take() {
        Some(cancel) => cancel.cancel(),
        None => std::process::exit(INTERRUPTED),
    });
}

fn show(bar: &ProgressBar, progress: &Progress<'_>) {
    if bar.message() != progress.unit || bar.length() != progress.total {
        let template = match progress.total {
            Some(_) => "{bar:30} {human_pos} of {human_len} {msg}, {elapsed}",
            None => "{spinner} {human_pos} {msg}, {elapsed}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        progress.total.map_or_else(|| bar.unset_length(), |total| bar.set_length(total));
        bar.set_message(progress.unit.to_owned());
    }
    bar.set_position(progress.done);
}
