//! Conditions on the variables.

use super::expr::Expr;
use crate::code::Code;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtLeast,
    Greater,
    AtMost,
}

#[derive(Clone)]
pub(crate) enum Condition {
    Compare(Expr, Relation, Expr),
    /// True if there are none.
    All(Vec<Condition>),
    /// False if there are none.
    Any(Vec<Condition>),
}

impl Relation {
    #[inline]
    pub(crate) fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
            Self::AtMost => a <= b,
        }
    }

    pub(crate) fn negation(self) -> Self {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        [Unequal, Equal, AtLeast, Less, AtMost, Greater][self as usize]
    }

    fn symbol(self) -> &'static str {
        ["==", "!=", "<", ">=", ">", "<="][self as usize]
    }
}

impl Condition {
    pub(crate) fn always(truth: bool) -> Self {
        if truth { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
    }

    /// `then` where `self` holds, and else `otherwise`.
    pub(crate) fn choose(self, then: Self, otherwise: Self) -> Self {
        match (then.constant(), otherwise.constant()) {
            (Some(true), _) => Self::any([self, otherwise]),
            (_, Some(true)) => Self::any([self.negation(), then]),
            _ => Self::any([
                Self::all([self.clone(), then]),
                Self::all([self.negation(), otherwise]),
            ]),
        }
    }

    pub(crate) fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(true, conditions)
    }

    pub(crate) fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(false, conditions)
    }

    fn joined(all: bool, conditions: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for condition in conditions {
            match (condition, all) {
                (Self::All(inner), true) | (Self::Any(inner), false) => parts.extend(inner),
                (decisive, _) if decisive.constant().is_some() => return decisive,
                (condition, _) => parts.push(condition),
            }
        }
        match parts.len() {
            1 => parts.remove(0),
            _ if all => Self::All(parts),
            _ => Self::Any(parts),
        }
    }

    pub(crate) fn constant(&self) -> Option<bool> {
        match self {
            Self::All(parts) | Self::Any(parts) if parts.is_empty() => {
                Some(matches!(self, Self::All(_)))
            }
            _ => None,
        }
    }

    pub(crate) fn negation(self) -> Self {
        match self {
            Self::Compare(a, relation, b) => Self::Compare(a, relation.negation(), b),
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negation).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negation).collect()),
        }
    }

    /// Its truth. Parts are read from the left, and only as far as needed.
    pub(crate) fn holds(&self, at: &[u64]) -> Option<bool> {
        match self {
            Self::Compare(a, relation, b) => Some(relation.holds(a.value(at)?, b.value(at)?)),
            Self::All(parts) | Self::Any(parts) => {
                let usual = Some(matches!(self, Self::All(_)));
                parts
                    .iter()
                    .map(|part| part.holds(at))
                    .find(|&truth| truth != usual)
                    .unwrap_or(usual)
            }
        }
    }

    /// The sides of all its comparisons.
    pub(super) fn sides(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(a, _, b) => vec![a, b],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::sides).collect(),
        }
    }

    pub(super) fn text(&self, names: &[String]) -> String {
        self.spelled([" and ", " or "], &mut |side| side.text(names))
    }

    pub(super) fn write(&self, code: &mut Code) -> String {
        self.spelled([" && ", " || "], &mut |side| side.write(code))
    }

    fn spelled(&self, words: [&str; 2], spell: &mut dyn FnMut(&Expr) -> String) -> String {
        match self {
            Self::Compare(a, relation, b) => {
                let [a, b] = [a, b].map(|side| {
                    if side.is_bitwise() { format!("({})", spell(side)) } else { spell(side) }
                });
                format!("{a} {} {b}", relation.symbol())
            }
            Self::All(parts) | Self::Any(parts) => {
                let parts = parts.iter().map(|part| match part {
                    Self::Compare(..) => part.spelled(words, spell),
                    _ => format!("({})", part.spelled(words, spell)),
                });
                Vec::from_iter(parts).join(words[usize::from(matches!(self, Self::Any(_)))])
            }
        }
    }
}
