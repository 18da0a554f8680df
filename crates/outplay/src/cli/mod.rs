//! The `outplay` command: a thin layer over the library, one module for each subcommand.

mod completions;
mod count;
mod eval;
mod failure;
mod game_args;
mod games;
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

use std::ffi::OsString;

use clap::{Parser, Subcommand};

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
    /// Find the Nash equilibria of a matrix game
    Nash(nash::NashCommand),
    /// Let the players of a game learn, with APMD and its rivals side by side
    Learn(Box<learn::Learn>),
    /// Print a script that completes commands and flags in your shell
    Completions(completions::Completions),
}

/// Runs the command with `arguments`, the first of which is its own name, and gives its exit
/// status. It ends the process itself after `--help`, `--version` or a flag that is wrong.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result: Result<(), failure::Failure> = match Cli::parse_from(arguments).command {
        Command::Solve(command) => command.run(),
        Command::Table(command) => command.run(),
        Command::Pattern(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Quotient(command) => command.run(),
        Command::Eval(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Games(command) => command.run(),
        Command::Nash(command) => command.run(),
        Command::Learn(command) => command.run(),
    };
    result.map_or_else(failure::Failure::report, |()| failure::ANSWERED)
}
