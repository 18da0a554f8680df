//! Rules as bytecode, and the searches and tables that run it.
//!
//! A rule is lowered (`lower`) to code on 64-bit words (`word`, `heap`), which a `machine` runs.
//! That code lists the options of a [`Key`] (`moves`) for a memoised `search`, which watches the
//! positions that it meets and turns to a dense `table` where they fill one. Whatever the code gives
//! up on, the interpreter does for that one position.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod compiled;
mod heap;
mod key;
mod lower;
mod machine;
mod moves;
mod search;
mod site;
mod table;
mod word;
mod zeroed;

pub use compiled::Compiled;
pub use key::Key;
pub use search::Forecast;

/// What runs the bytecode. The answers and the counts of steps are the same for the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Executor {
    /// The portable executor, and then machine code once that pays, if there can be any.
    Tiered,
    /// The portable executor alone.
    Portable,
    /// Machine code from the start, if there can be any.
    Native,
}
