//! Counted work, limits, progress, and the one error type.
//!
//! A caller states its [`Limits`]. One run turns them into a [`Budget`], on which every long
//! computation counts its [`Steps`]. Choices are made from that count alone. The clock, a
//! cancellation or a lack of memory can only end the run, with an [`Error`].
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod allowance;
mod budget;
mod clock;
mod error;
mod excerpt;
mod limits;
mod lock;
mod memory;
mod meter;
mod printable;
mod setting;
mod standing;

pub use allowance::{Allowance, Attempt, BILLION, MILLION, Steps};
pub use budget::Budget;
pub use error::{Cause, Error, ErrorKind};
pub use limits::{Cancel, Limits, Progress};
pub use lock::lock;
pub use memory::{Bytes, Claim};
pub use meter::{Meter, Task};
pub use printable::printable;
pub use setting::{Interface, Setting};
pub use standing::Outlook;
