//! The memoised depth-first search, for any value that follows from those of a position's options.
//!
//! A position's options are listed once, and looked up in batches whose waits for memory overlap.
//! Those that are missing wait on an explicit stack.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;
use outplay_base::{Budget, Claim, Steps};

use crate::options::{miss_steps, storing_steps};
use crate::{Error, Flow, Interrupt};

/// The longest line of play that is followed. Rules that never end stop here.
pub(crate) const MAX_DEPTH: usize = 5_000_000;

/// How many parts are looked up together. The first listing of a position stops at as many
/// missing ones, and each later one at four times more.
const BATCH: usize = 64;

/// From this depth on a position keeps nothing while it waits, so that a long line stays small.
const DEEP: usize = 1 << 10;

/// The steps between two looks at the limits.
const STRIDE: Steps = 100_000;

/// A kind of value: a Grundy value, a misère form, an outcome.
pub trait Valuation {
    /// What is valued.
    type Position: Clone + Eq + Hash;
    /// What it is worth.
    type Value: Copy + PartialEq;

    /// The value of an option that leaves no part.
    fn game_over(&self) -> Self::Value;

    /// A value that makes the other options pointless, once one option has it.
    fn decisive(&self) -> Option<Self::Value> {
        None
    }

    /// The value of `position` if that is known outright. Otherwise its options go to `out`.
    fn list(
        &mut self,
        position: &Self::Position,
        out: &mut Lookup<'_, Self::Position, Self::Value>,
    ) -> Result<Option<Self::Value>, Interrupt>;

    /// The value of `position`, from those of all its options or of a decisive one.
    fn combine(
        &mut self,
        position: &Self::Position,
        options: Valued<'_, Self::Value>,
    ) -> Result<Self::Value, Error>;

    /// The bytes that `position` holds on the heap.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// The steps of storing a position that holds so many `bytes`.
    fn storing_steps(&self, bytes: usize) -> Steps {
        storing_steps(bytes)
    }

    /// Refuses a `line` of play that is too long to follow.
    fn check_line(&mut self, line: &[Frame<Self::Position>]) -> Result<(), Error> {
        if line.len() > MAX_DEPTH { Err(endless(MAX_DEPTH)) } else { Ok(()) }
    }

    /// An `error` that was met at the end of this `line` of play, as it is reported.
    fn reported(&mut self, error: Error, _line: &[Frame<Self::Position>]) -> Error {
        error
    }
}

/// A position on the current line of play.
pub struct Frame<P> {
    /// The position.
    pub position: P,
    /// Where its stretches of the missing parts and of the slots start.
    missing: u32,
    slots: u32,
    listings: u8,
    /// Whether the slots will hold all that its value needs.
    is_listed: bool,
}

/// The value of one part of an option.
#[derive(Clone, Copy)]
struct Slot<V> {
    value: V,
    /// Whether it belongs to the same option as the slot before.
    continues: bool,
}

/// The values of a position's options.
#[derive(Clone, Copy)]
pub struct Valued<'a, V>(&'a [Slot<V>]);

impl<'a, V: Copy> Valued<'a, V> {
    /// For each option, the values of its parts.
    pub fn options(self) -> impl Iterator<Item = impl Iterator<Item = V> + 'a> + Clone {
        self.0.chunk_by(|_, next| next.continues).map(|parts| parts.iter().map(|part| part.value))
    }

    /// The value of the first option, which is the decisive one if any is.
    pub fn first(self) -> Option<V> {
        self.0.first().map(|slot| slot.value)
    }
}

/// Takes the options of one position.
pub struct Lookup<'a, P, V> {
    table: &'a HashMap<P, Option<V>>,
    stacks: &'a mut Stacks<P, V>,
    claim: &'a mut Claim,
    game_over: V,
    decisive: Option<V>,
    /// The height of the missing parts at which the listing stops.
    most_missing: usize,
    look_ups: u64,
    is_decided: bool,
}

struct Stacks<P, V> {
    slots: Vec<Slot<V>>,
    /// The parts whose values are needed, each with its slot.
    missing: Vec<(P, u32)>,
    /// The parts that are yet to be looked up, and what the table says of them.
    batch: Vec<(P, u32)>,
    found: Vec<Option<V>>,
}

