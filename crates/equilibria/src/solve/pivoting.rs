//! One equilibrium of a large general-sum game, by Lemke-Howson in floating point.
//!
//! Each action starts a path of its own, and their lengths vary enormously. So paths are cut short
//! and others tried, with an allowance that grows. A tiny random perturbation breaks ties. The
//! basis at the end of a path is solved afresh without it, and accepted only by its gap.

use faer::Mat;
use fastrand::Rng;
use outplay_base::{Budget, Error, Meter};

use super::equations::{Equations, normalise};
use super::kernels::{bounds, larger};
use super::tableau::{Tableau, first_to_vanish, follow_pivot};
use crate::game::Matrix;

/// The most that a player may gain by deviating, as a share of the range of its payoffs.
const TOLERANCE: f64 = 1e-10;

/// An entry under this share of the largest in its column is taken for 0.
const NOISE: f64 = 1e-11;

/// The allowance of pivots is a multiple of this.
const SHORTEST: usize = 64;

/// An equilibrium of the game of `a` and `b`, and how it was found.
pub(super) fn equilibrium(
    a: &Matrix,
    b: &Matrix,
    budget: &Budget,
) -> Result<([Vec<f64>; 2], &'static str), Error> {
    let sizes = [a.rows(), a.cols()];
    if let Some(cell) = pure(a, b) {
        let only = |side: usize| (0..sizes[side]).map(|k| f64::from(k == cell[side])).collect();
        return Ok(([0, 1].map(only), "every pure profile tried"));
    }
    let mut polytopes = [Polytope::new(0, b, budget)?, Polytope::new(1, a, budget)?];
    let mut rng = Rng::with_seed(0);
    // A pivot updates eight entries a step.
    let mut pivots = budget.meter("pivots", 500 + a.as_slice().len() as u64 / 8);
    let mut attempt = 0usize;
    loop {
        attempt += 1;
        // Like Luby's sequence, this gives equal time to each scale of path.
        let allowance = SHORTEST << attempt.trailing_zeros();
        let side = rng.u64(..2) as usize;
        let dropped = (side, rng.u64(..sizes[side] as u64) as usize);
        let blur = 10f64.powi(-rng.i32(9..=12));
        polytopes.iter_mut().for_each(|polytope| polytope.reset(blur, &mut rng));
        if follow(&mut polytopes, dropped, allowance, &mut pivots)? {
            let [p, q] = &polytopes;
            let (rows, columns) = (p.support(), q.support());
            let (x, y) = (p.solve(&rows, &columns), q.solve(&columns, &rows));
            if p.regret(&x, &y) <= TOLERANCE && q.regret(&y, &x) <= TOLERANCE {
                return Ok(([x, y], "Lemke-Howson in floating point"));
            }
        }
    }
}

/// The first cell in which each action is a best response to the other.
fn pure(a: &Matrix, b: &Matrix) -> Option<[usize; 2]> {
    let mut best = a.row(0).to_vec();
    for row in a.as_slice().chunks(a.cols()) {
        best.iter_mut().zip(row).for_each(|(best, &entry)| *best = larger(*best, entry));
    }
    (0..a.rows()).find_map(|i| {
        let most = bounds(b.row(i)).1;
        (0..a.cols()).find(|&j| b[(i, j)] == most && a[(i, j)] == best[j]).map(|j| [i, j])
    })
}

/// Follows the path that lacks the label `dropped`, and tells whether it ended in time.
fn follow(
    polytopes: &mut [Polytope<'_>; 2],
    dropped: Label,
    allowance: usize,
    pivots: &mut Meter,
) -> Result<bool, Error> {
    let mut entering = dropped;
    for turn in 0..allowance {
        pivots.tick(1)?;
        match polytopes[(dropped.0 + turn) % 2].enter(entering) {
            Some(leaving) if leaving != dropped => entering = leaving,
            end => return Ok(end.is_some()),
        }
    }
    Ok(false)
}

/// A player, and one of its actions.
type Label = (usize, usize);

/// One player's weights z ≥ 0, against which none of the other's actions earns more than 1.
struct Polytope<'a> {
    player: usize,
    /// The other player's payoffs.
    payoffs: &'a Matrix,
    least: f64,
    range: f64,
    tableau: Tableau,
    levels: Vec<f64>,
    basic: Vec<Label>,
    cobasic: Vec<Label>,
}

