//! Subtraction, octal and hexadecimal games and Grundy's game, on the sequences of the heap kernel.

use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard};

use outplay_base::{Budget, lock};
use outplay_heaps::{Move, Period, Rule, Sequence};
use outplay_search::{
    Basis, Convention, Error, Fate, Flow, Interrupt, Options, Part, Picture, Player, Presentation,
    Ruleset, Shortcut, SolvedRuleset, Technique, Theorems, Traits, Turn, Verdict, Working,
};

use crate::catalogue::{Builtin, ClosedForm, Entry, Made, family, plain};
use crate::input::{Arg, head, heaps, naturals};
use crate::words::{call, listed};

pub(crate) const SUBTRACTION: Entry = Entry {
    name: "subtraction",
    notation: "subtraction[TAKES](HEAPS)",
    rules: "Take one of the listed numbers of stones from one heap.",
    example: "subtraction[1, 3, 4](10**18)",
    partizan: false,
    make: |parameters, _| by_set("subtraction", parameters, Rule::subtraction),
};

pub(crate) const ALL_BUT: Entry = Entry {
    name: "allbut",
    notation: "allbut[TAKES](HEAPS)",
    rules: "Take any number of stones but the listed ones from one heap.",
    example: "allbut[2, 3](100)",
    partizan: false,
    make: |parameters, _| by_set("allbut", parameters, Rule::all_but),
};

pub(crate) const OCTAL: Entry = Entry {
    name: "octal",
    notation: "octal[CODE](HEAPS)",
    rules: "Digit k after the point says what taking k stones may leave of a heap: add 1 for \
            nothing, 2 for one heap and 4 for two. A 4 before the point allows a split with no take.",
    example: "octal[0.77](40)",
    partizan: false,
    make: |parameters, _| by_code("octal", parameters, Rule::octal),
};

pub(crate) const HEXADECIMAL: Entry = Entry {
    name: "hexadecimal",
    notation: "hexadecimal[CODE](HEAPS)",
    rules: "As octal, and a digit adds 8 if the move may leave three heaps.",
    example: "hexadecimal[0.3F](40)",
    partizan: false,
    make: |parameters, _| by_code("hexadecimal", parameters, Rule::hexadecimal),
};

pub(crate) const KAYLES: Entry = Entry {
    name: "kayles",
    notation: "kayles(ROWS)",
    rules: "Knock down one pin, or two next to each other, anywhere in a row: octal 0.77.",
    example: "kayles(10**18)",
    partizan: false,
    make: |parameters, _| named("kayles", parameters, "0.77"),
};

pub(crate) const DAWSON: Entry = Entry {
    name: "dawson",
    notation: "dawson(ROWS)",
    rules: "Dawson's chess: take one counter from a row, with its neighbours: octal 0.137.",
    example: "dawson(30)",
    partizan: false,
    make: |parameters, _| named("dawson", parameters, "0.137"),
};

pub(crate) const DAWSON_KAYLES: Entry = Entry {
    name: "dawson_kayles",
    notation: "dawson_kayles(ROWS)",
    rules: "Knock down two pins next to each other, anywhere in a row: octal 0.07.",
    example: "dawson_kayles(30)",
    partizan: false,
    make: |parameters, _| named("dawson_kayles", parameters, "0.07"),
};

pub(crate) const OFFICERS: Entry = Entry {
    name: "officers",
    notation: "officers(HEAPS)",
    rules: "Take one stone from a heap, and leave the rest as one heap or two: octal 0.6.",
    example: "officers(1000)",
    partizan: false,
    make: |parameters, _| named("officers", parameters, "0.6"),
};

pub(crate) const GRUNDY: Entry = Entry {
    name: "grundy",
    notation: "grundy(HEAPS)",
    rules: "Grundy's game: split a heap into two of different sizes.",
    example: "grundy(100)",
    partizan: false,
    make: |parameters, _| {
        plain(parameters, TakeAndBreak::new("grundy", "grundy".into(), Rule::grundy()))
    },
};

fn by_set(name: &'static str, parameters: &[Arg], rule: fn(&[u64]) -> Rule) -> Made {
    let takes = naturals(parameters, "a number of stones to take")?;
    if parameters.is_empty() {
        return Err(Error::input("expected a list of numbers in square brackets"));
    }
    if takes.contains(&0) {
        return Err(Error::input("a move takes at least one stone, so 0 cannot be listed"));
    }
    family(TakeAndBreak::new(name, head(name, parameters), rule(&takes)))
}

