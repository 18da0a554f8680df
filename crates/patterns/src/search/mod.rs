//! The search for a pattern: grow the table, fit, test, and again.

mod candidate;
mod fit;

use std::time::{Duration, Instant};

use foldhash::HashSet;
use outplay_budget::{Budget, Claim, Stop};
use outplay_values::Player;

use self::candidate::Candidate;
pub(crate) use self::fit::companion;
use self::fit::{fit, is_admissible, is_constant, next_sides};
use crate::check::{Companions, Objection, Referee, Tally};
use crate::domain::Domain;
use crate::runs::{self, Runs};
use crate::{Basis, Found, Language, Of, Point, Subject, Table};

/// The most cells of a table, unless more are asked for.
const MOST_CELLS: usize = 1 << 21;

/// The bytes that a cell takes, with the copies that finders make.
const CELL_BYTES: u64 = 96;

/// The slow finders first run on a table of this many cells, or on one that took this long.
const SLOW_START: (usize, Duration) = (2048, Duration::from_millis(60));

/// They run again once the table has grown this many times.
const SLOW_GROWTH: usize = 12;

/// Runs are followed from a table of this many cells, for at most this long.
const RUNS: (usize, Duration) = (1024, Duration::from_secs(3));

/// The least time for which a table grows before another search has a turn.
const TURN: Duration = Duration::from_millis(50);

/// What a pattern is wanted for.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// To be read. The simplest is wanted, from a table up to this position if one is given.
    Describe(Option<u64>),
    /// To answer for one position.
    Answer {
        /// That position.
        at: Point,
        /// Whether its outcome alone is of no use.
        needs_value: bool,
    },
}

impl Goal {
    fn focus(self) -> Option<Point> {
        if let Self::Answer { at, .. } = self { Some(at) } else { None }
    }

    /// How long to look for Grundy values if the losing positions have a pattern.
    fn patience(self) -> Duration {
        match self {
            Self::Describe(_) => Duration::from_millis(2500),
            Self::Answer { needs_value: false, .. } => Duration::from_millis(600),
            Self::Answer { needs_value: true, .. } => Duration::MAX,
        }
    }
}

/// The search for the pattern of one subject.
pub struct Search<S> {
    subject: S,
    goal: Goal,
    table: Table,
    claim: Option<Claim>,
    /// For the values and then for the losing positions, the best pattern so far.
    best: Vec<(Of, Option<Candidate>)>,
    companions: Companions,
    /// The code of the patterns that the rules have refuted.
    refuted: HashSet<String>,
    /// The cells of the table when the quick finders last ran, and the slow ones.
    examined: [usize; 2],
    has_followed_runs: bool,
    /// Why the table can grow no more, if it cannot.
    stop: Option<Option<Stop>>,
    table_time: Duration,
    time: Duration,
}

impl<S: Subject> Search<S> {
    /// A search that has not begun.
    pub fn new(subject: S, goal: Goal) -> Self {
        let shape = subject.shape(0);
        let losing = (shape.of == Of::Grundy).then_some(Of::Losing);
        Self {
            best: [shape.of].into_iter().chain(losing).map(|of| (of, None)).collect(),
            table: Table::empty(shape.names.len()),
            subject,
            goal,
            claim: None,
            companions: Companions::default(),
            refuted: HashSet::default(),
            examined: [0; 2],
            has_followed_runs: false,
            stop: None,
            table_time: Duration::ZERO,
            time: Duration::ZERO,
        }
    }

    /// Lets the `searches` take turns for about `time`, and gives the one with the best pattern.
    pub fn race(mut searches: Vec<Self>, time: Duration, budget: &Budget) -> Result<Self, Stop> {
        let left = budget.timeout().map(|timeout| timeout.saturating_sub(budget.elapsed()));
        let is_bounded =
            searches.iter().all(|search| matches!(search.goal, Goal::Describe(Some(_))));
        let time = left.map_or(time, |left| time.min(left.mul_f64(0.8)));
        let (time, started) = (if is_bounded { Duration::MAX } else { time }, Instant::now());
        while !searches.iter().any(|search| search.is_done(started.elapsed())) {
            let open = searches.iter_mut().filter(|search| search.stop.is_none());
            let Some(search) = open.min_by_key(|search| search.time) else { break };
            let turn = Instant::now();
            let left = time.saturating_sub(started.elapsed());
            // The last of the time is kept for the finders.
            let growing = if is_bounded { left } else { left.saturating_sub(time / 6) };
            let stepped = budget.within(left, || search.step(growing, budget));
            search.time += turn.elapsed();
            budget.check()?;
            if let Err(stop) = stepped {
                search.stop = Some(Some(stop));
            }
        }
        let rank = |search: &Self| {
            search.found().map(|found| (found.of() != Of::Losing, found.is_proved()))
        };
        let best = searches.into_iter().rev().max_by_key(rank).expect("there is a search");
        match &best.stop {
            Some(Some(stop)) if is_bounded || best.table.cells().is_empty() => Err(stop.clone()),
            _ => Ok(best),
        }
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
        self.credible().map(|place| &self.best[place].1.as_ref().expect("it is there").found)
    }

