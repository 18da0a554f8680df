//! The state of reading one text: its errors, its ambiguities, and notes on what was skipped.

use std::ops::Range;

use outplay_base::{Budget, Error, printable};

use crate::{Layout, Question, Table, delimiter, formats, valid_text};

/// The most characters of a cell or a line that a message quotes.
const QUOTED: usize = 40;

/// A text that is being read.
#[derive(Debug)]
pub struct Reader<'a> {
    /// The whole text, of which every cell is a slice.
    pub text: &'a str,
    /// What the user has said about it.
    pub layout: Layout,
    /// The limits of the run.
    pub budget: &'a Budget,
    remarks: Vec<String>,
    skipped: Vec<String>,
}

impl<'a> Reader<'a> {
    /// Begins to read `text`.
    pub fn new(text: &'a str, layout: Layout, budget: &'a Budget) -> Self {
        Self { text, layout, budget, remarks: Vec::new(), skipped: Vec::new() }
    }

    /// The text without the fences of a code block that was pasted whole, unless it is in a format
    /// that is not read.
    pub fn content(&self) -> Result<&'a str, Error> {
        formats::refuse_text(self.text)?;
        let fenced = self.text.trim().strip_prefix("```").and_then(|rest| rest.split_once('\n'));
        Ok(fenced.map_or(self.text, |(_, inside)| inside.trim_end_matches('`')))
    }

    /// The rows and cells of `part` of the text.
    pub fn table(&mut self, part: &'a str) -> Result<Table<'a>, Error> {
        let (delimiter, part) = delimiter::of(self, part)?;
        let table = Table::split(self, part, delimiter)?;
        table.check(self)?;
        if table.comments() > 0 {
            self.skip(counted(table.comments(), "comment"));
        }
        Ok(table)
    }

    /// Where `part`, a slice of the text, lies in it.
    #[inline]
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The text from the start of `first` to the end of `last`.
    pub fn between(&self, first: &str, last: &str) -> &'a str {
        &self.text[self.span(first).start..self.span(last).end]
    }

    /// The whole lines that `cells` lie on.
    pub fn line(&self, cells: &[&str]) -> &'a str {
        let (start, end) = (self.span(cells[0]).start, self.span(cells[cells.len() - 1]).end);
        let bytes = self.text.as_bytes();
        let start = bytes[..start].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let rest = bytes[end..].iter().position(|&byte| byte == b'\n');
        &self.text[start..rest.map_or(bytes.len(), |at| end + at)]
    }

    /// The number of the line that has the byte `at`, counted from 1.
    pub fn line_number(&self, at: usize) -> usize {
        1 + self.text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count()
    }

    /// Whether `cell` stood in double quotes.
    pub fn is_quoted(&self, cell: &str) -> bool {
        self.text[..self.span(cell).start].ends_with('"')
    }

    /// A mistake in `part`. If that has bytes that were not valid, they are the cause to name.
    pub fn mistake(&self, part: &str, message: impl Into<String>) -> Error {
        valid_text(part).err().unwrap_or_else(|| Error::input(message)).at(self.span(part))
    }

    /// The user's answer to `question`, or else the `doubt` about `part`, which names both readings.
    pub fn settle(&self, question: Question, part: &str, doubt: &str) -> Result<bool, Error> {
        let (help, settings) = question.advice();
        let refusal = || Error::input(doubt).at(self.span(part)).advise(help, settings);
        question.answer_in(self.layout).ok_or_else(refusal)
    }

    /// Notes how something was read, where another way is conceivable.
    pub fn remark(&mut self, how: impl Into<String>) {
        self.remarks.push(how.into());
    }

    /// Notes that `what` was not used.
    pub fn skip(&mut self, what: impl Into<String>) {
        self.skipped.push(what.into());
    }

    /// Notes that the lines from `first` to `last`, which hold `what`, were not used.
    pub fn skip_lines(&mut self, first: &str, last: &str, what: &str) {
        let [from, to] = [first, last].map(|part| self.line_number(self.span(part).start));
        self.skip(match from == to {
            true => format!("line {from} ({what})"),
            false => format!("lines {from} to {to} ({what})"),
        });
    }

    /// Whether anything has been remarked on or skipped.
    pub fn has_account(&self) -> bool {
        !self.remarks.is_empty() || !self.skipped.is_empty()
    }

    /// One line that says that `what` was read, and how, and what was skipped.
    pub fn account(&self, what: &str) -> String {
        let remarks = String::from_iter(self.remarks.iter().map(|how| format!(", {how}")));
        let skipped = if self.skipped.is_empty() { "nothing" } else { &self.skipped.join(", ") };
        printable(&format!("{what}{remarks}; skipped {skipped}")).into()
    }
}

/// `1 edge` or `2 edges`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The start of `text`, as a message quotes it.
pub fn shown(text: &str) -> String {
    let text = text.trim();
    text.char_indices().nth(QUOTED).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}
