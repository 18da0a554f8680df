//! Heaps, coins and boards in plain text.

use outplay_search::{Picture, Sum, Term};

/// The most stones of a heap that are drawn.
const STONES: u64 = 40;

/// The most parts that a drawing shows, and the most heaps of one part.
const PARTS: usize = 30;

/// The lines of a drawing of `sum`. Its games and heaps have the numbers that moves give them.
pub(super) fn draw(sum: &Sum) -> Vec<String> {
    if sum.parts().nth(PARTS).is_some() {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for (term, number) in sum.0.iter().zip(1..) {
        let drawn = term_lines(term);
        if sum.0.len() > 1 && !drawn.is_empty() {
            let first = &term.parts()[0];
            let swapped = if first.is_negated() { ", with the sides swapped" } else { "" };
            lines.push(format!("game {number} ({}{swapped})", first.name()));
        }
        lines.extend(drawn);
    }
    lines
}

fn term_lines(term: &Term) -> Vec<String> {
    let (mut lines, mut heaps) = (Vec::new(), Vec::new());
    for part in term.parts() {
        match part.picture() {
            Picture::Heaps(more) | Picture::Stairs(more) => heaps.extend(more),
            Picture::Board(rows) => lines.extend(grid(&rows, 1)),
            Picture::Coins(rows) => lines.extend(grid(&rows, 0)),
            _ => {}
        }
    }
    if heaps.len() <= PARTS {
        lines.extend(heaps.into_iter().zip(1..).map(|(stones, number): (u64, usize)| {
            let more = if stones > STONES { "..." } else { "" };
            format!("{number:2} | {}{more} {stones}", "o".repeat(stones.min(STONES) as usize))
        }));
    }
    lines
}

/// `rows` under the numbers of their columns, which like their own are counted from `first`.
fn grid(rows: &[String], first: usize) -> Vec<String> {
    let columns = rows.first().map_or(0, String::len);
    let width = (columns + first).saturating_sub(1).to_string().len();
    let line = |label: String, cells: &mut dyn Iterator<Item = String>| {
        cells.fold(format!("{label:>2} "), |line, cell| format!("{line} {cell:>width$}"))
    };
    let label = |row: usize| if rows.len() > 1 { row.to_string() } else { String::new() };
    let numbers = line(String::new(), &mut (first..first + columns).map(|n| n.to_string()));
    let cells = rows.iter().zip(first..);
    let cells = cells.map(|(row, n)| line(label(n), &mut row.chars().map(String::from)));
    [numbers].into_iter().chain(cells).collect()
}
