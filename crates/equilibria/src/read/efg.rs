//! Gambit's `.efg` files, whose nodes come in prefix order.
//!
//! ```text
//! EFG 2 R title { player ... } [comment] node ...
//! node    = c name infoset [label { action probability ... }] outcome
//!         | p name player infoset [label { action ... }] outcome
//!         | t name outcome
//! outcome = number [label { payoff ... }]
//! ```
//!
//! What has been described once may be given by its number alone. Outcome 0 pays nothing, and those of
//! inner nodes add up along a path.

use std::collections::HashMap;

use outplay_input::{Number, Reader};

use super::tokens::Tokens;
use crate::Error;
use crate::game::{Builder, Game, InfoSet, Labels, Numbers, Payoffs};

struct File<'r, 'a> {
    tokens: Tokens<'r, 'a>,
    players: usize,
    builder: Builder,
    chances: HashMap<u64, Numbers>,
    outcomes: HashMap<u64, Numbers>,
}

/// The game in the `.efg` file `text`.
pub(super) fn game<'a>(reader: &Reader<'a>, text: &'a str) -> Result<Game, Error> {
    let mut tokens = Tokens { reader, rest: text };
    tokens.expect(&["EFG"])?;
    tokens.expect(&["2"])?;
    tokens.expect(&["R", "D"])?;
    tokens.string()?;
    let names = tokens.list(Tokens::name)?;
    tokens.label()?;
    let _claim = reader.budget.reserve("the game", 8 * text.len() as u64)?;
    let (players, (chances, outcomes)) = (names.len(), Default::default());
    let mut file =
        File { tokens, players, builder: Builder::new(players, reader.budget)?, chances, outcomes };
    while !file.builder.is_complete() {
        let place = reader.span(file.tokens.peek());
        file.node().map_err(|error| {
            if error.is_mistake() && error.span().is_none() { error.at(place) } else { error }
        })?;
    }
    file.tokens.take("the end of the file, since the tree is complete", |token| {
        token.is_empty().then_some(())
    })?;
    let labels =
        names.into_iter().map(|name| Labels { player: Some(name), actions: None }).collect();
    Ok(Game { payoffs: Payoffs::Tree(file.builder.finish()), labels })
}

impl Tokens<'_, '_> {
    /// A label, if one comes next.
    fn label(&mut self) -> Result<Option<String>, Error> {
        self.peek().starts_with('"').then(|| self.name()).transpose()
    }

    fn number(&mut self, what: &str) -> Result<u64, Error> {
        self.take(&format!("the number of {what}"), |token| token.parse().ok())
    }

    /// A list of numbers, if one comes next. Each `has_label` before it or not.
    fn numbers(&mut self, what: &str, has_label: bool) -> Result<Option<Numbers>, Error> {
        if self.peek() != "{" {
            return Ok(None);
        }
        let mut numbers = Numbers::default();
        self.list(|tokens| {
            has_label.then(|| tokens.string()).transpose()?;
            numbers.push_typed(&tokens.take(what, Number::plain)?);
            if tokens.peek() == "," { tokens.expect(&[","]) } else { Ok(()) }
        })?;
        Ok(Some(numbers))
    }
}

/// Notes what the thing of this `kind` and `number` is `described` as, which must agree with what is `known`.
fn describe(
    known: &mut HashMap<u64, Numbers>,
    kind: &str,
    number: u64,
    described: Option<Numbers>,
) -> Result<(), Error> {
    match (known.get(&number), described) {
        (None, None) => Err(Error::input(format!("{kind} {number} comes before its description"))),
        (Some(old), Some(new)) if *old != new => {
            Err(Error::input(format!("{kind} {number} was described differently before")))
        }
        (_, new) => {
            known.extend(new.map(|new| (number, new)));
            Ok(())
        }
    }
}

impl File<'_, '_> {
    fn node(&mut self) -> Result<(), Error> {
        let kind = self.tokens.take("a node: `c`, `p` or `t`", |token| {
            ["c", "p", "t"].contains(&token).then_some(token)
        })?;
        self.tokens.string()?;
        match kind {
            "c" => {
                let number = self.tokens.number("an information set")?;
                self.tokens.label()?;
                let described = self.tokens.numbers("a probability", true)?;
                describe(&mut self.chances, "chance's information set", number, described)?;
                let outcome = self.outcome()?;
                self.builder.chance(&self.chances[&number], self.outcomes.get(&outcome))
            }
            "p" => self.decision(),
            _ => {
                let outcome = self.outcome()?;
                self.builder.leaf(self.outcomes.get(&outcome))
            }
        }
    }

    fn decision(&mut self) -> Result<(), Error> {
        let players = self.players;
        let is_player = |token: &str| {
            token.parse::<usize>().ok().filter(|player| (1..=players).contains(player))
        };
        let player = self.tokens.take(&format!("a player from 1 to {players}"), is_player)? - 1;
        let key = format!("#{}", self.tokens.number("an information set")?);
        let label = self.tokens.label()?.filter(|label| !label.trim().is_empty());
        let actions =
            (self.tokens.peek() == "{").then(|| self.tokens.list(Tokens::name)).transpose()?;
        let fault = match (self.builder.known(player, &key), &actions) {
            (None, None) => Some("comes before its actions are listed"),
            (Some(known), Some(actions)) if known.actions.len() != actions.len() => {
                Some("had another number of actions before")
            }
            _ => None,
        };
        if let Some(fault) = fault {
            return Err(Error::input(format!(
                "the information set {key} of player {} {fault}",
                player + 1
            )));
        }
        let outcome = self.outcome()?;
        let describe = || InfoSet {
            label: label.unwrap_or_else(|| key.clone()),
            actions: actions.unwrap_or_default(),
        };
        self.builder.decision((player, &key), describe, self.outcomes.get(&outcome))
    }

    /// The number of the outcome that comes next.
    fn outcome(&mut self) -> Result<u64, Error> {
        let number = self.tokens.number("an outcome")?;
        self.tokens.label()?;
        match self.tokens.numbers("a payoff", false)? {
            Some(payoffs)
                if number == 0 && payoffs.floats().iter().any(|&payoff| payoff != 0.0) =>
            {
                Err(Error::input("outcome 0 pays nothing, and here it has payoffs")
                    .with_help("number the outcomes from 1"))
            }
            _ if number == 0 => Ok(0),
            described => {
                describe(&mut self.outcomes, "outcome", number, described).map(|()| number)
            }
        }
    }
}
