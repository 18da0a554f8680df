//! The search for a pattern: grow the table, fit, test, and again.

mod candidate;
mod fit;
mod proving;

use foldhash::{HashMap, HashSet};
use outplay_base::{Attempt, BILLION, Budget, Claim, Error, MILLION, Steps};
use outplay_prover::Proof;
use outplay_values::Player;

use self::candidate::Candidate;
pub(crate) use self::fit::companion;
use self::fit::{fit, is_admissible, is_constant, is_corner, next_sides};
use self::proving::PROVING_STEPS;
use crate::check::{Memory, Objection, Tally, Verifier};
use crate::domain::Domain;
use crate::runs::{self, Runs};
use crate::{Found, Language, Of, Point, Subject, Table};

/// The most cells of a table, unless more are asked for.
const MOST_CELLS: usize = 1 << 21;

/// The bytes that a cell takes, with the copies that finders make.
const CELL_BYTES: u64 = 96;

/// The steps of comparing one cell with a pattern.
const RECHECK_STEPS: Steps = 100;

/// The slow finders first run on a table of this many cells, or on one that took this many steps.
const SLOW_START_CELLS: usize = 2048;
const SLOW_START_STEPS: Steps = 60 * MILLION;

/// They run again once the table has grown this many times.
const SLOW_GROWTH: usize = 12;

/// A pattern of at most this size is as short as any.
const PLAIN_SIZE: usize = 4;

/// Runs are followed from a table of this many cells, for at most this many steps.
const RUNS_CELLS: usize = 1024;
const RUNS_STEPS: Steps = 3 * BILLION;

/// What a pattern is wanted for.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// To be read. The simplest is wanted, from a table up to this position if one is given.
    Describe(Option<u64>),
    /// To answer for this position.
    Answer(Point),
}

impl Goal {
    fn focus(self) -> Option<Point> {
        if let Self::Answer(at) = self { Some(at) } else { None }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It has nothing yet that a larger table would not improve.
    Looking,
    /// The losing positions have a pattern that is well borne out, and the values have none yet.
    OutcomesSettled,
    /// It has the pattern that is wanted.
    Settled,
}

/// The best patterns so far of the values, or of the losing positions.
struct View {
    of: Of,
    best: Option<Candidate>,
    /// One for a [corner](is_corner) of the game, which serves only if nothing else is found.
    corner: Option<Candidate>,
    /// Why no pattern of this kind can be proved, if that is known.
    unprovable: Option<&'static str>,
}

impl View {
    fn is_proved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.found.is_proved())
    }
}

/// The search for the pattern of one subject. Its caller decides how long it goes on.
pub struct Search<S> {
    subject: S,
    goal: Goal,
    budget: Budget,
    table: Table,
    claim: Claim,
    views: Vec<View>,
    memory: Memory,
    /// The code of the patterns that the rules have refuted.
    refuted: HashSet<String>,
    /// The code of those that the prover has left open, with why.
    unproved: HashMap<String, &'static str>,
    /// The steps that the prover may still take.
    pub proving_steps: Steps,
    /// Whether a conjecture is of little use.
    wants_proof: bool,
    /// The cells of the table when the quick finders last ran, and when the slow ones did.
    quickly_examined: usize,
    slowly_examined: usize,
    /// For each view, whether its runs have been followed.
    has_followed_runs: [bool; 2],
    /// The steps that the table has taken.
    table_steps: Steps,
}

impl<S: Subject> Search<S> {
    /// A search that has not begun.
    pub fn new(subject: S, goal: Goal, budget: &Budget) -> Self {
        let shape = subject.shape(0);
        let losing = (shape.of == Of::Grundy).then_some(Of::Losing);
        let view = |of| View { of, best: None, corner: None, unprovable: None };
        Self {
            views: [shape.of].into_iter().chain(losing).map(view).collect(),
            table: Table::empty(shape.names.len()),
            subject,
            goal,
            budget: budget.clone(),
            claim: budget.claim("the table"),
            memory: Memory::default(),
            refuted: HashSet::default(),
            unproved: HashMap::default(),
            proving_steps: PROVING_STEPS,
            wants_proof: false,
            quickly_examined: 0,
            slowly_examined: 0,
            has_followed_runs: [false; 2],
            table_steps: 0,
        }
    }

    /// The same search, which goes on past a conjecture while a proof may be found, and prefers
    /// outcomes that are proved to values that are not.
    #[must_use]
    pub fn wanting_proof(self, wants_proof: bool) -> Self {
        Self { wants_proof, ..self }
    }

