//! The ways to look for a formula. None of them knows any game.

mod automaton;
mod folds;
mod strategy;

use outplay_base::Error;
use outplay_search::Player;

use crate::bank::Effort;
use crate::fit::{Fitted, Problem};
use crate::formula::{Formula, LETTERS};
use crate::sample::Labeller;
use crate::shape::Shape;
use crate::{Input, Quantity};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finder {
    /// Terms over the whole input.
    Shallow,
    /// The same with several times as many.
    Deep,
    /// The items of a list are games by themselves.
    Items,
    /// The value follows from an end item and the value of the rest, or from those of the subtrees.
    Folds,
    /// An automaton reads a word.
    Automaton,
    /// The best of a few moves follows from the position.
    Strategy,
}

/// What one formula is wanted for.
pub(crate) struct Task<'a, 's> {
    pub(crate) shape: &'a Shape,
    pub(crate) examples: &'a [(Input, i128)],
    pub(crate) quantity: Quantity,
    pub(crate) player: Player,
    pub(crate) labeller: &'a mut Labeller<'s>,
}

impl Task<'_, '_> {
    /// The formulas that `finder` has for all its examples, the shortest first.
    pub(crate) fn run(&mut self, finder: Finder) -> Result<Vec<Fitted>, Error> {
        let features = self.shape.features();
        let budget = self.labeller.budget.clone();
        let names = &self.shape.names;
        let problem = Problem {
            names,
            reserved: &[],
            features: &features,
            examples: self.examples,
            quantity: self.quantity,
        };
        let candidates = match finder {
            Finder::Shallow => {
                return problem.fit(Effort { numbers: 120_000, lists: 36_000 }, &budget);
            }
            Finder::Deep => {
                return problem.fit(Effort { numbers: 700_000, lists: 100_000 }, &budget);
            }
            Finder::Items => self.by_items()?,
            Finder::Strategy => self.by_strategy()?,
            Finder::Folds => self.by_folds()?,
            Finder::Automaton => self.by_automata()?,
        };
        let mut fitted = Vec::new();
        for candidate in candidates {
            let (misses, _) =
                problem.misses(&Formula::new(names, candidate.text.clone(), &budget), &budget)?;
            fitted.extend(misses.is_empty().then_some(candidate));
        }
        Ok(fitted)
    }

    /// What the position of `input` is worth, if that is quick to tell.
    fn value(&mut self, input: &Input) -> Result<Option<i128>, Error> {
        self.labeller.value(input, self.quantity, self.player)
    }

    /// What a formula says where the value is that of the call `number`.
    fn saying(&self, number: &str) -> String {
        match self.quantity {
            Quantity::Outcome if self.examples.iter().any(|(_, value)| *value > 1) => {
                format!("\"{LETTERS}\"[{number}]")
            }
            Quantity::Outcome => format!("{number} == 0"),
            _ => number.into(),
        }
    }
}
