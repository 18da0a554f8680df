//! Loops over lists that are never made: the digits of a number, and what a plain function joins
//! from pieces, as `digits(n / 10) + [n % 10]` does.

use outplay_bytecode::{Operand, Test};
use outplay_notation::deeper;
use outplay_notation::ir::{Expr, Function, Kind, Operator};

use super::Lowerer;
use super::known::LIST;
use super::loops::{Pace, Purpose, Turn};
use crate::word::Signal;

/// How many copies of a loop's body the pieces of a list are taken to need.
const PIECES: usize = 8;

/// Whether some branch of `expr` is written as a list.
fn shows_list(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::List(_) | Kind::Comprehension(_) | Kind::Function(Function::Digits, _) => true,
        Kind::Binary(Operator::Add, both) => both.iter().any(|side| deeper(|| shows_list(side))),
        Kind::If(_) | Kind::Let(..) => {
            expr.operands()[1..].iter().any(|branch| deeper(|| shows_list(branch)))
        }
        _ => false,
    }
}

impl<'a> Lowerer<'a> {
    /// Whether `expr`, or the plain function that it calls, is written as a list.
    pub(super) fn is_list(&self, expr: &Expr) -> bool {
        shows_list(if let Kind::Call(id, _) = expr.kind { self.body_of(id) } else { expr })
    }

    /// Writes `body` for each item of `list`, in any order, and says whether it could do so without
    /// making that list.
    pub(super) fn each_unlisted(
        &mut self,
        list: &Expr,
        purpose: Purpose,
        body: Turn<'_, 'a>,
    ) -> bool {
        match &list.kind {
            _ if list.is_closed() => return false,
            Kind::Function(Function::Digits, arguments)
                if let [number, base] = &arguments[..]
                    && base.is_closed()
                    && let Some(base @ 2..) = self.value(base).constant() =>
            {
                self.each_digit(number, base, body);
            }
            Kind::Call(..) if self.is_list(list) && self.may_unroll(PIECES) => {
                // A piece that is no move would take back the options before it.
                let failed = self.exit(Signal::Failed);
                let no_move = std::mem::replace(&mut self.no_move, failed);
                let home = self.frame.clone();
                self.copies *= PIECES;
                self.each_joined(list, purpose, &mut |this, item| {
                    let inlined = std::mem::replace(&mut this.frame, home.clone());
                    this.no_move = no_move;
                    body(this, item);
                    (this.frame, this.no_move) = (inlined, failed);
                });
                self.copies /= PIECES;
                self.no_move = no_move;
            }
            _ => return false,
        }
        true
    }

    fn each_digit(&mut self, number: &Expr, base: i64, body: Turn<'_, 'a>) {
        let number = self.number(number);
        self.fail_if(Test::Less, number, 0);
        let (most, rest, mark) = (self.bounds(number).1, self.b.variable(number), self.mark());
        self.repeat(Pace::Short, |this| {
            let number = this.b.variable(rest).into();
            let number = this.within(number, 0, most);
            let head = this.compute(Operator::Divide, number, base);
            let digit = this.compute(Operator::Remainder, number, base);
            this.scoped(|this| body(this, digit));
            this.release(mark);
            this.b.assign(rest, head);
            (Test::Greater, head, 0.into())
        });
    }

    fn each_joined(&mut self, list: &Expr, purpose: Purpose, body: Turn<'_, 'a>) {
        let mut within = |this: &mut Self, piece: &Expr| {
            deeper(|| this.each_joined(piece, purpose, body));
            Operand::from(0)
        };
        let piece = match &list.kind {
            _ if !self.b.is_reached() => return,
            Kind::Binary(Operator::Add, both) => {
                return both.iter().for_each(|side| _ = within(self, side));
            }
            Kind::If(three) => {
                self.choice(three, &mut within);
                return;
            }
            Kind::Let(slot, both) => {
                self.frame.values[*slot] = self.value(&both[0]);
                within(self, &both[1]);
                return;
            }
            Kind::List(items) if items.len() <= PIECES => {
                let items = Vec::from_iter(items.iter().map(|item| self.value(item)));
                return items.into_iter().for_each(|item| body(self, item));
            }
            Kind::Call(id, arguments) => {
                let arguments = Vec::from_iter(arguments.iter().map(|word| self.value(word)));
                if self.inlined(*id, &arguments, |this, inner| within(this, inner)).is_some() {
                    return;
                }
                self.called_with(*id, &arguments)
            }
            _ => self.opened(list),
        };
        let piece = self.expect(piece, LIST);
        self.each_of(piece, purpose, body);
    }
}
