//! A ruleset together with what has been learnt about its positions.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use outplay_base::{BILLION, Budget, Steps, lock};
use outplay_values::{Nus, Value};

use crate::graph::completed;
use crate::grundy::Grundy;
use crate::loopy::{Analysis, GeneralizedGrundy};
use crate::memo::Memo;
use crate::partizan::Values;
use crate::pool::Pool;
use crate::retrograde::{End, Retrograde};
use crate::{Basis, Convention, EITHER, Error, Fate, Flow, Interrupt, Options, Part, Player};
use crate::{Ruleset, Shortcut, Technique, Theorems, Turn, Verdict, Work};

/// The most steps that a Grundy value may be expected to take: several minutes.
const MOST_STEPS: Steps = 200 * BILLION;

/// The retrograde analysis of positions, each with the player to move.
type Ends<P> = Retrograde<(P, Player)>;

/// A ruleset, and the values found so far. It lives for one run.
pub struct SolvedRuleset<R: Ruleset> {
    rules: R,
    grundy: Pool<Memo<R::Position, u64>>,
    values: Pool<Values<R::Position>>,
    /// Who wins each position when it is a player's turn, in normal and in misère play.
    ends: [Pool<Ends<R::Position>>; 2],
    /// All workers share one analysis of cycles and take turns at it, since its counters can be
    /// compared only with each other.
    loopy: OnceLock<Mutex<Analysis<R::Position>>>,
    /// Whether a position with cycles has been valued by its proxy.
    proxy_has_cycles: AtomicBool,
}

impl<R: Ruleset> SolvedRuleset<R> {
    /// A game of which nothing is known yet.
    pub fn new(rules: R) -> Arc<Self> {
        Arc::new(Self {
            rules,
            grundy: Pool::default(),
            values: Pool::default(),
            ends: Default::default(),
            loopy: OnceLock::new(),
            proxy_has_cycles: AtomicBool::new(false),
        })
    }

    /// Its rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// What an impartial position is worth in normal play.
    pub fn worth(
        &self,
        position: &R::Position,
        budget: &Budget,
    ) -> Result<GeneralizedGrundy, Error> {
        let traits = self.rules.traits(position);
        if traits.has_endings || traits.has_scores {
            return Err(no_value(self.rules.name(position), traits.has_scores));
        }
        if !traits.loopy {
            if let Some(worth) = self.analysed(|analysis| analysis.worth(position)) {
                return Ok(worth);
            }
            match self.grundy(position, budget) {
                Err(error) if error.is_cycle() => {}
                found => return found.map(GeneralizedGrundy::Finite),
            }
        }
        if let Some(proxy) = self.rules.theorems().proxy(position) {
            self.proxy_has_cycles.store(true, Ordering::Relaxed);
            return proxy.worth(budget);
        }
        let analysis = self.loopy.get_or_init(|| Mutex::new(Analysis::new(budget)));
        lock(analysis).solve(&self.rules, position, budget)
    }

    /// The Grundy value of an impartial position. It fails with [`Error::cycle`] if play can cycle.
    pub fn acyclic_grundy(&self, position: &R::Position, budget: &Budget) -> Result<u64, Error> {
        match self.worth(position, budget)? {
            GeneralizedGrundy::Finite(value) if !self.reaches_cycle(position) => Ok(value),
            _ => Err(Error::cycle()),
        }
    }

    /// The canonical form of a position. That of an impartial one is its nimber.
    pub fn value(&self, position: &R::Position, budget: &Budget) -> Result<Value, Error> {
        let nimber =
            |position: &R::Position| Ok(Nus::nimber(self.acyclic_grundy(position, budget)?).into());
        let traits = self.rules.traits(position);
        if !traits.partizan || traits.has_endings || traits.has_scores {
            return nimber(position);
        }
        if let Some(proxy) = self.rules.theorems().proxy(position) {
            return proxy.value(budget);
        }
        let new = || Values::new(budget);
        self.values.lend(new, |values| values.solve(&self.rules, position, &nimber))
    }

    fn analysed<T>(&self, ask: impl FnOnce(&Analysis<R::Position>) -> Option<T>) -> Option<T> {
        ask(&*lock(self.loopy.get()?))
    }

    /// The Grundy value of a position from which play cannot cycle.
    fn grundy(&self, position: &R::Position, budget: &Budget) -> Result<u64, Error> {
        if let Shortcut::Known(grundy) = self.shortcut(position, budget)? {
            return Ok(grundy);
        }
        let (mut valuation, mut found) = (Grundy::new(self, budget), 0);
        let new = || Memo::new(budget);
        let solved = self.grundy.lend(new, |memo| memo.solve(&mut valuation, position));
        completed(solved.map(|grundy| found = grundy)).map(|()| found)
    }

    pub(crate) fn shortcut(
        &self,
        position: &R::Position,
        budget: &Budget,
    ) -> Result<Shortcut<R::Position>, Error> {
        let theorems = self.rules.theorems();
        if let Some(steps) = theorems.estimate(position).filter(|&steps| steps > MOST_STEPS) {
            let name = self.rules.name(position);
            let steps = 10f64.powi(steps.ilog10() as i32);
            return Err(Error::out_of_reach(
                format!("the Grundy value of this {name} position takes over {steps:.0e} steps"),
                "ask about it alone, which needs only its outcome, or make it smaller",
            ));
        }
        theorems.shortcut(position, budget)
    }

