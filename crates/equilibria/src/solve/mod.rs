//! Nash equilibria: the choice of a method for each kind of game.

mod answer;
mod assess;
mod centre;
mod check;
mod equations;
mod exact;
mod kernels;
mod logit;
mod monotone;
mod pivoting;
mod pure;
mod tableau;
mod tree;
mod zero_sum;

pub use answer::{Assessment, Equilibria, Profile};
pub use check::check;
pub use monotone::solve_monotone;
use outplay_base::{Budget, Error};

use self::assess::{confirmed, exactly, is_exact};
use self::centre::Centred;
use crate::game::{Matrix, Numbers, Payoffs, Polymatrix, Table};

/// Two-player games with at most this many cells are solved in fractions.
const SMALL: usize = 1024;

/// The most cells of a game whose equilibria are all listed.
const LISTABLE: usize = 10_000;

/// A gap above this share of the payoffs' range is no rounding error.
const MISSED: f64 = 1e-6;

/// Two equilibria whose probabilities are all this close are one, unless they are known to differ.
const SAME: f64 = 1e-6;

/// Equilibria of a game: one, or with `all` as many as can be listed. The search of a tree stops once it is
/// under the `gap`, and any answer that is not is refused.
pub fn solve_to(
    payoffs: &Payoffs,
    all: bool,
    gap: Option<f64>,
    budget: &Budget,
) -> Result<Equilibria, Error> {
    if let Some(bad) = gap.filter(|gap| !gap.is_finite() || *gap <= 0.0) {
        return Err(Error::input(format!("the gap must be a number above 0, not {bad}")));
    }
    let found = match payoffs {
        Payoffs::Tree(tree) => tree::solve(payoffs, tree, all, gap, budget)?,
        _ => solve(payoffs, all, budget)?,
    };
    match found.equilibria.iter().find(|profile| gap.is_some_and(|gap| profile.gap > gap)) {
        Some(missed) => Err(Error::out_of_reach(
            format!("in floating point the gap stays at {:.1e}", missed.gap),
            "allow a larger gap",
        )),
        None => Ok(found),
    }
}

/// Like [`solve_to`], to the gap that the game's method promises.
pub fn solve(payoffs: &Payoffs, all: bool, budget: &Budget) -> Result<Equilibria, Error> {
    budget.check()?;
    let _claim = budget.reserve("the game", 8 * payoffs.entries() as u64)?;
    let Some(centred) = Centred::of(payoffs, budget)? else {
        return by_kind(payoffs, payoffs, all, budget);
    };
    let mut found = by_kind(&centred.payoffs, payoffs, all, budget)?;
    found.equilibria.iter_mut().for_each(|profile| centred.restore(profile));
    found.value = found.value.map(|_| found.equilibria[0].payoffs[0]);
    Ok(found)
}

/// The `payoffs` are those that were `given`, but for a constant for each player.
fn by_kind(
    payoffs: &Payoffs,
    given: &Payoffs,
    all: bool,
    budget: &Budget,
) -> Result<Equilibria, Error> {
    let has_value = !matches!(given, Payoffs::Bimatrix(a, b) if !have_constant_sum(a, b));
    Ok(match payoffs {
        Payoffs::ZeroSum(a) => two_players(payoffs, a, None, has_value, all, budget)?,
        Payoffs::Bimatrix(a, b) => two_players(payoffs, a, Some(b), has_value, all, budget)?,
        Payoffs::Polymatrix(game) if game.actions().len() == 2 => {
            two_players(payoffs, &between_two(game)?, None, has_value, all, budget)?
        }
        Payoffs::Polymatrix(game) if zero_sum::suits(game) => {
            let (strategies, method) = zero_sum::polymatrix(game, budget)?;
            Equilibria::some(method, vec![confirmed(payoffs, strategies)])
        }
        Payoffs::Polymatrix(_) | Payoffs::Continuous(_) => by_learning(payoffs, budget)?,
        Payoffs::Table(table) => many_players(payoffs, table, all, budget)?,
        Payoffs::Tree(tree) => tree::solve(payoffs, tree, all, None, budget)?,
    })
}

/// The game of `a` and `b`, which is zero-sum if there is no `b`.
fn two_players(
    payoffs: &Payoffs,
    a: &Matrix,
    b: Option<&Matrix>,
    has_value: bool,
    all: bool,
    budget: &Budget,
) -> Result<Equilibria, Error> {
    let cells = a.as_slice().len();
    let mut found = if all && cells > LISTABLE {
        return Err(exact::too_many_to_list(a.shape()));
    } else if all {
        every_equilibrium(a, b, budget)?
    } else if cells <= SMALL
        && let Some(found) = in_fractions(payoffs, a, b, budget)?
    {
        found
    } else {
        let (strategies, method) = match b.filter(|b| !has_value && !zero_sum::are_opposed(a, b)) {
            Some(b) => pivoting::equilibrium(a, b, budget)?,
            None => zero_sum::matrix(a, budget)?,
        };
        let profile = confirmed(payoffs, strategies.into());
        let range: f64 = [a].into_iter().chain(b).map(|matrix| matrix.entries().spread().0).sum();
        if profile.gap <= MISSED * range {
            Equilibria::some(method, vec![profile])
        } else {
            in_fractions(payoffs, a, b, budget)?.ok_or_else(|| {
                let reason = format!("in floating point the gap stays at {:.1e}", profile.gap);
                Error::out_of_reach(
                    reason,
                    "subtract from each player's payoffs what they have in common",
                )
            })?
        }
    };
    if has_value {
        found.value = Some(found.equilibria[0].payoffs[0]);
    }
    Ok(found)
}

