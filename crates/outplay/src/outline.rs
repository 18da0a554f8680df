//! What kind of question a source asks.

use serde::Serialize;

use crate::session::{Purpose, Session};
use crate::{Error, Solver};

/// What a source ends in, for a program that must choose which call to make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// Its free variables, in order of first appearance. With some, it is for [`Solver::table`],
    /// [`Solver::pattern`] and [`Solver::count`].
    pub variables: Vec<String>,
    /// Whether it is surely a game. `3/4` is not, since [`Solver::eval`] reads it as integers.
    pub is_game: bool,
}

impl Solver {
    /// Reads `source`, and solves nothing.
    ///
    /// ```
    /// let outline = outplay::Solver::new().outline("wythoff(a, 2 * b)")?;
    /// assert!(outline.is_game && outline.variables == ["a", "b"]);
    /// # Ok::<(), outplay::Error>(())
    /// ```
    pub fn outline(&self, source: &str) -> Result<Outline, Error> {
        let program = Session::new(self, source, Purpose::Survey)?.program;
        let variables = program.variables().map(str::to_owned).collect();
        Ok(Outline { variables, is_game: program.is_game() })
    }
}
