//! The choice between values and an outcome search, in normal play.
//!
//! Values are far quicker where they stay small, as in most games on a line. An outcome search is far
//! quicker on most boards. Where a game does not say which, the two take turns that double. Both keep
//! what they find, and only steps are counted, so the same one wins in every run.

use foldhash::{HashMap, HashSet};
use outplay_base::{Attempt, BILLION, Budget, Cause, MILLION, Setting, Steps};
use outplay_values::Nus;

use super::sums::Sums;
use super::{OutcomeSearch, Scale, root};
use crate::{
    Basis, Error, Literal, Part, Place, Query, Solution, SolvedRuleset, Sum, Technique, Values,
};

/// Values come first for so many steps, since they give every winning move.
const FIRST_LOOK: Steps = 4 * MILLION;

/// If the value is wanted, they come first for so many.
const LOOK_FOR_VALUE: Steps = 2 * BILLION;

/// Values get so many times the steps of the outcome search.
const VALUES_SHARE: u64 = 2;

/// Solves sums by whichever method is quicker.
#[derive(Default)]
pub(crate) struct Race {
    search: Option<OutcomeSearch<Sums>>,
}

/// Solves a sum by the values of its parts.
pub(crate) type ByValues<'a> = &'a mut dyn FnMut(&Sum, &Query) -> Result<Solution, Error>;

impl Race {
    /// Solves `sum`. If its value is wanted and out of reach, the solution has the outcome.
    pub(crate) fn solve(
        &mut self,
        sum: &Sum,
        query: &Query,
        by_values: ByValues<'_>,
    ) -> Result<Solution, Error> {
        let budget = &query.budget;
        let scale = sum.parts().map(|(_, part)| part.scale()).max().unwrap_or(Scale::Small);
        if scale == Scale::Small {
            return by_values(sum, query);
        }
        let mut look = |steps: Steps| match scale {
            Scale::Vast => Ok(None),
            _ => budget.capped(steps, || by_values(sum, query)).map(Some),
        };
        let mut first = look(FIRST_LOOK)?;
        if !matches!(first, Some(Attempt::Done(_))) {
            if let Some(rest) = cancelled(sum) {
                return self.solve(&rest, query, by_values).map(after_cancelling);
            } else if !query.outcome_only {
                first = look(LOOK_FOR_VALUE)?;
            }
        }
        let values_may_end = match first {
            Some(Attempt::Done(solution)) => return Ok(solution),
            Some(Attempt::Unfinished(reason)) => reason.cause() != Cause::TooLarge,
            None => false,
        };
        let takes_turns = values_may_end && scale == Scale::Unknown;
        let whole = budget.left();
        let mut outcome = match self.by_turns(sum, query, takes_turns.then_some(&mut *by_values)) {
            Err(error)
                if error.is_cycle() || values_may_end && error.cause() == Cause::TooLarge =>
            {
                return by_values(sum, query);
            }
            solved => solved?,
        };
        if query.outcome_only || !matches!(outcome.values, Values::None) {
            return Ok(outcome);
        }
        if values_may_end {
            let with_outcome = |limit: Error| match limit.cause() {
                Cause::Timeout | Cause::Memory => limit
                    .reworded(|why| {
                        format!(
                            "{why} in the search for the value; the outcome is {}",
                            outcome.outcome()
                        )
                    })
                    .advise("allow more, or ask only who wins with {}", &[Setting::OutcomeOnly]),
                _ => limit,
            };
            let attempt = budget.attempt(whole, || by_values(sum, query)).map_err(with_outcome)?;
            if let Attempt::Done(solution) = attempt {
                return Ok(solution);
            }
        }
        outcome.basis.add(&Basis::Search(Technique::NoValue));
        Ok(outcome)
    }

    /// Solves `sum` by an outcome search, which takes turns with `by_values` if that is given.
    pub(crate) fn by_turns(
        &mut self,
        sum: &Sum,
        query: &Query,
        by_values: Option<ByValues<'_>>,
    ) -> Result<Solution, Error> {
        let budget: &Budget = &query.budget;
        let new = || OutcomeSearch::new(Sums::new(budget), budget);
        let search = self.search.get_or_insert_with(new);
        if let Some(by_values) = by_values {
            for doublings in 0..Steps::BITS - 32 {
                let turn = FIRST_LOOK << doublings;
                match budget.capped(turn, || root::solve(sum, search, query))? {
                    Attempt::Unfinished(reason) if reason.cause() != Cause::TooLarge => {}
                    ended => return ended.into_result(),
                }
                match budget.capped(VALUES_SHARE * turn, || by_values(sum, query))? {
                    Attempt::Done(solution) => return Ok(solution),
                    Attempt::Unfinished(reason) if reason.cause() == Cause::TooLarge => break,
                    Attempt::Unfinished(_) => {}
                }
            }
        }
        root::solve(sum, search, query)
    }
}

/// `sum` with 0 for each part that its negative cancels, if there is one. In a game that may have
/// cycles none does, since copying the other player's moves may only draw.
fn cancelled(sum: &Sum) -> Option<Sum> {
    #[derive(PartialEq, Eq, Hash)]
    enum Name {
        Part(Part),
        Text(String),
    }
    let mut unmatched = HashMap::<Name, Vec<Place>>::default();
    let mut cancelled = HashSet::default();
    for (place, part) in sum.parts() {
        if part.traits().may_cycle || part.scale() == Scale::Small {
            continue;
        }
        let parts = || [part.clone(), part.negative()].map(Name::Part);
        let [own, negative] =
            part.standard_texts().map_or_else(parts, |texts| texts.map(Name::Text));
        match unmatched.get_mut(&negative).and_then(Vec::pop) {
            Some(other) => cancelled.extend([other, place]),
            None => unmatched.entry(own).or_default().push(place),
        }
    }
    let zero = Part::new(&SolvedRuleset::new(Literal), Nus::default().into());
    let mut is_cancelled = sum.parts().map(|(place, _)| cancelled.contains(&place));
    let replace =
        |part: &Part| if is_cancelled.next() == Some(true) { &zero } else { part }.clone();
    (!cancelled.is_empty()).then(|| sum.map(replace))
}

/// The `solution` of what is left of a sum after cancelling, as that of the sum.
fn after_cancelling(mut solution: Solution) -> Solution {
    match &mut solution.values {
        Values::Partizan { parts, .. } => parts.clear(),
        Values::Impartial { parts, .. } => parts.clear(),
        _ => {}
    }
    solution.basis.add(&Basis::CANCELLING);
    Solution { more_moves: solution.more_moves || !solution.moves.is_empty(), ..solution }
}
