//! Testing a conjecture against the rules themselves, far beyond what can be solved.
//!
//! A function gives the values exactly when its value at each position follows from its values at the
//! options. That needs no search, so it can be tested on long lists and on items up to 10¹⁸.

use fastrand::Rng;
use outplay_base::{Attempt, Error, MILLION, Steps};
use outplay_notation::{Probe, Value};
use outplay_patterns::PortableRng;
use outplay_search::{Fate, Player, Sum};

use crate::sample::Labeller;
use crate::shape::Size;
use crate::{Choice, Conjecture, Input, Quantity};

const MOST_WALKS: usize = 300;
const WALK: usize = 3;

/// The steps of all tests, of one, and of solving an option that the formula does not cover.
const TESTING_STEPS: Steps = 500 * MILLION;
const POSITION_STEPS: Steps = 12 * MILLION;
const OPTION_STEPS: Steps = MILLION / 5;

/// The steps of copying one item of an option, and of a formula's work on it.
const ITEM_STEPS: Steps = 150;

/// After this many walks that tell nothing, and no other, the rest are skipped.
const PATIENCE: usize = 30;

/// About how many options of one position are looked at.
const QUOTA: u64 = 600;

/// The lengths and spreads of the inputs that are tested.
const SIZES: [(usize, i128); 15] = [
    (2, 200),
    (5, 10i128.pow(18)),
    (3, 100),
    (18, 3),
    (5, 60),
    (3, 1 << 34),
    (9, 20),
    (25, 2),
    (8, 10i128.pow(15)),
    (16, 8),
    (1, 10i128.pow(18)),
    (40, 2),
    (22, 1 << 20),
    (64, 1),
    (2, 1 << 12),
];

/// About how many options of `input` can be made and valued in so many `steps`.
pub(crate) fn affordable(input: &[Value], steps: Steps) -> u64 {
    let items: u64 = input.iter().map(|value| Size::of_value(value).length as u64).sum();
    (steps / (ITEM_STEPS * items.max(1))).max(1)
}

/// How a conjecture fares at one position, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FormulaCheck {
    Refuted,
    /// Too little is known of the options.
    Inconclusive,
    /// A sample of the options does not contradict it.
    Uncontradicted,
    /// The formula's values at all the options give its value here.
    Confirmed,
}

/// Some options of one position, each with what it leaves the opponent, if that is known.
pub(crate) struct Judged {
    pub(crate) verdict: FormulaCheck,
    pub(crate) options: Vec<(Choice, Option<i128>)>,
    pub(crate) is_complete: bool,
    /// The value that follows from them, if one does.
    pub(crate) due: Option<i128>,
}

/// The positions at which a conjecture has passed, each with how well.
pub(crate) type Tally = Vec<(Size, FormulaCheck)>;

pub(crate) struct Checker<'a, 's> {
    pub(crate) conjecture: &'a Conjecture,
    pub(crate) labeller: &'a mut Labeller<'s>,
    pub(crate) rng: Rng,
}

impl Checker<'_, '_> {
    fn value(&self, input: &[Value], player: Player) -> Result<Option<i128>, Error> {
        let (subject, budget) = (self.labeller.subject, &self.labeller.budget);
        Ok(if subject.allows(input)? {
            self.conjecture.value(input, player, budget)?
        } else {
            None
        })
    }

    /// What `choice` leaves `player`. Parts that the formula does not cover are solved, while the
    /// `patience` for those that take long lasts.
    fn option_value(
        &mut self,
        choice: &Choice,
        player: Player,
        patience: &mut usize,
    ) -> Result<Option<i128>, Error> {
        let (quantity, mut values) = (self.conjecture.quantity, Vec::new());
        for (_, input) in
            choice.parts.iter().filter(|_| quantity == Quantity::Grundy || choice.parts.len() == 1)
        {
            values.push(input.as_ref().map_or(Ok(None), |input| self.value(input, player))?);
        }
        let known = values.iter().flatten().fold(0, |sum, value| sum ^ value);
        let others = choice
            .parts
            .iter()
            .enumerate()
            .filter(|(place, _)| values.get(*place).is_none_or(Option::is_none));
        let others = Sum(others.map(|(_, (part, _))| part.clone().into()).collect());
        if others.0.is_empty() && !choice.parts.is_empty() {
            return Ok(Some(known));
        } else if *patience == 0 && !others.0.is_empty() {
            return Ok(None);
        }
        let label = self.labeller.solve(Ok(others), OPTION_STEPS)?.done();
        *patience -= usize::from(label.is_none());
        Ok(label.flatten().and_then(|label| label.get(quantity, player)).map(|value| value ^ known))
    }

