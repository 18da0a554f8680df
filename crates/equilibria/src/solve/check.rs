//! How far a user's own profile is from equilibrium.

use dashu_ratio::RBig;
use outplay_base::Budget;

use super::Assessment;
use super::assess::{exactly, is_exact, roughly};
use super::centre::Centred;
use crate::Error;
use crate::game::{Numbers, Payoffs};
use crate::smooth::Profiles;

/// Assesses `strategies`. Probabilities that miss a sum of 1 only by rounding are rescaled.
pub fn check(
    payoffs: &Payoffs,
    strategies: &[Numbers],
    budget: &Budget,
) -> Result<Assessment, Error> {
    let Some(centred) = Centred::of(payoffs, budget)? else { return assess(payoffs, strategies) };
    let mut found = assess(&centred.payoffs, strategies)?;
    centred.restore(&mut found.profile);
    Ok(found)
}

fn assess(payoffs: &Payoffs, strategies: &[Numbers]) -> Result<Assessment, Error> {
    let profiles = Profiles::of(payoffs).map_err(Error::input)?;
    let floats: Vec<Vec<f64>> = strategies.iter().map(|mix| mix.floats().to_vec()).collect();
    let admitted = profiles.admit(&floats).map_err(Error::input)?;
    let fractions = |mix: &Numbers| {
        let mix: Vec<RBig> = (0..mix.floats().len()).map(|action| mix.exact(action)).collect();
        mix.iter().fold(RBig::ZERO, |sum, p| sum + p).is_one().then_some(mix)
    };
    let exact =
        is_exact(payoffs).then(|| strategies.iter().map(fractions).collect::<Option<Vec<_>>>());
    Ok(match exact.flatten() {
        Some(profile) => exactly(payoffs, &profile),
        None => roughly(payoffs, &profiles.split(&admitted)),
    })
}
