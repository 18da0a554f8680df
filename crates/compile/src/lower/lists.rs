//! Making lists, strings and sums of games, and looking into them.

use outplay_bytecode::{Binary, Label, Operand, Region, Test};
use outplay_notation::ir::{Expr, Group, Kind};
use outplay_notation::{MAX_ITEMS, Value};

use super::known::{ANY, CHAR, GAME, Known, LIST, TEXT};
use super::loops::Purpose;
use super::{Lowerer, Merge};
use crate::heap::counter;
use crate::machine::Helper;
use crate::word::{
    CHAR_BITS, LENGTH_MASK, LENGTH_SHIFT, START_MASK, Signal, Tag, Word, ZERO_GAME, stretch,
};

impl Lowerer<'_> {
    /// The value of `expr`, which must be a list or a string.
    pub(super) fn sequence(&mut self, expr: &Expr) -> Operand {
        let word = self.opened(expr);
        self.expect(word, LIST | TEXT)
    }

    pub(super) fn start(&mut self, list: Operand) -> Operand {
        self.b.binary(Binary::And, list, START_MASK)
    }

    pub(super) fn length(&mut self, list: Operand) -> Operand {
        let length = self.b.binary(Binary::ShiftRight, list, i64::from(LENGTH_SHIFT));
        let length = self.b.binary(Binary::And, length, LENGTH_MASK);
        self.within(length, 0, LENGTH_MASK)
    }

    /// The items of `list`, if it is a constant list or string.
    pub(super) fn constant_items(&mut self, list: Operand) -> Option<Vec<Word>> {
        let list = list.constant().filter(|_| self.is(list, LIST | TEXT))?;
        Some(self.machine.heap().items(list).to_vec())
    }

    /// The item of `list` that is at this `place` in the heap.
    pub(super) fn item_at(&mut self, list: Operand, place: Operand) -> Operand {
        if let Some((list, place)) = list.constant().zip(place.constant())
            && self.is(list.into(), LIST | TEXT)
            && stretch(list).contains(&(place as usize))
        {
            return self.machine.heap().words[place as usize].into();
        }
        let item = self.b.load(Region::Words, place);
        let all = self.constant_items(list).unwrap_or_default().into_iter().map(Known::word);
        let known = all.reduce(Known::or);
        self.learn(item, known.unwrap_or(Known::of(if self.is(list, TEXT) { CHAR } else { ANY })))
    }

    pub(super) fn index(&mut self, [list, index]: &[Expr; 2]) -> Operand {
        let (list, index) = (self.sequence(list), self.number(index));
        let (start, length) = (self.start(list), self.length(list));
        self.fail_if(Test::NotBelow, index, length);
        let place = self.b.binary(Binary::Add, start, index);
        self.item_at(list, place)
    }

    pub(super) fn slice(&mut self, [list, from, to]: &[Expr; 3]) -> Operand {
        let list = self.sequence(list);
        let length = self.length(list);
        let [from, to] = [from, to].map(|bound| {
            // An end that is left out is a number beyond any length, and beyond a word.
            let is_absent =
                matches!(bound.kind, Kind::Literal(Value::Int(n)) if n > LENGTH_MASK.into());
            let bound = if is_absent { length } else { self.number(bound) };
            self.fail_if(Test::Less, bound, 0);
            if is_absent { length } else { self.extreme(Binary::Min, bound, length) }
        });
        let to = if to == length { to } else { self.extreme(Binary::Max, to, from) };
        let kept = self.b.binary(Binary::Subtract, to, from);
        let lost = self.b.binary(Binary::Subtract, length, kept);
        let lost = self.b.binary(Binary::ShiftLeft, lost, i64::from(LENGTH_SHIFT));
        let slice = self.b.binary(Binary::Subtract, list, lost);
        let slice = self.b.binary(Binary::Add, slice, from);
        if self.is(list, LIST) {
            return self.learn(slice, Known::of(LIST));
        }
        // A string of one character has one word, which is also its item.
        let (result, done) = (self.b.variable(slice), self.b.label());
        let bits = self.b.binary(Binary::ShiftRight, slice, i64::from(LENGTH_SHIFT));
        self.b.branch(Test::Unequal, bits, CHAR_BITS, done);
        let start = self.start(slice);
        let char = self.b.load(Region::Words, start);
        self.b.assign(result, char);
        self.b.place(done);
        self.learn(result.into(), Known::of(if self.is(list, TEXT) { TEXT } else { LIST | TEXT }))
    }

    /// Writes `items` where the counter at `place` says, and gives where they start. The counter
    /// after that one has the end of the room.
    pub(super) fn push(&mut self, place: usize, items: &[Operand]) -> Operand {
        let (region, signal) = match place {
            counter::EDGES => (Region::Stamps, Signal::TooLarge),
            _ => (Region::Words, Signal::Full),
        };
        let start = self.counter(place);
        let end = self.counter(place + 1);
        let full = self.exit(signal);
        let next = self.b.binary(Binary::Add, start, items.len() as i64);
        self.b.branch(Test::Greater, next, end, full);
        for (&item, offset) in items.iter().zip(0..) {
            let at = self.b.binary(Binary::Add, start, offset);
            self.b.store(region, at, item);
        }
        self.set_counter(place, next);
        start
    }

    /// A temporary list of these `items`.
    pub(super) fn list(&mut self, items: &[Operand]) -> Operand {
        self.allocations += 1;
        let start = self.push(counter::TOP, items);
        let list = self.b.binary(Binary::Add, start, Tag::List.word(0, items.len()));
        self.learn(list, Known::of(LIST))
    }

    /// The list or game of what `write` puts on the stack.
    fn collected(&mut self, tag: Tag, write: impl FnOnce(&mut Self)) -> Operand {
        self.allocations += 1;
        let base = self.counter(counter::STACK);
        let is_outermost = std::mem::replace(&mut self.is_stack_free, false);
        write(self);
        self.is_stack_free = is_outermost;
        let made = if is_outermost {
            // No other list waits for the stack, so the items can stay where they are.
            let end = self.counter(counter::STACK);
            let length = self.b.binary(Binary::Subtract, end, base);
            let failed = self.exit(Signal::Failed);
            self.b.branch(Test::Greater, length, MAX_ITEMS as i64, failed);
            let length = self.b.binary(Binary::ShiftLeft, length, i64::from(LENGTH_SHIFT));
            let start = self.b.binary(Binary::Add, base, tag.word(0, 0));
            self.b.binary(Binary::Add, start, length)
        } else {
            self.help(Helper::Collect, &[tag.word(0, 0).into(), base])
        };
        self.learn(made, Known::of(if tag == Tag::Game { GAME } else { LIST }))
    }

    /// The list of the items of `group`, or the game that is their sum.
    pub(super) fn comprehension(&mut self, group: &Group, tag: Tag) -> Operand {
        self.collected(tag, |this| {
            this.each(&group.clauses, Purpose::List, &mut |this| {
                if tag == Tag::Game {
                    let game = this.game(&group.item);
                    this.push_parts(game);
                } else {
                    let item = this.value(&group.item);
                    this.push(counter::STACK, &[item]);
                }
            });
        })
    }

    fn push_parts(&mut self, game: Operand) {
        let (start, length) = (self.start(game), self.length(game));
        self.turns([0.into(), length], Purpose::List, &mut |this, offset| {
            let place = this.b.binary(Binary::Add, start, offset);
            let half = this.b.load(Region::Words, place);
            this.push(counter::STACK, &[half]);
        });
    }

    pub(super) fn sum_of_games(&mut self, games: &[Operand]) -> Operand {
        match *games {
            [] => ZERO_GAME.into(),
            [only] => only,
            _ => self
                .collected(Tag::Game, |this| games.iter().for_each(|&game| this.push_parts(game))),
        }
    }

    /// Arrives with the sum of two lists if it needs no copy, and else goes to `other`.
    pub(super) fn adjoined(&mut self, a: Operand, b: Operand, merge: &mut Merge, other: Label) {
        if !self.is(a, LIST) && !self.is(b, LIST) {
            return;
        }
        self.scoped(|this| {
            let [a, b] = [a, b].map(|word| this.require(word, LIST, other));
            let has_items = this.b.label();
            let length = this.length(a);
            this.b.branch(Test::Unequal, length, 0, has_items);
            this.arrive(merge, b);
            this.b.place(has_items);
            let [first, second] = [a, b].map(|list| this.start(list));
            let end = this.b.binary(Binary::Add, first, length);
            this.b.branch(Test::Unequal, end, second, other);
            let more = this.b.binary(Binary::And, b, LENGTH_MASK << LENGTH_SHIFT);
            let both = this.b.binary(Binary::Add, a, more);
            let total = this.length(both);
            // The sum of the lengths may have run over into the tag.
            this.b.branch(Test::Less, total, length, other);
            let both = this.learn(both, Known::of(LIST));
            this.arrive(merge, both);
        });
    }
}
