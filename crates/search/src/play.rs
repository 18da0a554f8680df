//! What it takes to win, and who does.

use outplay_values::Player;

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

/// Who wins under perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The first player.
    Next,
    /// The second player.
    Previous,
    /// Left, whoever starts.
    Left,
    /// Right, whoever starts.
    Right,
    /// A starter can only draw.
    Draw,
}

impl Outcome {
    /// The outcome of an impartial game that cannot be drawn.
    pub fn first_wins(wins: bool) -> Self {
        if wins { Self::Next } else { Self::Previous }
    }
}
