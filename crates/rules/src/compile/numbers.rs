//! Operators and functions on numbers. A check is emitted only where the bounds leave room for a
//! mistake or an overflow.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};

use super::emitter::Emitter;
use super::machine::Helper;
use super::types::{Bounds, Type, Word};
use super::{Emitted, Unsupported};
use crate::ir::{Expr, Function, Kind, Operator};

const HALF_WORD: Bounds = Bounds(0, u32::MAX as i128);

impl Emitter<'_, '_> {
    pub(super) fn binary(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Emitted {
        if let (Operator::Subtract, Kind::Local(a), Kind::Local(b), Some((x, k, word)), 1) =
            (operator, &left.kind, &right.kind, self.difference, self.frames.len())
            && (*a, *b) == (x, k)
        {
            return Ok(word);
        }
        let a = self.expression(left)?;
        if let (Operator::In, Kind::Range { bounds, inclusive }) = (operator, &right.kind) {
            let [first, end] = self.range(bounds, *inclusive)?;
            let above = self.operation(Operator::AtLeast, a, first)?;
            let below = self.operation(Operator::Less, a, end)?;
            return self.arithmetic(Operator::BitAnd, above, below);
        }
        let b = self.expression(right)?;
        self.operation(operator, a, b)
    }

    /// An operator on words of any type.
    pub(super) fn operation(&mut self, operator: Operator, a: Word, b: Word) -> Emitted {
        match (operator, a.of, b.of) {
            (Operator::In, ..) => self.list_operation(operator, a, b),
            (_, Type::INT, Type::INT) => self.arithmetic(operator, a, b),
            (_, Type::CHAR, Type::CHAR) if operator.is_comparison() => {
                self.arithmetic(operator, a, b)
            }
            (_, Type::GAME, _) | (_, _, Type::GAME) => self.game_operation(operator, a, b),
            _ => self.list_operation(operator, a, b),
        }
    }

    pub(super) fn arithmetic(&mut self, operator: Operator, a: Word, b: Word) -> Emitted {
        let (x, y) = (a.value, b.value);
        let comparison = match operator {
            Operator::Add | Operator::Subtract | Operator::Multiply => {
                return Ok(self.ring(operator, a, b));
            }
            Operator::Divide | Operator::Remainder => {
                return Ok(self.divide(a, b)[usize::from(operator == Operator::Remainder)]);
            }
            Operator::Power => return Ok(self.power(a, b)),
            Operator::ShiftLeft => return Ok(self.shift_left(a, b)),
            Operator::ShiftRight => {
                let (shift, most) = (self.at_least(b, 0), self.constant(63));
                let shift = self.b.ins().smin(shift.value, most.value);
                return Ok(Word::int(
                    self.b.ins().sshr(x, shift),
                    a.bounds.either(Bounds(a.bounds.1.min(0), 0)),
                ));
            }
            Operator::Xor => return Ok(Word::int(self.b.ins().bxor(x, y), bits(a, b))),
            Operator::BitAnd => {
                let masks = [a.bounds, b.bounds].into_iter().filter(|bounds| bounds.0 >= 0);
                let bounds =
                    masks.map(|mask| mask.1).min().map_or(Bounds::ANY, |most| Bounds(0, most));
                return Ok(Word::int(self.b.ins().band(x, y), bounds));
            }
            Operator::Equal => IntCC::Equal,
            Operator::Unequal => IntCC::NotEqual,
            Operator::Less => IntCC::SignedLessThan,
            Operator::AtMost => IntCC::SignedLessThanOrEqual,
            Operator::Greater => IntCC::SignedGreaterThan,
            Operator::AtLeast => IntCC::SignedGreaterThanOrEqual,
            Operator::DivideExactly | Operator::In => return Err(Unsupported),
        };
        let holds = self.b.ins().icmp(comparison, x, y);
        Ok(Word::int(self.b.ins().uextend(I64, holds), Bounds::TRUTH))
    }

    /// `word`, after giving up if it is below `least`.
    pub(super) fn at_least(&mut self, word: Word, least: i64) -> Word {
        if word.bounds.0 < least.into() {
            self.give_up_if(word.value, IntCC::SignedLessThan, least);
        }
        Word::int(word.value, word.bounds.within(Bounds(least.into(), Bounds::ANY.1)))
    }

    /// A sum, a difference or a product.
    fn ring(&mut self, operator: Operator, a: Word, b: Word) -> Word {
        let bounds = a.bounds.combine(b.bounds, |a, b| match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            _ => a * b,
        });
        let (ins, x, y) = (self.b.ins(), a.value, b.value);
        let (value, overflowed) = match (operator, bounds.is_within(Bounds::ANY)) {
            (Operator::Add, true) => return Word::int(ins.iadd(x, y), bounds),
            (Operator::Subtract, true) => return Word::int(ins.isub(x, y), bounds),
            (_, true) => return Word::int(ins.imul(x, y), bounds),
            (Operator::Add, _) => ins.sadd_overflow(x, y),
            (Operator::Subtract, _) => ins.ssub_overflow(x, y),
            _ => ins.smul_overflow(x, y),
        };
        self.leave_if(overflowed, self.give_up);
        Word::int(value, bounds.within(Bounds::ANY))
    }

