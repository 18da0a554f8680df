//! The answer about a partizan position, and its lines of text.

use std::fmt;

use outplay_input::counted;
use outplay_plan::MAX_PRINTED;
use outplay_search::{Part, Picture, Solution, Values};
use outplay_values::{Arena, Dyadic};
use serde::Serialize;

use crate::answer::clipped;
use crate::session::Session;
use crate::value::corners;
use crate::{Answer, Error, Fate, Player, Value};

/// The most characters of a value that text output shows.
const SHOWN: usize = 2000;

pub(crate) fn verb(fate: Fate) -> &'static str {
    match fate {
        Fate::Win => "wins",
        Fate::Loss => "loses",
        Fate::Draw => "draws",
    }
}

/// The [corners](Value::corners) of a thermograph. Above the last of each wall is the mast.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Thermograph {
    /// The tax and Left's stop at each.
    pub left: Vec<[Value; 2]>,
    /// The tax and Right's stop at each.
    pub right: Vec<[Value; 2]>,
}

/// What an [`Answer`] adds for a partizan position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Partizan {
    /// How Left fares by starting.
    pub left_first: Fate,
    /// How Right fares by starting.
    pub right_first: Fate,
    /// In play for points, Left's less Right's when Left starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_score: Option<i64>,
    /// The same when Right starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_score: Option<i64>,
    /// The [length](Answer::length) of play when Left starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_length: Option<u64>,
    /// The same when Right starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_length: Option<u64>,
    /// See [`Value::mean`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<Value>,
    /// See [`Value::temperature`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<Value>,
    /// The number at which best play stops when Left starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_stop: Option<Value>,
    /// The number at which best play stops when Right starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right_stop: Option<Value>,
    /// The walls of its thermograph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thermograph: Option<Thermograph>,
    /// See [`Value::birthday`]. It is given with an explanation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub birthday: Option<Value>,
    /// See [`Value::atomic_weight`]. It is given with an explanation, if the value is all-small.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atomic_weight: Option<Value>,
    #[serde(skip)]
    value: Option<Value>,
}

/// `answer`, with what a partizan `solution` adds to it.
pub(crate) fn completed(
    answer: Answer,
    session: &Session,
    solution: &Solution,
    [left_length, right_length]: [Option<u64>; 2],
) -> Result<Answer, Error> {
    let Session { settings, budget, .. } = session;
    let value =
        if let Values::Partizan { sum, .. } = &solution.values { sum.as_ref() } else { None };
    let (thermograph, explained) =
        (value.map(|value| value.thermograph()), value.filter(|_| settings.explain));
    let number = |of: fn(&outplay_values::Thermograph) -> Dyadic| {
        thermograph.as_ref().map(of).map(Value::number)
    };
    let mut arena = Arena::new(budget);
    let weight = explained.map(|value| arena.atomic_weight(value)).transpose()?.flatten();
    let scores = if let Values::Scores(scores) = solution.values { Some(scores) } else { None };
    let partizan = Partizan {
        left_first: solution.starts[Player::Left],
        right_first: solution.starts[Player::Right],
        left_score: scores.map(|scores| scores[Player::Left]),
        right_score: scores.map(|scores| -scores[Player::Right]),
        left_length,
        right_length,
        mean: number(|graph| graph.mean().clone()),
        temperature: number(|graph| graph.temperature().clone()),
        left_stop: number(|graph| graph.stop(Player::Left)),
        right_stop: number(|graph| graph.stop(Player::Right)),
        thermograph: thermograph.as_ref().map(|graph| Thermograph {
            left: corners(graph, Player::Left),
            right: corners(graph, Player::Right),
        }),
        birthday: explained.map(|value| Value::number(value.birthday())),
        atomic_weight: weight.map(|id| Value(arena.export(id))),
        value: value.cloned().map(Value),
    };
    Ok(Answer {
        value: value.filter(|value| value.printed_len() <= MAX_PRINTED).map(ToString::to_string),
        partizan: Some(partizan),
        ..answer
    })
}

impl Answer {
    /// Its value as a type to calculate with, unless only the outcome is known.
    pub fn to_value(&self) -> Option<Value> {
        self.partizan.as_ref().map_or(self.grundy.map(Value::nimber), |more| more.value.clone())
    }
}

/// `value` as far as `most` characters, without writing out the rest.
pub(crate) fn shown(value: &outplay_values::Value, most: usize) -> String {
    struct Start(String, usize);
    impl fmt::Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text;
            if self.0.len() > self.1 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut start = Start(String::new(), most);
    match fmt::write(&mut start, format_args!("{value:#}")) {
        Ok(()) => start.0,
        Err(_) => {
            format!("{} ({} characters in braces)", clipped(&start.0, most), value.printed_len())
        }
    }
}

impl Partizan {
    /// Writes the lines between the outcome and the method.
    pub(crate) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = (verb(self.left_first), verb(self.right_first));
        writeln!(f, "starting  Left {left}, Right {right}")?;
        if let Some((left, right)) = self.left_score.zip(self.right_score) {
            writeln!(
                f,
                "score     {left} if Left starts, {right} if Right does (Left's points less Right's)"
            )?;
        }
        let lengths = [(self.left_length, "Left"), (self.right_length, "Right")].into_iter();
        let lengths = Vec::from_iter(lengths.filter_map(|(length, starter)| {
            Some(format!("{} if {starter} starts", counted(length?, "move")))
        }));
        if !lengths.is_empty() {
            writeln!(f, "length    {}", lengths.join(", "))?;
        }
        let Some(value) = &self.value else { return Ok(()) };
        writeln!(f, "value     {}", shown(&value.0, SHOWN))?;
        let text = |number: &Option<Value>| number.as_ref().map(|number| shown(&number.0, 60));
        let heat = [&self.mean, &self.temperature, &self.left_stop, &self.right_stop].map(text);
        // A number with ups and a nimber shows all four at a glance.
        if let ([Some(mean), Some(temperature), Some(left), Some(right)], None) =
            (heat, value.0.as_literal())
        {
            writeln!(
                f,
                "heat      mean {mean}, temperature {temperature}, stops {left} and {right}"
            )?;
        }
        text(&self.birthday).map_or(Ok(()), |day| writeln!(f, "birthday  {day}"))?;
        text(&self.atomic_weight)
            .map_or(Ok(()), |weight| writeln!(f, "weight    {weight} (atomic)"))
    }
}

/// The board that `from` has become, with the cells that changed in brackets.
pub(crate) fn board_after(from: &Part, to: &[Part]) -> Vec<String> {
    let [to] = to else { return Vec::new() };
    let (Picture::Board(from), Picture::Board(to)) = (from.picture(), to.picture()) else {
        return Vec::new();
    };
    let cell = |(old, new)| if old == new { format!(" {new} ") } else { format!("[{new}]") };
    let row = |(old, new): (&String, String)| {
        String::from_iter(old.chars().zip(new.chars()).map(cell)).trim_end().to_owned()
    };
    from.iter().zip(to).map(row).collect()
}
