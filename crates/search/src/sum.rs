//! A whole position: a sum of terms, as it was typed.

use std::fmt;
use std::sync::Arc;

use outplay_base::Budget;

use crate::{Error, GeneralizedGrundy, Part, Ruleset, SolvedRuleset};

/// One or more parts of one game that are written together: `nim(3, 4, 5)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Term(Arc<[Part]>);

impl Term {
    /// These positions of `game`, or `None` if there are none.
    pub fn new<R: Ruleset>(
        game: &Arc<SolvedRuleset<R>>,
        positions: impl IntoIterator<Item = R::Position>,
    ) -> Option<Self> {
        let parts: Arc<[Part]> = positions.into_iter().map(|at| Part::new(game, at)).collect();
        (!parts.is_empty()).then_some(Self(parts))
    }

    /// Its parts, in order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// The same term with the players' roles swapped.
    #[must_use]
    pub fn negative(&self) -> Self {
        Self(self.0.iter().map(Part::negative).collect())
    }
}

impl From<Part> for Term {
    fn from(part: Part) -> Self {
        Self(Arc::new([part]))
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.chunk_by(|a, b| a.is_negated() == b.is_negated());
        for (i, run) in runs.enumerate() {
            let (plus, text) = (if i > 0 { " + " } else { "" }, run[0].write_all(run));
            if run[0].is_negated() {
                write!(f, "{plus}-({text})")?;
            } else {
                write!(f, "{plus}{text}")?;
            }
        }
        Ok(())
    }
}

/// Where a part stands in a [`Sum`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// Its term, counted from 0.
    pub term: usize,
    /// Its place in that term, counted from 0.
    pub part: usize,
}

/// A position. The player to move picks one part and moves in it.
#[derive(Clone, Default)]
pub struct Sum(pub Vec<Term>);

impl Sum {
    /// All its parts, in order.
    pub fn parts(&self) -> impl Iterator<Item = (Place, &Part)> + Clone {
        self.0.iter().enumerate().flat_map(|(term, parts)| {
            parts.0.iter().enumerate().map(move |(part, found)| (Place { term, part }, found))
        })
    }

    /// Its part, if it has exactly one.
    pub fn lone_part(&self) -> Option<(Place, &Part)> {
        let mut parts = self.parts();
        parts.next().filter(|_| parts.next().is_none())
    }

    /// Whether the players may have different moves.
    pub fn is_partizan(&self) -> bool {
        self.parts().any(|(_, part)| part.traits().partizan)
    }

    /// Whether it is played for points.
    pub fn has_scores(&self) -> bool {
        self.parts().any(|(_, part)| part.traits().has_scores)
    }

    /// Whether its rules declare endings. It fails if it then has several parts.
    pub fn check_endings(&self) -> Result<bool, Error> {
        match self.parts().find(|(_, part)| part.traits().has_endings) {
            Some((_, part)) if self.lone_part().is_none() => Err(ending_in_sum(part.name())),
            found => Ok(found.is_some()),
        }
    }

    /// What it is worth in normal play, if it is impartial.
    pub fn worth(&self, budget: &Budget) -> Result<GeneralizedGrundy, Error> {
        self.parts().try_fold(GeneralizedGrundy::ZERO, |total, (_, part)| {
            Ok(total.plus(&part.worth(budget)?))
        })
    }

    /// The same sum with `change` made to each part. It is for solving, and cannot be written.
    #[must_use]
    pub fn map(&self, mut change: impl FnMut(&Part) -> Part) -> Self {
        Self(self.0.iter().map(|term| Term(term.0.iter().map(&mut change).collect())).collect())
    }

    /// The position after the part at `place` has become the parts `to`.
    #[must_use]
    pub fn after(&self, place: Place, to: &[Part]) -> Self {
        let old = self.0[place.term].parts();
        let new: Arc<[Part]> = [&old[..place.part], to, &old[place.part + 1..]].concat().into();
        let mut terms = self.0.clone();
        terms.splice(place.term..=place.term, (!new.is_empty()).then_some(Term(new)));
        Self(terms)
    }
}

/// The complaint that the game of this `name` declares endings, and is part of a sum.
pub fn ending_in_sum(name: &str) -> Error {
    Error::input(format!(
        "`win`, `loss` and `draw` cannot be part of a sum, and `{name}` leads to one"
    ))
    .with_help("write the whole game as one rule, with an argument for each part")
}

/// The complaint that a game has both gains and endings.
pub fn ending_for_points() -> Error {
    Error::input(
        "a game with `gain` is decided by its points, so it cannot have `win`, `loss` or `draw`",
    )
    .with_help("end play with the option 0, and give that move a gain")
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.0.split_first() else { return f.write_str("0") };
        write!(f, "{first}")?;
        rest.iter().try_for_each(|term| write!(f, " + {term}"))
    }
}
