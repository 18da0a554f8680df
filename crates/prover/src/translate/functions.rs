//! The built-in functions, and the lists that are read where they are written.

use outplay_notation::Value;
use outplay_notation::ir::{Expr, Function, Kind, Operator};

use super::loops::Side;
use super::{Atom, Cases, Context, Frame, NOT_LINEAR, Translator};
use crate::arithmetic::{Linear, Set, tracks_from};
use crate::{Step, Stop};

/// Whether `list` has its items written out, or is the digits of a number.
pub(super) fn is_listed(list: &Expr) -> bool {
    matches!(list.kind, Kind::List(_) | Kind::Function(Function::Digits, _))
}

impl Translator {
    /// The cases of a `function` whose arguments are not all constants. There are none if one of
    /// them has to be taken value by value.
    pub(super) fn function(
        &mut self,
        function: Function,
        atoms: &[Atom],
        context: Context,
    ) -> Step<Option<Cases<Linear>>> {
        use Function::{
            Abs, BitLength, BitOr, BitXor, LeastFibonacci, LowestBit, Max, Min, Popcount,
            TrailingZeros,
        };
        let Ok(numbers) = atoms.iter().map(|atom| atom.number().cloned()).collect::<Step<Vec<_>>>()
        else {
            return Ok(None);
        };
        Ok(Some(match (function, &numbers[..]) {
            (Min | Max | BitOr | BitXor, [_, _, ..]) => self.folded(function, &numbers, context)?,
            (Abs, [number]) => self.folded(Max, &[number.clone(), number.times(-1)], context)?,
            (Popcount | BitLength | TrailingZeros | LowestBit | LeastFibonacci, [number]) => {
                self.of_digits(function, number, context)?
            }
            (Function::Beatty, [number, p, d, q]) => {
                let [p, d, q] = [p, d, q].map(|part| i128::try_from(part.constant()?).ok());
                let Some(((p, d), q)) = p.zip(d).zip(q) else { return Ok(None) };
                self.beatty(number, [p, d, q], context)?
            }
            (Function::Unsigned, [number]) => {
                let natural = self.space.is_natural(number)?;
                self.space.require(context.set, natural, "the rules may fail at some position")?;
                vec![(context, number.clone())]
            }
            _ => return Ok(None),
        }))
    }

    /// A `function` of two numbers, applied to all these `numbers`, of which there is one or more.
    fn folded(
        &mut self,
        function: Function,
        numbers: &[Linear],
        context: Context,
    ) -> Step<Cases<Linear>> {
        numbers[1..].iter().try_fold(vec![(context, numbers[0].clone())], |so_far, next| {
            let cases = self.each(so_far, |this, case, first| match function {
                Function::Sum => Ok(vec![(case, &first + next)]),
                Function::BitOr => Ok(vec![this.bitwise(Operator::BitOr, &first, next, case)?]),
                Function::BitXor => Ok(vec![this.bitwise(Operator::Xor, &first, next, case)?]),
                _ => {
                    let is_first_least = this.space.at_most(&first, next)?;
                    let pick = |(case, is_least): (Context, bool)| {
                        (
                            case,
                            if is_least == (function == Function::Min) { &first } else { next }
                                .clone(),
                        )
                    };
                    Ok(this.split(case, is_first_least)?.into_iter().map(pick).collect())
                }
            })?;
            let cases = cases.into_iter().map(|(case, number)| (case, Atom::Number(number)));
            let merged = self.merged(cases.collect(), context)?.into_iter();
            merged.map(|(case, atom)| Ok((case, atom.number()?.clone()))).collect()
        })
    }

