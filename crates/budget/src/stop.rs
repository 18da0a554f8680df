//! Why a run ended before it had an answer.

use std::fmt;
use std::time::Duration;

use crate::Bytes;

/// The limit that a computation reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The caller's timeout passed.
    Timeout(Duration),
    /// `what` would take the run to `needed` bytes, which is more than `limit`.
    Memory {
        /// The table that did not fit.
        what: &'static str,
        /// The bytes that the run would hold with it.
        needed: u64,
        /// The bytes that the run may hold.
        limit: u64,
    },
    /// The caller cancelled the run.
    Cancelled,
    /// No method that we have can finish the work.
    OutOfReach {
        /// Why not.
        reason: String,
        /// What would help.
        help: String,
    },
}

impl Stop {
    /// A refusal, with its reason and what would help.
    pub fn out_of_reach(reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self::OutOfReach { reason: reason.into(), help: help.into() }
    }

    /// What the user could change to get an answer.
    pub fn help(&self) -> Option<&str> {
        match self {
            Self::Timeout(_) => Some("allow more time with --timeout"),
            Self::Memory { .. } => Some("ask for less, or allow more with --max-memory"),
            Self::Cancelled => None,
            Self::OutOfReach { help, .. } => Some(help),
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timeout(limit) => write!(f, "the time limit of {limit:?} was reached"),
            Self::Memory { what, needed, limit } => write!(
                f,
                "{what} would need {} of memory, and the limit is {}",
                Bytes(*needed),
                Bytes(*limit)
            ),
            Self::Cancelled => f.write_str("cancelled"),
            Self::OutOfReach { reason, .. } => f.write_str(reason),
        }
    }
}

impl std::error::Error for Stop {}
