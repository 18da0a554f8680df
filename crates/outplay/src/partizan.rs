//! The answer about a partizan position, and its lines of text.

use std::fmt;

use outplay_search::{Convention, Error as Failure, Part, PartizanSolution, Picture, Sum, Term};
use outplay_values::{Arena, Dyadic};
use serde::Serialize;

use crate::answer::{clipped, written};
use crate::session::Session;
use crate::{Answer, Outcome, Player, Value};

/// The most bytes that a value is written in. Its text can be far larger than its memory.
pub(crate) const MAX_PRINTED: u64 = 64_000_000;

/// The most characters of a value that text output shows.
const SHOWN: usize = 2000;

/// The most parts that an explanation lists.
const MOST_PARTS: usize = 40;

/// How a partizan game goes for the player who starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// The starter wins.
    Win,
    /// The starter loses.
    Loss,
    /// The starter can make play go on for ever, and no more.
    Draw,
}

impl Fate {
    pub(crate) fn of(fate: outplay_search::Fate) -> Self {
        match fate {
            outplay_search::Fate::Win => Self::Win,
            outplay_search::Fate::Loss => Self::Loss,
            outplay_search::Fate::Draw => Self::Draw,
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Win => "wins",
            Self::Loss => "loses",
            Self::Draw => "draws",
        }
    }
}

/// What an [`Answer`] adds for a partizan position. All but the first two come from its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Partizan {
    /// How Left fares by starting.
    pub left_first: Fate,
    /// How Right fares by starting.
    pub right_first: Fate,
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
    /// See [`Value::birthday`]. It is given with an explanation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub birthday: Option<Value>,
    /// See [`Value::atomic_weight`]. It is given with an explanation, if the value is all-small.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atomic_weight: Option<Value>,
    #[serde(skip)]
    value: Option<Value>,
}

pub(crate) fn describe(
    session: &Session<'_>,
    sum: &Sum,
    solution: &PartizanSolution,
) -> Result<Answer, Failure> {
    let Session { settings, program, budget, .. } = session;
    let value = solution.value.as_ref();
    let (thermograph, explained) =
        (value.map(|value| value.thermograph()), value.filter(|_| settings.explain));
    let number = |of: fn(&outplay_values::Thermograph) -> Dyadic| {
        thermograph.as_ref().map(of).map(Value::number)
    };
    let mut arena = Arena::new(budget);
    let weight = explained.map(|value| arena.atomic_weight(value)).transpose()?.flatten();
    let partizan = Partizan {
        left_first: Fate::of(solution.starts[Player::Left]),
        right_first: Fate::of(solution.starts[Player::Right]),
        mean: number(|graph| graph.mean().clone()),
        temperature: number(|graph| graph.temperature().clone()),
        left_stop: number(|graph| graph.stop(Player::Left)),
        right_stop: number(|graph| graph.stop(Player::Right)),
        birthday: explained.map(|value| Value::number(value.birthday())),
        atomic_weight: weight.map(|id| Value(arena.export(id))),
        value: value.cloned().map(Value),
    };
    let moves = written(sum, &solution.moves);
    let explanation = settings.explain.then(|| explanation(sum, solution, settings.convention));
    Ok(Answer {
        position: program.text().to_owned(),
        outcome: Outcome::of(solution.outcome()),
        value: value.filter(|value| value.printed_len() <= MAX_PRINTED).map(ToString::to_string),
        grundy: None,
        partizan: Some(partizan),
        proved: solution.proved,
        method: solution.methods.join("; "),
        more_moves: solution.more_moves || moves.len() < solution.moves.len(),
        moves,
        explanation: explanation.unwrap_or_default(),
    })
}

impl Answer {
    /// Its value as a type to calculate with, unless only the outcome is known.
    pub fn to_value(&self) -> Option<Value> {
        self.partizan.as_ref().map_or(self.grundy.map(Value::nimber), |more| more.value.clone())
    }
}

/// `value` as far as `most` characters, without writing out the rest.
fn shown(value: &outplay_values::Value, most: usize) -> String {
    struct Start(String, usize);
    impl fmt::Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text;
            if self.0.len() > self.1 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut start = Start(String::new(), most);
    match fmt::write(&mut start, format_args!("{value}")) {
        Ok(()) => start.0,
        Err(_) => format!("{} ({} characters)", clipped(&start.0, most), value.printed_len()),
    }
}

impl Partizan {
    /// Writes the lines between the outcome and the method.
    pub(crate) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = (self.left_first.verb(), self.right_first.verb());
        writeln!(f, "starting  Left {left}, Right {right}")?;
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

fn explanation(sum: &Sum, solution: &PartizanSolution, convention: Convention) -> Vec<String> {
    if solution.values.is_empty() {
        let why = match convention {
            Convention::Normal => "Play can go on for ever, so there are no values to add.",
            _ => "In misère play values do not add.",
        };
        return vec![why.into(), "The sum is searched as a whole, once for each starter.".into()];
    }
    let name = |(_, part): (_, &Part)| clipped(&Term::from(part.clone()).to_string(), 44);
    let values = solution.values.iter().map(|value| shown(value, 100));
    let mut rows = vec![("part".to_owned(), "value".to_owned())];
    rows.extend(sum.parts().map(name).zip(values).take(MOST_PARTS));
    let hidden = solution.values.len().saturating_sub(MOST_PARTS);
    rows.extend((hidden > 0).then(|| (format!("{hidden} more"), "...".into())));
    rows.extend(solution.value.iter().map(|value| ("sum".into(), shown(value, 100))));
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let reason = match Outcome::of(solution.outcome()) {
        Outcome::L => "The sum is greater than 0, so Left wins whoever starts.",
        Outcome::R => "The sum is less than 0, so Right wins whoever starts.",
        Outcome::P => "The sum is 0, so whoever starts loses.",
        _ => "The sum is confused with 0, neither greater, less nor equal, so whoever starts wins.",
    };
    let rule =
        "Left wins by moving to a sum that is at least 0, and Right to one that is at most 0.";
    let rows = rows.into_iter().map(|(name, value)| format!("{name:width$}  {value}"));
    rows.chain([reason, rule].map(String::from)).collect()
}
