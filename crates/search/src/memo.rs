//! A memoised recurrence, evaluated on an explicit stack.

use std::hash::Hash;

use foldhash::HashMap;
use outplay_base::{Budget, Claim};

use crate::options::{miss_steps, storing_steps};
use crate::{Error, Interrupt};

/// The longest line of play that is followed. Rules that never end stop here.
pub(crate) const MAX_DEPTH: usize = 5_000_000;

/// How many unknown values the first attempt at a key may ask for. Each later attempt may ask
/// for four times as many, so a long chain keeps the stack small and a wide fan is soon done.
const FIRST_QUOTA: usize = 4;

/// The values of a recurrence that are known so far. `None` marks a key on the current path.
pub(crate) struct Memo<K, V> {
    values: HashMap<K, Option<V>>,
    budget: Budget,
    claim: Claim,
    weight: usize,
}

/// What one attempt at a key may look up.
pub(crate) struct Lookup<'a, K, V> {
    values: &'a HashMap<K, Option<V>>,
    missing: &'a mut Vec<K>,
    quota: usize,
    count: u64,
}

impl<K: Clone + Eq + Hash, V: Clone> Lookup<'_, K, V> {
    /// The value of `key`. If it is not known yet, the attempt is made again once it is.
    pub(crate) fn get(&mut self, key: &K) -> Result<Option<V>, Interrupt> {
        self.count += 1;
        match self.values.get(key) {
            Some(Some(value)) => Ok(Some(value.clone())),
            Some(None) => Err(Error::cycle().into()),
            None if self.missing.len() == self.quota => Err(Interrupt::Enough),
            None => {
                self.missing.push(key.clone());
                Ok(None)
            }
        }
    }

    /// Whether all that was looked up is known, so that the attempt's result will be kept.
    pub(crate) fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            values: HashMap::default(),
            budget: budget.clone(),
            claim: budget.claim("the search"),
            weight: 0,
        }
    }

    /// The value of `root`. `attempt` computes a key's value from those of others, and `weigh`
    /// gives the bytes that a key holds on the heap.
    pub(crate) fn solve(
        &mut self,
        root: &K,
        weigh: impl Fn(&K) -> usize,
        attempt: impl FnMut(&K, &mut Lookup<'_, K, V>) -> Result<V, Interrupt>,
    ) -> Result<V, Error> {
        if !self.values.contains_key(root) {
            let mut stack = vec![(root.clone(), 0)];
            let result = self.drain(&mut stack, weigh, attempt);
            for (key, _) in stack.iter().filter(|(_, attempts)| *attempts > 0) {
                self.values.remove(key);
            }
            result?;
        }
        Ok(self.values[root].clone().expect("the root is solved last"))
    }

    /// Solves the keys on `stack`, each of which has a count of the attempts made at it.
    fn drain(
        &mut self,
        stack: &mut Vec<(K, u32)>,
        weigh: impl Fn(&K) -> usize,
        mut attempt: impl FnMut(&K, &mut Lookup<'_, K, V>) -> Result<V, Interrupt>,
    ) -> Result<(), Error> {
        let (mut missing, mut depth) = (Vec::new(), 0);
        while let Some((key, attempts)) = stack.last_mut() {
            if *attempts == 0 {
                if self.values.contains_key(key) {
                    stack.pop();
                    continue;
                }
                self.values.insert(key.clone(), None);
                let weight = weigh(key);
                self.weight += weight;
                self.budget.count(storing_steps(weight));
                depth += 1;
            }
            let quota = FIRST_QUOTA << (2 * *attempts).min(20);
            *attempts += 1;
            let mut lookup =
                Lookup { values: &self.values, missing: &mut missing, quota, count: 0 };
            let result = attempt(key, &mut lookup);
            self.budget.count(miss_steps(self.values.len()) * lookup.count);
            match result {
                Err(Interrupt::Failed(error)) => return Err(error),
                Ok(value) if missing.is_empty() => {
                    *self.values.get_mut(key).expect("it is on the path") = Some(value);
                    stack.pop();
                    depth -= 1;
                }
                _ if depth >= MAX_DEPTH => return Err(endless(MAX_DEPTH)),
                _ => stack.extend(missing.drain(..).rev().map(|key| (key, 0))),
            }
            // A growing table is held twice while it moves.
            let table = 2 * self.values.capacity() * size_of::<(K, Option<V>)>();
            let pending = stack.capacity() * size_of::<(K, u32)>();
            self.claim.resize((table + pending + self.weight) as u64)?;
        }
        Ok(())
    }
}

/// The refusal to follow a line of play past `depth` moves.
pub fn endless(depth: usize) -> Error {
    Error::out_of_reach(
        format!("one line of play goes on for more than {depth} moves: the rules may never end"),
        "check that every move leads towards an end, or ask about a smaller position",
    )
}
