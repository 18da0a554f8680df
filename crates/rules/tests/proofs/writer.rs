//! Random rules in the fragment that the prover reads.

use fastrand::Rng;
use outplay_patterns::Quantity;

/// The plain functions and the other rules that a rule may call.
const HELPERS: &str = "ones(x) = if x == 0 then 0 else (x % 3 == 1) + ones(x / 3); twice(x) = y + y let y = x + 1; S = [1, 4, 6]; \
    g(x, s) = { g(x - 1 - s, 1 - s), g(x / 3, s) if x > s }; pick(x) = if x % 4 == 1 then 0 else g(x - 2, 0); \
    ends(x) = if x == 3 then loss else { ends(x - 2), ends(x - 5) }";

/// The functions that each numeration allows, with `@` for a number that is not negative.
const NUMERATIONS: [&[&str]; 6] = [
    &["@ % 3", "@ / 2", "twice(@)"],
    &[
        "popcount(@)",
        "bit_length(@)",
        "trailing_zeros(@)",
        "lowest_bit(@)",
        "(@ xor @)",
        "(@ & @)",
        "(@ | @)",
        "(@ >> 2)",
        "len(digits(@, 4))",
    ],
    &["least_fibonacci(@)", "floor(@ * (1 + sqrt(5)) / 2)"],
    &["floor(@ * sqrt(2))", "floor(@ * (2 + sqrt(2)))"],
    &["ones(@)", "sum(digits(@, 3))", "max(digits(@, 3))", "(2 in digits(@, 3))", "@ / 9"],
    &["@ % 17", "@ / 19", "(@ + 9) % 21", "(@ - 20) / 17"],
];

pub(crate) struct Writer {
    pub(crate) rng: Rng,
    /// Whether the rule has `b` beside `a`.
    pub(crate) has_two: bool,
    pub(crate) of: Quantity,
    numeration: usize,
}

impl Writer {
    pub(crate) fn new(mut rng: Rng) -> Self {
        let of = [Quantity::Grundy, Quantity::Grundy, Quantity::Losing, Quantity::Outcome]
            [rng.usize(..4)];
        Self { has_two: rng.bool(), of, numeration: rng.usize(..NUMERATIONS.len()), rng }
    }

    fn pick(&mut self, forms: &[&str], names: &[&str], depth: u32) -> String {
        let form = forms[self.rng.usize(..forms.len())];
        let fill = |symbol: char| match symbol {
            '$' => self.number(names, depth.saturating_sub(1)),
            '?' => self.condition(names, depth.saturating_sub(1)),
            // Now and then it may be negative, which is a mistake.
            '@' if depth > 0 && self.rng.u8(..4) == 0 => format!(
                "{}({})",
                if self.rng.u8(..8) == 0 { "" } else { "abs" },
                self.number(names, depth - 1)
            ),
            '@' => names[self.rng.usize(..names.len())].into(),
            '#' => self.rng.u8(1..6).to_string(),
            other => other.into(),
        };
        form.chars().map(fill).collect()
    }

    pub(crate) fn number(&mut self, names: &[&str], depth: u32) -> String {
        let forms: &[&str] = match self.rng.u8(..if depth == 0 { 2 } else { 6 }) {
            0 => &["#", "0", "# * #"],
            1 => &["@"],
            2 | 3 => NUMERATIONS[self.numeration],
            _ => &[
                "$ + $",
                "$ - $",
                "# * $",
                "$ / #",
                "$ % #",
                "min($, $)",
                "max($, $, $)",
                "abs($ - $)",
                "-$",
                "if ? then $ else $",
                "S[@ % 3]",
                "[$, #][@ % 2]",
                "@ * (@ % #)",
                "2 ** (@ % 4)",
                "@ / (1 + @ % 3)",
                "$ << 1",
                "sum([$, $])",
                "$ or #",
                "?",
            ],
        };
        format!("({})", self.pick(forms, names, depth))
    }

    pub(crate) fn condition(&mut self, names: &[&str], depth: u32) -> String {
        let forms = [
            "$ < $",
            "$ <= $",
            "$ == $",
            "$ != $",
            "$ > $",
            "@ % # != 1",
            "$ in S",
            "$ in #..@",
            "@ in [$, #]",
            "# <= @ < $",
            "[@, @] not in [[3, 1], [7, 7]]",
        ];
        let compound = [
            "? and ?",
            "? or ?",
            "not ?",
            "any(@ == # * j for j in 1..@)",
            "all($ != j for j in S)",
        ];
        let is_compound = depth > 0 && self.rng.u8(..4) == 0;
        format!("({})", self.pick(if is_compound { &compound } else { &forms }, names, depth + 1))
    }

    /// A call that is smaller than the position, if `k` is positive.
    fn call(&mut self, names: &[&str]) -> String {
        let forms: &[&str] = match self.has_two {
            false => &["f(a - k)", "f(a - k)", "f(min(a - 1, $))", "f((a - k) / #)"],
            true => &[
                "f(a - k, b)",
                "f(a, b - k)",
                "f(a - k, b - k)",
                "f(a - k, min(b + k, 31))",
                "f(a - k, min(15, $))",
                "f(a - k, min(2 * k, 31))",
                "f(a - k, b - $ % 3)",
                "f(min(a + k, 40), b - 2 * k)",
            ],
        };
        self.pick(forms, names, 2)
    }

