//! What the rules say of a pattern at one position.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use outplay_budget::Budget;
use outplay_values::Player;

use super::places::{FEW, MANY, Place, common_hints};
use crate::search::companion;
use crate::{Cell, Coverage, Found, Of, Piece, Point, Probe, Strand, Subject, Table};

/// The longest that the options of one position are valued, in a test and in a search for moves.
const TEST_TIME: Duration = Duration::from_millis(15);
const MOVE_TIME: Duration = Duration::from_millis(300);

/// The longest that a game with no options to show is asked for a far value.
const DIRECT_TIME: Duration = Duration::from_millis(4);

/// The longest that the pattern of another strand is looked for, and those of all strands.
const COMPANION_TIME: Duration = Duration::from_millis(500);
const COMPANIONS_TIME: Duration = Duration::from_secs(2);

/// The pattern of another strand, with the table that it was fitted to.
pub(crate) struct Companion {
    pub(crate) found: Found,
    pub(crate) table: Table,
}

/// The patterns of the other strands, each looked for once.
#[derive(Default)]
pub(crate) struct Companions {
    found: HashMap<(Strand, Of), Option<Arc<Companion>>>,
    untested: Vec<(Strand, Arc<Companion>)>,
    time: Duration,
    /// The last losing position of the tested strand that a move led to.
    pub(super) lost: Option<Point>,
    /// Where patterns have been refuted. The next may be the same one in other words.
    pub(super) refutations: Vec<(Strand, Place)>,
}

impl Companions {
    pub(super) fn next_untested(&mut self) -> Option<(Strand, Arc<Companion>)> {
        self.untested.pop()
    }

    pub(super) fn discard(&mut self, strand: Strand, of: Of) {
        self.found.insert((strand, of), None);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub(super) fn time(&self) -> Duration {
        self.time
    }
}

/// How a pattern fares at one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Its values at the options give its value here.
    Confirmed,
    /// A sample of the options agrees with it.
    Sampled {
        /// Whether the moves that its value promises were looked for and found.
        moves: bool,
    },
    /// The values of the options are not known.
    Void,
    Refuted,
    /// The rules fail here.
    Failed,
    /// It gives no value here.
    Unspoken,
}

/// Judges patterns of one strand.
pub(crate) struct Referee<'a> {
    pub(crate) subject: &'a mut dyn Subject,
    pub(crate) strand: Strand,
    pub(crate) table: &'a Table,
    pub(crate) companions: &'a mut Companions,
}

