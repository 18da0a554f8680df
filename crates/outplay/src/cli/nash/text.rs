//! Equilibria and assessments as lines of text.

use std::io::{self, Write};

use outplay::{Assessment, Equilibria, Profile, StrategicGame};
use outplay_base::printable;

/// A player with more actions than this is shown only those that it plays.
const FEW_ACTIONS: usize = 12;

/// The most information sets of one player that are shown.
const MANY_INFOSETS: usize = 1000;

/// A profile with a longer fraction than this is shown in decimals.
const LONGEST_FRACTION: usize = 30;

/// The width at which lists wrap.
const WIDTH: usize = 100;

/// Lines that each have a heading, and what it heads beside it.
pub(super) struct Page<'a> {
    out: &'a mut dyn Write,
    game: &'a StrategicGame,
    players: Vec<String>,
    margin: usize,
}

impl<'a> Page<'a> {
    /// Writes the `body`, and then what was read.
    pub(super) fn write(
        out: &'a mut dyn Write,
        game: &'a StrategicGame,
        body: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let count = game.actions().len();
        let name = |player: usize| match game.player_name(player).map(one_line) {
            Some(name) if name.contains(char::is_alphabetic) => name,
            _ if count == 2 && game.actions() != [1, 1] && game.infosets().is_empty() => {
                ["rows", "columns"][player].to_owned()
            }
            _ => format!("player {}", player + 1),
        };
        let players: Vec<String> = (0..count).map(name).collect();
        let margin =
            players.iter().map(|name| name.chars().count()).fold("payoffs".len(), usize::max);
        let mut page = Self { out, game, players, margin };
        body(&mut page)?;
        game.read().iter().try_for_each(|account| page.line("read", account))
    }

    pub(super) fn equilibria(&mut self, found: &Equilibria, all: bool) -> io::Result<()> {
        let count = found.equilibria.len();
        for (profile, number) in found.equilibria.iter().zip(1..) {
            if count > 1 {
                writeln!(self.out, "equilibrium {number}")?;
            }
            let payoffs = self.strategies(profile, true)?;
            match found.value {
                Some(_) => self.line("value", &payoffs[0])?,
                None => self.list("payoffs", &payoffs)?,
            }
            let exact = if profile.exact_payoffs.is_some() { ", exactly" } else { "" };
            self.line("gap", &format!("{}{exact}", rough(profile.gap)))?;
            if count > 1 {
                writeln!(self.out)?;
            }
        }
        self.line("method", &found.method)?;
        let can_list = !all
            && self.game.infosets().is_empty()
            && matches!(self.game.actions()[..], [m, n] if m.max(n) <= FEW_ACTIONS && m * n > 1);
        let extent = match (found.complete, found.continuum) {
            (true, Some(true)) => {
                format!("complete: {count} extreme equilibria, and their mixtures below")
            }
            (true, _) if count == 1 => "complete: this is the only equilibrium".to_owned(),
            (true, _) => format!("complete: there are exactly {count} equilibria"),
            (false, _) if can_list => "may be incomplete; --all lists every equilibrium".to_owned(),
            (false, _) => "may be incomplete".to_owned(),
        };
        self.line("list", &extent)?;
        found.convex_sets.iter().try_for_each(|set| {
            let mut numbers: Vec<String> =
                set.iter().map(|place| (place + 1).to_string()).collect();
            numbers[0].insert_str(0, "a continuum: every mixture of equilibria ");
            self.list("", &numbers)
        })
    }

    pub(super) fn assessment(&mut self, assessment: &Assessment) -> io::Result<()> {
        let Assessment { profile, gains, best_responses, exact_gap, .. } = assessment;
        let payoffs = self.strategies(profile, false)?;
        self.list("payoffs", &payoffs)?;
        let gap = match exact_gap.as_deref().filter(|gap| gap.len() <= LONGEST_FRACTION) {
            Some("0") => "0, exactly: this is an equilibrium".to_owned(),
            Some(gap) => format!("{gap}, exactly"),
            None => decimal(profile.gap),
        };
        self.line("gap", &gap)?;
        for (player, &gain) in gains.iter().enumerate().filter(|&(_, &gain)| gain > 0.0) {
            let (name, gain) = (&self.players[player], decimal(gain));
            let advice = match best_responses.get(player) {
                Some(&best) => {
                    format!("{name} would gain {gain} by playing {}", self.label(player, best))
                }
                None => format!("{name} would gain at most {gain}"),
            };
            self.line("", &advice)?;
        }
        Ok(())
    }

