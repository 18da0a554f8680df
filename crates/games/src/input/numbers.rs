//! The numbers in a file: a list in any layout, which contests put counts above, or one column of a table.

use outplay_base::Setting;
use outplay_input::{
    Body, Mark, Number, Question, Reader, Row, SPACE, Table, Titles, counts_up, in_ascii, integer,
    is_missing, is_numeral, is_numeric, shown, unwrapped,
};
use outplay_search::Error;

use super::counts;
use crate::words::joined;

/// The steps that reading one number takes.
const NUMBER_STEPS: u64 = 30;

/// About the bytes that one number takes, here and as a part of a game.
const NUMBER_BYTES: u64 = 24;

/// The numbers of the reader's text, in order.
pub(super) fn read<'a>(reader: &mut Reader<'a>) -> Result<Vec<i128>, Error> {
    let content = reader.content()?;
    let list = unwrapped(content);
    let table = reader.table(list.unwrap_or(content))?;
    let mut body = Body::find(reader, &table, 0..table.len(), Titles::Apart)
        .ok_or_else(|| no_numbers(reader, &table))?;
    let top = table.row(body.rows.start);
    let has_rows_below = body.rows.len() > 1;
    // A data frame whose columns have no names numbers them, and leaves its corner cell empty.
    let is_frame =
        top.len() > 1 && top[0].is_empty() && counts_up(top[1..].iter().copied()) && has_rows_below;
    let is_printed = top == ["0"]
        && reader.line(top).starts_with(' ')
        && table.rows(body.rows.clone()).skip(1).all(|row| row.len() == 2);
    let is_frame = is_frame || is_printed && has_rows_below;
    let is_stated = reader.layout.header == Some(true)
        && body.above.is_empty()
        && list.is_none()
        && !counts::opens(top);
    if is_frame || is_stated {
        body.above.push(top);
        body.rows.start += 1;
    }
    body.skip_titles(reader);
    let numbers = match column(reader, &table, &body)? {
        Some(numbers) => numbers,
        None => {
            let may_be_title = |error: &Error| {
                let is_on_top =
                    error.span().is_some_and(|span| span.end <= reader.span(reader.line(top)).end);
                is_on_top && error.help().is_none() && has_rows_below && body.above.is_empty()
            };
            let (mut numbers, lines) =
                all(reader, &table, &body).map_err(|error| match may_be_title(&error) {
                    true => error.advise("if this line is a title, pass {}", &[Setting::Header]),
                    false => error,
                })?;
            if list.is_none() {
                numbers.drain(..counts::leading(reader, &numbers, &lines, &body.above)?);
            }
            numbers
        }
    };
    // A count of 0 may stand alone.
    if numbers.is_empty() && top != ["0"] {
        return Err(Error::input("there are no numbers below the header"));
    }
    Ok(numbers)
}

/// The complaint about a table that has no cell that is a number.
fn no_numbers(reader: &Reader<'_>, table: &Table<'_>) -> Error {
    let mut cells = table.rows(0..table.len()).flatten();
    cells
        .find(|cell| cell.contains(char::is_numeric))
        .map_or_else(|| Error::input("there are no numbers"), |cell| not_whole(reader, cell))
}

fn not_whole(reader: &Reader<'_>, word: &str) -> Error {
    let found = if word.is_empty() { "an empty cell".into() } else { format!("`{}`", shown(word)) };
    reader.mistake(word, format!("expected a whole number, and found {found}"))
}

fn doubtful_thousands(reader: &Reader<'_>, part: &str) -> Error {
    reader
        .mistake(part, format!("the mark in `{}` may group thousands, or not", shown(part)))
        .with_help("write numbers without marks between the thousands")
}

/// The whole number in a `cell` of `table`.
fn whole(reader: &Reader<'_>, table: &Table<'_>, cell: &str) -> Result<i128, Error> {
    if (table.delimiter == ',' || !cell.contains('.'))
        && let Some(number) = integer(cell)
    {
        return Ok(number);
    }
    let under = |mark| integer(&Number::parse(cell, mark)?.text);
    match (under(Mark::Point), under(Mark::Comma)) {
        (Some(point), Some(comma)) if point != comma && table.delimiter != ',' => {
            Err(doubtful_thousands(reader, cell))
        }
        (Some(number), _) => Ok(number),
        (None, Some(number)) if table.delimiter == ';' || cell.contains(',') => Ok(number),
        _ => Err(not_whole(reader, cell)),
    }
}

