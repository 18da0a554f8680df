//! `outplay solve`.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use clap::Args;
use outplay::{Answer, ErrorKind, Plot, Solver};

use super::failure::{Failure, spelled};
use super::host::{Host, busy};
use super::limits::LimitFlags;
use super::numbers;
use super::output::{print, print_json};
use super::source_args::SourceFlags;

#[derive(Args)]
#[command(after_help = "Examples:
  outplay solve 'nim(3, 4, 5)' --explain
  outplay solve 'kayles(10**18) + wythoff(3, 7) + mock_turtles(\"THHTH\")'
  outplay solve 'f(n) = { f(n - k*k) for k in 1..isqrt(n) }; f(1000)'
  outplay solve 'f(n) = { f(n - k) for k in 1..n/2 }; f(10**18)'
  outplay solve 'c(n) = { c(n - 1) gain 1, c(n / 2) if n % 2 == 0 < n gain n / 2 }; c(115)'
  outplay solve 'domineering(4, 5) + {2|-1} + ^*' --plot thermograph.svg
  outplay solve 'nim(read(\"heaps.txt\"))' --header --misere")]
pub(crate) struct Solve {
    /// Definitions, then a position; or - to answer one source for each line of stdin
    #[arg(allow_hyphen_values = true)]
    source: String,

    #[command(flatten)]
    flags: SourceFlags,

    /// The last mover loses, and play ends once every part has Grundy value 0 (the SJ theorem)
    #[arg(long, conflicts_with = "misere")]
    anti_sg: bool,

    /// List at most this many winning moves, or all
    #[arg(long, value_name = "N|all", default_value = "10", value_parser = move_count)]
    max_moves: usize,

    /// Tell only who wins, which can be much quicker
    #[arg(long)]
    outcome_only: bool,

    /// Also count the moves in all, when the winner hurries and the loser stalls
    #[arg(long, conflicts_with = "anti_sg")]
    length: bool,

    /// Show what was tried, each part's value, and how they give the answer
    #[arg(long)]
    explain: bool,

    /// Draw the thermograph of the value, in a .svg or .png file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["misere", "anti_sg", "outcome_only"])]
    plot: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

fn move_count(text: &str) -> Result<usize, String> {
    let count = if text == "all" {
        u64::MAX
    } else {
        numbers::count(text).map_err(|_| "expected a count, or all")?
    };
    Ok(count.try_into().unwrap_or(usize::MAX))
}

impl Solve {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        let solver = self.flags.solver()?.anti_sg(self.anti_sg).max_moves(self.max_moves);
        let solver =
            solver.outcome_only(self.outcome_only).explain(self.explain).length(self.length);
        let plot = self.plot.as_ref().map(Plot::new).transpose()?;
        if self.source == "-" {
            if plot.is_some() {
                return Err(Failure::Usage("--plot draws one position, and - reads many".into()));
            }
            return self.each_line(host, solver);
        }
        self.limits.begin(host);
        let answer = self.limits.run(host, |limits| solver.limits(limits).solve(&self.source))?;
        self.show(host, &answer)?;
        let no_value =
            || Failure::Usage("only the outcome is known, so there is no thermograph".into());
        plot.map_or(Ok(()), |plot| Ok(answer.to_value().ok_or_else(no_value)?.plot(&plot)?))
    }

    fn show(&self, host: &dyn Host, answer: &Answer) -> io::Result<()> {
        if self.json {
            print_json(host, answer)
        } else {
            print(host, |out| writeln!(out, "{answer}"))
        }
    }

    /// Answers each line as it comes. The status is that of the worst line.
    fn each_line(&self, host: &dyn Host, solver: Solver) -> Result<(), Failure> {
        let mut worst = None;
        let mut batch = solver.limits(self.limits.watched_by(host)).batch();
        for (line, number) in host.stdin().split(b'\n').zip(1..) {
            let line =
                line.map_err(|cause| Failure::Usage(format!("cannot read stdin: {cause}")))?;
            let source = String::from_utf8_lossy(&line);
            if source
                .trim_start_matches('\u{feff}')
                .trim()
                .chars()
                .next()
                .is_none_or(|first| first == '#')
            {
                continue;
            }
            match busy(host, || batch.solve(&source)) {
                Ok(answer) if self.json => self.show(host, &answer)?,
                Ok(answer) => print(host, |out| writeln!(out, "{answer}\n"))?,
                Err(error) => {
                    worst = worst.filter(|&kind| kind == ErrorKind::Input).or(Some(error.kind()));
                    let error = spelled(error);
                    if self.json {
                        print_json(host, &serde_json::json!({ "error": error }))?;
                    } else {
                        writeln!(host.stderr(), "error in source {number}: {error}")?;
                    }
                }
            }
        }
        worst.map_or(Ok(()), |kind| Err(Failure::Reported(kind)))
    }
}
