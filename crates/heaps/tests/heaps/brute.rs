//! The definitions, and random rules to try them on.

use std::ops::ControlFlow;

use fastrand::Rng;
use outplay_heaps::{Move, Rule};

pub(crate) fn moves(rule: &Rule, heap: u64) -> Vec<Move> {
    let mut moves = Vec::new();
    let _ = rule.moves(heap, |one| {
        moves.push(one);
        ControlFlow::Continue(())
    });
    moves
}

pub(crate) fn value_after(one: &Move, values: &[u64]) -> u64 {
    one.parts().iter().fold(0, |sum, &part| sum ^ values[part as usize])
}

/// The Grundy values of the heaps up to `last`.
pub(crate) fn values(rule: &Rule, last: u64) -> Vec<u64> {
    let mut values = Vec::new();
    let mut seen_by = vec![u64::MAX; 1 << 16];
    for heap in 0..=last {
        let _ = rule.moves(heap, |one| {
            seen_by[value_after(&one, &values) as usize] = heap;
            ControlFlow::Continue(())
        });
        values.push(seen_by.iter().position(|&by| by != heap).unwrap() as u64);
    }
    values
}

/// 1 for each lone heap up to `last` that is won in misère play, and 0 for the others.
pub(crate) fn misere_outcomes(rule: &Rule, last: u64) -> Vec<u64> {
    let mut won = Vec::new();
    for heap in 0..=last {
        let moves = moves(rule, heap);
        let wins = |one: &Move| won[(heap - one.taken) as usize] == 0;
        won.push(u64::from(moves.is_empty() || moves.iter().any(wins)));
    }
    won
}

/// A code of up to four digits below `radix`, which now and then splits without taking.
pub(crate) fn random_code(random: &mut Rng, radix: u8) -> Rule {
    let first = if random.u8(..4) == 0 { random.u8(..radix) } else { 0 };
    let rest: Vec<_> = (1..=random.u64(1..=4)).map(|taken| (taken, random.u8(..radix))).collect();
    Rule::from_digits(rest.into_iter().chain([(0, first)]))
}

/// A subtraction game, an all-but game, or a code that does not split.
pub(crate) fn random_lone(random: &mut Rng) -> Rule {
    let mut set: Vec<u64> = (0..random.usize(..6)).map(|_| random.u64(1..25)).collect();
    for _ in 0..random.usize(..6).saturating_sub(3) {
        let least = random.u64(1..60);
        set.extend(least..least + random.u64(..40));
    }
    match random.u8(..4) {
        0 => Rule::subtraction(&set),
        1 => Rule::from_digits(set.iter().map(|&taken| (taken, random.u8(..4)))),
        _ => Rule::all_but(&set),
    }
}