    /// Who wins a position alone, if that is known or quicker to tell than what it is worth.
    pub(crate) fn verdict(
        &self,
        position: &R::Position,
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Error> {
        let traits = self.rules.traits(position);
        match self.rules.theorems().verdict(position, turn, budget) {
            Ok(None)
                if traits.loopy && matches!(self.shortcut(position, budget)?, Shortcut::Search) => {
            }
            Err(error) if error.is_cycle() => {}
            found => return found,
        }
        if traits.splits || turn.lists_moves {
            return Ok(None);
        }
        let fate = self.end(position, turn.player, turn.convention, budget)?.fate();
        Ok(Some(Verdict { fate, basis: Basis::Search(Technique::Retrograde) }))
    }

    /// How a position that never splits ends if `player` starts it, by retrograde analysis.
    pub(crate) fn end(
        &self,
        position: &R::Position,
        player: Player,
        convention: Convention,
        budget: &Budget,
    ) -> Result<End, Error> {
        if let Some(proxy) = self.rules.theorems().proxy(position) {
            return proxy.end(player, convention, budget);
        }
        if let Some(end) = self.rules.theorems().end(position, player, convention)? {
            return Ok(end);
        }
        self.ends[usize::from(convention != Convention::Normal)].lend(
            || Retrograde::new(convention.stuck(), budget),
            |search| self.retrograde(search, position, player, convention, budget),
        )
    }

    /// How `position` ends, by a `search` of its moves.
    fn retrograde(
        &self,
        search: &mut Ends<R::Position>,
        position: &R::Position,
        player: Player,
        convention: Convention,
        budget: &Budget,
    ) -> Result<End, Error> {
        let work = Work::new(budget);
        let is_partizan = self.rules.traits(position).partizan;
        let root = (position.clone(), if is_partizan { player } else { EITHER });
        search.solve(&root, &mut |(position, player), add| {
            let traits = self.rules.traits(position);
            let has_value = !traits.partizan && !traits.has_endings;
            if (traits.like_nim || has_value && convention == Convention::Normal)
                && let Shortcut::Known(grundy) = self.shortcut(position, budget)?
            {
                let lost_heap = u64::from(convention != Convention::Normal);
                return Ok((
                    self.rules.heap_bytes(position),
                    Some(Fate::wins(grundy != lost_heap)),
                ));
            }
            let next = if traits.partizan { !*player } else { EITHER };
            let generate = |out: &mut Options<'_, _>| self.rules.options(position, *player, out);
            completed(Options::each(&work, generate, |to, _| match to {
                [] => add(&[]),
                [to] => add(&[(to.clone(), next)]),
                _ => unreachable!("the position never splits"),
            }))?;
            Ok((self.rules.heap_bytes(position), traits.ending))
        })
    }

    /// Offers the options of Grundy value `target`.
    pub fn options_worth(
        &self,
        position: &R::Position,
        target: u64,
        out: &mut Options<'_, R::Position>,
    ) -> Flow {
        if let Some(flow) = self.rules.theorems().options_worth(position, target, out) {
            return flow;
        }
        self.options_where(position, EITHER, out, |to, budget| {
            let mut total = GeneralizedGrundy::ZERO;
            for part in to {
                total = total.plus(&self.worth(part, budget)?);
            }
            Ok(total.finite() == Some(target))
        })
    }

    /// Offers the winning moves of a position that has a verdict.
    pub(crate) fn winning_options(
        &self,
        position: &R::Position,
        turn: Turn,
        out: &mut Options<'_, R::Position>,
    ) -> Flow {
        if let Some(flow) = self.rules.theorems().winning_options(position, turn.convention, out) {
            return flow;
        }
        let all_judged = Cell::new(true);
        self.options_where(position, turn.player, out, |to, budget| {
            let verdict = match to {
                [] => return Ok(turn.convention == Convention::Normal),
                [part] => self.verdict(part, Turn { player: !turn.player, ..turn }, budget)?,
                _ => None,
            };
            all_judged.set(all_judged.get() && verdict.is_some());
            Ok(verdict.is_some_and(|verdict| verdict.fate == Fate::Loss))
        })?;
        if all_judged.get() { Ok(()) } else { Err(Interrupt::Enough) }
    }

    fn options_where(
        &self,
        position: &R::Position,
        player: Player,
        out: &mut Options<'_, R::Position>,
        wanted: impl Fn(&[R::Position], &Budget) -> Result<bool, Error>,
    ) -> Flow {
        let work = out.work();
        Options::each(
            work,
            |all| self.rules.options(position, player, all),
            |to, text| if wanted(to, work.budget())? { out.add(to, text) } else { Ok(()) },
        )
    }

    /// How a move changes the counter of the generalised Sprague-Grundy function, if play can
    /// come back from it.
    pub(crate) fn drift(&self, from: &R::Position, to: &R::Position) -> Option<i64> {
        match self.cyclic_proxy(from) {
            Some(from) => from.drift(&[self.rules.theorems().proxy(to)?]),
            None => self.analysed(|analysis| analysis.drift(from, to)),
        }
    }

    /// Whether play from a position that has been valued can cycle.
    pub(crate) fn reaches_cycle(&self, position: &R::Position) -> bool {
        match self.cyclic_proxy(position) {
            Some(proxy) => proxy.reaches_cycle(),
            None => self.analysed(|analysis| analysis.reaches_cycle(position)).unwrap_or(false),
        }
    }

    fn cyclic_proxy(&self, position: &R::Position) -> Option<Part> {
        let has_cycles = self.proxy_has_cycles.load(Ordering::Relaxed);
        has_cycles.then(|| self.rules.theorems().proxy(position))?
    }
}

fn no_value(name: &str, has_scores: bool) -> Error {
    let why = if has_scores { "is played for points" } else { "leads to `win`, `loss` or `draw`" };
    Error::input(format!("`{name}` {why}, so it has no value")).with_help("ask for its outcome")
}
