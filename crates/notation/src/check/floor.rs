//! `floor(x * (p + sqrt(d)) / q)`: the one place where a number may be irrational.

use outplay_search::Error;

use super::Checker;
use super::shorthand::{node, number};
use crate::ir::{Expr, Function, Kind, Operator};
use crate::syntax::{Infix, Shape, Syntax};

/// The complaint about a `floor` or a `sqrt` in any other form.
pub(super) fn misplaced() -> Error {
    Error::input("`floor` and `sqrt` stand only in the form floor(x * (p + sqrt(d)) / q)")
        .with_help("among integers, / and isqrt already round down")
}

impl<'s> Checker<'s> {
    /// The `floor` of a `product`, in which one factor is irrational and no division rounds.
    pub(super) fn floor(&mut self, product: &Syntax<'s>) -> Result<Kind, Error> {
        const TIMES: Infix = Infix::Plain(Operator::Multiply);
        const OVER: Infix = Infix::Plain(Operator::Divide);
        let (first, rest) = match &product.shape {
            Shape::Chain(first, rest) if matches!(rest[0].0, TIMES | OVER) => (&**first, &rest[..]),
            _ => (product, &[][..]),
        };
        self.open_chain(rest.len())?;
        let (mut surd, mut factors, mut divisors) = (None, Vec::new(), Vec::new());
        for (infix, operand) in
            [(TIMES, first)].into_iter().chain(rest.iter().map(|(i, o)| (*i, o)))
        {
            match infix {
                TIMES
                    if surd.is_none()
                        && let Some(found) = self.surd(operand)? =>
                {
                    surd = Some(found)
                }
                TIMES => factors.push(self.number(operand)?),
                OVER => divisors.push(self.number(operand)?),
                _ => return Err(misplaced()),
            }
        }
        self.chained -= rest.len();
        let [shift, square] = surd.ok_or_else(misplaced)?;
        let times = |a, b| node(Kind::Binary(Operator::Multiply, Box::new([a, b])), &product.span);
        let [factor, divisor] = [factors, divisors]
            .map(|all| all.into_iter().reduce(times).unwrap_or_else(|| number(1, &product.span)));
        Ok(Kind::Function(Function::Beatty, vec![factor, shift, square, divisor]))
    }

    /// p and d, if `syntax` is `sqrt(d)`, `p + sqrt(d)`, `sqrt(d) + p` or `sqrt(d) - p`.
    fn surd(&mut self, syntax: &Syntax<'s>) -> Result<Option<[Expr; 2]>, Error> {
        if let Some(square) = self.under_root(syntax) {
            return Ok(Some([number(0, &syntax.span), self.number(square)?]));
        }
        let Shape::Chain(left, rest) = &syntax.shape else { return Ok(None) };
        let [(Infix::Plain(operator), right)] = &rest[..] else { return Ok(None) };
        let (shift, square) = match (self.under_root(left), operator, self.under_root(right)) {
            (None, Operator::Add, Some(square)) => (self.number(left)?, square),
            (Some(square), Operator::Add, None) => (self.number(right)?, square),
            (Some(square), Operator::Subtract, None) => {
                (node(Kind::Negative(Box::new(self.number(right)?)), &right.span), square)
            }
            _ => return Ok(None),
        };
        Ok(Some([shift, self.number(square)?]))
    }

    /// d, if `syntax` is `sqrt(d)` and no definition has that name.
    fn under_root<'a>(&self, syntax: &'a Syntax<'s>) -> Option<&'a Syntax<'s>> {
        let Shape::Call(callee, arguments) = &syntax.shape else { return None };
        let is_root = matches!(callee.shape, Shape::Name("sqrt")) && arguments.len() == 1;
        (is_root && !self.signatures.contains_key("sqrt")).then(|| &arguments[0])
    }
}
