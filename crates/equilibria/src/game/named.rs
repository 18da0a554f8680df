//! The games that have a name.

use outplay_base::{Budget, Error};

use super::{CardGame, Edge, Game, Matrix, Payoffs, Polymatrix};
use crate::smooth::Continuous;

/// How each name is written.
const NOTATIONS: &[&str] = &[
    "rps",
    "biased_rps",
    "random[PLAYERS, ACTIONS]",
    "blotto[A, B, FIELDS]",
    "cournot[FIRMS]",
    "saddle",
    "kuhn_poker",
    "leduc_poker",
    "liars_dice[SIDES]",
    "goofspiel[CARDS]",
];

/// A built-in game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// Rock, paper, scissors.
    Rps,
    /// The three-player game of the APMD paper, with one biased matrix between each pair.
    BiasedRps,
    /// A zero-sum game between each pair of players, with entries uniform in -1..1.
    Random {
        /// How many play.
        players: usize,
        /// How many actions each has.
        actions: usize,
    },
    /// Colonel Blotto: the payoff is the share of fields won less the share lost.
    Blotto {
        /// How many soldiers each side spreads over the fields.
        soldiers: [u64; 2],
        /// How many fields there are.
        fields: usize,
    },
    /// A game in which each player picks a number.
    Continuous(Continuous),
    /// A game tree.
    Tree(CardGame),
}

impl Named {
    /// Reads `name` or `name[a, b]`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (name, rest) = text.split_at(text.find(['[', '(']).unwrap_or(text.len()));
        let notation = notation_of(name.trim())?;
        let misused =
            || Error::input(format!("this game is written `{notation}`")).at(0..text.len());
        let numbers = match rest.trim_end().strip_prefix('[').and_then(|r| r.strip_suffix(']')) {
            Some(list) => list.split(',').map(count).collect::<Option<_>>().ok_or_else(misused)?,
            None if rest.is_empty() => Vec::new(),
            None => return Err(misused()),
        };
        let at_least = |least: u64, given: u64, what: &str| match given >= least {
            // No memory holds a game of that size, so it is refused when it is built.
            true => Ok(usize::try_from(given).unwrap_or(usize::MAX)),
            false => Err(Error::input(format!("{what} must be at least {least} in `{notation}`"))),
        };
        match (name.trim(), &numbers[..]) {
            ("rps", []) => Ok(Self::Rps),
            ("biased_rps", []) => Ok(Self::BiasedRps),
            ("random", &[players, actions]) => Ok(Self::Random {
                players: at_least(2, players, "PLAYERS")?,
                actions: at_least(1, actions, "ACTIONS")?,
            }),
            ("blotto", &[a, b, fields]) => {
                Ok(Self::Blotto { soldiers: [a, b], fields: at_least(1, fields, "FIELDS")? })
            }
            ("cournot", &[firms]) => {
                Ok(Self::Continuous(Continuous::Cournot { firms: at_least(1, firms, "FIRMS")? }))
            }
            ("saddle", []) => Ok(Self::Continuous(Continuous::Saddle)),
            ("kuhn_poker", []) => Ok(Self::Tree(CardGame::Kuhn)),
            ("leduc_poker", []) => Ok(Self::Tree(CardGame::Leduc)),
            ("liars_dice", []) => Ok(Self::Tree(CardGame::LiarsDice(6))),
            ("liars_dice", &[sides]) => {
                Ok(Self::Tree(CardGame::LiarsDice(at_least(1, sides, "SIDES")?)))
            }
            ("goofspiel", &[cards]) => {
                Ok(Self::Tree(CardGame::Goofspiel(at_least(1, cards, "CARDS")?)))
            }
            _ => Err(misused()),
        }
    }

    /// Whether the game depends on the seed.
    pub fn is_random(self) -> bool {
        matches!(self, Self::Random { .. })
    }

    /// The game, drawn from `seed` if it is random.
    pub fn build(self, seed: u64, budget: &Budget) -> Result<Game, Error> {
        Ok(match self {
            Self::Rps => {
                let beats = [[0.0, -1.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 1.0, 0.0]];
                with_hands(between_pairs(2, 3, |i, j| beats[i][j], budget)?)
            }
            Self::BiasedRps => {
                let third = 1.0 / 3.0;
                let beats = [[0.0, -third, 1.0], [third, 0.0, -third], [-1.0, third, 0.0]];
                with_hands(between_pairs(3, 3, |i, j| beats[i][j], budget)?)
            }
            Self::Random { players, actions } => {
                let pairs = players as f64 * (players - 1) as f64 / 2.0;
                let each = 8.0 * (actions as f64).powi(2) + size_of::<Edge>() as f64;
                budget.reserve("the game", (pairs * each) as u64)?;
                let mut rng = fastrand::Rng::with_seed(seed);
                // From the raw bits, so that a seed keeps its game whatever `Rng::f64` does.
                let mut uniform = move || (rng.u64(..) >> 11) as f64 * f64::EPSILON - 1.0;
                between_pairs(players, actions, |_, _| uniform(), budget)?
            }
            Self::Blotto { soldiers, fields } => blotto(soldiers, fields, budget)?,
            Self::Tree(game) => Game::new(Payoffs::Tree(game.tree(budget)?)),
            Self::Continuous(game) => {
                // Each player's labels and strategy set.
                budget.reserve("the game", (game.players() as u64).saturating_mul(256))?;
                Game::new(Payoffs::Continuous(game))
            }
        })
    }
}

