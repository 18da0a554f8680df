//! When to stop computing a position, and answer from a pattern.

use std::time::Duration;

use outplay_budget::Stop;
use outplay_rules::{Extrapolated, Program};
use outplay_search::{Error as Failure, Sum};

use crate::session::Session;
use crate::{Answer, answer, partizan};

/// No table reaches an argument this large, so a search ends soon or never. It gets this long.
const HUGE: (u64, Duration) = (1 << 32, Duration::from_millis(200));

/// From this argument on, a search gets this long or half the timeout, and then patterns are tried.
const LARGE: (u64, Duration) = (1 << 12, Duration::from_secs(3));

/// The answer for `sum`: computed if that is quick, and else from a pattern if there is one.
pub(crate) fn solve(session: &Session<'_>, sum: &Sum) -> Result<Answer, Failure> {
    let Session { settings, program, budget, .. } = session;
    let compute = || answer::compute(session, sum);
    let Some(largest) = Program::largest_argument(sum) else { return compute() };
    let max_moves = if settings.outcome_only { 0 } else { settings.max_moves };
    let mut was_cut = false;
    let mut attempt = || {
        let computed = compute();
        was_cut = budget.check().is_err();
        computed
    };
    let patience = budget.timeout().map_or(LARGE.1, |timeout| timeout / 2);
    let computed = match largest {
        _ if largest >= HUGE.0 => budget.if_within(patience.min(HUGE.1), &mut attempt),
        _ if largest >= LARGE.0 => budget.if_within(patience, &mut attempt),
        _ => compute(),
    };
    let stop = match computed {
        Err(Failure::Limit(stop)) if budget.check().is_ok() => stop,
        // The time may have run out while moves were listed, so they get the rest of it.
        Ok(answer) if answer.more_moves && answer.moves.len() < max_moves && was_cut => {
            return compute().or(Ok(answer));
        }
        computed => return computed,
    };
    let extrapolated = match program.extrapolate(sum, settings.convention, max_moves, budget)? {
        None => Err(without_pattern(&stop)),
        Some(Extrapolated::Sum(sum)) => answer::compute(session, &sum),
        Some(Extrapolated::Misere(solution)) => answer::describe(session, sum, &solution),
        Some(Extrapolated::Partizan(solution)) => partizan::describe(session, sum, &solution),
    };
    match extrapolated {
        // The search was only put aside, and may yet end.
        Err(Failure::Limit(refusal))
            if matches!(*stop, Stop::Timeout(_))
                && !(settings.proved_only && largest >= HUGE.0) =>
        {
            compute().map_err(|failure| match failure {
                Failure::Limit(stop) if matches!(*refusal, Stop::Timeout(_)) => {
                    without_pattern(&stop)
                }
                Failure::Limit(_) => Failure::Limit(refusal),
                failure => failure,
            })
        }
        extrapolated => extrapolated,
    }
}

/// `stop`, with the news that patterns were tried too.
fn without_pattern(stop: &Stop) -> Failure {
    match stop {
        Stop::OutOfReach { reason, help } => Failure::out_of_reach(
            format!("{reason}, and no pattern was found that would answer it"),
            help,
        ),
        _ => stop.clone().into(),
    }
}
