//! On seeded random rules, the interpreter agrees with the portable executor and with machine code,
//! in searches and in dense tables, and with the heap kernel: on values, on outcomes under both
//! conventions, on winning moves and on what is a mistake.
//!
//! `ROUNDS=20` draws twenty times as many rules.

mod constructs;
mod tables;
mod writer;

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use outplay_base::{Budget, Error};
use outplay_rules::{Executor, HeapKernel, Methods, Program, Setup, Source, Sources, Wanted};
use outplay_search::{Convention, Solution, Solver, Sum, Values};

/// A program, with a solver for each question that it is asked.
struct Contender {
    program: Program,
    budget: Budget,
    values: Solver,
    outcomes: [Solver; 2],
}

impl Contender {
    /// With no `executor`, it only interprets.
    fn new(source: &str, executor: Option<Executor>) -> Self {
        let sources = Arc::new(Sources(vec![Source { origin: None, text: source.into() }]));
        let heap_kernel = executor.map(|_| HeapKernel { least_heap: 2000, margin: 16 });
        let budget = Budget::default();
        let setup = Setup {
            files: None,
            methods: Methods { heap_kernel, executor },
            convention: Convention::Normal,
            judge: |convention, budget| Box::new(Solver::new(convention, budget)),
            budget: budget.clone(),
        };
        let program = Program::new(&sources, Wanted::Position, &setup)
            .unwrap_or_else(|error| panic!("{source}: {error:?}"));
        let mut values = Solver::new(Convention::Normal, &budget);
        let mut outcomes =
            [Convention::Normal, Convention::Misere].map(|play| Solver::new(play, &budget));
        outcomes.iter_mut().for_each(|solver| solver.query.outcome_only = true);
        values.query.max_moves = 3;
        Self { program, budget, values, outcomes }
    }

    fn position(&self, point: &[i128]) -> Sum {
        self.program.position(point, &self.budget).unwrap()
    }

    fn grundy(&self, point: &[i128]) -> Option<u64> {
        self.position(point).worth(&self.budget).unwrap().finite()
    }

    /// The answers to all questions about `point`, each with its method.
    fn answers(&mut self, point: &[i128], is_large: bool) -> Result<Vec<(String, String)>, Error> {
        let sum = self.position(point);
        let mut solutions = vec![self.values.solve(&sum)?];
        let Values::None = solutions[0].values else {
            solutions.push(self.outcomes[0].solve(&sum)?);
            let is_finite = !sum.parts().any(|(_, part)| part.reaches_cycle());
            if !sum.parts().any(|(_, part)| part.traits().splits) || is_finite && !is_large {
                solutions.push(self.outcomes[1].solve(&sum)?);
            }
            return Ok(summaries(&solutions));
        };
        for solver in &mut self.outcomes {
            solutions.push(solver.solve(&sum)?);
        }
        Ok(summaries(&solutions))
    }
}

/// Who wins in each of the `solutions`, and in the first what the position is worth.
fn summaries(solutions: &[Solution]) -> Vec<(String, String)> {
    let summary = |(rank, solution): (usize, &Solution)| {
        let value = match &solution.values {
            Values::Impartial { parts, .. } if rank == 0 => format!("{parts:?}"),
            Values::Partizan { sum: Some(value), .. } if rank == 0 => value.to_string(),
            _ => String::new(),
        };
        // The reference solves endings by retrograde analysis, which lists only the quickest wins.
        let most = if let Values::None = solution.values { 1 } else { usize::MAX };
        let answer = format!("{:?} {value} {}", solution.starts.0, solution.moves.len().min(most));
        let method = solution.basis.to_string().replace(|c: char| c.is_ascii_digit(), "");
        (answer, format!("{}{method}", ["", "outcome: ", "misère: "][rank]))
    };
    solutions.iter().enumerate().map(summary).collect()
}

/// How often each method has given an answer.
#[derive(Debug, Default)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn uses(&self, method: &str) -> usize {
        self.0.iter().filter(|(name, _)| name.contains(method)).map(|(_, uses)| uses).sum()
    }

    /// Checks `source` at each of `points`.
    fn compare(&mut self, source: &str, points: &[Vec<i128>]) {
        let [mut reference, mut portable, mut native] =
            [None, Some(Executor::Portable), Some(Executor::Native)]
                .map(|executor| Contender::new(source, executor));
        let is_large = points.iter().flatten().any(|&argument| argument > 9);
        for point in points {
            let expected = reference.answers(point, is_large);
            for (name, contender) in [("portable", &mut portable), ("native", &mut native)] {
                match (contender.answers(point, is_large), &expected) {
                    (Ok(found), Ok(expected)) => {
                        for ((answer, method), (right, _)) in found.into_iter().zip(expected) {
                            assert_eq!(&answer, right, "{name}, {method}: {source} at {point:?}");
                            *self.0.entry(method).or_default() += usize::from(name == "native");
                        }
                    }
                    // Of several mistakes, either may be met first.
                    (Err(one), Err(other)) if one.cause() == other.cause() => {}
                    (found, _) => panic!("{name}: {source} at {point:?}: {found:?} {expected:?}"),
                }
            }
            if expected.is_err() {
                return;
            }
        }
    }
}

/// Compares `count` rules, each at a few points up to `largest`, and checks that each of the
/// `wanted` methods had its turn.
fn agree(count: u64, largest: &[i128], wanted: &[&str], mut write: impl FnMut(Rng) -> String) {
    let rounds: u64 = std::env::var("ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut tally = Tally::default();
    for seed in 0..count * rounds {
        let mut rng = Rng::with_seed(seed);
        let source = write(rng.fork());
        let mut points = vec![largest.to_vec()];
        points.extend((0..6).map(|_| largest.iter().map(|&most| rng.i128(0..=most)).collect()));
        tally.compare(&source, &points);
    }
    for method in wanted {
        assert!(tally.uses(method) as u64 >= count / 2, "too few by {method}: {tally:?}");
    }
}
