//! What programs and their users write around a list: `A = np.array([1, 2], dtype=int)`.

/// The functions that make an array of their argument as it stands, in lower case.
const CONSTRUCTORS: [&str; 11] = [
    "array",
    "asarray",
    "dataframe",
    "edgeview",
    "list",
    "mat",
    "matrix",
    "matrixform",
    "outedgeview",
    "series",
    "tensor",
];

/// `text` without the `A =`, `A <-` or `Out[1]:` before it and the `;` after it.
pub fn unassigned(text: &str) -> &str {
    let text = text.trim().trim_end_matches(';').trim_end();
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    if !text.starts_with(char::is_alphabetic) {
        return text;
    }
    let prompt = rest.strip_prefix('[').map(|rest| rest.trim_start_matches(char::is_numeric));
    let rest =
        prompt.and_then(|rest| rest.strip_prefix(']')).unwrap_or(rest).trim_start_matches(' ');
    ["=", "<-", ":=", ":"]
        .iter()
        .find_map(|sign| rest.strip_prefix(sign))
        .map_or(text, str::trim_start)
}

/// The last name and the arguments of `text`, if it is one call such as `np.array(...)`.
pub fn call(text: &str) -> Option<(&str, &str)> {
    let (path, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"._".contains(c))?);
    let inside = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
    let arguments = inside('(', ')').or_else(|| inside('[', ']'))?;
    path.starts_with(char::is_alphabetic).then_some((path.rsplit('.').next()?, arguments.trim()))
}

/// The list in brackets that `text` is, or that it makes an array of, or the items of R's `c(1, 2)`.
pub fn unwrapped(text: &str) -> Option<&str> {
    let text = unassigned(text);
    let is_list = |text: &str| {
        text.starts_with('[') && text.ends_with(']') || text.starts_with('{') && text.ends_with('}')
    };
    if is_list(text) {
        return Some(text);
    }
    let (name, arguments) = call(text)?;
    if name == "c" && !arguments.contains(['(', '[', '=']) {
        return Some(arguments);
    }
    // Julia writes the type of the entries before the list.
    if ["Int", "Float", "Any"].iter().any(|kind| name.starts_with(kind)) && text.ends_with(']') {
        return text.strip_prefix(name);
    }
    let (list, options) = arguments.split_at(arguments.rfind([']', '}'])? + 1);
    let is_harmless = |option: &str| {
        let key = option.split('=').next().unwrap_or_default().trim();
        ["", "dtype", "device"].contains(&key)
    };
    let makes_array = CONSTRUCTORS.contains(&&*name.to_lowercase());
    (makes_array && is_list(list) && options.split(',').all(is_harmless)).then_some(list)
}
