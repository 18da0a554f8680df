//! How far a user's own profile is from equilibrium.

use outplay_base::Budget;

use super::Assessment;
use super::assess::{are_distributions, exactly, is_exact, roughly};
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
    let fractions =
        |mix: &Numbers| (0..mix.floats().len()).map(|action| mix.exact(action)).collect();
    let exact = is_exact(payoffs).then(|| Vec::from_iter(strategies.iter().map(fractions)));
    Ok(match exact.filter(|profile| are_distributions(payoffs, profile)) {
        Some(profile) => exactly(payoffs, &profile),
        None => roughly(payoffs, &profiles.split(&admitted)),
    })
}
