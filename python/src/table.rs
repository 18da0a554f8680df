//! Tables as numpy arrays, and back again for their text and their plots.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use outplay::{Cells, Heat, Outcome, Plot, TableQuery};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::custom::Varying;
use crate::solver::Reading;
use crate::value::Form;
use crate::watch::Allowance;
use crate::{bad_input, exception, fields};

/// Each outcome with its letter's code, as an array of strings holds it.
const LETTERS: [(Outcome, char); 5] =
    [(Outcome::N, 'N'), (Outcome::P, 'P'), (Outcome::L, 'L'), (Outcome::R, 'R'), (Outcome::D, 'D')];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct TableOptions {
    first: Vec<u64>,
    last: Vec<u64>,
    outcomes: bool,
    of: Option<String>,
}

/// The heat that a table's `of` names, if it names one.
fn heat(of: &str) -> Option<Heat> {
    [("temperature", Heat::Temperature), ("mean", Heat::Mean)]
        .into_iter()
        .find(|(name, _)| *name == of)
        .map(|(_, heat)| heat)
}

/// Tabulates `source`. Its `cells` are flat, and `empty` marks the failed ones if there are any.
#[pyfunction]
pub(crate) fn table<'py>(
    py: Python<'py>,
    source: Varying,
    reading: Reading,
    options: TableOptions,
    allowance: Allowance,
) -> PyResult<Bound<'py, PyDict>> {
    let query = TableQuery::to(options.last).from(options.first).outcomes(options.outcomes);
    let query = options.of.as_deref().and_then(heat).into_iter().fold(query, TableQuery::of);
    let table = source.ask(
        py,
        reading,
        allowance,
        |solver, source| solver.table(source, &query),
        |solver, family| solver.table_of(family, &query),
    )?;
    let result = PyDict::new(py);
    result.set_item("position", &table.position)?;
    result.set_item("read", &table.read)?;
    result.set_item("axes", fields(py, &table.axes)?)?;
    result.set_item("of", table.of())?;
    result.set_item("proved", table.proved)?;
    result.set_item("first_error", table.first_error.map(exception))?;
    let (empty, cells) = match table.cells {
        Cells::Grundy(cells) => {
            let empty = empty(&cells);
            let numbers = Vec::from_iter(cells.into_iter().map(Option::unwrap_or_default));
            (empty, numbers.into_pyarray(py).into_any())
        }
        Cells::Outcome(cells) => {
            let letter = |cell: &Option<Outcome>| LETTERS.iter().find(|(o, _)| Some(*o) == *cell);
            let codes = cells.iter().map(|cell| letter(cell).map_or(0, |&(_, c)| u32::from(c)));
            (empty(&cells), PyArray1::from_iter(py, codes).into_any())
        }
        Cells::Value(cells) | Cells::Heat(_, cells) => {
            let forms = cells.iter().map(|cell| Form(cell.clone().unwrap_or_default()));
            (empty(&cells), Vec::from_iter(forms).into_pyobject(py)?)
        }
        Cells::Number(cells) | Cells::Score(cells) => (empty(&cells), numbers(py, &cells)?),
        _ => return Err(bad_input("this kind of table has no form in Python")),
    };
    result.set_item("cells", cells)?;
    result.set_item("empty", empty.map(|empty| empty.into_pyarray(py)))?;
    Ok(result)
}

/// An array of `int64` if all `cells` fit in that, and else a list of Python's integers.
fn numbers<'py>(py: Python<'py>, cells: &[Option<i128>]) -> PyResult<Bound<'py, PyAny>> {
    let all = cells.iter().map(|cell| cell.unwrap_or_default());
    match all.clone().map(i64::try_from).collect::<Result<Vec<_>, _>>() {
        Ok(narrow) => Ok(narrow.into_pyarray(py).into_any()),
        Err(_) => Vec::from_iter(all).into_pyobject(py),
    }
}

fn empty<T>(cells: &[Option<T>]) -> Option<Vec<bool>> {
    cells.iter().any(Option::is_none).then(|| cells.iter().map(Option::is_none).collect())
}

/// The `cells` that [`table`] gives.
#[derive(FromPyObject)]
enum Flat<'py> {
    Grundy(PyReadonlyArray1<'py, u64>),
    Outcome(PyReadonlyArray1<'py, u32>),
    Number(PyReadonlyArray1<'py, i64>),
    Value(Vec<Form>),
    WideNumber(Vec<i128>),
}

/// A table that is put together again from its arrays.
#[pyclass(frozen, module = "outplay._engine")]
pub(crate) struct Table(outplay::Table);

#[pymethods]
impl Table {
    #[new]
    fn new(
        about: (String, Vec<(String, u64, u64)>, bool, bool),
        of: &str,
        cells: Flat<'_>,
        empty: PyReadonlyArray1<'_, bool>,
    ) -> PyResult<Self> {
        fn kept<T>(cells: impl Iterator<Item = Option<T>>, empty: &[bool]) -> Vec<Option<T>> {
            cells.zip(empty).map(|(cell, &is_empty)| cell.filter(|_| !is_empty)).collect()
        }
        let outcome = |&code| LETTERS.iter().find(|(_, c)| u32::from(*c) == code).map(|&(o, _)| o);
        let (empty, (position, axes, proved, losing)) = (empty.as_slice()?, about);
        let cells = match cells {
            Flat::Grundy(all) => {
                Cells::Grundy(kept(all.as_slice()?.iter().copied().map(Some), empty))
            }
            Flat::Outcome(all) => Cells::Outcome(kept(all.as_slice()?.iter().map(outcome), empty)),
            Flat::Value(all) => Cells::Value(kept(all.into_iter().map(|form| Some(form.0)), empty)),
            Flat::Number(all) => {
                Cells::Number(kept(all.as_slice()?.iter().map(|&n| Some(n.into())), empty))
            }
            Flat::WideNumber(all) => Cells::Number(kept(all.into_iter().map(Some), empty)),
        };
        let cells = match cells {
            Cells::Number(scores) if of == "score" => Cells::Score(scores),
            Cells::Value(values) if let Some(heat) = heat(of) => Cells::Heat(heat, values),
            cells => cells,
        };
        outplay::Table::restore(position, axes, cells, proved, losing).map(Self).map_err(exception)
    }

    fn text(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_string())
    }

    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fields(py, &self.0)
    }

    /// The coordinates of the losing positions, one after another.
    fn losing<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        py.detach(|| Vec::from_iter(self.0.losing().flatten())).into_pyarray(py)
    }

    fn plot(&self, py: Python<'_>, file: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.plot(&Plot::new(file)?)).map_err(exception)
    }
}
