//! Integer expressions.

use outplay_values::nim_product;
use outplay_values::primes::gcd;

use super::function::Function;
use crate::code::{Code, helpers};

/// The largest argument for which emitted code must not overflow.
const LARGEST_ARGUMENT: f64 = 2e18;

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

#[derive(Clone)]
pub(crate) enum Expr {
    Variable(usize),
    Number(u64),
    Call(Function, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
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

    /// How it is written between its operands, for people and in code, if it is.
    pub(super) fn infix(self) -> Option<[&'static str; 2]> {
        Some(match self {
            Self::Add => ["+"; 2],
            Self::Subtract => ["-"; 2],
            Self::Multiply => ["*"; 2],
            Self::Divide => ["/"; 2],
            Self::Remainder => ["%"; 2],
            Self::Xor => ["xor", "^"],
            Self::And => ["&"; 2],
            Self::Or => ["|"; 2],
            _ => return None,
        })
    }

    /// Whether `inner` needs no brackets as its operand on this side.
    fn takes_bare(self, inner: Self, on_left: bool) -> bool {
        use Operator::{Add, And, Divide, Multiply, Or, Remainder, Subtract, Xor};
        match (self, inner) {
            _ if inner.infix().is_none() => true,
            (Add | Subtract, Multiply | Divide | Remainder) | (Add, Add | Subtract) => true,
            (Subtract, Add | Subtract) | (Multiply | Divide | Remainder, Multiply) => on_left,
            (Xor | And | Or, _) => self == inner,
            _ => false,
        }
    }
}

impl Expr {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        // People write `n + 1`, `2 * n` and `a + b`.
        let swaps = match (&left, &right) {
            (Self::Number(_), _) => operator != Operator::Multiply,
            (_, Self::Number(_)) => operator == Operator::Multiply,
            _ => left.first_variable() > right.first_variable(),
        };
        let operands = if swaps && operator.commutes() { [right, left] } else { [left, right] };
        Self::Binary(operator, Box::new(operands))
    }

    pub(crate) fn call(function: Function, argument: Self) -> Self {
        Self::Call(function, Box::new(argument))
    }

    /// The same, as one number if it has no variable.
    pub(crate) fn folded(self) -> Self {
        let constant = self.first_variable().is_none().then(|| self.value(&[])?.try_into().ok());
        constant.flatten().map_or(self, Self::Number)
    }

    /// It and all expressions within it.
    pub(crate) fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            match next {
                Self::Call(_, argument) => pending.push(argument),
                Self::Binary(_, operands) => pending.extend(operands.iter().rev()),
                _ => {}
            }
            Some(next)
        })
    }

    fn first_variable(&self) -> Option<usize> {
        self.walk().find_map(|inner| if let Self::Variable(i) = inner { Some(*i) } else { None })
    }

    pub(crate) fn value(&self, at: &[u64]) -> Option<i128> {
        match self {
            Self::Variable(axis) => Some(at[*axis].into()),
            Self::Number(number) => Some((*number).into()),
            Self::Call(function, argument) => function.apply(argument.value(at)?),
            Self::Binary(operator, both) => operator.apply(both[0].value(at)?, both[1].value(at)?),
        }
    }

    /// Whether it needs brackets beside a comparison.
    pub(super) fn is_bitwise(&self) -> bool {
        matches!(self, Self::Binary(Operator::Xor | Operator::And | Operator::Or, _))
    }

    fn may_be_negative(&self) -> bool {
        match self {
            Self::Binary(Operator::Add, both) => both.iter().any(Self::may_be_negative),
            _ => matches!(self, Self::Binary(Operator::Subtract, _)),
        }
    }

    /// A bound on its size at the largest arguments.
    fn magnitude(&self) -> f64 {
        match self {
            Self::Variable(_) => LARGEST_ARGUMENT,
            Self::Number(number) => *number as f64,
            Self::Call(_, argument) => argument.magnitude(),
            Self::Binary(operator, both) => {
                let [a, b] = both.each_ref().map(Self::magnitude);
                if *operator == Operator::Multiply { a * b } else { a + b }
            }
        }
    }

    /// For people.
    pub(crate) fn text(&self, names: &[String]) -> String {
        match self {
            Self::Variable(axis) => names[*axis].clone(),
            Self::Number(number) => number.to_string(),
            Self::Call(function, argument) => function.text(argument, &argument.text(names)),
            Self::Binary(operator, both) => {
                let [a, b] = both.each_ref().map(|operand| operand.text(names));
                match operator {
                    Operator::Min => format!("min({a}, {b})"),
                    Operator::Max => format!("max({a}, {b})"),
                    Operator::Gcd => format!("gcd({a}, {b})"),
                    Operator::NimProduct => format!("nim_product({a}, {b})"),
                    Operator::Distance => {
                        format!("abs({})", between(Operator::Subtract, both, [a, b], false))
                    }
                    _ => between(*operator, both, [a, b], false),
                }
            }
        }
    }

    /// As an expression of `code`, which gains the helpers that it calls.
    pub(crate) fn write(&self, code: &mut Code) -> String {
        if self.magnitude() > i64::MAX as f64 {
            code.widen();
        }
        match self {
            Self::Variable(axis) => code.names[*axis].clone(),
            Self::Number(number) => number.to_string(),
            Self::Call(function, argument) => {
                let argument = argument.write(code);
                function.write(&argument, code)
            }
            Self::Binary(operator, both) => {
                let [a, b] = both.each_ref().map(|operand| operand.write(code));
                let helper = match operator {
                    Operator::Min => &helpers::MIN,
                    Operator::Max => &helpers::MAX,
                    Operator::Gcd => &helpers::GCD,
                    Operator::NimProduct => &helpers::NIM_PRODUCT,
                    Operator::Distance => &helpers::DISTANCE,
                    Operator::Remainder if both[0].may_be_negative() => &helpers::MODULO,
                    _ => return between(*operator, both, [a, b], true),
                };
                format!("{}({a}, {b})", code.helper(helper))
            }
        }
    }
}

/// The `texts` of two `operands` with an infix operator between them.
fn between(operator: Operator, operands: &[Expr; 2], texts: [String; 2], in_code: bool) -> String {
    let [a, b] = [0, 1].map(|side| match operands[side] {
        Expr::Binary(inner, _) if !operator.takes_bare(inner, side == 0) => {
            format!("({})", texts[side])
        }
        _ => texts[side].clone(),
    });
    format!("{a} {} {b}", operator.infix().expect("it is an infix")[usize::from(in_code)])
}
