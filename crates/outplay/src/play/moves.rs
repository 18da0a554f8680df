//! The legal moves of a sum, of which there may be far too many to list.

use std::collections::HashSet;

use outplay_base::Budget;
use outplay_search::{
    Error, Flow, Interrupt, Move, Options, Part, Place, Player, Sum, Text, Work, finished,
};

/// The most moves that are listed.
#[derive(Clone, Copy)]
pub(crate) struct Listed {
    pub(crate) per_part: usize,
    pub(crate) in_all: usize,
}

/// The move at `place` that leaves the parts `to`, and gains so many points.
pub(super) fn made(place: Place, to: &[Part], gain: i64, text: Text<'_>) -> Move {
    Move { player: None, place, to: Some(to.to_vec()), gain, text: text(place.part + 1) }
}

/// The position after `found`.
pub(crate) fn after(sum: &Sum, found: &Move) -> Result<Sum, Error> {
    let too_long = || {
        let reason = format!("the position after the move \"{}\" is too long to hold", found.text);
        Error::out_of_reach(reason, "play a smaller position")
    };
    Ok(sum.after(found.place, found.to.as_deref().ok_or_else(too_long)?))
}

/// Hands the moves of `player` in `part` to `take`, and says whether it took them all.
pub(super) fn each(
    part: &Part,
    player: Player,
    work: &Work,
    take: impl FnMut(&[Part], i64, Text<'_>) -> Flow,
) -> Result<bool, Error> {
    finished(Options::each_with_gain(work, |out| part.options(player, out), take))
}

/// The first distinct moves of `player`, and whether those are all.
pub(crate) fn first(
    sum: &Sum,
    player: Player,
    Listed { per_part, in_all: most }: Listed,
    budget: &Budget,
) -> Result<(Vec<Move>, bool), Error> {
    let (work, mut moves, mut is_all) = (Work::new(budget), Vec::new(), true);
    for (place, part) in sum.parts() {
        let mut seen = HashSet::new();
        is_all &= each(part, player, &work, |to, gain, text| {
            if seen.insert((to.to_vec(), gain)) {
                if seen.len() > per_part || moves.len() == most {
                    return Err(Interrupt::Enough);
                }
                moves.push(made(place, to, gain, text));
            }
            Ok(())
        })?;
        if !is_all && moves.len() == most {
            break;
        }
    }
    Ok((moves, is_all))
}

/// `found`, with the most that any move of `player` to the same parts gains.
pub(super) fn with_best_gain(
    sum: &Sum,
    player: Player,
    found: Move,
    budget: &Budget,
) -> Result<Move, Error> {
    let (part, mut best) = (&sum.0[found.place.term].parts()[found.place.part], None);
    each(part, player, &Work::new(budget), |to, gain, _| {
        best = best.max((found.to.as_deref() == Some(to)).then_some(gain));
        Ok(())
    })?;
    Ok(Move { gain: best.unwrap_or(0), ..found })
}

/// Whether neither player has a move in `part`, and it declares no ending.
pub(crate) fn is_over(part: &Part, work: &Work) -> Result<bool, Error> {
    let has_none = |player| each(part, player, work, |_, _, _| Err(Interrupt::Enough));
    Ok(part.traits().ending.is_none() && has_none(Player::Left)? && has_none(Player::Right)?)
}
