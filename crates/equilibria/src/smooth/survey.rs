//! Estimates from the gradients of a game alone: its scale, and whether it is monotone.

use fastrand::Rng;
use outplay_base::{Budget, Error};

use super::{Profiles, SmoothGame, StrategySet, tree_of};

/// Pairs of profiles on which monotonicity is tested.
const PAIRS: usize = 48;

/// Rounds of the power method, in the Euclidean norm and in ℓ1.
const EUCLIDEAN_ROUNDS: usize = 24;
const L1_ROUNDS: usize = 6;

/// Differences under this share of the numbers that they came from are put down to rounding.
const ROUNDING: f64 = 1e-11;

/// The units of a game, from which its learners' defaults are derived.
///
/// The constants are estimates from below, by the power method and from sampled pairs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The least L with |g(p) − g(q)| ≤ L |p − q| in the Euclidean norm, along the sets.
    pub euclidean: f64,
    /// The same with each player's move measured in ℓ1 and gradient in ℓ∞, which is what entropy
    /// needs; or half the widest spread of a player's gradient, if that is more.
    pub entropic: f64,
    /// The width of the widest set: 1 for simplices.
    pub width: f64,
    /// The most coordinates that a strategy has.
    pub dimension: usize,
    /// Whether the game is a tree. Both constants are then half the range of its payoffs.
    pub is_tree: bool,
}

impl Scale {
    /// The scale of a game on `set` of which only the constant `smoothness` is known.
    pub fn stated(smoothness: f64, set: &StrategySet) -> Self {
        let (width, dimension) = (or_one(set.width()), set.dimension());
        Self {
            euclidean: smoothness,
            entropic: smoothness,
            width,
            dimension,
            is_tree: matches!(set, StrategySet::Tree(_)),
        }
    }
}

/// Where a quantity vanishes, any unit will do.
fn or_one(unit: f64) -> f64 {
    if unit > 0.0 { unit } else { 1.0 }
}

/// The findings about one game.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Its units, or `None` if some gradient was not finite.
    pub scale: Option<Scale>,
    /// Whether ⟨g(p) − g(q), p − q⟩ ≤ 0 held for every pair tried. `false` is a proof.
    ///
    /// `true` is nearly one for a game in payoff tables. There no player's gradient depends on
    /// their own strategy, so the product has mean 0 over random pairs, and unless it always
    /// vanishes it is often positive.
    pub monotone: bool,
    /// The same, if each of two players may have a unit of their own.
    pub monotone_in_units: bool,
    /// For each player, how many times less their gradients change than those that change most.
    pub units: Vec<f64>,
}

impl Survey {
    /// The game's units, or why it has none.
    pub fn scale(&self) -> Result<Scale, Error> {
        self.scale.ok_or_else(|| {
            Error::input("the game's gradients are not finite, or too large or small to work with")
                .with_help("keep the size of the payoffs between 1e-290 and 1e290")
        })
    }

