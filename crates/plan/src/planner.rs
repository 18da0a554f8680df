//! The order in which methods are tried on a position.
//!
//! 1. A first look by theorems and exact search, which ends nearly every run.
//! 2. A proved pattern: by runs, and by the prover if the search is known to be long.
//! 3. An exact search, if it may be within reach.
//! 4. A longer search for a pattern. A conjecture answers only if it is allowed.
//! 5. The exact search again, as far as the run's limits let it go.
//!
//! A formula from samples comes after all these. Where no table would hold the positions and
//! conjectures are allowed, it comes before the second, after a longer look.
//!
//! Each exact search goes on from the values that the last one kept. A timeout makes the fifth step
//! longer and changes no other, so it cannot change an answer.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use outplay_base::{Allowance, Attempt, Budget, Cause, Error, Outlook, Setting, Steps};
use outplay_games::sequence_of;
use outplay_rules::{changing_items, largest_argument, least_steps, longest_play};
use outplay_search::{
    Basis, Convention, Genus, MOVE_STEPS, Part, Query, Solution, Solver, Sum, Term,
};
use outplay_values::ByPlayer;

use crate::formulas::{Formula, FormulaTiming};
use crate::patterns::{Patterns, Prediction, Target};
use crate::predicted::{Shared, as_a_whole, by_parts};
use crate::{Ending, Method, POLICY, Tried};

/// The most tries that are recorded.
const MOST_TRIED: usize = 40;

const NO_PATTERN: &str = "; no pattern was found that would answer it";

/// Chooses the methods of one run, and keeps what they learn.
pub struct Planner {
    pub(crate) budget: Budget,
    pub(crate) solver: Solver,
    pub(crate) allows_conjecture: bool,
    patterns: Shared,
    /// Whether a pattern of the outcomes is of no use.
    pub(crate) needs_values: bool,
    pub(crate) formulas: Vec<Formula>,
    tried: Vec<Tried>,
    /// The run's steps when the present answer was begun.
    start: Steps,
}

/// How a sum or one of its parts is known.
enum Settled {
    Solved(Solution),
    Predicted(Prediction),
}

/// The size of `part`, if a pattern could answer for it.
pub(crate) fn pattern_size(part: &Part) -> Option<u64> {
    let heap = || sequence_of(part).filter(|(sequence, _)| sequence.may_have_conjecture());
    largest_argument(part).or_else(|| heap().map(|(_, heap)| heap))
}

impl Planner {
    /// A planner that answers from a conjecture only if that is allowed.
    pub fn new(convention: Convention, allows_conjecture: bool, budget: &Budget) -> Self {
        let query = Query {
            budget: budget.clone(),
            convention,
            max_moves: 0,
            outcome_only: false,
            costly_value: POLICY.costly_value,
        };
        Self {
            budget: budget.clone(),
            solver: Solver::asked(query),
            allows_conjecture,
            patterns: Shared(Arc::new(Mutex::new(Patterns::new(
                convention,
                !allows_conjecture,
                budget,
            )))),
            needs_values: convention == Convention::AntiSg,
            formulas: Vec::new(),
            tried: Vec::new(),
            start: budget.spent(),
        }
    }

    /// Whether values may be left out.
    pub fn outcome_only(&mut self, only: bool) {
        self.solver.query.outcome_only = only;
    }

    /// Makes the solver find every value, however costly.
    pub(crate) fn insist_on_values(&mut self) {
        self.solver.query.costly_value = Steps::MAX;
        self.needs_values = true;
    }

    /// Starts the allowances afresh, for the next turn of a game or the next source of a batch.
    pub fn restart(&mut self) {
        self.budget.restart();
        self.begin_answer();
    }

    /// Starts the allowances of one answer afresh, within the same run.
    pub(crate) fn begin_answer(&mut self) {
        self.patterns.lock().restart();
        self.tried.clear();
        self.start = self.budget.spent();
    }

    /// What it has tried so far.
    pub fn tried(&self) -> &[Tried] {
        &self.tried
    }

    /// The moves in all when each player starts `sum`, if the winner hurries and the loser stalls.
    pub fn lengths(&mut self, sum: &Sum) -> Result<ByPlayer<Option<u64>>, Error> {
        let Self { budget, solver, .. } = self;
        budget.attempt(budget.utmost(), || solver.lengths(sum))?.into_result()
    }

    /// The genus of `sum`, if it has one that is within reach.
    pub fn genus(&mut self, sum: &Sum) -> Result<Option<Genus>, Error> {
        let Self { budget, solver, .. } = self;
        budget.attempt(budget.usual(), || solver.genus(sum))?.into_result()
    }

