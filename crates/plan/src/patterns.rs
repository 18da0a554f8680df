//! The patterns that answer for positions which are too large to compute.

use std::sync::Arc;

use foldhash::HashSet;
use outplay_base::{Allowance, Attempt, Budget, Error, Steps};
use outplay_games::sequence_of;
use outplay_patterns::{Found, Goal, Point, Quantity, Search, Subject};
use outplay_rules::Families;
use outplay_search::{Basis, Convention, Part, Player};

use crate::POLICY;
use crate::race::race;

/// A pattern is worth looking for if it speaks of one in this many of the positions.
const SHARE: usize = 16;

/// What a pattern says of one position.
#[derive(Clone)]
pub(crate) struct Prediction {
    pub(crate) of: Quantity,
    pub(crate) value: u64,
    pub(crate) basis: Arc<Basis>,
    /// Which pattern it is and where it was read, unless it is the period of a built-in heap.
    pub(crate) source: Option<(usize, Point)>,
}

/// One move: the place of the part that moves, what that becomes, and the move in words.
pub(crate) type PredictedMove = (usize, Vec<Part>, String);

/// Positions that are to be answered for: one part of a sum, or the parts of a whole sum.
pub(crate) struct Target<'a> {
    pub(crate) parts: &'a [Part],
    /// Whether its outcome alone is of no use.
    pub(crate) needs_value: bool,
    /// The larger parts of the same sum, which may need the same pattern.
    pub(crate) later: &'a [Part],
}

struct Known {
    search: Search<Families>,
    basis: Arc<Basis>,
    /// The least size of a position of its family that no exact search reached.
    unreached: u64,
}

pub(crate) struct Patterns {
    convention: Convention,
    /// Whether no conjecture may answer.
    wants_proof: bool,
    budget: Budget,
    known: Vec<Known>,
    /// The families in which no proof was found.
    unproved: Vec<Search<Families>>,
    /// The steps that the present answer has spent on finding, on testing and on moves.
    finding: Steps,
    testing: Steps,
    moving: Steps,
}

/// The largest coordinate of `at` that play changes.
fn size(search: &Search<Families>, at: Point) -> u64 {
    let moving = at.iter().zip(&search.subject().shape(0).parameters).filter(|(_, fixed)| !**fixed);
    moving.map(|(&x, _)| x).max().unwrap_or(0)
}

