//! The callback through which a ruleset offers the options of a position to a search.

use std::cell::{Cell, RefCell};

use outplay_base::{Budget, Meter};

use crate::{Flow, Interrupt};

/// A move in words, written only if it is shown. It is given the number of the heap or token
/// that is moved, counted from 1 within its term.
pub type Text<'a> = &'a dyn Fn(usize) -> String;

/// What takes each move: the parts that it leaves, unless they are too long to write, the points
/// that it gains, and its text.
type Take<'a, P> = &'a mut dyn FnMut(Option<&[P]>, i64, Text<'_>) -> Flow;

/// The steps of making one move and looking it up.
pub const MOVE_STEPS: u64 = 50;

/// The steps of storing one position and coming back to it, in a table too large for the cache.
pub(crate) const STORING_STEPS: u64 = 500;

/// The steps of hashing one byte of a position and writing it to fresh memory.
pub const BYTE_STEPS: u64 = 3;

/// The further steps of a look-up among so many `positions`. They grow with each doubling of a
/// table that has outgrown the cache, until every look-up misses it.
pub fn miss_steps(positions: usize) -> u64 {
    const CACHED: usize = 1 << 14;
    let doublings = (positions / CACHED).max(1).ilog2();
    30 * u64::from(doublings.min(3))
}

/// The steps of storing a position that holds so many `bytes` on the heap.
pub(crate) fn storing_steps(bytes: usize) -> u64 {
    STORING_STEPS.max(BYTE_STEPS * bytes as u64)
}

/// Counts the moves of one search against the budget, and against a quota once it has one.
#[derive(Debug)]
pub struct Work {
    budget: Budget,
    meter: RefCell<Meter>,
    quota: Cell<u64>,
}

impl Work {
    /// Work with no quota, so that only the budget ends it.
    pub fn new(budget: &Budget) -> Self {
        let meter = RefCell::new(budget.meter("moves", MOVE_STEPS));
        Self { budget: budget.clone(), meter, quota: Cell::new(u64::MAX) }
    }

    /// The budget that it draws on.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Counts so many `moves`, or as much other work.
    #[inline]
    pub fn spend(&self, moves: u64) -> Flow {
        self.quota.set(self.quota.get().checked_sub(moves).ok_or(Interrupt::Enough)?);
        Ok(self.meter.borrow_mut().tick(moves)?)
    }

    /// Counts as much work as so many `moves` against the budget alone.
    #[inline]
    pub fn count(&self, moves: u64) -> Flow {
        Ok(self.meter.borrow_mut().tick_other(moves)?)
    }

    /// Lets the work go on for at most so many more `moves`.
    pub fn allow(&self, moves: u64) {
        self.quota.set(self.quota.get().min(moves));
    }
}

/// Takes the options of one position, one at a time.
pub struct Options<'a, P> {
    work: &'a Work,
    take: Take<'a, P>,
}

impl<'a, P> Options<'a, P> {
    /// Hands each option that `generate` gives to `take`.
    pub fn each(
        work: &Work,
        generate: impl FnOnce(&mut Options<'_, P>) -> Flow,
        mut take: impl FnMut(&[P], Text<'_>) -> Flow,
    ) -> Flow {
        Self::each_with_gain(work, generate, |to, _, text| take(to, text))
    }

    /// Like [`each`](Self::each), with the points that each move gains.
    pub fn each_with_gain(
        work: &Work,
        generate: impl FnOnce(&mut Options<'_, P>) -> Flow,
        mut take: impl FnMut(&[P], i64, Text<'_>) -> Flow,
    ) -> Flow {
        let take: Take<'_, P> = &mut |to, gain, text| {
            take(to.expect("only a chosen move is left unwritten"), gain, text)
        };
        generate(&mut Options { work, take })
    }

    /// Like [`each`](Self::each), for moves that may be [unwritten](Self::add_unwritten).
    pub fn each_move(
        work: &Work,
        generate: impl FnOnce(&mut Options<'_, P>) -> Flow,
        mut take: impl FnMut(Option<&[P]>, Text<'_>) -> Flow,
    ) -> Flow {
        generate(&mut Options { work, take: &mut |to, _, text| take(to, text) })
    }

    /// Offers the move that leaves the sum of the parts `to`.
    #[inline]
    pub fn add(&mut self, to: &[P], text: impl Fn(usize) -> String) -> Flow {
        self.add_with_gain(to, 0, text)
    }

    /// Offers a move that leaves the parts `to`, and gives the mover `gain` points.
    #[inline]
    pub fn add_with_gain(&mut self, to: &[P], gain: i64, text: impl Fn(usize) -> String) -> Flow {
        self.work.spend(1)?;
        (self.take)(Some(to), gain, &text)
    }

    /// Offers a move whose result is too long to write. [`Ruleset::options`](crate::Ruleset::options)
    /// may not do this, since a search goes on from what it gives.
    pub fn add_unwritten(&mut self, text: impl Fn(usize) -> String) -> Flow {
        self.work.spend(1)?;
        (self.take)(None, 0, &text)
    }

    /// Offers the moves that `generate` gives among another kind of position, as `convert`ed.
    pub fn add_converted<Q>(
        &mut self,
        generate: impl FnOnce(&mut Options<'_, Q>) -> Flow,
        mut convert: impl FnMut(&[Q], &mut Vec<P>) -> Flow,
    ) -> Flow {
        let (work, mut parts) = (self.work, Vec::new());
        let take: Take<'_, Q> = &mut |to, gain, text| {
            let Some(to) = to else { return (self.take)(None, gain, text) };
            parts.clear();
            convert(to, &mut parts)?;
            (self.take)(Some(&parts), gain, text)
        };
        generate(&mut Options { work, take })
    }

    /// The work that these options count towards. Work that offers nothing is spent here.
    pub fn work(&self) -> &'a Work {
        self.work
    }
}
