//! The notation: parse, check, interpret.
//!
//! A source is parsed into a syntax tree (`syntax`), whose names and readings are resolved into a
//! smaller tree (`check`, [`ir`]). The [`Interpreter`] gives that tree its meaning, and is the
//! reference for every quicker way to run it.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod check;
mod interpret;
pub mod interval;
pub mod ir;
mod node;
mod regions;
mod rules;
mod sources;
mod syntax;
mod value;
mod write;

pub use check::{Checked, Question, Variable, Wanted, check};
pub use interpret::{
    Bounds, Coverage, Interpreter, Judge, Line, Oracle, Probe, Sampled, arithmetic,
    arithmetic_steps, naturals, sides,
};
pub use interval::Interval;
pub use node::Node;
pub use outplay_games::quoted;
pub use regions::RegionFinder;
pub use rules::{Rules, push_parts};
pub use sources::{Source, Sources};
pub use value::{Bulky, MAX_ITEMS, Nested, Value};

/// The bytes of the [`Sources`] that something was read from.
pub type Span = std::ops::Range<usize>;

/// How deep brackets and operators, and lists within lists, may nest.
pub const MAX_NESTING: usize = 1000;

/// How deep plain functions may call each other.
pub const MAX_CALLS: usize = 200_000;

/// Runs `step` of a recursion, on a new piece of stack if this one is nearly used up.
pub fn deeper<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 19, 1 << 23, step)
}
