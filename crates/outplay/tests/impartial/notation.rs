//! What the notation means, and what it says about mistakes.

use outplay::{ErrorKind, Outcome, Solver};

use crate::{checked, error, grundy};

#[test]
fn integers_lists_and_strings() {
    #[rustfmt::skip]
    let truths = [
        "-7 / 2 == -4", "-7 % 3 == 2", "7 % -3 == -2", "-2 ** 2 == -4", "2 ** 3 ** 2 == 512", "1 + 2 << 3 == 24",
        "(6 xor 3 & 1) == 7", "1e9 == 1_000_000_000", "2.5e3 == 2500", "2**126 / 2**125 == 2", "1 < 2 <= 2 != 3",
        "not 1 > 2 and 3 > 2 or 1 / 0", "(if 0 then 1 / 0 else 5) == 5", "3 in 1..2 + 1", "3 not in 1..<3",
        "[x for x in 3..1] == []", "(1..=3) == [1, 2, 3]", "[1, 2, 3][1:9] == [2, 3]", "[[1], [2, 3]][1][0] == 2",
        "[x * y for x in 1..2 let y = x + 1 for z in 1..x if z > 0] == [2, 6, 6]", "'ab' + \"c\" == \"abc\"",
        "\"abc\"[1] == \"abc\"[1:2]", "\"bc\" in \"abc\"", "sorted(\"cab\") == reversed(\"cba\")", "len(\"\") == 0",
        "set(\"abc\", 1, \"x\") == \"axc\"", "product(0..1, 2) == [[0, 0], [0, 1], [1, 0], [1, 1]]",
        "divisors(0) == [] and divisors(12) == [1, 2, 3, 4, 6, 12]", "mex([0, 1, 3]) == mex(1, 0)",
        "gcd(12, -18) == 6", "isqrt(10**36 - 1) == 10**18 - 1", "popcount(7) + bit_length(8) == 7",
        "bit_or(1, 4) == 5", "is_prime(2**61 - 1)", "nim_product(2, 3) == 1", "min([4, 2]) == max(1, 2)",
        "any([0, 1]) and not all([0, 1])", "sum([]) == abs(0)", "sorted([[2], [1, 5]]) == [[1, 5], [2]]",
        "trailing_zeros(2**100) == 100", "lowest_bit(12) == 4", "trailing_zeros(0) + lowest_bit(0) == 0",
        "[least_fibonacci(n) for n in 0..12] == [0, 1, 2, 3, 1, 5, 1, 2, 8, 1, 2, 3, 1]",
        "prime_factors(360) == 6", "distinct_primes(360) == 3", "odd_prime_factors(360) == 3",
        "distinct_odd_primes(360) == 2", "divisor_count(360) == 24", "exponent_xor(360) == 0",
        "greatest_exponent(360) == 3", "least_prime(45) == 3", "greatest_prime(2**64 - 1) == 6700417",
        "prime_factors(0) == 0", "least_prime(1) == 1", "prime_index(2) == 1", "prime_index(10**6) == 78498",
        "floor(10**18 * (1 + sqrt(5)) / 2) == 1618033988749894848", "floor(sqrt(2) * 100) == 141",
        "floor(100 * (sqrt(2) - 2)) == -59", "floor(1 / 2 * sqrt(9) * 3) == 4", "floor(sqrt(8)) == 2",
    ];
    for truth in truths {
        assert_eq!(grundy(&format!("nim(if {truth} then 1 else 0)")), 1, "{truth}");
    }
}

#[test]
fn functions_say_which_numbers_they_take() {
    for (source, complaint) in [
        ("trailing_zeros(-1)", "not negative"),
        ("least_prime(2**64)", "from 0 to 2**64 - 1"),
        ("prime_index(2**26)", "from 0 to 2**26 - 1"),
        ("floor(-1 * sqrt(2))", "not negative"),
        ("floor(sqrt(-2))", "not negative"),
        ("floor(sqrt(2) / 0)", "a divisor of 1 or more"),
        ("floor(2**64 * sqrt(2))", "does not fit in 128 bits"),
        ("sqrt(2)", "stand only in the form"),
        ("floor(7 / 2)", "stand only in the form"),
        ("floor(sqrt(2) * sqrt(3))", "stand only in the form"),
        ("floor(5 / sqrt(2))", "stand only in the form"),
    ] {
        let message = Solver::new().eval(source).unwrap_err().to_string();
        assert!(message.contains(complaint), "{source}: {message}");
    }
}

#[test]
fn games_mix_and_read_back() {
    #[rustfmt::skip]
    let values = [
        ("*5 + * - *(2 + 4)", 2), ("3 * nim(5) + 2*nim(1)", 5), ("{}", 0), ("{0, *} + {{0}}", 2), ("nim()", 0),
        ("sum([nim(i) for i in 1..4])", 4), ("nim([1, 2]) # a comment", 3), ("f(n) = {\n f(n - 1)\n}\nN = 3;f(N)", 1),
        ("g(n) = { nim(n) + g(n - 1), g(n - 1) }; g(2)", 1), ("nim(n) = { nim(n - 2) }; nim(3)", 1), ("z = {}; one = { z }; one", 1),
        ("f(n) = { { f(k) for k in 0..<n }, 0 }; f(2)", 1), ("twice(g) = g + g; twice(nim(3)) + *2", 2),
        ("tree(t) = sum([stem(tree(c)) for c in t]); tree([[[]], [[], [[], []]]])", 3),
        ("even(n) = { odd(n - 1) }; odd(n) = { even(n - 1), even(n - 2) }; odd(3)", 2),
        ("w(s) = { w(s[1:]) if s != \"\" }; w(\"a\\\"b\")", 1), ("f(v) = { f(v - 1) }; f(1)", 1),
        ("f(n) = { f(n - 1) if n > 0, f(1 / 0) if n > 9 }; f(9)", 1),
    ];
    for (source, value) in values {
        assert_eq!(grundy(source), value, "{source}");
    }
    for game in outplay::games() {
        outplay::solve(game.example).unwrap_or_else(|error| panic!("{}: {error}", game.name));
    }
    assert_eq!(checked(&Solver::new().misere(true), "{*, *2} + *").outcome, Outcome::P);
}

