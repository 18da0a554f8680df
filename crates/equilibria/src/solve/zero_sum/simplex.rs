//! From a guess to an optimal basis, by the parametric self-dual simplex method.
//!
//! Each action has a *level*: its scaled weight if it is in the support, and otherwise its scaled
//! shortfall. A basis is optimal when no level is negative. The guess's basis is made optimal for
//! a perturbed game, and pivots keep it so while the perturbation shrinks to nothing. Since the
//! perturbation is random, degenerate games need no other care.

use fastrand::Rng;
use outplay_base::{Budget, Error};

use super::leads::Leads;
use super::saddle::{Action, Mixes, Saddle, greatest};
use crate::solve::kernels::{add_lines, largest, vectorised};
use crate::solve::tableau::{Tableau, first_to_vanish, follow_pivot};

/// Pivots for each action of the game, after which the tableau is rebuilt.
const ROUND: usize = 4;

/// A guess may have more actions than are independent, so it is brought in by sound pivots only.
const SOUND_PIVOT: f64 = 1e-5;

/// A basis that pivots have reached is brought in again unless a pivot is mere noise.
const NOISE: f64 = 1e-14;

/// A basis, with its tableau.
///
/// The tableau's rows (axis 0) stand for the columns in the support and the rows outside it. Their
/// levels depend on y alone. Its columns (axis 1) stand for the other actions, which depend on x.
pub(super) struct Simplex<'a> {
    game: &'a Saddle<'a>,
    tableau: Tableau,
    actions: [Vec<Action>; 2],
    /// The levels along each axis in the true game.
    levels: Mixes,
    /// What the whole perturbation adds to them.
    lifts: Mixes,
    /// The share of the perturbation that is left.
    share: f64,
    /// How far below 0 a level may be, as a share of the total weight.
    negligible: f64,
    /// The same along each axis, in its own unit.
    tolerances: [f64; 2],
    rng: Rng,
    pivots: u64,
}

impl<'a> Simplex<'a> {
    /// A basis as near as can be to the supports of `guess`.
    pub(super) fn new(
        game: &'a Saddle<'a>,
        guess: &Mixes,
        negligible: f64,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut simplex = Self {
            game,
            tableau: Tableau::new(game.size(0), game.size(1), budget)?,
            actions: Default::default(),
            levels: Default::default(),
            lifts: Default::default(),
            share: 1.0,
            negligible,
            tolerances: [0.0; 2],
            rng: Rng::with_seed(seed),
            pivots: 0,
        };
        let weights = game.rescaled(guess, |p, scale| p / scale);
        let shortfalls = game.rescaled(&game.shortfalls(guess), |lost, scale| lost * scale);
        // A basis has as many rows as columns, so one support is cut and the other filled up.
        let played = guess.iter().flatten().filter(|&&p| p > 0.0).count();
        let supports = [0, 1].map(|side| {
            let merit = |&action: &usize| match weights[side][action] {
                0.0 => -shortfalls[side][action],
                weight => weight,
            };
            let mut actions: Vec<usize> = (0..game.size(side)).collect();
            actions.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            actions.truncate(played / 2);
            actions
        });
        let regret = |side: usize| weights[side].iter().zip(&shortfalls[side]).map(|(w, s)| w * s);
        let total = |side: usize| weights[side].iter().sum::<f64>();
        let doubt = (regret(0).sum::<f64>() / total(0) + regret(1).sum::<f64>() / total(1)) / 2.0;
        simplex.build(&supports, &weights, &shortfalls, doubt, SOUND_PIVOT, budget)?;
        Ok(simplex)
    }

    /// Computes the tableau afresh from the game, which clears its rounding errors.
    pub(super) fn rebuild(&mut self, budget: &Budget) -> Result<(), Error> {
        let nothing = || [0, 1].map(|side| vec![0.0; self.game.size(side)]);
        let (mut weights, mut shortfalls) = (nothing(), nothing());
        for axis in 0..2 {
            for (&(side, action), level) in self.actions[axis].iter().zip(self.perturbed(axis)) {
                let list = if side == axis { &mut shortfalls } else { &mut weights };
                list[side][action] = level.max(0.0);
            }
        }
        let mut supports = self.supports();
        for (support, weights) in supports.iter_mut().zip(&weights) {
            support.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
        }
        self.build(&supports, &weights, &shortfalls, 0.0, NOISE, budget)
    }

    /// Each side's actions that are in the basis.
    pub(super) fn supports(&self) -> [Vec<usize>; 2] {
        [0, 1].map(|side| {
            let ours = self.actions[1 - side].iter().filter(|(owner, _)| *owner == side);
            ours.map(|&(_, action)| action).collect()
        })
    }

