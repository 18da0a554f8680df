//! Searches of one game from several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use outplay_base::Budget;
use outplay_search::{
    Convention, Fate, Flow, Options, Part, Player, Ruleset, SolvedRuleset, Traits, Turn,
};

/// How long a search waits for the others before the test fails.
const PATIENCE: Duration = Duration::from_secs(60);

/// Take one stone or two. No search gets past its first position until all `workers` have begun.
#[derive(Default)]
struct Meeting {
    traits: Traits,
    workers: usize,
    arrived: Mutex<usize>,
    arrival: Condvar,
    listings: AtomicUsize,
}

impl Ruleset for Meeting {
    type Position = u64;

    fn name(&self, _: &u64) -> &str {
        "meeting"
    }

    fn options(&self, &heap: &u64, _: Player, out: &mut Options<'_, u64>) -> Flow {
        self.listings.fetch_add(1, Relaxed);
        let mut arrived = self.arrived.lock().unwrap();
        *arrived += 1;
        self.arrival.notify_all();
        let is_early = |arrived: &mut usize| *arrived < self.workers;
        let waited = self.arrival.wait_timeout_while(arrived, PATIENCE, is_early).unwrap().1;
        assert!(!waited.timed_out(), "one search keeps the others out");
        (heap.saturating_sub(2)..heap).try_for_each(|left| out.add(&[left], |_| String::new()))
    }

    fn write(&self, heaps: &[u64]) -> String {
        format!("{heaps:?}")
    }

    fn traits(&self, _: &u64) -> Traits {
        self.traits
    }
}

/// What two workers get at the same time, when they `ask` about heaps of 30 and 32 stones.
fn side_by_side<T: Send>(traits: Traits, ask: impl Fn(Part, &Budget) -> T + Sync) -> [T; 2] {
    let game = SolvedRuleset::new(Meeting { traits, workers: 2, ..Meeting::default() });
    let work = |heap| ask(Part::new(&game, heap), &Budget::default());
    thread::scope(|scope| {
        [30, 32].map(|heap| scope.spawn(move || work(heap))).map(|worker| worker.join().unwrap())
    })
}

#[test]
fn grundy_values_are_searched_side_by_side() {
    let grundy = |part: Part, budget: &Budget| part.worth(budget).unwrap().finite();
    assert_eq!(side_by_side(Traits::default(), grundy), [Some(0), Some(2)]);
}

#[test]
fn canonical_forms_are_searched_side_by_side() {
    let form = |part: Part, budget: &Budget| part.value(budget).unwrap().to_string();
    assert_eq!(side_by_side(Traits { partizan: true, ..Traits::default() }, form), ["0", "*2"]);
}

#[test]
fn retrograde_analyses_run_side_by_side() {
    let turn = Turn { convention: Convention::Normal, player: Player::Left, lists_moves: false };
    let fate = |part: Part, budget: &Budget| part.verdict(turn, budget).unwrap().unwrap().fate;
    let traits = Traits { loopy: true, ..Traits::default() };
    assert_eq!(side_by_side(traits, fate), [Fate::Loss, Fate::Win]);
}

#[test]
fn a_search_finds_the_table_that_another_thread_has_left() {
    let (game, budget) = (SolvedRuleset::new(Meeting::default()), Budget::default());
    thread::scope(|scope| scope.spawn(|| game.worth(&30, &budget).unwrap()).join().unwrap());
    let listings = game.rules().listings.load(Relaxed);
    assert_eq!(game.worth(&29, &budget).unwrap().finite(), Some(2));
    assert_eq!(game.rules().listings.load(Relaxed), listings);
}
