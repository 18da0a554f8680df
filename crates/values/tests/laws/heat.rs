//! Thermographs, cooling and atomic weights against what defines them.

use fastrand::Rng;
use outplay_values::{Arena, Dyadic, Id, Player, Value};

use crate::{ALL_SMALL, MIXED, arena, random_game, read};

/// Where play stops when `player` starts, by playing until a number is left.
fn stop(g: &Value, player: Player) -> Dyadic {
    match g.as_literal() {
        Some(nus) => nus.number.clone(),
        None => {
            let scores = g.options(player).map(|option| stop(&option, !player).for_player(player));
            scores.max().unwrap().for_player(player)
        }
    }
}

fn eighths(count: i128) -> Dyadic {
    Dyadic::from(count).halved().halved().halved()
}

#[test]
fn the_walls_are_the_stops_of_the_cooled_game() {
    let (arena, random) = (&mut arena(), &mut Rng::with_seed(6));
    for _ in 0..500 {
        let g = random_game(arena, random, "0 * 1 -1 3 -4 5 -1/2 7/4 2^ -2* -6", 3);
        let value = arena.export(g);
        let thermograph = value.thermograph();
        for t in [0, 1, 2, 4, 7, 8, 12, 16, 25, 80].map(eighths) {
            let cooled = arena.cool(&value, &t).unwrap();
            let cooled = arena.export(cooled);
            for player in Player::BOTH {
                assert_eq!(
                    thermograph.stop_at(player, &t),
                    stop(&cooled, player),
                    "{value} at {t}"
                );
            }
            let is_number = cooled.as_literal().is_some_and(|nus| nus.is_number());
            assert_eq!(is_number, t > *thermograph.temperature(), "{value} at {t}");
        }
    }
}

#[test]
fn cooling_and_means_add() {
    let (arena, random) = (&mut arena(), &mut Rng::with_seed(7));
    for _ in 0..500 {
        let [g, h] = [(); 2].map(|()| random_game(arena, random, MIXED, 2));
        let values = [g, h, arena.add(g, h).unwrap()].map(|id| arena.export(id));
        let t = eighths(random.i128(0..20));
        let [a, b, sum] = values.each_ref().map(|value| arena.cool(value, &t).unwrap());
        assert_eq!(arena.add(a, b), Ok(sum), "{values:?} at {t}");
        let [a, b, sum] = values.each_ref().map(|value| value.thermograph().mean().clone());
        assert_eq!(&a + &b, sum, "{values:?}");
    }
}

fn weight(arena: &mut Arena, g: Id) -> Option<Id> {
    arena.atomic_weight(&arena.export(g)).unwrap()
}

#[test]
fn atomic_weights_add_and_count_ups_beside_a_remote_star() {
    let (arena, random) = (&mut arena(), &mut Rng::with_seed(8));
    for _ in 0..500 {
        let [g, h] = [(); 2].map(|()| random_game(arena, random, ALL_SMALL, 2));
        let [a, b, sum] = [g, h, arena.add(g, h).unwrap()].map(|id| weight(arena, id).unwrap());
        assert_eq!(arena.add(a, b), Ok(sum), "{} + {}", arena.export(g), arena.export(h));
        let integer = arena.as_literal(a).filter(|nus| nus.is_number());
        if let Some((ups, 0)) = integer.and_then(|nus| nus.number.to_fraction()) {
            let bound = |ups: i128| format!("{}{}*64", if ups < 0 { 'v' } else { '^' }, ups.abs());
            let [below, above] = [ups - 1, ups + 1].map(|ups| read(arena, &bound(ups)));
            assert_eq!([arena.le(below, g), arena.le(g, above)], [Ok(true), Ok(true)]);
        }
    }
    let tiny = read(arena, "Tiny(1)");
    assert_eq!(weight(arena, tiny), None);
}
