//! Who wins a position: computed if that is quick, and else from a pattern.

use std::time::Duration;

use outplay_budget::Stop;
use outplay_rules::{Extrapolated, Program};
use outplay_search::{
    Error as Failure, Move, PartizanSolution, PartizanSolver, Solution, Solver, Sum,
};

use crate::session::Session;

/// No table reaches an argument this large, so a search ends soon or never. It gets this long,
/// unless it is looking for the proof of a period.
const HUGE: (u64, Duration) = (1 << 32, Duration::from_millis(200));

/// From this argument on, a search gets this long or half the timeout, and then patterns are tried.
const LARGE: (u64, Duration) = (1 << 12, Duration::from_secs(2));

/// Without a timeout, a table that is on course to be full by then gets this long instead.
const TABLE: Duration = Duration::from_secs(8);

/// A solution, beside the sum whose parts it speaks of.
pub(crate) enum Decision {
    Impartial(Sum, Solution),
    Partizan(Sum, PartizanSolution),
}

impl Decision {
    /// The winning moves that were found, and whether there may be more.
    pub(crate) fn moves(&self) -> (&[Move], bool) {
        match self {
            Self::Impartial(_, found) => (&found.moves, found.more_moves),
            Self::Partizan(_, found) => (&found.moves, found.more_moves),
        }
    }

    pub(crate) fn is_proved(&self) -> bool {
        match self {
            Self::Impartial(_, found) => found.proved,
            Self::Partizan(_, found) => found.proved,
        }
    }

    fn accepted(self, session: &Session<'_>) -> Result<Self, Failure> {
        session.accept(self.is_proved()).map(|()| self)
    }
}

/// Solves `sum` by search and theorems.
fn search(session: &Session<'_>, sum: &Sum, max_moves: usize) -> Result<Decision, Failure> {
    let Session { settings, budget, .. } = session;
    let (convention, outcome_only) = (settings.convention, settings.outcome_only);
    let decision = if sum.is_partizan() {
        let solver = PartizanSolver::new(convention, budget).outcome_only(outcome_only);
        Decision::Partizan(sum.clone(), solver.max_moves(max_moves).solve(sum)?)
    } else {
        let solver = Solver::new(convention, budget).outcome_only(outcome_only);
        Decision::Impartial(sum.clone(), solver.max_moves(max_moves).solve(sum)?)
    };
    decision.accepted(session)
}

/// Solves `sum`, with at most `max_moves` winning moves.
pub(crate) fn decide(
    session: &Session<'_>,
    sum: &Sum,
    max_moves: usize,
) -> Result<Decision, Failure> {
    let Session { settings, program, budget, .. } = session;
    let compute = || search(session, sum, max_moves);
    let Some(largest) = Program::largest_argument(sum) else { return compute() };
    let mut was_cut = false;
    let mut attempt = || {
        let computed = compute();
        was_cut = budget.check().is_err();
        computed
    };
    let patience = budget.timeout().map_or([LARGE.1, TABLE], |timeout| [timeout / 2; 2]);
    let computed = match largest {
        _ if largest >= HUGE.0 => {
            budget.if_within([patience[0].min(HUGE.1), patience[0]], &mut attempt)
        }
        _ if largest >= LARGE.0 => budget.if_within(patience, &mut attempt),
        _ => compute(),
    };
    let stop = match computed {
        Err(Failure::Limit(stop)) if budget.check().is_ok() => stop,
        // The time may have run out while moves were listed, so they get the rest of it.
        Ok(answer)
            if was_cut && matches!(answer.moves(), (moves, true) if moves.len() < max_moves) =>
        {
            return compute().or(Ok(answer));
        }
        computed => return computed,
    };
    let extrapolated = match program.extrapolate(sum, settings.convention, max_moves, budget)? {
        None => Err(without_pattern(&stop)),
        Some(Extrapolated::Sum(sum)) => search(session, &sum, max_moves),
        Some(Extrapolated::Misere(solution)) => {
            Decision::Impartial(sum.clone(), solution).accepted(session)
        }
        Some(Extrapolated::Partizan(solution)) => {
            Decision::Partizan(sum.clone(), solution).accepted(session)
        }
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
