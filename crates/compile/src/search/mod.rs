//! The memoised search of keys, for Grundy values, outcomes or a measure. It hands the positions that a
//! dense table holds to that table, and makes one when its positions seem to fill it.

mod depth;
mod minimax;

use std::num::NonZero;

use outplay_base::{Budget, Error, MILLION, Meter, Steps};
use outplay_notation::Node;
use outplay_notation::ir::Id;
use outplay_search::{
    Fate, Flow, Frame, Interrupt, Lookup, Memo, Valuation, Valued, finished, mex,
};

pub use self::depth::Forecast;
use self::depth::{Depth, too_large};
use crate::heap::counter;
use crate::key::{Key, flag};
use crate::moves::Moves;
use crate::table::{DenseTable, Goal, Position, Shapes, appraise, fate_code};
use crate::word::Word;

/// The steps of looking up one option, and of making room for a new position.
const LOOK_UP_STEPS: Steps = 20;
const OPENING_STEPS: Steps = 100;

/// The steps before a table is first considered. The wait doubles each time.
const FIRST_REVIEW: Steps = 600_000;

/// The steps in which cycles are looked for among the moves that an early exit would skip.
const THOROUGH_STEPS: Steps = 10 * MILLION;

/// The most options of one position whose Grundy value or measure is taken on.
const MAX_OPTIONS: i64 = 100_000_000_000;

/// A search that has less stack than this gets so much, so that code seldom has to make room for its
/// calls. A thread usually starts with more.
const LEAST_STACK: usize = 1 << 20;
const NEW_STACK: usize = 8 << 20;

/// A value plus 1, or from [`LARGE`] on the number of a value that is no less than that.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry(NonZero<u32>);

const LARGE: u32 = 1 << 31;

impl Entry {
    fn small(value: u32) -> Self {
        Self(NonZero::<u32>::MIN.saturating_add(value))
    }

    fn of(fate: Fate) -> Self {
        Self::small(fate_code(fate) as u32)
    }
}

pub(crate) struct Search {
    /// The goal decides which of the two is used.
    memo: Memo<Key, Entry>,
    measures: Memo<Key, i64>,
    state: State,
    /// Whether a search of all moves has been too long.
    is_large: bool,
}

/// What a search keeps beside its memo.
struct State {
    goal: Goal,
    large: Vec<u64>,
    values: Vec<u64>,
    shapes: Shapes,
    tables: Vec<DenseTable>,
    /// The steps since the last review, and the wait for the next.
    waited: Steps,
    wait: Steps,
    meter: Meter,
}

impl Search {
    pub(crate) fn new(goal: Goal, budget: &Budget) -> Self {
        let (large, values, shapes, tables) = Default::default();
        let meter = budget.meter("moves", LOOK_UP_STEPS);
        let state =
            State { goal, large, values, shapes, tables, waited: 0, wait: FIRST_REVIEW, meter };
        Self { memo: Memo::new(budget), measures: Memo::new(budget), state, is_large: false }
    }

    pub(crate) fn has_table(&self, rule: Id) -> bool {
        self.state
            .tables
            .iter()
            .flat_map(|table| &table.layout.planes)
            .any(|plane| plane.name.rule == rule)
    }

    /// The Grundy value of `root`, or the code of its fate. If it `lists_moves`, a cycle would make
    /// some winning moves useless, so all moves are looked at unless that takes long.
    pub(crate) fn solve(
        &mut self,
        moves: &mut Moves,
        root: Key,
        lists_moves: bool,
        forecast: Forecast<'_>,
    ) -> Result<u64, Error> {
        if lists_moves && !self.is_large {
            let budget = moves.machine.budget().clone();
            match budget.capped(THOROUGH_STEPS, || self.run(moves, root, true, forecast))?.done() {
                Some(value) => return Ok(value),
                None => self.is_large = true,
            }
        }
        self.run(moves, root, false, forecast)
    }

    fn run(
        &mut self,
        moves: &mut Moves,
        root: Key,
        is_thorough: bool,
        forecast: Forecast<'_>,
    ) -> Result<u64, Error> {
        let Self { memo, state, .. } = self;
        let searcher = Searcher { state, moves, is_thorough, depth: Depth::new(forecast) };
        let found = searcher.value(root, |searcher| {
            let entry = memo.solve(searcher, &root)?;
            Ok(searcher.state.value(entry) as i64)
        });
        found.map(|value| value as u64)
    }
}

impl State {
    fn entry(&mut self, value: u64) -> Entry {
        if value >= u64::from(LARGE - 1) {
            self.large.push(value);
            return Entry::small(LARGE - 2 + self.large.len() as u32);
        }
        Entry::small(value as u32)
    }

