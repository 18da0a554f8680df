//! Claims: the statements that a formula gives the values of a family of positions.

use outplay_notation::ir::Expr;

use crate::{Numeration, Template};

/// What a formula tells of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// Its Grundy value.
    Grundy,
    /// It is 0 exactly if the player to move loses.
    Win,
    /// Bit 0 is set if Left wins by starting, and bit 1 if Right does.
    Outcome,
}

/// The statement that a formula holds for a family of positions. The slots of its expressions are
/// the variables of the family, and a formula may name a value in the slot
/// [`MAX_VARIABLES`](crate::MAX_VARIABLES).
#[derive(Clone)]
pub struct Claim {
    /// The family.
    pub template: Template,
    /// For each variable, the one value for which the claim is made, if there is only one.
    pub fixed: Vec<Option<u64>>,
    /// The condition on the variables under which it is made.
    pub domain: Expr,
    /// The points at which other values take the place of the formula's.
    pub exceptions: Vec<(Vec<u64>, u64)>,
    /// The formula.
    pub formula: Formula,
    /// Whether it is known in some other way, and is not to be proved.
    pub is_given: bool,
}

/// A function of the variables.
#[derive(Clone)]
pub enum Formula {
    /// An expression.
    Expression(Expr),
    /// For one variable, the first branch whose condition holds.
    Recurrence(Vec<Branch>),
    /// A function of the digits.
    Automaton(Automaton),
}

/// Where `condition` holds, the value is `factor` times that at `smaller`, plus `rest`.
#[derive(Clone)]
#[expect(missing_docs, reason = "the type says what they are")]
pub struct Branch {
    pub condition: Expr,
    pub factor: i128,
    pub smaller: Expr,
    pub rest: Expr,
}

/// It reads the digits of all variables at once, from the lowest to the last that is not 0.
#[derive(Clone)]
pub struct Automaton {
    /// How the variables are written.
    pub numeration: Numeration,
    /// For each state and each choice of digits, the next state. The first variable's is bit 0.
    pub next: Vec<usize>,
    /// For each state, its value if it has one.
    pub outputs: Vec<Option<u64>>,
}
