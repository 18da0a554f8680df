//! Finite automata that read the digits of all variables at once, the lowest first.
//!
//! Fixing the lowest digits leaves a function of the others. The states are the distinct
//! functions that arise in that way, as far as the table can tell them apart.

use outplay_prover::Formula;

use super::{Data, Finder};
use crate::code::Code;
use crate::model::Model;
use crate::numeration::Numeration;
use crate::table::{Grid, points};
use crate::words::{Words, series};
use crate::{MAX_VARIABLES, Point};

const MOST_STATES: usize = 96;

/// The fewest cells of the table for each transition.
const CELLS_PER_TRANSITION: usize = 2;

/// The most cells on which two states are compared.
const MOST_COMPARED: f64 = 4096.0;

pub(super) struct Automata(pub(super) Numeration);

/// The positions whose lowest `depth` digits are those of `low`.
#[derive(Clone, Copy)]
struct Class {
    depth: usize,
    low: Point,
    /// The axes whose next digit must be 0, a bit each.
    barred: usize,
}

/// A table, read through the higher digits of a class.
struct Reader<'a> {
    grid: &'a Grid,
    /// The digits of 0, 1, 2, ….
    digits: Vec<u128>,
    /// For each depth, what those digits are worth when they are that many places up.
    raised: Vec<Vec<u64>>,
}

impl<'a> Reader<'a> {
    fn new(grid: &'a Grid, numeration: Numeration) -> Self {
        let longest = grid.sides().iter().copied().max().unwrap_or(0);
        let count = longest.min(MOST_COMPARED.powf(1.0 / grid.sides().len() as f64) as u64 + 1);
        let digits = Vec::from_iter((0..count).map(|n| numeration.digits(n)));
        let raise = |depth: usize| {
            let worth = digits.iter().map_while(|digits| numeration.number(digits << depth));
            Vec::from_iter(worth.take_while(|&worth| worth < longest))
        };
        let raised = (0..64).map(raise).take_while(|worth| worth.len() > 1).collect();
        Self { grid, digits, raised }
    }

    /// How many higher parts keep `class` in the table on each axis, if enough do.
    fn reach(&self, class: &Class) -> Option<Point> {
        let (raised, sides) = (self.raised.get(class.depth)?, self.grid.sides());
        let count =
            |(low, side): (&u64, &u64)| raised.partition_point(|high| low + high < *side) as u64;
        let reach = Point::from_iter(class.low.iter().zip(sides.iter()).map(count));
        (reach.iter().all(|&count| count >= 2) && reach.iter().product::<u64>() >= 4)
            .then_some(reach)
    }

    /// Whether the two classes have the same values, as far as both are in the table.
    fn agree(&self, classes: [&Class; 2], reach: Point) -> bool {
        let barred = classes[0].barred;
        let is_written = |high: &Point| {
            high.iter()
                .enumerate()
                .all(|(axis, &n)| self.digits[n as usize] & (barred >> axis) as u128 & 1 == 0)
        };
        barred == classes[1].barred
            && points(reach).filter(is_written).all(|high| {
                let [a, b] = classes.map(|class| {
                    let raised = &self.raised[class.depth];
                    let point =
                        class.low.iter().zip(high.iter()).map(|(low, &n)| low + raised[n as usize]);
                    self.grid.get(&Point::from_iter(point))
                });
                a.zip(b).is_none_or(|(a, b)| a == b)
            })
    }
}

impl Finder for Automata {
    fn fit(&self, Data { grid, .. }: Data<'_>) -> Option<Box<dyn Model>> {
        let (numeration, axes) = (self.0, grid.sides().len());
        let reader = Reader::new(grid, numeration);
        let most = MOST_STATES.min((grid.cells().len() / CELLS_PER_TRANSITION) >> axes);
        let mut states = vec![Class { depth: 0, low: (0..axes).map(|_| 0).collect(), barred: 0 }];
        let mut next = Vec::new();
        while let Some(&Class { depth, low, barred }) = states.get(next.len() >> axes) {
            let place = numeration.number(1 << depth)?;
            for digits in 0..1 << axes {
                if digits & barred != 0 {
                    next.push(0);
                    continue;
                }
                let low =
                    (0..axes).map(|axis| low[axis] + place * (digits >> axis & 1) as u64).collect();
                let barred = if numeration.allows_neighbours() { 0 } else { digits };
                let class = Class { depth: depth + 1, low, barred };
                let reach = reader.reach(&class)?;
                let known = states.iter().position(|state| reader.agree([state, &class], reach));
                next.push(known.unwrap_or(states.len()));
                states.extend(known.is_none().then_some(class));
                if states.len() > most {
                    return None;
                }
            }
        }
        let outputs = states.iter().map(|state| grid.get(&state.low)).collect::<Option<_>>()?;
        Some(Box::new(Automaton { numeration, next, outputs }))
    }
}

