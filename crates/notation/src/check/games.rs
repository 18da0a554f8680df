//! Game context: the position, options, and the terms of their sums.

use outplay_games::find;
use outplay_search::Error;

use super::Checker;
use super::data::{is_a_number, is_like_a_power};
use super::partizan::{literal_value, with_power};
use crate::deeper;
use crate::ir::{Body, Expr, Function, Kind, Operator};
use crate::syntax::{Group, Infix, Shape, Syntax, is_literal, scientific};
use crate::value::Value;

/// Where a game stands, which decides whether a number other than 0 may stand for one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameContext {
    /// Every number is a game.
    Any,
    /// In braces without a bar, where only 0 is.
    Impartial,
}

const ADD: Infix = Infix::Plain(Operator::Add);
const SUBTRACT: Infix = Infix::Plain(Operator::Subtract);
const MULTIPLY: Infix = Infix::Plain(Operator::Multiply);
pub(super) const DIVIDE: Infix = Infix::Plain(Operator::Divide);

impl<'s> Checker<'s> {
    /// Whether `syntax` can only be a game. The names in `shadowed` are variables.
    pub(super) fn is_surely_game(&self, syntax: &Syntax<'s>, shadowed: &[&str]) -> bool {
        let game = |inner: &Syntax<'s>| deeper(|| self.is_surely_game(inner, shadowed));
        let item_of = |group: &Group<'s>| {
            let shadowed = Vec::from_iter(group.bound_names().chain(shadowed.iter().copied()));
            deeper(|| self.is_surely_game(&group.item, &shadowed))
        };
        let defined = |name: &str| self.signatures.get(name).map(|found| found.returns_game);
        match &syntax.shape {
            Shape::Braces(_) | Shape::Nimber(_) | Shape::Switch(_) => true,
            Shape::Literal(text) => !is_like_a_power(text) && !is_a_number(text),
            Shape::Name(name) => {
                !shadowed.contains(name) && defined(name).unwrap_or(self.ending(name).is_some())
            }
            Shape::Let(group) => item_of(group),
            Shape::Negative(inner) => game(inner),
            Shape::If(three) => three[1..].iter().any(game),
            Shape::Chain(first, rest) => {
                let mut terms = rest.iter().map(|(_, term)| term).chain([&**first]);
                match rest[0].0 {
                    ADD | SUBTRACT => {
                        terms.any(|term| deeper(|| self.is_game_or_fraction(term, shadowed)))
                    }
                    MULTIPLY => terms.any(game),
                    _ => false,
                }
            }
            Shape::Call(callee, arguments) => match (&callee.shape, &arguments[..]) {
                (Shape::Index(..), _) => true,
                (Shape::Name(name), _) if defined(name).is_some() => defined(name) == Some(true),
                (Shape::Name("sum"), [Syntax { shape: Shape::List(items), .. }]) => {
                    items.iter().any(game)
                }
                (Shape::Name("sum"), [Syntax { shape: Shape::Comprehension(group), .. }]) => {
                    item_of(group)
                }
                (Shape::Name(name), _) => {
                    find(name).is_some()
                        || Function::named(name).is_some_and(|(named, _)| named.gives_game())
                }
                _ => false,
            },
            _ => false,
        }
    }

    /// Whether `syntax` is a game, or a number that may be a fraction, beside which `/` is exact.
    pub(super) fn is_game_or_fraction(&self, syntax: &Syntax<'s>, shadowed: &[&str]) -> bool {
        let may_be_fraction = matches!(&syntax.shape, Shape::Call(callee, _)
            if matches!(callee.shape, Shape::Name(name @ ("temperature" | "mean")) if !self.signatures.contains_key(name)));
        may_be_fraction || self.is_surely_game(syntax, shadowed)
    }

    pub(super) fn rule(&mut self, sides: &[Vec<Group<'s>>]) -> Result<Body, Error> {
        let context = if sides.len() == 1 { GameContext::Impartial } else { GameContext::Any };
        let mut side = |groups: &Vec<Group<'s>>| {
            groups
                .iter()
                .map(|group| self.group(group, |this, item| this.game(item, context)))
                .collect()
        };
        Ok(Body::Rule(sides.iter().map(&mut side).collect::<Result<_, _>>()?))
    }

    pub(super) fn game(
        &mut self,
        syntax: &Syntax<'s>,
        context: GameContext,
    ) -> Result<Expr, Error> {
        let kind =
            deeper(|| self.game_kind(syntax, context)).map_err(|error| error.at(&syntax.span))?;
        Ok(Expr { kind, span: syntax.span.clone() })
    }

    fn game_kind(&mut self, syntax: &Syntax<'s>, context: GameContext) -> Result<Kind, Error> {
        let text = self.text(&syntax.span);
        if self.reads_as_literal(text) {
            return self.literal(text, syntax, context);
        }
        if context == GameContext::Impartial && self.is_arithmetic(syntax) {
            return Err(self.number_as_option(syntax));
        }
        if let Some(sum) = self.listed_sum(syntax, context)? {
            return Ok(sum);
        }
        let negative =
            |expr: Expr| Expr { span: expr.span.clone(), kind: Kind::Negative(Box::new(expr)) };
        Ok(match &syntax.shape {
            Shape::Literal(_) if is_literal(text) => {
                return Err(Error::input(
                    "this value starts with a name that has another meaning here",
                )
                .with_help("rename it, or write the value with ^ and a minus, as in -(^*)"));
            }
            Shape::Literal(_) => self.literal(text, syntax, context)?,
            Shape::Name(name) if let Some(fate) = self.ending(name) => Kind::Ending(fate),
            Shape::Let(group) => self.with_lets(group, |this, item| this.game(item, context))?,
            Shape::Chain(_, rest) if rest[0].0 == Infix::Plain(Operator::BitOr) => {
                return Err(Error::input(
                    "a game is expected here, and `|` is the bitwise or of numbers",
                )
                .with_help("the players' options stand in braces: { Left | Right }"));
            }
            Shape::Nimber(size) => Kind::Nimber(Box::new(self.data(size)?)),
            Shape::Braces(sides) => self.lift(&syntax.span, |this| this.rule(sides))?,
            Shape::Switch(games) => self.switch(&syntax.span, games)?,
            Shape::Negative(inner) => negative(self.game(inner, context)?).kind,
            Shape::If(three) => {
                let [condition, yes, no] = &**three;
                Kind::If(Box::new([
                    self.data(condition)?,
                    self.game(yes, context)?,
                    self.game(no, context)?,
                ]))
            }
            Shape::Chain(first, rest) if [ADD, SUBTRACT].contains(&rest[0].0) => {
                let mut terms = vec![self.game(first, context)?];
                for (sign, term) in rest {
                    let signs = term.span.start - 1..term.span.start + 1;
                    if self.text(&(syntax.span.start..term.span.start)).ends_with('+')
                        && self.text(&term.span).starts_with('-')
                    {
                        return Err(Error::input("`+-` here may add a switch, or a negative")
                            .with_help("write 2 + +-1 for {3|1}, or 2 - 1")
                            .at(&signs));
                    }
                    let term = self.game(term, context)?;
                    terms.push(if *sign == SUBTRACT { negative(term) } else { term });
                }
                Kind::Sum(terms)
            }
            Shape::Chain(first, rest) if [MULTIPLY, DIVIDE].contains(&rest[rest.len() - 1].0) => {
                self.product(first, rest, context)?
            }
            _ => {
                let value = self.data(syntax)?;
                if value.is_game() {
                    return Ok(value.kind);
                }
                Kind::AsGame {
                    value: Box::new(value),
                    impartial: context == GameContext::Impartial,
                }
            }
        })
    }

    /// Whether `text` is a literal. A bound name wins over `v`.
    fn reads_as_literal(&self, text: &str) -> bool {
        let name = text.split(['*', '[']).next().unwrap_or(text);
        is_literal(text) && !self.is_variable(name) && !self.signatures.contains_key(name)
    }

    /// Copies of a game, `count * game`, or an exact quotient.
    fn product(
        &mut self,
        first: &Syntax<'s>,
        rest: &[(Infix, Syntax<'s>)],
        context: GameContext,
    ) -> Result<Kind, Error> {
        let (last_sign, last) = &rest[rest.len() - 1];
        let tail = |at: usize| rest[at].1.span.start..last.span.end;
        let literal = (0..rest.len())
            .find(|&at| rest[at].0 == MULTIPLY && self.reads_as_literal(self.text(&tail(at))));
        let (at, game) = match literal {
            Some(at) => {
                let whole = Syntax { shape: Shape::Literal(self.text(&tail(at))), span: tail(at) };
                (at, self.game(&whole, context)?)
            }
            None if *last_sign == MULTIPLY => (rest.len() - 1, self.game(last, context)?),
            None => {
                let value = Box::new(self.quotient(first, rest)?);
                return Ok(Kind::AsGame { value, impartial: context == GameContext::Impartial });
            }
        };
        let divides = rest[..at].iter().any(|(sign, _)| *sign == DIVIDE);
        let count = if divides {
            self.quotient(first, &rest[..at])?
        } else {
            self.chain(first, &rest[..at])?
        };
        if count.is_game() {
            return Err(Error::input("games cannot be multiplied")
                .with_help("write the number of copies first: 3 * game"));
        }
        Ok(Kind::Binary(Operator::Multiply, Box::new([count, game])))
    }

    /// The game that a value literal stands for.
    fn literal(
        &self,
        text: &str,
        syntax: &Syntax<'s>,
        context: GameContext,
    ) -> Result<Kind, Error> {
        if let Some(sum) = with_power(text, &syntax.span)? {
            return Ok(sum);
        }
        match text.strip_prefix('*') {
            Some(size) => {
                let size = if size.is_empty() { 1 } else { scientific(size)? };
                Ok(Kind::Nimber(Box::new(Expr {
                    kind: Kind::Literal(Value::Int(size)),
                    span: syntax.span.clone(),
                })))
            }
            None if text == "0" => Ok(Kind::Sum(Vec::new())),
            None => match literal_value(text)? {
                nus if context == GameContext::Impartial && !nus.number.is_zero() => {
                    Err(self.number_as_option(syntax))
                }
                nus => Ok(Kind::Canonical(nus.into())),
            },
        }
    }

    /// Whether `syntax` computes a number by its very form, as `n - 1` does.
    fn is_arithmetic(&self, syntax: &Syntax<'s>) -> bool {
        let plain = |inner: &Syntax<'s>| deeper(|| self.is_arithmetic(inner));
        match &syntax.shape {
            Shape::Integer(_) | Shape::Code(_) | Shape::Not(_) | Shape::Complement(_) => true,
            Shape::Negative(inner) => plain(inner),
            Shape::Chain(first, rest) => {
                let terms = rest.iter().map(|(_, term)| term).chain([&**first]);
                let last = &rest[rest.len() - 1];
                match last.0 {
                    ADD | SUBTRACT => {
                        terms
                            .clone()
                            .all(|term| plain(term) || matches!(term.shape, Shape::Name(_)))
                            && !self.is_surely_game(syntax, &[])
                            && (last.0 == SUBTRACT || terms.into_iter().any(plain))
                    }
                    MULTIPLY => {
                        matches!(last.1.shape, Shape::Integer(_))
                            && !self.is_surely_game(syntax, &[])
                    }
                    _ => true,
                }
            }
            Shape::Call(callee, _) => {
                let Shape::Name(name) = callee.shape else { return false };
                let named = Function::named(name).filter(|_| !self.signatures.contains_key(name));
                named.is_some_and(|(function, _)| {
                    function != Function::Sum && !function.gives_game()
                })
            }
            _ => false,
        }
    }

    fn number_as_option(&self, syntax: &Syntax<'s>) -> Error {
        let text = self.text(&syntax.span);
        let help = match self.scopes[0].owner {
            Some((name, 1)) => format!("to move to that position, write {name}({text})"),
            Some((name, 2..)) => format!("to move to a position, call {name}(...)"),
            _ if text.contains('/') => "add a bar for a partizan game".into(),
            _ => format!("write *({text}) for a Nim heap, or add a bar for a partizan game"),
        };
        Error::input("an option is a game, and this is a number").with_help(help)
    }
}
