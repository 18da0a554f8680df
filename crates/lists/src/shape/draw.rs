//! Random inputs of a shape.

use fastrand::Rng;
use outplay_notation::Value;
use outplay_patterns::PortableRng;

use super::{Items, Kind, Shape, Trait, code, leaves, length};
use crate::Input;

/// About how large an input is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    /// The items of a list, or the vertices of a tree.
    pub(crate) length: usize,
    /// The largest number.
    pub(crate) spread: i128,
}

impl Size {
    pub(crate) fn of_value(value: &Value) -> Self {
        let (Value::List(items), None) = (value, value.chars()) else {
            return Self {
                length: value.chars().map_or(0, <[char]>::len),
                spread: value.int().unwrap_or(0).saturating_abs(),
            };
        };
        items.iter().map(Self::of_value).fold(Self::default(), |all, own| Self {
            length: all.length + own.length.max(1),
            spread: all.spread.max(own.spread),
        })
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { length: self.length.max(other.length), spread: self.spread.max(other.spread) }
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.max(other) == other
    }
}

fn list(items: Vec<Value>) -> Value {
    Value::list(items).expect("a sample is small")
}

/// The list of `items`, or their string if they are characters.
fn joined(items: Vec<Value>) -> Value {
    let chars: Option<Vec<char>> =
        items.iter().map(|item| item.chars().map(|only| only[0])).collect();
    chars.filter(|chars| !chars.is_empty()).map_or_else(|| list(items), |chars| Value::text(&chars))
}

/// The list or string `like` after a `change` of its items.
pub(crate) fn items_mut(like: &Value, change: impl FnOnce(&mut Vec<Value>)) -> Value {
    let mut items = like.items().map_or_else(|_| Vec::new(), |items| items.to_vec());
    change(&mut items);
    if items.is_empty() && like.chars().is_some() { Value::text(&[]) } else { joined(items) }
}

/// The parents of a tree in which each vertex comes after its own. Some are bushy, and some deep.
fn random_parents(vertices: usize, rng: &mut Rng) -> Vec<usize> {
    let reach = [1, 2, 3, vertices, vertices][rng.index(..5)];
    (0..vertices).map(|vertex| rng.index(vertex.saturating_sub(reach)..vertex.max(1))).collect()
}

fn subtrees(parents: &[usize], vertex: usize) -> Value {
    list(
        (vertex + 1..parents.len())
            .filter(|&child| parents[child] == vertex)
            .map(|child| subtrees(parents, child))
            .collect(),
    )
}

impl Shape {
    /// The size of what varies in `input`. The numbers of vertices and of letters do not count.
    pub(crate) fn size(&self, input: &[Value]) -> Size {
        let own = |(value, kind): (&Value, &Kind)| match kind {
            Kind::Number | Kind::List(Items::Numbers) | Kind::Rows(Items::Numbers) => {
                Size::of_value(value)
            }
            Kind::Subtrees => Size { length: 1 + inner_lists(value), spread: 0 },
            _ if kind.is_free() => Size { spread: 0, ..Size::of_value(value) },
            _ => Size::default(),
        };
        input.iter().zip(&self.kinds).map(own).fold(Size::default(), Size::max)
    }

    /// The least value of the variable at `place`, or of its items.
    fn least(&self, place: usize, spread: i128) -> i128 {
        (0..=2).rfind(|&least| self.has(place, Trait::AtLeast(least))).unwrap_or(-spread)
    }

    /// So many of the `items` of the variable at `place`.
    fn draw_items(
        &self,
        place: usize,
        items: &Items,
        Size { length, spread }: Size,
        rng: &mut Rng,
    ) -> Vec<Value> {
        let has = |wanted: Trait| self.has(place, wanted);
        let is_distinct = has(Trait::Distinct);
        let (first, last) = match items {
            Items::Letters(letters) => {
                (0, (letters.len() as i128 - 1).min(if rng.bool() { spread } else { i128::MAX }))
            }
            Items::Numbers if has(Trait::Consecutive) => {
                (self.least(place, 0), self.least(place, 0) + length as i128 - 1)
            }
            Items::Numbers => (
                self.least(place, spread),
                self.least(place, 0) + spread + if is_distinct { length as i128 } else { 0 },
            ),
        };
        // Repeats and a common parity matter, and are rare among large items.
        let stickiness = [0.0, 0.0, 0.0, 0.3, 0.6][rng.index(..5)];
        let parity =
            (!is_distinct && *items == Items::Numbers && rng.u8(..5) == 0).then(|| rng.i128(0..2));
        let mut drawn = Vec::<i128>::new();
        while drawn.len() < length {
            let item = match drawn.len() {
                count @ 1.. if rng.f64() < stickiness => {
                    drawn[if rng.bool() { count - 1 } else { rng.index(..count) }]
                }
                _ => rng.i128(first..=last),
            };
            let item = item + parity.map_or(0, |parity| (item ^ parity) & 1);
            let is_repeat = is_distinct && drawn.contains(&item)
                || has(Trait::NeighboursDiffer) && drawn.last() == Some(&item) && first < last;
            drawn.extend((!is_repeat).then_some(item));
        }
        // A nearly sorted list has a long chain of records.
        let is_nearly_sorted = !has(Trait::NeighboursDiffer) && rng.u8(..5) == 0;
        if is_nearly_sorted || has(Trait::Ascending) || has(Trait::Descending) {
            drawn.sort_unstable();
            if has(Trait::Descending) || !has(Trait::Ascending) && rng.bool() {
                drawn.reverse();
            }
            if !has(Trait::Ascending) && !has(Trait::Descending) {
                drawn[rng.index(..length)..].rotate_right(1);
            }
        }
        let item = |item: i128| {
            if let Items::Letters(letters) = items {
                letters[item as usize].clone()
            } else {
                Value::Int(item)
            }
        };
        drawn.into_iter().map(item).collect()
    }