    /// Amounts that a move may take, or leave, to make a value differ by these `bits` or not at all.
    fn hints(&mut self, input: &[Value], bits: i128) -> Vec<u64> {
        let mut numbers = self.conjecture.domain.shape.numbers(input);
        if numbers.iter().all(|&number| number < QUOTA as i128 / 4) {
            return Vec::new();
        }
        numbers.truncate(64);
        let mut hints = Vec::new();
        for (place, &number) in numbers.iter().enumerate().filter(|_| bits != 0) {
            let gap = number - place.checked_sub(1).map_or(0, |before| numbers[before]);
            for size in [number, gap, gap - 1] {
                let change = (size - (size ^ bits)).abs();
                hints.extend([change, number - change]);
            }
        }
        // A formula that was fitted to small numbers may be blind to high bits.
        let mut powers = Vec::from_iter(
            [8, 16, 31, 32, 53]
                .into_iter()
                .chain((0..12).map(|_| self.rng.u32(..61)))
                .map(|power| 1i128 << power),
        );
        powers.truncate(QUOTA as usize / numbers.len() / numbers.len() + 5);
        hints.extend(&powers);
        hints.extend(
            numbers
                .iter()
                .take(4)
                .flat_map(|number| powers.iter().map(move |power| number - power)),
        );
        hints.into_iter().filter_map(|hint| hint.try_into().ok()).collect()
    }

    /// Compares the conjecture's value at `input` with its values at the options of `player`. The
    /// moves that change a Grundy value by `wanted` bits are looked for, and else those to 0.
    pub(crate) fn judge(
        &mut self,
        input: &[Value],
        player: Player,
        wanted: Option<i128>,
        steps: Steps,
    ) -> Result<Judged, Error> {
        let mut judged = Judged {
            verdict: FormulaCheck::Inconclusive,
            options: Vec::new(),
            is_complete: false,
            due: None,
        };
        let (quantity, budget) = (self.conjecture.quantity, self.labeller.budget.clone());
        let (own, start) = (self.value(input, player)?, budget.spent());
        let bits = wanted.or(own).filter(|_| quantity == Quantity::Grundy);
        let hints = self.hints(input, bits.unwrap_or(0));
        let named = &self.labeller.subject.about().constants;
        let is_near_named = named.last().is_some_and(|&last| last > QUOTA / 8)
            && self.conjecture.domain.shape.size(input).length <= 2;
        let probe = Probe {
            player,
            quota: affordable(input, steps).min(if is_near_named { 16 * QUOTA } else { QUOTA }),
            hints: &hints,
            seed: self.rng.u64(..),
            ..Probe::default()
        };
        let Some((mut choices, is_all)) = self.labeller.subject.options(input, probe) else {
            return Ok(judged);
        };
        // There may not be steps for all.
        self.rng.permute(&mut choices);
        let (count, mut patience) = (choices.len(), 2);
        for choice in choices {
            if budget.spent() - start > steps {
                break;
            }
            let value = self.option_value(&choice, !player, &mut patience)?;
            judged.options.push((choice, value));
        }
        let values = Vec::from_iter(
            judged
                .options
                .iter()
                .filter_map(|(choice, value)| Some((i128::from(choice.gain), (*value)?))),
        );
        judged.is_complete = is_all && values.len() == count;
        let has = |wanted: i128| values.iter().any(|(_, value)| *value == wanted);
        let [loss, win, draw] = [Fate::Loss, Fate::Win, Fate::Draw].map(Quantity::of_fate);
        let best = values.iter().map(|(gain, theirs)| gain - theirs).max();
        let due = match quantity {
            Quantity::Grundy => (0..).find(|&value| !has(value)).expect("the options are finite"),
            Quantity::Score => best.unwrap_or(0),
            Quantity::Outcome if has(loss) => win,
            Quantity::Outcome if has(draw) => draw,
            Quantity::Outcome if count == 0 => {
                Quantity::of_fate(self.labeller.subject.about().convention.stuck())
            }
            Quantity::Outcome => loss,
        };
        judged.due =
            (judged.is_complete || quantity == Quantity::Outcome && has(loss)).then_some(due);
        let Some(own) = own else { return Ok(judged) };
        let is_contradicted = match quantity {
            Quantity::Grundy => has(own),
            Quantity::Score => best > Some(own),
            Quantity::Outcome => own == loss && has(draw),
        };
        let is_won = quantity == Quantity::Outcome && own == win;
        judged.verdict = match judged.due {
            _ if is_contradicted => FormulaCheck::Refuted,
            Some(due) if own == due => FormulaCheck::Confirmed,
            Some(_) => FormulaCheck::Refuted,
            None if is_won || 2 * values.len() <= judged.options.len() => {
                FormulaCheck::Inconclusive
            }
            None => FormulaCheck::Uncontradicted,
        };
        Ok(judged)
    }

