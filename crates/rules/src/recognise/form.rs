//! From which heap on a rule's moves keep one pattern.
//!
//! Call the heap `n`. Loops that do not depend on it are run out, and at most one that does may be
//! open at a time: call its variable `a`. Every number that depends on them must be made with `+`,
//! `-`, whole multiples, halving, `min`, `max` and `if`. It is then piecewise linear in `n` and
//! `a`, give or take a constant. If every comparison is between `n` and a constant, or says how far
//! `a` is from 0, `n/2` or `n`, and every heap that is left is a constant or near `n`, `a` or
//! `n - a`, then once those three places are far apart, a larger `n` only stretches the uniform
//! parts between them.

use outplay_base::Budget;
use outplay_search::Work;

use super::Family;
use outplay_notation::Interpreter;
use outplay_notation::Rules;
use outplay_notation::Value;
use outplay_notation::ir::{Body, Clause, Definition, Expr, Function, Id, Kind, Operator, Slot};

/// The most steps that the examination may take, and the largest threshold.
const MAX_STEPS: u64 = 200_000;
const MAX_THRESHOLD: i128 = 1_000_000;

/// Twice the coefficients of `n` and `a`, so that halves are whole.
type Slope = [i32; 2];

const FLAT: Slope = [0, 0];
const N: Slope = [2, 0];
const A: Slope = [0, 2];

/// A number that is within `reach` of a linear form with one of these `slopes`.
#[derive(Clone)]
struct Linear {
    slopes: Vec<Slope>,
    reach: i128,
    /// A constant that it never passes.
    at_most: Option<i128>,
}

#[derive(Clone)]
enum Number {
    Fixed(Value),
    Varying(Linear),
}

impl Linear {
    fn new(slopes: impl IntoIterator<Item = Slope>, reach: i128) -> Option<Self> {
        let mut slopes = Vec::from_iter(slopes);
        slopes.sort_unstable();
        slopes.dedup();
        let small = slopes.iter().flatten().all(|slope| slope.abs() <= 8) && reach <= MAX_THRESHOLD;
        small.then_some(Self { slopes, reach, at_most: None })
    }

    fn plus(&self, other: &Self, sign: i32) -> Option<Self> {
        let sums = self
            .slopes
            .iter()
            .flat_map(|a| other.slopes.iter().map(move |b| [0, 1].map(|i| a[i] + sign * b[i])));
        Self::new(sums, self.reach + other.reach)
    }

    fn either(&self, other: &Self) -> Option<Self> {
        Self::new([&self.slopes[..], &other.slopes].concat(), self.reach.max(other.reach))
    }
}

/// Whether the rule has nothing in it that rules out a take-and-break game.
fn may_be_a_heap(id: Id, definition: &Definition) -> bool {
    let Body::Rule(sides) = &definition.body else { return false };
    let mut options = Vec::from_iter(sides.iter().flatten().map(|group| &group.item));
    while let Some(option) = options.pop() {
        match &option.kind {
            Kind::Sum(terms) => options.extend(terms),
            Kind::If(three) => options.extend(&three[1..]),
            Kind::Rule(callee, _) if *callee == id => {}
            _ => return false,
        }
    }
    sides.len() == 1
}

/// A heap up to which `family` must agree with a take-and-break rule to agree with it for ever.
pub(crate) fn threshold(rules: &Rules, family: &Family, budget: &Budget) -> Option<u64> {
    let definition = &rules.definitions[family.rule];
    let Body::Rule(sides) = &definition.body else { return None };
    // A heap that may be negative never runs out.
    (may_be_a_heap(family.rule, definition) && !definition.signed[family.axis]).then_some(())?;
    let work = Work::new(budget);
    work.allow(MAX_STEPS);
    let mut frame = family.arguments.clone();
    frame.resize(definition.slots.len(), Value::Int(0));
    let mut varying = vec![None; frame.len()];
    varying[family.axis] = Linear::new([N], 0);
    let mut form = Form {
        rules,
        family,
        work: &work,
        frame,
        varying,
        reach: 0,
        in_loop: false,
        only_takes: true,
    };
    sides[0].iter().try_for_each(|group| form.clauses(&group.clauses, &group.item))?;
    // A comparison can tell places apart up to three reaches from 0, n/2 and n on either side.
    let threshold = if form.only_takes { 2 * form.reach + 8 } else { 16 * (form.reach + 2) };
    (threshold <= MAX_THRESHOLD).then_some(threshold as u64)
}

