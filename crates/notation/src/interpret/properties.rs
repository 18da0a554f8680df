//! The functions that need a game solved: its properties, comparisons of games, and functions of values.

use outplay_search::{Error, Outcome};
use outplay_values::{Arena, ByPlayer, Dyadic, Id, Nus};

use super::Interpreter;
use super::games::Call;
use crate::ir::{Function, Operator};
use crate::node::Node;
use crate::rules::push_parts;
use crate::value::Value;

/// Solves the games that expressions ask about. It may be asked again while it does.
pub trait Oracle: Send + Sync {
    /// Who wins the sum of `parts`, under the convention of the run.
    fn outcome(&self, parts: &[Node]) -> Result<Outcome, Error>;

    /// Its canonical form, if it has one.
    fn value(&self, parts: &[Node]) -> Result<Option<outplay_values::Value>, Error>;

    /// Its Grundy value, if it has one.
    fn grundy(&self, parts: &[Node]) -> Result<Option<u64>, Error>;
}

impl Interpreter<'_> {
    /// What `question` gets from the oracle about `game`.
    fn ask<T>(
        &self,
        game: &Value,
        question: impl FnOnce(&dyn Oracle, &[Node]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(oracle) = self.rules.oracle.as_ref().filter(|_| self.may_solve) else {
            return Err(Error::input("no game is solved here"));
        };
        let mut parts = Vec::new();
        self.as_game(game.clone())?.iter().for_each(|node| push_parts(node, &mut parts));
        let oracle = oracle.upgrade().expect("the game that is in play keeps it");
        crate::deeper(|| question(&*oracle, &parts))
    }

    /// The canonical form of `game`.
    pub fn canonical_form(&self, game: &Value) -> Result<outplay_values::Value, Error> {
        if let Value::Int(number) = *game {
            return Ok(Dyadic::from(number).into());
        }
        self.ask(game, |oracle, parts| oracle.value(parts))?.ok_or_else(|| {
            Error::input(
                "this game has no value, since it can go on for ever, declares its endings or is played for points",
            )
            .with_help("ask for its outcome")
        })
    }

    /// A function that solves its `arguments`. Its results are kept.
    pub(super) fn of_games(&self, function: Function, arguments: &[Value]) -> Result<Value, Error> {
        let key = (Call::Builtin(function), arguments.to_vec());
        if let Some(known) = self.rules.caches.recall(&key) {
            return Ok(known);
        }
        let game = &arguments[0];
        let result = match function {
            Function::Outcome => {
                let letter = self.ask(game, |oracle, parts| oracle.outcome(parts))?.to_string();
                Value::text(&Vec::from_iter(letter.chars()))
            }
            Function::Grundy => {
                let grundy = self.ask(game, |oracle, parts| oracle.grundy(parts))?;
                let none =
                    || Error::input("this game is no nimber").with_help("ask for its outcome");
                Value::Int(grundy.ok_or_else(none)?.into())
            }
            Function::Temperature => {
                self.number(self.canonical_form(game)?.thermograph().temperature().clone())?
            }
            Function::Mean => {
                self.number(self.canonical_form(game)?.thermograph().mean().clone())?
            }
            _ => self.of_values(function, arguments)?,
        };
        self.rules.caches.remember(key, &result, self.work.budget())?;
        Ok(result)
    }

    /// `number` as an integer if it is one, and else as a game.
    fn number(&self, number: Dyadic) -> Result<Value, Error> {
        number
            .to_string()
            .parse()
            .map_or_else(|_| self.literal(number), |whole| Ok(Value::Int(whole)))
    }

    /// `cool`, `Tiny` or `Miny`.
    fn of_values(&self, function: Function, arguments: &[Value]) -> Result<Value, Error> {
        let value = self.canonical_form(&arguments[0])?;
        let mut arena = Arena::new(self.work.budget());
        let result = if function == Function::Cool {
            let tax = self.canonical_form(&arguments[1])?;
            let tax =
                tax.as_literal().filter(|tax: &&Nus| tax.is_number() && tax.number >= Dyadic::ZERO);
            let tax = tax
                .ok_or_else(|| Error::input("a game is cooled by a number that is not negative"))?;
            arena.cool(&value, &tax.number)?
        } else {
            let threat = arena.import(&value.negative());
            let mut zero_or = |right: Id| arena.game(&mut ByPlayer([vec![Id::ZERO], vec![right]]));
            let tiny = zero_or(threat).and_then(zero_or)?;
            if function == Function::Tiny { tiny } else { arena.negative(tiny) }
        };
        self.literal(arena.export(result))
    }

    /// Whether the values of two games compare so. Games that are confused are only unequal.
    pub(super) fn compare_games(
        &self,
        comparison: Operator,
        a: &Value,
        b: &Value,
    ) -> Result<bool, Error> {
        let mut arena = Arena::new(self.work.budget());
        let (a, b) =
            (arena.import(&self.canonical_form(a)?), arena.import(&self.canonical_form(b)?));
        let left = outplay_search::Player::Left;
        let (at_least, at_most) = (arena.at_least(left, a, b)?, arena.at_least(left, b, a)?);
        Ok(match comparison {
            Operator::Equal => at_least && at_most,
            Operator::Unequal => !(at_least && at_most),
            Operator::AtLeast => at_least,
            Operator::AtMost => at_most,
            Operator::Greater => at_least && !at_most,
            _ => at_most && !at_least,
        })
    }
}
