//! The prover against the interpreter, on seeded random rules at a few bits. A rule's own table is
//! proved, and with one cell changed it is refuted at that cell, with the true value. The moves that
//! a proof gives, and what its diagrams count, are those of the rules.
//!
//! `ROUNDS=20` draws twenty times as many rules, and `FIRST` is the first seed.

mod writer;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use dashu_int::IBig;
use fastrand::Rng;
use outplay_base::Budget;
use outplay_notation::ir::{Expr, Kind, Operator};
use outplay_notation::{Coverage, Interpreter, Node, Probe, Value};
use outplay_patterns::{Cell, CellSolver, Quantity};
use outplay_prover::{
    Argument, Census, Claim, Formula, Proof, Prover, Question, Template, Verdict,
};
use outplay_rules::{Methods, Program, Setup, Source, Sources, Wanted};
use outplay_search::{Convention, Outcome, Player, Solver, Work};

use self::writer::{Writer, divisor_game};

/// A program that is only interpreted.
fn program(source: String, wanted: Wanted, budget: &Budget) -> Program {
    let setup = Setup {
        files: None,
        methods: Methods { heap_kernel: None, executor: None },
        convention: Convention::Normal,
        judge: |convention, budget| Box::new(Solver::new(convention, budget)),
        budget: budget.clone(),
    };
    let sources = Arc::new(Sources(vec![Source { origin: None, text: source.clone() }]));
    Program::new(&sources, wanted, &setup).unwrap_or_else(|error| panic!("{source}: {error:?}"))
}

fn node(kind: Kind) -> Expr {
    Expr { kind, span: 0..0 }
}

fn number(number: u64) -> Expr {
    node(Kind::Literal(Value::Int(number.into())))
}

fn claim(template: &Template, formula: Expr) -> Claim {
    let (fixed, formula) = (vec![None; template.variables], Formula::Expression(formula));
    Claim {
        template: template.clone(),
        fixed,
        domain: number(1),
        exceptions: Vec::new(),
        formula,
        is_given: false,
    }
}

/// That the values of a family are those of a `table` with this `side`.
fn tabulated(template: &Template, table: &[u64], side: u64) -> Claim {
    let binary = |operator, a, b| node(Kind::Binary(operator, Box::new([a, b])));
    let index = (0..template.variables).fold(number(0), |index, axis| {
        binary(
            Operator::Add,
            binary(Operator::Multiply, index, number(side)),
            node(Kind::Local(axis)),
        )
    });
    let list =
        Value::list(Vec::from_iter(table.iter().map(|&value| Value::Int(value.into())))).unwrap();
    claim(template, node(Kind::Index(Box::new([node(Kind::Literal(list)), index]))))
}

/// One rule, with the interpreter and the prover.
struct Game {
    rules: String,
    program: Program,
    template: Template,
    of: Quantity,
    cells: CellSolver,
    prover: Prover,
}

impl Game {
    /// The position has so many `variables`. If it `is_sum`, each is in a call of its own.
    fn new(
        rules: String,
        variables: usize,
        is_sum: bool,
        of: Quantity,
        convention: Convention,
    ) -> Self {
        let (budget, between) = (Budget::default(), if is_sum { ") + f(" } else { ", " });
        let program = program(
            format!("{rules}; f({})", ["a", "b"][..variables].join(between)),
            Wanted::Position,
            &budget,
        );
        let shared = program.shared_rules();
        let id = shared.definitions.iter().position(|definition| definition.name == "f").unwrap();
        let arguments = Vec::from_iter((0..variables).map(Argument::Free));
        let calls =
            arguments.chunks(if is_sum { 1 } else { variables }).map(|own| (id, own.to_vec()));
        let template = Template { calls: calls.collect(), variables };
        let prover = Prover {
            rules: shared,
            convention,
            quantity: of.quantity().unwrap(),
            budget: budget.clone(),
        };
        Self { rules, program, template, of, cells: CellSolver::new(convention, &budget), prover }
    }

