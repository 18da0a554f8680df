//! Minimax over whole sums: the score of play for points, and the length of any other play.

use outplay_values::ByPlayer;

use super::parts::{Parts, State};
use super::{Whole, parts_of};
use crate::graph::completed;
use crate::listing::Listing;
use crate::memo::{Lookup, Memo, Valuation, Valued};
use crate::{Basis, EITHER, Error, Fate, Interrupt, Measure, Move, Options, Part, Player, Query};
use crate::{Solution, Sum, Technique, Values, Work};

struct Minimax<'a> {
    measure: Measure,
    parts: &'a mut Parts,
    work: &'a Work,
}

impl Valuation for Minimax<'_> {
    type Position = State;
    type Value = i64;

    fn game_over(&self) -> i64 {
        self.measure.at_end(None)
    }

    fn list(
        &mut self,
        state: &State,
        out: &mut Lookup<'_, State, i64>,
    ) -> Result<Option<i64>, Interrupt> {
        if let Some(part) = self.parts.lone_part(state) {
            if let ending @ Some(_) = part.traits().ending {
                return Ok(Some(self.measure.at_end(ending)));
            } else if let known @ Some(_) =
                part.measure(state.turn.unwrap_or(EITHER), self.measure)?
            {
                return Ok(known);
            }
        }
        self.parts
            .followers(state, self.work, |to, gain| out.add_with_gain(gain, Some(to)))
            .map(|()| None)
    }

    fn combine(&mut self, _: &State, options: Valued<'_, i64>) -> Result<i64, Error> {
        self.measure.best(options)
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
    }
}

impl Whole {
    /// The `measure` of the sum of `parts` when it is this player's `turn`.
    fn measure(
        &mut self,
        parts: &[Part],
        turn: Option<Player>,
        measure: Measure,
        work: &Work,
    ) -> Result<i64, Error> {
        if let [part] = parts
            && let Some(known) = part.measure(turn.unwrap_or(EITHER), measure)?
        {
            return Ok(known);
        }
        let (root, mut found) = (State::new(turn, self.parts.numbers(parts)?), 0);
        let memo = self.measures.entry(measure).or_insert_with(|| Memo::new(work.budget()));
        let solved = memo.solve(&mut Minimax { measure, parts: &mut self.parts, work }, &root);
        completed(solved.map(|value| found = value)).map(|()| found)
    }

    /// Whether a part of `sum` may split, and play can cycle. That is asked before a search, since a
    /// cycle through an option that splits would make the sums grow for ever.
    fn splits_and_cycles(&mut self, sum: &Sum) -> Result<bool, Error> {
        Ok(sum.parts().any(|(_, part)| part.traits().splits) && self.parts.has_cycle(sum)?)
    }

    /// Play for points. The moves listed are the best, whether they win or not.
    pub(crate) fn scores(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        let parts = parts_of(sum);
        let work = Work::new(&query.budget);
        let mut scores = ByPlayer([0; 2]);
        if self.splits_and_cycles(sum)? {
            return Err(endless_play());
        }
        let solved = Solution::of_starts(sum, query, |starter| {
            let score = self.measure(&parts, starter, Measure::Score, &work)?;
            Player::BOTH
                .into_iter()
                .filter(|&player| starter != Some(!player))
                .for_each(|player| scores[player] = score);
            let moves = self.best_moves(sum, starter, score, query)?;
            Ok((Fate::of_lead(score.into()), moves, Basis::Search(Technique::Minimax)))
        });
        match solved {
            Err(error) if error.is_cycle() => Err(endless_play()),
            solved => Ok(Solution { values: Values::Scores(scores), ..solved? }),
        }
    }

    /// The moves with which `starter` gets this `score`.
    fn best_moves(
        &mut self,
        sum: &Sum,
        starter: Option<Player>,
        score: i64,
        query: &Query,
    ) -> Result<(Vec<Move>, bool), Error> {
        // The search of an option is not cut short with the list.
        let searching = Work::new(&query.budget);
        Listing::gather(query.max_moves, &query.budget, |listing, work| {
            sum.parts().try_for_each(|(place, part)| {
                let generate =
                    |out: &mut Options<'_, _>| part.options(starter.unwrap_or(EITHER), out);
                Options::each_with_gain(work, generate, |to, gain, text| {
                    let others =
                        sum.parts().filter(|(other, _)| *other != place).map(|(_, part)| part);
                    let after = Vec::from_iter(others.chain(to).cloned());
                    let theirs = self.measure(
                        &after,
                        starter.map(Player::opponent),
                        Measure::Score,
                        &searching,
                    )?;
                    match Measure::Score.through(gain, theirs)? == score {
                        true => listing.add_with_gain(place, (Some(to), gain), text, work),
                        false => Ok(()),
                    }
                })
            })
        })
    }

    /// The moves in all when each player starts, by retrograde analysis if play can cycle.
    pub(crate) fn lengths(
        &mut self,
        sum: &Sum,
        query: &Query,
    ) -> Result<ByPlayer<Option<u64>>, Error> {
        let parts = parts_of(sum);
        let work = Work::new(&query.budget);
        let has_cycle = self.splits_and_cycles(sum)?;
        ByPlayer::try_from_fn(|player| {
            let turn = sum.is_partizan().then_some(player);
            let haste = (!has_cycle)
                .then(|| self.measure(&parts, turn, Measure::Remoteness(query.convention), &work));
            match haste.unwrap_or_else(|| Err(Error::cycle())) {
                Err(error) if error.is_cycle() => {
                    let state = State::new(turn, self.parts.numbers(&parts)?);
                    Ok(self.end(&state, query)?.length().map(u64::from))
                }
                haste => haste.map(Measure::length),
            }
        })
    }
}

fn endless_play() -> Error {
    Error::input("play can come back to a position, so it has no score")
        .with_help("let each move bring the end nearer, or add an argument that counts the moves")
}