    /// Solves `sum`, with at most `max_moves` winning moves.
    pub fn solve(&mut self, sum: &Sum, max_moves: usize) -> Result<Solution, Error> {
        self.solver.query.max_moves = max_moves;
        let timing = sum.parts().map(|(_, part)| FormulaTiming::of(part)).max();
        let is_early = timing == Some(FormulaTiming::Early) && self.allows_conjecture;
        if is_early && let Some(solution) = self.by_short_search_or_formula(sum)? {
            return Ok(solution);
        }
        let reason = match self.by_search_and_patterns(sum, max_moves) {
            Err(reason) if matches!(reason.cause(), Cause::Exhausted(_) | Cause::TooLarge) => {
                reason
            }
            solved => return solved,
        };
        // The search has shown which parts can cycle.
        if is_early
            || reason.conjecture().is_some()
            || sum.parts().all(|(_, part)| FormulaTiming::of(part) == FormulaTiming::Never)
        {
            return Err(reason);
        }
        let Some(solution) = self.by_formula(sum, true)? else { return Err(reason) };
        let formula = solution.basis.parts().iter().find_map(|basis| match basis {
            Basis::Conjecture { formula, .. } if !self.allows_conjecture => Some(formula.clone()),
            _ => None,
        });
        formula.map_or(Ok(solution), |formula| {
            Err(reason.reworded(|why| why.replace(NO_PATTERN, "")).with_conjecture(formula))
        })
    }

    /// The solution of `sum` by a short exact search, or else by a formula from samples.
    fn by_short_search_or_formula(&mut self, sum: &Sum) -> Result<Option<Solution>, Error> {
        let reason = match self.search(sum, None, POLICY.first_look)? {
            Attempt::Done(solution) => return Ok(Some(solution)),
            Attempt::Unfinished(reason) => reason,
        };
        if let known @ Some(_) = self.by_formula(sum, false)? {
            return Ok(known);
        }
        let is_far = |part: &Part| {
            changing_items(part) > POLICY.list_look_items
                || longest_play(part, &self.budget)
                    > POLICY.list_look.total as f64 / MOVE_STEPS as f64
                || least_steps(part, &self.budget) > POLICY.reach.total
        };
        // Where even a walk of a few moves takes long, a search has no hope.
        let walk = || {
            let is_far = sum.parts().any(|(_, part)| is_far(part));
            self.budget.check().map(|()| is_far)
        };
        if may_end_within(&reason, POLICY.list_look.total)
            && self.budget.capped(POLICY.first_look.open_ended, walk)?.done() == Some(false)
            && let Attempt::Done(solution) = self.search(sum, None, POLICY.list_look)?
        {
            return Ok(Some(solution));
        }
        self.by_formula(sum, true)
    }

    fn by_search_and_patterns(&mut self, sum: &Sum, max_moves: usize) -> Result<Solution, Error> {
        let parts = || sum.parts().map(|(_, part)| part);
        if sum.has_scores() || !parts().any(|part| pattern_size(part).is_some()) {
            return self.search(sum, None, self.budget.utmost())?.into_result();
        }
        // Grundy values add. Outcomes do not, and those are all that other patterns give.
        let adds_up = self.solver.query.convention != Convention::Misere
            && !parts().any(|part| part.traits().partizan && pattern_size(part).is_some());
        let predictions = if adds_up && sum.lone_part().is_none() {
            if self.patterns.lock().is_empty()
                && let Attempt::Done(solution) = self.search(sum, None, POLICY.first_look)?
            {
                return Ok(solution);
            }
            self.settle_parts(sum)?
        } else {
            let whole = Vec::from_iter(parts().cloned());
            match self.settle(
                sum,
                &Target { parts: &whole, needs_value: self.needs_values, later: &[] },
                None,
            )? {
                Settled::Solved(solution) => return Ok(solution),
                Settled::Predicted(prediction) if adds_up => {
                    whole.into_iter().zip([prediction]).collect()
                }
                Settled::Predicted(prediction) => {
                    return as_a_whole(sum, &prediction, &self.patterns, max_moves);
                }
            }
        };
        let Self { budget, solver, patterns, .. } = self;
        let solve =
            |sum: &Sum| budget.attempt(budget.utmost(), || solver.solve(sum))?.into_result();
        by_parts(sum, predictions, patterns, solve)
    }