    /// The value of a position, unless the rules fail in it.
    fn value(&mut self, nodes: &[Node]) -> Option<u64> {
        let cell = self.cells.compute(Ok(self.program.sum_of(nodes)), self.of).unwrap();
        if let Cell::Value(value) = cell { Some(value) } else { None }
    }

    fn at(&mut self, point: &[u64]) -> Option<u64> {
        self.value(&self.template.at(point))
    }

    /// The values of a family below `side`, unless they take long.
    fn table(&mut self, template: &Template, side: u64) -> Option<Vec<Option<u64>>> {
        let cell = |point: Vec<u64>| {
            let cell =
                self.cells.compute(Ok(self.program.sum_of(&template.at(&point))), self.of)?;
            Ok(if let Cell::Value(value) = cell { Some(value) } else { None })
        };
        self.prover
            .budget
            .capped(500_000_000, || points(template.variables, side).map(cell).collect())
            .unwrap()
            .done()
    }

    /// The verdict on a `claim`, beside the true `others`. Those grow as the prover asks for more.
    fn verdict(&mut self, claim: Claim, others: &mut Vec<Claim>, bits: u32, side: u64) -> Verdict {
        loop {
            match self
                .prover
                .prove(&[std::slice::from_ref(&claim), &others[..]].concat(), bits)
                .unwrap()
            {
                Verdict::Uncovered(template) if template.variables <= 2 && others.len() < 9 => {
                    let Some(table) =
                        self.table(&template, side).and_then(Option::<Vec<_>>::from_iter)
                    else {
                        return Verdict::Uncovered(template);
                    };
                    others.push(tabulated(&template, &table, side));
                }
                verdict => return verdict,
            }
        }
    }

    /// Whether `proof` gives the moves from `point` to a `target`. If so, they are right.
    fn replays(&mut self, proof: &mut Proof, point: &[u64], player: Player, target: u64) -> bool {
        let Some((moves, true)) = proof.moves(point, player, &[target], 100_000).unwrap() else {
            return false;
        };
        let [Node::Call(id, arguments)] = &self.template.at(point)[..] else { return false };
        let (work, mut options) = (Work::new(&self.prover.budget), Vec::new());
        let probe = Probe { player, quota: 1 << 20, ..Probe::default() };
        let sampled = Interpreter::new(&self.prover.rules, &work).sample(
            (*id, arguments),
            probe,
            &mut |to, _, is_legal| options.extend(is_legal.then_some(to)),
        );
        assert!(sampled.coverage == Coverage::All);
        options.retain(|to| self.value(to) == Some(target));
        let written = |to: &Vec<Node>| {
            let mut parts =
                Vec::from_iter(to.chunks(1).map(|part| self.program.sum_of(part).to_string()));
            parts.sort();
            parts
        };
        let (found, wanted) = (
            HashSet::<_>::from_iter(moves.iter().map(|(_, to)| written(to))),
            HashSet::from_iter(options.iter().map(written)),
        );
        assert_eq!(found, wanted, "{} at {point:?} to {target}", self.rules);
        true
    }

