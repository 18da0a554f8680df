//! Forms that stand for longer ones: unpacking, indices from the end, cells, and a `let` after an
//! expression.

use outplay_search::Error;

use super::Checker;
use crate::ir::{Clause, Expr, Function, Kind, Operator, Slot};
use crate::syntax::{Name, Shape, Syntax};
use crate::value::Value;
use crate::{Span, deeper};

pub(super) fn node(kind: Kind, span: &Span) -> Expr {
    Expr { kind, span: span.clone() }
}

pub(super) fn number(number: i128, span: &Span) -> Expr {
    node(Kind::Literal(Value::Int(number)), span)
}

fn length(list: &Expr) -> Expr {
    node(Kind::Function(Function::Len, vec![list.clone()]), &list.span)
}

fn item(list: &Expr, index: Expr) -> Expr {
    node(Kind::Index(Box::new([list.clone(), index])), &list.span)
}

/// How far from the end `index` is, if it is a negative literal.
fn distance_from_end(index: &Syntax<'_>) -> Option<i128> {
    let Shape::Negative(inner) = &index.shape else { return None };
    if let Shape::Integer(distance @ 1..) = inner.shape { Some(distance) } else { None }
}

/// `body`, with `value` computed for `slot` only on the branches that use it.
pub(super) fn with_let(slot: Slot, value: &Expr, mut body: Expr) -> Expr {
    if !body.uses(slot) {
        return body;
    }
    let chooses = matches!(body.kind, Kind::If(_) | Kind::And(_) | Kind::Or(_) | Kind::Let(..));
    if !chooses || body.operands()[0].uses(slot) {
        let span = body.span.clone();
        return Expr { kind: Kind::Let(slot, Box::new([value.clone(), body])), span };
    }
    for branch in &mut body.operands_mut()[1..] {
        let taken = std::mem::replace(branch, number(0, &value.span));
        *branch = deeper(|| with_let(slot, value, taken));
    }
    body
}

/// Whether `argument` is written as a negation, so that it is meant to be negative at times.
pub(super) fn is_negation(argument: &Expr) -> bool {
    match &argument.kind {
        Kind::Negative(_) => true,
        Kind::Binary(Operator::Subtract, both) => deeper(|| is_negation(&both[0])),
        Kind::Binary(Operator::Multiply, both) => {
            both.iter().any(|side| deeper(|| is_negation(side)))
        }
        _ => false,
    }
}

impl<'s> Checker<'s> {
    /// Has `value` kept where it is computed, and gives an expression that reads it later.
    fn kept(&mut self, value: &mut Expr) -> Expr {
        if !matches!(value.kind, Kind::Local(_)) {
            let (slot, span) = (self.scope().spare(), value.span.clone());
            let computed = std::mem::replace(value, number(0, &span));
            value.kind = Kind::Keep(slot, Box::new(computed));
            return node(Kind::Local(slot), &span);
        }
        value.clone()
    }

    /// An index into `list`. A negative literal counts from the end.
    pub(super) fn index(&mut self, list: &mut Expr, index: &Syntax<'s>) -> Result<Expr, Error> {
        let Some(distance) = distance_from_end(index) else { return self.number(index) };
        let arguments = vec![self.kept_once(list), number(distance, &index.span)];
        Ok(node(Kind::Function(Function::FromEnd, arguments), &index.span))
    }

    fn kept_once(&mut self, list: &mut Expr) -> Expr {
        match list.kind {
            Kind::Keep(slot, _) => node(Kind::Local(slot), &list.span),
            _ => self.kept(list),
        }
    }

    /// One end of a slice of `list`, which is `absent` if it is left out.
    pub(super) fn slice_end(
        &mut self,
        list: &mut Expr,
        end: Option<&Syntax<'s>>,
        absent: i128,
    ) -> Result<Expr, Error> {
        let Some(end) = end else { return Ok(number(absent, &list.span)) };
        let Some(distance) = distance_from_end(end) else { return self.number(end) };
        let both = Box::new([length(&self.kept_once(list)), number(distance, &end.span)]);
        let from_start = node(Kind::Binary(Operator::Subtract, both), &end.span);
        Ok(node(Kind::Function(Function::Max, vec![from_start, number(0, &end.span)]), &end.span))
    }

    /// The arguments of a `function` that takes a list and then indices into it.
    pub(super) fn indexed_arguments(
        &mut self,
        function: Function,
        arguments: &[Syntax<'s>],
    ) -> Result<Vec<Expr>, Error> {
        let mut list = self.data(&arguments[0])?;
        let mut first = self.index(&mut list, &arguments[1])?;
        let second = match (function, &arguments[2..]) {
            (Function::Swap, [index]) => Some(self.index(&mut list, index)?),
            (_, [value]) => Some(self.data(value)?),
            // A cell of a board is set by setting it in its row.
            (_, [index, value]) => {
                let mut row = item(&self.kept_once(&mut list), self.kept(&mut first));
                let index = self.index(&mut row, index)?;
                let span = arguments[0].span.start..value.span.end;
                Some(node(
                    Kind::Function(Function::Set, vec![row, index, self.data(value)?]),
                    &span,
                ))
            }
            _ => None,
        };
        Ok([list, first].into_iter().chain(second).collect())
    }

    /// Adds the `clauses` that give `names` the `value`, or in a loop each of its items.
    pub(super) fn bind_names(
        &mut self,
        names: &[Name<'s>],
        mut value: Expr,
        is_loop: bool,
        clauses: &mut Vec<Clause>,
    ) -> Result<(), Error> {
        let clause = if is_loop { Clause::For } else { Clause::Let };
        if let [name] = names {
            clauses.push(clause(self.scope().bind(name.text), value));
            return Ok(());
        }
        let is_repeated = |&i: &usize| names[..i].iter().any(|name| name.text == names[i].text);
        if let Some(i) = (0..names.len()).filter(|&i| names[i].text != "_").find(is_repeated) {
            return Err(
                Error::input(format!("`{}` is named twice", names[i].text)).at(&names[i].span)
            );
        }
        let span = names[0].span.start..names[names.len() - 1].span.end;
        let (whole, local) = (self.scope().spare(), |slot: Slot| node(Kind::Local(slot), &span));
        if let (Kind::Function(Function::Cells, board), [y, x], true) =
            (&mut value.kind, names, is_loop)
        {
            let board = board.remove(0);
            let rows = node(Kind::Local(whole), &board.span);
            let indices = |list: &Expr| {
                let bounds = Box::new([number(0, &list.span), length(list)]);
                node(Kind::Range { bounds, inclusive: false }, &list.span)
            };
            let [y, x] = [y, x].map(|name| self.scope().bind(name.text));
            let columns = indices(&item(&rows, local(y)));
            clauses.extend([
                Clause::Let(whole, board),
                Clause::For(y, indices(&rows)),
                Clause::For(x, columns),
            ]);
            return Ok(());
        }
        let (checked, count) = (self.scope().spare(), number(names.len() as i128, &span));
        let unpacked = node(Kind::Function(Function::Unpack, vec![local(whole), count]), &span);
        clauses.extend([clause(whole, value), Clause::Let(checked, unpacked)]);
        for (name, index) in names.iter().zip(0..) {
            let value = item(&local(checked), number(index, &span));
            clauses.push(Clause::Let(self.scope().bind(name.text), value));
        }
        Ok(())
    }
}
