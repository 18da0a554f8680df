//! `outplay pattern`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use outplay::{Cancel, Interface, Language, PatternQuery, Plot};

use super::failure::Failure;
use super::host::{Found, Host};
use super::limits::LimitFlags;
use super::numbers;
use super::output::{print, print_json};
use super::source_args::SourceFlags;

#[derive(Args)]
#[command(after_help = "Examples:
  outplay pattern 'kayles(n)'
  outplay pattern 0.376 --to 5e6
  outplay pattern 'f(n, m) = { f(n - k, m) for k in 1..m }; f(n, m)' --emit cpp
  outplay pattern 'f(a) = { f(set(a, i, a[i] / 2)) for i in 0..<len(a) if a[i] > 0 }; f(a)' --like 'a = [3, 1, 4]'
  outplay pattern 'subtraction[2, 5, 7](n)' --misere")]
pub(crate) struct Pattern {
    /// Definitions, then a position with free variables; or a code such as 0.376
    #[arg(allow_hyphen_values = true)]
    source: String,

    /// Look this far, or until a pattern is proved [default: about ten seconds' work]
    #[arg(long, value_name = "N", value_parser = numbers::count)]
    to: Option<u64>,

    /// Make a free variable a list, string or tree like this one: 'a = [3, 1, 4]' (may be repeated)
    #[arg(long, value_name = "EXAMPLE")]
    like: Vec<String>,

    /// Only the inputs for which this holds can occur
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,

    /// Go on from the values in this file, and save them there now and then and on Ctrl-C
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    flags: SourceFlags,

    /// Print the pattern as one function in this language
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "json")]
    emit: Option<Emit>,

    /// Tell what was proved and how, and list the states of an automaton
    #[arg(long, conflicts_with = "emit")]
    explain: bool,

    /// Draw the pattern, if it is an automaton, in a .svg or .png file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Emit {
    Cpp,
    Python,
    Rust,
}

impl Pattern {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        // A checkpoint is saved after the timeout, and nothing may cut that short.
        if self.checkpoint.is_none() {
            self.limits.begin(host);
        }
        let solver = self.flags.solver()?.explain(self.explain);
        let plot = self.plot.as_ref().map(Plot::new).transpose()?;
        let query = self.to.into_iter().fold(PatternQuery::new(), PatternQuery::to);
        let query = self.like.iter().fold(query, PatternQuery::like);
        let mut query = self.condition.iter().fold(query, PatternQuery::filter);
        let cancel = Cancel::new();
        if let Some(file) = &self.checkpoint {
            query = query.checkpoint(file);
            host.cancel_on_interrupt(cancel.clone());
        }
        let survey = self
            .limits
            .run(host, |limits| {
                solver.limits(limits.cancel_with(&cancel)).pattern(&self.source, &query)
            })?
            .spelled_for(Interface::Command);
        host.observe(Found::Survey(&survey));
        plot.map(|plot| survey.plot(&plot)).transpose()?;
        if let Some(emit) = self.emit {
            let code =
                survey.emit([Language::Cpp, Language::Python, Language::Rust][emit as usize])?;
            return Ok(print(host, |out| out.write_all(code.as_bytes()))?);
        }
        Ok(if self.json {
            print_json(host, &survey)
        } else {
            print(host, |out| writeln!(out, "{survey}"))
        }?)
    }
}
