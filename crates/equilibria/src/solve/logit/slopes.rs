//! What each action earns against a mixed profile, and how that changes with each probability.

use std::ops::Range;

use faer::Mat;

use crate::game::Table;
use crate::solve::kernels::bounds;

/// A table in which each player's payoffs are taken to run from 0 to 1, so no unit matters.
pub(super) struct Normalised<'a> {
    table: &'a Table,
    /// Where each player's actions lie in a profile.
    places: Vec<Range<usize>>,
    /// Each player's least payoff, and the range.
    units: Vec<(f64, f64)>,
}

pub(super) struct Slopes {
    pub(super) earnings: Vec<f64>,
    /// The derivative of action a's earnings in action b's probability, at (a, b).
    pub(super) slopes: Mat<f64>,
}

impl<'a> Normalised<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        let next = |end: &mut usize, count| Some(std::mem::replace(end, *end + count)..*end);
        let places: Vec<_> = table.actions().iter().scan(0, next).collect();
        let unit = |(least, most): (f64, f64)| (least, (most - least).max(f64::MIN_POSITIVE));
        let units = (0..places.len()).map(|player| unit(bounds(table.payoffs(player).floats())));
        Self { table, units: units.collect(), places }
    }

    pub(super) fn places(&self) -> &[Range<usize>] {
        &self.places
    }

    /// What `player` gets when each player takes one of these `actions`, counted from 0.
    pub(super) fn payoff(&self, player: usize, actions: &[usize]) -> f64 {
        let profile = actions
            .iter()
            .zip(&self.places)
            .fold(0, |at, (action, place)| at * place.len() + action);
        let (least, range) = self.units[player];
        (self.table.payoffs(player).floats()[profile] - least) / range
    }

    /// The number of all players' actions.
    pub(super) fn size(&self) -> usize {
        self.places.last().map_or(0, |place| place.end)
    }

    /// The earnings and their slopes at the profile `p`, in one pass over the table.
    pub(super) fn slopes(&self, p: &[f64]) -> Slopes {
        let players = self.places.len();
        let (mut earnings, mut slopes) = (vec![0.0; p.len()], Mat::zeros(p.len(), p.len()));
        let mut taken: Vec<usize> = self.places.iter().map(|place| place.start).collect();
        let (mut later, mut payoffs) = (vec![1.0; players + 1], vec![0.0; players]);
        for profile in 0..self.table.profiles() {
            for (i, (least, range)) in self.units.iter().enumerate().rev() {
                later[i] = later[i + 1] * p[taken[i]];
                payoffs[i] = (self.table.payoffs(i).floats()[profile] - least) / range;
            }
            // The chance of the others' actions is built from those before, between and after.
            let mut before = 1.0;
            for (i, &a) in taken.iter().enumerate() {
                earnings[a] += payoffs[i] * before * later[i + 1];
                let mut between = before;
                for (j, &b) in taken.iter().enumerate().skip(i + 1) {
                    let chance = between * later[j + 1];
                    slopes[(a, b)] += payoffs[i] * chance;
                    slopes[(b, a)] += payoffs[j] * chance;
                    between *= p[b];
                }
                before *= p[a];
            }
            for (action, place) in taken.iter_mut().zip(&self.places).rev() {
                *action = if *action + 1 == place.end { place.start } else { *action + 1 };
                if *action != place.start {
                    break;
                }
            }
        }
        Slopes { earnings, slopes }
    }

    /// The gap of the profile `p`, given the `earnings` there.
    pub(super) fn gap(&self, p: &[f64], earnings: &[f64]) -> f64 {
        let regret = |place: &Range<usize>| {
            let best = bounds(&earnings[place.clone()]).1;
            place.clone().map(|a| p[a] * (best - earnings[a])).sum::<f64>()
        };
        self.places.iter().map(regret).sum()
    }
}
