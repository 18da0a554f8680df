//! A file of edges, which may begin with titles, the names of its columns, or a contest's counts.

use outplay_base::Setting;
use outplay_input::{Question, Reader, Row, Table, is_missing, shown, unwrapped};
use outplay_search::Error;

use super::edge_line;
use super::edges::{Builder, Colour, EdgeList, Fits, Link};
use super::vertex::Vertex;

/// What the two columns of directed edges are called. Nothing but these names can tell that the
/// second column holds the start.
const ENDS: [(&str, &str); 7] = [
    ("from", "to"),
    ("source", "target"),
    ("source", "destination"),
    ("src", "dst"),
    ("src", "dest"),
    ("start", "end"),
    ("origin", "destination"),
];

/// The rows of a file that have not been read yet.
struct Rows<'t, 'a> {
    table: &'t Table<'a>,
    next: usize,
    /// How many cells at the left of each row are an index.
    margin: usize,
}

impl<'t, 'a> Rows<'t, 'a> {
    fn all(&self) -> impl DoubleEndedIterator<Item = Row<'t, 'a>> + Clone + use<'t, 'a> {
        self.table.rows(self.next..self.table.len())
    }

    fn first(&self) -> Option<Row<'t, 'a>> {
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
    fn line(&self, reader: &Reader<'a>, row: Row<'_, 'a>) -> &'a str {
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

/// The edges of the reader's text.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    link: Link,
    fits: Fits<'_>,
) -> Result<EdgeList, Error> {
    let content = reader.content()?;
    if let Some(list) = unwrapped(content) {
        let mut builder = Builder::new(link, list.len() / 4, reader.budget);
        edge_line::read(reader, list, true, &mut builder)?;
        return builder.finish();
    }
    let table = reader.table(content)?;
    let mut rows =
        Rows { table: &table, next: 0, margin: usize::from(reader.layout.index == Some(true)) };
    let is_reversed = titles(reader, &mut rows) && link == Link::Directed;
    let (declared, is_open) = counts(reader, &mut rows)?;
    let Some(first) = rows.first() else {
        let nothing = declared.map(|_| Builder::new(link, 0, reader.budget).finish());
        return nothing.unwrap_or_else(|| Err(Error::input("there are no edges")));
    };
    let mut builder = Builder::new(link, 2 * table.len() + 2, reader.budget);
    let is_alone = rows.all().nth(1).is_none();
    for row in rows.all() {
        let cells = &row[rows.margin.min(row.len())..];
        // Nearly every line of a large file is two plain numbers.
        if let [from, to] = cells
            && [from, to]
                .iter()
                .all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()) && !cell.is_empty())
        {
            builder.add([from, to].map(|cell| Vertex::new(cell)), Colour::Green)?;
            continue;
        }
        if let Some(empty) = cells
            .iter()
            .take(2)
            .find(|cell| cell.is_empty() && table.delimiter != '\t' && row.len() > 2)
        {
            return Err(reader.mistake(empty, "expected a vertex, and found an empty cell"));
        }
        edge_line::read(reader, rows.line(reader, row), is_alone, &mut builder)?;
    }
    if builder.has_data {
        reader.skip("the weights or other data after the edges");
    }
    let mut list = builder.finish()?;
    refuse_missing(reader, &rows, &list)?;
    list.declared = declared;
    if is_reversed {
        reader.remark("each from the second column to the first, as their names say");
        list.edges.iter_mut().for_each(|(ends, _)| ends.reverse());
    }
    if is_open {
        settle_first_edge(reader, rows.line(reader, first), &mut list, link, fits)?;
    }
    Ok(list)
}

fn has_digit(row: Row<'_, '_>) -> bool {
    row.iter().any(|cell| cell.starts_with(char::is_numeric))
}

/// Skips the lines at the top that can be no edge. Tells whether the last names the end first.
fn titles<'a>(reader: &mut Reader<'a>, rows: &mut Rows<'_, 'a>) -> bool {
    let is_numbered = rows.all().next_back().is_some_and(has_digit);
    let mut is_reversed = false;
    while let Some(row) = rows.first().filter(|_| reader.layout.header != Some(false)) {
        let (line, below) = (reader.line(row), rows.all().skip(1));
        let names = edge_line::words(reader, line);
        let is_used = |name: &&str| {
            below.clone().any(|row| {
                row.contains(name)
                    || !has_digit(row)
                        && edge_line::words(reader, reader.line(row)).is_none()
                        && reader.line(row).contains(name)
            })
        };
        let direction = names.as_deref().and_then(direction);
        let is_title = match &names {
            Some(names) if names.len() == 2 && row[0].is_empty() => true,
            _ if row
                .iter()
                .find(|cell| !cell.is_empty())
                .is_some_and(|cell| has_digit(&[cell]))
                || row.iter().any(|cell| !cell.is_empty() && is_missing(cell)) =>
            {
                false
            }
            // A sentence, unless it is a linked edge.
            None => {
                !line.contains(['-', '→', '–', '−', '{', '='])
                    && (is_numbered || row.len() != 2)
                    && below.clone().next().is_some()
            }
            Some(names)
                if names.len() == 2 || names.len() == 3 && Colour::named(names[2]).is_some() =>
            {
                (is_numbered && !has_digit(row) || direction.is_some())
                    && !names[..2].iter().any(is_used)
            }
            Some(_) => below.clone().next().is_some() && (is_numbered || !row.iter().any(is_used)),
        };
        let is_stated = reader.layout.header == Some(true)
            && rows.all().count() == rows.table.rows(0..rows.table.len()).count()
            && rows.numbers(reader, row).is_none();
        if !is_title && !is_stated {
            break;
        }
        is_reversed = direction == Some(false);
        if row.len() > 2 && row[0].is_empty() && reader.layout.index.is_none() {
            rows.margin = 1;
            reader.skip("the index column");
        }
        rows.skip(reader, if row.len() == 1 { "a title" } else { "a header" });
    }
    is_reversed
}

