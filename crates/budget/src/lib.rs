//! Limits, progress, cancellation, and why a run stopped.
//!
//! A caller states its [`Limits`]. One run turns them into a [`Budget`], which every long
//! computation is handed and which ends it with a [`Stop`].
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod budget;
mod limits;
mod memory;
mod meter;
mod stop;

pub use budget::Budget;
pub use limits::{Cancel, Limits, Progress};
pub use memory::{Bytes, Claim};
pub use meter::Meter;
pub use stop::Stop;
