//! The edges on one line: `1 2`, `1-2-3`, `a->b`, `0-1:red`, `[[0, 1], [1, 2]]` or `0 1 {'weight': 3}`.
//!
//! Every character belongs to a name, a link, a separator or a comment. Any other is a mistake.

use outplay_base::Setting;
use outplay_input::{Reader, in_ascii, is_missing, is_numeral, shown, valid_text};
use outplay_search::Error;

use super::edges::{Builder, Colour, Link};
use super::vertex::{Vertex, is_in_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// A number or a name, without its quotes.
    Word,
    /// `-` or `--`.
    Dash,
    /// `->`.
    Arrow,
    Colon,
    /// The dictionary that networkx writes after an edge.
    Data,
}

#[derive(Clone, Copy, Debug)]
struct Token<'a> {
    kind: Kind,
    text: &'a str,
    /// The separators and brackets before it.
    gap: &'a str,
}

/// The tokens of a line, with the next one at hand.
struct Tokens<'r, 'a> {
    reader: &'r Reader<'a>,
    rest: &'a str,
    next: Option<Token<'a>>,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(in_ascii(c), ',' | ';' | '|' | '[' | ']' | '(' | ')' | '{' | '}')
}

impl<'r, 'a> Tokens<'r, 'a> {
    fn new(reader: &'r Reader<'a>, line: &'a str) -> Result<Self, Error> {
        let mut tokens = Self { reader, rest: line, next: None };
        tokens.take().map(|_| tokens)
    }

    fn take(&mut self) -> Result<Option<Token<'a>>, Error> {
        let next = self.read()?;
        Ok(std::mem::replace(&mut self.next, next))
    }

    fn take_if(&mut self, kind: Kind) -> Result<Option<Token<'a>>, Error> {
        if self.next.is_some_and(|token| token.kind == kind) { self.take() } else { Ok(None) }
    }

    fn read(&mut self) -> Result<Option<Token<'a>>, Error> {
        let text = self.rest.trim_start_matches(is_separator);
        let gap = &self.rest[..self.rest.len() - text.len()];
        let opened = self.rest.trim_start_matches([' ', '\t', ',', ';']);
        let data = opened
            .strip_prefix('{')
            .filter(|inside| inside.starts_with(['}', '\'']))
            .and_then(|_| opened.split_inclusive('}').next());
        if let Some(data) =
            data.filter(|data| self.next.is_some() && (*data == "{}" || data.contains("':")))
        {
            self.rest = &opened[data.len()..];
            return Ok(Some(Token { kind: Kind::Data, text: data, gap }));
        }
        let mut chars = text.chars();
        let Some(first) = chars.next() else { return Ok(None) };
        let (kind, word, length) = match in_ascii(first) {
            '"' | '\'' if first.is_ascii() => {
                let end = text[1..]
                    .find(first)
                    .ok_or_else(|| self.reader.mistake(text, "this quote is never closed"))?;
                (Kind::Word, text[1..=end].trim(), end + 2)
            }
            _ if is_in_name(first) => {
                let run = |from: usize| {
                    text[from..].find(|c| !is_in_name(c)).map_or(text.len(), |at| from + at)
                };
                let mut length = run(0);
                // The sign of an exponent, as NumPy writes a number: `1.0e+00`.
                if text[length..].starts_with('+') && is_numeral(&text[..run(length + 1)]) {
                    length = run(length + 1);
                }
                (Kind::Word, &text[..length], length)
            }
            sign @ ('-' | '→' | ':') => {
                let second =
                    chars.next().filter(|&c| sign == '-' && matches!(in_ascii(c), '-' | '>'));
                let length = first.len_utf8() + second.map_or(0, char::len_utf8);
                let kind = match (sign, second.map(in_ascii)) {
                    (':', _) => Kind::Colon,
                    ('→', _) | (_, Some('>')) => Kind::Arrow,
                    _ => Kind::Dash,
                };
                (kind, &text[..length], length)
            }
            '#' if is_missing(text.split(is_separator).next().unwrap_or(text)) => {
                return Err(no_vertex(self.reader, text));
            }
            sign if matches!(sign, '#' | '%') || text.starts_with("//") => {
                // Only a list in brackets has more lines, and no tool writes comments in it.
                if text.trim_end().contains('\n') {
                    return Err(self
                        .reader
                        .mistake(text, "a comment within a list of edges is not read"));
                }
                self.rest = "";
                return Ok(None);
            }
            _ => {
                valid_text(&text[..first.len_utf8()])
                    .map_err(|error| error.at(self.reader.span(text)))?;
                let message = format!(
                    "`{}` is neither part of a name nor a link such as - or ->",
                    first.escape_debug()
                );
                return Err(self.reader.mistake(&text[..first.len_utf8()], message).with_help(
                    "a name has letters, digits, `_`, `.` and `'`; put any other in quotes",
                ));
            }
        };
        self.rest = &text[length..];
        Ok(Some(Token { kind, text: word, gap }))
    }
}

/// The words of `line`, if it is nothing but names and numbers.
pub(super) fn words<'a>(reader: &Reader<'a>, line: &'a str) -> Option<Vec<&'a str>> {
    let mut tokens = Tokens::new(reader, line).ok()?;
    let mut words = Vec::new();
    while let Some(token) = tokens.take().ok()? {
        words.push(Some(token).filter(|token| token.kind == Kind::Word && words.len() < 100)?.text);
    }
    Some(words)
}

