//! Solved inputs of one shape, as large as they can be had quickly.

use fastrand::Rng;
use foldhash::{HashMap, HashSet};
use outplay_base::{Attempt, Budget, Error, MILLION, Steps};
use outplay_notation::{Probe, Value};
use outplay_patterns::PortableRng;
use outplay_search::{Convention, Fate, Player, Solver, Sum, Values};
use outplay_values::ByPlayer;

use crate::formula::Formula;
use crate::shape::{Shape, Size};
use crate::{Input, Quantity, Subject};

const MOST_POSITIONS: usize = 4000;
const MOST_DRAWS: usize = 12_000;

/// The steps of solving one input, and of solving all.
pub(crate) const INPUT_STEPS: Steps = 3 * MILLION;
const SAMPLE_STEPS: Steps = 500 * MILLION;

/// A shape with fewer solved inputs than this gets so many times the steps for each.
pub(crate) const FEW_POSITIONS: usize = 200;
const PATIENCE: Steps = 50;

/// The steps of drawing an input and making its position.
const DRAWING_STEPS: Steps = 5000;

const LENGTHS: [usize; 21] =
    [1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 28, 40];
const SPREADS: [i128; 9] = [1, 2, 3, 4, 6, 9, 14, 24, 40];

/// The spreads of a sample whose inputs have no list.
const NUMBER_SPREADS: [i128; 7] = [4, 8, 16, 30, 60, 120, 400];

/// What solving a position gave, for each starter.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    pub(crate) fates: ByPlayer<Fate>,
    /// The Grundy value or the score, if there is one.
    pub(crate) values: Option<ByPlayer<i128>>,
}

impl Label {
    pub(crate) fn get(&self, quantity: Quantity, player: Player) -> Option<i128> {
        match quantity {
            Quantity::Outcome => Some(Quantity::of_fate(self.fates[player])),
            _ => Some(self.values?[player]),
        }
    }
}

/// Solves the positions of one subject, and keeps what it learns.
pub(crate) struct Labeller<'a> {
    pub(crate) subject: &'a dyn Subject,
    pub(crate) budget: Budget,
    solver: Solver,
    /// There is no label where the rules fail.
    known: HashMap<Input, Option<Label>>,
    pub(crate) first_mistake: Option<Error>,
}

impl<'a> Labeller<'a> {
    pub(crate) fn new(subject: &'a dyn Subject, budget: &Budget) -> Self {
        let solver = Solver::new(subject.about().convention, budget);
        let mut labeller = Self {
            subject,
            budget: budget.clone(),
            solver,
            known: HashMap::default(),
            first_mistake: None,
        };
        labeller.solver.query.outcome_only = subject.about().is_partizan;
        labeller
    }

    /// The label of `sum`, unless the rules fail there or it takes more than so many `steps`.
    pub(crate) fn solve(
        &mut self,
        sum: Result<Sum, Error>,
        steps: Steps,
    ) -> Result<Attempt<Option<Label>>, Error> {
        let label = || {
            let sum = sum?;
            let solution = self.solver.solve(&sum)?;
            let values = match solution.values {
                Values::Scores(scores) => Some(scores.map(i128::from)),
                // A last part that has no gain is still played for points.
                _ if self.subject.about().has_scores => Some(ByPlayer([0; 2])),
                Values::Impartial { sum: Some(grundy), .. }
                    if self.solver.query.convention == Convention::Normal =>
                {
                    (!sum.parts().any(|(_, part)| part.reaches_cycle()))
                        .then_some(ByPlayer([grundy.into(); 2]))
                }
                _ => None,
            };
            Ok(Some(Label { fates: solution.starts, values }))
        };
        match self.budget.capped(steps, label) {
            Err(mistake) if mistake.is_mistake() => {
                self.first_mistake.get_or_insert(mistake);
                Ok(Attempt::Done(None))
            }
            attempt => attempt,
        }
    }

    /// The same for the position of `input`.
    pub(crate) fn attempt(
        &mut self,
        input: &[Value],
        steps: Steps,
    ) -> Result<Attempt<Option<Label>>, Error> {
        self.budget.spend(DRAWING_STEPS)?;
        if let Some(&known) = self.known.get(input) {
            return Ok(Attempt::Done(known));
        }
        let attempt = self.solve(self.subject.position(input), steps)?;
        if let Attempt::Done(label) = attempt {
            self.known.insert(input.to_vec(), label);
        }
        Ok(attempt)
    }

    /// What the position of `input` is worth to `player`, if that is quick to tell.
    pub(crate) fn value(
        &mut self,
        input: &[Value],
        quantity: Quantity,
        player: Player,
    ) -> Result<Option<i128>, Error> {
        Ok(self
            .attempt(input, INPUT_STEPS)?
            .done()
            .flatten()
            .and_then(|label| label.get(quantity, player)))
    }
}

/// The inputs of a shape that can occur.
#[derive(Clone)]
pub(crate) struct Domain {
    pub(crate) shape: Shape,
    pub(crate) test: Formula,
}

