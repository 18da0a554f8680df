//! How many positions have each outcome.

use outplay::CountQuery;
use pyo3::prelude::*;

use crate::custom::Varying;
use crate::fields;
use crate::solver::{Reading, Shown};
use crate::watch::Allowance;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct CountOptions {
    first: Vec<u64>,
    last: Vec<u64>,
    condition: Option<String>,
    summand: Option<String>,
    copies: Option<u64>,
    unordered: bool,
    modulus: Option<u64>,
}

/// Counts the positions of `source`.
#[pyfunction]
pub(crate) fn count<'py>(
    py: Python<'py>,
    source: Varying,
    reading: Reading,
    options: CountOptions,
    allowance: Allowance,
) -> PyResult<Shown<'py>> {
    let query = CountQuery::to(options.last).from(options.first).unordered(options.unordered);
    let query = options.condition.into_iter().fold(query, CountQuery::filter);
    let query = options.summand.into_iter().fold(query, CountQuery::sum);
    let query = options.copies.into_iter().fold(query, CountQuery::copies);
    let query = options.modulus.into_iter().fold(query, CountQuery::modulo);
    let count = source.ask(
        py,
        reading,
        allowance,
        |solver, source| solver.count(source, &query),
        |solver, family| solver.count_of(family, &query),
    )?;
    Ok((fields(py, &count)?, count.to_string()))
}
