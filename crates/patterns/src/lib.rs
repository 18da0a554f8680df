//! From a table of values to a formula, its checks, and its source code.
//!
//! A [`Search`] grows a table of a [`Subject`]. Each finder fits its kind of model to the first
//! half of the cells; a model must then match the other half, and obey the rules themselves at
//! positions up to 10¹⁸, unless the prover settles it. The simplest one that does is [`Found`].
//! Where values come in long runs, stepping from run to run gives them exactly instead.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod amendments;
mod cell;
mod check;
mod code;
mod domain;
mod finders;
mod formula;
mod found;
mod model;
mod numeration;
mod proof;
mod random;
mod runs;
mod search;
mod subject;
mod table;
mod words;

pub use cell::CellSolver;
pub use code::Language;
pub use found::Found;
pub use model::Repeat;
pub use outplay_prover::{Automaton, MAX_VARIABLES, Numeration};
pub use proof::computed;
pub use random::PortableRng;
pub use search::{Goal, Search, Stage};
pub use subject::{
    Bounds, Cell, Coverage, FamilyId, Judge, OptionPart, Point, Probe, Quantity, Shape, Subject,
};
pub use table::{Table, TableSummary};
