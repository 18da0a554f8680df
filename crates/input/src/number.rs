//! One number, as people type it.

use std::borrow::Cow;

const MINUS_SIGNS: [char; 5] = ['−', '–', '—', '‐', '‑'];
const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// What stands between groups of three digits, whichever the decimal mark is.
const GROUPING: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_'];

/// What programs write where they have no number.
const MISSING: [&str; 19] = [
    "nan", "na", "n/a", "<na>", "null", "none", "inf", "infinity", "∞", "?", "", "...", "…", "⋮",
    "#n/a", "#nv", "#n/d", "#n/b", "#Н/Д",
];

/// What separates a number's whole part from its fraction. The other mark groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `1,234.5`.
    Point,
    /// `1.234,5`.
    Comma,
}

/// A decimal or a fraction of two, which neither overflows nor vanishes as a float.
#[derive(Clone, Debug)]
pub struct Number<'a> {
    /// The number in ASCII, with a decimal point.
    pub text: Cow<'a, str>,
    /// The nearest floating-point number.
    pub float: f64,
}

impl<'a> Number<'a> {
    /// Reads `3`, `-0.25`, `1e-3` or `2/3`, and nothing else.
    pub fn plain(text: impl Into<Cow<'a, str>>) -> Option<Self> {
        let text = text.into();
        let float = float(&text).or_else(|| {
            let (above, below) = text.split_once('/')?;
            let (above, below) = (float(above)?, float(below).filter(|&below| below > 0.0)?);
            Some(above / below).filter(|&ratio| ratio.is_finite() && (ratio != 0.0 || above == 0.0))
        })?;
        Some(Self { text, float })
    }

    /// Reads a plain number, or one as a program shows it: `−1 234,5`, `$3`, `25%`, `\frac{1}{2}`.
    pub fn parse(text: &'a str, mark: Mark) -> Option<Self> {
        let as_it_is = mark == Mark::Point || !text.contains('.');
        as_it_is.then(|| Self::plain(text)).flatten().or_else(|| Self::plain(tidy(text, mark)?))
    }
}

/// The whole number that `text` is exactly, if it fits: `12`, `-3`, `12.0`, `2.50e1` or `1_000`.
/// Files, flags and the notation all read their integers here.
pub fn integer(text: &str) -> Option<i128> {
    if let Ok(number) = text.parse::<u64>() {
        return Some(number.into());
    }
    let text = text.replace('_', "");
    float(&text)?;
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{whole}{fraction}");
    let significant = digits.trim_end_matches('0');
    if !significant.ends_with(|c: char| c.is_ascii_digit()) {
        return Some(0);
    }
    let shift = (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    let zeros = u32::try_from(exponent.parse::<i64>().ok()? + shift).ok()?;
    significant.parse::<i128>().ok()?.checked_mul(10i128.checked_pow(zeros)?)
}

/// A decimal that neither overflows nor vanishes as a float.
fn float(text: &str) -> Option<f64> {
    let mut mantissa = text.bytes().take_while(|c| !c.eq_ignore_ascii_case(&b'e'));
    let float = text.parse::<f64>().ok().filter(|float| float.is_finite())?;
    (float != 0.0 || !mantissa.any(|c| matches!(c, b'1'..=b'9'))).then_some(float)
}

/// `text` as a plain number, if it differs from one only in dress.
fn tidy(text: &str, mark: Mark) -> Option<String> {
    // A full-width comma separates, and is never part of a number.
    let text = text.chars().map(|c| if c == '，' { c } else { in_ascii(c) });
    let text = String::from_iter(text)
        .replacen(CURRENCIES, "", 1)
        .replacen("//", "/", 1)
        .replace("\\,", " ");
    let text = latex_fraction(text.trim()).unwrap_or(text);
    let text = text.trim();
    let (above, below) = match (text.strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => (percent, "100"),
        (None, Some(parts)) => parts,
        (None, None) => return ungrouped(text, mark),
    };
    Some(format!("{}/{}", ungrouped(above.trim(), mark)?, ungrouped(below.trim(), mark)?))
}

/// `-1/2` for `-\frac{1}{2}` or `-\frac12`.
fn latex_fraction(text: &str) -> Option<String> {
    let (sign, command) = text.split_once('\\')?;
    let parts = ["frac", "tfrac", "dfrac"].iter().find_map(|name| command.strip_prefix(name))?;
    let braced = || parts.strip_prefix('{')?.strip_suffix('}')?.split_once("}{");
    let (above, below) =
        braced().or_else(|| parts.split_at_checked(1).filter(|_| parts.len() == 2))?;
    matches!(sign.trim(), "" | "-" | "+").then(|| format!("{}{above}/{below}", sign.trim()))
}

/// The ASCII character that `c` is a form of, or else `c`.
pub fn in_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '⁄' => '/',
        '、' => ',',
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

/// Whether `text` is a number, of any size, under either decimal mark.
pub fn is_numeral(text: &str) -> bool {
    let reads = |text: &str| text.split('/').all(|part| part.parse::<f64>().is_ok());
    let is_dressed = |mark| tidy(text, mark).is_some_and(|tidy| reads(&tidy));
    !text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.contains(char::is_numeric)
        && (reads(text) || is_dressed(Mark::Point) || is_dressed(Mark::Comma))
}

/// Whether `text` says that there is no number: `NaN`, `N/A`, `-`, `#DIV/0!`.
pub fn is_missing(text: &str) -> bool {
    let word = text.trim_start_matches(|c| c == '-' || c == '+' || MINUS_SIGNS.contains(&c));
    MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(word))
        || word.starts_with('#') && word.ends_with(['!', '?']) && !word.contains(' ')
}

