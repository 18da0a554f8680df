//! How a command ends badly: its message, and its exit status.

use std::io::{self, Write};

use outplay::{Error, ErrorKind, Interface};

use super::host::{Found, Host};
use super::output::in_lines;

pub(crate) const ANSWERED: u8 = 0;
const LIMIT_REACHED: u8 = 1;
pub(crate) const BAD_INPUT: u8 = 2;

/// The text of `error`, whose help names flags.
pub(crate) fn spelled(error: Error) -> String {
    in_lines(&error.spelled_for(Interface::Command).to_string())
}

/// Why a command did not finish.
pub(crate) enum Failure {
    /// The library gave no answer.
    Engine(Error),
    /// The flags or files that the command was given cannot be used.
    Usage(String),
    /// The answer could not be written.
    Output(io::Error),
    /// The command has said what went wrong, and only the status is left.
    Reported(ErrorKind),
}

impl Failure {
    /// Prints the message, and gives the exit status.
    pub(crate) fn report(self, host: &dyn Host) -> u8 {
        let (message, kind) = match self {
            Self::Engine(error) => {
                let error = error.spelled_for(Interface::Command);
                host.observe(Found::Error(&error));
                (Some(spelled(error.clone())), error.kind())
            }
            Self::Usage(message) => (Some(in_lines(&message)), ErrorKind::Input),
            // The reader, such as `head`, has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ANSWERED;
            }
            Self::Output(error) => {
                (Some(format!("cannot write the answer: {error}")), ErrorKind::Limit)
            }
            Self::Reported(kind) => (None, kind),
        };
        if let Some(message) = message {
            // If stderr is closed too, the status is all that is left to give.
            let _ = writeln!(host.stderr(), "error: {message}");
        }
        if kind == ErrorKind::Limit { LIMIT_REACHED } else { BAD_INPUT }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Engine(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
