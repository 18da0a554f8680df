//! Which inputs are like an example: the kind of each variable, and the traits that it has.

mod draw;
mod features;
mod traits;

use outplay_base::{Budget, Error};
use outplay_notation::Value;

pub(crate) use self::draw::{Size, items_mut};
pub(crate) use self::traits::Trait;
use crate::formula::Formula;
use crate::{About, Input};

/// The most letters of a list of numbers that is taken as a word.
const MOST_DIGITS: i128 = 9;

/// A parameter of the position that is asked about keeps its value if that is no larger than this.
const SMALL_PARAMETER: Size = Size { length: 6, spread: 4 };

/// No sample has larger items than this, as a rule.
pub(crate) const SAMPLED_SPREAD: i128 = 40;

/// What a list holds.
#[derive(Clone, PartialEq)]
pub(crate) enum Items {
    Numbers,
    /// Only these characters or numbers, in ascending order.
    Letters(Vec<Value>),
}

/// What one variable is.
#[derive(Clone, PartialEq)]
pub(crate) enum Kind {
    Fixed(Value),
    Number,
    /// An index into this variable.
    Index(usize),
    /// The length of this variable, plus a number.
    Length(usize, i128),
    /// The same number as this variable.
    Same(usize),
    /// A list or a string.
    List(Items),
    /// A list of lists or strings.
    Rows(Items),
    /// A tree as the list of its subtrees.
    Subtrees,
    /// A tree as a parent array, whose first entry is that of the root.
    Parents(i128),
}

#[derive(Clone, PartialEq)]
pub(crate) struct Shape {
    pub(crate) names: Vec<String>,
    parameters: Vec<bool>,
    pub(crate) kinds: Vec<Kind>,
    /// Each with its variable.
    pub(crate) traits: Vec<(usize, Trait)>,
}

/// The numbers and characters in `value`, at any depth.
pub(crate) fn leaves(value: &Value) -> Vec<Value> {
    match (value, value.chars()) {
        (Value::List(items), _) => items.iter().flat_map(leaves).collect(),
        (_, Some(chars)) => chars.iter().copied().map(Value::Char).collect(),
        _ => vec![value.clone()],
    }
}

/// What letters are sorted by.
pub(crate) fn code(letter: &Value) -> i128 {
    if let Value::Char(letter) = letter {
        u32::from(*letter).into()
    } else {
        letter.int().unwrap_or(0)
    }
}

fn length(value: &Value) -> Option<i128> {
    match value {
        Value::List(items) => Some(items.len() as i128),
        _ => value.chars().map(|chars| chars.len() as i128),
    }
}

impl Items {
    fn of(mut leaves: Vec<Value>) -> Option<Self> {
        let is_text = leaves.iter().all(|leaf| matches!(leaf, Value::Char(_)));
        (is_text || leaves.iter().all(|leaf| leaf.int().is_ok())).then_some(())?;
        let (least, most) = (leaves.iter().map(code).min()?, leaves.iter().map(code).max()?);
        let has_few = least >= -1 && most <= MOST_DIGITS && leaves.len() as i128 >= 4 * (most + 1);
        if !(is_text || has_few || least == 0 && most == 1) {
            return Some(Self::Numbers);
        }
        leaves.sort_by_key(code);
        leaves.dedup();
        Some(Self::Letters(leaves))
    }
}

impl Kind {
    /// That of a list or string.
    fn of_list(value: &Value, budget: &Budget) -> Result<Option<Self>, Error> {
        let (Ok(items), all) = (value.items(), leaves(value)) else { return Ok(None) };
        if all.is_empty() {
            return Ok((!items.is_empty()).then_some(Self::Subtrees));
        }
        let Some(held) = Items::of(all) else { return Ok(None) };
        let is_leaf = |item: &Value| matches!(item, Value::Int(_) | Value::Char(_));
        if !items.iter().all(is_leaf) {
            let is_row = |row: &Value| row.items().is_ok_and(|row| row.iter().all(is_leaf));
            return Ok(items.iter().all(is_row).then_some(Self::Rows(held)));
        }
        let depths = Formula::new(&["t".into()], "max(depths(t))".into(), budget);
        let is_tree = held == Items::Numbers
            && items.len() > 3
            && matches!(items[0], Value::Int(-1 | 0))
            && depths.holds(std::slice::from_ref(value), budget)?;
        let is_of_characters =
            matches!(value, Value::List(_)) && matches!(items[0], Value::Char(_));
        Ok((!is_of_characters)
            .then(|| if is_tree { Self::Parents(code(&items[0])) } else { Self::List(held) }))
    }

    /// That of the number at `place` of the position that is asked about. It keeps the relation to
    /// the other variables that it has there, and a small or named one keeps its value.
    fn of_argument(place: usize, example: &[Value], about: &About) -> Self {
        let number = code(&example[place]);
        let mut lists =
            example.iter().enumerate().filter_map(|(list, value)| Some((list, length(value)?)));
        let is_named = number > SAMPLED_SPREAD
            && about.constants.iter().any(|&named| i128::from(named) == number);
        let has_list = lists.clone().next().is_some();
        if number.abs() <= if about.parameters[place] { SMALL_PARAMETER.spread } else { 1 }
            || is_named && has_list
        {
            Self::Fixed(example[place].clone())
        } else if let Some((list, length)) =
            lists.clone().find(|(_, length)| (0..=1).contains(&(length - number)))
        {
            Self::Length(list, number - length)
        } else if let Some(other) =
            example[..place].iter().position(|value| has_list && *value == example[place])
        {
            Self::Same(other)
        } else {
            lists
                .find(|(_, length)| (0..*length).contains(&number))
                .map_or(Self::Number, |(list, _)| Self::Index(list))
        }
    }

