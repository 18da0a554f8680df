//! What expressions evaluate to.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use outplay_games::{Arg, DataFile};
use outplay_search::Error;

use crate::MAX_NESTING;
use crate::node::Node;

/// The most items in a list or string, or parts in a sum, counting those of lists within it.
pub const MAX_ITEMS: usize = 50_000_000;

/// A value. A condition is 1 or 0, as in Python.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// A number.
    Int(i128),
    /// A string of one character, which is what indexing gives and needs no allocation.
    Char(char),
    /// A string of any other length.
    Text(Arc<[char]>),
    /// A list.
    List(Nested<Value>),
    /// A sum of parts.
    Game(Nested<Node>),
    /// A file that has been opened.
    File(File),
    /// A built-in game as a factor of a product, with its parameters.
    GameName(&'static &'static str, Arc<Nested<Value>>),
}

/// What `read` gives: numbers or words, unless a game or a function takes it as something else.
#[derive(Clone)]
pub struct File(pub(crate) Arc<(Arc<DataFile>, std::sync::OnceLock<Value>)>);

impl File {
    /// Its numbers, its words, or its one word.
    fn contents(&self) -> Result<Value, Error> {
        let (file, kept) = &*self.0;
        if let Some(contents) = kept.get() {
            return Ok(contents.clone());
        }
        let contents = Value::of_argument(&file.contents()?)?;
        Ok(kept.get_or_init(|| contents).clone())
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for File {}

impl Hash for File {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// How deep and how large a value is, with all that it holds.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bulk {
    pub(crate) depth: u16,
    /// How many items it holds, at any depth.
    pub items: u32,
    /// Whether one of them is a game.
    pub has_games: bool,
}

/// Something that may hold other values.
pub trait Bulky {
    /// How much it holds.
    fn bulk(&self) -> Bulk;
}

/// A shared list whose depth and size are within the limits, so that it is safe to walk.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Nested<T> {
    bulk: Bulk,
    items: Arc<[T]>,
}

impl<T: Bulky> Nested<T> {
    /// Fails if `items` are nested too deep, or hold too much.
    pub fn new(items: impl Into<Arc<[T]>>) -> Result<Self, Error> {
        let items: Arc<[T]> = items.into();
        let (mut depth, mut size, mut has_games) = (0, 0u64, false);
        for bulk in items.iter().map(T::bulk) {
            depth = bulk.depth.max(depth);
            size += 1 + u64::from(bulk.items);
            has_games |= bulk.has_games;
        }
        if depth as usize >= MAX_NESTING {
            return Err(Error::input(format!("this value is nested more than {MAX_NESTING} deep")));
        }
        fits(size.into())?;
        Ok(Self { bulk: Bulk { depth: depth + 1, items: size as u32, has_games }, items })
    }
}

impl<T> Bulky for Nested<T> {
    fn bulk(&self) -> Bulk {
        self.bulk
    }
}

impl<T> Deref for Nested<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// Refuses a list, string or sum of more than [`MAX_ITEMS`].
pub(crate) fn fits(items: u128) -> Result<(), Error> {
    if items <= MAX_ITEMS as u128 {
        return Ok(());
    }
    Err(Error::out_of_reach(
        format!("a list or sum would hold {items} items or more, and the limit is {MAX_ITEMS}"),
        "ask about a smaller position",
    ))
}

impl Bulky for Value {
    fn bulk(&self) -> Bulk {
        match self {
            Self::List(items) => items.bulk(),
            Self::Game(parts) => Bulk { has_games: true, ..parts.bulk() },
            Self::Text(chars) => Bulk { items: (chars.len() / 8) as u32, ..Bulk::default() },
            _ => Bulk::default(),
        }
    }
}

impl From<i128> for Value {
    fn from(number: i128) -> Self {
        Self::Int(number)
    }
}

impl From<bool> for Value {
    fn from(condition: bool) -> Self {
        Self::Int(condition.into())
    }
}

impl Value {
    /// The string of these `chars`.
    pub fn text(chars: &[char]) -> Self {
        if let [only] = chars { Self::Char(*only) } else { Self::Text(chars.into()) }
    }

    /// The list of these `items`, if it is within the limits.
    pub fn list(items: impl Into<Arc<[Self]>>) -> Result<Self, Error> {
        Nested::new(items).map(Self::List)
    }

    /// The sum of these `parts`, if it is within the limits.
    pub fn game(parts: impl Into<Arc<[Node]>>) -> Result<Self, Error> {
        Nested::new(parts).map(Self::Game)
    }

    /// What kind of value it is, as a message says it.
    pub(crate) fn described(&self) -> String {
        match self {
            Self::Int(number) => format!("the number {number}"),
            Self::Char(_) | Self::Text(_) => "a string".into(),
            Self::List(_) | Self::File(_) => "a list".into(),
            Self::Game(_) | Self::GameName(..) => "a game".into(),
        }
    }

    /// The complaint that this is not the `expected` kind of value.
    pub fn is_not(&self, expected: &str) -> Error {
        Error::input(format!("expected {expected}, and found {}", self.described()))
    }

    /// The number that it is.
    pub fn int(&self) -> Result<i128, Error> {
        if let Self::Int(number) = self { Ok(*number) } else { Err(self.is_not("a number")) }
    }

    /// Its characters, if it is a string.
    pub fn chars(&self) -> Option<&[char]> {
        match self {
            Self::Char(only) => Some(std::slice::from_ref(only)),
            Self::Text(chars) => Some(chars),
            _ => None,
        }
    }

    /// The items of a list or a file, or the characters of a string.
    pub fn items(&self) -> Result<Nested<Self>, Error> {
        match self {
            Self::List(items) => Ok(items.clone()),
            Self::File(file) => file.contents()?.items(),
            _ => {
                let chars = self.chars().ok_or_else(|| self.is_not("a list or a string"))?;
                Nested::new(Arc::from_iter(chars.iter().copied().map(Self::Char)))
            }
        }
    }

    /// The same value, with a file as its contents.
    pub fn opened(self) -> Result<Self, Error> {
        if let Self::File(file) = &self { file.contents() } else { Ok(self) }
    }

    /// The numbers and strings that have been read from a file.
    pub(crate) fn of_argument(read: &Arg) -> Result<Self, Error> {
        match read {
            Arg::Int(number) => Ok(Self::Int(*number)),
            Arg::Text(text) => Ok(Self::text(&Vec::from_iter(text.chars()))),
            Arg::List(items) => {
                Self::list(items.iter().map(Self::of_argument).collect::<Result<Vec<_>, _>>()?)
            }
            Arg::File(_) | Arg::Game(..) => unreachable!("a file holds neither"),
        }
    }

    /// The value as a built-in game takes it.
    pub(crate) fn argument(&self) -> Result<Arg, Error> {
        let all = |items: &[Self]| items.iter().map(Self::argument).collect::<Result<_, _>>();
        Ok(match self {
            Self::Int(number) => Arg::Int(*number),
            Self::Char(only) => Arg::Text(only.to_string().into()),
            Self::Text(chars) => Arg::Text(String::from_iter(&**chars).into()),
            Self::List(items) => Arg::List(crate::deeper(|| all(items))?),
            Self::File(File(file)) => Arg::File(Arc::clone(&file.0)),
            Self::GameName(name, parameters) => Arg::Game(name, all(parameters)?),
            Self::Game(_) => return Err(self.is_not("a number, a string or a list")),
        })
    }
}
