//! The built-in functions.

use outplay_bytecode::{Binary, Label, Operand, Test, Unary};
use outplay_notation::interval;
use outplay_notation::ir::{Expr, Function, Group, Kind, Operator};

use super::Lowerer;
use super::calls::Keeps;
use super::known::{ANY, GAME, Known, LIST, NATURALS, NUMBER, TEXT};
use super::loops::{Purpose, Turn};
use crate::site::address;
use crate::word::{LEAST_NUMBER, Signal};

impl<'a> Lowerer<'a> {
    pub(super) fn function(
        &mut self,
        expr: &Expr,
        function: Function,
        arguments: &[Expr],
    ) -> Operand {
        use Function::{Abs, All, Any, BitLength, BitOr, BitXor, Isqrt, Max, Min, Popcount, Sum};
        let first = &arguments[0];
        match function {
            Min | Max | Sum | BitOr | BitXor
                if arguments.len() == 1
                    && let Some(wrong) = self.guessing(expr) =>
            {
                self.fold(function, first, wrong)
            }
            Function::Fold | Function::FoldTree => self.give_up(Signal::Failed),
            Any | All => self.search(first, function == Any),
            Abs | Isqrt | Popcount | BitLength => {
                let number = self.number(first);
                self.unary(function, number)
            }
            Function::Len => {
                let list = self.sequence(first);
                self.length(list)
            }
            Function::FromEnd | Function::Unpack => {
                let (list, count) = (self.sequence(first), self.number(&arguments[1]));
                let length = self.length(list);
                if function == Function::Unpack {
                    self.fail_if(Test::Unequal, length, count);
                    return list;
                }
                self.fail_if(Test::Less, length, count);
                self.compute(Operator::Subtract, length, count)
            }
            Function::Unsigned => {
                let (word, failed) = (self.value(first), self.exit(Signal::Failed));
                self.b.branch(Test::NotBelow, word, LEAST_NUMBER, failed);
                self.learn(word, Known { kinds: ANY, bounds: NATURALS })
            }
            _ => {
                let operands = self.operands(expr);
                self.function_of(expr, function, &operands)
            }
        }
    }

    fn function_of(&mut self, expr: &Expr, function: Function, operands: &[Operand]) -> Operand {
        use Function::{BitOr, BitXor, Max, Min, Remove, Reversed, Set, Sorted, Swap, Unique};
        match function {
            Min | Max | BitOr | BitXor
                if operands.len() > 1 && self.guess_numbers(expr, operands).is_some() =>
            {
                operands[1..]
                    .iter()
                    .fold(operands[0], |so_far, &next| self.combined(function, so_far, next))
            }
            Min | Max | Function::Sum => self.operate(expr, operands, ANY),
            Set | Remove | Swap | Sorted | Reversed | Unique => {
                let kinds = [LIST, TEXT].into_iter().find(|&kinds| self.is(operands[0], kinds));
                self.operate(expr, operands, kinds.unwrap_or(LIST | TEXT))
            }
            Function::Digits | Function::Cells | Function::Regions => {
                self.operate(expr, operands, LIST)
            }
            Function::Divisors => {
                let mut compute = |this: &mut Self| this.operate(expr, operands, LIST);
                let list =
                    self.remembered(address(expr), operands, Keeps::SmallLists, &mut compute);
                self.learn(list, Known::of(LIST))
            }
            Function::Gcd
                if let &[a, b] = operands
                    && self.guess_numbers(expr, operands).is_some() =>
            {
                let [a, b] = [a, b].map(|number| self.unary(Function::Abs, number));
                self.gcd(a, b)
            }
            Function::IsPrime => {
                let mut compute = |this: &mut Self| this.operate(expr, operands, NUMBER);
                let holds =
                    self.remembered(address(expr), operands, Keeps::SmallNumbers, &mut compute);
                self.learn(holds, Known::TRUTH)
            }
            BitOr | BitXor | Function::Int => {
                let result = self.operate(expr, operands, ANY);
                self.expect(result, NUMBER)
            }
            Function::Gcd | Function::Mex | Function::NimProduct | Function::Count => {
                let result = self.operate(expr, operands, ANY);
                let result = self.expect(result, NUMBER);
                self.learn(result, Known::number(NATURALS))
            }
            Function::Impartial => self.operate(expr, operands, GAME),
            _ => self.recalled(expr, operands, if function.gives_game() { GAME } else { ANY }),
        }
    }

