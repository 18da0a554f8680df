//! The memoised search of keys, for a score or a length of play.

use outplay_base::{Error, Steps};
use outplay_search::{Frame, Interrupt, Lookup, Measure, Valuation, Valued};

use super::depth::{self, Depth};
use super::{Forecast, OPENING_STEPS, Search, Searcher};
use crate::key::Key;
use crate::moves::Moves;

impl Search {
    /// The `measure` of `root`, which is its goal.
    pub(crate) fn measure(
        &mut self,
        moves: &mut Moves,
        root: Key,
        measure: Measure,
        forecast: Forecast<'_>,
    ) -> Result<i64, Error> {
        let Self { measures, state, .. } = self;
        let searcher = Searcher { state, moves, is_thorough: false, depth: Depth::new(forecast) };
        searcher.value(root, |searcher| measures.solve(&mut Minimax { searcher, measure }, &root))
    }
}

struct Minimax<'a, 's> {
    searcher: &'a mut Searcher<'s>,
    measure: Measure,
}

impl Valuation for Minimax<'_, '_> {
    type Position = Key;
    type Value = i64;

    fn game_over(&self) -> i64 {
        self.measure.at_end(None)
    }

    #[inline]
    fn list(
        &mut self,
        &state: &Key,
        out: &mut Lookup<'_, Key, i64>,
    ) -> Result<Option<i64>, Interrupt> {
        if let ending @ Some(_) = state.traits(&self.searcher.moves.machine.store.rules).ending {
            return Ok(Some(self.measure.at_end(ending)));
        }
        let (known, arguments) = self.searcher.meet(state, &|key| out.has_met(key))?;
        if known.is_some() {
            return Ok(known);
        }
        let next = !state.without_turn().1;
        let take = |to: &[Key], gain| {
            assert!(to.len() < 2, "the position never splits");
            out.add_with_gain(gain, to.first().map(|only| only.with_turn(next)))
        };
        self.searcher.options(state, arguments, take).map(|()| None)
    }

    fn combine(&mut self, _: &Key, options: Valued<'_, i64>) -> Result<i64, Error> {
        self.searcher.state.shapes.has_ended = true;
        self.measure.best(options)
    }

    fn storing_steps(&self, _: usize) -> Steps {
        OPENING_STEPS
    }

    #[inline]
    fn check_line(&mut self, line: &[Frame<Key>]) -> Result<(), Error> {
        self.searcher.depth.check(line, self.searcher.moves)
    }

    fn reported(&mut self, error: Error, line: &[Frame<Key>]) -> Error {
        depth::with_depth(error, line, self.searcher.moves)
    }
}
