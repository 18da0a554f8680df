//! The notation: parse, check, interpret, compile.
//!
//! A source is parsed into a syntax tree (`syntax`), whose names and readings are resolved into a
//! smaller tree (`check`, `ir`). The interpreter (`interpret`) gives that tree its meaning, and a
//! user's definitions become one ruleset (`ruleset`). The `engine` solves its positions faster
//! where it can `recognise` the game or `compile` the rules.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod check;
mod compile;
mod engine;
mod family;
mod interpret;
mod ir;
mod node;
mod program;
mod recognise;
mod ruleset;
mod sources;
mod syntax;
mod value;

pub use engine::Executor;
pub use family::{Strands, largest_argument, least_steps};
pub use program::Program;
pub use sources::{Source, Sources};

/// The bytes of the [`Sources`] that something was read from.
type Span = std::ops::Range<usize>;

/// How deep brackets and operators, and lists within lists, may nest.
const MAX_NESTING: usize = 1000;

/// Runs `step` of a recursion, on a new piece of stack if this one is nearly used up.
fn deeper<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 19, 1 << 23, step)
}
