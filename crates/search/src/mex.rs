//! The minimum excludant.

/// The least number that is not among `values`.
pub fn mex(values: &[u64]) -> u64 {
    if values.len() < 64 {
        let seen = values.iter().filter(|&&v| v < 64).fold(0u64, |seen, v| seen | 1 << v);
        return seen.trailing_ones().into();
    }
    let mut seen = vec![false; values.len()];
    for &value in values.iter().filter(|&&v| v < values.len() as u64) {
        seen[value as usize] = true;
    }
    seen.iter().take_while(|&&seen| seen).count() as u64
}
