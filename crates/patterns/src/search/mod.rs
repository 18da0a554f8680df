//! The search for a pattern: grow the table, fit, test, and again.

mod candidate;
mod examine;
mod fit;
mod proving;

use foldhash::{HashMap, HashSet};
use outplay_base::{Attempt, BILLION, Budget, Claim, Error, Steps};
use outplay_prover::Proof;
use outplay_values::Player;

use self::candidate::Candidate;
pub(crate) use self::fit::fit_auxiliary;
use self::fit::{is_admissible, next_sides};
use self::proving::PROVING_STEPS;
use crate::check::{TestCache, Verifier};
use crate::{Found, Point, Quantity, Subject, Table};

/// The most cells of a table, unless more are asked for.
const MOST_CELLS: usize = 1 << 21;

/// The bytes that a cell takes, with the copies that finders make.
const CELL_BYTES: u64 = 96;

/// The steps of comparing one cell with a pattern.
const RECHECK_STEPS: Steps = 100;

/// A pattern of at most this size is as short as any.
const PLAIN_SIZE: usize = 4;

/// Runs are followed from a table of this many cells.
const RUNS_CELLS: usize = 1024;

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
    of: Quantity,
    best: Option<Candidate>,
    /// One for a [corner](fit::is_corner) of the game, which serves only if nothing else is found.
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
    cache: TestCache,
    /// The code of the patterns that the rules have refuted.
    refuted: HashSet<String>,
    /// The code of those that the prover has left open, with why.
    unproved: HashMap<String, &'static str>,
    /// The patterns of this table whose tests have been put off, each with its view.
    untested: Vec<(usize, Found)>,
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
        let losing = (shape.of == Quantity::Grundy).then_some(Quantity::Losing);
        let view = |of| View { of, best: None, corner: None, unprovable: None };
        Self {
            views: [shape.of].into_iter().chain(losing).map(view).collect(),
            table: Table::empty(shape.names.len()),
            subject,
            goal,
            budget: budget.clone(),
            claim: budget.claim("the table"),
            cache: TestCache::default(),
            refuted: HashSet::default(),
            unproved: HashMap::default(),
            untested: Vec::new(),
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
        let Self { subject, table, cache, budget, views, wants_proof, .. } = self;
        let candidate = credible(views, table, *wants_proof)?;
        Some((Verifier { subject, family: 0, table, cache, budget }, candidate))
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
        if self.table.sides().len() == 1 && self.subject.shape(0).of != Quantity::Outcome {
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
}

/// The pattern to report: one for the whole game before one for a corner, and values first. If it
/// `wants_proof`, any that is proved comes before those.
fn credible<'a>(views: &'a [View], table: &Table, wants_proof: bool) -> Option<&'a Candidate> {
    let all = views.iter().map(|view| &view.best).chain(views.iter().map(|view| &view.corner));
    let credible = all.flatten().filter(|candidate| candidate.is_credible(table));
    credible.min_by_key(|candidate| wants_proof && !candidate.found.is_proved())
}
