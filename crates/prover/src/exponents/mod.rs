//! Induction on prime exponents, for formulas that count prime factors.
//!
//! Two numbers are in one class if they have the same power of 2, and their odd primes have the same
//! exponents. The rule is run once for each class below the bound, on primes that are unknown, and
//! only operations whose result is the same throughout the class are allowed. An option is a divisor,
//! whose class is known, or the position less a constant, which may be in any class of its parity.

mod number;
mod run;

use outplay_base::Steps;
use outplay_notation::ir::{Expr, Kind};
use outplay_search::EITHER;

use self::number::{Exponents, Number, PRIMES, least};
use self::run::{Options, Run};
use crate::{Argument, Claim, Counterexample, Formula, Prover, Quantity, Step, Stop, natural};

/// The steps of evaluating one expression, and about how many expressions a divisor takes.
const EXPRESSION_STEPS: Steps = 25;
const PER_DIVISOR: Steps = 6;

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
    let mut run = Run::new(prover, claim, formula, &classes)?;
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
