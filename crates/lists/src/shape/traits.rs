//! What may be true of every input, as a condition in the notation and in words.

use outplay_notation::Value;

use super::{Items, Kind, Shape, code, length, written};
use crate::text::Names;

/// A property of one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    /// It is at least this, or each of its items is.
    AtLeast(i128),
    /// It is at least this other variable.
    NotBelow(usize),
    /// It has as many items as this earlier variable.
    AsLongAs(usize),
    Ascending,
    Descending,
    Distinct,
    /// Its items span a range that is as long as it is.
    Consecutive,
    NeighboursDiffer,
    /// Its rows are equally long.
    Rectangular,
    /// Each of its rows has so many items.
    Width(usize),
    /// Each vertex comes after its parent.
    ParentsFirst,
}

pub(super) struct Condition {
    pub(super) test: String,
    /// There are none for what goes without saying.
    words: Option<String>,
}

impl Condition {
    fn plain(test: String) -> Self {
        Self { words: Some(test.clone()), test }
    }
}

impl Shape {
    /// The traits that are worth looking for in `example`.
    pub(super) fn possible_traits(&self, example: &[Value]) -> Vec<(usize, Trait)> {
        use Trait::{Ascending, AtLeast, Consecutive, Descending, Distinct, NeighboursDiffer};
        let is_parameter =
            |place: usize| self.parameters[place] && self.kinds[place] == Kind::Number;
        let own = |place: usize| {
            let (kind, count) = (&self.kinds[place], length(&example[place]).unwrap_or(0));
            let items = example[place].items().ok();
            let items = items.as_deref().unwrap_or_default();
            let varies = count > 1 && items.iter().any(|item| *item != items[0]);
            let mut traits = match kind {
                Kind::Number if is_parameter(place) => vec![AtLeast(0), AtLeast(1), AtLeast(2)],
                Kind::Number | Kind::List(Items::Numbers) | Kind::Rows(Items::Numbers) => {
                    vec![AtLeast(0), AtLeast(1)]
                }
                Kind::Parents(_) => vec![Trait::ParentsFirst],
                _ => Vec::new(),
            };
            match kind {
                Kind::List(Items::Numbers) if varies => {
                    traits.extend([Ascending, Descending, Distinct])
                }
                Kind::List(Items::Letters(_)) if varies => traits.push(NeighboursDiffer),
                Kind::Rows(_) => traits.push(match length(&items[0]) {
                    Some(width @ 2..=3) if width != count => Trait::Width(width as usize),
                    _ => Trait::Rectangular,
                }),
                _ => {}
            }
            traits.extend((varies && *kind == Kind::List(Items::Numbers)).then_some(Consecutive));
            let is_list =
                |place: usize| self.kinds[place].is_free() && !self.kinds[place].is_number();
            traits.extend(
                (0..place)
                    .filter(|&other| {
                        is_list(place) && is_list(other) && self.kinds[other] != Kind::Subtrees
                    })
                    .map(Trait::AsLongAs),
            );
            let is_below = |&other: &usize| {
                is_parameter(place)
                    && is_parameter(other)
                    && (code(&example[other]), other) < (code(&example[place]), place)
            };
            traits.extend((0..example.len()).filter(is_below).map(Trait::NotBelow));
            traits.into_iter().map(move |own| (place, own))
        };
        (0..example.len()).flat_map(own).collect()
    }

    /// The items of the list at `place`, or those of all its rows, and two names to go over them with.
    pub(super) fn flattened(&self, place: usize) -> (String, [String; 2]) {
        let (mut names, name) = (Names::new(&self.names), &self.names[place]);
        let [x, i, row] = ["xyz", "ijk", "r"].map(|letters| names.fresh(letters));
        let is_rows = matches!(self.kinds[place], Kind::Rows(_));
        (
            if is_rows {
                format!("[{x} for {row} in {name} for {x} in {row}]")
            } else {
                name.clone()
            },
            [x, i],
        )
    }

