//! The `outplay` command: a thin layer over the library, one module for each subcommand.

mod completions;
mod count;
mod eval;
mod failure;
mod game_args;
mod games;
mod host;
mod layout;
mod learn;
mod limits;
mod nash;
mod numbers;
mod output;
mod pattern;
mod play;
mod quotient;
mod solve;
mod source_args;
mod table;
#[cfg(feature = "cli")]
mod terminal;

use std::io::Write;

use clap::{Parser, Subcommand};

pub use self::host::{Found, Host};
#[cfg(feature = "cli")]
pub use self::terminal::run;

/// Type the rules, get perfect play.
#[derive(Parser)]
#[command(name = "outplay", bin_name = "outplay", version)]
#[command(after_help = "Examples:
  outplay solve 'nim(3, 4, 5)'
  outplay pattern 'f(n) = { f(n - k) for k in 1..n/2 }; f(n)'
  outplay play 'domineering(4, 4)'
  outplay nash '0 -1 2; 1 0 -1; -2 1 0'

`outplay COMMAND --help` has more, and `outplay games` lists the built-in games.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Tell who wins a position, its value and the winning moves
    Solve(solve::Solve),
    /// Tabulate values or outcomes as the free variables of a position vary
    Table(table::Table),
    /// Find the pattern behind the values of a game
    Pattern(pattern::Pattern),
    /// Count the positions of each outcome as the free variables vary
    Count(count::Count),
    /// Find the misère quotient of a heap game
    Quotient(quotient::Quotient),
    /// Print the value of any expression
    Eval(eval::Eval),
    /// Play against the engine
    Play(play::Play),
    /// List the built-in games, or show the rules of one
    Games(games::Games),
    /// Find the Nash equilibria of a matrix game or a game tree
    Nash(nash::NashCommand),
    /// Let the players of a game learn, with APMD and its rivals side by side
    Learn(Box<learn::Learn>),
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Completions),
}

impl Cli {
    fn run(self, host: &dyn Host) -> u8 {
        let result = match self.command {
            Command::Solve(command) => command.run(host),
            Command::Table(command) => command.run(host),
            Command::Pattern(command) => command.run(host),
            Command::Count(command) => command.run(host),
            Command::Quotient(command) => command.run(host),
            Command::Eval(command) => command.run(host),
            Command::Play(command) => command.run(host),
            Command::Completions(command) => command.run(host),
            Command::Games(command) => command.run(host),
            Command::Nash(command) => command.run(host),
            Command::Learn(command) => command.run(host),
        };
        result.map_or_else(|failure| failure.report(host), |()| failure::ANSWERED)
    }
}

/// Runs the command with `arguments`, the first of which is its own name, in `host`. It gives the
/// exit status.
pub fn run_in(host: &dyn Host, arguments: impl IntoIterator<Item = String>) -> u8 {
    match Cli::try_parse_from(arguments) {
        Ok(command) => command.run(host),
        Err(message) => {
            let is_error = message.use_stderr();
            let mut stream = if is_error { host.stderr() } else { host.stdout() };
            // If the stream is closed, the status is all that is left to give.
            let _ = write!(stream, "{message}");
            if is_error { failure::BAD_INPUT } else { failure::ANSWERED }
        }
    }
}
