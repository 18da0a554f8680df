//! Variables: where they are bound, and how braces within an expression capture them.

use outplay_games::{CATALOGUE, nearest};
use outplay_search::Error;

use super::shorthand::{node, with_let};
use super::{Checker, Variable};
use crate::Span;
use crate::ir::{self, Body, Definition, Expr, FUNCTIONS, Facts, Function, Kind, Slot, Written};
use crate::syntax::{Clause, Group, Shape, Syntax};

/// The frame of one definition while it is checked.
#[derive(Default)]
pub(super) struct Scope<'s> {
    /// The name of each slot.
    pub(super) slots: Vec<String>,
    /// The variables in sight, the innermost last.
    visible: Vec<(&'s str, Slot)>,
    /// The name of the definition, and how many parameters it has.
    pub(super) owner: Option<(&'s str, usize)>,
    /// For a plain function, where the braces stand that are its whole result.
    pub(super) results: Vec<Span>,
    /// For braces, the slot outside and the slot inside of each variable that they capture.
    captures: Vec<(Slot, Slot)>,
    /// For braces, where they use those variables.
    uses: Vec<(Span, Slot)>,
}

impl<'s> Scope<'s> {
    pub(super) fn find(&self, name: &str) -> Option<Slot> {
        self.visible.iter().rev().find(|(bound, _)| *bound == name).map(|&(_, slot)| slot)
    }

    pub(super) fn bind(&mut self, name: &'s str) -> Slot {
        self.visible.push((name, self.slots.len()));
        self.slots.push(name.into());
        self.slots.len() - 1
    }

    /// A slot that no name refers to.
    pub(super) fn spare(&mut self) -> Slot {
        self.slots.push(String::new());
        self.slots.len() - 1
    }
}

impl<'s> Checker<'s> {
    pub(super) fn scope(&mut self) -> &mut Scope<'s> {
        self.scopes.last_mut().expect("an expression is checked in some scope")
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.find(name).is_some())
            || self.free_variable(name).is_some()
    }

    fn free_variable(&self, name: &str) -> Option<Slot> {
        let slots = self.variables.iter().flatten().map(|variable| variable.slot);
        slots.into_iter().find(|&slot| self.scopes[0].slots[slot] == name)
    }

    /// The variable `name`. In the position, a name that is not bound becomes a free variable.
    pub(super) fn variable(&mut self, name: &'s str, span: &Span) -> Result<Kind, Error> {
        let bound = self
            .scopes
            .iter()
            .enumerate()
            .rev()
            .find_map(|(at, scope)| Some((at, scope.find(name)?)));
        let (home, mut slot) = match bound.or_else(|| Some((0, self.free_variable(name)?))) {
            Some(found) => found,
            None if self.variables.is_some() => (0, self.new_free_variable(name, span)),
            None => {
                return Err(self.unknown(
                    name,
                    span,
                    "a variable is bound by a parameter, or by a clause to its left",
                ));
            }
        };
        for scope in &mut self.scopes[home + 1..] {
            let known =
                scope.captures.iter().find(|(outer, _)| *outer == slot).map(|&(_, inner)| inner);
            let inner = known.unwrap_or(scope.slots.len());
            if known.is_none() {
                scope.slots.push(name.into());
                scope.captures.push((slot, inner));
            }
            scope.uses.push((span.clone(), inner));
            slot = inner;
        }
        Ok(Kind::Local(slot))
    }

    fn new_free_variable(&mut self, name: &'s str, span: &Span) -> Slot {
        let unbound =
            self.unknown(name, span, "give a number here, or use table or pattern to let it vary");
        let slot = self.scopes[0].slots.len();
        self.scopes[0].slots.push(name.into());
        self.variables.get_or_insert_default().push(Variable { slot, unbound });
        slot
    }

    /// The complaint about a name, with the nearest one that exists or else with `help`.
    pub(super) fn unknown(&self, name: &str, span: &Span, help: &str) -> Error {
        let variables = self.scopes.iter().flat_map(|scope| &scope.visible).map(|(name, _)| *name);
        let mut defined = Vec::from_iter(self.signatures.keys().copied());
        defined.sort_unstable();
        let builtin = CATALOGUE.iter().map(|entry| entry.name).chain(FUNCTIONS.iter().map(|f| f.0));
        let known = variables.chain(defined).chain(builtin).chain(["win", "loss", "draw"]);
        let error = Error::input(format!("`{name}` is not defined")).at(span);
        match nearest(name, known).filter(|near| name.len() > 1 || near.eq_ignore_ascii_case(name))
        {
            Some(near) => error.with_help(format!("did you mean `{near}`?")),
            None => error.with_help(help),
        }
    }

    /// A group, whose clauses bind from left to right and whose item is checked by `item`.
    pub(super) fn group(
        &mut self,
        group: &Group<'s>,
        item: impl FnOnce(&mut Self, &Syntax<'s>) -> Result<Expr, Error>,
    ) -> Result<ir::Group, Error> {
        let outside = self.scope().visible.len();
        let (mut clauses, mut gain) = (Vec::new(), None);
        for clause in &group.clauses {
            let (Clause::For(_, value)
            | Clause::If(value)
            | Clause::Let(_, value)
            | Clause::Gain(value)) = clause;
            let value = self.data(value)?;
            match clause {
                Clause::For(names, _) => self.bind_names(names, value, true, &mut clauses)?,
                Clause::Let(names, _) => self.bind_names(names, value, false, &mut clauses)?,
                Clause::If(_) => clauses.push(ir::Clause::If(value)),
                Clause::Gain(_) => gain = Some(value),
            }
        }
        let item = item(self, &group.item)?;
        self.scope().visible.truncate(outside);
        Ok(ir::Group { clauses, item, gain })
    }

    /// An expression that is checked by `item`, with the `let`s after it.
    pub(super) fn with_lets(
        &mut self,
        group: &Group<'s>,
        item: impl FnOnce(&mut Self, &Syntax<'s>) -> Result<Expr, Error>,
    ) -> Result<Kind, Error> {
        let ir::Group { clauses, item, .. } = self.group(group, item)?;
        let add = |body: Expr, clause: &ir::Clause| match clause {
            ir::Clause::Let(slot, value) => with_let(*slot, value, body),
            _ => unreachable!("the parser takes only `let` here"),
        };
        Ok(clauses.iter().rev().fold(item, add).kind)
    }

    /// A call of `fold` or `fold_tree`, whose first argument names a variable for its third.
    pub(super) fn fold(
        &mut self,
        function: Function,
        arguments: &[Syntax<'s>],
    ) -> Result<Kind, Error> {
        let help = match function {
            Function::Fold => "write it as in fold(t, 0, [t + x for x in a])",
            _ => "write it as in fold_tree(c, t, 1 + sum(c))",
        };
        let Shape::Name(name) = arguments[0].shape else {
            return Err(Error::input("expected the name of a variable")
                .with_help(help)
                .at(&arguments[0].span));
        };
        let (start, outside) = (self.data(&arguments[1])?, self.scope().visible.len());
        let slot = self.scope().bind(name);
        let body = self.data(&arguments[2])?;
        self.scope().visible.truncate(outside);
        if function == Function::Fold && !matches!(body.kind, Kind::Comprehension(_)) {
            return Err(Error::input("expected a comprehension").with_help(help).at(&body.span));
        }
        let (variable, span) = (node(Kind::Local(slot), &arguments[0].span), body.span.clone());
        Ok(Kind::Let(
            slot,
            Box::new([start, node(Kind::Function(function, vec![variable, body]), &span)]),
        ))
    }

    /// Makes the rule that `body` checks a definition of its own, and gives its position. Its
    /// arguments are the variables that it captures.
    pub(super) fn lift(
        &mut self,
        span: &Span,
        body: impl FnOnce(&mut Self) -> Result<Body, Error>,
    ) -> Result<Kind, Error> {
        // The result of a function is written as the call, so it needs all of the arguments.
        let owner = self.scopes[0].owner.filter(|_| self.scopes[0].results.contains(span));
        let shown = owner.map_or(0, |(_, parameters)| parameters);
        self.scopes.push(Scope {
            slots: self.scopes[0].slots[..shown].to_vec(),
            captures: (0..shown).map(|slot| (slot, slot)).collect(),
            ..Scope::default()
        });
        let body = body(self)?;
        let Scope { slots, captures, mut uses, .. } =
            self.scopes.pop().expect("it was just pushed");
        // Every slot up to the last captured one is a parameter, and those between are given 0.
        let parameters = captures.last().map_or(0, |&(_, inner)| inner + 1);
        let argument = |inner: Slot| {
            let outer = captures.iter().find(|capture| capture.1 == inner).map(|capture| capture.0);
            Expr {
                kind: outer.map_or(Kind::Literal(false.into()), Kind::Local),
                span: span.clone(),
            }
        };
        uses.sort_by_key(|(span, _)| span.start);
        uses.dedup();
        // What braces capture is not an argument that anybody wrote.
        let mut signed = vec![true; parameters];
        let has_moves =
            matches!(&body, Body::Rule(sides) if sides.iter().any(|side| !side.is_empty()));
        if let Some(function) = owner.map(|(name, _)| &self.signatures[name])
            && function.tests_endings
            && has_moves
        {
            signed[..shown].copy_from_slice(&function.signed);
        }
        self.lifted.push(Definition {
            name: owner.map_or("", |(name, _)| name).into(),
            signed,
            slots,
            body,
            written: owner.map_or(Written::Braces(span.clone(), uses), |_| Written::Call(shown)),
            facts: Facts::default(),
        });
        Ok(Kind::Rule(
            self.signatures.len() + self.lifted.len() - 1,
            (0..parameters).map(argument).collect(),
        ))
    }
}
