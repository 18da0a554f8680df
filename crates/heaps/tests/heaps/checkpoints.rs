use fastrand::Rng;
use outplay_base::{Budget, Limits};
use outplay_heaps::{Rule, Sequence, Unreadable};

use crate::brute;

fn saved(sequence: &mut Sequence, last: u64) -> Vec<u8> {
    sequence.extend_to(last, &Budget::default()).unwrap();
    let mut file = Vec::new();
    sequence.save(&mut file).unwrap();
    file
}

fn resumed(sequence: &Sequence, file: &[u8]) -> Result<Sequence, Unreadable> {
    sequence.resumed(file, file.len() as u64, &Budget::default())
}

#[test]
fn a_resumed_run_is_an_unbroken_one() {
    let (mut random, budget) = (Rng::with_seed(7), Budget::default());
    for round in 0..120 {
        let (rule, last) = match round % 4 {
            _ if round == 0 => (Rule::grundy(), 60_000),
            _ if round == 1 => (Rule::octal("0.6").unwrap(), 60_000),
            0 => (brute::random_code(&mut random, 8), 3000),
            1 => (brute::random_code(&mut random, 16), 1200),
            _ => (brute::random_lone(&mut random), 1200),
        };
        let new = || {
            let misere = Sequence::misere(rule.clone()).filter(|_| round % 4 == 3);
            misere.unwrap_or_else(|| Sequence::new(rule.clone()))
        };
        let file = saved(&mut new(), random.u64(..last) >> random.u32(..5));
        let (mut unbroken, mut broken) = (new(), resumed(&new(), &file).unwrap());
        assert_eq!(broken.survey(last, &budget), unbroken.survey(last, &budget));
        assert!((0..=last).all(|heap| broken.get(heap) == unbroken.get(heap)), "{rule:?}");
    }
}

#[test]
fn every_change_to_a_file_is_noticed() {
    let mut officers = Sequence::new(Rule::octal("0.6").unwrap());
    let file = saved(&mut officers, 100);
    for place in 0..file.len() {
        assert!(resumed(&officers, &file[..place]).is_err());
        for bit in 0..8 {
            let mut changed = file.clone();
            changed[place] ^= 1 << bit;
            assert!(resumed(&officers, &changed).is_err());
        }
    }
    assert!(matches!(resumed(&officers, &[&file[..], &[0]].concat()), Err(Unreadable::Damaged)));
}

#[test]
fn another_game_or_ending_is_refused() {
    let rule = Rule::subtraction(&[2, 5]);
    let file = saved(&mut Sequence::new(rule.clone()), 100);
    let others = [Rule::subtraction(&[2, 6]), Rule::all_but(&[2, 5]), Rule::grundy()];
    for other in others.map(Sequence::new).into_iter().chain(Sequence::misere(rule)) {
        assert!(matches!(resumed(&other, &file), Err(Unreadable::OtherGame)));
    }
}

#[test]
fn a_file_that_does_not_fit_is_a_limit() {
    let mut grundy = Sequence::new(Rule::grundy());
    let file = saved(&mut grundy, 5000);
    let small = Budget::new(&Limits::new().max_memory(1000));
    let refusal = grundy.resumed(&file[..], file.len() as u64, &small);
    assert!(matches!(refusal, Err(Unreadable::Limit(_))));
}
