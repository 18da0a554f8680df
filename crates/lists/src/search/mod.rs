//! The search for a formula: the order in which finders are tried on the samples of each shape.

mod answers;
mod evidence;
mod report;
mod shapes;

use outplay_base::{Budget, Error, MILLION, Steps};
use outplay_notation::Value;
use outplay_search::{Evidence, Fate, Player};

use self::report::summary;
use crate::finders::{Finder, Task};
use crate::fit::{Fitted, most_size};
use crate::formula::Formula;
use crate::sample::{Domain, FEW_POSITIONS, Labeller, Solved};
use crate::shape::Shape;
use crate::{Conjecture, Quantity, Subject};

/// The steps of looking at the options of the position that is asked about.
const ASKED_STEPS: Steps = 300 * MILLION;

/// What shows the shape of the inputs.
#[derive(Clone, Copy)]
pub enum Example<'a> {
    /// The input that is to be answered for. A formula need hold only for those just like it.
    Asked(&'a [Value]),
    /// Any input. The formula should hold as widely as may be.
    Like(&'a [Value]),
}

/// The search for a formula of one subject.
pub struct Search<'a> {
    labeller: Labeller<'a>,
    budget: Budget,
    /// The sample of each shape that has been tried.
    samples: Vec<Solved>,
    /// The formulas that have failed a test, each with its shape's place.
    refuted: Vec<(usize, Vec<String>)>,
    /// What the user has said of the inputs.
    pub condition: Option<String>,
    /// Whether a formula of the outcomes is of no use.
    pub needs_values: bool,
}

impl<'a> Search<'a> {
    /// A search that has not begun.
    pub fn new(subject: &'a dyn Subject, budget: &Budget) -> Self {
        let labeller = Labeller::new(subject, budget);
        Self {
            labeller,
            budget: budget.clone(),
            samples: Vec::new(),
            refuted: Vec::new(),
            condition: None,
            needs_values: false,
        }
    }

    /// The first conjecture that the finders have, the quick ones first and values before outcomes.
    pub fn run(&mut self, example: Example<'_>) -> Result<Option<Conjecture>, Error> {
        use Finder::{Automaton, Deep, Folds, Items, Shallow, Strategy};
        let (shapes, about) = (self.shapes(example)?, self.labeller.subject.about());
        let values = if about.has_scores { Quantity::Score } else { Quantity::Grundy };
        let with = |quantity: Quantity, finders: &[Finder]| {
            Vec::from_iter(finders.iter().map(|&finder| (quantity, finder)))
        };
        let mut rounds = match shapes.first().is_some_and(Shape::is_of_numbers) {
            true => [
                [with(values, &[Shallow, Strategy, Deep]), with(Quantity::Outcome, &[Shallow])],
                [with(Quantity::Outcome, &[Deep]), Vec::new()],
            ],
            false => [
                [
                    with(values, &[Shallow, Items, Folds, Automaton]),
                    with(Quantity::Outcome, &[Shallow, Folds, Automaton]),
                ],
                [with(values, &[Deep]), with(Quantity::Outcome, &[Deep])],
            ],
        }
        .map(|round| round.concat());
        if about.has_scores || self.needs_values {
            rounds
                .iter_mut()
                .for_each(|round| round.retain(|(quantity, _)| *quantity != Quantity::Outcome));
        }
        for round in rounds {
            for (place, shape) in shapes.iter().enumerate() {
                if place == self.samples.len() {
                    let solved = self.gather(shape)?;
                    self.samples.push(solved);
                }
                for &(quantity, finder) in &round {
                    if let Some(found) = self.try_finder(place, quantity, finder, example)? {
                        return self.widened(found, place, example).map(Some);
                    }
                }
            }
        }
        Ok(None)
    }

    /// A sample of `shape`. It is empty if the last one is of that shape already.
    fn gather(&mut self, shape: &Shape) -> Result<Solved, Error> {
        let (domain, mut is_known) = (Domain::new(shape.clone(), &self.budget), false);
        if let Some(last) = self.samples.iter().rfind(|last| last.inputs.len() >= FEW_POSITIONS) {
            is_known = last.outside(&domain, &self.budget)?.inputs.is_empty();
        }
        if is_known {
            return Ok(Solved { domain, inputs: Vec::new() });
        }
        Solved::gather(shape.clone(), &mut self.labeller)
    }

