//! Inputs as users bring them, through the command: each is read exactly, or refused with its cause.

mod limits;
mod text;

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn outplay(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outplay"));
    command.current_dir(folder).args(arguments).output().unwrap()
}

/// What is wrong with the result of `case`, if anything. A case has the `args`, perhaps a `file`, and
/// either the fields that are `right` or some words of the `refusal`.
fn fault(case: &Value) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    if let Some(text) = case["file"].as_str() {
        let path = folder.path().join(case["name"].as_str().unwrap_or("f"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let arguments = case["args"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    let output = outplay(folder.path(), &Vec::from_iter(arguments.chain(["--json"])));
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let is_right = match (case["refusal"].as_str(), serde_json::from_str::<Value>(&printed)) {
        (Some(cause), _) => output.status.code() == Some(2) && printed.contains(cause),
        (None, Ok(mut answer)) => {
            if let Some(found) = answer["equilibria"].as_array().cloned() {
                let mixes = found[0]["strategies"].as_array().unwrap().iter();
                answer["actions"] = mixes.map(|mix| mix.as_array().unwrap().len()).collect();
                answer["equilibria"] = json!(found.len());
            }
            case["right"].as_object().unwrap().iter().all(|(field, right)| answer[field] == *right)
        }
        (None, Err(_)) => false,
    };
    (!is_right).then(|| format!("{case}\n{printed}"))
}

#[test]
fn each_input_gives_its_answer_or_names_the_cause() {
    let cases = include_str!("../data/inputs.jsonl").lines();
    let faults =
        Vec::from_iter(cases.filter_map(|case| fault(&serde_json::from_str(case).unwrap())));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_line_says_what_was_read_and_what_was_skipped() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, file, account) in [
        (
            &["solve", "nim(read('f'))", "--header"][..],
            "Sample Input\n3\n3 4 7\n",
            "3 numbers from f; skipped line 1 (a title), line 2 (counts)",
        ),
        (
            &["table", "nim(read('f')) + nim(n)", "--to", "2"],
            "3 4",
            "2 numbers from f; skipped nothing",
        ),
        (
            &["pattern", "nim(read('f')) + kayles(n)", "--to", "9"],
            "3 4",
            "2 numbers from f; skipped nothing",
        ),
        (&["play", "hackenbush(read('f'))"], "# a stalk\n0 1", "1 edge from f; skipped 1 comment"),
        (
            &["nash", "f", "--totals"],
            "Prices\n\nT,3,-1\nB,-2,4\nAll,1,3",
            "a 2 by 2 matrix from f, with labels for the rows; skipped line 1 (a title), the last row (totals)",
        ),
        (&["learn", "f", "--steps", "9"], "3 -1\n-2 4", "a 2 by 2 matrix from f; skipped nothing"),
    ] {
        std::fs::write(folder.path().join("f"), file).unwrap();
        let output = outplay(folder.path(), arguments);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            printed.lines().any(|line| line.starts_with("read ") && line.ends_with(account)),
            "{printed}"
        );
    }
}
