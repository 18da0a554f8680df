//! `outplay count`.

use std::io::Write;

use clap::Args;
use outplay::CountQuery;

use super::failure::Failure;
use super::host::Host;
use super::limits::LimitFlags;
use super::numbers;
use super::output::{print, print_json};
use super::source_args::SourceFlags;

#[derive(Args)]
#[command(after_help = "Examples:
  outplay count 'nim(n, 2*n, 3*n)' --from 1 --to 2**30
  outplay count 'wythoff(a, b)' --to 1e18 --where 'a <= b' --sum 'a + b'
  outplay count 'kayles(n)' --from 1 --to 1e9 --copies 100 --mod 1000000007")]
pub(crate) struct Count {
    /// Definitions, then a position with free variables; or a code such as 0.77
    #[arg(allow_hyphen_values = true)]
    source: String,

    /// The first value of all variables, or of each
    #[arg(long, value_name = "A[,A...]", default_value = "0", value_delimiter = ',', value_parser = numbers::count)]
    from: Vec<u64>,

    /// The last value of all variables, or of each
    #[arg(long, value_name = "B[,B...]", default_value = "20", value_delimiter = ',', value_parser = numbers::count)]
    to: Vec<u64>,

    /// Count only where this holds of the variables
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,

    /// Add this up, and not 1
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true)]
    sum: Option<String>,

    /// Count sums of K positions, each drawn from the box
    #[arg(long, value_name = "K", value_parser = numbers::count)]
    copies: Option<u64>,

    /// Count sums that differ only in their order as one
    #[arg(long)]
    unordered: bool,

    /// Give the remainders of the counts by M, such as 10**9+7
    #[arg(long = "mod", value_name = "M", value_parser = numbers::positive)]
    modulus: Option<u64>,

    #[command(flatten)]
    flags: SourceFlags,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

impl Count {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        self.limits.begin(host);
        let solver = self.flags.solver()?;
        let query = CountQuery::to(self.to).from(self.from).unordered(self.unordered);
        let query = self.condition.into_iter().fold(query, CountQuery::filter);
        let query = self.sum.into_iter().fold(query, CountQuery::sum);
        let query = self.copies.into_iter().fold(query, CountQuery::copies);
        let query = self.modulus.into_iter().fold(query, CountQuery::modulo);
        let count =
            self.limits.run(host, |limits| solver.limits(limits).count(&self.source, &query))?;
        Ok(if self.json {
            print_json(host, &count)
        } else {
            print(host, |out| writeln!(out, "{count}"))
        }?)
    }
}
