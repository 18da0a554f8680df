//! A position with free variables.

use std::ops::RangeInclusive;
use std::sync::Arc;

use outplay_base::{Attempt, Budget, Error, MILLION, Steps};
use outplay_heaps::Rule;
use outplay_patterns::{Cell, CellSolver, FamilyId, Point, Quantity, Shape, Subject};
use outplay_rules::{Program, Value};
use outplay_search::{Convention, Heaps, Quotient, Sum, quotient};

/// A position with free variables.
#[derive(Clone, Copy)]
pub enum Family<'a> {
    /// The family of a source in the notation.
    Typed(&'a Arc<Program>),
    /// A family that a function makes from the values of variables with these names.
    Coded(&'a [String], &'a dyn Fn(&[u64]) -> Result<Sum, Error>),
}

/// The steps in which an expression is tried, to learn whether it gives games.
const SAMPLE_STEPS: Steps = MILLION;

impl<'a> Family<'a> {
    /// The names of its variables.
    pub fn names(self) -> Vec<String> {
        match self {
            Self::Typed(program) => program.variables().map(String::from).collect(),
            Self::Coded(names, _) => names.to_vec(),
        }
    }

    /// Its program, if that ends in an expression that gives numbers where it gives anything.
    pub(crate) fn numbers(self, budget: &Budget) -> Option<&'a Arc<Program>> {
        let Self::Typed(program) = self else { return None };
        let gives_game = |x: i128| {
            let value = || program.value(&vec![x; program.variables().len()], budget);
            matches!(budget.capped(SAMPLE_STEPS, value), Ok(Attempt::Done(Value::Game(_))))
        };
        (!program.is_game() && !(0..4).any(gives_game)).then_some(program)
    }

    pub(crate) fn position(self, values: &[u64], budget: &Budget) -> Result<Sum, Error> {
        match self {
            Self::Typed(program) => {
                program.position(&Vec::from_iter(values.iter().map(|&x| x.into())), budget)
            }
            Self::Coded(_, position) => position(values),
        }
    }

    /// Whether its positions in these `ranges` are played for points, as far as the corners show.
    pub(crate) fn has_scores(self, ranges: &[RangeInclusive<u64>], budget: &Budget) -> bool {
        [RangeInclusive::start, RangeInclusive::end].iter().any(|end| {
            let corner = Vec::from_iter(ranges.iter().map(end).copied());
            self.position(&corner, budget).is_ok_and(|sum| sum.has_scores())
        })
    }

    /// Its take-and-break rule, if it is one heap whose size is the only variable.
    pub(crate) fn heap_rule(self, budget: &Budget) -> Result<Option<Rule>, Error> {
        if let Self::Typed(program) = self { program.heap_rule(budget) } else { Ok(None) }
    }

    /// The misère quotient of its positions up to the `last` value of its one variable.
    pub fn quotient(self, last: Option<u64>, budget: &Budget) -> Result<Quotient, Error> {
        let position = |size| self.position(&[size], budget);
        quotient(
            self.heap_rule(budget)?.map_or(Heaps::Positions(&position), Heaps::Rule),
            last,
            budget,
        )
    }

    /// Whether a position at which the rules fail may be left out of a table.
    pub(crate) fn skips_mistakes(self) -> bool {
        !matches!(self, Self::Typed(program) if program.has_bad_file())
    }
}

/// A family as a search for patterns sees it, when nothing is known of its rules.
pub(crate) struct Opaque<'a> {
    family: Family<'a>,
    shape: Shape,
    cells: CellSolver,
    budget: Budget,
}

impl<'a> Opaque<'a> {
    pub(crate) fn new(family: Family<'a>, convention: Convention, budget: &Budget) -> Self {
        let names = family.names();
        let samples =
            [1, 4].into_iter().flat_map(|x| family.position(&vec![x; names.len()], budget));
        let traits =
            samples.flat_map(|sum| Vec::from_iter(sum.parts().map(|(_, part)| part.traits())));
        let shape = Shape {
            of: Quantity::most(traits, convention),
            parameters: vec![false; names.len()],
            misere: convention != Convention::Normal,
            constants: Vec::new(),
            // A user's code may build a list as long as its argument before it gives one move.
            is_testable_far: false,
            names,
        };
        Self { family, shape, cells: CellSolver::new(convention, budget), budget: budget.clone() }
    }
}

impl Subject for Opaque<'_> {
    fn shape(&self, _: FamilyId) -> &Shape {
        &self.shape
    }

    fn cell(&mut self, _: FamilyId, at: Point, of: Quantity) -> Result<Cell, Error> {
        self.cells.compute(self.family.position(&at, &self.budget), of)
    }

    fn first_mistake(&self) -> Option<&Error> {
        self.cells.first_mistake()
    }
}
