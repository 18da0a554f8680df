//! `solve`, `solve_each`, `pattern` and `games`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use outplay::{Automaton, Error, Interface, Language, PatternQuery, Plot, Solver};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::custom::{self, Varying};
use crate::watch::{Allowance, Watch};
use crate::{exception, fields};

/// A result's fields, and its text as the command prints it.
pub(crate) type Shown<'py> = (Bound<'py, PyAny>, String);

/// How a source is read and played.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Reading {
    rules: Vec<PathBuf>,
    misere: bool,
    allow_read: bool,
    header: Option<bool>,
    index: Option<bool>,
    totals: Option<bool>,
    proved_only: Option<bool>,
}

impl Reading {
    pub(crate) fn solver(self) -> Result<Solver, Error> {
        let solver = Solver::new().misere(self.misere).allow_read(self.allow_read);
        let solver = self.header.into_iter().fold(solver, Solver::header);
        let solver = self.index.into_iter().fold(solver, Solver::index);
        let solver = self.totals.into_iter().fold(solver, Solver::totals);
        let solver = self.proved_only.into_iter().fold(solver, Solver::proved_only);
        self.rules.iter().try_fold(solver, Solver::rules_file)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct SolveOptions {
    anti_sg: bool,
    max_moves: u64,
    outcome_only: bool,
    length: bool,
    explain: bool,
}

impl SolveOptions {
    fn solver(self, reading: Reading) -> PyResult<Solver> {
        Ok((reading.solver().map_err(exception)?)
            .anti_sg(self.anti_sg)
            .max_moves(self.max_moves.try_into().unwrap_or(usize::MAX))
            .outcome_only(self.outcome_only)
            .length(self.length)
            .explain(self.explain))
    }
}

/// Solves a source, or the terms of a sum of games that are written in Python.
#[pyfunction]
pub(crate) fn solve<'py>(
    position: &Bound<'py, PyAny>,
    reading: Reading,
    options: SolveOptions,
    allowance: Allowance,
) -> PyResult<Shown<'py>> {
    let (py, watch) = (position.py(), Watch::new(allowance));
    let solver = options.solver(reading)?;
    let answer = if let Ok(source) = position.cast::<PyString>() {
        let source = source.to_str()?;
        watch.here(py, |limits| solver.limits(limits).solve(source))?
    } else {
        let position = custom::position(position, &watch)?;
        watch.here(py, |limits| solver.limits(limits).solve_position(&position))?
    };
    Ok((fields(py, &answer)?, answer.to_string()))
}

/// The library's batch, which keeps its tables from one source to the next.
#[pyclass(frozen, module = "outplay._engine")]
pub(crate) struct Batch {
    batch: Mutex<outplay::Batch>,
    watch: Watch,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        py: Python<'_>,
        reading: Reading,
        options: SolveOptions,
        allowance: Allowance,
    ) -> PyResult<Self> {
        let (solver, watch) = (options.solver(reading)?, Watch::new(allowance));
        let batch = watch.here(py, |limits| Ok(solver.limits(limits).batch()))?;
        Ok(Self { batch: Mutex::new(batch), watch })
    }

    fn solve<'py>(&self, py: Python<'py>, source: &str) -> PyResult<Shown<'py>> {
        let batch = || self.batch.lock().unwrap_or_else(PoisonError::into_inner);
        let answer = self.watch.here(py, |_| batch().solve(source))?;
        Ok((fields(py, &answer)?, answer.to_string()))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PatternOptions {
    to: Option<u64>,
    checkpoint: Option<PathBuf>,
    like: Vec<String>,
    condition: Option<String>,
    emit: Option<String>,
    explain: bool,
}

/// Looks for the pattern in the values of `source`, and writes its code if that is wanted.
#[pyfunction]
pub(crate) fn pattern<'py>(
    py: Python<'py>,
    source: Varying,
    reading: Reading,
    options: PatternOptions,
    allowance: Allowance,
) -> PyResult<(Shown<'py>, Option<String>)> {
    let query = options.to.into_iter().fold(PatternQuery::new(), PatternQuery::to);
    let query = options.checkpoint.into_iter().fold(query, PatternQuery::checkpoint);
    let query = options.like.into_iter().fold(query, PatternQuery::like);
    let query = options.condition.into_iter().fold(query, PatternQuery::filter);
    let survey = source.ask(
        py,
        reading,
        allowance,
        |solver, source| solver.explain(options.explain).pattern(source, &query),
        |solver, family| solver.explain(options.explain).pattern_of(family, &query),
    )?;
    let language = options.emit.map(|name| match name.as_str() {
        "cpp" => Language::Cpp,
        "python" => Language::Python,
        _ => Language::Rust,
    });
    let code = language.map(|language| survey.emit(language)).transpose().map_err(exception)?;
    Ok(((fields(py, &survey)?, survey.spelled_for(Interface::Python).to_string()), code))
}

/// Draws the automaton that has these `fields`.
#[pyfunction]
pub(crate) fn plot_automaton(fields: &Bound<'_, PyAny>, file: PathBuf) -> PyResult<()> {
    let automaton: Automaton = pythonize::depythonize(fields)?;
    fields.py().detach(|| automaton.plot(&Plot::new(file)?)).map_err(exception)
}

/// The built-in game of this name, or else all of them.
#[pyfunction]
pub(crate) fn games<'py>(py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
    match name {
        Some(name) => fields(py, &outplay::game(name).map_err(exception)?),
        None => fields(py, &Vec::from_iter(outplay::games())),
    }
}
