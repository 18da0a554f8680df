//! Matrices in square brackets, as JSON, Python, NumPy and MATLAB write them.

use super::records::{self, Record};
use super::span;
use crate::Error;

/// The rows of `[[1, 2], [3, 4]]`, `[[1 2] [3 4]]` or `[1 2; 3 4]`, which is `part` of `text`.
pub(super) fn rows<'a>(text: &'a str, part: &'a str) -> Result<Vec<Record<'a>>, Error> {
    let expected = |what: &str, rest: &str| {
        let at = span(text, rest).start;
        Error::input(format!("expected {what}")).at(at..at)
    };
    let part = part.trim();
    let inside = part.strip_prefix('[').ok_or_else(|| expected("a list of rows", part))?;
    let inside = inside.strip_suffix(']').ok_or_else(|| expected("`]`", &part[part.len()..]))?;
    if !inside.contains('[') {
        return records::inline(text, inside);
    }
    let mut rows = Vec::new();
    let mut rest = inside.trim_start();
    while !rest.is_empty() {
        let row =
            rest.strip_prefix('[').ok_or_else(|| expected("a row in square brackets", rest))?;
        let end = row.find(['[', ']']).ok_or_else(|| expected("`]`", &row[row.len()..]))?;
        if row[end..].starts_with('[') {
            return Err(expected("a number", &row[end..]).with_help(
                "give a bimatrix game as two matrices, or with cells in round brackets: (3, 1)",
            ));
        }
        // Within brackets a row may run over several lines.
        let cells = records::inline(text, &row[..end])?.concat();
        if cells.is_empty() {
            return Err(expected("a number", &row[end..]));
        }
        rows.push(cells);
        rest = row[end + 1..].trim_start();
        rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    }
    Ok(rows)
}
