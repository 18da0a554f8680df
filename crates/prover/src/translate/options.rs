//! The options of a call of a rule.

use outplay_notation::ir::{Expr, Id, Kind, Operator};
use outplay_notation::{Rules, Value, deeper};
use outplay_search::{Fate, Player};

use super::{Atom, Cases, Context, FEW, Frame, Ghost, MOST_CASES, NOT_LINEAR, Side, Translator};
use crate::arithmetic::Linear;
use crate::{Step, Stop};

/// One part of a position.
#[derive(Clone)]
pub(crate) enum Term {
    Call(Id, Vec<Atom>),
    /// A game that has this Grundy value.
    Nimber(Linear),
    /// One in which the mover has this fate, if it is played alone.
    Solved(Fate),
    Ending(Fate),
}

/// A set of moves whose options have one form.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) context: Context,
    pub(crate) terms: Vec<Term>,
    pub(crate) ghost: Option<Ghost>,
}

impl Translator {
    /// The moves of `player` in a call of the rule `id`.
    pub(crate) fn choices(
        &mut self,
        rules: &Rules,
        (id, arguments): (Id, &[Atom]),
        player: Player,
        context: Context,
        side: Side,
    ) -> Step<Vec<Choice>> {
        let (frame, mut choices) = (Frame::of_call(rules, id, arguments), Vec::new());
        for group in rules.definitions[id].groups(player) {
            self.clauses(
                &group.clauses,
                &frame,
                context,
                side,
                &mut |this, frame, case, ghost| {
                    let games = this.games(&group.item, frame, case)?.into_iter();
                    choices.extend(games.map(|(context, terms)| Choice { context, terms, ghost }));
                    if choices.len() > MOST_CASES {
                        Err(Stop::Outside("the moves have too many cases"))
                    } else {
                        Ok(())
                    }
                },
            )?;
        }
        Ok(choices)
    }

    /// The cases of the game `expr`, but for those in which it is no move.
    pub(crate) fn games(
        &mut self,
        expr: &Expr,
        frame: &Frame<'_>,
        context: Context,
    ) -> Step<Cases<Vec<Term>>> {
        deeper(|| match &expr.kind {
            Kind::Rule(id, arguments) => {
                let tuples = self.tuples(arguments, frame, context)?;
                self.each(tuples, |this, case, atoms| {
                    let signed = &frame.rules.definitions[*id].signed;
                    let unsigned = atoms.iter().zip(signed).filter(|(_, is_signed)| !**is_signed);
                    let legal = this.where_natural(unsigned.map(|(atom, _)| atom), case)?;
                    Ok(Vec::from_iter(legal.map(|case| (case, vec![Term::Call(*id, atoms)]))))
                })
            }
            Kind::Nimber(_) | Kind::Builtin(_) => {
                let tuples = self.tuples(expr.operands(), frame, context)?;
                self.each(tuples, |this, case, atoms| {
                    match (this.where_natural(atoms.iter(), case)?, &expr.kind) {
                        (None, _) => Ok(Vec::new()),
                        (Some(case), Kind::Builtin(call)) => this.builtin(call, &atoms, case),
                        (Some(case), _) => {
                            Ok(vec![(case, vec![Term::Nimber(atoms[0].number()?.clone())])])
                        }
                    }
                })
            }
            Kind::Ending(fate) => Ok(vec![(context, vec![Term::Ending(*fate)])]),
            Kind::Sum(terms) => {
                terms.iter().try_fold(vec![(context, Vec::new())], |so_far, term| {
                    self.each(so_far, |this, case, before| {
                        let longer = |(case, terms): (Context, Vec<Term>)| {
                            (case, [&before[..], &terms].concat())
                        };
                        Ok(this.games(term, frame, case)?.into_iter().map(longer).collect())
                    })
                })
            }
            Kind::Binary(Operator::Multiply, both) => {
                let counts = self.numbers(&both[0], frame, context)?;
                let counts = self.each(counts, |this, case, count| {
                    this.one_by_one(&count, FEW, case)?.ok_or(NOT_LINEAR)
                })?;
                self.each(counts, |this, case, count| {
                    let count = usize::try_from(count)
                        .ok()
                        .filter(|&count| count <= FEW)
                        .ok_or(NOT_LINEAR)?;
                    let copies =
                        |(case, terms): (Context, Vec<Term>)| (case, vec![terms; count].concat());
                    Ok(this.games(&both[1], frame, case)?.into_iter().map(copies).collect())
                })
            }
            Kind::If(three) => {
                let truths = self.truths(&three[0], frame, context)?;
                self.each(truths, |this, case, holds| {
                    this.games(&three[2 - usize::from(holds)], frame, case)
                })
            }
            Kind::Let(slot, both) => {
                let values = self.atoms(&both[0], frame, context)?;
                self.each(values, |this, case, atom| {
                    this.games(&both[1], &frame.with(*slot, atom), case)
                })
            }
            Kind::Call(id, arguments) => {
                let tuples = self.tuples(arguments, frame, context)?;
                self.each(tuples, |this, case, atoms| {
                    let inner = frame.calling(*id, &atoms)?;
                    let mut cases = this.games(inner.body[0], &inner, case)?;
                    // Only the interpreter writes an ending as the call that gave it.
                    for term in cases.iter_mut().flat_map(|(_, terms)| terms) {
                        if let Term::Ending(fate) = *term {
                            *term = Term::Solved(fate);
                        }
                    }
                    Ok(cases)
                })
            }
            Kind::AsGame { value, .. } => self.games(value, frame, context),
            Kind::Literal(Value::Int(0)) => Ok(vec![(context, Vec::new())]),
            _ => Err(Stop::Outside("an option is no sum of calls and Nim heaps")),
        })
    }

    /// The part of `context` in which none of the `atoms` is a negative number.
    fn where_natural<'a>(
        &mut self,
        atoms: impl Iterator<Item = &'a Atom>,
        mut context: Context,
    ) -> Step<Option<Context>> {
        for atom in atoms.filter(|atom| !matches!(atom, Atom::Other(_))) {
            let natural = self.space.is_natural(atom.number()?)?;
            context.set = self.space.and(context.set, natural)?;
        }
        Ok((!context.set.is_empty()).then_some(context))
    }
}
