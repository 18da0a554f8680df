//! Large zero-sum games, of two players or polymatrix.
//!
//! A first-order method in low precision guesses the supports. Simplex pivots go from that guess
//! to an optimal basis, and that basis is solved afresh. Only the gap decides when to stop.

mod basis;
mod coarse;
mod leads;
mod pdhg;
mod saddle;
mod simplex;

use outplay_base::{Budget, Error};

use self::saddle::{Mixes, Saddle};
use self::simplex::Simplex;
use super::kernels::bounds;
use crate::game::{Matrix, Polymatrix};

/// The gap that is promised, as a share of the range of payoffs. Rounding errors add up over
/// the players of a polymatrix game, so there it is multiplied by the root of their number.
const PROMISED: f64 = 1e-12;

/// A gap, as such a share, that more work would hardly lower.
const ROUNDING: f64 = 4e-15;

/// How often the simplex method starts anew before giving up. Nearly every game needs once.
const ATTEMPTS: u64 = 16;

/// What counts as 0 in each attempt in turn, as a share of the total weight.
const NEGLIGIBLE: [f64; 4] = [1e-15, 2e-14, 3e-13, 1e-13];

/// With fewer actions than this on one side, pivoting from a pure profile is quicker than guessing.
const FEW: usize = 40;

/// Optimal strategies of the game in which the row player gets `a`, and how they were found.
pub(super) fn matrix(a: &Matrix, budget: &Budget) -> Result<(Mixes, &'static str), Error> {
    solve(&Saddle::new(a, [&[a.rows()], &[a.cols()]]), budget)
}

/// Whether `game` is small or dense enough to be written as one matrix.
pub(super) fn suits(game: &Polymatrix) -> bool {
    let actions: usize = game.actions().iter().sum();
    let entries: usize = game.edges().iter().map(|edge| edge.matrix.as_slice().len()).sum();
    actions <= 12_000 || actions.saturating_mul(actions) <= 16 * entries
}

/// An equilibrium of `game`, and how it was found.
///
/// Stack the edges into a skew-symmetric M, so that M p is what each action earns at the profile p.
/// The gap of p is then the greatest qᵀM p over profiles q. So the equilibria are the optimal
/// strategies of the zero-sum game M, played with whole profiles.
pub(super) fn polymatrix(
    game: &Polymatrix,
    budget: &Budget,
) -> Result<(Vec<Vec<f64>>, &'static str), Error> {
    let size: usize = game.actions().iter().sum();
    let _claim = budget.reserve("the stacked matrix", 8 * (size * size) as u64)?;
    let mut stacked = vec![0.0; size * size];
    for edge in game.edges() {
        budget.check()?;
        // A constant changes no choice, and a large one would hide the differences.
        let (least, most) = bounds(edge.matrix.as_slice());
        let constant = 0f64.clamp(least, most);
        let [rows, cols] = edge.players.map(|player| game.place(player));
        for (i, row) in rows.zip(edge.matrix.as_slice().chunks(cols.len())) {
            for (j, entry) in cols.clone().zip(row) {
                let share = entry - constant;
                stacked[i * size + j] += share;
                stacked[j * size + i] -= share;
            }
        }
    }
    let stacked = Matrix::new(size, size, stacked)
        .map_err(|_| Error::out_of_reach("the edges add up to too much", "use a larger unit"))?;
    let ([_, profile], method) = solve(&Saddle::new(&stacked, [game.actions(); 2]), budget)?;
    let players = 0..game.actions().len();
    Ok((players.map(|player| profile[game.place(player)].to_vec()).collect(), method))
}

/// Whether `b` is `a` negated, up to rounding, a constant and a positive factor.
pub(super) fn are_opposed(a: &Matrix, b: &Matrix) -> bool {
    let [(a_least, a_most), (b_least, b_most)] = [a, b].map(|m| bounds(m.as_slice()));
    let (a_range, b_range) = (a_most - a_least, b_most - b_least);
    let shares = |(a, b): (&f64, &f64)| (a - a_least) / a_range + (b - b_least) / b_range;
    a.as_slice().iter().zip(b.as_slice()).all(|cell| (shares(cell) - 1.0).abs() < PROMISED / 4.0)
}

fn solve(game: &Saddle<'_>, budget: &Budget) -> Result<(Mixes, &'static str), Error> {
    let (pure, even) = (game.safest_actions(), game.even_mixes());
    let leeway = (game.blocks[0].len() as f64).sqrt();
    let is_solved = |mixes: &Mixes| game.gap(mixes) <= ROUNDING * leeway;
    if game.gap(&pure) == 0.0 {
        return Ok((pure, "a pure saddle point"));
    } else if is_solved(&even) {
        return Ok((even, "equilibration of the payoffs"));
    }
    let (start, method) = match game.size(0).min(game.size(1)) < FEW {
        true => (pure, "parametric simplex"),
        false => (pdhg::guess(game, &even, budget)?, "PDHG, then parametric simplex"),
    };
    let mut best = (game.gap(&start), start);
    // Where actions differ by little more than rounding, pivots chase the noise. So each attempt
    // starts from the best so far, and overlooks more.
    for (negligible, seed) in NEGLIGIBLE.into_iter().cycle().zip(0..ATTEMPTS) {
        let mut simplex = Simplex::new(game, &best.1, negligible, seed, budget)?;
        for round in 0..2 + seed {
            if round > 0 {
                simplex.rebuild(budget)?;
            }
            simplex.walk(budget)?;
            let mixes = basis::solve(game, &simplex.supports(), budget)?;
            let gap = game.gap(&mixes);
            if gap < best.0 {
                best = (gap, mixes);
            }
            if best.0 <= ROUNDING * leeway {
                break;
            }
        }
        if best.0 <= PROMISED * leeway {
            return Ok((best.1, method));
        }
    }
    Err(Error::out_of_reach(
        format!("rounding errors keep the gap at {:.1e} of the payoffs' range", best.0),
        "merge or drop actions that are nearly the same",
    ))
}
