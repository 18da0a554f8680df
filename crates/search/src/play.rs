//! Conventions of play, and the outcomes of a game.

use std::fmt;

use outplay_values::Player;
use serde::Serialize;

/// The player whose moves stand for both in an impartial game.
pub const EITHER: Player = Player::Left;

/// When play ends, and who has then won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    /// The last mover wins.
    #[default]
    Normal,
    /// The last mover loses.
    Misere,
    /// The last mover loses, and play ends once every part has Grundy value 0.
    AntiSg,
}

impl Convention {
    /// How a player fares who has no move.
    pub fn stuck(self) -> Fate {
        Fate::wins(self != Self::Normal)
    }
}

/// Who wins under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Outcome {
    /// The first player, who moves next.
    N,
    /// The second player, who moved previously.
    P,
    /// Left, whoever starts.
    L,
    /// Right, whoever starts.
    R,
    /// A starter can only draw.
    D,
}

impl Outcome {
    /// The outcome of an impartial game that cannot be drawn.
    pub(crate) fn first_wins(wins: bool) -> Self {
        if wins { Self::N } else { Self::P }
    }

    /// The outcome of an impartial game whose starter has this `fate`.
    pub(crate) fn of_starter(fate: Fate) -> Self {
        if fate == Fate::Draw { Self::D } else { Self::first_wins(fate == Fate::Win) }
    }

    /// What it means: `the first player wins`.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::N => "the first player wins",
            Self::P => "the second player wins",
            Self::L => "Left wins, whoever starts",
            Self::R => "Right wins, whoever starts",
            Self::D => "a draw",
        }
    }
}

/// Its letter.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// How a game goes for the player who starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// The starter wins.
    Win,
    /// The starter loses.
    Loss,
    /// The starter can make play go on for ever or end in a tie, and no more.
    Draw,
}

impl Fate {
    /// The fate in a game that cannot be drawn.
    #[doc(hidden)]
    pub fn wins(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }

    /// The fate of a player who ends with so many points more than the other.
    #[doc(hidden)]
    pub fn of_lead(lead: i128) -> Self {
        if lead == 0 { Self::Draw } else { Self::wins(lead > 0) }
    }
}
