//! Payoffs that are far from 0 beside their differences, such as 10¹⁷ plus 0 or 1.
//!
//! Floats lose those differences. Taking a constant from all of a player's payoffs changes no
//! equilibrium and no gap, so that is done first, in exact arithmetic.

use dashu_ratio::RBig;
use outplay_base::{Budget, Claim, Error};

use super::Profile;
use crate::game::{Edge, Matrix, Numbers, Payoffs, Polymatrix, Table};

/// Payoffs that are this many times their range lose too many digits as floats.
const FAR_FROM_ZERO: f64 = 1e6;

/// The steps that one subtraction of fractions takes.
const SUBTRACTION_STEPS: u64 = 1000;

/// A game with a constant taken from each player's payoffs.
pub(super) struct Centred {
    pub(super) payoffs: Payoffs,
    offsets: Vec<RBig>,
    _claim: Claim,
}

fn is_far(list: &Numbers) -> bool {
    // One look settles nearly every list.
    let [first, last] = [0, list.floats().len() - 1].map(|at| list.floats()[at]);
    if first.abs() < FAR_FROM_ZERO / 2.0 * (first - last).abs() {
        return false;
    }
    let (range, size) = list.spread();
    size > FAR_FROM_ZERO * range && (range > 0.0 || list.rounding() > 0.0)
}

impl Centred {
    /// Nothing if no payoffs are far from 0.
    pub(super) fn of(payoffs: &Payoffs, budget: &Budget) -> Result<Option<Self>, Error> {
        if !payoffs.lists().into_iter().any(is_far) {
            return Ok(None);
        }
        let mut claim = budget.claim("the game");
        let mut offsets = vec![RBig::ZERO; payoffs.actions().len()];
        let mut meter = budget.meter("payoffs", SUBTRACTION_STEPS);
        let mut centre = |list: &Numbers, gainer: usize, loser: Option<usize>| {
            claim.grow(2 * list.bytes())?;
            if !is_far(list) {
                return Ok(list.clone());
            }
            let (offset, mut rest) = (list.exact(0), Numbers::default());
            for at in 0..list.floats().len() {
                rest.push_fraction(&(list.exact(at) - &offset));
                meter.tick(1)?;
            }
            offsets[gainer] += &offset;
            loser.into_iter().for_each(|loser| offsets[loser] -= &offset);
            Ok::<_, Error>(rest)
        };
        let mut matrix = |a: &Matrix, gainer, loser| {
            Matrix::new(a.rows(), a.cols(), centre(a.entries(), gainer, loser)?)
        };
        let payoffs = match payoffs {
            Payoffs::ZeroSum(a) => Payoffs::ZeroSum(matrix(a, 0, Some(1))?),
            Payoffs::Bimatrix(a, b) => Payoffs::Bimatrix(matrix(a, 0, None)?, matrix(b, 1, None)?),
            Payoffs::Polymatrix(game) => {
                let edge = |&Edge { players, matrix: ref a }: &Edge| {
                    Ok(Edge { players, matrix: matrix(a, players[0], Some(players[1]))? })
                };
                Payoffs::Polymatrix(Polymatrix::new(
                    game.edges().iter().map(edge).collect::<Result<_, Error>>()?,
                )?)
            }
            Payoffs::Table(table) => {
                let lists = (0..table.actions().len())
                    .map(|player| centre(table.payoffs(player), player, None));
                Payoffs::Table(Table::new(
                    table.actions().to_vec(),
                    lists.collect::<Result<_, _>>()?,
                )?)
            }
            Payoffs::Continuous(_) | Payoffs::Tree(_) => return Ok(None),
        };
        Ok(Some(Self { payoffs, offsets, _claim: claim }))
    }

    /// Gives the players of a `profile` of this game what they get in the game as it was given.
    pub(super) fn restore(&self, profile: &mut Profile) {
        for (player, offset) in self.offsets.iter().enumerate() {
            let text = profile.exact_payoffs.as_mut().map(|payoffs| &mut payoffs[player]);
            let exact = text.as_ref().and_then(|text| text.parse::<RBig>().ok());
            let payoff = exact
                .unwrap_or_else(|| RBig::try_from(profile.payoffs[player]).unwrap_or_default())
                + offset;
            profile.payoffs[player] = payoff.to_f64().value();
            text.into_iter().for_each(|text| *text = payoff.to_string());
        }
    }
}
