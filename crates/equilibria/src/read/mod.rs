//! Games as people type and save them.
//!
//! A mistake in a text carries the bytes at fault. Where a text has two readings that give
//! different games, neither is chosen: the error names both, and the setting that settles it.

mod blocks;
mod cells;
mod efg;
mod json;
mod labels;
mod latex;
mod lists;
mod nfg;
mod npy;
mod r;
mod tokens;
mod totals;

pub use json::profile;
pub use npy::{NPY_MAGIC, npy};
use outplay_input::{Reader, call, unassigned, unwrapped};

use crate::Error;
use crate::game::Game;

/// A matrix that was typed or pasted. On one line, `;` ends a row: `1 -1; -1 1`.
pub fn inline(reader: &mut Reader<'_>) -> Result<Game, Error> {
    let text = reader.content()?;
    match pasted(reader, text)? {
        Some(game) => Ok(game),
        None if text.trim().contains('\n') && !text.contains(';') => blocks::game(reader, text),
        None if reader.layout.bimatrix == Some(true)
            && !text.contains(['(', '"'])
            && !text.contains(", ")
            && text.contains(',') =>
        {
            let rows = text.split(';').map(|row| Vec::from_iter(row.split_whitespace()));
            cells::game(
                reader,
                &Vec::from_iter(rows.filter(|row| !row.is_empty())),
                cells::Commas::Unknown,
            )
        }
        None => cells::game(reader, &lists::inline(reader, text)?, cells::Commas::Never),
    }
}

/// The game in a text file, whose format is told from how it begins.
pub fn text_file(reader: &mut Reader<'_>) -> Result<Game, Error> {
    let text = reader.content()?;
    if text.split_whitespace().next() == Some("NFG") {
        nfg::game(reader, text)
    } else if text.split_whitespace().next() == Some("EFG") {
        efg::game(reader, text)
    } else if let Some(at) =
        ["NFG 1 R", "NFG 1 D", "EFG 2 R"].iter().find_map(|start| text.find(start))
    {
        let start = &text[at..at + "NFG".len()];
        Err(reader
            .mistake(start, "a Gambit file begins here, and there is text before it")
            .with_help("delete that text"))
    } else {
        pasted(reader, text)?.map_or_else(|| blocks::game(reader, text), Ok)
    }
}

/// The game that `text` is, if it is in the syntax of some language and no table.
fn pasted<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Option<Game>, Error> {
    let value = unassigned(text);
    let is_object =
        |text: &str| text.strip_prefix('{').is_some_and(|rest| !rest.trim_start().starts_with('{'));
    if text.contains("\\begin{") {
        latex::game(reader, text).map(Some)
    } else if is_object(value) {
        json::game(reader, value).map(Some)
    } else if let Some(list) = unwrapped(text) {
        lists::game(reader, list).map(Some)
    } else if let Some(rows) = r::rows(reader, value)? {
        cells::game(reader, &rows, cells::Commas::Never).map(Some)
    } else if !value.starts_with("[,")
        && (value.contains("[[")
            || value.contains('[')
                && value.trim_end_matches(['\'', '.']).ends_with(']')
                && !value.contains('\n')
            || value.contains("{{")
            || !value.contains('\n') && call(value).is_some())
    {
        Err(reader.mistake(value, "this is not a matrix alone: its brackets are not closed, or there is code around them")
            .with_help("paste only the rows, as in [[3, -1], [-2, 4]]"))
    } else if are_matlab_rows(text) {
        cells::game(reader, &lists::inline(reader, text)?, cells::Commas::Never).map(Some)
    } else {
        Ok(None)
    }
}

/// Whether `text` has lines such as `3 -1;`, as MATLAB has between its brackets.
fn are_matlab_rows(text: &str) -> bool {
    let is_row = |line: &str| {
        line.trim()
            .strip_suffix(';')
            .is_some_and(|row| row.trim().contains(' ') && !row.contains(';'))
    };
    text.trim().rsplit_once('\n').is_some_and(|(above, _)| above.lines().all(is_row))
}
