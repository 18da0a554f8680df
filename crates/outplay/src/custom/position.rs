//! Sums of a user's own games, and of games in the notation.

use std::fmt::{self, Debug};
use std::ops::{Add, Neg};

/// A sum of positions of your own [`Game`](crate::Game), and of games in the notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Position<G> {
    /// Each with whether it is negated.
    pub(super) terms: Vec<(Summand<G>, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Summand<G> {
    Own(G),
    Notation(String),
}

impl<G> Position<G> {
    /// `game` alone.
    pub fn of(game: G) -> Self {
        Self { terms: vec![(Summand::Own(game), false)] }
    }

    /// The position that `source` ends in. It is read when the sum is solved.
    pub fn notation(source: impl Into<String>) -> Self {
        Self { terms: vec![(Summand::Notation(source.into()), false)] }
    }
}

/// The empty sum, in which there is no move.
impl<G> Default for Position<G> {
    fn default() -> Self {
        Self { terms: Vec::new() }
    }
}

/// The sum of the games.
impl<G> FromIterator<G> for Position<G> {
    fn from_iter<I: IntoIterator<Item = G>>(games: I) -> Self {
        Self { terms: games.into_iter().map(|game| (Summand::Own(game), false)).collect() }
    }
}

impl<G> Add for Position<G> {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.terms.extend(other.terms);
        self
    }
}

/// The same position with the players' roles swapped.
impl<G> Neg for Position<G> {
    type Output = Self;

    fn neg(mut self) -> Self {
        self.terms.iter_mut().for_each(|(_, negated)| *negated = !*negated);
        self
    }
}

impl<G: Debug> fmt::Display for Position<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.terms.is_empty() {
            return f.write_str("0");
        }
        self.terms.iter().enumerate().try_for_each(|(i, (summand, negated))| {
            let plus = if i > 0 { " + " } else { "" };
            let (open, close) = if *negated { ("-(", ")") } else { ("", "") };
            match summand {
                Summand::Own(game) => write!(f, "{plus}{open}{game:?}{close}"),
                Summand::Notation(source) => write!(f, "{plus}{open}{source}{close}"),
            }
        })
    }
}
