//! Lists of edges, from a string, a list of pairs or a file.

use std::fmt;

use foldhash::HashMap;
use outplay_search::Error;

use super::rows::{Field, Row, integer, is_missing, last_row, rows};
use super::{Arg, DataFile, Header};
use crate::words::quoted;

/// A vertex as users call it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Vertex {
    Number(u64),
    Name(Box<str>),
}

impl Vertex {
    fn new(word: &str) -> Self {
        let number = integer(word).and_then(|number| u64::try_from(number).ok());
        number.map_or_else(|| Self::Name(word.into()), Self::Number)
    }

    /// Any number of vertices, or one list or file of them.
    pub(crate) fn all(arguments: &[Arg]) -> Result<Vec<Self>, Error> {
        let vertex = |item: &Arg| match item {
            Arg::Int(number) => super::natural(*number, "a vertex").map(Self::Number),
            Arg::Text(name) => Ok(Self::new(name)),
            _ => Err(item.is_not("a vertex: a number or a quoted name")),
        };
        match arguments {
            [Arg::File(_)] => {
                Ok(super::naturals(arguments, "a vertex")?.into_iter().map(Self::Number).collect())
            }
            [Arg::List(items)] => items.iter().map(vertex).collect(),
            _ => arguments.iter().map(vertex).collect(),
        }
    }

    /// The vertex as an argument.
    pub(crate) fn argument(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Name(name) => quoted(name),
        }
    }
}

/// The vertex as it stands in a list of edges.
impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) if name.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                f.write_str(name)
            }
            Self::Name(name) if name.contains('\'') => write!(f, "\"{name}\""),
            Self::Name(name) => write!(f, "'{name}'"),
        }
    }
}

/// Who may use an edge: both players, Left or Right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colour {
    Green,
    Blue,
    Red,
}

impl Colour {
    fn named(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "green" => Ok(Self::Green),
            "blue" => Ok(Self::Blue),
            "red" => Ok(Self::Red),
            _ => Err(format!("expected green, blue or red after an edge, and found `{word}`")),
        }
    }
}

/// How a game writes its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// `1-2`.
    Undirected,
    /// `1->2`.
    Directed,
}

/// A graph whose vertices are numbered from 0 in order of appearance.
#[derive(Debug, Default)]
pub(crate) struct EdgeList {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) edges: Vec<([u32; 2], Colour)>,
    /// The number of vertices that a file's header gave.
    pub(crate) declared: Option<u64>,
    numbers: HashMap<Vertex, u32>,
}

impl EdgeList {
    /// The edges in one string, list of pairs or file.
    pub(crate) fn read(arguments: &[Arg], link: Link) -> Result<Self, Error> {
        let mut list = Self::default();
        match arguments {
            [Arg::File(file)] => return Self::from_file(file, link),
            [Arg::Text(text)] => {
                rows(text, true)
                    .try_for_each(|row| list.add_row(row, link, true))
                    .map_err(Error::input)?;
            }
            [Arg::List(pairs)] => {
                for pair in pairs {
                    let Arg::List(ends) = pair else {
                        return Err(pair.is_not("a pair of vertices"));
                    };
                    let Ok([from, to]) = <[Vertex; 2]>::try_from(Vertex::all(ends)?) else {
                        return Err(Error::input(format!("an edge has two ends, unlike {pair}")));
                    };
                    list.add([from, to], Colour::Green);
                }
            }
            [other] => return Err(other.is_not("edges: a string, a list of pairs or a file")),
            _ => {
                return Err(Error::input(
                    "expected the edges as one string, list of pairs or file",
                ));
            }
        }
        Ok(list)
    }

