//! How many positions have each outcome.

use std::fmt;

use outplay_base::Setting;
use outplay_plan::{Copies, Counted, Counting, Family, OfAxes};
use serde::Serialize;

use crate::session::{Purpose, Session};
use crate::table::{axes, variables};
use crate::{Error, Outcome, Solver};

/// The positions to count: a box of values of the free variables, or sums of several from it.
#[derive(Clone, Debug)]
#[must_use]
pub struct CountQuery {
    from: Vec<u64>,
    to: Vec<u64>,
    condition: Option<String>,
    summand: Option<String>,
    copies: Option<u64>,
    unordered: bool,
    modulus: Option<u64>,
}

impl CountQuery {
    /// A box from 0 up to and including `to`: one bound for all variables, or one for each.
    pub fn to(to: impl IntoIterator<Item = u64>) -> Self {
        let (condition, summand, copies, unordered, modulus) = Default::default();
        Self {
            from: vec![0],
            to: to.into_iter().collect(),
            condition,
            summand,
            copies,
            unordered,
            modulus,
        }
    }

    /// Starts the box at `from`: one bound for all, or one for each.
    pub fn from(mut self, from: impl IntoIterator<Item = u64>) -> Self {
        self.from = from.into_iter().collect();
        self
    }

    /// Counts only where this `condition` on the variables holds. It is in the notation.
    pub fn filter(mut self, condition: impl Into<String>) -> Self {
        self.condition = Some(condition.into());
        self
    }

    /// Adds up this `expression` of the variables, and not 1.
    pub fn sum(mut self, expression: impl Into<String>) -> Self {
        self.summand = Some(expression.into());
        self
    }

    /// Counts the sums of so many positions, each drawn from the box.
    pub fn copies(mut self, copies: u64) -> Self {
        self.copies = Some(copies);
        self
    }

    /// Whether sums that differ only in their order count as one.
    pub fn unordered(mut self, on: bool) -> Self {
        self.unordered = on;
        self
    }

    /// Gives the remainders of the counts by `modulus`.
    pub fn modulo(mut self, modulus: u64) -> Self {
        self.modulus = Some(modulus);
        self
    }

    fn check(&self) -> Result<(), Error> {
        let (message, help, settings): (_, _, &[Setting]) = match self {
            Self { modulus: Some(0), .. } => {
                ("the modulus is 0", "make {} at least 1", &[Setting::Modulus])
            }
            Self { unordered: true, copies: None, .. } => (
                "only copies have an order",
                "give {}, or leave out {}",
                &[Setting::Copies, Setting::Unordered],
            ),
            Self { summand: Some(_), copies: Some(_), .. } => (
                "a sum of copies has no one value of the variables to add up",
                "leave out {}, and write the sum with a variable for each part; or leave out {}",
                &[Setting::Copies, Setting::Sum],
            ),
            _ => return Ok(()),
        };
        Err(Error::input(message).advise(help, settings))
    }
}

/// What [`Solver::count`] found. It displays as the command prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// For each file, a line that says what was read and what was skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read: Vec<String>,
    /// The counts of P and N, and of each other outcome that occurs, in decimal digits.
    #[serde(serialize_with = "as_map")]
    pub counts: Vec<(Outcome, String)>,
    /// False if it rests on a conjecture, which it does only if that was allowed.
    pub proved: bool,
    /// How they were found.
    pub method: String,
}

fn as_map<S: serde::Serializer>(
    counts: &[(Outcome, String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(outcome, count)| (outcome, count)))
}

impl Count {
    /// The count of one `outcome`, in decimal digits.
    pub fn of(&self, outcome: Outcome) -> &str {
        self.counts.iter().find(|(own, _)| *own == outcome).map_or("0", |(_, count)| count)
    }
}

impl Solver {
    /// How many positions have each outcome, as the free variables of `source` vary.
    ///
    /// ```
    /// use outplay::{CountQuery, Outcome, Solver};
    ///
    /// let count = Solver::new().count("nim(n, 2*n, 3*n)", &CountQuery::to([1 << 30]).from([1]))?;
    /// assert_eq!(count.of(Outcome::P), "2178309");
    /// let hands = CountQuery::to([10]).from([1]).copies(100).modulo(1_000_000_007);
    /// assert!(Solver::new().count("kayles(n)", &hands)?.proved);
    /// # Ok::<(), outplay::Error>(())
    /// ```
    pub fn count(&self, source: &str, query: &CountQuery) -> Result<Count, Error> {
        Session::new(self, source, Purpose::Answer)?
            .run(|session| count(session, Family::Typed(&session.program), query))
    }
}

pub(crate) fn count(
    session: &Session,
    family: Family<'_>,
    query: &CountQuery,
) -> Result<Count, Error> {
    query.check()?;
    let names = variables(family)?;
    let expression = |name: &str, text: &Option<String>| {
        let Some(text) = text else { return Ok(None) };
        let (program, axes) = session.of_variables(name, text, &names)?;
        Ok::<_, Error>(Some(OfAxes { program, axes }))
    };
    let counting = Counting {
        ranges: axes(&names, &query.from, &query.to)?
            .iter()
            .map(|axis| axis.from..=axis.to)
            .collect(),
        condition: expression("the condition", &query.condition)?,
        summand: expression("the summand", &query.summand)?,
        copies: query.copies.map(|count| Copies { count, unordered: query.unordered }),
        modulus: query.modulus,
    };
    let Counted { totals, method, proved } = session.planner().count(family, &counting)?;
    let counts = totals.into_iter().map(|(outcome, total)| (outcome, total.to_string())).collect();
    let proved = proved && session.program.conjectures().is_proved();
    Ok(Count { read: session.program.accounts(), counts, proved, method })
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.read.iter().try_for_each(|account| writeln!(f, "read      {account}"))?;
        for (outcome, count) in &self.counts {
            writeln!(f, "{outcome}         {count} ({})", outcome.in_words())?;
        }
        if !self.proved {
            writeln!(f, "status    this rests on a conjecture, and is not proved")?;
        }
        write!(f, "method    {}", self.method)
    }
}
