//! The interface of compiled rules: their moves, and the searches that solve their positions.

use std::sync::Arc;

use outplay_base::{Budget, Error};
use outplay_notation::ir::Id;
use outplay_notation::{Node, Rules};
use outplay_search::{Convention, End, Fate, Flow, Measure, Options, Player, Technique, Turn};

use crate::machine::Machine;
use crate::moves::Moves;
use crate::search::{Forecast, Search};
use crate::table::{Ends, Goal, fate_of};
use crate::{Executor, Key};

/// A program's rules as code, with all that has been found by running it.
pub struct Compiled {
    moves: Moves,
    /// In the order of the [numbers](Goal::number) of their goals.
    searches: [Option<Search>; Goal::COUNT],
    /// For normal and for misère play.
    ends: [Ends; 2],
}

impl Compiled {
    /// Nothing is compiled before it is needed.
    pub fn new(rules: &Arc<Rules>, executor: Executor, budget: &Budget) -> Self {
        let moves = Moves::new(Machine::new(rules, executor, budget));
        Self { moves, searches: Default::default(), ends: Default::default() }
    }

    /// The key of `node`, which is one part.
    pub fn key(&mut self, node: &Node) -> Key {
        self.moves.key(node)
    }

    /// The part that `key` stands for.
    pub fn node(&mut self, key: Key) -> Result<Node, Error> {
        self.moves.node(key)
    }

    /// Offers the moves of `player`, with no words. Some may come twice.
    pub fn options(&mut self, key: Key, player: Player, out: &mut Options<'_, Key>) -> Flow {
        self.moves.options(key, None, player, &mut |to, gain| {
            out.add_with_gain(to, gain, |_| String::new())
        })
    }

    fn search(&mut self, goal: Goal) -> (&mut Search, &mut Moves) {
        let new = || Search::new(goal, self.moves.machine.budget());
        (self.searches[goal.number()].get_or_insert_with(new), &mut self.moves)
    }

    /// The Grundy value of an impartial part. It fails with [`Error::cycle`] if play can cycle.
    pub fn grundy(&mut self, key: Key, forecast: Forecast<'_>) -> Result<u64, Error> {
        let (search, moves) = self.search(Goal::Grundy);
        search.solve(moves, key, false, forecast)
    }

    /// Who wins a part that never splits. The search stops at a position's first winning move, and
    /// fails with [`Error::cycle`] if it comes back to a position before that.
    pub fn fate(&mut self, key: Key, turn: Turn, forecast: Forecast<'_>) -> Result<Fate, Error> {
        let (search, moves) = self.search(Goal::Fate(turn.convention));
        search.solve(moves, key.with_turn(turn.player), turn.lists_moves, forecast).map(fate_of)
    }

    /// The `measure` of a part that never splits. It fails with [`Error::cycle`] if play can cycle.
    pub fn measure(
        &mut self,
        key: Key,
        player: Player,
        measure: Measure,
        forecast: Forecast<'_>,
    ) -> Result<i64, Error> {
        let (search, moves) = self.search(Goal::Minimax(measure));
        search.measure(moves, key.with_turn(player), measure, forecast)
    }

    /// How a part that never splits ends, if the positions that play can reach fill a table.
    pub fn end(
        &mut self,
        key: Key,
        player: Player,
        play: Convention,
    ) -> Result<Option<End>, Error> {
        let ends = &mut self.ends[usize::from(play != Convention::Normal)];
        ends.solve(&mut self.moves, key.with_turn(player), play)
    }

    /// How the Grundy values of `rule` have been found, or else its outcomes under `play`.
    pub fn technique(&self, rule: Id, play: Option<Convention>) -> Technique {
        match &self.searches[play.map_or(Goal::Grundy, Goal::Fate).number()] {
            Some(search) if search.has_table(rule) => Technique::Table,
            Some(_) => Technique::Compiled,
            None => Technique::Memoised,
        }
    }
}
