//! Nimbers, dyadic numbers, canonical forms and thermographs. It knows no game.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod nim_field;
mod player;

pub use nim_field::{nim_inverse, nim_product};
pub use player::{ByPlayer, Player};
