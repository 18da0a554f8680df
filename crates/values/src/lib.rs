//! Nimbers, dyadic numbers, canonical forms and thermographs. It knows no game.
//!
//! A solver works on [`Id`]s in its own [`Arena`], and hands out owned [`Value`]s. The theory is
//! that of Conway's *On Numbers and Games*, in the notation of Siegel's *Combinatorial Game Theory*.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod arena;
mod dyadic;
mod lead;
mod nim_factors;
mod nim_field;
mod nus;
mod parse;
mod player;
pub mod primes;
mod text;
mod thermograph;
mod value;

pub use arena::{Arena, Id};
pub use dyadic::Dyadic;
pub use lead::Lead;
pub use nim_factors::lowering_changes;
pub use nim_field::{nim_inverse, nim_product};
pub use nus::Nus;
pub use player::{ByPlayer, Player};
pub use thermograph::Thermograph;
pub use value::Value;
