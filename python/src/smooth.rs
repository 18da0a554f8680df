//! Games that are given by a gradient function in Python.

use numpy::{PyArray1, PyReadonlyArray1};
use outplay::{Error, Limits, SmoothGame, StrategicGame, StrategySet};
use pyo3::prelude::*;

use crate::nash::Strategic;
use crate::watch::{Allowance, Watch};

/// The number of actions of a simplex, or the bounds of each coordinate of a box.
#[derive(FromPyObject)]
pub(crate) enum Set {
    Simplex(usize),
    Box(Vec<(f64, f64)>),
}

impl From<&Set> for StrategySet {
    fn from(set: &Set) -> Self {
        match set {
            Set::Simplex(actions) => Self::Simplex(*actions),
            Set::Box(bounds) => Self::Box(bounds.iter().map(|&(low, high)| low..=high).collect()),
        }
    }
}

/// Payoffs, or the players' sets with a function from a flat profile to its flat gradients.
#[derive(FromPyObject)]
pub(crate) enum AnyGame {
    Strategic(Py<Strategic>),
    Smooth(Vec<Set>, Py<PyAny>),
}

impl AnyGame {
    /// Does the work that suits the game. A function in Python is called from this thread alone.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        watch: &Watch,
        strategic: impl FnOnce(&StrategicGame, Limits) -> Result<T, Error> + Send,
        smooth: impl FnOnce(&Callback<'_>, Limits) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self {
            Self::Strategic(game) => watch.aside(py, |limits| strategic(&game.get().0, limits)),
            Self::Smooth(sets, function) => watch
                .here(py, |limits| smooth(&Callback { sets, function, watch }, limits.threads(1))),
        }
    }
}

pub(crate) struct Callback<'a> {
    sets: &'a [Set],
    function: &'a Py<PyAny>,
    watch: &'a Watch,
}

impl SmoothGame for Callback<'_> {
    fn strategy_sets(&self) -> Vec<StrategySet> {
        self.sets.iter().map(StrategySet::from).collect()
    }

    fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
        // After an exception the work goes on with zeros, until it sees that it is cancelled.
        gradients.fill(0.0);
        self.watch.call(|py| {
            let given = self.function.bind(py).call1((PyArray1::from_slice(py, profile),))?;
            gradients.copy_from_slice(given.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?);
            Ok(())
        });
    }
}

/// How far `strategies` are from an equilibrium of `game`.
#[pyfunction]
pub(crate) fn gap(py: Python<'_>, game: AnyGame, strategies: Vec<Vec<f64>>) -> PyResult<f64> {
    game.run(
        py,
        &Watch::new(Allowance::default()),
        |game, _| outplay::gap(game, &strategies),
        |game, _| outplay::gap(game, &strategies),
    )
}
