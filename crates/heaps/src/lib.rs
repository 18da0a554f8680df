//! The Grundy values of take-and-break games, and the proofs of their periods.
//!
//! A [`Rule`] says what a move may do to one heap. Its [`Sequence`] computes the values of heaps
//! 0, 1, 2, … until a theorem proves a [`Period`], which then answers for any heap.
//!
//! ```
//! use outplay_base::Budget;
//! use outplay_heaps::{Rule, Sequence};
//!
//! let mut kayles = Sequence::new(Rule::octal("0.77").unwrap());
//! assert_eq!(kayles.grundy(10u64.pow(18), &Budget::default()), Ok(1));
//! ```
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod checkpoint;
mod code;
mod cost;
mod methods;
mod options;
mod period;
mod recurrence;
mod rule;
mod saltus;
mod sequence;
mod table;
mod values;
mod vector;

pub use checkpoint::Unreadable;
pub use period::{Period, Support, conjecture_period};
pub use rule::{Move, Rule};
pub use sequence::{Sequence, Survey};
