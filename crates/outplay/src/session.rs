//! One call of a [`Solver`]: its source read, and its work counted.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_games::Header;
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
    /// Runs `job` on `source`. If a file's first line may or may not be a header, the result stands
    /// when only one reading makes sense, or when the results of both `agree`.
    pub(crate) fn run<T>(
        settings: &Solver,
        source: &str,
        job: impl Fn(&Self) -> Result<T, Error>,
        agree: impl Fn(&T, &T) -> bool,
    ) -> Result<T, Error> {
        let (budget, shared) = (Budget::new(&settings.limits), Arc::new(settings.clone()));
        let typed = Source { origin: None, text: source.to_owned() };
        let sources = Arc::new(Sources([&settings.rules[..], &[typed]].concat()));
        let open = |header: Header| {
            let program =
                Program::new(&sources, settings.allow_read.then_some(header), POLICY.executors)?;
            let (budget, sources) = (budget.clone(), Arc::clone(&sources));
            Ok(Session {
                settings: Arc::clone(&shared),
                program: Arc::new(program),
                budget,
                sources,
            })
        };
        let result =
            open(settings.header.map_or(Header::Detect, Header::Stated)).and_then(|session| {
                let doubt = match job(&session) {
                    Err(doubt) if session.program.has_doubtful_header() => doubt,
                    result => return result,
                };
                drop(session);
                match [true, false].map(|skip| job(&open(Header::Prefer(skip))?)) {
                    [Ok(with), Ok(without)] if agree(&with, &without) => Ok(with),
                    [Ok(only), Err(other)] | [Err(other), Ok(only)] if other.is_mistake() => {
                        Ok(only)
                    }
                    [Err(error), Err(_)] => Err(error),
                    _ => Err(doubt),
                }
            });
        let result = result.and_then(|found| budget.uninterrupted().map(|()| found));
        result.map_err(|error| located(error, &sources))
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
