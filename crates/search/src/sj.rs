//! Bouton's rule for misère Nim, and the SJ theorem, which is the same rule for other games
//! under the ending that makes it true.

use outplay_base::Setting;

use crate::listing::Listing;
use crate::normal::{Aim, list};
use crate::{Basis, Error, GeneralizedGrundy, Outcome, Query, Solution, Sum, Values};

/// Whether the first player wins misère Nim on these heaps: as in normal play, unless no heap
/// has two stones.
pub(crate) fn first_wins(heaps: impl Iterator<Item = u64> + Clone) -> bool {
    (heaps.clone().fold(0, |total, heap| total ^ heap) != 0) == heaps.into_iter().any(|h| h > 1)
}

/// The last mover loses, and play ends once every part has Grundy value 0.
pub(crate) fn anti_sg(sum: &Sum, query: &Query) -> Result<Solution, Error> {
    if let Some((_, part)) = sum.parts().find(|(_, part)| part.traits().splits) {
        let name = part.name();
        return Err(Error::input(format!(
            "the SJ theorem is for games that do not split, and a move in {name} may split a heap"
        ))
        .advise("use {} for ordinary misère play", &[Setting::Misere]));
    }
    let worths = worths(sum, query)?;
    if sum.parts().any(|(_, part)| part.reaches_cycle()) {
        return Err(Error::input("the SJ theorem is for games without cycles")
            .advise("use {} for ordinary misère play", &[Setting::Misere]));
    }
    let over = worths.iter().all(|worth| worth.finite() == Some(0));
    let max_moves = if over { 0 } else { query.max_moves };
    let mut solution =
        by_rule(sum, worths, "the SJ theorem", &Query { max_moves, ..query.clone() })?;
    solution.more_moves &= !over;
    Ok(solution)
}

/// Misère play of parts that all play like Nim.
pub(crate) fn misere_nim(sum: &Sum, query: &Query) -> Result<Solution, Error> {
    by_rule(sum, worths(sum, query)?, "Bouton's misère rule", query)
}

fn worths(sum: &Sum, query: &Query) -> Result<Vec<GeneralizedGrundy>, Error> {
    sum.parts().map(|(_, part)| part.worth(&query.budget)).collect()
}

fn by_rule(
    sum: &Sum,
    worths: Vec<GeneralizedGrundy>,
    theorem: &'static str,
    query: &Query,
) -> Result<Solution, Error> {
    let values = worths.iter().filter_map(GeneralizedGrundy::finite);
    let (outcome, mut basis) =
        (Outcome::first_wins(first_wins(values.clone())), Basis::Theorem(theorem));
    // The parts' own theorems and searches go without saying, and their patterns do not.
    let is_pattern =
        |basis: &Basis| matches!(basis, Basis::Proof { .. } | Basis::Conjecture { .. });
    sum.parts().map(|(_, part)| part.basis()).filter(is_pattern).for_each(|own| basis.add(&own));
    let mut solution = Solution::impartial(outcome, basis);
    if outcome == Outcome::N {
        let total = values.clone().fold(0, |total, value| total ^ value);
        let large = values.clone().filter(|&value| value > 1).count();
        let aims = sum.parts().zip(values).map(|((place, part), value)| {
            let others_small = large == usize::from(value > 1);
            let target = total ^ value ^ u64::from(others_small);
            Aim { place, part, target, sure: target < value }
        });
        (solution.moves, solution.more_moves) =
            Listing::gather(query.max_moves, &query.budget, |to, work| {
                list(aims, query, to, work)
            })?;
    }
    Ok(Solution { values: Values::Impartial { parts: worths, sum: None }, ..solution })
}