impl<P: Clone + Eq + Hash, V: Copy + PartialEq> Lookup<'_, P, V> {
    /// Adds the option that leaves these `parts`.
    #[inline]
    pub fn add(&mut self, parts: &[P]) -> Flow {
        if parts.is_empty() {
            return self.add_known(self.game_over);
        }
        let Stacks { slots, batch, .. } = self.stacks;
        for (index, part) in parts.iter().enumerate() {
            batch.push((part.clone(), slots.len() as u32));
            slots.push(Slot { value: self.game_over, continues: index > 0 });
        }
        if batch.len() < BATCH { Ok(()) } else { self.look_up() }
    }

    /// Adds the option that leaves one `part`.
    #[inline]
    pub fn add_one(&mut self, part: P) -> Flow {
        let Stacks { slots, batch, .. } = self.stacks;
        batch.push((part, slots.len() as u32));
        slots.push(Slot { value: self.game_over, continues: false });
        if batch.len() < BATCH { Ok(()) } else { self.look_up() }
    }

    /// Adds an option whose first value is its `gain`, and whose second is that of the `part` that
    /// it leaves, if it leaves one.
    #[inline]
    pub fn add_with_gain(&mut self, gain: V, part: Option<P>) -> Flow {
        let Some(part) = part else { return self.add_known(gain) };
        let Stacks { slots, batch, .. } = self.stacks;
        batch.push((part, slots.len() as u32 + 1));
        slots.extend([false, true].map(|continues| Slot { value: gain, continues }));
        if batch.len() < BATCH { Ok(()) } else { self.look_up() }
    }

    /// Adds an option of this `value`.
    pub fn add_known(&mut self, value: V) -> Flow {
        self.stacks.slots.push(Slot { value, continues: false });
        self.is_decided |= Some(value) == self.decisive;
        if self.is_decided || self.stacks.slots.len().is_multiple_of(BATCH) {
            return self.look_up();
        }
        Ok(())
    }

    /// Whether the search has met `position`.
    pub fn has_met(&self, position: &P) -> bool {
        self.table.contains_key(position)
    }

    fn look_up(&mut self) -> Flow {
        let Stacks { slots, missing, batch, found } = self.stacks;
        self.look_ups += batch.len() as u64;
        found.extend(batch.iter().map(|(part, _)| self.table.get(part).copied().flatten()));
        for ((part, slot), found) in batch.drain(..).zip(found.drain(..)) {
            match found {
                Some(value) => {
                    slots[slot as usize].value = value;
                    self.is_decided |= found == self.decisive;
                }
                None => missing.push((part, slot)),
            }
        }
        if slots.len() > (i32::MAX as usize) {
            let reason = "the positions on one line of play have too many moves";
            return Err(Error::out_of_reach(reason, "ask about a smaller position").into());
        }
        if slots.len() > BATCH * BATCH {
            self.claim.resize(2 * size_of_val(&**slots) as u64)?;
        }
        if self.is_cut_short() { Err(Interrupt::Enough) } else { Ok(()) }
    }

    fn is_cut_short(&self) -> bool {
        self.is_decided || self.stacks.missing.len() > self.most_missing
    }
}

/// The values that are known so far.
pub struct Memo<P, V> {
    /// `None` marks a position on the current line of play.
    table: HashMap<P, Option<V>>,
    line: Vec<Frame<P>>,
    stacks: Stacks<P, V>,
    budget: Budget,
    claim: Claim,
    slots_claim: Claim,
    /// The bytes that the positions in the table hold on the heap.
    heap_bytes: usize,
    /// The steps that have not been counted yet.
    steps: Steps,
}

impl<P: Clone + Eq + Hash, V: Copy + PartialEq> Memo<P, V> {
    /// A search that knows nothing yet.
    pub fn new(budget: &Budget) -> Self {
        let (slots, missing, batch, found) = Default::default();
        Self {
            table: HashMap::default(),
            line: Vec::new(),
            stacks: Stacks { slots, missing, batch, found },
            budget: budget.clone(),
            claim: budget.claim("the search"),
            slots_claim: budget.claim("the search"),
            heap_bytes: 0,
            steps: 0,
        }
    }

    /// The value of `root`. It fails with [`Error::cycle`] if that depends on itself.
    pub fn solve(
        &mut self,
        valuation: &mut impl Valuation<Position = P, Value = V>,
        root: &P,
    ) -> Result<V, Interrupt> {
        if let Some(&Some(value)) = self.table.get(root) {
            return Ok(value);
        }
        self.table.insert(root.clone(), None);
        let result = self.descend(valuation, root).map_err(|interrupt| match interrupt {
            Interrupt::Failed(error) => valuation.reported(error, &self.line).into(),
            Interrupt::Enough => Interrupt::Enough,
        });
        for frame in self.line.drain(..) {
            self.table.remove(&frame.position);
        }
        self.stacks.slots.clear();
        self.stacks.missing.clear();
        self.stacks.batch.clear();
        self.budget.count(std::mem::take(&mut self.steps));
        result
    }

