//! The positions that each claim speaks of, and the claim that an option falls under.

use outplay_notation::Value;

use super::moves::{Moves, Part};
use super::{ARGUMENTS, Attempt, FIRST_FREE, POSITION, SCRATCH};
use crate::arithmetic::{Linear, Set, Track};
use crate::translate::{Atom, Cases, Context, Frame, Term};
use crate::{Argument, MAX_VARIABLES, Step, Stop, Template};

/// An argument that never passes this is a state of the game rather than a size.
const SMALL: u64 = 64;

pub(super) struct Family {
    /// Its variables, as arguments of the formula and as the position. A fixed one is a constant.
    pub(super) arguments: Vec<Linear>,
    pub(super) position: Vec<Linear>,
    /// The arguments that its claim allows, and the positions that are within the bound too.
    allowed: Set,
    pub(super) domain: Set,
    /// Between the arguments and the formula's value.
    pub(super) relation: Set,
    /// All its moves, and maybe more.
    pub(super) may: Vec<Moves>,
}

/// The calls of `template`, where its variables are these `numbers`.
pub(super) fn calls(template: &Template, numbers: &[Linear]) -> Vec<(usize, Vec<Atom>)> {
    let atom = |argument: &Argument| match argument {
        Argument::Fixed(value) => Atom::from(value.clone()),
        Argument::Free(variable) => Atom::Number(numbers[*variable].clone()),
    };
    template
        .calls
        .iter()
        .map(|(id, arguments)| (*id, arguments.iter().map(atom).collect()))
        .collect()
}

impl Attempt {
    pub(super) fn family(&mut self, index: usize) -> Step<Family> {
        let claim = self.claims[index].clone();
        let numbers = |tracks: [Track; MAX_VARIABLES]| {
            let number =
                |(fixed, track): (&Option<u64>, Track)| fixed.map_or(track.into(), Linear::number);
            Vec::from_iter(claim.fixed.iter().zip(tracks).map(number))
        };
        let (arguments, position) = (numbers(ARGUMENTS), numbers(POSITION));
        let mut allowed = Set::ALL;
        for track in arguments.iter().flat_map(Linear::track) {
            let valid = self.space().valid(track)?;
            allowed = self.space().and(allowed, valid)?;
        }
        let (rules, names) = (self.prover.rules.clone(), vec![String::new(); arguments.len()]);
        let frame = frame(Frame::new(&rules, &claim.domain, &names), &arguments);
        let allowed = self.translator.holds(
            &claim.domain,
            &frame,
            Context { set: allowed, free: FIRST_FREE },
        )?;
        let mut family = Family {
            arguments,
            position,
            allowed,
            domain: Set::EMPTY,
            relation: Set::EMPTY,
            may: Vec::new(),
        };
        let (domain, bounded) = (
            self.at(&family.arguments, allowed, &family.position)?,
            self.bounded(index, &family.position)?,
        );
        family.domain = self.space().and(domain, bounded)?;
        Ok(family)
    }

    /// The arguments that the formula of a family must have a value for.
    pub(super) fn argument_domain(&mut self, index: usize) -> Step<Set> {
        let Family { ref arguments, allowed, .. } = self.families[index];
        let bounded = self.bounded(index, &arguments.clone())?;
        self.space().and(allowed, bounded)
    }

    /// `set`, which is about `arguments`, with `numbers` in their place. Taking one at a time keeps
    /// the diagrams small.
    pub(super) fn at(&mut self, arguments: &[Linear], set: Set, numbers: &[Linear]) -> Step<Set> {
        arguments.iter().zip(numbers).try_fold(set, |set, (argument, number)| {
            match argument.track() {
                Some(track) => self.space().substitute(set, track, number),
                None => self
                    .space()
                    .equal(argument, number)
                    .and_then(|equal| self.space().and(set, equal)),
            }
        })
    }

    /// The variables of a claim that are not fixed.
    fn moving_variables(&self, index: usize) -> Vec<usize> {
        let fixed = self.claims[index].fixed.iter().enumerate();
        fixed.filter(|(_, fixed)| fixed.is_none()).map(|(variable, _)| variable).collect()
    }

    /// Where one `variable` of a claim is within its bound, if they are these `numbers`.
    fn is_bounded(&mut self, index: usize, variable: usize, numbers: &[Linear]) -> Step<Set> {
        let plan = &self.translator.space.plan;
        let (number, extra_bits) = if plan.bounds_sum {
            let moving = self.moving_variables(index).into_iter();
            (
                moving.fold(Linear::default(), |sum, variable| &sum + &numbers[variable]),
                MAX_VARIABLES.ilog2(),
            )
        } else {
            (numbers[variable].clone(), plan.wide.contains(&(index, variable)).into())
        };
        let bound = Linear::number(1u128 << (plan.bits + extra_bits));
        self.space().less(&number, &bound)
    }

    /// Where all of them are.
    fn bounded(&mut self, index: usize, numbers: &[Linear]) -> Step<Set> {
        self.moving_variables(index).into_iter().try_fold(Set::ALL, |bounded, variable| {
            let below = self.is_bounded(index, variable, numbers)?;
            self.space().and(bounded, below)
        })
    }

