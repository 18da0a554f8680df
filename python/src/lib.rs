//! `outplay._engine`: the library's calls, with plain Python data going in and coming out.
//!
//! The modules in `python/outplay` give them their signatures and their result classes, and
//! `_engine.pyi` has their types.

mod count;
mod custom;
mod eval;
mod learn;
mod nash;
mod play;
mod quotient;
mod smooth;
mod solver;
mod table;
mod value;
mod watch;

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The engine behind the package.
#[pymodule]
mod _engine {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::count::count;
    #[pymodule_export]
    use crate::eval::eval;
    #[pymodule_export]
    use crate::learn::{Learner, comparison_csv, learn, plot_comparison};
    #[pymodule_export]
    use crate::nash::{Strategic, check, nash};
    #[pymodule_export]
    use crate::play::Match;
    #[pymodule_export]
    use crate::quotient::quotient;
    #[pymodule_export]
    use crate::smooth::gap;
    #[pymodule_export]
    use crate::solver::{Batch, games, pattern, plot_automaton, solve};
    #[pymodule_export]
    use crate::table::{Table, table};
    #[pymodule_export]
    use crate::value::Form;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `outplay` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| outplay::cli::run(arguments))
    }
}

/// `error` as an instance of the package's exception class for its kind.
fn exception(error: outplay::Error) -> PyErr {
    let error = error.spelled_for(outplay::Interface::Python);
    let raised = |py: Python<'_>| {
        let details = PyDict::new(py);
        details.set_item("is_limit", error.kind() == outplay::ErrorKind::Limit)?;
        details.set_item("message", error.message())?;
        details.set_item("advice", error.help())?;
        details.set_item("place", error.line_and_column())?;
        details.set_item("conjecture", error.conjecture())?;
        let module = py.import("outplay._errors")?;
        module
            .call_method("from_engine", (error.to_string(),), Some(&details))
            .map(PyErr::from_value)
    };
    // While the interpreter shuts down, no class of the package's can be looked up.
    let plain = || pyo3::exceptions::PyRuntimeError::new_err(error.to_string());
    Python::try_attach(raised).map_or_else(plain, |made| made.unwrap_or_else(|failure| failure))
}

/// The exception for an argument that cannot be used.
fn bad_input(message: &str) -> PyErr {
    exception(outplay::Error::input(message))
}

/// `result` as the dictionaries and lists of its JSON.
fn fields<'py>(py: Python<'py>, result: &impl serde::Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, result)?)
}