    fn descend(
        &mut self,
        valuation: &mut impl Valuation<Position = P, Value = V>,
        root: &P,
    ) -> Result<V, Interrupt> {
        self.enter(valuation, root.clone())?;
        loop {
            let frame = self.line.last().expect("the root leaves last");
            if let Some((part, _)) = self.stacks.missing[frame.missing as usize..].last() {
                match self.table.entry(part.clone()) {
                    Entry::Occupied(known) => {
                        let value = known.get().ok_or_else(Error::cycle)?;
                        self.hand_over(value, valuation.decisive());
                    }
                    Entry::Vacant(new) => {
                        let position = new.key().clone();
                        new.insert(None);
                        self.enter(valuation, position)?;
                    }
                }
                continue;
            }
            let value = if frame.is_listed {
                let options = Valued(&self.stacks.slots[frame.slots as usize..]);
                Some(valuation.combine(&frame.position, options)?)
            } else {
                self.list(valuation)?
            };
            let Some(value) = value else { continue };
            let frame = self.line.pop().expect("a position is in hand");
            self.stacks.slots.truncate(frame.slots as usize);
            self.table.insert(frame.position, Some(value));
            if self.line.is_empty() {
                return Ok(value);
            }
            self.hand_over(value, valuation.decisive());
        }
    }

    /// Gives the position in hand the `value` of the last part that it was missing.
    fn hand_over(&mut self, value: V, decisive: Option<V>) {
        let (_, slot) = self.stacks.missing.pop().expect("one was missing");
        if Some(value) == decisive {
            self.decide(value);
        } else if self.line.last().is_some_and(|frame| frame.is_listed) {
            self.stacks.slots[slot as usize].value = value;
        }
    }

    /// Leaves the position in hand with one option, of this `value`.
    fn decide(&mut self, value: V) {
        let frame = self.line.last_mut().expect("a position is in hand");
        self.stacks.missing.truncate(frame.missing as usize);
        self.stacks.slots.truncate(frame.slots as usize);
        self.stacks.slots.push(Slot { value, continues: false });
        frame.is_listed = true;
    }

    fn enter(
        &mut self,
        valuation: &mut impl Valuation<Position = P, Value = V>,
        position: P,
    ) -> Result<(), Error> {
        let bytes = valuation.heap_bytes(&position);
        self.heap_bytes += bytes;
        self.steps += valuation.storing_steps(bytes);
        let (missing, slots) = (self.stacks.missing.len() as u32, self.stacks.slots.len() as u32);
        self.line.push(Frame { position, missing, slots, listings: 0, is_listed: false });
        if self.steps > STRIDE || self.table.len() == self.table.capacity() {
            // A growing table is held beside one of twice its size while it moves.
            let table = 3 * self.table.capacity() as u64 * (size_of::<(P, Option<V>)>() as u64 + 1);
            let waiting = self.stacks.missing.len() as u64 * (size_of::<(P, u32)>() + bytes) as u64;
            let stacks = 2 * size_of_val(&*self.line) as u64 + waiting;
            self.claim.resize(table + stacks + self.heap_bytes as u64)?;
            self.budget.spend(std::mem::take(&mut self.steps))?;
        }
        valuation.check_line(&self.line)
    }

    /// Lists the options of the position in hand, unless it has a value outright.
    fn list(
        &mut self,
        valuation: &mut impl Valuation<Position = P, Value = V>,
    ) -> Result<Option<V>, Interrupt> {
        let is_deep = self.line.len() > DEEP;
        let frame = self.line.last_mut().expect("a position is in hand");
        let quota = if is_deep { 1 } else { BATCH } << (2 * frame.listings).min(24);
        frame.listings = (frame.listings + 1).min(16);
        let first = frame.missing as usize;
        let mut lookup = Lookup {
            table: &self.table,
            stacks: &mut self.stacks,
            claim: &mut self.slots_claim,
            game_over: valuation.game_over(),
            decisive: valuation.decisive(),
            most_missing: first + quota,
            look_ups: 0,
            is_decided: false,
        };
        let listed = match valuation.list(&frame.position, &mut lookup) {
            Ok(None) => lookup.look_up(),
            Err(interrupt) => Err(interrupt),
            known => return known,
        };
        self.steps += miss_steps(self.table.len()) * lookup.look_ups;
        let (is_cut_short, is_decided) = (lookup.is_cut_short(), lookup.is_decided);
        match listed {
            Err(Interrupt::Enough) if is_cut_short => {}
            listed => listed?,
        }
        if let Some(value) = valuation.decisive().filter(|_| is_decided) {
            self.decide(value);
            return Ok(None);
        }
        let Stacks { slots, missing, .. } = &mut self.stacks;
        let is_heavy = is_deep && missing.len() > first && slots.len() - frame.slots as usize > 4;
        frame.is_listed = !is_cut_short && !is_heavy;
        if !frame.is_listed {
            slots.truncate(frame.slots as usize);
            missing.truncate(first + quota);
        }
        // Short games tend to come first, and the stack is read from its end.
        missing[first..].reverse();
        Ok(None)
    }
}

/// The refusal to follow a line of play past `depth` moves.
pub fn endless(depth: usize) -> Error {
    Error::out_of_reach(
        format!("one line of play goes on for more than {depth} moves: the rules may never end"),
        "check that every move leads towards an end, or ask about a smaller position",
    )
}
