//! Clauses. The variable of a long range is a track, and any other loop is taken turn by turn.

use outplay_notation::ir::{Clause, Expr, Function, Kind, Operator};
use outplay_notation::{Value, deeper};

use super::functions::is_listed;
use super::lemmas::{Condition, Lemma, definitions};
use super::{Atom, Cases, Context, FEW, Frame, NOT_LINEAR, Translator};
use crate::arithmetic::{Layout, Linear, Set, Track, tracks_from};
use crate::{Step, Stop};

/// The most items of a list that is taken turn by turn.
const MOST_ITEMS: usize = 2000;

/// Which choices a loop has where a lemma stands in for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    /// No lemma may.
    Exact,
    /// All of them, and maybe more.
    May,
    /// Only some of them.
    Must,
}

/// A ghost variable: a number that choices depend on, and that is only known to be in a `set`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ghost {
    pub(crate) track: Track,
    pub(crate) set: Set,
}

/// Takes one way to satisfy some clauses.
pub(super) type Visit<'v> =
    &'v mut dyn FnMut(&mut Translator, &Frame<'_>, Context, Option<Ghost>) -> Step<()>;

/// The number that a `condition` asks to be a prime or a power of one, if it does, with its lemma.
fn primality(condition: &Expr) -> Option<(Lemma, &Expr)> {
    match (&condition.kind, condition.operands()) {
        (Kind::Function(Function::IsPrime, _), [number]) => Some((Lemma::Primes, number)),
        (Kind::Binary(Operator::Equal, _), [count, one]) => match (&count.kind, &one.kind) {
            (Kind::Function(Function::DistinctPrimes, number), Kind::Literal(Value::Int(1))) => {
                Some((Lemma::PrimePowers, &number[0]))
            }
            _ => None,
        },
        _ => None,
    }
}

