//! Integer context: arguments, indices, clauses, and functions that give no game.

use outplay_search::Error;

use super::games::GameContext;
use super::readings::refuse_literal;
use super::shorthand::number;
use super::{Checker, caret};
use crate::ir::{Expr, Kind, Operator};
use crate::syntax::{Infix, Shape, Syntax, scientific};
use crate::value::{MAX_ITEMS, Value};
use crate::{MAX_NESTING, deeper};

impl<'s> Checker<'s> {
    pub(super) fn data(&mut self, syntax: &Syntax<'s>) -> Result<Expr, Error> {
        let span = &syntax.span;
        let kind = deeper(|| self.data_kind(syntax)).map_err(|error| error.at(span))?;
        Ok(Expr { kind, span: span.clone() })
    }

    pub(super) fn all_data(&mut self, all: &[Syntax<'s>]) -> Result<Vec<Expr>, Error> {
        all.iter().map(|syntax| self.data(syntax)).collect()
    }

    /// An operand that must be a number.
    pub(super) fn number(&mut self, syntax: &Syntax<'s>) -> Result<Expr, Error> {
        let expr = self.data(syntax)?;
        if expr.is_game() {
            return Err(Error::input("expected a number, and found a game").at(&expr.span));
        }
        Ok(expr)
    }

    fn data_kind(&mut self, syntax: &Syntax<'s>) -> Result<Kind, Error> {
        Ok(match &syntax.shape {
            Shape::Integer(number) => Kind::Literal(Value::Int(*number)),
            Shape::Code(code) => Kind::Literal(Value::Int(scientific(code)?)),
            Shape::Text(text) => Kind::Literal(Value::text(&Vec::from_iter(text.chars()))),
            Shape::Name(name) => self.name(name, &syntax.span)?,
            Shape::Literal(text) if is_a_number(text) => {
                return Err(Error::input("this number does not fit in 128 bits"));
            }
            Shape::Literal(text) if is_like_a_power(text) => return Err(caret()),
            Shape::Literal(_) | Shape::Nimber(_) | Shape::Switch(_) | Shape::Braces(_) => {
                self.game(syntax, GameContext::Any)?.kind
            }
            Shape::Negative(inner) => Kind::Negative(Box::new(self.data(inner)?)),
            Shape::Complement(inner) => Kind::Binary(
                Operator::Xor,
                Box::new([self.number(inner)?, number(-1, &syntax.span)]),
            ),
            Shape::Signed(_) => {
                return Err(Error::input(
                    "`signed` stands only before a parameter of a definition",
                ));
            }
            Shape::Let(group) => self.with_lets(group, Self::data)?,
            Shape::Not(inner) => Kind::Not(Box::new(self.number(inner)?)),
            Shape::Chain(first, rest) => self.chain(first, rest)?.kind,
            Shape::If(three) => {
                let [condition, yes, no] = &**three;
                Kind::If(Box::new([self.number(condition)?, self.data(yes)?, self.data(no)?]))
            }
            Shape::List(items) => Kind::List(self.all_data(items)?),
            Shape::Comprehension(group) => {
                Kind::Comprehension(Box::new(self.group(group, Self::data)?))
            }
            Shape::Index(base, indices) => {
                let mut base = self.data(base)?;
                let [index] = &indices[..] else {
                    return Err(Error::input("expected one index")
                        .with_help("index a list of lists as a[i][j]"));
                };
                let index = self.index(&mut base, index)?;
                Kind::Index(Box::new([base, index]))
            }
            Shape::Slice(base, [from, to]) => {
                let mut base = self.data(base)?;
                let from = self.slice_end(&mut base, from.as_deref(), 0)?;
                let to = self.slice_end(&mut base, to.as_deref(), MAX_ITEMS as i128)?;
                Kind::Slice(Box::new([base, from, to]))
            }
            Shape::Call(callee, arguments) => self.call(callee, arguments)?,
        })
    }

    /// Counts a chain of so many `operators`, until the caller takes them off again.
    pub(super) fn open_chain(&mut self, operators: usize) -> Result<(), Error> {
        if operators + self.chained > MAX_NESTING {
            return Err(Error::input(format!(
                "this has more than {MAX_NESTING} operators in a row"
            ))
            .with_help("use a list, and sum"));
        }
        self.chained += operators;
        Ok(())
    }

    /// Operators of one precedence. As in Python, `a < b < c` is `a < b and b < c`.
    pub(super) fn chain(
        &mut self,
        first: &Syntax<'s>,
        rest: &[(Infix, Syntax<'s>)],
    ) -> Result<Expr, Error> {
        self.open_chain(rest.len())?;
        let mut operands = rest.iter().map(|(_, operand)| operand).chain([first]);
        let orders = |(infix, _): &(Infix, _)| matches!(infix, Infix::Plain(op) if op.is_comparison() && *op != Operator::In);
        let compares_games = !rest.is_empty()
            && rest.iter().all(orders)
            && operands.any(|operand| self.is_game_or_fraction(operand, &[]));
        let operand = |this: &mut Self, syntax: &Syntax<'s>| match compares_games {
            true => this.game(syntax, GameContext::Any),
            false => this.data(syntax),
        };
        let mut left = operand(self, first)?;
        let mut earlier: Option<Expr> = None;
        for (i, (infix, right)) in rest.iter().enumerate() {
            let span = first.span.start..right.span.end;
            let node = |kind: Kind| Expr { kind, span: span.clone() };
            let mut right = operand(self, right)?;
            let compares = matches!(infix, Infix::NotIn)
                || matches!(infix, Infix::Plain(op) if op.is_comparison());
            let mut next = None;
            if compares && i + 1 < rest.len() {
                let slot = self.scope().spare();
                next = Some(node(Kind::Local(slot)));
                right = node(Kind::Keep(slot, Box::new(right)));
            }
            let takes_games = compares_games
                || matches!(
                    infix,
                    Infix::Plain(Operator::Add | Operator::Subtract | Operator::Multiply)
                );
            if let Some(game) =
                [&left, &right].into_iter().find(|side| side.is_game() && !takes_games)
            {
                return Err(Error::input("expected a number, and found a game").at(&game.span));
            }
            let both = Box::new([left, right]);
            left = node(match *infix {
                Infix::Or => Kind::Or(both),
                Infix::And => Kind::And(both),
                Infix::NotIn => Kind::Not(Box::new(node(Kind::Binary(Operator::In, both)))),
                Infix::Range { .. } if rest.len() > 1 => {
                    return Err(Error::input("a range has two ends, and no step"));
                }
                Infix::Range { inclusive } => Kind::Range { bounds: both, inclusive },
                Infix::Plain(operator) => Kind::Binary(operator, both),
            });
            if let Some(earlier) = earlier.take() {
                left = node(Kind::And(Box::new([earlier, left])));
            }
            if let Some(next) = next {
                earlier = Some(std::mem::replace(&mut left, next));
            }
        }
        self.chained -= rest.len();
        Ok(left)
    }

    /// The body of a constant that is not surely a game, which must mean the same if it is one.
    pub(super) fn constant(&mut self, syntax: &Syntax<'s>) -> Result<Expr, Error> {
        let mut terms = vec![syntax];
        while let Some(term) = terms.pop() {
            match &term.shape {
                Shape::Chain(first, rest)
                    if matches!(rest[0].0, Infix::Plain(Operator::Add | Operator::Subtract)) =>
                {
                    terms.extend(rest.iter().map(|(_, term)| term).chain([&**first]));
                }
                Shape::Negative(inner) => terms.push(inner),
                Shape::Chain(..) => {
                    refuse_literal(self.text(&term.span)).map_err(|error| error.at(&term.span))?;
                }
                _ => {}
            }
        }
        let mut body = self.data(syntax)?;
        let mut pending = vec![&mut body];
        while let Some(expr) = pending.pop() {
            match &mut expr.kind {
                Kind::Binary(operator @ Operator::Divide, _) => *operator = Operator::DivideExactly,
                Kind::Binary(Operator::Add | Operator::Subtract, both) => {
                    pending.extend(both.iter_mut())
                }
                Kind::Negative(inner) => pending.push(inner),
                _ => {}
            }
        }
        Ok(body)
    }
}

/// Whether a literal is a number, which is then too long for arithmetic.
pub(super) fn is_a_number(literal: &str) -> bool {
    !literal.contains(['^', 'v', '*'])
}

/// Whether a literal looks like `2^10`.
pub(super) fn is_like_a_power(literal: &str) -> bool {
    literal.split_once('^').is_some_and(|(number, rest)| {
        !number.is_empty() && rest.starts_with(|c: char| c.is_ascii_digit())
    })
}
