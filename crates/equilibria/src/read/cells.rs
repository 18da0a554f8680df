//! From rows of cells to payoffs: one number in each cell, or a pair.

use outplay_input::{Mark, Number, Question, Reader, is_missing, is_numeral, pair, shown};

use crate::Error;
use crate::game::{Game, LARGEST, Matrix, Numbers, Payoffs};

/// The cells of one row, each a slice of the text.
pub(super) type Record<'a> = Vec<&'a str>;

/// What a comma within a cell may mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Commas {
    /// Nothing but the middle of a pair in brackets.
    Never,
    /// A decimal mark, as is usual between semicolons.
    Decimal,
    /// A decimal mark, a group of thousands, or the middle of a pair without brackets.
    Unknown,
}

/// The zero-sum or bimatrix game whose payoffs are `rows`.
pub(super) fn game<'a>(
    reader: &Reader<'a>,
    rows: &[impl AsRef<[&'a str]>],
    commas: Commas,
) -> Result<Game, Error> {
    let rows = Vec::from_iter(rows.iter().map(AsRef::as_ref));
    let first = rows.first().filter(|row| !row.is_empty());
    let first = first.ok_or_else(|| Error::input("there are no payoffs"))?;
    let cols = first.len();
    if let Some(i) = rows.iter().position(|row| row.len() != cols) {
        return Err(ragged(reader, rows[i], i, cols));
    }
    let is_tight = commas != Commas::Never && are_tight_pairs(reader, &rows, commas)?;
    let mark = if commas == Commas::Never || is_tight {
        Mark::Point
    } else {
        mark_of(reader, &rows, commas)?
    };
    let halves = |cell: &'a str| {
        if is_tight { cell.split_once(',').map(<[_; 2]>::from) } else { pair(cell) }
    };
    let in_pairs = halves(first[0]).is_some();
    let mut lists = [Numbers::default(), Numbers::default()];
    let mut claim = reader.budget.claim("the game");
    for (row, i) in rows.iter().zip(1..) {
        for (&cell, j) in row.iter().zip(1..) {
            let fault = |part: &str, (what, help): (String, Option<String>)| match is_ellipsis(part)
            {
                true => shortened(reader, part),
                false => help.into_iter().fold(
                    reader.mistake(part, format!("row {i}, column {j} {what}")),
                    Error::with_help,
                ),
            };
            let mut read = |player: usize, part| {
                let number = payoff(part, mark).ok_or_else(|| fault(part, complaint(part)));
                number.map(|number| lists[player].push_typed(&number))
            };
            match in_pairs.then(|| halves(cell)) {
                None => read(0, cell)?,
                Some(Some([ours, theirs])) => read(0, ours).and_then(|()| read(1, theirs))?,
                Some(None) if is_numeral(cell) => {
                    return Err(fault(
                        cell,
                        ("has one payoff, and the first has two".into(), None),
                    ));
                }
                Some(None) => return Err(fault(cell, complaint(cell))),
            }
        }
        claim.resize(lists.iter().map(Numbers::bytes).sum())?;
        reader.budget.check()?;
    }
    let [a, b] = lists.map(|list| Matrix::new(rows.len(), cols, list));
    Ok(Game::new(if in_pairs { Payoffs::Bimatrix(a?, b?) } else { Payoffs::ZeroSum(a?) }))
}

/// The number in `cell`, unless it is too large for a payoff.
pub(super) fn payoff(cell: &str, mark: Mark) -> Option<Number<'_>> {
    Number::parse(cell, mark).filter(|number| number.float.abs() <= LARGEST)
}

/// The complaint about a text in which none of the `cells` is a payoff.
pub(super) fn no_payoffs<'a>(
    reader: &Reader<'a>,
    mut cells: impl Iterator<Item = &'a str>,
) -> Error {
    let Some(cell) = cells.find(|cell| cell.contains(char::is_numeric)) else {
        return Error::input("there are no payoffs");
    };
    let (what, help) = complaint(cell);
    help.into_iter().fold(
        reader.mistake(cell, format!("there are no payoffs: this cell {what}")),
        Error::with_help,
    )
}

fn is_ellipsis(cell: &str) -> bool {
    ["...", "..", "…", "⋮", "⋱"].contains(&cell)
}

/// The complaint about the `dots` that a program printed in place of part of a large matrix.
pub(super) fn shortened(reader: &Reader<'_>, dots: &str) -> Error {
    reader
        .mistake(
            dots,
            "the matrix was printed in short, and these dots stand for payoffs that are missing",
        )
        .with_help("save it to a file, as CSV or .npy")
}

