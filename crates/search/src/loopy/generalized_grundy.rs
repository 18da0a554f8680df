//! Values of the generalised Sprague-Grundy function, and how they add.

use crate::Outcome;

/// The value of an impartial position in normal play, where play may cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GeneralizedGrundy {
    /// It plays as the Nim heap of this size.
    Finite(u64),
    /// Beside any Nim heap a player can at least keep play going for ever.
    Infinite {
        /// The finite values among its options, in ascending order.
        exits: Box<[u64]>,
    },
}

impl GeneralizedGrundy {
    /// The value of a game that is over.
    pub const ZERO: Self = Self::Finite(0);

    pub(super) fn infinite(exits: impl Iterator<Item = u64>) -> Self {
        let mut exits = Vec::from_iter(exits);
        exits.sort_unstable();
        exits.dedup();
        Self::Infinite { exits: exits.into() }
    }

    /// The value of a sum of parts.
    pub fn total<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        parts.into_iter().fold(Self::ZERO, |total, part| total.plus(part))
    }

    /// The value of the sum of two positions. Two infinite ones have no finite option.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Finite(heap), Self::Infinite { exits })
            | (Self::Infinite { exits }, Self::Finite(heap)) => {
                Self::infinite(exits.iter().map(|exit| exit ^ heap))
            }
            _ => Self::Infinite { exits: Box::default() },
        }
    }

    /// The Grundy value, if it is finite.
    pub fn finite(&self) -> Option<u64> {
        match self {
            Self::Finite(grundy) => Some(*grundy),
            Self::Infinite { .. } => None,
        }
    }

    /// Whether the position has an option of Grundy value `value`, as far as its value tells.
    pub(super) fn has_exit(&self, value: u64) -> bool {
        match self {
            Self::Finite(grundy) => value < *grundy,
            Self::Infinite { exits } => exits.binary_search(&value).is_ok(),
        }
    }

    /// Who wins a position of this value.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Infinite { .. } if !self.has_exit(0) => Outcome::D,
            _ => Outcome::first_wins(self.has_exit(0)),
        }
    }
}