    /// Takes about 200 gradients of `game`, at points that depend on its `profiles` alone.
    pub fn of(game: &dyn SmoothGame, profiles: &Profiles, budget: &Budget) -> Result<Self, Error> {
        let mut probe = Probe {
            game,
            profiles,
            budget,
            rng: Rng::with_seed(0),
            euclidean: 0.0,
            entropic: 0.0,
            spread: 0.0,
            finite: true,
            monotone: true,
            changes: vec![0.0; profiles.players().len()],
            products: Vec::new(),
        };
        let tree = tree_of(game);
        match tree {
            Some(tree) if tree.is_constant_sum() => {}
            Some(_) => probe.random_pairs()?,
            None => {
                probe.random_pairs()?;
                probe.power_method()?;
                probe.power_method_in_l1()?;
            }
        }
        if let Some(tree) = tree {
            (probe.euclidean, probe.entropic, probe.spread) =
                (tree.range / 2.0, tree.range / 2.0, 0.0);
        }
        let width = or_one(profiles.players().map(|(set, _)| set.width()).fold(0.0, f64::max));
        let dimension = profiles.players().map(|(set, _)| set.dimension()).fold(0, usize::max);
        // Where the gradients never change, their size gives the unit.
        let euclidean =
            or_one(if probe.euclidean > 0.0 { probe.euclidean } else { probe.spread / width });
        let entropic = or_one(probe.entropic.max(probe.spread));
        let finite = probe.finite && euclidean.is_normal() && entropic.is_normal();
        let scale = finite.then_some(Scale {
            euclidean,
            entropic,
            width,
            dimension,
            is_tree: tree.is_some(),
        });
        let most = probe.changes.iter().copied().fold(0.0, f64::max);
        let units =
            probe.changes.iter().map(|&own| if own > 0.0 { most / own } else { 1.0 }).collect();
        let monotone_in_units = probe.monotone || probe.are_opposed();
        Ok(Self { scale, monotone: probe.monotone, monotone_in_units, units })
    }
}

struct Probe<'a> {
    game: &'a dyn SmoothGame,
    profiles: &'a Profiles,
    budget: &'a Budget,
    rng: Rng,
    euclidean: f64,
    entropic: f64,
    spread: f64,
    finite: bool,
    monotone: bool,
    /// For each player, the most that their gradient has changed for a move of length 1.
    changes: Vec<f64>,
    /// In a game of two, each player's share of ⟨g(p) − g(q), p − q⟩ for each pair.
    products: Vec<[f64; 2]>,
}