/// The complaint about row `index`, which does not have `cols` cells as the first row has.
fn ragged(reader: &Reader<'_>, row: &[&str], index: usize, cols: usize) -> Error {
    if let Some(dots) = row.iter().find(|cell| is_ellipsis(cell)) {
        return shortened(reader, dots);
    }
    let (i, length) = (index + 1, row.len());
    let message = format!("row {i} ends at column {length}, and row 1 at column {cols}");
    reader.mistake(row[length - 1], message)
}

/// What is wrong with `cell`, which is no usable number, and what would help.
fn complaint(cell: &str) -> (String, Option<String>) {
    let (what, help) = if cell.is_empty() {
        return (
            "is empty".into(),
            Some(
                "write 0 if nothing is paid there, and delete what is not part of the matrix"
                    .into(),
            ),
        );
    } else if pair(cell).is_some() {
        return ("has two payoffs, and the first cell has one".into(), None);
    } else if is_missing(cell) {
        ("not a finite number", Some("for a forbidden move, write a large loss".into()))
    } else if is_numeral(cell) {
        let help = format!("a payoff's size is 0, or between {:e} and {LARGEST:e}", 1.0 / LARGEST);
        ("not a usable payoff", Some(help))
    } else if cell.starts_with('(') {
        ("not a payoff", Some("write a loss as -3, and two payoffs as (3, 1)".into()))
    } else if !cell.is_ascii() && cell.contains(['，', '；', '（']) {
        (
            "not a number",
            Some("write commas, semicolons and brackets in their narrow forms: , ; ( )".into()),
        )
    } else {
        ("not a number", None)
    };
    (format!("is `{}`, which is {what}", shown(cell)), help)
}

/// Whether every cell is two payoffs around a comma, as `3,1` may be. Between semicolons that is a
/// decimal, unless the user says otherwise.
fn are_tight_pairs(reader: &Reader<'_>, rows: &[&[&str]], commas: Commas) -> Result<bool, Error> {
    let cells = || rows.iter().flat_map(|row| row.iter().copied());
    if !cells().all(is_tight_pair) {
        return Ok(false);
    }
    if !cells().all(|cell| Number::parse(cell, Mark::Comma).is_some()) {
        return Ok(true);
    }
    let doubt =
        format!("`{}` may be a pair of payoffs without brackets, or a decimal", shown(rows[0][0]));
    match commas {
        Commas::Decimal => Ok(reader.layout.bimatrix == Some(true)),
        _ => reader.settle(Question::Bimatrix, rows[0][0], &doubt),
    }
}

/// The decimal mark of a file, from the numbers that can be read in only one way.
fn mark_of(reader: &Reader<'_>, rows: &[&[&str]], commas: Commas) -> Result<Mark, Error> {
    let cells = || rows.iter().flat_map(|row| row.iter().copied());
    if commas == Commas::Unknown && !cells().any(|cell| cell.contains(',')) {
        return Ok(Mark::Point);
    }
    let parts = cells().flat_map(|cell| pair(cell).map_or([cell, ""], |halves| halves));
    let mut doubtful = None;
    let (mut point, mut comma) = (None, None);
    for part in parts.filter(|part| part.contains(['.', ','])) {
        match (Number::parse(part, Mark::Point), Number::parse(part, Mark::Comma)) {
            (Some(_), None) => point = point.or(Some(part)),
            (None, Some(_)) => comma = comma.or(Some(part)),
            (Some(_), Some(_)) if commas == Commas::Decimal || part.contains(',') => {
                doubtful = doubtful.or(Some(part));
            }
            _ => {}
        }
    }
    match (point, comma, doubtful) {
        (Some(point), Some(comma), _) => {
            Err(Error::input(format!("`{comma}` has a decimal comma, and `{point}` a point"))
                .at(reader.span(comma))
                .with_help("use one decimal mark throughout"))
        }
        (None, None, Some(part)) => {
            Err(Error::input(format!("the mark in `{part}` may be decimal, or group thousands"))
                .at(reader.span(part))
                .with_help("leave it out of a whole number, or add a 0 to the end of one decimal"))
        }
        (_, Some(_), _) => Ok(Mark::Comma),
        _ => Ok(Mark::Point),
    }
}

/// Whether `cell` is two numbers around a comma, as `3,1` is and `0,05` is not.
fn is_tight_pair(cell: &str) -> bool {
    cell.split_once(',').is_some_and(|(ours, theirs)| {
        let padded = theirs.starts_with('0') && theirs[1..].starts_with(char::is_numeric);
        Number::plain(ours).is_some() && Number::plain(theirs).is_some() && !padded
    })
}
