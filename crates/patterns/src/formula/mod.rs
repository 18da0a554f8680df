//! Closed formulas: the model that several finders give.

pub(crate) mod condition;
pub(crate) mod expr;
pub(crate) mod function;
pub(crate) mod surd;

use self::condition::Condition;
use self::expr::Expr;
use self::function::Function;
use crate::code::Code;
use crate::model::Model;
use crate::words::Words;
use crate::{Of, Point};

#[derive(Clone)]
pub(crate) enum Formula {
    /// The value of the first case that holds, or else the last expression.
    Cases(Vec<(Condition, Expr)>, Expr),
    /// When the player to move loses.
    Losing(Condition),
}

impl Formula {
    /// `then` where `condition` holds, and else `self`.
    pub(crate) fn unless(self, condition: Condition, then: Self) -> Self {
        match (then, self) {
            (Self::Losing(then), Self::Losing(otherwise)) => {
                Self::Losing(condition.choose(then, otherwise))
            }
            (Self::Cases(none, then), Self::Cases(mut cases, last)) if none.is_empty() => {
                cases.insert(0, (condition, then));
                Self::Cases(cases, last)
            }
            _ => unreachable!("a case is one expression, of the same kind as the others"),
        }
    }

    /// The formula that is `value` everywhere.
    pub(crate) fn constant(of: Of, value: u64) -> Self {
        match of {
            Of::Losing => Self::Losing(Condition::always(value == 0)),
            _ => Self::Cases(Vec::new(), Expr::Number(value)),
        }
    }

    /// All the expressions within it.
    fn walk(&self) -> impl Iterator<Item = &Expr> {
        let tops = match self {
            Self::Losing(condition) => condition.sides(),
            Self::Cases(cases, last) => cases
                .iter()
                .flat_map(|(condition, value)| condition.sides().into_iter().chain([value]))
                .chain([last])
                .collect(),
        };
        tops.into_iter().flat_map(Expr::walk)
    }

    fn functions(&self) -> impl Iterator<Item = &Function> {
        self.walk().filter_map(|expr| {
            if let Expr::Call(function, _) = expr { Some(function) } else { None }
        })
    }
}

impl Model for Formula {
    fn kind(&self) -> &'static str {
        let special = self.functions().find_map(|function| match function {
            Function::Beatty(_) => Some("beatty"),
            Function::Factors(_) => Some("factors"),
            _ => None,
        });
        special.unwrap_or("expression")
    }

    fn value(&self, at: Point) -> Option<u64> {
        match self {
            Self::Losing(condition) => Some((!condition.holds(&at)?).into()),
            Self::Cases(cases, last) => {
                for (condition, value) in cases {
                    if condition.holds(&at)? {
                        return value.value(&at)?.try_into().ok();
                    }
                }
                last.value(&at)?.try_into().ok()
            }
        }
    }

    /// Pollard's rho takes about the fourth root of the number.
    fn steps(&self, at: Point) -> u64 {
        let factored = self.functions().filter(|function| matches!(function, Function::Factors(_)));
        10 * self.walk().count() as u64 + factored.count() as u64 * (500 + (1 << (at.bits() / 4)))
    }

    fn size(&self) -> usize {
        1 + self.walk().count() + self.functions().count()
    }

    fn text(&self, words: Words<'_>) -> String {
        let value = |expr: &Expr| match expr {
            Expr::Number(number) => words.value(Some(*number)),
            _ => expr.text(words.names),
        };
        let mut text = match self {
            Self::Losing(condition) => match condition.constant() {
                Some(truth) => if truth { "always losing" } else { "never losing" }.into(),
                None => format!("losing exactly when {}", condition.text(words.names)),
            },
            Self::Cases(cases, last) => {
                let cases = cases.iter().map(|(condition, then)| {
                    format!("if {} then {} else ", condition.text(words.names), value(then))
                });
                format!("{} = {}{}", words.here(), String::from_iter(cases), value(last))
            }
        };
        let mut glosses = Vec::from_iter(self.functions().filter_map(Function::gloss));
        glosses.sort();
        glosses.dedup();
        if !glosses.is_empty() {
            text += &format!(", where {}", glosses.join(", and "));
        }
        text
    }

    fn write(&self, code: &mut Code) {
        match self {
            Self::Losing(condition) => {
                let statement = match condition.constant() {
                    Some(truth) => format!("answer {}", u8::from(!truth)),
                    None => format!("losing {}", condition.write(code)),
                };
                code.add(statement);
            }
            Self::Cases(cases, last) => {
                for (condition, value) in cases {
                    let (condition, value) = (condition.write(code), value.write_at_least(0, code));
                    code.add(format!("if {condition} {{\nanswer {value}\n}}"));
                }
                let last = last.write_at_least(0, code);
                code.add(format!("answer {last}"));
            }
        }
    }

    /// A move undoes some step of the formula, so it is made of the numbers met on the way.
    fn hints(&self, at: Point, target: u64) -> Vec<u64> {
        let coordinates = at.iter().map(|&x| i128::from(x));
        let images = self.functions().flat_map(|f| coordinates.clone().filter_map(|x| f.apply(x)));
        let mut met = Vec::from_iter(self.walk().filter_map(|expr| expr.value(&at)).chain(images));
        met.extend(coordinates.clone().chain([0]));
        met.retain(|number| u64::try_from(*number).is_ok());
        met.sort_unstable();
        met.dedup();
        let factors = self.walk().filter_map(|expr| expr.nim_factors(&at, target)).flatten();
        let factors = Vec::from_iter(factors);
        let target = i128::from(target);
        let pairs = met.iter().flat_map(|&a| met.iter().map(move |&b| (a, b)));
        let made = pairs.flat_map(|(a, b)| {
            let scaled = b.saturating_mul(target).min(u64::MAX.into());
            [a - b, a ^ b, a - b + target, a ^ b ^ target, a - scaled, a + b, scaled]
        });
        let inverses = self.functions().filter_map(|function| function.least_with(target));
        let near = inverses.chain([target / 2]).chain(made).flat_map(|n| [n, n + 1, n - 1]);
        factors.into_iter().chain(near.filter_map(|n| n.try_into().ok())).collect()
    }
}
