//! Why play ends: a list of measures, of which each move lowers one and raises none before it.
//!
//! The positions are finitely many, so a number that only grows will do as well as one that falls.

use outplay_search::Adjacency;

use super::families::calls;
use super::moves::Part;
use super::{Attempt, SCRATCH};
use crate::arithmetic::{Linear, Set};
use crate::{Step, Stop};

/// A fixed argument up to this counts in a measure.
const SMALL: u8 = 64;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Measure {
    /// A number for each family.
    Rank(Vec<u32>),
    /// The arguments in this place of each call, added up.
    Argument(usize),
    Sum,
    Greatest,
    /// How far the arguments in this place are from the bound.
    Room(usize),
}

/// Some moves from one family to a part of their options in another.
#[derive(Clone)]
struct Edge {
    from: usize,
    to: usize,
    numbers: Vec<Linear>,
    set: Set,
}

impl Attempt {
    /// Numbers of which the greatest is `measure`, where the variables of a family are `numbers`.
    fn measured(&self, measure: &Measure, index: usize, numbers: &[Linear]) -> Vec<Linear> {
        let counts = |number: &&Linear| {
            number.constant().is_none_or(|own| u8::try_from(own).is_ok_and(|own| own <= SMALL))
        };
        let position = calls(&self.claims[index].template, &self.families[index].position);
        let given = calls(&self.claims[index].template, numbers);
        let arguments = position
            .iter()
            .zip(&given)
            .flat_map(|(own, given)| own.1.iter().zip(&given.1).enumerate());
        let all = arguments.filter_map(|(place, (own, given))| {
            own.number().ok().filter(counts)?;
            Some((place, given.number().ok()?.clone()))
        });
        let sum = |wanted: Option<usize>| {
            let terms =
                all.clone().filter(|(place, _)| wanted.is_none_or(|wanted| wanted == *place));
            terms.fold(Linear::default(), |sum, (_, number)| &sum + &number)
        };
        match *measure {
            Measure::Rank(ref ranks) => vec![Linear::number(ranks[index])],
            Measure::Argument(place) => vec![sum(Some(place))],
            Measure::Sum => vec![sum(None)],
            Measure::Greatest => {
                all.clone().map(|(_, number)| number).chain([Linear::default()]).collect()
            }
            Measure::Room(place) => {
                vec![sum(Some(place)).times(-1).plus(self.translator.space.plan.end() / 2)]
            }
        }
    }

    /// The moves of `edge` that take `measure` to at least `change` more than it was.
    fn rising(&mut self, edge: &Edge, measure: &Measure, change: i8) -> Step<Set> {
        let before = self.measured(measure, edge.from, &self.families[edge.from].position);
        let (after, space) =
            (self.measured(measure, edge.to, &edge.numbers), &mut self.translator.space);
        after.iter().try_fold(Set::EMPTY, |rising, after| {
            let own = before.iter().try_fold(edge.set, |set, before| {
                let above = space.at_most(&before.plus(change), after)?;
                space.and(set, above)
            })?;
            space.or(rising, own)
        })
    }

    /// The `edges` that leave `measure` as it is, unless one raises it or none lowers it.
    fn level(&mut self, edges: &[Edge], measure: &Measure) -> Step<Option<Vec<Edge>>> {
        let (mut level, mut falls) = (Vec::new(), false);
        for edge in edges {
            let set = self.rising(edge, measure, 0)?;
            falls |= set != edge.set;
            if !set.is_empty() {
                if !self.rising(edge, measure, 1)?.is_empty() {
                    return Ok(None);
                }
                level.push(Edge { set, ..edge.clone() });
            }
        }
        Ok(falls.then_some(level))
    }