impl Patterns {
    pub(crate) fn new(convention: Convention, wants_proof: bool, budget: &Budget) -> Self {
        // The SJ theorem goes by the values of normal play.
        let convention =
            if convention == Convention::AntiSg { Convention::Normal } else { convention };
        let (known, unproved) = Default::default();
        Self {
            convention,
            wants_proof,
            budget: budget.clone(),
            known,
            unproved,
            finding: 0,
            testing: 0,
            moving: 0,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    /// Starts the allowances of one answer afresh.
    pub(crate) fn restart(&mut self) {
        (self.finding, self.testing, self.moving) = (0, 0, 0);
    }

    /// What the best of the patterns so far says of `target`, untested.
    fn read(&self, target: &Target<'_>) -> Option<Prediction> {
        let predictions = self.known.iter().enumerate().filter_map(|(index, known)| {
            let (at, found) =
                (known.search.subject().point_of(target.parts)?, known.search.found()?);
            let (of, value, basis) = (found.of(), found.value(at)?, Arc::clone(&known.basis));
            // A lost position is worth 0.
            let has_value = of == Quantity::Grundy || of == Quantity::Losing && value == 0;
            (has_value || !target.needs_value).then_some(Prediction {
                of,
                value,
                basis,
                source: Some((index, at)),
            })
        });
        predictions.min_by_key(|prediction| {
            let is_guess = !prediction.basis.is_proved();
            (is_guess && self.wants_proof, prediction.of == Quantity::Losing, is_guess)
        })
    }

    /// What a pattern so far says of `target`, if it is proved or a smaller position of its family
    /// was out of reach. A conjecture must pass its test there.
    pub(crate) fn recall(&mut self, target: &Target<'_>) -> Result<Option<Prediction>, Error> {
        let is_due = |prediction: &Prediction| {
            let known = prediction.source.map(|(index, at)| (&self.known[index], at));
            prediction.basis.is_proved()
                || known.is_some_and(|(known, at)| size(&known.search, at) >= known.unreached)
        };
        self.read(target).filter(is_due).map_or(Ok(None), |prediction| self.tested(prediction))
    }

    fn tested(&mut self, prediction: Prediction) -> Result<Option<Prediction>, Error> {
        let Some((index, at)) = prediction.source else { return Ok(Some(prediction)) };
        let (known, start) = (&mut self.known[index], self.budget.spent());
        let test = || known.search.holds_at(at, self.testing < POLICY.thorough_tests);
        let holds =
            self.budget.attempt(Allowance::of(POLICY.conjecture), test)?.done() == Some(true);
        self.testing += self.budget.spent() - start;
        known.unreached = known.unreached.min(size(&known.search, at));
        Ok(holds.then_some(prediction))
    }

    /// Keeps `search` if it has found a pattern, and else gives it back.
    fn keep(&mut self, search: Search<Families>) -> Option<Search<Families>> {
        let Some(basis) = search.found().map(Found::basis) else { return Some(search) };
        self.known.push(Known { search, basis: Arc::new(basis), unreached: u64::MAX });
        None
    }

    /// What a proved pattern says of `target`, if the finders fit one in a short while.
    pub(crate) fn prove_quickly(
        &mut self,
        target: &Target<'_>,
    ) -> Result<Option<Prediction>, Error> {
        if self.finding <= POLICY.all_conjectures {
            let best = self.learn(target, POLICY.quick_proof, true)?;
            best.filter(|best| best.found().is_some_and(Found::is_proved))
                .and_then(|best| self.keep(best));
        }
        let proved = self.read(target).filter(|prediction| prediction.basis.is_proved());
        proved.map_or(Ok(None), |prediction| self.tested(prediction))
    }

    /// What long runs of equal values say of `target`.
    pub(crate) fn by_runs(&mut self, target: &Target<'_>) -> Result<Option<Prediction>, Error> {
        let was_tried =
            |search: &Search<Families>| search.subject().point_of(target.parts).is_some();
        if self.unproved.iter().any(was_tried) {
            return Ok(None);
        }
        for family in Families::candidates(target.parts, self.convention, &self.budget) {
            let farthest = target
                .later
                .chunks(1)
                .rev()
                .chain([target.parts])
                .find_map(|parts| family.point_of(parts));
            let Some(at) = farthest.filter(|at| at.len() == 1) else { continue };
            let mut search = Search::new(family, Goal::Answer(at), &self.budget);
            self.budget
                .attempt(Allowance::UNLIMITED, || search.prove(POLICY.proof_table))?
                .into_result()?;
            let unproved = self.keep(search);
            self.unproved.extend(unproved);
        }
        Ok(self.read(target).filter(|prediction| prediction.basis.is_proved()))
    }

    /// What a pattern that passes its tests says of `target`.
    pub(crate) fn conjecture(&mut self, target: &Target<'_>) -> Result<Option<Prediction>, Error> {
        if let [part] = target.parts
            && self.convention == Convention::Normal
            && let Some(prediction) = by_period(part, &self.budget)?
        {
            return Ok(Some(prediction));
        }
        // A pattern that the rules contradict here is no better at a second look.
        if self.read(target).is_none() && self.finding <= POLICY.all_conjectures {
            self.learn(target, POLICY.conjecture, self.wants_proof)?
                .and_then(|best| self.keep(best));
        }
        self.read(target).map_or(Ok(None), |prediction| self.tested(prediction))
    }

    /// Looks for a pattern that answers for `target`, and for a fair share of the later parts, in
    /// about so many `steps`.
    fn learn(
        &mut self,
        target: &Target<'_>,
        steps: Steps,
        wants_proof: bool,
    ) -> Result<Option<Search<Families>>, Error> {
        let mut families = Families::candidates(target.parts, self.convention, &self.budget);
        let is_common = |family: &Families| {
            let covered = target.later.chunks(1).filter(|part| family.point_of(part).is_some());
            covered.count() >= target.later.len() / SHARE
        };
        if families.iter().any(is_common) {
            families.retain(is_common);
        }
        let search = |family: Families| {
            let goal = Goal::Answer(family.point_of(target.parts)?);
            let mut search = Search::new(family, goal, &self.budget).wanting_proof(wants_proof);
            let is_alike =
                |earlier: &&Search<Families>| earlier.subject().point_of(target.parts).is_some();
            self.unproved.iter().filter(is_alike).for_each(|earlier| search.follow(earlier));
            Some(search)
        };
        let (searches, start) =
            (Vec::from_iter(families.into_iter().filter_map(search)), self.budget.spent());
        let patience = if target.needs_value { Steps::MAX } else { POLICY.values_to_answer };
        let best = (!searches.is_empty())
            .then(|| race(searches, steps, patience, &self.budget))
            .transpose()?;
        self.finding += self.budget.spent() - start;
        Ok(best.and_then(Attempt::done))
    }

    /// The moves of `player` in `parts` to one of the values `targets`, by the pattern of a
    /// `source`; and whether those are all.
    pub(crate) fn moves(
        &mut self,
        parts: &[Part],
        (index, at): (usize, Point),
        player: Player,
        targets: &[u64],
    ) -> Result<(Vec<PredictedMove>, bool), Error> {
        if self.moving > POLICY.predicted_moves {
            return Ok((Vec::new(), false));
        }
        let (search, start) = (&mut self.known[index].search, self.budget.spent());
        let found = self
            .budget
            .attempt(Allowance::of(POLICY.conjecture), || search.moves(at, player, targets))?;
        self.moving += self.budget.spent() - start;
        let ((places, is_all), mut seen) = (found.done().unwrap_or_default(), HashSet::default());
        let moves = places.into_iter().map(|place| search.subject().visited(parts, place));
        Ok((moves.filter(|(place, to, _)| seen.insert((*place, to.clone()))).collect(), is_all))
    }
}

/// What a period that is not proved says of `part`, if it is a built-in heap.
fn by_period(part: &Part, budget: &Budget) -> Result<Option<Prediction>, Error> {
    let Some((sequence, heap)) = sequence_of(part) else { return Ok(None) };
    let found = sequence.conjecture(heap, budget)?.zip(sequence.period());
    Ok(found.map(|(value, period)| {
        let basis = Arc::new(Found::periodic(period, Vec::new(), Quantity::Grundy, "n").basis());
        Prediction { of: Quantity::Grundy, value, basis, source: None }
    }))
}
