//! The misère quotient of a heap game.

use outplay_plan::Family;

use crate::session::{Purpose, Session};
use crate::table::variables;
use crate::{Error, Quotient, Solver};

impl Solver {
    /// The misère quotient of the heaps of `game` up to the `last`. Without one it goes on until it has
    /// proved a period, or meets a limit. The game is a code, a name, or a position with one variable.
    ///
    /// ```
    /// let kayles = outplay::Solver::new().quotient("0.77", None)?;
    /// assert_eq!((kayles.order, kayles.p_positions, kayles.period), (40, 9, Some(12)));
    /// # Ok::<(), outplay::Error>(())
    /// ```
    pub fn quotient(&self, game: &str, last: Option<u64>) -> Result<Quotient, Error> {
        // A name, with any square brackets, stands for its heaps.
        let is_named = game
            .trim_end()
            .ends_with(|last: char| last.is_alphanumeric() || last == ']')
            && game.rsplit([';', '\n']).find(|line| !line.trim().is_empty()).is_some_and(|last| {
                let name = last.split('[').next().unwrap_or(last).trim();
                name.starts_with(char::is_alphabetic)
                    && name.chars().all(|c| c.is_alphanumeric() || c == '_')
            });
        let source = if is_named { &format!("{}(n)", game.trim_end()) } else { game };
        let session = Session::new(self, source, Purpose::Play)?;
        // What was established before a timeout is still given.
        quotient(&session, Family::Typed(&session.program), last)
            .map_err(|error| session.located(error))
    }
}

pub(crate) fn quotient(
    session: &Session,
    family: Family<'_>,
    last: Option<u64>,
) -> Result<Quotient, Error> {
    match &variables(family)?[..] {
        [_] => family.quotient(last, &session.budget),
        names => Err(Error::input(format!(
            "a heap has one size, and this position has the variables {}",
            names.join(", ")
        ))
        .with_help("give all but one of them a value")),
    }
}
