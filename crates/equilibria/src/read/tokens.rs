//! The words, strings and lists of Gambit's files.

use outplay_input::{Reader, valid_text};

use crate::Error;

/// The bytes, or the profiles, between two looks at the limits.
pub(super) const STRIDE: usize = 1 << 16;

pub(super) struct Tokens<'r, 'a> {
    pub(super) reader: &'r Reader<'a>,
    pub(super) rest: &'a str,
}

impl<'a> Tokens<'_, 'a> {
    /// The next token, which is empty at the end. A string keeps its quotes.
    pub(super) fn peek(&self) -> &'a str {
        let rest = self.rest.trim_start();
        let length = match rest.chars().next() {
            Some('{' | '}' | ',') => Some(1),
            Some('"') => {
                let mut escaped = false;
                let closes = |c| {
                    let closes = c == '"' && !escaped;
                    escaped = c == '\\' && !escaped;
                    closes
                };
                rest[1..].find(closes).map(|at| at + 2)
            }
            _ => rest.find(|c: char| c.is_whitespace() || "{},\"".contains(c)),
        };
        &rest[..length.unwrap_or(rest.len())]
    }

    /// The next token as `read` understands it, or else a complaint that it is not `what`.
    pub(super) fn take<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        let token = self.peek();
        let place = self.reader.span(token);
        if place.start / STRIDE != self.reader.span(self.rest).start / STRIDE
            || place.start / STRIDE != place.end / STRIDE
        {
            self.reader.budget.check()?;
        }
        self.rest = &self.rest.trim_start()[token.len()..];
        read(token).ok_or_else(|| {
            let found = if token.is_empty() { ", and the file ends" } else { "" };
            Error::input(format!("expected {what}{found}")).at(place)
        })
    }

    pub(super) fn expect(&mut self, allowed: &[&str]) -> Result<(), Error> {
        self.take(&format!("`{}`", allowed[0]), |token| allowed.contains(&token).then_some(()))
    }

    /// Text in double quotes, where a backslash escapes a quote or a backslash.
    pub(super) fn string(&mut self) -> Result<String, Error> {
        self.take("text in double quotes", |token| {
            let pieces = token.strip_prefix('"')?.strip_suffix('"')?.split("\\\\");
            Some(Vec::from_iter(pieces.map(|piece| piece.replace("\\\"", "\""))).join("\\"))
        })
    }

    /// The name of a player or a strategy.
    pub(super) fn name(&mut self) -> Result<String, Error> {
        valid_text(self.peek()).map_err(|error| error.at(self.reader.span(self.peek())))?;
        self.string()
    }

    /// What `item` reads, as often as it comes between braces.
    pub(super) fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.expect(&["{"])?;
        let mut items = Vec::new();
        while !matches!(self.peek(), "}" | "") {
            items.push(item(self)?);
        }
        self.expect(&["}"])?;
        Ok(items)
    }
}
