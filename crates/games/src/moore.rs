//! Moore's Nim. Who wins is known at any size, and Grundy values in general only by search.

use std::sync::Arc;

use outplay_base::{Budget, Steps};
use outplay_search::{
    Basis, Convention, Error, Fate, Flow, Interrupt, Options, Picture, Player, Presentation,
    Ruleset, Shortcut, Theorems, Turn, Verdict, Working,
};

use crate::catalogue::{Builtin, Entry, family};
use crate::input::{Arg, heaps, one_positive};
use crate::words::{call, joined, listed};

pub(crate) const MOORE: Entry = Entry {
    name: "moore",
    notation: "moore[K](HEAPS)",
    rules: "Take any numbers of stones from at least one and at most K heaps.",
    example: "moore[2](3, 4, 5)",
    partizan: false,
    make: |parameters, _| {
        let most = one_positive(parameters, "the most heaps that a move takes from")?;
        family(Moore { written: most, most: usize::try_from(most).unwrap_or(usize::MAX) })
    },
};

/// A position with at most this many moves has all of them tried.
const FEW_MOVES: f64 = 1e5;

struct Moore {
    /// K, as it was typed.
    written: u64,
    /// The most heaps that a move takes from.
    most: usize,
}

type Heaps = Arc<[u64]>;

fn offer(heaps: &Heaps, after: &[u64], out: &mut Options<'_, Heaps>) -> Flow {
    out.add(&[after.into()], |_| {
        let changed = (1..).zip(heaps.iter().zip(after)).filter(|(_, (old, new))| old != new);
        let takes = changed.map(|(number, (old, new))| format!("{} from heap {number}", old - new));
        format!("take {}", listed(&Vec::from_iter(takes)))
    })
}

impl Moore {
    /// The value where it is plain: this is Nim, or one move can reach any smaller total.
    fn plain_value(&self, heaps: &Heaps) -> Option<u64> {
        if self.most == 1 {
            return Some(heaps.iter().fold(0, |total, heap| total ^ heap));
        }
        let few = heaps.iter().filter(|&&heap| heap > 0).nth(self.most).is_none();
        heaps.iter().try_fold(0u64, |total, &heap| total.checked_add(heap)).filter(|_| few)
    }

    /// How many moves there are, or infinity if that is far too many.
    fn moves(&self, heaps: &Heaps) -> f64 {
        let heaps = Vec::from_iter(heaps.iter().filter(|&&heap| heap > 0).take(101));
        if heaps.len() > 100 {
            return f64::INFINITY;
        }
        // The moves that take from exactly j heaps, for each j.
        let mut ways = vec![0.0; self.most.min(heaps.len()) + 1];
        ways[0] = 1.0;
        for &heap in heaps {
            (1..ways.len()).rev().for_each(|j| ways[j] += ways[j - 1] * heap as f64);
        }
        ways[1..].iter().sum()
    }

    /// What the count of heaps with this bit leaves over a multiple of k + 1.
    fn excess(&self, heaps: impl Iterator<Item = u64>, bit: u64) -> usize {
        heaps.filter(|heap| heap & bit != 0).count() % self.most.saturating_add(1)
    }

    /// A move to a lost position. From the highest bit down, a heap that has been lowered is free
    /// to take any later bits; where those are too few to even the column, more are lowered.
    fn balanced(&self, heaps: &Heaps) -> Vec<u64> {
        let mut after = heaps.to_vec();
        let mut lowered: Vec<usize> = Vec::new();
        for bit in (0..64).rev().map(|place| 1u64 << place) {
            let excess = self.excess(after.iter().copied(), bit);
            if excess > 0 && self.most - excess < lowered.len() {
                lowered[..=self.most - excess].iter().for_each(|&index| after[index] |= bit);
            } else {
                let having = (0..after.len()).filter(|&index| after[index] & bit != 0);
                for index in Vec::from_iter(having.take(excess)) {
                    after[index] &= !(bit | (bit - 1));
                    lowered.push(index);
                }
            }
        }
        after
    }
}

impl Ruleset for Moore {
    type Position = Heaps;

    fn name(&self, _: &Heaps) -> &str {
        "moore"
    }

    /// Counts down like an odometer that never has more than k wheels turned.
    fn options(&self, heaps: &Heaps, _: Player, out: &mut Options<'_, Heaps>) -> Flow {
        let (mut after, mut changed) = (heaps.to_vec(), 0);
        'next: loop {
            for (now, &whole) in after.iter_mut().zip(heaps.iter()) {
                let untouched = *now == whole;
                if *now > 0 && (!untouched || changed < self.most) {
                    *now -= 1;
                    changed += usize::from(untouched);
                    offer(heaps, &after, out)?;
                    continue 'next;
                }
                changed -= usize::from(!untouched);
                *now = whole;
            }
            return Ok(());
        }
    }

    fn write(&self, parts: &[Heaps]) -> String {
        let head = format!("moore[{}]", self.written);
        joined(parts.iter().map(|heaps| call(&head, heaps.iter())), " + ")
    }

    fn heap_bytes(&self, heaps: &Heaps) -> usize {
        size_of_val(&**heaps) + 16
    }

    fn estimated_moves(&self, heaps: &Heaps) -> f64 {
        heaps.iter().map(|&heap| heap as f64 + 1.0).product::<f64>() * self.moves(heaps) / 4.0
    }

    fn theorems(&self) -> &impl Theorems<Heaps> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Heaps> {
        self
    }
}

