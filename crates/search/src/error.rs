//! Why a search has no answer, and why a walk over options ends early.

use std::ops::Range;

use outplay_budget::Stop;

/// A mistake in the rules or the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What is wrong.
    pub message: String,
    /// What would help.
    pub help: Option<String>,
    /// The bytes of the source that are to blame.
    pub span: Option<Range<usize>>,
}

/// Why a search has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A limit was reached first.
    Limit(Box<Stop>),
    /// The input is wrong.
    Input(Box<Fault>),
    /// Play can come back to a position, and the method needs it not to.
    Cycle,
}

impl Error {
    /// A mistake in the input.
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(Box::new(Fault { message: message.into(), help: None, span: None }))
    }

    /// A refusal of work that cannot finish.
    pub fn out_of_reach(reason: impl Into<String>, help: impl Into<String>) -> Self {
        Stop::out_of_reach(reason, help).into()
    }

    /// Says what would mend a mistake.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        if let Self::Input(fault) = &mut self {
            fault.help = Some(help.into());
        }
        self
    }

    /// Blames `span` for a mistake that has no place yet.
    #[must_use]
    pub fn at(mut self, span: &Range<usize>) -> Self {
        if let Self::Input(fault) = &mut self {
            fault.span.get_or_insert_with(|| span.clone());
        }
        self
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Limit(Box::new(stop))
    }
}

/// Why a walk over options did not reach the last one.
#[derive(Debug)]
pub enum Interrupt {
    /// No more are wanted, or no more are worth the time.
    Enough,
    /// There will be no answer.
    Failed(Error),
}

/// How a walk over options went.
pub type Flow = Result<(), Interrupt>;

impl From<Error> for Interrupt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Stop> for Interrupt {
    fn from(stop: Stop) -> Self {
        Self::Failed(stop.into())
    }
}

/// Whether a walk reached its end.
pub fn finished(flow: Flow) -> Result<bool, Error> {
    match flow {
        Ok(()) => Ok(true),
        Err(Interrupt::Enough) => Ok(false),
        Err(Interrupt::Failed(error)) => Err(error),
    }
}
