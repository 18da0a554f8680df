//! Looking for the pattern of a family: by the heap kernel if it is one heap, and by the finders.

mod checkpoint;
mod samples;

use std::path::Path;

use outplay_base::{Allowance, Attempt, Budget, Cause, Error, Setting, Steps};
use outplay_heaps::{Period, Sequence, Survey};
use outplay_patterns::{Cell, Found, Goal, Point, Quantity, Search, Subject, TableSummary};
use outplay_rules::{Families, Numbers};
use outplay_search::Convention;

use self::checkpoint::Checkpoint;
pub use self::samples::{Sampled, Sampling};
use crate::family::Opaque;
use crate::race::{finish, race};
use crate::{Family, POLICY, Planner};

/// The most values that are read out of the kernel, to summarise or to write as code.
pub const MOST_KEPT: u64 = 1 << 20;

/// The most losing positions, and the most values, in a summary.
const SUMMARY_ITEMS: usize = 20;

/// What a search for a pattern found.
pub struct Surveyed {
    /// The last value of each variable that was computed.
    pub bounds: Vec<u64>,
    /// What the values are.
    pub of: Quantity,
    /// What helps the eye where there is no pattern.
    pub summary: TableSummary,
    /// The pattern.
    pub found: Option<Found>,
    /// Whether play from some position can cycle, so that no pattern of a table covers it.
    pub has_cycles: bool,
}

impl Planner {
    /// Looks for the pattern of `family` up to `to`, or else within the policy's allowance.
    pub fn survey(
        &self,
        family: Family<'_>,
        to: Option<u64>,
        checkpoint: Option<&Path>,
    ) -> Result<Surveyed, Error> {
        let sequence =
            family.heap_rule(&self.budget)?.and_then(|rule| match self.solver.query.convention {
                Convention::Normal => Some(Sequence::new(rule)),
                Convention::Misere => Sequence::misere(rule),
                Convention::AntiSg => None,
            });
        let Some(sequence) = sequence else {
            if checkpoint.is_some() {
                let help = "leave out {}, or give a position such as `0.6` or `grundy(n)`";
                return Err(Error::input(
                    "a checkpoint is kept only for one heap of a take-and-break game",
                )
                .advise(help, &[Setting::Checkpoint]));
            }
            return self.by_finders(family, to, POLICY.survey)?.into_result();
        };
        let mut surveyed = self.by_kernel(sequence, &family.names()[0], to, checkpoint)?;
        // Rules of one's own may have a pattern of another kind, such as few losing positions.
        if surveyed.found.is_none()
            && checkpoint.is_none()
            && matches!(family, Family::Typed(program) if program.calls_a_rule())
        {
            let second =
                self.by_finders(family, to.filter(|&to| to <= MOST_KEPT), POLICY.second_survey)?;
            surveyed.found = second.done().and_then(|second| second.found);
        }
        Ok(surveyed)
    }

    fn by_finders(
        &self,
        family: Family<'_>,
        to: Option<u64>,
        steps: Steps,
    ) -> Result<Attempt<Surveyed>, Error> {
        let (convention, budget) = (self.solver.query.convention, &self.budget);
        match family {
            _ if let Some(program) = family.numbers(budget) => {
                surveyed(Numbers::new(program, budget), family, to, steps, budget)
            }
            Family::Typed(program) => surveyed(
                Families::of_program(program, convention, budget),
                family,
                to,
                steps,
                budget,
            ),
            Family::Coded(..) => {
                surveyed(Opaque::new(family, convention, budget), family, to, steps, budget)
            }
        }
    }

