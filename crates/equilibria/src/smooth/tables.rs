//! The gradients of games given by their payoffs: what each action earns against the others' mix.

use super::product::{Encounter, add_scaled, dot};
use super::{SmoothGame, StrategySet};
use crate::game::{Matrix, Payoffs, Polymatrix, Table};

impl SmoothGame for Payoffs {
    fn stored_payoffs(&self) -> Option<&Payoffs> {
        Some(self)
    }

    fn strategy_sets(&self) -> Vec<StrategySet> {
        match self {
            Self::Continuous(game) => game.strategy_sets(),
            Self::Tree(tree) => tree.sets.iter().cloned().map(StrategySet::Tree).collect(),
            _ => self.actions().into_iter().map(StrategySet::Simplex).collect(),
        }
    }

    fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
        gradients.fill(0.0);
        match self {
            Self::ZeroSum(a) => {
                let ((x, y), (gain, loss)) =
                    (profile.split_at(a.rows()), gradients.split_at_mut(a.rows()));
                Encounter { matrix: a.as_slice(), x, y, gain, loss }.settle();
            }
            Self::Bimatrix(a, b) => bimatrix(a, b, profile, gradients),
            Self::Polymatrix(game) => polymatrix(game, profile, gradients),
            Self::Table(game) => table(game, profile, gradients),
            Self::Continuous(game) => game.gradients(profile, gradients),
            Self::Tree(tree) => tree.gradients(profile, gradients),
        }
    }
}

fn bimatrix(a: &Matrix, b: &Matrix, profile: &[f64], gradients: &mut [f64]) {
    let ((x, y), (rows, columns)) = (profile.split_at(a.rows()), gradients.split_at_mut(a.rows()));
    for (row, gradient) in rows.iter_mut().enumerate() {
        *gradient = dot(a.row(row), y);
        add_scaled(columns, x[row], b.row(row));
    }
}

fn polymatrix(game: &Polymatrix, profile: &[f64], gradients: &mut [f64]) {
    for edge in game.edges() {
        let places = edge.players.map(|player| game.place(player));
        let (x, y) = (&profile[places[0].clone()], &profile[places[1].clone()]);
        let [gain, loss] = gradients.get_disjoint_mut(places).expect("an edge has two players");
        Encounter { matrix: edge.matrix.as_slice(), x, y, gain, loss }.settle();
    }
}

/// Goes through the table a row at a time; along a row only the last player's action changes.
fn table(game: &Table, profile: &[f64], gradients: &mut [f64]) {
    let (&length, earlier) = game.actions().split_last().expect("a game has a player");
    let last = profile.len() - length;
    for row in 0..game.profiles() / length {
        // Each earlier player, with the place in the profile of the action they take in this row.
        let taken = || {
            earlier.iter().enumerate().rev().scan((row, last), |(rest, end), (player, &actions)| {
                *end -= actions;
                let place = *end + *rest % actions;
                *rest /= actions;
                Some((player, place))
            })
        };
        let chance_without = |player: usize| -> f64 {
            taken().filter(|&(other, _)| other != player).map(|(_, at)| profile[at]).product()
        };
        let payoffs = |player: usize| &game.payoffs(player).floats()[row * length..][..length];
        for (player, place) in taken() {
            gradients[place] += chance_without(player) * dot(payoffs(player), &profile[last..]);
        }
        add_scaled(&mut gradients[last..], chance_without(earlier.len()), payoffs(earlier.len()));
    }
}
