//! Source code in three languages.
//!
//! Models write statements once, a line each, in a form that is close to all three:
//!
//! ```text
//! let x = E      x = E      array xs[E]      return E      fn name(a, b) {
//! if E {         } else {   while E {        }             answer E      losing E      fail
//! ```
//!
//! Every value is a signed integer, and the expressions are those of C, with brackets wherever the
//! three differ on precedence. Names of their own have at least three letters.

pub(crate) mod helpers;
mod wide;

use std::fmt::Display;

use self::helpers::Helper;
use crate::{Of, Point};

/// The width at which a table of numbers or a comment is broken.
const WIDTH: usize = 90;

/// The largest argument that the code takes, unless its model says otherwise.
const LARGEST: u64 = 2 * 10u64.pow(18);

/// What the code says as it fails.
const FAILURE: &str = "\"the formula does not cover this position\"";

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
    of: Of,
    /// The arguments, renamed where they could clash.
    pub(crate) names: Vec<String>,
    /// The least value of each argument, and the largest of any, which is `u64::MAX` for no limit.
    pub(crate) least: Point,
    pub(crate) largest: u64,
    helpers: Vec<&'static Helper>,
    statements: String,
    wide: bool,
}

/// Keywords of any of the three that are shorter than the names which statements use.
const SHORT_KEYWORDS: [&str; 8] = ["as", "do", "fn", "if", "in", "is", "or", "_"];