    fn group(&mut self) -> String {
        let all = ["k", "a", "b"];
        let names = &all[..2 + usize::from(self.has_two)];
        let option = match (self.rng.u8(..12), self.of) {
            (0..3, Quantity::Grundy) => format!("{} + {}", self.call(names), self.call(names)),
            (3, Quantity::Grundy) => {
                format!("{} * {}", self.pick(&["#", "(@ % 3)"], names, 0), self.call(names))
            }
            (4, Quantity::Grundy) => self.pick(
                &[
                    "*($)",
                    "nim($, @)",
                    "kayles(@)",
                    "bash[3]($)",
                    "lasker(@)",
                    "staircase(@, @, @)",
                    "0",
                ],
                names,
                1,
            ),
            (0, Quantity::Losing) => self.pick(
                &["win", "loss", "0", "nim(@, @)", "wythoff(@, @)", "bash[2](@, @)"],
                names,
                0,
            ),
            (1, Quantity::Losing) => self.pick(
                &["ends(@ - #)", "if ? then win else f(a - k)"][..2 - usize::from(self.has_two)],
                names,
                0,
            ),
            (6, _) => self.pick(&["g(@, 0)", "g(@ / 2, @ % 2)", "pick(@)", "g(#, 1)"], names, 0),
            (5, _) => format!(
                "(if {} then {} else {})",
                self.condition(names, 0),
                self.call(names),
                self.call(names)
            ),
            _ => self.call(names),
        };
        let loops = [
            "for k in 1..a",
            "for k in #..@",
            "for k in 1..$",
            "for k in (1 + abs($))..<$",
            "for k in S",
            "for k in [#, 1 + abs($)]",
            "let k = #",
            "let k = 1 + abs($)",
            "for j in 0..$ for k in j + 1..@",
        ];
        let rare = [
            "for k in divisors(@)",
            "for k in 1..a if k == 1 or is_prime(k)",
            "for k in 1..@ if not is_prime(@) and ?",
            "for k in 1..a if distinct_primes(k) == 1 or ?",
            "if @ > 0 let s = max(1, @) for j in 1..a / s let k = j * s",
            "for k in digits(@, 3) if k > 0",
        ];
        let is_rare = self.rng.u8(..10) == 0;
        let clause = self.pick(if is_rare { &rare } else { &loops }, &names[1..], 2);
        let guard = if self.rng.bool() {
            format!(" if {}", self.condition(names, 1))
        } else {
            String::new()
        };
        format!("({option}) {clause}{guard}")
    }

    /// Definitions with the rule `f`, which comes first.
    pub(crate) fn rules(&mut self) -> String {
        let mut side = || Vec::from_iter((0..self.rng.u8(1..4)).map(|_| self.group())).join(", ");
        let (left, right) = (side(), side());
        let moves = if self.of == Quantity::Outcome { format!("{left} | {right}") } else { left };
        format!("f({}) = {{ {moves} }}; {HELPERS}", if self.has_two { "a, b" } else { "a" })
    }
}

/// A rule that divides its heap, and a formula of the prime factors that may be its own.
pub(crate) fn divisor_game(rng: &mut Rng) -> (String, String) {
    let conditions = [
        "k > 1",
        "is_prime(k)",
        "k > 1 and k % 2 == 1",
        "1 < k < a",
        "distinct_primes(k) == 1",
        "k > 2",
        "k > 1 and greatest_exponent(k) == 1",
        "k > 1 and (a / k) % k != 0",
        "k > 3",
        "k % 3 == 0",
        "prime_factors(k) == 2",
    ];
    let others = [
        "",
        "",
        "",
        ", f(a - 1) if a > 1",
        ", f(a - 2)",
        ", f(a / 2) if a > 0 and a % 2 == 0",
        ", f(a - 1) if a % 2 == 0",
    ];
    let formulas = [
        "prime_factors(a)",
        "prime_factors(a) % 2",
        "odd_prime_factors(a)",
        "exponent_xor(a)",
        "max(prime_factors(a) - 1, 0)",
        "min(trailing_zeros(a), 2) % 2 != odd_prime_factors(a) and a > 0",
        "divisor_count(a) % 2 == 0",
        "least_prime(a) > 1",
        "distinct_primes(a)",
    ];
    let mut pick = |all: &[&'static str]| all[rng.usize(..all.len()).min(rng.usize(..all.len()))];
    let option = pick(&["f(a / k)", "f(a / k)", "f(a / k) + f(a / k)", "f(a / k) + f(1)"]);
    (
        format!(
            "f(a) = {{ {option} for k in divisors(a) if {}{} }}",
            pick(&conditions),
            pick(&others)
        ),
        pick(&formulas).into(),
    )
}
