//! A region of the profiles that have one support, with bounds on each action's advantage in it.
//!
//! Each player's strategies in it form a simplex. An advantage is linear in each player's strategy, so
//! it lies between the least and the greatest of its values where all players are at corners.

use super::slopes::Normalised;

/// A value further from 0 than this has its sign, whatever was rounded.
pub(super) const MARGIN: f64 = 1e-12;

#[derive(Clone)]
pub(super) struct Cell {
    /// For each player, the corners of their simplex, each with a probability for each supported action.
    corners: Vec<Vec<Vec<f64>>>,
    /// How much more an action earns than the first of its player's support, at each choice of corners,
    /// with the last player's changing fastest. First come the other supported actions, then the rest.
    advantages: Vec<Vec<f64>>,
    /// How many are of supported actions, and so must be 0.
    equations: usize,
}

impl Cell {
    /// All the profiles in which each player plays only their `supports`.
    pub(super) fn whole(game: &Normalised<'_>, supports: &[Vec<usize>]) -> Self {
        let corners = supports.iter().map(|support| {
            let corner = |own| (0..support.len()).map(|action| f64::from(action == own)).collect();
            (0..support.len()).map(corner).collect()
        });
        let advantage = |(player, action): (usize, usize)| {
            Vec::from_iter((0..supports.iter().map(Vec::len).product()).map(|mut choice: usize| {
                let mut actions = vec![0; supports.len()];
                for (taken, support) in actions.iter_mut().zip(supports).rev() {
                    (*taken, choice) = (support[choice % support.len()], choice / support.len());
                }
                let [own, first] = [action, supports[player][0]].map(|action| {
                    actions[player] = action;
                    game.payoff(player, &actions)
                });
                own - first
            }))
        };
        let all = game
            .places()
            .iter()
            .enumerate()
            .flat_map(|(player, place)| (0..place.len()).map(move |action| (player, action)));
        let others = all.filter(|&(player, action)| action != supports[player][0]);
        let (inside, outside): (Vec<_>, Vec<_>) =
            others.partition(|(player, action)| supports[*player].contains(action));
        Self {
            corners: corners.collect(),
            equations: inside.len(),
            advantages: inside.into_iter().chain(outside).map(advantage).collect(),
        }
    }

    /// About the steps of looking at it.
    pub(super) fn steps(&self) -> u64 {
        (3000 + self.advantages[0].len() * (self.advantages.len() + self.equations.pow(2))) as u64
    }

    /// Whether some supported action is nowhere as good as another, or some other one is always better.
    pub(super) fn has_wrong_sign(&self) -> bool {
        self.advantages.iter().enumerate().any(|(place, values)| {
            values.iter().all(|&value| value > MARGIN)
                || place < self.equations && values.iter().all(|&value| value < -MARGIN)
        })
    }

    /// Whether the sum of the equations with these `weights` is nowhere 0.
    pub(super) fn excludes(&self, weights: &[f64]) -> bool {
        let margin = MARGIN * weights.iter().map(|weight| weight.abs()).sum::<f64>();
        let sum = |choice: usize| {
            self.advantages
                .iter()
                .zip(weights)
                .map(|(values, weight)| values[choice] * weight)
                .sum::<f64>()
        };
        let sign = sum(0).signum();
        (0..self.advantages[0].len()).all(|choice| sign * sum(choice) > margin)
    }

    /// The probability of each supported action at its centre, player by player.
    pub(super) fn centre(&self) -> Vec<f64> {
        let mean = |corners: &Vec<Vec<f64>>, action: usize| {
            corners.iter().map(|corner| corner[action]).sum::<f64>() / corners.len() as f64
        };
        self.corners
            .iter()
            .flat_map(|corners| (0..corners.len()).map(move |action| mean(corners, action)))
            .collect()
    }

    /// The most by which a probability in it differs from that in `point`, which is laid out as its centre is.
    pub(super) fn reach_from(&self, mut point: &[f64]) -> f64 {
        self.corners.iter().fold(0.0, |most, corners| {
            let own = point.split_off(..corners.len()).expect("it has each player's");
            corners.iter().map(|corner| distance(corner, own)).fold(most, f64::max)
        })
    }

    /// The two cells into which the middle of its longest edge cuts it.
    pub(super) fn halves(self) -> [Self; 2] {
        let edges = self.corners.iter().enumerate().flat_map(|(player, corners)| {
            (0..corners.len()).flat_map(move |a| (0..a).map(move |b| (player, a, b)))
        });
        let length = |&(player, a, b): &(usize, usize, usize)| {
            self.corners[player][a]
                .iter()
                .zip(&self.corners[player][b])
                .map(|(p, q)| (p - q).powi(2))
                .sum::<f64>()
        };
        let (player, a, b) =
            edges.max_by(|x, y| length(x).total_cmp(&length(y))).expect("somebody mixes");
        [self.clone().halved(player, a, b), self.halved(player, b, a)]
    }

    /// With the corner `moved` of `player` halfway to the one that is `kept`.
    fn halved(mut self, player: usize, moved: usize, kept: usize) -> Self {
        let (stride, count): (usize, _) =
            (self.corners[player + 1..].iter().map(Vec::len).product(), self.corners[player].len());
        let [corner, other] =
            self.corners[player].get_disjoint_mut([moved, kept]).expect("they differ");
        corner.iter_mut().zip(&*other).for_each(|(p, q)| *p = (*p + q) / 2.0);
        for block in self.advantages.iter_mut().flat_map(|values| values.chunks_mut(stride * count))
        {
            (0..stride).for_each(|at| {
                block[moved * stride + at] =
                    (block[moved * stride + at] + block[kept * stride + at]) / 2.0
            });
        }
        self
    }
}

/// The most by which two lists differ.
pub(super) fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(p, q)| (p - q).abs()).fold(0.0, f64::max)
}