/// Whether the columns of these `names` hold the start and then the end, if the names say.
fn direction(names: &[&str]) -> Option<bool> {
    let [first, second, ..] = names else { return None };
    let is = |name: &str, end: &str| {
        name.split(['_', ' ', '.']).any(|word| word.eq_ignore_ascii_case(end))
    };
    let says = |first, second| ENDS.iter().any(|(from, to)| is(first, from) && is(second, to));
    (says(first, second) || says(second, first)).then(|| says(first, second))
}

/// Skips the lines of counts that can be no edge, or are said to be a header. Gives the number of
/// vertices that they declare, and whether the next line may still be a header.
fn counts<'a>(
    reader: &mut Reader<'a>,
    rows: &mut Rows<'_, 'a>,
) -> Result<(Option<u64>, bool), Error> {
    if reader.layout.header == Some(false) {
        return Ok((None, false));
    }
    let is_top = rows.all().count() == rows.table.rows(0..rows.table.len()).count();
    let (mut declared, mut is_open) = (None, true);
    for _ in 0..2 {
        let Some(row) = rows.first() else { break };
        let Some(numbers) = rows.numbers(reader, row) else { break };
        let (line, below) = (reader.line(row), rows.all().count() as u64 - 1);
        let is_stated = reader.layout.header == Some(true) && is_top && declared.is_none();
        let next_width =
            rows.all().nth(1).and_then(|row| rows.numbers(reader, row)).map(|next| next.len());
        let is_count = match numbers[..] {
            [cases] if row.len() == 1 => {
                refuse_test_cases(reader, rows, cases)?;
                if !is_stated
                    && next_width == Some(1)
                    && rows.all().nth(2).is_some_and(|row| row.len() == 1)
                {
                    return Err(
                        reader.mistake(line, "there are no edges: each line has one number")
                    );
                }
                true
            }
            [_, edges, _, ..] => is_stated || edges == below && next_width == Some(2),
            [_, edges] => {
                is_stated
                    || reader.layout.header == Some(true)
                        && declared.is_none_or(|cases| cases == 1)
                        && edges == below
            }
            _ => false,
        };
        if !is_count {
            break;
        }
        // Below a count of test cases, the counts of the one case are still to come.
        is_open = numbers == [1];
        declared = declared.filter(|&vertices| vertices != 1).or(Some(numbers[0]));
        rows.skip(reader, "counts");
    }
    Ok((declared, is_open && reader.layout.header.is_none()))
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

/// Fails if, among numbered vertices, one is what a program writes for a number that it lacks.
fn refuse_missing<'a>(
    reader: &Reader<'a>,
    rows: &Rows<'_, 'a>,
    list: &EdgeList,
) -> Result<(), Error> {
    let missing = list.vertices.iter().find_map(|vertex| match vertex {
        Vertex::Name(name) if is_missing(name) => Some(&**name),
        _ => None,
    });
    let has_numbers = || list.vertices.iter().any(|vertex| matches!(vertex, Vertex::Number(_)));
    match missing
        .filter(|_| has_numbers())
        .and_then(|name| rows.all().flatten().find(|cell| cell.contains(name)))
    {
        Some(cell) => {
            Err(reader.mistake(cell, format!("expected a vertex, and found `{}`", shown(cell))))
        }
        None => Ok(()),
    }
}

