//! From what a user typed or saved to a game in strategic form.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use outplay_base::{Budget, Limits};
use outplay_equilibria::game::Named;
use outplay_equilibria::read;

use crate::{Error, StrategicGame};

/// Bytes of text that are read between two looks at the limits.
const PIECE: u64 = 1 << 24;

/// Turns what a user typed or saved into a [`StrategicGame`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GameLoader {
    seed: u64,
    limits: Limits,
}

impl GameLoader {
    /// A loader with seed 0 and the default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws random games from `seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Refuses a game that does not fit within `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The game that a command's GAME argument means: a name, a matrix typed inline, or a file.
    pub fn load(&self, argument: &str) -> Result<StrategicGame, Error> {
        let path = Path::new(argument);
        if path.is_dir() || !path.exists() && !looks_like_path(argument) {
            return self.parse(argument).or_else(|error| match path.is_dir() {
                true => self.file(path),
                false => Err(error),
            });
        }
        if Named::parse(argument).is_ok() { self.parse(argument) } else { self.file(path) }
    }

    /// A matrix typed inline, or a named game. It never reads a file.
    pub fn parse(&self, text: &str) -> Result<StrategicGame, Error> {
        let typed = |error: Error| error.within(None, text);
        if !text.trim_start().starts_with(char::is_alphabetic) || text.contains(';') {
            return read::inline(text).map(StrategicGame::of).map_err(typed);
        }
        let named = Named::parse(text).map_err(typed)?;
        let game = named.build(self.seed, &Budget::new(&self.limits)).map_err(typed)?;
        Ok(StrategicGame { game, named: Some(named) })
    }

    /// The game in a CSV, TSV, `.npy`, `.nfg` or JSON file. Its contents tell which it is.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<StrategicGame, Error> {
        let name = path.as_ref().display().to_string();
        self.read(File::open(path).map_err(|error| unreadable(&name, &error))?, &name)
    }

    /// The game that `source` holds in any format of [`file`](Self::file). Errors call it `name`.
    pub fn read(&self, mut source: impl Read, name: &str) -> Result<StrategicGame, Error> {
        let budget = Budget::new(&self.limits);
        let mut bytes = Vec::new();
        let mut read_more = |bytes: &mut Vec<u8>, count: u64| {
            source.by_ref().take(count).read_to_end(bytes).map_err(|e| unreadable(name, &e))
        };
        read_more(&mut bytes, read::NPY_MAGIC.len() as u64)?;
        if bytes == read::NPY_MAGIC {
            return read::npy(source, &budget).map(StrategicGame::of).map_err(|e| named(e, name));
        }
        let mut claim = budget.claim("the file");
        while read_more(&mut bytes, PIECE)? > 0 {
            budget.check().and_then(|()| claim.resize(2 * bytes.len() as u64))?;
        }
        drop(claim);
        let text = read::decode(bytes).map_err(|error| named(error, name))?;
        read::text_file(&text, &budget).map(StrategicGame::of).map_err(|error| match error.span() {
            Some(_) => error.within(Some(name), &text),
            None => named(error, name),
        })
    }
}

/// Whether `argument`, which names no file, was meant to.
fn looks_like_path(argument: &str) -> bool {
    let extension = Path::new(argument).extension().and_then(|extension| extension.to_str());
    let is_word = |text: &str| text.len() > 1 && text.chars().all(char::is_alphabetic);
    let has_folder = argument.contains(['/', '\\']) && argument.split(['/', '\\']).any(is_word);
    !argument.contains([';', '[', '{']) && (extension.is_some_and(is_word) || has_folder)
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::input(format!("cannot read {name}: {error}"))
}

/// An error that has no place in the file `name`, saying which file it is about.
fn named(error: Error, name: &str) -> Error {
    if error.is_mistake() { error.reworded(|message| format!("{name}: {message}")) } else { error }
}
