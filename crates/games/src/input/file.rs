//! A file of numbers or edges, as contests and spreadsheets write them.

use std::fmt;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};

use outplay_base::{Budget, Claim, Setting};
use outplay_search::Error;

use super::rows::{Row, integer, rows};
use crate::words::{joined, quoted};

/// The largest file that is read.
const MAX_BYTES: u64 = 1 << 30;

/// About the bytes that a byte of a file becomes: its text, its numbers or edges, and their game.
const HELD_PER_BYTE: u64 = 6;

/// What to make of a first line that may be a count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Header {
    /// Tell from the file, and fail if it can be read both ways.
    #[default]
    Detect,
    /// Tell from the file, and take it as a header or not if it can be read both ways.
    Prefer(bool),
    /// It is a header, or it is not.
    Stated(bool),
}

/// The text of a file, to be read as numbers or as edges by the game that is given it.
#[derive(Debug)]
pub struct DataFile {
    pub(super) path: String,
    pub(super) text: String,
    pub(super) header: Header,
    doubted: AtomicBool,
    budget: Budget,
    _claim: Claim,
}

impl DataFile {
    /// Reads the file at `path`.
    pub fn open(path: &str, header: Header, budget: &Budget) -> Result<Self, Error> {
        let bytes = std::fs::metadata(path).map_or(0, |about| about.len().min(MAX_BYTES));
        let _claim = budget.reserve("the file", HELD_PER_BYTE * bytes)?;
        budget.note_input(bytes);
        let (text, budget) = (read_text(path)?, budget.clone());
        Ok(Self { path: path.to_owned(), text, header, doubted: false.into(), budget, _claim })
    }

    /// Looks at the run's limits, if it is `row`'s turn.
    pub(super) fn pass(&self, row: Row<'_>) -> Result<(), Error> {
        if row.line.is_multiple_of(1 << 12) {
            self.budget.report("lines", row.line as u64, None)?;
        }
        Ok(())
    }

    /// Whether it was refused because its first line may or may not be a header.
    pub fn has_doubtful_header(&self) -> bool {
        self.doubted.load(Ordering::Relaxed)
    }

    /// All its numbers, in order.
    pub fn numbers(&self) -> Result<Vec<i128>, Error> {
        let mut rows = rows(&self.text, false).peekable();
        let mut title = None;
        if self.header != Header::Stated(false) {
            while let Some(row) = rows.next_if(|row| row.is_text()) {
                title = Some(row);
            }
        }
        let Some(&first) = rows.peek() else {
            return Err(Error::input(format!("{} holds no numbers", self.path)));
        };
        let column = title.map(|title| self.column(title, rows.clone())).transpose()?.flatten();
        if self.header == Header::Stated(true) && title.is_none() {
            rows.next();
        }
        let mut numbers = Vec::new();
        let is_column = title.is_some() && rows.clone().any(|row| row.words().count() == 1);
        for row in rows {
            self.pass(row)?;
            if is_column && has_thousands(row.text.trim()) {
                return Err(self.doubtful_comma(row));
            }
            for (_, word) in row.words().enumerate().filter(|(i, _)| column.is_none_or(|c| c == *i))
            {
                numbers.push(self.number(row, word)?);
            }
        }
        if numbers.is_empty() && first.words().all(|word| word != "0") {
            return Err(Error::input(format!("{} holds no numbers below its header", self.path)));
        }
        let width = first.words().count();
        let counts_the_rest = |&count: &i128| count > 0 && count == (numbers.len() - width) as i128;
        let may_count = title.is_none()
            && width <= 2
            && numbers
                .iter()
                .take(width)
                .any(|count| numbers.len() >= width && counts_the_rest(count));
        if may_count && self.is_header(first, "the count of the numbers below it", "data")? {
            numbers.drain(..width);
        }
        Ok(numbers)
    }

