//! Cutting text into rows of cells.

use super::span;
use crate::Error;

/// The cells of one row, trimmed and without their quotes. Each is a slice of the text.
pub(super) type Record<'a> = Vec<&'a str>;

/// Stands for any run of white space.
pub(super) const SPACE: char = ' ';

/// The delimiters in order of trust: a comma or a space may also be part of a cell.
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// How many of a file's last lines vote on its delimiter.
const VOTERS: usize = 25;

/// The rows of a matrix typed as `part` of `text`, where `;` ends a row as a line end does.
pub(super) fn inline<'a>(text: &'a str, part: &'a str) -> Result<Vec<Record<'a>>, Error> {
    let mut rows = Vec::new();
    for row in outside_brackets(part, |c| c == ';' || c == '\n') {
        let row = row.trim().strip_suffix(',').unwrap_or(row.trim());
        let delimiter = if outside_brackets(row, |c| c == ',').len() > 1 { ',' } else { SPACE };
        for record in split(text, row, delimiter)?.into_iter().filter(|record| !is_blank(record)) {
            let spaced = |cell: &&&str| outside_brackets(cell, char::is_whitespace).len() > 1;
            if let Some(cell) = record.iter().filter(|cell| !cell.contains('/')).find(spaced) {
                return Err(Error::input("this row is separated by both commas and spaces")
                    .at(span(text, cell))
                    .with_help("write a decimal as 0.5, and a cell with two payoffs as (3, 1)"));
            }
            rows.push(record);
        }
    }
    Ok(rows)
}

/// The delimiter of a file, and its rows. Blank rows are kept.
pub(super) fn file(text: &str) -> Result<(char, Vec<Record<'_>>), Error> {
    // Spreadsheets obey a first line such as `sep=;`.
    let stated = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n'));
    let (delimiter, body) = match stated.and_then(|(sep, body)| Some((sep.parse().ok()?, body))) {
        Some(stated) => stated,
        None => (delimiter_of(text), text),
    };
    Ok((delimiter, split(text, body, delimiter)?))
}

/// The most trusted delimiter that is on at least half of the last lines with a digit.
fn delimiter_of(text: &str) -> char {
    let is_data = |line: &&str| !is_comment(line) && line.contains(|c: char| c.is_ascii_digit());
    let lines: Vec<&str> = text.lines().rev().filter(is_data).take(VOTERS).collect();
    let votes = |delimiter: char| {
        let parts = |line: &str| outside_brackets(line.trim(), |c| c == delimiter).len();
        lines.iter().filter(|line| parts(line) > 1).count()
    };
    let mut candidates = DELIMITERS.map(|delimiter| (delimiter, votes(delimiter))).into_iter();
    let majority = candidates.clone().find(|(_, votes)| 2 * votes > lines.len());
    let tie = || candidates.find(|(_, votes)| 2 * votes == lines.len());
    majority.or_else(tie).map_or(SPACE, |(delimiter, _)| delimiter)
}

fn is_comment(line: &str) -> bool {
    let mut rest = line.trim_start().strip_prefix('#').map(str::chars);
    // `#` may also head the column of labels, begin a label such as `#1`, or begin a spreadsheet's error such as `#N/A`.
    rest.as_mut().is_some_and(|rest| {
        let cell = rest.as_str().split(DELIMITERS).next().unwrap_or_default();
        let is_corner = cell.is_empty() && rest.next().is_some_and(|c| DELIMITERS.contains(&c));
        let is_label = cell.starts_with(|c: char| c.is_ascii_digit()) && line.contains(DELIMITERS);
        !is_corner
            && !is_label
            && cell != "N/A"
            && (cell.contains(' ') || !cell.ends_with(['!', '?']))
    })
}

pub(super) fn is_blank(record: &[&str]) -> bool {
    record.iter().all(|cell| cell.is_empty())
}

/// Splits `text` at each separator that is outside round brackets and double quotes.
fn outside_brackets(text: &str, separates: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut bracketed, mut quoted) = (false, false);
    let ends = |c| {
        bracketed = c == '(' || bracketed && c != ')';
        quoted ^= c == '"';
        !bracketed && !quoted && separates(c)
    };
    text.split(ends).collect()
}

/// The rows of `rest`, which is part of `text`, without its comment lines.
fn split<'a>(text: &str, mut rest: &'a str, delimiter: char) -> Result<Vec<Record<'a>>, Error> {
    let is_padding = |c: char| c.is_whitespace() && c != '\n' && (c != delimiter || c == SPACE);
    let ends = |c: char| c == delimiter || c == '\n' || delimiter == SPACE && c.is_whitespace();
    let mut records: Vec<Record<'a>> = Vec::new();
    while !rest.is_empty() {
        let (line, later) = rest.split_once('\n').unwrap_or((rest, ""));
        // A Markdown table has a rule under its header.
        if is_comment(line)
            || (line.contains("--") || line.contains("|-"))
                && line.chars().all(|c| "-|: ".contains(c))
        {
            rest = later;
            continue;
        }
        let mut record = Vec::with_capacity(records.last().map_or(0, Vec::len));
        loop {
            rest = rest.trim_start_matches(is_padding);
            let (cell, after) = cell(rest, ends).ok_or_else(|| {
                Error::input("this quote is never closed").at(span(text, &rest[..1]))
            })?;
            record.push(cell.trim());
            let after = after.trim_start_matches(is_padding);
            if after.is_empty() || after.starts_with('\n') {
                rest = after.get(1..).unwrap_or_default();
                break;
            }
            rest = after.strip_prefix(delimiter).unwrap_or(after);
        }
        records.push(record);
    }
    Ok(records)
}

/// The cell that `text` begins with, and what follows it. Nothing if its quote is not closed.
fn cell(text: &str, ends: impl Fn(char) -> bool) -> Option<(&str, &str)> {
    let mut protected = 0;
    if let Some(inside) = text.strip_prefix('"') {
        let mut close = inside.find('"')?;
        while inside[close + 1..].starts_with('"') {
            close += 2 + inside[close + 2..].find('"')?;
        }
        let after = &inside[close + 1..];
        if after.chars().next().is_none_or(|c| ends(c) || c == ' ') {
            return Some((&inside[..close], after));
        }
        protected = close + 2;
    } else if text.starts_with('(') {
        protected = text.find([')', '\n']).filter(|&at| text[at..].starts_with(')')).unwrap_or(0);
    }
    Some(text.split_at(text[protected..].find(ends).map_or(text.len(), |at| protected + at)))
}
