//! Staircase Nim. It is Nim on the odd steps: stones that are moved onto one can be moved on.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_search::{
    Basis, Error, Flow, Options, Picture, Player, Presentation, Ruleset, Shortcut, Theorems,
    Working,
};

use crate::catalogue::{Builtin, ClosedForm, Entry, plain};
use crate::input::{Arg, integers, natural};
use crate::words::{call, joined};

pub(crate) const STAIRCASE: Entry = Entry {
    name: "staircase",
    notation: "staircase(STEPS)",
    rules: "Move any number of stones from one step to the step below. The first number is the \
            lowest step, whose stones go to the ground.",
    example: "staircase(2, 1, 3)",
    partizan: false,
    make: |parameters, _| plain(parameters, Staircase),
};

struct Staircase;

/// The stones on each step. An even step may hold more than 64 bits can, as it must to take
/// those of a full step above it.
type Steps = Arc<[i128]>;

fn value(steps: &Steps) -> i128 {
    steps.iter().step_by(2).fold(0, |total, stones| total ^ stones)
}

/// Offers the move of `stones` down from the step at `index`.
fn push(steps: &Steps, index: usize, stones: i128, out: &mut Options<'_, Steps>) -> Flow {
    out.work().spend(steps.len() as u64 / 16)?;
    let mut after = steps.to_vec();
    after[index] -= stones;
    if let Some(below) = after[..index].last_mut() {
        *below = below.checked_add(stones).ok_or_else(|| Error::input("a step is too full"))?;
    }
    out.add(&[after.into()], |_| match index {
        0 => format!("move {stones} from step 1 to the ground"),
        _ => format!("move {stones} from step {} to step {index}", index + 1),
    })
}

impl Ruleset for Staircase {
    type Position = Steps;

    fn name(&self, _: &Steps) -> &str {
        "staircase"
    }

    fn options(&self, steps: &Steps, _: Player, out: &mut Options<'_, Steps>) -> Flow {
        (0..steps.len()).try_for_each(|index| {
            (1..=steps[index]).rev().try_for_each(|stones| push(steps, index, stones, out))
        })
    }

    fn write(&self, parts: &[Steps]) -> String {
        joined(parts.iter().map(|steps| call("staircase", steps.iter())), " + ")
    }

    fn heap_bytes(&self, steps: &Steps) -> usize {
        size_of_val(&**steps)
    }

    fn estimated_moves(&self, steps: &Steps) -> f64 {
        let stones: f64 = steps.iter().map(|&stones| stones as f64).sum();
        steps.iter().map(|&stones| stones as f64 + 1.0).product::<f64>() * stones / 2.0
    }

    fn theorems(&self) -> &impl Theorems<Steps> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Steps> {
        self
    }
}

impl Theorems<Steps> for Staircase {
    fn shortcut(&self, steps: &Steps, _: &Budget) -> Result<Shortcut<Steps>, Error> {
        Ok(natural(value(steps), "the value of a staircase")?.into())
    }

    fn basis(&self, _: &Steps) -> Basis {
        Basis::Theorem("Nim on the odd steps")
    }

    fn options_worth(
        &self,
        steps: &Steps,
        target: u64,
        out: &mut Options<'_, Steps>,
    ) -> Option<Flow> {
        let change = value(steps) ^ i128::from(target);
        Some((0..steps.len()).step_by(2).try_for_each(|index| {
            let more = (steps[index] ^ change) - steps[index];
            match steps.get(index + 1) {
                _ if more < 0 => push(steps, index, -more, out),
                Some(&above) if (1..=above).contains(&more) => push(steps, index + 1, more, out),
                _ => Ok(()),
            }
        }))
    }
}

impl Presentation<Steps> for Staircase {
    fn picture(&self, steps: &Steps) -> Picture {
        let heaps = steps.iter().map(|&stones| u64::try_from(stones));
        heaps.collect::<Result<_, _>>().map_or(Picture::None, Picture::Stairs)
    }

    fn option_to(&self, steps: &Steps, to: &[Steps], out: &mut Options<'_, Steps>) -> Option<Flow> {
        let [after] = to else { return Some(Ok(())) };
        let lowered = steps.iter().zip(after.iter()).position(|(old, new)| new < old);
        Some(lowered.map_or(Ok(()), |index| push(steps, index, steps[index] - after[index], out)))
    }

    fn explain(&self, steps: &Steps, _: &Budget) -> Vec<Working> {
        let odd = steps.iter().step_by(2).map(|&stones| u64::try_from(stones));
        let Ok(odd) = odd.collect::<Result<Vec<u64>, _>>() else { return Vec::new() };
        vec![
            Working::text(
                "Stones that come down from an even step can be moved on at once, so only the odd steps count. They play like Nim heaps.",
            ),
            Working::xor_table(["odd step", "stones"], &odd, |index| {
                format!("step {}", 2 * index + 1)
            }),
        ]
    }
}

impl Builtin for Staircase {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<Steps>, Error> {
        const WHAT: &str = "the number of stones on a step";
        let steps = integers(arguments, WHAT)?;
        for (index, &stones) in steps.iter().enumerate() {
            if index % 2 == 0 || stones < 0 {
                natural(stones, WHAT)?;
            }
        }
        Ok(vec![steps.into()])
    }

    fn closed_form(&self, names: &[String], _: &Budget) -> Result<Option<ClosedForm>, Error> {
        Ok(Some(ClosedForm::of_heaps(names.iter().step_by(2), false, str::to_owned)))
    }
}
