//! `outplay games`.

use std::io::{self, Write};

use clap::Args;
use outplay::BuiltinGame;

use super::failure::Failure;
use super::host::Host;
use super::output::{print, print_json};

/// The most characters of rules on one line.
const WIDTH: usize = 76;

#[derive(Args)]
#[command(after_help = "Examples:\n  outplay games\n  outplay games hackenbush")]
pub(crate) struct Games {
    /// One game to show
    name: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Games {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        match self.name.as_deref().map(outplay::game).transpose()? {
            Some(game) if self.json => print_json(host, &game)?,
            Some(game) => print(host, |out| describe(&game, out))?,
            None if self.json => print_json(host, &Vec::from_iter(outplay::games()))?,
            None => print(host, |out| {
                outplay::games()
                    .try_for_each(|game| describe(&game, out).and_then(|()| writeln!(out)))
            })?,
        }
        Ok(())
    }
}

fn describe(game: &BuiltinGame, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{}", game.notation)?;
    let mut column = WIDTH;
    for word in game.rules.split(' ') {
        if column + word.len() >= WIDTH {
            column = 0;
            write!(out, "\n   ")?;
        }
        column += word.len() + 1;
        write!(out, " {word}")?;
    }
    writeln!(out, "\n    outplay solve '{}'", game.example)
}
