//! Rules as machine code, through Cranelift.
//!
//! Every value is one 64-bit word: a number, a character, the place of a list in the
//! [`Machine`]'s arena, or a game as its Grundy value, so that a sum of games is an XOR. Types
//! follow from the arguments of the first position asked about.
//!
//! Compiled code reports no mistakes. Where the interpreter would find one, or would need more than
//! 64 bits, it gives up on that position, and the interpreter takes it over.
//!
//! A rule is compiled in two ways: to value one position, asking a search for its options
//! ([`search`]), or to fill a row of a dense table ([`fill`]).

mod counts;
mod emitter;
pub(crate) mod fill;
mod games;
mod line;
mod line_sets;
mod lists;
pub(crate) mod machine;
mod module;
mod numbers;
mod row;
pub(crate) mod search;
pub(crate) mod types;
mod window;

/// What a position's word says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Its Grundy value.
    Grundy,
    /// 1 if it is won in normal play, and else 0. One lost option settles that.
    Outcome,
    /// The same for misère play.
    Misere,
}

/// The rules use something that only the interpreter has.
#[derive(Debug)]
pub(crate) struct Unsupported;

type Emitted<T = types::Word> = Result<T, Unsupported>;
