//! `outplay nash` as a user runs it.

use std::process::Command;

use serde_json::{Value, json};

/// The exit status of `outplay nash`, and all that it printed.
fn nash(arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outplay"));
    let output = command.arg("nash").args(arguments).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

fn json(arguments: &[&str]) -> Value {
    let (status, printed) = nash(&[arguments, &["--json"]].concat());
    assert_eq!(status, 0, "{printed}");
    serde_json::from_str(&printed).unwrap()
}

#[test]
fn json_has_the_promised_fields() {
    let answer = json(&["-1 1; 3 -1"]);
    assert!(answer["method"].is_string() && answer["complete"] == false);
    let expected = json!([{
        "strategies": [[2.0 / 3.0, 1.0 / 3.0], [1.0 / 3.0, 2.0 / 3.0]],
        "payoffs": [1.0 / 3.0, -1.0 / 3.0],
        "gap": 0.0,
        "exact": [["2/3", "1/3"], ["1/3", "2/3"]],
        "exact_payoffs": ["1/3", "-1/3"],
    }]);
    assert_eq!(answer["equilibria"], expected);
}

#[test]
fn an_answer_passes_its_own_check() {
    for game in [
        "random[2, 60]",
        "random[4, 5]",
        "cournot[3]",
        "leduc_poker",
        "(1, 0) (0, 2); (0, 3) (1, 0)",
    ] {
        let found = json(&[game, "--seed", "7"])["equilibria"][0].clone();
        let checked = json(&[game, "--seed", "7", "--check", &found.to_string()]);
        assert!(checked["gap"].as_f64().unwrap() < 1e-9, "{game}: {checked}");
    }
    assert_ne!(json(&["random[2, 3]", "--seed", "1"]), json(&["random[2, 3]"]));
}

#[test]
fn a_large_game_shows_only_the_labels_that_are_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("prices.csv");
    let rows: String =
        (0..30).map(|k| format!("price {k},{k},{}\r\n", 29 - k - k * (29 - k))).collect();
    std::fs::write(&path, format!("\u{feff}Prices\r\n,low,high\r\n{rows}")).unwrap();
    let (status, printed) = nash(&[path.to_str().unwrap()]);
    let expected =
        "rows     price 0: 1/2, price 29: 1/2\ncolumns  low: 1/2, high: 1/2\nvalue    29/2\n";
    assert!(status == 0 && printed.starts_with(expected), "{printed}");
}

#[test]
fn mistakes_exit_with_2_and_limits_with_1() {
    for (arguments, status, expected) in [
        (&["1 2; 3"][..], 2, "row 2 ends at column 1"),
        (&["nan 2; 3 4"], 2, "row 1, column 1 is `nan`"),
        (&["3,1 0,5; 5,0 1,1"], 2, "both commas and spaces"),
        (&[""], 2, "no payoffs"),
        (&["1 2", "1; 2"], 2, "1 by 2 and 2 by 1"),
        (&["rsp"], 2, "did you mean `rps`"),
        (&["missing.csv"], 2, "cannot read missing.csv"),
        (&["rps", "--al"], 2, "no such flag"),
        (&["rps", "--check", "missing.json"], 2, "cannot read missing.json"),
        (&["random[2, 1e7]"], 1, "would need"),
        (&["random[2, 200]", "--all"], 1, "too large to list"),
        (&["random[2000, 1]", "--timeout", "1ms"], 1, "time limit"),
        (&["random[2, 200]", "--timeout", "0"], 1, "time limit"),
    ] {
        let (found, printed) = nash(arguments);
        assert!(found == status && printed.contains(expected), "{arguments:?}: {printed}");
    }
}

/// 10¹⁷ plus the identity of this `size`, with `corner` in place of the last row's first.
fn shifted_identity(size: u64, corner: u64) -> String {
    let cell =
        |i, j| if (i, j) == (size - 1, 0) { corner } else { 10u64.pow(17) + u64::from(i == j) };
    let row = |i| Vec::from_iter((0..size).map(|j| cell(i, j).to_string())).join(",");
    Vec::from_iter((0..size).map(row)).join("\n")
}

#[test]
fn the_gap_is_that_of_the_payoffs_as_given_at_any_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.csv");
    let file = path.to_str().unwrap();
    for (size, corner) in
        [3, 40, 130].into_iter().flat_map(|size| [(size, 10u64.pow(17)), (size, 0)])
    {
        std::fs::write(&path, shifted_identity(size, corner)).unwrap();
        let found = json(&[file])["equilibria"][0].clone();
        let [rows, cols]: [Vec<f64>; 2] =
            serde_json::from_value(found["strategies"].clone()).unwrap();
        // What each pure strategy earns above 10¹⁷, where the corner is so much lower.
        let loss = (10u64.pow(17) - corner) as f64;
        let last = size as usize - 1;
        let best = (0..=last).map(|i| cols[i] - if i == last { loss * cols[0] } else { 0.0 });
        let worst = (0..=last).map(|j| rows[j] - if j == 0 { loss * rows[last] } else { 0.0 });
        let gap = best.fold(f64::MIN, f64::max) - worst.fold(f64::MAX, f64::min);
        assert!(gap <= found["gap"].as_f64().unwrap() + 1e-12, "{size}, {corner}: {gap}");
        assert!(corner == 0 || gap < 1e-12, "{size}: {gap}");
    }
    std::fs::write(&path, shifted_identity(130, 10u64.pow(17))).unwrap();
    let pure = Vec::from_iter((0..130).map(|action| u8::from(action == 0)));
    assert_eq!(json(&[file, "--check", &json!([pure, pure]).to_string()])["gap"], 1.0);
    assert_eq!(json(&[file, file])["equilibria"][0]["payoffs"], json!([1e17, 1e17]));
    let learnt =
        Command::new(env!("CARGO_BIN_EXE_outplay")).args(["learn", file]).output().unwrap();
    assert!(String::from_utf8(learnt.stderr).unwrap().contains("floating point loses"));
}