    /// Settles each part that a pattern could answer for, the smallest first, and gives what
    /// patterns say of those that were not computed.
    fn settle_parts(&mut self, sum: &Sum) -> Result<HashMap<Part, Prediction>, Error> {
        let mut parts = Vec::from_iter(
            sum.parts().map(|(_, part)| part.clone()).filter(|part| pattern_size(part).is_some()),
        );
        parts.sort_by_cached_key(pattern_size);
        let asked = self.solver.query.clone();
        (self.solver.query.max_moves, self.solver.query.outcome_only) = (0, false);
        let mut predictions = HashMap::default();
        let settled = parts.iter().enumerate().try_for_each(|(index, part)| {
            let target = Target {
                parts: std::slice::from_ref(part),
                needs_value: true,
                later: &parts[index + 1..],
            };
            let alone = Sum(vec![part.clone().into()]);
            if !predictions.contains_key(part)
                && let Settled::Predicted(prediction) = self.settle(&alone, &target, Some(part))?
            {
                predictions.insert(part.clone(), prediction);
            }
            self.budget.check()
        });
        self.solver.query = asked;
        settled.map(|()| predictions)
    }

    /// Takes `sum`, which is the `target`, through the methods. It is one `part` of the position,
    /// or else all of it.
    fn settle(
        &mut self,
        sum: &Sum,
        target: &Target<'_>,
        part: Option<&Part>,
    ) -> Result<Settled, Error> {
        let recalled = self.patterns.lock().recall(target)?;
        if let Some(prediction) = recalled.filter(|prediction| self.accepts(prediction)) {
            return Ok(Settled::Predicted(prediction));
        }
        let mut reason = match self.search(sum, part, POLICY.first_look)? {
            Attempt::Done(solution) => return Ok(Settled::Solved(solution)),
            Attempt::Unfinished(reason) => reason,
        };
        // A search with no end in sight may still be seen to be far too long.
        let walked = (reason.cause() == Cause::Exhausted(Outlook::Unknown))
            .then(|| target.parts.iter().map(|part| least_steps(part, &self.budget)).max())
            .flatten()
            .filter(|&steps| steps > POLICY.reach.total);
        if let Some(steps) = walked {
            reason = Error::beyond(steps);
            self.record(
                Method::Exact,
                part,
                self.budget.spent(),
                Ending::Unfinished(reason.message().into()),
            );
        }

        if target.parts.iter().any(|part| largest_argument(part) >= Some(POLICY.proof_from)) {
            if let Some(proved) =
                self.predict(Method::Proof, part, &reason, |patterns| patterns.by_runs(target))?
            {
                return Ok(Settled::Predicted(proved));
            }
            // The finders would slow a search that is about to end.
            if reason.cause() == Cause::Exhausted(Outlook::Unknown) {
                reason = match self.search(sum, part, POLICY.second_look)? {
                    Attempt::Done(solution) => return Ok(Settled::Solved(solution)),
                    Attempt::Unfinished(reason) => reason,
                };
            }
            // What is out of reach is left to the longer search for a pattern.
            if may_end_within(&reason, self.reach().total)
                && let Some(proved) = self.predict(Method::Proof, part, &reason, |patterns| {
                    patterns.prove_quickly(target)
                })?
            {
                return Ok(Settled::Predicted(proved));
            }
        }

        let reach = self.reach();
        if may_end_within(&reason, reach.total) {
            reason = match self.search(sum, part, reach)? {
                Attempt::Done(solution) => return Ok(Settled::Solved(solution)),
                Attempt::Unfinished(reason) => reason,
            };
        }

        let conjecture = match self
            .predict(Method::Conjecture, part, &reason, |patterns| patterns.conjecture(target))?
        {
            Some(prediction) if self.accepts(&prediction) => {
                return Ok(Settled::Predicted(prediction));
            }
            refused => refused.and_then(|prediction| match &*prediction.basis {
                Basis::Conjecture { formula, .. } => Some(formula.clone()),
                _ => None,
            }),
        };
        let last = self.last_allowance(&reason, conjecture.is_some(), walked.is_some());
        let failure = match last.map(|allowance| self.search(sum, part, allowance)) {
            Some(Ok(Attempt::Done(solution))) => return Ok(Settled::Solved(solution)),
            Some(Err(error)) if !matches!(error.cause(), Cause::Timeout | Cause::Memory) => {
                return Err(error);
            }
            // What the walk showed says more than where the search stopped.
            Some(Err(limit)) if walked.is_some_and(|steps| steps > self.budget.utmost().total) => {
                reason.reworded(|walked| format!("{}; {walked}", limit.message()))
            }
            Some(Ok(Attempt::Unfinished(_))) if walked.is_some() => reason,
            Some(Ok(Attempt::Unfinished(error)) | Err(error)) => error,
            None => reason,
        };
        Err(match conjecture {
            Some(formula) => failure.with_conjecture(formula),
            None => failure.reworded(|why| format!("{why}{NO_PATTERN}")),
        })
    }

