//! Misère quotients, after Plambeck and Siegel.
//!
//! Two sums of some games are equivalent if adding any third such sum gives both the same misère
//! outcome. The classes form a commutative monoid, the quotient. Where it is finite, the outcome of a
//! sum of any size is a product in it.

mod monoid;
mod presentation;
mod recalibrate;
mod series;
mod verify;

use outplay_base::{Budget, Claim, Error, Meter};

pub(super) use self::monoid::Element;
use self::monoid::{Monoid, Set, Spelling, Word};
pub(super) use self::presentation::Presented;
use self::recalibrate::recalibrate;
pub(super) use self::series::Series;
use self::verify::{Sums, false_p};

/// The most elements of a quotient, and of any guess on the way to it.
const MOST_ELEMENTS: usize = 8000;

fn too_many_elements() -> Error {
    Error::out_of_reach(
        format!("the misère quotient grows past {MOST_ELEMENTS} elements, and may be infinite"),
        "ask about smaller heaps",
    )
}

/// The options of each game, as sums of earlier games.
#[derive(Default)]
struct Games(Vec<Box<[u32]>>);

impl Games {
    /// Follows each option.
    const END: u32 = u32::MAX;

    fn options(&self, game: u32) -> impl Iterator<Item = &[u32]> {
        let options = self.0[game as usize].split_inclusive(|&part| part == Self::END);
        options.map(|option| &option[..option.len() - 1])
    }
}

/// A monoid, with the image of each game in it.
#[derive(Clone)]
struct Candidate {
    monoid: Monoid,
    images: Vec<Element>,
}

impl Candidate {
    fn image(&self, sum: impl IntoIterator<Item = u32>) -> Element {
        sum.into_iter().fold(0, |x, game| self.monoid.product(x, self.images[game as usize]))
    }

    /// The elements beside which `game` has a move to a P-position.
    fn wins(&self, games: &Games, game: u32, meter: &mut Meter) -> Result<Set, Error> {
        let mut wins = vec![0; self.monoid.order().div_ceil(64)];
        meter.tick((games.0[game as usize].len() * (2 + wins.len() / 2) + 50) as u64)?;
        for option in games.options(game) {
            let partners = self.monoid.partners(self.image(option.iter().copied()));
            wins.iter_mut().zip(partners).for_each(|(wins, more)| *wins |= more);
        }
        Ok(wins)
    }

    /// Its sums if it is right on all, or else the least on which it is wrong.
    fn verify(&self, games: &Games, meter: &mut Meter) -> Result<Result<Sums, Word>, Error> {
        let (mut sums, mut failure) = (Sums::new(&self.monoid), None::<Word>);
        for (game, &image) in (0..).zip(&self.images) {
            if failure.as_ref().is_some_and(|failure| failure[0] < game) {
                break;
            }
            let wins = self.wins(games, game, meter)?;
            let false_n = sums.add(&self.monoid, (game, image, &wins), meter)?;
            let false_p = false_p(&self.monoid, game, image, &wins);
            failure = [failure, false_n, false_p].into_iter().flatten().min();
        }
        Ok(failure.map_or(Ok(sums), Err))
    }
}

/// The quotient of the games that have been added. It is verified at all times.
pub(super) struct Quotient {
    games: Games,
    known: Candidate,
    sums: Sums,
    budget: Budget,
    meter: Meter,
    claim: Claim,
    option_bytes: usize,
}

impl Quotient {
    /// The quotient of no games.
    pub(super) fn new(budget: &Budget) -> Self {
        let monoid = Monoid::new(vec![Spelling::default()], &[false], |x, _| x);
        Self {
            games: Games::default(),
            sums: Sums::new(&monoid),
            known: Candidate { monoid, images: Vec::new() },
            budget: budget.clone(),
            meter: budget.meter("steps on a misère quotient", 1),
            claim: budget.claim("the misère quotient"),
            option_bytes: 0,
        }
    }

    /// Adds the game whose `options` are sums of earlier games, and gives its number. A game with no
    /// option is the empty sum, and has none. A failure leaves the quotient as it was.
    pub(super) fn add<S: IntoIterator<Item = u32>>(
        &mut self,
        options: impl IntoIterator<Item = S>,
    ) -> Result<Option<u32>, Error> {
        let options = options.into_iter().flat_map(|sum| sum.into_iter().chain([Games::END]));
        let options: Box<[u32]> = options.collect();
        if options.is_empty() {
            return Ok(None);
        }
        let (game, bytes) = (self.games.0.len() as u32, size_of_val(&*options) + 40);
        self.claim.resize(
            (self.option_bytes + bytes + self.known.monoid.bytes() + self.sums.bytes()) as u64,
        )?;
        self.games.0.push(options);
        self.extend(game).inspect_err(|_| drop(self.games.0.pop()))?;
        self.option_bytes += bytes;
        Ok(Some(game))
    }

    /// Finds the image of the new `game`: an element that there is, or else one of a new monoid.
    fn extend(&mut self, game: u32) -> Result<(), Error> {
        let Self { games, known, sums, meter, budget, .. } = self;
        let wins = known.wins(games, game, meter)?;
        meter.tick(4 * known.monoid.order() as u64)?;
        for image in 0..known.monoid.order() as Element {
            let is_wrong = known.monoid.partners(image).iter().zip(&wins).any(|(a, b)| a & b != 0);
            if !is_wrong && sums.add(&known.monoid, (game, image, &wins), meter)?.is_none() {
                known.images.push(image);
                return Ok(());
            }
        }
        let (mut guess, mut failure) = (known.clone(), vec![game]);
        guess.images.push(0);
        let mut claim = budget.claim("the misère quotient");
        loop {
            guess = recalibrate(&guess, &failure, games, meter)?;
            // The next guess is built beside this one, and is seldom over twice its size.
            claim.resize(3 * guess.monoid.bytes() as u64)?;
            match guess.verify(games, meter)? {
                Err(next) => failure = next,
                Ok(verified) => {
                    (*known, *sums) = (guess, verified);
                    return Ok(());
                }
            }
        }
    }

    /// How many elements it has.
    pub(super) fn order(&self) -> usize {
        self.known.monoid.order()
    }

    /// The element of a `sum` of games. Adding a game may change it.
    pub(super) fn image(&self, sum: impl IntoIterator<Item = u32>) -> Element {
        self.known.image(sum)
    }

    pub(super) fn product(&self, x: Element, y: Element) -> Element {
        self.known.monoid.product(x, y)
    }

    /// Whether the player to move loses the sums that `x` stands for.
    pub(super) fn is_p(&self, x: Element) -> bool {
        self.known.monoid.is_p(x)
    }

    /// Its elements by name, and the relations among its generators.
    pub(super) fn presented(&self) -> Presented {
        Presented::of(&self.known)
    }
}
