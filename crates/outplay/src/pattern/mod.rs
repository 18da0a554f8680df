//! The pattern behind a game's values.

mod checkpoint;
mod heap;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use outplay_heaps::{Period, conjecture_period};
use outplay_search::Error as Failure;
use serde::Serialize;

use crate::session::Session;
use crate::table::{Cell, tabulate, variables};
use crate::{Outcome, TableQuery};

/// How long a search with no bound goes on making its table larger.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// How far to look for a pattern.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PatternQuery {
    to: Option<u64>,
    checkpoint: Option<PathBuf>,
}

impl PatternQuery {
    /// Looks for about ten seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at the positions up to `last`, or until a pattern is proved.
    pub fn to(mut self, last: u64) -> Self {
        self.to = Some(last);
        self
    }

    /// Goes on from the values in `file`, and saves them there as it goes and when it stops.
    ///
    /// The position must be one heap of a take-and-break game.
    pub fn checkpoint(mut self, file: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(file.into());
        self
    }
}

/// A rule that the values follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// Its kind, such as `periodic`.
    pub kind: &'static str,
    /// What follows it: `grundy`, `losing` or `outcome`.
    pub of: &'static str,
    /// For a period, the least position from which it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<u64>,
    /// The least period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// What the values gain over one period.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saltus: Option<u64>,
    /// False if it is a conjecture.
    pub proved: bool,
    /// The rule, as a person would write it.
    pub text: String,
    /// Why it holds, if it is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// What bears it out, if it is a conjecture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
}

/// What a search for a pattern found. It displays as the command prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// The last position that was computed.
    pub computed: u64,
    /// The pattern, if one was found.
    pub pattern: Option<Pattern>,
}

fn periodic(period: Period, of: &'static str, variable: &str) -> Pattern {
    let Period { preperiod, period, saltus, proved, basis, .. } = period;
    let name = if of == "grundy" { "g" } else { "outcome" };
    let gain = if saltus > 0 { format!(" + {saltus}") } else { String::new() };
    let text = format!(
        "{name}({variable} + {period}) = {name}({variable}){gain} for all {variable} >= {preperiod}"
    );
    let (proof, evidence) = if proved { (Some(basis), None) } else { (None, Some(basis)) };
    let [preperiod, period, saltus] = [preperiod, period, saltus].map(Some);
    Pattern { kind: "periodic", of, preperiod, period, saltus, proved, text, proof, evidence }
}

pub(crate) fn survey(session: &Session<'_>, query: &PatternQuery) -> Result<Survey, Failure> {
    let [variable] = variables(session)?[..] else {
        return Err(Failure::input(
            "a period is found for one free variable, and the position has more",
        )
        .with_help("give the others fixed values"));
    };
    heap::survey(session, query, variable)?.map_or_else(|| by_table(session, query, variable), Ok)
}

fn by_table(
    session: &Session<'_>,
    query: &PatternQuery,
    variable: &str,
) -> Result<Survey, Failure> {
    let mut to = query.to.unwrap_or(16);
    let mut best = None;
    loop {
        let table = match (tabulate(session, &TableQuery::to([to])), best) {
            (Err(Failure::Limit(_)), Some(survey)) => return Ok(survey),
            (table, _) => table?.without_values(),
        };
        let number = |index: usize| match table.cell(index)? {
            Cell::Grundy(value) => Some(value),
            cell => Some(
                [Outcome::P, Outcome::N, Outcome::L, Outcome::R]
                    .iter()
                    .take_while(|&&o| o != cell.outcome())
                    .count() as u64,
            ),
        };
        let mut values = Vec::from_iter((0..table.size()).rev().map_while(number));
        values.reverse();
        let period = conjecture_period(&values).map(|mut period| {
            period.preperiod += (table.size() - values.len()) as u64;
            periodic(period, table.of(), variable)
        });
        let survey = Survey { computed: to, pattern: period };
        if query.to.is_some() || session.budget.elapsed() > SEARCH_TIME || to >= 1 << 20 {
            return Ok(survey);
        }
        (best, to) = (Some(survey), to * 2);
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "computed  0 to {}", self.computed)?;
        let Some(pattern) = &self.pattern else {
            return write!(
                f,
                "pattern   none found; look further with --to {}",
                self.computed.saturating_mul(10).max(1000)
            );
        };
        write!(f, "pattern   {}", pattern.text)?;
        if let (Some(period), Some(preperiod), Some(saltus)) =
            (pattern.period, pattern.preperiod, pattern.saltus)
        {
            write!(f, "\nperiod    {period}, from {preperiod}")?;
            if saltus > 0 {
                write!(f, ", with saltus {saltus}")?;
            }
        }
        match (&pattern.proof, &pattern.evidence) {
            (Some(proof), _) => write!(f, "\nstatus    proved: {proof}"),
            (_, evidence) => write!(
                f,
                "\nstatus    a conjecture, not proved: {}",
                evidence.as_deref().unwrap_or_default()
            ),
        }
    }
}
