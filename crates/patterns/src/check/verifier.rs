//! Checking a pattern at one position, against its own values at that position's options.

use foldhash::HashSet;
use outplay_base::{Budget, Error, MILLION, Steps};
use outplay_values::Player;

use super::TestCache;
use super::places::{FEW, MANY, Place, common_hints};
use crate::{Cell, Coverage, FamilyId, Found, OptionPart, Point, Probe, Quantity, Subject, Table};

/// The most steps in which a game with no options to show is asked for a far value.
const DIRECT_STEPS: Steps = 4 * MILLION;

/// The steps of valuing one option, beside those of the pattern itself.
const OPTION_STEPS: Steps = 400;

/// The steps of working out the hints for one value.
const HINT_STEPS: Steps = 2000;

/// A sample is cut short once valuing it has taken this many steps for each option asked for.
const STEPS_PER_SAMPLED: Steps = 8000;

/// How many of a pattern's hints for each value are tried before all the others.
const FIRST_HINTS: usize = 4;

/// How many of the least numbers that the rules name are tried as moves, and of the greatest.
const NAMED: usize = 8;

/// How a pattern fares at one position, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PatternCheck {
    Refuted,
    /// The rules fail here.
    Failed,
    /// The pattern gives no value here.
    OutsideDomain,
    /// The values of the options are not known.
    Inconclusive,
    /// A sample of the options has none of its value, and lacks a smaller value. Each option was
    /// one position of the pattern's single variable, among which its hints would find that value.
    LacksMove,
    /// As `LacksMove`, but the missing move may be one that the hints cannot find.
    Uncontradicted,
    /// A sample of the options has none of its value, and every smaller one that was looked for.
    Sampled,
    /// The pattern's values at all the options give its value here.
    Confirmed,
}

/// How hard to look for the moves to smaller values that a first sample lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Not at all.
    None,
    /// By the pattern's hints, and then in ever larger samples up to this many options.
    UpTo(u64),
}

/// What a pattern makes of some options of one position.
#[derive(Default)]
struct Sample {
    /// The value of each, in the order of their visits.
    values: Vec<Option<u64>>,
    /// The values of moves that the rules narrowly forbid.
    blocked: Vec<u64>,
    /// Whether some option is not one position of the tested family.
    leaves_family: bool,
    coverage: Coverage,
}

/// Judges patterns of one family.
pub(crate) struct Verifier<'a> {
    pub(crate) subject: &'a mut dyn Subject,
    pub(crate) family: FamilyId,
    pub(crate) table: &'a Table,
    pub(crate) cache: &'a mut TestCache,
    pub(crate) budget: &'a Budget,
}

fn value_at(found: &Found, table: &Table, at: Point) -> Option<u64> {
    match table.get(&at) {
        Some(Cell::Value(value)) => Some(found.of().narrow(value)),
        _ => found.value(at),
    }
}

/// The coordinates below those of `at` around which `found` reaches `target`, if it rises steadily.
fn bisected(found: &Found, at: Point, target: u64) -> impl Iterator<Item = u64> {
    (0..at.len()).flat_map(move |axis| {
        let (mut low, mut high) = (0, at[axis]);
        while low < high {
            let middle = low + (high - low) / 2;
            let is_below = found.value(at.with(axis, middle)).is_none_or(|value| value < target);
            (low, high) = if is_below { (middle + 1, high) } else { (low, middle) };
        }
        [low, low.saturating_sub(1), low.saturating_add(1)]
    })
}

