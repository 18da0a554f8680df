//! Vertices as users call them, and their numbering.

use std::fmt;

use foldhash::HashMap;
use outplay_input::integer;
use outplay_search::{Error, preload};

use super::Arg;
use crate::words::quoted;

/// A vertex as users call it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Vertex {
    Number(u64),
    Name(Box<str>),
}

/// Whether `c` may be part of a name that has no quotes: a letter, a digit, `_`, `.` or `'`.
pub(super) fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '_' | '.' | '\'')
        || !c.is_ascii() && unicode_ident::is_xid_continue(c)
}

impl Vertex {
    /// `1_10` and `011` are names, since they may be meant to differ from `11_0` and `11`.
    pub(super) fn new(word: &str) -> Self {
        let is_name =
            matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..] | [b'+' | b'-' | b'a'..=b'z', ..]);
        let number = || {
            word.parse()
                .ok()
                .or_else(|| integer(word).filter(|_| !word.contains('_'))?.try_into().ok())
        };
        (!is_name).then(number).flatten().map_or_else(|| Self::Name(word.into()), Self::Number)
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
            Self::Name(name)
                if !name.is_empty() && name.chars().all(|c| is_in_name(c) && c != '\'') =>
            {
                f.write_str(name)
            }
            Self::Name(name) if name.contains('\'') => write!(f, "\"{name}\""),
            Self::Name(name) => write!(f, "'{name}'"),
        }
    }
}

/// Gives each vertex an index, from 0 in order of appearance.
#[derive(Debug, Default)]
pub(crate) struct Vertices {
    list: Vec<Vertex>,
    /// One more than the index of each small number, or 0. This is far quicker than hashing them.
    small: Vec<u32>,
    others: HashMap<Vertex, u32>,
    name_bytes: usize,
}

impl Vertices {
    /// No vertices yet. The numbers below `small` are expected.
    pub(super) fn new(small: usize) -> Self {
        Self { small: vec![0; small], list: Vec::with_capacity(small), ..Self::default() }
    }

    fn small_place(&self, vertex: &Vertex) -> Option<usize> {
        let Vertex::Number(number) = *vertex else { return None };
        usize::try_from(number).ok().filter(|&place| place < self.small.len())
    }

    /// Brings the indices of these `vertices` into the cache.
    pub(super) fn preload<'a>(&self, vertices: impl Iterator<Item = &'a Vertex>) {
        preload(
            vertices.filter_map(|vertex| self.small_place(vertex)).map(|place| self.small[place]),
        );
    }

    /// The index of `vertex`, which is added if it is new.
    pub(super) fn add(&mut self, vertex: Vertex) -> u32 {
        self.find(&vertex).unwrap_or_else(|| {
            let index = self.list.len() as u32;
            match self.small_place(&vertex) {
                Some(place) => self.small[place] = index + 1,
                None => _ = self.others.insert(vertex.clone(), index),
            }
            if let Vertex::Name(name) = &vertex {
                self.name_bytes += 2 * (name.len() + 24);
            }
            self.list.push(vertex);
            index
        })
    }

    /// The index of `vertex`, if it has one.
    pub(crate) fn find(&self, vertex: &Vertex) -> Option<u32> {
        match self.small_place(vertex) {
            Some(place) => self.small[place].checked_sub(1),
            None => self.others.get(vertex).copied(),
        }
    }

    /// The memory that it takes, with room for the table to grow.
    pub(super) fn bytes(&self) -> usize {
        let table = 2 * self.others.capacity() * size_of::<(Vertex, u32)>();
        size_of_val(&self.list[..]) + size_of_val(&self.small[..]) + table + self.name_bytes
    }
}

impl std::ops::Deref for Vertices {
    type Target = [Vertex];

    fn deref(&self) -> &[Vertex] {
        &self.list
    }
}