    /// The cases in which the sum of the calls `terms` is in each family. It fails unless they cover
    /// `context`.
    pub(super) fn located(&mut self, terms: &[Term], mut context: Context) -> Step<Cases<Part>> {
        let calls: Option<Vec<_>> = terms
            .iter()
            .map(
                |term| {
                    if let Term::Call(id, atoms) = term { Some((*id, &atoms[..])) } else { None }
                },
            )
            .collect();
        let calls = calls.ok_or(Stop::Outside(
            "a built-in game or an ending is added where only outcomes are known",
        ))?;
        let mut cases = Vec::new();
        for index in 0..self.claims.len() {
            let Some((numbers, matches)) = self.matched(index, &calls, context.set)? else {
                continue;
            };
            for variable in self.moving_variables(index) {
                let below = self.is_bounded(index, variable, &numbers)?;
                if !self.space().is_within(matches, below)? {
                    self.space().replan(|plan| {
                        if plan.bounds_sum || plan.wide.contains(&(index, variable)) {
                            plan.bounds_sum = true;
                        } else {
                            plan.wide.push((index, variable));
                        }
                    })?;
                    return Err(Stop::Outside("play can make a number ever larger"));
                }
            }
            cases.push((context.on(matches), Part::At(index, numbers)));
            context.set = self.space().without(context.set, matches)?;
            if context.set.is_empty() {
                return Ok(cases);
            }
        }
        self.gap = Some((terms.to_vec(), context.set));
        Err(Stop::Uncovered(self.uncovered(&calls, context.set)?))
    }

    /// The variables of a claim at which its family is these `calls`, and the part of `set` in which
    /// it is, unless that is empty.
    fn matched(
        &mut self,
        index: usize,
        calls: &[(usize, &[Atom])],
        mut set: Set,
    ) -> Step<Option<(Vec<Linear>, Set)>> {
        let template = self.claims[index].template.clone();
        if !template.calls.iter().map(|call| call.0).eq(calls.iter().map(|call| call.0)) {
            return Ok(None);
        }
        let mut numbers: Vec<Option<Linear>> = vec![None; template.variables];
        let arguments = template.calls.iter().flat_map(|call| &call.1);
        for (argument, atom) in arguments.zip(calls.iter().flat_map(|call| call.1)) {
            let wanted = match (argument, atom) {
                (Argument::Fixed(Value::Int(number)), Atom::Number(_)) => Linear::number(*number),
                (Argument::Fixed(value), Atom::Other(own)) if value == own => continue,
                (Argument::Free(variable), Atom::Number(own)) => {
                    numbers[*variable].get_or_insert_with(|| own.clone()).clone()
                }
                _ => return Ok(None),
            };
            let equal = self.space().equal(atom.number()?, &wanted)?;
            set = self.space().and(set, equal)?;
        }
        let Some(numbers) =
            numbers.into_iter().collect::<Option<Vec<_>>>().filter(|_| !set.is_empty())
        else {
            return Ok(None);
        };
        let Family { ref arguments, allowed, .. } = self.families[index];
        let allowed = self.at(&arguments.clone(), allowed, &numbers)?;
        let set = self.space().and(set, allowed)?;
        Ok((!set.is_empty()).then_some((numbers, set)))
    }

    /// A family that has no claim, and holds these `calls` somewhere in `set`. Its arguments are
    /// fixed where they are states, and further where that leads off the edge of a claim's domain.
    fn uncovered(&mut self, calls: &[(usize, &[Atom])], mut set: Set) -> Step<Template> {
        let (mut arguments, mut examples) = (Vec::new(), Vec::new());
        for atom in calls.iter().flat_map(|call| call.1) {
            if let Some(value) = atom.value() {
                arguments.push(Argument::Fixed(value));
                continue;
            }
            let (number, space) = (atom.number()?, self.space());
            let (natural, stored) =
                (space.is_natural(number)?, space.equal(&SCRATCH.into(), number)?);
            space.require(set, natural, "an argument may be negative")?;
            let stored = space.and(set, stored)?;
            let least = space.least(stored, SCRATCH)?.and_then(|least| u64::try_from(least).ok());
            let least = least.ok_or(Stop::Outside("an argument is huge"))?;
            let is_near = space.at_most(number, &Linear::number(least.max(SMALL)))?;
            if space.is_within(set, is_near)? {
                let equal = space.equal(number, &Linear::number(least))?;
                set = space.and(set, equal)?;
                arguments.push(Argument::Fixed(Value::Int(least.into())));
            } else {
                examples.push((arguments.len(), number));
                arguments.push(Argument::Free(0));
            }
        }
        let point = self.translator.space.first(set).expect("some option is left");
        let value = |number: &Linear| self.translator.space.value(number, &point);
        let mut examples =
            Vec::from_iter(examples.into_iter().map(|(place, number)| (value(number), place)));
        examples.sort();
        for (rank, (_, place)) in examples.iter().enumerate() {
            arguments[*place] = Argument::Free(rank);
        }
        // Equal arguments become one variable, and then the least becomes fixed.
        let mut narrower = Vec::from_iter(
            examples
                .windows(2)
                .filter(|pair| pair[0].0 == pair[1].0)
                .map(|pair| (pair[1].1, None, pair[0].1)),
        );
        narrower
            .extend(examples.iter().map(|(value, place)| (*place, i128::try_from(value).ok(), 0)));
        for change in [None].into_iter().chain(narrower.into_iter().map(Some)) {
            let mut arguments = arguments.clone();
            if let Some((place, value, twin)) = change {
                arguments[place] = value.map_or_else(
                    || arguments[twin].clone(),
                    |value| Argument::Fixed(Value::Int(value)),
                );
            }
            let template =
                Template::numbered(calls.iter().map(|call| (call.0, call.1.len())), arguments);
            if template.variables <= MAX_VARIABLES
                && self.claims.iter().all(|claim| claim.template != template)
            {
                return Ok(template);
            }
        }
        Err(Stop::Outside("a move leaves the positions that the formula speaks of"))
    }
}

/// `frame`, with these `numbers` in its first slots.
pub(super) fn frame<'a>(frame: Frame<'a>, numbers: &[Linear]) -> Frame<'a> {
    numbers
        .iter()
        .enumerate()
        .fold(frame, |frame, (slot, number)| frame.with(slot, Atom::Number(number.clone())))
}
