//! A conjecture as source code in three languages, from the checked form of its formulas.
//!
//! Each expression becomes one expression, and the functions of the notation become [helpers]. A
//! string is the list of its characters' codes, but in Python, and a tree is its parent array.

mod helpers;

use outplay_base::Error;
use outplay_notation::Value;
use outplay_notation::ir::{Clause, Expr, Function, Group, Kind, Operator};
use outplay_patterns::Language;

use self::helpers::HELPERS;
use crate::Conjecture;
use crate::formula::{Formula, NAME};
use crate::shape::{self, Items};

/// Keywords of any of the three that are too short to be renamed for their length.
const SHORT_KEYWORDS: [&str; 7] = ["as", "do", "fn", "if", "in", "is", "or"];

/// `name`, or a form of it that is no keyword and no helper.
fn safe(name: &str, slot: usize) -> String {
    match name {
        _ if !name.is_ascii() || name.contains('_') || name.is_empty() => format!("arg{slot}"),
        _ if name.len() > 2 || SHORT_KEYWORDS.contains(&name) => format!("{name}_"),
        _ => name.into(),
    }
}

/// Writes the expressions of one language.
struct Printer<'a> {
    language: Language,
    slots: &'a [String],
    /// The helpers that have been called.
    called: Vec<&'static str>,
}

impl<'a> Printer<'a> {
    /// Of the texts for C++, Python and Rust, its own.
    fn own<T>(&self, [cpp, python, rust]: [T; 3]) -> T {
        match self.language {
            Language::Cpp => cpp,
            Language::Python => python,
            _ => rust,
        }
    }

    fn name(&self, slot: usize) -> String {
        safe(&self.slots[slot], slot)
    }

    fn helper(&mut self, name: &'static str, arguments: &[String]) -> String {
        self.called.push(name);
        format!("{name}_of({})", arguments.join(", "))
    }

    /// The list `expr` as the argument of a helper.
    fn list(&mut self, expr: &Expr) -> String {
        self.own(["", "", "&"]).to_owned() + &self.value(expr)
    }

    /// `expr` as a condition.
    fn condition(&mut self, expr: &Expr) -> String {
        let [and, or] = self.own([["&&", "||"], ["and", "or"], ["&&", "||"]]);
        match &expr.kind {
            Kind::And(both) => {
                format!("({} {and} {})", self.condition(&both[0]), self.condition(&both[1]))
            }
            Kind::Or(both) => {
                format!("({} {or} {})", self.condition(&both[0]), self.condition(&both[1]))
            }
            Kind::Binary(sign, both) if sign.is_comparison() => {
                format!("({} {} {})", self.value(&both[0]), sign.symbol(), self.value(&both[1]))
            }
            _ => format!("({} != 0)", self.value(expr)),
        }
    }

    /// The list of the items of `group`.
    fn comprehension(&mut self, group: &Group) -> String {
        let item = self.value(&group.item);
        let mut clauses = String::new();
        for clause in &group.clauses {
            clauses += &match clause {
                Clause::For(slot, Expr { kind: Kind::Range { bounds, inclusive: false }, .. }) => {
                    let (i, [first, end]) =
                        (self.name(*slot), bounds.each_ref().map(|bound| self.value(bound)));
                    self.own([
                        format!("for (Int {i} = {first}; {i} < {end}; ++{i}) {{ "),
                        format!(" for {i} in range({first}, {end})"),
                        format!("for {i} in {first}..{end} {{ "),
                    ])
                }
                Clause::For(slot, over) => {
                    let (x, over) = (self.name(*slot), self.value(over));
                    self.own([
                        format!("for (const auto& {x} : {over}) {{ "),
                        format!(" for {x} in {over}"),
                        format!("for {x} in {over}.iter().cloned() {{ "),
                    ])
                }
                Clause::If(test) => {
                    let test = self.condition(test);
                    self.own([
                        format!("if {test} {{ "),
                        format!(" if {test}"),
                        format!("if {test} {{ "),
                    ])
                }
                Clause::Let(..) => unreachable!("no formula has one in a list"),
            };
        }
        let ends = " }".repeat(group.clauses.len());
        self.own([
            format!(
                "[&]() -> List {{ List out; {clauses}out.push_back({item});{ends} return out; }}()"
            ),
            format!("[{item}{clauses}]"),
            format!(
                "({{ let mut out: Vec<i128> = Vec::new(); {clauses}out.push({item});{ends} out }})"
            ),
        ])
    }