    fn accepts(&self, prediction: &Prediction) -> bool {
        self.allows_conjecture || prediction.basis.is_proved()
    }

    /// What the exact searches of the present answer may still take before a conjecture is tried.
    fn reach(&self) -> Allowance {
        // Large files lengthen the run's patience.
        let open_ended = POLICY.reach.open_ended.max(self.budget.usual().open_ended);
        let left = |steps: Steps| steps.saturating_sub(self.budget.spent() - self.start);
        Allowance {
            open_ended: left(open_ended),
            total: left(POLICY.reach.total.max(open_ended)),
            ..POLICY.reach
        }
    }

    /// The allowance of the last exact search, if there is to be one after this `reason`. A
    /// conjecture is offered sooner than minutes are spent, unless a timeout says how long to try.
    fn last_allowance(
        &self,
        reason: &Error,
        has_conjecture: bool,
        was_walked: bool,
    ) -> Option<Allowance> {
        let (usual, utmost) = (self.budget.usual(), self.budget.utmost());
        let has_end = matches!(reason.cause(), Cause::Exhausted(outlook) if outlook.steps().is_some_and(|steps| steps <= usual.total));
        match may_end_within(reason, utmost.total) {
            true if utmost != usual => Some(utmost),
            _ if has_conjecture => None,
            // A walk may be misled, so with nothing else to offer the search has its usual turn.
            _ => (has_end || was_walked).then_some(usual),
        }
    }

    fn search(
        &mut self,
        sum: &Sum,
        part: Option<&Part>,
        allowance: Allowance,
    ) -> Result<Attempt<Solution>, Error> {
        let start = self.budget.spent();
        let attempt = self.budget.attempt(allowance, || self.solver.solve(sum));
        let ending = match &attempt {
            Ok(Attempt::Done(_)) => Ending::Answered,
            Ok(Attempt::Unfinished(reason)) | Err(reason) => {
                Ending::Unfinished(reason.message().into())
            }
        };
        self.record(Method::Exact, part, start, ending);
        attempt
    }

    /// Turns to patterns, since an exact search stopped for this `reason`.
    fn predict(
        &mut self,
        method: Method,
        part: Option<&Part>,
        reason: &Error,
        find: impl FnOnce(&mut Patterns) -> Result<Option<Prediction>, Error>,
    ) -> Result<Option<Prediction>, Error> {
        let start = self.budget.spent();
        // How far the table of a pattern had come says nothing of how far the answer is.
        let found = find(&mut self.patterns.lock()).map_err(|error| {
            let timeout = self.budget.bare_timeout().filter(|_| error.cause() == Cause::Timeout);
            let Some(timeout) = timeout else { return error };
            let timeout = timeout.reworded(|limit| {
                format!("{limit} in a search for a pattern; before that, {}", reason.message())
            });
            if may_end_within(reason, self.budget.utmost().total) {
                return timeout;
            }
            let help =
                "only a pattern could answer soon: let the search for one end, with a longer {}";
            timeout.advise(help, &[Setting::Timeout])
        })?;
        let is_proved = found.as_ref().is_some_and(|found| found.basis.is_proved());
        self.record(
            if is_proved { Method::Proof } else { method },
            part,
            start,
            if found.is_some() { Ending::Answered } else { Ending::Nothing },
        );
        Ok(found)
    }

    pub(crate) fn record(
        &mut self,
        method: Method,
        part: Option<&Part>,
        start: Steps,
        ending: Ending,
    ) {
        const SHOWN: usize = 60;
        if self.tried.len() < MOST_TRIED {
            let part =
                part.map(|part| Term::from(part.clone()).to_string().chars().take(SHOWN).collect());
            self.tried.push(Tried { method, part, steps: self.budget.spent() - start, ending });
        }
    }
}

/// Whether work that stopped for this `reason` could end within so many `steps`.
fn may_end_within(reason: &Error, steps: Steps) -> bool {
    match reason.cause() {
        Cause::Exhausted(Outlook::AtLeast(needed)) => needed <= steps,
        cause => matches!(cause, Cause::Exhausted(_)),
    }
}
