use super::*;
use crate::{Cancel, MILLION};

fn endless(budget: &Budget) -> Result<(), Error> {
    let mut meter = budget.meter("moves", 100);
    (0..).try_for_each(|_: u64| meter.tick(1000))
}

/// A table of 1,000 cells, each of which takes `cost`.
fn table(budget: &Budget, cost: Steps) -> Result<(), Error> {
    let mut task = budget.task("cells", 1000).steady();
    (1..=1000).try_for_each(|done| task.advance(done, cost))
}

#[test]
fn memory_is_shared_and_given_back() {
    let budget = Budget::new(&Limits::new().max_memory(1000));
    let first = budget.reserve("a table", 600).unwrap();
    let refusal = budget.clone().reserve("another", 600).unwrap_err();
    assert_eq!(refusal.message(), "another would need 1.2 kB of memory, and the limit is 1.0 kB");
    drop(first);
    assert!(budget.reserve("another", 1000).is_ok());
}

#[test]
fn the_machine_bounds_any_stated_limit() {
    for limits in [Limits::new(), Limits::new().max_memory(u64::MAX)] {
        assert!(Budget::new(&limits).reserve("a table", 1 << 60).is_err());
    }
}

#[test]
fn endless_work_stops_at_a_count() {
    let budget = Budget::default();
    let error = endless(&budget).unwrap_err();
    assert!(error.message().ends_with("moves, with no end in sight"), "{error}");
    assert!((PATIENCE..PATIENCE + 2 * MILLION).contains(&budget.spent()));
}

#[test]
fn an_attempt_ends_and_the_run_goes_on() {
    let (budget, allowance) = (Budget::default(), Allowance::of(100 * BILLION));
    assert!(budget.attempt(allowance, || endless(&budget.clone())).unwrap().done().is_none());
    assert!(budget.spent() > allowance.total && budget.check().is_ok());
}

#[test]
fn no_attempt_outlasts_a_cap() {
    let budget = Budget::default();
    let inner = || budget.attempt(Allowance::UNLIMITED, || endless(&budget));
    assert!(budget.capped(BILLION, inner).unwrap().done().is_none());
    assert!(budget.spent() < 2 * BILLION);
}

#[test]
fn work_that_is_on_course_goes_on_and_other_work_stops_early() {
    let (budget, allowance) =
        (Budget::default(), Allowance { open_ended: BILLION, ..Allowance::of(HORIZON) });
    assert!(budget.attempt(allowance, || table(&budget, BILLION)).unwrap().done().is_some());
    let before = budget.spent();
    let reason = budget.attempt(allowance, || table(&budget, 10 * BILLION)).unwrap().into_result();
    assert!(matches!(reason.unwrap_err().cause(), Cause::Exhausted(Outlook::AtLeast(_))));
    assert_eq!(budget.spent() - before, 10 * BILLION);
}

#[test]
fn a_limit_that_was_met_ends_the_run_although_the_work_went_on() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, cause) in [
        (Limits::new().cancel_with(&cancel), Cause::Cancelled),
        (Limits::new().timeout(Duration::ZERO), Cause::Timeout),
        (Limits::new().max_memory(10), Cause::Memory),
    ] {
        let budget = Budget::new(&limits);
        let careless = || Ok(budget.check().and(budget.reserve("a table", 20)).is_ok());
        assert_eq!(budget.attempt(Allowance::UNLIMITED, careless).unwrap_err().cause(), cause);
    }
}

#[test]
fn more_time_is_advised_only_where_it_helps() {
    let help = |cost: Steps| {
        let seconds = Arc::new(AtomicU64::new(0));
        let clock = move || Duration::from_secs(seconds.fetch_add(1, Relaxed));
        let budget = Budget::new(&Limits::new().timeout(Duration::from_secs(3)).clock(clock));
        let mut task = budget.task("cells", 1 << 30);
        let error = (1..).try_for_each(|done| task.advance(done << 20, cost)).unwrap_err();
        assert!(error.message().starts_with("the time limit of 3s was reached after"), "{error}");
        error.help().unwrap().contains("timeout")
    };
    assert!(help(BILLION) && !help(1000 * BILLION));
}
