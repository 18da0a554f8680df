//! Bash's game: Nim with a limit on what is taken.

use outplay_base::Budget;
use outplay_heaps::Rule;
use outplay_search::{
    Basis, Error, Flow, Options, Picture, Player, Presentation, Ruleset, Shortcut, Theorems,
    Traits, Working,
};

use crate::catalogue::{Builtin, ClosedForm, Entry, family};
use crate::input::{Arg, heaps, one_positive};
use crate::nim::take;
use crate::words::call;

pub(crate) const BASH: Entry = Entry {
    name: "bash",
    notation: "bash[K](HEAPS)",
    rules: "Take from 1 to K stones from one heap.",
    example: "bash[3](21)",
    partizan: false,
    make: |parameters, _| {
        family(Bash { most: one_positive(parameters, "the most that a move takes")? })
    },
};

/// The largest limit for which the game is also spelt out as a subtraction set.
const MAX_SET: u64 = 10_000;

struct Bash {
    most: u64,
}

/// `number` modulo `most + 1`, which may be 2⁶⁴.
pub(crate) fn residue(number: u64, most: u64) -> u64 {
    most.checked_add(1).map_or(number, |modulus| number % modulus)
}

/// The one number among the `most` before `number` whose [`residue`] is `wanted`, if there is one.
pub(crate) fn before_with_residue(number: u64, most: u64, wanted: u64) -> Option<u64> {
    let own = residue(number, most);
    if wanted < own {
        Some(number - (own - wanted))
    } else if own < wanted && wanted <= most {
        number.checked_sub(most - (wanted - own) + 1)
    } else {
        None
    }
}

impl Ruleset for Bash {
    type Position = u64;

    fn name(&self, _: &u64) -> &str {
        "bash"
    }

    fn options(&self, &heap: &u64, _: Player, out: &mut Options<'_, u64>) -> Flow {
        (heap.saturating_sub(self.most)..heap).try_for_each(|left| take(heap, left, out))
    }

    fn write(&self, heaps: &[u64]) -> String {
        call(&format!("bash[{}]", self.most), heaps)
    }

    /// A heap of value 0 or 1 that has a move can move to the other of the two, which is the
    /// condition of the misère mex rule.
    fn traits(&self, _: &u64) -> Traits {
        Traits { like_nim: true, ..Traits::default() }
    }

    fn estimated_moves(&self, &heap: &u64) -> f64 {
        heap as f64 * heap.min(self.most) as f64 / 2.0
    }

    fn theorems(&self) -> &impl Theorems<u64> {
        self
    }

    fn presentation(&self) -> &impl Presentation<u64> {
        self
    }
}

impl Theorems<u64> for Bash {
    fn shortcut(&self, &heap: &u64, _: &Budget) -> Result<Shortcut<u64>, Error> {
        Ok(residue(heap, self.most).into())
    }

    fn basis(&self, _: &u64) -> Basis {
        Basis::Theorem("Bash's rule, n mod (k + 1)")
    }

    fn options_worth(&self, &heap: &u64, target: u64, out: &mut Options<'_, u64>) -> Option<Flow> {
        let left = before_with_residue(heap, self.most, target);
        Some(left.map_or(Ok(()), |left| take(heap, left, out)))
    }
}

impl Presentation<u64> for Bash {
    fn picture(&self, &heap: &u64) -> Picture {
        Picture::Heaps(vec![heap])
    }

    fn explain(&self, &heap: &u64, _: &Budget) -> Vec<Working> {
        let (most, period) = (self.most, u128::from(self.most) + 1);
        vec![Working::text(format!(
            "Two moves can always take {period} stones together, since a move takes from 1 to {most}. \
So the value is the remainder of {heap} divided by {period}, which is {}.",
            u128::from(heap) % period
        ))]
    }

    fn option_to(&self, &heap: &u64, to: &[u64], out: &mut Options<'_, u64>) -> Option<Flow> {
        let left = to.first().copied().unwrap_or(0);
        let is_move = (heap.saturating_sub(self.most)..heap).contains(&left);
        Some(if is_move { take(heap, left, out) } else { Ok(()) })
    }
}

impl Builtin for Bash {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<u64>, Error> {
        heaps(arguments)
    }

    fn rule(&self) -> Option<Rule> {
        (self.most <= MAX_SET).then(|| Rule::subtraction(&Vec::from_iter(1..=self.most)))
    }

    fn closed_form(&self, names: &[String], _: &Budget) -> Result<Option<ClosedForm>, Error> {
        Ok(Some(ClosedForm::of_heaps(names, true, |n| format!("{n} % ({} + 1)", self.most))))
    }
}
