//! The Grundy value: the mex of the options' values, each the XOR of its parts'.

use outplay_base::Budget;

use crate::memo::{Lookup, Valuation, Valued};
use crate::{EITHER, Error, Interrupt, Options, Ruleset, Shortcut, SolvedRuleset, Work, mex};

/// Values the positions of a game from which play cannot cycle.
pub(crate) struct Grundy<'a, R: Ruleset> {
    game: &'a SolvedRuleset<R>,
    work: Work,
    /// The positions on the line of play that a theorem derives from a sum, and what it adds.
    derived: Vec<(R::Position, u64)>,
    values: Vec<u64>,
}

impl<'a, R: Ruleset> Grundy<'a, R> {
    pub(crate) fn new(game: &'a SolvedRuleset<R>, budget: &Budget) -> Self {
        Self { game, work: Work::new(budget), derived: Vec::new(), values: Vec::new() }
    }
}

impl<R: Ruleset> Valuation for Grundy<'_, R> {
    type Position = R::Position;
    type Value = u64;

    fn game_over(&self) -> u64 {
        0
    }

    fn list(
        &mut self,
        position: &R::Position,
        out: &mut Lookup<'_, R::Position, u64>,
    ) -> Result<Option<u64>, Interrupt> {
        match self.game.shortcut(position, self.work.budget())? {
            Shortcut::Known(grundy) => return Ok(Some(grundy)),
            Shortcut::Derived { parts, plus } => {
                self.derived.pop_if(|(last, _)| last == position);
                self.derived.push((position.clone(), plus));
                out.add(&parts)?;
            }
            Shortcut::Search => Options::each(
                &self.work,
                |all| self.game.rules().options(position, EITHER, all),
                |to, _| out.add(to),
            )?,
        }
        Ok(None)
    }

    fn combine(&mut self, position: &R::Position, options: Valued<'_, u64>) -> Result<u64, Error> {
        self.values.clear();
        self.values.extend(options.options().map(|parts| parts.fold(0, |sum, part| sum ^ part)));
        match self.derived.pop_if(|(last, _)| last == position) {
            Some((_, plus)) => self.values[0]
                .checked_add(plus)
                .ok_or_else(|| Error::input("a Grundy value does not fit in 64 bits")),
            None => Ok(mex(&self.values)),
        }
    }

    fn heap_bytes(&self, position: &R::Position) -> usize {
        self.game.rules().heap_bytes(position)
    }
}
