//! One call of a [`Solver`]: its source read, and its work counted.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_plan::{POLICY, Planner};
use outplay_rules::{Program, Source, Sources};

use crate::{Error, Solver};

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) settings: Arc<Solver>,
    pub(crate) program: Arc<Program>,
    pub(crate) budget: Budget,
    sources: Arc<Sources>,
}

impl Session {
    /// Runs `job` on `source`.
    pub(crate) fn run<T>(
        settings: &Solver,
        source: &str,
        job: impl FnOnce(&Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let budget = Budget::new(&settings.limits);
        let typed = Source { origin: None, text: source.to_owned() };
        let sources = Arc::new(Sources([&settings.rules[..], &[typed]].concat()));
        let run = || {
            let program = Arc::new(Program::new(&sources, settings.files(), POLICY.executors)?);
            let (settings, sources) = (Arc::new(settings.clone()), Arc::clone(&sources));
            let found = job(&Self { settings, program, budget: budget.clone(), sources })?;
            budget.uninterrupted().map(|()| found)
        };
        run().map_err(|error| located(error, &sources))
    }

    /// A planner under its settings.
    pub(crate) fn planner(&self) -> Planner {
        Planner::new(
            self.settings.convention,
            self.settings.proved_only == Some(false),
            &self.budget,
        )
    }

    /// `error`, showing the place in its sources that is to blame.
    pub(crate) fn located(&self, error: Error) -> Error {
        located(error, &self.sources)
    }
}

/// `error`, showing the place in the `sources` that is to blame.
pub(crate) fn located(error: Error, sources: &Sources) -> Error {
    match error.span().map(|span| sources.locate(&span)) {
        Some((source, span)) => error.showing(source.origin.as_deref(), &source.text, span),
        None => error,
    }
}
