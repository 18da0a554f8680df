//! On seeded random rules, the interpreter agrees with compiled code, dense tables, windows and
//! the heap kernel: on values, on outcomes under both endings, and on what is a mistake.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use outplay_base::Budget;
use outplay_rules::{Executor, Program, Source, Sources};
use outplay_search::{Convention, Solver};

/// Draws pieces of rules from templates, in which `$e` is an expression, `$c` a condition, `$l` a
/// list, `$v` a variable and `$k` a small number.
struct Writer {
    rng: Rng,
    variables: Vec<&'static str>,
    has_list: bool,
}

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "($e + $e)", "($e - $e)", "($e * $e)", "($e / $k)", "($e % $k)", "($e / ($e - 3))",
    "($e % ($e - 40))", "($e xor $e)", "($e & $e)", "($e >> $k)", "($e << ($e % 70))", "(-$e)",
    "($e ** ($e % 7))", "(2 ** ($e % 65))", "min($e, $e)", "max($e, $e, $e)", "abs($e)",
    "gcd($e, $e)", "isqrt(abs($e))", "popcount(abs($e))", "bit_length($e)", "bit_or($e, $e)",
    "is_prime($e)", "nim_product(abs($e), $k)", "mex($e % 3, $e % 3)", "(if $c then $e else $e)",
    "($c)", "($e and $e)", "($e or $e)", "twice($e)", "len($l)", "sum($l)", "max($l)", "$l[$e % 3]",
    "mex($l)", "any($l)", "all($l)", "gcd($l)", "($e * 4_000_000_007)", "($e - LARGE)",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "$e < $e", "$e >= $k", "$e == $e", "$e != $e", "$k <= $e < $e", "not $e > $e", "$e in $l",
    "$e not in 2..<$e", "$l < $l", "$l == $l", "$e % 2 == 0", "\"abcab\"[$e % 5] == \"a\"",
    "\"abcab\"[$e % 5:] > \"b\" + \"abc\"[$e % 3]",
];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "[$e, $e, $e]", "STEPS", "divisors(abs($e) % 500)", "($l + $l)", "$l[1:]", "$l[:abs($e) % 4]",
    "sorted($l)", "reversed($l)", "set($l, $e % 3, $e)", "[j * $e for j in 0..$e % 5 if j != $k]",
    "(0..$e % 4)", "[[1, 2, 3], [4, 5, 6]][$e % 2]",
];

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let deep = depth > 0 && self.rng.u32(..4) > 0;
            let inner = match &piece[..1] {
                "e" if deep => self.pick(EXPRESSIONS),
                "e" => self.pick(&["$v", "$v", "$k"]),
                "c" => self.pick(CONDITIONS),
                "l" if deep => self.pick(LISTS),
                "l" if self.has_list => "s",
                "l" => "[$v, $k, $v]",
                "v" => self.variables[self.rng.usize(..self.variables.len())],
                _ => &self.rng.u32(1..8).to_string(),
            };
            text += &self.fill(inner, depth.saturating_sub(1));
            text += &piece[1..];
        }
        text
    }

    /// A rule of one to three groups from `templates`, in whose item `k` is bound if it is used.
    fn rule(&mut self, head: &str, templates: &[&str], depth: u32) -> String {
        let groups = Vec::from_iter((0..self.rng.u32(1..4)).map(|_| {
            let template = self.pick(templates);
            let (item, clauses) = template.split_once(" for k ").unwrap_or((template, ""));
            let (range, conditions) = clauses.split_once(" if ").unwrap_or((clauses, "1"));
            let (range, outer) = (self.fill(range, depth), self.variables.len());
            if range.is_empty() {
                return self.fill(item, depth);
            }
            self.variables.push("k");
            let group = format!(
                "{} for k {range} if {}",
                self.fill(item, depth),
                self.fill(conditions, depth)
            );
            self.variables.truncate(outer);
            group
        }));
        let common = "STEPS = [1, 3, 4]; LARGE = 2**62; twice(x) = x + x";
        format!("{common}; {head} = {{ {} }}; {head}", groups.join(", "))
    }
}

const FAST: &[Executor] =
    &[Executor::HeapKernel { least_heap: 2000, margin: 16 }, Executor::Compiled];

