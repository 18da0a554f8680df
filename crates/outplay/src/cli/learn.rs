//! `outplay learn`: learners side by side on one game.

mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use outplay::{
    Algorithm, Comparison, Divergence, Feedback, Interval, Learning, Plot, Regularizer, Schedule,
    Update,
};
use serde::Deserialize;

use super::failure::Failure;
use super::game_args::GameArgs;
use super::host::{Found, Host};
use super::limits::LimitFlags;
use super::numbers;
use super::output::{self, Format};

/// The parser of a flag that takes the names of `$kind`.
macro_rules! names {
    ($kind:ident) => {
        PossibleValuesParser::new($kind::ALL.iter().map(|value| value.name()))
            .map(|name| $kind::from_name(&name).expect("it is one of the names"))
    };
}

#[derive(Args)]
#[command(after_help = "\
A comma list in a setting runs every valid combination side by side. Settings that are left out \
are derived from the game.

Examples:
  outplay learn biased_rps --algorithm apmd,omwu,mwu --noise 0.1 --trials 20 --plot gap.svg
  outplay learn leduc_poker --algorithm apmd,rm+,cfr+,pcfr+ --average=no,yes --plot gap.svg
  outplay learn 'random[3, 10]' --divergence kl,hellinger --regularizer entropy,log-barrier")]
pub(crate) struct Learn {
    #[command(flatten)]
    game: GameArgs,

    /// Steps in each trial [default: 1e5]
    #[arg(long, value_name = "N", value_parser = numbers::positive)]
    steps: Option<u64>,

    /// Run each learner this often, with new noise and a new random game or start
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::positive)]
    trials: u64,

    /// Each player's first strategy, such as '[[0.9, 0.1], [0.5, 0.5]]', or uniform
    #[arg(long, value_name = "JSON|uniform", value_parser = start)]
    start: Option<Start>,

    /// Draw the gap against the steps, as SVG or PNG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Draw the paths of players with three actions, as SVG or PNG
    #[arg(long, value_name = "FILE")]
    plot_path: Option<PathBuf>,

    /// How to print; csv has the trace of every trial [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    #[command(flatten)]
    settings: SettingFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
struct SettingFlags {
    /// The learning rule [default: apmd]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names!(Algorithm))]
    algorithm: Vec<Algorithm>,

    /// Mirror descent, or follow the regularized leader [default: md]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names!(Update))]
    update: Vec<Update>,

    /// The geometry of the steps [default: euclidean, or what the other settings need]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names!(Regularizer))]
    regularizer: Vec<Regularizer>,

    /// How the slingshot pulls [default: the regularizer's own]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names!(Divergence))]
    divergence: Vec<Divergence>,

    /// The order of the alpha and renyi divergences, between 0 and 1 [default: 0.5]
    #[arg(long, value_name = "A", value_delimiter = ',', allow_negative_numbers = true, value_parser = numbers::real)]
    order: Vec<f64>,

    /// The step size; once given, it is constant unless --schedule says otherwise
    #[arg(long, value_name = "ETA", value_delimiter = ',', allow_negative_numbers = true, value_parser = numbers::real)]
    rate: Vec<f64>,

    /// How hard the slingshot pulls
    #[arg(long, value_name = "MU", value_delimiter = ',', allow_negative_numbers = true, value_parser = numbers::real)]
    strength: Vec<f64>,

    /// Steps between two moves of the slingshot
    #[arg(long, value_name = "N|never", value_delimiter = ',', value_parser = interval)]
    interval: Vec<Interval>,

    /// How the step changes [default: decaying under noise, and else adaptive]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names!(Schedule))]
    schedule: Vec<Schedule>,

    /// The standard deviation of the noise in each gradient [default: 0]
    #[arg(long, value_name = "SD", value_delimiter = ',', allow_negative_numbers = true, value_parser = numbers::real)]
    noise: Vec<f64>,

    /// What a player sees: their gradient, or their payoff in one sampled play [default: full]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names!(Feedback))]
    feedback: Vec<Feedback>,

    /// Let the players move in turn [default: without noise, in trees and in regret matching]
    #[arg(long, value_name = "yes|no", value_delimiter = ',', num_args = 0..=1, require_equals = true, default_missing_value = "yes", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    alternate: Vec<bool>,

