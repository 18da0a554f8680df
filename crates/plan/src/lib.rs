//! Every choice of method, made from counted steps.
//!
//! A [`Planner`] solves a position, fills a table, counts or looks for a pattern. It tries the
//! methods in one fixed order, each under an allowance from the [`POLICY`], and records what it [`Tried`].
//! The source and the options alone decide what it does.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod count;
mod family;
mod formulas;
mod judge;
mod patterns;
mod planner;
mod policy;
mod predicted;
mod race;
mod range;
mod survey;
mod table;
mod tried;

pub use count::{Copies, Counted, Counting, OfAxes};
pub use family::Family;
pub use judge::setup;
pub use planner::Planner;
pub use policy::{POLICY, Policy};
pub use survey::{MOST_KEPT, Sampled, Sampling, Surveyed};
pub use table::{Cells, Filled, MAX_PRINTED};
pub use tried::{Ending, Method, Tried};
