//! The printer of Python.

use super::printer::{FAILURE, Function, Printer, declared, listed};
use super::statement::Statement;
use crate::Quantity;

pub(super) struct Python<'a>(pub(super) &'a Function);

impl Printer for Python<'_> {
    const COMMENT: &'static str = "#";
    const AND: &'static str = "and";
    const OR: &'static str = "or";
    const DIVIDE: &'static str = "//";

    fn function(&self) -> String {
        let result = match self.0.of {
            Quantity::Grundy | Quantity::Number => "int",
            Quantity::Losing => "bool",
            Quantity::Outcome => "str",
        };
        let arguments = declared(&self.0.arguments, |x| format!("{x}: int"));
        format!("def {}({arguments}) -> {result}:{}", self.0.name(), self.block(&self.0.body))
    }

    fn statement(&self, statement: &Statement) -> String {
        let (term, block) = (|term| self.term(term), |block| self.block(block));
        match statement {
            Statement::Let(name, value) => format!("{name} = {}", term(value)),
            Statement::Assign(to, sign, value) => format!("{} {sign} {}", term(to), term(value)),
            Statement::Array(name, length) => format!("{name} = [0] * {length}"),
            Statement::Table(name, items) => format!("{name} = [{}]", listed(items)),
            Statement::If(test, then, otherwise) => match &otherwise[..] {
                [] => format!("if {}:{}", term(test), block(then)),
                _ => format!("if {}:{}\nelse:{}", term(test), block(then), block(otherwise)),
            },
            Statement::While(test, body) => format!("while {}:{}", term(test), block(body)),
            Statement::Define(helper, body) => {
                let parameters = declared(helper.parameters.split(", "), |x| format!("{x}: int"));
                format!("def {}({parameters}) -> int:{}", helper.name, block(body))
            }
            Statement::Return(value) => format!("return {}", term(value)),
            Statement::Answer(value) => match self.0.of {
                Quantity::Losing => format!("return {}", self.is_zero(value)),
                Quantity::Outcome => format!("return \"PLRN\"[{}]", term(value)),
                _ if self.0.is_wide => format!("return in_64_bits({})", term(value)),
                _ => format!("return {}", term(value)),
            },
            Statement::Fail => format!("raise ValueError({FAILURE})"),
        }
    }
}