fn notation_of(name: &str) -> Result<&'static str, Error> {
    let distance = |notation: &&str| {
        strsim::damerau_levenshtein(name, notation.split('[').next().unwrap_or(notation))
    };
    let unknown = Error::input(format!("there is no game or file named `{name}`"));
    let begun =
        NOTATIONS.iter().copied().find(|notation| notation.starts_with(&format!("{name}_")));
    match begun.or(NOTATIONS.iter().copied().min_by_key(distance)) {
        Some(notation) if distance(&notation) == 0 => Ok(notation),
        Some(notation) if distance(&notation) <= 2 || notation.starts_with(name) => {
            Err(unknown.with_help(format!("did you mean `{notation}`?")))
        }
        _ => Err(unknown.with_help(format!("the named games are {}", NOTATIONS.join(", ")))),
    }
}

/// A whole number: `1000`, `1_000`, `1e3` or `10**3`.
fn count(text: &str) -> Option<u64> {
    let text = text.trim().replace('_', "");
    if let Some((base, power)) = text.split_once("**") {
        return base.trim().parse::<u64>().ok()?.checked_pow(power.trim().parse().ok()?);
    }
    text.parse::<f64>().ok().filter(|n| *n >= 0.0 && n.fract() == 0.0).map(|n| n as u64)
}

/// The zero-sum game in which each pair of players in turn has a matrix of `entry(row, column)`.
fn between_pairs(
    players: usize,
    actions: usize,
    mut entry: impl FnMut(usize, usize) -> f64,
    budget: &Budget,
) -> Result<Game, Error> {
    let mut matrix = || -> Result<Matrix, Error> {
        let mut floats = Vec::with_capacity(actions * actions);
        for i in 0..actions {
            budget.check()?;
            floats.extend((0..actions).map(|j| entry(i, j)));
        }
        Matrix::new(actions, actions, floats)
    };
    if players == 2 {
        return Ok(Game::new(Payoffs::ZeroSum(matrix()?)));
    }
    let pairs = (0..players).flat_map(|i| (i + 1..players).map(move |j| [i, j]));
    let edges = pairs.map(|players| matrix().map(|matrix| Edge { players, matrix }));
    Ok(Game::new(Payoffs::Polymatrix(Polymatrix::new(edges.collect::<Result<_, _>>()?)?)))
}

