//! From a logit equilibrium to the Nash equilibrium that it tends to.

use faer::Mat;
use outplay_base::{Budget, Error};

use super::slopes::{Normalised, Slopes};
use crate::solve::equations::{Equations, normalise};
use crate::solve::kernels::bounds;

/// The most steps of Newton's method.
const STEPS: usize = 40;

/// The best profile that Newton's method finds from `p`, a logit equilibrium, after
/// its gap.
///
/// An equilibrium has min(probability, shortfall) = 0 for every action. Whichever is smaller is
/// driven to 0, so the supports may still change from step to step. The steps are damped least
/// squares, since in a degenerate game the equations are singular.
pub(super) fn limit(
    game: &Normalised<'_>,
    p: &[f64],
    budget: &Budget,
) -> Result<(f64, Vec<f64>), Error> {
    let (size, mut p) = (game.size(), p.to_vec());
    let mut best = (f64::INFINITY, p.clone());
    let mut last_gap = f64::INFINITY;
    for step in 0..STEPS {
        budget.check()?;
        game.places().iter().for_each(|place| normalise(&mut p[place.clone()]));
        let Slopes { earnings, slopes } = game.slopes(&p);
        let gap = game.gap(&p, &earnings);
        if gap < best.0 {
            best = (gap, p.clone());
        }
        if !(step < 3 && gap > 0.0 || gap < 0.7 * last_gap) {
            break;
        }
        last_gap = gap;
        let (mut jacobian, mut residuals) = (Mat::zeros(size, size), Mat::zeros(size, 1));
        let mut dropped = Vec::new();
        for place in game.places() {
            let most = bounds(&earnings[place.clone()]).1;
            let merit = |a: usize| p[a] - (most - earnings[a]);
            let lead = place.clone().max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap_or(0);
            for a in place.clone() {
                jacobian[(lead, a)] = 1.0;
                if a != lead && merit(a) <= 0.0 {
                    (jacobian[(a, a)], residuals[(a, 0)]) = (1.0, p[a]);
                    dropped.push(a);
                } else if a != lead {
                    (0..size).for_each(|b| jacobian[(a, b)] = slopes[(a, b)] - slopes[(lead, b)]);
                    residuals[(a, 0)] = earnings[a] - earnings[lead];
                }
            }
        }
        let mut normal = jacobian.transpose() * &jacobian;
        (0..size).for_each(|a| normal[(a, a)] += 1e-13 + residuals.squared_norm_l2());
        let descent = jacobian.transpose() * &residuals;
        let change = Equations::new(normal).solve_once(descent.col_as_slice(0).to_vec(), false);
        p.iter_mut().zip(change).for_each(|(p, change)| *p -= change);
        dropped.into_iter().for_each(|a| p[a] = 0.0);
    }
    Ok(best)
}
