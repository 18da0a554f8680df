//! Canonical forms.

use std::cmp::Ordering;
use std::path::PathBuf;

use outplay::{Player, Plot, Value};
use pyo3::prelude::*;

use crate::watch::{Allowance, Watch};
use crate::{bad_input, exception};

/// The most options that are listed. A nimber can have 2⁶⁴ of them.
const MOST_OPTIONS: usize = 1 << 20;

/// The canonical form inside an `outplay.Value`.
#[pyclass(frozen, eq, hash, from_py_object, module = "outplay._engine")]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Form(pub(crate) Value);

fn player(is_left: bool) -> Player {
    if is_left { Player::Left } else { Player::Right }
}

#[pymethods]
impl Form {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| text.parse()).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn from_options(py: Python<'_>, left: Vec<Self>, right: Vec<Self>) -> PyResult<Self> {
        let [left, right] = [left, right].map(|side| Vec::from_iter(side.into_iter().map(|f| f.0)));
        py.detach(|| Value::from_options(&left, &right)).map(Self).map_err(exception)
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn add(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        let watch = Watch::new(Allowance::default());
        watch.here(py, |limits| self.0.try_add(&other.0, &limits)).map(Self)
    }

    fn negative(&self) -> Self {
        Self(-&self.0)
    }

    /// The sign of the difference, or `None` if the two are confused.
    fn compare(&self, py: Python<'_>, other: &Self) -> PyResult<Option<i8>> {
        let watch = Watch::new(Allowance::default());
        let order = watch.here(py, |limits| self.0.try_compare(&other.0, &limits))?;
        Ok(order.map(|order: Ordering| order as i8))
    }

    fn outcome(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.outcome().to_string())
    }

    fn options(&self, is_left: bool) -> PyResult<Vec<Self>> {
        let options = self.0.options(player(is_left)).take(MOST_OPTIONS + 1).map(Self);
        Some(Vec::from_iter(options))
            .filter(|options| options.len() <= MOST_OPTIONS)
            .ok_or_else(|| bad_input(&format!("this value has more than {MOST_OPTIONS} options")))
    }

    fn is_number(&self) -> bool {
        self.0.is_number()
    }

    fn nimber(&self) -> Option<u64> {
        self.0.to_nimber()
    }

    fn stop(&self, py: Python<'_>, is_left: bool) -> Self {
        Self(py.detach(|| self.0.stop(player(is_left))))
    }

    fn mean(&self, py: Python<'_>) -> Self {
        Self(py.detach(|| self.0.mean()))
    }

    fn temperature(&self, py: Python<'_>) -> Self {
        Self(py.detach(|| self.0.temperature()))
    }

    fn birthday(&self) -> Self {
        Self(self.0.birthday())
    }

    fn atomic_weight(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        Ok(py.detach(|| self.0.atomic_weight()).map_err(exception)?.map(Self))
    }

    fn cool(&self, py: Python<'_>, tax: &Self) -> PyResult<Self> {
        py.detach(|| self.0.cool(&tax.0)).map(Self).map_err(exception)
    }

    fn plot(&self, py: Python<'_>, file: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.plot(&Plot::new(file)?)).map_err(exception)
    }
}
