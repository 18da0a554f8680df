//! A source that has been parsed and checked, and the positions that it stands for.

use std::sync::Arc;

use outplay_budget::Budget;
use outplay_games::Header;
use outplay_heaps::Rule;
use outplay_search::{Error, Game, Part, Sum, Term, Work};

use crate::check::{Checked, Variable, check};
use crate::interpret::{Caches, Interpreter};
use crate::ir::{Expr, Kind};
use crate::node::{Node, Stems};
use crate::ruleset::Rules;
use crate::sources::Sources;

/// Definitions, and a position that may have free variables.
pub struct Program {
    game: Arc<Game<Rules>>,
    position: Expr,
    slots: Vec<String>,
    variables: Vec<Variable>,
}

impl Program {
    /// Reads `sources`. Their `read` works only if `files` says what to make of headers.
    pub fn new(sources: &Arc<Sources>, files: Option<Header>) -> Result<Self, Error> {
        let Checked { definitions, position, slots, variables } = check(sources)?;
        let (sources, caches) = (Arc::clone(sources), Caches::new(files));
        let game = Game::new(Rules { sources, definitions, caches, stems: Stems::default() });
        Ok(Self { game, position, slots, variables })
    }

    /// The position as it was typed.
    pub fn text(&self) -> &str {
        self.game.rules().sources.text(&self.position.span)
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
        let (rules, work) = (self.game.rules(), Work::new(budget));
        let bound = self.variables.iter().map(|variable| variable.slot).zip(values.iter().copied());
        let parts = Interpreter::new(rules, &work).position(&self.position, &self.slots, bound)?;
        let term = |node: &Node| match node {
            Node::Builtin(term) => term.clone(),
            Node::Negative(inner) => {
                Term::from(Part::new(&self.game, Node::clone(inner)).negative())
            }
            _ => Term::from(Part::new(&self.game, node.clone())),
        };
        Ok(Sum(parts.iter().map(term).collect()))
    }

    /// The take-and-break rule of the position, if it is one heap whose size is the only variable.
    pub fn heap_rule(&self, budget: &Budget) -> Result<Option<Rule>, Error> {
        let (Kind::Builtin(call), [_]) = (&self.position.kind, &self.variables[..]) else {
            return Ok(None);
        };
        if call.fixed.is_none()
            || !matches!(call.arguments[..], [Expr { kind: Kind::Local(_), .. }])
        {
            return Ok(None);
        }
        self.position(&[0], budget).map(drop).or_else(|error| {
            call.fixed.as_ref().and_then(|family| family.get()).map(drop).ok_or(error)
        })?;
        Ok(call.fixed.as_ref().and_then(|family| family.get()?.rule()))
    }

    /// Whether a file was refused because its first line may or may not be a header.
    pub fn has_doubtful_header(&self) -> bool {
        self.game.rules().caches.has_doubtful_header()
    }
}
