//! The operations on two numbers from which formulas are made.

use outplay_notation::ir::{self, Expr, Function, Kind};
use outplay_values::nim_product;
use outplay_values::primes::gcd;

use super::expr::{binary, call, first_variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Xor,
    And,
    Or,
    Min,
    Max,
    Distance,
    Gcd,
    NimProduct,
}

impl Operator {
    /// Its result. Only sums, differences and remainders take negative numbers.
    #[inline]
    pub(crate) fn apply(self, a: i128, b: i128) -> Option<i128> {
        let word = |x: i128| u64::try_from(x).ok();
        Some(match self {
            Self::Add => a.checked_add(b)?,
            Self::Subtract => a.checked_sub(b)?,
            Self::Remainder if a < 0 && b > 0 => a.rem_euclid(b),
            _ if a < 0 || b < 0 => return None,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide | Self::Remainder => {
                // Division is several times quicker in fewer bits.
                let quotient = match (u32::try_from(a), u32::try_from(b)) {
                    (Ok(a), Ok(b)) => a.checked_div(b)?.into(),
                    _ => a.checked_div(b)?,
                };
                if self == Self::Divide { quotient } else { a - quotient * b }
            }
            Self::Xor => a ^ b,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Distance => (a - b).abs(),
            Self::Gcd => gcd(word(a)?, word(b)?).into(),
            Self::NimProduct => nim_product(word(a)?, word(b)?).into(),
        })
    }

    pub(crate) fn commutes(self) -> bool {
        !matches!(self, Self::Subtract | Self::Divide | Self::Remainder)
    }

    /// The expression that applies it to `left` and `right`.
    pub(crate) fn of(self, left: Expr, right: Expr) -> Expr {
        // People write `n + 1`, `2 * n` and `a + b`.
        let swaps = match (&left.kind, &right.kind) {
            (Kind::Literal(_), _) => self != Self::Multiply,
            (_, Kind::Literal(_)) => self == Self::Multiply,
            _ => first_variable(&left) > first_variable(&right),
        };
        let both = if swaps && self.commutes() { [right, left] } else { [left, right] };
        match self {
            Self::Add => binary(ir::Operator::Add, both),
            Self::Subtract => binary(ir::Operator::Subtract, both),
            Self::Multiply => binary(ir::Operator::Multiply, both),
            Self::Divide => binary(ir::Operator::Divide, both),
            Self::Remainder => binary(ir::Operator::Remainder, both),
            Self::Xor => binary(ir::Operator::Xor, both),
            Self::And => binary(ir::Operator::BitAnd, both),
            Self::Or => binary(ir::Operator::BitOr, both),
            Self::Min => call(Function::Min, both),
            Self::Max => call(Function::Max, both),
            Self::Distance => call(Function::Abs, [binary(ir::Operator::Subtract, both)]),
            Self::Gcd => call(Function::Gcd, both),
            Self::NimProduct => call(Function::NimProduct, both),
        }
    }
}