impl Probe<'_> {
    /// Whether two players' shares always cancel, once one of them is given another unit.
    fn are_opposed(&self) -> bool {
        let [first, second] =
            [0, 1].map(|player| self.products.iter().map(|pair| pair[player].abs()).sum::<f64>());
        let cancel = |pair: &[f64; 2]| (pair[0] / first + pair[1] / second).abs() <= ROUNDING;
        !self.products.is_empty() && self.products.iter().all(cancel)
    }

    /// Tries pairs in which all players differ, and pairs in which about two do.
    fn random_pairs(&mut self) -> Result<(), Error> {
        let players = self.profiles.players().len();
        for pair in 0..PAIRS {
            let p = self.sample();
            let q = self.profiles.build(|set, place| {
                let moves = pair % 2 == 0 || self.rng.u64(..players as u64) < 2;
                if moves { set.sample(&mut self.rng) } else { p[place].to_vec() }
            });
            self.compare(&p, &q)?;
        }
        Ok(())
    }

    /// Moves from the centre along the change that the last move made in the gradients.
    fn power_method(&mut self) -> Result<(), Error> {
        let centre = self.profiles.build(|set, _| set.centre());
        let corner = self.profiles.build(|set, _| set.vertex(&vec![-1.0; set.dimension()]));
        let room: Vec<f64> = (self.profiles.players())
            .flat_map(|(set, place)| place.map(move |at| (set, at)))
            .map(|(set, at)| match set {
                StrategySet::Simplex(_) | StrategySet::Tree(_) => centre[at],
                StrategySet::Box(_) => centre[at] - corner[at],
            })
            .collect();
        let mut direction = difference(&self.sample(), &centre);
        for _ in 0..EUCLIDEAN_ROUNDS {
            let limits = room.iter().zip(&direction).map(|(room, d)| room / d.abs());
            let length = limits.fold(f64::INFINITY, f64::min) / 2.0;
            if !length.is_finite() {
                break;
            }
            let moved: Vec<f64> =
                centre.iter().zip(&direction).map(|(c, d)| c + length * d).collect();
            direction = self.compare(&moved, &centre)?;
        }
        Ok(())
    }

    /// The power method between opposite vertices, which are the extreme moves in ℓ1.
    fn power_method_in_l1(&mut self) -> Result<(), Error> {
        for _ in 0..4 {
            let mut direction = difference(&self.sample(), &self.sample());
            for _ in 0..L1_ROUNDS {
                // Chance breaks the ties, since rounding would break them differently in each unit.
                let jitter = 1e-6 * norm(&direction);
                direction.iter_mut().for_each(|d| *d += jitter * self.rng.f64());
                let opposite: Vec<f64> = direction.iter().map(|d| -d).collect();
                let [p, q] = [direction, opposite]
                    .map(|along| self.profiles.build(|set, place| set.vertex(&along[place])));
                direction = self.compare(&p, &q)?;
            }
        }
        Ok(())
    }

    /// Learns what it can from one pair of profiles, and gives g(p) − g(q) along the sets.
    fn compare(&mut self, p: &[f64], q: &[f64]) -> Result<Vec<f64>, Error> {
        self.budget.check()?;
        let (at_p, at_q) = (self.gradients(p), self.gradients(q));
        let [p, q] =
            [p, q].map(|profile| self.profiles.build(|set, place| set.linear(&profile[place])));
        let (shift, mut change) = (difference(&p, &q), difference(&at_p, &at_q));
        let doubt = ROUNDING * (norm(&at_p) + norm(&at_q));
        let (mut shifts, mut changes) = (Vec::new(), Vec::new());
        for (set, place) in self.profiles.players() {
            if !matches!(set, StrategySet::Tree(_)) {
                set.make_tangent(&mut change[place.clone()]);
            }
            shifts.push(shift[place.clone()].iter().map(|s| s.abs()).sum());
            changes.push(half_spread(set, &change[place.clone()]));
            self.spread = self.spread.max(half_spread(set, &at_p[place]));
        }
        if norm(&change) <= doubt || norm(&shift) == 0.0 {
            return Ok(vec![0.0; change.len()]);
        }
        self.euclidean = self.euclidean.max(norm(&change) / norm(&shift));
        self.entropic = self.entropic.max(norm(&changes) / norm(&shifts));
        let mut products = Vec::new();
        for ((_, place), most) in self.profiles.players().zip(&mut self.changes) {
            let own = norm(&change[place.clone()]);
            if own > ROUNDING * (norm(&at_p[place.clone()]) + norm(&at_q[place.clone()])) {
                *most = most.max(own / norm(&shift));
            }
            products.push(place.map(|at| change[at] * shift[at]).sum::<f64>());
        }
        self.monotone &= products.iter().sum::<f64>() <= doubt * norm(&shift);
        self.products.extend(<[f64; 2]>::try_from(products));
        Ok(change)
    }

    fn gradients(&mut self, profile: &[f64]) -> Vec<f64> {
        let mut gradients = vec![0.0; profile.len()];
        self.game.gradients(profile, &mut gradients);
        if !gradients.iter().all(|g| g.abs() < 1e300) {
            self.finite = false;
            gradients.fill(0.0);
        }
        gradients
    }

    fn sample(&mut self) -> Vec<f64> {
        self.profiles.build(|set, _| set.sample(&mut self.rng))
    }
}

fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// The Euclidean norm, which neither overflows nor underflows in any unit.
fn norm(vector: &[f64]) -> f64 {
    let unit = vector.iter().fold(f64::MIN_POSITIVE, |most, v| most.max(v.abs()));
    unit * vector.iter().map(|v| (v / unit).powi(2)).sum::<f64>().sqrt()
}

/// The ℓ∞ norm of a gradient, up to the constant that changes nothing on a simplex.
fn half_spread(set: &StrategySet, gradient: &[f64]) -> f64 {
    let most = gradient.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let least = gradient.iter().copied().fold(f64::INFINITY, f64::min);
    match set {
        StrategySet::Simplex(_) | StrategySet::Tree(_) => (most - least) / 2.0,
        StrategySet::Box(_) => most.max(-least),
    }
}
