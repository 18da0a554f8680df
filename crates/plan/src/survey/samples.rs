//! Looking for the formula of a family in a sample of its positions, where a table would not do.

use outplay_base::{Allowance, Budget, Error};
use outplay_lists::{About, Conjecture, Example, Search, Subject};
use outplay_rules::{Inputs, Program, Value};
use outplay_search::{Sample, Sum};

use super::SUMMARY_ITEMS;
use crate::{Family, POLICY, Planner};

/// What an integer variable is taken to be like.
const ANY_NUMBER: i128 = 2;

/// What the user has said of the inputs.
#[derive(Default)]
pub struct Sampling {
    /// For each variable, a value that it is like. One that has none is an integer.
    pub example: Vec<Option<Value>>,
    /// What holds of those that can occur, with the place of each variable that it uses.
    pub condition: Option<(Program, Vec<usize>)>,
}

/// What a search of samples found.
pub struct Sampled {
    /// The positions that were solved.
    pub sample: Sample,
    /// The shortest of them that the second player wins, in the notation.
    pub losing: Vec<String>,
    /// The formula.
    pub found: Option<Conjecture>,
}

/// A family that a user's code makes, and whose moves are not asked for far away.
struct Coded<'a> {
    family: Family<'a>,
    about: About,
    budget: Budget,
}

impl Subject for Coded<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn position(&self, input: &[Value]) -> Result<Sum, Error> {
        let natural = |value: &Value| {
            u64::try_from(value.int()?).map_err(|_| value.is_not("a number that is not negative"))
        };
        self.family
            .position(&input.iter().map(natural).collect::<Result<Vec<_>, _>>()?, &self.budget)
    }
}

impl Planner {
    /// Whether the positions of `family` are played for points, which no table of a pattern holds.
    pub fn has_scores(&self, family: Family<'_>) -> bool {
        family.has_scores(&vec![1..=4; family.names().len()], &self.budget)
    }

    /// Looks for a formula of `family`, which gives games.
    pub fn survey_samples(&self, family: Family<'_>, sampling: Sampling) -> Result<Sampled, Error> {
        let budget = &self.budget;
        let convention = self.solver.query.convention;
        let names = family.names();
        let given = |place: usize| sampling.example.get(place).cloned().flatten();
        let example = Vec::from_iter(
            (0..names.len()).map(|place| given(place).unwrap_or(Value::Int(ANY_NUMBER))),
        );
        let condition = sampling.condition.as_ref().map(|(program, _)| program.text().to_owned());
        let subject: Box<dyn Subject> = match family {
            Family::Typed(program) => Box::new(Inputs::of_program(
                program,
                &example,
                sampling.condition,
                convention,
                budget,
            )?),
            Family::Coded(..) => {
                let sum = family.position(&vec![ANY_NUMBER as u64; names.len()], budget)?;
                let (is_partizan, has_scores) = (sum.is_partizan(), sum.has_scores());
                let about = About {
                    parameters: vec![false; names.len()],
                    names,
                    constants: Vec::new(),
                    moves: Vec::new(),
                    convention,
                    is_partizan,
                    has_scores,
                };
                Box::new(Coded { family, about, budget: budget.clone() })
            }
        };
        let mut search = Search::new(&*subject, budget);
        search.condition = condition;
        let found = budget.attempt(Allowance::of(POLICY.formula_to_read), || {
            search.run(Example::Like(&example))
        })?;
        let Some(sample) = search.sample() else {
            let none = || {
                Error::input("no small input could be solved").with_help("give an example of numbers, strings, rows or a tree, and a condition that small inputs meet")
            };
            return Err(search.first_mistake().cloned().unwrap_or_else(none));
        };
        Ok(Sampled {
            sample,
            losing: search.shortest_losing(SUMMARY_ITEMS),
            found: found.done().flatten(),
        })
    }
}
