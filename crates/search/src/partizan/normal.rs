//! Normal play, in which values add.

use outplay_budget::Stop;
use outplay_values::{Arena, ByPlayer};

use super::starred::Starred;
use super::winning::Finder;
use super::{Fate, PartizanSolution};
use crate::listing::Listing;
use crate::solver::Query;
use crate::{Error, Sum};

pub(super) fn solve(
    sum: &Sum,
    arena: &mut Arena,
    query: &Query,
) -> Result<PartizanSolution, Error> {
    let (mut values, mut proved, mut methods) = (Vec::new(), true, Vec::new());
    for (_, part) in sum.parts() {
        let valued = part.value(&query.budget)?;
        values.push(valued.value);
        proved &= valued.proved;
        let method = part.method();
        if method != "search" && !methods.contains(&method) {
            methods.push(method);
        }
    }
    // For the outcome alone it is enough to add up each half, and compare the two.
    let is_brief = query.outcome_only && query.max_moves == 0;
    let (first, second) = values.split_at(if is_brief { values.len() / 2 } else { values.len() });
    let mut before = vec![Starred::default()];
    for (index, value) in first.iter().enumerate() {
        before.push(Starred::new(value, arena).plus(before[index], arena)?);
    }
    let add = |sum, value| Starred::new(value, arena).plus(sum, arena);
    let (total, rest) = (before[first.len()], second.iter().try_fold(Starred::default(), add)?);

    let starts = ByPlayer::try_from_fn(|player| {
        if total.is_safe_beside(rest, !player, arena)? {
            return Ok::<_, Error>((Fate::Loss, (Vec::new(), false)));
        }
        let moves = Listing::gather(query.max_moves, &query.budget, |listing, work| {
            Finder { player, arena, listing, work }.list(sum, &values, &before)
        })?;
        Ok((Fate::Win, moves))
    })?;
    let mut solution = PartizanSolution::new(starts, query.max_moves, "canonical forms");
    solution.methods.extend(methods);
    match (!query.outcome_only).then(|| total.joined(arena)).transpose() {
        Ok(value) => solution.value = value,
        Err(Stop::OutOfReach { reason, .. }) => {
            solution.methods.push(format!("no value is given: {reason}").into())
        }
        Err(stop) => return Err(stop.into()),
    }
    Ok(PartizanSolution { values, proved, ..solution })
}