    #[inline]
    fn value(&self, Entry(entry): Entry) -> u64 {
        entry
            .get()
            .checked_sub(LARGE)
            .map_or(u64::from(entry.get() - 1), |number| self.large[number as usize])
    }
}

struct Searcher<'a> {
    state: &'a mut State,
    moves: &'a mut Moves,
    is_thorough: bool,
    depth: Depth<'a>,
}

impl Searcher<'_> {
    /// What a table has for `root`, or else what `search` finds.
    fn value(
        mut self,
        root: Key,
        search: impl FnOnce(&mut Self) -> Result<i64, Interrupt>,
    ) -> Result<i64, Error> {
        self.moves.machine.heap().words[counter::LONGEST] = 0;
        self.state.shapes.begin();
        let mut value = 0;
        let solve = || {
            let arguments = self.moves.arguments(root.without_turn().0)?;
            value = self.tabled(root, arguments)?.0.map_or_else(|| search(&mut self), Ok)?;
            Ok(self.moves.machine.settle_if_due()?)
        };
        let solved = finished(stacker::maybe_grow(LEAST_STACK, NEW_STACK, solve));
        solved.map(|_| value).inspect_err(|_| self.state.shapes.forget())
    }

    /// Notes that the search has met `state`, and gives what [`tabled`](Self::tabled) does, once any
    /// table that is now due has been made.
    #[inline]
    fn meet(
        &mut self,
        state: Key,
        has_met: &dyn Fn(&Key) -> bool,
    ) -> Result<(Option<i64>, Option<Word>), Interrupt> {
        let listed = self.moves.arguments(state.without_turn().0)?;
        let position = Position::new(&self.moves.machine.heap(), state, listed);
        let tabled = self.tabled(state, listed)?;
        let Some(position) = position.filter(|_| tabled.0.is_none()) else { return Ok(tabled) };
        self.state.shapes.note(&position);
        if self.state.waited <= self.state.wait || self.is_thorough {
            return Ok(tabled);
        }
        self.review(&position, has_met)?;
        let listed = self.moves.arguments(state.without_turn().0)?;
        self.tabled(state, listed)
    }

    /// What a table has for `state`. If none has it, its `arguments`, while those last.
    #[inline]
    fn tabled(
        &mut self,
        state: Key,
        arguments: Option<Word>,
    ) -> Result<(Option<i64>, Option<Word>), Interrupt> {
        let machine = &mut self.moves.machine;
        if self.state.tables.is_empty() {
            return Ok((None, arguments));
        }
        let Some(position) = Position::new(&machine.heap(), state, arguments) else {
            return Ok((None, arguments));
        };
        for table in &mut self.state.tables {
            if let Some(index) = table.layout.index(&position) {
                return Ok((table.value(machine, index)?, None));
            }
        }
        Ok((None, arguments))
    }

    /// Makes a table for `position` and those like it, if one has come to be worth it.
    #[cold]
    fn review(
        &mut self,
        position: &Position,
        has_met: &dyn Fn(&Key) -> bool,
    ) -> Result<(), Interrupt> {
        let State { goal, shapes, tables, waited, wait, .. } = self.state;
        (*waited, *wait) = (0, 2 * *wait);
        let old = Vec::from_iter(tables.iter().map(|table| &table.layout));
        let Some(layout) =
            shapes.plan(self.moves, (*goal, position), &old, Some(has_met), *wait / 4)?
        else {
            return Ok(());
        };
        let machine = &mut self.moves.machine;
        let longest = machine.heap().words[counter::LONGEST];
        if !DenseTable::is_within_reach(machine, &layout, longest)? {
            return Ok(());
        }
        tables.retain(|old| !old.layout.overlaps(&layout));
        let mut table = DenseTable::filled(machine, layout)?;
        let index = table.layout.index(position).expect("the table was planned around it");
        let known = table.value(machine, index);
        tables.push(table);
        shapes.note_table(!matches!(known, Ok(None)));
        *wait = FIRST_REVIEW;
        known.map(drop)
    }

    /// The value of a foreign `state` that is known outright, or its crown if it is a stem.
    fn foreign(
        &mut self,
        state: Key,
        out: &mut Lookup<'_, Key, Entry>,
    ) -> Result<Listed, Interrupt> {
        let (key, player) = state.without_turn();
        let (node, goal) = (self.moves.node(key)?, self.state.goal);
        if let (Node::Stem(stem), Goal::Grundy) = (&node, goal) {
            let crown = self.moves.machine.store.rules.crown(*stem);
            out.add(&Vec::from_iter(crown.iter().map(|part| self.moves.key(part))))?;
            return Ok(Listed::Done(None));
        }
        let value = appraise(&node, goal, player, self.moves.machine.budget())?;
        Ok(value.map_or(Listed::Not, |value| Listed::Done(Some(self.state.entry(value)))))
    }

    /// Gives `take` the parts and the gain of each option of `state`.
    #[inline]
    fn options(
        &mut self,
        state: Key,
        arguments: Option<Word>,
        mut take: impl FnMut(&[Key], i64) -> Flow,
    ) -> Flow {
        let (key, player) = state.without_turn();
        let State { goal, meter, waited, .. } = &mut *self.state;
        let (before, mut count) = (self.moves.machine.steps(), 0);
        let listed = self.moves.options(key, arguments, player, &mut |to, gain| {
            count += 1;
            meter.tick(1)?;
            take(to, gain)
        });
        *waited += OPENING_STEPS + LOOK_UP_STEPS * count + (self.moves.machine.steps() - before);
        let longest = self.moves.machine.heap().words[counter::LONGEST];
        if !matches!(goal, Goal::Fate(_)) && longest > MAX_OPTIONS {
            return Err(too_large(&format!("a position has {longest} moves or more")).into());
        }
        listed
    }
}

