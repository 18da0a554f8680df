//! The `outplay` command: a thin layer over the library, one module for each subcommand.

mod failure;
mod game_args;
mod learn;
mod limits;
mod numbers;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Type the rules, get perfect play.
#[derive(Parser)]
#[command(name = "outplay", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Let the players of a game learn, with APMD and its rivals side by side
    Learn(Box<learn::Learn>),
}

fn main() -> ExitCode {
    let result: Result<(), failure::Failure> = match Cli::parse().command {
        Command::Learn(command) => command.run(),
    };
    result.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
