//! Games whose moves come from Python generators.
//!
//! A term of a sum is a pair of a part and whether it is negated. A part is a source in the
//! notation, or a pair of a `Rules` object and its arguments.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use outplay::{Error, Family, Game, Halt, Options, Player, Position, Solver};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::solver::Reading;
use crate::watch::{Allowance, Watch};

/// About what Python holds for one position: two tuples, their items and an entry in a dictionary.
const PYTHON_BYTES: usize = 300;

/// About the steps in which Python yields one move.
const PYTHON_STEPS: u64 = 1500;

/// What the positions of one search share.
struct Search {
    /// Each part that has been met, as the key to the first object that was equal to it.
    parts: Py<PyDict>,
    watch: Watch,
}

/// A part in Python. Equal parts are one object, so the search compares them without the lock.
#[derive(Clone)]
pub(crate) struct Call {
    part: Arc<Py<PyAny>>,
    is_partizan: bool,
    has_scores: bool,
    search: Arc<Search>,
}

/// The sum of `terms`, for a search under `watch`.
pub(crate) fn position(terms: &Bound<'_, PyAny>, watch: &Watch) -> PyResult<Position<Call>> {
    let search = Search { parts: PyDict::new(terms.py()).unbind(), watch: watch.clone() };
    sum(terms, &Arc::new(search))
}

/// A position with free variables.
#[derive(FromPyObject)]
pub(crate) enum Varying {
    Source(String),
    /// A name, the variables, and a function from their values to the terms of a sum.
    Function(String, Vec<String>, Py<PyAny>),
}

impl Varying {
    /// Has a solver answer by `typed` for a source, and by `coded` for a function.
    pub(crate) fn ask<T: Send>(
        &self,
        py: Python<'_>,
        reading: Reading,
        allowance: Allowance,
        typed: impl FnOnce(Solver, &str) -> Result<T, Error> + Send,
        coded: impl FnOnce(Solver, &Family<'_, Call>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let watch = Watch::new(allowance);
        let (name, variables, terms) = match self {
            Self::Source(source) => {
                return watch.aside(py, |limits| typed(reading.solver()?.limits(limits), source));
            }
            Self::Function(name, variables, terms) => (name, variables, terms),
        };
        let search = Arc::new(Search { parts: PyDict::new(py).unbind(), watch: watch.clone() });
        let make = |values: &[u64]| {
            let position = watch.call(|py| sum(&terms.bind(py).call1((values,))?, &search));
            position.ok_or_else(|| Halt::error("the rules raised an exception"))
        };
        watch.here(py, |limits| {
            coded(reading.solver()?.limits(limits), &Family::new(name, variables, make))
        })
    }
}

fn sum(terms: &Bound<'_, PyAny>, search: &Arc<Search>) -> PyResult<Position<Call>> {
    terms.try_iter()?.try_fold(Position::default(), |sum, term| {
        let (part, negated): (Bound<'_, PyAny>, bool) = term?.extract()?;
        let summand = match part.cast::<PyString>() {
            Ok(source) => Position::notation(source.to_str()?),
            Err(_) => Position::of(Call::new(part, search)?),
        };
        Ok(sum + if negated { -summand } else { summand })
    })
}

impl Call {
    fn new(part: Bound<'_, PyAny>, search: &Arc<Search>) -> PyResult<Self> {
        let (py, parts) = (part.py(), search.parts.bind(part.py()));
        let part = match parts.get_item(&part)? {
            Some(first) => first,
            None => parts.set_item(&part, &part).map(|()| part)?,
        };
        let is_partizan = part.get_item(0)?.getattr(intern!(py, "is_partizan"))?.is_truthy()?;
        let has_scores = part.get_item(0)?.getattr(intern!(py, "has_scores"))?.is_truthy()?;
        Ok(Self {
            part: Arc::new(part.unbind()),
            is_partizan,
            has_scores,
            search: Arc::clone(search),
        })
    }

    /// Its rules and its arguments.
    fn pair<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        self.part.bind(py).extract()
    }
}

impl Game for Call {
    fn is_partizan(&self) -> bool {
        self.is_partizan
    }

    fn has_scores(&self) -> bool {
        self.has_scores
    }

    fn options(&self, player: Player, options: &mut Options<'_, Self>) -> Result<(), Halt> {
        let flow = self.search.watch.call(|py| {
            let (rules, arguments) = self.pair(py)?;
            let asked = (arguments, player == Player::Left);
            for option in rules.call_method1(intern!(py, "_options"), asked)?.try_iter()? {
                let (terms, gain): (Bound<'_, PyAny>, i64) = option?.extract()?;
                if let Err(halt) = options.gaining(gain).add_position(&sum(&terms, &self.search)?) {
                    return Ok(Err(halt));
                }
            }
            Ok(Ok(()))
        });
        flow.unwrap_or_else(|| Err(Halt::error("the rules raised an exception")))
    }

    fn heap_bytes(&self) -> usize {
        PYTHON_BYTES
    }

    fn steps_per_move(&self) -> u64 {
        PYTHON_STEPS
    }
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        self.part.as_ptr() == other.part.as_ptr()
    }
}

impl Eq for Call {}

impl Hash for Call {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.part.as_ptr().hash(state);
    }
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.search.watch.call(|py| {
            let (rules, arguments) = self.pair(py)?;
            rules.call_method1(intern!(py, "_write"), (arguments,))?.extract::<String>()
        });
        f.write_str(&text.unwrap_or_default())
    }
}
