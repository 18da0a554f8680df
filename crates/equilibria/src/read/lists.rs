//! Matrices in brackets, as JSON, NumPy, MATLAB, Julia and Mathematica write them.

use outplay_input::Reader;

use super::cells::{self, Commas, Record};
use crate::Error;
use crate::game::Game;

const OPENING: [char; 2] = ['[', '{'];
const CLOSING: [char; 2] = [']', '}'];

/// The game of `list`: a matrix, a matrix of pairs, or a pair of matrices.
pub(super) fn game<'a>(reader: &mut Reader<'a>, list: &'a str) -> Result<Game, Error> {
    let _claim = reader.budget.reserve("the cells of the file", 16 * numerals(list) as u64)?;
    let depth =
        list.chars().filter(|c| !c.is_whitespace()).take_while(|c| OPENING.contains(c)).count();
    if depth < 3 {
        return cells::game(reader, &rows(reader, list)?, Commas::Never);
    }
    let outer = items(reader, list)?;
    let matrices: Vec<Vec<Record<'_>>> =
        outer.iter().map(|item| rows(reader, item)).collect::<Result<_, _>>()?;
    let is_pairs = matrices[0].first().is_some_and(|row| row.len() == 2);
    let is_two_matrices =
        matrices.len() == 2 && (!is_pairs || reader.layout.bimatrix == Some(true));
    if let (true, [ours, theirs]) = (is_two_matrices, &matrices[..]) {
        reader.remark("as two matrices");
        return cells::game(reader, ours, Commas::Never)?.against(cells::game(
            reader,
            theirs,
            Commas::Never,
        )?);
    }
    if let Some(cell) = matrices.iter().flatten().find(|cell| cell.len() != 2) {
        return Err(reader
            .mistake(cell[0], "expected the two payoffs of one cell in these brackets")
            .with_help("a list three deep is a matrix of pairs, or two matrices"));
    }
    reader.remark("with each innermost list as the two payoffs of a cell");
    let half = |player: usize| {
        let rows = Vec::from_iter(
            matrices.iter().map(|row| Vec::from_iter(row.iter().map(|cell| cell[player]))),
        );
        cells::game(reader, &rows, Commas::Never)
    };
    half(0)?.against(half(1)?)
}

/// About how many numbers `text` has.
fn numerals(text: &str) -> usize {
    text.as_bytes()
        .windows(2)
        .filter(|pair| pair[0].is_ascii_digit() && !pair[1].is_ascii_digit() && pair[1] != b'.')
        .count()
}

/// The rows of `[[1, 2], [3, 4]]`, `{{1, 2}, {3, 4}}`, `[[1 2] [3 4]]` or `[1 2; 3 4]`.
pub(super) fn rows<'a>(reader: &Reader<'a>, list: &'a str) -> Result<Vec<Record<'a>>, Error> {
    let contents = inside(reader, list)?;
    if !contents.contains(OPENING) {
        return inline(reader, contents);
    }
    let row = |item: &'a str| {
        let contents = inside(reader, item)?;
        if let Some(at) = contents.find(OPENING) {
            return Err(expected(reader, "a number", &contents[at..]));
        }
        // Within brackets a row may run over several lines.
        let cells = inline(reader, contents)?.concat();
        if cells.is_empty() { Err(expected(reader, "a number", contents)) } else { Ok(cells) }
    };
    items(reader, list)?.into_iter().map(row).collect()
}

fn expected(reader: &Reader<'_>, what: &str, rest: &str) -> Error {
    match rest.starts_with("...") {
        true => cells::shortened(reader, &rest[.."...".len()]),
        false => reader.mistake(&rest[..0], format!("expected {what}")),
    }
}

/// `list` without its brackets.
fn inside<'a>(reader: &Reader<'a>, list: &'a str) -> Result<&'a str, Error> {
    let list = list.trim();
    let rest =
        list.strip_prefix(OPENING).ok_or_else(|| expected(reader, "a list of rows", list))?;
    rest.strip_suffix(CLOSING).ok_or_else(|| expected(reader, "`]`", &list[list.len()..]))
}

/// The lists that `list` is made of, each with its brackets.
fn items<'a>(reader: &Reader<'a>, list: &'a str) -> Result<Vec<&'a str>, Error> {
    let mut items = Vec::new();
    let mut rest = inside(reader, list)?.trim_start();
    while !rest.is_empty() {
        if !rest.starts_with(OPENING) {
            return Err(expected(reader, "a row in brackets", rest));
        }
        let mut depth = 0;
        let end = rest.find(|c| {
            depth += i64::from(OPENING.contains(&c)) - i64::from(CLOSING.contains(&c));
            depth == 0
        });
        let end = end.ok_or_else(|| expected(reader, "`]`", &rest[rest.len()..]))?;
        items.push(&rest[..=end]);
        rest = rest[end + 1..].trim_start();
        rest = rest.strip_prefix([',', ';']).unwrap_or(rest).trim_start();
        reader.budget.check()?;
    }
    Ok(items)
}

/// The rows of `part` of the text, where `;` ends a row as a line end does.
pub(super) fn inline<'a>(reader: &Reader<'a>, part: &'a str) -> Result<Vec<Record<'a>>, Error> {
    let mut rows = Vec::new();
    for row in outside_brackets(part, |c| c == ';' || c == '\n') {
        let row = row.trim().strip_suffix(',').unwrap_or(row.trim());
        let mut cells = Vec::from_iter(outside_brackets(row, |c| c == ',').map(str::trim));
        let is_spaced = |cell: &&&str| outside_brackets(cell, char::is_whitespace).nth(1).is_some();
        if cells.len() == 1 {
            cells = outside_brackets(row, char::is_whitespace)
                .filter(|cell| !cell.is_empty())
                .collect();
        } else if let Some(cell) = cells.iter().filter(|cell| !cell.contains('/')).find(is_spaced) {
            return Err(reader
                .mistake(cell, "this row is separated by both commas and spaces")
                .with_help("write a decimal as 0.5, and a cell with two payoffs as (3, 1)"));
        }
        for cell in &mut cells {
            *cell = cell
                .strip_prefix('"')
                .and_then(|cell| cell.strip_suffix('"'))
                .map_or(cell, str::trim);
        }
        rows.extend(Some(cells).filter(|cells| cells.iter().any(|cell| !cell.is_empty())));
        reader.budget.check()?;
    }
    Ok(rows)
}

/// The pieces of `text` between the separators that are outside round brackets and double quotes.
pub(super) fn outside_brackets(
    text: &str,
    separates: impl Fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let (mut bracketed, mut quoted) = (false, false);
    text.split(move |c| {
        bracketed = c == '(' || bracketed && c != ')';
        quoted ^= c == '"';
        !bracketed && !quoted && separates(c)
    })
}