    /// A fold, whose variable in `slot` starts as `first`.
    fn fold(&mut self, function: Function, slot: usize, first: &Expr, step: &Expr) -> String {
        let g = self.name(slot);
        if let (Function::Fold, Kind::Comprehension(group)) = (function, &step.kind)
            && let [Clause::For(item, over)] = &group.clauses[..]
        {
            let (x, step) = (self.name(*item), self.value(&group.item));
            let step = self.own([
                format!("[&](Int {g}, Int {x}) -> Int {{ return {step}; }}"),
                format!("lambda {g}, {x}: {step}"),
                format!("|{g}, {x}| {step}"),
            ]);
            let arguments = [step, self.value(first), self.list(over)];
            return self.helper("fold", &arguments);
        }
        let step = self.value(step);
        let step = self.own([
            format!("[&](const List& {g}) -> Int {{ return {step}; }}"),
            format!("lambda {g}: {step}"),
            format!("|{g}| {step}"),
        ]);
        let arguments = [step, self.list(first)];
        self.helper("fold_tree", &arguments)
    }

    fn function(&mut self, function: Function, arguments: &[Expr]) -> String {
        use Function::{Abs, BitLength, Len, Max, Min, Popcount, TrailingZeros};
        let name = function.name().expect("a formula calls what users can");
        match (function, arguments) {
            (Len, [list]) => {
                let list = self.value(list);
                self.own([
                    format!("Int({list}.size())"),
                    format!("len({list})"),
                    format!("({list}.len() as i128)"),
                ])
            }
            (Min | Max, [a, b]) => {
                let (a, b) = (self.value(a), self.value(b));
                self.own([
                    format!("std::{name}<Int>({a}, {b})"),
                    format!("{name}({a}, {b})"),
                    format!("i128::{name}({a}, {b})"),
                ])
            }
            _ if self.language == Language::Python
                && ["abs", "all", "min", "max", "sum", "sorted"].contains(&name) =>
            {
                format!("{name}({})", self.value(&arguments[0]))
            }
            (Abs | BitLength | Popcount | TrailingZeros, _) => {
                let number = self.value(&arguments[0]);
                self.helper(name, &[number])
            }
            _ => {
                let list = self.list(&arguments[0]);
                self.helper(name, &[list])
            }
        }
    }

    fn literals(&self, items: Vec<String>) -> String {
        let items = items.join(", ");
        self.own([
            format!("List{{{items}}}"),
            format!("[{items}]"),
            format!("Vec::<i128>::from([{items}])"),
        ])
    }

