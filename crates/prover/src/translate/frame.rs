//! What the variables of a definition stand for.

use outplay_notation::ir::{Clause, Expr, Id, Kind, Slot};
use outplay_notation::{Rules, Value};

use super::{Atom, NOT_LINEAR};
use crate::{Step, Stop};

/// How deep plain functions may call each other.
const MOST_CALLS: usize = 80;

/// The variables of one definition.
#[derive(Clone)]
pub(crate) struct Frame<'a> {
    pub(super) rules: &'a Rules,
    pub(super) names: &'a [String],
    /// All its expressions.
    pub(super) body: Vec<&'a Expr>,
    pub(super) atoms: Vec<Option<Atom>>,
    depth: usize,
    /// Whether it is that of a function that calls itself.
    pub(super) recurs: bool,
}

impl<'a> Frame<'a> {
    /// The frame of an `expr` that stands in no definition, and whose slots have these `names`.
    pub(crate) fn new(rules: &'a Rules, expr: &'a Expr, names: &'a [String]) -> Self {
        Self {
            rules,
            names,
            body: vec![expr],
            atoms: vec![None; names.len()],
            depth: 0,
            recurs: false,
        }
    }

    /// The frame of a call of the definition `id`.
    pub(super) fn of_call(rules: &'a Rules, id: Id, arguments: &[Atom]) -> Self {
        let definition = &rules.definitions[id];
        let mut atoms = Vec::from_iter(arguments.iter().cloned().map(Some));
        atoms.resize(definition.slots.len(), None);
        Self {
            rules,
            names: &definition.slots,
            body: definition.expressions(),
            atoms,
            depth: 0,
            recurs: definition.facts.calls_itself,
        }
    }

    /// The frame of a call that is made from this frame.
    pub(super) fn calling(&self, id: Id, arguments: &[Atom]) -> Step<Self> {
        if self.depth == MOST_CALLS {
            return Err(Stop::Outside("a function calls itself too often"));
        }
        Ok(Self { depth: self.depth + 1, ..Self::of_call(self.rules, id, arguments) })
    }

    /// The same frame, with `atom` in `slot`.
    pub(crate) fn with(&self, slot: Slot, atom: Atom) -> Self {
        let mut frame = self.clone();
        frame.atoms[slot] = Some(atom);
        frame
    }

    /// The values of its slots, if all that `expr` takes from outside are constants.
    pub(super) fn constants_of(&self, expr: &Expr) -> Option<Vec<Value>> {
        let sets = |clause: &Clause, slot: Slot| matches!(clause, Clause::For(own, _) | Clause::Let(own, _) if *own == slot);
        let binds = |inner: &Expr, slot: Slot| match &inner.kind {
            Kind::Keep(own, _) | Kind::Let(own, _) => *own == slot,
            Kind::Comprehension(group) => group.clauses.iter().any(|clause| sets(clause, slot)),
            _ => false,
        };
        let mut values = vec![Value::Int(0); self.names.len()];
        for inner in expr.walk() {
            if let Kind::Local(slot) = inner.kind
                && !expr.walk().any(|other| binds(other, slot))
            {
                values[slot] = self.atoms[slot].as_ref()?.value()?;
            }
        }
        Some(values)
    }

    /// The expression whose value `slot` is given in passing.
    pub(super) fn kept(&self, slot: Slot) -> Step<&'a Expr> {
        let keeps = |expr: &'a Expr| match &expr.kind {
            Kind::Keep(own, value) if *own == slot => Some(&**value),
            _ => None,
        };
        self.body.iter().flat_map(|expr| expr.walk()).find_map(keeps).ok_or(NOT_LINEAR)
    }
}
