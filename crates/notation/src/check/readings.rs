//! Refusing ambiguous arithmetic: integer expressions that are used as games, where the same text
//! read as a game would mean another one.

use outplay_search::Error;

use super::partizan::literal_value;
use crate::ir::{Body, Definition, Expr, Function, Kind, Operator};
use crate::sources::Sources;
use crate::syntax::is_literal;

/// Fails if a division that rounds, or a product that looks like a value, can become a game.
pub(super) fn refuse_two_readings(
    definitions: &[Definition],
    position: &Expr,
    sources: &Sources,
) -> Result<(), Error> {
    let all = definitions.iter().flat_map(Definition::expressions).chain([position]);
    let mut pending = Vec::from_iter(all.flat_map(Expr::walk).filter_map(|expr| {
        if let Kind::AsGame { value, .. } = &expr.kind { Some(&**value) } else { None }
    }));
    let mut is_followed = vec![false; definitions.len()];
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            Kind::Binary(Operator::Add | Operator::Subtract, both) => pending.extend(both.iter()),
            Kind::If(_) | Kind::Let(..) => pending.extend(&expr.operands()[1..]),
            Kind::Negative(_) | Kind::Slice(_) | Kind::Index(_) | Kind::Keep(..) => {
                pending.push(&expr.operands()[0])
            }
            Kind::List(items) | Kind::Function(Function::Sum, items) => pending.extend(items),
            Kind::Comprehension(group) => pending.push(&group.item),
            Kind::Constant(id) | Kind::Call(id, _) => {
                if let Body::Constant(body, _) | Body::Function(body, _) = &definitions[*id].body
                    && !std::mem::replace(&mut is_followed[*id], true)
                {
                    pending.push(body);
                }
            }
            Kind::Binary(Operator::Divide, _) => {
                return Err(Error::input("this / rounds down, and its result is used as a game")
                    .with_help("for the fraction, write it in the position, or as in cool(1/2, 0)")
                    .at(&expr.span));
            }
            Kind::Binary(Operator::Multiply, _) => {
                refuse_literal(sources.text(&expr.span)).map_err(|error| error.at(&expr.span))?
            }
            _ => {}
        }
    }
    Ok(())
}

/// `expr`, which is read as an integer, unless one of its terms is written as a fraction is.
pub(super) fn refuse_fractions(expr: Expr, sources: &Sources) -> Result<Expr, Error> {
    let has_terms = |expr: &Expr| match expr.kind {
        Kind::Binary(operator, _) => {
            operator.is_comparison() || matches!(operator, Operator::Add | Operator::Subtract)
        }
        ref kind => matches!(kind, Kind::Negative(_)),
    };
    let is_fraction = |text: &str| {
        text.contains('/')
            && is_literal(text)
            && literal_value(text).is_ok_and(|value| value.to_string().contains('/'))
    };
    let fraction = expr.walk_into(has_terms).find(|term| is_fraction(sources.text(&term.span)));
    let Some(span) = fraction.map(|term| term.span.clone()) else { return Ok(expr) };
    let text = sources.text(&span);
    Err(Error::input(format!("`{text}` may be a fraction, or a division that rounds down"))
        .with_help(format!(
            "write {} to round down, or add a game, as in {text} + {{}}",
            text.replace('/', " / ")
        ))
        .at(&span))
}

/// Fails if the integer expression `text` is also a value with a nimber, as `2*3` is.
pub(super) fn refuse_literal(text: &str) -> Result<(), Error> {
    if !text.contains('*') || !is_literal(text) {
        return Ok(());
    }
    let message =
        format!("`{text}` is a product as an integer, and a number plus a nimber as a game");
    let help = format!("write {} or {}", text.replace('*', " * "), text.replace('*', " + *"));
    Err(Error::input(message).with_help(help))
}
