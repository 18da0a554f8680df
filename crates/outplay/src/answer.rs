//! The answer about one position.

use std::fmt;

use outplay_search::{Error as Failure, Solution, Sum};
use serde::Serialize;

use crate::decide::{Decision, decide};
use crate::explain::explanation;
use crate::partizan::{self, Partizan};
use crate::session::Session;

/// The most bytes that the positions after all listed moves may take together.
const MAX_WRITTEN: usize = 256 << 20;

/// The most characters of a position that text output shows.
const SHOWN: usize = 400;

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
    pub(crate) fn of(outcome: outplay_search::Outcome) -> Self {
        use outplay_search::Outcome as Inner;
        match outcome {
            Inner::Next => Self::N,
            Inner::Previous => Self::P,
            Inner::Left => Self::L,
            Inner::Right => Self::R,
            Inner::Draw => Self::D,
        }
    }

    pub(crate) fn in_words(self) -> &'static str {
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

/// Who makes a winning move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mover {
    /// Whoever starts an impartial game.
    First,
    /// Left, when she starts.
    Left,
    /// Right, when he starts.
    Right,
}

/// A winning move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Who makes it.
    pub player: Mover,
    /// The whole position after it, which reads back under the same definitions. It is `None`
    /// only if it is too long to write.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The move in words.
    pub text: String,
    /// The rows of the board after it, if it is made on one, with the cells that changed in brackets.
    #[serde(skip)]
    pub board: Vec<String>,
}

/// Who wins a position, what it is worth, and how to win. It displays as the command prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The position, as it was typed.
    pub position: String,
    /// Who wins.
    pub outcome: Outcome,
    /// Its value, unless only the outcome is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// Its Grundy value, unless only the outcome is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
    /// Who wins as the starter, and how hot it is, if the players have different moves.
    #[serde(flatten)]
    pub partizan: Option<Partizan>,
    /// False if the answer rests on a conjecture, which `method` then names with its evidence.
    pub proved: bool,
    /// The theorems and methods used.
    pub method: String,
    /// Whether `moves` may be incomplete.
    pub more_moves: bool,
    /// Winning moves.
    pub moves: Vec<Move>,
    /// Lines that show how the answer comes about, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<String>,
}

pub(crate) fn solve(session: &Session<'_>) -> Result<Answer, Failure> {
    about(session, &session.program.fixed_position(&session.budget)?)
}

pub(crate) fn about(session: &Session<'_>, sum: &Sum) -> Result<Answer, Failure> {
    let settings = session.settings;
    match decide(session, sum, if settings.outcome_only { 0 } else { settings.max_moves })? {
        Decision::Impartial(sum, solution) => describe(session, &sum, &solution),
        Decision::Partizan(sum, solution) => partizan::describe(session, &sum, &solution),
    }
}

fn describe(session: &Session<'_>, sum: &Sum, solution: &Solution) -> Result<Answer, Failure> {
    let Session { settings, program, .. } = session;
    let grundy = solution.grundy.filter(|_| !settings.outcome_only);
    let moves = written(sum, &solution.moves);
    let method = if solution.methods.is_empty() {
        "the game is over".into()
    } else {
        solution.methods.join("; ")
    };
    Ok(Answer {
        position: program.text().to_owned(),
        outcome: Outcome::of(solution.outcome),
        value: grundy.map(nimber),
        grundy,
        partizan: None,
        proved: solution.proved,
        method,
        more_moves: solution.more_moves || moves.len() < solution.moves.len(),
        moves,
        explanation: if settings.explain {
            explanation(session, sum, solution)
        } else {
            Vec::new()
        },
    })
}

pub(crate) fn nimber(grundy: u64) -> String {
    match grundy {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{grundy}"),
    }
}

/// As many of the `moves` in `sum` as there is room to write.
pub(crate) fn written(sum: &Sum, moves: &[outplay_search::Move]) -> Vec<Move> {
    let mut bytes = 0;
    let write = |found: &outplay_search::Move| {
        let after = found.to.as_ref().map(|to| sum.after(found.place, to));
        let to = after.filter(|after| !after.parts().any(|(_, part)| part.traits().unwritable));
        let to = to.map(|after| after.to_string());
        let before = bytes;
        bytes += to.as_ref().map_or(0, String::len);
        let part = &sum.0[found.place.term].parts()[found.place.part];
        let board = partizan::board_after(part, found.to.as_deref().unwrap_or_default());
        let player = match found.player {
            None => Mover::First,
            Some(outplay_search::Player::Left) => Mover::Left,
            Some(outplay_search::Player::Right) => Mover::Right,
        };
        (before < MAX_WRITTEN).then_some(Move { player, to, text: in_words(sum, found), board })
    };
    moves.iter().map_while(write).collect()
}

/// The text of a move, which in a sum of several games says where it is made.
pub(crate) fn in_words(sum: &Sum, found: &outplay_search::Move) -> String {
    let name = sum.0[found.place.term].parts()[found.place.part].name();
    match sum.0.len() {
        1 => found.text.clone(),
        _ => format!("in game {} ({name}), {}", found.place.term + 1, found.text),
    }
}

/// `text`, cut short if it is longer than `most` characters.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

impl Answer {
    /// Whether it says the same as `other`, however the positions are written.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let texts =
            |answer: &Self| Vec::from_iter(answer.moves.iter().map(|found| found.text.clone()));
        (self.outcome, &self.value, texts(self)) == (other.outcome, &other.value, texts(other))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "position  {}", clipped(&self.position, SHOWN))?;
        let doubt = if self.proved { "" } else { " (a conjecture, not proved)" };
        writeln!(f, "outcome   {}: {}{doubt}", self.outcome, self.outcome.in_words())?;
        match (&self.value, self.grundy) {
            _ if self.partizan.is_some() => {
                self.partizan.iter().try_for_each(|more| more.write(f))?
            }
            (Some(value), Some(grundy)) => {
                writeln!(f, "value     {value} (Grundy value {grundy})")?
            }
            (Some(value), None) => writeln!(f, "value     {value}")?,
            _ => {}
        }
        write!(f, "method    {}", self.method)?;
        for (i, found) in self.moves.iter().enumerate() {
            let is_first = i == 0 || self.moves[i - 1].player != found.player;
            let mover = match found.player {
                Mover::First => "",
                Mover::Left => "Left: ",
                Mover::Right => "Right: ",
            };
            write!(f, "\n{:10}{mover}{}", if i == 0 { "to win" } else { "" }, found.text)?;
            // A text that ends in the position needs no second copy of it.
            if let Some(to) =
                found.to.as_ref().filter(|to| !found.text.ends_with(&format!(" to {to}")))
            {
                write!(f, ": {}", clipped(to, SHOWN))?;
            }
            found
                .board
                .iter()
                .filter(|_| is_first)
                .try_for_each(|row| write!(f, "\n{:11}{row}", ""))?;
        }
        if self.more_moves && !self.moves.is_empty() {
            write!(f, "\n          (there may be more)")?;
        }
        if !self.explanation.is_empty() {
            write!(f, "\n\n{}", self.explanation.join("\n"))?;
        }
        Ok(())
    }
}
