//! Small rules of every construct of the language.

use crate::writer::Writer;
use crate::{Tally, agree};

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
    agree(400, &[40], &["compiled"], |rng| Writer::new(rng, &["n"]).rule("f(n)", &templates, 2));
}

#[test]
fn the_functions_of_formulas() {
    let templates = [
        "*(trailing_zeros(n) + lowest_bit(n + $k) + least_fibonacci(abs($e) % 1000))",
        "*(prime_factors(n) + distinct_primes(n * $k) + odd_prime_factors(n**9) + distinct_odd_primes(n))",
        "*(divisor_count(n) + exponent_xor(n * $k) + greatest_exponent(n))",
        "f(n - least_prime(n)), f(n - prime_index(greatest_prime(n)) - 1)",
        "f(floor(n * (sqrt(5) - 1) / 2)) if n > 0",
        "*(floor(n * 10**17 * ($k + sqrt(n)) / $k) % 7)",
        "*(prime_index(30 - n))",
    ];
    agree(40, &[30], &["compiled"], |rng| Writer::new(rng, &["n"]).rule("f(n)", &templates, 1));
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
        let mut writer = Writer::new(rng, &["n"]);
        writer.compound = Some(("l", "s"));
        let source = writer.rule("g(s, n)", &templates, 1);
        source.strip_suffix("s, n)").unwrap().to_owned() + "[2, 1, 3, 1 + n], n)"
    });
    // These positions are too long for a short key.
    let source = "g(s) = { g(s[1:]) if len(s) > 0, g(s[:len(s) / 2]) + g(s[5:]) if len(s) > 9 }; \
                  g([-i * 10**15 for i in 0..n])";
    Tally::default().compare(source, &[vec![40]]);
}

#[test]
fn cycles_and_mutual_recursion() {
    let templates = ["f($e % 12)", "h($e % 12) if $c", "f(n - 1)"];
    agree(150, &[11], &["generalised"], |rng| {
        let source = Writer::new(rng, &["n"]).rule("f(n)", &templates, 1);
        format!("h(n) = {{ f(n / 2), h(n - 2) }}; {source}")
    });
}

#[test]
fn strings_and_boards_as_positions() {
    let on_strings = [
        "g(remove(s, k), n) for k in 0..<len(s) if $c",
        "g(s[:k], n) + g(s[k + 2:], n) for k in 0..<len(s) - 1 if s[k] != s[k + 1]",
        "g(set(s, k, \".\"), $e % 2) for k in 0..<len(s) if s[k] in \"xo\"",
        "g(($t)[:len(s) - 1], n) if len(s) > 0",
    ];
    let on_boards = [
        "g(set(s, y, x, \".\"), n) for y, x in cells(s) if s[y][x] == \"xo\"[$e % 2]",
        "sum(g(r, n) for r in regions(set(s, y, x, \".\"), \".\")) for y, x in cells(s) if s[y][x] != \".\"",
        "g(s[1:], $e % 2) if len(s) > 1",
        "g([row[:-1] for row in s], n) if len(s[0]) > 1",
    ];
    let on_grids = [
        "g(set(s, y, x, s[y][x] - $k), n) for y, x in cells(s) if s[y][x] > 0",
        "sum(g(r, n) for r in regions(set(s, y, x, 0), 0)) for y, x in cells(s) if s[y][x] != 0",
        "g(s[1:], $e % 2) if len(s) > 1",
        "g([row[:-1] for row in s], n) if len(s[0]) > 0",
    ];
    let kinds = [
        ("t", on_strings, "\"xoxxo\" + \"o\" * n"),
        ("b", on_boards, "board(\"xox|oxx\")"),
        ("", on_grids, "[[1, 2], [n, 1]]"),
    ];
    for (kind, templates, start) in kinds {
        agree(40, &[2], &["compiled"], |mut rng| {
            let mut writer = Writer::new(rng.fork(), &["n"]);
            writer.compound = Some((kind, "s"));
            let write = if rng.u8(..3) > 0 { Writer::rule } else { Writer::partizan };
            let source = write(&mut writer, "g(s, n)", &templates, 1);
            format!("{}{start}, n)", source.strip_suffix("s, n)").unwrap())
        });
    }
}

#[test]
fn partizan_rules() {
    let templates = [
        "f($e % n) if n > 0",
        "f(n - k) for k in 1..3 if $c",
        "-f(n - $k)",
        "f(n - 3) + f(n / 3) if n > 0",
        "f(n - 2) + impartial(f(n - 3))",
        "$e % 3 - 1",
        "{ f(n - 1) | f(n - 2), 0 }",
        "f(n - 4) + domineering(2, 1 + $e % 2)",
        "if $c then f(n - 1) else ^",
    ];
    agree(120, &[7], &["canonical"], |rng| {
        Writer::new(rng, &["n"]).partizan("f(n)", &templates, 1)
    });
}

#[test]
fn games_as_options_and_arguments() {
    let templates = [
        "f(n - 2) + kayles($e % 7)",
        "nim($e % 4, n / 3)",
        "bash[$k]($e % 9)",
        "wythoff(n / 2, $e % 3)",
        "wait(f(n - 1), $e % 3)",
        "pair(n - 1, $e % 3) if n > 0",
        "[f(n / 2), f(n / 3)][$e % 2] if n > 0",
        "impartial({ f(n - 1) | f(n - 2) })",
    ];
    agree(100, &[7], &["compiled"], |rng| {
        let f = Writer::new(rng, &["n"]).rule("f(n)", &templates, 1);
        format!("wait(g, t) = {{ g, wait(g, t - 1) }}; pair(a, b) = f(a) + nim(b); {f}")
    });
}

#[test]
fn endings() {
    let templates = [
        "f(n - $k)",
        "f($e % 12)",
        "win if $c",
        "loss if n % 5 == $e % 5",
        "if $c then draw else f(n - 1)",
        "0 if n == $k",
    ];
    agree(150, &[11], &["compiled"], |mut rng| {
        let write = if rng.bool() { Writer::rule } else { Writer::partizan };
        write(&mut Writer::new(rng, &["n"]), "f(n)", &templates, 1)
    });
}

#[test]
fn functions_that_test_for_endings() {
    let templates = ["f(n - $k)", "f($e % 12 - 2)", "f(n - k) for k in 1..3 if $c"];
    agree(40, &[11], &["compiled"], |rng| {
        let mut writer = Writer::new(rng, &["n"]);
        let tests = writer.fill("if n == -1 then win else if n == $k then loss else", 0);
        let draws = writer.fill("if n == $k + 3 then draw else", 0);
        writer.rule("f(n)", &templates, 1).replacen("f(n) =", &format!("f(n) = {tests} {draws}"), 1)
    });
}
