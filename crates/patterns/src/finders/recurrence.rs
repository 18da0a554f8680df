//! Sequences that repeat themselves on a smaller scale: `g(2n) = n, g(2n + 1) = g(n)`.

use outplay_notation::ir::Operator;
use outplay_prover::{Branch, Formula};

use super::{Data, Finder};
use crate::code::Code;
use crate::formula::expr::{number, variable, with_constant};
use crate::formula::lookup::or_none;
use crate::model::Model;
use crate::words::{Words, linear};
use crate::{Point, Quantity};

const LARGEST_MODULUS: usize = 128;

/// How many values of each residue must be in the table.
const LEAST_TERMS: usize = 16;

/// A rule may fail for this many first values of n.
const MOST_EXCEPTIONS: usize = 3;

/// The steps of trying a rule on one term.
const TERM_STEPS: u64 = 8;

pub(super) struct Recurrences;

impl Finder for Recurrences {
    fn fit(&self, data: Data<'_>) -> Option<Box<dyn Model>> {
        let cells = data.grid.sequence()?;
        (2..=LARGEST_MODULUS.min(cells.len() / LEAST_TERMS)).find_map(|modulus| {
            let fitted = (0..modulus).map(|residue| fit(cells, data, modulus, residue));
            let (rules, starts): (Vec<_>, Vec<_>) = fitted.collect::<Option<_>>()?;
            let first = cells[..starts.into_iter().max()?].to_vec();
            Some(Box::new(Recurrence { rules, first }) as _)
        })
    }
}

/// g(mn + r) = `factor` · g(`scale` · n + `shift`) + `slope` · n + `constant`.
#[derive(Clone, Copy, Default)]
struct Rule {
    factor: i128,
    scale: i128,
    shift: i128,
    slope: i128,
    constant: i128,
}

/// The simplest rule for one residue, and a position from which it holds.
fn fit(
    cells: &[Option<u64>],
    Data { of, budget, .. }: Data<'_>,
    modulus: usize,
    residue: usize,
) -> Option<(Rule, usize)> {
    let (m, r) = (modulus as i128, residue as i128);
    let g = |n: i128| cells.get(usize::try_from(n).ok()?)?.map(i128::from);
    let terms = (cells.len() - residue).div_ceil(modulus) as i128;
    budget.spend(4 * TERM_STEPS * (modulus * (residue + 3)) as u64).ok()?;
    let attempt = |mut rule: Rule| {
        let rest = |n: i128| {
            let inner = rule.scale * n + rule.shift;
            let smaller =
                if rule.factor == 0 { 0 } else { g(inner).filter(|_| inner < m * n + r)? };
            Some(g(m * n + r)? - rule.factor * smaller)
        };
        let last = rest(terms - 1)?;
        let slope = last - rest(terms - 2)?;
        let constant = last - slope * (terms - 1);
        let fails = |&n: &i128| rest(n) != Some(slope * n + constant);
        // Many rules fit a long tail, and few of those fit the start.
        if fails(&(MOST_EXCEPTIONS as i128)) {
            return None;
        }
        let failure = (0..terms).rfind(fails);
        budget.count(TERM_STEPS * (terms - failure.unwrap_or(0)) as u64);
        (rule.slope, rule.constant) = (slope, constant);
        let start = failure.map_or(0, |n| (m * n + r + 1) as usize);
        (start <= MOST_EXCEPTIONS * modulus).then_some((rule, start))
    };
    let factors: &[i128] = match of {
        Quantity::Grundy | Quantity::Number if modulus <= 8 => &[1, 2, -1],
        Quantity::Losing => &[1, -1],
        _ => &[1],
    };
    let inner = factors.iter().flat_map(|&factor| {
        let shifts = move |scale| (0..=r + 1).chain([-1]).map(move |shift| (scale, shift));
        (1..m).flat_map(shifts).map(move |(scale, shift)| Rule {
            factor,
            scale,
            shift,
            ..Rule::default()
        })
    });
    [Rule::default()].into_iter().chain(inner).find_map(attempt)
}

struct Recurrence {
    /// One for each residue.
    rules: Vec<Rule>,
    /// The values before the rules take over.
    first: Vec<Option<u64>>,
}

