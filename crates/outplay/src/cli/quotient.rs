//! `outplay quotient`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use outplay::{ErrorKind, Solver};

use super::failure::Failure;
use super::host::Host;
use super::limits::LimitFlags;
use super::numbers;
use super::output::{print, print_json};

#[derive(Args)]
#[command(after_help = "Examples:
  outplay quotient 0.77
  outplay quotient grundy --to 28
  outplay quotient 'f(n) = { f(n - k*k) for k in 1..isqrt(n) }; f(n)' --to 20")]
pub(crate) struct Quotient {
    /// A code such as 0.77; a name such as kayles; or definitions, then a position with one variable
    game: String,

    /// The last heap. Without it, heaps are added until a period is proved or a limit is met
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    to: Option<u64>,

    /// Read definitions from a .game file (may be repeated)
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,

    /// A quotient is always that of misère play
    #[arg(long, hide = true)]
    misere: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Quotient {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        self.limits.begin(host);
        let solver =
            self.rules.iter().try_fold(Solver::new().allow_read(true), Solver::rules_file)?;
        let found =
            self.limits.run(host, |limits| solver.limits(limits).quotient(&self.game, self.to))?;
        if self.json {
            print_json(host, &found)
        } else {
            print(host, |out| writeln!(out, "{found}"))
        }?;
        let falls_short = found.stopped.is_some() && self.to.is_some();
        if falls_short { Err(Failure::Reported(ErrorKind::Limit)) } else { Ok(()) }
    }
}