    /// Writes each player's strategy, and gives the payoffs in the same style.
    fn strategies(&mut self, profile: &Profile, is_equilibrium: bool) -> io::Result<Vec<String>> {
        let is_short = |fraction: &String| fraction.len() <= LONGEST_FRACTION;
        let exact = profile.exact.as_ref().filter(|mixes| mixes.iter().flatten().all(is_short));
        for (player, mix) in profile.strategies.iter().enumerate() {
            let chance =
                |a: usize| exact.map_or_else(|| decimal(mix[a]), |exact| exact[player][a].clone());
            let shown = (0..mix.len()).filter(|&a| mix.len() <= FEW_ACTIONS || mix[a] > 0.0);
            let is_bare = mix.len() <= FEW_ACTIONS && self.game.action_labels(player).is_none();
            let item = |a| {
                if is_bare {
                    chance(a)
                } else {
                    format!("{}: {}", self.label(player, a), chance(a))
                }
            };
            let items: Vec<String> = shown.map(item).collect();
            self.list(&self.players[player].clone(), &items)?;
        }
        self.behaviour(profile)?;
        let fractions =
            profile.exact_payoffs.clone().filter(|payoffs| payoffs.iter().all(is_short));
        // A payoff that is as small as an equilibrium's gap has no digits to show.
        let is_noise = |payoff: f64| is_equilibrium && payoff.abs() <= profile.gap;
        let rounded = |&payoff: &f64| decimal(if is_noise(payoff) { 0.0 } else { payoff });
        Ok(fractions.unwrap_or_else(|| profile.payoffs.iter().map(rounded).collect()))
    }

    /// Writes a line for each information set of a tree, with the actions that are taken there.
    fn behaviour(&mut self, profile: &Profile) -> io::Result<()> {
        let is_short = |fraction: &String| fraction.len() <= LONGEST_FRACTION;
        let exact = profile
            .exact_behaviour
            .as_ref()
            .filter(|all| all.iter().flatten().flatten().all(is_short));
        for (player, lists) in profile.behaviour.iter().flatten().enumerate() {
            let infosets = &self.game.infosets()[player];
            let labels = Vec::from_iter(
                infosets.iter().take(MANY_INFOSETS).map(|infoset| one_line(&infoset.label)),
            );
            let width =
                labels.iter().map(|label| label.chars().count()).max().unwrap_or(0).min(WIDTH / 2);
            let mut heading = self.players[player].clone();
            for (place, label) in labels.iter().enumerate() {
                let item = |(action, &p): (usize, &f64)| {
                    let chance = exact.map_or_else(
                        || decimal((p * 1e9).round() / 1e9),
                        |exact| exact[player][place][action].clone(),
                    );
                    (chance != "0").then(|| {
                        format!("{}: {chance}", numbered(Some(&infosets[place].actions), action))
                    })
                };
                let items = Vec::from_iter(lists[place].iter().enumerate().filter_map(item));
                self.line(
                    &std::mem::take(&mut heading),
                    &format!("{label:width$}  {}", items.join(", ")),
                )?;
            }
            if infosets.len() > labels.len() {
                self.line(
                    "",
                    &format!(
                        "and {} more information sets, which --json has",
                        infosets.len() - labels.len()
                    ),
                )?;
            }
        }
        Ok(())
    }

    fn label(&self, player: usize, action: usize) -> String {
        numbered(self.game.action_labels(player), action)
    }

    fn line(&mut self, heading: &str, text: &str) -> io::Result<()> {
        writeln!(self.out, "{heading:margin$}  {text}", margin = self.margin)
    }

    /// Writes `items` between commas, on as many lines as they need.
    fn list(&mut self, mut heading: &str, items: &[String]) -> io::Result<()> {
        let mut line = String::new();
        for item in items {
            if !line.is_empty()
                && self.margin + line.chars().count() + item.chars().count() + 3 > WIDTH
            {
                self.line(std::mem::take(&mut heading), std::mem::take(&mut line).trim_end())?;
            }
            line.extend([item, ", "]);
        }
        self.line(heading, line.strip_suffix(", ").unwrap_or_default())
    }
}

/// The label at `place`, or its number from 1 if it has none.
fn numbered(labels: Option<&[String]>, place: usize) -> String {
    let label = labels.map(|labels| one_line(&labels[place])).filter(|label| !label.is_empty());
    label.unwrap_or_else(|| format!("#{}", place + 1))
}

/// A name from a file, without line breaks or what would steer a terminal.
fn one_line(name: &str) -> String {
    printable(name).trim().to_owned()
}

/// `number` to ten digits, without the zeros at its end.
fn decimal(number: f64) -> String {
    let rounded: f64 = format!("{number:.9e}").parse().unwrap_or(number);
    let is_plain = rounded == 0.0 || (1e-5..1e15).contains(&rounded.abs());
    if is_plain { rounded.to_string() } else { format!("{rounded:e}") }
}

/// A gap, of which only the size matters.
fn rough(gap: f64) -> String {
    if gap == 0.0 { "0".to_owned() } else { format!("{gap:.1e}") }
}
