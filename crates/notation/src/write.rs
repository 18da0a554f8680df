//! Writing positions and values so that they read back.

use std::fmt::Write;

use outplay_games::quoted;
use outplay_search::{Fate, Literal};

use crate::deeper;
use crate::ir::Written;
use crate::node::Node;
use crate::rules::Rules;
use crate::value::Value;

impl Rules {
    /// The sum of `parts`, cut short for a message.
    pub fn shown(&self, parts: &[Node]) -> String {
        let mut text = String::new();
        self.write_sum(parts, &mut text);
        clipped(text)
    }

    /// The move `from` a position `to` a sum, in words.
    pub fn move_text(&self, from: &Node, to: &[Node]) -> String {
        format!("move from {} to {}", self.shown(std::slice::from_ref(from)), self.shown(to))
    }

    /// Appends the sum of `parts` to `text`.
    pub fn write_sum(&self, parts: &[Node], text: &mut String) {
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
            Node::Impartial(inner) => {
                text.push_str("impartial(");
                self.write_node(inner, text);
                text.push(')');
            }
            Node::Ending(_, Some(call)) => self.write_node(call, text),
            Node::Ending(fate, None) => text.push_str(ending_name(*fate)),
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
                    Written::Call(shown) => self.write_all(&arguments[..*shown], ['(', ')'], text),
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

pub(crate) fn ending_name(fate: Fate) -> &'static str {
    match fate {
        Fate::Win => "win",
        Fate::Loss => "loss",
        Fate::Draw => "draw",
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