    fn value(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            Kind::Literal(Value::Int(number)) => number.min(&i64::MAX.into()).to_string(),
            Kind::Literal(text) if self.language == Language::Python => shape::written(text),
            Kind::Literal(Value::Char(letter)) if letter.is_ascii_alphanumeric() => self.own([
                format!("Int('{letter}')"),
                String::new(),
                format!("('{letter}' as i128)"),
            ]),
            Kind::Literal(letter @ Value::Char(_)) => shape::code(letter).to_string(),
            Kind::Literal(text) => self.literals(
                shape::leaves(text).iter().map(|letter| shape::code(letter).to_string()).collect(),
            ),
            Kind::List(items) => {
                let items = items.iter().map(|item| self.value(item)).collect();
                self.literals(items)
            }
            Kind::Local(slot) => self.name(*slot),
            Kind::Negative(inner) => format!("(-{})", self.value(inner)),
            Kind::Let(slot, both) => match &both[1].kind {
                Kind::Function(fold @ (Function::Fold | Function::FoldTree), step) if matches!(step[0].kind, Kind::Local(own) if own == *slot) => {
                    self.fold(*fold, *slot, &both[0], &step[1])
                }
                _ => {
                    let (x, value, body) =
                        (self.name(*slot), self.value(&both[0]), self.value(&both[1]));
                    self.own([
                        format!("[&]() -> Int {{ const auto {x} = {value}; return {body}; }}()"),
                        format!("(lambda {x}: {body})({value})"),
                        format!("({{ let {x} = {value}; {body} }})"),
                    ])
                }
            },
            Kind::Binary(operator, both) if !operator.is_comparison() => {
                let both = both.each_ref().map(|operand| self.value(operand));
                let symbol = match operator {
                    Operator::Divide if self.language == Language::Python => "//",
                    Operator::Divide | Operator::Remainder if self.language != Language::Python => {
                        return self.helper(
                            if *operator == Operator::Divide { "quotient" } else { "remainder" },
                            &both,
                        );
                    }
                    Operator::Xor => "^",
                    _ => operator.symbol(),
                };
                format!("({} {symbol} {})", both[0], both[1])
            }
            Kind::Binary(..) | Kind::And(_) | Kind::Or(_) => {
                let test = self.condition(expr);
                self.own([format!("Int{test}"), format!("int{test}"), format!("i128::from{test}")])
            }
            Kind::If(three) => {
                let (test, yes, no) =
                    (self.condition(&three[0]), self.value(&three[1]), self.value(&three[2]));
                self.own([
                    format!("({test} ? Int({yes}) : Int({no}))"),
                    format!("({yes} if {test} else {no})"),
                    format!("(if {test} {{ {yes} }} else {{ {no} }})"),
                ])
            }
            Kind::Index(both) => {
                let (list, index) = (self.value(&both[0]), self.value(&both[1]));
                self.own([
                    format!("{list}[size_t({index})]"),
                    format!("{list}[{index}]"),
                    format!("{list}[{index} as usize]"),
                ])
            }
            Kind::Slice(three) => {
                let arguments =
                    [self.list(&three[0]), self.value(&three[1]), self.value(&three[2])];
                self.helper("slice", &arguments)
            }
            Kind::Call(_, arguments) => {
                let arguments =
                    Vec::from_iter(arguments.iter().map(|argument| self.value(argument)));
                let narrowed = |own: String| {
                    if self.language == Language::Rust { format!("{own} as i64") } else { own }
                };
                format!(
                    "{NAME}({})",
                    Vec::from_iter(arguments.into_iter().map(narrowed)).join(", ")
                )
            }
            Kind::Comprehension(group) => self.comprehension(group),
            Kind::Function(function, arguments) => self.function(*function, arguments),
            _ => unreachable!("no formula has one"),
        }
    }

    /// The statements that compute `formula` as what a conjecture is `of`.
    fn statements(&mut self, formula: &'a Formula, of: &str) -> Vec<String> {
        let (mut body, mut lines) = (formula.body().0, Vec::new());
        self.slots = formula.body().1;
        while let Kind::Let(slot, both) = &body.kind
            && !matches!(&both[1].kind, Kind::Function(Function::Fold | Function::FoldTree, step) if step[0].uses(*slot))
        {
            let (x, value) = (self.name(*slot), self.value(&both[0]));
            lines.push(self.own([
                format!("const auto {x} = {value};"),
                format!("{x} = {value}"),
                format!("let {x} = {value};"),
            ]));
            body = &both[1];
        }
        let value = if of == "losing" { self.condition(body) } else { self.value(body) };
        lines.push(self.own([
            format!("return {value};"),
            format!("return {value}"),
            if of == "outcome" { format!("{value} as u8 as char") } else { value },
        ]));
        lines
    }

    /// The definitions of the helpers that are called, each after those that it calls.
    fn helpers(&mut self) -> Vec<&'static str> {
        let mut definitions = Vec::new();
        for helper in HELPERS.iter().rev() {
            if self.called.contains(&helper.name) {
                self.called.extend(helper.calls);
                definitions.insert(0, self.own(helper.code));
            }
        }
        definitions.retain(|code| !code.is_empty());
        definitions
    }
}

