//! Lists and strings in the arena, and the functions that run through them.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, InstBuilder};

use super::emitter::Emitter;
use super::machine::{ARENA, Helper, Machine};
use super::types::{Bounds, Type, Word};
use super::{Emitted, Unsupported};
use crate::ir::{Clause, Expr, Function, Group, Kind, Operator};

const WORD: usize = size_of::<i64>();

/// What a `for` runs over.
#[derive(Clone, Copy)]
pub(super) enum Sequence {
    /// The first number, and the one after the last.
    Range([Word; 2]),
    List(Word),
}

impl Emitter<'_, '_> {
    /// The address of the word at `place` in the arena.
    fn address(&mut self, place: ir::Value) -> ir::Value {
        let offset = self.b.ins().ishl_imm(place, i64::from(WORD.ilog2()));
        let arena = self.machine.arena.as_mut_ptr() as i64;
        let arena = self.constant(arena);
        self.b.ins().iadd(arena.value, offset)
    }

    fn length(&mut self, list: Word) -> Word {
        let address = self.address(list.value);
        Word::int(self.load(address, 0), Bounds(0, ARENA as i128))
    }

    fn item_address(&mut self, list: Word, index: ir::Value) -> ir::Value {
        let (start, offset) =
            (self.address(list.value), self.b.ins().ishl_imm(index, i64::from(WORD.ilog2())));
        self.b.ins().iadd(start, offset)
    }

    fn item(&mut self, list: Word, index: ir::Value) -> Emitted {
        let address = self.item_address(list, index);
        Ok(Word::new(self.load(address, WORD), list.of.item().ok_or(Unsupported)?))
    }

