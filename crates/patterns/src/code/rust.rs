//! The printer of Rust.

use super::printer::{FAILURE, Function, Printer, declared, indented, listed};
use super::statement::Statement;
use crate::Quantity;

pub(super) struct Rust<'a>(pub(super) &'a Function);

impl Rust<'_> {
    fn integer(&self) -> &'static str {
        if self.0.is_wide { "i128" } else { "i64" }
    }
}

impl Printer for Rust<'_> {
    fn function(&self) -> String {
        let Function { of, arguments, body, .. } = self.0;
        let result = match of {
            Quantity::Grundy | Quantity::Number => "u64",
            Quantity::Losing => "bool",
            Quantity::Outcome => "char",
        };
        let copy = |x| indented(&format!("let mut {x} = {x} as {};", self.integer()));
        let body = String::from_iter(arguments.iter().map(copy)) + &self.block(body);
        let head = format!("{}({})", self.0.name(), declared(arguments, |x| format!("{x}: u64")));
        format!("#[allow(unused, non_snake_case)]\nfn {head} -> {result} {{{body}\n}}")
    }

    fn statement(&self, statement: &Statement) -> String {
        let int = self.integer();
        let (term, block) =
            (|term| self.term(term), |block| format!("{{{}\n}}", self.block(block)));
        match statement {
            Statement::Let(name, value) => format!("let mut {name}: {int} = {};", term(value)),
            Statement::Assign(to, sign, value) => format!("{} {sign} {};", term(to), term(value)),
            Statement::Array(name, length) => format!("let mut {name} = [0{int}; {length}];"),
            Statement::Table(name, items) => {
                format!("let {name}: &[{int}] = &[{}];", listed(items))
            }
            Statement::If(test, then, otherwise) => match &otherwise[..] {
                [] => format!("if {} {}", term(test), block(then)),
                _ => format!("if {} {} else {}", term(test), block(then), block(otherwise)),
            },
            Statement::While(test, body) => format!("while {} {}", term(test), block(body)),
            Statement::Define(helper, body) => {
                let parameters =
                    declared(helper.parameters.split(", "), |x| format!("mut {x}: {int}"));
                format!("fn {}({parameters}) -> {int} {}", helper.name, block(body))
            }
            Statement::Return(value) => format!("return {};", term(value)),
            Statement::Answer(value) => match self.0.of {
                Quantity::Losing => format!("return {};", self.is_zero(value)),
                Quantity::Outcome => {
                    format!("return ['P', 'L', 'R', 'N'][{}];", self.index(term(value)))
                }
                _ if self.0.is_wide => format!("return in_64_bits({}) as u64;", term(value)),
                _ => format!("return ({}) as u64;", term(value)),
            },
            Statement::Fail => format!("panic!({FAILURE});"),
        }
    }

    fn index(&self, index: String) -> String {
        format!("({index}) as usize")
    }
}