    fn draw_list(&self, place: usize, size: Size, rng: &mut Rng) -> Value {
        match &self.kinds[place] {
            Kind::List(items) => joined(self.draw_items(place, items, size, rng)),
            Kind::Rows(items) => {
                let fixed = (2..=3).find(|&width| self.has(place, Trait::Width(width)));
                let widest = size.length.isqrt() + 1;
                let width = fixed
                    .or_else(|| self.has(place, Trait::Rectangular).then(|| rng.index(1..=widest)));
                let is_tied = (0..place).any(|other| self.has(place, Trait::AsLongAs(other)));
                let rows = if is_tied {
                    size.length
                } else {
                    size.length.div_ceil(width.unwrap_or(widest.div_ceil(2)))
                };
                let row = |_| {
                    let length = width.unwrap_or_else(|| rng.index(1..=widest));
                    joined(self.draw_items(place, items, Size { length, ..size }, rng))
                };
                list((0..rows).map(row).collect())
            }
            Kind::Parents(root) => {
                let (parents, mut numbers) =
                    (random_parents(size.length, rng), Vec::from_iter(0..size.length));
                if !self.has(place, Trait::ParentsFirst) {
                    rng.permute(&mut numbers[1..]);
                }
                let mut array = vec![Value::Int(*root); size.length];
                (1..size.length).for_each(|vertex| {
                    array[numbers[vertex]] = Value::Int(numbers[parents[vertex]] as i128)
                });
                list(array)
            }
            _ => subtrees(&random_parents(size.length, rng), 0),
        }
    }

    /// An input of about this `size`. It may lack a trait that relates two numbers.
    pub(crate) fn draw(&self, size: Size, rng: &mut Rng) -> Input {
        let (mut input, mut is_first) = (vec![Value::Int(0); self.kinds.len()], true);
        for place in self.free().into_iter().filter(|&place| !self.kinds[place].is_number()) {
            let tied = (0..place).find(|&other| self.has(place, Trait::AsLongAs(other)));
            let own = if std::mem::take(&mut is_first) {
                size.length
            } else {
                rng.index(1..=size.length + 1)
            };
            let length = tied
                .and_then(|other| length(&input[other]))
                .map_or(own, |length| length.max(1) as usize);
            input[place] = self.draw_list(place, Size { length, ..size }, rng);
        }
        self.tie(&mut input);
        let moves_a_number = (0..input.len())
            .any(|place| self.kinds[place] == Kind::Number && !self.parameters[place]);
        for (place, kind) in self.kinds.iter().enumerate() {
            // A period shows only well past the parameters that make it.
            let most = match (self.parameters[place] && moves_a_number, self.is_of_numbers()) {
                (true, _) => {
                    rng.i128(size.spread.isqrt()..=size.spread.isqrt().max(size.spread / 4))
                }
                (false, true) => size.spread,
                (false, false) => size.spread * rng.i128(1..=2),
            };
            input[place] = Value::Int(match kind {
                Kind::Number => rng.i128(self.least(place, most)..=self.least(place, 0) + most),
                Kind::Index(list) => rng.i128(0..length(&input[*list]).unwrap_or(1).max(1)),
                _ => continue,
            });
        }
        self.tie(&mut input);
        input
    }

    /// The numbers that vary in `input`.
    pub(crate) fn numbers(&self, input: &[Value]) -> Vec<i128> {
        let places = (0..input.len()).filter(|&place| self.has_numbers(place));
        places.flat_map(|place| leaves(&input[place])).map(|leaf| code(&leaf)).collect()
    }

    fn has_numbers(&self, place: usize) -> bool {
        matches!(
            self.kinds[place],
            Kind::Number | Kind::List(Items::Numbers) | Kind::Rows(Items::Numbers)
        )
    }

    /// `input` with other [`numbers`](Self::numbers), and its lists in the order that they should have.
    pub(crate) fn with_numbers(&self, input: &[Value], numbers: &[i128]) -> Input {
        fn refilled(value: &Value, numbers: &mut dyn Iterator<Item = &i128>) -> Value {
            match value {
                Value::List(items) => {
                    list(items.iter().map(|item| refilled(item, numbers)).collect())
                }
                _ => numbers.next().map_or_else(|| value.clone(), |&number| Value::Int(number)),
            }
        }
        let (mut input, mut numbers) = (input.to_vec(), numbers.iter());
        for place in (0..self.kinds.len()).filter(|&place| self.has_numbers(place)) {
            input[place] = refilled(&input[place], &mut numbers);
            for (order, sign) in [(Trait::Ascending, 1), (Trait::Descending, -1)] {
                if self.has(place, order) {
                    input[place] = items_mut(&input[place], |items| {
                        items.sort_by_key(|item| sign * code(item))
                    });
                }
            }
        }
        self.tie(&mut input);
        input
    }
}

/// How many lists there are within `value`.
fn inner_lists(value: &Value) -> usize {
    if let Value::List(items) = value {
        items.iter().map(|item| 1 + inner_lists(item)).sum()
    } else {
        0
    }
}
