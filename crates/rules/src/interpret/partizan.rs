//! Values as games: literals, and the functions that give one.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use outplay_search::{Error, Game, Literal, Part, Term, search_value};
use outplay_values::{Arena, ByPlayer, Dyadic, Id, Nus};

use super::Interpreter;
use super::arithmetic::apply;
use crate::ir::{Function, Operator};
use crate::node::Node;
use crate::ruleset::push_parts;
use crate::value::{Nested, Value};

/// How many calls of `cool` may each be waiting for the value of a game that calls it again.
const MAX_WAITING: usize = 1000;

/// The game of a program's literals.
pub(crate) struct Literals {
    game: Arc<Game<Literal>>,
    waiting: AtomicUsize,
}

impl Literals {
    pub(crate) fn new() -> Self {
        Self { game: Game::new(Literal), waiting: AtomicUsize::new(0) }
    }

    /// The parts of the game that plays as the canonical form `value`.
    pub(super) fn parts(&self, value: outplay_values::Value) -> Result<Nested<Node>, Error> {
        let is_zero = value.as_literal() == Some(&Nus::default());
        let part = (!is_zero).then(|| Node::Builtin(Term::from(Part::new(&self.game, value))));
        Nested::new(Vec::from_iter(part))
    }
}

impl Interpreter<'_> {
    pub(super) fn literal(&self, value: impl Into<outplay_values::Value>) -> Result<Value, Error> {
        self.rules.caches.literals.parts(value.into()).map(Value::Game)
    }

    /// The product of one list over that of another.
    pub(super) fn quotient(&self, above: &Value, below: &Value) -> Result<Value, Error> {
        let product = |list: &Value| {
            list.items()?
                .iter()
                .try_fold(1, |so_far, item| apply(Operator::Multiply, so_far, item.int()?))
        };
        let (above, below) = (product(above)?, product(below)?);
        if below == 0 || above.checked_rem(below) == Some(0) {
            return apply(Operator::Divide, above, below).map(Value::Int);
        }
        self.literal(Dyadic::from(above).checked_div(&below.into()).ok_or_else(|| {
            Error::input(format!("{above}/{below} is not the value of any game that ends"))
                .with_help(
                    "in a game / is exact, and the denominator must be a power of two; to round \
                 down, name the quotient with let",
                )
        })?)
    }

    /// `cool`, `Tiny` or `Miny`, which work on the values of their arguments.
    pub(super) fn of_values(
        &self,
        function: Function,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        let budget = self.work.budget();
        // The key of a plain function holds the number of its definition, and these have none.
        let key = (usize::MAX - function as usize, arguments.to_vec());
        if let Some(game) = self.rules.caches.recall(&key) {
            return Ok(game);
        }
        let (value, mut arena) = (self.canonical_form(&arguments[0])?, Arena::new(budget));
        let result = if function == Function::Cool {
            let tax = self.canonical_form(&arguments[1])?;
            let tax = tax.as_literal().filter(|tax| tax.is_number() && tax.number >= Dyadic::ZERO);
            let tax = tax
                .ok_or_else(|| Error::input("a game is cooled by a number that is not negative"))?;
            arena.cool(&value, &tax.number)?
        } else {
            let threat = arena.import(&value.negative());
            let mut zero_or = |right: Id| arena.game(&mut ByPlayer([vec![Id::ZERO], vec![right]]));
            let tiny = zero_or(threat).and_then(zero_or)?;
            if function == Function::Tiny { tiny } else { arena.negative(tiny) }
        };
        let game = self.literal(arena.export(result))?;
        self.rules.caches.remember(key, &game, budget)?;
        Ok(game)
    }

    /// The value of `game`, by a search of its own: that of the program may be under way.
    fn canonical_form(&self, game: &Value) -> Result<outplay_values::Value, Error> {
        let mut parts = Vec::new();
        self.as_game(game.clone())?.iter().for_each(|node| push_parts(node, &mut parts));
        let waiting = &self.rules.caches.literals.waiting;
        let found = if waiting.fetch_add(1, Ordering::Relaxed) < MAX_WAITING {
            search_value(self.rules, &parts, self.work.budget())
        } else {
            Err(Error::out_of_reach(
                format!("values are asked for within each other more than {MAX_WAITING} deep"),
                "check that a rule does not cool its own position",
            ))
        };
        waiting.fetch_sub(1, Ordering::Relaxed);
        match found {
            Err(error) if error.is_cycle() => {
                Err(Error::input("play in this game can go on for ever, so it has no value"))
            }
            found => found,
        }
    }
}
