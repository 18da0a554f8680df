//! The flags of every command that reads the notation.

use std::path::PathBuf;

use clap::Args;
use outplay::{Error, Solver};

use super::layout::{LayoutFlags, stated};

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

    #[command(flatten)]
    layout: LayoutFlags,
}

impl SourceFlags {
    pub(crate) fn solver(&self) -> Result<Solver, Error> {
        let solver = Solver::new().allow_read(true).misere(self.misere);
        let solver = self.layout.applied(solver, [Solver::header, Solver::index, Solver::totals]);
        let solver =
            stated(self.proved_only, self.conjecture).into_iter().fold(solver, Solver::proved_only);
        self.rules.iter().try_fold(solver, Solver::rules_file)
    }
}
