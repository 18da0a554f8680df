//! The texts that a program is read from, laid end to end so that one range names a place in any.

use outplay_base::Error;

use crate::Span;

/// One text: a rule file, or what was typed.
#[derive(Clone, Debug)]
pub struct Source {
    /// The name of the file, if it is one.
    pub origin: Option<String>,
    /// What it says.
    pub text: String,
}

/// Rule files, then the source that ends in a position.
#[derive(Clone, Debug)]
pub struct Sources(pub Vec<Source>);

impl Sources {
    /// Each source with the offset of its first byte.
    pub(crate) fn with_offsets(&self) -> impl Iterator<Item = (&Source, usize)> {
        self.0.iter().scan(0, |next, source| {
            Some((source, std::mem::replace(next, *next + source.text.len() + 1)))
        })
    }

    /// The source that `span` lies in, and its bytes there.
    pub fn locate(&self, span: &Span) -> (&Source, Span) {
        let before = self.with_offsets().take_while(|&(_, offset)| offset <= span.start);
        let (source, offset) = before.last().expect("the first source starts at 0");
        (source, span.start - offset..span.end - offset)
    }

    /// `error`, showing the place that is to blame.
    pub fn showing(&self, error: Error) -> Error {
        match error.span().map(|span| self.locate(&span)) {
            Some((source, span)) => error.showing(source.origin.as_deref(), &source.text, span),
            None => error,
        }
    }

    /// The text at `span`.
    pub fn text(&self, span: &Span) -> &str {
        let (source, span) = self.locate(span);
        &source.text[span]
    }
}
