//! The search for a formula: which shapes and finders are tried, and what is believed.

use fastrand::Rng;
use outplay_base::{Budget, Error, MILLION, Steps};
use outplay_notation::{Probe, Value};
use outplay_search::{Evidence, Fate, Player, Sample};

use crate::check::{Checker, Judged, Tally, Verdict, affordable};
use crate::finders::{Finder, Task};
use crate::fit::{Fitted, most_size};
use crate::formula::Formula;
use crate::sample::{Domain, FEW_POSITIONS, Labeller, Solved};
use crate::shape::{Items, Kind, Shape, Size, Trait, code, leaves, written};
use crate::{Choice, Conjecture, Input, Quantity, Subject};

/// So many far positions must bear out a conjecture that its sample alone would not.
const ENOUGH_TESTS: usize = 20;

/// Without those, so many solved positions must have another value than the commonest.
const ENOUGH_OTHERS: usize = 30;

/// A shape that has one input of each length needs so many solved.
const ENOUGH_LENGTHS: usize = 10;

/// The steps of looking at the options of the position that is asked about.
const ASKED_STEPS: Steps = 300 * MILLION;

/// About how many options it may have, if they are to be its examples.
const ASKED_OPTIONS: u64 = 600;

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

    /// The shapes to try for `example`. The start of a game may be unlike all that follows, so a shape
    /// that has the options of an asked input and not the input itself comes first.
    fn shapes(&self, example: Example<'_>) -> Result<Vec<Shape>, Error> {
        let input = match example {
            Example::Asked(input) if affordable(input, ASKED_STEPS) >= ASKED_OPTIONS => input,
            _ => return self.own_shapes(example, &[]),
        };
        let probe = Probe { quota: ASKED_OPTIONS, ..Probe::default() };
        let options =
            self.budget.capped(ASKED_STEPS, || Ok(self.labeller.subject.options(input, probe)))?;
        let (choices, are_all) = options.done().flatten().unwrap_or_default();
        let options = Vec::from_iter(
            choices.into_iter().flat_map(|choice| choice.parts).filter_map(|(_, input)| input),
        );
        let mut shapes = self.own_shapes(example, &options[..options.len().min(2)])?;
        let later = options
            .first()
            .filter(|_| are_all)
            .map(|option| self.own_shapes(Example::Asked(option), &[]))
            .transpose()?;
        if let Some(later) = later.into_iter().flatten().next() {
            let test = Domain::new(later.clone(), &self.budget).test;
            let has_all = options.iter().try_fold(true, |all, option| {
                Ok::<_, Error>(all && test.holds(option, &self.budget)?)
            })?;
            if has_all && !test.holds(input, &self.budget)? {
                shapes.insert(0, later);
            }
        }
        Ok(shapes)
    }

    /// The shapes of `example`, which has these `options` among others, from the widest. Only one that
    /// play keeps to can be tested far away.
    fn own_shapes(&self, example: Example<'_>, options: &[Input]) -> Result<Vec<Shape>, Error> {
        let (subject, mut rng) = (self.labeller.subject, Rng::with_seed(5));
        let (Example::Asked(input) | Example::Like(input)) = example;
        let is_asked = matches!(example, Example::Asked(_));
        let Some(narrow) = Shape::of(input, subject.about(), is_asked, &self.budget)? else {
            return Ok(Vec::new());
        };
        let (domain, mut reached) = (Domain::new(narrow.clone(), &self.budget), options.to_vec());
        for turn in 0..60 {
            let input =
                narrow.draw(Size { length: 2 + turn % 5, spread: 1 + turn as i128 % 7 }, &mut rng);
            let players = subject.about().players();
            let probe =
                Probe { player: players[turn % players.len()], quota: 16, ..Probe::default() };
            if domain.contains(&input, subject, &self.budget)?
                && let Some((choices, _)) = subject.options(&input, probe)
            {
                reached.extend(
                    choices
                        .into_iter()
                        .take(32)
                        .flat_map(|choice| choice.parts)
                        .filter_map(|(_, input)| input),
                );
            }
        }
        let mut closed = narrow.clone();
        closed.widen(&reached, &self.budget)?;
        let without = |is_dropped: &dyn Fn(usize, Trait) -> bool| {
            let mut shape = closed.clone();
            shape.traits.retain(|&(place, own)| !is_dropped(place, own));
            shape
        };
        let plain = without(&|place, own| match own {
            Trait::AtLeast(least) => least > 0 && closed.kinds[place].is_number(),
            _ => !matches!(
                own,
                Trait::AsLongAs(_) | Trait::Rectangular | Trait::Width(_) | Trait::ParentsFirst
            ),
        });
        let positive = without(&|_, own| own == Trait::AtLeast(2));
        let mut shapes = if is_asked { vec![closed] } else { vec![plain, positive, closed] };
        shapes.extend((is_asked || !narrow.is_of_numbers()).then_some(narrow));
        shapes.dedup();
        Ok(shapes)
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

    /// `conjecture` with its evidence, if the rules do not contradict it and that is enough.
    fn tested(
        &mut self,
        place: usize,
        mut conjecture: Conjecture,
        example: Example<'_>,
    ) -> Result<Option<Conjecture>, Error> {
        let (solved, about) = (&self.samples[place], self.labeller.subject.about());
        let size = solved.size();
        // Play may change at a number that the rules name, and that the sample does not go well past.
        let reached = size.spread.max(size.length as i128 / 2) / 2;
        let named = Vec::from_iter(
            about.constants.iter().copied().filter(|&named| i128::from(named) > reached.max(4)),
        );
        let mut checker = Checker {
            conjecture: &conjecture,
            labeller: &mut self.labeller,
            rng: Rng::with_seed(6),
        };
        let Some(mut tally) = checker.test(&named)? else { return Ok(None) };
        tally.retain(|(own, _)| !own.is_within(size));
        if tally.len() < ENOUGH_TESTS && !is_convincing(solved, conjecture.quantity) {
            return Ok(None);
        }
        let is_passed = |named: u64| {
            let is_past = |(own, verdict): &&(Size, Verdict)| {
                *verdict == Verdict::Confirmed && own.spread.max(own.length as i128) > named.into()
            };
            i128::from(named) < 2 * reached
                || tally.iter().filter(is_past).count() >= ENOUGH_TESTS / 4
        };
        conjecture.untested_from = named.iter().copied().find(|&named| !is_passed(named));
        record(&tally, &mut conjecture.evidence);
        if let Example::Asked(input) = example {
            for &player in about.players() {
                if self.moves(&conjecture, input, player, None)?.is_none() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(conjecture))
    }

    /// What the `conjecture` gives for `input` if `player` starts, or what follows from its values at
    /// the options.
    pub fn value(
        &mut self,
        conjecture: &Conjecture,
        input: &[Value],
        player: Player,
    ) -> Result<Option<i128>, Error> {
        if let own @ Some(_) = conjecture.value(input, player, &self.budget)? {
            return Ok(own);
        }
        Ok(self.judge(conjecture, input, player, None)?.and_then(|judged| judged.due))
    }

    fn judge(
        &mut self,
        conjecture: &Conjecture,
        input: &[Value],
        player: Player,
        wanted: Option<i128>,
    ) -> Result<Option<Judged>, Error> {
        let mut checker =
            Checker { conjecture, labeller: &mut self.labeller, rng: Rng::with_seed(7) };
        Ok(self
            .budget
            .capped(4 * ASKED_STEPS, || checker.judge(input, player, wanted, ASKED_STEPS))?
            .done())
    }

    /// The best moves of `player` at `input` by the `conjecture`, or those to the Grundy value
    /// `target`, and whether they are all. There are none if it says nothing there, or is contradicted.
    pub fn moves(
        &mut self,
        conjecture: &Conjecture,
        input: &[Value],
        player: Player,
        target: Option<i128>,
    ) -> Result<Option<(Vec<Choice>, bool)>, Error> {
        let Some(own) = self.value(conjecture, input, player)? else { return Ok(None) };
        let Some(judged) =
            self.judge(conjecture, input, player, target.map(|target| own ^ target))?
        else {
            return Ok(Some((Vec::new(), false)));
        };
        let is_best = |(choice, value): &(Choice, Option<i128>)| match conjecture.quantity {
            Quantity::Score => *value == Some(i128::from(choice.gain) - own),
            _ => *value == Some(target.unwrap_or(0)),
        };
        let best = judged.options.into_iter().filter(is_best).map(|(choice, _)| choice).collect();
        Ok((judged.verdict != Verdict::Refuted).then_some((best, judged.is_complete)))
    }

    /// Why the rules failed at the first input at which they did.
    pub fn first_mistake(&self) -> Option<&Error> {
        self.labeller.first_mistake.as_ref()
    }

    /// What has been solved of the widest shape, if anything.
    pub fn sample(&self) -> Option<Sample> {
        self.samples.iter().find(|solved| !solved.inputs.is_empty()).map(summary)
    }

    /// At most so many of the shortest inputs of that sample at which every starter loses, in order.
    pub fn shortest_losing(&self, most: usize) -> Vec<String> {
        let Some(solved) = self.samples.iter().find(|solved| !solved.inputs.is_empty()) else {
            return Vec::new();
        };
        let lost = solved.inputs.iter().filter(|(_, label)| label.fates.0 == [Fate::Loss; 2]);
        let mut inputs = Vec::<&Input>::from_iter(lost.map(|(input, _)| input));
        let codes =
            |input: &Input| Vec::from_iter(input.iter().flat_map(leaves).map(|leaf| code(&leaf)));
        let size = |input: &Input| solved.domain.shape.size(input);
        // Short lists of large items would crowd out all others.
        inputs.sort_by_cached_key(|input| {
            (size(input).length as i128 + size(input).spread, codes(input))
        });
        inputs.truncate(most);
        inputs.sort_by_cached_key(|input| (size(input).length, codes(input)));
        let shown = |input: &Input| match &input[..] {
            [only] => written(only),
            all => format!("({})", Vec::from_iter(all.iter().map(written)).join(", ")),
        };
        inputs.into_iter().map(shown).collect()
    }

    /// Whether the tests against the rules, which need no sample, let `formula` pass for the inputs
    /// that are like `example`.
    pub fn passes(
        &mut self,
        example: &[Value],
        quantity: Quantity,
        formula: &str,
    ) -> Result<bool, Error> {
        let shape = self.own_shapes(Example::Asked(example), &[])?.swap_remove(0);
        self.samples =
            vec![Solved { domain: Domain::new(shape, &self.budget), inputs: Vec::new() }];
        let conjecture = self.conjecture(0, quantity, &[formula.into()], 0);
        Ok(Checker {
            conjecture: &conjecture,
            labeller: &mut self.labeller,
            rng: Rng::with_seed(6),
        }
        .test(&[])?
        .is_some())
    }
}

fn summary(solved: &Solved) -> Sample {
    let (size, mut sample) = (solved.size(), Sample::default());
    (sample.positions, sample.longest, sample.largest) =
        (solved.inputs.len() as u64, size.length as u64, size.spread as u64);
    sample
}

/// Whether a sample alone can bear out a formula. One whose values are nearly all the same may only
/// be too small for anything to happen.
fn is_convincing(solved: &Solved, quantity: Quantity) -> bool {
    let shape = &solved.domain.shape;
    if let &[only] = &shape.free()[..]
        && matches!(&shape.kinds[only], Kind::List(Items::Letters(letters)) if letters.len() == 1)
    {
        return solved.inputs.len() >= ENOUGH_LENGTHS;
    }
    let mut values =
        Vec::from_iter(solved.inputs.iter().map(|(_, label)| label.get(quantity, Player::Left)));
    values.sort_unstable();
    let commonest = values.chunk_by(Option::eq).map(<[_]>::len).max().unwrap_or(0);
    values.len() - commonest >= ENOUGH_OTHERS.max(values.len() / 20)
}

fn record(tally: &Tally, evidence: &mut Evidence) {
    let farthest = tally.iter().map(|(size, _)| *size).fold(Size::default(), Size::max);
    evidence.confirmed =
        tally.iter().filter(|(_, verdict)| *verdict == Verdict::Confirmed).count() as u64;
    evidence.uncontradicted = tally.len() as u64 - evidence.confirmed;
    evidence.farthest = farthest.spread.try_into().unwrap_or(u64::MAX);
    evidence.sample.iter_mut().for_each(|sample| sample.longest_tested = farthest.length as u64);
}
