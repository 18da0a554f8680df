//! How an answer is known. It is data, and becomes words only when it is displayed.

use std::fmt;

use serde::Serialize;

/// How an answer is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// By the theorem of this name.
    Theorem(&'static str),
    /// By computing the positions that play can reach.
    Search(Technique),
    /// By a period of the heaps' values, which a theorem proves.
    #[non_exhaustive]
    Period {
        /// The first heap from which it holds.
        preperiod: u64,
        /// How many heaps it takes to repeat.
        period: u64,
        /// What each repetition adds to the values.
        saltus: u64,
    },
    /// By a misère quotient, which has been verified.
    #[non_exhaustive]
    Quotient {
        /// How many elements it has.
        order: usize,
    },
    /// By a pattern that is proved.
    #[non_exhaustive]
    Proof {
        /// The pattern.
        formula: String,
        /// The theorem or method that proves it.
        by: &'static str,
        /// It is proved for the numbers of so many bits, unless it is for all that it speaks of.
        #[serde(skip_serializing_if = "Option::is_none")]
        below: Option<u32>,
    },
    /// By a pattern that is not proved.
    #[non_exhaustive]
    Conjecture {
        /// The pattern.
        formula: String,
        /// The tests that it has passed.
        evidence: Box<Evidence>,
    },
    /// From the parts of a sum, which are known in these ways, each listed once.
    Sum(Vec<Basis>),
}

/// A way to compute the positions that play can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// A memoised search of the moves.
    Memoised,
    /// The same through compiled rules.
    Compiled,
    /// A table of all smaller positions.
    Table,
    /// A table of all smaller heaps.
    HeapTable,
    /// The generalised Sprague-Grundy function, where play can cycle.
    Cycles,
    /// Retrograde analysis of the whole sum.
    Retrograde,
    /// A search of the whole sum in misère play.
    Misere,
    /// A minimax search of the whole sum, for points.
    Minimax,
    /// Canonical forms.
    CanonicalForms,
    /// Comparisons of canonical forms whose sum is too large to build.
    Comparisons,
    /// A search for one winning move, which builds no value.
    Outcome,
    /// A search for a value that was given up.
    NoValue,
}

/// The tests that a conjecture has passed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The last value of each variable in the table that it was fitted to.
    pub fitted: Vec<u64>,
    /// The same for the whole table, in which it gives every position.
    pub computed: Vec<u64>,
    /// How many of those positions the fit never saw.
    pub held_out: u64,
    /// For a period that was fitted to the whole table, how many times it repeats there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub periods: Option<u64>,
    /// The positions beyond the table at which its value follows from its values at the options.
    pub confirmed: u64,
    /// Those at which a sample of the options had none of its value, and had the smaller values
    /// that were looked for.
    pub sampled: u64,
    /// Those at which the sample had none of its value, and shows no more than that.
    pub uncontradicted: u64,
    /// The largest coordinate of these three kinds of position.
    pub farthest: u64,
    /// The values of its parameters for which it is proved, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved_for: Option<String>,
    /// What it was fitted to, if that was a sample of solved positions and no table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<Sample>,
}

/// The solved positions behind a conjecture, of which [`Evidence::held_out`] were not fitted to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many there are.
    pub positions: u64,
    /// The most items that one has in a list, string or tree.
    pub longest: u64,
    /// The largest number in one.
    pub largest: u64,
    /// The most items in a position at which it was tested against the rules.
    pub longest_tested: u64,
}

/// As in `300 positions with up to 9 items and numbers up to 40`.
impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = (self.longest > 0).then(|| format!("up to {} items", self.longest));
        let numbers = (self.largest > 0).then(|| format!("numbers up to {}", self.largest));
        let sizes = Vec::from_iter(items.into_iter().chain(numbers)).join(" and ");
        write!(f, "{} positions with {sizes}", self.positions)
    }
}

impl Basis {
    /// A plain search of the moves.
    #[doc(hidden)]
    pub const SEARCH: Self = Self::Search(Technique::Memoised);

    /// That a game and its negative cancel.
    #[doc(hidden)]
    pub const CANCELLING: Self = Self::Theorem("G - G = 0");

    #[doc(hidden)]
    pub fn period(preperiod: u64, period: u64, saltus: u64) -> Self {
        Self::Period { preperiod, period, saltus }
    }

    #[doc(hidden)]
    pub fn proof(formula: String, by: &'static str, below: Option<u32>) -> Self {
        Self::Proof { formula, by, below }
    }

    /// What follows the name of a proof that holds `below` a bound.
    #[doc(hidden)]
    pub fn bound_in_words(below: Option<u32>) -> String {
        below.map_or_else(String::new, |bits| format!(", for all numbers below 2**{bits}"))
    }

