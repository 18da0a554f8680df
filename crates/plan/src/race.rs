//! Running several searches for a pattern by turns, within one allowance of steps.

use std::cell::Cell;

use outplay_base::{Allowance, Attempt, Budget, Cause, Error, Steps};
use outplay_patterns::{Quantity, Search, Stage, Subject};

use crate::POLICY;

/// The tables leave this share of a race's steps to the finders.
const FINDERS_SHARE: u64 = 6;

struct Runner<S> {
    search: Search<S>,
    steps: Steps,
    /// The most steps in which its table grows next.
    turn: Steps,
    is_open: bool,
    /// Why its table last failed to grow.
    setback: Option<Error>,
}

/// Lets the `searches` take turns for about `total` steps, and gives the one with the best pattern.
/// After `patience`, a pattern of the losing positions will do. It fails if no cell was computed.
///
/// The prover has steps of its own, so that a proof that fails costs no conjecture.
pub(crate) fn race<S: Subject>(
    searches: Vec<Search<S>>,
    total: Steps,
    patience: Steps,
    budget: &Budget,
) -> Result<Attempt<Search<S>>, Error> {
    let runner =
        |search| Runner { search, steps: 0, turn: POLICY.turn, is_open: true, setback: None };
    let (mut runners, start) = (Vec::from_iter(searches.into_iter().map(runner)), budget.spent());
    let (proofs, proving) = (total.min(POLICY.proofs), Cell::new(0));
    let spent = || budget.spent() - start - proving.get();
    let has_won = |runner: &Runner<S>| match runner.search.stage() {
        Stage::Looking => false,
        Stage::OutcomesSettled => spent() > patience,
        Stage::Settled => true,
    };
    budget.attempt(Allowance::UNLIMITED, || {
        while !runners.iter().any(has_won) {
            let open = runners.iter_mut().filter(|runner| runner.is_open);
            let Some(runner) = open.min_by_key(|runner| runner.steps + runner.turn) else { break };
            let (before, growing) =
                (spent(), (total - total / FINDERS_SHARE).saturating_sub(spent()));
            let waiting = match runner.search.stage() {
                Stage::OutcomesSettled => patience.saturating_sub(before),
                _ => Steps::MAX,
            };
            runner.is_open =
                match runner.search.grow(Some(runner.turn.min(growing).min(waiting)))? {
                    Attempt::Done(has_more) => has_more,
                    Attempt::Unfinished(reason) => {
                        let may_end = reason.cause() != Cause::TooLarge && runner.turn < growing;
                        runner.turn *= 2;
                        runner.setback = Some(reason);
                        may_end
                    }
                };
            let left = proofs.saturating_sub(proving.get());
            runner.search.proving_steps = left;
            let examine = || runner.search.examine(!runner.is_open);
            runner.is_open &=
                budget.capped(total.saturating_sub(spent()) + left, examine)?.done().is_some();
            proving.set(proving.get() + left - runner.search.proving_steps);
            runner.steps += spent() - before;
            runner.turn = runner.turn.max(runner.steps);
        }
        let rank = |runner: &Runner<S>| {
            runner.search.found().map(|found| (found.is_proved(), found.of() != Quantity::Losing))
        };
        let best = runners.drain(..).rev().max_by_key(rank).expect("there is a search");
        match best.setback {
            Some(reason) if best.search.table().cells().is_empty() => Err(reason),
            _ => Ok(best.search),
        }
    })
}

/// Takes a `search` whose table has a bound to its end, or to a proof.
pub(crate) fn finish<S: Subject>(
    mut search: Search<S>,
    budget: &Budget,
) -> Result<Attempt<Search<S>>, Error> {
    budget.attempt(budget.utmost(), || {
        let mut has_more = true;
        while has_more && search.stage() != Stage::Settled {
            has_more = search.grow(None)?.into_result()?;
            budget.attempt(Allowance::UNLIMITED, || search.examine(!has_more))?.into_result()?;
        }
        Ok(search)
    })
}
