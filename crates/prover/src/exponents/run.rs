//! Running a rule on a whole class of numbers.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use foldhash::HashMap;
use outplay_base::Meter;
use outplay_notation::ir::{Clause, Expr, Function, Kind};
use outplay_notation::{Value, deeper};
use outplay_search::Convention;

use super::number::{Exponents, Number, least_of_class};
use super::{EXPRESSION_STEPS, UNEVEN};
use crate::{Argument, Claim, MAX_VARIABLES, Prover, Quantity, Step};

/// How deep plain functions may call each other, and the most turns of a range.
const MOST_CALLS: usize = 80;
const MOST_TURNS: i128 = 200;

/// The values of the options of a class.
#[derive(Default)]
pub(super) struct Options {
    /// Those that each member has, and those that some may have.
    sure: BTreeSet<u64>,
    possible: BTreeSet<u64>,
    surely_moves: bool,
}

impl Options {
    /// The value of all members, if they have one.
    pub(super) fn value(&self, prover: &Prover) -> Option<u64> {
        if prover.quantity == Quantity::Grundy {
            return (0..)
                .find(|value| !self.sure.contains(value))
                .filter(|mex| !self.possible.contains(mex));
        }
        let is_misere = prover.convention != Convention::Normal;
        if self.sure.contains(&0) || is_misere && self.possible.is_empty() {
            return Some(1);
        }
        (!self.possible.contains(&0) && (self.surely_moves || !is_misere)).then_some(0)
    }
}

/// The rule, run on classes.
pub(super) struct Run<'a> {
    prover: &'a Prover,
    claim: &'a Claim,
    meter: Meter,
    depth: usize,
    /// What is claimed of each class, by its least member.
    pub(super) values: HashMap<i128, Option<u64>>,
    /// All that is claimed of the even classes that have an odd prime, and of the odd ones.
    of_parity: [BTreeSet<Option<u64>>; 2],
    /// The class whose options are looked at.
    pub(super) position: Number,
}

impl<'a> Run<'a> {
    /// One that knows what the `formula` of `claim` says of each of the `classes`.
    pub(super) fn new(
        prover: &'a Prover,
        claim: &'a Claim,
        formula: &Expr,
        classes: &[Number],
    ) -> Step<Self> {
        let (meter, (values, of_parity)) =
            (prover.budget.meter("classes", EXPRESSION_STEPS), Default::default());
        let mut run =
            Self { prover, claim, meter, depth: 0, values, of_parity, position: Number::Known(0) };
        for &class in classes {
            let value = run.claimed(formula, class)?;
            run.values.insert(class.least(), value);
            if let Number::Product(exponents, _) = class {
                run.of_parity[usize::from(exponents[0] == 0)].insert(value);
            }
        }
        Ok(run)
    }

    /// The value that `formula` gives a `class`, unless that is outside its domain.
    fn claimed(&mut self, formula: &Expr, class: Number) -> Step<Option<u64>> {
        let mut slots = [class; MAX_VARIABLES + 1];
        if !self.holds(&self.claim.domain, &mut slots)? {
            return Ok(None);
        }
        let exception = self
            .claim
            .exceptions
            .iter()
            .rfind(|(point, _)| class == Number::Known(point[0].into()));
        let value = match exception {
            Some(&(_, value)) => value,
            None => self.known(formula, &mut slots)?.try_into().map_err(|_| UNEVEN)?,
        };
        Ok(Some(if self.prover.quantity == Quantity::Grundy { value } else { value.min(1) }))
    }

    fn holds(&mut self, condition: &Expr, slots: &mut [Number]) -> Step<bool> {
        self.number(condition, slots)?.is_true().ok_or(UNEVEN)
    }

    fn known(&mut self, expr: &Expr, slots: &mut [Number]) -> Step<i128> {
        if let Number::Known(number) = self.number(expr, slots)? { Ok(number) } else { Err(UNEVEN) }
    }

    fn number(&mut self, expr: &Expr, slots: &mut [Number]) -> Step<Number> {
        self.meter.tick(1)?;
        Ok(match (&expr.kind, expr.operands()) {
            (Kind::Literal(Value::Int(number)), _) => Number::Known(*number),
            (Kind::Local(slot), _) => slots[*slot],
            (Kind::Keep(slot, _) | Kind::Let(slot, _), [value, rest @ ..]) => {
                slots[*slot] = self.inner(value, slots)?;
                rest.first().map_or(Ok(slots[*slot]), |body| self.inner(body, slots))?
            }
            (Kind::Not(_), [inner]) => {
                Number::Known((!self.inner(inner, slots)?.is_true().ok_or(UNEVEN)?).into())
            }
            (Kind::And(_) | Kind::Or(_), [a, b]) => {
                let first = self.inner(a, slots)?;
                let goes_on = first.is_true().ok_or(UNEVEN)? == matches!(expr.kind, Kind::And(_));
                if goes_on { self.inner(b, slots)? } else { first }
            }
            (Kind::If(_), [condition, then, otherwise]) => {
                let holds = self.inner(condition, slots)?.is_true().ok_or(UNEVEN)?;
                self.inner(if holds { then } else { otherwise }, slots)?
            }
            (Kind::Binary(operator, _), [a, b]) => {
                self.inner(a, slots)?.apply(*operator, self.inner(b, slots)?).ok_or(UNEVEN)?
            }
            (Kind::Function(function @ (Function::Min | Function::Max), _), [a, b]) => {
                let [a, b] = [self.inner(a, slots)?, self.inner(b, slots)?];
                let &[order] = a.orders(b) else { return Err(UNEVEN) };
                if order.is_lt() == (*function == Function::Min) { a } else { b }
            }
            (Kind::Function(function, _), [only]) => {
                self.inner(only, slots)?.through(*function).ok_or(UNEVEN)?
            }
            (Kind::Call(id, _), arguments) if self.depth < MOST_CALLS => {
                let function = &self.prover.rules.definitions[*id];
                let mut own: Vec<Number> = arguments
                    .iter()
                    .map(|argument| self.inner(argument, slots))
                    .collect::<Step<_>>()?;
                own.resize(function.slots.len(), Number::Known(0));
                self.depth += 1;
                let result = self.inner(function.expressions()[0], &mut own)?;
                self.depth -= 1;
                result
            }
            _ => return Err(UNEVEN),
        })
    }

