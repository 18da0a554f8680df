//! One equilibrium of a game of any number of players, at the end of the logit path.
//!
//! In a logit equilibrium each player picks an action with probability in proportion to
//! exp(λ · its payoff). At λ = 0 play is uniform, and the curve of solutions that starts there
//! tends to a Nash equilibrium as λ grows, though λ may turn back on the way. The curve is
//! followed by prediction and correction. Its limit is found early, by guessing the supports and
//! solving for indifference on them.

mod cell;
mod endgame;
mod slopes;
mod supports;

use faer::Mat;
use fastrand::Rng;
use outplay_base::{Budget, Error};

use self::slopes::{Normalised, Slopes};
pub(super) use self::supports::by_supports;
use super::equations::Equations;
use crate::game::Table;

/// The gap that is promised, with each player's payoffs measured by their range.
const PROMISED: f64 = 1e-10;

/// A gap, measured so, that more work would hardly lower.
const ROUNDING: f64 = 1e-14;

/// Paths that are tried. All but the first are tilted at random, which removes the branch points
/// of symmetric games.
const PATHS: u64 = 12;

/// The most steps along one path.
const STEPS: usize = 4000;

/// The λ at which a path is left.
const LAST_LAMBDA: f64 = 1e12;

/// An equilibrium of `table`.
pub(super) fn equilibrium(table: &Table, budget: &Budget) -> Result<Vec<Vec<f64>>, Error> {
    let game = Normalised::new(table);
    let _claim =
        budget.reserve("the logit equations", (48.0 * (game.size() as f64).powi(2)) as u64)?;
    let mut best = (f64::INFINITY, Vec::new());
    for seed in 0..PATHS {
        let mut rng = Rng::with_seed(seed);
        let tilt = (0..game.size()).map(|_| if seed == 0 { 0.0 } else { rng.f64() }).collect();
        let mut path = Path::new(&game, tilt);
        let mut next_look = 1.0;
        for step in 0..STEPS {
            budget.report("steps along the logit path", step as u64, None)?;
            if best.0 <= ROUNDING || !path.advance() || !(0.0..LAST_LAMBDA).contains(&path.lambda())
            {
                break;
            }
            if path.lambda() >= next_look {
                next_look = 2.0 * path.lambda();
                let near = endgame::limit(&game, &probabilities(&path.point), budget)?;
                best = if near.0 < best.0 { near } else { best };
            }
        }
        if best.0 <= PROMISED {
            return Ok(game.places().iter().map(|place| best.1[place.clone()].to_vec()).collect());
        }
    }
    Err(Error::out_of_reach(
        format!(
            "the logit path came no nearer to equilibrium than {:.1e} of the payoffs' range",
            best.0
        ),
        "merge or drop actions that are nearly the same",
    ))
}

fn probabilities(point: &[f64]) -> Vec<f64> {
    point[..point.len() - 1].iter().map(|log| log.exp()).collect()
}

/// A place on the curve of logit equilibria.
///
/// The logarithm of an unplayed action's probability falls as fast as λ grows. So lengths are
/// measured with each coordinate relative to its own size, and steps grow with λ.
struct Path<'a> {
    game: &'a Normalised<'a>,
    /// What is added to the logarithm of each action's weight.
    tilt: Vec<f64>,
    /// The logarithms of all probabilities, and then λ.
    point: Vec<f64>,
    /// The direction of travel.
    tangent: Vec<f64>,
    stride: f64,
}

impl<'a> Path<'a> {
    fn new(game: &'a Normalised<'a>, tilt: Vec<f64>) -> Self {
        let mut point = Vec::new();
        for tilt in game.places().iter().map(|place| &tilt[place.clone()]) {
            let total: f64 = tilt.iter().map(|t| t.exp()).sum();
            point.extend(tilt.iter().map(|t| t - total.ln()));
        }
        point.push(0.0);
        let forward: Vec<f64> = (0..=game.size()).map(|k| f64::from(k == game.size())).collect();
        let mut path = Self { game, tilt, point, tangent: forward.clone(), stride: 0.1 };
        path.tangent = path.unit(path.linearise(&path.point).0.solve_once(forward, false));
        path
    }