    /// Whether the diagrams count a random question about the points below `side`. If so, rightly.
    fn counts(&mut self, writer: &mut Writer, mut claim: Claim, side: u64) -> bool {
        let (names, budget) = (&["a", "b"][..self.template.variables], self.prover.budget.clone());
        let texts = [writer.condition(names, 1), writer.number(names, 2)];
        let expression = |text: &String| {
            program(
                format!("{}; 0 * {} + {text}", self.rules, names.join(" * ")),
                Wanted::Expression,
                &budget,
            )
        };
        let [condition, summand] = texts.each_ref().map(expression);
        let ranges = Vec::from_iter(
            names.iter().map(|_| writer.rng.u64(..side / 2)..=writer.rng.u64(side / 2..side)),
        );
        let mut wanted = BTreeMap::<String, IBig>::new();
        for point in points(names.len(), side)
            .filter(|point| point.iter().zip(&ranges).all(|(x, range)| range.contains(x)))
        {
            let Ok(holds) = condition.number(&point, &budget) else { return false };
            let Ok(added) = summand.number(&point, &budget) else { return false };
            let outcome = match (self.at(&point).unwrap(), self.of) {
                (value, Quantity::Outcome) => {
                    [Outcome::P, Outcome::L, Outcome::R, Outcome::N][value as usize]
                }
                (value, _) => [Outcome::P, Outcome::N][value.min(1) as usize],
            };
            if holds != 0 {
                *wanted.entry(outcome.to_string()).or_default() += added;
            }
        }
        let is_inside = |axis| {
            node(Kind::Binary(Operator::Less, Box::new([node(Kind::Local(axis)), number(side)])))
        };
        claim.domain = node(Kind::And(Box::new([0, names.len() - 1].map(is_inside))));
        let [position, condition, summand] =
            [&self.program, &condition, &summand].map(|program| program.phrase(0..));
        let question = Question {
            ranges: &ranges,
            position,
            condition: Some(condition),
            summand: Some(summand),
            wants_values: false,
        };
        let Some(Census::Outcomes(totals)) =
            budget.capped(100_000_000, || self.prover.count(&[claim], &question)).unwrap().done()
        else {
            return false;
        };
        let found = BTreeMap::from_iter(
            totals.into_iter().map(|(outcome, total)| (outcome.to_string(), total)),
        );
        assert_eq!(found, wanted, "{} in {ranges:?} with {texts:?}", self.rules);
        true
    }
}

/// The points of a table, with the last axis varying fastest.
fn points(axes: usize, side: u64) -> impl Iterator<Item = Vec<u64>> {
    (0..side.pow(axes as u32)).map(move |index| {
        (0..axes as u32).rev().map(|axis| index / side.pow(axis) % side).collect()
    })
}

/// What came of the rule of one `seed`.
fn trial(seed: u64) -> Vec<&'static str> {
    let mut writer = Writer::new(Rng::with_seed(seed));
    let is_sum = !writer.has_two && writer.of != Quantity::Grundy && writer.rng.u8(..3) == 0;
    let (axes, bits) = if writer.has_two || is_sum { (2, 4) } else { (1, 5 + writer.rng.u32(..2)) };
    let convention = if writer.of != Quantity::Grundy && writer.rng.bool() {
        Convention::Misere
    } else {
        Convention::Normal
    };
    let mut game = Game::new(writer.rules(), axes, is_sum, writer.of, convention);
    let context = format!("seed {seed}, {convention:?}: {}", game.rules);
    // A move may take a variable to twice its bound, or to four times that of their sum.
    let (side, template, mut others) = (1 << bits, game.template.clone(), Vec::new());
    let wide = if game.rules.contains("a + k") { 4 * side } else { 2 * side };
    let Some(cells) = game.table(&template, wide) else { return vec!["costly"] };
    let table = Vec::from_iter(cells.iter().map(|cell| cell.unwrap_or(0)));
    let verdict = game.verdict(tabulated(&template, &table, wide), &mut others, bits, wide);
    if cells.contains(&None) {
        let fails = points(axes, side).any(|point| game.at(&point).is_none());
        assert!(!(fails && matches!(verdict, Verdict::Proved(_))), "{context}");
        return vec!["mistaken"];
    }
    let mut proof = match verdict {
        Verdict::Proved(proof) => Some(proof),
        Verdict::Refuted(counterexample) => panic!("{context}: {counterexample:?}"),
        _ => None,
    };
    let mut outcomes = vec![if proof.is_some() { "proved" } else { "undecided" }];
    for _ in 0..3 {
        let point = Vec::from_iter((0..axes).map(|_| writer.rng.u64(..side)));
        let (index, mut changed) =
            (point.iter().fold(0, |index, x| index * wide + x) as usize, table.clone());
        changed[index] ^= if game.of == Quantity::Losing { 1 } else { writer.rng.u64(1..4) };
        match (game.verdict(tabulated(&template, &changed, wide), &mut others, bits, wide), &proof)
        {
            (Verdict::Refuted(found), _) => {
                assert_eq!(
                    (found.claim, &found.point, found.values[0]),
                    (0, &point, table[index]),
                    "{context}"
                );
                let following =
                    (index..).zip(&found.values).take_while(|(index, _)| *index < side as usize);
                following.for_each(|(index, value)| assert_eq!(table[index], *value, "{context}"));
                outcomes.push("refuted");
            }
            (Verdict::Proved(_), _) => panic!("{context}: proved with a change at {point:?}"),
            (_, proof) => assert!(
                proof.as_ref().is_none_or(|proof| !proof.lemmas().is_empty()),
                "{context}: not refuted at {point:?}"
            ),
        }
        if let Some(proof) = &mut proof {
            assert_eq!(proof.value(&point).unwrap(), Some(table[index]), "{context}");
            let player =
                Player::BOTH[usize::from(game.of == Quantity::Outcome && writer.rng.bool())];
            let target = writer.rng.u64(..if game.of == Quantity::Losing { 2 } else { 4 });
            outcomes.extend(game.replays(proof, &point, player, target).then_some("replayed"));
        }
    }
    outcomes.extend(
        game.counts(&mut writer, tabulated(&template, &table, wide), side).then_some("counted"),
    );
    outcomes
}

