//! The built-in games, a file each: their literal moves, and the theorem that skips them.
//!
//! To add one, write its [`Ruleset`](outplay_search::Ruleset), implement `Builtin` for it, and
//! give it a line in the [`CATALOGUE`].
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod amazons;
mod bash;
mod catalogue;
mod clobber;
mod coins;
mod components;
mod cram;
mod domineering;
mod graph;
mod grid;
mod hackenbush;
mod input;
mod konane;
mod lasker;
mod moore;
mod nim;
mod nogo;
mod painting;
mod staircase;
mod take_and_break;
mod toads_and_frogs;
mod toppling_dominoes;
mod words;
mod wythoff;

pub use catalogue::{CATALOGUE, ClosedForm, Entry, Family, Made, find};
pub use input::{Arg, DataFile, tree_parents};
pub use nim::nimbers;
pub use take_and_break::{heap_of, heaps_left, offer_moves, sequence_basis, sequence_of};
pub use words::{nearest, quoted};
