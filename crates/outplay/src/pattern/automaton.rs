//! An automaton that a pattern is, as data and as a table of states.

use std::fmt;

use outplay_patterns::{Found, Numeration, Quantity};
use serde::{Deserialize, Serialize};

use crate::plot::automaton::StateDiagram;
use crate::{Error, Plot};

/// It starts in state 0, and reads the digits of all variables at once, from the lowest to the last
/// that is not 0. It displays as a table of its states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Automaton {
    /// The digits that it reads: `binary` or `Zeckendorf`.
    pub digits: String,
    /// The variables.
    pub variables: Vec<String>,
    /// What it may read in one step: a digit for each variable.
    pub letters: Vec<String>,
    /// For each state and each letter, the next state, unless that letter cannot come there.
    pub next: Vec<Vec<Option<usize>>>,
    /// For each state, the value or the outcome of the positions that end in it, or `-`.
    pub outputs: Vec<String>,
}

impl Automaton {
    /// The one that `found` is, if it is one.
    pub(super) fn of(found: &Found, variables: &[String]) -> Option<Self> {
        let (automaton, axes) = (found.automaton()?, variables.len());
        let is_binary = automaton.numeration == Numeration::Binary;
        // In Zeckendorf's digits no 1 follows another. Each state is first met in an earlier one.
        let (mut barred, mut next) = (vec![0; automaton.outputs.len()], Vec::new());
        for (state, row) in automaton.next.chunks(1 << axes).enumerate() {
            let own = barred[state];
            let step = |(letter, &to): (usize, &usize)| {
                (letter & own == 0)
                    .then(|| barred[to] = if is_binary { 0 } else { letter })
                    .map(|()| to)
            };
            next.push(row.iter().enumerate().map(step).collect());
        }
        let letter =
            |letter: usize| (0..axes).map(|axis| (letter >> axis & 1).to_string()).collect();
        let output = |value: &Option<u64>| match (*value, found.of()) {
            (None, _) => "-".into(),
            (Some(value), Quantity::Losing) => ["P", "N"][value as usize].into(),
            (Some(value), Quantity::Outcome) => ["P", "L", "R", "N"][value as usize].into(),
            (Some(value), _) => value.to_string(),
        };
        Some(Self {
            digits: if is_binary { "binary" } else { "Zeckendorf" }.into(),
            variables: variables.to_vec(),
            letters: (0..1 << axes).map(letter).collect(),
            next,
            outputs: automaton.outputs.iter().map(output).collect(),
        })
    }

    /// Draws its states and the arrows between them.
    pub fn plot(&self, plot: &Plot) -> Result<(), Error> {
        plot.save(&StateDiagram(self))
    }

    /// What it reads, in words.
    pub(crate) fn input(&self) -> String {
        format!("the {} digits of {}, lowest first", self.digits, self.variables.join(", "))
    }
}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.variables.len() + 5;
        writeln!(f, "Start in state 0, and read {}.", self.input())?;
        write!(f, "state  value")?;
        self.letters
            .iter()
            .try_for_each(|letter| write!(f, "{:>width$}", format!("on {letter}")))?;
        for (state, (row, output)) in self.next.iter().zip(&self.outputs).enumerate() {
            write!(f, "\n{state:>5}  {output:>5}")?;
            row.iter().try_for_each(|to| {
                write!(f, "{:>width$}", to.map_or("-".into(), |to| to.to_string()))
            })?;
        }
        Ok(())
    }
}