/// Adds the edges of `line`. Unless they are linked or in brackets, it has `several` only if it says so.
pub(super) fn read<'a>(
    reader: &Reader<'a>,
    line: &'a str,
    several: bool,
    builder: &mut Builder,
) -> Result<(), Error> {
    let (sign, example) = match builder.link {
        Link::Undirected => (Kind::Dash, "1-2"),
        Link::Directed => (Kind::Arrow, "1->2"),
    };
    let no_edge = |from: Token<'a>| {
        let found = shown(reader.between(from.text, &line[line.len()..]));
        reader
            .mistake(from.text, format!("expected an edge such as {example}, and found `{found}`"))
    };
    let mut tokens = Tokens::new(reader, line)?;
    // Whether the first edge had a link, and else what stood between its ends and after it.
    let (mut is_linked, mut inner_gap, mut outer_gap) = (None, None, None);
    while let Some(mut from) = tokens.take()? {
        let is_first = is_linked.is_none();
        let has_link = tokens.take_if(sign)?.is_some();
        if from.kind != Kind::Word || *is_linked.get_or_insert(has_link) != has_link {
            return Err(no_edge(from));
        }
        loop {
            let to = tokens.take_if(Kind::Word)?.ok_or_else(|| no_edge(from))?;
            let is_regular = has_link
                || agrees(&mut inner_gap, to.gap)
                    && (is_first
                        || (several || from.gap.contains(['(', '[', '{']))
                            && agrees(&mut outer_gap, from.gap));
            if !is_regular || to.gap.contains(['(', ')', '[', ']', '{', '}']) {
                return Err(no_edge(from));
            }
            let colour =
                attributes(&mut tokens, (!has_link && is_first).then_some([from, to]), builder)?;
            builder.add([vertex(reader, from.text)?, vertex(reader, to.text)?], colour)?;
            // A path such as 1-2-3 goes on from the second end.
            if !has_link || tokens.take_if(sign)?.is_none() {
                break;
            }
            from = to;
        }
    }
    Ok(())
}

/// Whether `gap` has the separators of the first gap of its kind, so that the pairs are the user's.
fn agrees<'a>(first: &mut Option<&'a str>, gap: &'a str) -> bool {
    let marks = |gap: &'a str| gap.chars().filter(|c| !c.is_whitespace());
    marks(first.get_or_insert(gap)).eq(marks(gap))
}

/// The complaint that `found` stands where a vertex should.
pub(super) fn no_vertex(reader: &Reader<'_>, found: &str) -> Error {
    reader.mistake(found, format!("expected a vertex, and found `{}`", shown(found)))
}

/// The one vertex that is all of `cell`.
pub(super) fn vertex_in<'a>(reader: &Reader<'a>, cell: &'a str) -> Result<Vertex, Error> {
    match words(reader, cell).as_deref() {
        _ if reader.is_quoted(cell) => vertex(reader, cell),
        Some([word]) => vertex(reader, word),
        _ => Err(no_vertex(reader, cell)),
    }
}

fn vertex(reader: &Reader<'_>, word: &str) -> Result<Vertex, Error> {
    let vertex = Vertex::new(word);
    let has_other_digits = || !word.is_ascii() && word.chars().all(char::is_numeric);
    if matches!(vertex, Vertex::Name(_))
        && (word.is_empty() || word.contains('\u{fffd}') || has_other_digits())
    {
        return Err(no_vertex(reader, word));
    }
    Ok(vertex)
}

/// Takes what follows an edge, and gives its colour. If it is a line's first `columns`, a third may follow.
fn attributes<'a>(
    tokens: &mut Tokens<'_, 'a>,
    columns: Option<[Token<'a>; 2]>,
    builder: &mut Builder,
) -> Result<Colour, Error> {
    let reader = tokens.reader;
    let Some(next) = tokens.next else { return Ok(Colour::Green) };
    let is_last = |tokens: &Tokens<'_, '_>| {
        tokens
            .rest
            .trim_start_matches(is_separator)
            .chars()
            .next()
            .is_none_or(|c| "#%/".contains(c))
    };
    let name = match (next.kind, columns) {
        (Kind::Colon, _) => {
            tokens.take()?;
            tokens.take_if(Kind::Word)?.map_or(next.text, |token| token.text)
        }
        (Kind::Data, _) => {
            tokens.take()?;
            builder.has_data = true;
            let value = |key| {
                Some(
                    next.text[next.text.to_ascii_lowercase().find(key)? + str::len(key)..]
                        .split([',', '}'])
                        .next()?
                        .trim_matches([' ', '\'']),
                )
            };
            match value("'color':").or_else(|| value("'colour':")) {
                Some(name) if builder.link == Link::Undirected => name,
                _ => return Ok(Colour::Green),
            }
        }
        (Kind::Word, Some(ends)) if is_last(tokens) => {
            tokens.take()?;
            if !is_numeral(next.text) {
                next.text
            } else if next.text.contains('.') && !ends.iter().any(|end| end.text.contains('.')) {
                builder.has_data = true;
                return Ok(Colour::Green);
            } else {
                return Err(reader
                    .mistake(
                        next.text,
                        format!(
                            "`{}` after an edge may be its weight, or another neighbour",
                            shown(next.text)
                        ),
                    )
                    .advise("keep only the two ends of each edge; if the first column is an index, pass {}", &[Setting::Index]));
            }
        }
        _ => return Ok(Colour::Green),
    };
    // As a third column beside names, `b` may be another neighbour.
    let is_neighbour = next.kind == Kind::Word
        && name.len() == 1
        && columns.is_some_and(|[from, _]| !is_numeral(from.text));
    let expected = if builder.link == Link::Directed { "nothing" } else { "green, blue or red" };
    Colour::named(name).filter(|_| !is_neighbour).ok_or_else(|| {
        reader.mistake(
            name,
            format!("expected {expected} after an edge, and found `{}`", shown(name)),
        )
    })
}
