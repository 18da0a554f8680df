//! The first move of an outcome search, which is made in the sum as it was typed.
//!
//! The moves are solved one by one in a fixed order, so the winning move that is given does not
//! depend on what the table held, or on the number of threads.

use outplay_base::Budget;
use outplay_values::Id;

use super::sums::{Summed, Sums, visit_moves};
use super::{Node, OutcomeSearch};
use crate::partizan::too_wide;
use crate::{Basis, EITHER, Error, Fate, Move, Part, Place, Player, Query};
use crate::{Solution, Sum, Technique, Work};

/// A sum that is being solved.
struct Root<'a> {
    search: &'a mut OutcomeSearch<Sums>,
    large: Vec<(Place, &'a Part)>,
    small: Vec<(Place, &'a Part, Id)>,
    /// The sum of the small parts.
    rest: Id,
    budget: &'a Budget,
}

/// Solves `sum`, with one winning move for each player who has any.
pub(super) fn solve(
    sum: &Sum,
    search: &mut OutcomeSearch<Sums>,
    query: &Query,
) -> Result<Solution, Error> {
    let (large, small) = Default::default();
    let mut root = Root { search, large, small, rest: Id::ZERO, budget: &query.budget };
    for (place, part) in sum.parts() {
        let sums = root.search.tree();
        match sums.quick_value(part)? {
            Some(value) => {
                root.rest = sums.rests.add(root.rest, value)?;
                root.small.push((place, part, value));
            }
            None => root.large.push((place, part)),
        }
    }
    let query = Query { max_moves: query.max_moves.max(Player::BOTH.len()), ..query.clone() };
    Solution::of_starts(sum, &query, |starter| {
        let (wins, found) = root.start(starter.unwrap_or(EITHER))?;
        Ok((Fate::wins(wins), (Vec::from_iter(found), wins), Basis::Search(Technique::Outcome)))
    })
}

impl Root<'_> {
    /// Whether `player` wins by starting, and a winning move.
    fn start(&mut self, player: Player) -> Result<(bool, Option<Move>), Error> {
        let whole = self.sum(None, &[], self.rest)?;
        if self.search.tree().appraise(&whole, !player)?.wins() == Some(false) {
            return Ok((false, None));
        }
        let mut moves = Vec::new();
        for (place, part) in self.large.clone() {
            let (options, are_all) = self.moves(place, part, player)?;
            if !are_all {
                return Err(too_wide(part.name()));
            }
            for found in options {
                let after = self.sum(Some(place), found.to.as_deref().unwrap_or(&[]), self.rest)?;
                let appraisal = self.search.tree().appraise(&after, player)?;
                moves.push((appraisal.wins(), appraisal.promise, after, found));
            }
        }
        moves.sort_by_key(|&(wins, promise, ..)| (wins != Some(false), !promise));
        for (_, _, after, found) in moves {
            if self.is_lost(after, !player)? {
                return Ok((true, Some(found)));
            }
        }
        let rest = *self.search.tree().rests.get(self.rest)?;
        for index in 0.. {
            let Some(option) = self.search.tree().rests.option(&rest, player, index) else { break };
            let after = self.sum(None, &[], option)?;
            if self.is_lost(after, !player)? {
                return Ok((true, self.win_in_small_part(player)?));
            }
        }
        Ok((false, None))
    }

    /// A winning move of `player` in a small part, unless those have too many moves to try.
    fn win_in_small_part(&mut self, player: Player) -> Result<Option<Move>, Error> {
        for (place, part, value) in self.small.clone() {
            let rests = &mut self.search.tree().rests;
            let negative = rests.get(value)?.negative;
            let others = rests.add(self.rest, negative)?;
            for found in self.moves(place, part, player)?.0 {
                let rests = &mut self.search.tree().rests;
                let rest = found.to.iter().flatten().try_fold(others, |rest, part| {
                    let value = rests.adopt(&part.value(self.budget)?);
                    rests.add(rest, value)
                })?;
                let after = self.sum(None, &[], rest)?;
                if self.is_lost(after, !player)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The sum of `rest`, the parts `added`, and the large parts but for the one that is `replaced`.
    fn sum(&mut self, replaced: Option<Place>, added: &[Part], rest: Id) -> Result<Summed, Error> {
        let kept = self.large.iter().filter(|(place, _)| Some(*place) != replaced);
        let parts = kept.map(|&(_, part)| part).chain(added).map(Part::quickest);
        self.search.tree().sum(&Vec::from_iter(parts), rest)
    }

    fn is_lost(&mut self, sum: Summed, starter: Player) -> Result<bool, Error> {
        let wins = match self.search.tree().appraise(&sum, !starter)?.wins() {
            Some(wins) => wins,
            None => self.search.wins(Node { key: sum, case: starter as u8 })?,
        };
        Ok(!wins)
    }

    /// The first moves of `player` in the `part` at `place`, and whether those are all.
    fn moves(&self, place: Place, part: &Part, player: Player) -> Result<(Vec<Move>, bool), Error> {
        let mut moves = Vec::new();
        let mut claim = self.budget.claim("the first moves");
        let count = visit_moves(part, player, &Work::new(self.budget), |to, text| {
            claim.grow(to.iter().map(|part| part.heap_bytes() as u64).sum())?;
            let (to, text) = (Some(to.to_vec()), text(place.part + 1));
            moves.push(Move { player: None, place, to, gain: 0, text });
            Ok(())
        })?;
        Ok((moves, count.is_some()))
    }
}
