//! The period of one take-and-break heap, straight from the heap kernel.

use outplay_budget::Stop;
use outplay_heaps::Sequence;
use outplay_search::{Convention, Error as Failure};

use super::{PatternQuery, Survey, periodic};
use crate::session::Session;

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
    let Some(mut sequence) = sequence else { return Ok(None) };
    let found = sequence
        .survey(query.to, budget)
        .map_err(|stop| cut_short(&stop, sequence.so_far().computed))?;
    let of = if normal { "grundy" } else { "outcome" };
    Ok(Some(Survey {
        computed: found.computed,
        pattern: found.period.map(|period| periodic(period, of, variable)),
    }))
}

/// `stop`, with what was learnt before it.
fn cut_short(stop: &Stop, computed: u64) -> Stop {
    match stop.help() {
        Some(help) if computed > 0 => {
            Stop::out_of_reach(format!("{stop}; heaps 0 to {computed} prove no period"), help)
        }
        _ => stop.clone(),
    }
}