struct Automaton {
    numeration: Numeration,
    /// For each state and each choice of digits, the next state.
    next: Vec<usize>,
    outputs: Vec<Option<u64>>,
}

type Digits = [u128; MAX_VARIABLES];

impl Automaton {
    fn digits(&self, at: Point) -> Digits {
        std::array::from_fn(|axis| at.get(axis).map_or(0, |&x| self.numeration.digits(x)))
    }

    /// The state after `state` has read the digits at `place`.
    fn step(&self, state: usize, digits: &[u128], place: u32) -> usize {
        let read =
            digits.iter().rev().fold(0, |read, digits| read << 1 | (digits >> place) as usize & 1);
        self.next[state << digits.len() | read]
    }

    /// The output after `state` has read all digits from `place` up.
    fn run(&self, state: usize, digits: &[u128], place: u32) -> Option<u64> {
        self.outputs
            [(place..length(digits)).fold(state, |state, place| self.step(state, digits, place))]
    }
}

fn length(digits: &[u128]) -> u32 {
    u128::BITS - digits.iter().fold(0, |all, digits| all | digits).leading_zeros()
}

impl Model for Automaton {
    fn kind(&self) -> &'static str {
        "automaton"
    }

    fn value(&self, at: Point) -> Option<u64> {
        self.run(0, &self.digits(at)[..at.len()], 0)
    }

    fn size(&self) -> usize {
        24 + self.next.len()
    }

    fn text(&self, words: Words<'_>) -> String {
        let digits = if self.numeration == Numeration::Binary { "binary" } else { "Zeckendorf" };
        let (here, states, names) = (words.here(), self.outputs.len(), series(words.names, "and"));
        format!(
            "{here} is computed by an automaton of {states} states from the {digits} digits of {names}"
        )
    }

    fn write(&self, code: &mut Code) {
        let names = code.names.clone();
        code.table("moves", &self.next);
        let value = code.values("values", &self.outputs)("state");
        if self.numeration == Numeration::Zeckendorf {
            names.iter().for_each(|x| code.add(format!("{x} = zeckendorf({x})")));
        }
        let each = |form: &dyn Fn(usize, &String) -> String, between: &str| {
            Vec::from_iter(names.iter().enumerate().map(|(i, x)| form(1 << i, x))).join(between)
        };
        code.add(format!(
            "let state = 0
            while {} {{
                state = moves[state * {} + {}]
                {}
            }}
            answer {value}",
            each(&|_, x| format!("{x} > 0"), " or "),
            1 << names.len(),
            each(
                &|bit, x| if bit == 1 { format!("{x} % 2") } else { format!("{x} % 2 * {bit}") },
                " + "
            ),
            each(&|_, x| format!("{x} >>= 1"), "\n"),
        ));
    }

    fn formula(&self) -> Option<Formula> {
        let (next, outputs) = (self.next.clone(), self.outputs.clone());
        Some(Formula::Automaton(outplay_prover::Automaton {
            numeration: self.numeration.into(),
            next,
            outputs,
        }))
    }

    /// For each coordinate, smaller ones that keep its higher digits and lead to `target`.
    fn hints(&self, at: Point, target: u64) -> Vec<u64> {
        let (all, axes, mut hints) = (self.digits(at), at.len(), Vec::new());
        for axis in 0..axes {
            let with = |own: u128| -> Digits {
                std::array::from_fn(|i| if i == axis { own } else { all[i] })
            };
            // For each state, the greatest lower digits that lead to it.
            let mut lows = vec![None; self.outputs.len()];
            lows[0] = Some(0u128);
            let mut found = Vec::new();
            for place in 0..length(&all) {
                let mut next = vec![None; lows.len()];
                for (state, low) in
                    lows.iter().enumerate().filter_map(|(state, low)| Some((state, (*low)?)))
                {
                    let lowered = low | all[axis] >> (place + 1) << (place + 1);
                    if all[axis] >> place & 1 == 1
                        && self.run(state, &with(lowered)[..axes], place) == Some(target)
                    {
                        found.extend(self.numeration.number(lowered));
                    }
                    let may_rise = self.numeration.allows_neighbours() || (low << 1) >> place == 0;
                    for own in [low, low | 1 << place].into_iter().take(1 + usize::from(may_rise)) {
                        let to = &mut next[self.step(state, &with(own)[..axes], place)];
                        *to = Some(own).max(*to);
                    }
                }
                lows = next;
            }
            hints.extend(found.iter().step_by(found.len() / 32 + 1));
        }
        hints
    }
}
