//! Many positions under the same rules.

use std::fmt;

use outplay_base::Cause;
use outplay_plan::Planner;

use crate::session::{Purpose, Session};
use crate::{Answer, Error, Solver, answer};

/// Solves one source after another, and keeps its tables for as long as their definitions are the
/// same. The limits of its [`Solver`] hold for each source afresh.
///
/// ```
/// let rules = "f(n) = { f(n - k*k) for k in 1..isqrt(n) }";
/// let mut batch = outplay::Solver::new().rules("squares", rules).batch();
/// assert_eq!(batch.solve("f(30000)")?.grundy, outplay::solve(&format!("{rules}; f(30000)"))?.grundy);
/// // This one is read off the table.
/// assert_eq!(batch.solve("f(20)")?.grundy, Some(0));
/// # Ok::<(), outplay::Error>(())
/// ```
pub struct Batch {
    solver: Solver,
    kept: Option<(Session, Planner)>,
}

impl Solver {
    /// A batch under these settings.
    pub fn batch(&self) -> Batch {
        Batch { solver: self.clone(), kept: None }
    }
}

impl Batch {
    /// What [`Solver::solve`] gives for `source`.
    pub fn solve(&mut self, source: &str) -> Result<Answer, Error> {
        let beside = self
            .kept
            .take()
            .and_then(|(session, planner)| Some((session.beside(source)?, planner)));
        if let Some((session, mut planner)) = beside {
            planner.restart();
            match self.answer(session, planner) {
                // What was kept may be all that stood in the way.
                Err(error) if error.cause() == Cause::Memory => {}
                answer => return answer,
            }
        }
        let session = Session::new(&self.solver, source, Purpose::Answer)?;
        let planner = session.planner();
        self.answer(session, planner)
    }

    fn answer(&mut self, session: Session, mut planner: Planner) -> Result<Answer, Error> {
        let answer = session.run(|session| answer::solve(session, &mut planner));
        // An answer that is proved must not inherit a conjecture from an earlier one.
        let is_sound = session.program.conjectures().is_proved();
        if is_sound && answer.as_ref().err().is_none_or(Error::is_mistake) {
            self.kept = Some((session, planner));
        }
        answer
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("solver", &self.solver).finish_non_exhaustive()
    }
}