impl Conjecture {
    /// A function for each of its formulas, under a comment about `position`. They fail outside its
    /// shape, and take linear time but for sorting.
    pub fn emit(&self, language: Language, position: &str) -> Result<String, Error> {
        let (shape, of) = (&self.domain.shape, self.of());
        let mut printer = Printer { language, slots: &shape.names, called: Vec::new() };
        let (mut parameters, mut opening) = (Vec::new(), Vec::new());
        for (place, kind) in shape.kinds.iter().enumerate() {
            let letters = match kind {
                shape::Kind::List(Items::Letters(letters))
                | shape::Kind::Rows(Items::Letters(letters)) => &letters[..],
                _ => &[],
            };
            if language == Language::Cpp && letters.iter().any(|letter| shape::code(letter) > 127) {
                return Err(Error::input("the C++ code reads strings of ASCII characters only")
                    .with_help("use other letters, or another language"));
            }
            let (x, is_text) =
                (printer.name(place), letters.first().is_some_and(|letter| letter.int().is_err()));
            let (widen, types) = match (kind, is_text) {
                _ if kind.is_number() => ("number", ["long long", "int", "i64"]),
                (shape::Kind::Rows(_), true) => {
                    ("text_rows", ["const std::vector<std::string>&", "list", "&[&str]"])
                }
                (shape::Kind::Rows(_), false) => {
                    ("rows", ["const std::vector<std::vector<long long>>&", "list", "&[Vec<i64>]"])
                }
                (_, true) => ("text", ["const std::string&", "str", "&str"]),
                (_, false) => ("list", ["const std::vector<long long>&", "list", "&[i64]"]),
            };
            // Sums of large items need more than 64 bits.
            let given = if language == Language::Python { x.clone() } else { format!("given_{x}") };
            let wide = printer.helper(widen, std::slice::from_ref(&given));
            opening.extend(printer.own([
                Some(format!("const auto {x} = {wide};")),
                None,
                Some(format!("let {x} = {wide};")),
            ]));
            parameters.push((given, printer.own(types)));
        }
        printer.slots = self.domain.test.body().1;
        let (test, refusal) = (
            printer.condition(self.domain.test.body().0),
            "\"the formula does not cover this position\"",
        );
        opening.push(printer.own([
            format!("if (!{test}) throw {refusal};"),
            format!("if not {test}:\n        raise ValueError({refusal})"),
            format!("assert!({test}, {refusal});"),
        ]));
        let declared = |(x, own): &(String, &str)| {
            if language == Language::Cpp { format!("{own} {x}") } else { format!("{x}: {own}") }
        };
        let parameters = Vec::from_iter(parameters.iter().map(declared)).join(", ");
        let result = printer.own(match of {
            "losing" => ["bool"; 3],
            "outcome" => ["char", "str", "char"],
            _ => ["long long", "int", "i128"],
        });
        let (mut functions, starters) = (
            Vec::new(),
            if self.formulas.len() > 1 { &["_for_left", "_for_right"][..] } else { &[""] },
        );
        for (formula, starter) in self.formulas.iter().zip(starters) {
            let body = [opening.clone(), printer.statements(formula, of)].concat().join("\n    ");
            functions.push(printer.own([
                format!("{result} {of}{starter}({parameters}) {{\n    {body}\n}}"),
                format!("def {of}{starter}({parameters}) -> {result}:\n    {body}"),
                format!("#[allow(unused)]\nfn {of}{starter}({parameters}) -> {result} {{\n    {body}\n}}"),
            ]));
        }
        let tree = shape
            .kinds
            .contains(&shape::Kind::Subtrees)
            .then(|| "A tree is given as its parent array, in which the root is vertex 0.".into());
        let notes = [
            format!("{position}: {}.", self.text()),
            format!("A conjecture, not proved: {}.", self.evidence),
        ]
        .into_iter()
        .chain(tree);
        let comment = String::from_iter(notes.map(|note: String| {
            format!("{} {}\n", printer.own(["//", "#", "//"]), outplay_base::printable(&note))
        }));
        let preamble = (language == Language::Cpp).then_some(helpers::CPP_PREAMBLE);
        let parts = Vec::from_iter(
            preamble
                .into_iter()
                .chain(printer.helpers())
                .chain(functions.iter().map(String::as_str)),
        );
        Ok(comment + &parts.join("\n\n") + "\n")
    }
}
