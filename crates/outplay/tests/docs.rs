//! Runs every `console` block of the README and the docs, and compares what it prints.
//!
//! A line that starts with `$ ` is run by `sh`, in a folder of the page's own that holds
//! `examples`. In the expected output, a line `...` stands for any lines and `[..]` for any text.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn line_matches(expected: &str, line: &str) -> bool {
    let Some((start, rest)) = expected.split_once("[..]") else { return expected == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).filter_map(|at| line.get(at..)).any(|tail| line_matches(rest, tail))
    })
}

fn matches(expected: &[String], lines: &[&str]) -> bool {
    match (expected, lines) {
        ([dots, rest @ ..], _) if dots == "..." => {
            (0..=lines.len()).any(|at| matches(rest, &lines[at..]))
        }
        ([first, rest @ ..], [line, lines @ ..]) => {
            line_matches(first, line) && matches(rest, lines)
        }
        _ => expected.is_empty() && lines.is_empty(),
    }
}

/// Each command of a page, with the output that the page shows for it.
fn examples(page: &str) -> Vec<(&str, Vec<String>)> {
    let mut examples: Vec<(&str, Vec<String>)> = Vec::new();
    let mut inside = false;
    for line in page.lines().map(str::trim_end) {
        if line.starts_with("```") {
            inside = line.starts_with("```console");
        } else if let Some(command) = line.strip_prefix("$ ").filter(|_| inside) {
            examples.push((command, Vec::new()));
        } else if inside {
            examples.last_mut().expect("a block starts with a command").1.push(line.to_owned());
        }
    }
    examples
}

#[test]
fn examples_print_what_the_docs_show() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_outplay")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|page| page.extension().is_some_and(|end| end == "md"));
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages.chain([root().join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples"))
            .unwrap();
        for (command, mut expected) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.arg("-c").arg(format!("exec 2>&1; {command}"));
            let output = shell.env("PATH", &path).current_dir(&folder).output().unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            while expected.pop_if(|line| line.is_empty()).is_some() {}
            count += 1;
            if !matches(&expected, &Vec::from_iter(text.trim_end().lines().map(str::trim_end))) {
                failures.push(format!("{}\n$ {command}\n{text}", page.display()));
            }
        }
    }
    assert!(count > 0 && failures.is_empty(), "the output differs:\n\n{}", failures.join("\n"));
}

#[test]
fn the_games_page_holds_the_catalogue() {
    let page = fs::read_to_string(root().join("docs/games.md")).unwrap();
    let cell = |text: &str| text.replace('|', "\\|");
    let rows = outplay::games().map(|game| {
        let rules = cell(game.rules).replace('*', "\\*");
        format!("| `{}` | {rules} | `{}` |\n", game.notation, cell(game.example))
    });
    let table = String::from_iter(rows);
    assert!(page.contains(&table), "docs/games.md should list:\n{table}");
}

#[test]
fn each_rule_file_runs_the_command_in_its_comment() {
    let files = fs::read_dir(root().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let files =
        Vec::from_iter(files.filter(|file| file.extension().is_some_and(|end| end == "game")));
    assert!(files.len() >= 12);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let (_, rest) = text.split_once("#     outplay ").expect("it shows a command");
        let command = format!("\"$0\" {}", rest.lines().next().unwrap());
        let mut shell = Command::new("sh");
        let output = shell
            .args(["-c", &command, env!("CARGO_BIN_EXE_outplay")])
            .current_dir(root())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{}: {output:?}",
            file.display()
        );
    }
}
