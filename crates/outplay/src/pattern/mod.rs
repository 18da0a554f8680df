//! The pattern behind a game's values.

mod automaton;
mod survey;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use outplay_base::Cause;
use outplay_patterns::{Found, MAX_VARIABLES, Of};
use outplay_plan::{Family, MOST_KEPT};
use serde::Serialize;

pub use self::automaton::Automaton;
pub use self::survey::Survey;
use crate::session::Session;
use crate::table::variables;
use crate::{Basis, Error, Language};

/// How far to look for a pattern.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PatternQuery {
    to: Option<u64>,
    checkpoint: Option<PathBuf>,
}

impl PatternQuery {
    /// Looks until a pattern is well borne out, or for a count of steps that takes about ten seconds.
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
    /// What follows it: `grundy`, `losing`, the `outcome` of a partizan game, or the `number` of
    /// an integer expression.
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
    /// It is proved where each variable is below 2 to this power, unless that has no bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_below: Option<u32>,
    /// The rule, as a person would write it.
    pub text: String,
    /// Why it holds, if it is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// What bears it out, if it is a conjecture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<String>,
    /// Its states, if it is an automaton.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automaton: Option<Automaton>,
    /// If [`Solver::explain`](crate::Solver::explain) is on, what was proved and how, or why not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    /// The proof or the evidence, as data.
    #[serde(skip)]
    pub basis: Basis,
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
    fn new(found: Found, position: &str, variables: &[String], explains: bool) -> Self {
        let (repeat, basis) = (found.repeat(), found.basis());
        let (proof, evidence) = match &basis {
            Basis::Proof { by, below, .. } => {
                (Some(format!("{by}{}", Basis::bound_in_words(*below))), None)
            }
            Basis::Conjecture { evidence, .. } => (None, Some(evidence.to_string())),
            _ => (None, None),
        };
        let automaton = Automaton::of(&found, variables);
        let account = match (found.account(), &proof) {
            ([], Some(proof)) => vec![format!("It is proved: {proof}.")],
            ([], None) => vec![
                "It is not proved, since only the typed rules of a game can be reasoned about."
                    .into(),
            ],
            (account, _) => account.to_vec(),
        };
        let lines = account.into_iter().chain(automaton.iter().map(Automaton::to_string));
        Self {
            explanation: explains.then(|| Vec::from_iter(lines).join("\n")),
            automaton,
            proved_below: found.proved_below(),
            kind: found.kind(),
            of: match found.of() {
                Of::Grundy => "grundy",
                Of::Losing => "losing",
                Of::Outcome => "outcome",
                Of::Number => "number",
            },
            preperiod: repeat.map(|repeat| repeat.preperiod),
            period: repeat.map(|repeat| repeat.period),
            saltus: repeat.map(|repeat| repeat.saltus),
            proved: found.is_proved(),
            text: found.text(),
            proof,
            evidence,
            basis,
            function: Function(Arc::new((found, position.into(), variables.len()))),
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
    /// under a comment that says whether it is proved. Outside the pattern's domain the function
    /// throws, raises or panics. There is none for a period too long to write.
    pub fn emit(&self, language: Language) -> Result<String, Error> {
        let (found, position, _) = &*self.function.0;
        if found.repeat().is_some_and(|repeat| repeat.preperiod + repeat.period > MOST_KEPT) {
            let reason = format!("the code would hold more than {MOST_KEPT} values");
            return Err(Error::out_of_reach(reason, "`table` lists them"));
        }
        Ok(found.emit(language, position))
    }
}

/// Looks for the pattern of `family`, which is written as `position`.
pub(crate) fn survey(
    session: &Session,
    family: Family<'_>,
    position: &str,
    query: &PatternQuery,
) -> Result<Survey, Error> {
    let names = variables(family)?;
    let count = names.len();
    if count > MAX_VARIABLES {
        return Err(Error::input(format!(
            "a pattern has at most {MAX_VARIABLES} free variables, and the position has {count}"
        ))
        .with_help("give the others fixed values"));
    }
    let mut surveyed = session.planner().survey(family, query.to, query.checkpoint.as_deref())?;
    match surveyed.found.take() {
        Some(found) if !found.is_proved() && session.settings.proved_only == Some(true) => {
            Err(Error::new(Cause::TooLarge, "no pattern was proved").with_conjecture(found.text()))
        }
        found => {
            let pattern =
                found.map(|found| Pattern::new(found, position, &names, session.settings.explain));
            Ok(Survey::new(names, surveyed, pattern))
        }
    }
}
