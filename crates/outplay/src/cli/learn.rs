//! `outplay learn`: learners side by side on one game.

mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use outplay::{
    Algorithm, Comparison, Divergence, Interval, LearnerSettings, Learning, LearningRun, Plot,
    Regularizer, Schedule, Update,
};

use super::failure::Failure;
use super::game_args::GameArgs;
use super::limits::LimitFlags;
use super::{numbers, output};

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

    /// Each player's first strategy, such as '[[0.9, 0.1], [0.5, 0.5]]'
    #[arg(long, value_name = "JSON", value_parser = strategies)]
    start: Option<Strategies>,

    /// Draw the gap against the steps, as SVG or PNG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Draw the paths of players with three actions, as SVG or PNG
    #[arg(long, value_name = "FILE")]
    plot_path: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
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
    #[arg(long, value_name = "A", value_delimiter = ',', allow_negative_numbers = true, value_parser = real)]
    order: Vec<f64>,

    /// The step size; once given, it is constant unless --schedule says otherwise
    #[arg(long, value_name = "ETA", value_delimiter = ',', allow_negative_numbers = true, value_parser = real)]
    rate: Vec<f64>,

    /// How hard the slingshot pulls
    #[arg(long, value_name = "MU", value_delimiter = ',', allow_negative_numbers = true, value_parser = real)]
    strength: Vec<f64>,

    /// Steps between two moves of the slingshot
    #[arg(long, value_name = "N|never", value_delimiter = ',', value_parser = interval)]
    interval: Vec<Interval>,

    /// Whether the step shrinks [default: decaying under noise]
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = names!(Schedule))]
    schedule: Vec<Schedule>,

    /// The standard deviation of the noise in each gradient [default: 0]
    #[arg(long, value_name = "SD", value_delimiter = ',', allow_negative_numbers = true, value_parser = real)]
    noise: Vec<f64>,
}

#[derive(Clone)]
struct Strategies(Vec<Vec<f64>>);

impl Learn {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let plot = self.plot.as_ref().map(Plot::new).transpose()?;
        let plot_path = self.plot_path.as_ref().map(Plot::new).transpose()?;
        if plot.is_some() && self.plot == self.plot_path {
            return Err(Failure::Usage("--plot and --plot-path name the same file".into()));
        }
        let mut learning = (self.settings.learning())
            .trials(self.trials)
            .seed(self.game.seed)
            .paths(plot_path.is_some());
        if let Some(steps) = self.steps {
            learning = learning.steps(steps);
        }
        if let Some(Strategies(start)) = &self.start {
            learning = learning.start(start);
        }
        let _deadline = self.limits.begin();
        let (game, comparison) = self.limits.run(|limits| {
            let game = self.game.load(&limits)?;
            learning.limits(limits).run(&game).map(|comparison| (game, comparison))
        })?;
        output::note_read(game.read())?;
        warn(&comparison)?;
        let printed = if self.json {
            output::print_json(&comparison)
        } else {
            output::print(|out| text::write(out, &game, &comparison))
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
    }
}

fn warn(comparison: &Comparison) -> io::Result<()> {
    let mut out = io::stderr().lock();
    if !comparison.monotone {
        writeln!(out, "warning: this game is not monotone, so nothing is promised of any learner")?;
    }
    for reason in &comparison.skipped {
        writeln!(out, "note: skipped, since {reason}")?;
    }
    for run in &comparison.runs {
        let LearningRun { label, settings, .. } = run;
        if let Some(step) = run.diverged_at {
            writeln!(out, "warning: {label} diverged at step {step}; try a lower --rate")?;
        } else if comparison.monotone && is_unstable(run) {
            let advice = format!("try a --rate below {:.1e}", settings.rate);
            writeln!(out, "warning: {label} is not converging, since its gap has grown; {advice}")?;
        }
    }
    Ok(())
}

/// Whether a run that should converge, and had the time, ended further away than it began.
fn is_unstable(run: &LearningRun) -> bool {
    let LearnerSettings { algorithm, interval, noise, rate, .. } = run.settings;
    let should_converge = !matches!(algorithm, Algorithm::Md | Algorithm::Mwu)
        && interval != Some(Interval::Never)
        && noise == 0.0;
    let [first, .., last] = run.trace[..] else { return false };
    // The product with the rate has no unit, and tells a real gap from rounding.
    should_converge && last.step >= 1000 && last.gap > first.gap && last.gap * rate > 1e-9
}

/// A decimal, or a fraction of two.
fn real(text: &str) -> Result<f64, String> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let parse = |part: &str| part.trim().parse::<f64>().ok();
    (parse(above).zip(parse(below)).map(|(above, below)| above / below))
        .filter(|number| number.is_finite())
        .ok_or_else(|| "expected a number, such as 0.1, 1e-3 or 1/3".into())
}

fn interval(text: &str) -> Result<Interval, String> {
    if text.trim() == "never" {
        return Ok(Interval::Never);
    }
    (numbers::positive(text).map(Interval::Every))
        .map_err(|_| "expected a whole number of steps from 1 up, or `never`".into())
}

/// A list for each player, or a bare number for one who picks a number.
fn strategies(text: &str) -> Result<Strategies, String> {
    (serde_json::from_str(text))
        .or_else(|error| {
            let numbers: Vec<f64> = serde_json::from_str(text).map_err(|_| error)?;
            Ok(numbers.into_iter().map(|number| vec![number]).collect())
        })
        .map(Strategies)
        .map_err(|error: serde_json::Error| {
            format!("expected a list for each player, such as [[0.9, 0.1], [0.5, 0.5]]: {error}")
        })
}
