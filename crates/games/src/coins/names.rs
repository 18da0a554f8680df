//! The coin-turning games in the catalogue, and how their rules and heads are read.

use outplay_base::Budget;
use outplay_search::Error;

use super::line::Line;
use super::{Coins, Heads};
use crate::catalogue::{Builtin, Entry, Made, family, plain};
use crate::input::{Arg, head, naturals, one_positive};

/// The most factors of a product.
const MAX_FACTORS: usize = 64;

pub(crate) const TURTLES: Entry = Entry {
    name: "turtles",
    notation: "turtles[M](COINS)",
    rules: "Turn a head to tails, and perhaps one coin before it, at most M places before if M is \
            given. Coins are a row of H and T, or the places of the heads, counted from 0.",
    example: r#"turtles("THHT")"#,
    partizan: false,
    make: |parameters, _| row("turtles", parameters),
};

pub(crate) const TWINS: Entry = Entry {
    name: "twins",
    notation: "twins[M](COINS)",
    rules: "Turn a head to tails, and exactly one coin before it, at most M places before if M \
            is given.",
    example: "twins[3](2, 10**18)",
    partizan: false,
    make: |parameters, _| row("twins", parameters),
};

pub(crate) const MOCK_TURTLES: Entry = Entry {
    name: "mock_turtles",
    notation: "mock_turtles(COINS)",
    rules: "Turn up to three coins, the last from heads to tails.",
    example: r#"mock_turtles("THHTH")"#,
    partizan: false,
    make: |parameters, _| row("mock_turtles", parameters),
};

pub(crate) const TURN: Entry = Entry {
    name: "turn",
    notation: "turn[K](COINS)",
    rules: "Turn up to K coins, the last from heads to tails.",
    example: "turn[5](3, 8, 17)",
    partizan: false,
    make: |parameters, _| row("turn", parameters),
};

pub(crate) const RULER: Entry = Entry {
    name: "ruler",
    notation: "ruler(COINS)",
    rules: "Turn any run of coins, the last from heads to tails.",
    example: "ruler(2, 7)",
    partizan: false,
    make: |parameters, _| row("ruler", parameters),
};

pub(crate) const TARTAN: Entry = Entry {
    name: "tartan",
    notation: "tartan[GAMES](HEADS)",
    rules: "A product of coin-turning games, one for each axis. Choose a move along each axis, \
            and turn every coin whose coordinates they all turn, the last from heads to tails.",
    example: "tartan[ruler, mock_turtles]([1, 2], [2, 0])",
    partizan: false,
    make: |parameters, _| {
        if !(1..=MAX_FACTORS).contains(&parameters.len()) {
            return Err(Error::input(format!(
                "expected 1 to {MAX_FACTORS} games in square brackets"
            )));
        }
        let factor = |game: &Arg| match game {
            Arg::Game(name, parameters) => line(name, parameters),
            _ => Err(game.is_not("the name of a coin-turning game")),
        };
        let factors = parameters.iter().map(factor).collect::<Result<_, _>>()?;
        family(Coins {
            name: "tartan",
            head: head("tartan", parameters),
            factors,
            is_product: true,
        })
    },
};

pub(crate) const CORNERS: Entry = Entry {
    name: "corners",
    notation: "corners(HEADS)",
    rules: "Turn the four corners of a rectangle, the last from heads to tails: \
            tartan[twins, twins].",
    example: "corners([2, 3])",
    partizan: false,
    make: |parameters, _| {
        let factors = vec![Line::Twins(u64::MAX), Line::Twins(u64::MAX)];
        plain(
            parameters,
            Coins { name: "corners", head: "corners".into(), factors, is_product: true },
        )
    },
};

fn row(name: &'static str, parameters: &[Arg]) -> Made {
    let factors = vec![line(name, parameters)?];
    family(Coins { name, head: head(name, parameters), factors, is_product: false })
}

fn line(name: &str, parameters: &[Arg]) -> Result<Line, Error> {
    let reach = || match parameters {
        [] => Ok(u64::MAX),
        _ => one_positive(parameters, "how far back the other coin may be"),
    };
    match (name, parameters) {
        ("turtles", _) => reach().map(Line::Turtles),
        ("twins", _) => reach().map(Line::Twins),
        ("turn", _) => {
            one_positive(parameters, "the most coins that a move turns").map(Line::up_to)
        }
        ("mock_turtles", []) => Ok(Line::MockTurtles),
        ("ruler", []) => Ok(Line::Ruler),
        ("mock_turtles" | "ruler", _) => {
            Err(Error::input(format!("{name} takes nothing in square brackets")))
        }
        _ => Err(Error::input(format!("{name} is not a game on one row of coins"))
            .with_help("the factors are turtles, twins, mock_turtles, turn and ruler")),
    }
}

fn from_row(row: &str) -> Result<Heads, Error> {
    if let Some(wrong) = row.chars().find(|coin| !"HTht".contains(*coin)) {
        return Err(Error::input(format!(
            "a row of coins has only H and T, and this has `{wrong}`"
        )));
    }
    let heads = (0..).zip(row.chars()).filter(|(_, coin)| coin.eq_ignore_ascii_case(&'H'));
    Ok(Heads { coordinates: heads.map(|(place, _)| place).collect(), row: Some(row.len()) })
}

impl Coins {
    /// The coordinates of all heads, one after another.
    fn coordinates(&self, arguments: &[Arg]) -> Result<Vec<u64>, Error> {
        const WHAT: &str = "the place of a head";
        let axes = self.factors.len();
        let wrong = |found: usize| {
            Error::input(format!("a head has {axes} coordinates, and this has {found}"))
        };
        let heads = match arguments {
            _ if !self.is_product => return naturals(arguments, WHAT),
            [Arg::File(_)] => {
                let all = naturals(arguments, WHAT)?;
                return if all.len() % axes == 0 { Ok(all) } else { Err(wrong(all.len() % axes)) };
            }
            [Arg::List(heads)] if heads.iter().all(|head| matches!(head, Arg::List(_))) => heads,
            _ => arguments,
        };
        let mut all = Vec::new();
        for head in heads {
            match head {
                Arg::List(places) if places.len() == axes => all.extend(naturals(places, WHAT)?),
                Arg::List(places) => return Err(wrong(places.len())),
                _ => return Err(head.is_not("a head, as a list of its coordinates")),
            }
        }
        Ok(all)
    }
}

impl Builtin for Coins {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<Heads>, Error> {
        if let ([Arg::Text(row)], false) = (arguments, self.is_product) {
            return Ok(vec![from_row(row)?]);
        }
        let coordinates = self.coordinates(arguments)?;
        let mut heads = Vec::from_iter(coordinates.chunks(self.factors.len()));
        heads.sort_unstable();
        if let Some(pair) = heads.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::input(format!(
                "the head at {} is listed twice",
                self.coin_name(pair[0])
            ))
            .with_help("a coin is one head or none; add two games with + to play both"));
        }
        Ok(vec![Heads { coordinates: heads.concat().into(), row: None }])
    }
}
