//! Values of the generalised Sprague-Grundy function, and how they add.

use crate::{Grundy, Outcome};

/// What an impartial position is worth in normal play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Worth {
    /// It plays as a Nim heap.
    Finite(Grundy),
    /// Beside any Nim heap a player can at least keep play going for ever.
    Infinite {
        /// The finite values among its options, in ascending order.
        exits: Box<[u64]>,
        /// False if it rests on a conjecture.
        proved: bool,
    },
}

impl Worth {
    /// The worth of a game that is over.
    pub const ZERO: Self = Self::Finite(Grundy { value: 0, proved: true });

    pub(super) fn infinite(exits: impl Iterator<Item = u64>, proved: bool) -> Self {
        let mut exits = Vec::from_iter(exits);
        exits.sort_unstable();
        exits.dedup();
        Self::Infinite { exits: exits.into(), proved }
    }

    /// The worth of a sum of parts.
    pub fn total<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        parts.into_iter().fold(Self::ZERO, |total, part| total.plus(part))
    }

    /// The worth of the sum of two positions. Two infinite ones have no finite option.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        let proved = self.is_proved() && other.is_proved();
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => {
                Self::Finite(Grundy { value: a.value ^ b.value, proved })
            }
            (Self::Finite(heap), Self::Infinite { exits, .. })
            | (Self::Infinite { exits, .. }, Self::Finite(heap)) => {
                Self::infinite(exits.iter().map(|exit| exit ^ heap.value), proved)
            }
            _ => Self::Infinite { exits: Box::default(), proved },
        }
    }

    /// The Grundy value, if it is finite.
    pub fn finite(&self) -> Option<u64> {
        match self {
            Self::Finite(grundy) => Some(grundy.value),
            Self::Infinite { .. } => None,
        }
    }

    /// False if it rests on a conjecture.
    pub fn is_proved(&self) -> bool {
        let (Self::Finite(Grundy { proved, .. }) | Self::Infinite { proved, .. }) = self;
        *proved
    }

    /// Whether the position has an option of Grundy value `value`, as far as its worth tells.
    pub(super) fn has_exit(&self, value: u64) -> bool {
        match self {
            Self::Finite(grundy) => value < grundy.value,
            Self::Infinite { exits, .. } => exits.binary_search(&value).is_ok(),
        }
    }

    /// Who wins a position of this worth.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Infinite { .. } if !self.has_exit(0) => Outcome::Draw,
            _ => Outcome::first_wins(self.has_exit(0)),
        }
    }
}
