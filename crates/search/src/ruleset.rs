//! The one trait that a game implements.

use std::hash::Hash;

use outplay_base::{Budget, Steps};
use outplay_values::Id;

use crate::{Basis, Convention, End, Error, Fate, Flow, Interrupt, Known, Options, Part, Picture};
use crate::{Player, Summand};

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

/// What may happen in play from a position. Each may be true of more positions than need it,
/// except the last five.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// The players may have different moves.
    pub partizan: bool,
    /// A move may leave several parts.
    pub splits: bool,
    /// Cycles are expected, so they are looked for from the start. Others are found on the way.
    pub loopy: bool,
    /// Nothing is known of the rules that would rule cycles out.
    pub may_cycle: bool,
    /// In misère sums too, each position plays as the Nim heap of its Grundy value.
    pub like_nim: bool,
    /// Solving it fills a table, from which smaller positions are then read.
    pub tabulates: bool,
    /// The position is too long to write.
    pub unwritable: bool,
    /// The rules declare endings, so the position has no value and is no part of a sum.
    pub has_endings: bool,
    /// The ending that it is. It then has no move.
    pub ending: Option<Fate>,
}

/// The rules of a game: its moves, and any theorems that skip them.
///
/// Only [`name`](Self::name), [`options`](Self::options) and [`write`](Self::write) are needed.
/// The other methods are shortcuts, which must agree with a search of the moves.
pub trait Ruleset: Send + Sync + 'static {
    /// One part of a sum: a heap, a token, a row of coins.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// What the notation calls the game that `position` belongs to.
    fn name<'a>(&'a self, position: &'a Self::Position) -> &'a str;

    /// Offers every move that `player` has. The work goes best if short games come first.
    fn options(
        &self,
        position: &Self::Position,
        player: Player,
        out: &mut Options<'_, Self::Position>,
    ) -> Flow;

    /// The sum of `parts`, of which there is at least one, in notation that reads back as it.
    fn write(&self, parts: &[Self::Position]) -> String;

    /// What may happen in play from `position`.
    fn traits(&self, _position: &Self::Position) -> Traits {
        Traits::default()
    }

    /// The bytes that `position` holds on the heap.
    fn weight(&self, _position: &Self::Position) -> usize {
        0
    }

    /// About how many steps the Grundy value takes, where that is known and can be large.
    fn estimate(&self, _position: &Self::Position) -> Option<Steps> {
        None
    }

    /// Whether `position` has a [`verdict`](Self::verdict), and no value that could be found.
    fn has_only_outcome(&self, _position: &Self::Position) -> bool {
        false
    }

    /// At least about how many moves a search from `position` would meet, where that can be huge.
    fn extent(&self, _position: &Self::Position) -> f64 {
        0.0
    }

    /// The Grundy value, by a theorem or a faster method than search.
    fn shortcut(
        &self,
        _position: &Self::Position,
        _budget: &Budget,
    ) -> Result<Shortcut<Self::Position>, Error> {
        Ok(Shortcut::Search)
    }

    /// How the Grundy value was found. It is asked afterwards.
    fn basis(&self, _position: &Self::Position) -> Basis {
        Basis::SEARCH
    }

    /// Lines that show a student where the Grundy value comes from.
    fn explain(&self, _position: &Self::Position, _budget: &Budget) -> Vec<String> {
        Vec::new()
    }

    /// Offers the options of Grundy value `target`, or gives `None` to have each one tried.
    /// A list that may be incomplete ends in [`Enough`](crate::Interrupt::Enough), and is not
    /// empty if `target` is below the position's value.
    fn options_worth(
        &self,
        _position: &Self::Position,
        _target: u64,
        _out: &mut Options<'_, Self::Position>,
    ) -> Option<Flow> {
        None
    }

    /// The same game in a form that is quicker to search, and is never shown.
    fn proxy(&self, _position: &Self::Position) -> Option<Part> {
        None
    }

    /// Who wins `position` alone, where that is easier to tell than what it is worth. A search
    /// that meets a cycle fails with [`Error::cycle`].
    fn verdict(
        &self,
        _position: &Self::Position,
        _turn: Turn,
        _budget: &Budget,
    ) -> Result<Option<Verdict>, Error> {
        Ok(None)
    }

    /// How a position that never splits ends if `player` starts it, by a quicker retrograde analysis
    /// than that of its moves.
    fn end(
        &self,
        _position: &Self::Position,
        _player: Player,
        _convention: Convention,
    ) -> Result<Option<End>, Error> {
        Ok(None)
    }

    /// Offers the winning moves of a position that has a [`verdict`](Self::verdict), or gives
    /// `None` to have the verdict on each option asked.
    fn winning_options(
        &self,
        _position: &Self::Position,
        _convention: Convention,
        _out: &mut Options<'_, Self::Position>,
    ) -> Option<Flow> {
        None
    }

    /// The value of a partizan position, by a theorem or from the values of simpler ones.
    fn value(
        &self,
        _position: &Self::Position,
        _known: &mut Known<Self::Position>,
    ) -> Result<Option<Id>, Interrupt> {
        Ok(None)
    }

    /// Adds to `out` positions whose values add up to that of a partizan `position`: its regions,
    /// say, each turned the way that stands for all its images. Only these are searched.
    #[inline]
    fn summands(&self, position: &Self::Position, out: &mut Vec<Summand<Self::Position>>) {
        out.push(position.clone().into());
    }

    /// Offers the move that leaves the parts `to`, if there is one, or gives `None` to have each
    /// move tried.
    fn option_to(
        &self,
        _position: &Self::Position,
        _to: &[Self::Position],
        _out: &mut Options<'_, Self::Position>,
    ) -> Option<Flow> {
        None
    }

    /// What `position` looks like.
    fn picture(&self, _position: &Self::Position) -> Picture {
        Picture::None
    }
}