    /// `found`, which holds for the shape at `place`, with one more case for each wider shape of
    /// numbers whose other inputs have a formula too.
    fn widened(
        &mut self,
        mut found: Conjecture,
        place: usize,
        example: Example<'_>,
    ) -> Result<Conjecture, Error> {
        for wider in (0..place).rev() {
            let (shape, quantity) = (&self.samples[wider].domain.shape, found.quantity);
            let others = self.samples[wider].outside(&found.domain, &self.budget)?;
            let examples = others.examples(quantity, Player::Left).filter(|all| !all.is_empty());
            let Some(examples) =
                examples.filter(|_| shape.is_of_numbers() && found.formulas.len() == 1)
            else {
                continue;
            };
            let mut task = Task {
                shape,
                examples: &examples,
                quantity,
                player: Player::Left,
                labeller: &mut self.labeller,
            };
            let Some(other) = task.run(Finder::Shallow)?.into_iter().next() else { break };
            let (mut conditions, known) = (found.domain.shape.in_words(), shape.in_words());
            conditions.retain(|condition| !known.contains(condition));
            let text = format!(
                "if {} then ({}) else {}",
                conditions.join(" and "),
                found.formulas[0].text,
                other.text
            );
            let joined = self.conjecture(wider, quantity, &[text], 2 * other.seen);
            let mut is_right = joined.has_draws == found.has_draws;
            for (input, label) in &self.samples[wider].inputs {
                is_right = is_right
                    && joined.value(input, Player::Left, &self.budget)?
                        == label.get(quantity, Player::Left);
            }
            match is_right.then(|| self.tested(wider, joined, example)).transpose()?.flatten() {
                Some(joined) => found = joined,
                None => break,
            }
        }
        Ok(found)
    }

    fn try_finder(
        &mut self,
        place: usize,
        quantity: Quantity,
        finder: Finder,
        example: Example<'_>,
    ) -> Result<Option<Conjecture>, Error> {
        let (solved, mut sides) = (&self.samples[place], Vec::new());
        for &player in self.labeller.subject.about().players() {
            let Some(examples) = solved.examples(quantity, player).filter(|all| !all.is_empty())
            else {
                return Ok(None);
            };
            let mut fitted = Task {
                shape: &solved.domain.shape,
                examples: &examples,
                quantity,
                player,
                labeller: &mut self.labeller,
            }
            .run(finder)?;
            fitted.retain(|fitted| fitted.size <= most_size(examples.len()));
            if fitted.is_empty() {
                return Ok(None);
            }
            sides.push(fitted);
        }
        for rank in 0..sides.iter().map(Vec::len).max().unwrap_or(0).min(3) {
            let chosen = Vec::from_iter(
                sides.iter().map(|side: &Vec<Fitted>| &side[rank.min(side.len() - 1)]),
            );
            let texts = (place, Vec::from_iter(chosen.iter().map(|fitted| fitted.text.clone())));
            if self.refuted.contains(&texts) {
                continue;
            }
            let mut conjecture = self.conjecture(
                place,
                quantity,
                &texts.1,
                chosen.iter().map(|fitted| fitted.seen).sum(),
            );
            conjecture.kind = if finder == Finder::Automaton { "automaton" } else { "expression" };
            match self.tested(place, conjecture, example)? {
                None => self.refuted.push(texts),
                found => return Ok(found),
            }
        }
        Ok(None)
    }

    /// The conjecture that has these formulas, which were fitted to so many of the sample at `place`.
    fn conjecture(
        &self,
        place: usize,
        quantity: Quantity,
        texts: &[String],
        seen: usize,
    ) -> Conjecture {
        let (solved, mut evidence) = (&self.samples[place], Evidence::default());
        evidence.held_out = solved.inputs.len().saturating_sub(seen) as u64;
        evidence.sample = Some(summary(solved));
        Conjecture {
            formulas: texts
                .iter()
                .map(|text| Formula::new(&solved.domain.shape.names, text.clone(), &self.budget))
                .collect(),
            has_draws: solved.inputs.iter().any(|(_, label)| label.fates.0.contains(&Fate::Draw)),
            domain: solved.domain.clone(),
            kind: "expression",
            condition: self.condition.clone(),
            untested_from: None,
            quantity,
            evidence,
        }
    }
}