/// Whether a position has been dealt with, and its value if that was known outright.
enum Listed {
    Done(Option<Entry>),
    Not,
}

impl Valuation for Searcher<'_> {
    type Position = Key;
    type Value = Entry;

    fn game_over(&self) -> Entry {
        match self.state.goal {
            Goal::Grundy => Entry::small(0),
            Goal::Fate(play) | Goal::End(play) => Entry::of(play.stuck()),
            Goal::Minimax(_) => unreachable!("a measure has a valuation of its own"),
        }
    }

    fn decisive(&self) -> Option<Entry> {
        (self.state.goal != Goal::Grundy && !self.is_thorough).then(|| Entry::of(Fate::Loss))
    }

    #[inline]
    fn list(
        &mut self,
        &state: &Key,
        out: &mut Lookup<'_, Key, Entry>,
    ) -> Result<Option<Entry>, Interrupt> {
        if state.has(flag::FOREIGN)
            && let Listed::Done(value) = self.foreign(state, out)?
        {
            return Ok(value);
        }
        let (known, arguments) = self.meet(state, &|key| out.has_met(key))?;
        if let Some(value) = known {
            return Ok(Some(Entry::small(value as u32)));
        }
        let (next, is_grundy) = (!state.without_turn().1, self.state.goal == Goal::Grundy);
        let take = |to: &[Key], _| match *to {
            [only] if is_grundy => out.add_one(only),
            [only] => out.add_one(only.with_turn(next)),
            [_, _, ..] if !is_grundy => unreachable!("the position never splits"),
            _ => out.add(to),
        };
        self.options(state, arguments, take).map(|()| None)
    }

    fn combine(&mut self, &state: &Key, options: Valued<'_, Entry>) -> Result<Entry, Error> {
        self.state.shapes.has_ended = true;
        if self.state.goal != Goal::Grundy {
            let has =
                |fate: Fate| options.options().flatten().any(|entry| entry == Entry::of(fate));
            return Ok(match options.first() {
                None => self.game_over(),
                _ if has(Fate::Loss) => Entry::of(Fate::Win),
                _ if has(Fate::Draw) => Entry::of(Fate::Draw),
                _ => Entry::of(Fate::Loss),
            });
        }
        let mut values = std::mem::take(&mut self.state.values);
        values.clear();
        values.extend(
            options.options().map(|parts| parts.fold(0, |sum, part| sum ^ self.state.value(part))),
        );
        let value =
            match state.has(flag::FOREIGN) && matches!(self.moves.node(state)?, Node::Stem(_)) {
                // The colon principle.
                true => values[0].checked_add(1),
                false => Some(mex(&values)),
            };
        self.state.values = values;
        Ok(self
            .state
            .entry(value.ok_or_else(|| Error::input("a Grundy value does not fit in 64 bits"))?))
    }

    fn storing_steps(&self, _: usize) -> Steps {
        OPENING_STEPS
    }

    #[inline]
    fn check_line(&mut self, line: &[Frame<Key>]) -> Result<(), Error> {
        self.depth.check(line, self.moves)
    }

    fn reported(&mut self, error: Error, line: &[Frame<Key>]) -> Error {
        depth::with_depth(error, line, self.moves)
    }
}
