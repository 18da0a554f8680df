//! A matrix typed on one line.

use super::number::Number;
use crate::Invalid;
use crate::game::{Game, Matrix, Numbers, Payoffs};

/// Reads rows that are separated by `;` or line ends, of numbers separated by spaces or commas.
pub fn inline(text: &str) -> Result<Game, Invalid> {
    let span = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let (mut entries, mut rows, mut cols) = (Numbers::default(), 0, 0);
    for line in text.split([';', '\n']).filter(|line| !line.trim().is_empty()) {
        rows += 1;
        let mut length = 0;
        for cell in line.split([' ', '\t', ',']).filter(|cell| !cell.is_empty()) {
            length += 1;
            let bad = || Invalid::new(format!("row {rows}, column {length} is not a number"));
            Number::parse(cell).ok_or_else(|| bad().at(span(cell)))?.push_to(&mut entries);
        }
        if rows > 1 && length != cols {
            let message = format!("row {rows} ends at column {length}, and row 1 at column {cols}");
            return Err(Invalid::new(message).at(span(line.trim())));
        }
        cols = length;
    }
    Ok(Game::new(Payoffs::ZeroSum(Matrix::new(rows, cols, entries)?)))
}
