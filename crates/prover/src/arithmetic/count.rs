//! How many points a set has, in time linear in its diagram.

use dashu_int::IBig;
use foldhash::HashMap;

use super::{Linear, Set, Space, Track};
use crate::Step;

/// The points below one node, and the sum of a number over them.
#[derive(Clone, Default)]
struct Tally {
    points: IBig,
    sum: IBig,
}

impl Space {
    /// The sum of `number` over the points of `set`. Those two have no other `tracks` than these.
    pub(crate) fn sum(&mut self, mut set: Set, tracks: &[Track], number: &Linear) -> Step<IBig> {
        let mut weights = Vec::new();
        for &track in tracks {
            let valid = self.valid(track)?;
            set = self.and(set, valid)?;
            let factor = number.terms.iter().find(|(own, _)| *own == track);
            let factor = factor.map_or(IBig::ZERO, |(_, factor)| factor.clone());
            let digits = self.digits(track).into_iter();
            weights.extend(digits.map(|digit| (digit.variable, &factor * IBig::from(digit.place))));
        }
        weights.sort_by_key(|(variable, _)| *variable);
        let Tally { points, sum } = self.tally(set, &weights, &mut HashMap::default());
        Ok(sum + points * &number.constant)
    }

    fn tally(
        &self,
        set: Set,
        weights: &[(u32, IBig)],
        known: &mut HashMap<(Set, usize), Tally>,
    ) -> Tally {
        let Some(((variable, weight), rest)) = weights.split_first().filter(|_| !set.is_empty())
        else {
            assert!(self.diagrams.root(set).is_none(), "the set has no other track");
            return Tally { points: u8::from(!set.is_empty()).into(), sum: IBig::ZERO };
        };
        if let Some(tally) = known.get(&(set, rest.len())) {
            return tally.clone();
        }
        let root = self.diagrams.root(set).filter(|root| root.variable == *variable);
        let [low, high] =
            root.map_or([set; 2], |root| root.branches).map(|set| self.tally(set, rest, known));
        let tally = Tally {
            sum: low.sum + high.sum + weight * &high.points,
            points: low.points + high.points,
        };
        known.entry((set, rest.len())).or_insert(tally).clone()
    }
}
