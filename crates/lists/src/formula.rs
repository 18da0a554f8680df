//! An expression in the notation, as a function of named variables.

use std::sync::Arc;

use outplay_base::{Budget, Error, Steps};
use outplay_notation::ir::{Body, Expr};
use outplay_notation::{Interpreter, Rules, Source, Sources, Value, Wanted, check};
use outplay_search::{Work, finished};

use crate::Quantity;

/// The steps of reading a formula, and of setting out to compute it.
const READING_STEPS: Steps = 30_000;
const STARTING_STEPS: Steps = 400;

/// What a formula calls itself by. Only those of scores do.
pub(crate) const NAME: &str = "score";

/// The letters of the [outcomes](Quantity::Outcome), in the order of their values.
pub(crate) const LETTERS: &str = "PND";

#[derive(Clone)]
pub(crate) struct Formula {
    pub(crate) text: String,
    rules: Arc<Rules>,
}

impl Formula {
    /// # Panics
    /// If `text` is no expression of these `names`. It is always one that this crate wrote.
    pub(crate) fn new(names: &[String], text: String, budget: &Budget) -> Self {
        budget.count(READING_STEPS);
        let source = format!("{NAME}({}) = {text}; 0", names.join(", "));
        let sources = Arc::new(Sources(vec![Source { origin: None, text: source }]));
        let checked =
            check(&sources, Wanted::Expression).unwrap_or_else(|error| panic!("{text}: {error}"));
        Self { text, rules: Arc::new(Rules::without_oracle(&sources, checked.definitions)) }
    }

    /// Its checked form, and the names of that one's slots.
    pub(crate) fn body(&self) -> (&Expr, &[String]) {
        let definition = &self.rules.definitions[0];
        let Body::Function(body, _) = &definition.body else { unreachable!("it has no braces") };
        (body, &definition.slots)
    }

    /// Its value at `input`, unless it has a mistake there.
    pub(crate) fn value(&self, input: &[Value], budget: &Budget) -> Result<Option<Value>, Error> {
        budget.spend(STARTING_STEPS)?;
        let ((body, slots), work, mut value) = (self.body(), Work::new(budget), None);
        let found = Interpreter::new(&self.rules, &work).try_evaluate(body, slots, input);
        match finished(found.map(|found| value = found)) {
            Err(error) if !error.is_mistake() => Err(error),
            _ => Ok(value),
        }
    }

    /// Whether it is a condition that holds of `input`.
    pub(crate) fn holds(&self, input: &[Value], budget: &Budget) -> Result<bool, Error> {
        Ok(matches!(self.value(input, budget)?, Some(Value::Int(1..))))
    }

    /// Its value as this `quantity`. An outcome is a letter, or the condition for a loss.
    pub(crate) fn number(
        &self,
        input: &[Value],
        quantity: Quantity,
        budget: &Budget,
    ) -> Result<Option<i128>, Error> {
        Ok(match (self.value(input, budget)?, quantity) {
            (Some(Value::Int(is_lost)), Quantity::Outcome) => Some((is_lost == 0).into()),
            (Some(Value::Char(letter)), Quantity::Outcome) => {
                LETTERS.find(letter).map(|place| place as i128)
            }
            (Some(Value::Int(number @ 0..)), _) | (Some(Value::Int(number)), Quantity::Score) => {
                Some(number)
            }
            _ => None,
        })
    }
}
