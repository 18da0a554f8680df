//! Wythoff's game. Its lost positions are (⌊kφ⌋, ⌊kφ⌋ + k); its Grundy values have no formula.

mod table;

use std::sync::Mutex;

use outplay_base::{Budget, Steps, lock};
use outplay_search::{
    Basis, Convention, Error, Fate, Flow, Options, Picture, Player, Presentation, Ruleset,
    Shortcut, Technique, Theorems, Traits, Turn, Verdict, Working,
};

use crate::catalogue::{Builtin, ClosedForm, Entry, plain};
use crate::input::{Arg, heaps};
use crate::words::{call, joined};
use table::GrundyTable;

pub(crate) const WYTHOFF: Entry = Entry {
    name: "wythoff",
    notation: "wythoff(A, B)",
    rules: "Take any number of stones from one of two heaps, or the same number from both.",
    example: "wythoff(3, 7)",
    partizan: false,
    make: |parameters, _| plain(parameters, Wythoff::default()),
};

#[derive(Default)]
struct Wythoff {
    tables: Mutex<Vec<GrundyTable>>,
}

type Pair = [u64; 2];

/// The last number up to `most` that `holds` for, given that it holds for 0 and then stops.
fn last_where(most: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let bits = (0..u64::BITS - most.leading_zeros()).rev();
    bits.fold(0, |found, bit| {
        Some(found | 1 << bit).filter(|&n| n <= most && holds(n)).unwrap_or(found)
    })
}

/// ⌊kφ⌋, in exact integers: k + d is at most kφ exactly if (k + d)·d is at most k².
fn lower(k: u64) -> u128 {
    let wide = u128::from(k);
    let fits =
        |d: u64| (wide + u128::from(d)).checked_mul(d.into()).is_some_and(|x| x <= wide * wide);
    wide + u128::from(last_where(k, fits))
}

/// The other heap of the one lost position that has `heap`.
fn partner(heap: u64) -> u128 {
    let wide = u128::from(heap);
    let k = last_where(heap, |k| lower(k) <= wide);
    // Of the heaps 1 to `heap`, k are the smaller of their pair, and the others the larger.
    if lower(k) == wide { wide + u128::from(k) } else { lower(heap - k) }
}

fn offer([a, b]: Pair, to: Pair, out: &mut Options<'_, Pair>) -> Flow {
    out.add(&[to], |_| match (a - to[0], b - to[1]) {
        (taken, 0) => format!("take {taken} from heap 1"),
        (0, taken) => format!("take {taken} from heap 2"),
        (taken, _) => format!("take {taken} from both heaps"),
    })
}

impl Ruleset for Wythoff {
    type Position = Pair;

    fn name(&self, _: &Pair) -> &str {
        "wythoff"
    }

    fn options(&self, &[a, b]: &Pair, _: Player, out: &mut Options<'_, Pair>) -> Flow {
        (0..a).try_for_each(|left| offer([a, b], [left, b], out))?;
        (0..b).try_for_each(|left| offer([a, b], [a, left], out))?;
        (1..=a.min(b)).try_for_each(|taken| offer([a, b], [a - taken, b - taken], out))
    }

    fn write(&self, parts: &[Pair]) -> String {
        joined(parts.iter().map(|pair| call("wythoff", pair)), " + ")
    }

    fn traits(&self, _: &Pair) -> Traits {
        Traits { tabulates: true, ..Traits::default() }
    }

    fn estimated_moves(&self, &[a, b]: &Pair) -> f64 {
        (a as f64 + 1.0) * (b as f64 + 1.0) * (a as f64 + b as f64) / 2.0
    }

    fn theorems(&self) -> &impl Theorems<Pair> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Pair> {
        self
    }
}

impl Theorems<Pair> for Wythoff {
    fn estimate(&self, &[a, b]: &Pair) -> Option<Steps> {
        Some(GrundyTable::steps(a.min(b), a.max(b)))
    }