impl Model for Recurrence {
    fn kind(&self) -> &'static str {
        "recurrence"
    }

    fn value(&self, at: Point) -> Option<u64> {
        let (mut x, modulus) = (at[0], self.rules.len() as u64);
        let (mut sum, mut factor) = (0i128, 1i128);
        while factor != 0 && x >= self.first.len() as u64 {
            let (n, rule) = (i128::from(x / modulus), self.rules[(x % modulus) as usize]);
            sum =
                sum.checked_add(factor.checked_mul(rule.slope.checked_mul(n)? + rule.constant)?)?;
            factor = factor.checked_mul(rule.factor)?;
            x = (rule.scale * n + rule.shift).try_into().ok()?;
        }
        let last = if factor == 0 { 0 } else { self.first[x as usize]? };
        sum.checked_add(factor.checked_mul(last.into())?)?.try_into().ok()
    }

    fn steps(&self, at: Point) -> u64 {
        at.bits() * (self.rules.len() as u64).min(16) * 4
    }

    fn size(&self) -> usize {
        let terms = |rule: &Rule| {
            [rule.factor, rule.slope, rule.constant].iter().filter(|&&c| c != 0).count()
        };
        self.first.len() + self.rules.iter().map(|rule| 3 + 2 * terms(rule)).sum::<usize>()
    }

    fn text(&self, words: Words<'_>) -> String {
        let (n, modulus) = (words.names[0].as_str(), self.rules.len() as i128);
        let at = |scale, shift| words.at(linear([(scale, n), (shift, "")]));
        let rules = (0..).zip(&self.rules).map(|(residue, rule)| {
            let inner = at(rule.scale, rule.shift);
            let value = match (words.of, rule.factor) {
                (Quantity::Losing | Quantity::Outcome, 0) => {
                    words.value(Some(rule.constant as u64))
                }
                (Quantity::Losing, -1) => format!("not {inner}"),
                _ => linear([(rule.factor, inner.as_str()), (rule.slope, n), (rule.constant, "")]),
            };
            format!("{} = {value}", at(modulus, residue))
        });
        let rules = Vec::from_iter(rules).join(", ");
        match self.first.len() {
            0 => rules,
            _ => format!("{rules}, after the first values {}", words.values(&self.first)),
        }
    }

    fn write(&self, code: &mut Code) {
        let (n, modulus, start) = (code.names[0].clone(), self.rules.len(), self.first.len());
        if self.rules.iter().any(|rule| rule.factor > 1 || rule.slope.abs() > modulus as i128) {
            code.widen();
        }
        let each = self.rules.iter();
        code.table("rules", each.flat_map(|r| [r.factor, r.scale, r.shift, r.slope, r.constant]));
        let first = code.values("first", &[&self.first[..], &[Some(0)]].concat())(&n);
        code.add(format!(
            "let total = 0
            let factor = 1
            while factor != 0 and {n} >= {start} {{
                let rule = {n} % {modulus} * 5
                {n} = {n} / {modulus}
                total += factor * (rules[rule + 3] * {n} + rules[rule + 4])
                factor *= rules[rule]
                {n} = rules[rule + 1] * {n} + rules[rule + 2]
            }}
            if factor != 0 {{
                total += factor * {first}
            }}
            answer total"
        ));
    }

    fn formula(&self) -> Option<Formula> {
        let modulus = self.rules.len() as u64;
        let linear = |factor: i128, constant: i128| {
            let n = with_constant(variable(0), Operator::Divide, modulus);
            with_constant(with_constant(n, Operator::Multiply, factor), Operator::Add, constant)
        };
        let first = (0u64..).zip(&self.first).map(|(n, &value)| Branch {
            condition: with_constant(variable(0), Operator::Equal, n),
            factor: 0,
            smaller: number(0),
            rest: number(or_none(value)),
        });
        let residue = || with_constant(variable(0), Operator::Remainder, modulus);
        let later = (0u64..).zip(&self.rules).map(|(own, rule)| Branch {
            condition: with_constant(residue(), Operator::Equal, own),
            factor: rule.factor,
            smaller: linear(rule.scale, rule.shift),
            rest: linear(rule.slope, rule.constant),
        });
        Some(Formula::Recurrence(first.chain(later).collect()))
    }

    /// Runs the rules backwards from where `target` is first met.
    fn hints(&self, at: Point, target: u64) -> Vec<u64> {
        let (modulus, target) = (self.rules.len() as i128, i128::from(target));
        let solve = |slope: i128, rest: i128, residue: i128| {
            let n = Some(rest).filter(|rest| slope != 0 && rest % slope == 0)? / slope;
            u64::try_from(modulus * n + residue).ok()
        };
        let rules = (0..).zip(&self.rules);
        let small = (0..8 * modulus as u64)
            .filter(|&x| self.value(at.with(0, x)).map(i128::from) == Some(target));
        let direct = rules.clone().filter(|(_, rule)| rule.factor == 0);
        let direct = direct.filter_map(|(r, rule)| solve(rule.slope, target - rule.constant, r));
        let above = |&x: &u64| {
            let mut copies =
                rules.clone().filter(|(_, r)| (r.factor, r.slope, r.constant) == (1, 0, 0));
            copies.find_map(|(r, rule)| {
                solve(rule.scale, i128::from(x) - rule.shift, r).filter(|&y| y > x)
            })
        };
        let chains = direct.chain(small).take(16).flat_map(|seed| {
            let chain = std::iter::successors(Some(seed), above).take_while(|&x| x < at[0]);
            Vec::from_iter(chain).into_iter().rev().take(4)
        });
        chains.collect()
    }
}
