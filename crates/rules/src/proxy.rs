//! Compiled rules as a ruleset of their own, for the searches of canonical forms, misère sums and
//! cycles. Its positions are keys, which are never shown.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_compile::{Compiled, Key};
use outplay_notation::Node;
use outplay_search::{
    Convention, End, Error, Flow, Interrupt, Known, Measure, Options, Player, Ruleset, Shortcut,
    Summand, Theorems, Traits,
};
use outplay_values::Id;

use crate::engine::Engine;

/// The compiled rules are locked while they offer options, so what a search may ask about an option
/// is read off its key.
pub(crate) struct Proxy(pub(crate) Arc<Engine>);

impl Proxy {
    fn compiled<T>(&self, ask: impl FnOnce(&mut Compiled) -> T) -> T {
        self.0.compiled(ask).expect("only compiled rules have keys")
    }

    fn node(&self, key: Key) -> Result<Node, Error> {
        self.compiled(|compiled| compiled.node(key))
    }

    fn key(&self, node: &Node) -> Key {
        self.compiled(|compiled| compiled.key(node))
    }
}

impl Ruleset for Proxy {
    type Position = Key;

    fn name(&self, key: &Key) -> &str {
        let name = key.rule().map(|rule| self.0.rules.definitions[rule].name.as_str());
        name.filter(|name| !name.is_empty()).unwrap_or("typed")
    }

    fn options(&self, &key: &Key, player: Player, out: &mut Options<'_, Key>) -> Flow {
        self.compiled(|compiled| compiled.options(key, player, out))
    }

    fn write(&self, parts: &[Key]) -> String {
        let (nodes, mut text) = (parts.iter().flat_map(|&key| self.node(key)), String::new());
        self.0.rules.write_sum(&Vec::from_iter(nodes), &mut text);
        text
    }

    fn traits(&self, key: &Key) -> Traits {
        key.traits(&self.0.rules)
    }

    fn estimated_moves(&self, &key: &Key) -> f64 {
        match key.rule().is_none().then(|| self.node(key)) {
            Some(Ok(Node::Builtin(term))) => term.parts()[0].estimated_moves(),
            _ => 0.0,
        }
    }

    fn theorems(&self) -> &impl Theorems<Key> {
        self
    }
}

impl Theorems<Key> for Proxy {
    fn shortcut(&self, &key: &Key, _: &Budget) -> Result<Shortcut<Key>, Error> {
        if key.rule().is_some_and(|rule| self.0.has_cycled(rule)) {
            return Ok(Shortcut::Search);
        }
        match self.0.shortcut(&self.node(key)?, |node| self.key(node)) {
            Err(error) if error.is_cycle() => Ok(Shortcut::Search),
            shortcut => shortcut,
        }
    }

    fn end(&self, &key: &Key, player: Player, play: Convention) -> Result<Option<End>, Error> {
        self.compiled(|compiled| compiled.end(key, player, play))
    }

    fn measure(&self, &key: &Key, player: Player, measure: Measure) -> Result<Option<i64>, Error> {
        match key.traits(&self.0.rules).splits {
            true => Ok(None),
            false => self.0.measure(&self.node(key)?, player, measure),
        }
    }

    fn value(&self, &key: &Key, known: &mut Known<Key>) -> Result<Option<Id>, Interrupt> {
        match key.rule() {
            Some(_) => Ok(None),
            None => self.0.value(&self.node(key)?, known, |node| self.key(node)),
        }
    }

    #[inline]
    fn summands(&self, &key: &Key, out: &mut Vec<Summand<Key>>) {
        out.push(
            key.negation_of().map_or(key.into(), |position| Summand { position, negated: true }),
        );
    }
}
