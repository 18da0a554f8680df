use outplay_base::Budget;
use outplay_heaps::{Period, Rule, Sequence, conjecture_period};

fn shape(period: &Period) -> (u64, u64, u64, bool) {
    (period.preperiod, period.period, period.saltus, period.is_proved())
}

fn survey(rule: Rule, to: u64) -> Option<(u64, u64, u64, bool)> {
    Sequence::new(rule).survey(to, &Budget::default()).unwrap().period.as_ref().map(shape)
}

#[test]
fn known_octal_periods_are_proved() {
    for line in include_str!("data/octal-periods.tsv").lines().skip(1) {
        let (code, numbers) = line.split_once('\t').unwrap();
        let numbers: Vec<u64> = numbers.split('\t').map(|n| n.parse().unwrap()).collect();
        let [preperiod, period, largest] = numbers[..] else { panic!("{line}") };
        if preperiod < 1_000_000 {
            let mut sequence = Sequence::new(Rule::octal(code).unwrap());
            let found = sequence.survey(3_000_000, &Budget::default()).unwrap();
            assert_eq!(shape(&found.period.unwrap()), (preperiod, period, 0, true), "{code}");
            assert_eq!(found.largest, largest, "{code}");
        }
    }
}

#[test]
fn a_proof_needs_the_whole_range_of_the_theorem() {
    let kayles = || Rule::octal("0.77").unwrap();
    assert_eq!(survey(kayles(), 166), None);
    assert_eq!(survey(kayles(), 167), Some((71, 12, 0, true)));
    for (code, to) in ["0.4", "0.04", "0.004"].into_iter().zip(2..) {
        assert_eq!(survey(Rule::octal(code).unwrap(), to), None, "{code} only begins with zeros");
    }
    assert_eq!(survey(Rule::subtraction(&[1, 4, 27, 256, 3125]), 3000), None);
}

#[test]
fn a_saltus_is_proved_for_all_but_games_and_conjectured_for_hexadecimal_ones() {
    assert_eq!(survey(Rule::all_but(&[]), 100), Some((0, 1, 1, true)));
    assert_eq!(survey(Rule::all_but(&[3]), 100), Some((0, 6, 3, true)));
    assert_eq!(survey(Rule::hexadecimal("0.3F").unwrap(), 500), Some((0, 6, 3, false)));
    assert_eq!(survey(Rule::hexadecimal("0.28").unwrap(), 1000), Some((1, 53, 16, false)));
}

#[test]
fn a_survey_stops_at_the_last_heap_or_at_a_proof() {
    for (to, computed) in [(Some(0), 0), (Some(200), 200), (Some(u64::MAX), 1024), (None, 1024)] {
        let mut kayles = Sequence::new(Rule::octal("0.77").unwrap());
        assert_eq!(
            kayles.survey_with(to, &Budget::default(), |_| Ok(())).unwrap().computed,
            computed
        );
    }
}

#[test]
fn a_conjecture_needs_repeats() {
    let found = |values: &[u64]| conjecture_period(values).as_ref().map(shape);
    let values: Vec<u64> = [9, 9].into_iter().chain((0..60).map(|n| n % 7 + n / 7 * 2)).collect();
    assert_eq!(found(&values), Some((2, 7, 2, false)));
    assert_eq!(found(&values[..25]), None);
    assert_eq!(found(&(0..99).rev().collect::<Vec<_>>()), None);
    assert_eq!(found(&(0..99).map(|n: u64| n.isqrt()).collect::<Vec<_>>()), None);
    assert_eq!(found(&[]), None);
}
