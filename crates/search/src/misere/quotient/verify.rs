//! Plambeck and Siegel's verification that a monoid tells the outcome of every sum.
//!
//! It does exactly if no sum that it calls P has an option that it calls P, and every other sum that
//! has options has such a one. Both are finite checks, since all that matters of a sum is its image
//! and its *wins*: the elements beside which it has a move to a P-position.

use outplay_base::{Error, Meter};

use super::monoid::{Element, Monoid, Set, Spelling, Word, contains, preimage, word};

/// The least sum in which the game of this `number` has a move from a P-position to another, if the
/// game has this `image` and these `wins`.
pub(super) fn false_p(monoid: &Monoid, number: u32, image: Element, wins: &[u64]) -> Option<Word> {
    let both = monoid.partners(image).iter().zip(wins).map(|(partners, wins)| partners & wins);
    let (place, bits) = both.enumerate().find(|&(_, bits)| bits != 0)?;
    let mut sum = monoid.word(64 * place as Element + bits.trailing_zeros() as Element);
    sum.insert(sum.partition_point(|&game| game > number), number);
    Some(sum)
}

/// The sums of the games so far, in rising order, but for any that has the image of a lesser one and
/// all its wins: whatever is added, it has a winning move if that one has.
pub(super) struct Sums {
    spellings: Vec<Spelling>,
    images: Vec<Element>,
    /// The wins of each, one set after another.
    wins: Vec<u64>,
    /// The places of those that have each image. The empty sum needs no move, and is left out.
    by_image: Vec<Vec<u32>>,
}

impl Sums {
    /// The empty sum alone.
    pub(super) fn new(monoid: &Monoid) -> Self {
        Self {
            spellings: vec![Spelling::default()],
            images: vec![0],
            wins: vec![0; monoid.order().div_ceil(64)],
            by_image: vec![Vec::new(); monoid.order()],
        }
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.wins.capacity() + 16 * self.images.capacity()
    }

    /// Adds the sums with the next game, which has this `number`, `image` and `wins`. If one is called
    /// N and has no winning move, it adds none and gives the least such.
    pub(super) fn add(
        &mut self,
        monoid: &Monoid,
        (number, image, wins): (u32, Element, &[u64]),
        meter: &mut Meter,
    ) -> Result<Option<Word>, Error> {
        let known = self.images.len();
        let false_n = self.close(monoid, (number, image, wins), meter);
        if !matches!(false_n, Ok(None)) {
            for image in self.images.drain(known..) {
                self.by_image[usize::from(image)].pop();
            }
            self.spellings.truncate(known);
            self.wins.truncate(known * wins.len());
        }
        false_n
    }

    fn close(
        &mut self,
        monoid: &Monoid,
        (number, image, own_wins): (u32, Element, &[u64]),
        meter: &mut Meter,
    ) -> Result<Option<Word>, Error> {
        let width = own_wins.len();
        // For each image of a sum, the wins that moves in the new game give it.
        let mut by_new_game: Vec<Option<Set>> = vec![None; monoid.order()];
        // Each new sum is reached in its turn, and gets one more copy of the game.
        let mut before = 0;
        while let Some(&x) = self.images.get(before) {
            let old = &self.wins[before * width..][..width];
            let mut wins = preimage(monoid.row(image), |z| contains(old, z));
            let more = by_new_game[usize::from(x)]
                .get_or_insert_with(|| preimage(monoid.row(x), |z| contains(own_wins, z)));
            wins.iter_mut().zip(&*more).for_each(|(wins, more)| *wins |= more);
            let product = monoid.product(x, image);
            let rivals = &self.by_image[usize::from(product)];
            meter.tick((60 + monoid.order() + 2 * rivals.len()) as u64)?;
            let has_fewer = |&rival: &u32| {
                let theirs = &self.wins[rival as usize * width..][..width];
                theirs.iter().zip(&wins).all(|(theirs, ours)| theirs & !ours == 0)
            };
            if !rivals.iter().rev().any(has_fewer) {
                self.by_image[usize::from(product)].push(self.images.len() as u32);
                self.spellings.push(Spelling { game: number, before: before as u32 });
                self.images.push(product);
                self.wins.extend(&wins);
                if !monoid.is_p(product) && !contains(&wins, 0) {
                    return Ok(Some(word(&self.spellings, self.images.len() - 1)));
                }
            } else if before == 0 {
                break;
            }
            before += 1;
        }
        Ok(None)
    }
}