    /// Spares it the runs that an `earlier` search for the same position followed in vain.
    pub fn follow(&mut self, earlier: &Self) {
        self.has_followed_runs[0] |=
            earlier.has_followed_runs[0] && earlier.goal.focus() == self.goal.focus();
    }

    /// The game that it looks at.
    pub fn subject(&self) -> &S {
        &self.subject
    }

    /// The cells that it has computed.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The pattern, of the values if they have one.
    pub fn found(&self) -> Option<&Found> {
        self.chosen().map(|candidate| &candidate.found)
    }

    /// The diagrams that prove it, if any do.
    pub fn proof(&self) -> Option<&Proof> {
        self.chosen()?.proof.as_deref()
    }

    fn chosen(&self) -> Option<&Candidate> {
        credible(&self.views, &self.table, self.wants_proof)
    }

    /// Whether the pattern may answer for the position `at`: it is proved, or it passes a test
    /// against the rules there, which need not be `thorough` if it is one of very many.
    pub fn holds_at(&mut self, at: Point, thorough: bool) -> Result<bool, Error> {
        if thorough && !self.agrees_with_proof(at)? {
            return Ok(false);
        }
        let Some((mut verifier, Candidate { found, tally, .. })) = self.verifier() else {
            return Ok(false);
        };
        Ok(found.is_proved() || verifier.test_at(found, tally, at, thorough)?.is_ok())
    }

    /// The moves of `player` from `at` to one of the values `targets`, as places among the options
    /// that the subject visited last, and whether those are all.
    pub fn moves(
        &mut self,
        at: Point,
        player: Player,
        targets: &[u64],
    ) -> Result<(Vec<usize>, bool), Error> {
        if let Some(moves) = self.proved_moves(at, player, targets)? {
            return Ok(moves);
        }
        let Some((mut verifier, Candidate { found, .. })) = self.verifier() else {
            return Ok((Vec::new(), false));
        };
        verifier.moves((found, at), player, targets)
    }

    fn verifier(&mut self) -> Option<(Verifier<'_>, &Candidate)> {
        let Self { subject, table, memory, budget, views, wants_proof, .. } = self;
        let candidate = credible(views, table, *wants_proof)?;
        Some((Verifier { subject, strand: 0, table, memory, budget }, candidate))
    }

    /// How far it has come.
    pub fn stage(&self) -> Stage {
        let is_settled = |view: &View| {
            view.best.as_ref().is_some_and(|best| best.is_settled(&self.table, self.table_steps))
        };
        let has_tried_all = self.slowly_examined > 0;
        let (values, is_described) = (&self.views[0], self.goal.focus().is_none());
        let is_plain = |best: &Candidate| best.proof.is_none() || best.found.size() <= PLAIN_SIZE;
        let has_proved_outcomes = self.views[1..].iter().any(View::is_proved);
        // A lost position is worth 0.
        let is_lost = |at: Point| {
            self.found().is_some_and(|found| found.is_proved() && found.value(at) == Some(0))
        };
        match self.goal {
            Goal::Answer(at) if is_lost(at) => Stage::Settled,
            _ if values.is_proved()
                && (!is_described
                    || has_tried_all
                    || values.best.as_ref().is_some_and(is_plain)) =>
            {
                Stage::Settled
            }
            Goal::Describe(Some(_)) => Stage::Looking,
            Goal::Describe(None) if !has_tried_all => Stage::Looking,
            _ if self.wants_proof && has_proved_outcomes => Stage::OutcomesSettled,
            _ if self.may_be_proved_later() => Stage::Looking,
            _ if is_settled(values) => Stage::Settled,
            _ if has_tried_all && values.best.is_none() && self.views.iter().any(is_settled) => {
                Stage::OutcomesSettled
            }
            _ => Stage::Looking,
        }
    }

    /// Looks only for a pattern that is proved, from a table that takes at most so many `steps`.
    pub fn prove(&mut self, steps: Steps) -> Result<(), Error> {
        if self.table.sides().len() == 1 && self.subject.shape(0).of != Of::Outcome {
            let (sides, budget) = (Point::from_iter([RUNS_CELLS as u64]), &self.budget);
            if budget
                .capped(steps, || self.table.grow((&mut self.subject, 0), sides, budget))?
                .done()
                .is_some()
            {
                self.follow_runs(0)?;
            }
        }
        Ok(())
    }

