//! Finding the rows of numbers in a table, below its titles and above its notes.

use std::ops::Range;

use crate::{Reader, Row, SPACE, Table, is_missing, is_numeric};

/// Which lines with a number in them may be titles, as `Game 2` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Titles {
    /// Those with too few numbers for a row. This suits rows that are all equally long.
    Short,
    /// Only those that a blank row or a row of names sets apart.
    Apart,
}

/// The rows of a table that hold its numbers.
#[derive(Clone, Debug)]
pub struct Body<'t, 'a> {
    /// The titles, of which the last may be the names of the columns.
    pub above: Vec<Row<'t, 'a>>,
    /// The indices of the rows. The first and the last are not blank.
    pub rows: Range<usize>,
}

impl<'t, 'a> Body<'t, 'a> {
    /// The body among the rows `range` of `table`, unless they have no number. The reader is told of
    /// the notes below it.
    pub fn find(
        reader: &mut Reader<'a>,
        table: &'t Table<'a>,
        range: Range<usize>,
        titles: Titles,
    ) -> Option<Self> {
        let has_number = |i: &usize| match (titles, table.row(*i)) {
            (Titles::Short, row) => numbers(row) > 0,
            (Titles::Apart, row) => {
                (numbers(row) > 0 || is_number_list(row))
                    && !(table.delimiter == SPACE && is_sentence(row))
            }
        };
        let last = range.clone().rfind(has_number)?;
        let model = table.row(last);

        // Straight under labelled rows, a lone word may be a row that lost its numbers.
        let is_note =
            |row: Row<'_, '_>| filled(row) == 1 && filled(model) > 1 && !opens_with_word(model);
        let ends_body = |&i: &usize| {
            table.row(i).is_empty() || titles == Titles::Short && is_note(table.row(i))
        };
        let mut end = (last + 1..range.end).find(ends_body).unwrap_or(range.end);
        if titles == Titles::Apart {
            let is_stray = |&i: &usize| has_stray_number(table.row(i));
            end = (end..range.end).rfind(is_stray).map_or(end, |stray| stray + 1);
        }
        let mut notes = table.rows(end..range.end);
        if let Some(first) = notes.next() {
            reader.skip_lines(first[0], notes.next_back().unwrap_or(first)[0], "notes");
        }

        let mut first = range.start;
        for i in range.start..last {
            let row = table.row(i);
            let is_full_width =
                |row: Row<'_, '_>| table.delimiter != SPACE && row.len() == model.len();
            // Below the names of all columns, a row with a label and no number has lost its numbers.
            let names = table.row(i.saturating_sub(1));
            let is_named =
                i > range.start && is_full_width(names) && filled(&names[1..]) + 1 == names.len();
            if is_named && is_full_width(row) && opens_with_word(model) && !row[0].is_empty() {
                break;
            }
            if is_plain_text(row, is_full_width(row) && !opens_with_word(model), titles) {
                first = i + 1;
            } else if !is_title(row, model, table.delimiter) {
                break;
            } else if titles == Titles::Short {
                first = i + 1;
            }
        }
        Some(Self { above: Vec::from_iter(table.rows(range.start..first)), rows: first..end })
    }

    /// Tells the reader that the rows [`above`](Self::above) are skipped.
    pub fn skip_titles(&self, reader: &mut Reader<'a>) {
        if let Some((first, last)) = self.above.first().zip(self.above.last()) {
            reader.skip_lines(first[0], last[0], "a title");
        }
    }
}

/// How many cells of `row` are not empty.
pub fn filled(row: Row<'_, '_>) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn numbers(row: Row<'_, '_>) -> usize {
    row.iter().filter(|cell| is_numeric(cell)).count()
}

/// Whether a row begins as a list of numbers does, whatever separates them.
fn is_number_list(row: Row<'_, '_>) -> bool {
    row.iter().any(|cell| {
        cell.trim_start_matches(['[', '(', '{', '\'', ' ']).starts_with(char::is_numeric)
    })
}

/// Whether the first cell that is not empty is a word.
fn opens_with_word(row: Row<'_, '_>) -> bool {
    row.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| !is_numeric(cell))
}

/// Whether `cell` has a number that is not part of a word, as `a=3` has and `heap1` has not.
fn has_loose_number(cell: &str) -> bool {
    cell.split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|word| word.starts_with(char::is_numeric))
}

/// Whether `row` announces what follows, as `2×2 Matrix{Int64}:` and `A =` do.
fn is_heading(row: Row<'_, '_>) -> bool {
    row.last().is_some_and(|cell| cell.ends_with([':', '=']))
}

/// Whether `row` is mostly words.
fn is_sentence(row: Row<'_, '_>) -> bool {
    opens_with_word(row) && filled(row) > 2 * numbers(row) + 1
}

/// Whether `row` is a number with little around it, and so no note.
fn has_stray_number(row: Row<'_, '_>) -> bool {
    let letters = row.iter().flat_map(|cell| cell.chars()).filter(|c| c.is_alphabetic());
    row.iter().any(|cell| has_loose_number(cell)) && letters.count() < 8
}

/// Whether `row` has no number. If it `may_be_names`, they may be such as `Heap 1`.
fn is_plain_text(row: Row<'_, '_>, may_be_names: bool, titles: Titles) -> bool {
    let is_name = |cell: &str| {
        may_be_names
            && row.len() > 1
            && cell.starts_with(char::is_alphabetic)
            && !cell.contains('=')
    };
    let is_text = |cell: &&str| titles == Titles::Short || !has_loose_number(cell) || is_name(cell);
    numbers(row) == 0 && (row.iter().all(is_text) || is_heading(row))
}

/// Whether `row` is shaped like a title, and not like the `model` row of numbers.
fn is_title(row: Row<'_, '_>, model: Row<'_, '_>, delimiter: char) -> bool {
    let words = filled(row) - numbers(row);
    let is_like_model = match opens_with_word(model) {
        true => words == 1 && numbers(row) > 0 || filled(row) == filled(model),
        // Spaces cut `Table 1` in two.
        false
            if delimiter == SPACE
                && row.len() == 2
                && row[0].chars().filter(|c| c.is_alphabetic()).count() > 3 =>
        {
            false
        }
        false => filled(row) == filled(model) && numbers(row) > 0,
    };
    let is_mostly_text = numbers(row) <= words
        && !row.iter().any(|cell| !cell.is_empty() && is_missing(cell) && words == 1);
    let is_assignment = row.iter().any(|cell| cell.contains('=')) && words == 1;
    let has_all_numbers =
        numbers(row) >= numbers(model) && (numbers(model) > 1 || opens_with_word(model));
    opens_with_word(row)
        && (is_heading(row)
            || is_mostly_text && !is_like_model && !has_all_numbers && !is_assignment)
}
