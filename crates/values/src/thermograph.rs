//! Thermographs: the stops of a game as a tax on every move rises from zero.

use crate::value::Form;
use crate::{ByPlayer, Dyadic, Nus, Player, Value};

/// The two walls of a game, which meet at its temperature and go on as a mast at its mean.
#[derive(Clone, Debug)]
pub struct Thermograph {
    walls: ByPlayer<Wall>,
    mean: Dyadic,
    temperature: Dyadic,
}

/// What a player who starts gets, counted in that player's favour, as a function of the tax.
/// Its first piece starts at zero, and its last has no end.
#[derive(Clone, Debug)]
struct Wall(Vec<Piece>);

/// A stretch that is level, or falls as fast as the tax rises.
#[derive(Clone, Debug)]
struct Piece {
    from: Dyadic,
    score: Dyadic,
    falls: bool,
}

impl Wall {
    /// The rest of the piece that holds `t`.
    fn at(&self, t: &Dyadic) -> Piece {
        let Piece { from, score, falls } = &self.0[self.0.partition_point(|p| p.from <= *t) - 1];
        let score = if *falls { score - &(t - from) } else { score.clone() };
        Piece { from: t.clone(), score, falls: *falls }
    }

    fn push(&mut self, piece: Piece) {
        if self.0.last().is_none_or(|last| last.falls != piece.falls) {
            self.0.push(piece);
        }
    }

    /// What the other player gets by paying the tax and moving to the game with this wall.
    fn taxed(&self) -> Self {
        let turn = |Piece { from, score, falls }: &Piece| Piece {
            from: from.clone(),
            score: -&(score + from),
            falls: !falls,
        };
        Self(self.0.iter().map(turn).collect())
    }

    /// The stretches on which both walls are straight: their pieces, and where they end.
    fn beside(&self, other: &Self) -> Vec<(Piece, Piece, Option<Dyadic>)> {
        let mut corners: Vec<&Dyadic> = self.0.iter().chain(&other.0).map(|p| &p.from).collect();
        corners.sort();
        corners.dedup();
        let ends = corners.iter().skip(1).map(|&end| Some(end.clone())).chain([None]);
        corners.iter().zip(ends).map(|(t, end)| (self.at(t), other.at(t), end)).collect()
    }

    /// The better of two walls, at every tax.
    fn best(self, other: Self) -> Self {
        let mut best = Self(Vec::new());
        for (a, b, end) in self.beside(&other) {
            let (high, low) =
                if (&a.score, !a.falls) >= (&b.score, !b.falls) { (a, b) } else { (b, a) };
            let crossing = &high.from + &(&high.score - &low.score);
            let crosses = high.falls && !low.falls && end.is_none_or(|end| crossing < end);
            best.push(high);
            if crosses {
                best.push(Piece { from: crossing, ..low });
            }
        }
        best
    }
}

impl Thermograph {
    /// The thermograph of each of the forms of `value`.
    pub(crate) fn of_forms(value: &Value) -> Vec<Self> {
        let mut found: Vec<Self> = Vec::with_capacity(value.forms().len());
        for form in value.forms() {
            found.push(match form {
                Form::Literal(nus) => Self::of_literal(nus),
                Form::Braces(options) => Self::of_scaffolds(ByPlayer::from_fn(|player| {
                    let moves = options[player].iter().map(|&at| found[at].walls[!player].taxed());
                    moves.reduce(Wall::best).expect("only a number leaves a player no move")
                })),
            });
        }
        found
    }

    fn of_literal(nus: &Nus) -> Self {
        let mast = |player| {
            let score = nus.number.for_player(player);
            Wall(vec![Piece { from: Dyadic::ZERO, score, falls: false }])
        };
        let temperature = if nus.is_number() { -&nus.number.unit() } else { Dyadic::ZERO };
        Self { walls: ByPlayer::from_fn(mast), mean: nus.number.clone(), temperature }
    }

    /// Follows the scaffolds up to where they meet, and raises the mast there.
    fn of_scaffolds(scaffolds: ByPlayer<Wall>) -> Self {
        let [left, right] = &scaffolds.0;
        let meeting = |(a, b, end): (Piece, Piece, Option<Dyadic>)| {
            let gap = &a.score + &b.score;
            let wait = if a.falls && b.falls { gap.halved() } else { gap };
            let t = &a.from + &wait;
            let closes = wait.is_zero() || a.falls || b.falls;
            (closes && end.is_none_or(|end| t <= end)).then_some(t)
        };
        let temperature = left.beside(right).into_iter().find_map(meeting);
        let temperature = temperature.expect("both scaffolds end by falling");
        let mean = left.at(&temperature).score;
        let walls = scaffolds.map(|mut wall| {
            let mast = Piece { falls: false, ..wall.at(&temperature) };
            wall.0.retain(|piece| piece.from < temperature);
            wall.push(mast);
            wall
        });
        Self { walls, mean, temperature }
    }

    /// What one copy is worth in a sum of many.
    pub fn mean(&self) -> &Dyadic {
        &self.mean
    }

    /// The tax above which nobody wants to move. That of the number m/2^k is -1/2^k.
    pub fn temperature(&self) -> &Dyadic {
        &self.temperature
    }

    /// The number at which play stops when `player` starts.
    pub fn stop(&self, player: Player) -> Dyadic {
        self.stop_at(player, &Dyadic::ZERO)
    }

    /// That stop under the tax `t`, which must not be negative.
    pub fn stop_at(&self, player: Player, t: &Dyadic) -> Dyadic {
        self.walls[player].at(t).score.for_player(player)
    }

    /// The tax and the stop at the foot of `player`'s wall and at each of its bends.
    pub fn corners(&self, player: Player) -> impl Iterator<Item = (Dyadic, Dyadic)> {
        self.walls[player].0.iter().map(move |p| (p.from.clone(), p.score.for_player(player)))
    }
}
