//! Small pieces of the text of a pattern.

use std::fmt::Display;

use crate::Quantity;

/// The most items of a list that are written out.
const SHOWN: usize = 48;

/// What a pattern is of, and the names of its variables.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub(crate) of: Quantity,
    pub(crate) names: &'a [String],
}

impl Words<'_> {
    /// `g(...)`, or `outcome(...)`.
    pub(crate) fn at(self, arguments: impl Display) -> String {
        format!("{}({arguments})", if self.of.is_numeric() { "g" } else { "outcome" })
    }

    /// The same, at the variables themselves.
    pub(crate) fn here(self) -> String {
        self.at(self.names.join(", "))
    }

    pub(crate) fn value(self, value: Option<u64>) -> String {
        match (self.of, value) {
            (_, None) => "none".into(),
            (Quantity::Grundy | Quantity::Number, Some(value)) => value.to_string(),
            (Quantity::Losing, Some(value)) => ["P", "N"][value as usize & 1].into(),
            (Quantity::Outcome, Some(value)) => ["P", "L", "R", "N"][value as usize & 3].into(),
        }
    }

    pub(crate) fn values(self, values: &[Option<u64>]) -> String {
        list(values.iter().map(|&value| self.value(value)))
    }
}

/// `1, 2, 3`, cut short if it is long.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter().map(|item| item.to_string());
    let mut shown = Vec::from_iter(items.by_ref().take(SHOWN));
    shown.extend(items.next().map(|_| "...".into()));
    shown.join(", ")
}

/// `1, 2 or 3`, with this last `word`.
pub(crate) fn series(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, rest)) if (1..SHOWN).contains(&rest.len()) => {
            format!("{} {word} {last}", rest.join(", "))
        }
        _ => list(items),
    }
}

/// The sum of multiples of `terms`, as in `2n - g(n) + 1`. An empty term stands for 1.
pub(crate) fn linear<'a>(terms: impl IntoIterator<Item = (i128, &'a str)>) -> String {
    let mut text = String::new();
    for (factor, term) in terms.into_iter().filter(|&(factor, _)| factor != 0) {
        text += match (text.is_empty(), factor < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        if factor.abs() != 1 || term.is_empty() {
            text += &factor.abs().to_string();
        }
        text += term;
    }
    if text.is_empty() { "0".into() } else { text }
}

/// `3`, or `(3, 4)`.
pub(crate) fn tuple(items: &[impl ToString]) -> String {
    let text = Vec::from_iter(items.iter().map(ToString::to_string)).join(", ");
    if items.len() == 1 { text } else { format!("({text})") }
}
