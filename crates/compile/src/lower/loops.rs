//! The code for the `for`, `if` and `let` clauses of a group.

use outplay_bytecode::{Binary, Operand, Test};
use outplay_notation::deeper;
use outplay_notation::ir::{Clause, Expr, Kind, Operator};

use super::{LARGE, Lowerer};
use crate::heap::counter;

/// The longest loop that is unrolled, and the most copies that all such loops make of one place.
const MOST_UNROLLED: usize = 8;
const MOST_COPIES: usize = 32;

/// A loop of fewer turns, with no loop inside, need not look at the limits.
const SHORT: i128 = 1 << 24;

/// What a loop is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// An option that is no move is skipped, and no list outlasts its turn.
    Options,
    /// No list outlasts its turn, and the order of the turns does not matter.
    Fold,
    /// No list outlasts its turn. The turns come in order, and one of them may end the loop.
    Search,
    List,
}

/// What is known of how many turns a loop takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// So many, which are few. They are counted beforehand.
    Counted(Operand),
    /// Few.
    Short,
    Long,
}

/// Writes the body of a loop, given what its variable is.
pub(super) type Turn<'t, 'a> = &'t mut dyn FnMut(&mut Lowerer<'a>, Operand);

impl<'a> Lowerer<'a> {
    /// Writes `body` for each way to satisfy `clauses`.
    pub(super) fn each(
        &mut self,
        clauses: &[Clause],
        purpose: Purpose,
        body: &mut dyn FnMut(&mut Self),
    ) {
        let (next, outer) = (self.b.label(), self.no_move);
        if purpose == Purpose::Options {
            self.no_move = next;
        }
        self.scoped(|this| {
            for (index, clause) in clauses.iter().enumerate() {
                match clause {
                    Clause::If(condition) => this.jump_when(condition, false, next),
                    Clause::Let(slot, value) => this.frame.values[*slot] = this.value(value),
                    Clause::For(slot, over) => {
                        return this.each_item(over, purpose, &mut |this, item| {
                            this.frame.values[*slot] = item;
                            deeper(|| this.each(&clauses[index + 1..], purpose, body));
                        });
                    }
                }
            }
            body(this);
        });
        self.no_move = outer;
        self.b.place(next);
    }

    /// The first number of a range, and the one after its last.
    pub(super) fn range(&mut self, bounds: &[Expr; 2], is_inclusive: bool) -> [Operand; 2] {
        let [first, last] = bounds.each_ref().map(|bound| self.number(bound));
        [first, self.compute(Operator::Add, last, i64::from(is_inclusive))]
    }

    /// Writes `body` for each item of the range, list or string `over`.
    pub(super) fn each_item(&mut self, over: &Expr, purpose: Purpose, body: Turn<'_, 'a>) {
        match &over.kind {
            _ if !self.b.is_reached() => {}
            Kind::Range { bounds, inclusive } => {
                let range = self.range(bounds, *inclusive);
                if purpose == Purpose::Options {
                    self.note_length(range);
                }
                self.turns(range, purpose, body);
            }
            Kind::List(items) if self.may_unroll(items.len()) => {
                let items = Vec::from_iter(items.iter().map(|item| self.value(item)));
                self.unrolled(&items, body);
            }
            _ if matches!(purpose, Purpose::Options | Purpose::Fold)
                && self.each_unlisted(over, purpose, body) => {}
            _ => {
                let list = self.sequence(over);
                self.each_of(list, purpose, body);
            }
        }
    }

    /// Writes `body` for each item of a list or string.
    pub(super) fn each_of(&mut self, list: Operand, purpose: Purpose, body: Turn<'_, 'a>) {
        let (start, length) = (self.start(list), self.length(list));
        self.turns([0.into(), length], purpose, &mut |this, index| {
            let place = this.b.binary(Binary::Add, start, index);
            let item = this.item_at(list, place);
            body(this, item);
        });
    }

    /// Keeps the length of the longest range, unless the bounds show that it is short.
    fn note_length(&mut self, [first, end]: [Operand; 2]) {
        if self.most_turns([first, end]) > SHORT {
            let length = self.b.binary(Binary::Subtract, end, first);
            let longest = self.counter(counter::LONGEST);
            let longest = self.b.binary(Binary::Max, longest, length);
            self.set_counter(counter::LONGEST, longest);
        }
    }

    pub(super) fn most_turns(&self, [first, end]: [Operand; 2]) -> i128 {
        self.bounds(end).1 - self.bounds(first).0
    }

    pub(super) fn may_unroll(&self, turns: usize) -> bool {
        turns <= MOST_UNROLLED && self.copies * turns <= MOST_COPIES && self.b.size() < LARGE
    }

    fn unrolled(&mut self, items: &[Operand], body: Turn<'_, 'a>) {
        let outer = self.copies;
        self.copies *= items.len();
        items.iter().for_each(|&item| body(self, item));
        self.copies = outer;
    }

    /// Writes `body` for each number from `first` up to `end`.
    pub(super) fn turns(
        &mut self,
        [first, end]: [Operand; 2],
        purpose: Purpose,
        body: Turn<'_, 'a>,
    ) {
        let most_turns = self.most_turns([first, end]);
        if let Some((first, end)) = first.constant().zip(end.constant())
            && self.may_unroll(most_turns.max(0).try_into().unwrap_or(usize::MAX))
        {
            return self.unrolled(&Vec::from_iter((first..end).map(Operand::from)), body);
        }
        let done = self.b.label();
        self.scoped(|this| {
            this.jump_if(Test::AtLeast, first, end, done);
            let (least, most) = (this.bounds(first).0, this.bounds(end).1 - 1);
            let (turn, mark) = (this.b.variable(first), this.mark());
            let is_whole = match purpose {
                Purpose::Options => this.sees_all_options,
                _ => purpose != Purpose::Search,
            };
            let pace = match most_turns <= SHORT {
                true if is_whole => Pace::Counted(this.b.binary(Binary::Subtract, end, first)),
                true => Pace::Short,
                false => Pace::Long,
            };
            this.repeat(pace, |this| {
                let number = this.within(turn.into(), least, most);
                this.scoped(|this| body(this, number));
                if purpose != Purpose::List {
                    this.release(mark);
                }
                this.b.update(turn, Binary::Add, 1);
                (Test::Less, turn.into(), end)
            });
        });
        self.b.place(done);
    }

    /// Writes a loop whose `body` gives the test that repeats it, and counts its work. If it is long,
    /// or has a loop or call inside, it also pays.
    pub(super) fn repeat(
        &mut self,
        pace: Pace,
        body: impl FnOnce(&mut Self) -> (Test, Operand, Operand),
    ) {
        let blank =
            if let Pace::Counted(turns) = pace { Some(self.count_ahead(turns)) } else { None };
        let (head, outside) = (self.b.label(), self.b.size().saturating_sub(self.counted));
        self.b.place(head);
        self.counted = self.b.size();
        self.loops += 1;
        let before = (self.loops, self.allocations);
        let (test, a, b) = self.scoped(body);
        match blank {
            Some(blank) => self.count_in(blank),
            None => self.count(),
        }
        if pace == Pace::Long || (self.loops, self.allocations) != before {
            self.pay_if_due();
        }
        self.b.branch(test, a, b, head);
        self.counted = self.b.size().saturating_sub(outside);
    }
}