    /// Report the average strategy, and not the last; --average=no,yes compares them
    #[arg(long, value_name = "yes|no", value_delimiter = ',', num_args = 0..=1, require_equals = true, default_missing_value = "yes", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    average: Vec<bool>,
}

#[derive(Clone)]
enum Start {
    Uniform,
    At(Vec<Vec<f64>>),
}

impl Learn {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        let plot = self.plot.as_ref().map(Plot::new).transpose()?;
        let plot_path = self.plot_path.as_ref().map(Plot::new).transpose()?;
        if plot.is_some() && self.plot == self.plot_path {
            return Err(Failure::Usage("--plot and --plot-path name the same file".into()));
        }
        let mut learning = self.settings.learning().trials(self.trials).seed(self.game.seed);
        if let Some(steps) = self.steps {
            learning = learning.steps(steps);
        }
        learning = match &self.start {
            Some(Start::Uniform) => learning.start_uniform(),
            Some(Start::At(strategies)) => learning.start(strategies),
            None => learning,
        };
        self.limits.begin(host);
        let (game, comparison) = self.limits.run(host, |limits| {
            let game = self.game.load(host, &limits)?;
            let has_triangle = game.infosets().is_empty() && game.actions().contains(&3);
            let learning =
                learning.paths(plot_path.is_some() || host.draws_paths() && has_triangle);
            learning.limits(limits).run(&game).map(|comparison| (game, comparison))
        })?;
        output::note_read(host, game.read())?;
        host.observe(Found::Comparison(&comparison));
        warn(host, &comparison)?;
        let printed = match self.json.then_some(Format::Json).or(self.format) {
            Some(Format::Json) => output::print_json(host, &comparison),
            Some(Format::Csv) => {
                output::print(host, |out| out.write_all(comparison.csv().as_bytes()))
            }
            _ => output::print(host, |out| text::write(out, &game, &comparison)),
        };
        plot.map(|plot| comparison.plot(&plot)).transpose()?;
        plot_path.map(|plot| comparison.plot_paths(&plot)).transpose()?;
        Ok(printed?)
    }
}

impl SettingFlags {
    fn learning(self) -> Learning {
        Learning::new()
            .algorithms(self.algorithm)
            .updates(self.update)
            .regularizers(self.regularizer)
            .divergences(self.divergence)
            .orders(self.order)
            .rates(self.rate)
            .strengths(self.strength)
            .intervals(self.interval)
            .schedules(self.schedule)
            .noises(self.noise)
            .feedbacks(self.feedback)
            .alternations(self.alternate)
            .averages(self.average)
    }
}

fn warn(host: &dyn Host, comparison: &Comparison) -> io::Result<()> {
    let mut out = host.stderr();
    comparison
        .skipped
        .iter()
        .try_for_each(|reason| writeln!(out, "note: skipped, since {reason}"))?;
    comparison.warnings().iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))
}

fn interval(text: &str) -> Result<Interval, String> {
    if text.trim() == "never" {
        return Ok(Interval::Never);
    }
    (numbers::positive(text).map(Interval::Every))
        .map_err(|_| "expected a whole number of steps from 1 up, or `never`".into())
}

fn start(text: &str) -> Result<Start, String> {
    /// One player's strategy: a number, a list, or a list for each information set.
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Strategy {
        Number(f64),
        List(Vec<f64>),
        Lists(Vec<Vec<f64>>),
    }
    if text.trim() == "uniform" {
        return Ok(Start::Uniform);
    }
    let strategies: Vec<Strategy> = serde_json::from_str(text).map_err(|error| {
        let place = if error.is_data() { String::new() } else { format!(": {error}") };
        format!(
            "expected `uniform` or a list for each player, such as [[0.9, 0.1], [0.5, 0.5]]{place}"
        )
    })?;
    let flat = |strategy| match strategy {
        Strategy::Number(number) => vec![number],
        Strategy::List(list) => list,
        Strategy::Lists(lists) => lists.concat(),
    };
    Ok(Start::At(strategies.into_iter().map(flat).collect()))
}
