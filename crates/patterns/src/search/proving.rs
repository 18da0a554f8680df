//! When a search offers its candidate patterns to the prover, and what it does with the answer.

use outplay_base::{BILLION, Error, Steps};
use outplay_prover::Proof;
use outplay_values::Player;

use super::Search;
use super::candidate::Candidate;
use crate::check::Tally;
use crate::proof::{Judgement, TOO_LARGE, Trial};
use crate::table::points;
use crate::words::series;
use crate::{Found, Language, Point, Subject};

/// The steps of the prover in one search, unless it is given fewer.
pub(super) const PROVING_STEPS: Steps = 5 * BILLION;

/// A search that wants a proof goes on to a table of so many cells, or so many steps.
const PROVABLE_CELLS: usize = 1 << 14;
const PROVABLE_STEPS: Steps = BILLION;

/// The bits of the numbers for which a conjecture is tried, if 64 are too many.
const FEWER_BITS: [u32; 2] = [32, 24];

/// About how many values of the parameters a conjecture is proved for.
const INSTANCES: f64 = 16.0;

/// The most moves that are read off a proof.
const MOST_MOVES: usize = 100;

impl<S: Subject> Search<S> {
    /// Whether a pattern of a `view` that has no proof may get one.
    pub(super) fn may_prove(&self, view: usize) -> bool {
        let view = &self.views[view];
        !view.is_proved() && view.unprovable.is_none() && self.proving_steps > 0
    }

    /// Whether a larger table is wanted for the sake of a proof.
    pub(super) fn may_be_proved_later(&self) -> bool {
        let is_small =
            self.table.cells().len() < PROVABLE_CELLS && self.table_steps < PROVABLE_STEPS;
        self.wants_proof && is_small && (0..self.views.len()).any(|view| self.may_prove(view))
    }

    fn judge(&mut self, found: &Found, bits: u32) -> Result<Judgement, Error> {
        let end = self.budget.spent() + self.proving_steps;
        let Self { subject, cache, budget, goal, .. } = self;
        let judgement = Trial { subject, cache, budget, end }.judge(found, goal.focus(), bits);
        self.proving_steps = end.saturating_sub(self.budget.spent());
        judgement
    }

    /// `found`, whose parameters have the values that they have at a position.
    fn with_parameters(&self, found: &Found, at: Point) -> Found {
        let mut found = found.clone();
        let parameters = at.iter().zip(&self.subject.shape(0).parameters);
        found.fixed = parameters.map(|(&x, &is_parameter)| is_parameter.then_some(x)).collect();
        found
    }

    /// Offers `found`, which has this `code`, to the prover, and gives what that proves.
    pub(super) fn offer(
        &mut self,
        view: usize,
        found: &Found,
        code: &str,
    ) -> Result<Option<Candidate>, Error> {
        if self.unproved.contains_key(code)
            || self.views[view].unprovable.is_some()
            || self.proving_steps == 0
        {
            return Ok(None);
        }
        let asked =
            self.goal.focus().map_or_else(|| found.clone(), |at| self.with_parameters(found, at));
        match self.judge(&asked, u64::BITS)? {
            Judgement::Proved { found, proof, is_amended } => {
                self.refuted.extend(is_amended.then(|| code.into()));
                let mut candidate = Candidate::new(*found, Tally::default(), &self.table);
                candidate.proof = Some(proof);
                return Ok(Some(candidate));
            }
            Judgement::Refuted => _ = self.refuted.insert(code.into()),
            Judgement::Undecided(reason) => _ = self.unproved.insert(code.into(), reason),
            Judgement::Inexpressible(reason) => self.views[view].unprovable = Some(reason),
        }
        Ok(None)
    }

    /// The pattern to show. A conjecture is proved for smaller numbers if it can be, or else for the
    /// first values of its parameters, and says why it is one. There is none if that refutes it.
    pub fn conclusion(&mut self) -> Result<Option<Found>, Error> {
        let Some(mut found) = self.found().cloned() else { return Ok(None) };
        if found.is_proved() {
            return Ok(Some(found));
        }
        self.proving_steps = PROVING_STEPS / 2;
        let mut unmarked = found.clone();
        unmarked.evidence = Default::default();
        let view = self.views.iter().find(|view| view.of == found.of());
        let reason = self.unproved.get(&unmarked.emit(Language::Python, "")).copied();
        let reason = reason.or(view.and_then(|view| view.unprovable));
        for bits in FEWER_BITS.into_iter().filter(|_| reason == Some(TOO_LARGE)) {
            match self.judge(&found, bits)? {
                Judgement::Proved { found, .. } => return Ok(Some(*found)),
                Judgement::Refuted => return Ok(None),
                _ => {}
            }
        }
        found.account.extend(reason.map(|reason| format!("It is not proved, since {reason}.")));

        let shape = self.subject.shape(0).clone();
        let axes = Vec::from_iter((0..shape.names.len()).filter(|&axis| shape.parameters[axis]));
        if axes.is_empty() || axes.len() == shape.names.len() {
            return Ok(Some(found));
        }
        let side = INSTANCES.powf(1.0 / axes.len() as f64).ceil() as u64 + 1;
        for at in
            points(shape.parameters.iter().map(|&fixed| if fixed { side } else { 1 }).collect())
        {
            match self.judge(&self.with_parameters(&found, at), u64::BITS)? {
                Judgement::Proved { is_amended: true, .. } | Judgement::Refuted => return Ok(None),
                Judgement::Proved { .. } => {}
                _ => return Ok(Some(found)),
            }
        }
        let names = series(axes.iter().map(|&axis| &shape.names[axis]), "and");
        found.evidence.proved_for = Some(format!("{names} up to {}", side - 1));
        Ok(Some(found))
    }

    fn proof_mut(&mut self) -> Option<&mut Proof> {
        let chosen = std::ptr::from_ref(self.chosen()?);
        let mut all =
            self.views.iter_mut().flat_map(|view| [&mut view.best, &mut view.corner]).flatten();
        all.find(|candidate| std::ptr::eq(*candidate, chosen))?.proof.as_deref_mut()
    }

    /// Whether the pattern has at a position the value that was proved, if one was.
    pub(super) fn agrees_with_proof(&mut self, at: Point) -> Result<bool, Error> {
        let own = self.found().and_then(|found| found.value(at));
        let proved = self.proof_mut().map(|proof| proof.value(&at)).transpose()?.flatten();
        Ok(proved.is_none() || proved == own)
    }

    /// The [moves](Self::moves) that the proof shows, if it does.
    pub(super) fn proved_moves(
        &mut self,
        at: Point,
        player: Player,
        targets: &[u64],
    ) -> Result<Option<(Vec<usize>, bool)>, Error> {
        let budget = self.budget.clone();
        let Some(proof) = self.proof_mut() else { return Ok(None) };
        let found =
            budget.capped(PROVABLE_STEPS / 2, || proof.moves(&at, player, targets, MOST_MOVES))?;
        Ok(found.done().flatten().map(|(moves, is_all)| {
            let places = (0..moves.len()).collect();
            self.subject.note_visited(moves);
            (places, is_all)
        }))
    }
}
