//! Cutting text into rows of cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use outplay_base::{Claim, Error};

use crate::{Reader, is_missing, is_numeric, shown};

/// As a delimiter, it stands for any run of white space.
pub const SPACE: char = ' ';

/// The cells between two looks at the limits.
const STRIDE: usize = 1 << 14;

/// The cells of one row, trimmed and without their quotes. A blank row has none.
pub type Row<'t, 'a> = &'t [&'a str];

/// The rows of a text, without its comments and the empty columns at its sides.
#[derive(Debug)]
pub struct Table<'a> {
    /// What separates the cells.
    pub delimiter: char,
    cells: Vec<&'a str>,
    /// Where each row begins among the cells, and where the last ends.
    starts: Vec<u32>,
    /// The columns that are in use in the rows that have several cells.
    columns: Option<Range<usize>>,
    comments: usize,
    /// A comment that would pass for a row with a label, and its number of cells.
    row_like_comment: Option<(&'a str, usize)>,
    unclosed_quote: Option<&'a str>,
    claim: Claim,
}

impl<'a> Table<'a> {
    /// The table that `rest`, a part of the reader's text, is if `delimiter` separates its cells.
    pub(crate) fn split(
        reader: &Reader<'a>,
        mut rest: &'a str,
        delimiter: char,
    ) -> Result<Self, Error> {
        // With room for all, the lists never move, and what is not used takes no memory.
        let count = |byte: u8| rest.bytes().filter(|&other| other == byte).count();
        let lines = count(b'\n') + 2;
        let mut table = Self {
            delimiter,
            cells: Vec::with_capacity(lines + count(delimiter as u8)),
            starts: Vec::with_capacity(lines),
            columns: None,
            comments: 0,
            row_like_comment: None,
            unclosed_quote: None,
            claim: reader.budget.claim("the cells of the file"),
        };
        table.starts.push(0);
        let mut fields = Fields::new(delimiter, rest);
        while !rest.is_empty() {
            if let Some(later) = table.after_comment(rest) {
                rest = later;
                // Between rows of numbers, it sets two blocks apart as a blank row does.
                if table.len() > 0
                    && table.row(table.len() - 1).last().is_some_and(|cell| is_numeric(cell))
                {
                    table.end_row(reader)?;
                }
                continue;
            }
            loop {
                let (field, goes_on) = fields.next(&mut rest);
                if delimiter != SPACE || !field.is_empty() {
                    table.push(field, reader)?;
                }
                if !goes_on {
                    break;
                }
            }
            table.end_row(reader)?;
        }
        Ok(table)
    }

    /// The text after its first line, if that is a comment or a Markdown rule.
    fn after_comment(&mut self, text: &'a str) -> Option<&'a str> {
        if text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return None;
        }
        let (line, later) = text.split_once('\n').unwrap_or((text, ""));
        let line = line.trim();
        if ["--", "|-", "=="].iter().any(|rule| line.contains(rule))
            && line.chars().all(|c| "-=+|: ".contains(c))
        {
            return Some(later);
        }
        let is_comment = match line.strip_prefix('#') {
            Some(after) => !self.is_row(line, after),
            None => line.starts_with('%') || line.starts_with("//"),
        };
        self.comments += usize::from(is_comment);
        is_comment.then_some(later)
    }

