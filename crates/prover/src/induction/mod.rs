//! The proof that claims hold, all together.

mod census;
mod families;
mod moves;
mod nim_product;
mod ranking;
mod values;
mod window;

use std::sync::Arc;

use outplay_base::{Budget, Error};
use outplay_notation::{Rules, deeper};
use outplay_search::{Convention, Player};

pub use self::census::{Census, Phrase, Question};
use self::families::Family;
pub use self::moves::Move;
use crate::arithmetic::{Linear, Plan, Radices, Set, Space, Track};
use crate::translate::{Side, Term, Translator};
use crate::{Claim, Formula, MAX_VARIABLES, Quantity, Step, Stop, Template, exponents};

/// The variables of a formula, and those of the position that is looked at. Each pair has
/// neighbouring tracks.
const ARGUMENTS: [Track; MAX_VARIABLES] =
    [Track::whole(0), Track::whole(2), Track::whole(4), Track::whole(6)];
const POSITION: [Track; MAX_VARIABLES] =
    [Track::whole(1), Track::whole(3), Track::whole(5), Track::whole(7)];

/// The numbers of the tracks of a formula's value, of an option's value, and of one more value.
const VALUES: [u32; 3] = [8, 9, 10];

/// A number that is needed for a moment.
const SCRATCH: Track = Track::whole(11);

/// The tracks from this number on belong to the translation.
const FIRST_FREE: u32 = 12;

/// The most times that one proof starts again in another numeration.
const MOST_PLANS: usize = 24;

/// The rules, and what claims about them tell.
#[derive(Clone)]
pub struct Prover {
    /// The rules.
    pub rules: Arc<Rules>,
    /// Normal or misère play.
    pub convention: Convention,
    /// What the formulas give.
    pub quantity: Quantity,
    /// What the work is counted against.
    pub budget: Budget,
}

/// What came of an attempt.
pub enum Verdict {
    /// All claims hold.
    Proved(Box<Proof>),
    /// One of the claims is false.
    Refuted(Counterexample),
    /// A move leads to this family, of which a claim is needed too.
    Uncovered(Template),
    /// Nothing was shown, for this reason.
    Undecided(&'static str),
    /// The same, and no other formula would do better.
    Inexpressible(&'static str),
}

/// A position at which a claim fails, although all claims hold wherever play from it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The place of the claim.
    pub claim: usize,
    /// Its variables.
    pub point: Vec<u64>,
    /// The true value there. For one variable, those at the next positions may follow.
    pub values: Vec<u64>,
}

/// How claims were proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By the values of each position's options.
    Induction,
    /// The moves are those of a window that slides, and the recurrence is that of such a game.
    Window,
    /// The moves are those that define the nim product.
    NimProduct,
    /// By induction on the classes of numbers whose primes have the same exponents.
    Exponents,
}

/// Claims that hold, with the diagrams that show it.
pub struct Proof {
    attempt: Attempt,
    /// How they were proved.
    pub method: Method,
    /// What falls with each move, in the order in which it decides.
    pub measures: Vec<String>,
}

/// One attempt, in one numeration.
struct Attempt {
    prover: Prover,
    claims: Vec<Claim>,
    translator: Translator,
    /// One for each claim.
    families: Vec<Family>,
    /// The sum that no claim was found for, and where.
    gap: Option<(Vec<Term>, Set)>,
}

impl Prover {
    /// Tries to prove `claims` for all values of their variables below 2 to the power `bits`.
    pub fn prove(&self, claims: &[Claim], bits: u32) -> Result<Verdict, Error> {
        Ok(match self.attempt(claims, bits, Attempt::verdict) {
            Ok(verdict) => verdict,
            Err(Stop::Uncovered(template)) => Verdict::Uncovered(template),
            Err(Stop::Inexpressible(reason)) => Verdict::Inexpressible(reason),
            Err(other) => Verdict::Undecided(other.reason()?),
        })
    }

    /// Does a `job` on `claims`, and again whenever it asks for another numeration.
    fn attempt<T>(&self, claims: &[Claim], bits: u32, job: impl Fn(Attempt) -> Step<T>) -> Step<T> {
        let mut plan = Plan::new(bits);
        for _ in 0..MOST_PLANS {
            let translator =
                Translator::new(Space::new(plan, &self.budget), self.convention, &self.budget);
            let attempt = Attempt {
                prover: self.clone(),
                claims: claims.to_vec(),
                translator,
                families: Vec::new(),
                gap: None,
            };
            match deeper(|| job(attempt)) {
                Err(Stop::Replan(better)) => plan = *better,
                result => return result,
            }
        }
        Err(Stop::Outside("no numeration suits it"))
    }
}

