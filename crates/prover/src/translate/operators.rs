//! The operators, where they are linear or have a small diagram.

use dashu_int::IBig;
use outplay_notation::Value;
use outplay_notation::ir::Operator;

use super::{Atom, Cases, Context, FEW, Translator};
use crate::arithmetic::{Layout, Linear, Radices, Set};
use crate::{Step, Stop};

/// A remainder by at most this is taken value by value. A greater divisor becomes a radix.
const SMALL_DIVISOR: u128 = 16;

/// The most radices that divisors give.
const MOST_MODULI: usize = 4;

impl Translator {
    /// The cases of an `operator` whose operands are not both constants. There are none if one of
    /// them has to be taken value by value.
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        a: &Atom,
        b: &Atom,
        context: Context,
    ) -> Step<Option<Cases<Linear>>> {
        let only = |number: Linear| Ok(Some(vec![(context, number)]));
        let (a, b) = match (operator, a, b) {
            (Operator::Multiply, Atom::Multiplier { factor, product }, Atom::Number(other))
            | (Operator::Multiply, Atom::Number(other), Atom::Multiplier { factor, product })
                if factor == other =>
            {
                return only(product.clone());
            }
            (Operator::In, Atom::Number(item), Atom::Other(Value::List(items))) => {
                let mut holds = Set::EMPTY;
                for other in items.iter().filter_map(|other| other.int().ok()) {
                    let equal = self.space.equal(item, &Linear::number(other))?;
                    self.space.include(&mut holds, equal)?;
                }
                return self.truth_values(context, holds).map(Some);
            }
            (_, Atom::Number(a), Atom::Number(b)) => (a, b),
            _ => return Ok(None),
        };
        let power_of_two =
            || Some(IBig::ONE << usize::try_from(b.constant()?).ok().filter(|&bits| bits < 127)?);
        match (operator, b.constant()) {
            (Operator::Add, _) => only(a + b),
            (Operator::Subtract, _) => only(a - b),
            (Operator::Multiply, Some(factor)) => only(a.times(factor.clone())),
            (Operator::Multiply, _) if let Some(factor) = a.constant() => {
                only(b.times(factor.clone()))
            }
            (Operator::ShiftLeft, _) if let Some(factor) = power_of_two() => only(a.times(factor)),
            (Operator::ShiftRight, _) if let Some(divisor) = power_of_two() => {
                self.divided(Operator::Divide, a, &divisor, context)
            }
            (Operator::Divide | Operator::Remainder, Some(divisor)) => {
                self.divided(operator, a, divisor, context)
            }
            (Operator::Xor | Operator::BitAnd | Operator::BitOr, _) => {
                self.bitwise(operator, a, b, context).map(|case| Some(vec![case]))
            }
            _ if operator.is_comparison() => {
                let holds = self.compared(operator, a, b)?;
                self.truth_values(context, holds).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn compared(&mut self, comparison: Operator, a: &Linear, b: &Linear) -> Step<Set> {
        match comparison {
            Operator::Less => self.space.less(a, b),
            Operator::Greater => self.space.less(b, a),
            Operator::AtMost => self.space.at_most(a, b),
            Operator::AtLeast => self.space.at_most(b, a),
            Operator::Equal => self.space.equal(a, b),
            _ => self.space.equal(a, b).and_then(|equal| self.space.without(Set::ALL, equal)),
        }
    }

    /// The number that is 1 where `holds`, and else 0.
    pub(super) fn truth_values(&mut self, context: Context, holds: Set) -> Step<Cases<Linear>> {
        let sides = self.split(context, holds)?.into_iter();
        Ok(sides.map(|(case, holds)| (case, Linear::number(holds))).collect())
    }

    pub(crate) fn bitwise(
        &mut self,
        operator: Operator,
        a: &Linear,
        b: &Linear,
        context: Context,
    ) -> Step<(Context, Linear)> {
        self.space.insist_on(Radices::Binary)?;
        let (context, a) = self.stored(a, context)?;
        let (mut context, b) = self.stored(b, context)?;
        let operation: fn(bool, bool) -> bool = match operator {
            Operator::BitAnd => |a, b| a && b,
            Operator::BitOr => |a, b| a || b,
            _ => |a, b| a != b,
        };
        let result = context.track(Layout::WHOLE)?;
        let relation = self.space.digitwise(operation, [a, b, result])?;
        Ok((context.on(self.space.and(context.set, relation)?), result.into()))
    }

    /// The quotient, rounded down, or the remainder, if the `divisor` is positive.
    pub(super) fn divided(
        &mut self,
        operator: Operator,
        number: &Linear,
        divisor: &IBig,
        context: Context,
    ) -> Step<Option<Cases<Linear>>> {
        let Ok(divisor @ 1..) = u128::try_from(divisor) else { return Ok(None) };
        let is_large = divisor > SMALL_DIVISOR;
        if is_large && divisor < self.space.plan.end() && !self.space.is_place(divisor) {
            self.space.replan(|plan| match &mut plan.radices {
                Radices::Moduli(radices) if radices.len() <= MOST_MODULI => {
                    radices.push(divisor);
                    radices.sort_unstable();
                }
                _ => {}
            })?;
        }
        let natural = self.space.is_natural(number)?;
        let signs = self.split(context, natural)?;
        let cases = self.each(signs, |this, case, is_natural| {
            let (case, quotient) =
                this.quotient(number, divisor, if is_natural { 1 } else { -1 }, case)?;
            let remainder = number - &quotient.times(divisor);
            match operator {
                Operator::Divide => Ok(vec![(case, quotient)]),
                _ if is_large => Ok(vec![(case, remainder)]),
                _ => {
                    let values = this.one_by_one(&remainder, FEW, case)?.expect("it is small");
                    Ok(values
                        .into_iter()
                        .map(|(case, value)| (case, Linear::number(value)))
                        .collect())
                }
            }
        });
        cases.map(Some)
    }

    /// The quotient of a `number` that has this `sign`.
    fn quotient(
        &mut self,
        number: &Linear,
        divisor: u128,
        sign: i8,
        context: Context,
    ) -> Step<(Context, Linear)> {
        if let Some(higher) =
            number.track().and_then(|track| self.space.higher_digits(track, divisor))
        {
            return Ok((context, higher.into()));
        }
        let is_aligned =
            self.space.parts_at(divisor) || divisor > SMALL_DIVISOR && self.space.is_place(divisor);
        for layout in
            is_aligned.then_some(Layout::Quotient(divisor)).into_iter().chain([Layout::WHOLE])
        {
            let mut case = context;
            let track = case.track(layout)?;
            let quotient = Linear::from(track).times(sign);
            let least = quotient.times(divisor);
            let relation = self.space.between(&least, number, &least.plus(divisor - 1))?;
            if let Some(case) = self.defined(track, relation, case)? {
                return Ok((case, quotient));
            }
        }
        Err(Stop::Outside("a quotient is huge"))
    }
}
