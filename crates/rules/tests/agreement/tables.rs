//! Rules that are large enough for dense tables.

use fastrand::Rng;
use outplay_rules::Executor;

use crate::writer::Writer;
use crate::{Contender, Tally, agree};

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
    agree(40, &[14_000], &["table"], |rng| Writer::new(rng, &["n"]).rule("f(n)", &templates, 1));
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
        Writer::new(rng, &["a", "b"]).rule("f(a, b)", templates, 1)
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
    let mut tally = Tally::default();
    for (templates, start) in templates.into_iter().zip([70, 0]) {
        for seed in 0..2 * templates.len() {
            let mut writer = Writer::new(Rng::with_seed(seed as u64), &["a", "b"]);
            let mut options = templates[seed / 2].to_owned();
            if seed % 2 == 1 {
                options = format!("{options}, {}", writer.pick(templates));
            }
            let source = format!("f(a, b) = {{ {} }}; f(a, b)", writer.fill(&options, 0));
            let mut points = vec![vec![start, 70]];
            points.extend((0..40).map(|_| vec![writer.rng.i128(0..=70), writer.rng.i128(30..=70)]));
            tally.compare(&source, &points);
        }
    }
    assert!(tally.0["a table of all smaller positions"] > 900, "{tally:?}");
}

#[test]
fn splits_of_long_rows() {
    let mut tally = Tally::default();
    for options in [
        "f(a, k) + f(a, b - k) for k in 2..b - 2, f(a - 1, b), f(a, b - 1) if a % 2 == 1",
        "f(a, b - 3 - k) + f(a / 2, k) for k in 0..<b, f(a - 1, b)",
    ] {
        let points = Vec::from_iter((0..9).map(|less| vec![6 - less % 3, 260 - 7 * less]));
        tally.compare(&format!("f(a, b) = {{ {options} }}; f(a, b)"), &points);
    }
    assert!(tally.uses("table") >= 18, "{tally:?}");
}

#[test]
fn more_lines_than_can_be_kept() {
    // This is a Nim heap and two rows of single stones.
    let text =
        "f(a, b, c) = { f(a - 1, b, c), f(a, k, c) for k in 0..<b, f(a, b, c - 1) }; f(a, b, c)";
    let contender = Contender::new(text, Some(Executor::Tiered));
    for a in (0..=200).rev() {
        for (b, c) in (30..=40).rev().flat_map(|b| [(b, 200), (b, a)]) {
            assert_eq!(
                contender.grundy(&[a, b, c]),
                Some(((a % 2) ^ b ^ (c % 2)) as u64),
                "{a}, {b}, {c}"
            );
        }
    }
}

#[test]
fn values_that_outgrow_their_cells() {
    let mut tally = Tally::default();
    let wide = "f(n) = { f(n - k) for k in 1..n / 2, f(n / 3) if n > 0 }; f(n)";
    tally.compare(wide, &[vec![1500], vec![1499], vec![700]]);
    assert_eq!(tally.0.get("a table of all smaller positions"), Some(&3));

    // The interpreter is too slow past 16 bits, where g(2n) = n and g(2n + 1) = g(n) judge.
    let text = "f(n) = { f(n - k) for k in 1..n / 2 }; f(n)";
    let contender = Contender::new(text, Some(Executor::Tiered));
    for n in [300_000, 299_999, 131_072, 131_071, 77_777u64] {
        assert_eq!(contender.grundy(&[n.into()]), Some(n >> (n.trailing_ones() + 1)));
    }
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
    agree(80, &[5000], &["period"], |rng| Writer::new(rng, &["n"]).rule("f(n)", &near_misses, 0));

    let mut tally = Tally::default();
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
        tally.compare(&format!("f(n) = {{ {options} }}; f(n)"), &[vec![2101]]);
    }
    assert_eq!(
        tally
            .0
            .iter()
            .filter(|(method, _)| method.contains("period") && !method.contains(':'))
            .map(|(_, uses)| uses)
            .sum::<usize>(),
        recognised.len(),
        "{tally:?}"
    );
}

#[test]
fn tables_of_several_rules() {
    let templates = [
        "f(n - 1), h(n - $k)",
        "h(n - k * k) for k in 1..isqrt(n) / 9 + 1",
        "f(n - 1), h(n / 2)",
        "h(n), f(n - 2)",
        "f(n - k) + h(n / 3) for k in 1..2",
        "f(n - 1) + nim($e % 5), h(n - 1) + kayles($e % 9)",
        "f(n - d) for d in spell(n) if d > 0",
        "f(n - d - j) for d in digits(n, $k + 1) for j in spell(d + 1) if j > 0",
        "f(n - gcd(n, $e)) if n > 0, f(n - d) for d in divisors(n % 99)",
        "f(n - 1) + bash[$k](40 * n) + wythoff(n % 5, $e % 7)",
        "f(n - 1), m(n - 1, \"ab\"[n % 2])",
    ];
    let others = ["f(n - 1)", "h(n - k) for k in 1..3", "f(n / 2) if n > 0", "f(n - 1), h(n - $k)"];
    agree(30, &[9000], &["table"], |rng| {
        let mut writer = Writer::new(rng, &["n"]);
        let (h, f) = (writer.groups(&others, 1), writer.rule("f(n)", &templates, 1));
        format!("h(n) = {{ {h} }}; m(n, c) = {{ f(n - 1), m(n - 2, \"a\") if c == \"b\" }}; {f}")
    });
}

