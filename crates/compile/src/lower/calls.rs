//! Plain functions and constants, and the results that are remembered.

use outplay_bytecode::{Binary, Operand, Region, Register, Test};
use outplay_notation::ir::{Expr, Id};

use super::known::{GAME, Known, NUMBER};
use super::{LARGE, Lowerer};
use crate::machine::Helper;
use crate::site::address;
use crate::word::Signal;

/// How deep calls are inlined.
const MOST_INLINED: usize = 32;

/// A recursion on numbers that range more widely than this is not inlined.
pub(super) const WIDEST_SPREAD: i128 = 1 << 40;

/// The result for one operand below this has a place of its own, in one of so many tables.
const SMALL: usize = 1 << 18;
const MOST_TABLES: usize = 8;

/// The place of a result that is not kept.
const NOWHERE: i64 = -1;

/// A result is kept as its XOR with this, which is no value. So 0 means that there is none yet.
const ABSENT: i64 = Signal::TooDeep.word();

/// A list is kept for an operand below this, which any axis of a table of two is likely to be.
const SMALL_FOR_LISTS: usize = 1 << 14;

/// Which results of a function are remembered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeps {
    All,
    /// The results are numbers, and those for one small operand are kept.
    SmallNumbers,
    /// The results are lists, and those for one small operand are kept.
    SmallLists,
}

impl<'a> Lowerer<'a> {
    pub(super) fn body_of(&self, id: Id) -> &'a Expr {
        self.rules.definitions[id].expressions()[0]
    }

    /// Writes the plain function or constant `id`.
    pub(super) fn plain_function(&mut self, id: Id) {
        let parameters = 0..self.rules.definitions[id].parameters() as u32;
        self.enter(id, &Vec::from_iter(parameters.map(|index| Register(index).into())));
        self.is_stack_free = false;
        self.pay_if_due();
        let result = self.value(self.body_of(id));
        self.finish(result);
    }

    /// What `write` makes of the body of the plain function `id`, if that may be inlined. A
    /// recursion may while the range of its numbers halves at each call, as it does over digits.
    pub(super) fn inlined<T>(
        &mut self,
        id: Id,
        arguments: &[Operand],
        write: impl FnOnce(&mut Self, &'a Expr) -> T,
    ) -> Option<T> {
        let facts = self.rules.definitions[id].facts;
        let numbers = arguments.iter().filter(|&&argument| self.may_be(argument, NUMBER));
        let spread: i128 = numbers.map(|&n| self.bounds(n)).map(|(low, high)| high - low + 1).sum();
        let ends = !facts.calls_itself
            || !facts.memoised
                && spread > 0
                && 2 * spread <= self.frame.spread + 1
                && self.frame.spread > 1;
        (ends && self.frame.depth < MOST_INLINED && self.b.size() < LARGE).then(|| {
            let outer = self.enter(id, arguments);
            if facts.calls_itself {
                self.frame.spread = spread;
            }
            let written = write(self, self.body_of(id));
            self.frame = outer;
            written
        })
    }

    pub(super) fn plain_call(&mut self, id: Id, arguments: &[Expr]) -> Operand {
        let arguments = Vec::from_iter(arguments.iter().map(|argument| self.value(argument)));
        self.called_with(id, &arguments)
    }

    pub(super) fn called_with(&mut self, id: Id, arguments: &[Operand]) -> Operand {
        if let Some(result) = self.inlined(id, arguments, Self::value) {
            return result;
        }
        let (definition, body) = (&self.rules.definitions[id], self.body_of(id));
        let mut call = |this: &mut Self| this.call_definition(id, arguments);
        let result = match definition.facts.memoised {
            true => self.remembered(address(body) + 1, arguments, Keeps::All, &mut call),
            false => call(self),
        };
        if body.is_game() { self.learn(result, Known::of(GAME)) } else { result }
    }

    fn call_definition(&mut self, id: Id, arguments: &[Operand]) -> Operand {
        let callees = &mut self.module.callees;
        let place = callees.iter().position(|&callee| callee == id).unwrap_or_else(|| {
            callees.push(id);
            callees.len() - 1
        });
        self.allocations += 1;
        self.call(self.module.entries + place, arguments)
    }

    /// A constant that is computed when it is first needed.
    pub(super) fn named_constant(&mut self, id: Id) -> Operand {
        let failed = self.exit(Signal::Failed);
        let outer = std::mem::replace(&mut self.no_move, failed);
        let name = address(self.body_of(id)) + 1;
        let value =
            self.remembered(name, &[], Keeps::All, &mut |this| this.call_definition(id, &[]));
        self.no_move = outer;
        value
    }

    /// The place of the results that go by this `name`, which take so many `words`.
    fn results(&mut self, name: usize, words: usize) -> Option<i64> {
        if !self.machine.results.contains_key(&name) {
            (words == 1 || self.machine.store.lasting() < MOST_TABLES * SMALL).then_some(())?;
            let place = self.machine.heap().reserve(words).ok()?;
            self.machine.results.insert(name, place);
        }
        Some(self.machine.results[&name] as i64)
    }

    /// What `compute` gave for these `operands` before, or else gives now. All calls that go by one
    /// `name` share their results.
    pub(super) fn remembered(
        &mut self,
        name: usize,
        operands: &[Operand],
        keeps: Keeps,
        compute: &mut dyn FnMut(&mut Self) -> Operand,
    ) -> Operand {
        if !self.b.is_reached() {
            return 0.into();
        }
        let [large, placed, missing, done] = [(); 4].map(|()| self.b.label());
        let (place, result) = (self.b.register(), self.b.register());
        let small = if keeps == Keeps::SmallLists { SMALL_FOR_LISTS } else { SMALL };
        let table = match *operands {
            [] => self.results(name, 1).map(|place| (place, 0.into())),
            [only] if self.may_be(only, NUMBER) => {
                self.results(name, small).map(|first| (first, only))
            }
            _ => None,
        };
        if let Some((first, index)) = table {
            self.b.branch(Test::NotBelow, index, small as i64, large);
            let own = self.b.binary(Binary::Add, index, first);
            self.b.assign(place, own);
            self.b.jump(placed);
        }
        self.b.place(large);
        self.scoped(|this| {
            if keeps == Keeps::All {
                let call = this.list(&[&[(name as i64).into()], operands].concat());
                let call = this.help(Helper::Keep, &[call]);
                let start = this.start(call);
                let own = this.b.binary(Binary::Subtract, start, 2);
                this.b.assign(place, own);
            } else {
                this.b.assign(place, NOWHERE);
                this.b.jump(missing);
            }
        });
        self.b.place(placed);
        let stored = self.b.load(Region::Words, place);
        self.b.branch(Test::Equal, stored, 0, missing);
        let known = self.b.binary(Binary::Xor, stored, ABSENT);
        self.b.assign(result, known);
        self.aside(missing, |this| {
            let computed = compute(this);
            if keeps != Keeps::All {
                this.b.assign(result, computed);
                this.b.branch(Test::Equal, place, NOWHERE, done);
            }
            let is_number = keeps == Keeps::SmallNumbers;
            let kept = if is_number { computed } else { this.help(Helper::Keep, &[computed]) };
            let stored = this.b.binary(Binary::Xor, kept, ABSENT);
            this.b.store(Region::Words, place, stored);
            this.b.assign(result, kept);
            this.b.jump(done);
        });
        self.b.place(done);
        result.into()
    }
}
