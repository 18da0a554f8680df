//! The kernel on every instruction set, alone and on threads, against the plain recurrence.

use super::*;
use crate::rule::{Kind, Rule};

fn game(code: &str, isa: Isa) -> Game {
    match Rule::octal(code).map(|rule| rule.0) {
        Ok(Kind::Digits(digits)) => Game::new(&digits, false, isa),
        _ => Game::new(&[(0, LEAVES_TWO)], true, isa),
    }
}

/// The least value that no option of the heap after `values` has.
fn mex(game: &Game, values: &[usize]) -> usize {
    let mut seen = [false; 4096];
    game.unsplit(values).for_each(|value| seen[value] = true);
    for total in game.totals(values.len()) {
        (1..=game.half(total)).for_each(|a| seen[values[a] ^ values[total - a]] = true);
    }
    seen.iter().position(|&seen| !seen).unwrap()
}

/// At least `count` values, asked for in uneven steps, and whether batches were in use at the end.
fn computed(game: Game, count: usize, threads: usize) -> (Vec<usize>, bool) {
    let (mut method, mut values) = (TwoParts::new(game), Values::new());
    let mut random = fastrand::Rng::with_seed(count as u64);
    while values.len() < count {
        let next = count.min(values.len() + random.usize(1..40_000));
        method.extend(&mut values, next, threads);
    }
    ((0..count).map(|heap| values.get(heap)).collect(), method.batches.is_some())
}

#[test]
fn every_heap_is_the_mex_of_its_options() {
    // Between them: alternating roles, both parities of take, late rare heaps, new bits, and none
    // of these at all.
    for code in ["0.104", "0.127", "0.16", "0.376", "0.354", "0.143", "0.324", "4.364", "0.04"] {
        let game = game(code, Isa::widest());
        let (values, _) = computed(game.clone(), 24_000, 1);
        for heap in 0..values.len() {
            assert_eq!(values[heap], mex(&game, &values[..heap]), "heap {heap} of {code}");
        }
    }
}

#[test]
fn batches_agree_with_single_heaps_on_every_instruction_set() {
    for code in ["0.6", "grundy", "0.14", "0.64", "0.774", "0.106", "0.362"] {
        let (mut alone, mut expected) = (TwoParts::new(game(code, Isa::Portable)), Values::new());
        while expected.len() < 120_000 {
            if expected.len() >= alone.review_at {
                with_cells!(&expected, cells => alone.review(cells));
            }
            alone.compute(&mut expected);
        }
        for (isa, threads) in Isa::available().flat_map(|isa| [(isa, 1), (isa, 3)]) {
            let (values, in_batches) = computed(game(code, isa), expected.len(), threads);
            let wrong = (0..values.len()).find(|&heap| values[heap] != expected.get(heap));
            assert_eq!((wrong, in_batches), (None, true), "{code} with {isa:?} on {threads}");
        }
    }
}

#[test]
fn random_games_keep_to_the_rules_far_out() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..60 {
        let digits: Vec<_> = (1..5).map(|taken| (taken, random.u8(..4))).collect();
        let splits = [random.u64(..4), random.u64(..90)].map(|taken| (taken, LEAVES_TWO));
        let rule = Rule::from_digits(digits.into_iter().chain(splits).take(random.usize(5..7)));
        let Kind::Digits(digits) = &rule.0 else { unreachable!() };
        let game = Game::new(digits, false, Isa::widest());
        let (values, _) = computed(game.clone(), 14_000, 2);
        for heap in (0..500).map(|_| random.usize(..values.len())) {
            assert_eq!(values[heap], mex(&game, &values[..heap]), "heap {heap} of {rule:?}");
        }
    }
}