    /// The pattern, to keep.
    pub fn into_found(mut self) -> Option<Found> {
        self.credible().and_then(|place| self.best[place].1.take()).map(|candidate| candidate.found)
    }

    /// Whether the rules have nothing against the pattern at the position `at`.
    pub fn holds_at(&mut self, at: Point, budget: &Budget) -> bool {
        self.with_referee(|referee, found| {
            found.is_proved() || referee.test_at(found, at, budget).is_ok()
        })
        .unwrap_or(false)
    }

    /// The moves of `player` from `at` to one of the values `targets`, as places among the options
    /// that the subject visited last, and whether those are all.
    pub fn moves(
        &mut self,
        at: Point,
        player: Player,
        targets: &[u64],
        budget: &Budget,
    ) -> (Vec<usize>, bool) {
        self.with_referee(|referee, found| referee.moves((found, at), player, targets, budget))
            .unwrap_or_default()
    }

    fn with_referee<T>(&mut self, ask: impl FnOnce(&mut Referee<'_>, &Found) -> T) -> Option<T> {
        let found = &self.best[self.credible()?].1.as_ref()?.found;
        let Self { subject, table, companions, .. } = self;
        Some(ask(&mut Referee { subject, strand: 0, table, companions }, found))
    }

    fn credible(&self) -> Option<usize> {
        self.best
            .iter()
            .position(|(_, best)| best.as_ref().is_some_and(|best| best.is_credible(&self.table)))
    }

    fn is_done(&self, elapsed: Duration) -> bool {
        let settled = |(_, best): &(Of, Option<Candidate>)| {
            best.as_ref().is_some_and(|best| best.is_settled(&self.table, self.table_time))
        };
        let has_waited =
            self.best[0].1.is_none() && self.examined[1] > 0 && elapsed > self.goal.patience();
        match self.goal {
            _ if self.found().is_some_and(Found::is_proved) => true,
            Goal::Describe(Some(_)) => false,
            Goal::Describe(None) if self.examined[1] == 0 => false,
            _ => settled(&self.best[0]) || has_waited && self.best.iter().any(settled),
        }
    }

    /// Grows the table for at most `time`, and looks at it again.
    fn step(&mut self, time: Duration, budget: &Budget) -> Result<(), Stop> {
        let grown = budget.within(time, || self.grow(budget));
        let cells = self.table.cells().len();
        let is_last = grown != Ok(true);
        if grown == Ok(false) {
            self.stop = Some(None);
        }
        // Whatever else is cut short, no pattern may outlive a cell that it gets wrong.
        if cells > self.examined[0] {
            self.recheck();
        }
        if 2 * cells >= 3 * self.examined[0] || is_last {
            self.examine(is_last, budget)?;
        }
        grown.map(drop)
    }

    /// Computes more cells, and says whether there may be more yet.
    fn grow(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let mut sides = next_sides(&self.table, self.subject.shape(0));
        let claim = self.claim.get_or_insert_with(|| budget.claim("the table"));
        let size =
            |sides: Point| sides.iter().fold(1u64, |cells, &side| cells.saturating_mul(side));
        let (turn, is_last, wanted) = match self.goal {
            Goal::Describe(Some(to)) => {
                let all = Point::from_iter(sides.iter().map(|_| to.saturating_add(1)));
                sides = sides.iter().map(|&side| side.min(all[0])).collect();
                if sides.contains(&all[0]) {
                    sides = all;
                }
                let done = self.table.cells().len() as u64;
                if budget.is_hopeless(done, Some(size(all))) {
                    let reason = format!("a table up to {to} is too large to compute");
                    return Err(Stop::out_of_reach(reason, "make --to smaller"));
                }
                (Duration::MAX, sides == all, if done > 2 * RUNS.0 as u64 { all } else { sides })
            }
            _ => (TURN.max(self.time), size(sides) >= MOST_CELLS as u64, sides),
        };
        claim.resize(size(wanted).saturating_mul(CELL_BYTES))?;
        let started = Instant::now();
        let grown = budget.within(turn, || self.table.grow((&mut self.subject, 0), sides, budget));
        self.table_time += started.elapsed();
        match grown {
            Err(Stop::Timeout(_)) => budget.check().map(|()| true),
            grown => grown.map(|()| !is_last),
        }
    }

    /// Drops the patterns that the new cells contradict.
    fn recheck(&mut self) {
        let strict = self.goal.focus().is_some();
        for (_, best) in &mut self.best {
            let holds = |best: &mut Candidate| {
                best.found.is_proved()
                    || best.found.matches(&self.table)
                        && is_admissible(&self.table, &best.found.domain, strict)
            };
            if best.take_if(|best| !holds(best)).is_some() {
                self.examined[1] /= 4;
            }
            best.iter_mut().for_each(|best| best.note(&self.table));
        }
    }

    fn examine(&mut self, is_last: bool, budget: &Budget) -> Result<(), Stop> {
        let (cells, focus) = (self.table.cells().len(), self.goal.focus());
        self.examined[0] = cells;
        if (cells >= RUNS.0 || is_last) && self.follow_runs(budget) {
            return Ok(());
        }
        let mut domains = Domain::candidates(self.subject.shape(0), focus);
        domains.retain(|domain| is_admissible(&self.table, domain, focus.is_some()));
        let quick = if self.subject.shape(0).misere { 3 } else { 1 };
        self.run_finders(&domains[..domains.len().min(quick)], false, budget)?;
        let is_due = match self.examined[1] {
            0 => {
                is_last || cells >= SLOW_START.0 || self.table_time >= SLOW_START.1 && cells >= 128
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
        if is_due || (self.examined[1] as f64..=cells as f64).contains(&last_chance) {
            self.examined[1] = cells;
            self.run_finders(&domains, true, budget)?;
        }
        Ok(())
    }

    /// Steps over the runs if the table has long ones, and says whether that went all the way.
    fn follow_runs(&mut self, budget: &Budget) -> bool {
        let shape = self.subject.shape(0).clone();
        let Some(runs) =
            Runs::of(&self.table).filter(|_| !self.has_followed_runs && shape.of != Of::Outcome)
        else {
            return false;
        };
        self.has_followed_runs = true;
        let last = self.goal.focus().map_or(runs::FARTHEST, |at| at[0].min(u64::MAX - 1));
        let Some(runs) = budget.within(RUNS.1, || runs.extended(&mut self.subject, last, budget))
        else {
            return false;
        };
        let mut found = Found::new(Box::new(runs), Domain::whole(1), shape.of, &shape.names);
        found.basis = Basis::Proved(runs::PROOF.into());
        let answers = self.goal.focus().is_none_or(|at| found.value(at).is_some());
        self.best[0].1 = answers.then(|| Candidate::new(found, Tally::default(), &self.table));
        answers
    }

    /// Looks for a pattern that is better than the best, first of the values.
    fn run_finders(&mut self, domains: &[Domain], slow: bool, budget: &Budget) -> Result<(), Stop> {
        let focus = self.goal.focus();
        for view in 0..self.best.len() {
            for (narrowness, domain) in domains.iter().enumerate() {
                let (of, best) = &self.best[view];
                let size = best.as_ref().map_or(usize::MAX, |best| best.found.size());
                // A pattern for a narrower domain has conditions to write, and must be shorter still.
                if size <= 4 + 8 * narrowness || best.is_some() && focus.is_some() {
                    break;
                }
                // That nothing happens in one corner of a table is no pattern of the game.
                if focus.is_none() && domain.is_ordered() && is_constant(&self.table, *of, domain) {
                    continue;
                }
                let fitted = fit(&self.table, self.subject.shape(0), (*of, domain), slow, budget);
                for found in fitted.into_iter().filter(|found| found.size() < size) {
                    if let Some(tally) = self.test(&found, budget)? {
                        self.best[view].1 = Some(Candidate::new(found, tally, &self.table));
                        break;
                    }
                }
            }
            if self.best[view].1.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// How the far tests of `found` went, if it passed them.
    fn test(&mut self, found: &Found, budget: &Budget) -> Result<Option<Tally>, Stop> {
        let (code, focus) = (found.emit(Language::Python, ""), self.goal.focus());
        if self.refuted.contains(&code) || focus.is_some_and(|at| found.value(at).is_none()) {
            return Ok(None);
        }
        let Self { subject, table, companions, .. } = self;
        let mut referee = Referee { subject, strand: 0, table, companions };
        let tested = match focus.map_or(Ok(()), |at| referee.test_at(found, at, budget)) {
            Ok(()) => referee.test(found, budget)?,
            Err(objection) => Err(objection),
        };
        if tested.is_err_and(|objection| objection == Objection::Refuted) {
            self.refuted.insert(code);
        }
        Ok(tested.ok())
    }
}
