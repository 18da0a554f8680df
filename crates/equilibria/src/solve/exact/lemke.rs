//! One equilibrium of a two-player tree, by Lemke's algorithm on its sequence form.
//!
//! After Koller, Megiddo and von Stengel, plans x and y are an equilibrium if there are values p and q
//! with Eᵀp − Ay ≥ 0 and Fᵀq − Bᵀx ≥ 0, where each of those is 0 for a sequence that is played. With no
//! positive payoff, the path of complementary pivots ends at such a point.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use outplay_base::{Budget, Error};

use super::dictionary::Dictionary;
use crate::game::Tree;
use crate::solve::tree::constraints;

/// For each leaf, how much less than the most `player` gets there, times its chance, in a unit that makes
/// all of those whole.
fn shortfalls(tree: &Tree, player: usize) -> Vec<IBig> {
    let leaves = (0..tree.chances.floats().len())
        .map(|leaf| (tree.payoffs[player].exact(leaf), tree.chances.exact(leaf)));
    let leaves = Vec::from_iter(leaves);
    let payoffs = leaves
        .iter()
        .filter(|(_, chance)| !chance.is_zero())
        .map(|(weighted, chance)| weighted / chance);
    let most = payoffs.max().expect("some leaf can be reached");
    let shortfalls =
        Vec::from_iter(leaves.into_iter().map(|(weighted, chance)| &most * chance - weighted));
    let unit =
        shortfalls.iter().map(RBig::denominator).fold(UBig::ONE, |lcm, d| d / (&lcm).gcd(d) * lcm);
    shortfalls
        .iter()
        .map(|shortfall| shortfall.numerator() * (&unit / shortfall.denominator()))
        .collect()
}

/// Each player's plan in an equilibrium.
pub(in crate::solve) fn sequence_form(
    tree: &Tree,
    budget: &Budget,
) -> Result<[Vec<RBig>; 2], Error> {
    // The variables are both plans, and then each value as the difference of two that are not negative.
    let sequences = [0, 1].map(|player| tree.sets[player].dimension() + 1);
    let plans = [0, sequences[0]];
    let first_values = sequences[0] + sequences[1];
    let values = [first_values, first_values + 2 * (tree.sets[0].choices.len() + 1)];
    let size = values[1] + 2 * (tree.sets[1].choices.len() + 1);
    let _claim = budget.reserve("the sequence form", 100 * (size * size) as u64)?;
    // Row i says that slack i − Σ m z − z₀ is its last entry.
    let empty = [vec![IBig::ZERO; size], vec![IBig::NEG_ONE, IBig::ZERO]].concat();
    let mut rows = vec![empty; size];
    for player in [0, 1] {
        for (leaf, shortfall) in shortfalls(tree, player).into_iter().enumerate() {
            let [own, other] =
                [player, 1 - player].map(|side| plans[side] + tree.sequences[side][leaf] as usize);
            rows[own][other] -= shortfall;
        }
        for (equation, sequence, sign) in constraints(&tree.sets[player]) {
            for (half, sign) in [(0, sign), (1, -sign)] {
                let (value, own) = (values[player] + 2 * equation + half, plans[player] + sequence);
                rows[own][value] -= sign;
                rows[value][own] += sign;
            }
        }
        (rows[values[player]][size + 1], rows[values[player] + 1][size + 1]) =
            (IBig::ONE, IBig::NEG_ONE);
    }
    let (mut dictionary, extra) =
        (Dictionary::of_rows(0..size, size..2 * size + 1, rows.concat()), 2 * size);
    // Of the two rows that are negative, this is the last to become 0 once they are perturbed.
    let (mut row, mut entering) = (values[1] + 1, extra);
    loop {
        let leaving = dictionary.basic()[row];
        let column = dictionary.column_of(entering).expect("it is not basic");
        budget.spend(dictionary.pivot_steps() / 4)?;
        dictionary.pivot(row, column);
        if leaving == extra {
            break;
        }
        entering = (leaving + size) % (2 * size);
        row = dictionary
            .leaving_row(dictionary.column_of(entering).expect("its complement has just left"));
    }
    let mut weights = vec![RBig::ZERO; size];
    dictionary
        .support()
        .into_iter()
        .for_each(|(variable, weight)| weights[variable] = weight.into());
    Ok([0, 1].map(|player| weights[plans[player]..][..sequences[player]].to_vec()))
}