impl Translator {
    /// Visits the ways to satisfy `clauses`.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        frame: &Frame<'_>,
        context: Context,
        side: Side,
        visit: Visit<'_>,
    ) -> Step<()> {
        let (slot, choices) = match clauses.first() {
            _ if context.set.is_empty() => return Ok(()),
            None => return visit(self, frame, context, None),
            Some(Clause::If(condition)) => {
                let holds = self.allowed(condition, frame, context, side)?;
                return deeper(|| {
                    self.clauses(&clauses[1..], frame, context.on(holds), side, visit)
                });
            }
            Some(Clause::Let(slot, value)) => {
                let cases = self.atoms(value, frame, context)?.into_iter();
                (*slot, cases.map(|(case, atom)| (case, (atom, None))).collect())
            }
            Some(Clause::For(slot, over)) => (*slot, self.items(over, frame, context, side)?),
        };
        choices.into_iter().try_for_each(|(case, (atom, ghost))| {
            let side = if ghost.is_some() { Side::Exact } else { side };
            let mut visit =
                |this: &mut Self, frame: &Frame<'_>, case: Context, inner: Option<Ghost>| {
                    visit(this, frame, case, ghost.or(inner))
                };
            deeper(|| self.clauses(&clauses[1..], &frame.with(slot, atom), case, side, &mut visit))
        })
    }

    /// The part of `context` in which a `condition` holds, on one `side` of the lemmas on primes.
    fn allowed(
        &mut self,
        condition: &Expr,
        frame: &Frame<'_>,
        context: Context,
        side: Side,
    ) -> Step<Set> {
        if side == Side::Exact || !condition.walk().any(|inner| primality(inner).is_some()) {
            return self.holds(condition, frame, context);
        }
        let other_side = if side == Side::May { Side::Must } else { Side::May };
        deeper(|| match (&condition.kind, primality(condition)) {
            (Kind::Not(inner), _) => {
                let holds = self.allowed(inner, frame, context, other_side)?;
                self.space.without(context.set, holds)
            }
            (Kind::And(both) | Kind::Or(both), _) => {
                // The second is taken everywhere, so that no mistake in it is overlooked.
                let (first, second) = (
                    self.allowed(&both[0], frame, context, side)?,
                    self.allowed(&both[1], frame, context, side)?,
                );
                if let Kind::And(_) = condition.kind {
                    self.space.and(first, second)
                } else {
                    self.space.or(first, second)
                }
            }
            (_, Some((lemma, number))) if frame.constants_of(number).is_none() => {
                self.note(lemma);
                let (rules, mut holds) = (definitions(), Set::EMPTY);
                let function = lemma.function(if side == Side::May {
                    Condition::May
                } else {
                    Condition::Must
                });
                for (case, number) in self.numbers(number, frame, context)? {
                    let fits = self.space.between(
                        &Linear::default(),
                        &number,
                        &self.space.capacity(Track::whole(0)),
                    )?;
                    self.space.require(
                        case.set,
                        fits,
                        "the factors of a negative or huge number are needed",
                    )?;
                    let inner = Frame::of_call(&rules, function, &[Atom::Number(number)]);
                    let own = self.holds(inner.body[0], &inner, case)?;
                    let own = self.space.hide(tracks_from(context.free), own)?;
                    self.space.include(&mut holds, own)?;
                }
                Ok(holds)
            }
            _ => self.holds(condition, frame, context),
        })
    }

    fn note(&mut self, lemma: Lemma) {
        self.lemmas.extend((!self.lemmas.contains(&lemma.name())).then(|| lemma.name()));
    }

    /// The items of the list or range `over`. The sets of several may overlap.
    fn items(
        &mut self,
        over: &Expr,
        frame: &Frame<'_>,
        context: Context,
        side: Side,
    ) -> Step<Cases<(Atom, Option<Ghost>)>> {
        match &over.kind {
            Kind::Range { bounds, inclusive: true }
                if let Kind::Binary(Operator::Divide, both) = &bounds[1].kind =>
            {
                let tuples = self.tuples([&bounds[0], &both[0], &both[1]], frame, context)?;
                self.each(tuples, |this, case, atoms| match atoms[2].value() {
                    None if atoms[0] == Atom::Number(Linear::number(1)) => {
                        this.by_lemma(Lemma::Multiples, &atoms[1..], case, side)
                    }
                    _ => this.range(bounds, true, frame, case),
                })
            }
            Kind::Range { bounds, inclusive } => self.range(bounds, *inclusive, frame, context),
            Kind::Function(Function::Divisors, number) if frame.constants_of(over).is_none() => {
                let cases = self.atoms(&number[0], frame, context)?;
                self.each(cases, |this, case, atom| {
                    this.by_lemma(Lemma::Divisors, &[atom], case, side)
                })
            }
            _ if is_listed(over) && frame.constants_of(over).is_none() => {
                let lists = self.listed(over, frame, context)?.into_iter();
                let items =
                    lists.flat_map(|(case, items)| items.into_iter().map(move |item| (case, item)));
                let items = self.merged(items.collect(), context)?.into_iter();
                Ok(items.map(|(case, item)| (case, (item, None))).collect())
            }
            _ => {
                let lists = self.atoms(over, frame, context)?;
                self.each(lists, |_, case, list| {
                    let items = list.value().and_then(|list| list.items().ok());
                    let items =
                        items.filter(|items| items.len() <= MOST_ITEMS).ok_or(NOT_LINEAR)?;
                    Ok(items.iter().map(|item| (case, (item.clone().into(), None))).collect())
                })
            }
        }
    }

    fn range(
        &mut self,
        bounds: &[Expr; 2],
        is_inclusive: bool,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Cases<(Atom, Option<Ghost>)>> {
        let tuples = self.tuples(bounds, frame, context)?;
        self.each(tuples, |this, mut case, atoms| {
            let (first, last) =
                (atoms[0].number()?, atoms[1].number()?.plus(i8::from(is_inclusive) - 1));
            if let Some(length) =
                first.constant().zip(last.constant()).map(|(first, last)| last - first + 1)
                && length <= FEW.into()
            {
                let turns = 0..usize::try_from(length).unwrap_or(0);
                return Ok(turns
                    .map(|turn| (case, (Atom::Number(first.plus(turn)), None)))
                    .collect());
            }
            let has_turns = this.space.at_most(first, &last)?;
            case.set = this.space.and(case.set, has_turns)?;
            let (track, natural) = (case.track(Layout::WHOLE)?, this.space.is_natural(first)?);
            let origin = if this.space.is_within(case.set, natural)? {
                Linear::default()
            } else {
                first.clone()
            };
            let fits = this.space.at_most(&(&last - &origin), &this.space.capacity(track))?;
            this.space.require(case.set, fits, "a range is huge")?;
            let item = &origin + &track.into();
            let inside = this.space.between(first, &item, &last)?;
            Ok(Vec::from_iter(
                this.within(case, inside)?.map(|case| (case, (Atom::Number(item), None))),
            ))
        })
    }

    /// The choices that `lemma` gives on one `side`, for its `operands`.
    fn by_lemma(
        &mut self,
        lemma: Lemma,
        operands: &[Atom],
        mut context: Context,
        side: Side,
    ) -> Step<Cases<(Atom, Option<Ghost>)>> {
        if side == Side::Exact {
            return Err(Stop::Outside("a loop over divisors or multiples stands within another"));
        }
        self.note(lemma);
        let whole = operands[0].number()?;
        let (ghost, choice) = (context.track(Layout::WHOLE)?, context.track(Layout::WHOLE)?);
        let fits = self.space.between(&Linear::default(), whole, &self.space.capacity(choice))?;
        self.space.require(
            context.set,
            fits,
            "the divisors or multiples of a negative or huge number are needed",
        )?;
        let positive =
            self.space.less(&Linear::default(), operands[operands.len() - 1].number()?)?;
        if lemma == Lemma::Divisors {
            context.set = self.space.and(context.set, positive)?;
        }
        self.space.require(context.set, positive, "the rules may fail at some position")?;
        let rules = definitions();
        let arguments =
            [&[choice, ghost].map(|track| Atom::Number(track.into())), operands].concat();
        let mut obeying = |condition: Condition, track: Track, set: Set| {
            let (frame, valid) = (
                Frame::of_call(&rules, lemma.function(condition), &arguments),
                self.space.valid(track)?,
            );
            let set = self.space.and(set, valid)?;
            self.holds(frame.body[0], &frame, context.on(set))
        };
        let ghost = match side {
            Side::Must => {
                Some(Ghost { track: ghost, set: obeying(Condition::Ghost, ghost, context.set)? })
            }
            _ => None,
        };
        let set = match ghost {
            Some(ghost) => obeying(Condition::Must, choice, ghost.set)?,
            None => obeying(Condition::May, choice, context.set)?,
        };
        let atom = match lemma {
            Lemma::Multiples => Atom::Multiplier {
                factor: operands[1].number()?.clone(),
                product: whole - &choice.into(),
            },
            _ => Atom::Number(choice.into()),
        };
        Ok(vec![(context.on(set), (atom, ghost))])
    }
}
