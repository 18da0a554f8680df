//! Between words and keys, and the interpreter's values and nodes.

use std::sync::Arc;

use outplay_notation::{Bulky, MAX_NESTING, Nested, Node, Value, deeper};

use super::Heap;
use crate::key::{Key, flag};
use crate::word::{Made, Signal, Tag, Word, is_number, number, start, stretch};

/// The steps of making one of the interpreter's values, or of reading one.
const VALUE_STEPS: u64 = 10;

impl Heap<'_> {
    /// `value` as a word, which may be temporary.
    pub(crate) fn word(&mut self, value: &Value) -> Made {
        self.store.steps += VALUE_STEPS;
        let (tag, items): (Tag, Made<Vec<Word>>) = match value {
            Value::Int(int) if let Ok(word) = number(*int) => return Ok(word),
            Value::Char(only) => return self.char(*only),
            Value::Text(chars) => (Tag::Text, chars.iter().map(|&char| self.char(char)).collect()),
            Value::List(items) => {
                (Tag::List, deeper(|| items.iter().map(|item| self.word(item)).collect()))
            }
            Value::Game(parts) => {
                let keys: Made<Vec<Key>> =
                    deeper(|| parts.iter().map(|part| self.key_of(part)).collect());
                (Tag::Game, keys.map(|keys| keys.into_iter().flat_map(Key::words).collect()))
            }
            _ => {
                let known = self.store.opaque.all.len();
                let number = self.store.opaque.number(value);
                self.store.bytes += if number == known { 4 * size_of::<Value>() } else { 0 };
                return Ok(Tag::Opaque.word(number, 0));
            }
        };
        self.list(tag, &items?)
    }

    /// The value of `word`.
    pub(crate) fn value(&mut self, word: Word) -> Made<Value> {
        self.value_at(word, 0)
    }

    fn value_at(&mut self, word: Word, depth: usize) -> Made<Value> {
        self.store.steps += VALUE_STEPS;
        if is_number(word) {
            return Ok(Value::Int(word.into()));
        }
        let value = match Tag::of(word).filter(|_| depth <= MAX_NESTING).ok_or(Signal::Failed)? {
            Tag::Opaque => Ok(self.store.opaque.all[start(word)].clone()),
            Tag::Text => {
                let chars = self.items(word).iter().map(|&char| self.char_of(char));
                Ok(Value::text(&Vec::from_iter(chars)))
            }
            Tag::List => Ok(Value::List(self.values(word, depth)?)),
            Tag::Game => {
                let keys = Vec::from_iter(self.parts(word));
                let parts: Made<Vec<Node>> =
                    deeper(|| keys.iter().map(|&key| self.node(key)).collect());
                Value::game(parts?)
            }
        };
        value.map_err(|_| Signal::Failed)
    }

    fn values(&mut self, list: Word, depth: usize) -> Made<Nested<Value>> {
        let item = |place: usize| self.value_at(self.words[place], depth + 1);
        let items: Made<Vec<Value>> = deeper(|| stretch(list).map(item).collect());
        Nested::new(items?).map_err(|_| Signal::Failed)
    }

    /// The list of these `arguments`, as it would be read from a key.
    pub(crate) fn argument_list(&mut self, arguments: &[Value]) -> Made {
        let list = self.allocate(arguments.len())?;
        for (place, argument) in (list..).zip(arguments) {
            self.words[place] = self.word(argument)?;
        }
        Ok(Tag::List.word(list, arguments.len()))
    }

    /// The key of `node`. It fails only if the heap is full.
    pub(crate) fn key_of(&mut self, node: &Node) -> Made<Key> {
        let (inner, view) = match node {
            Node::Negative(inner) => (&**inner, flag::NEGATED),
            Node::Impartial(inner) => (&**inner, flag::MERGED | flag::PARTIZAN),
            Node::Ending(fate, Some(_)) => return Ok(self.foreign_key(&Node::Ending(*fate, None))),
            _ => (node, 0),
        };
        if let Node::Call(rule, arguments) = inner {
            match self.argument_list(arguments).and_then(|list| self.key(*rule, list)) {
                Err(Signal::Failed) => {}
                key => return Ok(key?.toggled(view)),
            }
        }
        Ok(self.foreign_key(node))
    }

    /// The key of `node` as one that only the interpreter plays.
    pub(crate) fn foreign_key(&mut self, node: &Node) -> Key {
        let store = &mut *self.store;
        let known = store.foreign.all.len();
        let number = store.foreign.number(node);
        store.bytes += if number == known { 4 * size_of::<Node>() + node.heap_bytes() } else { 0 };
        store.steps += VALUE_STEPS * (4 + u64::from(node.bulk().items));
        let is_several = matches!(node, Node::Builtin(term) if term.parts().len() > 1);
        let traits = outplay_search::Traits {
            partizan: store.rules.is_partizan(node),
            ..store.rules.traits(node)
        };
        Key::foreign(number, traits, is_several)
    }

    /// The node of `key`.
    pub(crate) fn node(&mut self, key: Key) -> Made<Node> {
        let Some(rule) = key.rule() else {
            return Ok(self.store.foreign.all[key.halves()[1] as usize].clone());
        };
        let arguments = self.arguments(key, rule)?;
        let call = Node::Call(rule, self.values(arguments, 0)?);
        Ok(match (key.has(flag::NEGATED), key.has(flag::MERGED)) {
            (true, _) => Node::Negative(Arc::new(call)),
            (_, true) => Node::Impartial(Arc::new(call)),
            _ => call,
        })
    }

    /// `key` as it is seen through a `view`: negated, merged, or neither.
    #[inline]
    pub(crate) fn viewed(&mut self, key: Key, view: u64) -> Made<Key> {
        if view == 0 || !key.has(flag::PARTIZAN) {
            return Ok(key);
        }
        if key.rule().is_none() {
            let (node, rules) = (self.node(key)?, &self.store.rules);
            let node =
                if view == flag::NEGATED { rules.negative(&node) } else { rules.impartial(&node) };
            return self.key_of(&node);
        }
        Ok(match view {
            flag::NEGATED => key.toggled(flag::NEGATED),
            _ => key.negation_of().unwrap_or(key).toggled(flag::MERGED | flag::PARTIZAN),
        })
    }

    /// Appends the single parts of `game` to `parts`, as they are seen through a `view`.
    #[inline]
    pub(crate) fn push_parts(&mut self, game: Word, view: u64, parts: &mut Vec<Key>) -> Made<()> {
        for place in stretch(game).step_by(2) {
            let key = Key::from_words([self.words[place], self.words[place + 1]]);
            if !key.has(flag::SEVERAL) {
                parts.push(self.viewed(key, view)?);
                continue;
            }
            let mut nodes = Vec::new();
            outplay_notation::push_parts(&self.node(key)?, &mut nodes);
            for node in nodes {
                let key = self.foreign_key(&node);
                parts.push(self.viewed(key, view)?);
            }
        }
        Ok(())
    }
}
