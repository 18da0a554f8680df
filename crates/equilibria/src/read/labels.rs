//! Telling the payoffs of one matrix from the labels above them and beside them.

use outplay_input::{
    Mark, Number, Question, Reader, Row, SPACE, counts_up, filled, is_numeral, is_numeric, pair,
    shown, valid_text,
};

use super::cells::{self, Commas};
use super::totals;
use crate::Error;
use crate::game::Game;

/// The corner cells that mark the labels under them as a backslash does, even if those are numbers.
const CORNERS: [&str; 7] = ["#", "id", "index", "row", "label", "action", "strategy"];

/// The game whose `rows` have payoffs and may have labels. The lines `above` have no payoffs.
pub(super) fn game<'t, 'a>(
    reader: &mut Reader<'a>,
    delimiter: char,
    above: Vec<Row<'t, 'a>>,
    rows: Vec<Row<'t, 'a>>,
) -> Result<Game, Error> {
    if rows.is_empty() {
        return Err(Error::input("there are no payoffs"));
    }
    let mut sheet = Sheet { reader, delimiter, above, rows };
    let [mut row_labels, mut column_labels] = sheet.take_labels()?;
    let Sheet { reader, above, mut rows, .. } = sheet;
    if let Some((first, last)) = above.first().zip(above.last()) {
        reader.skip_lines(first[0], last[0], "a title");
    }
    totals::leave_out(
        reader,
        &mut rows,
        [&row_labels, &column_labels].map(|labels| labels.as_ref()?.last().copied()),
    )?;
    let game = cells::game(
        reader,
        &rows,
        if delimiter == ';' { Commas::Decimal } else { Commas::Unknown },
    )?;
    row_labels.iter_mut().for_each(|labels| labels.truncate(rows.len()));
    column_labels.iter_mut().for_each(|labels| labels.truncate(rows[0].len()));
    let [row_labels, column_labels] = [row_labels, column_labels]
        .map(|labels| labels.map(|labels| tidy(reader, &labels)).transpose());
    Ok(game.with_actions(0, row_labels?).with_actions(1, column_labels?))
}

/// Each label on one line, with single spaces and single quotes.
fn tidy(reader: &Reader<'_>, labels: &[&str]) -> Result<Vec<String>, Error> {
    let tidy = |label: &&str| {
        valid_text(label).map_err(|error| error.at(reader.span(label)))?;
        Ok(Vec::from_iter(label.split_whitespace()).join(" ").replace("\"\"", "\""))
    };
    labels.iter().map(tidy).collect()
}

fn is_word(cell: &str) -> bool {
    !cell.is_empty() && !is_numeric(cell)
}

struct Sheet<'r, 't, 'a> {
    reader: &'r mut Reader<'a>,
    delimiter: char,
    /// The titles, of which the last may be the columns' labels.
    above: Vec<Row<'t, 'a>>,
    rows: Vec<Row<'t, 'a>>,
}

