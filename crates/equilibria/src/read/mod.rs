//! Games as people type and save them.

mod inline;
mod number;

pub use inline::inline;
