//! The counts that contests put above a list of numbers: of its numbers, of its lines, or of test cases.

use outplay_base::Setting;
use outplay_input::{Question, Reader, Row, counted, integer, shown};
use outplay_search::Error;

use super::numbers::Line;

/// The most numbers on a line of counts, as in `n m k`.
const WIDEST: usize = 3;

/// Whether `row` is a line of numbers, which [`leading`] would skip if it is said to be a header.
pub(super) fn opens(row: Row<'_, '_>) -> bool {
    row.iter().flat_map(|cell| cell.split_whitespace()).all(|word| integer(word).is_some())
}

/// How many of the `numbers`, which are on `lines` below the `titles`, are counts and no data.
pub(super) fn leading(
    reader: &mut Reader<'_>,
    numbers: &[i128],
    lines: &[Line<'_>],
    titles: &[Row<'_, '_>],
) -> Result<usize, Error> {
    let ([first, ..], false) = (lines, reader.layout.header == Some(false)) else { return Ok(0) };
    let text = reader.line(&[first.place]);
    let is_column = lines.iter().all(|line| line.length == 1);
    // One word above a column is its name.
    if is_column && titles.last().is_some_and(|title| title.len() == 1 && !title[0].ends_with(':'))
    {
        return Ok(0);
    }
    // Some contests end their test cases with a count of 0.
    let is_closed =
        lines.len() > 2 && lines[lines.len() - 1].length == 1 && numbers.ends_with(&[0]);
    let before_closing =
        || counted_lists(numbers, &lines[..lines.len() - 1], 1).filter(|_| !is_column);
    if let Some(lists) =
        counted_lists(numbers, lines, 2).or_else(|| is_closed.then(before_closing)?)
    {
        let lists = counted(lists, "list");
        return Err(reader
            .mistake(
                text,
                format!(
                    "this may be {lists} with counts, as in a contest's test cases, or all data"
                ),
            )
            .advise(
                "put each list alone in a file, or pass {} to use every number",
                &[Setting::NoHeader],
            ));
    }
    let counts = |start: usize, line: &Line<'_>| {
        let below = (numbers.len() - start - line.length) as i128;
        line.length <= WIDEST && below > 0 && numbers[start..][..line.length].contains(&below)
    };
    let counts_lines =
        first.length == 1 && lines.len() > 1 && numbers[0] == (lines.len() - 1) as i128;
    let (skipped, last, what) = match lines {
        _ if counts(0, first) => (first.length, first, "the count of the numbers below it"),
        [Line { length: 1, .. }, second, ..] if numbers[0] == 1 && counts(1, second) => {
            (1 + second.length, second, "the count of test cases, above the count of the numbers")
        }
        [_, second]
            if counts_lines && second.length > 1 && numbers[1] == (second.length - 1) as i128 =>
        {
            (2, first, "the count of test cases, above a list that begins with its count")
        }
        _ if counts_lines => (1, first, "the count of the lines below it"),
        _ if reader.layout.header == Some(true) && titles.is_empty() => (first.length, first, ""),
        _ => return Ok(0),
    };
    let doubt = format!("`{}` may be {what}, or may be data", shown(text));
    if is_column && !titles.is_empty() {
        // A stated header may be the title, or the count.
        return Err(reader
            .mistake(text, doubt)
            .advise("pass {} to use it, or delete the title", &[Setting::NoHeader]));
    }
    reader.settle(Question::Header, text, &doubt)?;
    reader.skip_lines(first.place, last.place, if what.is_empty() { "a header" } else { "counts" });
    Ok(skipped)
}

/// How many lists there are, if there are at `least` so many and each has its count above it or before it.
/// Their own count may come first.
fn counted_lists(numbers: &[i128], lines: &[Line<'_>], least: usize) -> Option<usize> {
    let has_total = |lists: usize| lines[0].length == 1 && numbers[0] == lists as i128;
    let rows = |from: usize| {
        lines[from..].iter().scan(from, |start, line| {
            Some(&numbers[std::mem::replace(start, *start + line.length)..][..line.length])
        })
    };
    let from = lines.len() % 2;
    let mut pairs = rows(from).step_by(2).zip(rows(from).skip(1).step_by(2));
    let is_counted = |(counts, list): (&[i128], &[i128])| {
        counts.len() <= 2 && counts.contains(&(list.len() as i128))
    };
    let is_varied = lines.iter().any(|line| line.length != lines[0].length);
    if lines.len() >= 2 * least
        && is_varied
        && (from == 0 || has_total(lines.len() / 2))
        && pairs.all(is_counted)
    {
        return Some(lines.len() / 2);
    }
    let lists = lines.len() - 1;
    (lists > 1
        && has_total(lists)
        && rows(1).all(|row| row.len() > 1 && row[0] == (row.len() - 1) as i128))
    .then_some(lists)
}