/// Checks `source` at each of `points`, and counts how its values were found.
fn compare(source: &str, points: &[Vec<i128>], methods: &mut BTreeMap<String, usize>) {
    let sources = Arc::new(Sources(vec![Source { origin: None, text: source.into() }]));
    let programs = [Program::new(&sources, None, FAST), Program::new(&sources, None, &[])];
    let [fast, plain] =
        programs.map(|program| program.unwrap_or_else(|e| panic!("{source}: {e:?}")));
    let budget = Budget::default();
    let mut misere = [(); 2].map(|()| Solver::new(Convention::Misere, &budget));
    for point in points {
        let [sum, reference] =
            [&fast, &plain].map(|program| program.position(point, &budget).unwrap());
        let (found, expected) = (sum.worth(&budget), reference.worth(&budget));
        let method = match (&found, &expected) {
            // Of several mistakes, either may be met first.
            (Err(one), Err(other)) if one.is_mistake() && other.is_mistake() => "mistake".into(),
            _ => {
                assert_eq!(found, expected, "{source} at {point:?}");
                sum.lone_part().unwrap().1.basis().to_string()
            }
        };
        *methods.entry(method.replace(|c: char| c.is_ascii_digit(), "")).or_default() += 1;
        let Ok(worth) = expected else { return };
        let outcome = Solver::new(Convention::Normal, &budget).outcome(&sum);
        assert_eq!(outcome, Ok(worth.outcome()), "the outcome of {source} at {point:?}");
        if !sum.lone_part().unwrap().1.traits().splits && worth.finite().is_some() {
            let [fast, plain] = &mut misere;
            assert_eq!(
                fast.outcome(&sum),
                plain.outcome(&reference),
                "misère {source} at {point:?}"
            );
        }
    }
}

/// Compares `count` rules, each at a few points up to `largest`, and checks that each of the
/// `wanted` methods had its turn.
fn agree(count: u64, largest: &[i128], wanted: &[&str], mut write: impl FnMut(Rng) -> String) {
    let mut methods = BTreeMap::new();
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let source = write(rng.fork());
        let mut points = vec![largest.to_vec()];
        points.extend((0..6).map(|_| largest.iter().map(|&most| rng.i128(0..=most)).collect()));
        compare(&source, &points, &mut methods);
    }
    for method in wanted {
        let uses: usize =
            methods.iter().filter(|(name, _)| name.contains(method)).map(|(_, uses)| uses).sum();
        assert!(uses as u64 >= count, "too few by {method}: {methods:?}");
    }
}

