//! The pattern behind a game's values.

mod checkpoint;
mod heap;
mod survey;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use outplay_patterns::{Basis, Cell, Found, Goal, MAX_VARIABLES, Of, Search, Subject};
use outplay_rules::Strands;
use outplay_search::Error as Failure;
use serde::Serialize;

pub use self::survey::Survey;
use crate::Error;
use crate::error::stopped;
use crate::session::Session;
use crate::table::variables;

/// How long a search with no bound goes on, and how long after the heap kernel has had its turn.
const SEARCH_TIME: Duration = Duration::from_secs(8);
const SECOND_TIME: Duration = Duration::from_secs(2);

/// How far to look for a pattern.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PatternQuery {
    to: Option<u64>,
    checkpoint: Option<PathBuf>,
}

impl PatternQuery {
    /// Looks until a pattern is well borne out, or for about ten seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at the positions up to `last` in each variable, or until a pattern is proved.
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

/// A language in which a [`Pattern`] can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// C++11 or later, for GCC or Clang.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
}

/// A rule that the values follow.
///
/// ```
/// use outplay::{Language, PatternQuery, Solver};
///
/// let source = "f(n, m) = { f(n - k, m) for k in 1..m }; f(n, m)";
/// let pattern = Solver::new().pattern(source, &PatternQuery::new())?.pattern.unwrap();
/// assert_eq!((pattern.text.as_str(), pattern.proved), ("g(n, m) = n % (m + 1)", false));
/// assert_eq!(pattern.value(&[10u64.pow(18), 6]), Some(1));
/// assert!(pattern.emit(Language::Python)?.contains("def grundy(n: int, m: int) -> int:"));
/// # Ok::<(), outplay::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// Its kind, such as `periodic`.
    pub kind: &'static str,
    /// What follows it: `grundy`, `losing`, or the `outcome` of a partizan game.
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
    #[serde(skip)]
    function: Function,
}

/// What computes a pattern, with the position that it is about and its number of variables.
#[derive(Clone)]
struct Function(Arc<(Found, String, usize)>);

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

/// Two are equal if they say the same, whatever their evidence.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.of, self.proved, &self.text)
            == (other.kind, other.of, other.proved, &other.text)
    }
}

impl Eq for Pattern {}

impl Pattern {
    fn new(found: Found, session: &Session<'_>) -> Self {
        let (repeat, program) = (found.repeat(), &session.program);
        let (proof, evidence) = match found.basis().clone() {
            Basis::Proved(proof) => (Some(proof), None),
            Basis::Conjecture(evidence) => (None, Some(evidence)),
        };
        Self {
            kind: found.kind(),
            of: match found.of() {
                Of::Grundy => "grundy",
                Of::Losing => "losing",
                Of::Outcome => "outcome",
            },
            preperiod: repeat.map(|repeat| repeat.preperiod),
            period: repeat.map(|repeat| repeat.period),
            saltus: repeat.map(|repeat| repeat.saltus),
            proved: found.is_proved(),
            text: found.text(),
            proof,
            evidence,
            function: Function(Arc::new((found, program.text().into(), program.variables().len()))),
        }
    }

    /// What it gives where the free variables have these `values`, if it speaks of that position.
    ///
    /// That is the Grundy value; or for `losing`, 0 if the position is lost and else 1; or for an
    /// `outcome`, 0 to 3 for P, L, R and N.
    pub fn value(&self, values: &[u64]) -> Option<u64> {
        let (found, _, variables) = &*self.function.0;
        (values.len() == *variables).then(|| found.value(values.iter().copied().collect()))?
    }

    /// One self-contained function of the free variables, named as the pattern is [`of`](Self::of),
    /// under a comment that says whether it is proved. It fails for a period too long to write.
    pub fn emit(&self, language: Language) -> Result<String, Error> {
        let (found, position, _) = &*self.function.0;
        let language = match language {
            Language::Cpp => outplay_patterns::Language::Cpp,
            Language::Python => outplay_patterns::Language::Python,
            Language::Rust => outplay_patterns::Language::Rust,
        };
        if found.repeat().is_some_and(|repeat| repeat.preperiod + repeat.period > heap::MOST_KEPT) {
            let reason = format!("the code would hold more than {} values", heap::MOST_KEPT);
            return Err(stopped(outplay_budget::Stop::out_of_reach(reason, "`table` lists them")));
        }
        Ok(found.emit(language, position))
    }
}

pub(crate) fn survey(session: &Session<'_>, query: &PatternQuery) -> Result<Survey, Failure> {
    let names = variables(session)?;
    if names.len() > MAX_VARIABLES {
        let count = names.len();
        return Err(Failure::input(format!(
            "a pattern has at most {MAX_VARIABLES} free variables, and the position has {count}"
        ))
        .with_help("give the others fixed values"));
    }
    let survey = match heap::survey(session, query, names[0])? {
        None => by_finders(session, query, SEARCH_TIME)?,
        // Rules of one's own may have a pattern of another kind, such as few losing positions.
        Some(none)
            if none.pattern.is_none()
                && query.checkpoint.is_none()
                && session.program.calls_a_rule() =>
        {
            let bound = query.to.filter(|&to| to <= heap::MOST_KEPT);
            let second =
                by_finders(session, &PatternQuery { to: bound, checkpoint: None }, SECOND_TIME);
            Survey { pattern: second.ok().and_then(|second| second.pattern), ..none }
        }
        Some(survey) => survey,
    };
    Ok(survey)
}

fn by_finders(
    session: &Session<'_>,
    query: &PatternQuery,
    time: Duration,
) -> Result<Survey, Failure> {
    let Session { settings, program, budget, .. } = session;
    let subject = Strands::of_program(program, settings.convention, budget);
    let search = Search::race(vec![Search::new(subject, Goal::Describe(query.to))], time, budget)?;
    let (table, subject) = (search.table(), search.subject());
    let is_empty = table.cells().iter().all(|&cell| cell == Cell::Undefined);
    if let Some(mistake) =
        subject.first_mistake().filter(|_| is_empty || program.has_doubtful_header())
    {
        return Err(mistake.clone());
    }
    let bounds = table.sides().iter().map(|side| side - 1).collect();
    let glance = table.glance(survey::SHOWN);
    let survey = Survey::new(session, bounds, (glance, subject.shape(0).of));
    Ok(Survey { pattern: search.into_found().map(|found| Pattern::new(found, session)), ..survey })
}