    fn inner(&mut self, expr: &Expr, slots: &mut [Number]) -> Step<Number> {
        deeper(|| self.number(expr, slots))
    }

    /// Adds the `item` to the `options`, for each way to satisfy the `clauses`.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        item: &Expr,
        slots: &mut [Number],
        options: &mut Options,
    ) -> Step<()> {
        let (slot, choices) = match clauses.first() {
            None => return self.option(item, slots, options),
            Some(Clause::If(condition)) if !self.holds(condition, slots)? => return Ok(()),
            Some(Clause::If(_)) => {
                return deeper(|| self.clauses(&clauses[1..], item, slots, options));
            }
            Some(Clause::Let(slot, value)) => (*slot, vec![self.number(value, slots)?]),
            Some(Clause::For(slot, over)) => (*slot, self.items(over, slots)?),
        };
        choices.into_iter().try_for_each(|choice| {
            slots[slot] = choice;
            deeper(|| self.clauses(&clauses[1..], item, slots, options))
        })
    }

    fn items(&mut self, over: &Expr, slots: &mut [Number]) -> Step<Vec<Number>> {
        match (&over.kind, over.operands()) {
            (Kind::List(items), _) => items.iter().map(|item| self.number(item, slots)).collect(),
            (Kind::Range { inclusive, .. }, [first, last]) => {
                let (first, last) = (
                    self.known(first, slots)?,
                    self.known(last, slots)?.saturating_sub((!inclusive).into()),
                );
                (last.saturating_sub(first) < MOST_TURNS)
                    .then(|| (first..=last).map(Number::Known).collect())
                    .ok_or(UNEVEN)
            }
            (Kind::Function(Function::Divisors, _), [whole]) => {
                let whole = self.number(whole, slots)?;
                if whole == Number::Known(0) {
                    return Ok(Vec::new());
                }
                let mut divisors = vec![Exponents::default()];
                for (place, most) in whole.exponents().ok_or(UNEVEN)?.into_iter().enumerate() {
                    for earlier in 0..divisors.len() * usize::from(most) {
                        divisors.push(divisors[earlier]);
                        divisors.last_mut().expect("it has been added")[place] += 1;
                    }
                }
                Ok(divisors.into_iter().map(Number::from).collect())
            }
            _ => Err(UNEVEN),
        }
    }

    fn option(&mut self, item: &Expr, slots: &mut [Number], options: &mut Options) -> Step<()> {
        let terms = match &item.kind {
            Kind::Sum(terms) if self.prover.quantity == Quantity::Grundy => &terms[..],
            _ => std::slice::from_ref(item),
        };
        let parts: Vec<Number> =
            terms.iter().map(|term| self.part(term, slots)).collect::<Step<_>>()?;
        let mut values = BTreeSet::from([0]);
        // A negative argument is no move.
        if parts.iter().any(|part| matches!(part, Number::Known(..0))) {
            return Ok(());
        }
        for &part in &parts {
            let own = self.values_of(part).ok_or(UNEVEN)?;
            values =
                values.iter().flat_map(|sum| own.iter().map(move |value| sum ^ value)).collect();
        }
        if parts.iter().all(|part| part.least() >= 0) {
            options.surely_moves = true;
            options.sure.extend(values.first().filter(|_| values.len() == 1));
        }
        options.possible.extend(values);
        Ok(())
    }

    /// The variable of a `call` that is in the family, and is below the position.
    fn part(&mut self, call: &Expr, slots: &mut [Number]) -> Step<Number> {
        let ((own, template), mut variable) = (&self.claim.template.calls[0], None);
        let Kind::Rule(id, arguments) = &call.kind else { return Err(UNEVEN) };
        for (argument, wanted) in arguments.iter().zip(template) {
            let number = self.number(argument, slots)?;
            let is_wanted = match wanted {
                Argument::Fixed(value) => {
                    value.int().is_ok_and(|fixed| number == Number::Known(fixed))
                }
                Argument::Free(_) => variable.replace(number).is_none(),
            };
            is_wanted.then_some(()).ok_or(UNEVEN)?;
        }
        let is_below = |number: &Number| {
            matches!(number, Number::Lower { .. })
                || number.orders(self.position) == [Ordering::Less]
        };
        variable.filter(|number| id == own && is_below(number)).ok_or(UNEVEN)
    }

    /// The values that are claimed of the numbers that `part` may be, if some is of each.
    fn values_of(&self, part: Number) -> Option<Vec<u64>> {
        let member = match part {
            Number::Known(number) => least_of_class(number as u64).into(),
            Number::Product(..) => part.least(),
            Number::Lower { least, is_odd } => {
                let lone = (0..u64::BITS).map(|twos| 1 << twos).chain([0]);
                let lone =
                    lone.filter(|&number: &i128| number >= least && (number % 2 == 1) == is_odd);
                let values = lone.filter_map(|number| self.values.get(&number));
                return values.chain(&self.of_parity[usize::from(is_odd)]).copied().collect();
            }
            Number::Positive => return None,
        };
        Some(vec![(*self.values.get(&member)?)?])
    }
}
