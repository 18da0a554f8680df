use std::time::Duration;

use outplay_budget::{Budget, Limits, Stop};
use outplay_heaps::{Rule, Sequence};

const HUGE: u64 = 10u64.pow(18);

#[test]
fn what_cannot_fit_is_refused_before_the_work() {
    let budget = Budget::default();
    let mut grundy = Sequence::new(Rule::grundy());
    assert!(grundy.grundy(HUGE, &budget).is_err());
    assert!(grundy.survey(Some(HUGE), &budget).is_err());
    assert!(grundy.extend_to(u64::MAX, &budget).is_err());
    assert!(grundy.so_far().computed < 5000);
}

#[test]
fn a_stopped_run_keeps_what_it_learnt() {
    let mut officers = Sequence::new(Rule::octal("0.6").unwrap());
    let brief = Budget::new(&Limits::new().timeout(Duration::from_millis(200)));
    assert!(matches!(officers.grundy(HUGE, &brief), Err(Stop::Timeout(_))));
    assert_eq!(officers.so_far().period, None);
    assert_eq!(officers.grundy(10_344, &Budget::default()).unwrap().value, 256);
}

#[test]
fn a_conjecture_answers_only_for_heaps_out_of_reach() {
    let budget = Budget::default();
    let mut sequence = Sequence::new(Rule::hexadecimal("0.3F").unwrap());
    let far = sequence.grundy(6 * HUGE, &budget).unwrap();
    assert_eq!((far.value, far.proved), (3 * HUGE, false));
    let near = sequence.grundy(10_200, &budget).unwrap();
    assert_eq!((near.value, near.proved), (5100, true));
}
