//! Source code in three languages.
//!
//! A model writes its function once, in pseudocode of one statement a line:
//!
//! ```text
//! let x = E      x = E        x += E       array xs[3]      return E      answer E      fail
//! if E {         } else {     while E {    }
//! ```
//!
//! That is read into a tree of [statements](statement), which a printer for each language writes.
//! The expressions are the notation's, and may call the [helpers]. Every value is a signed
//! integer. A division must be exact or have no negative operand, since the languages round
//! differently. A name has at least three letters, so that no argument has it.

mod cpp;
mod helpers;
mod printer;
mod python;
mod rust;
mod statement;
mod wide;

use self::helpers::HELPERS;
use self::printer::{Function, Printer};
use self::statement::{Reader, Statement};
use crate::{Point, Quantity};

/// The largest argument that the code takes, unless its model says otherwise.
const LARGEST: u64 = 2 * 10u64.pow(18);

/// A language in which a pattern can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Standard C++11 or later.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
}

/// One function that is being written.
pub(crate) struct Code {
    of: Quantity,
    /// The arguments, renamed where they could clash.
    pub(crate) names: Vec<String>,
    /// The least value of each argument, and the largest of any, which is `u64::MAX` for no limit.
    pub(crate) least: Point,
    pub(crate) largest: u64,
    statements: Vec<Statement>,
    reader: Reader,
    is_wide: bool,
}

/// Keywords of any of the three that are shorter than the names which statements use.
const SHORT_KEYWORDS: [&str; 8] = ["as", "do", "fn", "if", "in", "is", "or", "_"];

impl Code {
    pub(crate) fn new(of: Quantity, names: &[String], least: Point) -> Self {
        let safe = |(i, name): (usize, &String)| match name.as_str() {
            _ if !name.is_ascii() || name.contains('_') => format!("arg{i}"),
            name if name.len() > 2 || SHORT_KEYWORDS.contains(&name) => format!("{name}_"),
            name => name.to_owned(),
        };
        let names = names.iter().enumerate().map(safe).collect();
        Self {
            of,
            names,
            least,
            largest: LARGEST,
            statements: Vec::new(),
            reader: Reader::default(),
            is_wide: false,
        }
    }

    /// Adds whole statements.
    pub(crate) fn add(&mut self, pseudocode: impl AsRef<str>) {
        self.statements.extend(self.reader.statements(pseudocode.as_ref()));
    }

    /// Adds a constant array.
    pub(crate) fn table(&mut self, name: &str, items: impl IntoIterator<Item = impl ToString>) {
        let items = items.into_iter().map(|item| item.to_string()).collect();
        self.statements.push(Statement::Table(name.into(), items));
    }

    /// Adds the constant array `name` of `values`, and gives a way to write the one at a place.
    /// The code fails at a value that is missing.
    pub(crate) fn values(
        &mut self,
        name: &'static str,
        values: &[Option<u64>],
    ) -> impl Fn(&str) -> String + use<> {
        self.table(name, values.iter().map(|value| value.map_or(-1, i128::from)));
        let has_gaps = values.contains(&None);
        move |place| match has_gaps {
            true => format!("at_least({name}[{place}], 0)"),
            false => format!("{name}[{place}]"),
        }
    }

    /// Computes in 128 bits.
    pub(crate) fn widen(&mut self) {
        self.is_wide = true;
    }

    /// The definitions of the helpers that are called, each after those that it calls.
    fn helpers(&mut self) -> Vec<Statement> {
        let mut definitions = Vec::new();
        for helper in HELPERS.iter().rev() {
            let checks_answers =
                helper.name == "in_64_bits" && self.is_wide && self.of.is_numeric();
            if checks_answers || self.reader.called.contains(helper.name) {
                self.is_wide |= helper.is_wide;
                definitions
                    .insert(0, Statement::Define(helper, self.reader.statements(helper.body)));
            }
        }
        definitions
    }

    /// The whole function, under a comment of these `notes`. It fails at an argument that is out
    /// of range, or where one of the conditions `outside` holds.
    pub(crate) fn finish(
        mut self,
        language: Language,
        outside: Vec<String>,
        notes: &[String],
    ) -> String {
        // Only in Python can an argument pass 63 bits.
        let unlimited = if language == Language::Python { u64::MAX } else { i64::MAX as u64 };
        let ranges =
            self.names.iter().zip(self.least.iter()).map(|(x, least)| match self.largest {
                largest if largest >= unlimited => format!("{x} < {least}"),
                largest => format!("{x} < {least} or {x} > {largest}"),
            });
        let refused = Vec::from_iter(ranges.chain(outside)).join(" or ");
        let guard = self.reader.statements(&format!("if {refused} {{\nfail\n}}"));
        let body = self.helpers().into_iter().chain(guard).chain(self.statements).collect();
        let Self { of, names, is_wide, .. } = self;
        let function = Function { of, arguments: names, is_wide, body };
        match language {
            Language::Cpp => cpp::Cpp(&function).source(notes),
            Language::Python => python::Python(&function).source(notes),
            Language::Rust => rust::Rust(&function).source(notes),
        }
    }
}
