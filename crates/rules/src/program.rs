//! A source that has been parsed and checked, and the positions that it stands for.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_heaps::Rule;
use outplay_input::Layout;
use outplay_search::{Error, Game, Part, Sum, Term, Work};

use crate::check::{Checked, Variable, check};
use crate::engine::{Engine, Executor};
use crate::interpret::{Caches, Interpreter};
use crate::ir::{Expr, Kind};
use crate::node::{Node, Stems};
use crate::ruleset::Rules;
use crate::sources::Sources;
use crate::value::Nested;

/// Definitions, and a position that may have free variables.
pub struct Program {
    pub(crate) game: Arc<Game<Rules>>,
    pub(crate) position: Expr,
    pub(crate) slots: Vec<String>,
    pub(crate) variables: Vec<Variable>,
}

/// The sum of `nodes`, each a term.
pub(crate) fn sum_of(game: &Arc<Game<Rules>>, nodes: &[Node]) -> Sum {
    let term = |node: &Node| match node {
        Node::Builtin(term) => term.clone(),
        Node::Negative(inner) => Term::from(Part::new(game, Node::clone(inner)).negative()),
        _ => Term::from(Part::new(game, node.clone())),
    };
    Sum(nodes.iter().map(term).collect())
}

impl Program {
    /// Reads `sources`. Their `read` works only if `files` is given. A position
    /// goes to the first of the `executors` that takes it, and else to the interpreter.
    pub fn new(
        sources: &Arc<Sources>,
        files: Option<Layout>,
        executors: &'static [Executor],
    ) -> Result<Self, Error> {
        let engine = Engine::new(executors);
        let Checked { definitions, position, slots, variables } = check(sources)?;
        let (sources, caches) = (Arc::clone(sources), Caches::new(files));
        let game =
            Game::new(Rules { sources, definitions, caches, stems: Stems::default(), engine });
        Ok(Self { game, position, slots, variables })
    }

    /// The position as it was typed.
    pub fn text(&self) -> &str {
        self.game.rules().sources.text(&self.position.span)
    }

    /// The source as it was typed, up to the position.
    pub fn definitions(&self) -> &str {
        let (source, span) = self.game.rules().sources.locate(&self.position.span);
        &source.text[..span.start]
    }

    /// The names of the free variables, in order of first appearance.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = &str> {
        self.variables.iter().map(|variable| self.slots[variable.slot].as_str())
    }

    /// The position, which must have no free variable.
    pub fn fixed_position(&self, budget: &Budget) -> Result<Sum, Error> {
        match self.variables.first() {
            Some(variable) => Err(variable.unbound.clone()),
            None => self.position(&[], budget),
        }
    }

    /// The position where the free variables have these `values`.
    pub fn position(&self, values: &[i128], budget: &Budget) -> Result<Sum, Error> {
        Ok(sum_of(&self.game, &self.nodes(values, budget)?))
    }

    pub(crate) fn nodes(&self, values: &[i128], budget: &Budget) -> Result<Nested<Node>, Error> {
        let (rules, work) = (self.game.rules(), Work::new(budget));
        let bound = self.variables.iter().map(|variable| variable.slot).zip(values.iter().copied());
        Interpreter::new(rules, &work).position(&self.position, &self.slots, bound)
    }

    /// Whether the position is one call of a rule that the source defines.
    pub fn calls_a_rule(&self) -> bool {
        matches!(self.position.kind, Kind::Rule(..))
    }

    /// The take-and-break rule of the position, if it is one heap whose size is the only variable.
    pub fn heap_rule(&self, budget: &Budget) -> Result<Option<Rule>, Error> {
        let (arguments, is_fixed) = match &self.position.kind {
            Kind::Builtin(call) => {
                (&call.arguments, call.fixed.is_some() && call.arguments.len() == 1)
            }
            Kind::Rule(_, arguments) => (arguments, true),
            _ => return Ok(None),
        };
        let open = Vec::from_iter((0..arguments.len()).filter(|&i| !arguments[i].is_closed()));
        let (&[axis], true) = (&open[..], is_fixed) else { return Ok(None) };
        if !matches!(arguments[axis].kind, Kind::Local(_)) {
            return Ok(None);
        }
        let sum = self.position(&[0], budget);
        if let Kind::Builtin(call) = &self.position.kind {
            return Ok(call.fixed.as_ref().and_then(|family| family.get()?.rule()));
        }
        match sum?.lone_part().and_then(|(_, part)| part.downcast::<Rules>()) {
            Some((game, Node::Call(id, arguments))) => {
                game.rules().heap_rule(*id, arguments, axis, budget)
            }
            _ => Ok(None),
        }
    }

    /// Whether a file that it reads has been refused.
    pub fn has_bad_file(&self) -> bool {
        self.game.rules().caches.files().iter().any(|file| file.has_failed())
    }

    /// For each file that has been read, a line that says what was read and what was skipped.
    pub fn accounts(&self) -> Vec<String> {
        self.game.rules().caches.files().iter().flat_map(|file| file.accounts()).collect()
    }
}