/// The numbers of `body`, if it is a table: its columns have names, or its rows have labels or an index.
fn column<'a>(
    reader: &mut Reader<'a>,
    table: &Table<'a>,
    body: &Body<'_, 'a>,
) -> Result<Option<Vec<i128>>, Error> {
    let rows = table.rows(body.rows.clone());
    let Some(width) = rows.clone().map(<[_]>::len).max().filter(|&width| width > 1) else {
        return Ok(None);
    };
    let cells = |j: usize| {
        rows.clone().map(move |row| row.get(j).copied().unwrap_or(&row[row.len() - 1][..0]))
    };
    let (height, is_regular) = (rows.clone().count(), rows.clone().all(|row| row.len() == width));
    let names = body.above.last().filter(|names| {
        names.len() == width
            && (is_regular
                || table.delimiter != SPACE
                    && rows.clone().all(|row| row.len() == width || !is_numeric(row[0])))
    });
    let is_label = |cell: &str| {
        cell.starts_with(char::is_alphabetic) || cell.starts_with('#') && !is_missing(cell)
    };
    let has_labels = is_regular && height > 1 && cells(0).all(is_label);
    let may_have_index = is_regular
        && width == 2
        && counts_up(cells(0))
        && (height > 2 || height == 2 && (names.is_some() || cells(0).next() == Some("0")));
    let is_printed_frame = may_have_index
        && body
            .above
            .last()
            .is_some_and(|names| names.len() == 1 && reader.line(names).starts_with(' '));
    let is_unnamed = |j: usize| {
        j == 0
            && (is_printed_frame || names.is_some_and(|names| names[0].is_empty()))
            && reader.layout.index != Some(false)
    };
    if !(names.is_some() && (height > 1 || table.delimiter != SPACE || cells(0).all(is_label))
        || has_labels
        || may_have_index
        || reader.layout.index == Some(true))
    {
        return Ok(None);
    }
    let mut numeric = Vec::from_iter(
        (0..width)
            .filter(|&j| !is_unnamed(j) && (cells(j).any(is_numeral) || height == 1 && j > 0)),
    );
    if let Some(empty) = numeric.iter().find_map(|&j| cells(j).find(|cell| cell.is_empty())) {
        return Err(not_whole(reader, empty));
    }
    if numeric.len() > 1 && numeric[0] == 0 && (may_have_index || reader.layout.index == Some(true))
    {
        if let Some(row) =
            rows.clone().find(|row| table.delimiter != ';' && is_padded_group(row[1]))
        {
            return Err(doubtful_thousands(reader, reader.line(row)));
        }
        let doubt = "the first column may be an index that numbers the rows, or may be data";
        if !reader.settle(Question::Index, rows.clone().next().map_or("", |row| row[0]), doubt)? {
            return Ok(None);
        }
        numeric.remove(0);
    }
    if height > 1 && numeric.len() > 1 {
        let (place, names) = names.map_or_else(
            || (table.row(body.rows.start)[0], String::new()),
            |names| (names[0], format!(": {}", shown(&joined(*names, ", ")))),
        );
        return Err(reader
            .mistake(place, format!("several columns hold numbers{names}"))
            .with_help("keep only the column that you mean, or remove the names and labels"));
    }
    let _claim = reader.budget.reserve("the numbers", NUMBER_BYTES * height as u64)?;
    let mut meter = reader.budget.meter("numbers", NUMBER_STEPS);
    let mut numbers = Vec::with_capacity(height);
    for cell in numeric.iter().flat_map(|&j| cells(j)) {
        numbers.push(whole(reader, table, cell)?);
        meter.tick(1)?;
    }
    match numeric[..] {
        [j] => reader.remark(format!("in column {} of {width}", j + 1)),
        _ if numeric.len() < width => reader.skip("the labels"),
        _ => {}
    }
    if let (Some(last), [others @ .., total]) = (rows.clone().next_back(), &numbers[..])
        && (height > 2 && !is_numeral(last[usize::from(numeric[..] == [0])])
            || height == 1 && others.len() > 2)
        && others.iter().try_fold(0i128, |sum, &number| sum.checked_add(number)) == Some(*total)
        && reader.settle(
            Question::Totals,
            last[0],
            "the last number may be a total, the sum of the others, or may be data",
        )?
    {
        reader.skip("the last number (a total)");
        numbers.pop();
    }
    Ok(Some(numbers))
}

/// Whether `word` is three digits that no number would be written as, such as `000`.
fn is_padded_group(word: &str) -> bool {
    word.len() == 3 && word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A line of a list of numbers.
pub(super) struct Line<'a> {
    /// Any part of its text.
    pub(super) place: &'a str,
    /// How many numbers it has.
    pub(super) length: usize,
}