    fn from_file(file: &DataFile, link: Link) -> Result<Self, Error> {
        let mut rows = rows(&file.text, true).peekable();
        let numbered = last_row(&file.text, true).is_some_and(|row| !row.is_text());
        let mut header = rows.next_if(|_| file.header == Header::Stated(true));
        let mut counts = 0;
        if !matches!(file.header, Header::Stated(_)) {
            // Neither words above numbered vertices nor a lone field can be an edge.
            let is_plain =
                |row: &Row<'_>| row.fields().all(|field| matches!(field, Field::Word(_)));
            let no_edge = |row: &Row<'_>, above: Option<Row<'_>>| {
                // Below the names of columns, a lone number beside a comma is a broken edge.
                let is_broken = above.is_some_and(|above| above.fields().count() > 1)
                    && !row.is_text()
                    && row.text.contains([',', ';', '\t']);
                (numbered && row.is_text() && is_plain(row))
                    || row.fields().count() == 1 && !is_broken
            };
            while let Some(row) = rows.next_if(|row| no_edge(row, header)) {
                counts += usize::from(!row.is_text());
                header = Some(row);
            }
        }
        let Some(first) = rows.next() else {
            // A column of numbers is no count, but a list of edges that has lost its other column.
            let lone_vertex = counts <= 1 && header.is_some_and(|row| !row.is_text());
            let empty = || Error::input(format!("{} holds no edges", file.path));
            return lone_vertex.then(Self::default).ok_or_else(empty);
        };
        let has_numbers =
            rows.clone().chain([first]).any(|row| row.words().any(|w| integer(w).is_some()));
        let one_row = rows.peek().is_none();
        let read = |rows: &mut dyn Iterator<Item = Row<'_>>| -> Result<Self, Error> {
            let mut list = Self::default();
            for row in rows {
                file.pass(row)?;
                if let Some(word) = row.words().find(|word| has_numbers && is_bad_number(word)) {
                    return Err(
                        file.mistake(row, &format!("expected a vertex, and found `{word}`"))
                    );
                }
                list.add_row(row, link, one_row).map_err(|what| file.mistake(row, &what))?;
            }
            Ok(list)
        };
        let counted = header.is_some_and(|row| !row.is_text());
        let mut list = read(&mut std::iter::once(first).chain(rows.clone()))?;
        let is_open = !counted && !matches!(file.header, Header::Stated(_));
        if is_open && list.may_be_header(first) && file.is_header(first, "a header", "an edge")? {
            drop(list);
            (header, list) = (Some(first), read(&mut rows)?);
        }
        let count = header.and_then(|row| integer(row.words().next()?));
        list.declared = count.and_then(|count| u64::try_from(count).ok());
        Ok(list)
    }

    /// Whether `row`, which gave the first edge, may be a header above the others: the names of the
    /// columns, or the number of vertices with that of the edges or with the root of a tree.
    fn may_be_header(&self, row: Row<'_>) -> bool {
        let fields = Vec::from_iter(row.fields().take(3));
        let ([Field::Word(a), Field::Word(b)], [(ends, _), below @ ..]) =
            (&fields[..], &self.edges[..])
        else {
            return false;
        };
        let is_below = |vertex: &u32| below.iter().any(|(ends, _)| ends.contains(vertex));
        let unused = (0..=ends[1]).filter(|vertex| !is_below(vertex)).count();
        let (vertices, edges) = ((self.vertices.len() - unused) as u64, below.len() as u64);
        match [a, b].map(|word| Vertex::new(word)) {
            _ if edges == 0 => false,
            [Vertex::Number(n), Vertex::Number(m)] => {
                n >= vertices && (m == edges || n == edges + 1)
            }
            [Vertex::Name(_), Vertex::Name(_)] => !ends.iter().any(is_below),
            _ => false,
        }
    }

    /// Adds the edges of a row. Unless they are linked, it has `several` only if it is alone.
    fn add_row(&mut self, row: Row<'_>, link: Link, several: bool) -> Result<(), String> {
        let (sign, example) = match link {
            Link::Undirected => (Field::Dash, "1-2"),
            Link::Directed => (Field::Arrow, "1->2"),
        };
        let fields = Vec::from_iter(row.fields());
        let linked = fields.iter().any(|field| matches!(field, Field::Dash | Field::Arrow));
        let mut rest = fields.as_slice();
        while !rest.is_empty() {
            let (ends, after) = match rest {
                [Field::Word(a), between, Field::Word(b), after @ ..] if *between == sign => {
                    ([a, b], after)
                }
                [Field::Word(a), Field::Word(b), after @ ..]
                    if !linked && (several || rest.len() == fields.len()) =>
                {
                    ([a, b], after)
                }
                _ => {
                    return Err(format!(
                        "expected an edge such as {example}, and found `{}`",
                        shown(rest)
                    ));
                }
            };
            let (colour, next) = match after {
                [Field::Colon, Field::Word(colour), next @ ..] => (Colour::named(colour)?, next),
                [Field::Word(colour)] if !linked && integer(colour).is_none() => {
                    (Colour::named(colour)?, &[][..])
                }
                // A path such as 1-2-3 goes on from the second end.
                [between, ..] if *between == sign => (Colour::Green, &rest[2..]),
                _ => (Colour::Green, after),
            };
            self.add(ends.map(|word| Vertex::new(word)), colour);
            rest = next;
        }
        Ok(())
    }

    fn add(&mut self, ends: [Vertex; 2], colour: Colour) {
        let ends = ends.map(|vertex| {
            *self.numbers.entry(vertex).or_insert_with_key(|vertex| {
                self.vertices.push(vertex.clone());
                self.vertices.len() as u32 - 1
            })
        });
        self.edges.push((ends, colour));
    }

    /// The number of `vertex`, if it is the end of some edge.
    pub(crate) fn find(&self, vertex: &Vertex) -> Option<u32> {
        self.numbers.get(vertex).copied()
    }
}

/// Whether `word`, among numbered vertices, is a missing number or one in other digits than 0 to 9.
/// As a name it would be one more vertex.
fn is_bad_number(word: &str) -> bool {
    is_missing(word) || !word.is_ascii() && word.chars().all(char::is_numeric)
}

/// The first few of `fields`, as they were written.
fn shown(fields: &[Field<'_>]) -> String {
    let mut text = String::new();
    for (i, field) in fields.iter().take(3).enumerate() {
        match field {
            Field::Word(word) => {
                text.extend((i > 0 && matches!(fields[i - 1], Field::Word(_))).then_some(' '));
                text.extend(word.chars().take(30));
            }
            Field::Dash => text.push('-'),
            Field::Arrow => text.push_str("->"),
            Field::Colon => text.push(':'),
        }
    }
    text
}
