//! An explanation as lines of plain text.

use outplay_search::{GraphPosition, Working};

/// The lines that show `working`.
pub(crate) fn lines(working: &[Working]) -> Vec<String> {
    let mut lines = Vec::new();
    for step in working {
        match step {
            Working::Heading { text } => {
                lines.extend((!lines.is_empty()).then(String::new));
                lines.push(format!("{text}:"));
            }
            Working::Text { text } => lines.push(text.clone()),
            Working::Table { columns, rows, totals, .. } => {
                lines.extend(aligned(columns, &[&rows[..], totals].concat()));
            }
            Working::Graph { positions } => lines.extend(graph(positions)),
            _ => {}
        }
    }
    lines
}

/// A table in which whole numbers stand to the right, and all else to the left.
fn aligned(columns: &[String], rows: &[Vec<String>]) -> Vec<String> {
    let all = || [columns].into_iter().chain(rows.iter().map(Vec::as_slice));
    let mut lines = vec![String::new(); rows.len() + 1];
    for (column, title) in columns.iter().enumerate() {
        let width = all().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let is_number = |cell: &str| matches!(cell, "" | "...") || cell.parse::<i128>().is_ok();
        let is_numeric = title != "binary" && rows.iter().all(|row| is_number(&row[column]));
        for (line, row) in lines.iter_mut().zip(all()) {
            let cell = &row[column];
            *line +=
                &if is_numeric { format!("{cell:>width$}  ") } else { format!("{cell:width$}  ") };
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// A table with a numbered row for each position.
fn graph(positions: &[GraphPosition]) -> Vec<String> {
    let has_values = positions.iter().any(|found| found.grundy.is_some());
    let row = |(found, number): (&GraphPosition, usize)| {
        let options =
            found.options.iter().map(|&to| format!("{}{}", to + 1, positions[to].outcome));
        let value =
            has_values.then(|| found.grundy.map(|value| value.to_string()).unwrap_or_default());
        let cells = [number.to_string(), found.position.clone(), found.outcome.to_string()];
        cells.into_iter().chain(value).chain([Vec::from_iter(options).join(" ")]).collect()
    };
    let columns = ["", "position", "outcome"].into_iter().chain(has_values.then_some("value"));
    let columns = Vec::from_iter(columns.chain(["moves to"]).map(String::from));
    aligned(&columns, &Vec::from_iter(positions.iter().zip(1..).map(row)))
}
