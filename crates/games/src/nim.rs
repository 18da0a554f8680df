//! Nim, and nimbers, which are its heaps under another name.

use outplay_base::Budget;
use outplay_heaps::Rule;
use outplay_search::{
    Basis, Error, Flow, Options, Picture, Player, Presentation, Ruleset, Shortcut, SolvedRuleset,
    Theorems, Traits,
};

use crate::catalogue::{Builtin, ClosedForm, Entry, Family, plain};
use crate::input::{Arg, heaps};
use crate::words::{call, joined};

pub(crate) const NIM: Entry = Entry {
    name: "nim",
    notation: "nim(HEAPS)",
    rules: "Take any number of stones from one heap. *5 is a heap of five.",
    example: "nim(3, 4, 5)",
    partizan: false,
    make: |parameters, _| plain(parameters, Nim { starred: false }),
};

/// The game whose heaps are written `*5`.
pub fn nimbers() -> Box<dyn Family> {
    Box::new(SolvedRuleset::new(Nim { starred: true }))
}

struct Nim {
    starred: bool,
}

/// Offers the move that takes `heap` down to `left`.
pub(crate) fn take(heap: u64, left: u64, out: &mut Options<'_, u64>) -> Flow {
    out.add(&[left], |number| format!("take {} from heap {number}", heap - left))
}

impl Nim {
    fn lower(&self, heap: u64, left: u64, out: &mut Options<'_, u64>) -> Flow {
        if self.starred {
            out.add(&[left], |_| format!("lower *{heap} to *{left}"))
        } else {
            take(heap, left, out)
        }
    }
}

impl Ruleset for Nim {
    type Position = u64;

    fn name(&self, _: &u64) -> &str {
        if self.starred { "nimber" } else { "nim" }
    }

    fn options(&self, &heap: &u64, _: Player, out: &mut Options<'_, u64>) -> Flow {
        (0..heap).try_for_each(|left| self.lower(heap, left, out))
    }

    fn write(&self, heaps: &[u64]) -> String {
        let nimber = |heap: &u64| match heap {
            0 => "0".to_owned(),
            1 => "*".to_owned(),
            _ => format!("*{heap}"),
        };
        if self.starred { joined(heaps.iter().map(nimber), " + ") } else { call("nim", heaps) }
    }

    fn traits(&self, _: &u64) -> Traits {
        Traits { like_nim: true, ..Traits::default() }
    }

    fn estimated_moves(&self, &heap: &u64) -> f64 {
        (heap as f64).powi(2) / 2.0
    }

    fn theorems(&self) -> &impl Theorems<u64> {
        self
    }

    fn presentation(&self) -> &impl Presentation<u64> {
        self
    }
}

impl Theorems<u64> for Nim {
    fn shortcut(&self, &heap: &u64, _: &Budget) -> Result<Shortcut<u64>, Error> {
        Ok(heap.into())
    }

    fn basis(&self, _: &u64) -> Basis {
        Basis::Theorem("Bouton's theorem")
    }

    fn options_worth(&self, &heap: &u64, target: u64, out: &mut Options<'_, u64>) -> Option<Flow> {
        Some(if target < heap { self.lower(heap, target, out) } else { Ok(()) })
    }
}

impl Presentation<u64> for Nim {
    fn picture(&self, &heap: &u64) -> Picture {
        Picture::Heaps(vec![heap])
    }

    fn option_to(&self, &heap: &u64, to: &[u64], out: &mut Options<'_, u64>) -> Option<Flow> {
        let left = to.first().copied().unwrap_or(0);
        Some(if left < heap { self.lower(heap, left, out) } else { Ok(()) })
    }
}

impl Builtin for Nim {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<u64>, Error> {
        heaps(arguments)
    }

    fn rule(&self) -> Option<Rule> {
        Some(Rule::all_but(&[]))
    }

    fn closed_form(&self, names: &[String], _: &Budget) -> Result<Option<ClosedForm>, Error> {
        Ok(Some(ClosedForm::of_heaps(names, true, str::to_owned)))
    }
}
