//! The GAME arguments that `nash` and `learn` share.

use clap::Args;
use outplay::{Error, GameLoader, Limits, StrategicGame};

use super::host::{Found, Host};
use super::layout::{HEADING, LayoutFlags, stated};
use super::numbers;

#[derive(Args)]
pub(crate) struct GameArgs {
    /// The row player's payoffs, as '0 -1; 1 0'; a file (CSV, TSV, .npy, .nfg, .efg, .json, or - for stdin); or a name:
    /// rps, biased_rps, 'random[PLAYERS, ACTIONS]', 'blotto[A, B, FIELDS]', 'cournot[FIRMS]',
    /// saddle, kuhn_poker, leduc_poker, 'liars_dice[SIDES]', 'goofspiel[CARDS]'
    #[arg(allow_hyphen_values = true, value_parser = not_a_flag)]
    game: String,

    /// The column player's payoffs, if the game is not zero-sum
    #[arg(value_name = "GAME", allow_hyphen_values = true, value_parser = not_a_flag)]
    second: Option<String>,

    /// The seed of everything random
    #[arg(long, value_name = "N", default_value = "0", value_parser = numbers::count)]
    pub(crate) seed: u64,

    #[command(flatten)]
    layout: LayoutFlags,

    /// Two blocks of rows, or cells such as 4,1, are two players' payoffs
    #[arg(help_heading = HEADING, long, conflicts_with = "no_bimatrix")]
    bimatrix: bool,

    /// They are one zero-sum matrix
    #[arg(help_heading = HEADING, long)]
    no_bimatrix: bool,
}

impl GameArgs {
    /// The game that the arguments name.
    pub(crate) fn load(&self, host: &dyn Host, limits: &Limits) -> Result<StrategicGame, Error> {
        let loader = GameLoader::new().seed(self.seed).limits(limits.clone());
        let loader = self
            .layout
            .applied(loader, [GameLoader::header, GameLoader::index, GameLoader::totals]);
        let loader =
            stated(self.bimatrix, self.no_bimatrix).into_iter().fold(loader, GameLoader::bimatrix);
        let first = load(host, &loader, &self.game)?;
        let game = match &self.second {
            // Another seed, or two random matrices would be the same.
            Some(second) => {
                first.against(load(host, &loader.seed(self.seed.wrapping_add(1)), second)?)?
            }
            None => first,
        };
        host.observe(Found::Game(&game));
        Ok(game)
    }
}

fn load(host: &dyn Host, loader: &GameLoader, argument: &str) -> Result<StrategicGame, Error> {
    if argument == "-" {
        loader.read(host.stdin(), host.stdin_name())
    } else {
        loader.load(argument)
    }
}

/// A matrix may begin with a minus sign, so a misspelt flag would otherwise be taken for one.
fn not_a_flag(argument: &str) -> Result<String, &'static str> {
    match argument.starts_with("--") {
        true => Err("there is no such flag"),
        false => Ok(argument.to_owned()),
    }
}
