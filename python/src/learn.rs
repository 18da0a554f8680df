//! Comparisons of learners, and one learner for the caller's own loop.

use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1};
use outplay::{Comparison, LearnerBuilder, Learning, Plot};
use pyo3::prelude::*;
use pythonize::{Depythonizer, depythonize};
use serde::de::DeserializeOwned;

use crate::smooth::{AnyGame, Set};
use crate::watch::{Allowance, Watch};
use crate::{bad_input, exception, fields};

/// The setting `name`, which the dictionary `settings` holds as a list.
fn setting<T: DeserializeOwned>(settings: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<T>> {
    depythonize(&settings.get_item(name)?).map_err(|error| {
        let reason = error.to_string();
        bad_input(&match reason.split_once("unknown variant") {
            Some((_, rest)) => format!("unknown {name}{rest}"),
            None => format!("{name}: {reason}"),
        })
    })
}

/// Where play starts: at these strategies, or at uniform ones for `True`.
#[derive(FromPyObject)]
pub(crate) enum Start {
    At(Vec<Vec<f64>>),
    Uniform(bool),
}

/// Lets the players of `game` learn, and gives the state of the comparison and its warnings.
#[pyfunction]
pub(crate) fn learn<'py>(
    game: AnyGame,
    settings: &Bound<'py, PyAny>,
    plan: (Option<u64>, u64, u64, bool),
    start: Option<Start>,
    allowance: Allowance,
) -> PyResult<(Bound<'py, PyAny>, Vec<String>)> {
    let (steps, trials, seed, paths) = plan;
    let learning = Learning::new()
        .algorithms(setting(settings, "algorithm")?)
        .updates(setting(settings, "update")?)
        .regularizers(setting(settings, "regularizer")?)
        .divergences(setting(settings, "divergence")?)
        .orders(setting(settings, "order")?)
        .rates(setting(settings, "rate")?)
        .strengths(setting(settings, "strength")?)
        .intervals(setting(settings, "interval")?)
        .schedules(setting(settings, "schedule")?)
        .noises(setting(settings, "noise")?)
        .feedbacks(setting(settings, "feedback")?)
        .alternations(setting(settings, "alternate")?)
        .averages(setting(settings, "average")?)
        .trials(trials)
        .seed(seed)
        .paths(paths);
    let learning = steps.into_iter().fold(learning, Learning::steps);
    let learning = match start {
        Some(Start::At(strategies)) => learning.start(&strategies),
        Some(Start::Uniform(true)) => learning.start_uniform(),
        _ => learning,
    };
    let comparison = game.run(
        settings.py(),
        &Watch::new(allowance),
        |game, limits| learning.clone().limits(limits).run(game),
        |game, limits| learning.clone().limits(limits).run_custom(game),
    )?;
    Ok((fields(settings.py(), &comparison.state())?, comparison.warnings()))
}

/// The traces of the comparison that has this `state`, as CSV.
#[pyfunction]
pub(crate) fn comparison_csv(state: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(Comparison::restore(&mut Depythonizer::from_object(state))?.csv())
}

/// Draws the gaps, or else the paths, of the comparison that has this `state`.
#[pyfunction]
pub(crate) fn plot_comparison(
    state: &Bound<'_, PyAny>,
    paths: bool,
    file: PathBuf,
) -> PyResult<()> {
    let comparison = Comparison::restore(&mut Depythonizer::from_object(state))?;
    let draw = if paths { Comparison::plot_paths } else { Comparison::plot };
    state.py().detach(|| draw(&comparison, &Plot::new(file)?)).map_err(exception)
}

/// The state inside an `outplay.Learner`.
#[pyclass(module = "outplay._engine")]
pub(crate) struct Learner(outplay::Learner);

/// What a learner is built for: a set of strategies, or a player of a game.
#[derive(FromPyObject)]
enum Seat {
    Player(AnyGame, usize),
    Alone(Set),
}

/// `builder` with the setting `name`, if it is given.
fn with<T: DeserializeOwned>(
    builder: LearnerBuilder,
    (settings, name): (&Bound<'_, PyAny>, &str),
    set: fn(LearnerBuilder, T) -> LearnerBuilder,
) -> PyResult<LearnerBuilder> {
    Ok(setting(settings, name)?.into_iter().fold(builder, set))
}

#[pymethods]
impl Learner {
    #[new]
    fn new(seat: Seat, settings: &Bound<'_, PyAny>, start: Option<Vec<f64>>) -> PyResult<Self> {
        let mut builder = start.iter().fold(LearnerBuilder::default(), |it, start| it.start(start));
        macro_rules! set {
            ($($name:ident),*) => {
                $(builder = with(builder, (settings, stringify!($name)), LearnerBuilder::$name)?;)*
            };
        }
        set!(algorithm, update, regularizer, divergence, order, rate, strength, interval);
        set!(schedule, noise, smoothness);
        let learner = match seat {
            Seat::Alone(set) => builder.build((&set).into()).map_err(exception),
            Seat::Player(game, player) => game.run(
                settings.py(),
                &Watch::new(Allowance::default()),
                |game, _| builder.build_for(game, player),
                |game, _| builder.build_for(game, player),
            ),
        };
        learner.map(Self)
    }

    #[staticmethod]
    fn restore(state: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self(depythonize(state)?))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fields(py, &self.0)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        gradient: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(PyArray1::from_slice(py, self.0.step(gradient.as_slice()?).map_err(exception)?))
    }

    fn strategy<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, self.0.strategy())
    }

    fn steps(&self) -> u64 {
        self.0.steps()
    }

    fn settings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fields(py, self.0.settings())
    }

    fn slingshot<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray1<f64>>> {
        self.0.slingshot().map(|strategy| PyArray1::from_slice(py, strategy))
    }

    fn set_slingshot(&mut self, strategy: Vec<f64>) -> PyResult<()> {
        self.0.set_slingshot(&strategy).map_err(exception)
    }
}
