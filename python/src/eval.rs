//! The value of any expression.

use outplay::Item;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::solver::Reading;
use crate::value::Form;
use crate::watch::{Allowance, Watch};
use crate::{bad_input, exception};

/// The value of the expression that `source` ends in, and whether it is proved.
#[pyfunction]
pub(crate) fn eval<'py>(
    py: Python<'py>,
    source: &str,
    reading: Reading,
    allowance: Allowance,
) -> PyResult<(Bound<'py, PyAny>, bool)> {
    let solver = reading.solver().map_err(exception)?;
    let found = Watch::new(allowance).here(py, |limits| solver.limits(limits).eval(source))?;
    Ok((object(py, found.value)?, found.proved))
}

/// `item` as an integer, a string, a `Value` or a list of such.
fn object(py: Python<'_>, item: Item) -> PyResult<Bound<'_, PyAny>> {
    match item {
        Item::Number(number) => number.into_bound_py_any(py),
        Item::Text(text) => text.into_bound_py_any(py),
        Item::Game(value) => py.import("outplay._value")?.call_method1("wrapped", (Form(value),)),
        Item::List(items) => {
            let objects = items.into_iter().map(|item| object(py, item));
            objects.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        _ => Err(bad_input("this kind of value has no form in Python")),
    }
}
