//! A canonical form that owns its parts, and is cheap to share.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use outplay_base::Budget;

use crate::{Arena, ByPlayer, Dyadic, Nus, Player, Thermograph};

/// The canonical form of a short game. Equal games are equal as Rust values.
///
/// It is a list of the distinct forms within it, each after its options and the whole one last,
/// so every walk over it is a loop.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value(Arc<[Form]>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Literal(Nus),
    /// The places of the options in the list, in rising order.
    Braces(ByPlayer<Box<[usize]>>),
}

impl Form {
    /// The order in which forms of equal depth are listed and printed.
    pub(crate) fn print_order(&self, other: &Self) -> Ordering {
        let infinitesimal = |nus: &Nus| (nus.ups.abs(), -nus.ups, nus.star);
        match (self, other) {
            (Self::Literal(a), Self::Literal(b)) => {
                a.number.cmp(&b.number).then(infinitesimal(a).cmp(&infinitesimal(b)))
            }
            (Self::Literal(_), Self::Braces(_)) => Ordering::Less,
            (Self::Braces(_), Self::Literal(_)) => Ordering::Greater,
            (Self::Braces(a), Self::Braces(b)) => a.cmp(b),
        }
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        let sides = match self {
            Self::Literal(_) => None,
            Self::Braces(options) => Some(&options.0),
        };
        sides.into_iter().flatten().flatten().copied()
    }
}

impl Value {
    pub(crate) fn from_forms(forms: Vec<Form>) -> Self {
        Self(forms.into())
    }

    pub(crate) fn forms(&self) -> &[Form] {
        &self.0
    }

    fn whole(&self) -> &Form {
        &self.0[self.0.len() - 1]
    }

    /// What it is, if it is a number with ups and a nimber.
    pub fn as_literal(&self) -> Option<&Nus> {
        match self.whole() {
            Form::Literal(nus) => Some(nus),
            Form::Braces(_) => None,
        }
    }

    /// The options of `player`. A nimber may have more of them than can be visited.
    pub fn options(&self, player: Player) -> Box<dyn Iterator<Item = Self> + '_> {
        match self.whole() {
            Form::Literal(nus) => Box::new(nus.options(player).map(Self::from)),
            Form::Braces(options) => Box::new(options[player].iter().map(|&at| self.part(at))),
        }
    }

    /// The form at `place`, as a value of its own.
    fn part(&self, place: usize) -> Self {
        let mut needed = vec![false; place + 1];
        needed[place] = true;
        for at in (0..=place).rev() {
            if needed[at] {
                self.0[at].places().for_each(|option| needed[option] = true);
            }
        }
        let kept: Vec<usize> = (0..=place).filter(|&at| needed[at]).collect();
        let moved = |at: &usize| kept.partition_point(|kept| kept < at);
        let copy = |&at: &usize| match &self.0[at] {
            Form::Braces(options) => Form::Braces(ByPlayer::from_fn(|player| {
                options[player].iter().map(moved).collect()
            })),
            literal => literal.clone(),
        };
        Self(kept.iter().map(copy).collect())
    }

    /// The same game with the players' roles swapped.
    #[must_use]
    pub fn negative(&self) -> Self {
        if let Some(nus) = self.as_literal() {
            return (-nus).into();
        }
        let mut arena = Arena::new(&Budget::default());
        let id = arena.import(self);
        arena.export(arena.negative(id))
    }

    /// About how many bytes it holds on the heap.
    pub fn bytes(&self) -> usize {
        let own = |form: &Form| match form {
            Form::Literal(nus) => nus.number.bytes(),
            Form::Braces(_) => form.places().count() * size_of::<usize>(),
        };
        size_of_val(self.forms()) + self.0.iter().map(own).sum::<usize>()
    }

    /// Whether, all through the game, a player can move only where the other can.
    pub fn is_all_small(&self) -> bool {
        self.0.iter().all(|form| !matches!(form, Form::Literal(nus) if !nus.number.is_zero()))
    }

    /// The day on which it is born, an integer: the length of its longest run of moves.
    pub fn birthday(&self) -> Dyadic {
        self.fold(|form, days: &[Dyadic]| match form {
            Form::Literal(nus) => nus.birthday(),
            Form::Braces(_) => {
                form.places().map(|at| &days[at]).fold(&Dyadic::ZERO, Ord::max) + &Dyadic::ONE
            }
        })
    }

    /// Its thermograph, which gives its stops, mean and temperature.
    pub fn thermograph(&self) -> Thermograph {
        Thermograph::of_forms(self).pop().expect("a value has a form")
    }

    /// How many bytes it prints as, which may be exponential in the memory that it takes.
    pub fn printed_len(&self) -> u64 {
        self.fold(|form, lengths: &[u64]| match form {
            Form::Literal(nus) => nus.to_string().len() as u64,
            Form::Braces(_) => form
                .places()
                .fold(1, |sum: u64, at| sum.saturating_add(lengths[at]).saturating_add(1)),
        })
    }

    /// What `of` gives for the whole form, when it is given its results for those before.
    fn fold<T>(&self, of: impl Fn(&Form, &[T]) -> T) -> T {
        let mut results = Vec::with_capacity(self.0.len());
        for form in self.forms() {
            results.push(of(form, &results));
        }
        results.pop().expect("a value has a form")
    }
}

impl From<Nus> for Value {
    fn from(nus: Nus) -> Self {
        Self(Arc::new([Form::Literal(nus)]))
    }
}

impl From<Dyadic> for Value {
    fn from(number: Dyadic) -> Self {
        Nus::from(number).into()
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