    fn number(&self, row: Row<'_>, word: &str) -> Result<i128, Error> {
        let padded = word.len() == 3 && word.starts_with('0');
        if padded && row.text.contains(&format!(",{word}")) {
            return Err(self.doubtful_comma(row));
        }
        integer(word).ok_or_else(|| {
            let word: String = word.chars().take(40).collect();
            self.mistake(row, &format!("expected a whole number, and found `{word}`"))
        })
    }

    fn doubtful_comma(&self, row: Row<'_>) -> Error {
        self.mistake(row, "a comma may separate two numbers or mark thousands")
            .with_help("write numbers without marks between the thousands")
    }

    /// The one column that holds numbers, if `title` names several columns of several rows.
    fn column<'a>(
        &self,
        title: Row<'a>,
        rows: impl Iterator<Item = Row<'a>> + Clone,
    ) -> Result<Option<usize>, Error> {
        let names = Vec::from_iter(title.text.split([',', ';', '\t', '|']).map(str::trim));
        let names = if names.len() > 1 { names } else { Vec::from_iter(title.words()) };
        let is_table = rows.clone().all(|row| row.words().count() == names.len());
        if names.len() < 2 || !is_table || rows.clone().nth(1).is_none() {
            return Ok(None);
        }
        let numeric = |&column: &usize| {
            rows.clone().any(|row| row.words().nth(column).is_some_and(|w| integer(w).is_some()))
        };
        // An unnamed first column is the numbering of the rows.
        let named = (0..names.len()).filter(|&column| !names[column].trim_matches('"').is_empty());
        match Vec::from_iter(named.filter(numeric))[..] {
            [column] => Ok(Some(column)),
            _ => Err(self
                .mistake(title, &format!("several columns hold numbers: {}", joined(&names, ", ")))
                .with_help("keep only the column that you mean, or remove the line of names")),
        }
    }

    /// Whether `row`, which may be a `header` or may be `data`, is to be skipped.
    pub(super) fn is_header(&self, row: Row<'_>, header: &str, data: &str) -> Result<bool, Error> {
        self.doubted.store(self.header == Header::Detect, Ordering::Relaxed);
        match self.header {
            Header::Prefer(skip) => Ok(skip),
            // A stated header has been skipped already.
            Header::Stated(_) => Ok(false),
            Header::Detect => Err(self
                .mistake(row, &format!("`{}` may be {header}, or may be {data}", row.text.trim()))
                .advise(
                    "pass {} to skip that line, or {} to use it",
                    &[Setting::Header, Setting::NoHeader],
                )),
        }
    }

    pub(super) fn mistake(&self, row: Row<'_>, what: &str) -> Error {
        Error::input(format!("{}, line {}: {what}", self.path, row.line))
    }
}

impl fmt::Display for DataFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "read({})", quoted(&self.path))
    }
}

/// Whether `text` may be one number with commas between its thousands.
fn has_thousands(text: &str) -> bool {
    let is_group = |group: &str| group.len() == 3 && integer(group).is_some();
    text.split_once(',')
        .is_some_and(|(first, rest)| first.len() <= 3 && rest.split(',').all(is_group))
}

/// The text of the file at `path`.
pub fn read_text(path: &str) -> Result<String, Error> {
    let failed = |cause: &dyn fmt::Display| Error::input(format!("cannot read {path}: {cause}"));
    let too_large = || Error::out_of_reach(format!("{path} is over 1 GiB"), "use a smaller file");
    let file = std::fs::File::open(path).map_err(|cause| failed(&cause))?;
    if file.metadata().is_ok_and(|about| about.len() > MAX_BYTES) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| failed(&cause))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large());
    }
    decode(bytes).ok_or_else(|| failed(&"it is not plain text"))
}

/// The text of a file in UTF-8, UTF-16 or Latin-1, without its byte-order mark, or `None` if it
/// is not text.
fn decode(bytes: Vec<u8>) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit))).ok()
    };
    let mut text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, _, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, ..] => utf16(u16::from_be_bytes)?,
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()),
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    (!text.contains('\0')).then_some(text)
}
