//! The printer of C++.

use super::printer::{FAILURE, Function, Printer, declared, indented, listed};
use super::statement::Statement;
use super::wide;
use crate::Quantity;

pub(super) struct Cpp<'a>(pub(super) &'a Function);

impl Printer for Cpp<'_> {
    fn function(&self) -> String {
        let Function { of, arguments, is_wide, body } = self.0;
        let result = match of {
            Quantity::Losing => "bool",
            Quantity::Outcome => "char",
            _ if *is_wide => "unsigned long long",
            _ => "long long",
        };
        let (suffix, preamble) = if *is_wide {
            let copies = arguments.iter().map(|x| format!("\nWide {x} = {x}_in;"));
            ("_in", indented(&(wide::CLASS.to_owned() + &String::from_iter(copies))))
        } else {
            ("", String::new())
        };
        let arguments = declared(arguments, |x| format!("long long {x}{suffix}"));
        format!("{result} {}({arguments}) {{{preamble}{}\n}}", self.0.name(), self.block(body))
    }

    fn statement(&self, statement: &Statement) -> String {
        let is_wide = self.0.is_wide;
        let int = if is_wide { "Wide" } else { "long long" };
        let (term, block) =
            (|term| self.term(term), |block| format!("{{{}\n}}", self.block(block)));
        match statement {
            Statement::Let(name, value) => format!("{int} {name} = {};", term(value)),
            // The class has no compound assignments.
            Statement::Assign(to, sign, value) if is_wide && *sign != "=" => {
                format!("{0} = {0} {1} ({2});", term(to), sign.trim_end_matches('='), term(value))
            }
            Statement::Assign(to, sign, value) => format!("{} {sign} {};", term(to), term(value)),
            Statement::Array(name, length) => format!("{int} {name}[{length}] = {{}};"),
            Statement::Table(name, items) => {
                format!("static const {int} {name}[] = {{{}}};", listed(items))
            }
            Statement::If(test, then, otherwise) => match &otherwise[..] {
                [] => format!("if ({}) {}", term(test), block(then)),
                _ => format!("if ({}) {} else {}", term(test), block(then), block(otherwise)),
            },
            Statement::While(test, body) => format!("while ({}) {}", term(test), block(body)),
            Statement::Define(helper, body) => {
                let parameters = declared(helper.parameters.split(", "), |x| format!("{int} {x}"));
                format!("auto {} = [&]({parameters}) -> {int} {};", helper.name, block(body))
            }
            Statement::Return(value) => format!("return {};", term(value)),
            Statement::Answer(value) => match self.0.of {
                Quantity::Losing => format!("return {};", self.is_zero(value)),
                Quantity::Outcome => format!("return \"PLRN\"[{}];", self.index(term(value))),
                _ if is_wide => format!("return in_64_bits({}).low;", term(value)),
                _ => format!("return {};", term(value)),
            },
            Statement::Fail => format!("throw {FAILURE};"),
        }
    }

    fn index(&self, index: String) -> String {
        if self.0.is_wide { format!("Wide({index}).low") } else { index }
    }

    fn left_number(&self, number: String) -> String {
        if self.0.is_wide { format!("Wide({number})") } else { number }
    }
}