    pub(super) fn trait_condition(&self, place: usize, own: Trait) -> Condition {
        let (a, (items, [x, i])) = (&self.names[place], self.flattened(place));
        let neighbours =
            |sign: &str| format!("all({a}[{i} - 1] {sign} {a}[{i}] for {i} in 1..<len({a}))");
        let (test, words) = match own {
            Trait::AtLeast(least) => {
                let is_implied = least == 0 || self.has(place, Trait::AtLeast(least + 1));
                let own =
                    if self.kinds[place].is_number() { a.clone() } else { format!("min({items})") };
                let test = format!("{own} >= {least}");
                return Condition { words: (!is_implied).then(|| test.clone()), test };
            }
            Trait::NotBelow(other) => {
                return Condition::plain(format!("{} <= {a}", self.names[other]));
            }
            Trait::AsLongAs(other) => {
                return Condition::plain(format!("len({a}) == len({})", self.names[other]));
            }
            Trait::Ascending => (neighbours("<="), format!("{a} ascending")),
            Trait::Descending => (neighbours(">="), format!("{a} descending")),
            Trait::NeighboursDiffer => (neighbours("!="), format!("no equal neighbours in {a}")),
            Trait::Distinct => {
                (format!("max(runs(sorted({a}))) == 1"), format!("no repeats in {a}"))
            }
            Trait::Consecutive => {
                return Condition::plain(format!("max({a}) - min({a}) == len({a}) - 1"));
            }
            Trait::Rectangular => (
                format!("all(len({x}) == len({a}[0]) for {x} in {a})"),
                format!("equal rows in {a}"),
            ),
            Trait::Width(width) => (
                format!("all(len({x}) == {width} for {x} in {a})"),
                format!("rows of {width} in {a}"),
            ),
            Trait::ParentsFirst => (
                format!("all({a}[{i}] < {i} for {i} in 1..<len({a}))"),
                format!("parents first in {a}"),
            ),
        };
        Condition { test, words: Some(words) }
    }

    fn kind_conditions(&self, place: usize) -> Vec<Condition> {
        let (a, (items, [x, _])) = (&self.names[place], self.flattened(place));
        let silent = |test: String| Condition { test, words: None };
        let mut all = match &self.kinds[place] {
            Kind::Number => Vec::new(),
            Kind::Fixed(value) => vec![Condition::plain(format!("{a} == {}", written(value)))],
            Kind::Index(list) => {
                vec![silent(format!("0 <= {a} and {a} < len({})", self.names[*list]))]
            }
            Kind::Length(list, offset) => {
                vec![Condition::plain(format!(
                    "{a} == len({}){}",
                    self.names[*list],
                    if *offset < 0 { " - 1" } else { "" }
                ))]
            }
            Kind::Same(other) => vec![Condition::plain(format!("{a} == {}", self.names[*other]))],
            Kind::List(_) => vec![silent(format!("len({a}) > 0"))],
            Kind::Rows(_) => {
                vec![silent(format!("len({a}) > 0 and all(len({x}) > 0 for {x} in {a})"))]
            }
            Kind::Subtrees => vec![silent(format!("len(depths({a})) > 0"))],
            Kind::Parents(root) => {
                vec![silent(format!("len({a}) > 0 and {a}[0] == {root} and len(depths({a})) > 0"))]
            }
        };
        if let Kind::List(Items::Letters(letters)) | Kind::Rows(Items::Letters(letters)) =
            &self.kinds[place]
        {
            let letters = Vec::from_iter(letters.iter().map(written));
            let is_letter = Vec::from_iter(letters.iter().map(|letter| format!("{x} == {letter}")))
                .join(" or ");
            let words = Some(format!("only {} in {a}", letters.join(", ")));
            all.push(Condition { test: format!("all({is_letter} for {x} in {items})"), words });
        }
        all
    }

    fn conditions(&self) -> impl Iterator<Item = Condition> {
        let of_kinds = (0..self.kinds.len()).flat_map(|place| self.kind_conditions(place));
        of_kinds.chain(self.traits.iter().map(|&(place, own)| self.trait_condition(place, own)))
    }

    /// The condition that holds of its inputs.
    pub(crate) fn test(&self) -> String {
        let tests = Vec::from_iter(self.conditions().map(|condition| condition.test));
        if tests.is_empty() { "1".into() } else { tests.join(" and ") }
    }

    /// What a reader must know of that.
    pub(crate) fn in_words(&self) -> Vec<String> {
        self.conditions().filter_map(|condition| condition.words).collect()
    }
}