impl<'t, 'a> Sheet<'_, 't, 'a> {
    /// Takes the rows' and the columns' labels out, and leaves the payoffs.
    fn take_labels(&mut self) -> Result<[Option<Vec<&'a str>>; 2], Error> {
        let mut header = self.header();
        if header.is_none_or(|header| filled(header) < 2) && self.first_row_is_header()? {
            self.above.push(self.rows.remove(0));
            header = self.above.last().copied();
        }
        let spaced_labels = self.spaced_labels();
        let margin = if spaced_labels.is_some() { 1 } else { self.label_columns(header)? };
        if let Some(bare) = self.rows.iter().find(|row| row.len() <= margin) {
            return Err(self.reader.mistake(bare[0], "this row has a label and no payoffs"));
        }
        let row_labels =
            spaced_labels.or_else(|| margin.checked_sub(1).map(|last| self.column(last).collect()));
        self.rows.iter_mut().for_each(|row| *row = &row[margin..]);
        let column_labels =
            header.map(|header| self.column_labels(header, margin)).transpose()?.flatten();
        if column_labels.is_some() {
            self.above.pop();
        }
        match (&row_labels, &column_labels) {
            (Some(_), Some(_)) => self.reader.remark("with labels for the rows and columns"),
            (Some(_), None) => self.reader.remark("with labels for the rows"),
            (None, Some(_)) => self.reader.remark("with labels for the columns"),
            (None, None) => {}
        }
        Ok([row_labels, column_labels])
    }

    /// The rows' labels, if they are words between spaces, such as `T`, `go up` or `Row 1`. Each
    /// row is left with one cell before its payoffs.
    fn spaced_labels(&mut self) -> Option<Vec<&'a str>> {
        let words = |row: Row<'_, '_>| row.iter().take_while(|cell| is_word(cell)).count();
        if self.delimiter != SPACE
            || self.rows.iter().any(|row| words(row) == 0 || words(row) == row.len())
        {
            return None;
        }
        let (first, second) = (self.rows[0], self.rows.get(1)?);
        let is_numbered = first[..words(first)] == second[..words(second)]
            && self.rows.iter().all(|row| words(row) + 1 < row.len())
            && self.rows.iter().map(|row| value(row[words(row)])).is_sorted_by(|a, b| a < b);
        let length = |row: Row<'_, '_>| words(row) + usize::from(is_numbered);
        let labels =
            self.rows.iter().map(|row| self.reader.between(row[0], row[length(row) - 1])).collect();
        self.rows.iter_mut().for_each(|row| *row = &row[length(row) - 1..]);
        Some(labels)
    }

    /// The line above the rows, unless it is a title such as `Game 2`, `2×2 Matrix{Int64}:` or `A =`.
    fn header(&self) -> Option<Row<'t, 'a>> {
        let is_title = |line: Row<'_, '_>| {
            line[line.len() - 1].ends_with([':', '=']) || line.iter().any(|cell| is_numeric(cell))
        };
        self.above.last().copied().filter(|line| !is_title(line))
    }

    fn column(&self, j: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.get(j).copied().unwrap_or(&row[0][..0]))
    }

    /// The labels in `header`, unless it is a title. A `margin` of columns has been taken off the rows.
    fn column_labels(
        &self,
        header: Row<'t, 'a>,
        margin: usize,
    ) -> Result<Option<Vec<&'a str>>, Error> {
        let cols = self.rows[0].len();
        if (header.len() == cols || header.len() == cols + margin)
            && (cols == 1 || filled(header) > 1)
        {
            let labels = &header[header.len() - cols..];
            if cols > 2
                && labels.chunks(2).all(|pair| matches!(pair, [label, ""] if !label.is_empty()))
            {
                return Err(self
                    .reader
                    .mistake(
                        labels[0],
                        "each label spans two columns, as if for two players' payoffs",
                    )
                    .with_help(
                        "write the two payoffs in one cell, as (3, 1), or label every column",
                    ));
            }
            return Ok(Some(labels.to_vec()));
        }
        // A title falls into several cells where it has spaces or a comma.
        let is_short = margin == 0 && header.len() + 1 < cols;
        let is_title = filled(header) == 1 || self.delimiter == SPACE || is_short;
        // A ragged row is the better thing to report.
        if is_title || self.rows.iter().any(|row| row.len() != cols) {
            return Ok(None);
        }
        let count = header.len().saturating_sub(margin);
        Err(self
            .reader
            .mistake(
                header[0],
                format!("the header ends at column {count}, and row 1 at column {cols}"),
            )
            .with_help("give each column one label; if this line is a title, begin it with #"))
    }

    /// Whether the first row holds the columns' labels, although some of them are numbers.
    fn first_row_is_header(&self) -> Result<bool, Error> {
        let [top, below @ ..] = &self.rows[..] else { return Ok(false) };
        if below.is_empty() {
            return Ok(false);
        }
        let (corner, across) = (top[0], &top[1..]);
        let down = below.iter().map(|row| row[0]);
        if let Some(stated) = self.reader.layout.header {
            return Ok(stated && (self.above.is_empty() || top.len() > 1));
        }
        let doubt = |part, doubt: &str| self.reader.settle(Question::Header, part, doubt);
        let line = self.reader.line(top);
        if below.iter().all(|row| row.len() == top.len() + 1) {
            // A printed data frame has no corner cell.
            let is_indented = self.delimiter == SPACE && line.starts_with(char::is_whitespace);
            let has_labels = down.clone().all(is_word)
                || counts_up(down) && (is_indented || counts_up(top.iter().copied()));
            return Ok(has_labels && !is_word(corner));
        }
        if across.is_empty() {
            return Ok(false);
        }
        if is_corner(corner) && !is_split_corner(corner) && down.clone().all(is_word) {
            // `Row 1` is above `Row 2`, and `action` may be above `wait`.
            let rises = across.iter().map(|cell| value(cell)).is_sorted_by(|a, b| a < b);
            return match (down.clone().any(|cell| cell == corner), rises) {
                (false, false) => {
                    doubt(line, "the first row may be the columns' labels, or payoffs")
                }
                (is_repeated, _) => Ok(!is_repeated),
            };
        }
        if is_corner(corner) || corner.is_empty() && across.iter().any(|cell| is_word(cell)) {
            return Ok(true);
        }
        if down.clone().any(is_word) {
            if corner.is_empty() || !is_word(corner) {
                return Ok(corner.is_empty());
            }
            if corner.contains('/') && !down.clone().any(|cell| cell.contains('/')) {
                return doubt(
                    corner,
                    &format!("`{}` may name the players, or a row", shown(corner)),
                );
            }
            return match may_be_labels(
                across.iter().copied(),
                below.iter().flat_map(|row| &row[1..]).copied(),
                below.len(),
            ) {
                true => doubt(line, "the first row may be the columns' labels, or payoffs"),
                false => Ok(false),
            };
        }
        if !is_numeric(corner) {
            let both_count = counts_up(across.iter().copied()) && counts_up(down.clone());
            if both_count || across.len() > 1 && across.iter().copied().eq(down) {
                return Ok(true);
            }
            let what = if corner.is_empty() { "empty" } else { "not a number" };
            return doubt(
                corner,
                &format!(
                    "row 1, column 1 is {what}: the first row and column may be labels, or a payoff is missing"
                ),
            );
        }
        let has_decimals = corner == "0"
            && below.iter().all(|row| row.iter().all(|cell| cell.contains(['.', ','])));
        match is_numbering(top.iter().copied(), below.len())
            || has_decimals && counts_up(top.iter().copied())
        {
            true => doubt(line, "the first row may be payoffs, or the numbers of the columns"),
            false => Ok(false),
        }
    }

    /// How many columns at the left hold labels. The last of them names the rows.
    fn label_columns(&self, header: Option<Row<'t, 'a>>) -> Result<usize, Error> {
        let is_labels = |j| self.column(j).any(is_word) && !self.column(j).any(is_numeral_or_pair);
        let width = self.rows[0].len();
        // The player's name, or the numbers of the rows, may stand to the left of the labels.
        let is_beside_labels = self.column(0).any(str::is_empty) || counts_up(self.column(0));
        if is_beside_labels && width > 2 && self.rows.len() > 1 && self.column(1).all(is_word) {
            return Ok(2);
        }
        if is_labels(0)
            && header.is_some_and(|header| {
                header.len() == width && width > 2 && filled(&header[..2]) == 0
            })
        {
            return Ok(2);
        }
        if is_labels(0) {
            return Ok(1);
        }
        let header = header.filter(|header| header.len() > 1 || width == 2);
        let is_marked = header.is_some_and(|header| self.marks_labels(header));
        let margin = usize::from(is_marked && self.reader.layout.index != Some(false));
        // A data frame that is read and saved again has its old index as a first column.
        let is_repeated = is_marked
            && self.column(0).eq(self.column(1))
            && header.is_some_and(|header| header.len() == width && is_word(header[1]));
        let cols = width.saturating_sub(margin + 1);
        let is_named = header.is_some_and(|header| header.len() == width);
        let beside = self.rows.iter().flat_map(|row| &row[1..]).copied();
        let is_doubtful = match is_marked {
            true => is_repeated && cols > 0 && self.rows.len() > 1,
            false
                if self.column(0).all(|cell| cell.ends_with('.'))
                    && !self.rows[0][width - 1].contains('.') =>
            {
                counts_up(self.column(0))
            }
            false if is_named && header.is_some_and(is_word_above_numbers) => true,
            false => {
                is_numbering(self.column(0), cols)
                    || is_named && may_be_labels(self.column(0), beside, cols)
            }
        };
        if is_doubtful {
            let (which, cell) = (["first", "second"][margin], self.rows[0][margin]);
            let doubt =
                format!("the {which} column may be an index that numbers the rows, or payoffs");
            return Ok(margin + usize::from(self.reader.settle(Question::Index, cell, &doubt)?));
        }
        if is_marked || self.reader.layout.index == Some(true) {
            return Ok(usize::from(self.reader.layout.index != Some(false)));
        }
        match self.column(0).zip(1..).find(|(cell, _)| is_word(cell)) {
            Some((cell, row)) if self.reader.layout.index.is_none() => {
                let doubt = format!(
                    "row {row}, column 1 is `{}`: the first column may be labels, or this is not a number",
                    shown(cell)
                );
                self.reader.settle(Question::Index, cell, &doubt).map(usize::from)
            }
            _ => Ok(0),
        }
    }

    /// Whether `header` shows that the first column is labels, even if they are numbers.
    fn marks_labels(&self, header: Row<'t, 'a>) -> bool {
        match self.rows[0].len().checked_sub(header.len()) {
            Some(0) => {
                header[0].is_empty()
                    || is_corner(header[0]) && filled(header) > 1
                    || is_word_above_numbers(header) && self.reader.layout.header.is_none()
            }
            // R leaves the corner out, and so does a printed data frame, which indents instead.
            Some(1) => {
                let is_set_off =
                    self.reader.is_quoted(header[0]) || self.reader.line(header).starts_with(' ');
                counts_up(self.column(0)) && (is_set_off || counts_up(header.iter().copied()))
            }
            _ => false,
        }
    }
}

