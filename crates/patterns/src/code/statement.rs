//! The tree of statements, and how [pseudocode](super) is read into it.

use foldhash::HashSet;
use outplay_notation::{Checked, Source, Sources, Wanted, check};

use super::helpers::{HELPERS, Helper};

/// An expression of the notation, with the names of its variables and of the helpers that it calls.
pub(super) type Term = Box<Checked>;

/// The ways to assign, which the three languages share.
const ASSIGNMENTS: [&str; 6] = ["=", "+=", "-=", "*=", "^=", ">>="];

pub(super) enum Statement {
    /// A new variable.
    Let(String, Term),
    /// A variable or an item, one of the [`ASSIGNMENTS`], and a value.
    Assign(Term, &'static str, Term),
    /// A new array of so many zeros.
    Array(String, usize),
    /// A constant array of these numbers.
    Table(String, Vec<String>),
    If(Term, Vec<Statement>, Vec<Statement>),
    While(Term, Vec<Statement>),
    /// A local function, with its body.
    Define(&'static Helper, Vec<Statement>),
    Return(Term),
    /// Returns what a number stands for: itself, whether it is 0, or an outcome's letter.
    Answer(Term),
    /// Says that the position is not covered.
    Fail,
}

/// Reads pseudocode. All of that is written in this crate, so a mistake in it is a panic.
#[derive(Default)]
pub(super) struct Reader {
    /// The names of the helpers that have been called so far.
    pub(super) called: HashSet<&'static str>,
}

impl Reader {
    pub(super) fn statements(&mut self, pseudocode: &str) -> Vec<Statement> {
        self.block(&mut pseudocode.lines().map(str::trim).filter(|line| !line.is_empty())).0
    }

    /// The statements up to a closing brace or the end, and whether `else` follows.
    fn block(&mut self, lines: &mut dyn Iterator<Item = &str>) -> (Vec<Statement>, bool) {
        let mut block = Vec::new();
        while let Some(line) = lines.next() {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            let rest = rest.trim_end_matches(" {");
            block.push(match word {
                "}" => return (block, rest == "else"),
                "if" => {
                    let (then, has_else) = self.block(lines);
                    let otherwise = if has_else { self.block(lines).0 } else { Vec::new() };
                    Statement::If(self.term(rest), then, otherwise)
                }
                "while" => Statement::While(self.term(rest), self.block(lines).0),
                "let" => {
                    let (name, value) = rest.split_once(" = ").expect(line);
                    Statement::Let(name.into(), self.term(value))
                }
                "array" => {
                    let (name, length) = rest.trim_end_matches(']').split_once('[').expect(line);
                    Statement::Array(name.into(), length.parse().expect(line))
                }
                "return" => Statement::Return(self.term(rest)),
                "answer" => Statement::Answer(self.term(rest)),
                "fail" => Statement::Fail,
                _ => {
                    let split = |sign| Some((sign, line.split_once(&format!(" {sign} "))?));
                    let (sign, (target, value)) =
                        ASSIGNMENTS.into_iter().find_map(split).expect(line);
                    Statement::Assign(self.term(target), sign, self.term(value))
                }
            });
        }
        (block, false)
    }

    fn term(&mut self, text: &str) -> Term {
        // The checker needs only the name and the parameters of each helper.
        let mut source = String::new();
        for Helper { name, parameters, .. } in HELPERS {
            if text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == *name) {
                self.called.insert(name);
                source += &format!("{name}({parameters}) = 0; ");
            }
        }
        let sources = Sources(vec![Source { origin: None, text: source + text }]);
        Box::new(check(&sources, Wanted::Expression).expect(text))
    }
}