fn writer(rng: Rng, variables: &[&'static str]) -> Writer {
    Writer { rng, variables: variables.to_vec(), has_list: false }
}

#[test]
fn every_operator_and_function() {
    let templates = [
        "*($e % 40)",
        "f($e % n) if n > 0",
        "f(n - 1 - $e % 9) + *($e % 5) for k in $l if $c",
        "stem(f($e % n)) + $k * f(n - k) for k in 1..min(n, 2)",
        "sum([f(j) for j in 0..<n % 3]) - f(n - $k)",
        "if $c then f(n - 1) else 0",
    ];
    agree(400, &[40], &["compiled"], |rng| writer(rng, &["n"]).rule("f(n)", &templates, 2));
}

#[test]
fn tables_of_one_axis() {
    let templates = [
        "f(n - $k)",
        "f(n - 1), f(n / 2) if n > 0",
        "f(n - 1), f($e % n) if n > 0",
        "f(n - k) for k in 1..min(n / 900, 12) + 1",
        "f(n - k * k) for k in 1..3 if $c",
        "f(n - 1), f(k) for k in max(n - 9, 0)..<n - n % 3 if k % 5 > 0",
        "f(n - k) + f(k / 2) for k in 1..min(n, 3)",
        "f(n - 2), 0 if n % 97 == 0",
    ];
    agree(40, &[14_000], &["table"], |rng| writer(rng, &["n"]).rule("f(n)", &templates, 1));
}

#[test]
fn tables_of_two_axes_in_any_order() {
    let templates: [&[&str]; 3] = [
        &[
            "f(a - k, b) for k in 1..min(a, 4)",
            "f(a - 1, b), f(a, b - k) for k in 1..b",
            "f(a - k, min(2 * k, a)) for k in 1..min(a, b)",
            "f(a - 1, b + 1) if b < 99, f(a, b - 1)",
            "f(a - 1, $e % 90), f(a, b - 1)",
            "f(k, b) + f(a - k, b / 2) for k in 1..min(a - 1, 3)",
        ],
        &[
            "f(k, b - 1) for k in 0..a % 7",
            "f(a - 1, b), f(a, b - $k)",
            "f($e % 90, b - 1), f(a - 1, b)",
        ],
        &["f(a + 1, b) if a < 120, f(a, b - 1)", "f(a + k, b - 1) for k in 0..2 if a + k < 120"],
    ];
    agree(45, &[90, 90], &["table"], |mut rng| {
        let templates = templates[rng.usize(..3)];
        writer(rng, &["a", "b"]).rule("f(a, b)", templates, 1)
    });
}

#[test]
fn options_on_lines_that_grow_slide_shrink_or_leave_the_table() {
    let templates: [&[&str]; 2] = [
        &[
            "f(a - k, b) for k in 1..a, f(a, b - 1)",
            "f(a - k, b - k) for k in 1..min(a, b), f(a - 1, b), f(a, b - $k)",
            "f(k, b) for k in $k..<a, f(a, b - 1)",
            "f(a - 2 * k, b - k) for k in 1..a, f(a - 1, b), f(a, b - 1)",
            "f(a - k, b) for k in 1..min(a, 33 + $k), f(a, b - 1)",
            "f(k, b / 2) for k in 0..<a - b % 9, f(a - 1, b), f(a, b - 1)",
            "f(a - 1, k) for k in 0..(a * b) % 70",
            "f(a - 1 - k, k) for k in 0..<min(a, b), f(a, b - 1)",
            "f(a - 1, b) for k in 0..b, f(a, b - 1)",
            "f(k, b) + f(a - k, b) for k in 2..a - 2, f(a - 1, b), f(a, b - 1)",
            "f(k, b) + f(a - 1 - k, b) for k in 0..a - $k % 2 - 1, f(a, b - 1)",
            "f(k, b) + f(a - 1 - k, b - 1) for k in 0..<a, f(a - 1, b)",
            "f(a, k) + f(a, b - $k - k) for k in 0..<b, f(a - 1, b), f(a, b - 1)",
        ],
        &[
            "f(a + k, b) for k in 1..70 - a, f(a, b - 1)",
            "f(k, b - 1) for k in a..70",
            "f(a + k, b - k) for k in 1..min(70 - a, b), f(a + 1, b) if a < 70, f(a, b - 1)",
        ],
    ];
    let mut methods = BTreeMap::new();
    for (templates, start) in templates.into_iter().zip([70, 0]) {
        for seed in 0..2 * templates.len() {
            let mut writer = writer(Rng::with_seed(seed as u64), &["a", "b"]);
            let mut options = templates[seed / 2].to_owned();
            if seed % 2 == 1 {
                options = format!("{options}, {}", writer.pick(templates));
            }
            let source = format!("f(a, b) = {{ {} }}; f(a, b)", writer.fill(&options, 0));
            let mut points = vec![vec![start, 70]];
            points.extend((0..40).map(|_| vec![writer.rng.i128(0..=70), writer.rng.i128(30..=70)]));
            compare(&source, &points, &mut methods);
        }
    }
    assert!(methods["a table of all smaller positions"] > 900, "{methods:?}");
}

#[test]
fn more_lines_than_can_be_kept() {
    // This is a Nim heap and two rows of single stones.
    let text =
        "f(a, b, c) = { f(a - 1, b, c), f(a, k, c) for k in 0..<b, f(a, b, c - 1) }; f(a, b, c)";
    let sources = Arc::new(Sources(vec![Source { origin: None, text: text.into() }]));
    let (program, budget) = (Program::new(&sources, None, FAST).unwrap(), Budget::default());
    for a in (0..=200).rev() {
        for (b, c) in (30..=40).rev().flat_map(|b| [(b, 200), (b, a)]) {
            let worth = program.position(&[a, b, c], &budget).unwrap().worth(&budget).unwrap();
            assert_eq!(worth.finite(), Some(((a % 2) ^ b ^ (c % 2)) as u64), "{a}, {b}, {c}");
        }
    }
}

#[test]
fn values_that_outgrow_their_cells() {
    let mut methods = BTreeMap::new();
    let wide = "f(n) = { f(n - k) for k in 1..n / 2, f(n / 3) if n > 0 }; f(n)";
    compare(wide, &[vec![1500], vec![1499], vec![700]], &mut methods);
    assert_eq!(methods.get("a table of all smaller positions"), Some(&3));

    // The interpreter is too slow past 16 bits, where g(2n) = n and g(2n + 1) = g(n) judge.
    let text = "f(n) = { f(n - k) for k in 1..n / 2 }; f(n)".into();
    let program =
        Program::new(&Arc::new(Sources(vec![Source { origin: None, text }])), None, FAST).unwrap();
    for n in [300_000, 299_999, 131_072, 131_071, 77_777u64] {
        let worth =
            program.position(&[n.into()], &Budget::default()).unwrap().worth(&Budget::default());
        assert_eq!(worth.unwrap().finite(), Some(n >> (n.trailing_ones() + 1)));
    }
}

#[test]
fn lists_as_positions() {
    let templates = [
        "g(s[:k] + s[k + 1:], n) for k in 0..<len(s) if $c",
        "g(set(s, k, s[k] / 2), n) for k in 0..<len(s) if s[k] > 0",
        "g(s[:k], n) + g(s[k + 1:], $e % 3) for k in 0..<len(s)",
        "g(sorted([x - 1 for x in s if x > 1]), n) if len(s) > 0",
    ];
    agree(80, &[3], &["compiled"], |rng| {
        let source =
            Writer { rng, variables: vec!["n"], has_list: true }.rule("g(s, n)", &templates, 1);
        source.strip_suffix("s, n)").unwrap().to_owned() + "[2, 1, 3, 1 + n], n)"
    });
    // These positions are too long for a short key.
    let source = "g(s) = { g(s[1:]) if len(s) > 0, g(s[:len(s) / 2]) + g(s[5:]) if len(s) > 9 }; \
                  g([-i * 10**15 for i in 0..n])";
    compare(source, &[vec![40]], &mut BTreeMap::new());
}

#[test]
fn cycles_and_mutual_recursion() {
    let templates = ["f($e % 12)", "h($e % 12) if $c", "f(n - 1)"];
    agree(150, &[11], &["generalised"], |rng| {
        let source = writer(rng, &["n"]).rule("f(n)", &templates, 1);
        format!("h(n) = {{ f(n / 2), h(n - 2) }}; {source}")
    });
}

#[test]
fn take_and_break_games_in_other_words() {
    let near_misses = [
        "f(n - $k)",
        "f(n - k) for k in [$k, $k, 9]",
        "f(n - k) for k in 1..min(n, $k)",
        "f(n - $k) if n > $k",
        "f(n - $k) if n != 1000",
        "f(n - $k) if n < 1900 or n > 1950",
        "f(n - $k) if n / 2 * 2 == n",
        "0 if n == $k",
        "f(max(0, n - $k)) if n > 0",
    ];
    agree(80, &[5000], &["period"], |rng| writer(rng, &["n"]).rule("f(n)", &near_misses, 0));

    let mut methods = BTreeMap::new();
    let recognised = [
        "f(a) + f(n - k - a) for k in 1..2 for a in 0..n - k",
        "f(max(0, i - 2)) + f(max(0, n - i - 1)) for i in 1..n",
        "f(a) + f(n - 2 - a) for a in 0..(n - 2) / 2",
        "f(n - k) for k in 1..n if k not in [2, 3]",
    ];
    let other = [
        "f(a) + f(n - 1 - a) for a in 0..<n / 2 - 1",
        "f(a) + f(n - 2 - a) for a in 0..n / 2 if a != 700",
    ];
    for options in recognised.iter().chain(&other) {
        compare(&format!("f(n) = {{ {options} }}; f(n)"), &[vec![2101]], &mut methods);
    }
    let by_period = methods.iter().filter(|(method, _)| method.contains("period"));
    assert_eq!(by_period.map(|(_, uses)| uses).sum::<usize>(), recognised.len(), "{methods:?}");
}
