//! A file that `read` has opened, to be read as numbers, words, a grid or edges.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use outplay_base::Budget;
use outplay_input::{Layout, Reader, Text, counted, open, read_text};
use outplay_search::Error;

use super::words::Lines;
use super::{Arg, numbers};
use crate::words::quoted;

/// The text of a file.
#[derive(Debug)]
pub struct DataFile {
    path: String,
    text: Text,
    layout: Layout,
    budget: Budget,
    readings: Mutex<Readings>,
}

/// What has come of reading it.
#[derive(Debug, Default)]
struct Readings {
    accounts: Vec<String>,
    has_failed: bool,
}

impl DataFile {
    /// Reads the file at `path`, about which the user has said what is in `layout`.
    pub fn open(path: &str, layout: Layout, budget: &Budget) -> Result<Self, Error> {
        let text = read_text(open(path.as_ref())?, path, budget)?;
        Ok(Self {
            path: path.to_owned(),
            text,
            layout,
            budget: budget.clone(),
            readings: Mutex::default(),
        })
    }

    fn readings(&self) -> MutexGuard<'_, Readings> {
        self.readings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For each way in which it has been read, a line that says what was read and what was skipped.
    pub fn accounts(&self) -> Vec<String> {
        self.readings().accounts.clone()
    }

    /// Whether it has been refused.
    pub fn has_failed(&self) -> bool {
        self.readings().has_failed
    }

    /// All its numbers, in order.
    pub fn numbers(&self) -> Result<Vec<i128>, Error> {
        self.read(|reader| {
            numbers::read(reader).map(|numbers| (counted(numbers.len(), "number"), numbers))
        })
    }

    /// Its words if it has no numbers but their counts, and else its numbers.
    pub fn contents(&self) -> Result<Arg, Error> {
        let ends_in_digit = self.text.text.trim_end().ends_with(char::is_numeric);
        let reader = Reader::new(&self.text.text, self.layout, &self.budget);
        // No number is written with a leading zero below the count of its digits.
        let first = Vec::from_iter(self.text.text.split_whitespace().take(3));
        let is_word = matches!(first[..], [count, word] if word.len() > 1 && word.starts_with('0') && count.parse() == Ok(word.len()));
        if is_word
            || !ends_in_digit && Lines::new(&reader).is_ok_and(|lines| lines.has_only_words())
        {
            return self.read(|reader| Lines::new(reader)?.words(reader, true));
        }
        Ok(Arg::List(self.numbers()?.into_iter().map(Arg::Int).collect()))
    }

    /// The list of its words, whatever their characters.
    pub fn words(&self) -> Result<Arg, Error> {
        self.read(|reader| Lines::new(reader)?.words(reader, false))
    }

    /// The list of its rows, which are equally long.
    pub fn grid(&self) -> Result<Arg, Error> {
        self.read(|reader| Lines::new(reader)?.grid(reader))
    }

    /// What `read` makes of the text. It also says what that is, for the account.
    pub(super) fn read<T>(
        &self,
        read: impl FnOnce(&mut Reader<'_>) -> Result<(String, T), Error>,
    ) -> Result<T, Error> {
        let mut reader = Reader::new(&self.text.text, self.layout, &self.budget);
        let result = read(&mut reader);
        let mut readings = self.readings();
        readings.has_failed |= result.is_err();
        let (what, found) = result.map_err(|error| self.located(error))?;
        let account = reader.account(&format!("{what} from {}", self.path));
        if !readings.accounts.contains(&account) {
            readings.accounts.push(account);
        }
        Ok(found)
    }

    /// `error`, with the file and the line in its message. Its own place will be the call of `read`.
    pub(super) fn located(&self, error: Error) -> Error {
        if !error.is_mistake() {
            return error;
        }
        let reader = Reader::new(&self.text.text, self.layout, &self.budget);
        let line = error.span().map(|span| format!(", line {}", reader.line_number(span.start)));
        error
            .unplaced()
            .reworded(|message| format!("{}{}: {message}", self.path, line.unwrap_or_default()))
    }
}

impl fmt::Display for DataFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "read({})", quoted(&self.path))
    }
}
