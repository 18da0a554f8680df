//! Rulesets, sums of their positions, and the searches that solve them.
//!
//! A game is written once, as the moves of a [`Ruleset`], which may add [`Theorems`] and a
//! [`Presentation`]. Wrapped in a [`SolvedRuleset`], its positions become [`Part`]s of a [`Sum`], which a
//! [`Solver`] answers under any [`Convention`].
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod adjacency;
mod basis;
mod flow;
mod graph;
mod grundy;
mod listing;
mod loopy;
mod measure;
mod memo;
mod mex;
mod misere;
mod normal;
mod options;
mod outcome;
mod part;
mod partizan;
mod picture;
mod play;
mod pool;
mod preload;
mod presentation;
mod retrograde;
mod ruleset;
mod sj;
mod solution;
mod solved;
mod solver;
mod sum;
mod theorems;
mod whole;
mod working;

pub use adjacency::Adjacency;
pub use basis::{Basis, Evidence, Sample, Technique};
pub use flow::{Flow, Interrupt, finished};
pub use listing::Move;
pub use loopy::GeneralizedGrundy;
pub use measure::{Measure, score};
pub use memo::{Frame, Lookup, Memo, Valuation, Valued, endless};
pub use mex::mex;
pub use misere::{Genus, Heaps, Quotient, quotient};
pub use options::{BYTE_STEPS, MOVE_STEPS, Options, Text, Work, miss_steps};
pub use outcome::{
    Appraisal, CASES, Children, Node, OutcomeSearch, Rest, Rests, Scale, Tree, hash_of,
};
pub use outplay_base::Error;
pub use outplay_values::Player;
pub use part::Part;
pub use partizan::{Known, Literal, Summand};
pub use picture::{Network, Picture};
pub use play::{Convention, EITHER, Fate, Outcome};
pub use pool::Pool;
pub use preload::{BATCH, preload};
pub use presentation::Presentation;
pub use retrograde::{End, decide};
pub use ruleset::{Ruleset, Traits};
pub use solution::{Solution, Values};
pub use solved::SolvedRuleset;
pub use solver::{Query, Solver};
pub use sum::{Place, Sum, Term, ending_for_points, ending_in_sum};
pub use theorems::{Shortcut, Theorems, Turn, Verdict};
pub use working::{GraphPosition, Working};
