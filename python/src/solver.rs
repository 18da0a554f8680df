//! `solve`, `pattern` and `games`.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use outplay::{Error, Language, PatternQuery, Solver};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::watch::{Allowance, Watch};
use crate::{custom, exception, fields};

/// A result's fields, and its text as the command prints it.
type Shown<'py> = (Bound<'py, PyAny>, String);

/// How a source is read and played: the rule files, `misere`, `allow_read` and `header`.
#[derive(FromPyObject)]
pub(crate) struct Reading(Vec<PathBuf>, bool, bool, Option<bool>);

impl Reading {
    pub(crate) fn solver(self) -> Result<Solver, Error> {
        let Self(rules, misere, allow_read, header) = self;
        let solver = Solver::new().misere(misere).allow_read(allow_read);
        rules.iter().try_fold(header.into_iter().fold(solver, Solver::header), Solver::rules_file)
    }
}

/// `anti_sg`, `max_moves`, `outcome_only`, `explain` and `proved_only`.
#[derive(FromPyObject)]
pub(crate) struct Asking(bool, u64, bool, bool, bool);

/// Solves a source, or the terms of a sum of games that are written in Python.
#[pyfunction]
pub(crate) fn solve<'py>(
    position: &Bound<'py, PyAny>,
    reading: Reading,
    asking: Asking,
    allowance: Allowance,
) -> PyResult<Shown<'py>> {
    let (py, watch) = (position.py(), Watch::new(allowance));
    let Asking(anti_sg, max_moves, outcome_only, explain, proved_only) = asking;
    let solver = (reading.solver().map_err(exception)?)
        .anti_sg(anti_sg)
        .max_moves(max_moves.try_into().unwrap_or(usize::MAX))
        .outcome_only(outcome_only)
        .explain(explain)
        .proved_only(proved_only);
    let answer = if let Ok(source) = position.cast::<PyString>() {
        let source = source.to_str()?;
        watch.here(py, |limits| solver.limits(limits).solve(source))?
    } else {
        let position = custom::position(position, &watch)?;
        watch.here(py, |limits| solver.limits(limits).solve_position(&position))?
    };
    Ok((fields(py, &answer)?, answer.to_string()))
}

/// The seconds that so many `calls` of the library's own `solve` take, for the benchmark.
#[pyfunction]
pub(crate) fn time_solve(source: &str, calls: u32) -> PyResult<f64> {
    let started = Instant::now();
    for _ in 0..calls {
        black_box(outplay::solve(black_box(source)).map_err(exception)?);
    }
    Ok(started.elapsed().as_secs_f64())
}

/// `to`, `checkpoint`, and the place of `emit` among C++, Python and Rust.
#[derive(FromPyObject)]
pub(crate) struct Looking(Option<u64>, Option<PathBuf>, Option<usize>);

/// Looks for the pattern in the values of `source`, and writes its code if that is wanted.
#[pyfunction]
pub(crate) fn pattern<'py>(
    py: Python<'py>,
    source: &str,
    reading: Reading,
    looking: Looking,
    allowance: Allowance,
) -> PyResult<(Shown<'py>, Option<String>)> {
    let Looking(to, checkpoint, emit) = looking;
    let query = to.into_iter().fold(PatternQuery::new(), PatternQuery::to);
    let query = checkpoint.into_iter().fold(query, PatternQuery::checkpoint);
    let survey = Watch::new(allowance)
        .aside(py, |limits| reading.solver()?.limits(limits).pattern(source, &query))?;
    let language = emit.and_then(|at| [Language::Cpp, Language::Python, Language::Rust].get(at));
    let code = language.map(|&language| survey.emit(language)).transpose().map_err(exception)?;
    Ok(((fields(py, &survey)?, survey.to_string()), code))
}

/// The built-in game of this name, or else all of them.
#[pyfunction]
pub(crate) fn games<'py>(py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
    match name {
        Some(name) => fields(py, &outplay::game(name).map_err(exception)?),
        None => fields(py, &Vec::from_iter(outplay::games())),
    }
}
