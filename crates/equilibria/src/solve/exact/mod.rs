//! Two-player games in exact arithmetic.
//!
//! With positive payoffs A and B, the players' strategies, rescaled, form the polytopes
//! P = {x ≥ 0 : Bᵀx ≤ 1} and Q = {y ≥ 0 : Ay ≤ 1}. A point has an action as a *label* if that
//! action is unplayed or a best response. The equilibria are the pairs, other than (0, 0), that
//! have every label between them, and the extreme ones are pairs of vertices.

mod convex;
mod dictionary;
mod integers;
mod labels;
mod lemke;
mod vertices;
mod whole;

use dashu_ratio::RBig;
use outplay_base::{Budget, Cause, Error, Setting};

use self::dictionary::Dictionary;
use self::integers::IntegerGame;
pub(super) use self::lemke::sequence_form;
use self::vertices::{Vertex, complementary, vertices};
use crate::game::Matrix;
use crate::threads::Threads;

/// The most bases, (m + n)! / (m! n!), of a general-sum game whose vertices are all visited.
/// It allows 18 by 18.
const MOST_BASES: f64 = 1e10;

/// The most products of machine words, roughly, that finding one equilibrium may take.
const MOST_WORK: f64 = 5e8;

/// A strategy for each of two players.
pub(super) type Pair = [Vec<RBig>; 2];

/// Every extreme equilibrium, and the groups of them that span continua.
pub(super) struct Listed {
    pub(super) equilibria: Vec<Pair>,
    pub(super) convex_sets: Vec<Vec<usize>>,
}

/// One equilibrium of the game of `a` and `b`, which is zero-sum if there is no `b`. There is none
/// if the payoffs over a common denominator are so long that pivoting would take seconds.
pub(super) fn one(a: &Matrix, b: Option<&Matrix>, budget: &Budget) -> Result<Option<Pair>, Error> {
    let game = IntegerGame::new(a, b);
    let [m, n] = game.actions().map(|count| count as f64);
    // A minor has as many words as all its rows together, and a product costs their square.
    let words = m.min(n) * game.bits() as f64 / 64.0;
    if m.min(n) * m * n * words * words > MOST_WORK {
        return Ok(None);
    }
    let ends = lemke_howson(&game, budget)?;
    Ok(Some([0, 1].map(|player| game.strategy(player, &Vertex::at(&ends[player])))))
}

/// Every extreme equilibrium of that game.
pub(super) fn all(a: &Matrix, b: Option<&Matrix>, budget: &Budget) -> Result<Listed, Error> {
    let game = IntegerGame::new(a, b);
    let [m, n] = game.actions();
    let starts = if game.is_constant_sum() {
        // The optimal strategies are the face that has each label which one optimal reply lacks.
        let [p, q] = lemke_howson(&game, budget)?;
        let (needed_by_q, needed_by_p) = (q.labels().others(m + n), p.labels().others(m + n));
        [(p, needed_by_q), (q, needed_by_p)]
    } else if (1..=m.min(n)).map(|k| (m.max(n) + k) as f64 / k as f64).product::<f64>() > MOST_BASES
    {
        return Err(too_many_to_list(a.shape()));
    } else {
        game.polytopes().map(|polytope| (polytope, Vec::new()))
    };
    let found = Threads::new(budget.threads().min(2))
        .map(starts, |(start, kept)| vertices(&start, &kept, budget));
    let found = found.into_iter().collect::<Result<Vec<_>, Error>>()?;
    let (xs, ys) = (&found[0].0, &found[1].0);

    let mut claim = budget.claim("the list of equilibria");
    let mut listed = Vec::new();
    for (i, x) in xs.iter().enumerate() {
        for j in complementary(ys, &x.labels.others(m + n)) {
            claim.grow(256 * (a.rows() + a.cols()) as u64)?;
            listed.push(([game.strategy(0, x), game.strategy(1, &ys[j])], [i, j]));
        }
        budget.check()?;
    }
    let support = |pair: &Pair| pair.iter().flatten().filter(|p| !p.is_zero()).count();
    listed.sort_by(|(s, _), (t, _)| support(s).cmp(&support(t)).then_with(|| t.cmp(s)));
    let (equilibria, edges): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
    Ok(Listed { equilibria, convex_sets: convex::sets(&edges, budget)? })
}

pub(super) fn too_many_to_list((rows, cols): (usize, usize)) -> Error {
    let reason = format!("a game of {rows} by {cols} is too large to list all its equilibria");
    let help = "leave out {} to get one; the limit is 18 by 18, or 100 by 100 if zero-sum";
    Error::new(Cause::TooLarge, reason).advise(help, &[Setting::All])
}

/// P and Q at an equilibrium, reached from (0, 0) along the edges that lack only the first label.
///
/// Lexicographic ties make that path unique in a degenerate game too, so it cannot cycle.
fn lemke_howson(game: &IntegerGame, budget: &Budget) -> Result<[Dictionary; 2], Error> {
    let mut polytopes = game.polytopes();
    let mut pivots = budget.meter("pivots", 1);
    let mut entering = 0;
    for side in (0..2).cycle() {
        let polytope = &mut polytopes[side];
        let column = polytope.column_of(entering).expect("a label that both have is cobasic");
        let row = polytope.leaving_row(column);
        entering = polytope.basic()[row];
        polytope.pivot(row, column);
        if entering == 0 {
            break;
        }
        pivots.tick_other(polytope.pivot_steps())?;
        pivots.tick(1)?;
    }
    Ok(polytopes)
}
