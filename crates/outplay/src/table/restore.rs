//! A table from its cells, for callers that keep those in a form of their own.

use super::{Axis, Cells, Table};
use crate::Error;

impl Table {
    /// The table of `position` that has these `cells` over `axes`, each a name, a first value and
    /// a last one. It shows as a list if `losing` says so.
    #[doc(hidden)]
    pub fn restore(
        position: String,
        axes: Vec<(String, u64, u64)>,
        cells: Cells,
        proved: bool,
        losing: bool,
    ) -> Result<Self, Error> {
        let count = match &cells {
            Cells::Grundy(cells) => cells.len(),
            Cells::Value(cells) | Cells::Heat(_, cells) => cells.len(),
            Cells::Outcome(cells) => cells.len(),
            Cells::Number(cells) | Cells::Score(cells) => cells.len(),
        };
        let size = axes.iter().try_fold(1u64, |size, (_, from, to)| {
            size.checked_mul(to.checked_sub(*from)?.checked_add(1)?)
        });
        if size != Some(count as u64) {
            return Err(Error::input(format!("{count} cells do not fill the table's axes")));
        }
        let axes = axes.into_iter().map(|(name, from, to)| Axis { name, from, to }).collect();
        Ok(Self {
            position,
            read: Vec::new(),
            axes,
            cells,
            proved,
            first_error: None,
            lists_losing: losing,
        })
    }
}