impl Theorems<Heaps> for Moore {
    fn estimate(&self, heaps: &Heaps) -> Option<Steps> {
        const STEPS_PER_MOVE: f64 = 20.0;
        self.plain_value(heaps)
            .is_none()
            .then(|| (self.estimated_moves(heaps) * STEPS_PER_MOVE) as Steps)
    }

    fn shortcut(&self, heaps: &Heaps, _: &Budget) -> Result<Shortcut<Heaps>, Error> {
        Ok(match self.plain_value(heaps) {
            Some(value) => value.into(),
            None if heaps.is_sorted() => Shortcut::Search,
            None => {
                let mut sorted = heaps.to_vec();
                sorted.sort_unstable();
                Shortcut::Derived { parts: vec![sorted.into()], plus: 0 }
            }
        })
    }

    fn basis(&self, heaps: &Heaps) -> Basis {
        match self.plain_value(heaps) {
            Some(_) if self.most == 1 => Basis::Theorem("Bouton's theorem"),
            Some(_) => {
                Basis::Theorem("the number of stones, since a move may take from every heap")
            }
            None => Basis::SEARCH,
        }
    }

    fn options_worth(
        &self,
        heaps: &Heaps,
        target: u64,
        out: &mut Options<'_, Heaps>,
    ) -> Option<Flow> {
        let value = self.plain_value(heaps).filter(|_| self.moves(heaps) > FEW_MOVES)?;
        if self.most == 1 {
            let lowered = heaps.iter().map(|heap| heap ^ value ^ target).enumerate();
            return Some(lowered.filter(|&(i, left)| left < heaps[i]).try_for_each(|(i, left)| {
                offer(heaps, &[&heaps[..i], &[left], &heaps[i + 1..]].concat(), out)
            }));
        }
        if target >= value {
            return Some(Ok(()));
        }
        let mut left = target;
        let after = Vec::from_iter(heaps.iter().map(|&heap| {
            let kept = heap.min(left);
            left -= kept;
            kept
        }));
        Some(offer(heaps, &after, out).and(Err(Interrupt::Enough)))
    }

    /// Moore's theorem: lost exactly if each bit is set in a multiple of k + 1 heaps.
    fn verdict(&self, heaps: &Heaps, turn: Turn, _: &Budget) -> Result<Option<Verdict>, Error> {
        let first_wins = (0..64).any(|place| self.excess(heaps.iter().copied(), 1 << place) > 0);
        let verdict =
            Verdict { fate: Fate::wins(first_wins), basis: Basis::Theorem("Moore's theorem") };
        Ok((turn.convention == Convention::Normal).then_some(verdict))
    }

    fn winning_options(
        &self,
        heaps: &Heaps,
        _: Convention,
        out: &mut Options<'_, Heaps>,
    ) -> Option<Flow> {
        (self.moves(heaps) > FEW_MOVES)
            .then(|| offer(heaps, &self.balanced(heaps), out).and(Err(Interrupt::Enough)))
    }
}

impl Presentation<Heaps> for Moore {
    fn picture(&self, heaps: &Heaps) -> Picture {
        Picture::Heaps(heaps.to_vec())
    }

    fn explain(&self, heaps: &Heaps, _: &Budget) -> Vec<Working> {
        let (modulus, all) =
            (u128::from(self.written) + 1, heaps.iter().fold(1, |all, heap| all | heap));
        let bits = Vec::from_iter((0..=all.ilog2()).rev().map(|place| 1u64 << place));
        let width = heaps.len().to_string().len();
        let columns = |digit: &dyn Fn(u64) -> usize| {
            joined(bits.iter().map(|&bit| format!("{:>width$}", digit(bit))), " ")
        };
        let rows = heaps.iter().enumerate().map(|(index, heap)| {
            [
                format!("heap {}", index + 1),
                heap.to_string(),
                columns(&|bit| usize::from(heap & bit != 0)),
            ]
        });
        let excess = |bit| self.excess(heaps.iter().copied(), bit);
        let sums = columns(&|bit| heaps.iter().filter(|&heap| heap & bit != 0).count());
        let totals = [
            ["column sums".into(), String::new(), sums],
            [format!("modulo {modulus}"), String::new(), columns(&excess)],
        ];
        let verdict = match bits.iter().any(|&bit| excess(bit) > 0) {
            true => "Some sum is not, so the first player wins it, by making them all multiples.",
            false => "All sums are, so the second player wins it.",
        };
        vec![
            Working::table(["heap", "stones", "binary"], rows, totals),
            Working::text(format!(
                "By Moore's theorem the position is lost exactly if the sum of each binary column is a multiple of {modulus}. {verdict}"
            )),
        ]
    }

    fn option_to(&self, heaps: &Heaps, to: &[Heaps], out: &mut Options<'_, Heaps>) -> Option<Flow> {
        let [after] = to else { return Some(Ok(())) };
        let pairs = heaps.iter().zip(after.iter());
        let is_move = heaps.len() == after.len()
            && pairs.clone().all(|(old, new)| new <= old)
            && (1..=self.most).contains(&pairs.filter(|(old, new)| new < old).count());
        Some(if is_move { offer(heaps, after, out) } else { Ok(()) })
    }
}

impl Builtin for Moore {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<Heaps>, Error> {
        Ok(vec![heaps(arguments)?.into()])
    }
}
