//! What a search asks of a game.

use std::ops::{Deref, DerefMut};

use outplay_base::Error;
use outplay_values::Player;

use crate::MAX_VARIABLES;

/// What a number says about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Of {
    /// It is the Grundy value.
    Grundy,
    /// It is 0 if the player to move loses, and else 1.
    Losing,
    /// Bit 0 is set if Left wins by starting, and bit 1 if Right does.
    Outcome,
}

/// The values of the free variables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    len: usize,
    coordinates: [u64; MAX_VARIABLES],
}

impl Point {
    /// How many binary digits its largest coordinate has.
    pub(crate) fn bits(self) -> u64 {
        (u64::BITS - self.iter().fold(0, |all, x| all | x).leading_zeros()).into()
    }

    /// The same point, with `value` on one axis.
    pub(crate) fn with(mut self, axis: usize, value: u64) -> Self {
        self[axis] = value;
        self
    }
}

/// # Panics
/// If there are more than [`MAX_VARIABLES`] coordinates.
impl FromIterator<u64> for Point {
    fn from_iter<I: IntoIterator<Item = u64>>(coordinates: I) -> Self {
        let mut point = Self::default();
        for coordinate in coordinates {
            point.coordinates[point.len] = coordinate;
            point.len += 1;
        }
        point
    }
}

impl Deref for Point {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.coordinates[..self.len]
    }
}

impl DerefMut for Point {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.coordinates[..self.len]
    }
}

/// What computing one position gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Its value.
    Value(u64),
    /// The rules fail there. A pattern skips it.
    Undefined,
    /// Play from it can cycle. No pattern may cover it.
    Loopy,
}

/// The number of a family of positions. The subject itself is 0, and the others are the families
/// that its moves lead to: another rule, or the same one in another state.
pub type Strand = usize;

/// What is known of a strand before anything is computed.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The names of its variables.
    pub names: Vec<String>,
    /// Which of them no move changes.
    pub parameters: Vec<bool>,
    /// The most that its cells can tell.
    pub of: Of,
    /// Whether the last mover loses.
    pub misere: bool,
    /// The numbers that the rules name, in ascending order. Play may change near them.
    pub constants: Vec<u64>,
    /// Whether it is safe to ask about a position of any size.
    pub is_testable_far: bool,
}

/// One part of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A position whose value has been computed, as what the shape's cells are [`Of`].
    Known(u64),
    /// A position of a strand.
    At(Strand, Point),
    /// Anything else.
    Unknown,
}

/// Which options of a far position to look at.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    /// Whose moves they are.
    pub player: Player,
    /// About how many are wanted, if there are more.
    pub quota: u64,
    /// Numbers that wanted options may have as an argument or take away, the likeliest first.
    pub hints: &'a [u64],
    /// Decides the random choices.
    pub seed: u64,
    /// Like the hints, and the turns of a loop at which a condition meets one are wanted too.
    pub named: &'a [u64],
    /// Whether some moves are wanted that a condition or the end of a loop forbids.
    pub wants_blocked: bool,
}

impl Default for Probe<'_> {
    fn default() -> Self {
        Self {
            player: Player::Left,
            quota: 0,
            hints: &[],
            seed: 0,
            named: &[],
            wants_blocked: false,
        }
    }
}

/// How many of the options were visited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    #[default]
    All,
    /// Only some.
    Sample,
    /// The rules fail at this position.
    Failed,
    /// The game cannot tell the options of a far position.
    Unavailable,
}

/// A set of options of the positions in an interval.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<'a> {
    /// For each part of these options, the least and the greatest position that it can be.
    pub parts: &'a [(u64, u64)],
    /// Whether every position of the interval has one of them.
    pub sure: bool,
    /// Whether the set can be divided into smaller ones.
    pub divisible: bool,
}

/// Takes each set of options, and says whether it wants it divided.
pub type Judge<'a> = &'a mut dyn FnMut(Bounds<'_>) -> bool;

/// A game with integer variables, in which to look for a pattern.
pub trait Subject {
    /// What is known of `strand` beforehand.
    fn shape(&self, strand: Strand) -> &Shape;

    /// Computes one position. Asking for less than its shape is `of` may be quicker.
    fn cell(&mut self, strand: Strand, at: Point, of: Of) -> Result<Cell, Error>;

    /// Why the first cell that failed did.
    fn first_mistake(&self) -> Option<&Error>;

    /// Visits the options of a position of any size, or a sample of them, each with whether the
    /// rules allow it.
    fn options(
        &mut self,
        _position: (Strand, Point),
        _probe: Probe<'_>,
        _visit: &mut dyn FnMut(&[Piece], bool),
    ) -> Result<Coverage, Error> {
        Ok(Coverage::Unavailable)
    }

    /// Gives `judge` sets that hold every option of every position from `first` to `last`, in a
    /// subject of one variable. It says whether it could.
    fn bound_options(&mut self, _first: u64, _last: u64, _judge: Judge<'_>) -> bool {
        false
    }
}
