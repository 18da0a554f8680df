//! Normal play, in which values add.

use outplay_base::Cause;
use outplay_values::{Arena, ByPlayer};

use super::starred::Starred;
use super::winning::Finder;
use crate::listing::Listing;
use crate::{Basis, Error, Fate, Query, Solution, Sum, Technique, Values};

pub(super) fn solve(sum: &Sum, arena: &mut Arena, query: &Query) -> Result<Solution, Error> {
    let (mut values, mut basis) = (Vec::new(), Basis::Search(Technique::CanonicalForms));
    for (_, part) in sum.parts() {
        values.push(part.value(&query.budget)?);
        let own = part.basis();
        if own != Basis::SEARCH {
            basis.add(&own);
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
    let sum = match (!query.outcome_only).then(|| total.joined(arena)).transpose() {
        Err(error) if error.cause() == Cause::TooLarge => {
            basis.add(&Basis::Search(Technique::Comparisons));
            None
        }
        sum => sum?,
    };
    let values = Values::Partizan { parts: values, sum };
    Ok(Solution { values, ..Solution::partizan(starts, query.max_moves, basis) })
}
