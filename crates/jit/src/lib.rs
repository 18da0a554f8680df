//! Bytecode as machine code, through Cranelift. All of outplay's `unsafe` is in `native`.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod native;
mod translate;

pub use native::Native;
