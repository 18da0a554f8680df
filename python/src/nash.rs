//! Games in strategic form, and their equilibria.

use std::path::PathBuf;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use outplay::{Error, GameLoader, Nash, StrategicGame};
use pyo3::prelude::*;

use crate::smooth::AnyGame;
use crate::watch::{Allowance, Watch};
use crate::{exception, fields};

/// A game whose payoffs are in the engine's hands.
#[pyclass(frozen, module = "outplay._engine")]
pub(crate) struct Strategic(pub(crate) StrategicGame);

/// The seed of a named game, and what the caller has said about a file.
#[derive(Default, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Loading {
    seed: u64,
    header: Option<bool>,
    index: Option<bool>,
    totals: Option<bool>,
    bimatrix: Option<bool>,
}

/// The rows of an array that is laid out row by row, borrowed from it.
fn rows<'a>(matrix: &'a PyReadonlyArray2<'_, f64>) -> PyResult<Vec<&'a [f64]>> {
    Ok(matrix.as_slice()?.chunks(matrix.shape()[1].max(1)).collect())
}

impl Strategic {
    fn loaded(
        py: Python<'_>,
        Loading { seed, header, index, totals, bimatrix }: Loading,
        allowance: Allowance,
        load: impl FnOnce(GameLoader) -> Result<StrategicGame, Error> + Send,
    ) -> PyResult<Self> {
        let loader = header.into_iter().fold(GameLoader::new().seed(seed), GameLoader::header);
        let loader = index.into_iter().fold(loader, GameLoader::index);
        let loader = totals.into_iter().fold(loader, GameLoader::totals);
        let loader = bimatrix.into_iter().fold(loader, GameLoader::bimatrix);
        let load = |limits| load(loader.limits(limits));
        Watch::new(allowance).aside(py, load).map(Self)
    }
}

#[pymethods]
impl Strategic {
    /// A name, a matrix typed inline, or a file.
    #[staticmethod]
    fn load(py: Python<'_>, argument: &str, how: Loading, allowance: Allowance) -> PyResult<Self> {
        Self::loaded(py, how, allowance, |loader| loader.load(argument))
    }

    #[staticmethod]
    fn file(py: Python<'_>, path: PathBuf, how: Loading, allowance: Allowance) -> PyResult<Self> {
        Self::loaded(py, how, allowance, |loader| loader.file(path))
    }

    /// What a file of any format would hold.
    #[staticmethod]
    fn read(py: Python<'_>, text: &str, allowance: Allowance) -> PyResult<Self> {
        Self::loaded(py, Loading::default(), allowance, |loader| {
            loader.read(text.as_bytes(), "the game").map(StrategicGame::without_read)
        })
    }

    #[staticmethod]
    fn zero_sum(matrix: PyReadonlyArray2<'_, f64>) -> PyResult<Self> {
        StrategicGame::zero_sum(&rows(&matrix)?).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn polymatrix(edges: Vec<([usize; 2], PyReadonlyArray2<'_, f64>)>) -> PyResult<Self> {
        let edges = edges.iter().map(|(players, matrix)| Ok((*players, rows(matrix)?)));
        let edges: Vec<_> = edges.collect::<PyResult<_>>()?;
        StrategicGame::polymatrix(&edges).map(Self).map_err(exception)
    }

    /// A row of `payoffs` for each player.
    #[staticmethod]
    fn table(actions: Vec<usize>, payoffs: PyReadonlyArray2<'_, f64>) -> PyResult<Self> {
        StrategicGame::table(&actions, &rows(&payoffs)?).map(Self).map_err(exception)
    }

    fn against(&self, other: &Self) -> PyResult<Self> {
        self.0.clone().against(other.0.clone()).map(Self).map_err(exception)
    }
}

/// Equilibria of `game`.
#[pyfunction]
pub(crate) fn nash<'py>(
    py: Python<'py>,
    game: AnyGame,
    all: bool,
    gap: Option<f64>,
    allowance: Allowance,
) -> PyResult<Bound<'py, PyAny>> {
    let found = game.run(
        py,
        &Watch::new(allowance),
        |game, limits| {
            gap.into_iter().fold(Nash::new().all(all), Nash::gap).limits(limits).solve(game)
        },
        |game, limits| Nash::new().limits(limits).solve_monotone(game),
    )?;
    fields(py, &found)
}

/// How far a `profile` in JSON is from equilibrium.
#[pyfunction]
pub(crate) fn check<'py>(
    py: Python<'py>,
    game: &Strategic,
    profile: &str,
) -> PyResult<Bound<'py, PyAny>> {
    fields(py, &py.detach(|| game.0.assess_json(profile)).map_err(exception)?)
}
