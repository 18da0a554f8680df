//! A user's definitions as one ruleset.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_search::{
    Basis, Convention, Error, Flow, Interrupt, Known, Options, Part, Picture, Player, Ruleset,
    Shortcut, Summand, Term, Traits, Verdict, Worth,
};
use outplay_values::Id;

use crate::engine::Engine;
use crate::interpret::{Caches, Interpreter};
use crate::ir::Definition;
use crate::node::{Node, Stem, Stems};
use crate::sources::Sources;
use crate::value::{Bulky, Nested, Value};

pub(crate) struct Rules {
    pub(crate) sources: Arc<Sources>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) caches: Caches,
    pub(crate) stems: Stems,
    pub(crate) engine: Engine,
}

/// Appends `node` to `parts`, a built-in term as its single parts.
pub(crate) fn push_parts(node: &Node, parts: &mut Vec<Node>) {
    match node {
        Node::Builtin(term) if term.parts().len() > 1 => {
            parts.extend(term.parts().iter().map(builtin))
        }
        _ => parts.push(node.clone()),
    }
}

fn builtin(part: &Part) -> Node {
    Node::Builtin(Term::from(part.clone()))
}

fn as_nodes(parts: &[Part], nodes: &mut Vec<Node>) -> Flow {
    nodes.extend(parts.iter().map(builtin));
    Ok(())
}

impl Rules {
    /// A stem is cut, or a move is made in what it bears.
    fn stem_options(&self, stem: Stem, player: Player, out: &mut Options<'_, Node>) -> Flow {
        out.add(&[], |_| "cut the stem".into())?;
        let crown = self.crown(stem);
        crown.iter().enumerate().try_for_each(|(index, part)| {
            out.add_converted(
                |inner| crate::deeper(|| self.options(part, player, inner)),
                |to, parts| {
                    parts.push(
                        self.stem(Nested::new(
                            [&crown[..index], to, &crown[index + 1..]].concat(),
                        )?),
                    );
                    Ok(())
                },
            )
        })
    }
}

impl Ruleset for Rules {
    /// A built-in term among these has one part.
    type Position = Node;

    fn name<'a>(&'a self, node: &'a Node) -> &'a str {
        match node {
            Node::Call(id, _) if !self.definitions[*id].name.is_empty() => {
                &self.definitions[*id].name
            }
            Node::Call(..) => "braces",
            Node::Builtin(_) => "a built-in game",
            Node::Stem(_) => "stem",
            Node::Negative(inner) => self.name(inner),
        }
    }

    fn options(&self, node: &Node, player: Player, out: &mut Options<'_, Node>) -> Flow {
        match node {
            Node::Call(id, arguments) => {
                Interpreter::new(self, out.work()).options(*id, arguments, player, out)
            }
            Node::Builtin(term) => {
                out.add_converted(|parts| term.parts()[0].options(player, parts), as_nodes)
            }
            Node::Stem(stem) => self.stem_options(*stem, player, out),
            Node::Negative(inner) => out.add_converted(
                |swapped| self.options(inner, player.opponent(), swapped),
                |to, parts| {
                    parts.extend(to.iter().map(|part| self.negative(part)));
                    Ok(())
                },
            ),
        }
    }

    fn write(&self, parts: &[Node]) -> String {
        let mut text = String::new();
        self.write_sum(parts, &mut text);
        text
    }

    fn traits(&self, node: &Node) -> Traits {
        let base =
            Traits { partizan: self.is_partizan(node), may_cycle: true, ..Traits::default() };
        match node {
            Node::Call(id, _) => {
                Traits { splits: self.definitions[*id].splits, tabulates: !base.partizan, ..base }
            }
            Node::Builtin(term) => term.parts()[0].traits(),
            Node::Stem(stem) => Traits { unwritable: stem.is_unwritable(), ..base },
            Node::Negative(inner) => self.traits(inner),
        }
    }

    fn weight(&self, node: &Node) -> usize {
        match node {
            Node::Builtin(term) => term.parts()[0].weight() + 48,
            _ => 32 + node.bulk().items as usize * size_of::<Value>(),
        }
    }

    fn extent(&self, node: &Node) -> f64 {
        if let Node::Builtin(term) = node { term.parts()[0].extent() } else { 0.0 }
    }

    fn shortcut(&self, node: &Node, budget: &Budget) -> Result<Shortcut<Node>, Error> {
        Ok(match node {
            Node::Builtin(term) => match (term.parts()[0].worth(budget)?, &term.parts()[0]) {
                (Worth::Finite(grundy), part) if !part.reaches_cycle() => Shortcut::Known(grundy),
                _ => Shortcut::Search,
            },
            // The colon principle.
            Node::Stem(stem) => Shortcut::Derived { parts: self.crown(*stem).to_vec(), plus: 1 },
            Node::Call(id, arguments) => {
                self.fast_grundy(*id, arguments, budget)?.map_or(Shortcut::Search, Shortcut::Known)
            }
            Node::Negative(_) => Shortcut::Search,
        })
    }

    fn options_worth(&self, node: &Node, target: u64, out: &mut Options<'_, Node>) -> Option<Flow> {
        let Node::Call(id, arguments) = node else { return None };
        self.heap_options(*id, arguments, (false, target), out)
    }

    fn verdict(
        &self,
        node: &Node,
        play: Convention,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Error> {
        let Node::Call(id, arguments) = node else { return Ok(None) };
        self.fast_verdict(*id, arguments, play, budget)
    }

    fn winning_options(
        &self,
        node: &Node,
        play: Convention,
        out: &mut Options<'_, Node>,
    ) -> Option<Flow> {
        let Node::Call(id, arguments) = node else { return None };
        self.heap_options(*id, arguments, (play == Convention::Misere, 0), out)
    }

    fn value(&self, node: &Node, known: &mut Known<Node>) -> Result<Option<Id>, Interrupt> {
        Ok(Some(match node {
            Node::Call(..) => return Ok(None),
            Node::Builtin(term) => known.adopt(&term.parts()[0].value(known.budget())?),
            Node::Negative(inner) => {
                known.sum([Summand { position: Node::clone(inner), negated: true }])?
            }
            Node::Stem(stem) => {
                let crown = known.sum(self.crown(*stem).iter().cloned().map(Summand::from))?;
                known.arena().stem(None, crown)?
            }
        }))
    }

    fn picture(&self, node: &Node) -> Picture {
        if let Node::Builtin(term) = node { term.parts()[0].picture() } else { Picture::None }
    }

    fn basis(&self, node: &Node) -> Basis {
        match node {
            Node::Call(id, arguments) => self.fast_basis(*id, arguments),
            Node::Stem(_) => Basis::Theorem("the colon principle"),
            _ => Basis::SEARCH,
        }
    }
}
