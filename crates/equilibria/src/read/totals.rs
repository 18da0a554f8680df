//! A last row or column that sums up the others, and would otherwise be played as one more action.

use outplay_input::{Question, Reader, Row};

use super::labels::value;
use crate::Error;

/// How a line of payoffs is summed up, and what that is called.
type Summary = (fn(f64, f64) -> f64, &'static str);

const SUMMARIES: [Summary; 3] =
    [(|a, b| a + b, "sum"), (f64::min, "least"), (f64::max, "greatest")];

/// Takes the totals off `rows`, if there are any. The `labels` are those of the last row and column.
pub(super) fn leave_out<'a>(
    reader: &mut Reader<'a>,
    rows: &mut Vec<Row<'_, 'a>>,
    labels: [Option<&str>; 2],
) -> Result<(), Error> {
    let (height, width) = (rows.len(), rows[0].len());
    let stated = reader.layout.totals;
    if stated == Some(false) || rows[..height - 1].iter().any(|row| row.len() != width) {
        return Ok(());
    }
    let [row, column] = match summaries(rows, stated.is_some() || is_one_line_enough(rows, labels))
    {
        // A total that was added up wrongly is still no action.
        [None, None] => [0, 1].map(|side| {
            labels[side]
                .filter(|label| {
                    says(label, &["total", "totals", "sum"]) && [height, width][side] > 1
                })
                .map(|_| "sum")
        }),
        found => found,
    };
    let doubt = match (row, column) {
        (Some(_), Some(_)) => {
            "the last row and the last column may be totals of the others, or actions".into()
        }
        (Some(name), None) => {
            format!("the last row may be a total, the {name} of the others, or an action")
        }
        (None, Some(name)) => {
            format!("the last column may be a total, the {name} of the others, or an action")
        }
        (None, None) if stated.is_none() => return Ok(()),
        (None, None) => {
            return Err(Error::input("neither the last row nor the last column is the sum, least or greatest of the others")
                .with_help("delete any totals"));
        }
    };
    // Without their common cell, they can be no actions.
    if row.is_none() || column.is_none() || cell(rows, height - 1, width - 1).is_some() {
        reader.settle(
            Question::Totals,
            if row.is_some() { rows[height - 1][0] } else { rows[0][width - 1] },
            &doubt,
        )?;
    }
    if row.is_some() {
        rows.pop();
        reader.skip("the last row (totals)");
    }
    if column.is_some() {
        rows.iter_mut().for_each(|row| *row = &row[..row.len().min(width - 1)]);
        reader.skip("the last column (totals)");
    }
    let is_another = |(next, last): (Option<&str>, Option<&str>)| {
        next.is_some() && last.is_some() && next != last
    };
    if summaries(rows, is_one_line_enough(rows, labels))
        .into_iter()
        .zip([row, column])
        .any(is_another)
    {
        return Err(Error::input("the row or column before the totals sums up the others too")
            .with_help("delete all totals"));
    }
    Ok(())
}

fn says(label: &str, words: &[&str]) -> bool {
    label
        .split_whitespace()
        .next_back()
        .is_some_and(|last| words.iter().any(|word| last.eq_ignore_ascii_case(word)))
}

/// Whether a single line that sums up the others would be more than chance. It is not without
/// labels, nor among nothing but wins, draws and losses, unless a label hints at it.
fn is_one_line_enough(rows: &[Row<'_, '_>], labels: [Option<&str>; 2]) -> bool {
    let is_varied =
        || rows.iter().flat_map(|row| row.iter()).any(|cell| !["-1", "0", "1"].contains(cell));
    let hints =
        |label: &&str| says(label, &["min", "max", "minimum", "maximum", "minima", "maxima"]);
    labels != [None; 2] && (is_varied() || labels.iter().flatten().any(hints))
}

/// The number in a cell, and half a unit of its last place if it may have been rounded there.
fn cell(rows: &[Row<'_, '_>], i: usize, j: usize) -> Option<(f64, f64)> {
    let text = rows[i].get(j)?;
    let places = text
        .rsplit_once(['.', ','])
        .filter(|(_, digits)| digits.bytes().all(|byte| byte.is_ascii_digit()));
    let places =
        places.map(|(_, digits)| digits.len().min(300) as i32).filter(|&places| places > 1);
    Some((value(text)?, places.map_or(0.0, |places| 0.5 * 0.1f64.powi(places))))
}

/// What the last row and the last column are of the others: both, or else either if one `counts_alone`.
fn summaries(rows: &[Row<'_, '_>], counts_alone: bool) -> [Option<&'static str>; 2] {
    let (height, width) = (rows.len(), rows[0].len());
    let both = |cols, lines| {
        [
            summary(height, cols, |i, j| cell(rows, i, j)),
            summary(width, lines, |j, i| cell(rows, i, j)),
        ]
    };
    // Where both are there, their common cell may be anything.
    match both(width - 1, height - 1) {
        found @ [Some(_), Some(_)] => found,
        _ if counts_alone => both(width, height),
        _ => [None; 2],
    }
}

/// What the last of so many `lines` is of the others, in each of the first `places`.
fn summary(
    lines: usize,
    places: usize,
    at: impl Fn(usize, usize) -> Option<(f64, f64)>,
) -> Option<&'static str> {
    const FLOAT_ERROR: f64 = 1e-12;
    // Nothing if it does not hold, and else whether the others differ.
    let holds = |&(fold, name): &Summary, place: usize| {
        let (others, errors): (Vec<f64>, Vec<f64>) =
            (0..lines - 1).map(|line| at(line, place)).collect::<Option<_>>()?;
        let (low, high) =
            others.iter().fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
        let (last, error) = at(lines - 1, place)?;
        let rounding = if name == "sum" { error + errors.iter().sum::<f64>() } else { 0.0 };
        let difference = (others.into_iter().reduce(fold)? - last).abs();
        (difference <= rounding.min(last.abs() / 10.0) + FLOAT_ERROR * (high - low))
            .then_some(low < high)
    };
    let fits = |summary: &&Summary| {
        let varies: Option<Vec<bool>> = (0..places).map(|place| holds(summary, place)).collect();
        varies.is_some_and(|varies| varies.contains(&true))
    };
    SUMMARIES.iter().filter(|_| lines > 2 && places > 1).find(fits).map(|(_, name)| *name)
}