/// Decides whether the first edge, on `line`, is a header: the names of the columns, or the number
/// of vertices with that of the edges or with the root of a tree. If both readings make a position,
/// the list keeps the edge and the doubt.
fn settle_first_edge<'a>(
    reader: &mut Reader<'a>,
    line: &'a str,
    list: &mut EdgeList,
    link: Link,
    fits: Fits<'_>,
) -> Result<(), Error> {
    let (Some([_, _]), [(ends, _), below @ ..]) =
        (edge_line::words(reader, line).as_deref(), &list.edges[..])
    else {
        return Ok(());
    };
    let is_below = |vertex: &u32| below.iter().any(|(ends, _)| ends.contains(vertex));
    let unused = (0..=ends[1]).filter(|vertex| !is_below(vertex)).count();
    let (vertices, edges) = ((list.vertices.len() - unused) as u64, below.len() as u64);
    let declared = match ends.map(|end| &list.vertices[end as usize]) {
        _ if edges == 0 => return Ok(()),
        [&Vertex::Number(n), &Vertex::Number(m)]
            if n >= vertices && (m == edges || n == edges + 1) =>
        {
            Some(n)
        }
        [Vertex::Name(_), Vertex::Name(_)] if !ends.iter().any(is_below) => None,
        // A title such as `Case 1`.
        [Vertex::Name(_), _]
            if link == Link::Undirected
                && !is_below(&ends[0])
                && list.vertices[1..].iter().all(|vertex| matches!(vertex, Vertex::Number(_))) =>
        {
            None
        }
        _ => return Ok(()),
    };
    match (fits(&list.vertices, below)?, fits(&list.vertices, &list.edges)?) {
        (true, false) => {
            list.edges.remove(0);
            reader.skip_lines(line, line, "a header");
        }
        (true, true) => {
            let what = if declared.is_some() {
                "the counts of the vertices and edges"
            } else {
                "a header"
            };
            let doubt = format!("`{}` may be {what}, or may be an edge", shown(line));
            // A token on a name that occurs nowhere else shows that this is an edge.
            list.doubt = reader
                .settle(Question::Header, line, &doubt)
                .err()
                .filter(|_| declared.is_some() || link == Link::Undirected);
            reader.remark(format!("of which the first is `{}`", shown(line)));
        }
        (false, _) => return Ok(()),
    }
    list.declared = declared;
    Ok(())
}
