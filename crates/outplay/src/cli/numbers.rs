//! Counts, times and sizes as people type them in flags.

use std::time::Duration;

/// A whole number: `1000000`, `1_000_000`, `1e6`, `2.5e6` or `10**6`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let digits = text.trim().replace('_', "");
    let value = match digits.split_once("**") {
        Some((base, power)) => power_of(base, power),
        None => scientific(&digits),
    };
    value.ok_or_else(|| "expected a whole number below 2**64, such as 5000, 1e6 or 10**6".into())
}

/// A [`count`] of at least 1.
pub(crate) fn positive(text: &str) -> Result<u64, String> {
    Some(count(text)?).filter(|&n| n > 0).ok_or_else(|| "expected at least 1".into())
}

fn power_of(base: &str, power: &str) -> Option<u64> {
    base.trim().parse::<u64>().ok()?.checked_pow(power.trim().parse().ok()?)
}

fn scientific(text: &str) -> Option<u64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
}

/// A time: seconds, or a number with `ms`, `s`, `m` or `h`.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let units = [("", 1.0), ("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
    quantity(text, &units)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a time, such as 30, 1.5s, 500ms, 10m or 2h".into())
}

/// A size: bytes, or a number with a decimal unit (`MB`, `G`) or a binary one (`MiB`).
pub(crate) fn bytes(text: &str) -> Result<u64, String> {
    let mut units = vec![(String::new(), 1.0), ("b".into(), 1.0)];
    for (prefix, power) in ["k", "m", "g", "t"].into_iter().zip(1..) {
        units.push((prefix.into(), 1000f64.powi(power)));
        units.push((format!("{prefix}b"), 1000f64.powi(power)));
        units.push((format!("{prefix}ib"), 1024f64.powi(power)));
    }
    quantity(text, &units)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected a size, such as 500MB, 2GB or 1GiB".into())
}

fn quantity(text: &str, units: &[(impl AsRef<str>, f64)]) -> Option<f64> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let (_, scale) = units.iter().find(|(name, _)| name.as_ref().eq_ignore_ascii_case(unit))?;
    let number = count(number).map_or_else(|_| number.trim().parse().ok(), |n| Some(n as f64))?;
    (number >= 0.0).then_some(number * scale)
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
        for text in ["", "-1", "1.5", "1e-3", "2**64", "1e20", "ten", "e5"] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_and_sizes_take_units() {
        assert_eq!(duration("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(duration("2m"), Ok(Duration::from_secs(120)));
        assert_eq!(bytes("1.5 GB"), Ok(1_500_000_000));
        assert_eq!(bytes("2MiB"), Ok(2 << 20));
        assert_eq!(bytes("1e9"), Ok(1_000_000_000));
        assert!(duration("-1").is_err() && duration("nan").is_err() && bytes("3 cows").is_err());
    }
}
