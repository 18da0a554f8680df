//! A formula for a part of the positions says so, and its code fails elsewhere.

use std::process::Command;

use outplay::{Cells, Language, Pattern, PatternQuery, Solver, TableQuery};

use crate::{BASH, THIRDS, find};

const CORNER: &str = "f(n, k) = { f(n-1, k), f(n-2, k), f(n-k, k) }";

/// What the code of `pattern` returns for each of the `calls`, or `fails`, in every language.
fn results(pattern: &Pattern, calls: &[String]) -> [Vec<String>; 3] {
    let each = |form: &str| {
        String::from_iter(calls.iter().map(|call| form.replace('@', &format!("grundy({call})"))))
    };
    let cpp = each(
        "try { std::cout << @ << '\\n'; } catch (const char *) { std::cout << \"fails\\n\"; }\n",
    );
    let python = each("try:\n    print(@)\nexcept ValueError:\n    print('fails')\n");
    let rust = each("show(|| @);\n");
    let show = r#"fn show(f: fn() -> u64) { println!("{}", std::panic::catch_unwind(f).map_or("fails".into(), |x| x.to_string())); }"#;
    [
        (
            Language::Cpp,
            format!("#include <iostream>\nint main() {{\n{cpp}}}"),
            "c++ -x c++ main -o run && ./run",
        ),
        (Language::Python, python, "python3 main"),
        (
            Language::Rust,
            format!("{show}\nfn main() {{\n{rust}}}"),
            "rustc -O main -o run && ./run",
        ),
    ]
    .map(|(language, main, command)| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("main"), pattern.emit(language).unwrap() + &main)
            .unwrap();
        let output =
            Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
    })
}

#[test]
fn code_is_right_wherever_it_returns() {
    for (rules, position) in [
        (CORNER, "f(n, k)"),
        ("f(a, b) = { f(k, a-k) for k in 1..a-1, f(k, b-k) for k in 1..b-1 }", "f(a, b)"),
    ] {
        let pattern = find(rules, position, false, 50).unwrap();
        let table =
            Solver::new().rules("rules", rules).table(position, &TableQuery::to([11]).from([0, 1]));
        let Cells::Grundy(values) = table.unwrap().cells else { panic!("the game is impartial") };
        let points = Vec::from_iter((0..=11).flat_map(|n| (0..=11).map(move |k| [n, k])));
        let expected = points.iter().map(|&[n, k]| match pattern.value(&[n, k]) {
            Some(_) => values[(n * 11 + k - 1) as usize].unwrap().to_string(),
            None => "fails".into(),
        });
        let expected = Vec::from_iter(expected);
        assert!(
            expected.iter().any(|result| result == "fails")
                && expected.iter().any(|result| result == "1")
        );
        let calls = Vec::from_iter(points.iter().map(|[n, k]| format!("{n}, {k}")));
        assert_eq!(
            results(&pattern, &calls),
            [(); 3].map(|()| expected.clone()),
            "{}",
            pattern.text
        );
    }
}

#[test]
fn code_fails_where_it_would_overflow() {
    let bash = find(BASH, "f(n, m)", false, 40).unwrap();
    let calls = ["1000000000000000000, 6".into(), format!("5, {}", i64::MAX)];
    assert_eq!(results(&bash, &calls), [["1", "fails"]; 3]);
    let runs = find(THIRDS, "f(d)", false, 2000).unwrap();
    let last = runs.value(&[i64::MAX as u64]).unwrap().to_string();
    assert_eq!(results(&runs, &[i64::MAX.to_string()]), [[last.as_str()]; 3]);
}

#[test]
fn a_corner_does_not_end_the_search() {
    let computed =
        |source: &str| Solver::new().pattern(source, &PatternQuery::new()).unwrap().computed;
    assert!(computed(&format!("{CORNER}; f(n, k)")) > 4 * computed(&format!("{BASH}; f(n, m)")));
    // The values have a formula only where n < k, and the losing positions have one everywhere.
    let rules = "f(n, k) = { f(n - 1, k), f(n - j*j, k) for j in 1..isqrt(n) if n >= k and j % 2 == 1, f(n - 2*j, k) for j in 1..isqrt(n)/2 if n >= k and n % 2 == 1 }";
    let pattern = find(rules, "f(n, k)", false, 90).unwrap();
    assert_eq!((pattern.of, pattern.value(&[50, 3])), ("losing", Some(0)), "{}", pattern.text);
}
