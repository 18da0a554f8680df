//! Formulas as relations between arguments and values, and the values of options.

use outplay_notation::ir::Expr;
use outplay_search::Player;

use super::families::{Family, frame};
use super::moves::{Moves, Part};
use super::{ARGUMENTS, Attempt, FIRST_FREE, POSITION};
use crate::arithmetic::{Layout, Linear, Set, Track, tracks_from};
use crate::translate::{Cases, Context, Frame};
use crate::{Branch, Formula, MAX_VARIABLES, Quantity, Step, Stop};

/// The most times that a recurrence refers to a smaller position, one after the other.
const MOST_ROUNDS: usize = 600;

impl Attempt {
    /// The cases of an `expr` of a claim, where its variables are these `numbers`.
    pub(super) fn cases(
        &mut self,
        expr: &Expr,
        numbers: &[Linear],
        context: Context,
    ) -> Step<Cases<Linear>> {
        let names = vec![String::new(); MAX_VARIABLES + 1];
        self.translator.numbers(
            expr,
            &frame(Frame::new(&self.prover.rules, expr, &names), numbers),
            context,
        )
    }

    /// Where in `set` an `expr` of the `numbers` is `wanted`, or is not 0 if nothing is wanted.
    pub(super) fn where_is(
        &mut self,
        expr: &Expr,
        numbers: &[Linear],
        set: Set,
        wanted: Option<&Linear>,
    ) -> Step<Set> {
        let mut holds = Set::EMPTY;
        for (case, number) in self.cases(expr, numbers, Context { set, free: FIRST_FREE })? {
            let space = self.space();
            let equal = space.equal(&number, wanted.unwrap_or(&Linear::default()))?;
            let is_wanted =
                if wanted.is_some() { equal } else { space.without(Set::ALL, equal)? };
            let own = space.exists(tracks_from(FIRST_FREE), case.set, is_wanted)?;
            space.include(&mut holds, own)?;
        }
        Ok(holds)
    }

    /// Gives values more room, if they can have any.
    pub(super) fn overflow(&self) -> Stop {
        let replanned = self.translator.space.replan(|plan| plan.values = Layout::WHOLE);
        replanned.err().unwrap_or(Stop::Outside("the formula has no value somewhere"))
    }

    /// Puts the digits of values into the rows that `number` has.
    pub(super) fn align_values(&self, number: &Linear) -> Step<()> {
        let layout = number.tracks().map(|track| track.layout).min().unwrap_or(Layout::Small);
        self.translator.space.replan(|plan| match plan.values {
            Layout::Small => plan.values = layout,
            own if layout != own && layout != Layout::Small => plan.values = Layout::WHOLE,
            _ => {}
        })
    }

    /// The relation between the arguments of a claim and its value.
    pub(super) fn relation(&mut self, index: usize) -> Step<Set> {
        let (claim, arguments) =
            (self.claims[index].clone(), self.families[index].arguments.clone());
        let (domain, [value, ..]) = (self.argument_domain(index)?, self.value_tracks());
        let excepted = self.points(claim.exceptions.iter().map(|(point, _)| &point[..]))?;
        let context = Context { set: self.space().without(domain, excepted)?, free: FIRST_FREE };
        let cases = match &claim.formula {
            Formula::Expression(expr) => self.cases(expr, &arguments, context)?,
            Formula::Automaton(automaton) => self.translator.run(automaton, &arguments, context)?,
            Formula::Recurrence(_) => Vec::new(),
        };
        let mut relation = match &claim.formula {
            Formula::Recurrence(branches) => self.fixed_point(branches, &arguments)?,
            _ => self.tied(value, cases)?,
        };
        relation = self.amended(relation, &claim.exceptions)?;
        let most = if self.prover.quantity == Quantity::Outcome {
            Linear::number(3)
        } else {
            self.space().capacity(value)
        };
        let is_value = self.space().at_most(&value.into(), &most)?;
        let total = self.space().exists(value.bit(), relation, is_value)?;
        if self.space().is_within(domain, total)? { Ok(relation) } else { Err(self.overflow()) }
    }

