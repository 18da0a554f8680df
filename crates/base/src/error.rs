//! The one error type of all crates.
//!
//! Users see it as `outplay::Error`. The hidden methods are for the crates that make errors.

use std::fmt;
use std::ops::Range;

use crate::excerpt::Excerpt;
use crate::{Interface, Outlook, Setting, printable};

/// Whether the input was at fault, or the work was too much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong. The command exits with status 2.
    Input,
    /// A limit was reached first. The command exits with status 1.
    Limit,
}

/// What went wrong. The last three depend on the machine, and so end the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A mistake in the input.
    Input,
    /// Play can come back to a position, and the method needs it not to.
    Cycle,
    /// The work is past a fixed limit of size.
    TooLarge,
    /// The work used up its allowance of steps, or would.
    Exhausted(Outlook),
    /// The caller's timeout passed.
    Timeout,
    /// A table did not fit.
    Memory,
    /// The caller cancelled the run.
    Cancelled,
}

/// Why there is no answer. It displays as the message, the place in the input, and what would help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Diagnostic>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Diagnostic {
    cause: Cause,
    message: String,
    /// What would help, in order, each with a `{}` for every one of its settings.
    advice: Vec<(String, &'static [Setting])>,
    /// The advice as it is shown.
    help: Option<String>,
    /// The bytes of the input that are to blame.
    span: Option<Range<usize>>,
    excerpt: Option<Excerpt>,
    conjecture: Option<String>,
    /// Lines that are shown below the message.
    notes: Vec<String>,
}

impl Error {
    /// Whether the input was at fault, or the work was too much.
    pub fn kind(&self) -> ErrorKind {
        match self.0.cause {
            Cause::Input | Cause::Cycle => ErrorKind::Input,
            _ => ErrorKind::Limit,
        }
    }

    /// What went wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What would help, if we know.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The line and column of the mistake, both counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.0.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column))
    }

    /// The name of the file or setting that has that line. A source that was typed has none.
    pub fn origin(&self) -> Option<&str> {
        self.0.excerpt.as_ref()?.origin.as_deref()
    }

    /// How many characters are to blame, from that line and column on.
    pub fn width(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.width)
    }

    /// The formula that would have answered, had conjectures been allowed.
    pub fn conjecture(&self) -> Option<&str> {
        self.0.conjecture.as_deref()
    }

    /// The same error, whose help names settings as `interface` does.
    #[must_use]
    pub fn spelled_for(mut self, interface: Interface) -> Self {
        let spelled = |(text, settings): &(String, &[Setting])| {
            let fill =
                |text: String, name: &Setting| text.replacen("{}", name.spelled(interface), 1);
            settings.iter().fold(text.clone(), fill)
        };
        self.0.help = self.0.advice.iter().map(spelled).reduce(|all, next| all + "; or " + &next);
        self
    }
}

#[doc(hidden)]
impl Error {
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        let (advice, help, span, excerpt, conjecture, notes) = Default::default();
        let message = printable(&message.into()).into();
        Self(Box::new(Diagnostic {
            cause,
            message,
            advice,
            help,
            span,
            excerpt,
            conjecture,
            notes,
        }))
    }

    /// A mistake in the input.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Cause::Input, message)
    }

    /// A refusal of work that is past a fixed limit.
    pub fn out_of_reach(reason: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(Cause::TooLarge, reason).advise(help, &[])
    }

    pub fn cycle() -> Self {
        Self::new(Cause::Cycle, "play can come back to a position, and this needs it not to")
    }

    pub fn cancelled() -> Self {
        Self::new(Cause::Cancelled, "cancelled")
    }

    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    /// Whether it is a mistake in the input.
    pub fn is_mistake(&self) -> bool {
        self.0.cause == Cause::Input
    }

    pub fn is_cycle(&self) -> bool {
        self.0.cause == Cause::Cycle
    }

    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// Says what would mend a mistake. Other errors keep their own help.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        if self.is_mistake() { self.advise(help, &[]) } else { self }
    }

    /// Says what would help, with a `{}` for each of the `settings`.
    #[must_use]
    pub fn advise(mut self, help: impl Into<String>, settings: &'static [Setting]) -> Self {
        self.0.advice = vec![(printable(&help.into()).into(), settings)];
        self.spelled_for(Interface::Rust)
    }

    /// Adds that only this `formula` would answer, and how to allow it.
    #[must_use]
    pub fn with_conjecture(mut self, formula: String) -> Self {
        self.0.message += &format!("; the conjecture \"{formula}\" fits, but is not proved");
        self.0.advice.insert(0, ("allow the conjecture with {}".into(), &[Setting::Conjecture]));
        self.0.conjecture = Some(formula);
        self.spelled_for(Interface::Rust)
    }

    #[must_use]
    pub fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.0.notes.extend(notes);
        self
    }

    #[must_use]
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = printable(&reword(&self.0.message)).into();
        self
    }

    /// Blames the bytes `span` for a mistake that has no place yet.
    #[must_use]
    pub fn at(mut self, span: impl std::borrow::Borrow<Range<usize>>) -> Self {
        if self.is_mistake() {
            self.0.span.get_or_insert_with(|| span.borrow().clone());
        }
        self
    }

    /// Forgets its span, when it is not known which text that is of.
    #[must_use]
    pub fn unplaced(mut self) -> Self {
        self.0.span = None;
        self
    }

    /// Shows the bytes `span` of `text`, which is the file `origin` or else was typed.
    #[must_use]
    pub fn showing(mut self, origin: Option<&str>, text: &str, span: Range<usize>) -> Self {
        (self.0.span, self.0.excerpt) = (None, Some(Excerpt::new(origin, text, span)));
        self
    }

    /// Shows its own span of `text`, if it has one.
    #[must_use]
    pub fn within(self, origin: Option<&str>, text: &str) -> Self {
        match self.span() {
            Some(span) => self.showing(origin, text, span),
            None => self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        self.0.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{excerpt}"))?;
        self.0.notes.iter().try_for_each(|note| write!(f, "\n{note}"))?;
        self.0.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}
