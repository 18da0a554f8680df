//! The trait through which a search for a pattern reads a game, and the types that it uses.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use outplay_base::Error;
use outplay_notation::Rules;
pub use outplay_notation::{Bounds, Coverage, Judge, Probe};
use outplay_prover::{Move, Template};
use outplay_search::Convention;

use crate::MAX_VARIABLES;

/// What a number says about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    /// It is the Grundy value.
    Grundy,
    /// It is 0 if the player to move loses, and else 1.
    Losing,
    /// Bit 0 is set if Left wins by starting, and bit 1 if Right does.
    Outcome,
    /// It is the value of an expression, which is no game.
    Number,
}

impl Quantity {
    /// Whether it is shown as a number, and not as a letter.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Grundy | Self::Number)
    }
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
    /// Play from it can cycle, or its number is negative or past 64 bits. No pattern may cover it.
    Loopy,
}

/// The number of a family of positions. The subject itself is 0, and the others are the families
/// that its moves lead to: another rule, or the same one in another state.
pub type FamilyId = usize;

/// What is known of a family before anything is computed.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The names of its variables.
    pub names: Vec<String>,
    /// Which of them no move changes.
    pub parameters: Vec<bool>,
    /// The most that its cells can tell.
    pub of: Quantity,
    /// Whether the last mover loses.
    pub misere: bool,
    /// The numbers that the rules name, in ascending order. Play may change near them.
    pub constants: Vec<u64>,
    /// Whether it is safe to ask about a position of any size.
    pub is_testable_far: bool,
}

/// One part of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionPart {
    /// A position whose value has been computed, as the shape's [`Quantity`].
    Known(u64),
    /// A position of a family.
    At(FamilyId, Point),
    /// Anything else.
    Unknown,
}

/// A game with integer variables, in which to look for a pattern.
pub trait Subject {
    /// What is known of `family` beforehand.
    fn shape(&self, family: FamilyId) -> &Shape;

    /// Computes one position. Asking for less than its shape is `of` may be quicker.
    fn cell(&mut self, family: FamilyId, at: Point, of: Quantity) -> Result<Cell, Error>;

    /// Why the first cell that failed did.
    fn first_mistake(&self) -> Option<&Error>;

    /// Visits the options of a position of any size, or a sample of them, each with whether the
    /// rules allow it.
    fn options(
        &mut self,
        _position: (FamilyId, Point),
        _probe: Probe<'_>,
        _visit: &mut dyn FnMut(&[OptionPart], bool),
    ) -> Result<Coverage, Error> {
        Ok(Coverage::Unavailable)
    }

    /// Its rules and how play ends, if they are typed.
    fn rules(&self) -> Option<(Arc<Rules>, Convention)> {
        None
    }

    /// The calls that the positions of `family` are, if each variable is an argument of one.
    fn template(&self, _family: FamilyId) -> Option<&Template> {
        None
    }

    /// The family of `template`, unless there are too many.
    fn family(&mut self, _template: &Template) -> Option<FamilyId> {
        None
    }

    /// Takes `moves` as the options that were visited last.
    fn note_visited(&mut self, _moves: Vec<Move>) {}

    /// Gives `judge` sets that hold every option of every position from `first` to `last`, in a
    /// subject of one variable. It says whether it could.
    fn bound_options(&mut self, _first: u64, _last: u64, _judge: Judge<'_>) -> bool {
        false
    }
}
