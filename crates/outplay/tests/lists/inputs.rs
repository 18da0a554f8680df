//! Words, grids and trees, as contests give them.

use outplay::Solver;

/// What `expression` gives where `FILE` is a file of this `text`, or the message of its error.
fn read(expression: &str, text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input.txt");
    std::fs::write(&path, text).unwrap();
    let value = Solver::new()
        .allow_read(true)
        .eval(&expression.replace("FILE", &format!("read({path:?})")));
    value.map_or_else(|error| error.message().into(), |value| value.to_string())
}

#[test]
fn files_of_words_and_grids() {
    for (expression, text, expected) in [
        ("FILE", "abacaba\n", r#""abacaba""#),
        ("FILE", "\u{feff}7\r\nabacaba\r\n", r#""abacaba""#),
        ("FILE", "1\nabc\n", r#"["abc"]"#),
        ("FILE", "3\nab\nba\nc", r#"["ab", "ba", "c"]"#),
        ("words(FILE)", "0101\n110\n", r#"["0101", "110"]"#),
        ("board(FILE)", "2 3\n#..\n.#.\n", r##"["#..", ".#."]"##),
        ("board(FILE)", "x . o\no . x\n", r#"["x.o", "o.x"]"#),
        ("board(FILE)", "2 3\n1 2 30\n4 5 6\n", "[[1, 2, 30], [4, 5, 6]]"),
        ("board(FILE)", "2 3\n101\n110\n", r#"["101", "110"]"#),
        ("board(FILE)", "..\n...\n", "line 2: this row has 3 cells"),
        ("words(FILE)", "2\n101\n110\n", "may be counts"),
        ("FILE", "4\n0110\n", "may be counts"),
        ("FILE", "3 4 x\n", "expected a whole number"),
        ("parents(FILE)", "4\n2 1\n3 2\n2 4\n", "[0, 0, 1, 1]"),
        ("parents(FILE)", "1 2\n2 3\n3 1\n", "no tree"),
    ] {
        let found = read(expression, text);
        assert!(found.contains(expected), "{expression} of {text:?} is {found}");
    }
}

#[test]
fn functions_of_lists_and_trees() {
    let tree = "t = [0, 3, 0, 0, 1]";
    for (expression, expected) in [
        (
            "[depths(t), heights(t), sizes(t)]",
            "[[0, 2, 1, 1, 3], [3, 1, 0, 2, 0], [5, 2, 1, 3, 1]]",
        ),
        ("children(t)", "[[2, 3], [4], [], [1], []]"),
        ("parents([[[], []], []])", "[0, 0, 1, 1, 0]"),
        ("fold_tree(c, t, bit_xor(x + 1 for x in c))", "2"),
        ("fold(g, 1, [10 * g + x for x in t if x > 0])", "131"),
        (
            "[prefix_sums(t), prefix_max(t), runs(t), [inversions(t)]]",
            "[[0, 3, 3, 3, 4], [0, 3, 3, 3, 3], [1, 1, 2, 1], [3]]",
        ),
        ("prefix_min(\"cdab\")", "\"ccaa\""),
    ] {
        assert_eq!(
            Solver::new().eval(&format!("{tree}; {expression}")).unwrap().to_string(),
            expected
        );
    }
    for (array, cause) in
        [("[0, 1, 1]", "2 roots"), ("[0, 2, 1]", "cycle"), ("[0, 5]", "no vertex")]
    {
        assert!(
            Solver::new().eval(&format!("depths({array})")).unwrap_err().message().contains(cause)
        );
    }
}

#[test]
fn a_tree_may_be_500_000_deep() {
    let source = "C = children([max(v - 1, 0) for v in 0..500000]); t(v) = sum([stem(t(c)) for c in C[v]]); t(0)";
    assert_eq!(Solver::new().max_moves(0).solve(source).unwrap().grundy, Some(500_000));
}
