//! A cache of comparisons, in which one memory access tells how two games compare both ways.

/// The answer to one comparison is two bits: whether it is known, and what it is.
const ANSWER: u64 = 0b11;

/// The bits of a slot below the pair of games that it is about.
const ANSWERS: u32 = 4;

/// A pair of games, in 60 bits, and which way round they are compared.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    pub(super) pair: u64,
    pub(super) reversed: bool,
}

impl Name {
    #[inline]
    fn shift(self) -> u32 {
        2 * u32::from(self.reversed)
    }
}

/// Each pair has one slot, and pushes out whatever was there. The cache doubles whenever as many
/// pairs have come in as it has slots, so work that is done twice stays a small share of it all.
#[derive(Debug)]
pub(super) struct Comparisons {
    slots: Vec<u64>,
    arrivals: usize,
}

impl Default for Comparisons {
    fn default() -> Self {
        Self { slots: vec![0; 16], arrivals: 0 }
    }
}

impl Comparisons {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline]
    fn place(&self, pair: u64) -> usize {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        (pair.wrapping_mul(GOLDEN) >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    pub(super) fn get(&self, name: Name) -> Option<bool> {
        let slot = self.slots[self.place(name.pair)];
        let answer = slot >> name.shift() & ANSWER;
        (slot >> ANSWERS == name.pair && answer != 0).then_some(answer == ANSWER)
    }

    #[inline]
    pub(super) fn insert(&mut self, name: Name, answer: bool) {
        let place = self.place(name.pair);
        if self.slots[place] >> ANSWERS != name.pair {
            self.slots[place] = name.pair << ANSWERS;
            self.arrivals += 1;
        }
        self.slots[place] |= (0b10 | u64::from(answer)) << name.shift();
        if self.arrivals > self.slots.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self { slots: vec![0; 2 * self.slots.len()], arrivals: 0 };
        for slot in std::mem::replace(self, larger).slots.into_iter().filter(|&slot| slot != 0) {
            let place = self.place(slot >> ANSWERS);
            self.slots[place] = slot;
        }
    }
}
