//! The one way from the bytes of a file to a table of cells, which heaps, edges and matrices share.
//!
//! [`read_text`] gives the text. A [`Reader`] cuts it into a [`Table`], and finds the [`Body`] among
//! its titles and notes. Whoever reads the body tells the reader what it skips, and has it
//! [settle](Reader::settle) whatever can be read in two ways. Every cell is a slice of the text, so
//! a mistake carries the bytes at fault.
//!
//! This crate is internal to `outplay`: only what that crate exports is promised.

mod body;
mod delimiter;
mod formats;
mod layout;
mod number;
mod paste;
mod reader;
mod table;
mod text;

pub use body::{Body, Titles, filled};
pub use layout::{Layout, Question};
pub use number::{
    Mark, Number, counts_up, in_ascii, integer, is_missing, is_numeral, is_numeric, pair,
};
pub use paste::{call, unassigned, unwrapped};
pub use reader::{Reader, counted, shown};
pub use table::{Row, SPACE, Table};
pub use text::{Text, open, read_text, valid_text};
