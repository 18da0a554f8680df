//! `outplay nash`: the equilibria of a game in strategic form, or of a game tree.

mod text;

use clap::Args;
use outplay::{Error, Limits, Nash};
use outplay_base::Budget;
use outplay_input::{open, read_text};

use self::text::Page;
use super::failure::Failure;
use super::game_args::GameArgs;
use super::host::Host;
use super::limits::LimitFlags;
use super::numbers;
use super::output::{print, print_json};

#[derive(Args)]
pub(crate) struct NashCommand {
    #[command(flatten)]
    game: GameArgs,

    /// List every extreme equilibrium of a two-player game, or of a small game of more players
    #[arg(long)]
    all: bool,

    /// Stop the search of a tree once its gap is under this [default: 1e-9 of the payoffs' range]
    #[arg(long, value_name = "E", allow_negative_numbers = true, value_parser = numbers::real, conflicts_with = "check")]
    gap: Option<f64>,

    /// Say how far this profile is from equilibrium: '[[0.5, 0.5], ["1/3", "2/3"]]', or a file of it
    #[arg(long, value_name = "JSON", conflicts_with = "all")]
    check: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

impl NashCommand {
    pub(crate) fn run(&self, host: &dyn Host) -> Result<(), Failure> {
        self.limits.begin(host);
        if let Some(profile) = &self.check {
            let game = self.limits.run(host, |limits| self.game.load(host, &limits))?;
            let assessment = game
                .assess_json(&self.limits.run(host, |limits| typed_or_saved(profile, &limits))?)?;
            return Ok(match self.json {
                true => print_json(host, &assessment),
                false => {
                    print(host, |out| Page::write(out, &game, |page| page.assessment(&assessment)))
                }
            }?);
        }
        let (game, found) = self.limits.run(host, |limits| {
            let game = self.game.load(host, &limits)?;
            let nash = self.gap.into_iter().fold(Nash::new().all(self.all), Nash::gap);
            nash.limits(limits).solve(&game).map(|found| (game, found))
        })?;
        Ok(match self.json {
            true => print_json(host, &found),
            false => {
                print(host, |out| Page::write(out, &game, |page| page.equilibria(&found, self.all)))
            }
        }?)
    }
}

/// The text of a profile. That of a large game is too long for a command line, and is in a file.
fn typed_or_saved(argument: &str, limits: &Limits) -> Result<String, Error> {
    if argument.trim_start().starts_with(['[', '{']) {
        return Ok(argument.to_owned());
    }
    let file = open(argument.as_ref()).map_err(|error| {
        error.reworded(|cause| format!("--check takes JSON or a file of it, and {cause}"))
    })?;
    Ok(read_text(file, argument, &Budget::new(limits))?.text)
}
