//! The flags of every command that reads the notation.

use std::path::PathBuf;

use clap::Args;
use outplay::{Error, Solver};

#[derive(Args)]
pub(crate) struct SourceFlags {
    /// Read definitions from a .game file (may be repeated)
    #[arg(long, value_name = "FILE")]
    rules: Vec<PathBuf>,

    /// Misère play: the last mover loses
    #[arg(long)]
    pub(crate) misere: bool,

    /// Answer from a formula that is tested but not proved, if nothing else can
    #[arg(long, overrides_with_all = ["conjecture", "proved_only"])]
    conjecture: bool,

    /// Fail rather than give a conjecture: the default of all but `pattern`
    #[arg(long, overrides_with_all = ["conjecture", "proved_only"])]
    proved_only: bool,

    /// The first line of a file that is read is a header, such as `n` or `n m`
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The first line of a file that is read is data
    #[arg(long)]
    no_header: bool,
}

impl SourceFlags {
    pub(crate) fn solver(&self) -> Result<Solver, Error> {
        let solver = Solver::new().allow_read(true).misere(self.misere);
        let solver =
            if self.header || self.no_header { solver.header(self.header) } else { solver };
        let is_stated = self.conjecture || self.proved_only;
        let solver = if is_stated { solver.proved_only(self.proved_only) } else { solver };
        self.rules.iter().try_fold(solver, Solver::rules_file)
    }
}