fn with_hands(mut game: Game) -> Game {
    for labels in &mut game.labels {
        labels.actions = Some(["rock", "paper", "scissors"].map(String::from).to_vec());
    }
    game
}

fn blotto(soldiers: [u64; 2], fields: usize, budget: &Budget) -> Result<Game, Error> {
    let [m, n] = soldiers.map(|total| count_splits(total, fields));
    budget.reserve("the game", (8.0 * m * n + 16.0 * (m + n) * (fields as f64 + 4.0)) as u64)?;
    let [rows, cols] = soldiers.map(|total| splits(total, fields));
    let mut floats = Vec::with_capacity(rows.len() * cols.len());
    for ours in &rows {
        budget.check()?;
        floats.extend(cols.iter().map(|theirs| {
            let results = ours.iter().zip(theirs).map(|(a, b)| a.cmp(b) as i64);
            results.sum::<i64>() as f64 / fields as f64
        }));
    }
    let matrix = Matrix::new(rows.len(), cols.len(), floats).expect("each side has a split");
    let label = |split: &Vec<u64>| split.iter().map(u64::to_string).collect::<Vec<_>>().join("-");
    Ok(Game::new(Payoffs::ZeroSum(matrix))
        .with_actions(0, Some(rows.iter().map(label).collect()))
        .with_actions(1, Some(cols.iter().map(label).collect())))
}

/// The number of [`splits`], or at least a number that no memory holds.
fn count_splits(total: u64, fields: usize) -> f64 {
    let dividers = fields as u64 - 1;
    let (few, many) = (total.min(dividers), total.max(dividers));
    (1..=few.min(64)).map(|k| (many as f64 + k as f64) / k as f64).product()
}

/// The ways to spread `total` soldiers over `fields`, in lexicographic order.
fn splits(total: u64, fields: usize) -> Vec<Vec<u64>> {
    let mut split = vec![0; fields];
    split[fields - 1] = total;
    let mut all = vec![split.clone()];
    while let Some(last) = split.iter().rposition(|&n| n > 0).filter(|&last| last > 0) {
        let moved = std::mem::take(&mut split[last]);
        split[last - 1] += 1;
        split[fields - 1] = moved - 1;
        all.push(split.clone());
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(text: &str) -> Result<Game, Error> {
        Named::parse(text)?.build(0, &Budget::default())
    }

    #[test]
    fn blotto_lists_every_split_once() {
        assert_eq!(
            splits(2, 3),
            [[0, 0, 2], [0, 1, 1], [0, 2, 0], [1, 0, 1], [1, 1, 0], [2, 0, 0]]
        );
        for (total, fields) in [(0, 1), (0, 4), (5, 1), (7, 4), (2, 9)] {
            assert_eq!(splits(total, fields).len() as f64, count_splits(total, fields).round());
        }
        let Payoffs::ZeroSum(a) = game("blotto[2, 1, 3]").unwrap().payoffs else { panic!() };
        assert_eq!((a.shape(), a.exact(1, 0).to_string()), ((6, 3), "1/3".into()));
    }

    #[test]
    fn blotto_compares_armies_past_32_bits() {
        let Payoffs::ZeroSum(a) = game("blotto[5e9, 10**10, 1]").unwrap().payoffs else { panic!() };
        assert_eq!(a.as_slice(), [-1.0]);
    }

    #[test]
    fn names_are_checked_and_huge_games_refused() {
        assert_eq!(game("random[3, 1e1]").unwrap().payoffs.actions(), [10, 10, 10]);
        for text in ["rsp", "rps[2]", "random", "random(2, 3)", "random[1, 3]", "blotto[1, 1, 0]"] {
            assert!(game(text).is_err_and(|error| error.is_mistake()), "{text}");
        }
        for text in ["random[2, 1e9]", "random[1e30, 1]", "blotto[1e18, 1e18, 1e18]"] {
            assert!(game(text).is_err_and(|error| !error.is_mistake()), "{text}");
        }
    }
}
