//! Translating expressions of the notation into sets of tuples, held as decision diagrams.
//!
//! An expression has cases, each a linear form with the set on which it holds. What is not linear,
//! such as a quotient, gets a track of its own, which that set ties to the others. Such a track is
//! always shown to have a value, since an overflow would silently delete moves. Whatever might be a
//! mistake when the rules are run is outside the fragment.

mod builtin;
mod digits;
mod frame;
mod functions;
mod lemmas;
mod loops;
mod operators;
mod options;

use dashu_int::IBig;
use foldhash::HashMap;
use outplay_base::Budget;
use outplay_notation::ir::{Expr, Kind, Operator};
use outplay_notation::{Interpreter, Value, deeper};
use outplay_search::{Convention, Interrupt, Work};

pub(crate) use self::frame::Frame;
pub(crate) use self::loops::{Ghost, Side};
pub(crate) use self::options::{Choice, Term};
use crate::arithmetic::{Layout, Linear, Set, Space, TRACKS, Track, tracks_from};
use crate::{Step, Stop};

/// An operand with no more values than this on either side of 0 is taken value by value.
const FEW: usize = 130;

/// The most cases of one expression.
const MOST_CASES: usize = 1 << 13;

/// The steps of translating one expression, beside those of its diagrams.
const EXPRESSION_STEPS: u64 = 300;

/// Where something holds. The tracks from the number `free` on are not in use there.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    pub(crate) set: Set,
    pub(crate) free: u32,
}

impl Context {
    pub(crate) fn on(self, set: Set) -> Self {
        Self { set, ..self }
    }

    /// A new track.
    fn track(&mut self, layout: Layout) -> Step<Track> {
        if self.free == TRACKS {
            return Err(Stop::Outside("it needs too many unknown numbers at once"));
        }
        self.free += 1;
        Ok(Track { number: self.free - 1, layout })
    }
}

/// What an expression is in one case.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Atom {
    Number(Linear),
    /// A constant that is no number.
    Other(Value),
    /// A number of which only its `product` with the unknown `factor` is known.
    Multiplier {
        factor: Linear,
        product: Linear,
    },
}

impl From<Value> for Atom {
    fn from(value: Value) -> Self {
        if let Value::Int(number) = value {
            Self::Number(Linear::number(number))
        } else {
            Self::Other(value)
        }
    }
}

impl Atom {
    /// The constant that it is, if it is one.
    pub(crate) fn value(&self) -> Option<Value> {
        match self {
            Self::Number(number) => Some(Value::Int(number.constant()?.try_into().ok()?)),
            Self::Other(value) => Some(value.clone()),
            Self::Multiplier { .. } => None,
        }
    }

    pub(crate) fn number(&self) -> Step<&Linear> {
        if let Self::Number(number) = self { Ok(number) } else { Err(NOT_LINEAR) }
    }

    /// The set of its tracks.
    fn tracks(&self) -> u64 {
        let of = |number: &Linear| number.tracks().fold(0, |all, track| all | track.bit());
        match self {
            Self::Number(number) => of(number),
            Self::Other(_) => 0,
            Self::Multiplier { factor, product } => of(factor) | of(product),
        }
    }
}

const NOT_LINEAR: Stop = Stop::Outside(
    "diagrams cannot express one of its operations, such as a product of two variables",
);

/// The cases of something. Together they cover the context that it was translated in.
pub(crate) type Cases<T = Atom> = Vec<(Context, T)>;

/// Makes the sets of expressions and of moves.
pub(crate) struct Translator {
    pub(crate) space: Space,
    convention: Convention,
    budget: Budget,
    /// The lemmas that have stood in for loops.
    pub(crate) lemmas: Vec<&'static str>,
}

impl Translator {
    pub(crate) fn new(space: Space, convention: Convention, budget: &Budget) -> Self {
        Self { space, convention, budget: budget.clone(), lemmas: Vec::new() }
    }

    /// The part of `context` that is in `set`, unless that is empty.
    pub(crate) fn within(&mut self, context: Context, set: Set) -> Step<Option<Context>> {
        let both = self.space.and(context.set, set)?;
        Ok((!both.is_empty()).then(|| context.on(both)))
    }

    /// The parts of `context` that are in `set` and outside it, with 1 and 0.
    fn split(&mut self, context: Context, set: Set) -> Step<Cases<bool>> {
        let sides = [self.space.and(context.set, set)?, self.space.without(context.set, set)?];
        let sides = sides.into_iter().zip([true, false]).filter(|(side, _)| !side.is_empty());
        Ok(sides.map(|(side, holds)| (context.on(side), holds)).collect())
    }

    /// The cases that `next` gives within each of these `cases`.
    fn each<T, U>(
        &mut self,
        cases: Cases<T>,
        mut next: impl FnMut(&mut Self, Context, T) -> Step<Cases<U>>,
    ) -> Step<Cases<U>> {
        let mut all = Vec::new();
        for (context, case) in cases {
            all.extend(next(self, context, case)?);
            if all.len() > MOST_CASES {
                return Err(Stop::Outside("an expression has too many cases"));
            }
        }
        Ok(all)
    }

