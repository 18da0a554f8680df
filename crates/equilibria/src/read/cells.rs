//! From rows of cells to payoffs: one number in each cell, or a pair.

use super::number::{Mark, Number, is_missing, is_numeral};
use super::records::Record;
use super::span;
use crate::Error;
use crate::game::{Game, LARGEST, Matrix, Numbers, Payoffs};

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

/// The zero-sum or bimatrix game whose payoffs are `rows`, of which each cell is part of `text`.
pub(super) fn game(text: &str, rows: &[Record<'_>], commas: Commas) -> Result<Game, Error> {
    let first = rows.first().filter(|row| !row.is_empty());
    let first = first.ok_or_else(|| Error::input("there are no payoffs"))?;
    let cols = first.len();
    if let Some(i) = rows.iter().position(|row| row.len() != cols) {
        return Err(ragged(text, &rows[i], i, cols));
    }
    let mark = if commas == Commas::Never { Mark::Point } else { mark_of(text, rows, commas)? };
    let in_pairs = pair(first[0]).is_some();
    let mut lists = [Numbers::default(), Numbers::default()];
    for (row, i) in rows.iter().zip(1..) {
        for (&cell, j) in row.iter().zip(1..) {
            let fault = |part: &str, (what, help): (String, Option<String>)| {
                let fault =
                    Error::input(format!("row {i}, column {j} {what}")).at(span(text, part));
                help.into_iter().fold(fault, Error::with_help)
            };
            let mut read = |player: usize, part| {
                let number = Number::parse(part, mark).ok_or_else(|| fault(part, complaint(part)));
                number.map(|number| number.push_to(&mut lists[player]))
            };
            match in_pairs.then(|| pair(cell)) {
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
    }
    let [a, b] = lists.map(|list| Matrix::new(rows.len(), cols, list));
    Ok(Game::new(if in_pairs { Payoffs::Bimatrix(a?, b?) } else { Payoffs::ZeroSum(a?) }))
}

/// The complaint about row `index`, which does not have `cols` cells as the first row has.
fn ragged(text: &str, row: &[&str], index: usize, cols: usize) -> Error {
    let (i, length) = (index + 1, row.len());
    let error =
        Error::input(format!("row {i} ends at column {length}, and row 1 at column {cols}"));
    row.last().into_iter().fold(error, |error, last| error.at(span(text, last)))
}

/// What is wrong with `cell`, which is no usable number, and what would help.
fn complaint(cell: &str) -> (String, Option<String>) {
    let shown: String =
        cell.chars().take(30).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let (what, help) = if cell.is_empty() {
        return ("is empty".into(), Some("write 0 if nothing is paid there".into()));
    } else if pair(cell).is_some() {
        return ("has two payoffs, and the first cell has one".into(), None);
    } else if is_missing(cell) {
        ("not a finite number", Some("for a forbidden move, write a large loss".into()))
    } else if is_numeral(cell) {
        let help = format!("a payoff's size is 0, or between {:e} and {LARGEST:e}", 1.0 / LARGEST);
        ("not a usable payoff", Some(help))
    } else if cell.starts_with('(') {
        ("not a payoff", Some("write a loss as -3, and two payoffs as (3, 1)".into()))
    } else {
        ("not a number", None)
    };
    (format!("is `{shown}`, which is {what}"), help)
}

/// The two halves of `(3, 1)`, `(3,1)`, `(0,5; 1)`, `(3 1)` or `3, 1`.
pub(super) fn pair(cell: &str) -> Option<[&str; 2]> {
    let inside = cell.strip_prefix('(').and_then(|cell| cell.strip_suffix(')')).map(str::trim);
    let separators = if inside.is_some() { &[";", ", ", ",", " "][..] } else { &[", "] };
    let inside = inside.unwrap_or(cell);
    let separator = separators.iter().find(|&separator| inside.contains(separator))?;
    let (ours, theirs) = inside.split_once(separator)?;
    (!theirs.contains(separator)).then(|| [ours.trim(), theirs.trim()])
}

/// Whether `cell` is meant as a payoff or two, well or badly, and not as a label.
pub(super) fn is_payoff(cell: &str) -> bool {
    let is_one = |part: &str| {
        // A lone `½` is no label either.
        let is_glyph = part.chars().count() <= 2
            && part.ends_with(|c| ('¼'..='¾').contains(&c) || ('⅐'..='⅞').contains(&c));
        is_numeral(part) || is_glyph || !part.is_empty() && is_missing(part)
    };
    let bare = cell.trim_start_matches('(').trim_end_matches(')');
    let is_pair = pair(cell).is_some_and(|halves| halves.into_iter().all(is_one));
    is_one(bare) || is_pair || bare.split([',', ';']).map(str::trim).all(is_one)
}

/// The decimal mark of a file, from the numbers that can be read in only one way.
fn mark_of(text: &str, rows: &[Record<'_>], commas: Commas) -> Result<Mark, Error> {
    let cells = || rows.iter().flatten().copied();
    if commas == Commas::Unknown && cells().all(is_tight_pair) {
        return Err(Error::input(format!("`{}` may be a decimal or two payoffs", rows[0][0]))
            .at(span(text, rows[0][0]))
            .with_help("write decimals with a point, and two payoffs in brackets: (3, 1)"));
    }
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
                .at(span(text, comma))
                .with_help("use one decimal mark throughout"))
        }
        (None, None, Some(part)) => {
            Err(Error::input(format!("the mark in `{part}` may be decimal, or group thousands"))
                .at(span(text, part))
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