    pub(super) fn ranking(&mut self) -> Step<Vec<Measure>> {
        let mut edges = Vec::new();
        for (from, family) in self.families.iter().enumerate() {
            for (moves, part) in family
                .may
                .iter()
                .flat_map(|moves| moves.parts.iter().map(move |part| (moves, part)))
            {
                if let Part::At(to, numbers) = part {
                    edges.push(Edge {
                        from,
                        to: *to,
                        numbers: numbers.clone(),
                        set: moves.context.set,
                    });
                }
            }
        }
        let arguments =
            self.claims.iter().flat_map(|claim| &claim.template.calls).map(|call| call.1.len());
        let (places, mut ranking) = (0..arguments.max().unwrap_or(0), Vec::new());
        'measures: while !edges.is_empty() {
            let pairs = edges.iter().map(|edge| (edge.from as u32, edge.to as u32));
            let (components, mut ranks) =
                (Adjacency::new(self.claims.len(), pairs).components(), vec![0; self.claims.len()]);
            for rank in 0..components.nodes() as u32 {
                components[rank].iter().for_each(|&member| ranks[member as usize] = rank);
            }
            let measures =
                [Measure::Rank(ranks)].into_iter().chain(places.clone().map(Measure::Argument));
            for measure in measures
                .chain([Measure::Sum, Measure::Greatest])
                .chain(places.clone().map(Measure::Room))
            {
                if let Some(level) = self.level(&edges, &measure)? {
                    edges = level;
                    ranking.push(measure);
                    continue 'measures;
                }
            }
            return Err(Stop::Outside("nothing was found that each move lowers"));
        }
        Ok(ranking)
    }

    /// `measure` in words, unless it only orders the families.
    pub(super) fn described(&self, measure: &Measure) -> Option<String> {
        let name = |place: usize| {
            let (id, arguments) = self
                .claims
                .iter()
                .flat_map(|claim| &claim.template.calls)
                .find(|call| place < call.1.len())?;
            let name = self.prover.rules.definitions[*id].slots[..arguments.len()][place].clone();
            Some(if self.claims[0].template.calls.len() > 1 {
                format!("the total of {name}")
            } else {
                name
            })
        };
        match *measure {
            Measure::Rank(_) => None,
            Measure::Argument(place) => name(place),
            Measure::Sum => Some("the sum of the arguments".into()),
            Measure::Greatest => Some("the greatest argument".into()),
            Measure::Room(place) => Some(format!("how far {} is below the bound", name(place)?)),
        }
    }

    /// The family and the point that are the least of the `failures` by the `ranking`.
    pub(super) fn lowest(
        &mut self,
        ranking: &[Measure],
        mut failures: Vec<Set>,
    ) -> Step<(usize, Vec<u64>)> {
        let scratch = Linear::from(SCRATCH);
        for measure in ranking {
            let mut all = Set::EMPTY;
            for (index, set) in failures.iter_mut().enumerate() {
                let numbers = self.measured(measure, index, &self.families[index].position);
                let space = self.space();
                let (mut is_one, mut with_bound) = (Set::EMPTY, *set);
                for number in &numbers {
                    let (equal, below) =
                        (space.equal(number, &scratch)?, space.at_most(number, &scratch)?);
                    space.include(&mut is_one, equal)?;
                    with_bound = space.and(with_bound, below)?;
                }
                let measured = space.and(with_bound, is_one)?;
                let total = space.hide(SCRATCH.bit(), measured)?;
                space.require(*set, total, "a measure is huge")?;
                *set = measured;
                space.include(&mut all, measured)?;
            }
            let least =
                Linear::number(self.space().least(all, SCRATCH)?.expect("there is a failure"));
            for set in &mut failures {
                *set = self.space().substitute(*set, SCRATCH, &least)?;
            }
        }
        let space = &self.translator.space;
        let mut firsts = failures
            .into_iter()
            .enumerate()
            .filter_map(|(index, set)| Some((index, space.first(set)?)));
        let (index, point) = firsts.next().expect("there is a failure");
        let values = self.families[index]
            .position
            .iter()
            .map(|number| u64::try_from(space.value(number, &point)));
        Ok((
            index,
            values.collect::<Result<_, _>>().map_err(|_| Stop::Outside("it fails past 64 bits"))?,
        ))
    }
}