impl Domain {
    pub(crate) fn new(shape: Shape, budget: &Budget) -> Self {
        Self { test: Formula::new(&shape.names, shape.test(), budget), shape }
    }

    pub(crate) fn contains(
        &self,
        input: &[Value],
        subject: &dyn Subject,
        budget: &Budget,
    ) -> Result<bool, Error> {
        Ok(self.test.holds(input, budget)? && subject.allows(input)?)
    }
}

/// Solved inputs of one domain, in a random order.
pub(crate) struct Solved {
    pub(crate) domain: Domain,
    pub(crate) inputs: Vec<(Input, Label)>,
}

impl Solved {
    /// Draws inputs of growing sizes, and drops the sizes at which solving has been slow twice.
    pub(crate) fn gather(shape: Shape, labeller: &mut Labeller<'_>) -> Result<Self, Error> {
        let (budget, mut rng) = (labeller.budget.clone(), Rng::with_seed(1));
        let (start, is_of_numbers) = (budget.spent(), shape.is_of_numbers());
        let mut solved = Self { domain: Domain::new(shape, &budget), inputs: Vec::new() };
        let (mut seen, mut lost) = (HashSet::default(), 0);
        for steps in [INPUT_STEPS, PATIENCE * INPUT_STEPS] {
            let mut slow = Vec::<Size>::new();
            for turn in 0..MOST_DRAWS {
                if solved.inputs.len() >= MOST_POSITIONS || budget.spent() - start > SAMPLE_STEPS {
                    break;
                }
                let (lengths, spreads) = if is_of_numbers {
                    (&LENGTHS[..1], &NUMBER_SPREADS[..])
                } else {
                    (&LENGTHS[..], &SPREADS[..])
                };
                let size = Size {
                    length: lengths[rng.index(..lengths.len())],
                    spread: spreads[rng.index(..spreads.len())],
                };
                if size.length * size.spread as usize > 8 + turn / 2
                    || slow.iter().filter(|slow| slow.is_within(size)).count() > 1
                {
                    continue;
                }
                let mut pending = vec![solved.domain.shape.draw(size, &mut rng)];
                let mut is_drawn = true;
                while let Some(input) = pending.pop() {
                    budget.spend(DRAWING_STEPS)?;
                    if seen.contains(&input)
                        || !solved.domain.contains(&input, labeller.subject, &budget)?
                    {
                        continue;
                    }
                    let Attempt::Done(label) = labeller.attempt(&input, steps)? else {
                        // The spread of a word says nothing of the work that it takes.
                        slow.push(Size {
                            spread: size.spread.min(solved.domain.shape.size(&input).spread),
                            ..size
                        });
                        break;
                    };
                    let Some(label) =
                        label.filter(|label| is_drawn || label.fates[Player::Left] == Fate::Loss)
                    else {
                        continue;
                    };
                    let is_lost = label.fates[Player::Left] == Fate::Loss;
                    lost += usize::from(is_lost);
                    // Losing positions may be rare, but a winning move leads to one.
                    pending.clear();
                    if std::mem::take(&mut is_drawn)
                        && !is_lost
                        && !labeller.subject.about().has_scores
                        && 4 * lost < solved.inputs.len()
                    {
                        let options = labeller
                            .subject
                            .options(&input, Probe { quota: 64, ..Probe::default() });
                        let parts = options
                            .into_iter()
                            .flat_map(|(choices, _)| choices)
                            .flat_map(|choice| choice.parts);
                        pending.extend(parts.filter_map(|(_, input)| input));
                        rng.permute(&mut pending);
                        pending.truncate(64);
                    }
                    seen.insert(input.clone());
                    solved.inputs.push((input, label));
                }
            }
            if solved.inputs.len() >= FEW_POSITIONS {
                break;
            }
        }
        rng.permute(&mut solved.inputs);
        Ok(solved)
    }

    /// The solved inputs that are not in `domain`.
    pub(crate) fn outside(&self, domain: &Domain, budget: &Budget) -> Result<Self, Error> {
        let mut inputs = Vec::new();
        for solved in &self.inputs {
            inputs.extend((!domain.test.holds(&solved.0, budget)?).then(|| solved.clone()));
        }
        Ok(Self { domain: self.domain.clone(), inputs })
    }

    /// The greatest length and spread among them.
    pub(crate) fn size(&self) -> Size {
        self.inputs
            .iter()
            .map(|(input, _)| self.domain.shape.size(input))
            .fold(Size::default(), Size::max)
    }

    /// Each with what it is worth to `player`, if all have this `quantity`.
    pub(crate) fn examples(
        &self,
        quantity: Quantity,
        player: Player,
    ) -> Option<Vec<(Input, i128)>> {
        self.inputs
            .iter()
            .map(|(input, label)| Some((input.clone(), label.get(quantity, player)?)))
            .collect()
    }
}
