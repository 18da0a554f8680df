//! Induction on prime exponents, for formulas that count prime factors.
//!
//! Two numbers are in one class if they have the same power of 2, and their odd primes have the same
//! exponents. The rule is run once for each class below the bound, on primes that are unknown, and
//! only operations whose result is the same throughout the class are allowed. An option is a divisor,
//! whose class is known, or the position less a constant, which may be in any class of its parity.

mod number;

use std::cmp::Ordering;
use std::collections::BTreeSet;

use foldhash::HashMap;
use outplay_base::{Meter, Steps};
use outplay_notation::ir::{Clause, Expr, Function, Kind};
use outplay_notation::{Value, deeper};
use outplay_search::{Convention, EITHER};

use self::number::{Exponents, Number, PRIMES, least};
use crate::{
    Argument, Claim, Counterexample, Formula, MAX_VARIABLES, Prover, Quantity, Step, Stop, natural,
};

/// The steps of evaluating one expression, and about how many expressions a divisor takes.
const EXPRESSION_STEPS: Steps = 25;
const PER_DIVISOR: Steps = 6;

/// How deep plain functions may call each other, and the most turns of a range.
const MOST_CALLS: usize = 80;
const MOST_TURNS: i128 = 200;

const UNEVEN: Stop =
    Stop::Outside("the rules or the formula depend on more than the exponents of the primes");

/// Whether `claim` is one for this method.
pub(crate) fn suits(claim: &Claim) -> bool {
    let factorises =
        |expr: &Expr| matches!(expr.kind, Kind::Function(function, _) if function.factorises());
    matches!(&claim.formula, Formula::Expression(expr) if expr.walk().any(factorises))
}

/// The least number below 2 to the power `bits` at which `claim` fails, if there is one.
pub(crate) fn first_failure(
    prover: &Prover,
    claim: &Claim,
    bits: u32,
) -> Step<Option<Counterexample>> {
    let ([(id, arguments)], [None], Formula::Expression(formula)) =
        (&claim.template.calls[..], &claim.fixed[..], &claim.formula)
    else {
        return Err(UNEVEN);
    };
    let (rule, classes) = (&prover.rules.definitions[*id], classes(prover, bits)?);
    let is_exact = |(point, _): &(Vec<u64>, u64)| point[0] == 0 || point[0].is_power_of_two();
    if prover.quantity == Quantity::Outcome
        || rule.facts.partizan
        || rule.signed.contains(&true)
        || !claim.exceptions.iter().all(is_exact)
    {
        return Err(UNEVEN);
    }
    let meter = prover.budget.meter("classes", EXPRESSION_STEPS);
    let (values, of_parity) = Default::default();
    let mut run =
        Run { prover, claim, meter, depth: 0, values, of_parity, position: Number::Known(0) };
    for &class in &classes {
        let value = run.claimed(formula, class)?;
        run.values.insert(class.least(), value);
        if let Number::Product(exponents, _) = class {
            run.of_parity[usize::from(exponents[0] == 0)].insert(value);
        }
    }
    for &class in &classes {
        let Some(claimed) = run.values[&class.least()] else { continue };
        let number = |argument: &Argument| match argument {
            Argument::Fixed(value) => {
                natural(value).map(|number| Number::Known(number.into())).ok_or(UNEVEN)
            }
            Argument::Free(_) => Ok(class),
        };
        let mut slots: Vec<Number> = arguments.iter().map(number).collect::<Step<_>>()?;
        slots.resize(rule.slots.len(), Number::Known(0));
        let mut options = Options::default();
        run.position = class;
        for group in rule.groups(EITHER) {
            run.clauses(&group.clauses, &group.item, &mut slots, &mut options)?;
        }
        let Some(value) = options.value(prover) else { return Err(UNEVEN) };
        if value != claimed {
            return Ok(Some(Counterexample {
                claim: 0,
                point: vec![class.least() as u64],
                values: vec![value],
            }));
        }
    }
    Ok(None)
}

/// 0 and the classes that have a member below 2 to the power `bits`, by their least members.
fn classes(prover: &Prover, bits: u32) -> Step<Vec<Number>> {
    let (mut all, mut divisors) = (vec![Number::Known(0)], 0);
    let mut pending = Vec::from_iter(
        (0..bits as u8)
            .map(|twos| (std::array::from_fn(|place| if place == 0 { twos } else { 0 }), 1)),
    );
    while let Some((exponents, next)) = pending.pop() {
        let (mut longer, mut member): (Exponents, u128) = (exponents, least(exponents).into());
        all.push(exponents.into());
        divisors += exponents.iter().map(|&exponent| u64::from(exponent) + 1).product::<u64>();
        prover.budget.foresee(divisors * PER_DIVISOR * EXPRESSION_STEPS)?;
        while next < PRIMES.len() && (next == 1 || longer[next] < exponents[next - 1]) {
            member *= u128::from(PRIMES[next]);
            if member >> bits > 0 {
                break;
            }
            longer[next] += 1;
            pending.push((longer, next + 1));
        }
    }
    all.sort_by_cached_key(|class| class.least());
    Ok(all)
}

/// The values of the options of a class.
#[derive(Default)]
struct Options {
    /// Those that each member has, and those that some may have.
    sure: BTreeSet<u64>,
    possible: BTreeSet<u64>,
    surely_moves: bool,
}

impl Options {
    /// The value of all members, if they have one.
    fn value(&self, prover: &Prover) -> Option<u64> {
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
struct Run<'a> {
    prover: &'a Prover,
    claim: &'a Claim,
    meter: Meter,
    depth: usize,
    /// What is claimed of each class, by its least member.
    values: HashMap<i128, Option<u64>>,
    /// All that is claimed of the even classes that have an odd prime, and of the odd ones.
    of_parity: [BTreeSet<Option<u64>>; 2],
    position: Number,
}

impl Run<'_> {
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
    fn clauses(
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
            Number::Known(number) => number::least_of_class(number as u64).into(),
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
