//! The command as a process: its standard streams, progress bar, line editor and signals.
#![expect(clippy::disallowed_types, reason = "the bar appears after a moment, and decides nothing")]

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use outplay::{Cancel, Error, Limits, Progress};
use outplay_base::lock;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::Cli;
use super::failure::Failure;
use super::host::{Host, next_line};

/// Work that ends sooner than this shows no bar.
const QUIET: Duration = Duration::from_millis(300);

/// How long after the timeout the work has to stop by itself, and say how far it came.
const GRACE: Duration = Duration::from_millis(500);

/// Runs the command with `arguments`, the first of which is its own name, and gives its exit
/// status. It ends the process itself after `--help`, `--version` or a flag that is wrong.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    Cli::parse_from(arguments).run(&Terminal::default())
}

/// The piece of work that is under way.
struct Busy {
    since: Instant,
    /// Its bar, once it has lasted a while.
    bar: Option<ProgressBar>,
}

#[derive(Default)]
struct Terminal {
    busy: Arc<Mutex<Option<Busy>>>,
    editor: RefCell<Option<DefaultEditor>>,
    /// Dropping it calls the deadline off.
    deadline: RefCell<Option<mpsc::Sender<()>>>,
}

impl Host for Terminal {
    fn stdin(&self) -> Box<dyn BufRead + '_> {
        Box::new(io::stdin().lock())
    }

    fn stdout(&self) -> Box<dyn Write + '_> {
        Box::new(io::stdout().lock())
    }

    fn stderr(&self) -> Box<dyn Write + '_> {
        Box::new(io::stderr())
    }

    fn watch(&self, limits: Limits) -> Limits {
        if !io::stderr().is_terminal() {
            return limits;
        }
        let busy = Arc::clone(&self.busy);
        limits.on_progress(move |progress| {
            if let Some(Busy { since, bar }) = &mut *lock(&busy)
                && since.elapsed() > QUIET
            {
                show(bar.get_or_insert_with(ProgressBar::no_length), progress);
            }
        })
    }

    fn prompt(&self) -> io::Result<Option<String>> {
        if !io::stdin().is_terminal() {
            return next_line(&mut *self.stdin());
        }
        let mut editor = self.editor.borrow_mut();
        let editor = match &mut *editor {
            Some(editor) => editor,
            none => {
                let config = rustyline::Config::builder().auto_add_history(true).build();
                none.insert(DefaultEditor::with_config(config).map_err(io::Error::other)?)
            }
        };
        match editor.readline("> ") {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(cause) => Err(io::Error::other(cause)),
        }
    }

    fn set_busy(&self, is_busy: bool) {
        let now = is_busy.then(|| Busy { since: Instant::now(), bar: None });
        if let Some(Busy { bar: Some(bar), .. }) = std::mem::replace(&mut *lock(&self.busy), now) {
            bar.finish_and_clear();
        }
    }

    /// Waiting for stdin or stdout and giving memory back cannot look at a clock, so another
    /// thread ends the process.
    fn set_deadline(&self, timeout: Duration, error: Error) {
        let (alive, ended) = mpsc::channel();
        self.deadline.replace(Some(alive));
        std::thread::spawn(move || {
            if ended.recv_timeout(timeout.saturating_add(GRACE)) == Err(RecvTimeoutError::Timeout) {
                std::process::exit(Failure::from(error).report(&Self::default()).into());
            }
        });
    }

    /// Ctrl-C and a request to terminate both count. A second one ends the process.
    fn cancel_on_interrupt(&self, cancel: Cancel) {
        const INTERRUPTED: i32 = 130;
        let mut first = Some(cancel);
        // Without the handler an interrupt ends the process, and loses only what is not yet saved.
        let _ = ctrlc::set_handler(move || match first.take() {
            Some(cancel) => cancel.cancel(),
            None => std::process::exit(INTERRUPTED),
        });
    }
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
