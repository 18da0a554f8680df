//! `outplay table`.

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use outplay::{Heat, Plot, TableQuery};

use super::failure::{Failure, spelled};
use super::host::Host;
use super::limits::LimitFlags;
use super::numbers;
use super::output::{Format, note_read, print, print_json};
use super::source_args::SourceFlags;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Of {
    Value,
    Outcome,
    Temperature,
    Mean,
}

#[derive(Args)]
#[command(after_help = "Examples:
  outplay table 'kayles(n)' --to 100
  outplay table 0.137 --to 1e4 --format csv
  outplay table 'wythoff(a, b)' --to 200 --plot wythoff.png
  outplay table 'domineering(2, n)' --to 12 --of temperature
  outplay table 'f(n) = { f(n - k*k) for k in 1..isqrt(n) }; f(n)' --to 1000 --losing")]
pub(crate) struct Table {
    /// Definitions, then a position or integer expression whose free variables become the axes; or a code such as 0.77
    #[arg(allow_hyphen_values = true)]
    source: String,

    /// The first value of all axes, or of each
    #[arg(long, value_name = "A[,A...]", default_value = "0", value_delimiter = ',', value_parser = numbers::count)]
    from: Vec<u64>,

    /// The last value of all axes, or of each
    #[arg(long, value_name = "B[,B...]", default_value = "20", value_delimiter = ',', value_parser = numbers::count)]
    to: Vec<u64>,

    /// Tabulate who wins, not values
    #[arg(long)]
    outcomes: bool,

    /// What to tabulate of each position [default: value]
    #[arg(long, conflicts_with_all = ["outcomes", "losing"])]
    of: Option<Of>,

    /// List the positions that the second player wins
    #[arg(long, conflicts_with = "outcomes")]
    losing: bool,

    #[command(flatten)]
    flags: SourceFlags,

    /// How to print the table [default: text, or nothing beside a plot]
    #[arg(long)]
    format: Option<Format>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// Draw a scatter of one axis or a heat map of two, in a .svg or .png file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Table {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        self.limits.begin(host);
        let (solver, plot) = (self.flags.solver()?, self.plot.as_ref().map(Plot::new).transpose()?);
        let query =
            TableQuery::to(self.to).from(self.from).outcomes(self.outcomes).losing(self.losing);
        let query = match self.of {
            None | Some(Of::Value) => query,
            Some(Of::Outcome) => query.outcomes(true),
            Some(Of::Temperature) => query.of(Heat::Temperature),
            Some(Of::Mean) => query.of(Heat::Mean),
        };
        let table =
            self.limits.run(host, |limits| solver.limits(limits).table(&self.source, &query))?;
        if !self.json && !matches!(self.format, Some(Format::Json)) {
            note_read(host, &table.read)?;
        }
        if let Some(error) = &table.first_error {
            writeln!(
                host.stderr(),
                "note: some cells are empty. The first: {}",
                spelled(error.clone())
            )?;
        }
        plot.map(|plot| self.limits.run(host, |limits| table.plot(&plot.limits(limits))))
            .transpose()?;
        match (self.json.then_some(Format::Json).or(self.format), self.plot) {
            (Some(Format::Json), _) => print_json(host, &table)?,
            (Some(Format::Csv), _) => {
                if !table.proved {
                    writeln!(
                        host.stderr(),
                        "note: these rest on a conjecture, and are not proved"
                    )?;
                }
                print(host, |out| table.write_csv(out))?;
            }
            (None, Some(path)) => print(host, |out| writeln!(out, "drew {}", path.display()))?,
            _ => print(host, |out| writeln!(out, "{table}"))?,
        }
        Ok(())
    }
}
