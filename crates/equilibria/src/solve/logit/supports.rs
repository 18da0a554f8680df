//! Every mixed equilibrium of a small game of any number of players, support by support.
//!
//! On one support the players' indifference is a system of polynomial equations. Its region is cut up
//! until each [cell](super::cell) is shown to have no equilibrium, or lies so near a root that by
//! Kantorovich's theorem it has no other. A support on which that fails leaves the list incomplete.

use faer::Mat;
use faer::linalg::solvers::DenseSolveCore;
use outplay_base::{BILLION, Budget, Error, Meter, Steps};

use super::cell::{Cell, MARGIN, distance};
use super::slopes::{Normalised, Slopes};
use super::{PROMISED, endgame};
use crate::game::Table;

/// The most supports of a game, the most cells of one support, and the steps of all.
const MOST_SUPPORTS: f64 = 20_000.0;
const MOST_CELLS: usize = 200_000;
const STEPS: Steps = 10 * BILLION;

/// A cell this narrow that is still undecided lies at a singular root, or on a continuum.
const NARROWEST: f64 = 1e-9;

/// Newton's method is tried from a cell that is narrower than this.
const NEAR: f64 = 0.05;

/// A probability or an advantage this close to 0 may be 0.
const DOUBT: f64 = 1e-9;

/// The equilibria in which somebody mixes.
pub(in crate::solve) struct Listed {
    pub(in crate::solve) equilibria: Vec<Vec<Vec<f64>>>,
    /// Whether there is no other.
    pub(in crate::solve) is_complete: bool,
}

/// The mixed equilibria of `table`, unless it has too many supports.
pub(in crate::solve) fn by_supports(
    table: &Table,
    budget: &Budget,
) -> Result<Option<Listed>, Error> {
    if table.actions().iter().map(|&count| 2f64.powf(count as f64) - 1.0).product::<f64>()
        > MOST_SUPPORTS
    {
        return Ok(None);
    }
    let all = table.actions().iter().fold(vec![Vec::new()], |earlier, &count| {
        let own = (1..1usize << count)
            .map(|set| Vec::from_iter((0..count).filter(|action| set >> action & 1 == 1)));
        let extended = earlier
            .iter()
            .flat_map(|before| own.clone().map(|support| [&before[..], &[support]].concat()));
        extended.collect()
    });
    let mut mixed = Vec::from_iter(
        all.into_iter().filter(|supports| supports.iter().any(|support| support.len() > 1)),
    );
    mixed.sort_by_key(|supports| supports.concat().len());
    let is_faithful = |player| {
        table.payoffs(player).rounding() <= MARGIN / 100.0 * table.payoffs(player).spread().0
    };
    let mut listed =
        Listed { equilibria: Vec::new(), is_complete: (0..table.actions().len()).all(is_faithful) };
    let (game, mut meter) = (Normalised::new(table), budget.meter("steps among supports", 1));
    let slope_steps = 2 * table.profiles() as u64 * (table.actions().len() as u64).pow(2);
    let search = || {
        mixed.iter().try_for_each(|supports| {
            System::new(&game, supports, slope_steps).solve(&mut listed, &mut meter, budget)
        })
    };
    let is_done = budget.capped(STEPS, search)?.done().is_some();
    Ok(Some(Listed { is_complete: listed.is_complete && is_done, ..listed }))
}

/// The equations of one support. A *point* has the probability of each supported action.
struct System<'a> {
    game: &'a Normalised<'a>,
    supports: &'a [Vec<usize>],
    /// The place in a profile of each supported action.
    places: Vec<usize>,
    /// For each equation and each unknown, the places in a point of its action and of that player's first.
    free: Vec<[usize; 2]>,
    slope_steps: Steps,
}

/// A root, and the distance within which there is no other.
struct Root {
    point: Vec<f64>,
    radius: f64,
}

impl<'a> System<'a> {
    fn new(game: &'a Normalised<'a>, supports: &'a [Vec<usize>], slope_steps: Steps) -> Self {
        let (mut places, mut free) = (Vec::new(), Vec::new());
        for (support, place) in supports.iter().zip(game.places()) {
            free.extend((1..support.len()).map(|own| [places.len() + own, places.len()]));
            places.extend(support.iter().map(|action| place.start + action));
        }
        Self { game, supports, places, free, slope_steps }
    }

    fn profile(&self, point: &[f64]) -> Vec<f64> {
        let mut profile = vec![0.0; self.game.size()];
        self.places.iter().zip(point).for_each(|(&place, &p)| profile[place] = p);
        profile
    }

