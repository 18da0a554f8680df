//! Finding the payoffs and their labels in a CSV or TSV file, among its titles and margins.

use super::cells::{self, Commas, is_payoff};
use super::number::is_numeral;
use super::records::{self, Record, SPACE, is_blank};
use super::span;
use crate::Error;
use crate::game::Game;

/// What people call a column of labels.
const CORNERS: [&str; 8] = ["#", "id", "index", "row", "label", "action", "strategy", "unnamed: 0"];

const MARK_THE_CORNER: &str = "if these are labels, write `rows\\columns` in the top left cell";

/// The game in a file of delimited text.
pub(super) fn game(text: &str) -> Result<Game, Error> {
    let (delimiter, records) = records::file(text)?;
    if delimiter == ';' && !text.trim().contains('\n') && text.contains([',', ' ']) {
        return Err(Error::input("`;` may separate the cells of one row here, or the rows")
            .with_help(
                "put each row on a line of its own; a single row may be separated by commas",
            ));
    }
    let (header, mut rows) = without_prose(records)?;
    let mut sheet = Sheet { text, delimiter, header, rows: &mut rows };
    sheet.trim_margins();
    let [row_labels, column_labels] = sheet.take_labels()?;
    let commas = if delimiter == ';' { Commas::Decimal } else { Commas::Unknown };
    let game = cells::game(text, &rows, commas)?;
    let tidy = |labels: Option<Record<'_>>| {
        let Some(labels) = labels else { return Ok(None) };
        refuse_totals(text, &labels)?;
        let words = |label: &&str| label.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok::<_, Error>(Some(labels.iter().map(|l| words(l).replace("\"\"", "\"")).collect()))
    };
    Ok(game.with_actions(0, tidy(row_labels)?).with_actions(1, tidy(column_labels)?))
}

fn filled(record: &[&str]) -> usize {
    record.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_word(cell: &str) -> bool {
    !cell.is_empty() && !is_payoff(cell)
}

/// Whether the first cell that is not empty is a word.
fn opens_with_word(record: &[&str]) -> bool {
    record.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| is_word(cell))
}

/// The line of words above the payoffs, if any, and their rows, without titles, notes and blanks.
fn without_prose(
    mut records: Vec<Record<'_>>,
) -> Result<(Option<Record<'_>>, Vec<Record<'_>>), Error> {
    let payoffs = |record: &Record<'_>| record.iter().filter(|cell| is_payoff(cell)).count();
    let has_payoff = |record: &Record<'_>| record.iter().any(|cell| is_payoff(cell));
    let last = records.iter().rposition(has_payoff);
    let last = last.ok_or_else(|| Error::input("there are no payoffs"))?;
    let (width, labelled) = (filled(&records[last]), opens_with_word(&records[last]));
    let cols = payoffs(&records[last]);

    // Straight under labelled rows, a lone word may be a row that lost its payoffs.
    let is_note = |record: &Record<'_>| filled(record) == 1 && width > 1 && !labelled;
    let end = (last + 1..records.len()).find(|&i| is_blank(&records[i]) || is_note(&records[i]));
    records.truncate(end.unwrap_or(records.len()));
    records.retain(|record| !is_blank(record));

    // A title may hold a number, as in `Game 2`, but then it is not shaped like a row.
    let is_title = |record: &Record<'_>| {
        let words = record.iter().filter(|cell| is_word(cell)).count();
        let numbers = filled(record) - words;
        let too_few = numbers <= words && numbers < cols;
        opens_with_word(record) && too_few && filled(record) != width && (!labelled || words > 1)
    };
    let first = records.iter().position(|record| has_payoff(record) && !is_title(record));
    let header = records.drain(..first.unwrap_or(0)).next_back();
    Ok((header.filter(|header| !has_payoff(header)), records))
}

/// The block of a file that holds the payoffs.
struct Sheet<'a, 'b> {
    text: &'a str,
    delimiter: char,
    /// The line of words above the rows: their columns' labels, or a title.
    header: Option<Record<'a>>,
    rows: &'b mut Vec<Record<'a>>,
}