/// Whether `header` is a word in the corner, and numbers above the other columns.
fn is_word_above_numbers(header: Row<'_, '_>) -> bool {
    is_word(header[0]) && header[1..].iter().all(|cell| is_numeric(cell))
}

fn is_numeral_or_pair(cell: &str) -> bool {
    is_numeral(cell) || pair(cell).is_some_and(|halves| halves.into_iter().all(is_numeral))
}

/// Whether `cell` is `rows\columns`, and no number or command of LaTeX.
fn is_split_corner(cell: &str) -> bool {
    cell == "\\"
        || cell.contains('\\') && cell.starts_with(char::is_alphabetic) && !cell.contains('{')
}

/// Whether `cell` says that labels lie under it.
fn is_corner(cell: &str) -> bool {
    is_split_corner(cell) || CORNERS.iter().any(|corner| corner.eq_ignore_ascii_case(cell))
}

/// Whether a `line` counts up too well for chance, given how many `others` lie beside it: it leaves
/// a square, or it is long and would spoil none.
fn is_numbering<'a>(line: impl Iterator<Item = &'a str> + Clone, others: usize) -> bool {
    let (length, from_zero) = (line.clone().count(), line.clone().next() == Some("0"));
    let is_unlikely =
        others == length && (length > 2 || from_zero) || length > 3 && others + 1 != length;
    length > 1 && others > 1 && is_unlikely && counts_up(line)
}

