//! From characters to tokens.

use outplay_search::Error;

use crate::Span;

const KEYWORDS: [&str; 10] = ["for", "in", "if", "then", "else", "let", "and", "or", "not", "xor"];

/// Longer symbols come before those that they start with.
const SYMBOLS: [&str; 33] = [
    "..=", "..<", "..", "**", "<<", ">>", "<=", ">=", "==", "!=", "<", ">", "=", "+", "-", "*",
    "/", "%", "&", "^", "~", "|", ",", ":", ";", "(", ")", "[", "]", "{", "}", "\n", "±",
];

/// What other languages write, and what this one does.
const FOREIGN: [(&str, &str); 14] = [
    ("&&", "and"),
    ("//", "/ to divide, which rounds down, or # for a comment"),
    ("!", "not"),
    ("?", "if c then a else b"),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("∗", "*"),
    ("↑", "^"),
    ("↓", "v"),
    ("“", "\""),
    ("”", "\""),
    ("‘", "\""),
    ("’", "\""),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Integer,
    Code,
    Text,
    Name,
    /// A keyword, a symbol, or a line end outside brackets.
    Fixed,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub(super) kind: Kind,
    pub(super) text: &'s str,
    pub(super) start: usize,
}

impl Token<'_> {
    pub(super) fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.kind == Kind::Fixed && self.text == text
    }

    /// The token as a message names it.
    pub(super) fn described(&self) -> String {
        match self.kind {
            Kind::End => "the end".into(),
            Kind::Text => "a string".into(),
            _ if self.is("\n") => "the end of the line".into(),
            _ => format!("`{}`", self.text),
        }
    }
}

/// The tokens of `text`, whose first byte is at `offset`. The last is [`Kind::End`].
pub(super) fn tokens(text: &str, offset: usize) -> Result<Vec<Token<'_>>, Error> {
    let (mut tokens, mut open) = (Vec::new(), 0usize);
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| {
            (c.is_whitespace() || c == '\u{feff}') && (c != '\n' || open > 0)
        });
        if rest.starts_with('#') {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
            continue;
        }
        let start = offset + text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            let start = tokens.last().map_or(offset, |last: &Token<'_>| last.span().end);
            tokens.push(Token { kind: Kind::End, text: "", start });
            return Ok(tokens);
        };
        let (kind, length) =
            next(rest, first).map_err(|error| error.at(&(start..start + first.len_utf8())))?;
        match first {
            '(' | '[' | '{' => open += 1,
            ')' | ']' | '}' => open = open.saturating_sub(1),
            _ => {}
        }
        let token = Token { kind, text: &rest[..length], start };
        // No statement starts with one of these words, so the line before goes on.
        if ["let", "then", "else"].iter().any(|word| token.is(word)) {
            while tokens.pop_if(|last| last.is("\n")).is_some() {}
        }
        tokens.push(token);
        rest = &rest[length..];
    }
}

/// The kind and length of the token at the start of `rest`.
fn next(rest: &str, first: char) -> Result<(Kind, usize), Error> {
    let run = |from: usize, within: fn(char) -> bool| {
        from + rest[from..].find(|c| !within(c)).unwrap_or(rest.len() - from)
    };
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    if first.is_ascii_digit()
        || (first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_hexdigit()))
    {
        // The `v` of `1v2` starts a token of its own, and so does the name in `2Tiny(1)`.
        let in_number =
            |c: char| (c.is_ascii_alphanumeric() || c == '_') && !matches!(c, 'v' | 'T' | 'M');
        let whole = run(0, in_number);
        let has_point = rest[whole..].starts_with('.') && !rest[whole..].starts_with("..");
        return Ok(if has_point {
            (Kind::Code, run(whole + 1, in_number))
        } else {
            (Kind::Integer, whole)
        });
    }
    if first.is_alphabetic() || first == '_' {
        let length = run(0, in_word);
        return Ok((
            if KEYWORDS.contains(&&rest[..length]) { Kind::Fixed } else { Kind::Name },
            length,
        ));
    }
    if first == '"' || first == '\'' {
        let mut escaped = false;
        let end = rest[1..].find(|c: char| {
            let closes = c == first && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        });
        let end = end.ok_or_else(|| Error::input("this string is never closed"))?;
        return outplay_input::valid_text(&rest[1..=end]).map(|_| (Kind::Text, end + 2));
    }
    let foreign =
        FOREIGN.iter().find(|(foreign, _)| rest.starts_with(foreign) && !rest.starts_with("!="));
    match (foreign, SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol))) {
        (Some((foreign, ours)), _) => {
            Err(Error::input(format!("`{foreign}` is not part of the notation"))
                .with_help(format!("write {ours}")))
        }
        (None, Some(symbol)) => Ok((Kind::Fixed, symbol.len())),
        (None, None) => {
            outplay_input::valid_text(&rest[..first.len_utf8()])?;
            Err(Error::input(format!("`{}` is not part of the notation", first.escape_debug())))
        }
    }
}

/// The integer that `1_000`, `1e9` or `2.5e6` stands for.
pub(crate) fn scientific(text: &str) -> Result<i128, Error> {
    outplay_input::integer(text).ok_or_else(|| match text.replace('_', "").parse::<f64>() {
        Ok(number) if number >= i128::MAX as f64 => {
            Error::input("this number does not fit in 128 bits")
        }
        Ok(_) => Error::input(format!("`{text}` is not a whole number"))
            .with_help("write a fraction as 1/2, and a code as in octal[0.77](n)"),
        Err(_) => Error::input(format!("`{text}` is not a number"))
            .with_help("write numbers as 42, 1_000 or 1e9, and products with *"),
    })
}

/// What a string token stands for. A backslash escapes a quote, a backslash or `n`.
pub(super) fn unquoted(token: &str) -> String {
    let mut text = String::with_capacity(token.len());
    let mut chars = token[1..token.len() - 1].chars().peekable();
    while let Some(c) = chars.next() {
        let escape = chars.next_if(|next| c == '\\' && "\"'\\n".contains(*next));
        text.push(if escape == Some('n') { '\n' } else { escape.unwrap_or(c) });
    }
    text
}
