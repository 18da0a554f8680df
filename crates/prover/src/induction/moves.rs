//! The moves of a family, each with the claims that its option falls under.

use outplay_base::Error;
use outplay_notation::{Nested, Node, Value};
use outplay_search::{Convention, Fate, Player};

use super::families::calls;
use super::{Attempt, FIRST_FREE, Method, Proof};
use crate::arithmetic::{Linear, Set};
use crate::translate::{Atom, Cases, Choice, Context, Ghost, Side, Term};
use crate::{Quantity, Step, Stop};

/// A part of an option that has a value of its own.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Part {
    /// The position of a family where its variables are these numbers.
    At(usize, Vec<Linear>),
    /// A game of this value.
    Known(Linear),
}

/// A set of moves whose options have one form.
#[derive(Clone)]
pub(super) struct Moves {
    pub(super) player: Player,
    pub(super) context: Context,
    pub(super) ghost: Option<Ghost>,
    /// The place of the call that is moved in, and what that becomes.
    place: usize,
    terms: Vec<Term>,
    /// The whole option. There is at least one part, and only one unless Grundy values are claimed.
    pub(super) parts: Vec<Part>,
}

/// One move: the place of the call that is moved in, and what that becomes.
pub type Move = (usize, Vec<Node>);

impl Attempt {
    /// The moves of all positions of a family, on one `side` of the lemmas.
    pub(super) fn moves_of_all(&mut self, index: usize, side: Side) -> Step<Vec<Moves>> {
        let (position, domain) =
            (self.families[index].position.clone(), self.families[index].domain);
        self.moves(index, &position, domain, side)
    }

    /// The moves of one `point`, which its claim speaks of.
    pub(super) fn moves_at(&mut self, index: usize, point: &[u64], side: Side) -> Step<Vec<Moves>> {
        self.moves(
            index,
            &Vec::from_iter(point.iter().copied().map(Linear::number)),
            Set::ALL,
            side,
        )
    }

    fn moves(
        &mut self,
        index: usize,
        position: &[Linear],
        set: Set,
        side: Side,
    ) -> Step<Vec<Moves>> {
        if self.claims[index].is_given {
            return Ok(Vec::new());
        }
        let (calls, rules) =
            (calls(&self.claims[index].template, position), self.prover.rules.clone());
        let (context, mut all) = (Context { set, free: FIRST_FREE }, Vec::new());
        for (place, (id, atoms)) in calls.iter().enumerate() {
            if rules.definitions[*id].facts.partizan && self.prover.quantity != Quantity::Outcome {
                return Err(Stop::Inexpressible("the game is partizan"));
            } else if rules.definitions[*id].facts.has_endings && calls.len() > 1 {
                return Err(Stop::Inexpressible("a game with endings is added to another"));
            }
            for &player in self.players() {
                for Choice { context, terms, ghost } in self
                    .translator
                    .choices(&rules, (*id, atoms), player, context, side)
                    .map_err(Stop::of_rules)?
                {
                    let mut whole = Vec::from_iter(
                        calls.iter().map(|(id, atoms)| Term::Call(*id, atoms.clone())),
                    );
                    whole.splice(place..=place, terms.iter().cloned());
                    let moves = |(context, parts)| Moves {
                        player,
                        context,
                        ghost,
                        place,
                        terms: terms.clone(),
                        parts,
                    };
                    all.extend(self.parts(&whole, calls.len(), context)?.into_iter().map(moves));
                }
            }
        }
        Ok(all)
    }

