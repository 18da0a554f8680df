//! The table of the values that a search has found, and of those that it still needs.

use std::hash::Hash;

use foldhash::HashMap;
use outplay_base::Budget;
use outplay_values::{Arena, Id, Value};

use crate::{Error, Interrupt, Player};

/// A position or its negative, as one term of a sum.
#[derive(Clone, Copy, Debug)]
pub struct Summand<P> {
    /// The position.
    pub position: P,
    /// Whether the players' roles in it are swapped.
    pub negated: bool,
}

impl<P> From<P> for Summand<P> {
    fn from(position: P) -> Self {
        Self { position, negated: false }
    }
}

/// A summand whose value is missing, and the place of the option that it is to be added to.
pub(super) struct Missing<P> {
    pub(super) summand: Summand<P>,
    pub(super) option: Option<u32>,
}

/// The values that a search has found, as [`Theorems::value`](crate::Theorems::value) may consult
/// them.
pub struct Known<P> {
    pub(super) arena: Arena,
    /// `None` marks a position on the current line of play.
    pub(super) table: HashMap<P, Option<Id>>,
    pub(super) missing: Vec<Missing<P>>,
    budget: Budget,
}

impl<P: Clone + Eq + Hash> Known<P> {
    pub(super) fn new(budget: &Budget) -> Self {
        let (table, missing) = Default::default();
        Self { arena: Arena::new(budget), table, missing, budget: budget.clone() }
    }

    /// The value of the sum of `summands`, which must be simpler than the position in hand.
    /// If one is not known yet this interrupts, and the ruleset is asked again once it is.
    pub fn sum(&mut self, summands: impl IntoIterator<Item = Summand<P>>) -> Result<Id, Interrupt> {
        let (mut sum, waiting) = (Id::ZERO, self.missing.len());
        for summand in summands {
            match self.get(&summand)? {
                Some(value) => sum = self.arena.add(sum, value)?,
                None => self.missing.push(Missing { summand, option: None }),
            }
        }
        if self.missing.len() > waiting { Err(Interrupt::Enough) } else { Ok(sum) }
    }

    /// The id of a value that was found elsewhere.
    pub fn adopt(&mut self, value: &Value) -> Id {
        self.arena.import(value)
    }

    /// Where the values are kept.
    pub fn arena(&mut self) -> &mut Arena {
        &mut self.arena
    }

    /// The budget of the search.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    #[inline]
    pub(super) fn get(&self, summand: &Summand<P>) -> Result<Option<Id>, Error> {
        self.read(self.table.get(&summand.position).copied(), summand.negated)
    }

    #[inline]
    fn read(&self, entry: Entry, negated: bool) -> Result<Option<Id>, Error> {
        match entry {
            Some(Some(value)) => Ok(Some(if negated { self.arena.negative(value) } else { value })),
            Some(None) => Err(Error::cycle()),
            None => Ok(None),
        }
    }

    /// Adds each summand of `batch` to its option, or notes it as missing.
    pub(super) fn settle(
        &mut self,
        batch: &mut Batch<P>,
        options: &mut [(Player, Id)],
    ) -> Result<(), Error> {
        let Batch { summands, owners, entries } = batch;
        // In a loop of their own, the look-ups wait for memory together and not one by one.
        entries.extend(summands.iter().map(|summand| self.table.get(&summand.position).copied()));
        for ((summand, option), entry) in
            summands.drain(..).zip(owners.drain(..)).zip(entries.drain(..))
        {
            let (_, sum) = &mut options[option as usize];
            match self.read(entry, summand.negated)? {
                Some(value) => *sum = self.arena.add(*sum, value)?,
                None => self.missing.push(Missing { summand, option: Some(option) }),
            }
        }
        Ok(())
    }
}

/// What the table says of a position.
type Entry = Option<Option<Id>>;

/// Summands that are yet to be looked up, each with the place of its option.
pub(super) struct Batch<P> {
    pub(super) summands: Vec<Summand<P>>,
    pub(super) owners: Vec<u32>,
    entries: Vec<Entry>,
}

impl<P> Default for Batch<P> {
    fn default() -> Self {
        Self { summands: Vec::new(), owners: Vec::new(), entries: Vec::new() }
    }
}
