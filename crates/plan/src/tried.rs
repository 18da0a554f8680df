//! The record of what a planner tried.

use std::fmt;

use outplay_base::Steps;
use serde::Serialize;

/// A way to answer for a position. They are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// A theorem, a proved period or an exact search, whichever the game has.
    Exact,
    /// A pattern that is proved.
    Proof,
    /// A pattern that passes its tests.
    Conjecture,
}

/// What came of a method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// It gave an answer.
    Answered,
    /// It found no pattern that holds for the position.
    Nothing,
    /// It was put aside, for this reason.
    Unfinished(String),
}

/// One try of one method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tried {
    /// The method.
    pub method: Method,
    /// The part of the sum that it was tried on, if not on the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// The work that it took, which is the same on every machine. A billion take about a second.
    pub steps: Steps,
    /// What came of it.
    pub ending: Ending,
}

impl fmt::Display for Tried {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.method {
            Method::Exact => "theorems and exact search",
            Method::Proof => "a proved pattern",
            Method::Conjecture => "a conjecture",
        })?;
        self.part.iter().try_for_each(|part| write!(f, " for {part}"))?;
        if self.steps >= 1000 {
            write!(f, ", {:.0e} steps", self.steps as f64)?;
        }
        match &self.ending {
            Ending::Answered => f.write_str(": found"),
            Ending::Nothing => f.write_str(": none found"),
            Ending::Unfinished(reason) => write!(f, ": {reason}"),
        }
    }
}
