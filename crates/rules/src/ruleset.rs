//! A user's definitions as one ruleset.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_heaps::{Move, Rule};
use outplay_notation::{Node, Rules};
use outplay_search::{
    Basis, Convention, Error, Flow, GeneralizedGrundy, Interrupt, Known, Measure, Options, Part,
    Picture, Player, Presentation, Ruleset, Shortcut, SolvedRuleset, Sum, Summand, Term, Theorems,
    Traits, Turn, Verdict, Working,
};
use outplay_values::Id;

use crate::engine::{Engine, Methods};
use crate::oracle::Judges;
use crate::proxy::Proxy;

pub(crate) struct Typed {
    pub(crate) engine: Arc<Engine>,
    proxy: Arc<SolvedRuleset<Proxy>>,
    /// The rules only borrow their oracle, which the game that the user plays keeps alive.
    _oracle: Option<Arc<Judges>>,
}

impl Typed {
    pub(crate) fn game(
        rules: &Arc<Rules>,
        methods: Methods,
        budget: &Budget,
        oracle: Option<Arc<Judges>>,
    ) -> Arc<SolvedRuleset<Self>> {
        let engine = Arc::new(Engine::new(rules, methods, budget));
        SolvedRuleset::new(Self {
            proxy: SolvedRuleset::new(Proxy(Arc::clone(&engine))),
            engine,
            _oracle: oracle,
        })
    }

    pub(crate) fn notation(&self) -> &Rules {
        &self.engine.rules
    }
}

/// The sum of `nodes`, each a term.
pub(crate) fn sum_of(game: &Arc<SolvedRuleset<Typed>>, nodes: &[Node]) -> Sum {
    let term = |node: &Node| match node {
        Node::Builtin(term) => term.clone(),
        Node::Negative(inner) => Term::from(Part::new(game, Node::clone(inner)).negative()),
        _ => Term::from(Part::new(game, node.clone())),
    };
    Sum(nodes.iter().map(term).collect())
}

impl Engine {
    /// What is known of the Grundy value of `node`. Each simpler node becomes a `position`.
    pub(crate) fn shortcut<P>(
        &self,
        node: &Node,
        position: impl Fn(&Node) -> P,
    ) -> Result<Shortcut<P>, Error> {
        Ok(match node {
            Node::Builtin(term) => match (term.parts()[0].worth(&self.budget)?, &term.parts()[0]) {
                (GeneralizedGrundy::Finite(grundy), part) if !part.reaches_cycle() => {
                    Shortcut::Known(grundy)
                }
                _ => Shortcut::Search,
            },
            // The colon principle.
            Node::Stem(stem) => Shortcut::Derived {
                parts: self.rules.crown(*stem).iter().map(position).collect(),
                plus: 1,
            },
            _ => self.grundy(node)?.map_or(Shortcut::Search, Shortcut::Known),
        })
    }

    /// The same for the canonical form of a partizan `node`.
    pub(crate) fn value<P: Clone + Eq + std::hash::Hash>(
        &self,
        node: &Node,
        known: &mut Known<P>,
        position: impl Fn(&Node) -> P,
    ) -> Result<Option<Id>, Interrupt> {
        Ok(Some(match node {
            Node::Builtin(term) => known.adopt(&term.parts()[0].value(known.budget())?),
            Node::Negative(inner) => {
                known.sum([Summand { position: position(inner), negated: true }])?
            }
            Node::Stem(stem) => {
                let crown =
                    known.sum(self.rules.crown(*stem).iter().map(position).map(Summand::from))?;
                known.arena().stem(None, crown)?
            }
            _ => return Ok(None),
        }))
    }
}

impl Ruleset for Typed {
    /// A built-in term among these has one part.
    type Position = Node;

    fn name<'a>(&'a self, node: &'a Node) -> &'a str {
        self.notation().name(node)
    }

    fn options(&self, node: &Node, player: Player, out: &mut Options<'_, Node>) -> Flow {
        self.notation().options(node, player, out)
    }

    fn write(&self, parts: &[Node]) -> String {
        let mut text = String::new();
        self.notation().write_sum(parts, &mut text);
        text
    }

    fn traits(&self, node: &Node) -> Traits {
        self.notation().traits(node)
    }

    fn heap_bytes(&self, node: &Node) -> usize {
        node.heap_bytes()
    }

    fn estimated_moves(&self, node: &Node) -> f64 {
        if let Node::Builtin(term) = node { term.parts()[0].estimated_moves() } else { 0.0 }
    }

    fn theorems(&self) -> &impl Theorems<Node> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Node> {
        self
    }
}

impl Theorems<Node> for Typed {
    fn shortcut(&self, node: &Node, _: &Budget) -> Result<Shortcut<Node>, Error> {
        self.engine.shortcut(node, Node::clone)
    }

    fn options_worth(&self, node: &Node, target: u64, out: &mut Options<'_, Node>) -> Option<Flow> {
        self.engine.heap_options(node, false, target, out)
    }

    fn measure(&self, node: &Node, player: Player, measure: Measure) -> Result<Option<i64>, Error> {
        self.engine.measure(node, player, measure)
    }

    fn heap(&self, node: &Node) -> Result<Option<(Rule, u64)>, Error> {
        self.engine.heap(node)
    }

    fn heap_option(&self, node: &Node, chosen: Move, out: &mut Options<'_, Node>) -> Flow {
        self.engine.heap_option(node, chosen, out)
    }

    fn proxy(&self, node: &Node) -> Option<Part> {
        self.engine.compiled(|compiled| Part::new(&self.proxy, compiled.key(node)))
    }

    fn verdict(&self, node: &Node, turn: Turn, _: &Budget) -> Result<Option<Verdict>, Error> {
        self.engine.verdict(node, turn)
    }

    fn winning_options(
        &self,
        node: &Node,
        play: Convention,
        out: &mut Options<'_, Node>,
    ) -> Option<Flow> {
        self.engine.heap_options(node, play == Convention::Misere, 0, out)
    }

    fn value(&self, node: &Node, known: &mut Known<Node>) -> Result<Option<Id>, Interrupt> {
        self.engine.value(node, known, Node::clone)
    }

    fn basis(&self, node: &Node) -> Basis {
        match node {
            Node::Stem(_) => Basis::Theorem("the colon principle"),
            _ => self.engine.basis(node),
        }
    }
}

impl Presentation<Node> for Typed {
    fn picture(&self, node: &Node) -> Picture {
        if let Node::Builtin(term) = node { term.parts()[0].picture() } else { Picture::None }
    }

    fn explain(&self, node: &Node, budget: &Budget) -> Vec<Working> {
        if let Node::Builtin(term) = node { term.parts()[0].explain(budget) } else { Vec::new() }
    }
}
