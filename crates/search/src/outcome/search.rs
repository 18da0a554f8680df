//! An outcome search from start to end: its threads, its table and its limits.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use outplay_base::{Budget, Claim, MILLION, Meter, Steps};

use super::table::{Node, TranspositionTable, hash_of};
use super::tree::Tree;
use super::worker::{Team, Worker};
use crate::Error;

/// The steps between two looks at the limits and at the size of the table.
const ROUND: Steps = MILLION / 4;

/// The steps of a round when several threads search, which are started afresh for each round.
const SHARED_ROUND: Steps = 40 * MILLION;

/// Other threads join a search that has taken so many steps.
const SOLO: Steps = 4 * MILLION;

/// A thread looks so often in a round whether another has ended it.
const LOOKS: u64 = 256;

/// The most threads. More would mostly repeat each other's work.
const MOST_THREADS: usize = 16;

/// Tells who wins the positions of one [`Tree`], and keeps what it learns.
pub struct OutcomeSearch<T: Tree> {
    workers: Vec<Worker<T>>,
    table: TranspositionTable<T::Key>,
    budget: Budget,
    meter: Meter,
    claim: Claim,
}

impl<T: Tree> OutcomeSearch<T> {
    /// A search that knows nothing yet.
    pub fn new(tree: T, budget: &Budget) -> Self {
        Self {
            workers: vec![Worker::new(tree, 0)],
            table: TranspositionTable::new(T::HEAP_BYTES, budget),
            budget: budget.clone(),
            meter: budget.meter("moves", T::MOVE_STEPS),
            claim: budget.claim("the outcome search"),
        }
    }

    /// The tree of its first thread.
    pub fn tree(&mut self) -> &mut T {
        &mut self.workers[0].tree
    }

    /// Whether the player to move wins `root`.
    pub fn wins(&mut self, root: Node<T::Key>) -> Result<bool, Error> {
        self.by_rounds(root, |search, root, _| search.round(root))
    }

    /// Has `round` go on with the search, given the steps taken so far, until it has the answer.
    fn by_rounds(
        &mut self,
        mut root: Node<T::Key>,
        round: impl Fn(&mut Self, &Node<T::Key>, Steps) -> Result<Option<bool>, Error>,
    ) -> Result<bool, Error> {
        let known = self.tree().reduce(&mut root, 0)?;
        if let Some(wins) = known.or_else(|| self.table.get(&root, hash_of(&root.key))) {
            return Ok(wins);
        }
        self.workers.iter_mut().for_each(Worker::abandon);
        let start = self.workers[0].moves;
        loop {
            let before = self.workers[0].moves;
            let wins = round(self, &root, (before - start) * T::MOVE_STEPS);
            self.meter.tick(self.workers[0].moves - before)?;
            self.claim.resize(self.workers.iter().map(Worker::bytes).sum::<usize>() as u64)?;
            let stored = self.workers.iter().map(|worker| worker.entered).sum();
            self.table.make_room(stored, self.workers.len())?;
            if let Some(wins) = wins? {
                return Ok(wins);
            }
        }
    }

    fn round(&mut self, root: &Node<T::Key>) -> Result<Option<bool>, Error> {
        let team = Team { table: &self.table, trails: &[] };
        self.workers[0].advance(root, &team, ROUND / T::MOVE_STEPS)
    }
}

impl<T: Tree + Clone + Send> OutcomeSearch<T> {
    /// Whether the player to move wins `root`. The run's other threads help, unless the work is
    /// [capped](Budget::is_capped): its steps then choose a method, and must not depend on timing.
    /// Only the first thread's moves are counted.
    pub fn wins_by_threads(&mut self, root: Node<T::Key>) -> Result<bool, Error> {
        self.by_rounds(root, |search, root, steps| {
            let is_shared =
                steps >= SOLO && search.budget.threads() > 1 && !search.budget.is_capped();
            if is_shared { search.shared_round(root) } else { search.round(root) }
        })
    }

    fn shared_round(&mut self, root: &Node<T::Key>) -> Result<Option<bool>, Error> {
        for rank in self.workers.len()..self.budget.threads().min(MOST_THREADS) {
            self.workers.push(Worker::new(self.workers[0].tree.clone(), rank));
        }
        let trails = Vec::from_iter(self.workers.iter().map(Worker::trail));
        let team = &Team { table: &self.table, trails: &trails };
        let is_over = AtomicBool::new(false);
        let search = |worker: &mut Worker<T>, looks: u64| {
            let moves = SHARED_ROUND / T::MOVE_STEPS / LOOKS + 1;
            let looks = (0..looks).take_while(|_| !is_over.load(Relaxed));
            let found =
                looks.map(|_| worker.advance(root, team, moves)).find_map(Result::transpose);
            is_over.store(true, Relaxed);
            found
        };
        let (first, others) = self.workers.split_first_mut().expect("there is a worker");
        std::thread::scope(|scope| {
            let others = others.iter_mut().map(|worker| scope.spawn(|| search(worker, u64::MAX)));
            let others = Vec::from_iter(others);
            let found = search(first, LOOKS);
            let join = |thread: std::thread::ScopedJoinHandle<'_, _>| {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            others.into_iter().map(join).fold(found, Option::or).transpose()
        })
    }
}
