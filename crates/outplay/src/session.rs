//! One call of a [`Solver`]: its source read, its clock running, and its errors made public.

use std::sync::Arc;

use outplay_budget::Budget;
use outplay_games::Header;
use outplay_rules::{Program, Source, Sources};
use outplay_search::Error as Failure;

use crate::error::stopped;
use crate::{Error, Solver};

#[derive(Clone)]
pub(crate) struct Session<'a> {
    pub(crate) settings: &'a Solver,
    pub(crate) program: Arc<Program>,
    pub(crate) budget: Budget,
    sources: Arc<Sources>,
}

impl<'a> Session<'a> {
    /// Runs `job` on `source`. If a file's first line may or may not be a header, the result stands
    /// when only one reading makes sense, or when the results of both `agree`.
    pub(crate) fn run<T>(
        settings: &'a Solver,
        source: &str,
        job: impl Fn(&Self) -> Result<T, Failure>,
        agree: impl Fn(&T, &T) -> bool,
    ) -> Result<T, Error> {
        let budget = Budget::new(&settings.limits);
        let typed = Source { origin: None, text: source.to_owned() };
        let sources = Arc::new(Sources([&settings.rules[..], &[typed]].concat()));
        let open = |header: Header| {
            let program = Program::new(&sources, settings.allow_read.then_some(header))?;
            let (budget, sources) = (budget.clone(), Arc::clone(&sources));
            Ok(Session { settings, program: Arc::new(program), budget, sources })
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
                    [Ok(only), Err(Failure::Input(_))] | [Err(Failure::Input(_)), Ok(only)] => {
                        Ok(only)
                    }
                    [Err(failure), Err(_)] => Err(failure),
                    _ => Err(doubt),
                }
            });
        result.map_err(|failure| public(failure, Some(&sources)))
    }

    /// `failure` as users see it.
    pub(crate) fn public(&self, failure: Failure) -> Error {
        public(failure, Some(&self.sources))
    }

    /// Fails if the answer rests on a conjecture that the caller does not accept.
    pub(crate) fn accept(&self, proved: bool) -> Result<(), Failure> {
        if proved || !self.settings.proved_only {
            return Ok(());
        }
        Err(Failure::out_of_reach(
            "the position is too large to compute, and the pattern that would answer it is not proved",
            "leave out --proved-only to see the conjecture",
        ))
    }
}

/// `failure` as users see it, pointing into the `sources`.
pub(crate) fn public(failure: Failure, sources: Option<&Sources>) -> Error {
    let fault = match failure {
        Failure::Limit(stop) => return stopped(*stop),
        Failure::Cycle => {
            return Error::input("play can come back to a position, and this needs it not to");
        }
        Failure::Input(fault) => *fault,
    };
    let mut error = Error::input(fault.message);
    if let Some(help) = fault.help {
        error = error.with_help(help);
    }
    match sources.zip(fault.span).map(|(sources, span)| sources.locate(&span)) {
        Some((source, span)) => error.at(source.origin.as_deref(), &source.text, span),
        None => error,
    }
}