#[test]
fn mistakes_point_at_their_cause() {
    #[rustfmt::skip]
    let mistakes = [
        ("kayls(5)", 1, "did you mean `kayles`"), ("nim(3, 4", 9, "expected `,` or `)`"), ("nim(3 4)", 7, "found `4`"),
        ("nim(2^10)", 5, "** for a power, or xor"), ("n = 3; nim(n ^ 1)", 14, "xor"), ("nim(n)", 5, "use table"),
        ("nim(-1)", 1, "negative"), ("nim(1.5)", 5, "whole number"), ("wythoff(1)", 9, "2 heaps"), ("bash(5)", 1, "bash[K]"),
        ("octal[0.9](3)", 7, "octal"), ("turtles(\"THX\")", 9, "`X`"), ("turtles(1, 1)", 9, "twice"), ("kayles", 1, "round brackets"),
        ("hackenbush(\"1-2\")", 12, "ground"), ("graph[\"1-2\"](1)", 7, "1->2"), ("graph[\"ab->c\"](\"ac\")", 16, "did you mean"),
        ("f(n) = { n - 1 }; f(3)", 10, "f(n - 1)"), ("f(n) = { f(n, 1) }; f(3)", 10, "takes 1 argument"),
        ("f(size) = { f(sise - 1) }; f(3)", 15, "`size`"), ("f(n) = { f(n - 1) }", 20, "expected a position"),
        ("f(n) = { f(n / (k - 2)) for k in 1..3 }; f(3)", 12, "division by zero, in f(3), where k = 2"),
        ("f(a) = { f(a[:i]) for i in 0..1 if a[i] > 0 }; f([0])", 36, "index 1 is out of range"),
        ("f(n) = { f(n - 2**200) }; f(3)", 16, "128 bits"), ("f(n) = { n }; f(3)", 10, "the number 3"),
        ("h = 2*3; nim(h)", 5, "2 * 3"), ("h = 7/2; nim(h)", 5, "fraction"), ("*5t", 1, "not a number"), ("v = 1; v*", 8, "another meaning"), ("nim(nim(1))", 1, "found a game"),
        ("f(n) = {}; f(n) = {}; f(1)", 12, "twice"), ("nim(1) nim(2)", 8, "operator"), ("nim(1 && 2)", 7, "write and"),
        ("L = [1/2, 1]; sum(L)", 6, "rounds"), ("g(n) = if n > 0 then g(n-1) + 1/2 else 0; g(1)", 31, "rounds"),
        ("[1/2, 3][0]", 2, "rounds"), ("L = [2*3]; sum(L)", 6, "2 * 3"), ("2 +-1", 3, "2 + +-1"),
        ("nim(read(\"x\"))", 5, "turned off"), ("0.77", 1, "octal[0.77](40)"), ("nim(\"a)", 5, "never closed"),
    ];
    for (source, column, words) in mistakes {
        let error = error(source);
        assert_eq!(
            (error.kind(), error.line_and_column()),
            (ErrorKind::Input, Some((1, column))),
            "{error}"
        );
        assert!(error.to_string().contains(words), "{error}");
    }
    let in_file =
        Solver::new().rules("mine.game", "# rules\nf(n) = { g(n) }").solve("f(1)").unwrap_err();
    assert!(in_file.to_string().contains("mine.game, line 2, column 10"), "{in_file}");
}

#[test]
fn nesting_has_a_limit_and_length_has_none() {
    let nested = |open: &str, close: &str, depth: usize| {
        format!("{}0{}", open.repeat(depth), close.repeat(depth))
    };
    for (open, close) in [("(", ")"), ("{", "}"), ("stem(", ")"), ("-", ""), ("sum([", "])")] {
        assert!(outplay::solve(&nested(open, close, 400)).is_ok(), "{open}");
        assert!(error(&nested(open, close, 100_000)).message().contains("nested"), "{open}");
    }
    assert_eq!(grundy(&vec!["nim(1)"; 20_001].join(" + ")), 1);
    assert!(
        error("wrap(n) = if n == 0 then [] else [wrap(n - 1)]; nim(len(wrap(5000)))")
            .message()
            .contains("nested")
    );
    assert_eq!(
        outplay::solve("s(n) = if n == 0 then 0 else stem(s(n - 1)); s(2000)").unwrap().grundy,
        Some(2000)
    );
}

#[test]
fn a_rule_file_may_end_its_lines_in_any_way() {
    for end in ["\n", "\r\n", "\r"] {
        let rules = format!("# mine{end}kayles(n) = {{ kayles(n - 1) }}{end}");
        assert_eq!(Solver::new().rules("mine", rules).solve("kayles(2)").unwrap().grundy, Some(0));
    }
}

#[test]
fn lists_and_endless_rules_stop_at_the_memory_limit() {
    let solver = Solver::new().limits(outplay::Limits::new().max_memory(20_000_000));
    for (source, words) in [
        ("nim(len(product(0..1, 21)))", "a list or sum"),
        ("10**7 * nim(1)", "a list or sum"),
        ("nim(1..10**7)", "a list or sum"),
        ("f(a) = { f(a + a) }; f([1])", "memory"),
        ("f(n) = { f(n + 1) }; f(0)", "may never end"),
    ] {
        let error = solver.solve(source).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(words), "{error}");
    }
}
