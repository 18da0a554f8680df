//! A table that is one matrix or two, and may begin with their size as lrsnash's input does.

use std::ops::Range;

use outplay_input::{Body, Question, Reader, Table, Titles, is_numeric, shown};

use super::{cells, labels};
use crate::Error;
use crate::game::Game;

/// The game in `part` of the text, whose cells have delimiters.
pub(super) fn game<'a>(reader: &mut Reader<'a>, part: &'a str) -> Result<Game, Error> {
    let table = reader.table(part)?;
    if table.delimiter == ';' && !part.trim().contains('\n') && part.contains([',', ' ']) {
        return Err(Error::input("`;` may separate the cells of one row here, or the rows")
            .with_help(
                "put each row on a line of its own; a single row may be separated by commas",
            ));
    }
    let mut body = body(reader, &table, 0..table.len())?;
    let matrices = stated_matrices(reader, &table, &mut body)?;
    let second = match matrices {
        Some(1) => None,
        _ => second_block(reader, &table, body.rows.clone(), matrices == Some(2))?,
    };
    let Some(second) = second else { return one_matrix(reader, &table, body) };
    reader.remark("in two blocks");
    let ours = one_matrix(reader, &table, Body { rows: body.rows.start..second, ..body })?;
    let rest = self::body(reader, &table, second..body.rows.end)?;
    ours.against(one_matrix(reader, &table, rest)?)
}

fn body<'t, 'a>(
    reader: &mut Reader<'a>,
    table: &'t Table<'a>,
    rows: Range<usize>,
) -> Result<Body<'t, 'a>, Error> {
    Body::find(reader, table, rows.clone(), Titles::Short)
        .ok_or_else(|| cells::no_payoffs(reader, table.rows(rows).flatten().copied()))
}

fn one_matrix<'a>(
    reader: &mut Reader<'a>,
    table: &Table<'a>,
    body: Body<'_, 'a>,
) -> Result<Game, Error> {
    labels::game(reader, table.delimiter, body.above, table.rows(body.rows).collect())
}

/// Takes a line of sizes off `body`, and gives the number of matrices of that size below it.
fn stated_matrices<'a>(
    reader: &mut Reader<'a>,
    table: &Table<'a>,
    body: &mut Body<'_, 'a>,
) -> Result<Option<usize>, Error> {
    let (top, below) = (table.row(body.rows.start), body.rows.start + 1..body.rows.end);
    // It may be separated in another way than the payoffs.
    let line = reader.line(top);
    let words = line
        .split(|c: char| c.is_whitespace() || c == table.delimiter)
        .filter(|word| !word.is_empty());
    let sizes: Option<Vec<usize>> = words.take(3).map(|word| word.parse().ok()).collect();
    let (Some(&[rows @ (1..), cols] | &[rows @ cols @ (1..)]), false) =
        (sizes.as_deref(), reader.layout.header == Some(false))
    else {
        return Ok(None);
    };
    let count = table.rows(below.clone()).count();
    let matrices = count / rows;
    let fits = count.is_multiple_of(rows)
        && (1..=2).contains(&matrices)
        && table.rows(below.clone()).all(|row| row.len() == cols);
    if !fits || body.above.last().is_some_and(|names| names.len() == cols && table.delimiter != ' ')
    {
        return Ok(None);
    }
    let is_set_apart =
        matrices == 2 && blocks(table, below.clone()).iter().map(Vec::len).eq([rows, rows]);
    // `1 2` above `3 4` is a matrix, since nobody states the size of a single row.
    if rows == 1 && !is_set_apart {
        return Ok(None);
    }
    if top.len() == cols && !is_set_apart {
        let doubt = format!("`{}` may be a line of sizes, or a row of payoffs", shown(line));
        reader.settle(Question::Header, line, &doubt)?;
    }
    body.skip_titles(reader);
    reader.skip_lines(line, line, "the sizes");
    reader.layout.header = Some(false);
    reader.layout.index.get_or_insert(false);
    reader.layout.totals.get_or_insert(false);
    *body = Body { above: Vec::new(), rows: below };
    Ok(Some(matrices))
}

/// The indices of the full rows of payoffs, in the runs that blank rows and titles set apart.
fn blocks(table: &Table<'_>, rows: Range<usize>) -> Vec<Vec<usize>> {
    let Some(model) = table.rows(rows.clone()).next_back() else { return Vec::new() };
    // A title such as `Player 2` has a number too, but is not shaped like the last row.
    let is_full = |row: &[&str]| {
        row.len() == model.len()
            && is_numeric(row[row.len() - 1])
            && (is_numeric(row[0]) || !is_numeric(model[0]))
    };
    let full = Vec::from_iter(rows.filter(|&i| is_full(table.row(i))));
    full.chunk_by(|above, below| above + 1 == *below).map(<[_]>::to_vec).collect()
}

/// The index at which a second matrix begins, with its titles, if there is one. It may be `known`.
fn second_block(
    reader: &Reader<'_>,
    table: &Table<'_>,
    rows: Range<usize>,
    known: bool,
) -> Result<Option<usize>, Error> {
    let blocks = blocks(table, rows.clone());
    let are_alike = blocks.len() > 1
        && blocks[0].len() > 1
        && blocks.iter().all(|block| block.len() == blocks[0].len());
    let has_pairs =
        table.rows(rows).next_back().is_some_and(|row| row[row.len() - 1].contains(['(', ',']));
    match known.then_some(true).or(reader.layout.bimatrix) {
        Some(false) => Ok(None),
        Some(true) if has_pairs && !known && !are_alike => Ok(None),
        Some(true) => {
            let all = blocks.concat();
            if all.is_empty() || all.len() % 2 == 1 || are_alike && blocks.len() > 2 {
                return Err(Error::input(
                    "these rows are neither two matrices of one size nor pairs of payoffs",
                ));
            }
            Ok(Some(all[all.len() / 2 - 1] + 1))
        }
        None if !are_alike => Ok(None),
        None => {
            let [first, second] = [0, 1].map(|block| table.row(blocks[block][0]));
            let has_no_title =
                table.rows(blocks[0][blocks[0].len() - 1] + 1..blocks[1][0]).next().is_none();
            // Rows with other labels are more rows of the same matrix.
            if has_no_title && !is_numeric(second[0]) && second[0] != first[0] {
                return Ok(None);
            }
            let count = if blocks.len() == 2 { "two".into() } else { blocks.len().to_string() };
            let doubt = format!("these {count} blocks may be a matrix each, or one tall matrix");
            reader.settle(Question::Bimatrix, reader.line(second), &doubt).map(|_| None)
        }
    }
}
