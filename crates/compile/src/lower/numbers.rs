//! Operators on numbers. A check is written only where the bounds leave room for a mistake.

use outplay_bytecode::{Binary, Label, Operand, Test, Unary};
use outplay_notation::interval;
use outplay_notation::ir::Operator;

use super::Lowerer;
use super::known::{Known, NUMBERS_HIGH, NUMBERS_LOW};
use super::loops::Pace;
use crate::word::{LEAST_NUMBER, Signal};

/// The highest power that is written as a product.
const MOST_FACTORS: i64 = 8;

/// The test that a comparison makes of numbers.
pub(super) fn test_of(operator: Operator) -> Option<Test> {
    Some(match operator {
        Operator::Equal => Test::Equal,
        Operator::Unequal => Test::Unequal,
        Operator::Less => Test::Less,
        Operator::AtMost => Test::AtMost,
        Operator::Greater => Test::Greater,
        Operator::AtLeast => Test::AtLeast,
        _ => return None,
    })
}

impl Lowerer<'_> {
    /// An operator on numbers whose operands are not unusual.
    pub(super) fn compute(
        &mut self,
        operator: Operator,
        a: impl Into<Operand>,
        b: impl Into<Operand>,
    ) -> Operand {
        let failed = self.exit(Signal::Failed);
        self.arithmetic(operator, a.into(), b.into(), failed)
    }

    /// An operator on numbers. It goes to `unusual` for a negative divisor, a long shift, or a
    /// power that is neither low nor one of 2.
    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        a: Operand,
        b: Operand,
        unusual: Label,
    ) -> Operand {
        let result = match operator {
            Operator::Add => return self.ring(operator, Binary::Add, a, b),
            Operator::Subtract => return self.ring(operator, Binary::Subtract, a, b),
            Operator::Multiply => return self.ring(operator, Binary::Multiply, a, b),
            Operator::Divide | Operator::Remainder => {
                self.fail_if(Test::Equal, b, 0);
                self.jump_if(Test::AtMost, b, 0, unusual);
                self.divide(operator, a, b)
            }
            Operator::ShiftLeft => {
                self.jump_if(Test::NotBelow, b, 63, unusual);
                let factor = self.b.binary(Binary::ShiftLeft, 1, b);
                let (least, most) = self.bounds(b);
                let factor =
                    self.within(factor, 1i64 << least.clamp(0, 62), 1i64 << most.clamp(0, 62));
                return self.compute(Operator::Multiply, a, factor);
            }
            Operator::ShiftRight => {
                self.fail_if(Test::Less, b, 0);
                let shift = self.extreme(Binary::Min, b, 63.into());
                self.b.binary(Binary::ShiftRight, a, shift)
            }
            Operator::Power if a == 2.into() => {
                return self.arithmetic(Operator::ShiftLeft, 1.into(), b, unusual);
            }
            Operator::Power if let Some(factors @ 0..=MOST_FACTORS) = b.constant() => {
                return (0..factors)
                    .fold(1.into(), |power, _| self.compute(Operator::Multiply, power, a));
            }
            Operator::Xor => self.b.binary(Binary::Xor, a, b),
            Operator::BitAnd => self.b.binary(Binary::And, a, b),
            Operator::BitOr => self.b.binary(Binary::Or, a, b),
            _ if let Some(test) = test_of(operator) => self.b.binary(Binary::Compare(test), a, b),
            _ => {
                self.b.jump(unusual);
                return 0.into();
            }
        };
        let bounds = interval::binary(operator, self.bounds(a), self.bounds(b));
        self.fitted(result, bounds.unwrap_or((i128::MIN, i128::MAX)))
    }

    /// Whether [`arithmetic`](Self::arithmetic) takes some numbers with this `operator`.
    pub(super) fn is_usual(operator: Operator, a: Operand, b: Operand) -> bool {
        match operator {
            Operator::Power => a == 2.into() || matches!(b.constant(), Some(0..=MOST_FACTORS)),
            _ => !matches!(operator, Operator::In | Operator::DivideExactly),
        }
    }

    /// `result`, which has these `bounds`, after giving up if it is not the word of a number.
    fn fitted(&mut self, result: Operand, bounds: (i128, i128)) -> Operand {
        if bounds.0 < NUMBERS_LOW {
            let failed = self.exit(Signal::Failed);
            self.b.branch(Test::Less, result, LEAST_NUMBER, failed);
        }
        if self.b.is_reached() { self.learn(result, Known::number(bounds)) } else { 0.into() }
    }

    /// A sum, a difference or a product.
    fn ring(&mut self, operator: Operator, operation: Binary, a: Operand, b: Operand) -> Operand {
        let bounds = interval::binary(operator, self.bounds(a), self.bounds(b));
        let bounds = bounds.expect("a product of words fits in 128 bits");
        let result = if i64::try_from(bounds.0).is_ok() && i64::try_from(bounds.1).is_ok() {
            self.b.binary(operation, a, b)
        } else {
            let failed = self.exit(Signal::Failed);
            self.b.checked(operation, a, b, failed)
        };
        self.fitted(result, bounds)
    }

    /// The quotient, rounded down, or the remainder. The divisor is positive.
    fn divide(&mut self, operator: Operator, a: Operand, divisor: Operand) -> Operand {
        let quotient = match divisor.constant() {
            Some(power @ 1..) if power.count_ones() == 1 => {
                return match operator {
                    Operator::Divide => {
                        self.b.binary(Binary::ShiftRight, a, i64::from(power.ilog2()))
                    }
                    _ => self.b.binary(Binary::And, a, power - 1),
                };
            }
            // The quotient of a negative number is the complement of that of its complement.
            _ if self.bounds(a).0 < 0 => {
                let sign = self.b.binary(Binary::ShiftRight, a, 63);
                let natural = self.b.binary(Binary::Xor, a, sign);
                let quotient = self.natural_quotient(natural, NUMBERS_HIGH, divisor);
                self.b.binary(Binary::Xor, quotient, sign)
            }
            _ => self.natural_quotient(a, self.bounds(a).1, divisor),
        };
        if operator == Operator::Divide {
            return quotient;
        }
        let product = self.b.binary(Binary::Multiply, quotient, divisor);
        self.b.binary(Binary::Subtract, a, product)
    }

    /// The quotient of a number from 0 to `most`. A constant divisor is no power of 2, and becomes
    /// its reciprocal, rounded up to so many bits that the error cannot reach the next quotient.
    fn natural_quotient(&mut self, a: Operand, most: i128, divisor: Operand) -> Operand {
        let Some(divisor @ 3..) = divisor.constant() else {
            return self.b.binary(Binary::Quotient, a, divisor);
        };
        let shift = if most * i128::from(divisor) < 1 << 64 { 0 } else { divisor.ilog2() };
        let reciprocal = (1u128 << (64 + shift)).div_ceil(divisor as u128);
        let high = self.b.binary(Binary::HighProduct, a, reciprocal as i64);
        self.b.binary(Binary::ShiftRight, high, i64::from(shift))
    }

    /// The greatest common divisor of two numbers that are not negative, by Stein's algorithm.
    pub(super) fn gcd(&mut self, a: Operand, b: Operand) -> Operand {
        let twos = |this: &mut Self, number: Operand| {
            let complement = this.b.binary(Binary::Xor, number, -1);
            this.b.unary(Unary::TrailingOnes, complement)
        };
        let (either, done) = (self.b.binary(Binary::Or, a, b), self.b.label());
        let (result, rest) = (self.b.variable(either), self.b.variable(b));
        self.b.branch(Test::Equal, a, 0, done);
        self.b.branch(Test::Equal, b, 0, done);
        let [common, own] = [either, a].map(|number| twos(self, number));
        let odd = self.b.binary(Binary::ShiftRight, a, own);
        self.b.assign(result, odd);
        self.repeat(Pace::Short, |this| {
            let shift = twos(this, rest.into());
            let odd = this.b.binary(Binary::ShiftRight, rest, shift);
            let greater = this.b.binary(Binary::Max, result, odd);
            this.b.update(result, Binary::Min, odd);
            let difference = this.b.binary(Binary::Subtract, greater, result);
            this.b.assign(rest, difference);
            (Test::Unequal, difference, 0.into())
        });
        self.b.update(result, Binary::ShiftLeft, common);
        self.b.place(done);
        self.within(result.into(), 0, self.bounds(a).1.max(self.bounds(b).1))
    }

    /// The least or the greatest of two numbers.
    pub(super) fn extreme(&mut self, which: Binary, a: Operand, b: Operand) -> Operand {
        let [of_a, of_b] = [a, b].map(|number| self.bounds(number));
        let pick = if which == Binary::Min { i128::min } else { i128::max };
        if of_a.1 <= of_b.0 || of_b.1 <= of_a.0 {
            return if (of_a.1 <= of_b.0) == (which == Binary::Min) { a } else { b };
        }
        let result = self.b.binary(which, a, b);
        self.within(result, pick(of_a.0, of_b.0), pick(of_a.1, of_b.1))
    }
}
