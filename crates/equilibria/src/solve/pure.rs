//! The equilibria in which nobody mixes.

use std::cmp::Ordering;

use outplay_base::{Budget, Error};

use super::Profile;
use crate::game::Table;

/// Every pure equilibrium of `table`. Payoffs are compared exactly.
pub(super) fn equilibria(table: &Table, budget: &Budget) -> Result<Vec<Profile>, Error> {
    let mut stable = vec![true; table.profiles()];
    for (player, &actions) in table.actions().iter().enumerate() {
        let (payoffs, stride) = (table.payoffs(player), table.stride(player));
        for first in (0..table.profiles()).filter(|at| at / stride % actions == 0) {
            let line = (0..actions).map(|action| first + action * stride);
            let best = line.clone().max_by(|&a, &b| payoffs.compare(a, b)).unwrap_or(first);
            line.for_each(|at| stable[at] &= payoffs.compare(at, best) == Ordering::Equal);
        }
        budget.check()?;
    }
    let found: Vec<usize> = (0..table.profiles()).filter(|&at| stable[at]).collect();
    let each = 64 * table.actions().iter().map(|actions| actions + 3).sum::<usize>();
    budget.reserve("the list of equilibria", (found.len() as u64).saturating_mul(each as u64))?;
    found.into_iter().map(|at| budget.check().map(|()| profile(table, at))).collect()
}

fn profile(table: &Table, at: usize) -> Profile {
    let players = table.actions().iter().enumerate();
    let only = |(player, &actions): (usize, &usize)| {
        (0..actions)
            .map(|action| f64::from(action == at / table.stride(player) % actions))
            .collect()
    };
    let strategies: Vec<Vec<f64>> = players.map(only).collect();
    let lists = || (0..strategies.len()).map(|player| table.payoffs(player));
    Profile {
        payoffs: lists().map(|list| list.floats()[at]).collect(),
        gap: 0.0,
        exact: Some(
            strategies.iter().map(|mix| mix.iter().map(f64::to_string).collect()).collect(),
        ),
        exact_payoffs: Some(lists().map(|list| list.exact(at).to_string()).collect()),
        strategies,
        ..Profile::default()
    }
}