    /// The residuals at `point`, and the inverse of their Jacobian if it has one.
    fn linearise(&self, point: &[f64]) -> Option<(Vec<f64>, Mat<f64>)> {
        let Slopes { earnings, slopes } = self.game.slopes(&self.profile(point));
        let pair = |index: usize| self.free[index].map(|at| self.places[at]);
        let size = self.free.len();
        let jacobian = Mat::from_fn(size, size, |i, j| {
            let ([a, first], [b, other]) = (pair(i), pair(j));
            slopes[(a, b)] - slopes[(first, b)] - slopes[(a, other)] + slopes[(first, other)]
        });
        let inverse = jacobian.partial_piv_lu().inverse();
        let residuals = (0..size).map(|i| earnings[pair(i)[0]] - earnings[pair(i)[1]]).collect();
        inverse.is_all_finite().then_some((residuals, inverse))
    }

    /// The root that Newton's method reaches from `point`, if it is a simple one near the simplices.
    fn root(&self, mut point: Vec<f64>) -> Option<Root> {
        for _ in 0..8 {
            let (residuals, inverse) = self.linearise(&point)?;
            let rows = (0..self.free.len()).map(|i| inverse.row(i));
            let size = rows.clone().map(|row| row.norm_l1()).fold(0.0, f64::max);
            // A second derivative is at most 4 on the simplices, and at most 8 this near them.
            let radius = (1.0 / (size * 8.0 * self.free.len().pow(2) as f64))
                .min(0.01 / self.places.len() as f64);
            let residual = residuals.iter().map(|r| r.abs()).fold(0.0, f64::max);
            if residual <= 1e-15 {
                let is_sure = size * 1e-14 <= (radius / 100.0).min(DOUBT / 100.0);
                let is_near = point.iter().all(|&p| p >= -0.01 / self.places.len() as f64);
                return (is_sure && is_near).then_some(Root { point, radius });
            }
            for (row, &[own, first]) in rows.zip(&self.free) {
                let change: f64 =
                    row.iter().zip(&residuals).map(|(entry, residual)| entry * residual).sum();
                (point[own], point[first]) = (point[own] - change, point[first] + change);
            }
        }
        None
    }

    /// The least of the probabilities at `point`, and of how much less each other action earns.
    fn slack(&self, point: &[f64]) -> f64 {
        let earnings = self.game.slopes(&self.profile(point)).earnings;
        let shortfalls =
            self.supports.iter().zip(self.game.places()).flat_map(|(support, place)| {
                let (earnings, others) = (
                    &earnings[place.clone()],
                    (0..place.len()).filter(|action| !support.contains(action)),
                );
                others.map(move |action| earnings[support[0]] - earnings[action])
            });
        shortfalls.chain(point.iter().copied()).fold(f64::INFINITY, f64::min)
    }

    fn solve(&self, listed: &mut Listed, meter: &mut Meter, budget: &Budget) -> Result<(), Error> {
        let split = |profile: Vec<f64>| {
            self.game.places().iter().map(|place| profile[place.clone()].to_vec()).collect()
        };
        let (mut cells, mut roots) =
            (vec![Cell::whole(self.game, self.supports)], Vec::<Root>::new());
        // The points at which it could not tell.
        let (mut doubts, mut visited) = (Vec::new(), 0);
        while let Some(cell) = cells.pop() {
            meter.tick(cell.steps() + self.slope_steps)?;
            if cell.has_wrong_sign()
                || roots.iter().any(|root| cell.reach_from(&root.point) < root.radius)
            {
                continue;
            }
            let (centre, linear) = (cell.centre(), self.linearise(&cell.centre()));
            let separates = |inverse: &Mat<f64>| {
                inverse.row_iter().any(|row| cell.excludes(&Vec::from_iter(row.iter().copied())))
            };
            if linear.is_some_and(|(_, inverse)| separates(&inverse)) {
                continue;
            }
            let width = cell.reach_from(&centre);
            visited += 1;
            if width < NARROWEST || visited > MOST_CELLS {
                doubts.push(centre);
                break;
            }
            if width < NEAR && roots.iter().all(|root| distance(&root.point, &centre) > 8.0 * width)
            {
                meter.tick(8 * (cell.steps() + self.slope_steps))?;
                let is_new = |new: &Root| {
                    roots.iter().all(|root| distance(&root.point, &new.point) >= root.radius)
                };
                roots.extend(self.root(centre).filter(is_new));
            }
            cells.extend(cell.halves());
        }
        for Root { point, .. } in roots {
            match self.slack(&point) {
                slack if slack > DOUBT => listed.equilibria.push(split(self.profile(&point))),
                slack if slack >= -DOUBT => doubts.push(point),
                _ => {}
            }
        }
        for point in doubts {
            listed.is_complete = false;
            let (gap, profile) = endgame::limit(self.game, &self.profile(&point), budget)?;
            listed.equilibria.extend((gap <= PROMISED).then(|| split(profile)));
        }
        Ok(())
    }
}
