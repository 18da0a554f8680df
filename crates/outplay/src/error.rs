//! The one error type of the library.

use std::fmt;
use std::ops::Range;

use outplay_budget::Stop;

/// Characters of a long line that are shown on each side of a mistake.
const CONTEXT: usize = 50;

/// Whether the input was at fault, or the work was too much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong. The command exits with status 2.
    Input,
    /// A limit was reached first. The command exits with status 1.
    Limit,
}

/// Why there is no answer. It displays as the message, the place in the input, and what would help.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    place: Option<Box<Place>>,
}

/// A stretch of the input, with enough of its line to recognise it.
#[derive(Clone, Debug)]
struct Place {
    origin: Option<String>,
    line: usize,
    column: usize,
    before: String,
    marked: String,
    after: String,
}

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into(), help: None, place: None }
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Points at the bytes `span` of `text`, which is the file `origin` or else was typed.
    pub(crate) fn at(mut self, origin: Option<&str>, text: &str, span: Range<usize>) -> Self {
        let (head, tail) = text.split_at(span.start);
        let before = head.rsplit('\n').next().unwrap_or_default();
        let rest = tail.lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at(span.len().min(rest.len()));
        let column = before.chars().count();
        let hidden = column.saturating_sub(CONTEXT);
        let dots = if hidden > 0 { "..." } else { "" };
        self.place = Some(Box::new(Place {
            origin: origin.map(str::to_owned),
            line: head.matches('\n').count() + 1,
            column: column + 1,
            before: dots.chars().chain(before.chars().skip(hidden).map(printable)).collect(),
            marked: clipped(marked),
            after: clipped(after),
        }));
        self
    }

    /// Whether the input was at fault, or the work was too much.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What would help, if we know.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The line and column of the mistake, both counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }
}

fn printable(c: char) -> char {
    if c.is_control() { ' ' } else { c }
}

fn clipped(text: &str) -> String {
    let dots = if text.chars().nth(CONTEXT).is_some() { "..." } else { "" };
    text.chars().take(CONTEXT).map(printable).chain(dots.chars()).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(place) = &self.place {
            let Place { origin, line, column, before, marked, after } = &**place;
            let origin = origin.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
            let indent = " ".repeat(before.chars().count());
            let carets = "^".repeat(marked.chars().count().max(1));
            write!(f, "\n  at {origin}line {line}, column {column}")?;
            write!(f, "\n  | {before}{marked}{after}\n  | {indent}{carets}")?;
        }
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}

/// A stop as an error. It is no `From`, which would make the internal type part of the API.
pub(crate) fn stopped(stop: Stop) -> Error {
    let help = stop.help().map(str::to_owned);
    Error { kind: ErrorKind::Limit, message: stop.to_string(), help, place: None }
}