impl Code {
    pub(crate) fn new(of: Of, names: &[String], least: Point) -> Self {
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
            helpers: Vec::new(),
            statements: String::new(),
            wide: false,
        }
    }

    /// Adds statements.
    pub(crate) fn add(&mut self, statements: impl Display) {
        self.statements += &format!("{statements}\n");
    }

    /// Adds a constant array.
    pub(crate) fn table(&mut self, name: &str, items: impl IntoIterator<Item = impl Display>) {
        let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
        self.add(format!("table {name} = {}", items.join(", ")));
    }

    /// Adds the constant array `name` of `values`, and gives the expression for the one at `place`.
    /// The code fails at a value that is missing.
    pub(crate) fn values(&mut self, name: &str, values: &[Option<u64>], place: &str) -> String {
        self.table(name, values.iter().map(|value| value.map_or(-1, i128::from)));
        let value = format!("{name}[{place}]");
        if values.contains(&None) {
            format!("{}({value}, 0)", self.helper(&helpers::AT_LEAST))
        } else {
            value
        }
    }

    /// Computes in 128 bits.
    pub(crate) fn widen(&mut self) {
        self.wide = true;
    }

    /// Defines `helper` once, and gives its name.
    pub(crate) fn helper(&mut self, helper: &'static Helper) -> &'static str {
        if !self.helpers.iter().any(|known| known.name == helper.name) {
            for needed in helper.needs {
                self.helper(needed);
            }
            self.wide |= helper.wide;
            self.helpers.push(helper);
        }
        helper.name
    }

    /// The whole function, under a comment of these `notes`. It fails at an argument that is out
    /// of range, or where one of the conditions `outside` holds.
    pub(crate) fn finish(
        mut self,
        language: Language,
        outside: Vec<String>,
        notes: &[String],
    ) -> String {
        if self.wide && self.of.is_numeric() {
            self.helper(&helpers::IN_64_BITS);
        }
        let ranges =
            self.names.iter().zip(self.least.iter()).map(|(x, least)| match self.largest {
                largest
                    if largest >= i64::MAX as u64 && language != Language::Python
                        || largest == u64::MAX =>
                {
                    format!("{x} < {least}")
                }
                largest => format!("{x} < {least} || {x} > {largest}"),
            });
        let guard =
            format!("if {} {{\nfail\n}}", Vec::from_iter(ranges.chain(outside)).join(" || "));
        let mark = if language == Language::Python { "#" } else { "//" };
        let notes = notes.iter().flat_map(|note| wrapped(note));
        let mut lines = Vec::from_iter(notes.map(|line| format!("{mark} {line}")));
        lines.extend(self.head(language));
        // For each open block, whether it is a helper's body.
        let mut blocks = Vec::new();
        let body = self.helpers.iter().flat_map(|helper| helper.statements.lines());
        for line in body
            .chain(guard.lines())
            .chain(self.statements.lines())
            .map(str::trim)
            .filter(|l| !l.is_empty())
        {
            let ends_helper = line.starts_with('}') && blocks.pop() == Some(true);
            let indent = "    ".repeat(blocks.len() + 1);
            let text = self.statement(language, line, ends_helper);
            lines.extend(text.lines().map(|line| format!("{indent}{line}")));
            blocks.extend(line.ends_with('{').then(|| line.starts_with("fn ")));
        }
        lines.extend((language != Language::Python).then(|| "}".into()));
        lines.join("\n") + "\n"
    }

    fn integer(&self, language: Language) -> &'static str {
        match (language, self.wide) {
            (Language::Cpp, false) => "long long",
            (Language::Cpp, true) => "Wide",
            (Language::Python, _) => "int",
            (Language::Rust, false) => "i64",
            (Language::Rust, true) => "i128",
        }
    }

    fn head(&self, language: Language) -> Vec<String> {
        let int = self.integer(language);
        let grundy = if self.wide { "unsigned long long" } else { "long long" };
        let (name, [cpp, python, rust]) = match self.of {
            Of::Grundy => ("grundy", [grundy, "int", "u64"]),
            Of::Number => ("number", [grundy, "int", "u64"]),
            Of::Losing => ("losing", ["bool"; 3]),
            Of::Outcome => ("outcome", ["char", "str", "char"]),
        };
        let each = |form: &dyn Fn(&String) -> String| Vec::from_iter(self.names.iter().map(form));
        match language {
            Language::Cpp if self.wide => {
                let head = format!(
                    "{cpp} {name}({}) {{",
                    each(&|x| format!("long long {x}_in")).join(", ")
                );
                let class = wide::CLASS.lines().map(|line| format!("    {line}"));
                [head]
                    .into_iter()
                    .chain(class)
                    .chain(each(&|x| format!("    Wide {x} = {x}_in;")))
                    .collect()
            }
            Language::Cpp => {
                vec![format!("{cpp} {name}({}) {{", each(&|x| format!("{int} {x}")).join(", "))]
            }
            Language::Python => {
                vec![format!(
                    "def {name}({}) -> {python}:",
                    each(&|x| format!("{x}: int")).join(", ")
                )]
            }
            Language::Rust => {
                let arguments = each(&|x| format!("{x}: u64")).join(", ");
                let head = [
                    "#[allow(unused, non_snake_case)]".into(),
                    format!("fn {name}({arguments}) -> {rust} {{"),
                ];
                [&head[..], &each(&|x| format!("    let mut {x} = {x} as {int};"))].concat()
            }
        }
    }

    fn statement(&self, language: Language, line: &str, ends_helper: bool) -> String {
        use Language::{Cpp, Python, Rust};
        let int = self.integer(language);
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let rest = rest.trim_end_matches(" {");
        let code = |text: &str| match language {
            Cpp if self.wide => wide::adapted(text),
            Cpp => text.to_owned(),
            Python => text.replace(" / ", " // ").replace("&&", "and").replace("||", "or"),
            Rust => text.replace('[', "[(").replace(']', ") as usize]"),
        };
        let end = if language == Python { "" } else { ";" };
        match (word, language) {
            ("}", Python) => if rest.is_empty() { "" } else { "else:" }.into(),
            ("}", Cpp) if ends_helper => "};".into(),
            ("}", _) => line.into(),
            ("if" | "while", Cpp) => format!("{word} ({}) {{", code(rest)),
            ("if" | "while", Python) => format!("{word} {}:", code(rest)),
            ("if" | "while", Rust) => code(line),
            ("let", Cpp) => format!("{int} {};", code(rest)),
            ("let", Python) => code(rest),
            ("let", Rust) => {
                format!("let mut {};", code(rest).replacen(" =", &format!(": {int} ="), 1))
            }
            ("fail", Cpp) => format!("throw {FAILURE};"),
            ("fail", Python) => format!("raise ValueError({FAILURE})"),
            ("fail", Rust) => format!("panic!({FAILURE});"),
            ("fn", _) => self.helper_head(language, rest),
            ("array" | "table", _) => self.array(language, rest),
            ("losing", _) => format!("return {}{end}", code(rest)),
            ("answer", _) => match (self.of, language) {
                (Of::Grundy | Of::Number, Cpp) if self.wide => {
                    format!("return in_64_bits({}).low;", code(rest))
                }
                (Of::Grundy | Of::Number, Python) if self.wide => {
                    format!("return in_64_bits({})", code(rest))
                }
                (Of::Grundy | Of::Number, Rust) if self.wide => {
                    format!("return in_64_bits({}) as u64;", code(rest))
                }
                (Of::Grundy | Of::Number, Rust) => format!("return ({}) as u64;", code(rest)),
                (Of::Grundy | Of::Number, _) => format!("return {}{end}", code(rest)),
                (Of::Losing, _) => format!("return {}{end}", code(&format!("{rest} == 0"))),
                (Of::Outcome, Rust) => {
                    format!("return {}{};", "['P', 'L', 'R', 'N']", code(&format!("[{rest}]")))
                }
                (Of::Outcome, _) => format!("return \"PLRN\"{}{end}", code(&format!("[{rest}]"))),
            },
            _ => format!("{}{end}", code(line)),
        }
    }

    /// From `name(a, b)`.
    fn helper_head(&self, language: Language, call: &str) -> String {
        let int = self.integer(language);
        let (name, arguments) = call.trim_end_matches(')').split_once('(').expect("it is a call");
        let each = |form: &dyn Fn(&str) -> String| {
            Vec::from_iter(arguments.split(", ").map(form)).join(", ")
        };
        match language {
            Language::Cpp => {
                format!("auto {name} = [&]({}) -> {int} {{", each(&|x| format!("{int} {x}")))
            }
            Language::Python => format!("def {name}({}) -> int:", each(&|x| format!("{x}: int"))),
            Language::Rust => {
                format!("fn {name}({}) -> {int} {{", each(&|x| format!("mut {x}: {int}")))
            }
        }
    }

    /// From `name = 1, 2, 3`, or from `name[length]` for an array of zeros.
    fn array(&self, language: Language, declared: &str) -> String {
        let int = self.integer(language);
        if let Some((name, length)) = declared.trim_end_matches(']').split_once('[') {
            return match language {
                Language::Cpp => format!("{int} {name}[{length}] = {{}};"),
                Language::Python => format!("{name} = [0] * {length}"),
                Language::Rust => format!("let mut {name} = [0{int}; {length}];"),
            };
        }
        let (name, items) = declared.split_once(" = ").expect("a table has items");
        let items = match &wrapped(items)[..] {
            [only] => only.clone(),
            lines => format!("\n    {}\n", lines.join("\n    ")),
        };
        match language {
            Language::Cpp => format!("static const {int} {name}[] = {{{items}}};"),
            Language::Python => format!("{name} = [{items}]"),
            Language::Rust => format!("let {name}: &[{int}] = &[{items}];"),
        }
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
