//! The value of any expression.

use std::fmt;

use outplay_base::Cause;
use outplay_games::quoted;
use outplay_plan::MAX_PRINTED;
use outplay_search::Convention;
use serde::Serialize;

use crate::session::{Purpose, Session};
use crate::{Error, Solver, Value};

/// What an expression of the notation stands for. It displays in the notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Item {
    /// An integer. A condition is 1 or 0.
    Number(i128),
    /// A string.
    Text(String),
    /// A list.
    List(Vec<Item>),
    /// A game, as its value.
    Game(Value),
}

/// What [`Solver::eval`] found. It displays as the command prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The value of the expression.
    pub value: Item,
    /// For each file, a line that says what was read and what was skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read: Vec<String>,
    /// False if it rests on a conjecture, which it does only if that was allowed.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub proved: bool,
}

impl Solver {
    /// The value of the expression that `source` ends in.
    ///
    /// ```
    /// use outplay::{Item, Solver};
    ///
    /// let found = Solver::new().eval("[n for n in 0..9 if outcome(bash[3](n)) == \"P\"]")?;
    /// assert_eq!(found.value, Item::List([0, 4, 8].map(Item::Number).into()));
    /// assert_eq!(Solver::new().eval("temperature({3|0})")?.to_string(), "3/2");
    /// # Ok::<(), outplay::Error>(())
    /// ```
    pub fn eval(&self, source: &str) -> Result<Evaluation, Error> {
        Session::new(self, source, Purpose::Evaluate)?.run(|session| {
            let Session { program, budget, .. } = session;
            program.check_fixed()?;
            let value = item(session, &program.value(&[], budget)?)?;
            Ok(Evaluation {
                value,
                read: program.accounts(),
                proved: program.conjectures().is_proved(),
            })
        })
    }
}

fn item(session: &Session, value: &outplay_rules::Value) -> Result<Item, Error> {
    use outplay_rules::Value::{File, Int, List};
    let Session { program, budget, settings, .. } = session;
    Ok(match value {
        Int(number) => Item::Number(*number),
        List(_) | File(_) => Item::List(
            value.items()?.iter().map(|inner| item(session, inner)).collect::<Result<_, _>>()?,
        ),
        _ if let Some(chars) = value.chars() => Item::Text(chars.iter().collect()),
        _ if settings.convention != Convention::Normal => {
            let error = Error::input("in misère play a game has no value");
            return Err(program.blamed(error.with_help("ask for outcome(...)")));
        }
        _ => {
            let form = program.canonical_form(value, budget)?;
            if form.printed_len() > MAX_PRINTED {
                let error = Error::new(Cause::TooLarge, "the value is too long to write");
                return Err(error.with_help("ask for its outcome, mean or temperature"));
            }
            Item::Game(Value(form))
        }
    })
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::Game(value) => value.fmt(f),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}", if index > 0 { ", " } else { "" })?;
                    item.fmt(f)?;
                }
                f.write_str("]")
            }
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubt =
            if self.proved { "" } else { "\nThis rests on a conjecture, and is not proved." };
        write!(f, "{:#}{doubt}", self.value)
    }
}
