//! A stretch of the input, with enough of its line to recognise it.

use std::fmt;
use std::ops::Range;

use crate::printable::{is_unprintable, printable};

/// Characters of a long line that are shown on each side of a mistake.
const CONTEXT: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub(crate) origin: Option<String>,
    pub(crate) line: usize,
    pub(crate) column: usize,
    /// How many characters of that line are to blame.
    pub(crate) width: usize,
    before: String,
    marked: String,
    after: String,
}

impl Excerpt {
    /// The bytes `span` of `text`, which is the file `origin` or else was typed.
    pub(crate) fn new(origin: Option<&str>, text: &str, span: Range<usize>) -> Self {
        let (head, tail) = text.split_at(span.start);
        let before = head.rsplit('\n').next().unwrap_or_default();
        let rest = tail.lines().next().unwrap_or_default();
        let (marked, after) = rest.split_at(span.len().min(rest.len()));
        let column = before.chars().count();
        let hidden = column.saturating_sub(CONTEXT);
        let dots = if hidden > 0 { "..." } else { "" };
        Self {
            origin: origin.map(|name| printable(name).into()),
            line: head.matches('\n').count() + 1,
            column: column + 1,
            width: marked.chars().count(),
            before: dots.chars().chain(before.chars().skip(hidden).map(visible)).collect(),
            marked: clipped(marked),
            after: clipped(after),
        }
    }
}

fn visible(c: char) -> char {
    if is_unprintable(c) { ' ' } else { c }
}

fn clipped(text: &str) -> String {
    let dots = if text.chars().nth(CONTEXT).is_some() { "..." } else { "" };
    text.chars().take(CONTEXT).map(visible).chain(dots.chars()).collect()
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, line, column, before, marked, after, .. } = self;
        let origin = origin.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
        let indent = " ".repeat(before.chars().count());
        let carets = "^".repeat(marked.chars().count().max(1));
        write!(f, "  at {origin}line {line}, column {column}")?;
        write!(f, "\n  | {before}{marked}{after}\n  | {indent}{carets}")
    }
}
