//! Matrices and tables in LaTeX: `\begin{bmatrix} 3 & -1 \\ -2 & 4 \end{bmatrix}`.

use outplay_input::{Reader, is_numeric, unassigned};

use super::cells::Record;
use super::labels;
use crate::Error;
use crate::game::Game;

/// The environments that are read, and whether each begins with the alignment of its columns.
const ENVIRONMENTS: [(&str, bool); 7] = [
    ("matrix", false),
    ("bmatrix", false),
    ("pmatrix", false),
    ("Bmatrix", false),
    ("smallmatrix", false),
    ("array", true),
    ("tabular", true),
];

/// What only draws something: rules, brackets, and the marks around a formula.
const DRAWING: [&str; 13] = [
    "\\hline",
    "\\toprule",
    "\\midrule",
    "\\bottomrule",
    "\\left(",
    "\\left[",
    "\\right)",
    "\\right]",
    "\\[",
    "\\]",
    "\\(",
    "\\)",
    "$",
];

/// What only changes the type of a cell.
const STYLES: [&str; 5] = ["\\mathbf{", "\\textbf{", "\\text{", "\\underline{", "\\boxed{"];

/// The game in the one environment of `text`.
pub(super) fn game<'a>(reader: &mut Reader<'a>, text: &'a str) -> Result<Game, Error> {
    let (before, rest) = text.split_once("\\begin{").unwrap_or(("", text));
    let (name, rest) = rest.split_once('}').unwrap_or((rest, &rest[rest.len()..]));
    let &(_, is_aligned) =
        ENVIRONMENTS.iter().find(|(known, _)| *known == name).ok_or_else(|| {
            reader
                .mistake(name, "this LaTeX environment is not read")
                .with_help("paste one matrix, bmatrix, pmatrix, array or tabular alone")
        })?;
    let (mut body, after) = rest
        .split_once(&format!("\\end{{{name}}}"))
        .ok_or_else(|| reader.mistake(name, "this LaTeX environment never ends"))?;
    // A factor or a transposition would change the game.
    for rest in [bare(unassigned(bare(before))), bare(after).trim_end_matches(['.', ','])] {
        if !rest.is_empty() {
            return Err(
                reader.mistake(rest, "this stands outside the LaTeX matrix, and is not read")
            );
        }
    }
    if is_aligned {
        body = body.split_once('}').map_or(body, |(_, rows)| rows);
    }
    let _claim =
        reader.budget.reserve("the cells of the file", 16 * body.matches('&').count() as u64)?;
    let rows = body.split("\\\\").map(|row| Record::from_iter(row.split('&').map(bare)));
    let rows = Vec::from_iter(rows.filter(|row| row.iter().any(|cell| !cell.is_empty())));
    let mut rows = Vec::from_iter(rows.iter().map(Vec::as_slice));
    if rows.iter().flat_map(|row| row.iter()).all(|cell| is_numeric(cell)) {
        return super::cells::game(reader, &rows, super::cells::Commas::Unknown);
    }
    let above = rows.iter().take_while(|row| !row.iter().any(|cell| is_numeric(cell))).count();
    let above = Vec::from_iter(rows.drain(..above));
    labels::game(reader, '&', above, rows)
}

/// `cell` without what only draws something.
fn bare(mut cell: &str) -> &str {
    loop {
        cell = cell.trim();
        let rule = cell.strip_prefix("\\cline{").and_then(|rest| Some(rest.split_once('}')?.1));
        let stripped = DRAWING
            .iter()
            .find_map(|mark| cell.strip_prefix(mark).or_else(|| cell.strip_suffix(mark)));
        // The space after a row, as in `\\[2pt]`, and a comment after it.
        let space = cell.strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.1));
        let comment = cell
            .strip_prefix('%')
            .map(|rest| rest.split_once('\n').map_or(&rest[rest.len()..], |(_, later)| later));
        let styled = STYLES.iter().find_map(|style| cell.strip_prefix(style)?.strip_suffix('}'));
        match rule.or(stripped).or(space).or(comment).or(styled) {
            Some(shorter) => cell = shorter,
            None => return cell,
        }
    }
}
