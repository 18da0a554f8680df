//! The small parts of a sum, folded into one canonical form: its rest.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard};

use foldhash::HashMap;
use outplay_base::{Budget, Claim, lock};
use outplay_values::{ByPlayer, Id, Lead, Value};

use super::Appraisal;
use crate::partizan::Values;
use crate::{Error, Player, Ruleset};

/// The promise of a rest that a player wins whoever starts, beyond its mean.
const EDGE: i32 = Appraisal::MOVE / 16;

/// What a search needs to know of a rest.
#[derive(Clone, Copy)]
pub struct Rest {
    /// The same with the players' roles swapped.
    pub negative: Id,
    /// Whether each player wins it by starting.
    pub wins: ByPlayer<bool>,
    /// How it stands for each player who has just moved.
    pub appraisals: ByPlayer<Appraisal>,
    /// Where each player's options are in [`Rests::options`].
    places: [u32; 3],
}

/// The values of small positions `P` and of their sums.
///
/// Clones share one store, so an id means the same to all. Each keeps what it has asked for, and
/// seldom waits for another.
pub struct Rests<P> {
    store: Arc<Mutex<Values<P>>>,
    positions: HashMap<P, Id>,
    sums: HashMap<[Id; 2], Id>,
    by_id: Vec<Option<Rest>>,
    options: Vec<Id>,
    budget: Budget,
    claim: Claim,
}

/// Locks the store. Most holds are shorter than falling asleep and waking takes, so it tries for a while.
fn borrow<T>(store: &Mutex<T>) -> MutexGuard<'_, T> {
    const TRIES: usize = 1 << 12;
    let attempt = |_| store.try_lock().inspect_err(|_| std::hint::spin_loop()).ok();
    (0..TRIES).find_map(attempt).unwrap_or_else(|| lock(store))
}

impl<P: Clone + Eq + Hash> Clone for Rests<P> {
    fn clone(&self) -> Self {
        Self::sharing(Arc::clone(&self.store), &self.budget)
    }
}

impl<P: Clone + Eq + Hash> Rests<P> {
    /// A store that holds no value yet.
    pub fn new(budget: &Budget) -> Self {
        Self::sharing(Arc::new(Mutex::new(Values::new(budget))), budget)
    }

    fn sharing(store: Arc<Mutex<Values<P>>>, budget: &Budget) -> Self {
        let (positions, sums, by_id, options) = Default::default();
        let (budget, claim) = (budget.clone(), budget.claim("the outcome search"));
        Self { store, positions, sums, by_id, options, budget, claim }
    }

    fn account(&mut self) -> Result<(), Error> {
        let bytes = self.positions.capacity() * size_of::<(P, Id)>()
            + self.sums.capacity() * size_of::<[Id; 3]>()
            + self.by_id.capacity() * size_of::<Rest>()
            + self.options.capacity() * size_of::<Id>();
        self.claim.resize(2 * bytes as u64)
    }

    /// The id of `value`.
    pub fn adopt(&mut self, value: &Value) -> Id {
        borrow(&self.store).arena().import(value)
    }

    /// The value that has this `id`.
    pub fn value(&self, id: Id) -> Value {
        borrow(&self.store).arena().export(id)
    }

    /// The value of a `position` of `rules`, which are partizan throughout.
    #[inline]
    pub fn of<R: Ruleset<Position = P>>(&mut self, rules: &R, position: P) -> Result<Id, Error> {
        match self.positions.get(&position) {
            Some(&id) => Ok(id),
            None => self.solve(rules, position),
        }
    }

    #[cold]
    fn solve<R: Ruleset<Position = P>>(&mut self, rules: &R, position: P) -> Result<Id, Error> {
        let impartial = |_: &P| unreachable!("the rules are partizan throughout");
        let id = borrow(&self.store).id(rules, &position, &impartial)?;
        self.positions.insert(position, id);
        self.account().map(|()| id)
    }

    /// The sum of two.
    #[inline]
    pub fn add(&mut self, a: Id, b: Id) -> Result<Id, Error> {
        let pair = [a.min(b), a.max(b)];
        if pair[0] == Id::ZERO {
            return Ok(pair[1]);
        }
        self.sums.get(&pair).copied().map_or_else(|| self.find_sum(pair), Ok)
    }

    #[cold]
    fn find_sum(&mut self, pair: [Id; 2]) -> Result<Id, Error> {
        let sum = borrow(&self.store).arena().add(pair[0], pair[1])?;
        self.sums.insert(pair, sum);
        self.account().map(|()| sum)
    }

    /// What there is to know of the rest with this `id`.
    #[inline]
    pub fn get(&mut self, id: Id) -> Result<&Rest, Error> {
        if !matches!(self.by_id.get(id.index()), Some(Some(_))) {
            self.describe(id)?;
        }
        Ok(self.by_id[id.index()].as_ref().expect("it has just been described"))
    }

    #[cold]
    fn describe(&mut self, id: Id) -> Result<(), Error> {
        let mut store = borrow(&self.store);
        let arena = store.arena();
        let loses = ByPlayer::try_from_fn(|player| arena.at_least(!player, id, Id::ZERO))?;
        let (options, start) = (arena.options(id)?, self.options.len() as u32);
        self.options.extend(options.0.iter().flatten());
        let leads = arena.leads(id);
        let appraise = |mover: Player| {
            let mean = leads[mover].mean.clamp(-(1 << 20), 1 << 20) as i32;
            // Beside a mean of 0, the outcome is all that tells infinitesimals apart.
            let edge = i32::from(loses[!mover]) - i32::from(loses[mover]);
            let promise = mean * (Appraisal::MOVE / Lead::MOVE as i32) + edge * EDGE;
            Appraisal { promise, own: leads[mover], other: leads[!mover] }
        };
        let rest = Rest {
            negative: arena.negative(id),
            wins: loses.map(|loses| !loses),
            appraisals: ByPlayer::from_fn(appraise),
            places: [start, start + options[Player::Left].len() as u32, self.options.len() as u32],
        };
        drop(store);
        self.by_id.resize(self.by_id.len().max(id.index() + 1), None);
        self.by_id[id.index()] = Some(rest);
        self.account()
    }

    /// The option of `player` that has this `index` in the canonical form of `rest`.
    #[inline]
    pub fn option(&self, rest: &Rest, player: Player, index: usize) -> Option<Id> {
        let [start, end] = [0, 1].map(|side| rest.places[player as usize + side] as usize);
        self.options[start..end].get(index).copied()
    }
}
