//! What a ruleset knows without a search of its moves.

use outplay_base::{Budget, Steps};
use outplay_heaps::{Move, Rule};
use outplay_values::{Id, Value};

use crate::{Appraisal, Measure, Player, Scale, Summand};
use crate::{Basis, Convention, End, Error, Fate, Flow, Interrupt, Known, Options, Part};

/// What a ruleset knows of a Grundy value without a search.
#[derive(Clone, Debug)]
pub enum Shortcut<P> {
    /// Nothing: search the moves.
    Search,
    /// The value itself.
    Known(u64),
    /// It is the value of the sum of `parts`, plus `plus`.
    Derived {
        /// Positions that are simpler than this one.
        parts: Vec<P>,
        /// Added in the ordinary way.
        plus: u64,
    },
}

impl<P> From<u64> for Shortcut<P> {
    fn from(value: u64) -> Self {
        Self::Known(value)
    }
}

/// The terms on which a position is played alone.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// When play ends, and who has then won.
    pub convention: Convention,
    /// Who is to move.
    pub player: Player,
    /// Whether winning moves are read off the verdicts, so that no cycle may be overlooked.
    pub lists_moves: bool,
}

/// Who wins a position that is played alone.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// How the player to move fares.
    pub fate: Fate,
    /// How that is known.
    pub basis: Basis,
}

/// Theorems and quicker methods for the positions `P` of a [`Ruleset`](crate::Ruleset).
///
/// Each is optional, and must agree with a search of the moves.
pub trait Theorems<P: Clone> {
    /// The Grundy value, by a theorem or a faster method than search.
    fn shortcut(&self, _position: &P, _budget: &Budget) -> Result<Shortcut<P>, Error> {
        Ok(Shortcut::Search)
    }

    /// About how many steps the Grundy value takes, where that is known and can be large.
    fn estimate(&self, _position: &P) -> Option<Steps> {
        None
    }

    /// How the Grundy value was found. It is asked afterwards.
    fn basis(&self, _position: &P) -> Basis {
        Basis::SEARCH
    }

    /// Offers the options of Grundy value `target`, or gives `None` to have each one tried.
    /// A list that may be incomplete ends in [`Enough`](crate::Interrupt::Enough), and is not
    /// empty if `target` is below the position's value.
    fn options_worth(
        &self,
        _position: &P,
        _target: u64,
        _out: &mut Options<'_, P>,
    ) -> Option<Flow> {
        None
    }

    /// Who wins `position` alone, where that is easier to tell than what it is worth. A search
    /// that meets a cycle fails with [`Error::cycle`].
    fn verdict(
        &self,
        _position: &P,
        _turn: Turn,
        _budget: &Budget,
    ) -> Result<Option<Verdict>, Error> {
        Ok(None)
    }

    /// Whether `position` has a [`verdict`](Self::verdict), and no value that could be found.
    fn has_only_outcome(&self, _position: &P) -> bool {
        false
    }

    /// Offers the winning moves of a position that has a [`verdict`](Self::verdict), or gives
    /// `None` to have the verdict on each option asked.
    fn winning_options(
        &self,
        _position: &P,
        _convention: Convention,
        _out: &mut Options<'_, P>,
    ) -> Option<Flow> {
        None
    }

    /// How a position that never splits ends if `player` starts it, by a quicker retrograde analysis
    /// than that of its moves.
    fn end(
        &self,
        _position: &P,
        _player: Player,
        _convention: Convention,
    ) -> Result<Option<End>, Error> {
        Ok(None)
    }

    /// The `measure` of a position that is played alone and that `player` starts, by a quicker search
    /// than that of its moves. It fails with [`Error::cycle`] if play can cycle.
    fn measure(
        &self,
        _position: &P,
        _player: Player,
        _measure: Measure,
    ) -> Result<Option<i64>, Error> {
        Ok(None)
    }

    /// The value of a partizan position, by a theorem or from the values of simpler ones.
    fn value(&self, _position: &P, _known: &mut Known<P>) -> Result<Option<Id>, Interrupt> {
        Ok(None)
    }

    /// Adds to `out` positions whose values add up to that of `position`: its regions,
    /// say, each turned the way that stands for all its images. Only these are searched.
    #[inline]
    fn summands(&self, position: &P, out: &mut Vec<Summand<P>>) {
        out.push(position.clone().into());
    }

    /// How hard the value of `position` is to find, beside its outcome in normal play.
    fn scale(&self, _position: &P) -> Scale {
        Scale::Unknown
    }

    /// A text that `position` shares with the equal games that only look different, such as its mirror
    /// images, and the same for its negative.
    fn standard_texts(&self, _position: &P) -> Option<[String; 2]> {
        None
    }

    /// How `position` stands for the `mover` who has just moved to it, in normal play.
    fn appraise(
        &self,
        _position: &P,
        _mover: Player,
        _budget: &Budget,
    ) -> Result<Option<Appraisal>, Error> {
        Ok(None)
    }

    /// Whether `starter` wins the sum of `position` and `rest` in normal play, by an outcome search
    /// of the ruleset's own. One that has such a search also [appraises](Self::appraise).
    fn wins_beside(
        &self,
        _position: &P,
        _rest: &Value,
        _starter: Player,
        _budget: &Budget,
    ) -> Result<Option<bool>, Error> {
        Ok(None)
    }

    /// The take-and-break game that `position` is one heap of, and its size.
    fn heap(&self, _position: &P) -> Result<Option<(Rule, u64)>, Error> {
        Ok(None)
    }

    /// Offers one move of a position that is a [`heap`](Self::heap).
    fn heap_option(&self, _position: &P, _chosen: Move, _out: &mut Options<'_, P>) -> Flow {
        Ok(())
    }

    /// The same game in a form that is quicker to search, and is never shown.
    fn proxy(&self, _position: &P) -> Option<Part> {
        None
    }
}

/// Leaves everything to the search.
pub(crate) struct NoTheorems;

impl<P: Clone> Theorems<P> for NoTheorems {}
