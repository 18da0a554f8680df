//! Quotients and genera against the search, which other tests compare with the literal rules.

use std::ops::ControlFlow;

use fastrand::Rng;
use outplay_base::{Budget, MILLION};
use outplay_heaps::{Move, Rule};
use outplay_values::Nus;

use super::Misere;
use crate::{
    Convention, Error, Flow, Literal, Options, Outcome, Part, Player, Ruleset, SolvedRuleset,
};
use crate::{Solution, Solver, Sum, Theorems, Work};

/// A take-and-break game, which says so or not.
struct Heaps(Rule, bool);

impl Ruleset for Heaps {
    type Position = u64;

    fn name(&self, _: &u64) -> &str {
        "heap"
    }

    fn options(&self, heap: &u64, _: Player, out: &mut Options<'_, u64>) -> Flow {
        let mut moves = Vec::new();
        let _ = self.0.moves(*heap, |found| {
            moves.push(found);
            ControlFlow::Continue(())
        });
        moves.into_iter().try_for_each(|found| self.heap_option(heap, found, out))
    }

    fn write(&self, heaps: &[u64]) -> String {
        format!("{:?}{heaps:?}", self.0)
    }

    fn theorems(&self) -> &impl Theorems<u64> {
        self
    }
}

impl Theorems<u64> for Heaps {
    fn heap(&self, &heap: &u64) -> Result<Option<(Rule, u64)>, Error> {
        Ok(self.1.then(|| (self.0.clone(), heap)))
    }

    fn heap_option(&self, _: &u64, chosen: Move, out: &mut Options<'_, u64>) -> Flow {
        out.add(chosen.parts(), |_| format!("{:?}", chosen.parts()))
    }
}

fn nim(heap: u64) -> Part {
    Part::new(&SolvedRuleset::new(Literal), Nus::nimber(heap).into())
}

/// Heaps of one or two random games, and perhaps a Nim heap.
fn random_sum(random: &mut Rng, largest: u64) -> Sum {
    let mut terms = Vec::from_iter((random.u8(..3) == 0).then(|| nim(random.u64(1..6)).into()));
    for _ in 0..random.usize(1..=4).div_ceil(3) {
        let most = [3, 7, 7, 7, 15][random.usize(..5)];
        let digits =
            Vec::from_iter((1..=random.u64(1..=3)).map(|taken| (taken, random.u8(..=most))));
        let game = SolvedRuleset::new(Heaps(Rule::from_digits(digits), random.u8(..4) > 0));
        terms.extend(
            (0..random.usize(1..=3)).map(|_| Part::new(&game, random.u64(..=largest)).into()),
        );
    }
    Sum(terms)
}

fn shown(solution: Solution) -> (Outcome, Vec<String>) {
    let moves = solution.moves.iter().map(|found| format!("{:?} {}", found.place, found.text));
    let mut moves = Vec::from_iter(moves);
    moves.sort();
    (solution.outcome(), moves)
}

#[test]
fn a_quotient_gives_the_outcome_and_the_moves_that_the_search_does() {
    let (random, mut compared, mut periodic) = (&mut Rng::with_seed(1), 0, 0);
    for largest in [9, 14, 24].repeat(150) {
        let (sum, budget) = (random_sum(random, largest), Budget::default());
        let mut query = Solver::new(Convention::Misere, &budget).query;
        query.max_moves = 100_000;
        let solve = |by: fn(&mut Misere, &Sum, &crate::Query) -> Result<Solution, Error>| {
            budget
                .capped(10 * MILLION, || by(&mut Misere::new(&budget), &sum, &query))
                .unwrap()
                .done()
        };
        if let Some(found) = solve(Misere::by_quotient)
            && let Some(searched) = solve(Misere::by_search)
        {
            compared += 1;
            periodic += found.basis.parts().len() - 1;
            assert_eq!(shown(found), shown(searched), "{sum}");
        }
    }
    assert!(compared > 250 && periodic > 30, "{compared} {periodic}");
}

#[test]
fn a_genus_has_the_misere_grundy_values_beside_heaps_of_two() {
    let (random, mut by_quotient) = (&mut Rng::with_seed(2), 0);
    for _ in 0..80 {
        let (sum, budget) = (random_sum(random, 8), Budget::default());
        let (mut misere, work) = (Misere::new(&budget), Work::new(&budget));
        let exponents = misere.exponents_by_search(&sum, &work).unwrap();
        let query = Solver::new(Convention::Misere, &budget).query;
        for twos in 0..6 {
            let heaps = [vec![2; twos], vec![exponents.get(twos)]].concat();
            let terms = sum.0.iter().cloned().chain(heaps.into_iter().map(|heap| nim(heap).into()));
            assert_eq!(
                misere.by_search(&Sum(terms.collect()), &query).unwrap().outcome(),
                Outcome::P,
                "{sum}"
            );
        }
        let found = budget.capped(10 * MILLION, || misere.exponents_by_quotient(&sum, &work));
        if let Some(found) = found.unwrap().done() {
            assert_eq!(found, exponents, "{sum}");
            by_quotient += 1;
        }
    }
    assert!(by_quotient > 40, "{by_quotient}");
}
