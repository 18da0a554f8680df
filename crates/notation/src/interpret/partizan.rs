//! Values as games: literals and exact quotients.

use std::sync::Arc;

use outplay_search::{Error, Literal, Part, Player, SolvedRuleset, Term};
use outplay_values::{Dyadic, Nus};

use super::Interpreter;
use super::arithmetic::apply;
use crate::ir::Operator;
use crate::node::Node;
use crate::value::{Nested, Value};

/// The game of a program's literals.
pub(crate) struct Literals {
    game: Arc<SolvedRuleset<Literal>>,
}

impl Literals {
    pub(crate) fn new() -> Self {
        Self { game: SolvedRuleset::new(Literal) }
    }

    /// The parts of the game that plays as the canonical form `value`.
    pub(super) fn parts(&self, value: outplay_values::Value) -> Result<Nested<Node>, Error> {
        let is_zero = value.as_literal() == Some(&Nus::default());
        let part = (!is_zero).then(|| Node::Builtin(Term::from(Part::new(&self.game, value))));
        Nested::new(Vec::from_iter(part))
    }
}

/// The number that `value` is: an integer, or a fraction such as a temperature.
pub(super) fn as_number(value: &Value) -> Option<Dyadic> {
    match value {
        Value::Int(number) => Some((*number).into()),
        Value::Game(parts) if let [Node::Builtin(term)] = &parts[..] => {
            let [part] = term.parts() else { return None };
            let nus = part.downcast::<Literal>()?.1.as_literal().filter(|nus| nus.is_number())?;
            let player = if part.is_negated() { Player::Right } else { Player::Left };
            Some(nus.number.for_player(player))
        }
        _ => None,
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
}