fn in_fractions(
    payoffs: &Payoffs,
    a: &Matrix,
    b: Option<&Matrix>,
    budget: &Budget,
) -> Result<Option<Equilibria>, Error> {
    let pair = if is_exact(payoffs) { exact::one(a, b, budget)? } else { None };
    let profile = pair.map(|pair| exactly(payoffs, &pair).profile);
    Ok(profile.map(|profile| Equilibria::some("Lemke-Howson in exact arithmetic", vec![profile])))
}

fn every_equilibrium(a: &Matrix, b: Option<&Matrix>, budget: &Budget) -> Result<Equilibria, Error> {
    let listed = exact::all(a, b, budget)?;
    // There may be very many to assess, so the floats are turned into fractions once.
    let payoffs = match b {
        Some(b) => Payoffs::Bimatrix(a.in_fractions(), b.in_fractions()),
        None => Payoffs::ZeroSum(a.in_fractions()),
    };
    let assessed = |pair: exact::Pair| budget.check().map(|()| exactly(&payoffs, &pair).profile);
    let profiles = listed.equilibria.into_iter().map(assessed).collect::<Result<_, _>>()?;
    Ok(Equilibria::some("vertex enumeration in exact arithmetic", profiles)
        .completed(listed.convex_sets))
}

fn have_constant_sum(a: &Matrix, b: &Matrix) -> bool {
    let mut cells = (0..a.rows()).flat_map(|i| (0..a.cols()).map(move |j| (i, j)));
    if a.as_slice().len() <= LISTABLE {
        let sum = a.exact(0, 0) + b.exact(0, 0);
        if cells.clone().all(|(i, j)| a.exact(i, j) + b.exact(i, j) == sum) {
            return true;
        }
    }
    // Payoffs such as 1 − a were rounded before they were saved.
    let (sum, size) = (a[(0, 0)] + b[(0, 0)], a[(0, 0)].abs() + b[(0, 0)].abs());
    let most = MISSED / 4.0 * a.entries().spread().0;
    let rounding = |at: (usize, usize)| (f64::EPSILON * (size + a[at].abs()) * 4.0).min(most);
    // Floats that have lost all differences would seem to have one.
    let are_told_apart = [a, b].iter().all(|matrix| matrix.entries().rounding() <= most);
    a.as_slice().len() > SMALL
        && are_told_apart
        && cells.all(|at| (a[at] + b[at] - sum).abs() <= rounding(at))
}

/// The one matrix that all the edges of a two-player polymatrix game add up to.
fn between_two(game: &Polymatrix) -> Result<Matrix, Error> {
    let (rows, cols) = (game.actions()[0], game.actions()[1]);
    let mut sums = Numbers::default();
    for (i, j) in (0..rows).flat_map(|i| (0..cols).map(move |j| (i, j))) {
        let edges = || game.edges().iter().map(|edge| (&edge.matrix, edge.players[0] == 0));
        let float = edges().map(|(m, ours)| if ours { m[(i, j)] } else { -m[(j, i)] }).sum();
        let exact = edges().map(|(m, ours)| if ours { m.exact(i, j) } else { -m.exact(j, i) });
        sums.push(float, || exact.fold(0.into(), |sum, term| sum + term));
    }
    Matrix::new(rows, cols, sums)
}

/// An equilibrium of a game that is monotone by its form.
fn by_learning(payoffs: &Payoffs, budget: &Budget) -> Result<Equilibria, Error> {
    let mut found = solve_monotone(payoffs, budget)?;
    let strategies = found.equilibria.remove(0).strategies;
    Ok(Equilibria { equilibria: vec![confirmed(payoffs, strategies)], ..found })
}

fn many_players(
    payoffs: &Payoffs,
    table: &Table,
    all: bool,
    budget: &Budget,
) -> Result<Equilibria, Error> {
    let mut profiles = pure::equilibria(table, budget)?;
    if !profiles.is_empty() && !all {
        return Ok(Equilibria::some("every pure profile tried", profiles));
    }
    let listed = if all { logit::by_supports(table, budget)? } else { None };
    let is_complete = listed.as_ref().is_some_and(|listed| listed.is_complete);
    let method = match &listed {
        Some(_) if is_complete => "every support enumerated",
        Some(_) => {
            "supports enumerated, of which some are degenerate or too hard; the logit path followed"
        }
        None => "every pure profile tried, and the logit path followed",
    };
    let mut mixed = listed.map_or_else(Vec::new, |listed| listed.equilibria);
    if !is_complete {
        mixed.push(logit::equilibrium(table, budget)?);
    }
    for strategies in mixed {
        let is_same = |known: &Profile| {
            let pairs = known.strategies.iter().flatten().zip(strategies.iter().flatten());
            pairs.into_iter().all(|(p, q)| (p - q).abs() <= SAME)
        };
        if is_complete || !profiles.iter().any(is_same) {
            profiles.push(confirmed(payoffs, strategies));
        }
    }
    let found = Equilibria::some(method, profiles);
    Ok(if is_complete { found.completed(Vec::new()) } else { found })
}
