//! What stands above the edges in a file: titles, the names of the columns, and a contest's counts.

use outplay_base::Setting;
use outplay_input::{Reader, Row, Table, counts_up, is_numeral, is_numeric};
use outplay_search::Error;

use super::edge_line;
use super::edges::{Builder, Link};

/// The most lines that are taken for titles.
const MOST_TITLES: usize = 30;

/// What the two columns of directed edges are called. Nothing but these names can tell that the
/// second column holds the start.
const ENDS: [(&str, &str); 9] = [
    ("from", "to"),
    ("source", "target"),
    ("source", "destination"),
    ("src", "dst"),
    ("src", "dest"),
    ("start", "end"),
    ("origin", "destination"),
    ("von", "nach"),
    ("起点", "终点"),
];

/// The rows of a file that have not been read yet.
pub(super) struct Rows<'t, 'a> {
    table: &'t Table<'a>,
    next: usize,
    /// How many cells at the left of each row are an index.
    pub(super) margin: usize,
}

impl<'t, 'a> Rows<'t, 'a> {
    /// All the rows of `table`.
    pub(super) fn new(reader: &Reader<'a>, table: &'t Table<'a>) -> Self {
        Self { table, next: 0, margin: usize::from(reader.layout.index == Some(true)) }
    }

    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = Row<'t, 'a>> + Clone + use<'t, 'a> {
        self.table.rows(self.next..self.table.len())
    }

    pub(super) fn first(&self) -> Option<Row<'t, 'a>> {
        self.all().next()
    }

    /// Passes over the first row, and tells the reader that it holds `what`.
    fn skip(&mut self, reader: &mut Reader<'a>, what: &str) {
        self.first().inspect(|row| reader.skip_lines(row[0], row[0], what));
        self.next = (self.next..self.table.len())
            .find(|&i| !self.table.row(i).is_empty())
            .map_or(self.next, |i| i + 1);
    }

    /// The text of `row` without its index.
    pub(super) fn line(&self, reader: &Reader<'a>, row: Row<'_, 'a>) -> &'a str {
        let line = reader.line(row);
        let Some(cell) = row.get(self.margin).filter(|_| self.margin > 0) else { return line };
        &line[reader.span(cell).start
            - reader.span(line).start
            - usize::from(reader.is_quoted(cell))..]
    }

    /// The numbers on `row`, if it has nothing else.
    fn numbers(&self, reader: &Reader<'a>, row: Row<'_, 'a>) -> Option<Vec<u64>> {
        let words = edge_line::words(reader, self.line(reader, row))?;
        words.into_iter().map(|word| word.parse().ok()).collect()
    }
}

fn opens_with_number(row: Row<'_, '_>) -> bool {
    let first = row.iter().find(|cell| !cell.is_empty());
    first.is_some_and(|cell| cell.trim_start_matches(['(', '[']).starts_with(char::is_numeric))
}

/// Skips the titles and the names of the columns. Gives the [`direction`] that those names state.
pub(super) fn titles<'a>(
    reader: &mut Reader<'a>,
    rows: &mut Rows<'_, 'a>,
    link: Link,
) -> Option<bool> {
    let top = Vec::from_iter(rows.all().take(MOST_TITLES));
    let count = match (reader.layout.header, top.iter().position(|row| opens_with_number(row))) {
        (Some(false), _) => 0,
        // A data frame whose columns have no names numbers them, and leaves its corner cell empty.
        _ if top.first().is_some_and(|row| matches!(row, ["", "0", "1"])) => 1,
        (_, Some(first)) if rows.all().skip(first).all(opens_with_number) => {
            above_numbers(reader, &top[..first], top[top.len() - 1].len(), link)
        }
        _ => above_names(reader, rows, &top),
    };
    let is_stated = reader.layout.header == Some(true)
        && top.first().is_some_and(|row| rows.numbers(reader, row).is_none());
    let count = count.max(is_stated.into());
    let names = *top[..count].last()?;
    top[..count]
        .iter()
        .for_each(|row| rows.skip(reader, if row.len() == 1 { "a title" } else { "a header" }));

    // A data frame has no name above its index, and is printed with an indent there.
    let is_printed = reader.line(names).starts_with(' ')
        && rows.all().all(|row| row.len() == names.len() + 1)
        && counts_up(rows.all().map(|row| row[0]));
    if reader.layout.index.is_none()
        && (names.len() > 2 && names[0].is_empty() || names.len() > 1 && is_printed)
    {
        rows.margin = 1;
        reader.skip("the index column");
    }
    direction(&names[if is_printed { 0 } else { rows.margin.min(names.len()) }..])
}

/// How many of the `rows` of words above numbered edges, which have `width` cells, are no edges. An
/// edge has a link, or a number, or a vertex of an edge below it. A damaged one has a number too.
fn above_numbers<'a>(reader: &Reader<'a>, rows: &[Row<'_, 'a>], width: usize, link: Link) -> usize {
    let (mut count, mut vertices) = (rows.len(), Vec::new());
    for (place, row) in rows.iter().enumerate().rev() {
        let (line, mut trial) = (reader.line(row), Builder::new(link, 0, reader.budget));
        let is_edge = edge_line::read(reader, line, false, &mut trial).is_ok();
        let has_link = is_edge && edge_line::words(reader, line).is_none();
        let has_number =
            (is_edge || row.len() == width && width > 1) && row.iter().any(|cell| is_numeric(cell));
        if has_link || has_number || is_edge && row.iter().any(|cell| vertices.contains(cell)) {
            count = place;
            vertices.extend_from_slice(row);
        }
    }
    count
}