    /// An input of about this `size` that the conjecture calls lost, if one can be built.
    fn lost_input(&mut self, size: Size) -> Result<Option<Input>, Error> {
        let (shape, quantity) = (&self.conjecture.domain.shape, self.conjecture.quantity);
        for turn in 0..40 {
            // Losing positions tend to stay so when they are scaled or shifted.
            let factor = if turn % 2 == 0 { 1 << (size.spread / 8).max(1).ilog2() } else { 1 };
            let input =
                shape.draw(Size { spread: (size.spread / factor).max(1), ..size }, &mut self.rng);
            let mut numbers = shape.numbers(&input);
            let shift = if turn % 4 == 2 { size.spread / 2 } else { 0 };
            numbers.iter_mut().for_each(|number| {
                *number = if shift > 0 { *number + shift } else { *number * factor }
            });
            if turn % 4 == 1 && !numbers.is_empty() {
                let all = numbers.iter().fold(0, |all, number| all ^ number);
                let value =
                    self.value(&input, Player::Left)?.filter(|_| quantity == Quantity::Grundy);
                let place = self.rng.index(..numbers.len());
                numbers[place] ^= value.unwrap_or(all);
            }
            let input = shape.with_numbers(&input, &numbers);
            if self
                .value(&input, Player::Left)?
                .is_some_and(|value| quantity.fate(value) == Fate::Loss)
            {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    /// Where the walk of this number starts: at a random input, a lost one, or one near a number that
    /// the rules name.
    fn start(&mut self, walk: usize, named: &[u64]) -> Result<Input, Error> {
        let shape = &self.conjecture.domain.shape;
        if let Some(&named) = named.get(walk / 3 % named.len().max(1)).filter(|_| walk % 3 == 2) {
            let (named, is_length) = (i128::from(named), named < QUOTA && self.rng.bool());
            let length = if is_length {
                named as usize + self.rng.index(..4)
            } else {
                self.rng.index(1..=2)
            };
            let input = shape.draw(Size { length, spread: 3 }, &mut self.rng);
            let mut numbers = shape.numbers(&input);
            if !is_length && !numbers.is_empty() {
                let place = self.rng.index(..numbers.len());
                numbers[place] = named * self.rng.i128(1..=2) + self.rng.i128(-1..=3);
            }
            return Ok(shape.with_numbers(&input, &numbers));
        }
        let (length, spread) = SIZES[walk % SIZES.len()];
        let size = Size {
            length,
            spread: if shape.is_of_numbers() { spread.max(200) * 5 / 4 } else { spread },
        };
        let lost = if walk % 2 == 1 && self.conjecture.quantity != Quantity::Score {
            self.lost_input(size)?
        } else {
            None
        };
        Ok(lost.unwrap_or_else(|| shape.draw(size, &mut self.rng)))
    }

    /// Tests it on short walks along its own winning moves, also near the `named` numbers. There is
    /// no tally if it is refuted.
    pub(crate) fn test(&mut self, named: &[u64]) -> Result<Option<Tally>, Error> {
        let (budget, players) =
            (self.labeller.budget.clone(), self.labeller.subject.about().players());
        let (start, mut tally) = (budget.spent(), Tally::new());
        for walk in 0..MOST_WALKS {
            if budget.spent() - start > TESTING_STEPS || walk >= PATIENCE && tally.is_empty() {
                break;
            }
            let (mut input, mut player) =
                (self.start(walk, named)?, players[walk / 2 % players.len()]);
            for _ in 0..WALK {
                if self.value(&input, player)?.is_none() {
                    break;
                }
                let attempt = budget.capped(4 * POSITION_STEPS, || {
                    self.judge(&input, player, None, POSITION_STEPS)
                })?;
                let Attempt::Done(Judged { verdict, options, .. }) = attempt else { break };
                match verdict {
                    FormulaCheck::Refuted => return Ok(None),
                    FormulaCheck::Inconclusive => {}
                    _ => tally.push((self.conjecture.domain.shape.size(&input), verdict)),
                }
                let onward = options.into_iter().filter_map(|(choice, value)| {
                    Some((choice.parts.into_iter().next()?.1?, value?))
                });
                let Some((next, _)) = onward.min_by_key(|(_, value)| *value != 0) else { break };
                (input, player) = (next, !player);
            }
        }
        Ok(Some(tally))
    }
}
