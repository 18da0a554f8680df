//! Integer arithmetic whose result is used as a game, where the same text would mean another game.

use outplay_search::Error;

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
            Kind::If(three) => pending.extend(&three[1..]),
            Kind::Negative(inner) | Kind::Slice(inner, _) => pending.push(inner),
            Kind::Index(both) => pending.push(&both[0]),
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
