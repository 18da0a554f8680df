//! Splitting text into rows of fields, whatever separates them.

/// One piece of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field<'a> {
    /// A number or a name, without its quotes.
    Word(&'a str),
    /// `-` or `--`.
    Dash,
    /// `->`.
    Arrow,
    /// `:`.
    Colon,
}

/// A line that has some field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row<'a> {
    /// Its number, counted from 1.
    pub(super) line: usize,
    pub(super) text: &'a str,
    /// Whether dashes, arrows and colons are fields, as in a list of edges.
    links: bool,
}

/// The rows of `text`. Comments start with `#`, `//` or `%`.
pub(super) fn rows(text: &str, links: bool) -> impl Iterator<Item = Row<'_>> + Clone {
    // Lines end in LF, CRLF or CR.
    let lines = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    let rows = lines.map(move |(text, line)| Row { line, text, links });
    // Excel may put its separator on a first line of its own.
    rows.filter(|row| row.fields().next().is_some() && !row.text.starts_with("sep="))
}

/// The last of the [`rows`], found from the end. Its number is not known.
pub(super) fn last_row(text: &str, links: bool) -> Option<Row<'_>> {
    text.rsplit(['\n', '\r']).find_map(|line| rows(line, links).next())
}

/// What a spreadsheet saves for a cell that it could not compute. These are no comments.
const CELL_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

/// Whether `word` is what a program writes in place of a number that it does not have.
pub(super) fn is_missing(word: &str) -> bool {
    const WORDS: [&str; 8] = ["n/a", "na", "<na>", "nan", "null", "none", "inf", "infinity"];
    !word.starts_with(|c: char| c.is_ascii_digit())
        && WORDS.iter().chain(&CELL_ERRORS).any(|missing| missing.eq_ignore_ascii_case(word))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}' | '\u{feff}' | '\u{1a}')
}

impl<'a> Row<'a> {
    pub(super) fn fields(self) -> impl Iterator<Item = Field<'a>> + Clone {
        const LINKS: [(&str, Field<'_>); 7] = [
            ("->", Field::Arrow),
            ("→", Field::Arrow),
            ("--", Field::Dash),
            ("-", Field::Dash),
            ("–", Field::Dash),
            ("−", Field::Dash),
            (":", Field::Colon),
        ];
        let mut rest = self.text;
        std::iter::from_fn(move || {
            loop {
                rest = rest.trim_start_matches(is_separator);
                let first = rest.chars().next()?;
                if first == '#' {
                    let error = CELL_ERRORS.iter().find(|error| rest.starts_with(**error))?;
                    rest = &rest[error.len()..];
                    return Some(Field::Word(error));
                }
                if first == '%' || rest.starts_with("//") {
                    return None;
                }
                if let Some((word, after)) =
                    rest.strip_prefix(['"', '\'']).and_then(|inside| inside.split_once(first))
                {
                    rest = after;
                    if word.trim().is_empty() {
                        continue;
                    }
                    return Some(Field::Word(word.trim()));
                }
                let is_link = |c: char| self.links && matches!(c, '-' | '→' | '–' | '−' | ':');
                if is_link(first) {
                    let (link, field) = LINKS.iter().find(|(link, _)| rest.starts_with(link))?;
                    rest = &rest[link.len()..];
                    return Some(*field);
                }
                let ends =
                    |c: char| !c.is_ascii_digit() && (is_separator(c) || is_link(c) || c == '#');
                let word;
                (word, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
                return Some(Field::Word(word));
            }
        })
    }

    /// Its fields that are numbers or names.
    pub(super) fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields()
            .filter_map(|field| if let Field::Word(word) = field { Some(word) } else { None })
    }

    /// Whether no field even begins like a number, as in a title or the names of columns.
    pub(super) fn is_text(self) -> bool {
        let numeric = |c: char| c.is_numeric() || "+-−.".contains(c);
        self.words().all(|word| !word.starts_with(numeric) && !is_missing(word))
    }
}

/// A whole number as programs write it: `12`, `-3`, `12.0`, `1e9`, `1.5E+3` or `1_000`.
pub(super) fn integer(word: &str) -> Option<i128> {
    if let Ok(number) = word.parse::<u64>() {
        return Some(number.into());
    }
    let word = word.replace('_', "").replace('−', "-");
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((&word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(10i128.checked_pow(zeros)?)
}