    fn shortcut(&self, &[a, b]: &Pair, budget: &Budget) -> Result<Shortcut<Pair>, Error> {
        // Where `usize` has 32 bits, a table of half that size is already refused for its memory.
        let size = |heap: u64| heap.min(usize::MAX as u64 / 2) as usize;
        let (small, large) = (size(a.min(b)), size(a.max(b)));
        let mut tables = lock(&self.tables);
        if let Some(value) = tables.iter().rev().find_map(|table| table.get(small, large)) {
            return Ok(value.into());
        }
        // A caller who has outgrown one table is likely to ask for a little more again.
        let spare = |size: usize| if tables.is_empty() { size } else { size + size / 4 + 8 };
        let table = GrundyTable::new(spare(small), spare(large), budget)?;
        let value = table.get(small, large).expect("the table was made for it");
        tables.retain(|old| !table.covers(old));
        tables.push(table);
        Ok(value.into())
    }

    fn basis(&self, _: &Pair) -> Basis {
        Basis::Search(Technique::Table)
    }

    fn verdict(&self, &[a, b]: &Pair, turn: Turn, _: &Budget) -> Result<Option<Verdict>, Error> {
        let first_wins = lower(a.abs_diff(b)) != a.min(b).into();
        let verdict =
            Verdict { fate: Fate::wins(first_wins), basis: Basis::Theorem("Wythoff's theorem") };
        Ok((turn.convention == Convention::Normal).then_some(verdict))
    }

    fn winning_options(
        &self,
        &[a, b]: &Pair,
        _: Convention,
        out: &mut Options<'_, Pair>,
    ) -> Option<Flow> {
        let below = |lost: u128, heap: u64| u64::try_from(lost).ok().filter(|&lost| lost < heap);
        let from_both = below(lower(a.abs_diff(b)), a.min(b)).map(|lost| a.min(b) - lost);
        let lost = [
            below(partner(b), a).map(|left| [left, b]),
            below(partner(a), b).map(|left| [a, left]),
            from_both.map(|taken| [a - taken, b - taken]),
        ];
        Some(lost.into_iter().flatten().try_for_each(|to| offer([a, b], to, out)))
    }
}

impl Presentation<Pair> for Wythoff {
    fn picture(&self, pair: &Pair) -> Picture {
        Picture::Heaps(pair.to_vec())
    }

    fn explain(&self, &[a, b]: &Pair, _: &Budget) -> Vec<Working> {
        let k = a.abs_diff(b);
        let pair = |k: u64| format!("({}, {})", lower(k), lower(k) + u128::from(k));
        let shown = (k.saturating_sub(2)..=k.saturating_add(1)).map(|k| [k.to_string(), pair(k)]);
        let verdict = match lower(k) == a.min(b).into() {
            true => "That is this position, so the second player wins it.",
            false => {
                "That is not this position, so the first player wins it, by moving to a lost pair."
            }
        };
        vec![
            Working::text(
                "By Wythoff's theorem there is one lost pair for each difference k. Its smaller heap is k times the golden ratio 1.618..., rounded down.",
            ),
            Working::table(["k", "lost pair"], Vec::from_iter(shown).into_iter(), []),
            Working::text(format!(
                "The heaps {a} and {b} differ by {k}, and the lost pair with that difference is {}. {verdict}",
                pair(k)
            )),
        ]
    }

    fn option_to(&self, &[a, b]: &Pair, to: &[Pair], out: &mut Options<'_, Pair>) -> Option<Flow> {
        let &[to] = to else { return Some(Ok(())) };
        let is_move = match a.checked_sub(to[0]).zip(b.checked_sub(to[1])) {
            None | Some((0, 0)) => false,
            Some((x, y)) => x == 0 || y == 0 || x == y,
        };
        Some(if is_move { offer([a, b], to, out) } else { Ok(()) })
    }
}

impl Builtin for Wythoff {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<Pair>, Error> {
        let wrong =
            |heaps: Vec<u64>| Error::input(format!("expected 2 heaps, and found {}", heaps.len()));
        Ok(vec![heaps(arguments)?.try_into().map_err(wrong)?])
    }

    fn closed_form(&self, names: &[String], _: &Budget) -> Result<Option<ClosedForm>, Error> {
        let [a, b] = names else { return Ok(None) };
        Ok(Some(ClosedForm::Losing(format!(
            "floor(abs({a} - {b}) * (1 + sqrt(5)) / 2) == min({a}, {b})"
        ))))
    }
}
