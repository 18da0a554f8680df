//! Games as people type and save them.
//!
//! A mistake in a text carries the bytes at fault. Where a text has two readings that give
//! different games, neither is chosen: the error says how to write each.

mod cells;
mod encoding;
mod json;
mod layout;
mod lists;
mod nfg;
mod npy;
mod number;
mod records;

use std::ops::Range;

pub use encoding::decode;
pub use json::profile;
pub use npy::{NPY_MAGIC, npy};
use outplay_base::Budget;

use crate::Error;
use crate::game::Game;

/// A matrix typed on the command line: `1 -1; -1 1`, `(3, 3) (0, 5); (5, 0) (1, 1)`, or JSON.
pub fn inline(text: &str) -> Result<Game, Error> {
    match text.trim_start().chars().next() {
        Some('{') => json::game(text),
        Some('[') => cells::game(text, &lists::rows(text, text)?, cells::Commas::Never),
        _ => cells::game(text, &records::inline(text, text)?, cells::Commas::Never),
    }
}

/// The game in a text file, whose format is told from how it begins.
pub fn text_file(text: &str, budget: &Budget) -> Result<Game, Error> {
    // A cell of two bytes becomes a slice and a float.
    let cells = text.bytes().filter(|c| b",; \t\n|".contains(c)).count();
    let _claim = budget.reserve("the file", (text.len() + 32 * cells) as u64)?;
    let start = text.trim_start();
    let is_list = start.strip_prefix('[').is_some_and(|_| start.trim_end().ends_with(']'));
    if start.split_whitespace().next() == Some("NFG") {
        nfg::game(text, budget)
    } else if let Some(at) = text.find("NFG 1 R").or_else(|| text.find("NFG 1 D")) {
        let error = Error::input("a Gambit file begins here, and there is text before it");
        Err(error.at(at..at + "NFG".len()).with_help("delete that text"))
    } else if start.starts_with("EFG ") {
        Err(Error::input("this is a game in extensive form, and only strategic forms are read")
            .with_help("convert it to .nfg with Gambit"))
    } else if start.starts_with('{') || is_list {
        Ok(inline(text)?)
    } else {
        Ok(layout::game(text)?)
    }
}

/// Where `part`, a slice of `text`, lies in it.
fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