    fn lambda(&self) -> f64 {
        self.point[self.game.size()]
    }

    fn dot(&self, a: &[f64], b: &[f64]) -> f64 {
        (a.iter().zip(b).zip(&self.point)).map(|((a, b), z)| a * b / (1.0 + z.abs()).powi(2)).sum()
    }

    fn unit(&self, vector: Vec<f64>) -> Vec<f64> {
        let length = self.dot(&vector, &vector).sqrt();
        vector.into_iter().map(|v| v / length).collect()
    }

    /// Takes one step, as long as is safe. Tells whether there is one.
    fn advance(&mut self) -> bool {
        while self.stride > 1e-9 {
            if let Some((point, tangent)) = self.try_step() {
                self.point = point;
                self.tangent = self.unit(tangent);
                self.stride = (self.stride * 1.5).min(1.0);
                return true;
            }
            self.stride /= 3.0;
        }
        false
    }

    /// The point one stride on and its tangent, unless the curve bends too much to be sure of them.
    fn try_step(&self) -> Option<(Vec<f64>, Vec<f64>)> {
        let moved = self.point.iter().zip(&self.tangent).map(|(z, t)| z + self.stride * t);
        let mut point: Vec<f64> = moved.collect();
        // The equations multiply the payoffs' rounding errors by λ.
        let close = 1e-7 * self.stride + 1e-14 * self.lambda().max(1.0);
        let mut allowed = 0.2 * self.stride + close;
        for _ in 0..8 {
            let (equations, residuals) = self.linearise(&point);
            let correction = equations.solve_once(residuals, false);
            let length = self.dot(&correction, &correction).sqrt();
            (length <= allowed).then_some(())?;
            point.iter_mut().zip(&correction).for_each(|(z, correction)| *z -= correction);
            if length <= close {
                let onward = (0..point.len()).map(|k| f64::from(k + 1 == point.len())).collect();
                let tangent = self.unit(equations.solve_once(onward, false));
                return (self.dot(&tangent, &self.tangent) > 0.9).then_some((point, tangent));
            }
            allowed = length / 2.0 + close;
        }
        None
    }

    /// The Jacobian and the residuals at `point`, with a last equation that forbids moves along the
    /// tangent. Each action is compared with its player's likeliest, whose own equation says that
    /// the probabilities add up to 1.
    fn linearise(&self, point: &[f64]) -> (Equations, Vec<f64>) {
        let (size, p) = (self.game.size(), probabilities(point));
        let (lambda, Slopes { earnings, slopes }) = (point[size], self.game.slopes(&p));
        let (mut jacobian, mut residuals) = (Mat::zeros(size + 1, size + 1), vec![0.0; size + 1]);
        for place in self.game.places() {
            let lead = place.clone().max_by(|&a, &b| p[a].total_cmp(&p[b])).unwrap_or(place.start);
            residuals[lead] = p[place.clone()].iter().sum::<f64>() - 1.0;
            for a in place.clone() {
                jacobian[(lead, a)] = p[a];
                if a == lead {
                    continue;
                }
                let (odds, advantage) = (point[a] - point[lead], earnings[a] - earnings[lead]);
                residuals[a] = odds - (self.tilt[a] - self.tilt[lead]) - lambda * advantage;
                for b in 0..size {
                    jacobian[(a, b)] = -lambda * (slopes[(a, b)] - slopes[(lead, b)]) * p[b];
                }
                (jacobian[(a, a)], jacobian[(a, lead)], jacobian[(a, size)]) =
                    (1.0, -1.0, -advantage);
            }
        }
        for (b, (t, z)) in self.tangent.iter().zip(&self.point).enumerate() {
            jacobian[(size, b)] = t / (1.0 + z.abs()).powi(2);
        }
        (Equations::new(jacobian), residuals)
    }
}
