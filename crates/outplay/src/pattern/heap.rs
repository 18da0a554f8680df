//! The period of one take-and-break heap, straight from the heap kernel.

use std::path::Path;

use outplay_budget::{Budget, Stop};
use outplay_heaps::{Period, Sequence, Survey as Found};
use outplay_patterns::{Basis, Glance, Of, Point, Repeat};
use outplay_search::{Convention, Error as Failure};

use super::checkpoint::Checkpoint;
use super::survey::SHOWN;
use super::{Pattern, PatternQuery, Survey};
use crate::session::Session;

/// The most values that are read out of the kernel, to glance at or to write as code.
pub(super) const MOST_KEPT: u64 = 1 << 20;

/// What the kernel finds, if the position is one such heap.
pub(super) fn survey(
    session: &Session<'_>,
    query: &PatternQuery,
    variable: &str,
) -> Result<Option<Survey>, Failure> {
    let (normal, budget) = (session.settings.convention == Convention::Normal, &session.budget);
    let rule = session.program.heap_rule(budget)?;
    let sequence = rule.and_then(|rule| match session.settings.convention {
        Convention::Normal => Some(Sequence::new(rule)),
        Convention::Misere => Sequence::misere(rule),
        Convention::AntiSg => None,
    });
    let Some(mut sequence) = sequence else {
        let refusal =
            Failure::input("a checkpoint is kept only for one heap of a take-and-break game")
                .with_help(
                    "leave out --checkpoint, or give a position such as `0.6` or `grundy(n)`",
                );
        return if query.checkpoint.is_some() { Err(refusal) } else { Ok(None) };
    };
    let found = match &query.checkpoint {
        Some(path) => with_checkpoint(&mut sequence, query.to, path, budget)?,
        None => {
            sequence.survey(query.to, budget).or_else(|stop| cut_short(&mut sequence, stop, ""))?
        }
    };
    let of = if normal { Of::Grundy } else { Of::Losing };
    let last =
        found.period.as_ref().map_or(found.computed, |period| period.end().min(found.computed));
    let values =
        (0..=last.min(MOST_KEPT)).map(|heap| (Point::from_iter([heap]), sequence.get(heap)));
    let survey = Survey::new(session, vec![found.computed], (Glance::of(values, SHOWN), of));
    let pattern = found.period.map(|period| {
        let kept = if period.end() <= MOST_KEPT { period.end() } else { 0 };
        let values = (0..kept).map(|heap| sequence.get(heap)).collect();
        let Period { preperiod, period, saltus, proved, basis, .. } = period;
        let basis = if proved { Basis::Proved(basis) } else { Basis::Conjecture(basis) };
        let repeat = Repeat { preperiod, period, saltus };
        Pattern::new(
            outplay_patterns::Found::periodic(repeat, values, of, variable, basis),
            session,
        )
    });
    Ok(Some(Survey { pattern, ..survey }))
}

fn with_checkpoint(
    sequence: &mut Sequence,
    to: Option<u64>,
    path: &Path,
    budget: &Budget,
) -> Result<Found, Failure> {
    let mut checkpoint = Checkpoint::open(path, sequence, budget)?;
    let found = sequence.survey_with(to, budget, |sequence| checkpoint.save_if_due(sequence));
    let saved =
        format!(", and are saved in {}, from which the same command goes on", path.display());
    Ok(match checkpoint.save(sequence) {
        Ok(()) => found.or_else(|stop| cut_short(sequence, stop, &saved))?,
        Err(unsaved) => cut_short(sequence, unsaved, "")?,
    })
}

/// The proof that the values so far give, or else `stop` with what was learnt before it.
fn cut_short(sequence: &mut Sequence, stop: Stop, note: &str) -> Result<Found, Stop> {
    let found = sequence.so_far();
    if found.period.as_ref().is_some_and(|period| period.proved) {
        return Ok(found);
    }
    if found.computed == 0 || (stop == Stop::Cancelled && note.is_empty()) {
        return Err(stop);
    }
    Err(Stop::out_of_reach(
        format!("{stop}; heaps 0 to {} prove no period{note}", found.computed),
        stop.help().unwrap_or("run it again to look further"),
    ))
}