/// The same for a formula of the prime factors, which is seldom right.
fn trial_of_factors(seed: u64) -> Vec<&'static str> {
    const BITS: u32 = 9;
    let mut rng = Rng::with_seed(seed);
    let ((rules, formula), budget) = (divisor_game(&mut rng), Budget::default());
    let (of, convention) = [
        (Quantity::Grundy, Convention::Normal),
        (Quantity::Losing, Convention::Normal),
        (Quantity::Losing, Convention::Misere),
    ][rng.usize(..3)];
    let (mut game, function) = (
        Game::new(rules, 1, false, of, convention),
        program(formula.clone(), Wanted::Expression, &budget),
    );
    let context = format!("seed {seed}, {convention:?}: {} as {formula}", game.rules);
    let verdict = game
        .prover
        .prove(&[claim(&game.template, function.phrase(0..).expr.clone())], BITS)
        .unwrap();
    let claimed = |n: u64| {
        (function.number(&[n], &budget).unwrap() as u64).min(if of == Quantity::Grundy {
            u64::MAX
        } else {
            1
        })
    };
    let mut first_error = || {
        (0..1 << BITS).map(|n| (n, game.at(&[n]).unwrap())).find(|&(n, value)| claimed(n) != value)
    };
    match verdict {
        Verdict::Proved(_) => assert_eq!(first_error(), None, "{context}"),
        Verdict::Refuted(ref found) => {
            assert_eq!(first_error(), Some((found.point[0], found.values[0])), "{context}")
        }
        _ => return vec!["undecided"],
    }
    vec![if let Verdict::Proved(_) = verdict { "proved" } else { "refuted" }]
}

/// Runs so many trials, and checks that each thing came of at least its share of them.
fn run(count: u64, trial: fn(u64) -> Vec<&'static str>, shares: &[(&str, f64)]) {
    let setting =
        |name: &str, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (first, count, mut tally) =
        (setting("FIRST", 0), count * setting("ROUNDS", 1), BTreeMap::<_, u64>::new());
    (first..first + count)
        .flat_map(trial)
        .for_each(|outcome| *tally.entry(outcome).or_default() += 1);
    println!("{count} rules: {tally:?}");
    for (outcome, share) in shares {
        assert!(
            tally.get(outcome).is_some_and(|&times| times as f64 >= share * count as f64),
            "too few are {outcome}: {tally:?}"
        );
    }
}

#[test]
fn a_table_is_proved_and_a_changed_cell_refuted() {
    run(60, trial, &[("proved", 0.5), ("refuted", 1.5), ("replayed", 1.0), ("counted", 0.4)]);
}

#[test]
fn formulas_of_the_prime_factors_are_judged_rightly() {
    run(300, trial_of_factors, &[("proved", 0.02), ("refuted", 0.3)]);
}
