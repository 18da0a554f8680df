//! What the compiler knows of a word: its type, and for a number its bounds.

use cranelift_codegen::ir;

use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Int,
    Char,
    Text,
    Game,
}

/// A base type within this many levels of lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type(pub(crate) Base, pub(crate) usize);

impl Type {
    pub(crate) const INT: Self = Self(Base::Int, 0);
    pub(crate) const INTS: Self = Self(Base::Int, 1);
    pub(crate) const CHAR: Self = Self(Base::Char, 0);
    pub(crate) const TEXT: Self = Self(Base::Text, 0);
    pub(crate) const GAME: Self = Self(Base::Game, 0);

    /// The type of `value`, if all its lists are of one kind. An empty list is one of numbers.
    pub(crate) fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Int(_) => Some(Self::INT),
            Value::Char(_) => Some(Self::CHAR),
            Value::Text(_) => Some(Self::TEXT),
            Value::List(items) => {
                let first = items.first().map_or(Some(Self::INT), Self::of)?;
                items.iter().skip(1).all(|item| Self::of(item) == Some(first)).then(|| first.list())
            }
            _ => None,
        }
    }

    /// The type that a rule takes it as, if a position can hold it.
    pub(crate) fn as_argument(self) -> Option<Self> {
        match self {
            Self::CHAR => Some(Self::TEXT),
            Self::TEXT | Self(Base::Int | Base::Char, 0 | 1) => Some(self),
            _ => None,
        }
    }

    pub(super) fn list(self) -> Self {
        Self(self.0, self.1 + 1)
    }

    /// The type of its items, if it is a list or a string.
    pub(crate) fn item(self) -> Option<Self> {
        if self == Self::TEXT {
            Some(Self::CHAR)
        } else {
            Some(Self(self.0, self.1.checked_sub(1)?))
        }
    }

    /// Whether its word is the whole value.
    pub(crate) fn is_scalar(self) -> bool {
        self == Self::INT || self == Self::CHAR
    }
}

/// The least and the greatest value of a number. They show which checks can be left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds(pub(super) i128, pub(super) i128);

impl Bounds {
    pub(super) const ANY: Self = Self(i64::MIN as i128, i64::MAX as i128);
    pub(super) const NATURAL: Self = Self(0, i64::MAX as i128);
    pub(super) const TRUTH: Self = Self(0, 1);

    /// The bounds of `operation`, which must be monotone in each operand.
    pub(super) fn combine(self, other: Self, operation: impl Fn(i128, i128) -> i128) -> Self {
        let corners = [self.0, self.1].map(|a| [other.0, other.1].map(|b| operation(a, b)));
        let corners = corners.as_flattened().iter().map(|&corner| Self(corner, corner));
        corners.reduce(Self::either).expect("there are four corners")
    }

    pub(super) fn either(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    pub(super) fn is_within(self, other: Self) -> bool {
        other.0 <= self.0 && self.1 <= other.1
    }

    /// The part of it that is within `other`, for code that runs only if there is one.
    pub(super) fn within(self, other: Self) -> Self {
        Self(self.0.clamp(other.0, other.1), self.1.clamp(other.0, other.1))
    }

    pub(super) fn constant(self) -> Option<i64> {
        (self.0 == self.1).then_some(self.0 as i64)
    }
}

/// A value in compiled code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub(super) value: ir::Value,
    pub(super) of: Type,
    pub(super) bounds: Bounds,
}

impl Word {
    pub(super) fn new(value: ir::Value, of: Type) -> Self {
        Self { value, of, bounds: Bounds::ANY }
    }

    pub(super) fn int(value: ir::Value, bounds: Bounds) -> Self {
        Self { value, of: Type::INT, bounds }
    }
}
