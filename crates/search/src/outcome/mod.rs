//! Outcome search: who wins a sum in normal play, without its value.
//!
//! A position is won as soon as one move leads to a lost one, so most moves are never looked at. The
//! small parts of a sum are replaced by the canonical form of their sum, its *rest*, which by
//! substitution changes no outcome.

mod appraisal;
mod race;
mod rests;
mod root;
mod search;
mod sums;
mod table;
mod tree;
mod worker;

pub use self::appraisal::{Appraisal, Scale};
pub(crate) use self::race::Race;
pub use self::rests::{Rest, Rests};
pub use self::search::OutcomeSearch;
pub use self::table::{CASES, Node, hash_of};
pub use self::tree::{Children, Tree};
