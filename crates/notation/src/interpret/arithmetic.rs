//! Integer operators: exact to 128 bits, and rounding down as in Python.

use outplay_search::Error;

use crate::ir::Operator;

#[cold]
pub(super) fn overflow() -> Error {
    Error::input("the result does not fit in 128 bits")
}

/// The quotient rounded down and the remainder, which has the divisor's sign.
fn divide(a: i128, b: i128) -> Result<(i128, i128), Error> {
    if let (Ok(a), Ok(b @ 1..)) = (u64::try_from(a), u64::try_from(b)) {
        return Ok(((a / b).into(), (a % b).into()));
    }
    if b == 0 {
        return Err(Error::input("division by zero"));
    }
    let (quotient, remainder) = (a.checked_div(b).ok_or_else(overflow)?, a % b);
    let overshot = remainder != 0 && (remainder < 0) != (b < 0);
    Ok(if overshot { (quotient - 1, remainder + b) } else { (quotient, remainder) })
}

/// An exponent or a shift. Past 128 only its parity can matter.
fn count(b: i128, what: &str) -> Result<u32, Error> {
    match b {
        ..0 => Err(Error::input(format!("{what} is negative: {b}"))),
        0..=128 => Ok(b as u32),
        _ => Ok(128 + (b & 1) as u32),
    }
}

/// The result of `operator`, which is not `in`.
#[inline]
pub fn apply(operator: Operator, a: i128, b: i128) -> Result<i128, Error> {
    let result = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => Some(divide(a, b)?.0),
        Operator::DivideExactly => match divide(a, b)? {
            (quotient, 0) => Some(quotient),
            (quotient, _) => {
                return Err(Error::input(format!(
                    "{a}/{b} is {quotient} as an integer, and a fraction as a game"
                ))
                .with_help(format!(
                    "write {quotient}, or put the fraction in the position itself"
                )));
            }
        },
        Operator::Remainder => Some(if b == -1 { 0 } else { divide(a, b)?.1 }),
        Operator::Power => a.checked_pow(count(b, "the exponent")?),
        Operator::Xor => Some(a ^ b),
        Operator::BitAnd => Some(a & b),
        Operator::BitOr => Some(a | b),
        Operator::ShiftLeft => match count(b, "the shift")? {
            _ if a == 0 => Some(0),
            shift => a.checked_shl(shift).filter(|shifted| shifted >> shift == a),
        },
        Operator::ShiftRight => Some(a >> count(b, "the shift")?.min(127)),
        Operator::In => unreachable!("nothing is in a number"),
        comparison => Some(holds(comparison, a.cmp(&b)).into()),
    };
    result.ok_or_else(overflow)
}

/// Whether a comparison holds of operands in this `order`.
pub fn holds(comparison: Operator, order: std::cmp::Ordering) -> bool {
    match comparison {
        Operator::Equal => order.is_eq(),
        Operator::Unequal => order.is_ne(),
        Operator::Less => order.is_lt(),
        Operator::AtMost => order.is_le(),
        Operator::Greater => order.is_gt(),
        _ => order.is_ge(),
    }
}
