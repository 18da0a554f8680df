//! What the printers of the three languages share.

use outplay_notation::ir::{Expr, Kind, Operator};

use super::statement::{Statement, Term};
use crate::Quantity;
use crate::formula::expr::{binary, number};

/// The width at which a table of numbers or a comment is broken.
const WIDTH: usize = 90;

/// What the code says as it fails.
pub(super) const FAILURE: &str = "\"the formula does not cover this position\"";

/// The function to print.
pub(super) struct Function {
    pub(super) of: Quantity,
    pub(super) arguments: Vec<String>,
    /// Whether it computes in 128 bits. A numeric one then defines `in_64_bits` for its answers.
    pub(super) is_wide: bool,
    pub(super) body: Vec<Statement>,
}

impl Function {
    pub(super) fn name(&self) -> &'static str {
        match self.of {
            Quantity::Grundy => "grundy",
            Quantity::Number => "number",
            Quantity::Losing => "losing",
            Quantity::Outcome => "outcome",
        }
    }
}

/// Writes a function in one language. What is not given is written as in C.
pub(super) trait Printer {
    const COMMENT: &str = "//";
    const AND: &str = "&&";
    const OR: &str = "||";
    const DIVIDE: &str = "/";

    /// The function, with no line end after it.
    fn function(&self) -> String;

    /// One statement, with no line end after it.
    fn statement(&self, statement: &Statement) -> String;

    /// An `index`, as it stands in square brackets.
    fn index(&self, index: String) -> String {
        index
    }

    /// A `number`, as it stands on the left of an operator.
    fn left_number(&self, number: String) -> String {
        number
    }

    /// The function under a comment of these `notes`.
    fn source(&self, notes: &[String]) -> String {
        let lines = notes.iter().flat_map(|note| wrapped(note));
        let comment = String::from_iter(lines.map(|line| format!("{} {line}\n", Self::COMMENT)));
        format!("{comment}{}\n", self.function())
    }

    /// The `statements`, each on a new line and indented.
    fn block(&self, statements: &[Statement]) -> String {
        statements.iter().map(|statement| indented(&self.statement(statement))).collect()
    }

    fn term(&self, term: &Term) -> String {
        self.expression(&term.question.expr, term)
    }

    /// The condition that `term` is 0.
    fn is_zero(&self, term: &Term) -> String {
        let both = [term.question.expr.clone(), number(0)];
        self.expression(&binary(Operator::Equal, both), term)
    }

    /// `expr`, which has the names of `term`.
    fn expression(&self, expr: &Expr, term: &Term) -> String {
        let operand = |(place, inner)| expr.bracket_operand(place, self.expression(inner, term));
        let operands = Vec::from_iter(expr.operands().iter().enumerate().map(operand));
        match (&expr.kind, &operands[..]) {
            (Kind::Negative(_), [a]) => format!("-{a}"),
            (Kind::Binary(operator, _), [a, b]) => {
                let symbol = match operator {
                    Operator::Xor => "^",
                    Operator::Divide => Self::DIVIDE,
                    _ => operator.symbol(),
                };
                let is_number = a.parse::<i64>().is_ok();
                let a = if is_number { self.left_number(a.clone()) } else { a.clone() };
                format!("{a} {symbol} {b}")
            }
            (Kind::And(_), [a, b]) => format!("{a} {} {b}", Self::AND),
            (Kind::Or(_), [a, b]) => format!("{a} {} {b}", Self::OR),
            (Kind::Index(_), [array, index]) => format!("{array}[{}]", self.index(index.clone())),
            (Kind::Call(id, _), all) => {
                format!("{}({})", term.definitions[*id].name, all.join(", "))
            }
            _ => expr.text(&term.question.slots).expect("it is a number or a variable"),
        }
    }
}

/// Each of the `names` in a `form`, with commas between them.
pub(super) fn declared(
    names: impl IntoIterator<Item = impl AsRef<str>>,
    form: impl Fn(&str) -> String,
) -> String {
    Vec::from_iter(names.into_iter().map(|name| form(name.as_ref()))).join(", ")
}

/// The lines of `text`, each after a line end and one indent.
pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n    {line}")).collect()
}

/// The `items` of a table as they stand between its brackets, on lines of their own if they are many.
pub(super) fn listed(items: &[String]) -> String {
    match &wrapped(&items.join(", "))[..] {
        [only] => only.clone(),
        lines => indented(&lines.join("\n")) + "\n",
    }
}

/// `text`, broken at spaces into lines that fit.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}
