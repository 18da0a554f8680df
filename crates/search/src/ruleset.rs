//! The trait that defines a game by its moves.

use std::hash::Hash;

use crate::presentation::NotationOnly;
use crate::theorems::NoTheorems;
use crate::{Fate, Flow, Options, Player, Presentation, Theorems};

/// What may happen in play from a position. Each may be true of more positions than need it,
/// except the last six.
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
    /// It is played for points, so it has no value either.
    pub has_scores: bool,
    /// The ending that it is. It then has no move.
    pub ending: Option<Fate>,
}

/// The rules of a game: its positions and their moves.
///
/// Only [`name`](Self::name), [`options`](Self::options) and [`write`](Self::write) are needed.
/// A game that also implements [`Theorems`] or [`Presentation`] returns `self` from
/// [`theorems`](Self::theorems) or [`presentation`](Self::presentation).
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
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// At least about how many moves a search from `position` would meet, where that can be huge.
    fn estimated_moves(&self, _position: &Self::Position) -> f64 {
        0.0
    }

    /// What is known without a search of the moves.
    fn theorems(&self) -> &impl Theorems<Self::Position> {
        &NoTheorems
    }

    /// How positions are drawn and explained.
    fn presentation(&self) -> &impl Presentation<Self::Position> {
        &NotationOnly
    }
}
