//! The trait through which a search for a formula reads a game, and the types that it uses.

use outplay_base::Error;
use outplay_notation::{Probe, Value};
use outplay_search::{Convention, Fate, Part, Player, Sum};

/// The values of a position's variables.
pub type Input = Vec<Value>;

/// What a formula tells of a position, for the player who starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// Its Grundy value.
    Grundy,
    /// That player's points less the other's.
    Score,
    /// 0 for a loss, 1 for a win and 2 for a draw.
    Outcome,
}

const FATES: [Fate; 3] = [Fate::Loss, Fate::Win, Fate::Draw];

impl Quantity {
    /// How the starter fares in a position of this `value`.
    pub fn fate(self, value: i128) -> Fate {
        match self {
            Self::Grundy => Fate::wins(value != 0),
            Self::Score => Fate::of_lead(value),
            Self::Outcome => FATES[value as usize],
        }
    }

    /// The value of an [outcome](Self::Outcome) in which the starter has this `fate`.
    pub(crate) fn of_fate(fate: Fate) -> i128 {
        FATES.iter().position(|&other| other == fate).expect("there are three") as i128
    }
}

/// What is known of a game before anything is solved.
#[derive(Clone, Debug)]
pub struct About {
    /// The names of its variables.
    pub names: Vec<String>,
    /// Which of them no move changes.
    pub parameters: Vec<bool>,
    /// The numbers that the rules name, in ascending order. Play may change near them.
    pub constants: Vec<u64>,
    /// Who wins when play ends.
    pub convention: Convention,
    /// Whether the players may have different moves.
    pub is_partizan: bool,
    /// Whether it is played for points.
    pub has_scores: bool,
    /// Its moves, if all are plain and open to both players.
    pub moves: Vec<PlainMove>,
}

/// A move with no loop from one input to another, as expressions of the variables.
#[derive(Clone, Debug)]
pub struct PlainMove {
    /// What must hold for it to be made.
    pub conditions: Vec<String>,
    /// The input after it.
    pub arguments: Vec<String>,
    /// The points that it gains.
    pub gain: String,
}

impl About {
    /// The starters who need a formula each.
    pub(crate) fn players(&self) -> &'static [Player] {
        &Player::BOTH[..1 + usize::from(self.is_partizan)]
    }
}

/// One move.
pub struct Choice {
    /// The points that it gains.
    pub gain: i64,
    /// The parts that it leaves, each with the input whose position it is, if there is one.
    pub parts: Vec<(Part, Option<Input>)>,
}

/// A game with variables, in which to look for a formula.
pub trait Subject {
    /// What is known of it beforehand.
    fn about(&self) -> &About;

    /// The position of `input`.
    fn position(&self, input: &[Value]) -> Result<Sum, Error>;

    /// Whether `input` can occur.
    fn allows(&self, _input: &[Value]) -> Result<bool, Error> {
        Ok(true)
    }

    /// The moves from an `input` of any size, or a sample of them, and whether they are all; unless
    /// the rules fail there or cannot be asked.
    fn options(&self, _input: &[Value], _probe: Probe<'_>) -> Option<(Vec<Choice>, bool)> {
        None
    }
}