    fn by_kernel(
        &self,
        mut sequence: Sequence,
        variable: &str,
        to: Option<u64>,
        path: Option<&Path>,
    ) -> Result<Surveyed, Error> {
        let budget = &self.budget;
        let mut checkpoint =
            path.map(|path| Checkpoint::open(path, &mut sequence, budget)).transpose()?;
        let (mut unsaved, first_bytes) = (None, sequence.bytes());
        let pause = |sequence: &Sequence| {
            let saved = checkpoint.iter_mut().try_for_each(|file| file.save_if_due(sequence));
            saved.inspect_err(|error| unsaved = Some(error.clone()))?;
            if to.is_none() && sequence.bytes().saturating_sub(first_bytes) > POLICY.survey_bytes {
                return Err(Error::out_of_reach("the table of heaps is full", "give a last heap"));
            }
            Ok(())
        };
        let allowance = to.map_or(Allowance::of(POLICY.heap_survey), |_| Allowance::UNLIMITED);
        let attempt = budget.attempt(allowance, || sequence.survey_with(to, budget, pause));
        let unsaved =
            unsaved.or_else(|| checkpoint.iter_mut().find_map(|file| file.save(&sequence).err()));
        let Survey { computed, period, .. } = match (attempt, unsaved) {
            (Ok(Attempt::Done(survey)), None) => survey,
            // A proof leaves nothing to go on from.
            (Ok(Attempt::Done(survey)), _)
                if survey.period.as_ref().is_some_and(Period::is_proved) =>
            {
                survey
            }
            (Ok(Attempt::Unfinished(_)), None) if to.is_none() => sequence.so_far(),
            (_, Some(unsaved)) => return Err(cut_short(&mut sequence, unsaved, None)),
            (Ok(Attempt::Unfinished(error)) | Err(error), None) => {
                return Err(cut_short(&mut sequence, error, path));
            }
        };
        let of = if self.solver.query.convention == Convention::Normal {
            Quantity::Grundy
        } else {
            Quantity::Losing
        };
        let last = period.as_ref().map_or(computed, |period| period.end().min(computed));
        let values =
            (0..=last.min(MOST_KEPT)).map(|heap| (Point::from_iter([heap]), sequence.get(heap)));
        let found = period.map(|period| {
            let kept = if period.end() <= MOST_KEPT { period.end() } else { 0 };
            Found::periodic(
                &period,
                (0..kept).map(|heap| sequence.get(heap)).collect(),
                of,
                variable,
            )
        });
        Ok(Surveyed {
            bounds: vec![computed],
            of,
            summary: TableSummary::of(values, SUMMARY_ITEMS),
            found,
            has_cycles: false,
        })
    }
}

fn surveyed(
    subject: impl Subject,
    family: Family<'_>,
    to: Option<u64>,
    steps: Steps,
    budget: &Budget,
) -> Result<Attempt<Surveyed>, Error> {
    let search = Search::new(subject, Goal::Describe(to), budget);
    let attempt = match to {
        Some(_) => finish(search, budget)?,
        None => race(vec![search], steps, POLICY.values_to_read, budget)?,
    };
    let mut search = match attempt {
        Attempt::Done(search) => search,
        Attempt::Unfinished(reason) => return Ok(Attempt::Unfinished(reason)),
    };
    let found = search.conclusion()?;
    let (table, subject) = (search.table(), search.subject());
    let is_empty = table.cells().iter().all(|&cell| cell == Cell::Undefined);
    if let Some(mistake) = subject.first_mistake().filter(|_| is_empty || !family.skips_mistakes())
    {
        return Err(mistake.clone());
    }
    Ok(Attempt::Done(Surveyed {
        bounds: table.sides().iter().map(|side| side - 1).collect(),
        of: subject.shape(0).of,
        summary: table.summary(SUMMARY_ITEMS),
        has_cycles: subject.shape(0).of != Quantity::Number && table.cells().contains(&Cell::Loopy),
        found,
    }))
}

/// `error`, with what was learnt before it and where that is `saved`.
fn cut_short(sequence: &mut Sequence, error: Error, saved: Option<&Path>) -> Error {
    let Survey { computed, period, .. } = sequence.so_far();
    if computed == 0 || error.cause() == Cause::Cancelled && saved.is_none() {
        return error;
    }
    let learnt = if period.is_some_and(|period| period.is_proved()) {
        "are computed"
    } else {
        "prove no period"
    };
    let saved = saved.map(|path| {
        format!(", and are saved in {}, from which the same command goes on", path.display())
    });
    let error = error.reworded(|why| {
        format!("{why}; heaps 0 to {computed} {learnt}{}", saved.unwrap_or_default())
    });
    if error.help().is_some() { error } else { error.advise("run it again to look further", &[]) }
}