    /// The cases of the items of a `list` that [`is_listed`].
    pub(super) fn listed(
        &mut self,
        list: &Expr,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Cases<Vec<Atom>>> {
        let operands = self.tuples(list.operands(), frame, context)?;
        if let Kind::List(_) = list.kind {
            return Ok(operands);
        }
        self.each(operands, |this, case, atoms| this.digits_in(atoms[0].number()?, &atoms[1], case))
    }

    /// The cases of `expr`, if it reads a list that is written there, and need not make it.
    pub(super) fn of_list(
        &mut self,
        expr: &Expr,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Option<Cases>> {
        use Function::{All, Any, BitOr, BitXor, Max, Min, Sum};
        let Some(last) = expr.operands().last() else { return Ok(None) };
        let is_alone = expr.operands().len() == 1;
        let numbers = match (&expr.kind, &last.kind) {
            (Kind::Index(both), _)
                if let Kind::List(items) = &both[0].kind
                    && frame.constants_of(&both[0]).is_none() =>
            {
                // Each item is computed, whichever is read.
                items.iter().try_for_each(|item| self.atoms(item, frame, context).map(drop))?;
                let indices = self.numbers(last, frame, context)?;
                let indices = self.each(indices, |this, case, index| {
                    this.one_by_one(&index, items.len(), case)?.ok_or(NOT_LINEAR)
                })?;
                let cases = self.each(indices, |this, case, index| {
                    let item = usize::try_from(index).ok().and_then(|index| items.get(index));
                    this.atoms(
                        item.ok_or(Stop::Outside("the rules may fail at some position"))?,
                        frame,
                        case,
                    )
                });
                return cases.map(Some);
            }
            (Kind::Binary(Operator::In, both), Kind::List(_) | Kind::Range { .. })
                if !matches!(both[0].kind, Kind::List(_)) =>
            {
                let tuples =
                    self.tuples([&both[0]].into_iter().chain(last.operands()), frame, context)?;
                self.each(tuples, |this, case, atoms| {
                    let holds = this.is_among(&last.kind, &atoms)?;
                    this.truth_values(case, holds)
                })?
            }
            (Kind::Binary(Operator::In, both), _) if let Kind::List(items) = &both[0].kind => {
                let tuples = self.tuples(items.iter().chain([last]), frame, context)?;
                self.each(tuples, |this, case, atoms| {
                    let holds = this.is_row_of(&atoms[..items.len()], &atoms[items.len()])?;
                    this.truth_values(case, holds)
                })?
            }
            (Kind::Binary(Operator::In, both), Kind::Function(Function::Digits, _)) => {
                let items = self.atoms(&both[0], frame, context)?;
                self.each(items, |this, case, item| {
                    let lists = this.listed(last, frame, case)?;
                    this.each(lists, |this, case, digits| {
                        let holds =
                            this.is_among(&last.kind, &[vec![item.clone()], digits].concat())?;
                        this.truth_values(case, holds)
                    })
                })?
            }
            (Kind::Function(Function::Len, _), _) if is_listed(last) => {
                let lists = self.listed(last, frame, context)?.into_iter();
                lists.map(|(case, items)| (case, Linear::number(items.len()))).collect()
            }
            (Kind::Function(function @ (Min | Max | Sum | BitOr | BitXor), _), _)
                if is_alone && is_listed(last) && !last.operands().is_empty() =>
            {
                let tuples = self.listed(last, frame, context)?;
                self.each(tuples, |this, case, atoms| {
                    let numbers: Vec<Linear> =
                        atoms.iter().map(|atom| atom.number().cloned()).collect::<Step<_>>()?;
                    this.folded(*function, &numbers, case)
                })?
            }
            (Kind::Function(function @ (Any | All), _), Kind::Comprehension(group)) => {
                let (is_any, mut found) = (*function == Any, Set::EMPTY);
                self.clauses(
                    &group.clauses,
                    frame,
                    context,
                    Side::Exact,
                    &mut |this, frame, case, _| {
                        let holds = this.holds(&group.item, frame, case)?;
                        let wanted =
                            if is_any { holds } else { this.space.without(case.set, holds)? };
                        let wanted = this.space.hide(tracks_from(context.free), wanted)?;
                        this.space.include(&mut found, wanted)
                    },
                )?;
                let holds = if is_any { found } else { self.space.without(context.set, found)? };
                self.truth_values(context, holds)?
            }
            _ => return Ok(None),
        };
        Ok(Some(numbers.into_iter().map(|(case, number)| (case, Atom::Number(number))).collect()))
    }

    /// Where the first of `atoms` is in a `list` or a range that has the others as its operands.
    fn is_among(&mut self, list: &Kind, atoms: &[Atom]) -> Step<Set> {
        let item = atoms[0].number()?;
        if let Kind::Range { inclusive, .. } = *list {
            let last = atoms[2].number()?.plus(i8::from(inclusive) - 1);
            return self.space.between(atoms[1].number()?, item, &last);
        }
        atoms[1..].iter().try_fold(Set::EMPTY, |holds, other| {
            let equal = self.space.equal(item, other.number()?)?;
            self.space.or(holds, equal)
        })
    }

    /// Where the list of `items` is in the constant list `rows`.
    fn is_row_of(&mut self, items: &[Atom], rows: &Atom) -> Step<Set> {
        let Atom::Other(Value::List(rows)) = rows else { return Err(NOT_LINEAR) };
        let mut holds = Set::EMPTY;
        for row in rows.iter() {
            let Value::List(row) = row else { continue };
            let mut same = if row.len() == items.len() { Set::ALL } else { Set::EMPTY };
            for (item, value) in items.iter().zip(row.iter()) {
                let equal =
                    self.space.equal(item.number()?, Atom::from(value.clone()).number()?)?;
                same = self.space.and(same, equal)?;
            }
            self.space.include(&mut holds, same)?;
        }
        Ok(holds)
    }
}
