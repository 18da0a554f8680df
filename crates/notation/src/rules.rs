//! A user's definitions, and the moves of the positions that they make.

use std::sync::{Arc, Weak};

use foldhash::HashSet;
use outplay_games::DataFile;
use outplay_input::Layout;
use outplay_search::{Flow, Options, Part, Player, Term, Traits};

use crate::interpret::{Caches, Interpreter, Oracle};
use crate::ir::{Body, Definition, Expr, Id, Kind, Slot};
use crate::node::{Node, Stem, Stems};
use crate::sources::Sources;
use crate::value::{Bulky, Nested, Value};
use crate::write::ending_name;

/// A program's definitions, with what has been made from them so far.
pub struct Rules {
    pub(crate) sources: Arc<Sources>,
    /// In the order of their [numbers](crate::ir::Id).
    pub definitions: Vec<Definition>,
    pub(crate) caches: Caches,
    pub(crate) stems: Stems,
    pub(crate) oracle: Option<Weak<dyn Oracle>>,
}

/// Appends `node` to `parts`, a built-in term as its single parts.
pub fn push_parts(node: &Node, parts: &mut Vec<Node>) {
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
    /// The `definitions` of `sources`. Their `read` works only if `files` is given, and the
    /// `oracle` must live for as long as they are interpreted.
    pub fn new(
        sources: &Arc<Sources>,
        definitions: Vec<Definition>,
        files: Option<Layout>,
        oracle: Weak<dyn Oracle>,
    ) -> Self {
        let (sources, caches) = (Arc::clone(sources), Caches::new(files));
        Self { sources, definitions, caches, stems: Stems::default(), oracle: Some(oracle) }
    }

    /// The same for definitions that read no file and have no game solved.
    pub fn without_oracle(sources: &Arc<Sources>, definitions: Vec<Definition>) -> Self {
        let (sources, caches) = (Arc::clone(sources), Caches::new(None));
        Self { sources, definitions, caches, stems: Stems::default(), oracle: None }
    }

    /// `expr` as it was typed.
    pub fn text(&self, expr: &Expr) -> &str {
        self.sources.text(&expr.span)
    }

    /// The files that have been opened, in order of their names.
    pub fn files(&self) -> Vec<Arc<DataFile>> {
        self.caches.files()
    }

    /// The arguments that no move changes: each option hands them on as they are.
    pub fn parameters(&self) -> HashSet<(Id, Slot)> {
        let passes_play = |id: Id| self.definitions[id].facts.passes_play;
        let is_rule = |id: Id| matches!(self.definitions[id].body, Body::Rule(_));
        let slots = |id: Id| (0..self.definitions[id].parameters()).map(move |slot| (id, slot));
        let all = (0..self.definitions.len()).filter(|&id| is_rule(id) || passes_play(id));
        let mut kept = HashSet::from_iter(all.flat_map(slots));
        loop {
            let is_handed_on = |&(id, slot): &(Id, Slot)| {
                self.definitions[id].expressions().into_iter().flat_map(Expr::walk).all(|call| {
                    let (callee, arguments) = match &call.kind {
                        Kind::Rule(callee, arguments) => (callee, arguments),
                        Kind::Call(callee, arguments) if passes_play(*callee) => {
                            (callee, arguments)
                        }
                        _ => return true,
                    };
                    let is_kept_at = |place: usize| {
                        matches!(arguments[place].kind, Kind::Local(local) if local == slot)
                            && kept.contains(&(*callee, place))
                    };
                    if *callee == id {
                        is_kept_at(slot)
                    } else {
                        arguments.is_empty() || (0..arguments.len()).any(is_kept_at)
                    }
                })
            };
            let fewer = HashSet::from_iter(kept.iter().copied().filter(is_handed_on));
            if fewer.len() == kept.len() {
                return kept.into_iter().filter(|&(id, _)| is_rule(id)).collect();
            }
            kept = fewer;
        }
    }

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

    /// What the game of `node` is called.
    pub fn name<'a>(&'a self, node: &'a Node) -> &'a str {
        match node {
            Node::Call(id, _) if !self.definitions[*id].name.is_empty() => {
                &self.definitions[*id].name
            }
            Node::Call(..) => "braces",
            Node::Builtin(_) => "a built-in game",
            Node::Stem(_) => "stem",
            Node::Negative(inner) | Node::Impartial(inner) => self.name(inner),
            Node::Ending(fate, _) => ending_name(*fate),
        }
    }

    /// Offers the moves of `player` in `node`, which is one part.
    pub fn options(&self, node: &Node, player: Player, out: &mut Options<'_, Node>) -> Flow {
        let work = out.work();
        match node {
            Node::Call(id, arguments) => {
                Interpreter::new(self, work).options(*id, arguments, player, out)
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
            Node::Impartial(inner) => Player::BOTH.into_iter().try_for_each(|either| {
                let offer = |to: &[Node], gain: i64, _: outplay_search::Text<'_>| {
                    let to = Vec::from_iter(to.iter().map(|part| self.impartial(part)));
                    out.add_with_gain(&to, gain, |_| self.move_text(node, &to))
                };
                Options::each_with_gain(work, |all| self.options(inner, either, all), offer)
            }),
            Node::Ending(..) => Ok(()),
        }
    }

    /// What may happen in play from `node`.
    pub fn traits(&self, node: &Node) -> Traits {
        let (partizan, has_endings) = (self.is_partizan(node), self.has_endings(node));
        let has_scores = self.has_scores(node);
        let base =
            Traits { partizan, has_endings, has_scores, may_cycle: true, ..Traits::default() };
        match node {
            Node::Call(id, _) => {
                Traits { splits: self.definitions[*id].facts.splits, tabulates: !partizan, ..base }
            }
            Node::Builtin(term) => term.parts()[0].traits(),
            Node::Stem(stem) => Traits { unwritable: stem.is_unwritable(), ..base },
            Node::Negative(inner) => self.traits(inner),
            Node::Impartial(inner) => {
                Traits { partizan: false, tabulates: false, ..self.traits(inner) }
            }
            Node::Ending(fate, _) => Traits { ending: Some(*fate), ..base },
        }
    }
}

impl Node {
    /// The bytes that it holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Builtin(term) => term.parts()[0].heap_bytes() + 48,
            _ => 32 + self.bulk().items as usize * size_of::<Value>(),
        }
    }
}
