//! Single steps, worked out by hand.

use super::*;
use crate::learn::{Divergence, Request, Schedule, Update};
use crate::smooth::{Scale, StrategySet};

fn request(algorithm: Algorithm, rate: f64) -> Request {
    Request { algorithm: Some(algorithm), rate: Some(rate), ..Request::default() }
}

fn pulled(algorithm: Algorithm, rate: f64, strength: f64, interval: u64) -> Request {
    let (strength, interval) = (Some(strength), Some(Interval::Every(interval)));
    Request { strength, interval, ..request(algorithm, rate) }
}

fn learner(request: Request, set: &StrategySet, start: &[f64]) -> Learner {
    let profiles = Profiles::new(vec![set.clone()]).unwrap();
    Learner::new(&request.settle(&Scale::stated(1.0, set)).unwrap(), &profiles, start).unwrap()
}

/// Checks the first action's probability after each step, from (½, ½) along the gradients (g, 0).
#[track_caller]
fn follows(request: Request, steps: &[(f64, f64)]) {
    let mut learner = learner(request, &StrategySet::Simplex(2), &[0.5, 0.5]);
    for &(g, expected) in steps {
        learner.step(&[g, 0.0]).unwrap();
        let &[p, q] = learner.strategy() else { panic!("there are two actions") };
        assert!((p - expected).abs() + (p + q - 1.0).abs() < 1e-14, "{p} for {expected}");
    }
}

#[test]
fn mirror_descent_in_each_geometry() {
    // Odds double; half of the push survives projection; 1/(1 − p) − 1/p is the sum of the pushes.
    follows(request(Algorithm::Mwu, 2f64.ln()), &[(1.0, 2.0 / 3.0), (1.0, 0.8)]);
    follows(request(Algorithm::Md, 0.2), &[(1.0, 0.6), (-2.0, 0.4)]);
    let regularizer = Some(Regularizer::LogBarrier);
    follows(
        Request { regularizer, ..request(Algorithm::Md, 0.5) },
        &[(3.0, 2.0 / 3.0), (4.5, 0.8)],
    );
}

#[test]
fn only_ftrl_remembers_how_far_past_the_boundary_it_went() {
    let md = request(Algorithm::Md, 1.0);
    follows(md, &[(2.0, 1.0), (-0.5, 0.75)]);
    follows(Request { update: Some(Update::Ftrl), ..md }, &[(2.0, 1.0), (-0.5, 1.0), (-1.0, 0.75)]);
}

#[test]
fn optimists_play_one_step_past_the_hidden_point() {
    // Hidden: 0.6, 0.55. Hidden odds: 2, 1.
    follows(request(Algorithm::Ogd, 0.2), &[(1.0, 0.7), (-0.5, 0.5)]);
    follows(request(Algorithm::Omwu, 2f64.ln()), &[(1.0, 0.8), (-1.0, 1.0 / 3.0)]);
    // Hidden: 0.6, then 0.6 + 0.1 − 0.1/2. Played: 0.6 + 0.1 − 0.1/2, then 0.65 + 0.1 − 0.15/3.
    follows(request(Algorithm::Aog, 0.2), &[(1.0, 0.65), (1.0, 0.7)]);
}

#[test]
fn the_slingshot_moves_to_the_strategy_that_ends_an_interval() {
    // p += 0.1 g − 0.2 (p − s), with s = 0.5 for two steps and then 0.68.
    let steps = [(1.0, 0.6), (1.0, 0.68), (1.0, 0.78), (0.0, 0.76), (0.0, 0.76)];
    follows(pulled(Algorithm::Apmd, 0.2, 1.0, 2), &steps);
    let fixed = Request { interval: Some(Interval::Never), ..pulled(Algorithm::Apmd, 0.2, 1.0, 2) };
    follows(fixed, &[(1.0, 0.6), (1.0, 0.68), (1.0, 0.744)]);
    // GABP's second slingshot is (2 · 0.68 + 0.5) / 3 = 0.62.
    follows(pulled(Algorithm::Gabp, 0.2, 1.0, 2), &[(1.0, 0.6), (1.0, 0.68), (1.0, 0.768)]);
    // The log odds become (1 − η μ) times themselves, plus η g.
    let kl = Request { divergence: Some(Divergence::Kl), ..pulled(Algorithm::Apmd, 0.5, 1.0, 9) };
    follows(kl, &[(2.0 * 16f64.ln(), 16.0 / 17.0), (0.0, 0.8), (0.0, 2.0 / 3.0)]);
}

#[test]
fn a_box_clamps_each_coordinate() {
    let set = StrategySet::Box(vec![0.0..=1.0, -4.0..=4.0]);
    let mut learner = learner(pulled(Algorithm::Apmd, 0.5, 1.0, 9), &set, &[0.5, 0.0]);
    learner.step(&[4.0, -4.0]).unwrap();
    assert_eq!(learner.strategy(), [1.0, -2.0]);
    learner.step(&[0.0, 0.0]).unwrap();
    assert_eq!(learner.strategy(), [0.75, -1.0]);
}

#[test]
fn under_decay_only_a_default_interval_grows() {
    let moves = |interval: Option<Interval>| {
        let (schedule, noise) = (Some(Schedule::Decaying), Some(1.0));
        let request = Request { interval, schedule, noise, ..request(Algorithm::Apmd, 0.5) };
        let mut learner = learner(request, &StrategySet::Box(vec![0.0..=1.0]), &[0.0]);
        let step = |_: &u64| {
            learner.step(&[1e-3]).unwrap();
            learner.slingshot() == Some(learner.strategy())
        };
        (1..=400).filter(step).collect::<Vec<_>>()
    };
    assert_eq!(moves(Some(Interval::Every(100))), [100, 200, 300, 400]);
    let growing = moves(None);
    assert!(growing.len() > 2 && growing.windows(3).all(|t| t[2] - t[1] >= t[1] - t[0]));
    assert!(growing[2] - growing[1] > growing[0]);
}

#[test]
fn a_probability_too_small_to_hold_comes_back() {
    follows(request(Algorithm::Mwu, 1.0), &[(-5000.0, 0.0), (5000.0, 0.5)]);
}

#[test]
fn a_wild_gradient_is_refused_and_changes_nothing() {
    for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.has_rate()) {
        let mut learner = learner(request(algorithm, 0.1), &StrategySet::Simplex(2), &[0.3, 0.7]);
        let mut twin = learner.clone();
        for wild in [f64::NAN, f64::INFINITY, -1e300] {
            assert_eq!(learner.step(&[wild, 0.0]), Err(Diverged));
        }
        assert_eq!(learner.step(&[1.0, 0.0]), twin.step(&[1.0, 0.0]));
        assert_eq!(learner.strategy(), twin.strategy());
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (&divergence, actions) in Divergence::ALL.iter().zip([1, 37].into_iter().cycle()) {
        for actions in [actions, 3, 50] {
            let set = StrategySet::Simplex(actions);
            let request = Request { divergence: Some(divergence), ..Request::default() };
            let mut best = learner(request, &set, &set.centre());
            let mut portable = Learner { arch: Arch::Scalar, ..best.clone() };
            for _ in 0..50 {
                let gradient = set.sample(&mut rng);
                assert_eq!((best.step(&gradient), portable.step(&gradient)), (Ok(()), Ok(())));
            }
            assert_eq!(best.strategy(), portable.strategy(), "{divergence}");
        }
    }
}
