//! The mixes that a basis stands for, solved afresh from the game.

use faer::Mat;
use outplay_base::{Budget, Error};

use super::saddle::{Mixes, Saddle, power_of_two};
use crate::solve::equations::Equations;

/// The mixes on `supports` that make each side indifferent within each of its blocks.
///
/// With B the matrix on the supports and E marking the blocks, the equations are B y = E v and
/// Eᵀy = 1. Those for x are their transpose, so one factorisation serves both.
pub(super) fn solve(
    game: &Saddle<'_>,
    supports: &[Vec<usize>; 2],
    budget: &Budget,
) -> Result<Mixes, Error> {
    let mut supports = supports.clone();
    supports.iter_mut().for_each(|support| support.sort_unstable());
    let (played, blocks) = (supports[0].len(), game.blocks[0].len());
    let size = played + blocks;
    let _claim = budget.reserve("the basis", 32 * (size * size) as u64)?;
    let scales = [0, 1].map(|side| {
        supports[side]
            .iter()
            .map(|&action| power_of_two(game.scales[side][action]))
            .collect::<Vec<_>>()
    });
    let block_of = |side: usize, k: usize| played + game.block_of(side, supports[side][k]);
    // It is filled by rows of the game, so its own system is the row player's.
    let mut system = Mat::zeros(size, size);
    for (k, &i) in supports[0].iter().enumerate() {
        let (row, column) = (game.matrix.row(i), system.col_as_slice_mut(k));
        for ((entry, &j), scale) in column.iter_mut().zip(&supports[1]).zip(&scales[1]) {
            *entry = game.centred(row[j]) * scales[0][k] * scale;
        }
        column[block_of(0, k)] = scales[0][k];
        system[(k, block_of(1, k))] = scales[1][k];
    }
    let equations = Equations::new(system);
    let target: Vec<f64> = (0..size).map(|k| f64::from(k >= played)).collect();
    Ok(game.normalised([0, 1].map(|side| {
        let mut mix = vec![0.0; game.size(side)];
        let weights = equations.solve(&target, side == 1);
        for ((&action, weight), scale) in supports[side].iter().zip(weights).zip(&scales[side]) {
            mix[action] = weight * scale;
        }
        mix
    })))
}