    /// Brings in as much of `supports` as has pivots of `least_pivot`, and perturbs the game so
    /// that the levels are `weights` and `shortfalls`, and about `doubt` more.
    fn build(
        &mut self,
        supports: &[Vec<usize>; 2],
        weights: &Mixes,
        shortfalls: &Mixes,
        doubt: f64,
        least_pivot: f64,
        budget: &Budget,
    ) -> Result<(), Error> {
        let leads = Leads::likeliest(self.game, weights);
        self.actions = leads.actions();
        self.levels =
            [0, 1].map(|axis| self.actions[axis].iter().map(|&at| leads.level(axis, at)).collect());
        self.lifts = [0, 1].map(|side| vec![0.0; self.game.size(side)]);
        self.tableau.fill(|i, row| leads.write_row(i, row));
        // Gauss-Jordan elimination with partial pivoting. Until its pivot an action keeps its place.
        let mut waiting = supports[0].clone();
        waiting.retain(|&i| self.actions[0][i] == (0, i));
        for &j in &supports[1] {
            if waiting.is_empty() || self.actions[1][j] != (1, j) {
                continue;
            }
            let column = self.tableau.column(j);
            let sizes: Vec<f64> = waiting.iter().map(|&i| column[i].abs()).collect();
            let best = greatest(&sizes, 0..sizes.len());
            if sizes[best] > least_pivot {
                let i = waiting.swap_remove(best);
                self.pivot([i, j], [column, self.line(1, i)], budget)?;
            }
        }
        for axis in 0..2 {
            self.tolerances[axis] = self.negligible * weights[1 - axis].iter().sum::<f64>()
                / self.game.blocks[0].len() as f64;
            let doubt = doubt.max(100.0 * self.tolerances[axis]);
            let places = self.actions[axis].iter().zip(&self.levels[axis]);
            let lift = |(&(side, action), level): (&Action, &f64)| {
                let wanted = if side == axis { shortfalls } else { weights }[side][action];
                wanted + doubt * (1.0 + self.rng.f64()) / 2.0 - level
            };
            self.lifts[axis] = places.map(lift).collect();
        }
        self.share = 1.0;
        Ok(())
    }

    /// Pivots toward the true game. It stops short once the tableau is due to be rebuilt.
    pub(super) fn walk(&mut self, budget: &Budget) -> Result<(), Error> {
        for _ in 0..ROUND * (self.game.size(0) + self.game.size(1)) {
            let [rows, columns] = [0, 1].map(|axis| self.next_to_vanish(axis));
            let (axis, (share, place)) = if rows.0 >= columns.0 { (0, rows) } else { (1, columns) };
            if share == 0.0 {
                self.share = 0.0;
                break;
            }
            if share > self.share {
                self.lift_clear(axis, place);
                continue;
            }
            self.share = share;
            let (across, rates) = (1 - axis, self.line(1 - axis, place));
            // However small a rate is, it counts: near duplicates differ by no more.
            let slack = self.tolerances[across] / 2.0;
            let Some(other) =
                first_to_vanish(&self.perturbed(across), &rates, slack, f64::EPSILON / 2.0)
            else {
                break;
            };
            self.lift_clear(across, other);
            let (mut places, mut lines) = ([place, other], [self.line(axis, other), rates]);
            places.rotate_left(axis);
            lines.rotate_left(axis);
            self.pivot(places, lines, budget)?;
        }
        Ok(())
    }

    /// Perturbs a level that rounding or a skipped pivot has taken to 0 or below, so that it is
    /// positive again. Then every pivot makes progress, and none can be undone at once.
    fn lift_clear(&mut self, axis: usize, place: usize) {
        let level = self.levels[axis][place] + self.share * self.lifts[axis][place];
        let rounding = 4.0 * f64::EPSILON * self.levels[axis][place].abs();
        let least = (self.tolerances[axis] + rounding) * (1.0 + self.rng.f64()) / 2.0;
        self.lifts[axis][place] += (least - level).max(0.0) / self.share;
    }

    /// The largest share of the perturbation at which a level along `axis` is 0, and its place.
    fn next_to_vanish(&self, axis: usize) -> (f64, usize) {
        let (levels, lifts, floor) =
            (&self.levels[axis], &self.lifts[axis], -self.tolerances[axis]);
        let share =
            |level: f64, lift: f64| if level < floor { -level / lift.max(1e-300) } else { 0.0 };
        let most = vectorised(
            #[inline(always)]
            || largest(levels, lifts, share),
        );
        let is_it = |(&level, &lift): (&f64, &f64)| level < floor && share(level, lift) == most;
        (most, levels.iter().zip(lifts).position(is_it).unwrap_or(0))
    }

    /// The levels along `axis` in the perturbed game.
    fn perturbed(&self, axis: usize) -> Vec<f64> {
        let mut levels = self.levels[axis].clone();
        add_lines(&mut levels, &[(self.share, &self.lifts[axis][..])]);
        levels
    }

    /// How the levels along `axis` change when the action at `place` on the other axis turns.
    fn line(&self, axis: usize, place: usize) -> Vec<f64> {
        match axis {
            0 => self.tableau.column(place),
            _ => self.tableau.row(place).into_iter().map(|entry| -entry).collect(),
        }
    }

    /// Exchanges the actions at `places`, given the [`line`](Self::line) along each axis.
    fn pivot(&mut self, places: [usize; 2], lines: Mixes, budget: &Budget) -> Result<(), Error> {
        for axis in 0..2 {
            follow_pivot(&mut self.levels[axis], places[axis], &lines[axis]);
            follow_pivot(&mut self.lifts[axis], places[axis], &lines[axis]);
        }
        let ([i, j], [column, row]) = (places, lines);
        let row: Vec<f64> = row.into_iter().map(|entry| -entry).collect();
        self.tableau.pivot(i, j, &row, &column);
        let [rows, columns] = &mut self.actions;
        std::mem::swap(&mut rows[i], &mut columns[j]);
        self.pivots += 1;
        budget.report("pivots", self.pivots, None)
    }
}
