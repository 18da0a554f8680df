//! The basis of a pure profile, whose tableau can be written down without pivoting.

use super::saddle::{Action, Mixes, Saddle, greatest};

/// One action in each block of each side, its *lead*. A lead's probability is what the rest of its
/// block leaves, and shortfalls are measured from what it earns.
pub(super) struct Leads<'a> {
    game: &'a Saddle<'a>,
    leads: [Vec<usize>; 2],
}

impl<'a> Leads<'a> {
    /// The likeliest actions under the scaled `weights`.
    pub(super) fn likeliest(game: &'a Saddle<'a>, weights: &Mixes) -> Self {
        let chances = game.rescaled(weights, |weight, scale| weight * scale);
        let lead = |side: usize| {
            game.blocks[side].iter().map(|block| greatest(&chances[side], block.clone())).collect()
        };
        Self { game, leads: [0, 1].map(lead) }
    }

    /// The actions along each axis of the tableau. The k-th leads have changed places.
    pub(super) fn actions(&self) -> [Vec<Action>; 2] {
        let mut actions: [Vec<Action>; 2] =
            [0, 1].map(|side| (0..self.game.size(side)).map(|action| (side, action)).collect());
        for (&i, &j) in self.leads[0].iter().zip(&self.leads[1]) {
            (actions[0][i], actions[1][j]) = ((1, j), (0, i));
        }
        actions
    }

    /// The level of an action that lies along `axis`: a lead's weight, or another's shortfall.
    pub(super) fn level(&self, axis: usize, (side, action): Action) -> f64 {
        let scale = self.game.scales[side][action];
        if side != axis {
            return 1.0 / scale;
        }
        let earned = |own: usize| -> f64 {
            let against =
                |&other| if side == 0 { self.entry(own, other) } else { -self.entry(other, own) };
            self.leads[1 - side].iter().map(against).sum()
        };
        (earned(self.leads[side][self.game.block_of(side, action)]) - earned(action)) * scale
    }

    /// Row `i` of the tableau. A row's shortfall changes with a column's weight by the second
    /// difference of the matrix between those two and their leads.
    pub(super) fn write_row(&self, i: usize, line: &mut [f64]) {
        let (game, block) = (self.game, self.game.block_of(0, i));
        let ([row_scales, scales], lead, partner) =
            (&game.scales, self.leads[0][block], self.leads[1][block]);
        if i == lead {
            line.fill(0.0);
            game.blocks[1][block].clone().for_each(|j| line[j] = -scales[j] / scales[partner]);
            line[partner] = 0.0;
            return;
        }
        for (columns, &j) in game.blocks[1].iter().zip(&self.leads[1]) {
            let base = self.entry(lead, j) - self.entry(i, j);
            let [ours, leading] = [i, lead].map(|row| &game.matrix.row(row)[columns.clone()]);
            let cells = line[columns.clone()].iter_mut().zip(&scales[columns.clone()]);
            for ((cell, scale), (&ours, &leading)) in cells.zip(ours.iter().zip(leading)) {
                *cell = (game.centred(leading) - game.centred(ours) - base) * row_scales[i] * scale;
            }
        }
        line[partner] = row_scales[i] / row_scales[lead];
    }

    fn entry(&self, i: usize, j: usize) -> f64 {
        self.game.centred(self.game.matrix[(i, j)])
    }
}