    /// Whether `line` is a row, although it is a `#` and then the text `after`. The `#` may head a
    /// column of labels, or begin a spreadsheet's error such as `#N/A` or a label such as `#1`.
    fn is_row(&mut self, line: &'a str, after: &str) -> bool {
        let cells = Vec::from_iter(
            line.split(self.delimiter).map(str::trim).filter(|cell| !cell.is_empty()),
        );
        if after.is_empty() || after.starts_with([' ', '!']) || cells.is_empty() {
            return false;
        }
        if cells[0] == "#" || is_missing(cells[0]) {
            return true;
        }
        if cells.len() < 2 || !cells[1..].iter().all(|cell| is_numeric(cell)) {
            return false;
        }
        if !after.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            self.row_like_comment.get_or_insert((line, cells.len()));
            return false;
        }
        self.delimiter != SPACE && !self.last_row().first().is_some_and(|cell| is_numeric(cell))
    }

    fn push(&mut self, field: &'a str, reader: &Reader<'a>) -> Result<(), Error> {
        let mut cell = field;
        if let Some(inside) = field.strip_prefix('"') {
            if field.matches('"').count() % 2 == 1 {
                self.unclosed_quote.get_or_insert(&field[..1]);
            }
            cell = inside.strip_suffix('"').map_or(field, str::trim);
        }
        self.cells.push(cell);
        self.keep_to_limits(reader)
    }

    fn end_row(&mut self, reader: &Reader<'a>) -> Result<(), Error> {
        let start = self.starts[self.len()] as usize;
        let row = &self.cells[start..];
        let is_filled = |cell: &&str| !cell.is_empty();
        match row.iter().position(is_filled).zip(row.iter().rposition(is_filled)) {
            // pandas writes `""` for a value that is missing from a single column.
            None if matches!(row, [cell] if reader.is_quoted(cell)) => {}
            None => self.cells.truncate(start),
            Some((first, last)) if first < last => {
                let columns = self.columns.get_or_insert(first..last);
                *columns = columns.start.min(first)..columns.end.max(last + 1);
            }
            Some(_) => {}
        }
        self.starts.push(self.cells.len() as u32);
        self.keep_to_limits(reader)
    }

    fn keep_to_limits(&mut self, reader: &Reader<'a>) -> Result<(), Error> {
        if (self.cells.len() + self.starts.len()).is_multiple_of(STRIDE) {
            self.claim
                .resize((size_of_val(&self.cells[..]) + size_of_val(&self.starts[..])) as u64)?;
            reader.budget.report("lines", self.len() as u64, None)?;
        }
        Ok(())
    }

    /// Fails if the text was not well formed.
    pub(crate) fn check(&self, reader: &Reader<'a>) -> Result<(), Error> {
        if let Some(quote) = self.unclosed_quote {
            return Err(reader.mistake(quote, "this quote is never closed"));
        }
        let last = self.last_row();
        match self.row_like_comment {
            Some((line, cells))
                if cells == last.len() && (self.delimiter != SPACE || !is_numeric(last[0])) =>
            {
                let doubt =
                    format!("`{}` may be a comment, or a row that begins with #", shown(line));
                let help = "put a space after the # of a comment, and double quotes around a label";
                Err(reader.mistake(line, doubt).with_help(help))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn comments(&self) -> usize {
        self.comments
    }

    /// The number of rows, with the blank ones.
    #[expect(clippy::len_without_is_empty, reason = "a table of blank rows is not empty")]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The row at `index`.
    #[inline]
    pub fn row(&self, index: usize) -> Row<'_, 'a> {
        let row = &self.cells[self.starts[index] as usize..self.starts[index + 1] as usize];
        let is_filled = |cell: &&str| !cell.is_empty();
        let Some(first) = row.iter().position(is_filled) else { return row };
        let end = row.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let columns = self.columns.clone().unwrap_or(first..end);
        &row[columns.start.min(first)..columns.end.clamp(end, row.len())]
    }

    /// The rows in `range` that are not blank.
    pub fn rows(
        &self,
        range: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Row<'_, 'a>> + Clone {
        range.map(|index| self.row(index)).filter(|row| !row.is_empty())
    }

    fn last_row(&self) -> Row<'_, 'a> {
        self.rows(0..self.len()).next_back().unwrap_or_default()
    }
}

/// Finds where each field ends.
struct Fields {
    delimiter: char,
    /// Whether plain spaces separate numbers, so that other spaces and commas are part of a cell.
    has_plain_gaps: bool,
    csv: csv_core::Reader,
    /// Where the parser writes each field. The slice of the text is used instead.
    copy: [u8; 256],
}

impl Fields {
    fn new(delimiter: char, text: &str) -> Self {
        let is_gap = |three: &[u8]| matches!(three, [b'0'..=b'9', b' ', b'0'..=b'9' | b'-' | b' ']);
        let has_plain_gaps = delimiter == SPACE && text.as_bytes().windows(3).any(is_gap);
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).terminator(Terminator::Any(b'\n'));
        Self { delimiter, has_plain_gaps, csv: builder.build(), copy: [0; 256] }
    }

    /// Takes a field off `rest`, with its quotes, and tells whether its row goes on.
    fn next<'a>(&mut self, rest: &mut &'a str) -> (&'a str, bool) {
        let delimiter = self.delimiter;
        // Most fields are a few digits.
        let digits =
            rest.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.')).count();
        if let Some(&next) = rest
            .as_bytes()
            .get(digits)
            .filter(|&&next| digits > 0 && (next == b'\n' || next == delimiter as u8))
        {
            let field = &rest[..digits];
            *rest = &rest[digits + 1..];
            return (field, next != b'\n');
        }
        // A Chinese keyboard's commas may separate as spaces do.
        let is_gap = |c: char| match self.has_plain_gaps {
            true => c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{202f}'),
            false => c.is_whitespace() || matches!(c, '，' | '、'),
        };
        let text = rest.trim_start_matches(|c: char| match delimiter {
            SPACE => c != '\n' && (is_gap(c) || c.is_whitespace()),
            _ => c != '\n' && c != delimiter && c.is_whitespace(),
        });
        // No delimiter counts within the brackets of a pair.
        let bracketed = text.strip_prefix('(').and_then(|inside| inside.find(['(', ')', '\n']));
        let from =
            bracketed.map(|at| at + 1).filter(|&at| text[at..].starts_with(')')).unwrap_or(0);
        let end = if text.starts_with('\n') {
            0
        } else if delimiter == SPACE && !text.starts_with('"') {
            text[from..].find(is_gap).map_or(text.len(), |at| from + at)
        } else {
            from + self.length(&text[from..])
        };
        let mut after = text[end..].chars();
        let goes_on = after.next().is_some_and(|c| c != '\n');
        *rest = after.as_str();
        (text[..end].trim_end(), goes_on)
    }

    /// The length of the CSV field that `text` begins with.
    fn length(&mut self, text: &str) -> usize {
        let mut length = 0;
        while length < text.len() {
            let (result, read, _) = self.csv.read_field(&text.as_bytes()[length..], &mut self.copy);
            length += read;
            if matches!(result, ReadFieldResult::Field { .. }) {
                return length - 1;
            }
        }
        length
    }
}
