use std::time::Duration;

use outplay_base::{Budget, Cause, Limits};
use outplay_heaps::{Rule, Sequence};

const HUGE: u64 = 10u64.pow(18);

#[test]
fn what_cannot_fit_is_refused_before_the_work() {
    let budget = Budget::default();
    let mut grundy = Sequence::new(Rule::grundy());
    assert!(grundy.grundy(HUGE, &budget).is_err());
    assert!(grundy.survey(HUGE, &budget).is_err());
    assert!(grundy.extend_to(u64::MAX, &budget).is_err());
    assert!(grundy.so_far().computed < 5000);
}

#[test]
fn a_stopped_run_keeps_what_it_learnt() {
    let mut officers = Sequence::new(Rule::octal("0.6").unwrap());
    let brief = Budget::new(&Limits::new().timeout(Duration::from_millis(200)));
    assert_eq!(officers.grundy(HUGE, &brief).unwrap_err().cause(), Cause::Timeout);
    assert_eq!(officers.so_far().period, None);
    assert_eq!(officers.grundy(10_344, &Budget::default()).unwrap(), 256);
}

#[test]
fn a_conjecture_is_given_only_when_it_is_asked_for() {
    let budget = Budget::default();
    let mut sequence = Sequence::new(Rule::hexadecimal("0.3F").unwrap());
    assert!(sequence.grundy(6 * HUGE, &budget).is_err());
    assert_eq!(sequence.conjecture(6 * HUGE, &budget), Ok(Some(3 * HUGE)));
    assert_eq!(sequence.grundy(10_200, &budget), Ok(5100));
}

#[test]
fn the_count_of_steps_is_the_same_on_one_thread_and_on_several() {
    let [one, several] = [1, 4].map(|threads| {
        let budget = Budget::new(&Limits::new().threads(threads));
        let mut officers = Sequence::new(Rule::octal("0.6").unwrap());
        let attempt = budget.capped(400_000_000, || officers.grundy(HUGE, &budget));
        (attempt.unwrap().into_result(), officers.count(), budget.spent())
    });
    assert!(one == several && one.1 > 200_000, "{one:?} and {several:?}");
}
