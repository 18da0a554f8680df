//! A user's rules as a game, and the methods that solve it.
//!
//! A [`Program`]'s definitions become one `ruleset`. Its `engine` solves a position by the heap
//! kernel where it can `recognise` the game, and else by compiled code, which also stands in as a
//! `proxy` in the other searches. The `oracle` solves the games that expressions ask about, and a
//! `family` of positions is what a search for patterns sees.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod engine;
mod family;
mod heaps;
mod oracle;
mod program;
mod proxy;
mod recognise;
mod ruleset;

pub use engine::{HeapKernel, Methods};
pub use family::{
    Families, HeapRange, Inputs, Numbers, arguments_above, changing_items, has_list,
    largest_argument, least_steps, longest_play,
};
pub use oracle::{Judge, NewJudge};
pub use outplay_compile::Executor;
pub use outplay_notation::{Node, Source, Sources, Value, Wanted};
pub use program::{Program, Setup};
