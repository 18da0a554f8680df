//! A guess at the optimal strategies, by the primal-dual hybrid gradient method.
//!
//! The steps are reflected, pulled toward an anchor as in Halpern's iteration, and restarted when
//! they have shrunk.

use outplay_base::{Budget, Error};

use super::coarse::Coarse;
use super::saddle::{Mixes, Saddle};
use crate::solve::kernels::{add_lines, larger, largest, sum, vectorised};

/// The first step size, times the norm. Only 1 is always safe, but the lines that are played have a
/// smaller norm than the whole matrix, and a step that overshoots is noticed.
const BOLDNESS: f64 = 1.5;

/// The guess is good enough once a step is this much shorter than the first.
const SHRINKAGE: f64 = 1e-5;

/// Nearly optimal mixes, reached from `start`.
pub(super) fn guess(game: &Saddle<'_>, start: &Mixes, budget: &Budget) -> Result<Mixes, Error> {
    let coarse = Coarse::new(game, budget)?;
    let weights = game.rescaled(start, |p, scale| p / scale);
    let length = |v: &[f64]| sum(v, v, |a, _| a * a).sqrt();
    let mut run = Run {
        game,
        coarse: &coarse,
        rate: BOLDNESS / coarse.norm(game),
        balance: length(&weights[0]) / length(&weights[1]),
        levels: game.blocks.clone().map(|blocks| vec![0.0; blocks.len()]),
    };
    let earnings = [coarse.earnings(0, &weights[1]), coarse.earnings(1, &weights[0])];
    // A step costs about as much as a pivot, and the pivots that it saves grow with the game.
    let steps = (10.0 * (game.size(0).min(game.size(1)) as f64).sqrt()) as usize;
    let end = vectorised(
        #[inline(always)]
        || run.iterate(Point { weights, earnings }, steps, budget),
    )?;
    Ok(game.normalised(game.rescaled(&end.weights, |weight, scale| weight * scale)))
}

/// Scaled weights, with what each action earns against them. Both are linear, so an average of
/// points needs no product.
#[derive(Clone)]
struct Point {
    weights: Mixes,
    earnings: Mixes,
}

struct Run<'a> {
    game: &'a Saddle<'a>,
    coarse: &'a Coarse,
    /// The geometric mean of the two sides' step sizes.
    rate: f64,
    /// How much longer than that mean the row player's step is, and shorter the column player's.
    balance: f64,
    /// The level at which each block was last cut off.
    levels: Mixes,
}

impl Run<'_> {
    #[inline(always)]
    fn iterate(&mut self, mut point: Point, steps: usize, budget: &Budget) -> Result<Point, Error> {
        let mut anchor = point.clone();
        let (mut since, mut initial, mut first, mut last) = (0, None, 0.0, 0.0);
        for done in 0.. {
            budget.report("gradient steps", done as u64, Some(steps as u64))?;
            let next = self.step(&point);
            let [dx, dy] = next.distances(&point);
            let travel = dx * dx / self.balance + dy * dy * self.balance;
            let cross = 2.0 * self.rate * next.interaction(&point);
            let length = (travel + cross).max(0.0).sqrt();
            if done == steps || travel <= SHRINKAGE.powi(2) * *initial.get_or_insert(travel) {
                return Ok(next);
            }
            first = if since == 0 { length } else { first };
            let overshot = cross.abs() > travel;
            let stalled = last < length && length <= 0.5 * first;
            if overshot || since > 0 && (length <= 0.2 * first || stalled || since * 25 >= done * 9)
            {
                let [dx, dy] = next.distances(&anchor);
                if overshot {
                    self.rate *= (0.95 * travel / cross.abs()).min(0.9);
                } else if dx.min(dy) > 1e-6 * dx.max(dy) {
                    self.balance = (self.balance * dx / dy).sqrt();
                }
                (point, anchor, since) = (next.clone(), next, 0);
            } else {
                point.reflect(&next, &anchor, 1.0 / (since + 2) as f64);
                (last, since) = (length, since + 1);
            }
        }
        Ok(point)
    }

    /// The row player moves, and the column player answers that move continued as far again.
    #[inline(always)]
    fn step(&mut self, Point { weights: [x, y], earnings }: &Point) -> Point {
        let (mut next_x, mut next_y) = (x.clone(), y.clone());
        add_lines(&mut next_x, &[(self.rate * self.balance, &earnings[0][..])]);
        self.project(0, &mut next_x);
        let (columns, rate) = (self.coarse.earnings(1, &next_x), self.rate / self.balance);
        add_lines(&mut next_y, &[(2.0 * rate, &columns[..]), (-rate, &earnings[1][..])]);
        self.project(1, &mut next_y);
        Point { earnings: [self.coarse.earnings(0, &next_y), columns], weights: [next_x, next_y] }
    }

    /// Moves `weights` to the nearest that are a mix: max(w − level · scale, 0) in each block.
    ///
    /// The level is found by Newton's method from the last one. The total is convex in the level,
    /// so after one round the level only rises, and it is right once it stops.
    #[inline(always)]
    fn project(&mut self, side: usize, weights: &mut [f64]) {
        for (block, level) in self.game.blocks[side].iter().zip(&mut self.levels[side]) {
            let (weights, scales) =
                (&mut weights[block.clone()], &self.game.scales[side][block.clone()]);
            let mut is_first = true;
            loop {
                let cut = *level;
                let mass = sum(weights, scales, |w, s| if w > cut * s { w * s } else { 0.0 });
                let slope = sum(weights, scales, |w, s| if w > cut * s { s * s } else { 0.0 });
                let next = match slope > 0.0 {
                    true => (mass - 1.0) / slope,
                    false => largest(weights, scales, |w, s| (w - 1.0 / s) / s),
                };
                if !std::mem::take(&mut is_first) && next <= cut || next.is_nan() {
                    break;
                }
                *level = next;
            }
            for (weight, scale) in weights.iter_mut().zip(scales) {
                *weight = larger(*weight - *level * scale, 0.0);
            }
        }
    }
}

impl Point {
    /// How far each side's weights are from those of `other`.
    #[inline(always)]
    fn distances(&self, other: &Self) -> [f64; 2] {
        let ([x, y], [other_x, other_y]) = (&self.weights, &other.weights);
        let square = |a: f64, b: f64| (a - b) * (a - b);
        [sum(x, other_x, square).sqrt(), sum(y, other_y, square).sqrt()]
    }

    /// The row player's move from `other`, times the matrix, times the column player's move.
    #[inline(always)]
    fn interaction(&self, other: &Self) -> f64 {
        let mut change = self.earnings[0].clone();
        add_lines(&mut change, &[(-1.0, &other.earnings[0][..])]);
        sum(&change, &self.weights[0], |a, b| a * b) - sum(&change, &other.weights[0], |a, b| a * b)
    }

    /// Moves twice as far as to `next`, and then a `share` of the way to `anchor`.
    #[inline(always)]
    fn reflect(&mut self, next: &Self, anchor: &Self, share: f64) {
        for side in 0..2 {
            for (own, next, anchor) in [
                (&mut self.weights[side], &next.weights[side], &anchor.weights[side]),
                (&mut self.earnings[side], &next.earnings[side], &anchor.earnings[side]),
            ] {
                for ((own, next), anchor) in own.iter_mut().zip(next).zip(anchor) {
                    *own = (1.0 - share) * (2.0 * next - *own) + share * anchor;
                }
            }
        }
    }
}
