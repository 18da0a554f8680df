//! From what a user typed or saved to a game with payoffs.

use std::io::Read;
use std::path::Path;

use outplay_base::{Budget, Limits};
use outplay_equilibria::game::{Game, Named, Payoffs};
use outplay_equilibria::read;
use outplay_input::{Layout, Reader, open, read_text};

use crate::{Error, StrategicGame};

/// Turns what a user typed or saved into a [`StrategicGame`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GameLoader {
    seed: u64,
    limits: Limits,
    layout: Layout,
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

    /// Whether a first line of numbers holds the sizes or the columns' labels, and no payoffs.
    /// Unless this and the next three are said, a file that may be read either way is an error.
    pub fn header(mut self, is_header: bool) -> Self {
        self.layout.header = Some(is_header);
        self
    }

    /// Whether a first column of numbers holds the rows' labels, and no payoffs.
    pub fn index(mut self, is_index: bool) -> Self {
        self.layout.index = Some(is_index);
        self
    }

    /// Whether a last row or column that is the sum, least or greatest of the others is left out.
    pub fn totals(mut self, are_totals: bool) -> Self {
        self.layout.totals = Some(are_totals);
        self
    }

    /// Whether two blocks of rows, or cells such as `4,1`, are two players' payoffs.
    pub fn bimatrix(mut self, is_bimatrix: bool) -> Self {
        self.layout.bimatrix = Some(is_bimatrix);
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
        let budget = Budget::new(&self.limits);
        let is_code = text.trim().contains([';', '\n', '=', '{'])
            || text.contains("[[")
            || text.contains("c(");
        if is_code || !text.trim_start().starts_with(char::is_alphabetic) {
            let mut reader = Reader::new(text, self.layout, &budget);
            let game = read::inline(&mut reader).map_err(typed)?;
            let read =
                Vec::from_iter(reader.has_account().then(|| reader.account(&described(&game))));
            return Ok(StrategicGame { read, ..StrategicGame::of(game) });
        }
        let named = Named::parse(text).map_err(typed)?;
        let game = named.build(self.seed, &budget).map_err(typed)?;
        Ok(StrategicGame { named: Some(named), ..StrategicGame::of(game) })
    }

    /// The game in a table, a `.npy`, `.nfg`, `.efg` or JSON file, or a pasted matrix. Its contents tell which it is.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<StrategicGame, Error> {
        let name = path.as_ref().display().to_string();
        self.read(open(path.as_ref())?, &name)
    }

    /// The game that `source` holds in any format of [`file`](Self::file). Errors call it `name`.
    pub fn read(&self, mut source: impl Read, name: &str) -> Result<StrategicGame, Error> {
        let budget = Budget::new(&self.limits);
        let mut start = Vec::new();
        let head = source.by_ref().take(read::NPY_MAGIC.len() as u64).read_to_end(&mut start);
        head.map_err(|cause| Error::input(format!("cannot read {name}: {cause}")))?;
        let source = start.as_slice().chain(source);
        let with_account = |game: Game, reader: &Reader<'_>| {
            let read = vec![reader.account(&format!("{} from {name}", described(&game)))];
            StrategicGame { read, ..StrategicGame::of(game) }
        };
        if start == read::NPY_MAGIC {
            let game = read::npy(source, &budget).map_err(|error| named(error, name))?;
            return Ok(with_account(game, &Reader::new("", self.layout, &budget)));
        }
        let file = read_text(source, name, &budget)?;
        let mut reader = Reader::new(&file.text, self.layout, &budget);
        match read::text_file(&mut reader) {
            Ok(game) => Ok(with_account(game, &reader)),
            Err(error) if error.span().is_some() => Err(error.within(Some(name), &file.text)),
            Err(error) => Err(named(error, name)),
        }
    }
}

/// What kind of game it is, and how large.
fn described(game: &Game) -> String {
    let actions = game.payoffs.actions();
    match (&game.payoffs, &actions[..]) {
        (Payoffs::ZeroSum(_), [rows, cols]) => format!("a {rows} by {cols} matrix"),
        (Payoffs::Bimatrix(..), [rows, cols]) => format!("both players' {rows} by {cols} payoffs"),
        (Payoffs::Tree(tree), _) => format!("a game tree of {} nodes", tree.nodes()),
        _ => format!("the payoffs of {} players", actions.len()),
    }
}

/// Whether `argument`, which names no file, was meant to.
fn looks_like_path(argument: &str) -> bool {
    let extension = Path::new(argument).extension().and_then(|extension| extension.to_str());
    let is_word = |text: &str| text.len() > 1 && text.chars().all(char::is_alphabetic);
    let has_folder = argument.contains(['/', '\\']) && argument.split(['/', '\\']).any(is_word);
    !argument.contains([';', '[', '{']) && (extension.is_some_and(is_word) || has_folder)
}

/// An error that has no place in the file `name`, saying which file it is about.
fn named(error: Error, name: &str) -> Error {
    if error.is_mistake() { error.reworded(|message| format!("{name}: {message}")) } else { error }
}