    /// Whether it varies by itself.
    pub(crate) fn is_free(&self) -> bool {
        !matches!(self, Self::Fixed(_) | Self::Length(..) | Self::Same(_))
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(
            self,
            Self::Number
                | Self::Index(_)
                | Self::Length(..)
                | Self::Same(_)
                | Self::Fixed(Value::Int(_))
        )
    }

    pub(crate) fn is_tree(&self) -> bool {
        matches!(self, Self::Subtrees | Self::Parents(_))
    }
}

impl Shape {
    /// The narrowest shape of `example`, which is a position that `is_asked` about or else one that
    /// only shows what the variables are.
    pub(crate) fn of(
        example: &[Value],
        about: &About,
        is_asked: bool,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let mut kinds = Vec::new();
        for (place, value) in example.iter().enumerate() {
            let size = Size::of_value(value);
            let is_small = size.length == 0
                || about.parameters[place]
                    && size.length <= SMALL_PARAMETER.length
                    && size.spread <= 3 * SMALL_PARAMETER.spread;
            kinds.push(match value {
                Value::Int(_) if is_asked => Kind::of_argument(place, example, about),
                Value::Int(_) => Kind::Number,
                _ if is_asked && is_small => Kind::Fixed(value.clone()),
                _ if let Some(kind) = Kind::of_list(value, budget)? => kind,
                _ => return Ok(None),
            });
        }
        let (names, parameters) = (about.names.clone(), about.parameters.clone());
        let mut shape = Self { names, parameters, kinds, traits: Vec::new() };
        shape.traits = shape.possible_traits(example);
        shape.keep_traits_of(&[example.to_vec()], budget)?;
        Ok(shape.kinds.iter().any(Kind::is_free).then_some(shape))
    }

    /// Widens it to hold the lists and numbers of `inputs`.
    pub(crate) fn widen(&mut self, inputs: &[Input], budget: &Budget) -> Result<(), Error> {
        for (place, kind) in self.kinds.iter_mut().enumerate() {
            let (Kind::List(Items::Letters(letters)) | Kind::Rows(Items::Letters(letters))) = kind
            else {
                continue;
            };
            let mut all = Vec::from_iter(
                inputs.iter().flat_map(|input| leaves(&input[place])).chain(letters.clone()),
            );
            all.sort_by_key(code);
            all.dedup();
            let is_alike = |letter: &Value| letter.int().is_ok() == letters[0].int().is_ok();
            if all.len() <= letters.len() + 2 && all.iter().all(is_alike) {
                *letters = all;
            }
        }
        let filled = inputs.iter().filter(|input| {
            input
                .iter()
                .zip(&self.kinds)
                .all(|(value, kind)| !kind.is_free() || length(value) != Some(0))
        });
        self.keep_traits_of(&Vec::from_iter(filled.cloned()), budget)
    }

    fn keep_traits_of(&mut self, inputs: &[Input], budget: &Budget) -> Result<(), Error> {
        for (place, own) in std::mem::take(&mut self.traits) {
            let test = Formula::new(&self.names, self.trait_condition(place, own).test, budget);
            let holds = inputs
                .iter()
                .try_fold(true, |all, input| Ok::<_, Error>(all && test.holds(input, budget)?))?;
            self.traits.extend(holds.then_some((place, own)));
        }
        Ok(())
    }

    pub(crate) fn has(&self, place: usize, wanted: Trait) -> bool {
        self.traits.contains(&(place, wanted))
    }

    /// Whether all its free variables are numbers.
    pub(crate) fn is_of_numbers(&self) -> bool {
        self.kinds.iter().all(|kind| kind.is_number() || !kind.is_free())
    }

    /// Its one free variable that is no number, if it has exactly one.
    pub(crate) fn lone_list(&self) -> Option<usize> {
        let mut lists = (0..self.kinds.len())
            .filter(|&place| self.kinds[place].is_free() && !self.kinds[place].is_number());
        lists.next().filter(|_| lists.next().is_none())
    }

    /// Its free variables.
    pub(crate) fn free(&self) -> Vec<usize> {
        (0..self.kinds.len()).filter(|&place| self.kinds[place].is_free()).collect()
    }

    /// `input` with `value` at one `place`, and with the numbers that follow from that.
    pub(crate) fn with(&self, input: &[Value], place: usize, value: Value) -> Input {
        let mut input = input.to_vec();
        input[place] = value;
        self.tie(&mut input);
        input
    }

    /// Gives their values to the variables that are not free.
    fn tie(&self, input: &mut [Value]) {
        for (place, kind) in self.kinds.iter().enumerate() {
            input[place] = match kind {
                Kind::Fixed(value) => value.clone(),
                Kind::Length(list, offset) => {
                    Value::Int(length(&input[*list]).unwrap_or(0) + offset)
                }
                Kind::Same(other) => input[*other].clone(),
                _ => continue,
            };
        }
    }
}

/// `value` in the notation.
pub(crate) fn written(value: &Value) -> String {
    match (value, value.chars()) {
        (Value::List(items), _) => {
            format!("[{}]", Vec::from_iter(items.iter().map(written)).join(", "))
        }
        (_, Some(chars)) => outplay_notation::quoted(&String::from_iter(chars)),
        _ => code(value).to_string(),
    }
}