    /// Computes more cells, in at most so many `steps` if those are given, and says whether there
    /// may be more yet.
    pub fn grow(&mut self, steps: Option<Steps>) -> Result<Attempt<bool>, Error> {
        let mut sides = next_sides(&self.table, self.subject.shape(0));
        let size =
            |sides: Point| sides.iter().fold(1u64, |cells, &side| cells.saturating_mul(side));
        let (budget, before) = (self.budget.clone(), self.table.cells().len());
        let (mut is_last, mut wanted) = (size(sides) >= MOST_CELLS as u64, sides);
        if let Goal::Describe(Some(to)) = self.goal {
            let all = Point::from_iter(sides.iter().map(|_| to.saturating_add(1)));
            sides = sides.iter().map(|&side| side.min(all[0])).collect();
            sides = if sides.contains(&all[0]) { all } else { sides };
            is_last = sides == all;
            // A small table may yet give a proof, and the rest is then not needed.
            wanted = if before > 2 * RUNS_CELLS { all } else { sides };
            if self.table_steps > BILLION || before > 2 * RUNS_CELLS {
                let rest = size(all) - before as u64;
                let per_cell = if self.table_steps > BILLION {
                    self.table_steps / before as u64
                } else {
                    RECHECK_STEPS
                };
                budget.foresee(rest.saturating_mul(per_cell))?;
            }
        }
        self.claim.resize(size(wanted).saturating_mul(CELL_BYTES))?;
        let start = budget.spent();
        let mut grow =
            || self.table.grow((&mut self.subject, 0), sides, &budget).map(|()| !is_last);
        let grown = match steps {
            Some(steps) => budget.capped(steps, grow),
            None => grow().map(Attempt::Done),
        };
        self.table_steps += budget.spent() - start;
        // Whatever else is cut short, no pattern may outlive a cell that it gets wrong.
        if self.table.cells().len() > before {
            self.recheck();
        }
        grown
    }

    /// Drops the patterns that the new cells contradict.
    fn recheck(&mut self) {
        let strict = self.goal.focus().is_some();
        for best in self.views.iter_mut().flat_map(|view| [&mut view.best, &mut view.corner]) {
            let holds = |best: &mut Candidate| {
                self.budget.count(RECHECK_STEPS * self.table.cells().len() as u64);
                best.found.is_proved()
                    || best.found.matches(&self.table)
                        && is_admissible(&self.table, &best.found.domain, strict)
            };
            if best.take_if(|best| !holds(best)).is_some() {
                self.slowly_examined /= 4;
            }
            best.iter_mut().for_each(|best| best.note(&self.table));
        }
    }

    /// Runs the finders, if the table has grown enough since they last ran or `is_last` to grow.
    pub fn examine(&mut self, is_last: bool) -> Result<(), Error> {
        let (cells, focus) = (self.table.cells().len(), self.goal.focus());
        if cells == 0 || 2 * cells < 3 * self.quickly_examined && !is_last {
            return Ok(());
        }
        self.quickly_examined = cells;
        if (cells >= RUNS_CELLS || is_last) && self.follow_runs(0)? {
            return Ok(());
        }
        let mut domains = Domain::candidates(self.subject.shape(0), focus);
        domains.retain(|domain| is_admissible(&self.table, domain, focus.is_some()));
        let quick = if self.subject.shape(0).misere { 3 } else { 1 };
        self.run_finders(&domains[..domains.len().min(quick)], false)?;
        // Where the prover has failed, the losing positions may still lie far apart.
        let has_failed = self.views[0].unprovable.is_some() || !self.unproved.is_empty();
        if focus.is_some()
            && !self.views.iter().any(View::is_proved)
            && self.views.len() > 1
            && has_failed
            && cells >= RUNS_CELLS
        {
            self.follow_runs(1)?;
        }
        let is_due = match self.slowly_examined {
            0 => {
                is_last
                    || cells >= SLOW_START_CELLS
                    || self.table_steps >= SLOW_START_STEPS && cells >= 128
            }
            before => cells >= SLOW_GROWTH * before || is_last && cells >= 2 * before,
        };
        // What is found later than this could not outlast the table's growth.
        let last_chance = match self.goal {
            Goal::Describe(Some(to)) => {
                (to as f64 + 1.0).powi(self.table.sides().len() as i32) / 7.0
            }
            _ => f64::INFINITY,
        };
        if is_due || (self.slowly_examined as f64..=cells as f64).contains(&last_chance) {
            self.slowly_examined = cells;
            self.run_finders(&domains, true)?;
        }
        Ok(())
    }

