//! One call of a [`Solver`]: its source read, and its work counted.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_plan::{Planner, setup};
use outplay_rules::{Program, Source, Sources, Wanted};

use crate::{Error, Solver};

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) settings: Arc<Solver>,
    pub(crate) program: Arc<Program>,
    pub(crate) budget: Budget,
    sources: Arc<Sources>,
}

/// What a source is read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A position, for a result that can say which conjectures it rests on.
    Answer,
    /// The same for any expression.
    Evaluate,
    /// A position, in which `nimber` and its like must be proved.
    Play,
    /// The same for any expression.
    Survey,
}

impl Solver {
    /// Its rule files, and then `source`.
    pub(crate) fn sources(&self, source: &str) -> Arc<Sources> {
        let typed = Source { origin: None, text: source.to_owned() };
        Arc::new(Sources([&self.rules[..], &[typed]].concat()))
    }

    /// Reads `sources` for a run on this `budget`.
    pub(crate) fn program(
        &self,
        sources: &Arc<Sources>,
        purpose: Purpose,
        budget: &Budget,
    ) -> Result<Program, Error> {
        let guesses = self.proved_only == Some(false)
            && matches!(purpose, Purpose::Answer | Purpose::Evaluate);
        let wanted = match purpose {
            Purpose::Answer | Purpose::Play => Wanted::Position,
            Purpose::Evaluate | Purpose::Survey => Wanted::Expression,
        };
        Program::new(sources, wanted, &setup(self.files(), self.convention, guesses, budget))
    }
}

impl Session {
    pub(crate) fn new(settings: &Solver, source: &str, purpose: Purpose) -> Result<Self, Error> {
        let (budget, sources) = (Budget::new(&settings.limits), settings.sources(source));
        let program =
            settings.program(&sources, purpose, &budget).map_err(|error| sources.showing(error))?;
        Ok(Self {
            settings: Arc::new(settings.clone()),
            program: Arc::new(program),
            budget,
            sources,
        })
    }

    /// The session of another position of the same game, if `source` has the same definitions.
    pub(crate) fn beside(&self, source: &str) -> Option<Self> {
        let sources = self.settings.sources(source);
        let program = Arc::new(self.program.beside(&sources).ok()??);
        Some(Self { program, sources, ..self.clone() })
    }

    /// An `expression` that may use its definitions. Messages call it `name`.
    pub(crate) fn expression(&self, name: &str, expression: &str) -> Result<Program, Error> {
        let definitions = Source { origin: None, text: self.program.definitions().into() };
        let last = Source { origin: Some(name.into()), text: expression.into() };
        let sources = Arc::new(Sources([&self.settings.rules[..], &[definitions, last]].concat()));
        self.settings
            .program(&sources, Purpose::Evaluate, &self.budget)
            .map_err(|error| sources.showing(error))
    }

    /// The same for one that may use the variables of these `names`, with the place of each that it does.
    pub(crate) fn of_variables(
        &self,
        name: &str,
        expression: &str,
        names: &[String],
    ) -> Result<(Program, Vec<usize>), Error> {
        let program = self.expression(name, expression)?;
        let place = |variable: &str| {
            names.iter().position(|own| own == variable).ok_or_else(|| {
                Error::input(format!(
                    "{name} uses `{variable}`, which is no variable of the position"
                ))
                .with_help(format!("its variables are: {}", names.join(", ")))
            })
        };
        let places = program.variables().map(place).collect::<Result<_, _>>()?;
        Ok((program, places))
    }

    /// Runs `job` on it.
    pub(crate) fn run<T>(&self, job: impl FnOnce(&Self) -> Result<T, Error>) -> Result<T, Error> {
        let found = job(self).and_then(|found| self.budget.uninterrupted().map(|()| found));
        found.map_err(|error| self.located(error))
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
        self.sources.showing(error)
    }
}
