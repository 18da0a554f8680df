//! Games in strategic form, their files, learners and solvers.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

pub mod game;
pub mod learn;
pub mod read;
pub mod smooth;
pub mod solve;
mod threads;

use outplay_base::Error;