impl<'a> Polytope<'a> {
    fn new(player: usize, payoffs: &'a Matrix, budget: &Budget) -> Result<Self, Error> {
        let (least, most) = bounds(payoffs.as_slice());
        let sizes = [payoffs.rows(), payoffs.cols()];
        Ok(Self {
            player,
            payoffs,
            least,
            range: (most - least).max(f64::MIN_POSITIVE),
            tableau: Tableau::new(sizes[1 - player], sizes[player], budget)?,
            levels: vec![0.0; sizes[1 - player]],
            basic: vec![(0, 0); sizes[1 - player]],
            cobasic: vec![(0, 0); sizes[player]],
        })
    }

    /// What the other's `reply` earns against the player's `action`, rescaled to lie from 1 to 2.
    fn reader(&self) -> impl Fn(usize, usize) -> f64 + use<'a> {
        let Self { player, payoffs, least, range, .. } = *self;
        move |reply, action| {
            let cell = if player == 0 { (action, reply) } else { (reply, action) };
            1.0 + (payoffs[cell] - least) / range
        }
    }

    /// Goes back to the origin, with each bound raised by up to `blur`.
    fn reset(&mut self, blur: f64, rng: &mut Rng) {
        let earned = self.reader();
        self.tableau.fill(|reply, line| {
            line.iter_mut().enumerate().for_each(|(action, entry)| *entry = -earned(reply, action));
        });
        self.levels.fill_with(|| 1.0 + blur * rng.f64());
        self.basic = (0..self.basic.len()).map(|reply| (1 - self.player, reply)).collect();
        self.cobasic = (0..self.cobasic.len()).map(|action| (self.player, action)).collect();
    }

    /// Lets the variable `label` grow, and gives the one that falls to 0.
    fn enter(&mut self, label: Label) -> Option<Label> {
        let j = self.cobasic.iter().position(|&cobasic| cobasic == label)?;
        let column = self.tableau.column(j);
        let i = first_to_vanish(&self.levels, &column, 0.0, NOISE)?;
        follow_pivot(&mut self.levels, i, &column);
        self.tableau.pivot(i, j, &self.tableau.row(i), &column);
        std::mem::swap(&mut self.basic[i], &mut self.cobasic[j]);
        Some(self.cobasic[j])
    }

    fn support(&self) -> Vec<usize> {
        self.basic.iter().filter(|label| label.0 == self.player).map(|label| label.1).collect()
    }

    /// The mix on `support` against which all `replies` earn the same.
    fn solve(&self, support: &[usize], replies: &[usize]) -> Vec<f64> {
        let (earned, size) = (self.reader(), support.len());
        let system = Mat::from_fn(size, size, |i, j| earned(replies[i], support[j]));
        let weights = Equations::new(system).solve(&vec![1.0; size], false);
        let mut mix = vec![0.0; self.cobasic.len()];
        support.iter().zip(weights).for_each(|(&action, weight)| mix[action] = weight);
        normalise(&mut mix);
        mix
    }

    /// What the other player, who plays `theirs`, could gain against `ours`. NaN if either is.
    fn regret(&self, ours: &[f64], theirs: &[f64]) -> f64 {
        let earned = self.reader();
        let played = || ours.iter().enumerate().filter(|&(_, &p)| p != 0.0);
        let against = |reply| played().map(|(action, p)| p * earned(reply, action)).sum();
        let earnings: Vec<f64> = (0..theirs.len()).map(against).collect();
        let best = bounds(&earnings).1;
        earnings.iter().zip(theirs).map(|(earned, p)| p * (best - earned)).sum()
    }
}
