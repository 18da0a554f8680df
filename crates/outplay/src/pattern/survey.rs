//! What a search for a pattern found, and its text.

use std::fmt;

use outplay_base::{Cause, Setting};
use outplay_patterns::Quantity;
use outplay_plan::{Sampled, Surveyed};
use serde::Serialize;
use serde::ser::SerializeStruct;

use super::Pattern;
use crate::{Error, Interface, Language, Plot, Sample};

/// How many losing positions are shown. Half as many values are.
const SHOWN: usize = 20;

const SAMPLE_ADVICE: &str = "if only some inputs can occur, say which with {}";

/// What a search for a pattern found. It displays as the command prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The last value that was computed, of the variable that went farthest. For a sample it is
    /// the number of positions.
    pub computed: u64,
    /// Each free variable, with its last value that was computed.
    pub bounds: Vec<(String, u64)>,
    /// For each file, a line that says what was read and what was skipped.
    pub read: Vec<String>,
    /// The pattern, if one was found.
    pub pattern: Option<Pattern>,
    /// The first positions that the second player wins.
    pub first_losing: Vec<Vec<u64>>,
    /// The commonest Grundy values, each with its share of the positions.
    pub commonest: Vec<(u64, f64)>,
    /// The positions that were solved, if they were a sample and no table.
    pub sample: Option<Sample>,
    /// The shortest of that sample that the second player wins, in the notation.
    pub shortest_losing: Vec<String>,
    is_of_games: bool,
    interface: Interface,
}

impl Survey {
    pub(super) fn new(
        names: Vec<String>,
        Surveyed { bounds, of, summary, .. }: Surveyed,
        pattern: Option<Pattern>,
    ) -> Self {
        let shown = if of.is_numeric() { SHOWN / 2 } else { 0 };
        let lost = if of == Quantity::Number { 0 } else { SHOWN };
        let share = |&(value, count): &(u64, u64)| (value, count as f64 / summary.count as f64);
        Self {
            computed: bounds.iter().copied().max().unwrap_or(0),
            bounds: names.into_iter().zip(bounds).collect(),
            read: Vec::new(),
            sample: None,
            shortest_losing: Vec::new(),
            pattern,
            is_of_games: of != Quantity::Number,
            interface: Interface::default(),
            first_losing: summary.losing.iter().take(lost).map(|point| point.to_vec()).collect(),
            commonest: summary.commonest.iter().take(shown).map(share).collect(),
        }
    }

    pub(super) fn of_sample(
        Sampled { sample, losing, .. }: Sampled,
        pattern: Option<Pattern>,
    ) -> Self {
        let (bounds, read, first_losing, commonest, interface) = Default::default();
        let computed = sample.positions;
        Self {
            computed,
            bounds,
            read,
            pattern,
            first_losing,
            commonest,
            sample: Some(sample),
            shortest_losing: losing,
            is_of_games: true,
            interface,
        }
    }

    pub(crate) fn with_read(self, read: Vec<String>) -> Self {
        Self { read, ..self }
    }

    /// Its pattern as [code](Pattern::emit). It fails, as at a limit, if none was found.
    pub fn emit(&self, language: Language) -> Result<String, Error> {
        let none = || {
            if self.sample.is_some() {
                return Error::out_of_reach(
                    "no formula was found, so there is no code to print",
                    SAMPLE_ADVICE.replace("{}", Setting::Where.spelled(self.interface)),
                );
            }
            let reason = format!(
                "no pattern was found up to {}, so there is no code to print",
                self.computed
            );
            Error::new(Cause::TooLarge, reason).advise(self.advice(), &[Setting::To])
        };
        self.pattern.as_ref().ok_or_else(none)?.emit(language)
    }

