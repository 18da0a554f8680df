//! How the values of the parts of a sum give its outcome, or why they do not.

use outplay_search::{
    Basis, Convention, GeneralizedGrundy, Outcome, Part, Solution, Sum, Technique, Values, Working,
};
use outplay_values::Value;

use super::name;
use crate::answer::{clipped, grundy};
use crate::partizan::shown;

/// The first steps of the explanation of a `solution`. A lone part with a value needs none.
pub(super) fn working(sum: &Sum, solution: &Solution, convention: Convention) -> Vec<Working> {
    let parts = Vec::from_iter(sum.parts().map(|(_, part)| part));
    match &solution.values {
        Values::Scores(_) => vec![Working::text(
            "A position's score is the most, over its moves, of the move's gain less the score that it leaves the opponent. With no move it is 0.",
        )],
        Values::Impartial { parts: values, .. } if !values.is_empty() => {
            match values.iter().map(GeneralizedGrundy::finite).collect::<Option<Vec<u64>>>() {
                None => with_cycles(&parts, values, solution.outcome()),
                Some(_) if parts.len() == 1 && convention == Convention::Normal => Vec::new(),
                Some(values) => {
                    let table = Working::xor_table(["part", "value"], &values, |i| name(parts[i]));
                    let rule = match convention {
                        Convention::Normal => normal_rule(&parts, &values),
                        _ => misere_rule(&values, convention),
                    };
                    [table].into_iter().chain(rule).collect()
                }
            }
        }
        Values::Partizan { parts: values, sum } if !values.is_empty() => {
            partizan(&parts, values, sum.as_ref(), solution.outcome())
        }
        _ => vec![Working::text(without_values(sum, solution, convention))],
    }
}

/// What the Grundy value in a `solution` means, for a position whose options are too many to show.
pub(super) fn definition(solution: &Solution) -> String {
    match grundy(solution) {
        Some(0) => {
            "No option has the value 0, so the position has that value, and the second player wins."
                .into()
        }
        Some(value) => format!(
            "Its options have every value below {value}, but not {value} itself. A move to the value 0 wins."
        ),
        None => "Only the outcome was asked for.".into(),
    }
}

fn xor(values: &[u64]) -> u64 {
    values.iter().fold(0, |total, value| total ^ value)
}

fn normal_rule(parts: &[&Part], values: &[u64]) -> Vec<Working> {
    let total = xor(values);
    if total == 0 {
        return vec![Working::text(
            "The XOR is 0, and every move changes it, so the second player can always bring it back.",
        )];
    }
    let lowered = parts.iter().zip(values).filter(|&(_, &value)| value ^ total < value);
    let moves = lowered.take(Working::MOST_ROWS).map(|(part, value)| {
        let target = value ^ total;
        Working::text(format!("{} has the XOR's highest bit: {value} xor {total} = {target} ({target:b} in binary) is lower, so it has a move to that value.", name(part)))
    });
    [Working::text("The XOR is not 0, so the first player wins by making it 0.")]
        .into_iter()
        .chain(moves)
        .collect()
}

/// The four cases of the SJ theorem, which for Nim are Bouton's misère rule.
fn misere_rule(values: &[u64], convention: Convention) -> Vec<Working> {
    let has_large = values.iter().any(|&value| value > 1);
    let is_zero = xor(values) == 0;
    let case = |(large, zero): (bool, bool)| {
        [
            if large { "some above 1" } else { "none above 1" },
            if zero { "0" } else { "not 0" },
            if large == zero { "the second player" } else { "the first player" },
            if (large, zero) == (has_large, is_zero) { "this position" } else { "" },
        ]
        .map(String::from)
    };
    let cases = [(true, false), (true, true), (false, false), (false, true)].map(case);
    let own = cases.iter().position(|case| !case[3].is_empty());
    let theorem =
        if convention == Convention::AntiSg { "The SJ theorem" } else { "Bouton's misère rule" };
    vec![
        Working::text(format!("{theorem} has four cases.")),
        Working::table(["values", "XOR", "winner", ""], cases.into_iter(), []).marking(own),
        Working::text(
            "The winner plays as in normal play, but leaves an odd number of 1s once no larger value would remain.",
        ),
    ]
}

fn with_cycles(parts: &[&Part], values: &[GeneralizedGrundy], outcome: Outcome) -> Vec<Working> {
    let row = |(part, value): (&&Part, &GeneralizedGrundy)| match value {
        GeneralizedGrundy::Finite(grundy) => [name(part), grundy.to_string()],
        GeneralizedGrundy::Infinite { exits, .. } => {
            let exits = Vec::from_iter(exits.iter().map(u64::to_string)).join(", ");
            let moves = if exits.is_empty() {
                "no move to a finite value".into()
            } else {
                format!("moves to {exits}")
            };
            [name(part), clipped(&format!("infinite, with {moves}"), 80)]
        }
    };
    let reason = match outcome {
        Outcome::D => "Play can go on for ever, and no move leaves an XOR of 0: a draw.",
        _ => "One part is infinite, and has a move to the XOR of the others: that wins.",
    };
    vec![
        Working::table(["part", "value"], parts.iter().zip(values).map(row), []),
        Working::text(reason),
    ]
}

fn partizan(
    parts: &[&Part],
    values: &[Value],
    total: Option<&Value>,
    outcome: Outcome,
) -> Vec<Working> {
    let rows = parts.iter().zip(values).map(|(part, value)| [name(part), shown(value, 100)]);
    let total = total.map(|value| ["sum".into(), shown(value, 100)]);
    let table = (parts.len() > 1).then(|| Working::table(["part", "value"], rows, total));
    let subject = if parts.len() > 1 { "The sum" } else { "The value" };
    let reason = match outcome {
        Outcome::L => "is greater than 0, so Left wins whoever starts",
        Outcome::R => "is less than 0, so Right wins whoever starts",
        Outcome::P => "is 0, so whoever starts loses",
        _ => "is confused with 0, neither greater, less nor equal, so whoever starts wins",
    };
    let rule =
        "Left wins by moving to a value that is at least 0, and Right to one that is at most 0.";
    table
        .into_iter()
        .chain([Working::text(format!("{subject} {reason}.")), Working::text(rule)])
        .collect()
}

fn without_values(sum: &Sum, solution: &Solution, convention: Convention) -> &'static str {
    let uses = |basis: Basis| solution.basis.parts().contains(&basis);
    match convention {
        _ if sum.0.is_empty() => "There is no move.",
        _ if sum.check_endings() == Ok(true) => {
            "The rules declare their endings, so there is no value."
        }
        Convention::Normal if uses(Basis::Search(Technique::Outcome)) => {
            "No value is built: each position is left as soon as one winning move is found in it."
        }
        Convention::Normal if uses(Basis::CANCELLING) => {
            "A game and its negative add up to 0: the second player copies each move."
        }
        Convention::Normal if sum.is_partizan() && uses(Basis::Search(Technique::Retrograde)) => {
            "Play can go on for ever, so there are no values to add."
        }
        Convention::Normal => "The method tells who wins without the value.",
        _ => "In misère play values do not add, so the position is judged as a whole.",
    }
}
