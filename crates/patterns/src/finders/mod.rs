//! The finders, a file each. Each fits one kind of model to a table, and knows no game.

mod automaton;
mod beatty;
mod changes;
mod factors;
mod finite;
pub(crate) mod period;
mod recurrence;
mod regular;
mod synthesis;
mod tiles;

use outplay_base::Budget;

use crate::model::Model;
use crate::numeration::Numeration;
use crate::table::Grid;
use crate::{Quantity, Shape};

/// What a model is fitted to.
#[derive(Clone, Copy)]
pub(crate) struct Data<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) of: Quantity,
    pub(crate) shape: &'a Shape,
    pub(crate) budget: &'a Budget,
}

pub(crate) trait Finder {
    /// A model that seems to fit and is small for the table. It is checked afterwards.
    fn fit(&self, data: Data<'_>) -> Option<Box<dyn Model>>;

    /// Whether it searches for a long time, however small the table, and so is run seldom.
    fn is_slow(&self) -> bool {
        false
    }
}

/// Every finder, the quick ones first.
pub(crate) const FINDERS: &[&dyn Finder] = &[
    &period::Periods,
    &tiles::Tilings,
    &finite::FiniteSets,
    &recurrence::Recurrences,
    &changes::ChangePoints,
    &automaton::Automata(Numeration::Binary),
    &automaton::Automata(Numeration::Zeckendorf),
    &regular::RegularSequences,
    &beatty::BeattySequences,
    &synthesis::Expressions,
    &factors::PrimeFactors,
];
