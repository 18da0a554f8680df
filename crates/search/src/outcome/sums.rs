//! Sums of positions of any rulesets, as the tree of an outcome search.

use std::sync::Arc;

use foldhash::HashMap;
use outplay_base::{Budget, Claim, MILLION, Steps};
use outplay_values::{ByPlayer, Id};

use super::{Appraisal, Children, Node, Rests, Scale, Tree};
use crate::graph::completed;
use crate::partizan::too_wide;
use crate::{EITHER, Error, Flow, Interrupt, Options, Part, Player, Text, Work, finished};

/// A part whose ruleset does not know its [`Scale`] is tried as a small one if it has at most so many
/// moves, until one with as many proves large.
const FEW_MOVES: u32 = 16;

/// The steps in which the value of a small part is found.
const SMALL_STEPS: Steps = 2 * MILLION;

/// A part with more moves than this is left to other methods.
const MOST_MOVES: u32 = 100_000;

/// About the bytes of a part beside its position, and those of one of its options.
const PART_BYTES: usize = 300;
const OPTION_BYTES: usize = 120;

/// A sum: its large parts, by their numbers in rising order, and its rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Summed {
    large: Vec<u32>,
    pub(super) rest: Id,
}

struct Large {
    part: Part,
    /// The number of its negative, if that has been met and cancels it.
    cancels: Option<u32>,
    /// How it stands for each player who has just moved.
    appraisals: ByPlayer<Appraisal>,
    options: ByPlayer<Option<Arc<[Summed]>>>,
}

/// A part that has been met.
#[derive(Clone, Copy)]
enum Met {
    Small(Id),
    Large(u32),
}

pub(super) struct Sums {
    pub(super) rests: Rests<()>,
    met: HashMap<Part, Met>,
    large: Vec<Large>,
    few_moves: u32,
    work: Work,
    claim: Claim,
}

impl Sums {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            rests: Rests::new(budget),
            met: HashMap::default(),
            large: Vec::new(),
            few_moves: FEW_MOVES,
            work: Work::new(budget),
            claim: budget.claim("the outcome search"),
        }
    }

    /// The value of `part`, if that is quickly found.
    pub(super) fn quick_value(&mut self, part: &Part) -> Result<Option<Id>, Error> {
        let budget = self.work.budget();
        let value = match part.scale() {
            Scale::Small => Some(part.value(budget)?),
            Scale::Unknown => budget.capped(SMALL_STEPS, || part.value(budget))?.done(),
            Scale::Large | Scale::Vast => None,
        };
        Ok(value.map(|value| self.rests.adopt(&value)))
    }

    /// The sum of `parts` and `rest`. A part that is alone stays whole if it has a search of its own.
    pub(super) fn sum(&mut self, parts: &[Part], rest: Id) -> Result<Summed, Error> {
        let is_whole = match parts {
            [part] => part.appraise(EITHER, self.work.budget())?.is_some(),
            _ => false,
        };
        self.summed(parts, rest, is_whole)
    }

    fn summed(&mut self, parts: &[Part], rest: Id, are_whole: bool) -> Result<Summed, Error> {
        let mut sum = Summed { large: Vec::new(), rest };
        for part in parts {
            for summand in if are_whole { vec![part.clone()] } else { part.summands() } {
                match self.meet(summand)? {
                    Met::Small(value) => sum.rest = self.rests.add(sum.rest, value)?,
                    Met::Large(number) => self.insert(&mut sum, number),
                }
            }
        }
        Ok(sum)
    }

    /// Adds the large part of this `number` to `sum`, where G - G is 0.
    fn insert(&self, sum: &mut Summed, number: u32) {
        let negative = self.large[number as usize].cancels;
        match negative.and_then(|negative| sum.large.binary_search(&negative).ok()) {
            Some(place) => drop(sum.large.remove(place)),
            None => sum.large.insert(sum.large.partition_point(|&other| other < number), number),
        }
    }

    fn meet(&mut self, part: Part) -> Result<Met, Error> {
        if let Some(&met) = self.met.get(&part) {
            return Ok(met);
        }
        self.claim.grow((PART_BYTES + part.heap_bytes()) as u64)?;
        self.work.budget().count(2 * crate::options::storing_steps(part.heap_bytes()));
        let met = self.classify(&part)?;
        self.met.insert(part.clone(), met);
        // In a game with cycles, copying the other player's moves may only draw.
        if let (Met::Large(number), false) = (met, part.traits().may_cycle)
            && let Some(&Met::Large(negative)) = self.met.get(&part.negative())
        {
            self.large[number as usize].cancels = Some(negative);
            self.large[negative as usize].cancels = Some(number);
        }
        Ok(met)
    }

    fn classify(&mut self, part: &Part) -> Result<Met, Error> {
        let budget = self.work.budget().clone();
        if part.scale() == Scale::Small {
            return Ok(Met::Small(self.rests.adopt(&part.value(&budget)?)));
        }
        let appraisals = match ByPlayer::try_from_fn(|mover| part.appraise(mover, &budget))?.0 {
            [Some(left), Some(right)] => ByPlayer([left, right]),
            _ => {
                let left = self.count_moves(part, Player::Left)?;
                let is_partizan = part.traits().partizan;
                let right = if is_partizan { self.count_moves(part, Player::Right)? } else { 0 };
                if left + right <= self.few_moves {
                    match self.quick_value(part)? {
                        Some(value) => return Ok(Met::Small(value)),
                        None => self.few_moves = (left + right).saturating_sub(1),
                    }
                }
                match is_partizan {
                    true => ByPlayer([(left, right), (right, left)])
                        .map(|(own, other)| Appraisal::by_mobility(own, other)),
                    // Parts of about equal size are the easiest to solve.
                    false => ByPlayer([Appraisal::guess(-(left.min(1 << 12).pow(2) as i32)); 2]),
                }
            }
        };
        let options = ByPlayer([None, None]);
        self.large.push(Large { part: part.clone(), cancels: None, appraisals, options });
        Ok(Met::Large(self.large.len() as u32 - 1))
    }

    fn count_moves(&self, part: &Part, player: Player) -> Result<u32, Error> {
        visit_moves(part, player, &self.work, |_, _| Ok(()))?.ok_or_else(|| too_wide(part.name()))
    }

    fn options(&mut self, number: u32, player: Player) -> Result<Arc<[Summed]>, Error> {
        let large = &self.large[number as usize];
        if let Some(options) = &large.options[player] {
            return Ok(Arc::clone(options));
        }
        // Compiled rules cannot be asked about an option while they offer it.
        let mut options = Vec::new();
        let generate = |out: &mut Options<'_, Part>| large.part.options(player, out);
        completed(Options::each(&self.work, generate, |to, _| {
            options.push(to.to_vec());
            Ok(())
        }))?;
        self.claim.grow((OPTION_BYTES * options.len()) as u64)?;
        let options = options.iter().map(|to| self.summed(to, Id::ZERO, false));
        let options: Arc<[Summed]> = options.collect::<Result<_, _>>()?;
        self.large[number as usize].options[player] = Some(Arc::clone(&options));
        Ok(options)
    }

    /// How `sum` stands for the `mover` who has just moved to it.
    pub(super) fn appraise(&mut self, sum: &Summed, mover: Player) -> Result<Appraisal, Error> {
        let large = sum.large.iter().map(|&number| self.large[number as usize].appraisals[mover]);
        Ok(large.fold(Appraisal::ZERO, std::ops::Add::add)
            + self.rests.get(sum.rest)?.appraisals[mover])
    }

    /// The sums that `player` can leave by a move in `sum`.
    fn moves(&mut self, sum: &Summed, player: Player) -> Result<Vec<Summed>, Error> {
        let mut moves = Vec::new();
        for (place, &number) in sum.large.iter().enumerate() {
            if place > 0 && sum.large[place - 1] == number {
                continue;
            }
            for option in self.options(number, player)?.iter() {
                let mut after =
                    Summed { rest: self.rests.add(sum.rest, option.rest)?, ..sum.clone() };
                after.large.remove(place);
                option.large.iter().for_each(|&number| self.insert(&mut after, number));
                moves.push(after);
            }
        }
        let rest = *self.rests.get(sum.rest)?;
        let rests = (0..).map_while(|index| self.rests.option(&rest, player, index));
        moves.extend(rests.map(|rest| Summed { rest, ..sum.clone() }));
        Ok(moves)
    }
}

