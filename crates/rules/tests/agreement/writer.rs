//! Random rules from templates, in which `$e` is an integer, `$c` a condition, `$l` a list of
//! integers, `$t` a string, `$b` a board, `$v` a variable and `$k` a small number.

use fastrand::Rng;

pub(crate) struct Writer {
    pub(crate) rng: Rng,
    variables: Vec<&'static str>,
    /// The variable that is a list, a string or a board, after the letter of its kind.
    pub compound: Option<(&'static str, &'static str)>,
}

/// The definitions that the templates use.
const COMMON: &str = "STEPS = [1, 3, 4]; LARGE = 2**62; twice(x) = x + x
spell(x) = if x == 0 then [] else spell(x / 3) + [x % 3]
fib(x) = if x < 2 then x else fib(x - 1) + fib(x - 2)
even(x) = x == 0 or odd(x - 1); odd(x) = x != 0 and even(x - 1)
total(a) = if len(a) == 0 then 0 else a[0] + total(a[1:])
ladder(x, y) = if x == 0 then y else ladder(x - 1, h * h % 11) let h = y + x
either(x) = if x % 2 == 0 then x else [x]
bash3(x) = { bash3(x - j) for j in 1..3 }";

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "($e + $e)", "($e - $e)", "($e * $e)", "($e / $k)", "($e % $k)", "($e / ($e - 3))",
    "($e % ($e - 40))", "($e xor $e)", "($e & $e)", "($e >> $k)", "($e << ($e % 70))", "(-$e)",
    "($e ** ($e % 7))", "(2 ** ($e % 65))", "min($e, $e)", "max($e, $e, $e)", "abs($e)",
    "gcd($e, $e)", "isqrt(abs($e))", "popcount(abs($e))", "bit_length($e)", "bit_or($e, $e)",
    "is_prime($e)", "nim_product(abs($e), $k)", "mex($e % 3, $e % 3)", "(if $c then $e else $e)",
    "($c)", "($e and $e)", "($e or $e)", "twice($e)", "len($l)", "sum($l)", "max($l)", "$l[$e % 3]",
    "mex($l)", "any($l)", "all($l)", "gcd($l)", "($e * 4_000_000_007)", "($e - LARGE)",
    "($e | $e)", "(~$e)", "bit_xor($l)", "count($l, $e % 4)", "$l[-1]", "fib(abs($e) % 25)",
    "even(abs($e) % 30)", "total($l)", "ladder(abs($e) % 9, $e % 99)", "len($t)", "count($t, $t)",
    "int(\"907\"[$e % 3:])", "sum(x * y for x, y in cells($b))", "len(regions($b, \".\"))",
    "min(j xor $e for j in $l)", "any(j > $e for j in $l)", "len(either(2 * $e + 1))",
    "(either(2 * $e) + 1)", "sum(y - x for x, y in [[$e, $k], [$k, $e]])",
    "nimber(bash3(abs($e) % 9) + kayles($k))", "sum(digits($e))", "max(spell(abs($e) % 999))",
    "sum(j * $e for j in digits(abs($e), 3))", "sum(either($e))", "any(9 / j > 2 for j in digits($v))",
];
#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "$e < $e", "$e >= $k", "$e == $e", "$e != $e", "$k <= $e < $e", "not $e > $e", "$e in $l",
    "$e not in 2..<$e", "$l < $l", "$l == $l", "$e % 2 == 0", "\"abcab\"[$e % 5] == \"a\"",
    "\"abcab\"[$e % 5:] > \"b\" + \"abc\"[$e % 3]", "$t == $t", "$t < $t", "$t in $t", "$b == $b",
    "$b[$e % 2][$e % 3] != \"x\"", "[$l, $l] < [$l]", "$l in [$l, $l]", "either($e) == either($e)",
    "outcome(bash3(abs($e) % 9)) == \"P\"",
];
#[rustfmt::skip]
const LISTS: &[&str] = &[
    "[$e, $e, $e]", "STEPS", "divisors(abs($e) % 500)", "($l + $l)", "$l[1:]", "$l[:abs($e) % 4]",
    "sorted($l)", "reversed($l)", "set($l, $e % 3, $e)", "[j * $e for j in 0..$e % 5 if j != $k]",
    "(0..$e % 4)", "[[1, 2, 3], [4, 5, 6]][$e % 2]", "$l[:-1]", "([$e] * ($e % 4))",
    "remove($l, $e % 2)", "swap($l, 0, $e % 3)", "unique($l)", "digits(abs($e))", "spell(abs($e))",
    "digits(abs($e), $k + 1)", "[len(row) for row in $b]", "sorted([$l, $l, $l])[1]",
    "[i + j for i in $l for j in $l let d = i - j if d > 0]", "(if $c then $l else $l)",
];
#[rustfmt::skip]
const STRINGS: &[&str] = &[
    "($t + $t)", "($t * ($e % 3))", "$t[1:]", "$t[:-1]", "$t[$e % 2]", "reversed($t)", "sorted($t)",
    "set($t, $e % 2, \"o\")", "remove($t, 0)", "unique($t)", "$b[$e % 2]", "(if $c then $t else $t)",
];
#[rustfmt::skip]
const BOARDS: &[&str] = &[
    "set($b, $e % 2, $e % 3, \".\")", "reversed($b)", "[reversed(row) for row in $b]", "[$t, $t]",
    "swap($b, 0, 1)",
];

impl Writer {
    pub(crate) fn new(rng: Rng, variables: &[&'static str]) -> Self {
        Self { rng, variables: variables.to_vec(), compound: None }
    }

    pub(crate) fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    pub(crate) fn fill(&mut self, template: &str, depth: u32) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let deep = depth > 0 && self.rng.u32(..4) > 0;
            let inner = match &piece[..1] {
                "e" if deep => self.pick(EXPRESSIONS),
                "e" => self.pick(&["$v", "$v", "$k"]),
                "c" => self.pick(CONDITIONS),
                "l" if deep => self.pick(LISTS),
                "t" if deep => self.pick(STRINGS),
                "b" if deep => self.pick(BOARDS),
                kind if let Some((_, name)) = self.compound.filter(|own| own.0 == kind) => name,
                "l" => "[$v, $k, $v]",
                "t" => self.pick(&["\"xo.x\"", "\"ox\"", "\"xoxxo\"[$v % 3:]"]),
                "b" => "board(\"x.o|xo.\")",
                "v" => self.variables[self.rng.usize(..self.variables.len())],
                _ => &self.rng.u32(1..8).to_string(),
            };
            text += &self.fill(inner, depth.saturating_sub(1));
            text += &piece[1..];
        }
        text
    }

    /// One to three groups from `templates`, in whose item `k` is bound if it is used.
    pub(crate) fn groups(&mut self, templates: &[&str], depth: u32) -> String {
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
        groups.join(", ")
    }

    /// An impartial rule of such groups, and then its `head` as the position.
    pub(crate) fn rule(&mut self, head: &str, templates: &[&str], depth: u32) -> String {
        format!("{COMMON}; {head} = {{ {} }}; {head}", self.groups(templates, depth))
    }

    /// The same with a bar.
    pub(crate) fn partizan(&mut self, head: &str, templates: &[&str], depth: u32) -> String {
        let [left, right] = [(); 2].map(|()| self.groups(templates, depth));
        format!("{COMMON}; {head} = {{ {left} | {right} }}; {head}")
    }
}