struct Form<'a> {
    rules: &'a Rules,
    family: &'a Family,
    work: &'a Work,
    /// The value of each slot, unless it is `varying`.
    frame: Vec<Value>,
    varying: Vec<Option<Linear>>,
    /// The greatest constant in a comparison or a heap that is left.
    reach: i128,
    in_loop: bool,
    /// Whether there is neither `a` nor a half.
    only_takes: bool,
}

impl Form<'_> {
    fn bind(&mut self, slot: Slot, number: Number) {
        match number {
            Number::Fixed(value) => (self.frame[slot], self.varying[slot]) = (value, None),
            Number::Varying(linear) => self.varying[slot] = Some(linear),
        }
    }

    fn clauses(&mut self, clauses: &[Clause], option: &Expr) -> Option<()> {
        self.work.spend(1).ok()?;
        let Some((clause, rest)) = clauses.split_first() else { return self.option(option) };
        let (slot, values) = match clause {
            Clause::If(condition) => match self.number(condition)? {
                Number::Fixed(Value::Int(0)) => return Some(()),
                holds => return self.condition(holds).and_then(|()| self.clauses(rest, option)),
            },
            Clause::Let(slot, value) => (*slot, vec![self.number(value)?]),
            Clause::For(slot, over) => (*slot, self.over(over)?),
        };
        let outer = self.in_loop;
        self.in_loop |= matches!((clause, &values[..]), (Clause::For(..), [Number::Varying(_)]));
        for value in values {
            self.bind(slot, value);
            self.clauses(rest, option)?;
        }
        self.in_loop = outer;
        Some(())
    }

    /// The values that a loop takes, or `a`.
    fn over(&mut self, over: &Expr) -> Option<Vec<Number>> {
        let Some(Kind::Range { bounds, .. }) = self.varies(over).then_some(&over.kind) else {
            let Number::Fixed(list) = self.number(over)? else { return None };
            return Some(list.items().ok()?.iter().cloned().map(Number::Fixed).collect());
        };
        let (first, last) = (self.number(&bounds[0])?, self.linear(&bounds[1])?);
        if let (Number::Fixed(Value::Int(first)), Some(most)) = (&first, last.at_most) {
            self.compare(&last, &Linear::new([FLAT], first.checked_abs()?.max(most.abs()) + 1)?)?;
            return Some((*first..=most).map(|k| Number::Fixed(Value::Int(k))).collect());
        }
        let a = Linear::new([A], 0).filter(|_| !self.in_loop)?;
        self.only_takes = false;
        // The loop's ends are among the places that comparisons may look at, or before 0.
        let ends = linear(first)?.either(&last)?;
        self.compare(&a, &ends).map(|()| vec![Number::Varying(a)])
    }

    fn option(&mut self, option: &Expr) -> Option<()> {
        match &option.kind {
            Kind::Sum(terms) => terms.iter().try_for_each(|term| self.option(term)),
            Kind::If(three) => {
                let holds = self.number(&three[0])?;
                self.condition(holds)?;
                three[1..].iter().try_for_each(|branch| self.option(branch))
            }
            Kind::Rule(_, arguments) => arguments.iter().enumerate().try_for_each(|(i, argument)| {
                if i != self.family.axis {
                    return matches!(self.number(argument)?, Number::Fixed(value) if value == self.family.arguments[i]).then_some(());
                }
                let heap = self.linear(argument)?;
                self.reach = self.reach.max(heap.reach);
                heap.slopes.iter().all(|slope| [FLAT, N, A, [2, -2]].contains(slope)).then_some(())
            }),
            _ => None,
        }
    }

    fn varies(&self, expr: &Expr) -> bool {
        expr.walk()
            .any(|inner| matches!(inner.kind, Kind::Local(slot) if self.varying[slot].is_some()))
    }

    /// Notes that `a` and `b` are compared, if that is a comparison of the allowed kind.
    fn compare(&mut self, a: &Linear, b: &Linear) -> Option<()> {
        let difference = a.plus(b, -1)?;
        self.reach = self.reach.max(difference.reach);
        difference
            .slopes
            .iter()
            .all(|&[n, a]| n == 0 || a == 0 || a == -n || a == -2 * n)
            .then_some(())
    }

    /// Notes that `number` is compared with 0.
    fn condition(&mut self, number: Number) -> Option<()> {
        self.compare(&linear(number)?, &Linear::new([FLAT], 0)?)
    }

    fn linear(&mut self, expr: &Expr) -> Option<Linear> {
        linear(self.number(expr)?)
    }

    fn number(&mut self, expr: &Expr) -> Option<Number> {
        let keeps =
            || expr.walk().any(|inner| matches!(inner.kind, Kind::Keep(..) | Kind::Let(..)));
        if !self.varies(expr) && !keeps() {
            let slots = &self.rules.definitions[self.family.rule].slots;
            return Interpreter::new(self.rules, self.work)
                .evaluate(expr, slots, &self.frame)
                .map(Number::Fixed);
        }
        let truth = Linear::new([FLAT], 1);
        let linear = match &expr.kind {
            Kind::Local(slot) => self.varying[*slot].clone(),
            Kind::Keep(slot, value) => {
                return self.number(value).inspect(|number| self.bind(*slot, number.clone()));
            }
            Kind::Negative(inner) => Linear::new([FLAT], 0)?.plus(&self.linear(inner)?, -1),
            Kind::Not(inner) => {
                self.number(inner).and_then(|inner| self.condition(inner)).and(truth)
            }
            Kind::And(both) | Kind::Or(both) => self.choice(&both[0], [&both[0], &both[1]]),
            Kind::If(three) => self.choice(&three[0], [&three[1], &three[2]]),
            Kind::Binary(operator, both) => self.binary(*operator, both),
            Kind::Function(function @ (Function::Min | Function::Max), arguments)
                if arguments.len() == 2 =>
            {
                let [x, y] = [self.number(&arguments[0])?, self.number(&arguments[1])?];
                let fixed = |number: &Number| {
                    if let Number::Fixed(Value::Int(value)) = number { Some(*value) } else { None }
                };
                let at_most = fixed(&x).or(fixed(&y)).filter(|_| *function == Function::Min);
                let (x, y) = (linear(x)?, linear(y)?);
                self.compare(&x, &y)?;
                Some(Linear { at_most, ..x.either(&y)? })
            }
            _ => None,
        };
        linear.map(Number::Varying)
    }

    fn choice(&mut self, condition: &Expr, [x, y]: [&Expr; 2]) -> Option<Linear> {
        let holds = self.number(condition)?;
        self.condition(holds.clone())?;
        let x = if std::ptr::eq(x, condition) { linear(holds)? } else { self.linear(x)? };
        x.either(&self.linear(y)?)
    }

    fn binary(&mut self, operator: Operator, [left, right]: &[Expr; 2]) -> Option<Linear> {
        let (x, y) = (self.number(left)?, self.number(right)?);
        match (operator, x, y) {
            (Operator::Add, x, y) => linear(x)?.plus(&linear(y)?, 1),
            (Operator::Subtract, x, y) => linear(x)?.plus(&linear(y)?, -1),
            (Operator::Multiply, Number::Fixed(Value::Int(factor @ -4..=4)), x)
            | (Operator::Multiply, x, Number::Fixed(Value::Int(factor @ -4..=4))) => {
                let x = linear(x)?;
                Linear::new(
                    x.slopes.iter().map(|slope| slope.map(|part| part * factor as i32)),
                    x.reach * factor.abs(),
                )
            }
            (Operator::Divide, x, Number::Fixed(Value::Int(2))) => {
                let x =
                    linear(x).filter(|x| x.slopes.iter().flatten().all(|part| part % 2 == 0))?;
                self.only_takes = false;
                Linear::new(
                    x.slopes.iter().map(|slope| slope.map(|part| part / 2)),
                    x.reach / 2 + 1,
                )
            }
            (Operator::In, x, Number::Fixed(Value::List(items))) => {
                let x = linear(x)?;
                items
                    .iter()
                    .try_for_each(|item| self.compare(&x, &linear(Number::Fixed(item.clone()))?))?;
                Linear::new([FLAT], 1)
            }
            (_, x, y) if operator.is_comparison() => {
                self.compare(&linear(x)?, &linear(y)?).and(Linear::new([FLAT], 1))
            }
            _ => None,
        }
    }
}

fn linear(number: Number) -> Option<Linear> {
    match number {
        Number::Varying(linear) => Some(linear),
        Number::Fixed(value) => Linear::new([FLAT], value.int().ok()?.checked_abs()?),
    }
}
