//! What a game can tell an outcome search about a position, without searching it.

use std::ops::Add;

use outplay_values::Lead;

/// How a position stands for the player who has just moved to it.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    /// A guess at how good it is, in [`Appraisal::MOVE`]ths of a move. It only orders the search.
    pub promise: i32,
    /// What that player is sure of.
    pub own: Lead,
    /// What the other player, who is to move, is sure of.
    pub other: Lead,
}

impl Appraisal {
    /// The promise of one free move.
    pub const MOVE: i32 = 1 << 14;

    /// The appraisal of the game with no moves.
    pub(super) const ZERO: Self =
        Self { promise: 0, own: Lead::at_least(0), other: Lead::at_least(0) };

    /// A `promise`, with nothing sure.
    pub fn guess(promise: i32) -> Self {
        Self { promise, own: Lead::UNKNOWN, other: Lead::UNKNOWN }
    }

    /// The guess from how many moves that player and the other have.
    pub fn by_mobility(own: u32, other: u32) -> Self {
        let more = (i64::from(own) - i64::from(other)).clamp(-(1 << 16), 1 << 16);
        Self::guess(more as i32 * (Self::MOVE / 2))
    }

    /// Whether the player to move wins, if the leads tell.
    #[inline]
    pub fn wins(&self) -> Option<bool> {
        if self.own.wins_second() { Some(false) } else { self.other.wins_first().then_some(true) }
    }
}

impl Add for Appraisal {
    type Output = Self;

    #[inline]
    fn add(self, more: Self) -> Self {
        Self {
            promise: self.promise.saturating_add(more.promise),
            own: self.own + more.own,
            other: self.other + more.other,
        }
    }
}

/// How hard the value of a position is to find, beside its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Its value takes next to no time.
    Small,
    /// Either may be the quicker.
    Unknown,
    /// An outcome search is much quicker.
    Large,
    /// Its value would take hours at least.
    Vast,
}