impl Referee<'_> {
    fn piece_value(&mut self, found: &Found, piece: Piece, budget: &Budget) -> Option<u64> {
        let of = found.of();
        let value = |found: &Found, table: &Table, at: Point| match table.get(&at) {
            Some(Cell::Value(value)) => Some(of.narrow(value)),
            _ => found.value(at),
        };
        match piece {
            Piece::Known(value) => Some(of.narrow(value)),
            Piece::Unknown => None,
            Piece::At(strand, at) if strand == self.strand => value(found, self.table, at),
            Piece::At(strand, at) => {
                let Companions { found, untested, time, .. } = &mut *self.companions;
                let other = found.entry((strand, of)).or_insert_with(|| {
                    let (started, left) = (Instant::now(), COMPANIONS_TIME.saturating_sub(*time));
                    let other = budget.within(COMPANION_TIME.min(left), || {
                        companion(self.subject, strand, of, budget)
                    });
                    *time += started.elapsed();
                    let other = other.map(|(found, table)| Arc::new(Companion { found, table }));
                    untested.extend(other.clone().map(|other| (strand, other)));
                    other
                });
                other.as_ref().and_then(|other| value(&other.found, &other.table, at))
            }
        }
    }

    fn option_value(&mut self, found: &Found, pieces: &[Piece], budget: &Budget) -> Option<u64> {
        let mut values = pieces.iter().map(|&piece| self.piece_value(found, piece, budget));
        match found.of() {
            Of::Grundy => values.try_fold(0, |sum, value| Some(sum ^ value?)),
            // Two won parts may be won or lost together.
            _ => values
                .try_fold(0, |sum, value| value.filter(|&v| sum == 0 || v == 0).map(|v| sum | v)),
        }
    }

    /// What `found` makes of a sample of the options at `at`, in the order of their visits.
    fn option_values(
        &mut self,
        (found, at): (&Found, Point),
        (player, probe): (Player, Probe<'_>),
        time: Duration,
        budget: &Budget,
    ) -> (Vec<Option<u64>>, Coverage) {
        let (mut pieces, mut ends) = (Vec::new(), Vec::new());
        let mut coverage =
            self.subject.options((self.strand, at), player, probe, budget, &mut |option| {
                pieces.extend_from_slice(option);
                ends.push(pieces.len());
            });
        let (started, spent, mut values) = (Instant::now(), self.companions.time, Vec::new());
        for (index, &end) in ends.iter().enumerate() {
            if index % 16 == 15 && started.elapsed() > time + (self.companions.time - spent) {
                coverage = if coverage == Coverage::All { Coverage::Sample } else { coverage };
                break;
            }
            let option = &pieces[index.checked_sub(1).map_or(0, |before| ends[before])..end];
            values.push(self.option_value(found, option, budget));
            if let ([Piece::At(strand, to)], Some(Some(0))) = (option, values.last())
                && *strand == self.strand
            {
                self.companions.lost = Some(*to);
            }
        }
        (values, coverage)
    }

    /// The numbers that may lead from `at` to one of the `targets`, each once.
    fn hints(found: &Found, at: Point, targets: &[u64], common: bool) -> Vec<u64> {
        let own = targets.iter().flat_map(|&target| found.model.hints(at, target));
        let common = targets.iter().filter(|_| common).flat_map(|&target| common_hints(at, target));
        let mut seen = HashSet::default();
        own.chain(common).filter(|&hint| seen.insert(hint)).collect()
    }

    /// The places, among the options that the subject visited last, of those which `player` has at
    /// `at` and whose value is `wanted`; and whether those are all.
    pub(crate) fn moves(
        &mut self,
        (found, at): (&Found, Point),
        player: Player,
        targets: &[u64],
        budget: &Budget,
    ) -> (Vec<usize>, bool) {
        let hints = Self::hints(found, at, targets, true);
        let probe = Probe { quota: 16 * MANY, hints: &hints, seed: 0 };
        let mut result = (Vec::new(), false);
        // A small sample with the hints is nearly always enough.
        for probe in [Probe { quota: MANY / 4, ..probe }, Probe { hints: &[], ..probe }] {
            let (values, coverage) =
                self.option_values((found, at), (player, probe), MOVE_TIME, budget);
            let wanted = (0..values.len())
                .filter(|&i| values[i].is_some_and(|value| targets.contains(&value)));
            result = (wanted.collect(), coverage == Coverage::All && !values.contains(&None));
            if result.1 || !result.0.is_empty() {
                break;
            }
        }
        result
    }

    /// Compares the value of `found` at a place with its values at the options there.
    pub(super) fn judge(
        &mut self,
        found: &Found,
        place: Place,
        with_moves: bool,
        budget: &Budget,
    ) -> Verdict {
        let Some(value) = found.value(place.0) else { return Verdict::Unspoken };
        if found.of() != Of::Outcome {
            return self.judge_side(found, (place, value), Player::Left, with_moves, budget);
        }
        let sides = Player::BOTH
            .map(|player| self.judge_side(found, (place, value), player, with_moves, budget));
        let worst_first =
            [Verdict::Refuted, Verdict::Failed, Verdict::Void, Verdict::Sampled { moves: false }];
        worst_first.into_iter().find(|verdict| sides.contains(verdict)).unwrap_or(match sides {
            [Verdict::Confirmed, other] | [other, _] => other,
        })
    }

    fn judge_side(
        &mut self,
        found: &Found,
        ((at, quota), value): (Place, u64),
        player: Player,
        with_moves: bool,
        budget: &Budget,
    ) -> Verdict {
        let of = found.of();
        // Outcomes obey the rule of the mex too, as 0 for a loss and 1 for a win of the mover.
        let for_mover = |value: u64, mover: Player| {
            if of == Of::Outcome { value >> mover as u32 & 1 } else { value }
        };
        let own = for_mover(value, player);
        let mut promised = Vec::from_iter(
            [0, own / 2, own.saturating_sub(1)].into_iter().filter(|&less| less < own),
        );
        promised.dedup();
        let mut attempt = |hints: &[u64], quota| {
            let probe = Probe { quota, hints, seed: at.iter().fold(0, |seed, x| seed ^ x) };
            let time = TEST_TIME * if hints.is_empty() { 1 } else { 3 };
            let (values, coverage) = self.option_values((found, at), (player, probe), time, budget);
            (
                Vec::from_iter(
                    values
                        .iter()
                        .map(|value| value.map(|value| for_mover(value, player.opponent()))),
                ),
                coverage,
            )
        };
        let (mut values, coverage) = attempt(&[], quota);
        let has = |values: &[Option<u64>], value: &u64| values.contains(&Some(*value));
        if with_moves && coverage == Coverage::Sample {
            // An option of the same value would refute it, so those are looked for as well.
            let same = (of == Of::Grundy || own == 0).then_some(own);
            let missing = Vec::from_iter(
                promised.iter().copied().filter(|less| !has(&values, less)).chain(same),
            );
            values.extend(attempt(&Self::hints(found, at, &missing, false), FEW / 8).0);
        }
        let is_complete = coverage == Coverage::All && !values.contains(&None);
        let kept = promised.iter().all(|less| has(&values, less));
        let seen = HashSet::from_iter(values.iter().flatten().copied());
        let mex = (0..).find(|value| !seen.contains(value)).expect("the options are finite");
        let due = if values.is_empty() && self.subject.shape(self.strand).misere { 1 } else { mex };
        let is_win = of != Of::Grundy && own == 1;
        match coverage {
            Coverage::Failed => Verdict::Failed,
            Coverage::Unavailable => self.compute(of, (at, value), budget),
            _ if is_complete && own == if of == Of::Grundy { due } else { due.min(1) } => {
                Verdict::Confirmed
            }
            _ if is_complete || !is_win && seen.contains(&own) => Verdict::Refuted,
            _ if is_win && kept => Verdict::Confirmed,
            _ if values.is_empty() || 2 * values.iter().flatten().count() <= values.len() => {
                Verdict::Void
            }
            _ if is_win && values.contains(&None) => Verdict::Void,
            _ => Verdict::Sampled { moves: kept },
        }
    }

    /// Compares `value` with what the game itself computes at `at`, if it does so at once.
    fn compute(&mut self, of: Of, (at, value): (Point, u64), budget: &Budget) -> Verdict {
        match budget.within(DIRECT_TIME, || self.subject.cell(self.strand, at, of, budget)) {
            Ok(Cell::Value(truth)) if of.narrow(truth) == value => Verdict::Confirmed,
            Ok(Cell::Value(_) | Cell::Loopy) => Verdict::Refuted,
            Ok(Cell::Undefined) => Verdict::Failed,
            Err(_) => Verdict::Void,
        }
    }
}
