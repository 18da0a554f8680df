//! The partizan games against plain versions of their rules, with no regions, symmetry or theorem.

mod boards;
mod graphs;
mod outcomes;
mod sums;

use std::collections::{BTreeSet, HashMap};

use outplay_base::Budget;
use outplay_games::{Arg, find};
use outplay_search::{Options, Part, Player, Term, Work};
use outplay_values::{Arena, ByPlayer, Id, Value};

fn text(text: &str) -> Arg {
    Arg::Text(text.into())
}

fn part(name: &str, parameters: &[Arg], arguments: &[Arg]) -> Part {
    let family = find(name).unwrap().make(parameters, &Budget::default()).unwrap();
    family.term(arguments, &Budget::default()).unwrap().unwrap().parts()[0].clone()
}

fn value(part: &Part) -> Value {
    part.value(&Budget::default()).unwrap()
}

fn options(part: &Part, player: Player) -> Vec<Vec<Part>> {
    let mut found = Vec::new();
    let generate = |out: &mut Options<'_, Part>| part.options(player, out);
    Options::each(&Work::new(&Budget::default()), generate, |to, _| {
        found.push(to.to_vec());
        Ok(())
    })
    .unwrap();
    found
}

/// The rules of a game whose positions are strings.
type Rules<'a> = &'a dyn Fn(&str, Player) -> Vec<String>;

/// Checks that `part`, written `position`, has the moves and the value that `rules` give it.
fn check(part: &Part, position: &str, rules: Rules<'_>) {
    let last_string = |to: &Vec<Part>| {
        Term::from(to[0].clone()).to_string().rsplit('"').nth(1).unwrap().to_owned()
    };
    for player in Player::BOTH {
        let offered = BTreeSet::from_iter(options(part, player).iter().map(last_string));
        assert_eq!(offered, BTreeSet::from_iter(rules(position, player)), "{position}");
    }
    let mut arena = Arena::new(&Budget::default());
    let plain = plain_value(position, rules, &mut arena, &mut HashMap::new());
    assert_eq!(value(part), arena.export(plain), "{} {position}", part.name());
}

fn plain_value(
    at: &str,
    rules: Rules<'_>,
    arena: &mut Arena,
    known: &mut HashMap<String, Id>,
) -> Id {
    if let Some(&id) = known.get(at) {
        return id;
    }
    let mut options = ByPlayer::from_fn(|player| {
        rules(at, player).iter().map(|to| plain_value(to, rules, arena, known)).collect()
    });
    let id = arena.game(&mut options).unwrap();
    known.insert(at.to_owned(), id);
    id
}
