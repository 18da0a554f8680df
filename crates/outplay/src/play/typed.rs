//! From a position that a person typed to the move that leads there.
//!
//! That position was read apart from the game being played, so parts are compared as they are
//! written. Their order does not matter, and those in which play is over may be left out.

use std::collections::HashMap;

use outplay_base::Budget;
use outplay_search::{
    Error, Flow, Interrupt, Move, Options, Part, Picture, Place, Player, Sum, Term, Text, Work,
    finished,
};

use super::moves::{is_over, made};
use crate::answer::clipped;

/// The most moves among which one is looked for.
const MOST_MOVES: u64 = 1_000_000;

fn written(part: &Part) -> String {
    Term::from(part.clone()).to_string()
}

fn shown(parts: &[&Part]) -> String {
    let sum = Sum(parts.iter().take(10).map(|&part| part.clone().into()).collect());
    clipped(&sum.to_string(), 100)
}

/// Whether `part` is an empty heap, or the game `0`.
fn is_nothing(part: &Part) -> bool {
    part.picture() == Picture::Heaps(vec![0]) || written(part) == "0"
}

/// The parts that only `old` has, and those that only `new` has.
fn difference<'a>(old: &'a Sum, new: &'a Sum) -> (Vec<(Place, &'a Part)>, Vec<&'a Part>) {
    let named = |sum: &'a Sum| sum.parts().map(|(place, part)| (place, part, written(part)));
    let (mut old, mut new) = (Vec::from_iter(named(old)), Vec::from_iter(named(new)));
    // Of two equal heaps, the one that was typed in its old place is the one that stays.
    let stays = Vec::from_iter(old.iter().zip(&new).map(|(old, new)| old.2 == new.2));
    for parts in [&mut old, &mut new] {
        let mut stays = stays.iter();
        parts.retain(|_| stays.next() != Some(&true));
    }
    let mut spare = HashMap::<String, Vec<&Part>>::new();
    new.into_iter().for_each(|(_, part, text)| spare.entry(text).or_default().push(part));
    old.retain(|(.., text)| spare.get_mut(text).and_then(Vec::pop).is_none());
    let mut added = Vec::from_iter(spare.into_values().flatten().filter(|part| !is_nothing(part)));
    added.sort_by_cached_key(|part| written(part));
    (old.into_iter().map(|(place, part, _)| (place, part)).collect(), added)
}

/// The move of `player` from `from` to `to`, or an error that says why there is none.
pub(super) fn find(from: &Sum, player: Player, to: &Sum, budget: &Budget) -> Result<Move, Error> {
    let (work, (missing, added)) = (Work::new(budget), difference(from, to));
    let mut gone = Vec::new();
    for (place, part) in missing {
        gone.extend((!is_over(part, &work)?).then_some((place, part)));
    }
    let search = Search { player, work };
    search.work.allow(MOST_MOVES);
    let illegal = |why: String| Err(Error::input(why).with_help("`moves` lists the legal ones"));
    match gone[..] {
        [(place, part)] => match search.option(place, part, &added)? {
            Some(found) => Ok(found),
            None => {
                illegal(format!("you have no move from {} to {}", shown(&[part]), shown(&added)))
            }
        },
        [] => {
            // A move may give its part back, alone or beside others.
            for (place, part) in from.parts() {
                if let Some(found) = search.option(place, part, &[&added[..], &[part]].concat())? {
                    return Ok(found);
                }
            }
            illegal(match added[..] {
                [] => "that is the position as it stands, and you may not pass".into(),
                _ => format!("that adds {}, and moves in nothing", shown(&added)),
            })
        }
        [(_, first), (_, second), ..] => illegal(format!(
            "a move is made in one part, and that changes both {} and {}",
            shown(&[first]),
            shown(&[second])
        )),
    }
}

struct Search {
    player: Player,
    work: Work,
}

impl Search {
    /// The move in `part` that leaves the parts `wanted`.
    fn option(&self, place: Place, part: &Part, wanted: &[&Part]) -> Result<Option<Move>, Error> {
        let wanted = Vec::from_iter(wanted.iter().map(|&part| part.clone()));
        let texts = Vec::from_iter(wanted.iter().map(written));
        let mut found = None;
        let take = |to: &[Part], text: Text<'_>| -> Flow {
            if !self.is_written_as(to, &texts)? {
                return Ok(());
            }
            found = Some(made(place, to, 0, text));
            Err(Interrupt::Enough)
        };
        let near = |out: &mut Options<'_, Part>| part.options_near(self.player, &wanted, out);
        if !finished(Options::each(&self.work, near, take))? && found.is_none() {
            return Err(Error::out_of_reach(
                format!("{} has too many moves to find that one among them", shown(&[part])),
                "take a move by its number, or the best one with `auto`",
            ));
        }
        Ok(found)
    }

    /// Whether `parts` are written as `texts`, but for some in which play is over.
    fn is_written_as(&self, parts: &[Part], texts: &[String]) -> Result<bool, Error> {
        let (mut texts, mut others) = (Vec::from_iter(texts), Vec::new());
        for part in parts {
            let text = written(part);
            match texts.iter().position(|&wanted| *wanted == text) {
                Some(index) => drop(texts.swap_remove(index)),
                None => others.push(part),
            }
        }
        let work = || Work::new(self.work.budget());
        let is_over = |all: bool, part: &Part| Ok(all && is_over(part, &work())?);
        others.into_iter().try_fold(texts.is_empty(), is_over)
    }
}