    /// The cases of `expr`.
    pub(crate) fn atoms(
        &mut self,
        expr: &Expr,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Cases> {
        self.budget.spend(EXPRESSION_STEPS)?;
        if context.set.is_empty() {
            return Ok(Vec::new());
        } else if let Some(values) = frame.constants_of(expr) {
            return Ok(vec![(context, self.interpreted(expr, frame, &values)?)]);
        }
        let cases = deeper(|| self.compound(expr, frame, context))?;
        self.merged(cases, context)
    }

    /// The same `cases` of a `context`, with one for each atom, and no track that is not needed.
    fn merged(&mut self, cases: Cases, context: Context) -> Step<Cases> {
        let (mut merged, mut places) = (Cases::new(), HashMap::<Atom, usize>::default());
        for (case, atom) in cases {
            let needless = tracks_from(context.free) & !tracks_from(case.free) & !atom.tracks();
            let set = if needless == 0 { case.set } else { self.space.hide(needless, case.set)? };
            let place = *places.entry(atom.clone()).or_insert_with(|| {
                let free = context.free.max(u64::BITS - atom.tracks().leading_zeros());
                merged.push((Context { set: Set::EMPTY, free }, atom));
                merged.len() - 1
            });
            self.space.include(&mut merged[place].0.set, set)?;
        }
        merged.retain(|(case, _)| !case.set.is_empty());
        Ok(merged)
    }

    /// The cases of `expr`, which is a number.
    pub(crate) fn numbers(
        &mut self,
        expr: &Expr,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Cases<Linear>> {
        let cases = self.atoms(expr, frame, context)?.into_iter();
        cases.map(|(case, atom)| Ok((case, atom.number()?.clone()))).collect()
    }

    /// The cases of all of `exprs` together.
    fn tuples<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Cases<Vec<Atom>>> {
        exprs.into_iter().try_fold(vec![(context, Vec::new())], |so_far, expr| {
            self.each(so_far, |this, case, atoms| {
                let longer = |(case, atom): (Context, Atom)| (case, [&atoms[..], &[atom]].concat());
                Ok(this.atoms(expr, frame, case)?.into_iter().map(longer).collect())
            })
        })
    }

    /// The part of `context` in which `condition` holds.
    pub(crate) fn holds(
        &mut self,
        condition: &Expr,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Set> {
        let mut holds = Set::EMPTY;
        for (case, number) in self.numbers(condition, frame, context)? {
            let zero = self.space.equal(&number, &Linear::default())?;
            let own = self.space.without(case.set, zero)?;
            let own = self.space.hide(tracks_from(context.free), own)?;
            self.space.include(&mut holds, own)?;
        }
        Ok(holds)
    }

    /// The cases of whether `condition` holds.
    fn truths(
        &mut self,
        condition: &Expr,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Cases<bool>> {
        let holds = self.holds(condition, frame, context)?;
        self.split(context, holds)
    }

    fn interpreted(&mut self, expr: &Expr, frame: &Frame<'_>, values: &[Value]) -> Step<Atom> {
        const MOST_MOVES: u64 = 200_000;
        let work = Work::new(&self.budget);
        work.allow(MOST_MOVES);
        let interpreter = Interpreter::new(frame.rules, &work).without_oracle();
        match interpreter
            .try_evaluate(expr, frame.names, values)
            .and_then(|value| Ok(value.map(Value::opened).transpose()?))
        {
            Ok(Some(value)) => Ok(value.into()),
            Err(Interrupt::Failed(limit)) if !limit.is_mistake() => Err(limit.into()),
            _ => Err(Stop::Outside("the rules may fail at some position")),
        }
    }

    fn compound(&mut self, expr: &Expr, frame: &Frame<'_>, context: Context) -> Step<Cases> {
        let cases = match &expr.kind {
            Kind::Local(slot) => {
                return match &frame.atoms[*slot] {
                    Some(atom) => Ok(vec![(context, atom.clone())]),
                    None => self.atoms(frame.kept(*slot)?, frame, context),
                };
            }
            Kind::Keep(_, value) => return self.atoms(value, frame, context),
            Kind::Let(slot, both) => {
                let values = self.atoms(&both[0], frame, context)?;
                return self.each(values, |this, case, atom| {
                    this.atoms(&both[1], &frame.with(*slot, atom), case)
                });
            }
            Kind::If(three) => {
                let truths = self.truths(&three[0], frame, context)?;
                return self.each(truths, |this, case, holds| {
                    this.atoms(&three[2 - usize::from(holds)], frame, case)
                });
            }
            Kind::Not(inner) => {
                let truths = self.truths(inner, frame, context)?.into_iter();
                return Ok(truths
                    .map(|(case, holds)| (case, Value::from(!holds).into()))
                    .collect());
            }
            Kind::And(both) | Kind::Or(both) => {
                let is_and = matches!(expr.kind, Kind::And(_));
                let truths = self.truths(&both[0], frame, context)?;
                return self.each(truths, |this, case, holds| {
                    let numbers = this.numbers(&both[usize::from(holds == is_and)], frame, case)?;
                    Ok(numbers
                        .into_iter()
                        .map(|(case, number)| (case, Atom::Number(number)))
                        .collect())
                });
            }
            Kind::Call(id, arguments) => {
                let tuples = self.tuples(arguments, frame, context)?;
                return self.each(tuples, |this, case, atoms| {
                    let inner = frame.calling(*id, &atoms)?;
                    this.atoms(inner.body[0], &inner, case)
                });
            }
            _ if let Some(cases) = self.of_list(expr, frame, context)? => return Ok(cases),
            Kind::Negative(_) | Kind::Binary(..) | Kind::Function(..) | Kind::Index(_) => {
                self.tuples(expr.operands(), frame, context)?
            }
            Kind::List(_) | Kind::Slice(_) | Kind::Range { .. } => {
                self.tuples(expr.operands(), frame, context)?
            }
            _ => return Err(Stop::Outside("a list or a game depends on the position")),
        };
        self.each(cases, |this, case, atoms| this.operation(expr, frame, case, &atoms))
    }

    /// The cases of `expr` where its operands are these `atoms`.
    fn operation(
        &mut self,
        expr: &Expr,
        frame: &Frame<'_>,
        context: Context,
        atoms: &[Atom],
    ) -> Step<Cases> {
        let Some(unknown) = atoms.iter().rposition(|atom| atom.value().is_none()) else {
            let mut closed = expr.clone();
            for (operand, atom) in closed.operands_mut().iter_mut().zip(atoms) {
                operand.kind = Kind::Literal(atom.value().expect("all are constants"));
            }
            return Ok(vec![(context, self.interpreted(&closed, frame, &[])?)]);
        };
        if let (Kind::Binary(Operator::Divide | Operator::Remainder, _), [_, base]) =
            (&expr.kind, atoms)
            && frame.recurs
        {
            self.prefer_base(base)?;
        }
        let linear = match &expr.kind {
            Kind::Negative(_) => Some(vec![(context, atoms[0].number()?.times(-1))]),
            Kind::Binary(operator, _) => self.binary(*operator, &atoms[0], &atoms[1], context)?,
            Kind::Function(function, _) => self.function(*function, atoms, context)?,
            _ => None,
        };
        if let Some(cases) = linear {
            return Ok(cases
                .into_iter()
                .map(|(case, number)| (case, Atom::Number(number)))
                .collect());
        }
        let most = match (&expr.kind, &atoms[0]) {
            (Kind::Index(_), Atom::Other(list)) => list.items().map_or(0, |items| items.len()),
            _ => FEW,
        };
        for place in (0..=unknown).rev().filter(|&place| atoms[place].value().is_none()) {
            if let Some(values) = self.one_by_one(atoms[place].number()?, most, context)? {
                return self.each(values, |this, case, value| {
                    let mut atoms = atoms.to_vec();
                    atoms[place] = Atom::Number(Linear::number(value));
                    this.operation(expr, frame, case, &atoms)
                });
            }
        }
        Err(NOT_LINEAR)
    }

    /// A case for each value of `number`, if none is farther from 0 than `most`.
    pub(crate) fn one_by_one(
        &mut self,
        number: &Linear,
        most: usize,
        context: Context,
    ) -> Step<Option<Cases<IBig>>> {
        if let Some(constant) = number.constant() {
            return Ok(Some(vec![(context, constant.clone())]));
        }
        let (most, mut cases, mut rest) = (most.min(MOST_CASES) as i64, Vec::new(), context.set);
        let near = self.space.between(&Linear::number(-most), number, &Linear::number(most))?;
        if !self.space.is_within(rest, near)? {
            return Ok(None);
        }
        for value in (0..=most).chain((-most..0).rev()) {
            let equal = self.space.equal(number, &Linear::number(value))?;
            cases.extend(self.within(context, equal)?.map(|case| (case, value.into())));
            rest = self.space.without(rest, equal)?;
            if rest.is_empty() {
                break;
            }
        }
        Ok(Some(cases))
    }

    /// `context` with the new `track`, which `relation` determines, if it does so everywhere.
    fn defined(&mut self, track: Track, relation: Set, context: Context) -> Step<Option<Context>> {
        let valid = self.space.valid(track)?;
        let relation = self.space.and(relation, valid)?;
        let set = self.space.and(context.set, relation)?;
        Ok((self.space.hide(track.bit(), set)? == context.set).then(|| context.on(set)))
    }

    /// A whole track that is `number`.
    pub(crate) fn stored(
        &mut self,
        number: &Linear,
        mut context: Context,
    ) -> Step<(Context, Track)> {
        if let Some(track) = number.track().filter(|track| track.layout == Layout::WHOLE) {
            return Ok((context, track));
        }
        let track = context.track(Layout::WHOLE)?;
        let equal = self.space.equal(&track.into(), number)?;
        let defined = self.defined(track, equal, context)?;
        Ok((
            defined.ok_or(Stop::Outside("the digits of a negative or huge number are needed"))?,
            track,
        ))
    }
}
