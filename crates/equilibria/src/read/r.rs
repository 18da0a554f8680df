//! Matrices as they are typed in R: `matrix(c(3, -2, -1, 4), nrow = 2)`, `rbind` and `cbind`.

use outplay_input::{Reader, call};

use super::cells::Record;
use super::lists::outside_brackets;
use crate::Error;

/// The arguments of `matrix` that are read, in the order in which they may be left unnamed.
const PARAMETERS: [&str; 4] = ["data", "nrow", "ncol", "byrow"];

/// The rows of `text`, if it is such a call.
pub(super) fn rows<'a>(
    reader: &mut Reader<'a>,
    text: &'a str,
) -> Result<Option<Vec<Record<'a>>>, Error> {
    let Some((name, arguments)) = call(text).filter(|(_, arguments)| arguments.contains("c("))
    else {
        return Ok(None);
    };
    let arguments = Vec::from_iter(outside_brackets(arguments, |c| c == ',').map(str::trim));
    let (lines, by_rows) = match name {
        "matrix" => matrix(reader, text, &arguments)?,
        "rbind" | "cbind" => {
            let lines = arguments.iter().map(|line| vector(reader, line));
            (lines.collect::<Result<Vec<_>, _>>()?, name == "rbind")
        }
        _ => return Ok(None),
    };
    if by_rows {
        return Ok(Some(lines));
    }
    if let Some(line) = lines.iter().find(|line| line.len() != lines[0].len()) {
        return Err(reader.mistake(line[0], "this column is not as long as the first"));
    }
    reader.remark("column by column, as in R");
    Ok(Some((0..lines[0].len()).map(|i| lines.iter().map(|column| column[i]).collect()).collect()))
}

/// The entries of `c(1, 2)`.
fn vector<'a>(reader: &Reader<'a>, text: &'a str) -> Result<Record<'a>, Error> {
    match call(text) {
        Some(("c", entries)) => Ok(entries.split(',').map(str::trim).collect()),
        _ => Err(reader.mistake(text, "expected a vector, such as c(3, -1)")),
    }
}

/// The lines that the `arguments` of `matrix` give, and whether they are its rows.
fn matrix<'a>(
    reader: &Reader<'a>,
    whole: &str,
    arguments: &[&'a str],
) -> Result<(Vec<Record<'a>>, bool), Error> {
    let mut given = [None; PARAMETERS.len()];
    let unknown = |argument| {
        reader.mistake(argument, "of R's matrix, only the data, nrow, ncol and byrow are read")
    };
    for &argument in arguments {
        if let Some((name, value)) = argument.split_once('=') {
            let place = PARAMETERS.iter().position(|&known| known == name.trim());
            given[place.ok_or_else(|| unknown(argument))?] = Some(value.trim());
        }
    }
    for &argument in arguments.iter().filter(|argument| !argument.contains('=')) {
        *given.iter_mut().find(|value| value.is_none()).ok_or_else(|| unknown(argument))? =
            Some(argument);
    }
    let [data, rows, cols, by_rows] = given;
    let entries = vector(reader, data.ok_or_else(|| unknown(whole))?)?;
    let by_rows = match by_rows {
        None | Some("F" | "FALSE") => false,
        Some("T" | "TRUE") => true,
        Some(other) => return Err(reader.mistake(other, "expected TRUE or FALSE")),
    };
    let size = |text: Option<&str>| text.map(|text| text.parse::<usize>().unwrap_or(0));
    let other = |size: usize| entries.len().checked_div(size).unwrap_or(0);
    let (rows, cols) = match (size(rows), size(cols)) {
        (Some(rows), cols) => (rows, cols.unwrap_or(other(rows))),
        (None, cols) => (other(cols.unwrap_or(1)), cols.unwrap_or(1)),
    };
    if rows.checked_mul(cols) != Some(entries.len()) {
        return Err(reader.mistake(
            whole,
            format!("{} payoffs do not fill these rows and columns", entries.len()),
        ));
    }
    Ok((entries.chunks(if by_rows { cols } else { rows }).map(<[_]>::to_vec).collect(), by_rows))
}
