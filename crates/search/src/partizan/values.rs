//! The memoised search for canonical forms, on an explicit stack.

use std::hash::Hash;

use outplay_base::{Budget, Claim};
use outplay_values::{Arena, ByPlayer, Id, Value};

use super::known::{Batch, Known, Missing};
use crate::memo::MAX_DEPTH;
use crate::options::storing_steps;
use crate::{Error, Flow, Interrupt, Options, Player, Ruleset, Theorems, Work, endless, finished};

/// How many unknown summands the first attempt at a position may ask for. Each later attempt may
/// ask for four times as many, so most moves are generated once, and a long chain of wide
/// positions keeps the stack small.
const FIRST_QUOTA: usize = 64;

/// A position on the current line of play.
struct Frame<P> {
    position: P,
    /// Where its stretches of `missing` and `options` start.
    missing: usize,
    options: usize,
    attempts: u32,
    /// Whether all its options are listed.
    listed: bool,
}

/// The search of one ruleset, with all that it has found.
pub(crate) struct Values<P> {
    known: Known<P>,
    path: Vec<Frame<P>>,
    /// The options of the positions on the path, each with the sum of its summands so far.
    options: Vec<(Player, Id)>,
    batch: Batch<P>,
    sides: ByPlayer<Vec<Id>>,
    work: Work,
    claim: Claim,
    /// The bytes that the positions in the table hold on the heap.
    heap_bytes: usize,
}

/// Gives the value of a position that is impartial.
pub(crate) type Impartial<'a, P> = &'a dyn Fn(&P) -> Result<Value, Error>;

impl<P: Clone + Eq + Hash> Values<P> {
    pub(crate) fn new(budget: &Budget) -> Self {
        let (path, options, batch, sides) = Default::default();
        let known = Known::new(budget);
        let (work, claim) = (Work::new(budget), budget.claim("the search"));
        Self { known, path, options, batch, sides, work, claim, heap_bytes: 0 }
    }

    pub(crate) fn solve<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        position: &P,
        impartial: Impartial<'_, P>,
    ) -> Result<Value, Error> {
        self.id(rules, position, impartial).map(|id| self.known.arena.export(id))
    }

    pub(crate) fn arena(&mut self) -> &mut Arena {
        &mut self.known.arena
    }

    /// The value of `position` in its own arena.
    pub(crate) fn id<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        position: &P,
        impartial: Impartial<'_, P>,
    ) -> Result<Id, Error> {
        let mut summands = Vec::new();
        rules.theorems().summands(position, &mut summands);
        let mut sum = Id::ZERO;
        for summand in &summands {
            if self.known.get(summand)?.is_none() {
                self.enter(rules, summand.position.clone())?;
                self.descend(rules, impartial).inspect_err(|_| self.abandon())?;
            }
            let value = self.known.get(summand)?.expect("it has just been solved");
            sum = self.known.arena.add(sum, value)?;
        }
        Ok(sum)
    }

    /// Forgets the line of play on which the search failed.
    fn abandon(&mut self) {
        for frame in self.path.drain(..) {
            self.known.table.remove(&frame.position);
        }
        self.known.missing.clear();
        self.options.clear();
        self.batch = Batch::default();
    }

    fn enter<R: Ruleset<Position = P>>(&mut self, rules: &R, position: P) -> Result<(), Error> {
        if self.path.len() >= MAX_DEPTH {
            return Err(endless(MAX_DEPTH));
        }
        let heap_bytes = rules.heap_bytes(&position);
        self.heap_bytes += heap_bytes;
        // A growing table is held twice while it moves.
        let table = 2 * self.known.table.capacity() as u64 * size_of::<(P, Option<Id>)>() as u64;
        let waiting =
            self.known.missing.capacity() as u64 * (size_of::<Missing<P>>() + heap_bytes) as u64;
        let stacks = self.path.capacity() * size_of::<Frame<P>>()
            + self.options.capacity() * size_of::<(Player, Id)>();
        self.claim.resize(table + waiting + stacks as u64 + self.heap_bytes as u64)?;
        self.work.budget().count(2 * storing_steps(heap_bytes));
        self.known.table.insert(position.clone(), None);
        let (missing, options) = (self.known.missing.len(), self.options.len());
        self.path.push(Frame { position, missing, options, attempts: 0, listed: false });
        Ok(())
    }

    /// Solves the positions on the path.
    fn descend<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        impartial: Impartial<'_, P>,
    ) -> Result<(), Error> {
        while let Some(frame) = self.path.last() {
            if let Some(Missing { summand, option }) = self.known.missing[frame.missing..].last() {
                let Some(value) = self.known.get(summand)? else {
                    self.enter(rules, summand.position.clone())?;
                    continue;
                };
                if let Some(place) = *option {
                    let (_, sum) = &mut self.options[place as usize];
                    *sum = self.known.arena.add(*sum, value)?;
                }
                self.known.missing.pop();
            } else if frame.listed {
                self.sides.0.iter_mut().for_each(Vec::clear);
                for (player, option) in self.options.drain(frame.options..) {
                    self.sides[player].push(option);
                }
                let value = self.known.arena.game(&mut self.sides)?;
                self.leave(value);
            } else {
                let start = frame.missing;
                finished(self.attempt(rules, impartial))?;
                // Short games tend to come first, and the stack is read from its end.
                self.known.missing[start..].reverse();
            }
        }
        Ok(())
    }

    fn leave(&mut self, value: Id) {
        let frame = self.path.pop().expect("a position is in hand");
        self.known.table.insert(frame.position, Some(value));
    }

    /// Values the position in hand by a shortcut, or else lists its options.
    fn attempt<R: Ruleset<Position = P>>(
        &mut self,
        rules: &R,
        impartial: Impartial<'_, P>,
    ) -> Flow {
        let Self { known, path, options, batch, work, .. } = self;
        let frame = path.last_mut().expect("a position is in hand");
        work.spend(1)?;
        let shortcut = match rules.traits(&frame.position).partizan {
            false => Some(known.adopt(&impartial(&frame.position)?)),
            true => rules.theorems().value(&frame.position, known)?,
        };
        if let Some(value) = shortcut {
            self.leave(value);
            return Ok(());
        }
        let quota = FIRST_QUOTA << (2 * frame.attempts).min(20);
        frame.attempts += 1;
        options.truncate(frame.options);
        for player in Player::BOTH {
            let generate = |out: &mut Options<'_, P>| rules.options(&frame.position, player, out);
            Options::each(work, generate, |to, _| {
                to.iter().for_each(|part| rules.theorems().summands(part, &mut batch.summands));
                batch.owners.resize(batch.summands.len(), options.len() as u32);
                options.push((player, Id::ZERO));
                if (options.len() - frame.options).is_multiple_of(FIRST_QUOTA) {
                    known.settle(batch, options)?;
                    if options.len() - frame.options > MAX_OPTIONS {
                        return Err(too_wide(rules.name(&frame.position)).into());
                    } else if known.missing.len() - frame.missing >= quota {
                        return Err(Interrupt::Enough);
                    }
                }
                Ok(())
            })?;
        }
        known.settle(batch, options)?;
        frame.listed = true;
        Ok(())
    }
}

/// A position with more options than this is refused.
pub(crate) const MAX_OPTIONS: usize = 10_000_000;

pub(crate) fn too_wide(name: &str) -> Error {
    Error::out_of_reach(
        format!("this {name} position is searched, and leads to too many moves"),
        "ask about a smaller position",
    )
}