impl Verifier<'_> {
    fn part_value(&mut self, found: &Found, part: OptionPart) -> Result<Option<u64>, Error> {
        Ok(match part {
            OptionPart::Known(value) => Some(found.of().narrow(value)),
            OptionPart::Unknown => None,
            OptionPart::At(family, at) if family == self.family => value_at(found, self.table, at),
            OptionPart::At(family, at) => {
                let other =
                    self.cache.auxiliaries.of(self.subject, (family, found.of()), self.budget)?;
                other.and_then(|other| value_at(&other.found, &other.table, at))
            }
        })
    }

    fn option_value(&mut self, found: &Found, parts: &[OptionPart]) -> Result<Option<u64>, Error> {
        let mut sum = 0;
        for &part in parts {
            sum ^= match self.part_value(found, part)? {
                // Two won parts may be won or lost together.
                Some(value) if found.of() == Quantity::Grundy || sum == 0 || value == 0 => value,
                _ => return Ok(None),
            };
        }
        Ok(Some(sum))
    }

    fn sample(&mut self, found: &Found, at: Point, probe: Probe<'_>) -> Result<Sample, Error> {
        let (mut parts, mut ends, mut sample) = (Vec::new(), Vec::new(), Sample::default());
        let mut blocked = Vec::new();
        sample.coverage =
            self.subject.options((self.family, at), probe, &mut |option, is_legal| {
                if is_legal {
                    parts.extend_from_slice(option);
                    ends.push(parts.len());
                } else {
                    blocked.push(option.to_vec());
                }
            })?;
        let cost = OPTION_STEPS + found.model.steps(at);
        let wanted = probe.quota.max(FEW) + probe.hints.len() as u64;
        let affordable = (STEPS_PER_SAMPLED * wanted / cost).max(FEW) as usize;
        if ends.len() > affordable && sample.coverage == Coverage::All {
            sample.coverage = Coverage::Sample;
        }
        ends.truncate(affordable);
        self.budget.spend(cost * (ends.len() + blocked.len() + 1) as u64)?;
        for (index, &end) in ends.iter().enumerate() {
            let option = &parts[index.checked_sub(1).map_or(0, |before| ends[before])..end];
            let value = self.option_value(found, option)?;
            sample.values.push(value);
            match *option {
                [OptionPart::At(family, to)] if family == self.family && value == Some(0) => {
                    self.cache.lost = Some(to);
                }
                [OptionPart::At(family, _)] if family == self.family => {}
                [] | [OptionPart::Known(_)] => {}
                _ => sample.leaves_family = true,
            }
        }
        for option in blocked {
            sample.blocked.extend(self.option_value(found, &option)?);
        }
        Ok(sample)
    }

    /// At most so many numbers for each of the `targets` that may lead to it from `at`, the
    /// likeliest first.
    fn hints(&self, found: &Found, at: Point, targets: &[u64], most: usize) -> Vec<u64> {
        let (mut ranked, mut steps) = (Vec::new(), 0);
        for &target in targets {
            let mut own = found.model.hints(at, target);
            steps += HINT_STEPS + 20 * own.len() as u64;
            if most > FIRST_HINTS && found.of() == Quantity::Grundy {
                let place = own.len().min(FIRST_HINTS);
                own.splice(place..place, bisected(found, at, target));
                steps += at.len() as u64 * at.bits() * found.model.steps(at);
            }
            ranked.extend(own.into_iter().take(most).enumerate());
        }
        self.budget.count(steps);
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut seen = HashSet::default();
        ranked.into_iter().map(|(_, hint)| hint).filter(|&hint| seen.insert(hint)).collect()
    }

    /// The places, among the options that the subject visited last, of those which `player` has at
    /// `at` and whose value is one of the `targets`; and whether those are all.
    pub(crate) fn moves(
        &mut self,
        (found, at): (&Found, Point),
        player: Player,
        targets: &[u64],
    ) -> Result<(Vec<usize>, bool), Error> {
        let mut hints = self.hints(found, at, targets, usize::MAX);
        hints.extend(targets.iter().flat_map(|&target| common_hints(at, target)));
        let probe = Probe { player, quota: MANY / 4, hints: &hints, ..Probe::default() };
        let mut result = (Vec::new(), false);
        // A small sample with the hints is nearly always enough.
        for probe in [probe, Probe { quota: 16 * MANY, hints: &[], ..probe }] {
            let Sample { values, coverage, .. } = self.sample(found, at, probe)?;
            let wanted = (0..values.len())
                .filter(|&i| values[i].is_some_and(|value| targets.contains(&value)));
            result = (wanted.collect(), coverage == Coverage::All && !values.contains(&None));
            if result.1 || !result.0.is_empty() {
                break;
            }
        }
        Ok(result)
    }

    /// Compares the value of `found` at a place with its values at the options there.
    pub(super) fn judge(
        &mut self,
        found: &Found,
        place: Place,
        effort: Effort,
    ) -> Result<PatternCheck, Error> {
        let Some(value) = found.value(place.at) else { return Ok(PatternCheck::OutsideDomain) };
        let left = self.judge_side(found, (place, value), Player::Left, effort)?;
        if found.of() != Quantity::Outcome {
            return Ok(left);
        }
        Ok(left.min(self.judge_side(found, (place, value), Player::Right, effort)?))
    }

    /// The least and the greatest numbers that the rules name.
    fn named(&self) -> Vec<u64> {
        let mut named = self.subject.shape(self.family).constants.clone();
        if named.len() > 2 * NAMED {
            named.drain(NAMED..named.len() - NAMED);
        }
        named
    }

    /// The smaller values to which moves are looked for: some of every size, and those that the
    /// rules are likeliest to leave out.
    fn promised(&self, found: &Found, at: Point, own: u64, blocked: &[u64]) -> Vec<u64> {
        let mut promised = [&[0, own / 2, own.saturating_sub(1)], blocked].concat();
        if found.of() == Quantity::Grundy && self.has_unseen_constant() {
            for (axis, number) in
                self.named().into_iter().flat_map(|x| (0..at.len()).map(move |axis| (axis, x)))
            {
                let left = at[axis].checked_sub(number).into_iter().flat_map(|rest| [rest, number]);
                promised.extend(left.filter_map(|x| value_at(found, self.table, at.with(axis, x))));
            }
        }
        promised.retain(|&less| less < own);
        promised.sort_unstable();
        promised.dedup();
        promised
    }

    fn judge_side(
        &mut self,
        found: &Found,
        (Place { at, quota }, value): (Place, u64),
        player: Player,
        effort: Effort,
    ) -> Result<PatternCheck, Error> {
        let of = found.of();
        // Outcomes obey the rule of the mex too, as 0 for a loss and 1 for a win of the mover.
        let for_mover = |value: u64, mover: Player| {
            if of == Quantity::Outcome { value >> mover as u32 & 1 } else { value }
        };
        let (own, named) = (for_mover(value, player), self.named());
        let is_win = of != Quantity::Grundy && own == 1;
        let seed = at.iter().fold(0, |seed, x| seed ^ x);
        let plain = Probe { player, quota, seed, ..Probe::default() };
        let wants_blocked = of == Quantity::Grundy && effort != Effort::None;
        let mut sample = self.sample(found, at, Probe { named: &named, wants_blocked, ..plain })?;
        match sample.coverage {
            Coverage::Failed => return Ok(PatternCheck::Failed),
            Coverage::Unavailable => return self.compute(of, at, value),
            Coverage::All | Coverage::Sample => {}
        }
        let mut missing = self.promised(found, at, own, &sample.blocked);
        let (mut seen, mut options, mut unknown) = (HashSet::default(), 0, 0);
        let mut leaves_family = false;
        for round in 0u32.. {
            seen.extend(sample.values.iter().flatten().map(|&v| for_mover(v, player.opponent())));
            options += sample.values.len();
            unknown += sample.values.iter().filter(|value| value.is_none()).count();
            leaves_family |= sample.leaves_family;
            missing.retain(|less| !seen.contains(less));
            if !is_win && seen.contains(&own) {
                return Ok(PatternCheck::Refuted);
            }
            if sample.coverage == Coverage::All && !sample.values.contains(&None) {
                let mex =
                    (0..).find(|value| !seen.contains(value)).expect("the options are finite");
                let is_over = options == 0 && self.subject.shape(self.family).misere;
                let due = if is_over {
                    1
                } else if of == Quantity::Grundy {
                    mex
                } else {
                    mex.min(1)
                };
                return Ok(if own == due {
                    PatternCheck::Confirmed
                } else {
                    PatternCheck::Refuted
                });
            }
            // An option of the same value would refute it, so those are looked for as well.
            let targets = Vec::from_iter(missing.iter().copied().chain((!is_win).then_some(own)));
            // In a partizan game, the mover may win or lose by starting where the opponent loses.
            let spelled = |&target: &u64| {
                [
                    target << player.opponent() as u32,
                    target << player.opponent() as u32 | 1 << player as u32,
                ]
            };
            let targets = if of == Quantity::Outcome {
                targets.iter().flat_map(spelled).collect()
            } else {
                targets
            };
            let is_thorough = quota >= FEW;
            let (hints, quota) = match (effort, round) {
                _ if sample.coverage != Coverage::Sample || targets.is_empty() => break,
                (Effort::None, _) => break,
                (_, 0) if !is_thorough => (self.hints(found, at, &targets, FIRST_HINTS), 0),
                (_, 0) => (self.hints(found, at, &targets, usize::MAX), 0),
                _ if missing.is_empty() || 2 * unknown >= options => break,
                (_, 1) => {
                    let mut hints = self.hints(found, at, &missing, usize::MAX);
                    hints.extend(missing.iter().flat_map(|&target| common_hints(at, target)));
                    (hints, FEW)
                }
                (Effort::UpTo(most), _) => match FEW << (3 * (round - 1)) {
                    quota if quota <= most => (Vec::new(), quota),
                    _ => break,
                },
            };
            let seed = seed.wrapping_add(round.into());
            sample = self.sample(found, at, Probe { hints: &hints, quota, seed, ..plain })?;
        }
        Ok(match missing[..] {
            _ if sample.coverage == Coverage::Failed => PatternCheck::Failed,
            [] if is_win => PatternCheck::Confirmed,
            _ if 2 * unknown >= options || is_win && unknown > 0 => PatternCheck::Inconclusive,
            [] => PatternCheck::Sampled,
            _ if effort != Effort::None && at.len() == 1 && !leaves_family && unknown == 0 => {
                PatternCheck::LacksMove
            }
            _ => PatternCheck::Uncontradicted,
        })
    }

    /// Compares `value` with what the game itself computes at `at`, if it does so at once.
    fn compute(&mut self, of: Quantity, at: Point, value: u64) -> Result<PatternCheck, Error> {
        let attempt =
            self.budget.capped(DIRECT_STEPS, || self.subject.cell(self.family, at, of))?;
        Ok(match attempt.done() {
            Some(Cell::Value(truth)) if of.narrow(truth) == value => PatternCheck::Confirmed,
            Some(Cell::Value(_) | Cell::Loopy) => PatternCheck::Refuted,
            Some(Cell::Undefined) => PatternCheck::Failed,
            None => PatternCheck::Inconclusive,
        })
    }
}
