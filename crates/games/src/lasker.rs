//! Lasker's Nim.

use outplay_base::Budget;
use outplay_search::{
    Basis, Error, Flow, Options, Picture, Player, Presentation, Ruleset, Shortcut, Theorems,
    Traits, Working,
};

use crate::catalogue::{Builtin, ClosedForm, Entry, plain};
use crate::input::{Arg, heaps};
use crate::nim::take;
use crate::words::call;

pub(crate) const LASKER: Entry = Entry {
    name: "lasker",
    notation: "lasker(HEAPS)",
    rules: "Take any number of stones from one heap, or split a heap in two.",
    example: "lasker(2, 5, 7)",
    partizan: false,
    make: |parameters, _| plain(parameters, Lasker),
};

struct Lasker;

/// The values are those of Nim with 4k + 3 and 4k + 4 swapped, so this is its own inverse.
fn value(heap: u64) -> Option<u64> {
    match heap % 4 {
        3 => heap.checked_add(1),
        0 => Some(heap.saturating_sub(1)),
        _ => Some(heap),
    }
}

fn split(heap: u64, a: u64, out: &mut Options<'_, u64>) -> Flow {
    out.add(&[a, heap - a], |number| format!("split heap {number} into {a} and {}", heap - a))
}

impl Ruleset for Lasker {
    type Position = u64;

    fn name(&self, _: &u64) -> &str {
        "lasker"
    }

    fn options(&self, &heap: &u64, _: Player, out: &mut Options<'_, u64>) -> Flow {
        (0..heap).try_for_each(|left| take(heap, left, out))?;
        (1..=heap / 2).try_for_each(|a| split(heap, a, out))
    }

    fn write(&self, heaps: &[u64]) -> String {
        call("lasker", heaps)
    }

    fn traits(&self, _: &u64) -> Traits {
        Traits { splits: true, ..Traits::default() }
    }

    fn estimated_moves(&self, &heap: &u64) -> f64 {
        (heap as f64).powi(2)
    }

    fn theorems(&self) -> &impl Theorems<u64> {
        self
    }

    fn presentation(&self) -> &impl Presentation<u64> {
        self
    }
}

impl Theorems<u64> for Lasker {
    fn shortcut(&self, &heap: &u64, _: &Budget) -> Result<Shortcut<u64>, Error> {
        let too_large = || Error::input(format!("lasker({heap}) is worth *2**64, past 64 bits"));
        value(heap).map(Shortcut::from).ok_or_else(too_large)
    }

    fn basis(&self, _: &u64) -> Basis {
        Basis::Theorem("Sprague's formula for Lasker's Nim")
    }

    /// The only lower value that taking cannot reach is that of the first split.
    fn options_worth(&self, &heap: &u64, target: u64, out: &mut Options<'_, u64>) -> Option<Flow> {
        let left = value(target).filter(|&left| left < heap);
        let possible = target <= heap.saturating_add(2);
        let splits = 1..=if possible { heap / 2 } else { 0 };
        Some(left.map_or(Ok(()), |left| take(heap, left, out)).and_then(|()| {
            splits.into_iter().try_for_each(|a| match value(a).zip(value(heap - a)) {
                Some((x, y)) if x ^ y == target => split(heap, a, out),
                _ => out.work().spend(1),
            })
        }))
    }
}

impl Presentation<u64> for Lasker {
    fn picture(&self, &heap: &u64) -> Picture {
        Picture::Heaps(vec![heap])
    }

    fn explain(&self, &heap: &u64, _: &Budget) -> Vec<Working> {
        let line = value(heap).map(|value| format!("By Sprague's formula a heap is worth its size, except that 3 and 4, 7 and 8, 11 and 12 and so on exchange their values. So {heap} is worth {value}."));
        Vec::from_iter(line.map(Working::text))
    }

    fn option_to(&self, &heap: &u64, to: &[u64], out: &mut Options<'_, u64>) -> Option<Flow> {
        Some(match *to {
            [] if heap > 0 => take(heap, 0, out),
            [left] if left < heap => take(heap, left, out),
            [a, b] if a.min(b) > 0 && a.checked_add(b) == Some(heap) => split(heap, a.min(b), out),
            _ => Ok(()),
        })
    }
}

impl Builtin for Lasker {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<u64>, Error> {
        heaps(arguments)
    }

    fn closed_form(&self, names: &[String], _: &Budget) -> Result<Option<ClosedForm>, Error> {
        let value = |n: &str| format!("{n} + ({n} % 4 == 3) - ({n} % 4 == 0 and {n} > 0)");
        Ok(Some(ClosedForm::of_heaps(names, false, value)))
    }
}
