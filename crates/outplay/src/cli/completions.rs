//! `outplay completions`.

use std::io::Write;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::failure::Failure;
use super::host::Host;
use super::output::print;

#[derive(Args)]
#[command(after_help = "Examples:
  source <(outplay completions bash)
  outplay completions zsh > ~/.zfunc/_outplay
  outplay completions fish > ~/.config/fish/completions/outplay.fish")]
pub(crate) struct Completions {
    /// The shell that the script is for
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        // The generator panics if it cannot write, as on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "outplay", &mut script);
        Ok(print(host, |out| out.write_all(&script))?)
    }
}
