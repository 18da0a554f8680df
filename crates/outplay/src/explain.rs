//! How an impartial answer comes about, for a student: each part's value, and their XOR in binary.

use outplay_search::{Convention, GeneralizedGrundy, Outcome, Part, Solution, Sum, Term, Values};

use crate::answer::clipped;
use crate::session::Session;

/// The most parts, and the most lines about one part, that are shown.
const MOST_LINES: usize = 40;

/// How a score comes about.
pub(crate) const MINIMAX: &str = "A position's score is the most, over its moves, of the move's gain less the score that it leaves the opponent. With no move it is 0.";

fn name(part: &Part) -> String {
    clipped(&Term::from(part.clone()).to_string(), 44)
}

pub(crate) fn explanation(session: &Session, sum: &Sum, solution: &Solution) -> Vec<String> {
    let convention = session.settings.convention;
    let worths = match &solution.values {
        Values::Impartial { parts, .. } if !parts.is_empty() => parts,
        Values::Scores(_) => return vec![MINIMAX.into()],
        _ => return without_values(sum, convention, solution.outcome()),
    };
    let parts = Vec::from_iter(sum.parts().map(|(_, part)| part).zip(worths));
    let total = GeneralizedGrundy::total(worths);
    let mut lines = table(&parts, &total);
    for (part, _) in parts.iter().take(MOST_LINES) {
        let notes = part.explain(&session.budget).into_iter().take(MOST_LINES);
        lines.extend(notes.map(|note| format!("In {}, {note}.", name(part))));
    }
    let values = worths.iter().filter_map(GeneralizedGrundy::finite);
    let reason = match (total.finite(), convention) {
        (None, _) if solution.outcome() == Outcome::D => "Play can go on for ever, and no move leaves an XOR of 0: a draw.".into(),
        (None, _) => "One part is infinite, and has a move to the XOR of the others: that wins.".into(),
        (Some(0), Convention::Normal) => "The XOR is 0, and every move changes it, so the second player can always bring it back.".into(),
        (Some(_), Convention::Normal) => "The XOR is not 0, so the first player wins by making it 0.".into(),
        (Some(total), _) if values.clone().any(|value| value > 1) => format!(
            "Some value is above 1, so the first player wins exactly if the XOR, here {total}, is not 0. \
             Play as usual, but leave an odd number of 1s once no larger value would remain."
        ),
        (Some(total), _) => format!("No value is above 1, so the first player wins exactly if the XOR, here {total}, is 0."),
    };
    lines.push(reason);
    if let (Some(total @ 1..), Convention::Normal) = (total.finite(), convention) {
        let lowered = parts.iter().filter_map(|(part, worth)| Some((part, worth.finite()?)));
        let lowered = lowered.filter(|(_, value)| value ^ total < *value).take(MOST_LINES);
        lines.extend(lowered.map(|(part, value)| {
            let target = value ^ total;
            format!("{} has the XOR's highest bit: {value} xor {total} = {target} ({target:b} in binary) is lower, so it has a move to that value.", name(part))
        }));
    }
    lines
}

/// Each part with its value in decimal and in binary, and their XOR below.
fn table(parts: &[(&Part, &GeneralizedGrundy)], total: &GeneralizedGrundy) -> Vec<String> {
    let largest = parts.iter().filter_map(|(_, worth)| worth.finite()).max().unwrap_or(0);
    let bits = largest.max(1).ilog2() as usize + 1;
    let row = |name: String, worth: &GeneralizedGrundy| match worth {
        GeneralizedGrundy::Finite(grundy) => {
            [name, grundy.to_string(), format!("{grundy:0bits$b}")]
        }
        GeneralizedGrundy::Infinite { exits, .. } => {
            [name, "infinite".into(), clipped(&format!("with moves to {exits:?}"), 60)]
        }
    };
    let mut rows = vec![["part", "value", "binary"].map(String::from)];
    rows.extend(parts.iter().take(MOST_LINES).map(|(part, worth)| row(name(part), worth)));
    if let Some(rest) = parts.get(MOST_LINES..).filter(|rest| !rest.is_empty()) {
        rows.push(row(
            format!("{} more", rest.len()),
            &GeneralizedGrundy::total(rest.iter().map(|(_, worth)| *worth)),
        ));
    }
    rows.push(row("XOR".into(), total));
    let [names, values] =
        [0, 1].map(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
    rows.iter()
        .map(|[name, value, binary]| format!("{name:names$}  {value:>values$}  {binary}"))
        .collect()
}

fn without_values(sum: &Sum, convention: Convention, outcome: Outcome) -> Vec<String> {
    let why = match convention {
        _ if sum.0.is_empty() => "There is no move.",
        _ if sum.check_endings() == Ok(true) => {
            "The rules declare their endings, so there is no Grundy value."
        }
        Convention::Normal => "The method tells who wins without the Grundy value.",
        _ => "In misère play Grundy values do not add, so the position is judged as a whole.",
    };
    let how = match outcome {
        Outcome::N if convention != Convention::Normal => {
            "It is won: the player to move has no move, or one to a lost position."
        }
        Outcome::N => "It is won: some move leads to a lost position.",
        Outcome::D => {
            "It is drawn: no move leads to a lost position, but one leads to a drawn one."
        }
        _ => "It is lost: every move leads to a won position.",
    };
    vec![why.into(), how.into()]
}
