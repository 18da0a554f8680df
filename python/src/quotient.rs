//! The misère quotient of a heap game.

use pyo3::prelude::*;

use crate::custom::Varying;
use crate::fields;
use crate::solver::{Reading, Shown};
use crate::watch::Allowance;

/// The quotient of the heaps of `game` up to the `last`.
#[pyfunction]
pub(crate) fn quotient<'py>(
    py: Python<'py>,
    game: Varying,
    reading: Reading,
    last: Option<u64>,
    allowance: Allowance,
) -> PyResult<Shown<'py>> {
    let found = game.ask(
        py,
        reading,
        allowance,
        |solver, game| solver.quotient(game, last),
        |solver, family| solver.quotient_of(family, last),
    )?;
    Ok((fields(py, &found)?, found.to_string()))
}