    /// Makes room for a list of `length`, which is not negative, and gives its place.
    fn allocate(&mut self, length: ir::Value) -> Word {
        self.lists_made += 1;
        let place = self.load(self.context, offset_of!(Machine, top));
        let room = self.b.ins().irsub_imm(place, ARENA as i64);
        let full = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, length, room);
        self.leave_if(full, self.give_up);
        let end = self.b.ins().iadd(place, length);
        let top = self.b.ins().iadd_imm(end, 1);
        self.store(top, self.context, offset_of!(Machine, top));
        Word::new(place, Type::INTS)
    }

    fn list(&mut self, items: &[Word]) -> Emitted {
        let of = items.first().map_or(Type::INT, |first| first.of);
        let length = self.constant(items.len() as i64);
        let list = self.allocate(length.value);
        let address = self.address(list.value);
        for (i, word) in [length].iter().chain(items).enumerate() {
            self.store(word.value, address, i * WORD);
        }
        if items.iter().all(|item| item.of == of) {
            Ok(Word { of: of.list(), ..list })
        } else {
            Err(Unsupported)
        }
    }

    /// `word` if it is a list or a string, or a character as a string.
    pub(super) fn as_list(&mut self, word: Word) -> Emitted {
        match word.of {
            Type::CHAR => Ok(Word { of: Type::TEXT, ..self.list(&[word])? }),
            of => of.item().map(|_| word).ok_or(Unsupported),
        }
    }

    fn list_of(&mut self, expr: &Expr) -> Emitted {
        let word = self.expression(expr)?;
        self.as_list(word)
    }

    pub(super) fn sequence(&mut self, over: &Expr) -> Emitted<Sequence> {
        match &over.kind {
            Kind::Range { bounds, inclusive } => {
                self.range(bounds, *inclusive).map(Sequence::Range)
            }
            _ => self.list_of(over).map(Sequence::List),
        }
    }

    pub(super) fn each_item(
        &mut self,
        over: Sequence,
        body: impl FnOnce(&mut Self, Word) -> Emitted<()>,
    ) -> Emitted<()> {
        match over {
            Sequence::Range([first, end]) => self.count(first, end, body),
            Sequence::List(list) => {
                let (zero, length) = (self.constant(0), self.length(list));
                self.count(zero, length, |this, index| {
                    let item = this.item(list, index.value)?;
                    body(this, item)
                })
            }
        }
    }

    /// A comprehension with one `for`, which comes first and bounds its length.
    fn comprehension(&mut self, group: &Group) -> Emitted {
        let [Clause::For(slot, over), rest @ ..] = &group.clauses[..] else {
            return Err(Unsupported);
        };
        if rest.iter().any(|clause| matches!(clause, Clause::For(..))) {
            return Err(Unsupported);
        }
        let (over, zero) = (self.sequence(over)?, self.constant(0));
        let most = match over {
            Sequence::List(list) => self.length(list),
            Sequence::Range([first, end]) => {
                let span = self.arithmetic(Operator::Subtract, end, first)?;
                self.fold_step(Function::Max, span, zero)?
            }
        };
        let (mut list, length) = (self.allocate(most.value), self.variable(zero.value));
        self.each_item(over, |this, element| {
            this.bind(*slot, element);
            this.each(rest, false, &mut |this| {
                let item = this.expression(&group.item)?;
                let index = this.b.use_var(length);
                let (address, next) =
                    (this.item_address(list, index), this.b.ins().iadd_imm(index, 1));
                this.store(item.value, address, WORD);
                this.b.def_var(length, next);
                list.of = item.of.list();
                Ok(())
            })
        })?;
        let (length, address) = (self.b.use_var(length), self.address(list.value));
        self.store(length, address, 0);
        Ok(list)
    }

    pub(super) fn list_expression(&mut self, expr: &Expr) -> Emitted {
        match &expr.kind {
            Kind::Range { bounds, inclusive } => {
                let ends = self.range(bounds, *inclusive)?;
                Ok(self.help(Helper::Range, &ends, Type::INTS))
            }
            Kind::List(items) => {
                let items = self.expressions(items)?;
                self.list(&items)
            }
            Kind::Comprehension(group) => self.comprehension(group),
            Kind::Index(both) => {
                let (list, index) = (self.list_of(&both[0])?, self.int(&both[1])?);
                let length = self.length(list);
                let outside =
                    self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index.value, length.value);
                self.leave_if(outside, self.give_up);
                self.item(list, index.value)
            }
            Kind::Slice(base, [from, to]) => {
                let list = self.list_of(base)?;
                let mut bound = |bound: &Option<Box<Expr>>, absent: i64| match bound {
                    Some(bound) => self.int(bound),
                    None => Ok(self.constant(absent)),
                };
                let operands = [list, bound(from, 0)?, bound(to, i64::MAX)?];
                Ok(self.help(Helper::Slice, &operands, list.of))
            }
            _ => Err(Unsupported),
        }
    }

    pub(super) fn expressions(&mut self, all: &[Expr]) -> Emitted<Vec<Word>> {
        all.iter().map(|expr| self.expression(expr)).collect()
    }

    pub(super) fn list_operation(&mut self, operator: Operator, a: Word, b: Word) -> Emitted {
        let b = self.as_list(b)?;
        let flat = b.of.item().is_some_and(Type::is_scalar);
        if operator == Operator::In {
            let fits = flat && b.of.item() == Some(a.of);
            return if fits {
                Ok(self.help(Helper::Contains, &[a, b], Type::INT))
            } else {
                Err(Unsupported)
            };
        }
        let a = self.as_list(a)?;
        match operator {
            _ if a.of != b.of => Err(Unsupported),
            Operator::Add => Ok(self.help(Helper::Concatenate, &[a, b], a.of)),
            _ if operator.is_comparison() && flat => {
                let (order, zero) =
                    (self.help(Helper::Compare, &[a, b], Type::INT), self.constant(0));
                self.arithmetic(operator, order, zero)
            }
            _ => Err(Unsupported),
        }
    }

    pub(super) fn function(&mut self, function: Function, arguments: &[Expr]) -> Emitted {
        let words = self.expressions(arguments)?;
        let numbers = words.iter().all(|word| word.of == Type::INT);
        let flat = |list: Word| list.of.item().is_some_and(Type::is_scalar);
        match (function, &words[..]) {
            (Function::Stem, &[game @ Word { of: Type::GAME, .. }]) => self.stem(game),
            (Function::Mex, _) if numbers => {
                let list = self.list(&words)?;
                Ok(self.help(Helper::Mex, &[list], Type::INT))
            }
            (_, &[number]) if numbers => self.unary(function, number),
            (_, [first, rest @ ..]) if numbers => {
                rest.iter().try_fold(*first, |a, &b| self.fold_step(function, a, b))
            }
            (Function::Set, &[list, index @ Word { of: Type::INT, .. }, item])
                if list.of.item() == Some(item.of) =>
            {
                Ok(self.help(Helper::Set, &[list, index, item], list.of))
            }
            (_, &[list]) => match (function, self.as_list(list)?) {
                (Function::Len, list) => Ok(self.length(list)),
                (Function::Reversed, list) => Ok(self.help(Helper::Reversed, &[list], list.of)),
                (Function::Sorted, list) if flat(list) => {
                    Ok(self.help(Helper::Sorted, &[list], list.of))
                }
                (Function::Mex, list) if list.of == Type::INTS => {
                    Ok(self.help(Helper::Mex, &[list], Type::INT))
                }
                (_, list) => self.fold_list(function, list),
            },
            _ => Err(Unsupported),
        }
    }

    /// A function that runs through a list of numbers, or the sum of a list of games.
    fn fold_list(&mut self, function: Function, list: Word) -> Emitted {
        let of_games = function == Function::Sum && list.of == Type::GAME.list();
        if list.of != Type::INTS && !of_games {
            return Err(Unsupported);
        }
        let start = match function {
            Function::Min | Function::Max => {
                let (length, zero) = (self.length(list), self.constant(0));
                self.at_least(length, 1);
                self.item(list, zero.value)?
            }
            _ => self.constant(matches!(function, Function::All | Function::NimProduct).into()),
        };
        let (total, of) =
            (self.variable(start.value), if of_games { Type::GAME } else { Type::INT });
        self.each_item(Sequence::List(list), |this, item| {
            let so_far = Word::new(this.b.use_var(total), of);
            let next = if of_games {
                this.game_operation(Operator::Add, so_far, item)?
            } else {
                this.fold_step(function, so_far, item)?
            };
            this.b.def_var(total, next.value);
            Ok(())
        })?;
        Ok(Word::new(self.b.use_var(total), of))
    }
}
