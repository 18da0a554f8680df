//! What a command runs in: a terminal, or the worker of the web page.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use outplay::{Cancel, Comparison, Error, Limits, StrategicGame, Survey};

/// A result that has more in it than the command prints.
pub enum Found<'a> {
    /// The game that `nash` or `learn` has read.
    Game(&'a StrategicGame),
    /// What `pattern` found.
    Survey(&'a Survey),
    /// What `learn` found.
    Comparison(&'a Comparison),
    /// Why the command failed.
    Error(&'a Error),
}

/// The streams of a command, and whoever watches its work.
pub trait Host {
    /// The standard input.
    fn stdin(&self) -> Box<dyn BufRead + '_>;

    /// The standard output.
    fn stdout(&self) -> Box<dyn Write + '_>;

    /// The standard error.
    fn stderr(&self) -> Box<dyn Write + '_>;

    /// `limits`, with an observer of the progress.
    fn watch(&self, limits: Limits) -> Limits;

    /// What messages call the standard input.
    fn stdin_name(&self) -> &str {
        "stdin"
    }

    /// Asks a person for a line. It is `None` at the end of the input.
    fn prompt(&self) -> io::Result<Option<String>> {
        next_line(&mut *self.stdin())
    }

    /// Notes that a piece of work begins or ends.
    fn set_busy(&self, _is_busy: bool) {}

    /// Ends the command with `error` if it is still running well after `timeout`.
    fn set_deadline(&self, _timeout: Duration, _error: Error) {}

    /// Has a request to stop trigger `cancel`, in place of ending the command at once.
    fn cancel_on_interrupt(&self, _cancel: Cancel) {}

    /// Whether it draws the paths of learners itself, so that they are to be recorded.
    fn draws_paths(&self) -> bool {
        false
    }

    /// Is shown a result before the command prints it.
    fn observe(&self, _found: Found<'_>) {}
}

/// The next line of `input`, without its end.
pub(crate) fn next_line(input: &mut dyn BufRead) -> io::Result<Option<String>> {
    let line = input.split(b'\n').next().transpose()?;
    Ok(line.map(|line| String::from_utf8_lossy(&line).into_owned()))
}

/// Runs `work` as one piece of work, whose progress `host` may show.
pub(crate) fn busy<T>(host: &dyn Host, work: impl FnOnce() -> T) -> T {
    host.set_busy(true);
    let result = work();
    host.set_busy(false);
    result
}
