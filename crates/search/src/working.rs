//! The steps of an explanation, as data that the command prints and the page draws.

use serde::Serialize;

use crate::Outcome;

/// One step in the explanation of an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Working {
    /// The title of the steps that follow.
    Heading {
        /// Its words.
        text: String,
    },
    /// A sentence or two.
    Text {
        /// Its words.
        text: String,
    },
    /// A calculation in rows and columns.
    Table {
        /// The title of each column.
        columns: Vec<String>,
        /// The cells of each row.
        rows: Vec<Vec<String>>,
        /// The last rows, which hold what the others come to.
        totals: Vec<Vec<String>>,
        /// The indices of the rows that decide the answer, such as the winning moves.
        marked: Vec<usize>,
    },
    /// Every position that play can reach. The first is the one that was asked about.
    Graph {
        /// The positions.
        positions: Vec<GraphPosition>,
    },
}

/// One position in a [`Working::Graph`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GraphPosition {
    /// The position, in the notation.
    pub position: String,
    /// Who wins it.
    pub outcome: Outcome,
    /// Its Grundy value, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
    /// The index of each position that a move leads to.
    pub options: Vec<usize>,
}

#[doc(hidden)]
impl GraphPosition {
    pub fn new(
        position: String,
        outcome: Outcome,
        grundy: Option<u64>,
        options: Vec<usize>,
    ) -> Self {
        Self { position, outcome, grundy, options }
    }
}

#[doc(hidden)]
impl Working {
    /// The most rows that a table shows.
    pub const MOST_ROWS: usize = 40;

    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading { text: text.into() }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    /// A table of the first `rows`, with a row that counts those that are left out.
    pub fn table<const N: usize>(
        columns: [&str; N],
        rows: impl ExactSizeIterator<Item = [String; N]>,
        totals: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let hidden = rows.len().saturating_sub(Self::MOST_ROWS);
        let mut rows = Vec::from_iter(rows.take(Self::MOST_ROWS).map(Vec::from));
        let more = |column| if column == 0 { format!("{hidden} more") } else { "...".into() };
        rows.extend((hidden > 0).then(|| (0..N).map(more).collect()));
        Self::Table {
            columns: columns.map(String::from).into(),
            rows,
            totals: totals.into_iter().map(Vec::from).collect(),
            marked: Vec::new(),
        }
    }

    /// The same table, with the rows at these `indices` marked.
    #[must_use]
    pub fn marking(mut self, indices: impl IntoIterator<Item = usize>) -> Self {
        if let Self::Table { marked, .. } = &mut self {
            marked.extend(indices.into_iter().filter(|&index| index < Self::MOST_ROWS));
        }
        self
    }

    /// A table of named `numbers` in decimal and in binary, with their XOR below. `columns` has
    /// the titles of the names and of the numbers.
    pub fn xor_table(
        [names, values]: [&str; 2],
        numbers: &[u64],
        name: impl Fn(usize) -> String,
    ) -> Self {
        let bits = numbers.iter().fold(1, |all, number| all | number).ilog2() as usize + 1;
        let row = |name, number: u64| [name, number.to_string(), format!("{number:0bits$b}")];
        let rows = numbers.iter().enumerate().map(|(index, &number)| row(name(index), number));
        let total = numbers.iter().fold(0, |total, number| total ^ number);
        Self::table([names, values, "binary"], rows, [row("XOR".into(), total)])
    }
}