fn by_code(name: &'static str, parameters: &[Arg], rule: fn(&str) -> Result<Rule, String>) -> Made {
    let code = match parameters {
        [Arg::Text(code)] => code.to_string(),
        [Arg::Int(digit)] => format!("{digit}.0"),
        _ => return Err(Error::input("expected one code in square brackets")),
    };
    family(TakeAndBreak::new(name, format!("{name}[{code}]"), rule(&code).map_err(Error::input)?))
}

fn named(name: &'static str, parameters: &[Arg], code: &str) -> Made {
    let rule = Rule::octal(code).expect("the code is well formed");
    plain(parameters, TakeAndBreak::new(name, name.into(), rule))
}

struct TakeAndBreak {
    name: &'static str,
    head: String,
    rule: Rule,
    normal: Mutex<Sequence>,
    misere: Option<Mutex<Sequence>>,
}

/// The heaps that a move leaves. An emptied heap stays, so that the others keep their numbers.
pub fn heaps_left(chosen: &Move) -> &[u64] {
    if chosen.parts().is_empty() { &[0] } else { chosen.parts() }
}

/// Hands the moves that `walk` visits to `offer`. The walk says whether those were all.
pub fn offer_moves(
    walk: impl FnOnce(&mut dyn FnMut(Move) -> ControlFlow<()>) -> Result<bool, Error>,
    mut offer: impl FnMut(u64, &[u64]) -> Flow,
) -> Flow {
    let mut flow = Ok(());
    let complete = walk(&mut |found| {
        flow = offer(found.taken, heaps_left(&found));
        if flow.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    flow.and(if complete { Ok(()) } else { Err(Interrupt::Enough) })
}

fn offer(taken: u64, left: &[u64], out: &mut Options<'_, u64>) -> Flow {
    out.add(left, |number| match (taken, left) {
        (_, [_]) => format!("take {taken} from heap {number}"),
        (0, _) => format!("split heap {number} into {}", listed(left)),
        _ => format!("take {taken} from heap {number}, leaving {}", listed(left)),
    })
}

fn offer_worth(of: &Mutex<Sequence>, heap: u64, target: u64, out: &mut Options<'_, u64>) -> Flow {
    let budget = out.work().budget();
    offer_moves(
        |visit| lock(of).moves_to(heap, target, budget, visit),
        |taken, left| offer(taken, left, out),
    )
}

/// How `sequence` came by the values that it knows.
pub fn sequence_basis(sequence: &Sequence) -> Basis {
    let proved = sequence.period().filter(|period| period.is_proved());
    proved.map_or(Basis::Search(Technique::HeapTable), |found| {
        Basis::period(found.preperiod, found.period, found.saltus)
    })
}

/// One `heap` of a new game with this `rule`.
pub fn heap_of(rule: Rule, heap: u64) -> Part {
    Part::new(&SolvedRuleset::new(TakeAndBreak::new("heap", "heap".into(), rule)), heap)
}

/// The values in normal play of the game that `part` is a heap of, if it is one, and its size.
pub fn sequence_of(part: &Part) -> Option<(MutexGuard<'_, Sequence>, u64)> {
    part.downcast::<TakeAndBreak>().map(|(game, &heap)| (lock(&game.rules().normal), heap))
}

impl TakeAndBreak {
    fn new(name: &'static str, head: String, rule: Rule) -> Self {
        let normal = Mutex::new(Sequence::new(rule.clone()));
        Self { name, head, normal, misere: Sequence::misere(rule.clone()).map(Mutex::new), rule }
    }
}

impl Ruleset for TakeAndBreak {
    type Position = u64;

    fn name(&self, _: &u64) -> &str {
        self.name
    }

    fn options(&self, &heap: &u64, _: Player, out: &mut Options<'_, u64>) -> Flow {
        offer_moves(
            |visit| Ok(self.rule.moves(heap, visit).is_continue()),
            |taken, left| offer(taken, left, out),
        )
    }

    fn write(&self, heaps: &[u64]) -> String {
        call(&self.head, heaps)
    }

    fn traits(&self, _: &u64) -> Traits {
        Traits { splits: self.rule.splits(), ..Traits::default() }
    }

    fn estimated_moves(&self, &heap: &u64) -> f64 {
        let mut step = u64::MAX;
        let _ = self.rule.moves(heap, |first| {
            step = first.taken.max(1);
            ControlFlow::Break(())
        });
        let heaps = (heap / step) as f64;
        if self.rule.splits() { heaps * heaps / 4.0 } else { heaps }
    }

    fn theorems(&self) -> &impl Theorems<u64> {
        self
    }

    fn presentation(&self) -> &impl Presentation<u64> {
        self
    }
}

impl Theorems<u64> for TakeAndBreak {
    fn shortcut(&self, &heap: &u64, budget: &Budget) -> Result<Shortcut<u64>, Error> {
        lock(&self.normal).grundy(heap, budget).map(Shortcut::Known)
    }

    fn basis(&self, _: &u64) -> Basis {
        sequence_basis(&lock(&self.normal))
    }

    fn options_worth(&self, &heap: &u64, target: u64, out: &mut Options<'_, u64>) -> Option<Flow> {
        Some(offer_worth(&self.normal, heap, target, out))
    }

    fn heap(&self, &heap: &u64) -> Result<Option<(Rule, u64)>, Error> {
        Ok(Some((self.rule.clone(), heap)))
    }

    fn heap_option(&self, _: &u64, chosen: Move, out: &mut Options<'_, u64>) -> Flow {
        offer(chosen.taken, heaps_left(&chosen), out)
    }

    fn verdict(&self, &heap: &u64, turn: Turn, budget: &Budget) -> Result<Option<Verdict>, Error> {
        let Some(sequence) = self.misere.as_ref().filter(|_| turn.convention == Convention::Misere)
        else {
            return Ok(None);
        };
        let mut sequence = lock(sequence);
        let first_wins = sequence.grundy(heap, budget)? != 0;
        Ok(Some(Verdict { fate: Fate::wins(first_wins), basis: sequence_basis(&sequence) }))
    }

    fn winning_options(
        &self,
        &heap: &u64,
        _: Convention,
        out: &mut Options<'_, u64>,
    ) -> Option<Flow> {
        Some(offer_worth(self.misere.as_ref()?, heap, 0, out))
    }
}

impl Presentation<u64> for TakeAndBreak {
    fn picture(&self, &heap: &u64) -> Picture {
        Picture::Heaps(vec![heap])
    }

    fn explain(&self, &heap: &u64, _: &Budget) -> Vec<Working> {
        let sequence = lock(&self.normal);
        let Some(&Period { preperiod, period, saltus, .. }) =
            sequence.period().filter(|period| period.is_proved() && heap >= period.end())
        else {
            return Vec::new();
        };
        let (repeats, early) =
            ((heap - preperiod) / period, preperiod + (heap - preperiod) % period);
        let growth =
            if saltus > 0 { format!(", plus {repeats} times {saltus}") } else { String::new() };
        vec![Working::text(format!(
            "From heap {preperiod} on, the values have the period {period}. {heap} is {early} + {repeats} * {period}, so it has the value of heap {early}, which is {}{growth}.",
            sequence.get(early)
        ))]
    }

    fn option_to(&self, &heap: &u64, to: &[u64], out: &mut Options<'_, u64>) -> Option<Flow> {
        offer_moves(
            |visit| Ok(self.rule.move_to(heap, to).is_none_or(|found| visit(found).is_continue())),
            |taken, left| offer(taken, left, out),
        )
        .into()
    }
}

impl Builtin for TakeAndBreak {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<u64>, Error> {
        heaps(arguments)
    }

    fn rule(&self) -> Option<Rule> {
        Some(self.rule.clone())
    }

    fn closed_form(&self, names: &[String], budget: &Budget) -> Result<Option<ClosedForm>, Error> {
        /// The most values that are written out.
        const MOST_WRITTEN: u64 = 1 << 13;
        let mut sequence = lock(&self.normal);
        let period = sequence.survey(4 * MOST_WRITTEN, budget)?.period;
        let Some(Period { preperiod, period, saltus, .. }) =
            period.filter(|period| period.is_proved() && period.end() <= MOST_WRITTEN)
        else {
            return Ok(None);
        };
        let values = |heaps: Range<u64>| Vec::from_iter(heaps.map(|heap| sequence.get(heap)));
        let (early, repeated) = (values(0..preperiod), values(preperiod..preperiod + period));
        Ok(Some(ClosedForm::of_heaps(names, false, |n| {
            let late = format!(
                "{repeated:?}[({n} - {preperiod}) % {period}] + ({n} - {preperiod}) / {period} * {saltus}"
            );
            format!("if {n} < {preperiod} then {early:?}[{n}] else {late}")
        })))
    }
}