    fn unary(&mut self, function: Function, number: Operand) -> Operand {
        if function != Function::Abs {
            self.fail_if(Test::Less, number, 0);
        }
        let result = match function {
            Function::Abs => {
                let negative = self.b.binary(Binary::Subtract, 0, number);
                self.b.binary(Binary::Max, number, negative)
            }
            Function::Isqrt => self.b.unary(Unary::SquareRoot, number),
            Function::Popcount => self.b.unary(Unary::CountOnes, number),
            _ => {
                let zeros = self.b.unary(Unary::LeadingZeros, number);
                self.b.binary(Binary::Subtract, 64, zeros)
            }
        };
        let bounds = interval::function(function, &[self.bounds(number)]);
        self.learn(result, Known::number(bounds.unwrap_or(NATURALS)))
    }

    /// One step of a function that runs through numbers.
    fn combined(&mut self, function: Function, a: Operand, b: Operand) -> Operand {
        match function {
            Function::Min => self.extreme(Binary::Min, a, b),
            Function::Max => self.extreme(Binary::Max, a, b),
            Function::BitOr => self.compute(Operator::BitOr, a, b),
            Function::BitXor => self.compute(Operator::Xor, a, b),
            _ => self.compute(Operator::Add, a, b),
        }
    }

    /// Writes `body` for each item of `list`. If that is a comprehension, no list is made.
    fn each_in_passing(&mut self, list: &Expr, purpose: Purpose, wrong: Label, body: Turn<'_, 'a>) {
        match &list.kind {
            Kind::Comprehension(group) => self.each(&group.clauses, purpose, &mut |this| {
                let item = this.value(&group.item);
                body(this, item);
            }),
            Kind::Range { .. } => self.each_item(list, purpose, body),
            _ if self.is_list(list) => self.each_item(list, purpose, body),
            _ => {
                let word = self.opened(list);
                let word = self.require(word, LIST | TEXT, wrong);
                self.each_of(word, purpose, body);
            }
        }
    }

    /// A `function` of the items of `list`. It goes to `wrong` if they are not numbers.
    fn fold(&mut self, function: Function, list: &Expr, wrong: Label) -> Operand {
        let is_extreme = matches!(function, Function::Min | Function::Max);
        let neutral = match function {
            Function::Min => i64::MAX,
            Function::Max => LEAST_NUMBER,
            _ => 0,
        };
        let (total, has_item) = (self.b.variable(neutral), self.b.variable(0));
        self.each_in_passing(list, Purpose::Fold, wrong, &mut |this, item| {
            this.scoped(|this| {
                let (item, so_far) = (this.require(item, NUMBER, wrong), this.b.variable(total));
                let so_far = this.learn(so_far.into(), Known::of(NUMBER));
                let next = this.combined(function, so_far, item);
                this.b.assign(total, next);
                this.b.assign(has_item, 1);
            });
        });
        if is_extreme {
            let failed = self.exit(Signal::Failed);
            self.b.branch(Test::Equal, has_item, 0, failed);
        }
        self.learn(total.into(), Known::of(NUMBER))
    }

    /// `any` if the `wanted` truth is true, and else `all`. Only a comprehension is cut short.
    fn search(&mut self, list: &Expr, wanted: bool) -> Operand {
        let (result, done) = (self.b.variable(i64::from(!wanted)), self.b.label());
        let failed = self.exit(Signal::Failed);
        let is_lazy = matches!(list.kind, Kind::Comprehension(_));
        self.scoped(|this| {
            this.each_in_passing(list, Purpose::Search, failed, &mut |this, item| {
                let (item, next) = (this.expect(item, NUMBER), this.b.label());
                this.b.branch(if wanted { Test::Equal } else { Test::Unequal }, item, 0, next);
                this.b.assign(result, i64::from(wanted));
                if is_lazy {
                    this.b.jump(done);
                }
                this.b.place(next);
            });
        });
        self.b.place(done);
        self.learn(result.into(), Known::TRUTH)
    }
}

/// The group of `sum([game for …])`, if `expr` is that.
pub(super) fn summed_group(expr: &Expr) -> Option<&Group> {
    let Kind::Function(Function::Sum, arguments) = &expr.kind else { return None };
    let Kind::Comprehension(group) = &arguments[0].kind else { return None };
    group.item.is_game().then_some(group)
}
