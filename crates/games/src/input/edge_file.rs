//! A file with an edge on each line, or with one list of them in brackets.

use foldhash::HashSet;
use outplay_base::Setting;
use outplay_input::{Question, Reader, is_missing, is_numeral, shown, unwrapped};
use outplay_search::Error;

use super::edge_header::{Rows, counts, titles};
use super::edge_line;
use super::edges::{Builder, Colour, EdgeList, Fits, Link};
use super::vertex::Vertex;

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
    let mut rows = Rows::new(reader, &table);
    let direction = titles(reader, &mut rows, link).filter(|_| link == Link::Directed);
    let (declared, is_open) = counts(reader, &mut rows)?;
    let Some(first) = rows.first() else {
        let nothing = declared.map(|_| Builder::new(link, 0, reader.budget).finish());
        return nothing.unwrap_or_else(|| Err(Error::input("the file holds no edges")));
    };
    let mut builder = Builder::new(link, 2 * table.len() + 2, reader.budget);
    let is_alone = rows.all().nth(1).is_none();
    builder.has_data = link == Link::Directed && has_weights(&rows, direction.is_some());
    let weights = usize::from(builder.has_data);
    for row in rows.all() {
        let row = &row[..row.len() - weights];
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
        if let ([from, to], 1) = (cells, weights) {
            builder.add(
                [edge_line::vertex_in(reader, from)?, edge_line::vertex_in(reader, to)?],
                Colour::Green,
            )?;
            continue;
        }
        edge_line::read(reader, rows.line(reader, row), is_alone, &mut builder)?;
    }
    if builder.has_data {
        reader.skip("the weights or other data after the edges");
    }
    let mut list = builder.finish()?;
    refuse_missing(reader, &rows, &list)?;
    list.declared = declared;
    if direction == Some(false) {
        reader.remark("each from the second column to the first, as their names say");
        list.edges.iter_mut().for_each(|(ends, _)| ends.reverse());
    }
    if is_open {
        settle_first_edge(reader, rows.line(reader, first), &mut list, link, fits)?;
    }
    Ok(list)
}

/// Whether each row ends in a third number that can only be a weight: the columns are named, or some
/// vertex begins two rows, as none does in an adjacency list or an index. An adjacency matrix has none.
fn has_weights(rows: &Rows<'_, '_>, are_named: bool) -> bool {
    let mut starts = HashSet::default();
    let is_matrix =
        rows.all().nth(3).is_none() && rows.all().flatten().all(|cell| ["0", "1"].contains(cell));
    !is_matrix
        && rows.all().all(|row| {
            row.len() == rows.margin + 3
                && is_numeral(row[row.len() - 1])
                && !row[rows.margin + 1].starts_with(['-', '→'])
        })
        && (are_named || rows.all().any(|row| !starts.insert(row[rows.margin])))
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
        Some(cell) => Err(edge_line::no_vertex(reader, cell)),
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
    let edges = below.len() as u64;
    let is_within = |n: u64| {
        let is_beyond = |(vertex, index): (&Vertex, u32)| {
            !matches!(vertex, Vertex::Number(number) if *number <= n)
                && (index > 1 || is_below(&index))
        };
        // Named vertices are only counted.
        matches!(list.vertices.last(), Some(Vertex::Name(_)))
            && n.saturating_add(2) >= list.vertices.len() as u64
            || !list.vertices.iter().zip(0..).any(is_beyond)
    };
    let declared = match ends.map(|end| &list.vertices[end as usize]) {
        _ if edges == 0 => return Ok(()),
        [&Vertex::Number(n), &Vertex::Number(m)]
            if (m == edges || n == edges + 1) && is_within(n) =>
        {
            Some(n)
        }
        [&Vertex::Number(n), &Vertex::Number(m)] if m == edges - 1 && m > 2 && is_within(n) => {
            let doubt =
                format!("`{}` may be an edge, or the counts of all but the last line", shown(line));
            let help = "delete the last line and pass {}, or pass {} if every line is an edge";
            list.doubt = Some(
                reader.mistake(line, doubt).advise(help, &[Setting::Header, Setting::NoHeader]),
            );
            return Ok(());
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
