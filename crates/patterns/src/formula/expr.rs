//! Integer expressions.

use outplay_values::nim_product;
use outplay_values::primes::gcd;

use super::function::Function;
use crate::code::{Code, helpers};

/// The largest number that emitted code may meet, in 128 bits.
const WIDEST: f64 = 1.6e38;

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

    /// If it is the nim product x ⊗ y, some a < x and b < y for which a ⊗ y ⊕ x ⊗ b ⊕ a ⊗ b is
    /// `target`. By the product's definition they exist for every smaller number.
    pub(super) fn nim_factors(&self, at: &[u64], target: u64) -> Option<[u64; 2]> {
        const TRIES: usize = 256;
        let Self::Binary(Operator::NimProduct, both) = self else { return None };
        let [x, y] = [0, 1].map(|side| both[side].value(at).and_then(|x| u64::try_from(x).ok()));
        let (x, y, mut rng) = (x.filter(|&x| x > 0)?, y?, fastrand::Rng::with_seed(target));
        // That sum is x ⊗ y ⊕ (x ⊕ a) ⊗ (y ⊕ b).
        let change = Some(nim_product(x, y) ^ target).filter(|&change| change != 0)?;
        let pairs = std::iter::repeat_with(|| rng.u64(..x))
            .map(|a| [a, y ^ nim_product(change, nim_inverse(x ^ a))]);
        pairs.take(TRIES).find(|&[_, b]| b < y)
    }

    /// Whether it needs brackets beside a comparison.
    pub(super) fn is_bitwise(&self) -> bool {
        matches!(self, Self::Binary(Operator::Xor | Operator::And | Operator::Or, _))
    }

    /// A lower bound on it where the variables are at least `least`, if it has one.
    fn least(&self, least: &[u64]) -> Option<i128> {
        let Self::Binary(operator, both) = self else {
            return if let Self::Call(..) = self { Some(0) } else { self.value(least) };
        };
        match (operator, &both[1]) {
            (Operator::Add, _) => Some(both[0].least(least)? + both[1].least(least)?),
            (Operator::Subtract, Self::Number(number)) => {
                Some(both[0].least(least)? - i128::from(*number))
            }
            (Operator::Subtract, _) => None,
            _ => Some(0),
        }
    }

    /// A bound on its size, where no argument is above `largest`.
    fn magnitude(&self, largest: f64) -> f64 {
        match self {
            Self::Variable(_) => largest,
            Self::Number(number) => *number as f64,
            Self::Call(Function::Beatty(surd), argument) => {
                argument.magnitude(largest) * surd.approximate()
            }
            Self::Call(_, argument) => argument.magnitude(largest),
            Self::Binary(operator, both) => {
                let [a, b] = both.each_ref().map(|operand| operand.magnitude(largest));
                match operator {
                    Operator::Multiply => a * b,
                    Operator::Min | Operator::Max | Operator::Distance => a.max(b),
                    _ => a + b,
                }
            }
        }
    }

    /// A bound on the numbers that its last operation meets.
    fn peak(&self, largest: f64) -> f64 {
        match self {
            Self::Call(Function::Beatty(surd), argument) => {
                argument.magnitude(largest).powi(2) * surd.square()
            }
            _ => self.magnitude(largest),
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
        while self.peak(code.largest as f64) > WIDEST {
            code.largest /= 2;
        }
        if self.peak(code.largest as f64) > i64::MAX as f64 {
            code.widen();
        }
        match self {
            Self::Variable(axis) => code.names[*axis].clone(),
            Self::Number(number) => number.to_string(),
            Self::Call(function, argument) => {
                let argument = argument.write_at_least(0, code);
                function.write(&argument, code)
            }
            Self::Binary(operator, both) => {
                // The code fails where the operator has no result.
                let bounds = match operator {
                    Operator::Add | Operator::Subtract => [None; 2],
                    Operator::Remainder => [None, Some(1)],
                    Operator::Divide => [Some(0), Some(1)],
                    _ => [Some(0); 2],
                };
                let [a, b] = [0, 1].map(|side| match bounds[side] {
                    Some(bound) => both[side].write_at_least(bound, code),
                    None => both[side].write(code),
                });
                let may_be_negative = both[0].least(&code.least).is_none_or(|least| least < 0);
                let helper = match operator {
                    Operator::Min => &helpers::MIN,
                    Operator::Max => &helpers::MAX,
                    Operator::Gcd => &helpers::GCD,
                    Operator::NimProduct => &helpers::NIM_PRODUCT,
                    Operator::Distance => &helpers::DISTANCE,
                    Operator::Remainder if may_be_negative => &helpers::MODULO,
                    _ => return between(*operator, both, [a, b], true),
                };
                format!("{}({a}, {b})", code.helper(helper))
            }
        }
    }

    /// The same, in code that fails where it is below `bound`.
    pub(super) fn write_at_least(&self, bound: i128, code: &mut Code) -> String {
        let written = self.write(code);
        if self.least(&code.least).is_some_and(|least| least >= bound) {
            return written;
        }
        format!("{}({written}, {bound})", code.helper(&helpers::AT_LEAST))
    }
}

/// The nimber whose product with `x` is 1. Those below 2⁶⁴ are a field, so it is x^(2⁶⁴ − 2).
fn nim_inverse(x: u64) -> u64 {
    let squares = std::iter::successors(Some(x), |&power| Some(nim_product(power, power)));
    squares.skip(1).take(63).fold(1, nim_product)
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