    /// The cases of the parts of the `option` of a position of so many `calls`.
    pub(super) fn parts(
        &mut self,
        option: &[Term],
        calls: usize,
        context: Context,
    ) -> Step<Cases<Vec<Part>>> {
        let won = if self.prover.quantity == Quantity::Outcome { 3 } else { 1 };
        let known = |value: u8| Ok(vec![(context, vec![Part::Known(Linear::number(value))])]);
        let is_plain =
            self.prover.quantity == Quantity::Win && self.prover.convention == Convention::Normal;
        match option {
            [] => known(if self.prover.convention == Convention::Normal { 0 } else { won }),
            _ if self.prover.quantity == Quantity::Grundy => {
                option.iter().try_fold(vec![(context, Vec::new())], |so_far, term| {
                    let mut all = Vec::new();
                    for (case, before) in so_far {
                        let cases = match term {
                            Term::Nimber(size) => vec![(case, Part::Known(size.clone()))],
                            _ => self.located(std::slice::from_ref(term), case)?,
                        };
                        all.extend(
                            cases
                                .into_iter()
                                .map(|(case, part)| (case, [&before[..], &[part]].concat())),
                        );
                    }
                    Ok(all)
                })
            }
            [Term::Nimber(value)] if is_plain => {
                Ok(vec![(context, vec![Part::Known(value.clone())])])
            }
            [Term::Ending(Fate::Draw) | Term::Solved(Fate::Draw)] => {
                Err(Stop::Inexpressible("the game may be drawn"))
            }
            [Term::Ending(fate) | Term::Solved(fate)] => {
                known(if *fate == Fate::Win { won } else { 0 })
            }
            _ if option.len() > calls => {
                Err(Stop::Inexpressible("an option is a sum, and outcomes do not add"))
            }
            _ => Ok(self
                .located(option, context)?
                .into_iter()
                .map(|(case, part)| (case, vec![part]))
                .collect()),
        }
    }

    /// At most so many moves of `player` from a `point` of the first claim to one of the values
    /// `targets`, and whether those are all.
    fn moves_to(
        &mut self,
        point: &[u64],
        player: Player,
        targets: &[u64],
        most: usize,
    ) -> Step<(Vec<Move>, bool)> {
        let ([_, option, _], mut found) = (self.value_tracks(), Vec::new());
        let mut is_wanted = Set::EMPTY;
        for &target in targets {
            let equal = match self.prover.quantity {
                Quantity::Win if target > 0 => self.wins(option, player)?,
                _ => self.space().equal(&option.into(), &Linear::number(target))?,
            };
            self.space().include(&mut is_wanted, equal)?;
        }
        for moves in
            self.moves_at(0, point, Side::Exact)?.iter().filter(|moves| moves.player == player)
        {
            let valued = self.valued(&moves.parts, moves.context.set)?;
            let mut rest = self.space().exists(option.bit(), valued, is_wanted)?;
            while let Some(choice) = self.space().first(rest) {
                if found.len() == most {
                    return Ok((found, false));
                }
                let (space, mut same) = (&mut self.translator.space, Set::ALL);
                let mut value = |atom: &Atom| {
                    let Atom::Number(number) = atom else { return atom.value().ok_or(UNWRITTEN) };
                    let value = space.value(number, &choice);
                    let equal = space.equal(number, &Linear::number(value.clone()))?;
                    same = space.and(same, equal)?;
                    value.try_into().map(Value::Int).map_err(|_| UNWRITTEN)
                };
                let node = |term: &Term| match term {
                    Term::Call(id, atoms) => {
                        let values: Vec<Value> =
                            atoms.iter().map(&mut value).collect::<Step<_>>()?;
                        Ok(Node::Call(*id, Nested::new(values)?))
                    }
                    Term::Ending(fate) => Ok(Node::Ending(*fate, None)),
                    Term::Nimber(_) | Term::Solved(_) => Err(UNWRITTEN),
                };
                let made = (moves.place, moves.terms.iter().map(node).collect::<Step<_>>()?);
                rest = space.without(rest, same)?;
                found.extend((!found.contains(&made)).then_some(made));
            }
        }
        Ok((found, true))
    }
}

const UNWRITTEN: Stop = Stop::Outside("an option cannot be written");

impl Proof {
    /// At most so many moves of `player` from a `point` of the first claim to one of the values
    /// `targets`, and whether those are all. There is no answer if the diagrams do not tell.
    pub fn moves(
        &mut self,
        point: &[u64],
        player: Player,
        targets: &[u64],
        most: usize,
    ) -> Result<Option<(Vec<Move>, bool)>, Error> {
        match (self.method == Method::Induction)
            .then(|| self.attempt.moves_to(point, player, targets, most))
        {
            Some(Err(Stop::Limit(limit))) => Err(limit),
            found => Ok(found.and_then(Result::ok)),
        }
    }
}
