//! Canonical forms, order, sums and stems against the naive version.

use fastrand::Rng;
use outplay_values::{Id, Player};

use crate::naive::Forms;
use crate::{ALL_SMALL, FINE, MIXED, arena, random_game, random_options, read};

#[test]
fn a_canonical_form_equals_its_game_and_cannot_be_simplified() {
    let (arena, random, naive) = (&mut arena(), &mut Rng::with_seed(1), &mut Forms::default());
    for leaves in [MIXED, ALL_SMALL, FINE, "0 * *2 *3 *4 *6 *9"].repeat(1000) {
        let depth = random.u32(1..4);
        let mut options = random_options(arena, random, leaves, depth);
        let typed =
            options.clone().map(|side| side.iter().map(|&g| naive.of(&arena.export(g))).collect());
        let typed = naive.make(typed);
        let g = arena.game(&mut options).unwrap();
        let value = arena.export(g);
        let form = naive.of(&value);
        assert!(naive.equal(form, typed) && naive.is_simplest(form), "{value}");
        if leaves != FINE {
            assert_eq!(value.birthday(), (naive.height(form) as i128).into(), "{value}");
        }
    }
}

#[test]
fn order_sums_and_negatives_follow_their_definitions() {
    let (arena, random, naive) = (&mut arena(), &mut Rng::with_seed(2), &mut Forms::default());
    for leaves in [MIXED, ALL_SMALL, FINE].repeat(300) {
        let [g, h] = [(); 2].map(|()| random_game(arena, random, leaves, 2));
        let sum = arena.add(g, h).unwrap();
        let values = [g, h, sum, arena.negative(g)].map(|id| arena.export(id));
        let [a, b, a_plus_b, minus_a] = values.each_ref().map(|value| naive.of(value));
        assert_eq!(arena.le(g, h).unwrap(), naive.le(a, b), "{values:?}");
        assert_eq!(g == h, naive.equal(a, b), "{values:?}");
        let (plain_sum, plain_negative) = (naive.add(a, b), naive.negative(a));
        assert!(naive.equal(a_plus_b, plain_sum) && naive.is_simplest(a_plus_b), "{values:?}");
        assert!(naive.equal(minus_a, plain_negative), "{values:?}");
    }
}

#[test]
fn values_are_an_ordered_group() {
    let (arena, random) = (&mut arena(), &mut Rng::with_seed(3));
    for leaves in [MIXED, ALL_SMALL, "0 70000 70001 -70000 70000* 140001/2"].repeat(300) {
        let [g, h, k] = [(); 3].map(|()| random_game(arena, random, leaves, 2));
        let [gh, hk] = [(g, h), (h, k)].map(|(a, b)| arena.add(a, b).unwrap());
        assert_eq!(arena.add(gh, k), arena.add(g, hk));
        assert_eq!(arena.subtract(gh, h), Ok(g));
        assert_eq!(arena.compare(gh, hk), arena.compare(g, k));
        let gg = arena.add(g, g).unwrap();
        assert_eq!(arena.multiple(3, g), arena.add(gg, g));
    }
}

#[test]
fn the_shortcuts_for_large_literals_agree_with_playing_them_out() {
    let (arena, random, naive) = (&mut arena(), &mut Rng::with_seed(4), &mut Forms::default());
    for literal in ["*8", "*13", "1*9", "^8", "v9*", "^8*2"].repeat(60) {
        let (g, h) = (random_game(arena, random, MIXED, 2), read(arena, literal));
        let sum = arena.add(g, h).unwrap();
        let values = [g, h, sum].map(|id| arena.export(id));
        let [a, b, a_plus_b] = values.each_ref().map(|value| naive.of(value));
        let plain_sum = naive.add(a, b);
        assert!(naive.equal(a_plus_b, plain_sum), "{values:?}");
        assert_eq!([arena.le(g, h), arena.le(h, g)], [Ok(naive.le(a, b)), Ok(naive.le(b, a))]);
    }
}

#[test]
fn huge_literals_cost_nothing_beside_hot_games() {
    let arena = &mut arena();
    let huge = "1000000000000000000";
    for infinitesimal in [format!("*{huge}"), format!("^{huge}*5")] {
        let sum = read(arena, &format!("{{3|{{2|-1}}}} + {infinitesimal}"));
        let expected = "{3E|{2E|-1E}}".replace('E', &infinitesimal);
        assert_eq!(arena.export(sum).to_string(), expected);
    }
    let [tiny, star] = ["Tiny(1)", &format!("*{huge}")].map(|text| read(arena, text));
    assert_eq!(arena.compare(tiny, star), Ok(None));
    assert!(arena.add(tiny, star).is_err());
    assert!(arena.parse("^9223372036854775807 + ^").is_err());
}

#[test]
fn stems_follow_their_definition() {
    let (arena, random, naive) = (&mut arena(), &mut Rng::with_seed(5), &mut Forms::default());
    for owner in [None, Some(Player::Left), Some(Player::Right)].repeat(100) {
        let g = random_game(arena, random, MIXED, 2);
        let stem = arena.stem(owner, g).unwrap();
        let [top, whole] = [g, stem].map(|id| naive.of(&arena.export(id)));
        let plain = naive.stem(owner, top);
        assert!(naive.equal(whole, plain), "{owner:?} under {}", arena.export(g));
    }
}

#[test]
fn very_deep_values_need_no_deep_stack() {
    let arena = &mut arena();
    let depth = 50_000;
    let text = format!("{}-1{}", "{0|".repeat(depth), "}".repeat(depth));
    let g = read(arena, &text);
    let shifted = read(arena, &format!("{text} + 1/2"));
    assert_eq!([arena.le(g, shifted), arena.le(Id::ZERO, g)], [Ok(true), Ok(true)]);
    let value = arena.export(g);
    assert_eq!(value.to_string(), text);
    assert!(value.thermograph().mean().is_zero());
}
