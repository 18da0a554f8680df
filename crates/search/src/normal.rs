//! Normal play: the Sprague-Grundy theorem, and Smith's and Fraenkel's extension of it to cycles.

use crate::listing::Listing;
use crate::{
    Basis, EITHER, Error, Fate, Flow, Options, Outcome, Part, Place, Query, Solution, Sum,
};
use crate::{GeneralizedGrundy, Values, Work, finished};

/// The parts of a sum between two looks at the limits.
const STRIDE: usize = 1 << 14;

pub(crate) fn solve(sum: &Sum, query: &Query) -> Result<Solution, Error> {
    let budget = &query.budget;
    let mut basis = Basis::Sum(Vec::new());
    let mut values = Vec::new();
    // Parts that are known to be won, and so to have some value other than 0.
    let mut won = Vec::new();
    for (index, (place, part)) in sum.parts().enumerate() {
        if index % STRIDE == STRIDE - 1 {
            budget.check()?;
        }
        let verdict =
            if query.is_costly(part) { part.verdict(query.turn(EITHER), budget)? } else { None };
        values.push(match verdict {
            None => {
                let grundy = part.worth(budget)?;
                basis.add(&part.basis());
                grundy
            }
            Some(verdict) if verdict.fate == Fate::Win => {
                won.push((index, (place, part), verdict));
                GeneralizedGrundy::ZERO
            }
            Some(verdict) => {
                basis.add(&verdict.basis);
                GeneralizedGrundy::ZERO
            }
        });
    }

    if let ([(_, part, verdict)], Some(0)) =
        (won.as_slice(), GeneralizedGrundy::total(&values).finite())
        && !sum.parts().any(|(_, part)| part.reaches_cycle())
    {
        let (moves, more) = query.moves_by_verdict(*part, EITHER, Fate::Win)?;
        let mut decided = Solution::impartial(Outcome::N, verdict.basis.clone());
        decided.basis.add(&basis);
        return Ok(Solution { moves, more_moves: more || values.len() > 1, ..decided });
    }
    for (index, (_, part), _) in won {
        values[index] = part.worth(budget)?;
        basis.add(&part.basis());
    }

    let total = GeneralizedGrundy::total(&values);
    let mut solution = Solution::impartial(total.outcome(), basis);
    if total.outcome() == Outcome::N {
        let aims = aims(sum, &values);
        (solution.moves, solution.more_moves) =
            Listing::gather(query.max_moves, budget, |listing, work| {
                list(aims, query, listing, work)
            })?;
    }
    Ok(Solution { values: Values::Impartial { parts: values, sum: total.finite() }, ..solution })
}

/// A part, and the Grundy value that a winning move gives it.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    pub(crate) place: Place,
    pub(crate) part: &'a Part,
    pub(crate) target: u64,
    /// Whether the part surely has such an option.
    pub(crate) sure: bool,
}

/// A winning move gives its part the value of all the others. If one is infinite, only it can.
fn aims<'a>(
    sum: &'a Sum,
    values: &'a [GeneralizedGrundy],
) -> impl Iterator<Item = Aim<'a>> + Clone {
    let finite =
        values.iter().filter_map(GeneralizedGrundy::finite).fold(0, |total, value| total ^ value);
    let all_finite = values.iter().all(|grundy| grundy.finite().is_some());
    sum.parts().zip(values).filter_map(move |((place, part), grundy)| match grundy.finite() {
        None => Some(Aim { place, part, target: finite, sure: true }),
        Some(value) => {
            let target = finite ^ value;
            all_finite.then_some(Aim { place, part, target, sure: target < value })
        }
    })
}

/// Lists the moves that meet `aims` and bring the end nearer.
///
/// A move from which play cannot come back always does. Only if there is none are the others
/// needed, and then those that lower the counter most are sure to.
pub(crate) fn list<'a>(
    aims: impl Iterator<Item = Aim<'a>> + Clone,
    query: &Query,
    listing: &mut Listing,
    work: &Work,
) -> Flow {
    let sure_first = aims.clone().filter(|aim| aim.sure).chain(aims.filter(|aim| !aim.sure));
    let (mut reversible, mut irreversible) = (Vec::new(), false);
    for Aim { place, part, target, sure } in sure_first {
        if !sure && query.is_costly(part) {
            listing.omit();
            continue;
        }
        listing.add_from(place, work, |out| {
            let take = |to: Option<&[Part]>, text: crate::Text<'_>| {
                let Some(to) = to else {
                    irreversible = true;
                    return out.add_unwritten(text);
                };
                if let Some(drift) = part.drift(to) {
                    reversible.push((drift, place, to.to_vec(), text(place.part + 1)));
                    return Ok(());
                }
                irreversible = true;
                out.add(to, text)
            };
            Options::each_move(work, |all| part.options_worth(target, all), take)
        })?;
    }
    let least = reversible.iter().map(|(drift, ..)| *drift).min().filter(|_| !irreversible);
    for (drift, place, to, text) in reversible {
        if Some(drift) != least
            || !finished(listing.add(place, Some(&to), &|_| text.clone(), work))?
        {
            listing.omit();
        }
    }
    Ok(())
}
