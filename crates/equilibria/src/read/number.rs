//! One number, as people type it.

use std::borrow::Cow;

use dashu_ratio::RBig;

use crate::game::{LARGEST, Numbers, decimal};

const MINUS_SIGNS: [char; 5] = ['−', '–', '—', '‐', '‑'];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// What stands between groups of three digits, whichever the decimal mark is.
const GROUPING: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// What programs write where they have no number.
const MISSING: [&str; 12] =
    ["nan", "na", "n/a", "<na>", "null", "none", "inf", "infinity", "∞", "?", "", "..."];

/// What separates a number's whole part from its fraction. The other mark groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

/// A decimal or a fraction of two, checked to be a usable payoff.
#[derive(Clone, Debug)]
pub(super) struct Number<'a> {
    /// The number in ASCII, with a decimal point.
    text: Cow<'a, str>,
    float: f64,
}

impl<'a> Number<'a> {
    /// Reads `3`, `-0.25`, `1e-3` or `2/3`, and nothing else.
    pub(super) fn plain(text: impl Into<Cow<'a, str>>) -> Option<Self> {
        let text = text.into();
        let float = float(&text).or_else(|| {
            let (above, below) = text.split_once('/')?;
            let (above, below) = (float(above)?, float(below).filter(|&below| below > 0.0)?);
            Some(above / below).filter(|&ratio| ratio != 0.0 || above == 0.0)
        })?;
        (float.abs() <= LARGEST).then_some(Self { text, float })
    }

    /// Reads a plain number, or one as a spreadsheet shows it: `−1 234,5`, `$3`, `25%`.
    pub(super) fn parse(text: &'a str, mark: Mark) -> Option<Self> {
        let as_it_is = mark == Mark::Point || !text.contains('.');
        as_it_is.then(|| Self::plain(text)).flatten().or_else(|| Self::plain(tidy(text, mark)?))
    }

    fn exact(&self) -> RBig {
        match self.text.split_once('/') {
            Some((above, below)) => decimal(above) / decimal(below),
            None => decimal(&self.text),
        }
    }

    /// Adds the number to `list`.
    pub(super) fn push_to(&self, list: &mut Numbers) {
        list.push(self.float, || self.exact());
    }
}

/// A decimal that neither overflows nor vanishes as a float.
fn float(text: &str) -> Option<f64> {
    let mut mantissa = text.bytes().take_while(|c| !c.eq_ignore_ascii_case(&b'e'));
    let float = text.parse::<f64>().ok().filter(|float| float.is_finite())?;
    (float != 0.0 || !mantissa.any(|c| matches!(c, b'1'..=b'9'))).then_some(float)
}

/// `text` as a plain number, if it differs from one only in dress.
fn tidy(text: &str, mark: Mark) -> Option<String> {
    let text = text.chars().map(in_ascii).collect::<String>().replacen(CURRENCIES, "", 1);
    let text = text.trim();
    let (above, below) = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => (percent, "100"),
        (None, Some(parts)) => parts,
        (None, None) => return ungrouped(text, mark),
    };
    Some(format!("{}/{}", ungrouped(above.trim(), mark)?, ungrouped(below.trim(), mark)?))
}

/// The ASCII character that `c` is a form of, or else `c`.
fn in_ascii(c: char) -> char {
    match c {
        '⁄' => '/',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ if MINUS_SIGNS.contains(&c) => '-',
        _ => c,
    }
}

/// A decimal without its groups of thousands, if they are all of three digits.
fn ungrouped(text: &str, mark: Mark) -> Option<String> {
    let (point, other) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = text.split_at(text.find(point).unwrap_or(text.len()));
    let groups: Vec<&str> = whole.split(|c| c == other || GROUPING.contains(&c)).collect();
    let is_digits = |group: &str| group.bytes().all(|c| c.is_ascii_digit());
    let first = groups[0].trim_start_matches(['-', '+']);
    let regular = groups.len() == 1
        || (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
    regular.then(|| groups.concat() + &fraction.replacen(point, ".", 1))
}

/// Whether `text` is a number, usable or not, under either decimal mark.
pub(super) fn is_numeral(text: &str) -> bool {
    let reads = |tidy: String| tidy.split('/').all(|part| part.parse::<f64>().is_ok());
    text.contains(char::is_numeric)
        && [Mark::Point, Mark::Comma].into_iter().any(|mark| tidy(text, mark).is_some_and(reads))
}

/// Whether `text` says that there is no number: `NaN`, `N/A`, `-`, `#DIV/0!`.
pub(super) fn is_missing(text: &str) -> bool {
    let word = text.trim_start_matches(|c| c == '-' || c == '+' || MINUS_SIGNS.contains(&c));
    MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(word))
        || word.starts_with('#') && (word.ends_with(['!', '?']) || word == "#N/A")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dressed_numbers_are_read_exactly() {
        for (text, mark, value) in [
            ("−1/3", Mark::Point, "-1/3"),
            ("－１．５", Mark::Point, "-3/2"),
            ("1 / 3", Mark::Point, "1/3"),
            ("+.5E1", Mark::Point, "5"),
            ("-$1,234.50", Mark::Point, "-2469/2"),
            ("1.234,5 €", Mark::Comma, "2469/2"),
            ("1\u{a0}000", Mark::Comma, "1000"),
            ("2,5e-1", Mark::Comma, "1/4"),
            ("12.5 %", Mark::Point, "1/8"),
            ("0e999999999999999999999", Mark::Point, "0"),
        ] {
            assert_eq!(Number::parse(text, mark).unwrap().exact().to_string(), value, "{text}");
        }
    }

    #[test]
    fn near_misses_are_not_numbers() {
        for text in ["", "nan", "inf", "1/0", "1/-2", "1e400", "1e-400", "1,23", "0,123", "1 1/2"] {
            assert!(Number::parse(text, Mark::Point).is_none(), "{text}");
        }
    }
}
