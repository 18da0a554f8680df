//! Partizan games from the command.

use std::process::Command;

use serde_json::{Value, json};

fn outplay(arguments: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_outplay")).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn json_of(arguments: &[&str]) -> Value {
    serde_json::from_str(&outplay(&[arguments, &["--json"]].concat()).1).unwrap()
}

#[test]
fn json_has_the_fields_that_are_known() {
    let expected = json!({
        "position": "^*", "outcome": "N", "value": "^*", "left_first": "win", "right_first": "win",
        "mean": "0", "temperature": "0", "left_stop": "0", "right_stop": "0",
        "thermograph": {"left": [["0", "0"]], "right": [["0", "0"]]},
        "proved": true, "method": "canonical forms", "more_moves": false,
        "moves": [
            {"player": "left", "to": "0", "text": "move from ^* to 0"},
            {"player": "right", "to": "0", "text": "move from ^* to 0"},
        ],
    });
    assert_eq!(json_of(&["solve", "^*"]), expected);
    let explained = json_of(&["solve", "^*", "--explain"]);
    assert_eq!([&explained["birthday"], &explained["atomic_weight"]], ["2", "1"]);
    assert_eq!(json_of(&["solve", "1", "--explain"]).get("atomic_weight"), None);
    for flag in ["--misere", "--outcome-only"] {
        let answer = json_of(&["solve", "1", flag]);
        assert!(
            answer.get("value").or(answer.get("mean")).is_none()
                && answer["left_first"].is_string()
        );
    }
}

#[test]
fn tables_of_values_are_strings_and_their_csv_is_quoted() {
    let arguments = ["table", "+-(n, n + *)", "--to", "1"];
    let table = json_of(&arguments);
    assert_eq!(
        (&table["of"], &table["values"]),
        (&json!("value"), &json!(["*2", "{1,1*|-1,-1*}"]))
    );
    let (_, csv) = outplay(&[&arguments[..], &["--format", "csv"]].concat());
    assert_eq!(csv, "n,value\n0,*2\n1,\"{1,1*|-1,-1*}\"\n");
}

#[test]
fn a_thermograph_is_drawn_for_every_value_and_for_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.svg");
    let plot = |source: &str| outplay(&["solve", source, "--plot", path.to_str().unwrap()]).0;
    assert_eq!(plot("f = { f | f }; f"), 2);
    assert!(!path.exists());
    for (source, caption) in [
        ("{5|{2|-1}}", "mean 11/4, temperature 9/4"),
        ("-3/4", "mean -3/4, temperature -1/4"),
        ("nim(3)", "mean 0, temperature 0"),
        ("10**30 + +-1/1024", "temperature 1/1024"),
    ] {
        assert_eq!(plot(source), 0);
        assert!(std::fs::read_to_string(&path).unwrap().contains(caption), "{source}");
    }
}