impl Proof {
    /// What it has proved.
    pub fn claims(&self) -> &[Claim] {
        &self.attempt.claims
    }

    /// The value that its diagrams have at a `point` of the first claim, if it has any.
    pub fn value(&mut self, point: &[u64]) -> Result<Option<u64>, Error> {
        if self.method != Method::Induction {
            return Ok(None);
        }
        let ([value, ..], numbers) = (
            self.attempt.value_tracks(),
            Vec::from_iter(point.iter().copied().map(Linear::number)),
        );
        match self
            .attempt
            .value_at(0, &numbers, Set::ALL)
            .and_then(|set| self.attempt.space().least(set, value))
        {
            Err(Stop::Limit(limit)) => Err(limit),
            found => Ok(found.ok().flatten().and_then(|value| value.try_into().ok())),
        }
    }

    /// The digits that it was made on, in words.
    pub fn numeration(&self) -> String {
        self.attempt.translator.space.plan.described()
    }

    /// The names of the lemmas that it used.
    pub fn lemmas(&self) -> &[&'static str] {
        &self.attempt.translator.lemmas
    }

    /// How many nodes its diagrams have.
    pub fn nodes(&self) -> usize {
        self.attempt.translator.space.nodes()
    }
}

impl Attempt {
    fn space(&mut self) -> &mut Space {
        &mut self.translator.space
    }

    /// The tracks of a formula's value, of an option's, and of one more.
    fn value_tracks(&self) -> [Track; 3] {
        VALUES.map(|number| Track { number, layout: self.translator.space.plan.values })
    }

