//! Searches of whole sums, for play in which no values add: with cycles or endings, for
//! points, or partizan and misère.

mod minimax;
mod parts;

use foldhash::HashMap;
use outplay_base::Budget;

use self::parts::{Parts, State};
use crate::graph::completed;
use crate::listing::Listing;
use crate::memo::{Lookup, Memo, Valuation, Valued};
use crate::retrograde::{End, Retrograde};
use crate::{Basis, Convention, EITHER, Error, Fate, Flow, Interrupt, Move, Options, Part, Player};
use crate::{Measure, Query, Solution, Sum, Technique, Work, finished};

/// What has been learnt about whole sums under one convention.
pub(crate) struct Whole {
    parts: Parts,
    misere_wins: Memo<State, bool>,
    ends: Retrograde<State>,
    measures: HashMap<Measure, Memo<State, i64>>,
}

/// Whether the player to move wins in misère play.
struct MisereWins<'a> {
    parts: &'a mut Parts,
    work: &'a Work,
}

impl Valuation for MisereWins<'_> {
    type Position = State;
    type Value = bool;

    fn game_over(&self) -> bool {
        true
    }

    fn decisive(&self) -> Option<bool> {
        Some(false)
    }

    fn list(
        &mut self,
        state: &State,
        out: &mut Lookup<'_, State, bool>,
    ) -> Result<Option<bool>, Interrupt> {
        self.parts.followers(state, self.work, |to, _| out.add_one(to)).map(|()| None)
    }

    fn combine(&mut self, _: &State, options: Valued<'_, bool>) -> Result<bool, Error> {
        Ok(options.first() != Some(true))
    }

    fn heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
    }
}

impl Whole {
    pub(crate) fn new(convention: Convention, budget: &Budget) -> Self {
        Self {
            parts: Parts::new(budget),
            misere_wins: Memo::new(budget),
            ends: Retrograde::new(convention.stuck(), budget),
            measures: HashMap::default(),
        }
    }

    /// Misère play of a partizan sum.
    pub(crate) fn misere(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        // The search stops at one winning move, so it may miss a cycle that another goes round.
        if sum.parts().any(|(_, part)| part.traits().loopy) || self.parts.has_cycle(sum)? {
            return Err(Error::cycle());
        }
        let numbers = self.parts.numbers(sum.parts().map(|(_, part)| part))?;
        Solution::of_starts(sum, query, |starter| {
            let mut wins = |state: State, parts: &mut Parts, work: &Work| {
                self.misere_wins.solve(&mut MisereWins { parts, work }, &state)
            };
            let (root, mut won) = (State::new(starter, numbers.iter().copied()), false);
            let work = Work::new(&query.budget);
            finished(wins(root, &mut self.parts, &work).map(|found| won = found))?;
            let moves = list(sum, starter, won, query, |index, to, work| {
                let after = after(&numbers, index, self.parts.numbers(to)?, starter);
                Ok((!wins(after, &mut self.parts, work)?).then_some(true))
            })?;
            Ok((Fate::wins(won), moves, Basis::Search(Technique::Misere)))
        })
    }

    /// Retrograde analysis. The moves listed are those that win soonest, since others may go round
    /// a cycle for ever.
    pub(crate) fn retrograde(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        let is_single = sum.lone_part().is_some_and(|(_, part)| !part.traits().splits);
        let numbers = self.parts.numbers(sum.parts().map(|(_, part)| part))?;
        if !is_single {
            self.parts.has_cycle(sum)?;
        }
        let parts = parts_of(sum);
        Solution::of_starts(sum, query, |starter| {
            // The end for `turn` once the part at `index` has become `to`.
            let mut end_after = |index: usize, to: &[Part], turn: Option<Player>| match to {
                [] if is_single => Ok(End::now(query.convention.stuck())),
                [part] if is_single => {
                    part.end(turn.unwrap_or(EITHER), query.convention, &query.budget)
                }
                _ => {
                    let to = self.parts.numbers(to)?;
                    self.end(&after(&numbers, index, to, turn.map(Player::opponent)), query)
                }
            };
            let own = end_after(0, &parts[..1], starter)?;
            let moves = list(sum, starter, own.fate() == Fate::Win, query, |index, to, _| {
                let end = end_after(index, to, starter.map(Player::opponent))?;
                Ok((end.fate() == Fate::Loss).then(|| end.length() < own.length()))
            })?;
            Ok((own.fate(), moves, Basis::Search(Technique::Retrograde)))
        })
    }

    fn end(&mut self, state: &State, query: &Query) -> Result<End, Error> {
        let work = Work::new(&query.budget);
        self.ends.solve(state, &mut |state, add| {
            completed(self.parts.followers(state, &work, |to, _| add(&[to])))?;
            Ok((state.heap_bytes(), self.parts.ending(state)))
        })
    }
}

fn parts_of(sum: &Sum) -> Vec<Part> {
    Vec::from_iter(sum.parts().map(|(_, part)| part.clone()))
}

/// The state after `mover` has turned the part at `index` into `to`.
fn after(parts: &[u32], index: usize, to: Vec<u32>, mover: Option<Player>) -> State {
    let others = parts[..index].iter().chain(&parts[index + 1..]).copied();
    State::new(mover.map(Player::opponent), others.chain(to))
}

/// The winning moves of a `starter` who `wins`. `judge` is given the index of the part that moves
/// and what that becomes. For a winning move it tells whether that is one to list.
fn list(
    sum: &Sum,
    starter: Option<Player>,
    wins: bool,
    query: &Query,
    mut judge: impl FnMut(usize, &[Part], &Work) -> Result<Option<bool>, Interrupt>,
) -> Result<(Vec<Move>, bool), Error> {
    if !wins {
        return Ok((Vec::new(), false));
    }
    Listing::gather(query.max_moves, &query.budget, |listing, work| {
        sum.parts().enumerate().try_for_each(|(index, (place, part))| -> Flow {
            let generate = |out: &mut Options<'_, _>| part.options(starter.unwrap_or(EITHER), out);
            Options::each(work, generate, |to, text| {
                match judge(index, to, work)? {
                    Some(true) => listing.add(place, Some(to), text, work)?,
                    Some(false) => listing.omit(),
                    None => {}
                }
                Ok(())
            })
        })
    })
}