#[test]
fn options_at_fixed_distances() {
    let templates = [
        "f(n - k * k) for k in 1..isqrt(n)",
        "f(n - k * (k + 1) / 2) for k in 1..isqrt(2 * n)",
        "f(n - k * k * k) for k in 1..40 if k % 3 > 0",
        "f(n - k) + nim(k % $k) for k in 1..isqrt(isqrt(n)) + 9",
        "f(n - 3 * k - $k) for k in 0..n % 50",
        "f(n - k * k) + *(k % 300) for k in 1..60 if k * k <= n",
        "f(n - k) for k in 1..min(n, 90) if is_prime(k) or k == 1",
        "f(n - 100 / (40 - k)) for k in 1..n / 200 + 20",
        "f(n - 1), h(n - k * k) for k in 0..isqrt(n)",
        "f(n - 1), f(n / 2) if n > 0",
        "f(n - k) for k in GAPS if n > 2 * k + $k",
        "f(n - k) + *(k * 9) for k in GAPS, f(n - 50 - k) + *(k) for k in 0..260",
    ];
    let others =
        "h(n) = { f(n - j * j - 1) for j in 0..25 }; GAPS = [j * j - j + 1 for j in 1..20]";
    agree(20, &[4000], &["table"], |rng| {
        format!("{others}; {}", Writer::new(rng, &["n"]).rule("f(n)", &templates, 0))
    });
    let in_rows = [
        "f(a, b - k * k) for k in 1..20, f(a - 1, b)",
        "f(a - 1, b - k * $k) for k in 0..40 if b >= k * k, f(a, b - 1)",
        "f(a / 2, b - k) + f(a - k % 3, b - 2 * k) for k in 1..18, f(a - 1, b), f(a, b - 1)",
        "f(a / 2, b - k - 30) for k in 1..b / 20 + 17 if k % 3 > 0, f(a - 1, b), f(a, b - 1)",
    ];
    agree(8, &[7, 600], &["table"], |rng| {
        Writer::new(rng, &["a", "b"]).rule("f(a, b)", &in_rows[..], 0)
    });
}

#[test]
fn tables_of_signed_and_distant_arguments() {
    let templates = [
        "f(a - 1, d + $k) if d < 50, f(a - 1, d - $k) if d > -50",
        "f(a - 1, -d), f(a - 2, d + 1) if d < 40",
        "f(a - 1, d / 2 - k) for k in 0..3",
        "f(a - 1, $e % 60 - 30)",
    ];
    agree(20, &[400, 20], &["table"], |rng| {
        let source = Writer::new(rng, &["a", "d"]).rule("f(a, d)", &templates, 1);
        source.replacen("f(a, d) =", "f(a, signed d) =", 1)
    });
    let distant = "f(n) = { f(n - k * k) for k in 1..9 if n > 10**12 + 81 }; f(10**12 + n)";
    let mut tally = Tally::default();
    tally.compare(distant, &[vec![30_000], vec![777], vec![45_000]]);
    assert!(tally.uses("table") > 0, "{tally:?}");
}

#[test]
fn tables_of_partizan_outcomes_and_endings() {
    let templates = [
        "f(n - k * k) for k in 1..isqrt(n)",
        "f(n - 1), f(n - $k)",
        "f(n - 1), f($e % n) if n > 0",
        "f(n - 2), -f(n - $k)",
        "f(n - k) for k in 1..n % 40 + 1",
        "f(n - 1), draw if n % 211 == $k",
        "f(n - 1), loss if n % 301 == $k, win if n % 7 == 0",
    ];
    agree(30, &[12_000], &["table"], |rng| {
        // An ending keeps the reference from building canonical forms.
        let source = Writer::new(rng, &["n"]).partizan("f(n)", &templates, 1);
        source.strip_suffix(" }; f(n)").unwrap().to_owned() + ", win if n == 5 }; f(n)"
    });
}

#[test]
fn tables_with_cycles() {
    let templates = [
        "f(($k * n + $k) % 7001) if n % 23 > 0",
        "f((k * n + k) % 7001) for k in 2..4 if n % 19 > 0",
        "f(n - 1) if n % 31 > 0, f((n * n + 1) % 7001) if n % 3 == 0",
        "f((n + 3500) % 7001) if n % 5 > 0, h(n / 2) if n % 7 > 0",
        "f((3 * n + 1) % 7001), f(n / 2) if n % 11 > 0, draw if n % 501 == 7, loss if n % 77 == 0",
    ];
    agree(24, &[7000], &["retrograde"], |mut rng| {
        let mut writer = Writer::new(rng.fork(), &["n"]);
        let write = if rng.bool() { Writer::rule } else { Writer::partizan };
        let f = write(&mut writer, "f(n)", &templates, 0);
        format!("h(n) = {{ f(2 * n), h(n - 1) if n % 4 > 0 }}; {f}")
    });
}
