//! The pattern behind a game's values.

mod automaton;
mod query;
mod survey;

use std::fmt;
use std::sync::Arc;

use outplay_base::{Budget, Cause, Setting};
use outplay_lists::Conjecture;
use outplay_patterns::{Found, MAX_VARIABLES, Quantity};
use outplay_plan::{Family, MOST_KEPT, Sampling};
use serde::Serialize;

pub use self::automaton::Automaton;
pub use self::query::PatternQuery;
pub use self::survey::Survey;
use crate::session::Session;
use crate::table::variables;
use crate::{Basis, Error, Language, Player};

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
    /// What follows it: `grundy`, `losing`, the `outcome` of a partizan game or of one with draws,
    /// the `score`, or the `number` of an integer expression.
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
    /// If it was fitted to a sample, its expression in the notation, or that for Left as the starter
    /// and that for Right.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub formulas: Vec<String>,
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
struct Function(Arc<(Rule, String, usize)>);

enum Rule {
    OfTable(Found),
    OfSample(Conjecture),
}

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
                Quantity::Grundy => "grundy",
                Quantity::Losing => "losing",
                Quantity::Outcome => "outcome",
                Quantity::Number => "number",
            },
            preperiod: repeat.map(|repeat| repeat.preperiod),
            period: repeat.map(|repeat| repeat.period),
            saltus: repeat.map(|repeat| repeat.saltus),
            proved: found.is_proved(),
            text: found.text(),
            formulas: Vec::new(),
            proof,
            evidence,
            basis,
            function: Function(Arc::new((Rule::OfTable(found), position.into(), variables.len()))),
        }
    }

    fn of_sample(found: Conjecture, position: &str, variables: usize, explains: bool) -> Self {
        let basis = found.basis();
        let Basis::Conjecture { evidence, .. } = &basis else { unreachable!("it is a conjecture") };
        Self {
            kind: found.kind(),
            of: found.of(),
            preperiod: None,
            period: None,
            saltus: None,
            proved: false,
            proved_below: None,
            text: found.text(),
            formulas: found.formulas(),
            proof: None,
            evidence: Some(evidence.to_string()),
            automaton: None,
            explanation: explains.then(|| "It is not proved, since it was fitted to a sample, and only the patterns of tables are offered to the prover.".into()),
            basis,
            function: Function(Arc::new((Rule::OfSample(found), position.into(), variables))),
        }
    }

    /// What it gives where the free variables have these `values`, if it speaks of that position.
    ///
    /// That is the Grundy value; or for `losing`, 0 if the position is lost and else 1; or for an
    /// `outcome`, 0 to 3 for P, L, R and N. One that has [`formulas`](Self::formulas) gives the starter 0, 1
    /// or 2 for a loss, a win or a draw, and has no value here for a list or a negative score.
    pub fn value(&self, values: &[u64]) -> Option<u64> {
        match &*self.function.0 {
            (.., variables) if values.len() != *variables => None,
            (Rule::OfTable(found), ..) => found.value(values.iter().copied().collect()),
            (Rule::OfSample(found), ..) => {
                let input = Vec::from_iter(values.iter().map(|&value| i128::from(value).into()));
                found.value(&input, Player::Left, &Budget::default()).ok()??.try_into().ok()
            }
        }
    }

    /// One self-contained function of the free variables, named as the pattern is [`of`](Self::of),
    /// under a comment that says whether it is proved. Outside the pattern's domain the function
    /// throws, raises or panics. There is none for a period too long to write.
    pub fn emit(&self, language: Language) -> Result<String, Error> {
        let (found, position) = match &*self.function.0 {
            (Rule::OfTable(found), position, _) => (found, position),
            (Rule::OfSample(found), position, _) => return found.emit(language, position),
        };
        if found.repeat().is_some_and(|repeat| repeat.preperiod + repeat.period > MOST_KEPT) {
            let reason = format!("the code would hold more than {MOST_KEPT} values");
            return Err(Error::out_of_reach(reason, "`table` lists them"));
        }
        Ok(found.emit(language, position))
    }
}

/// Patterns are compared where each variable is below this.
const COMPARED_SIDE: u64 = 12;

/// Looks for the pattern of `family`, which is written as `position`.
pub(crate) fn survey(
    session: &Session,
    family: Family<'_>,
    position: &str,
    query: &PatternQuery,
) -> Result<Survey, Error> {
    let names = variables(family)?;
    let (planner, explains) = (session.planner(), session.settings.explain);
    let needs_proof = session.settings.proved_only == Some(true);
    let by_samples = |sampling: Sampling| {
        let mut sampled = planner.survey_samples(family, sampling)?;
        let pattern = sampled
            .found
            .take()
            .map(|found| Pattern::of_sample(found, position, names.len(), explains));
        Ok::<_, Error>(Survey::of_sample(sampled, pattern))
    };
    let sampling = query.sampling(session, family)?;
    let has_lists = sampling.example.iter().flatten().any(|value| value.int().is_err());
    let survey = if has_lists || planner.has_scores(family) {
        query.check_for_samples()?;
        by_samples(sampling)?
    } else if names.len() > MAX_VARIABLES {
        let count = names.len();
        return Err(Error::input(format!(
            "a pattern has at most {MAX_VARIABLES} free variables, and the position has {count}"
        ))
        .with_help("give the others fixed values"));
    } else {
        let mut surveyed = planner
            .survey(family, query.to, query.checkpoint.as_deref())
            .map_err(wanting_example)?;
        // A sample may show the cases that a table's finders cannot join.
        let is_open =
            surveyed.found.as_ref().is_none_or(|found| found.is_partial()) && !needs_proof;
        let has_cases = query.to.is_none() && (names.len() > 1 || surveyed.has_cycles);
        let has_condition = sampling.condition.is_some();
        let is_due = is_open && surveyed.of != Quantity::Number && (has_cases || has_condition);
        let pattern =
            surveyed.found.take().map(|found| Pattern::new(found, position, &names, explains));
        // Of two patterns, the better speaks of more of the small positions.
        let reach = |pattern: &Pattern| {
            let point = |turn: u64| {
                Vec::from_iter(
                    (0..names.len() as u32)
                        .map(|axis| turn / COMPARED_SIDE.pow(axis) % COMPARED_SIDE),
                )
            };
            (0..COMPARED_SIDE.pow(names.len() as u32))
                .filter(|&turn| pattern.value(&point(turn)).is_some())
                .count()
        };
        let is_better = |sampled: &Pattern| {
            has_condition || pattern.as_ref().is_none_or(|partial| reach(sampled) > reach(partial))
        };
        match is_due.then(|| by_samples(sampling)) {
            Some(Ok(sampled)) if sampled.pattern.as_ref().is_some_and(is_better) => sampled,
            Some(Err(error)) if has_condition || !error.is_mistake() => return Err(error),
            _ => Survey::new(names.clone(), surveyed, pattern),
        }
    };
    match &survey.pattern {
        Some(pattern) if !pattern.proved && needs_proof => {
            Err(Error::new(Cause::TooLarge, "no pattern was proved")
                .with_conjecture(pattern.text.clone()))
        }
        _ => Ok(survey),
    }
}

/// `error`, with how to make a variable a list if it is that one was expected.
fn wanting_example(error: Error) -> Error {
    match error.message().starts_with("expected a list") {
        true => error.advise(
            "a free variable is an integer, unless {} gives an example of it: a = [3, 1, 4]",
            &[Setting::Like],
        ),
        false => error,
    }
}
