//! The unit of work, and how much of it an attempt may take.

use crate::Error;

/// An amount of work. Each kind of operation counts as a fixed number of steps, chosen so that one
/// takes about a nanosecond on a recent processor. The count is the same on every machine.
pub type Steps = u64;

/// A million steps: about a millisecond.
pub const MILLION: Steps = 1_000_000;

/// A billion steps: about a second.
pub const BILLION: Steps = 1000 * MILLION;

/// The steps that some work may take, and the memory that it may plan on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// For work with no end in sight, such as a search of unknown size.
    pub open_ended: Steps,
    /// For that and for the work that is on course to end within it, such as a table.
    pub total: Steps,
    /// The largest table that it plans for, whatever memory the machine has.
    pub bytes: u64,
}

impl Allowance {
    /// For work that the caller has bounded.
    pub const UNLIMITED: Self = Self::of(Steps::MAX);

    /// So many `steps` for work of any kind.
    pub const fn of(steps: Steps) -> Self {
        Self { open_ended: steps, total: steps, bytes: u64::MAX }
    }
}

/// How work under an allowance ended, if the run can go on.
#[derive(Clone, Debug)]
#[must_use]
pub enum Attempt<T> {
    /// It has this result.
    Done(T),
    /// It used up its allowance or met a fixed limit of size. The error says how far it got, for
    /// the case that nothing else answers.
    Unfinished(Error),
}

impl<T> Attempt<T> {
    /// Its result, if it has one.
    pub fn done(self) -> Option<T> {
        self.into_result().ok()
    }

    /// Its result, or why it has none.
    pub fn into_result(self) -> Result<T, Error> {
        match self {
            Self::Done(result) => Ok(result),
            Self::Unfinished(reason) => Err(reason),
        }
    }
}
