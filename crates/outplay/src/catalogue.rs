//! The built-in games, as users see them.

use outplay_games::{CATALOGUE, Entry, find, nearest};
use serde::Serialize;

use crate::Error;

/// A game that the notation knows by name.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct BuiltinGame {
    /// Its name.
    pub name: &'static str,
    /// How it is written.
    pub notation: &'static str,
    /// Its rules.
    pub rules: &'static str,
    /// A position to try.
    pub example: &'static str,
}

fn described(entry: &Entry) -> BuiltinGame {
    BuiltinGame {
        name: entry.name,
        notation: entry.notation,
        rules: entry.rules,
        example: entry.example,
    }
}

/// All built-in games.
pub fn games() -> impl Iterator<Item = BuiltinGame> {
    CATALOGUE.iter().map(described)
}

/// The built-in game of this name.
pub fn game(name: &str) -> Result<BuiltinGame, Error> {
    find(name).map(described).ok_or_else(|| {
        let near = nearest(name, games().map(|game| game.name));
        let help = near.map_or_else(
            || "`outplay games` lists them".into(),
            |near| format!("did you mean `{near}`?"),
        );
        Error::input(format!("there is no built-in game called `{name}`")).with_help(help)
    })
}
