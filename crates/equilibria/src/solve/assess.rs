//! The payoffs and the gap of a profile, from the game as it was given.
//!
//! No solver's own numbers reach the user: every answer goes through here.

use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Assessment, Profile};
use crate::game::{Matrix, Numbers, Payoffs};
use crate::smooth::{Continuous, SmoothGame};

/// The most payoffs of a game in which a profile is assessed in fractions.
const MOST_EXACT: usize = 16_000;

/// Floats or fractions.
pub(super) trait Amount:
    Clone
    + PartialOrd
    + From<u8>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + Div<Output = Self>
{
    fn read(numbers: &Numbers, index: usize) -> Self;
    fn float(&self) -> f64;
    fn fraction(&self) -> Option<String>;
}

impl Amount for f64 {
    #[inline]
    fn read(numbers: &Numbers, index: usize) -> Self {
        numbers.floats()[index]
    }

    fn float(&self) -> f64 {
        // Adding zero turns −0 into 0.
        self + 0.0
    }

    fn fraction(&self) -> Option<String> {
        None
    }
}

impl Amount for RBig {
    fn read(numbers: &Numbers, index: usize) -> Self {
        numbers.exact(index)
    }

    fn float(&self) -> f64 {
        self.to_f64().value()
    }

    fn fraction(&self) -> Option<String> {
        Some(self.to_string())
    }
}

/// One array of payoffs that a player gets, or loses.
struct Term<'a> {
    numbers: &'a Numbers,
    /// The player, and how far apart its actions lie in the array.
    own: (usize, usize),
    /// The same for the others whom the array concerns.
    others: Vec<(usize, usize)>,
    lost: bool,
}

/// Visits the terms whose sums are the players' payoffs.
fn for_each_term(payoffs: &Payoffs, visit: impl FnMut(Term<'_>)) {
    fn both<'a>([row, col]: [usize; 2], a: &'a Matrix, b: Option<&'a Matrix>) -> [Term<'a>; 2] {
        let (row, col, lost) = ((row, a.cols()), (col, 1), b.is_none());
        [
            Term { numbers: a.entries(), own: row, others: vec![col], lost: false },
            Term { numbers: b.unwrap_or(a).entries(), own: col, others: vec![row], lost },
        ]
    }
    match payoffs {
        Payoffs::ZeroSum(a) => both([0, 1], a, None).into_iter().for_each(visit),
        Payoffs::Bimatrix(a, b) => both([0, 1], a, Some(b)).into_iter().for_each(visit),
        Payoffs::Polymatrix(game) => {
            game.edges()
                .iter()
                .flat_map(|edge| both(edge.players, &edge.matrix, None))
                .for_each(visit);
        }
        Payoffs::Table(table) => {
            let axes = (0..table.actions().len()).map(|player| (player, table.stride(player)));
            let others = |own| axes.clone().filter(|&axis| axis != own).collect();
            let term = |own: (usize, usize)| Term {
                numbers: table.payoffs(own.0),
                own,
                others: others(own),
                lost: false,
            };
            axes.clone().map(term).for_each(visit);
        }
        Payoffs::Continuous(_) | Payoffs::Tree(_) => {}
    }
}

/// What each of a player's actions earns: a base, and each one's difference from it.
///
/// The base keeps the differences accurate when all payoffs are far from 0.
#[derive(Clone)]
struct Earnings<T> {
    base: T,
    above: Vec<T>,
}

impl Term<'_> {
    fn add_to<T: Amount>(&self, earnings: &mut Earnings<T>, profile: &[Vec<T>]) {
        let zero = T::from(0);
        // Where the others' choices lead in the array, and how likely each is.
        let mut reached = vec![(0, T::from(1))];
        for &(player, stride) in &self.others {
            let played = || profile[player].iter().enumerate().filter(|(_, p)| **p != zero);
            reached = (reached.iter())
                .flat_map(|(at, q)| {
                    played().map(move |(a, p)| (at + a * stride, p.clone() * q.clone()))
                })
                .collect();
        }
        let (stride, actions) = (self.own.1, earnings.above.len());
        let signed = |amount: T| if self.lost { -amount } else { amount };
        let line = || (0..actions).map(|a| T::read(self.numbers, reached[0].0 + a * stride));
        let nearer = |a: T, b: T| if b.float().abs() < a.float().abs() { b } else { a };
        let base = line().reduce(nearer).expect("a player has an action");
        let part = |a: usize, (at, chance): &(usize, T)| {
            signed(chance.clone()) * (T::read(self.numbers, at + a * stride) - base.clone())
        };
        // Either order of the loops gives the same sums. Each goes along memory in its case.
        if stride == 1 {
            for outcome in &reached {
                for (a, sum) in earnings.above.iter_mut().enumerate() {
                    *sum = sum.clone() + part(a, outcome);
                }
            }
        } else {
            for (a, sum) in earnings.above.iter_mut().enumerate() {
                *sum = reached.iter().fold(sum.clone(), |sum, outcome| sum + part(a, outcome));
            }
        }
        earnings.base = earnings.base.clone() + signed(base);
    }
}

