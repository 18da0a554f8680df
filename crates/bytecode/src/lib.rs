//! The register code that rules compile to, and its portable executor.
//!
//! Every value is one 64-bit integer. A [`Function`] reads and writes three regions of [`Memory`],
//! calls other functions, and asks its [`Host`] for all else. An index wraps round in its region,
//! no operation traps and calls nest to a given depth, so any code is safe to run, and means the
//! same to every executor.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod builder;
mod code;
mod memory;
mod portable;

pub use builder::{Aside, Blank, Builder};
pub use code::{Binary, Function, Instruction, Label, Operand, Register, TOO_DEEP, Test, Unary};
pub use memory::{HELPERS, Host, Memory, Region, Sizes};
pub use portable::Portable;
