//! Plambeck and Siegel's recalibration: from a monoid and the least sum that it gets wrong, a monoid
//! that is right at least up to that sum.
//!
//! Beside each element go counters, which tell that sum from the lesser ones. Each new element gets the
//! outcome of its least word, and elements that no sum tells apart are merged.

use foldhash::HashMap;
use outplay_base::{Error, Meter};

use super::monoid::{Element, Monoid, Spelling, Word, word};
use super::{Candidate, Games, MOST_ELEMENTS, too_many_elements};

/// The most elements before any are merged.
const MOST_UNMERGED: usize = 1 << 22;

/// The weight of a sum: exactly up to an index, and from there on modulo a period.
#[derive(Clone)]
struct Counter {
    /// The weight of each game.
    weights: Vec<u32>,
    index: u32,
    period: u32,
}

impl Counter {
    /// One that tells the weight of `sum` from all others. Nearly every element has period 2 at most, so
    /// longer ones are tried only once the weights have grown.
    fn beyond(sum: &[u32], weights: Vec<u32>) -> Self {
        let weight: u32 = sum.iter().map(|&game| weights[game as usize]).sum();
        let period = match weight {
            0..32 => 2,
            32..64 => 4,
            _ => 12,
        };
        Self { weights, index: weight + 2, period }
    }

    fn states(&self) -> u32 {
        self.index + self.period
    }
}

/// The product of a candidate's monoid with counters. An element is a numeral whose last digit is one of
/// that monoid, and whose others are the counters.
struct Extended<'a> {
    old: &'a Candidate,
    counters: &'a [Counter],
}

impl Extended<'_> {
    fn size(&self) -> usize {
        let states = self.counters.iter().map(|counter| counter.states() as usize);
        states.fold(self.old.monoid.order(), usize::saturating_mul)
    }

    /// The product of `x` with the image of `game`.
    #[inline]
    fn times(&self, x: u32, game: u32) -> u32 {
        let mut unit = self.old.monoid.order() as u32;
        let last = x % unit;
        let image = self.old.images[game as usize];
        let mut x = x - last + u32::from(self.old.monoid.product(last as Element, image));
        for counter in self.counters {
            let weight = counter.weights[game as usize];
            if weight > 0 {
                let before = x / unit % counter.states();
                let after = match (before + weight).checked_sub(counter.index) {
                    Some(beyond) => counter.index + beyond % counter.period,
                    None => before + weight,
                };
                x = x - before * unit + after * unit;
            }
            unit *= counter.states();
        }
        x
    }

    fn image(&self, start: u32, sum: &[u32]) -> u32 {
        sum.iter().fold(start, |x, &game| self.times(x, game))
    }
}

/// The elements of an [`Extended`] monoid that are images of sums, in the order of their least words.
struct Reached {
    numerals: Vec<u32>,
    spellings: Vec<Spelling>,
    is_p: Vec<bool>,
    /// The place of each numeral.
    places: Vec<u32>,
    /// The games that the words are made of.
    generators: Vec<u32>,
}

const UNREACHED: u32 = u32::MAX;

impl Reached {
    fn new(extended: &Extended<'_>, games: &Games, meter: &mut Meter) -> Result<Self, Error> {
        if extended.size() > MOST_UNMERGED {
            return Err(too_many_elements());
        }
        let mut reached = Self {
            numerals: vec![0],
            spellings: vec![Spelling::default()],
            is_p: vec![false],
            places: vec![UNREACHED; extended.size()],
            generators: Vec::new(),
        };
        reached.places[0] = 0;
        for game in 0..extended.old.images.len() as u32 {
            if reached.places[extended.times(0, game) as usize] != UNREACHED {
                continue;
            }
            reached.generators.push(game);
            let mut before = 0;
            while let Some(&x) = reached.numerals.get(before) {
                let product = extended.times(x, game);
                if reached.places[product as usize] == UNREACHED {
                    reached.places[product as usize] = reached.numerals.len() as u32;
                    reached.numerals.push(product);
                    reached.spellings.push(Spelling { game, before: before as u32 });
                    let is_p = reached.last_is_p(extended, games, meter)?;
                    reached.is_p.push(is_p);
                }
                before += 1;
            }
        }
        Ok(reached)
    }