/// How many of the `top` rows of edges between names are none: lone words, and then the names of the
/// columns, if those say that they are and no edge has them.
fn above_names<'a>(reader: &Reader<'a>, rows: &Rows<'_, 'a>, top: &[Row<'_, 'a>]) -> usize {
    let is_lone = |row: &&Row<'_, 'a>| {
        !opens_with_number(row)
            && edge_line::words(reader, reader.line(row)).is_some_and(|words| words.len() == 1)
    };
    let titles = top.iter().take_while(is_lone).count().min(top.len().saturating_sub(1));
    let is_header = top.get(titles).is_some_and(|names| {
        let is_printed = reader.line(names).starts_with(' ')
            && rows.all().skip(titles + 1).all(|row| row.len() == names.len() + 1);
        let is_marked =
            names.len() > 2 && names[0].is_empty() || is_printed && top.len() > titles + 1;
        let is_used = || rows.all().skip(titles + 1).flatten().any(|cell| names.contains(cell));
        is_marked
            || (direction(names).is_some() || reader.layout.header == Some(true)) && !is_used()
    });
    titles + usize::from(is_header)
}

/// Whether the columns of these `names` hold the start and then the end, if the names say.
fn direction(names: &[&str]) -> Option<bool> {
    let [first, second, ..] = names else { return None };
    let is = |name: &str, end: &str| {
        name.to_lowercase().split(['_', ' ', '.']).any(|word| word.starts_with(end))
    };
    let says = |first, second| ENDS.iter().any(|(from, to)| is(first, from) && is(second, to));
    (says(first, second) || says(second, first)).then(|| says(first, second))
}

/// Skips the lines of counts that can be no edge, or are said to be a header. Gives the number of
/// vertices that they declare, and whether the next line may still be a header.
pub(super) fn counts<'a>(
    reader: &mut Reader<'a>,
    rows: &mut Rows<'_, 'a>,
) -> Result<(Option<u64>, bool), Error> {
    let header = reader.layout.header;
    let (mut declared, mut is_open) = (None, true);
    // The count of test cases may come before those of the one case.
    for _ in 0..2 {
        let Some(row) = rows.first().filter(|_| header != Some(false)) else { break };
        let Some(numbers) = rows.numbers(reader, row) else { break };
        let below = rows.all().skip(1);
        let counts_edges = |edges: u64| {
            edges > 0
                && below.clone().take((edges as usize).saturating_add(1)).count() as u64 == edges
        };
        let is_unlike_edges = || {
            below
                .clone()
                .all(|edge| edge.len() != row.len() && edge.iter().all(|cell| is_numeral(cell)))
        };
        let is_count = match numbers[..] {
            [cases] if row.len() == 1 => {
                refuse_test_cases(reader, rows, cases)?;
                if below
                    .clone()
                    .take(2)
                    .filter(|row| {
                        rows.numbers(reader, row).is_some_and(|numbers| numbers.len() == 1)
                    })
                    .count()
                    == 2
                {
                    return Err(
                        reader.mistake(row[0], "the file holds no edges: each line has one number")
                    );
                }
                true
            }
            _ if header == Some(true) && rows.next == 0 => true,
            [_, edges, ..] => {
                (header == Some(true) && is_open || is_unlike_edges()) && counts_edges(edges)
            }
            _ => false,
        };
        if !is_count {
            break;
        }
        declared = declared.filter(|_| !is_open).or(Some(numbers[0]));
        is_open = numbers == [1];
        rows.skip(reader, "counts");
    }
    Ok((declared, is_open && header.is_none()))
}

/// Fails if the rows after the first are so many `cases`, each the counts `n m` or `n` and its edges.
fn refuse_test_cases<'a>(
    reader: &Reader<'a>,
    rows: &Rows<'_, 'a>,
    cases: u64,
) -> Result<(), Error> {
    let mut below = rows.all().skip(1);
    let mut case = || {
        let edges = match rows.numbers(reader, below.next()?)?[..] {
            [vertices] => vertices.checked_sub(1)?,
            [_, edges, ..] => edges,
            [] => return None,
        };
        (below.by_ref().take(edges.try_into().ok()?).count() as u64 == edges).then_some(())
    };
    if cases < 2 || !(0..cases).all(|_| case().is_some()) || below.next().is_some() {
        return Ok(());
    }
    let doubt =
        format!("this may be {cases} graphs, each below its counts as in a contest's test cases");
    Err(reader.mistake(rows.first().map_or(reader.text, |row| row[0]), doubt).advise(
        "put each graph in a file of its own, or delete this line and pass {}",
        &[Setting::NoHeader],
    ))
}
