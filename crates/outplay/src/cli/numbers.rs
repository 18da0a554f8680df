//! Counts, times and sizes as people type them in flags.

use std::time::Duration;

use bytesize::ByteSize;
use outplay_input::integer;

/// A whole number: `1000000`, `1_000_000`, `1e6`, `2.5e6` or `10**6`, and maybe a little more or less,
/// as in `10**9+7` or `2**64-1`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let whole = |text: &str| integer(text.trim()).filter(|&number| number >= 0);
    let term = |text: &str| match text.split_once("**") {
        Some((base, power)) => whole(base)?.checked_pow(whole(power)?.try_into().ok()?),
        None => whole(text),
    };
    let sum = || {
        let (first, last) = text.rsplit_once(['+', '-'])?;
        term(first)?
            .checked_add(term(last)? * if text[first.len()..].starts_with('+') { 1 } else { -1 })
    };
    let value = term(text).or_else(sum).and_then(|value| value.try_into().ok());
    value.ok_or_else(|| "expected a whole number below 2**64, such as 5000, 1e6 or 10**6".into())
}

/// A [`count`] of at least 1.
pub(crate) fn positive(text: &str) -> Result<u64, String> {
    Some(count(text)?).filter(|&n| n > 0).ok_or_else(|| "expected at least 1".into())
}

/// A time: seconds, or a number with a unit such as `ms`, `s`, `m` or `h`.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let plain = quantity(text)
        .map(|(number, unit)| format!("{number}{}", if unit.is_empty() { "s" } else { unit }));
    humantime::parse_duration(&plain.as_deref().unwrap_or(text).to_lowercase())
        .ok()
        .ok_or_else(|| "expected a time, such as 30, 1.5s, 500ms, 10m or 1h30m".into())
}

/// A size: bytes, or a number with a decimal unit (`MB`, `G`) or a binary one (`MiB`).
pub(crate) fn bytes(text: &str) -> Result<u64, String> {
    let size = quantity(text).and_then(|(number, unit)| {
        format!("{number}{}", if unit.is_empty() { "B" } else { unit }).parse().ok()
    });
    size.map(|ByteSize(bytes)| bytes)
        .ok_or_else(|| "expected a size, such as 500MB, 2GB or 1GiB".into())
}

/// The number in `text`, which may be written as a [`count`] is, and the unit after it.
fn quantity(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let number = count(number).map_or_else(|_| number.trim().parse().ok(), |n| Some(n as f64))?;
    (number >= 0.0).then_some((number, unit))
}

/// A decimal, or a fraction of two.
pub(crate) fn real(text: &str) -> Result<f64, String> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let parse = |part: &str| part.trim().parse::<f64>().ok();
    (parse(above).zip(parse(below)).map(|(above, below)| above / below))
        .filter(|number| number.is_finite())
        .ok_or_else(|| "expected a number, such as 0.1, 1e-3 or 1/3".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        for text in ["2500000", "2_500_000", "2.5e6", "25E5", "2.50e6"] {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(count("10**18"), Ok(1_000_000_000_000_000_000));
        assert_eq!(count("1e9 + 7"), Ok(1_000_000_007));
        assert_eq!(count("2**64-1"), Ok(u64::MAX));
        for text in ["", "3-4", "-1", "1.5", "1e-3", "2**64", "1e20", "ten", "e5"] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_and_sizes_take_units() {
        assert_eq!(duration("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(duration("2m"), Ok(Duration::from_secs(120)));
        assert_eq!(duration("1h30m"), Ok(Duration::from_secs(5400)));
        assert_eq!(duration("1e-3"), duration("1 MS"));
        assert_eq!(duration("0.25h"), duration("15min"));
        assert_eq!(duration("0.5ms"), Ok(Duration::from_micros(500)));
        assert_eq!(bytes("1.5 GB"), Ok(1_500_000_000));
        assert_eq!(bytes("2MiB"), Ok(2 << 20));
        assert_eq!(bytes("1e9"), Ok(1_000_000_000));
        assert!(duration("-1").is_err() && duration("nan").is_err() && bytes("3 cows").is_err());
    }
}