    /// Whether the last word has no option that is called P. Options are lesser, so all have an outcome.
    fn last_is_p(
        &self,
        extended: &Extended<'_>,
        games: &Games,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let sum = word(&self.spellings, self.numerals.len() - 1);
        for moved in (0..sum.len()).filter(|&at| at == 0 || sum[at - 1] != sum[at]) {
            let others = extended.image(extended.image(0, &sum[..moved]), &sum[moved + 1..]);
            meter.tick(20 + 5 * sum.len() as u64)?;
            for option in games.options(sum[moved]) {
                meter.tick(8)?;
                if self.is_p[self.places[extended.image(others, option) as usize] as usize] {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// For each element its class, by Moore's refinement. Classes are numbered as they first occur.
    fn classes(&self, actions: &[Vec<u32>], meter: &mut Meter) -> Result<(Vec<u32>, usize), Error> {
        let mut classes = Vec::from_iter(self.is_p.iter().map(|&is_p| u32::from(is_p)));
        let (mut numbers, mut count, mut unchanged) = (HashMap::default(), 0, 0);
        for action in actions.iter().cycle() {
            meter.tick(8 * action.len() as u64)?;
            numbers.clear();
            let mut number = |pair: [u32; 2]| {
                let next = numbers.len() as u32;
                *numbers.entry(pair).or_insert(next)
            };
            classes = classes
                .iter()
                .zip(action)
                .map(|(&own, &to)| number([own, classes[to as usize]]))
                .collect();
            unchanged = if numbers.len() == count { unchanged + 1 } else { 0 };
            count = numbers.len();
            if count > MOST_ELEMENTS {
                return Err(too_many_elements());
            } else if unchanged == actions.len() {
                break;
            }
        }
        Ok((classes, count))
    }

    fn merged(&self, extended: &Extended<'_>, meter: &mut Meter) -> Result<Candidate, Error> {
        let place = |numeral: u32| self.places[numeral as usize];
        let action =
            |&game: &u32| self.numerals.iter().map(|&x| place(extended.times(x, game))).collect();
        let actions = Vec::from_iter(self.generators.iter().map(action));
        let (classes, order) = self.classes(&actions, meter)?;
        let mut firsts = Vec::with_capacity(order);
        for (place, &class) in classes.iter().enumerate() {
            firsts.extend((class as usize == firsts.len()).then_some(place));
        }
        let spelling = |&first: &usize| {
            let Spelling { game, before } = self.spellings[first];
            Spelling { game, before: classes[before as usize] }
        };
        let mut by_game = vec![Vec::new(); extended.old.images.len()];
        for (&game, action) in self.generators.iter().zip(&actions) {
            by_game[game as usize]
                .extend(firsts.iter().map(|&x| classes[action[x] as usize] as Element));
        }
        meter.tick(2 * (order * order) as u64)?;
        let is_p = Vec::from_iter(firsts.iter().map(|&first| self.is_p[first]));
        let times = |x: Element, game: u32| by_game[game as usize][usize::from(x)];
        let image = |game| classes[place(extended.times(0, game)) as usize] as Element;
        Ok(Candidate {
            monoid: Monoid::new(firsts.iter().map(spelling).collect(), &is_p, times),
            images: (0..extended.old.images.len() as u32).map(image).collect(),
        })
    }
}

/// The candidate with these `counters` beside `old`, if they make `failure` the least word of its element.
fn separated(
    old: &Candidate,
    counters: &[Counter],
    failure: &[u32],
    games: &Games,
    meter: &mut Meter,
) -> Result<Option<Candidate>, Error> {
    let extended = Extended { old, counters };
    let reached = Reached::new(&extended, games, meter)?;
    let place = reached.places[extended.image(0, failure) as usize];
    let is_least = word(&reached.spellings, place as usize) == failure;
    is_least.then(|| reached.merged(&extended, meter)).transpose()
}

/// The candidate after `old`, which is right on all sums less than `failure`.
///
/// Most often a generator only needs more powers, and each game keeps its word. So the generators are
/// counted first, one at a time. Then the greatest games of the sum are, as few as will do.
pub(super) fn recalibrate(
    old: &Candidate,
    failure: &[u32],
    games: &Games,
    meter: &mut Meter,
) -> Result<Candidate, Error> {
    let words = Vec::from_iter(old.images.iter().map(|&image| old.monoid.word(image)));
    let mut generators = Vec::from_iter(failure.iter().flat_map(|&game| &words[game as usize]));
    generators.sort_unstable();
    let mut generators = Vec::from_iter(generators.chunk_by(|a, b| a == b));
    generators.sort_by_key(|copies| std::cmp::Reverse(copies.len()));
    for copies in generators {
        let weight = |word: &Word| word.iter().filter(|&game| game == copies[0]).count() as u32;
        let counter = Counter::beyond(failure, words.iter().map(weight).collect());
        if let Some(new) = separated(old, &[counter], failure, games, meter)? {
            return Ok(new);
        }
    }
    let mut counters = Vec::new();
    for copies in failure.chunk_by(|a, b| a == b) {
        let weights = (0..words.len() as u32).map(|game| u32::from(game == copies[0]));
        counters.push(Counter::beyond(failure, weights.collect()));
        if let Some(new) = separated(old, &counters, failure, games, meter)? {
            return Ok(new);
        }
    }
    unreachable!("a sum is the least that has at least as many copies of each of its games")
}