/// The two halves of `(3, 1)`, `(3,1)`, `(0,5; 1)`, `(3 1)` or `3, 1`.
pub fn pair(cell: &str) -> Option<[&str; 2]> {
    let inside = cell.strip_prefix('(').and_then(|cell| cell.strip_suffix(')')).map(str::trim);
    let separators = if inside.is_some() { &[";", ", ", ",", " "][..] } else { &[", "] };
    let inside = inside.unwrap_or(cell);
    let separator = separators.iter().find(|&separator| inside.contains(separator))?;
    let (ours, theirs) = inside.split_once(separator)?;
    (!theirs.contains(separator)).then(|| [ours.trim(), theirs.trim()])
}

/// Whether `cell` is meant as one number or several, well or badly, and not as a label.
pub fn is_numeric(cell: &str) -> bool {
    let is_one = |part: &str| {
        // A lone `½` is no label either.
        let is_glyph = part.chars().count() <= 2
            && part.ends_with(|c| ('¼'..='¾').contains(&c) || ('⅐'..='⅞').contains(&c));
        is_numeral(part) || is_glyph || !part.is_empty() && is_missing(part)
    };
    let bare = cell.trim_start_matches('(').trim_end_matches(')');
    is_one(bare)
        || pair(cell).is_some_and(|halves| halves.into_iter().all(is_one))
        || bare.contains([',', ';']) && bare.split([',', ';']).map(str::trim).all(is_one)
}

/// Whether `cells` count up from 0 or from 1, plainly or as the items of a list: `1.`, `2.`.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|from| {
        cells
            .clone()
            .zip(from..)
            .all(|(cell, k)| cell.trim_end_matches(['.', ')', ':']).parse() == Ok(k))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dress_is_taken_off() {
        for (text, mark, plain) in [
            ("−1/3", Mark::Point, "-1/3"),
            ("－１．５", Mark::Point, "-1.5"),
            ("1 / 3", Mark::Point, "1/3"),
            ("-1//3", Mark::Point, "-1/3"),
            (r"-\dfrac{1}{30}", Mark::Point, "-1/30"),
            (r"\frac12", Mark::Point, "1/2"),
            ("-$1,234.50", Mark::Point, "-1234.50"),
            ("1.234,5 €", Mark::Comma, "1234.5"),
            ("1\u{a0}000", Mark::Comma, "1000"),
            ("2,5e-1", Mark::Comma, "2.5e-1"),
            ("12.5 %", Mark::Point, "12.5/100"),
        ] {
            assert_eq!(Number::parse(text, mark).unwrap().text, plain, "{text}");
        }
    }

    #[test]
    fn near_misses_are_not_numbers() {
        let misses = "|nan|inf|1/0|1/-2|1e400|1e-400|1,23|0,123|1 1/2|1，200|2\\frac12";
        for text in misses.split('|') {
            assert!(Number::parse(text, Mark::Point).is_none(), "{text}");
        }
    }

    #[test]
    fn integers_are_exact() {
        for text in ["25", "+25", "25.", "25.000", "2.50e1", "2.5E+1", "250e-1", ".25e2", "2_5"] {
            assert_eq!(integer(text), Some(25), "{text}");
        }
        assert_eq!(integer("-1e38"), Some(-(10i128.pow(38))));
        assert_eq!(integer("-0.0e999999999999999999999"), Some(0));
        for text in
            ["", "-", "2.5", "25e-1", "1e39", "e5", "1e", "nan", "0x10", "1.0000000000000000001"]
        {
            assert_eq!(integer(text), None, "{text}");
        }
    }
}