fn assess<T: Amount>(game: &Payoffs, profile: &[Vec<T>]) -> Assessment {
    if let Payoffs::Tree(tree) = game {
        return super::tree::assess(tree, profile);
    }
    let nothing = |mix: &Vec<T>| Earnings { base: 0.into(), above: vec![T::from(0); mix.len()] };
    let mut earnings: Vec<Earnings<T>> = profile.iter().map(nothing).collect();
    for_each_term(game, |term| term.add_to(&mut earnings[term.own.0], profile));
    let (mut payoffs, mut gains, mut best_responses) = (Vec::new(), Vec::new(), Vec::new());
    for (Earnings { base, above }, mix) in earnings.into_iter().zip(profile) {
        let best =
            (0..above.len()).fold(0, |best, a| if above[a] > above[best] { a } else { best });
        let regrets = above.iter().map(|earned| above[best].clone() - earned.clone());
        let gain = regrets.zip(mix).fold(T::from(0), |sum, (regret, p)| sum + regret * p.clone());
        payoffs.push(base + above[best].clone() - gain.clone());
        gains.push(gain);
        best_responses.push(best);
    }
    let gap = gains.iter().cloned().fold(T::from(0), T::add);
    let floats = |list: &Vec<T>| list.iter().map(T::float).collect();
    let fractions = |list: &Vec<T>| list.iter().map(T::fraction).collect();
    Assessment {
        profile: Profile {
            strategies: profile.iter().map(floats).collect(),
            payoffs: floats(&payoffs),
            gap: gap.float(),
            exact: profile.iter().map(fractions).collect(),
            exact_payoffs: fractions(&payoffs),
            ..Profile::default()
        },
        gains: floats(&gains),
        best_responses,
        exact_gap: gap.fraction(),
    }
}

/// The assessment of `profile` in exact arithmetic.
pub(super) fn exactly(payoffs: &Payoffs, profile: &[Vec<RBig>]) -> Assessment {
    assess(payoffs, profile)
}

/// The assessment of a `profile` of floats. Where floats have rounded the payoffs, its gap is still
/// that of the payoffs as they were given: exactly if that is quick, and else at most.
pub(super) fn roughly(payoffs: &Payoffs, profile: &[Vec<f64>]) -> Assessment {
    if let Payoffs::Continuous(game) = payoffs {
        return on_boxes(*game, profile);
    }
    let (mut rounding, mut products) = (vec![0.0; profile.len()], 0usize);
    let support = |player: usize| profile[player].iter().filter(|&&p| p != 0.0).count();
    for_each_term(payoffs, |term| {
        rounding[term.own.0] += term.numbers.rounding();
        products += term.others.iter().map(|other| support(other.0)).product::<usize>()
            * profile[term.own.0].len();
    });
    if rounding.iter().any(|&error| error > 0.0) && products <= 2 * MOST_EXACT {
        let fractions =
            |mix: &Vec<f64>| mix.iter().map(|&p| RBig::try_from(p).unwrap_or_default()).collect();
        let mut found = exactly(payoffs, &Vec::from_iter(profile.iter().map(fractions)));
        (found.profile.exact, found.profile.exact_payoffs, found.exact_gap) = Default::default();
        return found;
    }
    let mut found = assess(payoffs, profile);
    // A gain is the difference of two payoffs.
    found.profile.gap += 2.0 * rounding.iter().sum::<f64>();
    found
}

fn on_boxes(game: Continuous, strategies: &[Vec<f64>]) -> Assessment {
    let (point, sets) = (strategies.concat(), game.strategy_sets());
    let mut gradients = vec![0.0; point.len()];
    game.gradients(&point, &mut gradients);
    let players = sets.iter().zip(strategies).zip(gradients.chunks(1));
    let gains: Vec<f64> = players.map(|((set, own), gradient)| set.gap(own, gradient)).collect();
    let (strategies, payoffs, gap) = (
        strategies.to_vec(),
        game.payoffs(&point).iter().map(f64::float).collect(),
        gains.iter().sum(),
    );
    let profile = Profile { strategies, payoffs, gap, ..Profile::default() };
    Assessment { profile, gains, best_responses: Vec::new(), exact_gap: None }
}

/// Whether the game is small enough that assessing a profile in fractions takes no time.
pub(super) fn is_exact(payoffs: &Payoffs) -> bool {
    match payoffs {
        Payoffs::Tree(tree) => tree.is_exact,
        _ => (1..=MOST_EXACT).contains(&payoffs.entries()),
    }
}

/// An equilibrium that was found in floating point, in fractions if the simplest ones nearby are
/// an exact equilibrium.
pub(super) fn confirmed(payoffs: &Payoffs, strategies: Vec<Vec<f64>>) -> Profile {
    let simple = |mix: &Vec<f64>| mix.iter().map(|&p| simple_fraction(p)).collect();
    is_exact(payoffs)
        .then(|| strategies.iter().map(simple).collect::<Option<Vec<_>>>())
        .flatten()
        .filter(|profile| are_distributions(payoffs, profile))
        .map(|profile| exactly(payoffs, &profile))
        .filter(|exact| exact.exact_gap.as_deref() == Some("0"))
        .unwrap_or_else(|| roughly(payoffs, &strategies))
        .profile
}

/// Whether all the probabilities in `profile` that should sum to 1 do.
pub(super) fn are_distributions(payoffs: &Payoffs, profile: &[Vec<RBig>]) -> bool {
    let is_one = |mix: &Vec<RBig>| mix.iter().fold(RBig::ZERO, |sum, p| sum + p).is_one();
    match payoffs {
        Payoffs::Tree(tree) => tree.split(profile).iter().flatten().all(is_one),
        _ => profile.iter().all(is_one),
    }
}

/// The fraction with a small denominator that `probability` is a rounding of, if there is one.
fn simple_fraction(probability: f64) -> Option<RBig> {
    const DOUBT: f64 = 1e-13;
    let [low, high] = [-DOUBT, DOUBT].map(|by| RBig::try_from(probability + by).ok());
    Some(RBig::simplest_in(low?, high?)).filter(|p| *p.denominator() < UBig::from(1_000_000u32))
}