    /// Draws its pattern. It fails unless that is an automaton.
    pub fn plot(&self, plot: &Plot) -> Result<(), Error> {
        let found = self.pattern.as_ref().map_or("no pattern was found".into(), |pattern| {
            format!("the pattern is \"{}\"", pattern.text)
        });
        let none = || {
            Error::new(Cause::TooLarge, format!("only an automaton is drawn, and {found}"))
                .with_help("`table` draws the values")
        };
        self.pattern
            .as_ref()
            .and_then(|pattern| pattern.automaton.as_ref())
            .ok_or_else(none)?
            .plot(plot)
    }

    /// The same survey, whose text names settings as `interface` does.
    #[must_use]
    pub fn spelled_for(self, interface: Interface) -> Self {
        Self { interface, ..self }
    }

    /// The bound that is worth trying next, after a `{}` for its setting.
    fn advice(&self) -> String {
        let further = match self.bounds.len() {
            1 => self.computed.saturating_mul(10).max(1000),
            _ => 2 * self.computed.max(10),
        };
        format!("look further with {{}} {further}")
    }

    /// What helps the eye where there is no pattern.
    fn write_summary(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = match self.sample {
            Some(_) => SAMPLE_ADVICE.replace("{}", Setting::Where.spelled(self.interface)),
            None => self.advice().replace("{}", Setting::To.spelled(self.interface)),
        };
        write!(f, "pattern   none found; {advice}")?;
        let point = |point: &Vec<u64>| match &Vec::from_iter(point.iter().map(u64::to_string))[..] {
            [only] => only.clone(),
            all => format!("({})", all.join(", ")),
        };
        let losing =
            Vec::from_iter(self.first_losing.iter().map(point).chain(self.shortest_losing.clone()));
        match losing.len() {
            _ if !self.is_of_games => {}
            0 => write!(f, "\nlosing    none")?,
            count => write!(
                f,
                "\nlosing    {}{}",
                losing.join(", "),
                if count == SHOWN { ", ..." } else { "" }
            )?,
        }
        let values = Vec::from_iter(
            self.commonest.iter().map(|(value, share)| format!("{value} ({:.1}%)", 100.0 * share)),
        );
        if values.is_empty() { Ok(()) } else { write!(f, "\ncommonest {}", values.join(", ")) }
    }
}

impl Serialize for Survey {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Survey", 4)?;
        fields.serialize_field("computed", &self.computed)?;
        if !self.read.is_empty() {
            fields.serialize_field("read", &self.read)?;
        }
        fields.serialize_field("pattern", &self.pattern)?;
        if self.pattern.is_none() && self.sample.is_some() {
            fields.serialize_field("shortest_losing", &self.shortest_losing)?;
        } else if self.pattern.is_none() {
            fields.serialize_field("first_losing", &self.first_losing)?;
            fields.serialize_field("commonest", &self.commonest)?;
        }
        fields.end()
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = Vec::from_iter(
            self.bounds.iter().map(|(name, last)| format!("{name} from 0 to {last}")),
        );
        self.read.iter().try_for_each(|account| writeln!(f, "read      {account}"))?;
        match ranges.len() {
            _ if let Some(sample) = &self.sample => writeln!(f, "computed  {sample}")?,
            1 => writeln!(f, "computed  0 to {}", self.computed)?,
            _ => writeln!(f, "computed  {}", ranges.join(", "))?,
        }
        let Some(pattern) = &self.pattern else { return self.write_summary(f) };
        write!(f, "pattern   {}", pattern.text)?;
        if let (Some(period), Some(preperiod), Some(saltus)) =
            (pattern.period, pattern.preperiod, pattern.saltus)
        {
            write!(f, "\nperiod    {period}, from {preperiod}")?;
            if saltus > 0 {
                write!(f, ", with saltus {saltus}")?;
            }
        }
        match (&pattern.proof, &pattern.evidence) {
            (Some(proof), _) => write!(f, "\nstatus    proved: {proof}"),
            (_, evidence) => write!(
                f,
                "\nstatus    a conjecture, not proved: {}",
                evidence.as_deref().unwrap_or_default()
            ),
        }?;
        pattern.explanation.iter().try_for_each(|explanation| write!(f, "\n\n{explanation}"))
    }
}