    /// The quotient, rounded down, and the remainder.
    fn divide(&mut self, a: Word, b: Word) -> [Word; 2] {
        let (x, y) = (a.value, b.value);
        if (b.bounds.0..=b.bounds.1).contains(&0) {
            self.give_up_if(y, IntCC::Equal, 0);
        }
        let natural = a.bounds.0 >= 0 && b.bounds.0 >= 0;
        let narrow = a.bounds.is_within(HALF_WORD);
        let quotient = match b.bounds.constant() {
            Some(divisor @ 1..) if divisor.count_ones() == 1 => {
                self.b.ins().sshr_imm(x, i64::from(divisor.ilog2()))
            }
            // With 32 bits on each side, the reciprocal rounded up to 64 bits is exact.
            Some(divisor @ 1..=0xFFFF_FFFF) if narrow => {
                let reciprocal = self.constant((u64::MAX / divisor as u64 + 1) as i64);
                self.b.ins().umulhi(x, reciprocal.value)
            }
            _ if narrow && b.bounds.is_within(HALF_WORD) => {
                let [x, y] = [x, y].map(|word| self.b.ins().ireduce(I32, word));
                let quotient = self.b.ins().udiv(x, y);
                self.b.ins().uextend(I64, quotient)
            }
            _ if natural => self.b.ins().udiv(x, y),
            _ => {
                self.at_least(a, i64::MIN + 1);
                let (towards_zero, signs) = (self.b.ins().sdiv(x, y), self.b.ins().bxor(x, y));
                let product = self.b.ins().imul(towards_zero, y);
                let inexact = self.b.ins().icmp(IntCC::NotEqual, product, x);
                let (down, zero) = (self.b.ins().sshr_imm(signs, 63), self.constant(0));
                let down = self.b.ins().select(inexact, down, zero.value);
                self.b.ins().iadd(towards_zero, down)
            }
        };
        let product = self.b.ins().imul(quotient, y);
        let remainder = self.b.ins().isub(x, product);
        let [size, divisor] = [a, b].map(|word| word.bounds.0.abs().max(word.bounds.1.abs()));
        let quotients =
            if natural { Bounds(0, size / b.bounds.0.max(1)) } else { Bounds(-size, size) };
        let remainders = Bounds(if b.bounds.0 >= 0 { 0 } else { -divisor }, divisor);
        [(quotient, quotients), (remainder, remainders)]
            .map(|(value, bounds)| Word::int(value, bounds.within(Bounds::ANY)))
    }

    fn power(&mut self, base: Word, exponent: Word) -> Word {
        let one = self.constant(1);
        match (base.bounds.constant(), exponent.bounds.constant()) {
            (_, Some(small @ 0..=4)) => {
                (0..small).fold(one, |power, _| self.ring(Operator::Multiply, power, base))
            }
            (Some(2), _) => self.shift_left(one, exponent),
            _ => self.help(Helper::Power, &[base, exponent], Type::INT),
        }
    }

    fn shift_left(&mut self, a: Word, shift: Word) -> Word {
        let allowed = Bounds(0, 62);
        if !shift.bounds.is_within(allowed) {
            self.give_up_if(shift.value, IntCC::UnsignedGreaterThan, 62);
        }
        let one = self.constant(1);
        let shifts = shift.bounds.within(allowed);
        let factor = Word::int(
            self.b.ins().ishl(one.value, shift.value),
            Bounds(1 << shifts.0, 1 << shifts.1),
        );
        self.ring(Operator::Multiply, a, factor)
    }

    /// A function of one number.
    pub(super) fn unary(&mut self, function: Function, a: Word) -> Emitted {
        let length = Bounds(0, 64);
        Ok(match function {
            Function::Abs => {
                let a = self.at_least(a, i64::MIN + 1);
                Word::int(
                    self.b.ins().iabs(a.value),
                    Bounds(0, a.bounds.0.abs().max(a.bounds.1.abs())),
                )
            }
            Function::Isqrt => Word {
                bounds: Bounds(0, a.bounds.1.max(0).isqrt()),
                ..self.help(Helper::Isqrt, &[a], Type::INT)
            },
            Function::Popcount => {
                self.at_least(a, 0);
                Word::int(self.b.ins().popcnt(a.value), length)
            }
            Function::BitLength => {
                self.at_least(a, 0);
                let zeros = self.b.ins().clz(a.value);
                Word::int(self.b.ins().irsub_imm(zeros, 64), length)
            }
            Function::IsPrime => self.help(Helper::IsPrime, &[a], Type::INT),
            Function::Divisors => self.help(Helper::Divisors, &[a], Type::INTS),
            _ => return Err(Unsupported),
        })
    }

    /// One step of a function that runs through numbers.
    pub(super) fn fold_step(&mut self, function: Function, a: Word, b: Word) -> Emitted {
        let (x, y) = (a.value, b.value);
        Ok(match function {
            Function::Min => {
                Word::int(self.b.ins().smin(x, y), a.bounds.combine(b.bounds, i128::min))
            }
            Function::Max => {
                Word::int(self.b.ins().smax(x, y), a.bounds.combine(b.bounds, i128::max))
            }
            Function::Sum => self.ring(Operator::Add, a, b),
            Function::BitOr => Word::int(self.b.ins().bor(x, y), bits(a, b)),
            Function::Gcd => {
                Word { bounds: Bounds::NATURAL, ..self.help(Helper::Gcd, &[a, b], Type::INT) }
            }
            Function::NimProduct => self.help(Helper::NimProduct, &[a, b], Type::INT),
            Function::Any | Function::All => {
                let zero = self.constant(0);
                let holds = self.arithmetic(Operator::Unequal, b, zero)?;
                return self.fold_step(
                    if function == Function::Any { Function::Max } else { Function::Min },
                    a,
                    holds,
                );
            }
            _ => return Err(Unsupported),
        })
    }
}

/// The bounds of a word that has no bit that neither `a` nor `b` has.
fn bits(a: Word, b: Word) -> Bounds {
    match a.bounds.either(b.bounds) {
        Bounds(0.., most) => Bounds(0, (most as u128 + 1).next_power_of_two() as i128 - 1),
        _ => Bounds::ANY,
    }
}
