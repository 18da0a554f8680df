//! Formulas for positions that no table can hold: lists, strings and trees, with integers beside them.
//!
//! A [`Search`] takes the `shape` of an example, and solves a `sample` of small inputs of that shape.
//! The `finders` write formulas for it in the notation, most of them by a `fit` of the terms in a
//! `bank`. The interpreter runs each `formula`, so what is printed is what was tested. One that gives
//! every solved position, and passes a `check` against the rules far away, is a [`Conjecture`].
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod bank;
mod check;
mod code;
mod conjecture;
mod finders;
mod fit;
mod formula;
mod sample;
mod search;
mod shape;
mod subject;
mod text;

pub use conjecture::Conjecture;
pub use search::{Example, Search};
pub use subject::{About, Choice, Input, PlainMove, Quantity, Subject};