/// Whether a `line` of numbers may label the `payoffs` in so many `others`, given that it has a name
/// of its own. Such labels rise, and they count, or exceed every payoff, or have even steps or leave
/// a square where there is none with them.
fn may_be_labels<'a>(
    line: impl Iterator<Item = &'a str> + Clone,
    payoffs: impl Iterator<Item = &'a str>,
    others: usize,
) -> bool {
    let numbers: Option<Vec<f64>> = line.clone().map(value).collect();
    let Some(numbers @ [first, second, ..]) = numbers.as_deref() else { return false };
    let (length, step) = (numbers.len(), second - first);
    let is_regular = match length {
        2 => others == 2 && (step == 1.0 || step == *first),
        _ => {
            others == length
                || others + 1 != length && numbers.windows(2).all(|pair| pair[1] - pair[0] == step)
        }
    };
    let exceeds = || payoffs.filter_map(value).all(|payoff| payoff.abs() < *first);
    others > 1
        && numbers.is_sorted_by(|a, b| a < b)
        && (is_regular || length > 2 && counts_up(line) || exceeds())
}

/// The size of the number in `cell`, under whichever decimal mark reads it.
pub(super) fn value(cell: &str) -> Option<f64> {
    Number::parse(cell, Mark::Point)
        .or_else(|| Number::parse(cell, Mark::Comma))
        .map(|number| number.float)
}
