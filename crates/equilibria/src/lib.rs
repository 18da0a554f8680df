//! Games in strategic form, their files, learners and solvers.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod error;
pub mod game;
pub mod read;

pub use error::{Failure, Invalid};
