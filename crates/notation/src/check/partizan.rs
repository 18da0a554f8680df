//! Partizan values in game context: literals, CGSuite's spellings, and exact quotients.

use outplay_base::Budget;
use outplay_search::Error;
use outplay_values::{Arena, Nus};

use super::Checker;
use super::games::{DIVIDE, GameContext};
use crate::Span;
use crate::ir::{Body, Expr, Function, Kind, Operator};
use crate::syntax::{Group, Infix, Shape, Syntax, scientific};
use crate::value::Value;

/// The value of a literal token, whose numbers may be written `1e9` or `1_000`.
pub(super) fn literal_value(text: &str) -> Result<Nus, Error> {
    let is_mark = |c: char| "-/^v*".contains(c);
    let mut plain = String::new();
    for piece in text.split_inclusive(is_mark) {
        let number = piece.trim_end_matches(is_mark);
        if number.bytes().all(|byte| byte.is_ascii_digit()) {
            plain += piece;
        } else {
            plain += &format!("{}{}", scientific(number)?, &piece[number.len()..]);
        }
    }
    match Nus::parse_prefix(&plain).map_err(|mistake| Error::input(mistake.message()))? {
        Some((nus, length)) if length == plain.len() => Ok(nus),
        _ => Err(Error::input(format!("`{text}` is not a value"))
            .with_help("write three ups as ^3 or ^^^, and three downs as v3 or vvv")),
    }
}

/// The terms of a literal that has a power of up, such as `1^[2]*`: that power, and the rest.
pub(super) fn with_power(text: &str, span: &Span) -> Result<Option<Kind>, Error> {
    let Some((start, end)) = text.find(['^', 'v']).zip(text.find([']', '>'])) else {
        return Ok(None);
    };
    let mut arena = Arena::new(&Budget::default());
    let power = arena.parse(&text[start..=end]).map_err(Error::unplaced)?;
    let mut terms = vec![arena.export(power)];
    let rest = [&text[..start], &text[end + 1..]].concat();
    if !rest.is_empty() {
        terms.push(literal_value(&rest)?.into());
    }
    let term = |value| Expr { kind: Kind::Canonical(value), span: span.clone() };
    Ok(Some(Kind::Sum(terms.into_iter().map(term).collect())))
}

/// Makes the divisions at the top of a term of a quotient fail rather than round.
fn without_rounding(mut expr: Expr) -> Expr {
    let mut pending = vec![&mut expr];
    while let Some(inner) = pending.pop() {
        match &mut inner.kind {
            Kind::Binary(operator, both) => {
                if *operator == Operator::Divide {
                    *operator = Operator::DivideExactly;
                }
                if *operator != Operator::Power {
                    pending.extend(both.iter_mut());
                }
            }
            Kind::Negative(one) => pending.push(one),
            _ => {}
        }
    }
    expr
}

impl<'s> Checker<'s> {
    /// `+-g`, which is `{ g | -g }`, for one game or several.
    pub(super) fn switch(&mut self, span: &Span, options: &[Group<'s>]) -> Result<Kind, Error> {
        self.lift(span, |this| {
            let mut side = |negated: bool| {
                let option = |this: &mut Self, game: &Syntax<'s>| {
                    let item = this.game(game, GameContext::Any)?;
                    let span = item.span.clone();
                    Ok(if negated {
                        Expr { span, kind: Kind::Negative(Box::new(item)) }
                    } else {
                        item
                    })
                };
                options
                    .iter()
                    .map(|group| this.group(group, option))
                    .collect::<Result<Vec<_>, Error>>()
            };
            Ok(Body::Rule(vec![side(false)?, side(true)?]))
        })
    }

    /// Factors and divisors, whose result is exact: an integer, or else a dyadic number as a game.
    pub(super) fn quotient(
        &mut self,
        first: &Syntax<'s>,
        rest: &[(Infix, Syntax<'s>)],
    ) -> Result<Expr, Error> {
        let span = first.span.start..rest.last().map_or(first, |(_, last)| last).span.end;
        let node = |kind: Kind| Expr { kind, span: span.clone() };
        let mut sides =
            [vec![without_rounding(self.data(first)?)], vec![node(Kind::Literal(Value::Int(1)))]];
        for (sign, term) in rest {
            if *sign == Infix::Plain(Operator::Remainder) {
                return Err(Error::input("in a game / is exact, and % needs whole numbers")
                    .with_help("put the remainder in brackets, or name it with let"));
            }
            sides[usize::from(*sign == DIVIDE)].push(without_rounding(self.data(term)?));
        }
        Ok(node(Kind::Function(
            Function::Quotient,
            sides.map(|side| node(Kind::List(side))).into(),
        )))
    }

    /// `sum` of a list that is written out, whose items are then terms of a sum like any other.
    pub(super) fn listed_sum(
        &mut self,
        syntax: &Syntax<'s>,
        context: GameContext,
    ) -> Result<Option<Kind>, Error> {
        let Shape::Call(callee, arguments) = &syntax.shape else { return Ok(None) };
        let (Shape::Name("sum"), [list], false) =
            (&callee.shape, &arguments[..], self.signatures.contains_key("sum"))
        else {
            return Ok(None);
        };
        let kind = match &list.shape {
            Shape::List(items) => {
                let terms = items.iter().map(|item| self.game(item, context));
                return Ok(Some(Kind::Sum(terms.collect::<Result<_, _>>()?)));
            }
            Shape::Comprehension(group) => Kind::Comprehension(Box::new(
                self.group(group, |this, item| this.game(item, context))?,
            )),
            _ => return Ok(None),
        };
        let node = |kind: Kind| Expr { kind, span: syntax.span.clone() };
        let value = Box::new(node(Kind::Function(Function::Sum, vec![node(kind)])));
        Ok(Some(Kind::AsGame { value, impartial: false }))
    }
}