    /// The set of these `points` of the arguments.
    fn points<'a>(&mut self, mut points: impl Iterator<Item = &'a [u64]>) -> Step<Set> {
        let space = self.space();
        points.try_fold(Set::EMPTY, |all, point| {
            let one = point.iter().zip(ARGUMENTS).try_fold(Set::ALL, |set, (&x, track)| {
                let equal = space.equal(&track.into(), &Linear::number(x))?;
                space.and(set, equal)
            })?;
            space.or(all, one)
        })
    }

    /// `relation`, with other values at the points of the `exceptions`.
    pub(super) fn amended(&mut self, relation: Set, exceptions: &[(Vec<u64>, u64)]) -> Step<Set> {
        let [value, ..] = self.value_tracks();
        exceptions.iter().try_fold(relation, |relation, (point, own)| {
            let here = self.points([&point[..]].into_iter())?;
            match self.space().equal(&value.into(), &Linear::number(*own))? {
                Set::EMPTY => Err(self.overflow()),
                equal => self.space().choose(here, equal, relation),
            }
        })
    }

    /// Where `track` is the number of one of the `cases`.
    fn tied(&mut self, track: Track, cases: Cases<Linear>) -> Step<Set> {
        cases.iter().try_for_each(|(_, number)| self.align_values(number))?;
        let space = self.space();
        cases.into_iter().try_fold(Set::EMPTY, |all, (case, number)| {
            let equal = space.equal(&track.into(), &number)?;
            let own = space.exists(tracks_from(FIRST_FREE), case.set, equal)?;
            space.or(all, own)
        })
    }

    /// The least relation that obeys the `branches` of a recurrence.
    fn fixed_point(&mut self, branches: &[Branch], arguments: &[Linear]) -> Step<Set> {
        let ([value, earlier, _], [argument, smaller]) =
            (self.value_tracks(), [ARGUMENTS[0], POSITION[0]]);
        if arguments != [argument.into()] {
            return Err(Stop::Outside("a recurrence has one variable"));
        }
        let bound = Linear::number(2u128 << self.space().plan.bits);
        let mut rest = self.space().less(&argument.into(), &bound)?;
        let mut relation = Set::EMPTY;
        let mut steps = Vec::new();
        for branch in branches {
            let own = self.where_is(&branch.condition, arguments, rest, None)?;
            rest = self.space().without(rest, own)?;
            let mut cases =
                self.cases(&branch.rest, arguments, Context { set: own, free: FIRST_FREE })?;
            cases.iter_mut().for_each(|(_, number)| {
                *number = &*number + &Linear::from(earlier).times(branch.factor)
            });
            let values = self.tied(value, cases)?;
            if branch.factor == 0 {
                self.space().include(&mut relation, values)?;
            } else {
                steps.push((
                    self.where_is(&branch.smaller, arguments, own, Some(&smaller.into()))?,
                    values,
                ));
            }
        }
        let space = self.space();
        for _ in 0..MOST_ROUNDS {
            let (before, known) =
                (relation, space.substitute(relation, argument, &smaller.into())?);
            let known = space.substitute(known, value, &earlier.into())?;
            for &(leads, values) in &steps {
                let inner = space.exists(smaller.bit(), known, leads)?;
                let more = space.exists(earlier.bit(), inner, values)?;
                space.include(&mut relation, more)?;
            }
            if relation == before {
                return Ok(relation);
            }
        }
        Err(Stop::Outside("a recurrence goes too deep"))
    }

    /// The part of `set` in which the first track of values is that of a family at these `numbers`.
    pub(super) fn value_at(&mut self, index: usize, numbers: &[Linear], set: Set) -> Step<Set> {
        let Family { ref arguments, relation, .. } = self.families[index];
        let relation = self.at(&arguments.clone(), relation, numbers)?;
        self.space().and(relation, set)
    }

    /// The same for one `part` of an option.
    fn value_of_part(&mut self, part: &Part, set: Set) -> Step<Set> {
        let [value, ..] = self.value_tracks();
        match part {
            Part::At(index, numbers) => self.value_at(*index, numbers, set),
            Part::Known(number) => {
                self.align_values(number)?;
                let equal = self.space().equal(&value.into(), number)?;
                let both = self.space().and(set, equal)?;
                if self.space().hide(value.bit(), both)? == set {
                    Ok(both)
                } else {
                    Err(self.overflow())
                }
            }
        }
    }

    /// `set`, where the track of an option's value is that of the sum of `parts`.
    pub(super) fn valued(&mut self, parts: &[Part], set: Set) -> Step<Set> {
        let [value, option, sum] = self.value_tracks();
        let first = self.value_of_part(&parts[0], set)?;
        let mut total = self.space().substitute(first, value, &option.into())?;
        for part in &parts[1..] {
            let own = self.value_of_part(part, set)?;
            let space = self.space();
            let adds = space.digitwise(|a, b| a != b, [value, option, sum])?;
            let own = space.exists(value.bit(), own, adds)?;
            let both = space.exists(option.bit(), total, own)?;
            total = space.substitute(both, sum, &option.into())?;
        }
        Ok(total)
    }

    /// The positions in what `select` takes of some of the `moves`, whatever their ghosts are.
    fn union<'m>(
        &mut self,
        moves: impl Iterator<Item = &'m Moves>,
        mut select: impl FnMut(&mut Self, &Moves) -> Step<Set>,
    ) -> Step<Set> {
        let (mut all, mut by_ghost) = (Set::EMPTY, Vec::new());
        for moves in moves {
            let selected = select(self, moves)?;
            let free = moves.ghost.map_or(FIRST_FREE, |ghost| ghost.track.number + 1);
            let own = self.space().hide(tracks_from(free), selected)?;
            match (moves.ghost, by_ghost.iter().position(|&(ghost, _)| Some(ghost) == moves.ghost))
            {
                (None, _) => self.space().include(&mut all, own)?,
                (Some(ghost), None) => by_ghost.push((ghost, own)),
                (_, Some(place)) => self.space().include(&mut by_ghost[place].1, own)?,
            }
        }
        let space = self.space();
        for (ghost, found) in by_ghost {
            let missed = space.without(ghost.set, found)?;
            let [reached, missed] =
                [ghost.set, missed].map(|set| space.hide(ghost.track.bit(), set));
            let sure = space.without(reached?, missed?)?;
            let sure = space.hide(tracks_from(FIRST_FREE), sure)?;
            space.include(&mut all, sure)?;
        }
        Ok(all)
    }

    /// The positions, each with the values of its options.
    pub(super) fn option_values(&mut self, moves: &[Moves]) -> Step<Set> {
        self.union(moves.iter(), |this, moves| this.valued(&moves.parts, moves.context.set))
    }

    /// The positions in which `player` has one of the `moves`.
    pub(super) fn moving(&mut self, moves: &[Moves], player: Player) -> Step<Set> {
        self.union(moves.iter().filter(|moves| moves.player == player), |_, moves| {
            Ok(moves.context.set)
        })
    }

    /// Those in which one of them wins.
    pub(super) fn winning(&mut self, moves: &[Moves], player: Player) -> Step<Set> {
        let [value, ..] = self.value_tracks();
        let wins = self.wins(value, !player)?;
        let loses = self.space().without(Set::ALL, wins)?;
        self.union(moves.iter().filter(|moves| moves.player == player), |this, moves| {
            let lost = match &moves.parts[0] {
                Part::At(index, numbers) => {
                    let Family { ref arguments, relation, .. } = this.families[*index];
                    let (arguments, lost) =
                        (arguments.clone(), this.space().exists(value.bit(), relation, loses)?);
                    this.at(&arguments, lost, numbers)?
                }
                Part::Known(number) => this.space().substitute(loses, value, number)?,
            };
            this.space().and(moves.context.set, lost)
        })
    }
}
