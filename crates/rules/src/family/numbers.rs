//! An integer expression with variables, as a search for patterns sees it.

use std::sync::Arc;

use outplay_base::{Budget, Error, Steps};
use outplay_patterns::{Cell, FamilyId, Point, Quantity, Shape, Subject};

use super::constants::constants;
use crate::Program;

/// The steps of one cell, beside those of its operations.
const CELL_STEPS: Steps = 300;

/// The values of an expression that gives numbers.
pub struct Numbers {
    program: Arc<Program>,
    shape: Shape,
    first_mistake: Option<Error>,
    budget: Budget,
}

impl Numbers {
    /// Those of `program`, which has from one to four free variables.
    pub fn new(program: &Arc<Program>, budget: &Budget) -> Self {
        let names = Vec::from_iter(program.variables().map(String::from));
        let question = &program.question;
        let expression = vec![(&question.expr, &question.slots[..])];
        let shape = Shape {
            parameters: vec![false; names.len()],
            names,
            of: Quantity::Number,
            misere: false,
            constants: constants(program.rules(), expression, Vec::new(), budget),
            is_testable_far: true,
        };
        Self { program: Arc::clone(program), shape, first_mistake: None, budget: budget.clone() }
    }
}

impl Subject for Numbers {
    fn shape(&self, _: FamilyId) -> &Shape {
        &self.shape
    }

    fn cell(&mut self, _: FamilyId, at: Point, _: Quantity) -> Result<Cell, Error> {
        self.budget.spend(CELL_STEPS)?;
        match self.program.number(&at, &self.budget) {
            Ok(number) => Ok(number.try_into().map_or(Cell::Loopy, Cell::Value)),
            Err(mistake) if mistake.is_mistake() => {
                self.first_mistake.get_or_insert(mistake);
                Ok(Cell::Undefined)
            }
            Err(limit) => Err(limit),
        }
    }

    fn first_mistake(&self) -> Option<&Error> {
        self.first_mistake.as_ref()
    }
}
