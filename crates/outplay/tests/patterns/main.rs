//! Patterns: what is found, what is refused, what `solve` makes of them, and their code.

mod domains;
mod emit;
mod far;
mod finders;
mod pasted;
mod proofs;
mod traps;

use outplay::{Pattern, PatternQuery, Solver};

const HALF: &str = "f(n) = { f(n - k) for k in 1..n/2 }";
const BASH: &str = "f(n, m) = { f(n - k, m) for k in 1..m }";
const THIRDS: &str = "f(d) = { f(d/3) if d > 2, f(d - d/3) if d > 2 }";
const WYTHOFF: &str = "f(a, b) = { f(a-k, b) for k in 1..a, f(a, b-k) for k in 1..b, f(a-k, b-k) for k in 1..min(a, b) }";
const CUT: &str =
    "f(w, h) = { f(a, h) + f(w-a, h) for a in 1..w-1 | f(w, b) + f(w, h-b) for b in 1..h-1 }";

/// A game with a pattern: rules, position, whether play is misère, a bound that shows the pattern,
/// and its kind, what it is of, and a part of its text.
type Case = (&'static str, &'static str, bool, u64, [&'static str; 3]);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("f(n) = { f(k) for k in 0..n-1, f(a) + f(n-a) for a in 1..n/2 }", "f(n)", false, 300, ["periodic", "grundy", "g(n + 4) = g(n) + 4 for all n >= 1"]),
    ("f(n) = { f(n - 2**k) for k in 0..60 }", "f(n)", false, 500, ["periodic", "grundy", "g(n) = n % 3"]),
    ("f(a, b) = { f(a-1, b), f(a-3, b), f(a-4, b), f(a, b-2), f(a, b-3) }", "f(a, b)", false, 50, ["tiling", "grundy", "period 7 in a"]),
    (HALF, "f(n)", false, 500, ["recurrence", "grundy", "g(2n) = n, g(2n + 1) = g(n)"]),
    ("f(n, k) = { f(n - d, k) for d in 1..n/k }", "f(n, 5)", false, 600, ["recurrence", "grundy", "g(5n) = n, g(5n + 1) = g(4n)"]),
    (BASH, "f(n, m)", false, 40, ["expression", "grundy", "g(n, m) = n % (m + 1)"]),
    ("f(n, l, r) = { f(n - k, l, r) for k in l..r }", "f(n, l, r)", false, 20, ["expression", "grundy", "l <= r: g(n, l, r) = (n % (l + r)) / l"]),
    ("f(n) = { f(n - d) for d in divisors(n) if d < n }", "f(n)", false, 500, ["expression", "grundy", "trailing zero bits"]),
    ("f(x, y) = { f(a, y) + f(x, b) + f(a, b) for a in 0..x-1 for b in 0..y-1 }", "f(x, y)", false, 24, ["expression", "grundy", "nim_product(x, y)"]),
    ("f(n) = { f(k) for k in 0..n-1 }", "f(a) + f(b) + f(c)", true, 12, ["expression", "losing", "a xor b xor c"]),
    ("f(n) = { f(k) for k in divisors(n) if k < n }", "f(n)", false, 500, ["factors", "grundy", "g(n) = prime_factors(n)"]),
    ("f(n) = { f(n/k) for k in divisors(n) if k > 1 and k % 2 == 1, f(n-1) if n > 1 }", "f(n)", false, 2100, ["factors", "losing", "prime_factors(n)"]),
    (WYTHOFF, "f(a, b)", false, 100, ["beatty", "losing", "(1 + sqrt(5)) / 2"]),
    ("f(n, m) = { f(n - k, 2*k) for k in 1..min(n, m) }", "f(n, n - 1)", false, 400, ["changes", "losing", "losing exactly when n is a Fibonacci number"]),
    ("f(n) = { f(n - k) for k in divisors(n) if k > 1 and k < n }", "f(n)", false, 2100, ["recurrence", "losing", "outcome(8n) = outcome(2n)"]),
    ("f(n) = { f(n - 1), f(n/2) if n > 0, f(n/4) if n > 0 }", "f(n)", false, 2100, ["automaton", "losing", "8 states from the binary digits"]),
    ("f(n) = { f(n - 2), f(n/2) if n > 0 }", "f(n)", false, 2100, ["regular", "grundy", ", g(8n + 6) = -g(4n + 2) - g(8n + 4) + 3,"]),
    ("f(a, b) = { f(k, a-k) for k in 1..a-1, f(k, b-k) for k in 1..b-1 }", "f(a, b)", false, 64, ["", "grundy", ""]),
    ("f(n) = { f(a) + f(n-a) for a in 1..(n-1)/2 }", "f(n)", false, 60_000, ["finite", "losing", "929, 932 or 1222"]),
    ("f(n) = { f(n - k) for k in 1..n if n != 5000 or k != 7 }", "f(n)", false, 100, ["periodic", "grundy", "from 5001 on, g(n) = n - 1; but g(5000) = 4993"]),
    ("f(n) = { f(n - k) for k in 1..min(n, 4999) }", "f(n)", false, 100, ["periodic", "grundy", "from 5000 on, g(n) = g(n - 5000)"]),
    (THIRDS, "f(d)", false, 2000, ["runs", "grundy", "runs up to d = 9223372036854775807"]),
    (CUT, "f(w, h)", false, 40, ["expression", "outcome", "then P else if h < w then L else R"]),
];

fn find(rules: &str, position: &str, misere: bool, to: u64) -> Option<Pattern> {
    let solver = Solver::new().misere(misere).rules("rules", rules);
    solver.pattern(position, &PatternQuery::new().to(to)).unwrap().pattern
}

/// The pattern of each of the [`CASES`], found once for all tests.
fn patterns() -> impl Iterator<Item = (&'static Case, &'static Pattern)> {
    static FOUND: std::sync::OnceLock<Vec<Pattern>> = std::sync::OnceLock::new();
    let found =
        |&(rules, position, misere, to, _): &Case| find(rules, position, misere, to).expect(rules);
    CASES.iter().zip(FOUND.get_or_init(|| CASES.iter().map(found).collect()))
}

/// Positions of a case with their values, as `table` computes them and as patterns number them.
fn table(&(rules, position, misere, to, [_, of, _]): &Case, scale: f64) -> Vec<(Vec<u64>, u64)> {
    use outplay::{Cells, Outcome, TableQuery};
    let query = TableQuery::to([(to.min(5000) as f64 * scale) as u64]).outcomes(of != "grundy");
    let table = Solver::new()
        .misere(misere)
        .rules("rules", rules)
        .table(position, &query.from([1]))
        .unwrap();
    let outcomes = if of == "losing" {
        &[Outcome::P, Outcome::N][..]
    } else {
        &[Outcome::P, Outcome::L, Outcome::R, Outcome::N]
    };
    let values = match &table.cells {
        Cells::Grundy(values) => values.clone(),
        Cells::Outcome(cells) => cells
            .iter()
            .map(|cell| outcomes.iter().position(|o| Some(*o) == *cell).map(|i| i as u64))
            .collect(),
        _ => unreachable!("values of partizan games are not asked for"),
    };
    let side = table.axes[0].to;
    let point = |index: u64| {
        (0..table.axes.len() as u32).rev().map(|axis| 1 + index / side.pow(axis) % side).collect()
    };
    (0..).zip(values).filter_map(|(index, value)| Some((point(index), value?))).collect()
}
