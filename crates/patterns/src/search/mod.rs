//! The search for a pattern: grow the table, fit, test, and again.

mod candidate;
mod fit;

use foldhash::HashSet;
use outplay_base::{Attempt, BILLION, Budget, Claim, Error, MILLION, Steps};
use outplay_values::Player;

use self::candidate::Candidate;
pub(crate) use self::fit::companion;
use self::fit::{fit, is_admissible, is_constant, is_corner, next_sides};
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
    /// The cells of the table when the quick finders last ran, and when the slow ones did.
    quickly_examined: usize,
    slowly_examined: usize,
    has_followed_runs: bool,
    /// The steps that the table has taken.
    table_steps: Steps,
}

impl<S: Subject> Search<S> {
    /// A search that has not begun.
    pub fn new(subject: S, goal: Goal, budget: &Budget) -> Self {
        let shape = subject.shape(0);
        let losing = (shape.of == Of::Grundy).then_some(Of::Losing);
        let view = |of| View { of, best: None, corner: None };
        Self {
            views: [shape.of].into_iter().chain(losing).map(view).collect(),
            table: Table::empty(shape.names.len()),
            subject,
            goal,
            budget: budget.clone(),
            claim: budget.claim("the table"),
            memory: Memory::default(),
            refuted: HashSet::default(),
            quickly_examined: 0,
            slowly_examined: 0,
            has_followed_runs: false,
            table_steps: 0,
        }
    }

    /// Spares it the runs that an `earlier` search for the same position followed in vain.
    pub fn follow(&mut self, earlier: &Self) {
        self.has_followed_runs |=
            earlier.has_followed_runs && earlier.goal.focus() == self.goal.focus();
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
        credible(&self.views, &self.table).map(|candidate| &candidate.found)
    }

    /// Whether the pattern may answer for the position `at`: it is proved, or it passes a test
    /// against the rules there, which need not be `thorough` if it is one of very many.
    pub fn holds_at(&mut self, at: Point, thorough: bool) -> Result<bool, Error> {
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
        let Some((mut verifier, Candidate { found, .. })) = self.verifier() else {
            return Ok((Vec::new(), false));
        };
        verifier.moves((found, at), player, targets)
    }

    fn verifier(&mut self) -> Option<(Verifier<'_>, &Candidate)> {
        let Self { subject, table, memory, budget, views, .. } = self;
        let candidate = credible(views, table)?;
        Some((Verifier { subject, strand: 0, table, memory, budget }, candidate))
    }

    /// How far it has come.
    pub fn stage(&self) -> Stage {
        let is_settled = |view: &View| {
            view.best.as_ref().is_some_and(|best| best.is_settled(&self.table, self.table_steps))
        };
        let has_tried_all = self.slowly_examined > 0;
        match self.goal {
            _ if self.found().is_some_and(Found::is_proved) => Stage::Settled,
            Goal::Describe(Some(_)) => Stage::Looking,
            Goal::Describe(None) if !has_tried_all => Stage::Looking,
            _ if is_settled(&self.views[0]) => Stage::Settled,
            _ if has_tried_all
                && self.views[0].best.is_none()
                && self.views.iter().any(is_settled) =>
            {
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
                self.follow_runs()?;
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
        if (cells >= RUNS_CELLS || is_last) && self.follow_runs()? {
            return Ok(());
        }
        let mut domains = Domain::candidates(self.subject.shape(0), focus);
        domains.retain(|domain| is_admissible(&self.table, domain, focus.is_some()));
        let quick = if self.subject.shape(0).misere { 3 } else { 1 };
        self.run_finders(&domains[..domains.len().min(quick)], false)?;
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

    /// Steps over the runs if the table has long ones, and says whether that went all the way.
    fn follow_runs(&mut self) -> Result<bool, Error> {
        let (shape, budget) = (self.subject.shape(0).clone(), &self.budget);
        let Some(runs) =
            Runs::of(&self.table).filter(|_| !self.has_followed_runs && shape.of != Of::Outcome)
        else {
            return Ok(false);
        };
        self.has_followed_runs = true;
        let last = self.goal.focus().map_or(runs::FARTHEST, |at| at[0].min(u64::MAX - 1));
        let extended =
            budget.capped(RUNS_STEPS, || runs.extended(&mut self.subject, last, budget))?;
        let Some(runs) = extended.done().flatten() else { return Ok(false) };
        let mut found = Found::new(Box::new(runs), Domain::whole(1), shape.of, &shape.names);
        found.proof = Some(runs::PROOF);
        let answers = self.goal.focus().is_none_or(|at| found.value(at).is_some());
        self.views[0].best = answers.then(|| Candidate::new(found, Tally::default(), &self.table));
        Ok(answers)
    }

    /// Looks for a pattern that is better than the best, first of the values.
    fn run_finders(&mut self, domains: &[Domain], slow: bool) -> Result<(), Error> {
        let focus = self.goal.focus();
        for view in 0..self.views.len() {
            for (narrowness, domain) in domains.iter().enumerate() {
                let View { of, best, corner } = &self.views[view];
                let size = |kept: &Option<Candidate>| {
                    kept.as_ref().map_or(usize::MAX, |kept| kept.found.size())
                };
                let (best_size, corner_size) = (size(best), size(corner));
                // A pattern for a narrower domain has conditions to write, and must be shorter still.
                if best_size <= 4 + 8 * narrowness || best.is_some() && focus.is_some() {
                    break;
                }
                // That nothing happens in one corner of a table is no pattern of the game.
                if focus.is_none() && domain.is_ordered() && is_constant(&self.table, *of, domain) {
                    continue;
                }
                for found in
                    fit(&self.table, self.subject.shape(0), (*of, domain), slow, &self.budget)?
                {
                    let is_corner =
                        focus.is_none() && is_corner(&found, &self.table, self.subject.shape(0));
                    if found.size() < if is_corner { corner_size } else { best_size }
                        && let Some(tally) = self.test(&found)?
                    {
                        let View { best, corner, .. } = &mut self.views[view];
                        *(if is_corner { corner } else { best }) =
                            Some(Candidate::new(found, tally, &self.table));
                        break;
                    }
                }
            }
            if self.views[view].best.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// How the far tests of `found` went, if it passed them.
    fn test(&mut self, found: &Found) -> Result<Option<Tally>, Error> {
        let (code, focus) = (found.emit(Language::Python, ""), self.goal.focus());
        if self.refuted.contains(&code) || focus.is_some_and(|at| found.value(at).is_none()) {
            return Ok(None);
        }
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

/// The pattern to report: one for the whole game before one for a corner, and values first.
fn credible<'a>(views: &'a [View], table: &Table) -> Option<&'a Candidate> {
    let all = views.iter().map(|view| &view.best).chain(views.iter().map(|view| &view.corner));
    all.flatten().find(|candidate| candidate.is_credible(table))
}
