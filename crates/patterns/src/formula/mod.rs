//! Closed formulas: the model that several finders give. Each is an expression of the notation.

pub(crate) mod condition;
pub(crate) mod expr;
pub(crate) mod function;
pub(crate) mod lookup;
pub(crate) mod operator;
mod pseudocode;
#[cfg(test)]
mod tests;

use outplay_notation::Value;
use outplay_notation::ir::{Expr, Function, Kind};
use outplay_values::{nim_inverse, nim_product};

use self::expr::{choice, node, number, value};
use self::function::Unary;
use crate::code::Code;
use crate::model::Model;
use crate::words::Words;
use crate::{Point, Quantity};

#[derive(Clone)]
pub(crate) enum Formula {
    /// The value of a position. Cases are a chain `if … then … else if …`.
    Value(Expr),
    /// When the player to move loses.
    Losing(Expr),
}

impl Formula {
    /// `then` where `condition` holds, and else `self`.
    pub(crate) fn unless(self, condition: Expr, then: Self) -> Self {
        match (then, self) {
            (Self::Losing(then), Self::Losing(otherwise)) => {
                Self::Losing(condition::choose(condition, then, otherwise))
            }
            (Self::Value(then), Self::Value(otherwise)) => {
                Self::Value(choice(condition, then, otherwise))
            }
            _ => unreachable!("all cases are of one kind"),
        }
    }

    /// The formula that is `value` everywhere.
    pub(crate) fn constant(of: Quantity, value: u64) -> Self {
        match of {
            Quantity::Losing => Self::Losing(number(value == 0)),
            _ => Self::Value(number(value)),
        }
    }

    /// The expressions within it that stand for numbers, from left to right. An irrational factor
    /// is a part of its function, and not one of them.
    fn terms(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = match self {
            Self::Losing(constant) if condition::truth(constant).is_some() => Vec::new(),
            Self::Losing(expr) | Self::Value(expr) => vec![expr],
        };
        let all = std::iter::from_fn(move || {
            let next = pending.pop()?;
            let count = if Unary::called_by(next).is_some() { 1 } else { usize::MAX };
            pending.extend(next.operands().iter().take(count).rev());
            Some(next)
        });
        all.filter(|expr| match expr.kind {
            Kind::Binary(operator, _) => !operator.is_comparison(),
            ref kind => !matches!(kind, Kind::If(_) | Kind::And(_) | Kind::Or(_)),
        })
    }

    /// How many variables, numbers and operations it has. `abs(a - b)` is one operation.
    fn symbols(&self) -> usize {
        self.terms().filter(|term| !matches!(term.kind, Kind::Function(Function::Abs, _))).count()
    }

    fn functions(&self) -> impl Iterator<Item = Unary> {
        self.terms().filter_map(Unary::called_by)
    }
}

/// `expr` for people, with letters for the cases that are outcomes.
fn spelled(expr: &Expr, words: Words<'_>) -> String {
    match &expr.kind {
        Kind::Literal(Value::Int(number)) => words.value(u64::try_from(*number).ok()),
        Kind::If(three) => {
            let [condition, then, otherwise] = three.each_ref().map(|part| spelled(part, words));
            format!("if {condition} then {then} else {otherwise}")
        }
        _ => expr.text(words.names).expect("a formula is arithmetic"),
    }
}

/// If `expr` is the nim product x ⊗ y, some a < x and b < y for which a ⊗ y ⊕ x ⊗ b ⊕ a ⊗ b is
/// `target`. By the product's definition they exist for every smaller number.
fn nim_factors(expr: &Expr, at: &[u64], target: u64) -> Option<[u64; 2]> {
    const TRIES: usize = 256;
    let Kind::Function(Function::NimProduct, both) = &expr.kind else { return None };
    let factor = |side: usize| u64::try_from(value(&both[side], at)?).ok();
    let (x, y) = (factor(0).filter(|&x| x > 0)?, factor(1)?);
    // That sum is x ⊗ y ⊕ (x ⊕ a) ⊗ (y ⊕ b).
    let change = Some(nim_product(x, y) ^ target).filter(|&change| change != 0)?;
    let mut rng = fastrand::Rng::with_seed(target);
    (0..TRIES).find_map(|_| {
        let a = rng.u64(..x);
        let b = y ^ nim_product(change, nim_inverse(x ^ a)?);
        (b < y).then_some([a, b])
    })
}

impl Model for Formula {
    fn kind(&self) -> &'static str {
        let special = self.functions().find_map(|function| match function {
            Unary::Beatty(_) => Some("beatty"),
            _ => function.factorises().then_some("factors"),
        });
        special.unwrap_or("expression")
    }

    fn value(&self, at: Point) -> Option<u64> {
        match self {
            Self::Losing(condition) => Some((value(condition, &at)? == 0).into()),
            Self::Value(expr) => value(expr, &at)?.try_into().ok(),
        }
    }

    /// Pollard's rho takes about the fourth root of the number.
    fn steps(&self, at: Point) -> u64 {
        let factored = self.functions().filter(|function| function.factorises());
        10 * self.symbols() as u64 + factored.count() as u64 * (500 + (1 << (at.bits() / 4)))
    }

    fn size(&self) -> usize {
        1 + self.symbols() + self.functions().count()
    }

    fn text(&self, words: Words<'_>) -> String {
        let mut text = match self {
            Self::Losing(condition) => match condition::truth(condition) {
                Some(truth) => if truth { "always losing" } else { "never losing" }.into(),
                None => format!("losing exactly when {}", spelled(condition, words)),
            },
            Self::Value(expr) => format!("{} = {}", words.here(), spelled(expr, words)),
        };
        let mut glosses = Vec::from_iter(self.functions().filter_map(Unary::gloss));
        glosses.sort();
        glosses.dedup();
        if !glosses.is_empty() {
            text += &format!(", where {}", glosses.join(", and "));
        }
        text
    }

    fn write(&self, code: &mut Code) {
        let mut rest = match self {
            Self::Value(expr) => expr,
            Self::Losing(condition) => {
                let statement = match condition::truth(condition) {
                    Some(truth) => format!("answer {}", u8::from(!truth)),
                    None => format!("return {}", pseudocode::written(condition, None, code)),
                };
                return code.add(statement);
            }
        };
        while let Kind::If(three) = &rest.kind {
            let condition = pseudocode::written(&three[0], None, code);
            let value = pseudocode::written(&three[1], Some(0), code);
            code.add(format!("if {condition} {{\nanswer {value}\n}}"));
            rest = &three[2];
        }
        let last = pseudocode::written(rest, Some(0), code);
        code.add(format!("answer {last}"));
    }

    fn formula(&self) -> Option<outplay_prover::Formula> {
        Some(outplay_prover::Formula::Expression(match self.clone() {
            Self::Value(expr) => expr,
            Self::Losing(condition) => node(Kind::Not(Box::new(condition))),
        }))
    }

    /// A move undoes some step of the formula, so it is made of the numbers met on the way.
    fn hints(&self, at: Point, target: u64) -> Vec<u64> {
        let coordinates = at.iter().map(|&x| i128::from(x));
        let images =
            self.functions().flat_map(|f| coordinates.clone().filter_map(move |x| f.apply(x)));
        let mut met =
            Vec::from_iter(self.terms().filter_map(|term| value(term, &at)).chain(images));
        met.extend(coordinates.clone().chain([0]));
        met.retain(|number| u64::try_from(*number).is_ok());
        met.sort_unstable();
        met.dedup();
        let factors = self.terms().filter_map(|term| nim_factors(term, &at, target)).flatten();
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