    fn players(&self) -> &'static [Player] {
        &Player::BOTH[..1 + usize::from(self.prover.quantity == Quantity::Outcome)]
    }

    fn add_families(&mut self) -> Step<()> {
        for claim in &self.claims {
            if let Formula::Automaton(automaton) = &claim.formula {
                self.translator.space.insist_on(Radices::of(automaton.numeration))?;
            }
        }
        self.families =
            (0..self.claims.len()).map(|index| self.family(index)).collect::<Step<_>>()?;
        Ok(())
    }

    fn add_relations(&mut self) -> Step<()> {
        (0..self.claims.len()).try_for_each(|index| {
            self.relation(index).map(|relation| self.families[index].relation = relation)
        })
    }

    fn proved(self, method: Method, measures: Vec<String>) -> Verdict {
        Verdict::Proved(Box::new(Proof { attempt: self, method, measures }))
    }

    fn verdict(mut self) -> Step<Verdict> {
        if let [claim] = &self.claims[..]
            && exponents::suits(claim)
        {
            let failure =
                exponents::first_failure(&self.prover, claim, self.translator.space.plan.bits)?;
            return Ok(failure
                .map_or_else(|| self.proved(Method::Exponents, Vec::new()), Verdict::Refuted));
        }
        self.add_families()?;
        for index in 0..self.claims.len() {
            self.families[index].may = self.moves_of_all(index, Side::May)?;
        }
        if self.is_window()? {
            return Ok(self.proved(Method::Window, Vec::new()));
        } else if self.is_nim_product()? {
            return Ok(self.proved(Method::NimProduct, Vec::new()));
        }
        self.add_relations()?;
        let ranking = self.ranking()?;
        let failures: Vec<Set> =
            (0..self.claims.len()).map(|index| self.failures(index)).collect::<Step<_>>()?;
        if failures.iter().all(|set| set.is_empty()) {
            let measures = ranking.iter().filter_map(|measure| self.described(measure)).collect();
            return Ok(self.proved(Method::Induction, measures));
        } else if !self.translator.lemmas.is_empty() {
            return Err(Stop::Outside(
                "the lemmas on divisors, multiples and primes do not settle it",
            ));
        }
        let (claim, point) = self.lowest(&ranking, failures)?;
        let values = self.true_values(claim, &point)?;
        Ok(Verdict::Refuted(Counterexample { claim, point, values }))
    }

    /// The positions of a family at which its formula may not follow from the options' values.
    fn failures(&mut self, index: usize) -> Step<Set> {
        if self.claims[index].is_given {
            return Ok(Set::EMPTY);
        }
        let Family { domain, ref may, ref position, .. } = self.families[index];
        let (may, position) = (may.clone(), position.clone());
        let must = match self.translator.lemmas.is_empty() {
            true => None,
            false => Some(self.moves_of_all(index, Side::Must)?),
        };
        let claimed = self.value_at(index, &position, domain)?;
        let [value, option, _] = self.value_tracks();
        let mut failures = Set::EMPTY;
        if self.prover.quantity == Quantity::Grundy {
            let possible = self.option_values(&may)?;
            let sure = must.map_or(Ok(possible), |must| self.option_values(&must))?;
            let space = self.space();
            let repeated = space.substitute(claimed, value, &option.into())?;
            failures = space.exists(option.bit(), repeated, possible)?;
            let is_smaller = space.less(&option.into(), &value.into())?;
            let smaller = space.exists(value.bit(), claimed, is_smaller)?;
            let missed = space.without(smaller, sure)?;
            let missed = space.hide(option.bit(), missed)?;
            return space.or(failures, missed);
        }
        for &player in self.players() {
            let [mut possible, mut sure] = [self.winning(&may, player)?; 2];
            let [mut moving, mut surely_moving] = [self.moving(&may, player)?; 2];
            if let Some(must) = &must {
                (sure, surely_moving) = (self.winning(must, player)?, self.moving(must, player)?);
            }
            let wins = self.wins(value, player)?;
            let space = &mut self.translator.space;
            if self.prover.convention != Convention::Normal {
                let may_be_stuck = space.without(domain, surely_moving)?;
                possible = space.or(possible, may_be_stuck)?;
                moving = space.without(domain, moving)?;
                sure = space.or(sure, moving)?;
            }
            let won = space.exists(value.bit(), claimed, wins)?;
            let (unfounded, overlooked) =
                (space.without(won, sure)?, space.without(possible, won)?);
            space.include(&mut failures, unfounded)?;
            space.include(&mut failures, overlooked)?;
        }
        Ok(failures)
    }

    /// Where the value in `track` says that `player` wins by starting.
    fn wins(&mut self, track: Track, player: Player) -> Step<Set> {
        let (track, is_partizan) = (Linear::from(track), self.prover.quantity == Quantity::Outcome);
        let space = self.space();
        if !is_partizan {
            return space.less(&Linear::default(), &track);
        }
        let alone = space.equal(&track, &Linear::number(1u8 << player as u8))?;
        let both = space.equal(&track, &Linear::number(3))?;
        space.or(alone, both)
    }

    /// The true value at a `point` of a family, where the claims hold at all its options. For one
    /// variable, the values that follow if each is claimed in turn.
    fn true_values(&mut self, index: usize, point: &[u64]) -> Step<Vec<u64>> {
        /// Enough to show a short period.
        const FOLLOWING: u64 = 48;
        /// So many values that stay, or that count up, are taken to go on doing so.
        const STEADY: usize = 6;
        let is_steady = |values: &[u64]| {
            let run = |step: u64| {
                values
                    .windows(2)
                    .rev()
                    .take_while(|pair| pair[1].checked_sub(pair[0]) == Some(step))
                    .count()
                    + 1
            };
            let run = run(0).max(run(1));
            run >= STEADY && 3 * run >= 2 * values.len()
        };
        let mut values = vec![self.true_value(index, point)?];
        let (&[first], [Some(_)]) =
            (point, &[self.families[index].position.first().and_then(Linear::track)])
        else {
            return Ok(values);
        };
        for n in first..first.saturating_add(FOLLOWING) {
            if is_steady(&values) {
                break;
            }
            let last = [(vec![n], values[values.len() - 1])];
            let next = self.amended(self.families[index].relation, &last).and_then(|relation| {
                self.families[index].relation = relation;
                self.true_value(index, &[n + 1])
            });
            match next {
                Ok(value) => values.push(value),
                Err(Stop::Limit(limit)) => return Err(limit.into()),
                Err(_) => break,
            }
        }
        Ok(values)
    }

    fn true_value(&mut self, index: usize, point: &[u64]) -> Step<u64> {
        let moves = self.moves_at(index, point, Side::May)?;
        if self.prover.quantity != Quantity::Grundy {
            let mut value = 0;
            for &player in self.players() {
                let is_stuck = self.moving(&moves, player)?.is_empty();
                let wins = !self.winning(&moves, player)?.is_empty()
                    || is_stuck && self.prover.convention != Convention::Normal;
                value |= u64::from(wins) << player as u8;
            }
            return Ok(value);
        }
        let ([_, option, _], values) = (self.value_tracks(), self.option_values(&moves)?);
        let absent = self.space().without(Set::ALL, values)?;
        let Some(mex) = self.space().least(absent, option)? else { return Err(self.overflow()) };
        mex.try_into().map_err(|_| Stop::Outside("a value is past 64 bits"))
    }
}
