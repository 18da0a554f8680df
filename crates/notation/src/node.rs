//! One part of a position under a user's rules.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use outplay_base::lock;
use outplay_search::{Error, Fate, Term};

use crate::MAX_NESTING;
use crate::ir::Id;
use crate::rules::Rules;
use crate::value::{Bulk, Bulky, MAX_ITEMS, Nested, Value};

/// One part of a position.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    /// A rule, with its arguments.
    Call(Id, Nested<Value>),
    /// A position of a built-in game.
    Builtin(Term),
    /// A game on top of one green edge.
    Stem(Stem),
    /// A partizan call or stem with the players' roles swapped.
    Negative(Arc<Node>),
    /// A partizan part whose moves are open to both players.
    Impartial(Arc<Node>),
    /// The end of play, and how the player fares who would move next. It is written as the call of
    /// a function that gave it, if that stands for a position.
    Ending(Fate, Option<Arc<Node>>),
}

impl Bulky for Node {
    fn bulk(&self) -> Bulk {
        match self {
            Self::Call(_, arguments) => arguments.bulk(),
            Self::Builtin(term) => Bulk { items: term.parts().len() as u32 - 1, ..Bulk::default() },
            Self::Stem(_) | Self::Ending(_, None) => Bulk::default(),
            Self::Negative(node) | Self::Impartial(node) | Self::Ending(_, Some(node)) => {
                node.bulk()
            }
        }
    }
}

/// A stem's number among the [`Stems`], with what is known of all that it bears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stem {
    number: u32,
    /// Its depth and size when written out. Shared subtrees can make that huge.
    written: Bulk,
    pub(crate) partizan: bool,
}

impl Stem {
    pub(crate) fn is_unwritable(self) -> bool {
        self.written.depth as usize > MAX_NESTING / 4
            || self.written.items as usize > MAX_ITEMS / 50
    }
}

/// What each stem bears, held once, so that a tree of any depth is compared in one step.
#[derive(Default)]
pub(crate) struct Stems(Mutex<(HashMap<Crown, Stem>, Vec<Crown>)>);

type Crown = Nested<Node>;

impl Rules {
    /// The stem that bears `crown`.
    pub(crate) fn stem(&self, crown: Nested<Node>) -> Node {
        let (numbers, crowns) = &mut *lock(&self.stems.0);
        Node::Stem(*numbers.entry(crown).or_insert_with_key(|crown| {
            let mut written = Bulk { depth: 1, items: 1, has_games: false };
            for node in crown.iter() {
                let inner = if let Node::Stem(stem) = node { stem.written } else { node.bulk() };
                written.depth = written.depth.max(inner.depth.saturating_add(1));
                written.items = written.items.saturating_add(inner.items);
            }
            crowns.push(crown.clone());
            let partizan = crown.iter().any(|node| self.is_partizan(node));
            Stem { number: crowns.len() as u32 - 1, written, partizan }
        }))
    }

    /// What `stem` bears.
    pub fn crown(&self, stem: Stem) -> Nested<Node> {
        lock(&self.stems.0).1[stem.number as usize].clone()
    }

    /// Whether the players may have different moves in play from `node`.
    pub fn is_partizan(&self, node: &Node) -> bool {
        match node {
            Node::Call(id, arguments) => {
                self.definitions[*id].facts.partizan
                    || holds(arguments, &|part| self.is_partizan(part))
            }
            Node::Builtin(term) => term.parts().iter().any(|part| part.traits().partizan),
            Node::Stem(stem) => stem.partizan,
            Node::Negative(_) => true,
            Node::Impartial(_) | Node::Ending(..) => false,
        }
    }

    /// Whether play from `node` may stop at `win`, `loss` or `draw`.
    pub fn has_endings(&self, node: &Node) -> bool {
        match node {
            Node::Call(id, arguments) => {
                self.definitions[*id].facts.has_endings
                    || holds(arguments, &|part| self.has_endings(part))
            }
            Node::Negative(inner) | Node::Impartial(inner) => self.has_endings(inner),
            Node::Builtin(_) | Node::Stem(_) => false,
            Node::Ending(..) => true,
        }
    }

    /// Whether `node` is played for points.
    pub fn has_scores(&self, node: &Node) -> bool {
        match node {
            Node::Call(id, arguments) => {
                self.definitions[*id].facts.has_scores
                    || holds(arguments, &|part| self.has_scores(part))
            }
            Node::Negative(inner) | Node::Impartial(inner) => self.has_scores(inner),
            Node::Builtin(_) | Node::Stem(_) | Node::Ending(..) => false,
        }
    }

    /// `node` with every move open to both players.
    pub fn impartial(&self, node: &Node) -> Node {
        match node {
            Node::Negative(inner) => Node::Impartial(Arc::clone(inner)),
            _ if self.is_partizan(node) => Node::Impartial(Arc::new(node.clone())),
            _ => node.clone(),
        }
    }

    /// `node` with the players' roles swapped.
    pub fn negative(&self, node: &Node) -> Node {
        match node {
            Node::Negative(inner) => Node::clone(inner),
            Node::Builtin(term) => Node::Builtin(term.negative()),
            _ if self.is_partizan(node) => Node::Negative(Arc::new(node.clone())),
            _ => node.clone(),
        }
    }

    pub(crate) fn negative_game(&self, parts: &[Node]) -> Result<Value, Error> {
        Value::game(Arc::from_iter(parts.iter().map(|part| self.negative(part))))
    }
}

/// Whether a game among `values` has a part that `is_wanted`.
fn holds(values: &Nested<Value>, is_wanted: &dyn Fn(&Node) -> bool) -> bool {
    values.bulk().has_games
        && values.iter().any(|value| match value {
            Value::Game(parts) => parts.iter().any(is_wanted),
            Value::List(items) => holds(items, is_wanted),
            _ => false,
        })
}
