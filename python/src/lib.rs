//! `outplay._engine`: the library's calls, with plain Python data going in and coming out.
//!
//! The modules in `python/outplay` give them their signatures and their result classes, and
//! `_engine.pyi` has their types.

mod custom;
mod learn;
mod nash;
mod smooth;
mod solver;
mod table;
mod value;
mod watch;

use pyo3::prelude::*;

/// The engine behind the package.
#[pymodule]
mod _engine {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::learn::{Learner, learn, plot_comparison};
    #[pymodule_export]
    use crate::nash::{Strategic, check, nash};
    #[pymodule_export]
    use crate::smooth::gap;
    #[pymodule_export]
    use crate::solver::{games, pattern, solve, time_solve};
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
    let is_limit = error.kind() == outplay::ErrorKind::Limit;
    raised(is_limit, &error.to_string(), error.message(), error.help(), error.line_and_column())
}

/// The exception for an argument that cannot be used.
fn bad_input(message: &str) -> PyErr {
    raised(false, message, message, None, None)
}

fn raised(
    is_limit: bool,
    text: &str,
    message: &str,
    help: Option<&str>,
    place: Option<(usize, usize)>,
) -> PyErr {
    Python::attach(|py| {
        let arguments = (is_limit, text, message, help, place);
        py.import("outplay._errors")
            .and_then(|module| module.call_method1("from_engine", arguments))
            .map_or_else(|failure| failure, PyErr::from_value)
    })
}

/// `result` as the dictionaries and lists of its JSON.
fn fields<'py>(py: Python<'py>, result: &impl serde::Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize::pythonize(py, result)?)
}