/// Every number of `body`, and the lines that they are on.
fn all<'a>(
    reader: &Reader<'a>,
    table: &Table<'a>,
    body: &Body<'_, 'a>,
) -> Result<(Vec<i128>, Vec<Line<'a>>), Error> {
    let (mut numbers, mut lines) = (Vec::new(), Vec::new());
    let mut claim = reader.budget.claim("the numbers");
    let mut meter = reader.budget.meter("numbers", NUMBER_STEPS);
    let rows = table.rows(body.rows.clone());
    // In a column of numbers, a mark within a line is more likely to group thousands.
    let is_column = match table.delimiter {
        ',' => {
            (body.rows.len() > 1 || !body.above.is_empty())
                && rows.clone().all(|row| is_numeral(reader.line(row).trim()))
        }
        _ => {
            rows.clone().next_back().is_some_and(|row| row.len() == 1)
                && rows.clone().all(|row| row.len() == 1 || is_numeral(reader.line(row).trim()))
                && rows.clone().filter(|row| row.len() == 1).nth(1).is_some()
        }
    };
    for row in rows {
        if row == [""] {
            return Err(not_whole(reader, row[0]));
        }
        let before = numbers.len();
        // R begins each line with the place of its first number.
        let skipped = usize::from(
            row.len() > 1
                && row[0].strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
                    == Some(&(before + 1).to_string()),
        );
        let mut previous: Option<&str> = None;
        for word in words(reader, table, &row[skipped..]) {
            if let Some(both) = previous.and_then(|previous| {
                grouped(
                    reader,
                    previous,
                    word,
                    is_column || !body.above.is_empty() && row.len() == 1,
                )
            }) {
                return Err(doubtful_thousands(reader, both));
            }
            numbers.push(whole(reader, table, word)?);
            previous = Some(word);
            meter.tick(1)?;
            if numbers.len().is_multiple_of(1 << 12) {
                claim.resize(NUMBER_BYTES * (numbers.len() + lines.len()) as u64)?;
            }
        }
        if numbers.len() > before {
            lines.push(Line { place: row[0], length: numbers.len() - before });
        }
    }
    Ok((numbers, lines))
}

/// The text of two neighbouring words, if they may be one number whose thousands are grouped. Every
/// other line may have one number, which makes the list a column.
fn grouped<'a>(reader: &Reader<'a>, first: &str, second: &str, is_column: bool) -> Option<&'a str> {
    if first.len() > 4 || second.len() != 3 {
        return None;
    }
    let both = reader.between(first, second);
    let gap = &both[first.len()..both.len() - second.len()];
    let is_unlikely = match gap {
        " " => is_padded_group(second) && !is_padded_group(first) || is_column,
        "," => is_padded_group(second) || is_column,
        _ => !gap.is_ascii(),
    };
    (is_unlikely && is_numeral(both)).then_some(both)
}

/// The pieces of `row` between its separators and brackets, up to any comment.
fn words<'a>(
    reader: &Reader<'a>,
    table: &Table<'a>,
    row: Row<'_, 'a>,
) -> impl Iterator<Item = &'a str> {
    let filled = row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let is_separator = |c: char| c.is_whitespace() || ",;|[](){}".contains(in_ascii(c));
    let delimiter = table.delimiter;
    // Between semicolons or quotes, a comma is part of its number.
    let is_whole = move |cell: &str| {
        cell.bytes().all(|byte| byte.is_ascii_digit())
            || (matches!(delimiter, ';' | '\t') && cell.contains([',', '\u{a0}', '\u{202f}'])
                || reader.is_quoted(cell))
                && is_numeral(cell)
    };
    let cells = row[..filled].iter().filter(move |cell| !cell.is_empty() || delimiter != '\t');
    let pieces = cells.flat_map(move |&cell| {
        let is_whole = is_whole(cell);
        cell.split(move |c| !is_whole && is_separator(c))
            .filter(move |piece| is_whole || !piece.is_empty())
    });
    let mut is_over = false;
    pieces.map_while(move |piece| {
        let comment = piece.find('#').filter(|_| !is_missing(piece));
        let comment =
            if piece.starts_with('%') || piece.starts_with("//") { Some(0) } else { comment };
        let word = piece[..comment.unwrap_or(piece.len())].trim_matches(['\'', '"']);
        let was_over = std::mem::replace(&mut is_over, comment.is_some());
        (!was_over && comment != Some(0)).then_some(word)
    })
}