impl<'a> Sheet<'a, '_> {
    /// Drops the columns at each side that are empty from top to bottom.
    fn trim_margins(&mut self) {
        let lines = || self.rows.iter().chain(&self.header);
        let from = lines().filter_map(|line| line.iter().position(|c| !c.is_empty())).min();
        let to = lines().filter_map(|line| line.iter().rposition(|c| !c.is_empty())).max();
        for line in self.rows.iter_mut().chain(&mut self.header) {
            line.truncate(to.map_or(0, |to| to + 1));
            line.drain(..from.unwrap_or(0));
        }
    }

    /// Takes the rows' and the columns' labels out, and leaves the payoffs.
    fn take_labels(&mut self) -> Result<[Option<Record<'a>>; 2], Error> {
        if self.first_row_is_header()? {
            self.header = Some(self.rows.remove(0));
        }
        let margin = self.label_columns()?;
        let take = |row: &mut Record<'a>| row.drain(..margin.min(row.len())).next_back();
        if let Some(bare) = self.rows.iter().find(|row| row.len() <= margin) {
            return Err(Error::input("this row has a label and no payoffs").at(self.span(bare[0])));
        }
        let row_labels: Option<Record<'a>> = self.rows.iter_mut().map(take).collect();
        let cols = self.rows[0].len();
        let Some(header) = self.header.take() else { return Ok([row_labels, None]) };
        let fits = header.len() == cols || header.len() == cols + margin;
        if fits && (cols == 1 || filled(&header) > 1) {
            return Ok([row_labels, Some(header[header.len() - cols..].to_vec())]);
        }
        // A title falls into several cells where it has spaces or a comma.
        let is_short = margin == 0 && header.len() + 1 < cols;
        let is_title = filled(&header) == 1 || self.delimiter == SPACE || is_short;
        // A ragged row is the better thing to report.
        if is_title || self.rows.iter().any(|row| row.len() != cols) {
            return Ok([row_labels, None]);
        }
        let count = header.len().saturating_sub(margin);
        Err(Error::input(format!("the header ends at column {count}, and row 1 at column {cols}"))
            .at(self.span(header[0]))
            .with_help("give each column one label; if this line is a title, begin it with #"))
    }

    /// Whether the first row holds the columns' labels, although some of them are numbers.
    fn first_row_is_header(&self) -> Result<bool, Error> {
        let [top, below @ ..] = &self.rows[..] else { return Ok(false) };
        let has_header = self.header.as_ref().is_some_and(|header| filled(header) > 1);
        if has_header || below.is_empty() || top.len() < 2 {
            return Ok(false);
        }
        let (corner, across) = (top[0], &top[1..]);
        let down: Record<'_> = below.iter().map(|row| row[0]).collect();
        if is_corner(corner) && (corner.contains('\\') || !down.iter().all(|c| is_word(c))) {
            return Ok(true);
        }
        if down.iter().any(|cell| is_word(cell)) {
            if is_word(corner)
                && corner.contains('/')
                && !down.iter().any(|cell| cell.contains('/'))
            {
                let error = Error::input(format!("`{corner}` may name the players, or a row"));
                return Err(error.at(self.span(corner)).with_help(MARK_THE_CORNER));
            }
            return Ok(corner.is_empty() || is_corner(corner));
        }
        if !is_payoff(corner) {
            let look_alike = counts(across) && counts(&down) || across.len() > 1 && across == down;
            if look_alike || corner.is_empty() && across.iter().any(|cell| is_word(cell)) {
                return Ok(true);
            }
            let what = if corner.is_empty() { "empty" } else { "not a number" };
            let error = Error::input(format!("row 1, column 1 is {what}"));
            let help = "if the first row and column are labels, write `rows\\columns` there";
            return Err(error.at(self.span(corner)).with_help(help));
        }
        // A data frame without its index is saved under the header 0, 1, 2.
        let is_decimal = |cell: &&str| cell.contains(['.', ',']);
        if corner == "0" && counts(top) && below.iter().flatten().all(is_decimal) {
            return Err(Error::input(
                "the first row may be payoffs, or the numbers of the columns",
            )
            .at(self.span(corner))
            .with_help("delete it, or write its first payoff as 0.0"));
        }
        Ok(false)
    }

    /// How many columns at the left hold labels. The last of them names the rows.
    fn label_columns(&self) -> Result<usize, Error> {
        let column = |j: usize| self.rows.iter().map(move |row| row.get(j).copied().unwrap_or(""));
        let is_labels = |j| column(j).any(is_word) && !column(j).any(is_numeral_or_pair);
        let width = self.rows[0].len();
        if is_labels(0) {
            // A textbook puts the player's name to the left of the labels.
            let names_player = column(0).any(str::is_empty) && width > 2;
            return Ok(if names_player && column(1).all(is_word) { 2 } else { 1 });
        }
        let first: Record<'_> = column(0).collect();
        let stated = self.header.as_ref().filter(|header| header.len() > 1 || width == 2);
        let has_labels = stated.is_some_and(|header| match width.checked_sub(header.len()) {
            Some(0) => {
                header[0].is_empty()
                    || is_corner(header[0]) && filled(header) > 1
                    || header[1..].iter().all(|cell| is_payoff(cell))
            }
            // R leaves the corner out, and so does a printed data frame, which indents instead.
            Some(1) => counts(&first) && self.is_quoted_or_indented(header[0]),
            _ => false,
        });
        match first.iter().position(|cell| is_word(cell)) {
            Some(i) if !has_labels => {
                let (row, cell) = (i + 1, first[i]);
                Err(Error::input(format!("row {row}, column 1 is `{cell}`, which is not a number"))
                    .at(self.span(cell))
                    .with_help(MARK_THE_CORNER))
            }
            _ => Ok(usize::from(has_labels)),
        }
    }

    fn is_quoted_or_indented(&self, cell: &str) -> bool {
        self.text[..self.span(cell).start].ends_with(['"', ' '])
    }

    fn span(&self, cell: &str) -> std::ops::Range<usize> {
        span(self.text, cell)
    }
}

fn is_numeral_or_pair(cell: &str) -> bool {
    is_numeral(cell) || cells::pair(cell).is_some_and(|halves| halves.into_iter().all(is_numeral))
}

/// Whether `cell` says that labels lie under it.
fn is_corner(cell: &str) -> bool {
    cell.contains('\\') || CORNERS.iter().any(|corner| corner.eq_ignore_ascii_case(cell))
}

/// Whether `cells` count up from 0 or from 1.
fn counts(cells: &[&str]) -> bool {
    [0, 1].into_iter().any(|from| cells.iter().zip(from..).all(|(cell, k)| cell.parse() == Ok(k)))
}

/// A row or column of totals would be played as one more action.
fn refuse_totals(text: &str, labels: &[&str]) -> Result<(), Error> {
    let is_total = |label: &&&str| {
        ["total", "totals", "grand total", "sum"].iter().any(|t| t.eq_ignore_ascii_case(label))
    };
    labels.last().filter(is_total).map_or(Ok(()), |label| {
        Err(Error::input(format!("`{label}` may be an action, or the sum of the others"))
            .at(span(text, label))
            .with_help("delete the totals, or rename the action"))
    })
}