    /// Steps over the runs of a `view` if the table has long ones, and says whether that went all
    /// the way.
    fn follow_runs(&mut self, view: usize) -> Result<bool, Error> {
        let (shape, budget, of) =
            (self.subject.shape(0).clone(), &self.budget, self.views[view].of);
        let Some(runs) = Runs::of(&self.table, of)
            .filter(|_| !self.has_followed_runs[view] && of != Of::Outcome)
        else {
            return Ok(false);
        };
        self.has_followed_runs[view] = true;
        let last = self.goal.focus().map_or(runs::FARTHEST, |at| at[0].min(u64::MAX - 1));
        let extended =
            budget.capped(RUNS_STEPS, || runs.extended(&mut self.subject, last, budget))?;
        let Some(runs) = extended.done().flatten() else { return Ok(false) };
        let mut found = Found::new(Box::new(runs), Domain::whole(1), of, &shape.names);
        found.proof = Some(runs::PROOF);
        let answers = self.goal.focus().is_none_or(|at| found.value(at).is_some());
        if answers {
            self.views[view].best = Some(Candidate::new(found, Tally::default(), &self.table));
        }
        Ok(answers)
    }

    /// Looks for a pattern that is better than the best, first of the values.
    fn run_finders(&mut self, domains: &[Domain], slow: bool) -> Result<(), Error> {
        let focus = self.goal.focus();
        for view in 0..self.views.len() {
            for (narrowness, domain) in domains.iter().enumerate() {
                let View { of, best, .. } = &self.views[view];
                // A pattern for a narrower domain has conditions to write, and must be shorter still.
                let is_short = |best: &Candidate| {
                    best.found.size() <= PLAIN_SIZE + 8 * narrowness || focus.is_some()
                };
                if best.as_ref().is_some_and(is_short) && !self.may_prove(view) {
                    break;
                }
                // That nothing happens in one corner of a table is no pattern of the game.
                if focus.is_none() && domain.is_ordered() && is_constant(&self.table, *of, domain) {
                    continue;
                }
                for found in
                    fit(&self.table, self.subject.shape(0), (*of, domain), slow, &self.budget)?
                {
                    self.consider(view, found)?;
                }
            }
            if self.views[view].best.is_some()
                && (self.views[view].is_proved() || !self.wants_proof)
            {
                break;
            }
        }
        Ok(())
    }

    /// Keeps `found` in a `view` if it is proved or passes its tests, and is the best so far.
    fn consider(&mut self, view: usize, found: Found) -> Result<(), Error> {
        let focus = self.goal.focus();
        let is_corner = focus.is_none() && is_corner(&found, &self.table, self.subject.shape(0));
        let code = found.emit(Language::Python, "");
        let View { best, corner, .. } = &self.views[view];
        let kept = if is_corner { corner } else { best }.as_ref().map(|kept| &kept.found);
        let is_shorter = kept.is_none_or(|kept| found.size() < kept.size() && focus.is_none());
        let is_kept_proved = kept.is_some_and(Found::is_proved);
        if self.refuted.contains(&code)
            || focus.is_some_and(|at| found.value(at).is_none())
            || is_kept_proved && !is_shorter
        {
            return Ok(());
        }
        let candidate = match self.offer(view, &found, &code)? {
            Some(proved) => proved,
            None if !is_shorter || is_kept_proved || self.refuted.contains(&code) => return Ok(()),
            None => match self.test(&found, code)? {
                Some(tally) => Candidate::new(found, tally, &self.table),
                None => return Ok(()),
            },
        };
        let View { best, corner, .. } = &mut self.views[view];
        *(if is_corner { corner } else { best }) = Some(candidate);
        Ok(())
    }

    /// How the far tests of `found`, which has this `code`, went, if it passed them.
    fn test(&mut self, found: &Found, code: String) -> Result<Option<Tally>, Error> {
        let focus = self.goal.focus();
        let Self { subject, table, memory, budget, .. } = self;
        let mut verifier = Verifier { subject, strand: 0, table, memory, budget };
        let tested = match (verifier.test(found)?, focus) {
            (Ok(tally), Some(at)) => verifier.test_at(found, &tally, at, true)?.map(|()| tally),
            (tested, _) => tested,
        };
        if tested.as_ref().is_err_and(|&objection| objection == Objection::Refuted) {
            self.refuted.insert(code);
        }
        Ok(tested.ok())
    }
}

/// The pattern to report: one for the whole game before one for a corner, and values first. If it
/// `wants_proof`, any that is proved comes before those.
fn credible<'a>(views: &'a [View], table: &Table, wants_proof: bool) -> Option<&'a Candidate> {
    let all = views.iter().map(|view| &view.best).chain(views.iter().map(|view| &view.corner));
    let credible = all.flatten().filter(|candidate| candidate.is_credible(table));
    credible.min_by_key(|candidate| wants_proof && !candidate.found.is_proved())
}
