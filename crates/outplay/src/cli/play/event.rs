//! What `outplay play` tells its user, as text or as JSON.

use std::fmt;

use serde::Serialize;

use crate::answer::clipped;

/// The most characters of a position that text shows.
const SHOWN: usize = 400;

pub(super) const HELP: &str = "\
Type the number of a move, its words, or the position after it. Or:
  moves  list all numbered moves     hint  show the best move
  undo   take back your last move    auto  make the best move
  help   show this                   quit  leave, as Ctrl-D does";

/// One of the two who play.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum Seat {
    Human,
    Engine,
}

/// What each has gained so far.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Points {
    pub(super) human: i128,
    pub(super) engine: i128,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event {
    /// The position, before each turn of the human and at the end.
    Position {
        position: String,
        #[serde(skip)]
        drawing: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<Points>,
    },
    /// The human's moves, which are numbered from 1.
    Moves {
        moves: Vec<String>,
        more_moves: bool,
    },
    Move {
        by: Seat,
        text: String,
        to: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        gain: Option<i64>,
    },
    Hint {
        text: String,
        to: String,
        fate: crate::Fate,
        #[serde(skip_serializing_if = "Option::is_none")]
        lead: Option<i128>,
        proved: bool,
    },
    Note {
        text: String,
    },
    Error {
        text: String,
    },
    /// A draw has no winner, and nobody is stuck at an ending that the rules declare.
    End {
        winner: Option<Seat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        stuck: Option<Seat>,
        #[serde(skip_serializing_if = "Option::is_none")]
        points: Option<Points>,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position { position, drawing, points } => {
                write!(f, "\n{}", clipped(position, SHOWN))?;
                if let Some(Points { human, engine }) = points {
                    write!(f, "\nPoints: you {human}, the engine {engine}")?;
                }
                drawing.iter().try_for_each(|line| write!(f, "\n  {line}"))
            }
            Self::Moves { moves, more_moves } => {
                f.write_str("Your moves:")?;
                moves.iter().zip(1..).try_for_each(|(text, n)| write!(f, "\n{n:5}. {text}"))?;
                f.write_str(if *more_moves { "\n       and more" } else { "" })
            }
            Self::Move { by, text, gain, .. } => {
                write!(f, "{}: {text}", if *by == Seat::Human { "You" } else { "Engine" })?;
                gain.iter().try_for_each(|gain| write!(f, " (gain {gain})"))
            }
            Self::Hint { text, fate, lead, proved, .. } => {
                let outlook = match (fate, lead) {
                    (crate::Fate::Win, Some(lead)) => &format!("You can win by {lead}"),
                    (crate::Fate::Loss, Some(lead)) => &format!("At best you lose by {}", -lead),
                    (crate::Fate::Win, None) => "You can win",
                    (crate::Fate::Draw, _) => "You can draw, and no more",
                    (crate::Fate::Loss, None) => "Every move loses; the hardest to answer",
                };
                let doubt = if *proved { "" } else { " (a conjecture, not proved)" };
                write!(f, "{outlook}{doubt}: {text}")
            }
            Self::Note { text } | Self::Error { text } => f.write_str(text),
            Self::End { winner, stuck, .. } => {
                f.write_str(match stuck {
                    Some(Seat::Human) => "You have no move. ",
                    Some(Seat::Engine) => "The engine has no move. ",
                    None => "",
                })?;
                f.write_str(match winner {
                    Some(Seat::Human) => "You win!",
                    Some(Seat::Engine) => "The engine wins.",
                    None => "It is a draw.",
                })
            }
        }
    }
}
