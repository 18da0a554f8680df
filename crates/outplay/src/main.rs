//! The `outplay` command. Its code is in the library, so that the Python package runs it too.

use std::process::ExitCode;

fn main() -> ExitCode {
    outplay::cli::run(std::env::args_os()).into()
}
