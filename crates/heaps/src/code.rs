//! Reading the codes of octal and hexadecimal games.

use crate::Rule;
use crate::rule::{LEAVES_NONE, LEAVES_ONE};

impl Rule {
    /// The octal game with a code such as `0.77`, `.07` or `4.12`, or a message for the user.
    pub fn octal(code: &str) -> Result<Self, String> {
        parse(code, 8)
    }

    /// The hexadecimal game with a code such as `0.3F`, or a message for the user.
    pub fn hexadecimal(code: &str) -> Result<Self, String> {
        parse(code, 16)
    }
}

fn parse(code: &str, radix: u32) -> Result<Rule, String> {
    let (kind, example, digits, leading) = match radix {
        8 => ("an octal", "0.77", "0 to 7", "0 or 4"),
        _ => ("a hexadecimal", "0.3F", "0 to F", "0, 4, 8 or C"),
    };
    let digit = |symbol: char| match symbol.to_digit(radix) {
        Some(digit) => Ok(digit as u8),
        None if symbol.is_ascii_hexdigit() => Err(format!(
            "`{symbol}` is not an octal digit; for moves that leave three heaps, \
             write `hexadecimal[{code}]`"
        )),
        None => Err(format!("`{symbol}` is not {kind} digit, {digits}")),
    };

    let (whole, fraction) = code
        .split_once('.')
        .filter(|_| code != ".")
        .ok_or_else(|| format!("expected {kind} code with a point, such as `{example}`"))?;
    let first = match whole.chars().map(digit).collect::<Result<Vec<_>, _>>()?[..] {
        [] => 0,
        [first] if first & (LEAVES_NONE | LEAVES_ONE) == 0 => first,
        _ => {
            return Err(format!(
                "the digit before the point must be {leading}, \
                 because a move that takes nothing must split the heap"
            ));
        }
    };
    let rest = fraction.chars().map(digit).collect::<Result<Vec<_>, _>>()?;
    Ok(Rule::from_digits((0..).zip([first].into_iter().chain(rest))))
}
