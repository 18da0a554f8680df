//! The contract of `solve`, `table`, `pattern` and `games`: their JSON, streams and exit status.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The exit status, stdout and stderr.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outplay"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(arguments: &[&str]) -> Value {
    let (status, out, errors) = run(&[arguments, &["--json"]].concat(), "");
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn solve_gives_the_fields_of_the_contract() {
    let expected = json!({"position": "nim(3, 4, 5)", "outcome": "N", "value": "*2", "grundy": 2, "proved": true,
        "method": "Bouton's theorem", "more_moves": false,
        "moves": [{"player": "first", "to": "nim(1, 4, 5)", "text": "take 2 from heap 1"}]});
    assert_eq!(json(&["solve", "nim(3, 4, 5)"]), expected);
    assert_eq!(json(&["solve", "-nim(3)"])["grundy"], 3);
    assert_eq!(json(&["solve", "nim(1)", "--misere"]).get("value"), None);
    for (most, listed, more) in
        [("10", 10, true), ("11", 11, false), ("all", 11, false), ("0", 0, true)]
    {
        let answer = json(&["solve", "11 * nim(1)", "--max-moves", most]);
        assert_eq!(
            (answer["moves"].as_array().unwrap().len(), &answer["more_moves"]),
            (listed, &json!(more))
        );
    }
}

#[test]
fn solve_answers_each_line_of_stdin() {
    let (status, out, _) = run(&["solve", "-", "--json"], "nim(1)\nnim(\n\nnim(2, 2)\r\n");
    let lines =
        Vec::from_iter(out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(
        (status, lines.len(), &lines[0]["outcome"], &lines[2]["outcome"]),
        (2, 3, &json!("N"), &json!("P"))
    );
    assert!(lines[1]["error"].is_string());
}

#[test]
fn tables_hold_one_kind() {
    let axes = json!([{"name": "n", "from": 0, "to": 3}]);
    assert_eq!(
        json(&["table", "nim(n)", "--to", "3"]),
        json!({"axes": axes, "of": "grundy", "values": [0, 1, 2, 3]})
    );
    assert_eq!(
        json(&["table", "bash[1](n)", "--to", "3", "--losing"])["losing"],
        json!([[0], [2]])
    );
    assert_eq!(
        json(&["table", "nim(b, 2 * a)", "--from", "0,1", "--to", "1,2"])["values"],
        json!([[2, 4], [3, 5]])
    );
    assert_eq!(
        json(&["table", "nim(n)", "--to", "2", "--misere"])["values"],
        json!(["N", "P", "N"])
    );
    assert_eq!(json(&["table", "nim(6 / n)", "--to", "2"])["values"], json!([null, 6, 3]));
    assert_eq!(
        json(&["table", "f(n) = { f(2) if n > 1, 0 if n == 1 }; f(n)", "--to", "2"])["values"],
        json!(["P", "N", "D"])
    );
    assert_eq!(
        run(&["table", "0.77", "--from", "4", "--to", "5", "--format", "csv"], "").1,
        "n,grundy\n4,1\n5,4\n"
    );
}

#[test]
fn pattern_proves_periods() {
    let survey = json(&["pattern", "kayles(n)", "--to", "200"]);
    let fields = ["kind", "of", "preperiod", "period", "saltus", "proved"]
        .map(|field| &survey["pattern"][field]);
    assert_eq!(
        (&survey["computed"], json!(fields)),
        (&json!(200), json!(["periodic", "grundy", 71, 12, 0, true]))
    );
    assert_eq!(json(&["pattern", "0.6", "--to", "1e3"])["pattern"], Value::Null);
    let conjecture = &json(&["pattern", "0.3F", "--to", "300"])["pattern"];
    assert!(
        conjecture["proved"] == false
            && conjecture["saltus"] == 3
            && conjecture["evidence"].is_string()
    );
}

#[test]
fn plots_are_written() {
    let folder = tempfile::tempdir().unwrap();
    for (source, name, start) in
        [("kayles(n)", "a.svg", &b"<svg"[..]), ("wythoff(a, b)", "b.png", b"\x89PNG")]
    {
        let path = folder.path().join(name);
        assert_eq!(run(&["table", source, "--plot", path.to_str().unwrap()], "").0, 0);
        assert!(std::fs::read(path).unwrap().starts_with(start));
    }
}

#[test]
fn the_status_tells_bad_input_from_a_limit() {
    let cases: [(&[&str], i32); 9] = [
        (&["solve", "nim("], 2),
        (&["solve", "kayles(3)", "--anti-sg"], 2),
        (&["solve", "f(1)", "--rules", "no-such.game"], 2),
        (&["table", "nim(3)"], 2),
        (&["games", "nimm"], 2),
        (&["solve", "grundy(10**18)"], 1),
        (&["table", "nim(a, b)", "--to", "1e6"], 1),
        (&["solve", "grundy(10**8)", "--timeout", "50ms"], 1),
        (&["solve", "wythoff(2000, 2000) + *", "--max-memory", "1MB"], 1),
    ];
    for (arguments, expected) in cases {
        let (status, out, errors) = run(arguments, "");
        assert!(
            status == expected && out.is_empty() && errors.starts_with("error: "),
            "{arguments:?}: {errors}"
        );
    }
}
