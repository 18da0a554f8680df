//! Proofs that a formula gives the value of every position of a typed game, below a bound.
//!
//! Numbers are tracks of digits, and sets of them are binary decision diagrams (`arithmetic`). The
//! rules become sets of moves, and each formula a relation between a position and its value
//! (`translate`). The `induction` then shows that play stays among the positions that the formulas
//! speak of, that it ends, that no option has the formula's value, and that each smaller value has
//! one. Where that fails, the failure that is nearest to the end of play is a true counterexample.
//! A formula of the prime factors is proved on their `exponents` instead. The same diagrams count
//! the positions of a box, and give the `histogram` of their values.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod arithmetic;
mod claim;
mod exponents;
mod histogram;
mod induction;
mod template;
mod translate;

use outplay_base::Error;

pub use arithmetic::Numeration;
pub use claim::{Automaton, Branch, Claim, Formula, Quantity};
pub use histogram::Spectrum;
pub use induction::{
    Census, Counterexample, Method, Move, Phrase, Proof, Prover, Question, Verdict,
};
pub use template::{Argument, Template, natural};

use crate::arithmetic::{Plan, TWO_NUMERATIONS};

/// The most variables that a claim may have.
pub const MAX_VARIABLES: usize = 4;

/// Why a proof does not go on.
enum Stop {
    /// The rules or the formula have something that diagrams cannot express.
    Outside(&'static str),
    /// The same, where no other formula would do better.
    Inexpressible(&'static str),
    /// It has to start again, with numbers written in this way.
    Replan(Box<Plan>),
    /// A move leads to this family, of which nothing is claimed.
    Uncovered(Template),
    Limit(Error),
}

impl Stop {
    /// The same, where the rules alone are to blame.
    fn of_rules(self) -> Self {
        match self {
            Self::Outside(reason) if reason != TWO_NUMERATIONS => Self::Inexpressible(reason),
            other => other,
        }
    }

    /// Why nothing was shown, unless a limit was met.
    fn reason(self) -> Result<&'static str, Error> {
        match self {
            Self::Outside(reason) | Self::Inexpressible(reason) => Ok(reason),
            Self::Replan(_) | Self::Uncovered(_) => Ok("a position has no formula"),
            Self::Limit(limit) => Err(limit),
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

type Step<T> = Result<T, Stop>;
