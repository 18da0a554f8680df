//! The arena against the definitions, and against the laws that values obey.

mod birthdays;
mod definitions;
mod heat;
mod naive;
mod text;

use fastrand::Rng;
use outplay_base::Budget;
use outplay_values::{Arena, ByPlayer, Id};

/// Literals that random games are made from.
const MIXED: &str = "0 0 * *2 *3 *5 ^ v ^* v* ^2 v2*3 1 -1 2 -3 1/2 -1/2 3/4 -5/8 1* -1^ 1/2v*2";
const ALL_SMALL: &str = "0 0 0 * * *2 *3 ^ v ^* v* ^2 v2* ^3 v3*2";

/// Numbers that are too close for the keys of the stops to tell apart.
const FINE: &str = "0 * 1/65536 1/131072 3/131072 -1/65536 1/65536* 1/131072^ -3/262144";

fn arena() -> Arena {
    Arena::new(&Budget::default())
}

fn read(arena: &mut Arena, text: &str) -> Id {
    arena.parse(text).unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

fn random_options(
    arena: &mut Arena,
    random: &mut Rng,
    leaves: &str,
    depth: u32,
) -> ByPlayer<Vec<Id>> {
    ByPlayer::from_fn(|_| {
        let count = if leaves != ALL_SMALL && random.u32(..12) == 0 { 0 } else { random.u32(1..4) };
        (0..count).map(|_| random_game(arena, random, leaves, depth - 1)).collect()
    })
}

fn random_game(arena: &mut Arena, random: &mut Rng, leaves: &str, depth: u32) -> Id {
    if depth == 0 || random.u32(..5) == 0 {
        return read(arena, random.choice(leaves.split(' ').collect::<Vec<_>>()).unwrap());
    }
    let mut options = random_options(arena, random, leaves, depth);
    arena.game(&mut options).unwrap()
}
