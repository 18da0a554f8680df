//! Why there is no game, or no answer.

use std::ops::Range;

use outplay_budget::Stop;

/// A mistake in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// What is wrong, in one line.
    pub message: String,
    /// What would help.
    pub help: Option<String>,
    /// The bytes at fault, in the text that was being read.
    pub span: Option<Range<usize>>,
}

impl Invalid {
    /// A mistake with no place and no help yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, span: None }
    }

    /// Says what would help.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Points at the bytes `span` of the text.
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.span = Some(span);
        self
    }
}

/// Either the input was at fault, or a limit was reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The input is wrong.
    Invalid(Invalid),
    /// The work was too much.
    Stopped(Stop),
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid)
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
