//! Small pieces of notation and of English.

use std::fmt::{Display, Write};

/// `items` with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (i, item) in items.into_iter().enumerate() {
        write!(text, "{}{item}", if i > 0 { separator } else { "" }).expect("a string takes all");
    }
    text
}

/// `head(a, b, c)`.
pub(crate) fn call(head: &str, arguments: impl IntoIterator<Item = impl Display>) -> String {
    format!("{head}({})", joined(arguments, ", "))
}

/// `a, b and c`.
pub(crate) fn listed(items: &[impl Display]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", joined(rest, ", ")),
        _ => joined(items, ""),
    }
}

/// `text` as a string of the notation.
pub fn quoted(text: &str) -> String {
    if !text.bytes().any(|byte| b"\\\"\n".contains(&byte)) {
        return ["\"", text, "\""].concat();
    }
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// The one of `names` that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let edits = strsim::damerau_levenshtein(&typed, &name);
        let overlap = typed.len().min(name.len()) > 3;
        let contained = overlap && (name.contains(&typed) || typed.contains(&name));
        (edits <= (typed.len().max(name.len()) / 3).max(1) || contained).then_some(edits)
    };
    let close = names.into_iter().filter_map(|name| Some((distance(name)?, name)));
    close.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}
