//! Bouton's rule for misère Nim, and the SJ theorem, which is the same rule for other games
//! under the ending that makes it true.

use crate::listing::Listing;
use crate::normal::{Aim, list};
use crate::solver::Query;
use crate::{Error, Outcome, Solution, Sum, Worth};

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
        .with_help("use --misere for ordinary misère play"));
    }
    let worths = worths(sum, query)?;
    if sum.parts().any(|(_, part)| part.reaches_cycle()) {
        return Err(Error::input("the SJ theorem is for games without cycles")
            .with_help("use --misere for ordinary misère play"));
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

fn worths(sum: &Sum, query: &Query) -> Result<Vec<Worth>, Error> {
    sum.parts().map(|(_, part)| part.worth(&query.budget)).collect()
}

fn by_rule(
    sum: &Sum,
    worths: Vec<Worth>,
    method: &'static str,
    query: &Query,
) -> Result<Solution, Error> {
    let values = worths.iter().filter_map(Worth::finite);
    let mut solution = Solution::new(Outcome::first_wins(first_wins(values.clone())), method);
    if solution.outcome == Outcome::Next {
        let total = values.clone().fold(0, |total, value| total ^ value);
        let large = values.clone().filter(|&value| value > 1).count();
        let aims = sum.parts().zip(values).map(|((place, part), value)| {
            let others_small = large == usize::from(value > 1);
            let target = total ^ value ^ u64::from(others_small);
            Aim { place, part, target, sure: target < value }
        });
        (solution.moves, solution.more_moves) =
            Listing::gather(query.max_moves, &query.budget, |to, work| list(aims, to, work))?;
    }
    solution.proved = worths.iter().all(Worth::is_proved);
    solution.worths = worths;
    Ok(solution)
}
