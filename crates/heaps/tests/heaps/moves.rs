use std::ops::ControlFlow;

use fastrand::Rng;
use outplay_base::Budget;
use outplay_heaps::{Move, Rule, Sequence};

use crate::brute;

/// Up to `most` moves from `heap` to `target`, in order, and whether those are all.
fn moves_to(sequence: &mut Sequence, heap: u64, target: u64, most: usize) -> (Vec<Move>, bool) {
    let mut moves = Vec::new();
    let all = sequence.moves_to(heap, target, &Budget::default(), |one| {
        moves.push(one);
        if moves.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    moves.sort();
    (moves, all.unwrap_or_else(|stop| panic!("{stop} in {sequence:?}")))
}

#[test]
fn moves_to_a_value_are_the_literal_ones() {
    let mut random = Rng::with_seed(4);
    for round in 0..200 {
        let rule = match round % 3 {
            _ if round == 0 => Rule::grundy(),
            0 => brute::random_lone(&mut random),
            1 => brute::random_code(&mut random, 8),
            _ => brute::random_code(&mut random, 16),
        };
        let values = brute::values(&rule, 150);
        let mut sequence = Sequence::new(rule.clone());
        sequence.survey(60, &Budget::default()).unwrap();
        for _ in 0..20 {
            let heap = random.u64(..=150);
            let target = random.u64(..values[heap as usize] + 3);
            let mut expected = brute::moves(&rule, heap);
            expected.retain(|one| brute::value_after(one, &values) == target);
            expected.sort();
            let found = moves_to(&mut sequence, heap, target, usize::MAX);
            assert_eq!(found, (expected, true), "{rule:?} from {heap} to {target}");
        }
    }
}

#[test]
fn a_huge_heap_has_a_move_to_every_smaller_value() {
    let (mut random, budget) = (Rng::with_seed(5), Budget::default());
    let value = |sequence: &mut Sequence, heap| {
        let conjecture = |sequence: &Sequence| sequence.conjecture(heap, &budget).unwrap();
        conjecture(sequence)
            .or_else(|| sequence.grundy(heap, &budget).ok())
            .or_else(|| conjecture(sequence))
            .unwrap()
    };
    let periodic = ["0.77", "0.137", "4.12", "0.156", "0.A"];
    let with_saltus = ["0.3F", "0.28", "0.8", "0.F", "0.1B", "0.9C", "0.BC"];
    let codes = periodic.iter().chain(&with_saltus).map(|code| Rule::hexadecimal(code).unwrap());
    for rule in codes.chain([Rule::all_but(&[2, 3, 7]), Rule::subtraction(&[2, 5])]) {
        let mut sequence = Sequence::new(rule.clone());
        for _ in 0..50 {
            let heap = random.u64(1 << 40..1 << 62);
            let own = value(&mut sequence, heap);
            let Some(target) = random.u64(..).checked_rem(own) else { continue };
            let (moves, _) = moves_to(&mut sequence, heap, target, 3);
            assert!(!moves.is_empty());
            for one in moves {
                let value = |&part: &u64| value(&mut sequence, part);
                assert_eq!(one.parts().iter().map(value).fold(0, |a, b| a ^ b), target);
                assert_eq!(one.parts().iter().sum::<u64>() + one.taken, heap);
            }
        }
    }
}

#[test]
fn misere_moves_go_to_lost_heaps() {
    let heap = 10u64.pow(18);
    let mut bash = Sequence::misere(Rule::subtraction(&[1, 2, 3])).unwrap();
    assert_eq!(moves_to(&mut bash, heap, 0, 9).0[0].parts(), [heap - 3]);
    let mut nim = Sequence::misere(Rule::all_but(&[])).unwrap();
    let (moves, all) = moves_to(&mut nim, heap, 0, 9);
    assert_eq!((moves.len(), moves[0].parts(), all), (1, &[1][..], true));
}