/// Visits the moves of `player` in `part`, and counts them. It stops, and gives no count, once there
/// have been more than [`MOST_MOVES`].
pub(super) fn visit_moves(
    part: &Part,
    player: Player,
    work: &Work,
    mut visit: impl FnMut(&[Part], Text<'_>) -> Flow,
) -> Result<Option<u32>, Error> {
    let mut count = 0;
    let take = |to: &[Part], text: Text<'_>| {
        visit(to, text)?;
        count += 1;
        if count > MOST_MOVES { Err(Interrupt::Enough) } else { Ok(()) }
    };
    let are_all = finished(Options::each(work, |out| part.options(player, out), take))?;
    Ok(are_all.then_some(count))
}

impl Tree for Sums {
    type Key = Summed;

    const MOVE_STEPS: Steps = 150;
    const BATCH: usize = 64;
    const HEAP_BYTES: usize = 32;
    const MAY_CYCLE: bool = true;

    fn expand(
        &mut self,
        node: &Node<Summed>,
        children: &mut Children<Summed>,
    ) -> Result<Option<bool>, Error> {
        let (sum, player) = (&node.key, Player::BOTH[usize::from(node.case)]);
        if let [number] = sum.large[..] {
            let (part, rest) = (&self.large[number as usize].part, self.rests.value(sum.rest));
            if let wins @ Some(_) = part.wins_beside(&rest, player, self.work.budget())? {
                return Ok(wins);
            }
        }
        for after in self.moves(sum, player)? {
            let appraisal = self.appraise(&after, player)?;
            match appraisal.wins() {
                Some(false) => return Ok(Some(true)),
                Some(true) => children.skip(),
                None => children.push(appraisal.promise, Node { key: after, case: !player as u8 }),
            }
        }
        Ok(None)
    }

    fn reduce(&mut self, node: &mut Node<Summed>, _: usize) -> Result<Option<bool>, Error> {
        let Node { key: sum, case } = node;
        let rest = self.rests.get(sum.rest)?;
        if sum.large.is_empty() {
            return Ok(Some(rest.wins.0[usize::from(*case)]));
        }
        let is_impartial = |&number: &u32| !self.large[number as usize].part.traits().partizan;
        if rest.negative == sum.rest && sum.large.iter().all(is_impartial) {
            *case = EITHER as u8;
        }
        Ok(None)
    }
}