    #[doc(hidden)]
    pub fn conjecture(formula: String, evidence: Evidence) -> Self {
        Self::Conjecture { formula, evidence: Box::new(evidence) }
    }

    /// Whether it rests on no conjecture.
    pub fn is_proved(&self) -> bool {
        self.parts().iter().all(|part| !matches!(part, Self::Conjecture { .. }))
    }

    /// The ways that it is made of: those of a sum, or else itself.
    pub fn parts(&self) -> &[Self] {
        if let Self::Sum(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Makes it rest on `other` too.
    #[doc(hidden)]
    pub fn add(&mut self, other: &Self) {
        for part in other.parts() {
            match self {
                _ if self.parts().contains(part) => {}
                Self::Sum(parts) if parts.is_empty() => *self = part.clone(),
                Self::Sum(parts) => parts.push(part.clone()),
                _ => *self = Self::Sum(vec![self.clone(), part.clone()]),
            }
        }
    }
}

/// As the `method` of an answer.
impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Theorem(name) => f.write_str(name),
            Self::Search(technique) => technique.fmt(f),
            Self::Period { preperiod, period, saltus } => {
                write!(f, "a proved period of {period}")?;
                if *saltus > 0 {
                    write!(f, " with saltus {saltus}")?;
                }
                write!(f, " from heap {preperiod}")
            }
            Self::Quotient { order } => write!(f, "a misère quotient of order {order}"),
            Self::Proof { formula, by, below } => write!(
                f,
                "the pattern \"{formula}\" (proved: {by}{})",
                Self::bound_in_words(*below)
            ),
            Self::Conjecture { formula, evidence } => {
                write!(f, "the conjecture \"{formula}\" ({evidence})")
            }
            Self::Sum(parts) if parts.is_empty() => f.write_str("the game is over"),
            Self::Sum(parts) => {
                f.write_str(&Vec::from_iter(parts.iter().map(Self::to_string)).join("; "))
            }
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Memoised => "search",
            Self::Compiled => "compiled search",
            Self::Table => "a table of all smaller positions",
            Self::HeapTable => "a table of all smaller heaps",
            Self::Cycles => "the generalised Sprague-Grundy function",
            Self::Retrograde => "retrograde analysis",
            Self::Misere => "misère search",
            Self::Minimax => "minimax search",
            Self::CanonicalForms => "canonical forms",
            Self::Comparisons => "no value is given, since its canonical form is too large",
            Self::Outcome => "outcome search",
            Self::NoValue => "no value is given, since it is out of reach",
        })
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = |last: &[u64]| match &Vec::from_iter(last.iter().map(u64::to_string))[..] {
            [only] => only.clone(),
            all => format!("({})", all.join(", ")),
        };
        let (fitted, computed) = (point(&self.fitted), point(&self.computed));
        self.proved_for
            .iter()
            .try_for_each(|values| write!(f, "it is proved only for {values}; "))?;
        match &self.sample {
            Some(sample) => {
                write!(f, "right at {sample}, of which the fit never saw {}", self.held_out)?
            }
            None => write!(f, "fitted up to {fitted}")?,
        }
        if let Some(periods) = self.periods {
            write!(f, ", where it holds for {periods} periods")?;
        }
        if self.held_out > 0 && self.sample.is_none() {
            write!(f, "; right at the {} positions held out, up to {computed}", self.held_out)?;
        }
        let kinds = [
            (self.confirmed, "in full"),
            (self.sampled, "on a sample of the options"),
            (self.uncontradicted, "on a sample that may lack the moves to smaller values"),
        ];
        let tested: u64 = kinds.iter().map(|(count, _)| count).sum();
        if tested == 0 {
            return f.write_str("; not tested against the rules farther away");
        }
        let kinds = kinds.iter().filter(|(count, _)| *count > 0);
        let kinds = Vec::from_iter(kinds.map(|(count, how)| format!("{count} {how}"))).join(", ");
        // The reach is rounded down, so that it claims no position that was not tested.
        let digits = self.farthest.max(1).ilog10();
        let reach = self.farthest / 10u64.pow(digits);
        let positions = if tested == 1 { "position" } else { "positions" };
        let sizes = match self.sample.as_ref().map_or(0, |sample| sample.longest_tested) {
            0 => format!("up to {reach}e{digits}"),
            items if self.farthest == 0 => format!("with up to {items} items"),
            items => format!("with up to {items} items and numbers up to {reach}e{digits}"),
        };
        write!(f, "; tested against the rules at {tested} farther {positions} {sizes} ({kinds})")
    }
}
