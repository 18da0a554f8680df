//! One look at the table of a search: running the finders, and keeping the best of what they fit.

use outplay_base::{BILLION, Error, MILLION, Steps};

use super::candidate::Candidate;
use super::fit::{fit, is_admissible, is_constant, is_corner};
use super::{Goal, PLAIN_SIZE, RUNS_CELLS, Search, View};
use crate::check::{Objection, Tally, Verifier};
use crate::domain::Domain;
use crate::runs::{self, Runs};
use crate::{Found, Language, Quantity, Subject};

/// The slow finders first run on a table of this many cells, or on one that took this many steps.
const SLOW_START_CELLS: usize = 2048;
const SLOW_START_STEPS: Steps = 60 * MILLION;

/// They run again once the table has grown this many times.
const SLOW_GROWTH: usize = 12;

/// The most steps of following runs.
const RUNS_STEPS: Steps = 3 * BILLION;

impl<S: Subject> Search<S> {
    /// Runs the finders, if the table has grown enough since they last ran or `is_last` to grow.
    pub fn examine(&mut self, is_last: bool) -> Result<(), Error> {
        let (cells, focus) = (self.table.cells().len(), self.goal.focus());
        if cells == 0 || 2 * cells < 3 * self.quickly_examined && !is_last {
            return Ok(());
        }
        self.quickly_examined = cells;
        self.untested.clear();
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
        // Until the slow finders have run, they may give what can be proved. The rest is fitted again.
        if self.slowly_examined == 0 {
            return Ok(());
        }
        std::mem::take(&mut self.untested)
            .into_iter()
            .try_for_each(|(view, found)| self.consider(view, found, false))
    }

    /// Steps over the runs of a `view` if the table has long ones, and says whether that went all
    /// the way.
    pub(super) fn follow_runs(&mut self, view: usize) -> Result<bool, Error> {
        let shape = self.subject.shape(0).clone();
        let budget = &self.budget;
        let of = self.views[view].of;
        let Some(runs) = Runs::of(&self.table, of)
            .filter(|_| !self.has_followed_runs[view] && of != Quantity::Outcome)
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
                    self.consider(view, found, true)?;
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

    /// The pattern of a `view` that `found` would take the place of.
    fn rival(&mut self, view: usize, found: &Found) -> &mut Option<Candidate> {
        let is_corner =
            self.goal.focus().is_none() && is_corner(found, &self.table, self.subject.shape(0));
        let View { best, corner, .. } = &mut self.views[view];
        if is_corner { corner } else { best }
    }

    /// Keeps `found` in a `view` if it is proved or passes its tests, and is the best so far. If it
    /// `may_wait`, and a proof is wanted, its tests are put off.
    fn consider(&mut self, view: usize, found: Found, may_wait: bool) -> Result<(), Error> {
        let (focus, code) = (self.goal.focus(), found.emit(Language::Python, ""));
        let kept = self.rival(view, &found).as_ref().map(|kept| &kept.found);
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
            None if may_wait && self.wants_proof && self.may_prove(view) => {
                self.untested.push((view, found));
                return Ok(());
            }
            None => match self.test(&found, code)? {
                Some(tally) => Candidate::new(found.clone(), tally, &self.table),
                None => return Ok(()),
            },
        };
        *self.rival(view, &found) = Some(candidate);
        Ok(())
    }

    /// How the far tests of `found`, which has this `code`, went, if it passed them.
    fn test(&mut self, found: &Found, code: String) -> Result<Option<Tally>, Error> {
        let focus = self.goal.focus();
        let Self { subject, table, cache, budget, .. } = self;
        let mut verifier = Verifier { subject, family: 0, table, cache, budget };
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
