//! A last row or column that sums up the others, and would otherwise be played as one more action.

use outplay_input::{Question, Reader, Row};

use super::labels::value;
use crate::Error;

/// How a line of payoffs is summed up, and what that is called.
type Summary = (fn(f64, f64) -> f64, &'static str);

const SUMMARIES: [Summary; 3] =
    [(|a, b| a + b, "sum"), (f64::min, "least"), (f64::max, "greatest")];

/// Takes the totals off `rows`, if there are any. `labelled` says whether the rows and the columns
/// have labels: among bare numbers, one such line alone is chance.
pub(super) fn leave_out<'a>(
    reader: &mut Reader<'a>,
    rows: &mut Vec<Row<'_, 'a>>,
    labelled: [bool; 2],
) -> Result<(), Error> {
    let (height, width) = (rows.len(), rows[0].len());
    if reader.layout.totals == Some(false)
        || rows[..height - 1].iter().any(|row| row.len() != width)
    {
        return Ok(());
    }
    let at = |i: usize, j: usize| rows[i].get(j).and_then(|cell| value(cell));
    // Where both are there, their common cell may be anything, and is often left empty.
    let last_row = |cols| summary(height, cols, at);
    let last_column = |lines| summary(width, lines, |j, i| at(i, j));
    let (row, column) = match (last_row(width - 1), last_column(height - 1)) {
        both @ (Some(_), Some(_)) => both,
        _ if labelled == [false; 2] && reader.layout.totals.is_none() => return Ok(()),
        _ => (last_row(width), last_column(height)),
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
        (None, None) if reader.layout.totals.is_none() => return Ok(()),
        (None, None) => return Err(Error::input(
            "neither the last row nor the last column is the sum, least or greatest of the others",
        )
        .with_help("delete any totals")),
    };
    if at(height - 1, width - 1).is_some() {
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
        rows.iter_mut().for_each(|row| *row = &row[..width - 1]);
        reader.skip("the last column (totals)");
    }
    Ok(())
}

/// What the last of so many `lines` is of the others, in each of the first `places`.
fn summary(
    lines: usize,
    places: usize,
    at: impl Fn(usize, usize) -> Option<f64>,
) -> Option<&'static str> {
    const ROUNDING: f64 = 1e-12;
    let holds = |fold: fn(f64, f64) -> f64, place: usize| {
        let others: Vec<f64> = (0..lines - 1).map(|line| at(line, place)).collect::<Option<_>>()?;
        let (low, high) =
            others.iter().fold((f64::MAX, f64::MIN), |(low, high), &x| (low.min(x), high.max(x)));
        let error = (others.into_iter().reduce(fold)? - at(lines - 1, place)?).abs();
        (error <= ROUNDING * (high - low).max(1.0)).then_some(low < high)
    };
    let fits = |(fold, _): &&Summary| {
        let varies: Option<Vec<bool>> = (0..places).map(|place| holds(*fold, place)).collect();
        varies.is_some_and(|varies| varies.contains(&true))
    };
    SUMMARIES.iter().filter(|_| lines > 2 && places > 1).find(fits).map(|(_, name)| *name)
}
