//! The `outplay` command: a thin layer over the library, one module for each subcommand.

mod failure;
mod game_args;
mod games;
mod learn;
mod limits;
mod nash;
mod numbers;
mod output;
mod pattern;
mod solve;
mod source_args;
mod table;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

/// Type the rules, get perfect play.
#[derive(Parser)]
#[command(name = "outplay", bin_name = "outplay", version)]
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
    /// List the built-in games, or show the rules of one
    Games(games::Games),
    /// Find the Nash equilibria of a matrix game
    Nash(nash::NashCommand),
    /// Let the players of a game learn, with APMD and its rivals side by side
    Learn(Box<learn::Learn>),
}

/// Runs the command with `arguments`, the first of which is its own name, and gives its exit
/// status. It ends the process itself after `--help`, `--version` or a flag that is wrong.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let result: Result<(), failure::Failure> = match Cli::parse_from(arguments).command {
        Command::Solve(command) => command.run(),
        Command::Table(command) => command.run(),
        Command::Pattern(command) => command.run(),
        Command::Games(command) => command.run(),
        Command::Nash(command) => command.run(),
        Command::Learn(command) => command.run(),
    };
    result.map_or_else(failure::Failure::report, |()| failure::ANSWERED)
}
