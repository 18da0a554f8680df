//! Writing expressions in the notation, with no more brackets than they need.

use std::fmt;

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Choice,
    Or,
    And,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) level: Level,
}

impl Text {
    /// A name, a call, or anything in brackets.
    pub(crate) fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), level: Level::Atom }
    }

    pub(crate) fn number(number: impl Into<i128>) -> Self {
        let number = number.into();
        Self { text: number.to_string(), level: if number < 0 { Level::Sum } else { Level::Atom } }
    }

    /// A list of these `numbers`.
    pub(crate) fn table(numbers: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::atom(format!(
            "[{}]",
            Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(", ")
        ))
    }

    pub(crate) fn call(function: &str, argument: impl fmt::Display) -> Self {
        Self::atom(format!("{function}({argument})"))
    }

    pub(crate) fn choice(condition: &Self, yes: &Self, no: &Self) -> Self {
        let text = format!("if {} then {} else {no}", condition.at(Level::Or), yes.at(Level::Or));
        Self { text, level: Level::Choice }
    }

    /// As it is written where something of at least this `level` is needed.
    pub(crate) fn at(&self, level: Level) -> String {
        if self.level < level { format!("({self})") } else { self.text.clone() }
    }

    pub(crate) fn index(&self, index: impl fmt::Display) -> Self {
        Self::atom(format!("{}[{index}]", self.at(Level::Atom)))
    }

    /// It, an `operator`, and `other`.
    pub(crate) fn infix(&self, operator: &str, other: &Self) -> Self {
        use Level::{And, Atom, Bits, Comparison, Or, Product, Sum};
        let [level, left, right] = match operator {
            "or" => [Or, Or, Or],
            "and" => [And, And, And],
            "xor" | "&" => [Bits, Atom, Atom],
            "+" | "-" => [Sum, Sum, Product],
            "*" | "/" | "%" => [Product, Product, Atom],
            _ => [Comparison, Sum, Sum],
        };
        Self { text: format!("{} {operator} {}", self.at(left), other.at(right)), level }
    }

    /// The same with a `number` as the other operand.
    pub(crate) fn with(&self, operator: &str, number: i128) -> Self {
        match (operator, number) {
            ("+", 0) | ("*" | "/", 1) => self.clone(),
            ("+", ..0) => self.with("-", -number),
            _ => self.infix(operator, &Self::number(number)),
        }
    }

    /// Whether it is a name or a number.
    pub(crate) fn is_word(&self) -> bool {
        self.text.chars().all(|c| c.is_alphanumeric() || c == '_')
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The names in use within one formula, and the `let`s that it ends in.
#[derive(Clone)]
pub(crate) struct Names {
    taken: Vec<String>,
    lets: Vec<(String, Text)>,
}

impl Names {
    pub(crate) fn new(taken: &[String]) -> Self {
        Self { taken: taken.to_vec(), lets: Vec::new() }
    }

    /// A name that is not in use: one of these `letters` if it can be.
    pub(crate) fn fresh(&mut self, letters: &str) -> String {
        let numbered = (1..).map(|number| format!("{}{number}", &letters[..1]));
        let mut all = letters.chars().map(String::from).chain(numbered);
        let name = all.find(|name| !self.taken.contains(name)).expect("they never run out");
        self.taken.push(name.clone());
        name
    }

    /// A name for `value`, so that it is computed once.
    pub(crate) fn named(&mut self, value: Text) -> Text {
        if value.is_word() {
            return value;
        }
        if let Some((name, _)) = self.lets.iter().find(|(_, known)| *known == value) {
            return Text::atom(name);
        }
        let name = self.fresh("bcdpqrstuw");
        self.lets.push((name.clone(), value));
        Text::atom(name)
    }

    /// `body`, followed by the `let`s.
    pub(crate) fn closing(&self, body: &Text) -> String {
        let lets =
            self.lets.iter().map(|(name, value)| format!(" let {name} = {}", value.at(Level::Or)));
        body.text.clone() + &String::from_iter(lets)
    }
}
