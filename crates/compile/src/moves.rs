//! The options of a position's [`Key`]: listed by bytecode, or by the interpreter where that gives up.

use std::sync::Arc;

use outplay_base::Error;
use outplay_bytecode::Memory;
use outplay_notation::ir::Id;
use outplay_notation::{MAX_NESTING, Node};
use outplay_search::{Flow, Interrupt, Options, Player, Work};

use crate::heap::{Heap, Store};
use crate::key::{Key, flag};
use crate::lower::options_code;
use crate::machine::{Call, Code, FIRST_DEPTH, Helper, Machine, Regions};
use crate::word::{Made, Signal, Word};

/// The steps of making the key of one option.
const KEY_STEPS: u64 = 8;

pub(crate) struct Moves {
    pub(crate) machine: Machine,
    /// For each rule, the code for Left's options and for Right's.
    codes: Vec<[Option<Code>; 2]>,
    parts: Vec<Key>,
}

impl Moves {
    pub(crate) fn new(machine: Machine) -> Self {
        let codes = machine.store.rules.definitions.iter().map(|_| [None, None]).collect();
        Self { machine, codes, parts: Vec::new() }
    }

    pub(crate) fn key(&mut self, node: &Node) -> Key {
        // A lack of memory ends the run at its next look at the limits.
        let key = self.machine.with_room(|heap| heap.key_of(node)).ok().flatten();
        key.unwrap_or_else(|| self.machine.heap().foreign_key(node))
    }

    pub(crate) fn node(&mut self, key: Key) -> Result<Node, Error> {
        self.machine.with_room(|heap| heap.node(key))?.ok_or_else(|| {
            let reason =
                format!("a position is nested more than {MAX_NESTING} deep, or is too long");
            Error::out_of_reach(reason, "ask about a smaller position")
        })
    }

    /// The list of the arguments of `key`, if it is a call. It lasts until the heap is cleared.
    #[inline]
    pub(crate) fn arguments(&mut self, key: Key) -> Result<Option<Word>, Error> {
        let Some(rule) = key.rule() else { return Ok(None) };
        self.machine.with_room(|heap| heap.arguments(key, rule))
    }

    /// Gives `take` the parts and the gain of each option of `player`. The `arguments` of `key` may be at hand.
    #[inline]
    pub(crate) fn options(
        &mut self,
        key: Key,
        mut arguments: Option<Word>,
        player: Player,
        take: &mut impl FnMut(&[Key], i64) -> Flow,
    ) -> Flow {
        let Some(rule) = key.rule() else { return self.interpreted(key, player, take) };
        let players: &[Player] = match (key.has(flag::MERGED), key.has(flag::NEGATED)) {
            (true, _) => &Player::BOTH,
            (_, true) => &[!player],
            _ => &[player],
        };
        for &side in players {
            if !self.compiled((key, rule), arguments.take(), side, take)? {
                return self.interpreted(key, player, take);
            }
        }
        Ok(())
    }

    /// Runs the code for the options of one `side`, and says whether that got through.
    #[inline]
    fn compiled(
        &mut self,
        (key, rule): (Key, Id),
        mut arguments: Option<Word>,
        side: Player,
        take: &mut impl FnMut(&[Key], i64) -> Flow,
    ) -> Result<bool, Interrupt> {
        let Self { machine, codes, parts } = self;
        let view = key.halves()[0] & (flag::NEGATED | flag::MERGED);
        // The interpreter words the mistake of an option that has one of these.
        let forbidden = if key.has(flag::PARTIZAN | flag::MERGED) { 0 } else { flag::PARTIZAN };
        let mut offer = |helper: Helper,
                         [first, second, gain, _]: [Word; 4],
                         memory: Memory<'_>,
                         store: &mut Store|
         -> Made {
            store.steps += KEY_STEPS;
            let mut heap = Heap { words: memory.words, store };
            let flow = if helper == Helper::OfferCall {
                let part = heap.key(first as Id, second)?;
                if part.has(forbidden) {
                    return Err(Signal::Failed);
                }
                take(&[heap.viewed(part, view)?], gain)
            } else {
                parts.clear();
                heap.push_parts(first, view, parts)?;
                let forbidden = if parts.len() > 1 { forbidden | flag::ENDINGS } else { forbidden };
                if parts.iter().any(|part| part.has(forbidden)) {
                    return Err(Signal::Failed);
                }
                take(parts, gain)
            };
            flow.map(|()| 0).map_err(|reason| heap.store.stopped(reason))
        };
        let mut depth = FIRST_DEPTH;
        loop {
            let code = match &mut codes[rule][side as usize] {
                Some(code) if machine.is_current(code) => code,
                stale => {
                    let functions = options_code(machine, rule, side);
                    // A constant that ran out of steps is no reason to keep slow code.
                    machine.settle()?;
                    arguments = None;
                    stale.insert(machine.code(functions, false))
                }
            };
            let list = arguments.take().map_or_else(|| machine.cleared().arguments(key, rule), Ok);
            let regions = Regions { stamps: &mut [0], cells: &mut [0], cell_bytes: 1 };
            let run = |argument| {
                machine.run(code, Call { entry: 0, argument, depth }, regions, &mut offer)
            };
            match list.and_then(run) {
                Ok(_) => return Ok(true),
                Err(signal) if machine.recover(signal, &mut depth)? => {}
                Err(_) => return Ok(false),
            }
        }
    }

    #[cold]
    fn interpreted(
        &mut self,
        key: Key,
        player: Player,
        take: &mut dyn FnMut(&[Key], i64) -> Flow,
    ) -> Flow {
        let (node, rules) = (self.node(key)?, Arc::clone(&self.machine.store.rules));
        let (work, mut parts) = (Work::new(self.machine.budget()), Vec::new());
        let offer = |to: &[Node], gain: i64, _: outplay_search::Text<'_>| {
            parts.clear();
            parts.extend(to.iter().map(|part| self.key(part)));
            take(&parts, gain)
        };
        Options::each_with_gain(&work, |out| rules.options(&node, player, out), offer)?;
        Ok(self.machine.settle_if_due()?)
    }
}
