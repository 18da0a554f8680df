//! `outplay eval`.

use std::io::Write;

use clap::Args;

use super::failure::Failure;
use super::host::Host;
use super::limits::LimitFlags;
use super::output::{note_read, print, print_json};
use super::source_args::SourceFlags;

#[derive(Args)]
#[command(after_help = "Examples:
  outplay eval 'sum(digits(2**100))'
  outplay eval '[n for n in 0..50 if nimber(kayles(n)) == 1]'
  outplay eval 'temperature(domineering(4, 5))'
  outplay eval '{1|-1} + ^ > 0'")]
pub(crate) struct Eval {
    /// Definitions, then an expression
    #[arg(allow_hyphen_values = true)]
    source: String,

    #[command(flatten)]
    flags: SourceFlags,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Eval {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        self.limits.begin(host);
        let solver = self.flags.solver()?;
        let found = self.limits.run(host, |limits| solver.limits(limits).eval(&self.source))?;
        if self.json {
            return Ok(print_json(host, &found)?);
        }
        note_read(host, &found.read)?;
        Ok(print(host, |out| writeln!(out, "{found}"))?)
    }
}
