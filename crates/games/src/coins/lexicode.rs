//! The values of the game that turns up to k coins, which have no formula past k = 3.
//!
//! Each is the least number that is not the nim-sum of fewer than k earlier ones. They are the
//! columns of the check matrix of a lexicode (Conway and Sloane, 1986).

use outplay_base::{Budget, Claim};
use outplay_search::Error;

/// The most steps that the values may be expected to take: about a minute.
const MAX_STEPS: f64 = 1e11;

pub(super) struct Lexicode {
    /// How many earlier coins a move may turn.
    others: u64,
    values: Vec<u64>,
    /// For each number, the fewest values so far that have it as their nim-sum.
    fewest: Vec<u8>,
    claim: Option<Claim>,
}

impl Lexicode {
    pub(super) fn new(others: u64) -> Self {
        Self { others, values: Vec::new(), fewest: vec![0], claim: None }
    }

    /// The value of the head at `place`, if it fits.
    pub(super) fn value(&mut self, place: u64, budget: &Budget) -> Result<Option<u64>, Error> {
        // While a move may turn all earlier coins, each needs a bit of its own.
        if place <= self.others || self.others >= 64 {
            return Ok((place < 64).then(|| 1 << place));
        }
        self.extend(place + 1, budget)?;
        Ok(Some(self.values[place as usize]))
    }

    /// As few places before `place` as have values with the nim-sum `sum`, in ascending order.
    pub(super) fn places_worth(
        mut self,
        place: u64,
        mut sum: u64,
        budget: &Budget,
    ) -> Result<Vec<u64>, Error> {
        if place <= self.others {
            return Ok((0..place).filter(|bit| sum >> bit & 1 == 1).collect());
        }
        self.extend(place, budget)?;
        let mut places = Vec::new();
        for (&value, at) in self.values.iter().zip(0..) {
            if self.fewest[(sum ^ value) as usize] < self.fewest[sum as usize] {
                sum ^= value;
                places.push(at);
            }
        }
        Ok(places)
    }

    fn extend(&mut self, count: u64, budget: &Budget) -> Result<(), Error> {
        if self.values.len() as u64 >= count {
            return Ok(());
        }
        // All sums of half as many values differ, so the table is at least this long.
        let table: f64 =
            (0..self.others.div_ceil(2)).map(|i| (count - i) as f64 / (i + 1) as f64).product();
        if table * count as f64 > MAX_STEPS {
            return Err(Error::out_of_reach(
                format!(
                    "turn[{}] has no formula, and place {} is too far to compute",
                    self.others + 1,
                    count - 1
                ),
                "ask about an earlier place",
            ));
        }
        let mut task = budget.task("coins", count);
        while (self.values.len() as u64) < count {
            task.advance(self.values.len() as u64, self.fewest.len() as u64)?;
            let from = self.values.last().map_or(0, |&last| last as usize);
            let far =
                self.fewest[from..].iter().position(|&fewest| u64::from(fewest) > self.others);
            let value = far.map_or(self.fewest.len(), |offset| from + offset);
            if value == self.fewest.len() {
                self.claim
                    .get_or_insert_with(|| budget.claim("the table of coins"))
                    .resize(3 * value as u64)?;
                self.fewest.resize(2 * value, u8::MAX);
            }
            // The value's highest bit pairs the lower half of the table with the upper.
            let half = self.fewest.len() / 2;
            let (lower, upper) = self.fewest.split_at_mut(half);
            for (sum, a) in lower.iter_mut().enumerate() {
                let b = &mut upper[sum ^ value ^ half];
                (*a, *b) = ((*a).min(b.saturating_add(1)), (*b).min(a.saturating_add(1)));
            }
            self.values.push(value as u64);
        }
        Ok(())
    }
}
