//! What a built-in game is given: its arguments, and the files and edge lists among them.

mod counts;
mod dot;
mod edge_file;
mod edge_header;
mod edge_line;
mod edges;
mod file;
mod numbers;
mod tree;
mod vertex;
mod words;

use std::fmt;
use std::sync::Arc;

use outplay_search::Error;

pub(crate) use edges::{Colour, Edge, EdgeList, Link};
pub use file::DataFile;
pub use tree::tree_parents;
pub(crate) use vertex::{Vertex, Vertices};

use crate::words::{joined, quoted};

/// One argument, in square brackets or round ones.
#[derive(Clone, Debug)]
pub enum Arg {
    /// An integer.
    Int(i128),
    /// A string, or a code such as `0.77`.
    Text(Arc<str>),
    /// A list.
    List(Vec<Self>),
    /// What `read` gave.
    File(Arc<DataFile>),
    /// The name of a game, with what it has in square brackets.
    Game(&'static str, Vec<Self>),
}

impl fmt::Display for Arg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::List(items) => write!(f, "[{}]", joined(items, ", ")),
            Self::File(file) => write!(f, "{file}"),
            Self::Game(name, parameters) => f.write_str(&head(name, parameters)),
        }
    }
}

impl Arg {
    /// The complaint that this is not the `expected` kind of thing.
    pub(crate) fn is_not(&self, expected: &str) -> Error {
        let found = match self {
            Self::Int(number) => &format!("the number {number}"),
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::File(_) => "a file",
            Self::Game(name, _) => &format!("the game {name}"),
        };
        Error::input(format!("expected {expected}, and found {found}"))
    }
}

/// `name[parameters]`, or `name` if there are none.
pub(crate) fn head(name: &str, parameters: &[Arg]) -> String {
    match parameters {
        [] => name.to_owned(),
        _ => format!("{name}[{}]", joined(parameters, ", ")),
    }
}

/// Any number of integers, or one list or file of them. `what` names one in messages.
pub(crate) fn integers(arguments: &[Arg], what: &str) -> Result<Vec<i128>, Error> {
    let items = match arguments {
        [Arg::File(file)] => return file.numbers(),
        [Arg::List(items)] => items,
        _ => arguments,
    };
    let integer = |item: &Arg| if let Arg::Int(n) = item { Ok(*n) } else { Err(item.is_not(what)) };
    items.iter().map(integer).collect()
}

/// [`integers`] from 0 to 2⁶⁴ − 1.
pub(crate) fn naturals(arguments: &[Arg], what: &str) -> Result<Vec<u64>, Error> {
    integers(arguments, what)?.into_iter().map(|number| natural(number, what)).collect()
}

pub(crate) fn natural(number: i128, what: &str) -> Result<u64, Error> {
    u64::try_from(number)
        .map_err(|_| Error::input(format!("{what} must be from 0 to 2**64 - 1, and is {number}")))
}

/// The sizes of heaps.
pub(crate) fn heaps(arguments: &[Arg]) -> Result<Vec<u64>, Error> {
    naturals(arguments, "the size of a heap")
}

/// The one number in square brackets, which is at least 1.
pub(crate) fn one_positive(parameters: &[Arg], what: &str) -> Result<u64, Error> {
    match naturals(parameters, what)?[..] {
        [0] => Err(Error::input(format!("{what} must be at least 1"))),
        [number] => Ok(number),
        _ => Err(Error::input(format!("expected one number in square brackets: {what}"))),
    }
}
