//! A bimatrix game in a standard form, which forgets the unit of payoffs and the order of actions.

use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::dictionary::Dictionary;
use super::vertices::Vertex;
use crate::game::Matrix;

/// A game with the same equilibria as the one given, in the least positive integers.
pub(super) struct IntegerGame {
    /// What a player gets, by its own action and then the other's, as the given game numbers them.
    payoffs: [Vec<Vec<IBig>>; 2],
    /// Each player's actions that survive strict dominance, in their standard order.
    kept: [Vec<usize>; 2],
}

impl IntegerGame {
    /// The game of `a` and `b`, which is zero-sum if there is no `b`.
    pub(super) fn new(a: &Matrix, b: Option<&Matrix>) -> Self {
        let (m, n) = a.shape();
        let theirs = |j, i| b.map_or_else(|| -a.exact(i, j), |b| b.exact(i, j));
        let payoffs = [least_integers(m, n, |i, j| a.exact(i, j)), least_integers(n, m, theirs)];
        let mut game = Self { payoffs, kept: [(0..m).collect(), (0..n).collect()] };
        while game.drop_dominated(0) | game.drop_dominated(1) {}
        game.sort_actions();
        game
    }

    pub(super) fn actions(&self) -> [usize; 2] {
        [self.kept[0].len(), self.kept[1].len()]
    }

    /// What `player` gets from its `own` action against the `other`, both counted among the kept.
    fn payoff(&self, player: usize, own: usize, other: usize) -> &IBig {
        &self.payoffs[player][self.kept[player][own]][self.kept[1 - player][other]]
    }

    /// The length of the longest payoff.
    pub(super) fn bits(&self) -> usize {
        self.payoffs.iter().flatten().flatten().map(BitTest::bit_len).max().unwrap_or(0)
    }

    /// Whether one player's gain is the other's loss, each in its own unit.
    pub(super) fn is_constant_sum(&self) -> bool {
        let [m, n] = self.actions();
        let sum = |i, j| self.payoff(0, i, j) + self.payoff(1, j, i);
        (0..m).all(|i| (0..n).all(|j| sum(i, j) == sum(0, 0)))
    }

    /// P and Q at their origins. The rows have the first labels, and the columns the rest.
    pub(super) fn polytopes(&self) -> [Dictionary; 2] {
        let [m, n] = self.actions();
        [
            Dictionary::new(m..m + n, 0..m, |j, i| self.payoff(1, j, i).clone()),
            Dictionary::new(0..m, m..m + n, |i, j| self.payoff(0, i, j).clone()),
        ]
    }

    /// The strategy in the given game that a `vertex` of the polytope of `player` stands for.
    pub(super) fn strategy(&self, player: usize, vertex: &Vertex) -> Vec<RBig> {
        let total: IBig = vertex.support.iter().map(|(_, weight)| weight).sum();
        let mut strategy = vec![RBig::ZERO; self.payoffs[player].len()];
        for (action, weight) in &vertex.support {
            strategy[self.kept[player][*action]] =
                RBig::from_parts_signed(weight.clone(), total.clone());
        }
        strategy
    }

    /// Drops the actions that another beats against every reply, as no equilibrium plays them.
    fn drop_dominated(&mut self, player: usize) -> bool {
        let payoffs = &self.payoffs[player];
        let (own, others) = (&self.kept[player], &self.kept[1 - player]);
        let beats = |a: usize, b: usize| others.iter().all(|&k| payoffs[a][k] > payoffs[b][k]);
        let left: Vec<usize> =
            own.iter().copied().filter(|&b| !own.iter().any(|&a| beats(a, b))).collect();
        let dropped = left.len() < own.len();
        self.kept[player] = left;
        dropped
    }

    /// Orders the actions by their payoffs alone, by colour refinement: an action's next colour is
    /// its rank by its last one and by what it pays against each colour. Once that stops telling
    /// actions apart, one of those that are still alike is set apart by hand.
    fn sort_actions(&mut self) {
        let mut colours = self.actions().map(|count| vec![0; count]);
        loop {
            let refined = [0, 1].map(|player| {
                let against = |own: usize| {
                    let cell = |(other, colour): (usize, &usize)| {
                        (
                            *colour,
                            self.payoff(player, own, other),
                            self.payoff(1 - player, other, own),
                        )
                    };
                    let mut cells: Vec<_> =
                        colours[1 - player].iter().enumerate().map(cell).collect();
                    cells.sort_unstable();
                    (colours[player][own], cells)
                };
                ranks(&(0..colours[player].len()).map(against).collect::<Vec<_>>())
            });
            if refined != colours {
                colours = refined;
            } else if !colours.iter_mut().any(|colours| set_one_apart(colours)) {
                break;
            }
        }
        for (kept, colours) in self.kept.iter_mut().zip(colours) {
            let unsorted = kept.clone();
            colours.into_iter().zip(unsorted).for_each(|(place, action)| kept[place] = action);
        }
    }
}

/// For each of `keys`, how many are less.
fn ranks<K: Ord>(keys: &[K]) -> Vec<usize> {
    let mut sorted: Vec<&K> = keys.iter().collect();
    sorted.sort_unstable();
    keys.iter().map(|key| sorted.partition_point(|&other| other < key)).collect()
}

/// Breaks the lowest tie among `ranks` in favour of its first holder, if there is a tie.
fn set_one_apart(ranks: &mut [usize]) -> bool {
    let mut sorted = ranks.to_vec();
    sorted.sort_unstable();
    let Some(&[tied, _]) = sorted.windows(2).find(|pair| pair[0] == pair[1]) else { return false };
    ranks.iter_mut().filter(|rank| **rank == tied).skip(1).for_each(|rank| *rank += 1);
    true
}

/// The payoffs shifted and scaled to be integers from 1, with no common factor in their differences.
fn least_integers(
    rows: usize,
    cols: usize,
    payoff: impl Fn(usize, usize) -> RBig,
) -> Vec<Vec<IBig>> {
    let payoffs: Vec<RBig> = (0..rows * cols).map(|at| payoff(at / cols, at % cols)).collect();
    let multiple =
        payoffs.iter().map(RBig::denominator).fold(UBig::ONE, |lcm, d| d / (&lcm).gcd(d) * lcm);
    let whole: Vec<IBig> =
        payoffs.iter().map(|p| p.numerator() * (&multiple / p.denominator())).collect();
    let least = whole.iter().min().expect("a matrix has an entry");
    let above: Vec<UBig> = whole.iter().map(|payoff| (payoff - least).unsigned_abs()).collect();
    let unit = above.iter().filter(|n| !n.is_zero()).cloned().reduce(Gcd::gcd).unwrap_or(UBig::ONE);
    above.chunks(cols).map(|row| row.iter().map(|n| IBig::from(n / &unit) + 1).collect()).collect()
}
