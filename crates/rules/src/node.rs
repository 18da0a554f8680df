//! One part of a position under a user's rules, and how it is written.

use std::fmt::Write;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use outplay_games::quoted;
use outplay_search::{Error, Literal, Term};

use crate::ir::{Id, Written};
use crate::ruleset::Rules;
use crate::value::{Bulk, Bulky, MAX_ITEMS, Nested, Value};
use crate::{MAX_NESTING, deeper};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    /// A rule, with its arguments.
    Call(Id, Nested<Value>),
    /// A position of a built-in game.
    Builtin(Term),
    /// A game on top of one green edge.
    Stem(Stem),
    /// A partizan call or stem with the players' roles swapped.
    Negative(Arc<Node>),
}

impl Bulky for Node {
    fn bulk(&self) -> Bulk {
        match self {
            Self::Call(_, arguments) => arguments.bulk(),
            Self::Builtin(term) => Bulk { depth: 0, items: term.parts().len() as u32 - 1 },
            Self::Stem(_) => Bulk::default(),
            Self::Negative(node) => node.bulk(),
        }
    }
}

/// A stem's number among the [`Stems`], with what is known of all that it bears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stem {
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
        let (numbers, crowns) = &mut *self.stems.0.lock().expect("no search panics");
        Node::Stem(*numbers.entry(crown).or_insert_with_key(|crown| {
            let mut written = Bulk { depth: 1, items: 1 };
            for node in crown.iter() {
                let inner = if let Node::Stem(stem) = node { stem.written } else { node.bulk() };
                written.depth = written.depth.max(inner.depth + 1);
                written.items = written.items.saturating_add(inner.items);
            }
            crowns.push(crown.clone());
            let partizan = crown.iter().any(|node| self.is_partizan(node));
            Stem { number: crowns.len() as u32 - 1, written, partizan }
        }))
    }

    pub(crate) fn crown(&self, stem: Stem) -> Nested<Node> {
        self.stems.0.lock().expect("no search panics").1[stem.number as usize].clone()
    }

    /// Whether the players may have different moves in play from `node`.
    pub(crate) fn is_partizan(&self, node: &Node) -> bool {
        match node {
            Node::Call(id, arguments) => {
                self.definitions[*id].partizan
                    || arguments.iter().any(|value| self.holds_partizan(value))
            }
            Node::Builtin(term) => term.parts().iter().any(|part| part.traits().partizan),
            Node::Stem(stem) => stem.partizan,
            Node::Negative(_) => true,
        }
    }

    fn holds_partizan(&self, value: &Value) -> bool {
        match value {
            Value::Game(parts) => parts.iter().any(|part| self.is_partizan(part)),
            Value::List(items) if items.bulk().depth > 1 => {
                items.iter().any(|item| self.holds_partizan(item))
            }
            _ => false,
        }
    }

    /// `node` with the players' roles swapped.
    pub(crate) fn negative(&self, node: &Node) -> Node {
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

    /// The sum of `parts`, cut short for a message.
    pub(crate) fn shown(&self, parts: &[Node]) -> String {
        let mut text = String::new();
        self.write_sum(parts, &mut text);
        clipped(text)
    }

    pub(crate) fn move_text(&self, from: &Node, to: &[Node]) -> String {
        format!("move from {} to {}", self.shown(std::slice::from_ref(from)), self.shown(to))
    }

    /// Appends the sum of `parts` to `text`.
    pub(crate) fn write_sum(&self, parts: &[Node], text: &mut String) {
        if parts.is_empty() {
            text.push('0');
        }
        separated(parts, " + ", text, |part, text| deeper(|| self.write_node(part, text)));
    }

    fn write_node(&self, node: &Node, text: &mut String) {
        match node {
            Node::Builtin(term) => write!(text, "{term}").expect("a string takes all"),
            Node::Negative(inner) => {
                text.push('-');
                self.write_node(inner, text);
            }
            Node::Stem(stem) if stem.is_unwritable() => text.push_str("stem(...)"),
            Node::Stem(stem) => {
                text.push_str("stem(");
                self.write_sum(&self.crown(*stem), text);
                text.push(')');
            }
            Node::Call(id, arguments) => {
                let definition = &self.definitions[*id];
                text.push_str(&definition.name);
                match &definition.written {
                    Written::Bare => {}
                    Written::Call => {
                        self.write_all(&arguments[..definition.parameters], ['(', ')'], text)
                    }
                    Written::Braces(span, holes) => self.write_braces(span, holes, arguments, text),
                }
            }
        }
    }

    /// Writes braces as they were typed, with values in place of the variables that they use.
    fn write_braces(
        &self,
        span: &crate::Span,
        holes: &[(crate::Span, usize)],
        values: &[Value],
        text: &mut String,
    ) {
        // The inner braces of `{3||2|1}` were left out.
        let (typed, start) = (self.sources.text(span), text.len());
        let mut from = span.start;
        for (hole, slot) in holes {
            text.push_str(self.sources.text(&(from..hole.start)));
            let near_operator = text.ends_with(['*', '/'])
                || self.sources.text(&(hole.end..span.end)).starts_with(['*', '/']);
            let plain = matches!(values[*slot], Value::Int(0..) | Value::List(_)) && !near_operator;
            text.push_str(if plain { "" } else { " (" });
            self.write_value(&values[*slot], text);
            text.push_str(if plain { "" } else { ") " });
            from = hole.end;
        }
        text.push_str(self.sources.text(&(from..span.end)));
        if has_bare_bar(typed) {
            text.insert(start, '{');
            text.push('}');
        }
    }

    fn write_all(&self, values: &[Value], [open, close]: [char; 2], text: &mut String) {
        text.push(open);
        separated(values, ", ", text, |value, text| deeper(|| self.write_value(value, text)));
        text.push(close);
    }

    pub(crate) fn write_value(&self, value: &Value, text: &mut String) {
        match value {
            Value::Int(number) => write!(text, "{number}").expect("a string takes all"),
            Value::Char(only) => text.push_str(&quoted(&only.to_string())),
            Value::Text(chars) => text.push_str(&quoted(&String::from_iter(&**chars))),
            Value::List(items) => self.write_all(items, ['[', ']'], text),
            // Among arguments `1/2` and `2*3` are integers, and within `cool` they are values.
            Value::Game(parts) if parts.iter().any(is_literal) => {
                separated(parts, " + ", text, |part, text| {
                    text.push_str(if is_literal(part) { "cool(" } else { "" });
                    self.write_sum(std::slice::from_ref(part), text);
                    text.push_str(if is_literal(part) { ", 0)" } else { "" });
                });
            }
            Value::Game(parts) => self.write_sum(parts, text),
            Value::File(file) => write!(text, "{}", file.0.0).expect("a string takes all"),
            Value::GameName(name, _) => text.push_str(name),
        }
    }
}

fn is_literal(node: &Node) -> bool {
    matches!(node, Node::Builtin(term) if term.parts()[0].downcast::<Literal>().is_some())
}

/// Whether `text` has a bar that is in no brackets.
fn has_bare_bar(text: &str) -> bool {
    let mut open = 0;
    text.chars().any(|c| {
        open += i32::from("{([".contains(c)) - i32::from("})]".contains(c));
        c == '|' && open == 0
    })
}

fn separated<T>(items: &[T], separator: &str, text: &mut String, write: impl Fn(&T, &mut String)) {
    for (i, item) in items.iter().enumerate() {
        text.push_str(if i > 0 { separator } else { "" });
        write(item, text);
    }
}

/// `text`, cut short for a message.
pub(crate) fn clipped(mut text: String) -> String {
    const SHOWN: usize = 80;
    if let Some((end, _)) = text.char_indices().nth(SHOWN) {
        text.replace_range(end.., "...");
    }
    text
}
