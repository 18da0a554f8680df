//! The emitted functions compile without warnings, and agree with the table and with the pattern.

use std::path::Path;
use std::process::Command;

use outplay::Language;

use crate::{patterns, table};

/// The most positions of the table, and the far ones, at which each function is called.
const NEAR: usize = 150;
const FAR: usize = 20;

/// For each case, its code, the calls of it, and what they must print.
fn programs(language: Language) -> Vec<(String, Vec<String>, Vec<String>)> {
    let mut rng = fastrand::Rng::with_seed(5);
    let programs = patterns().map(|(case, pattern)| {
        let mut cells = table(case, 1.0);
        cells.retain(|(at, _)| pattern.value(at).is_some());
        rng.shuffle(&mut cells);
        cells.truncate(NEAR);
        for round in 0..FAR {
            let at =
                Vec::from_iter(cells[0].0.iter().map(|_| {
                    10u64.pow(18) - if round == 0 { 0 } else { rng.u64(..10u64.pow(18)) }
                }));
            cells.extend(pattern.value(&at).map(|value| (at, value)));
        }
        let call = |at: &[u64]| {
            format!("{}({})", pattern.of, Vec::from_iter(at.iter().map(u64::to_string)).join(", "))
        };
        let printed = |value: u64| match pattern.of {
            "grundy" => value.to_string(),
            "losing" => (value == 0).to_string(),
            _ => ["p", "l", "r", "n"][value as usize].into(),
        };
        let code = pattern.emit(language).unwrap();
        assert!(!code.contains("__int128"));
        assert!(code.contains(if pattern.proved { "Proved" } else { "not proved" }));
        let (calls, expected) = cells.iter().map(|(at, value)| (call(at), printed(*value))).unzip();
        (code, calls, expected)
    });
    programs.collect()
}

/// Writes one program of all cases, each in the form `case`, and runs the shell `command` on it.
fn check(
    language: Language,
    (file, command): (&str, &str),
    case: impl Fn(usize, &str, &[String]) -> String,
    end: impl Fn(usize) -> String,
) {
    let (programs, folder) = (programs(language), tempfile::tempdir().unwrap());
    let cases = programs.iter().enumerate().map(|(i, (code, calls, _))| case(i, code, calls));
    std::fs::write(
        folder.path().join(Path::new(file)),
        String::from_iter(cases) + &end(programs.len()),
    )
    .unwrap();
    let output = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap().to_lowercase();
    let mut lines = text.lines();
    for (code, calls, expected) in &programs {
        for (call, expected) in calls.iter().zip(expected) {
            assert_eq!(lines.next(), Some(expected.as_str()), "{call} in\n{code}");
        }
    }
}

fn each(items: impl IntoIterator<Item = impl ToString>, form: &str) -> String {
    items.into_iter().map(|item| form.replace('@', &item.to_string())).collect()
}

#[test]
fn cpp() {
    let case = |i: usize, code: &str, calls: &[String]| {
        let calls = each(calls, "std::cout << std::boolalpha << @ << '\\n';\n");
        format!("#include <iostream>\nnamespace case{i} {{\n{code}void run() {{\n{calls}}}\n}}\n")
    };
    let end = |count| format!("int main() {{ {} }}", each(0..count, "case@::run(); "));
    check(
        Language::Cpp,
        ("main.cpp", "c++ -std=c++11 -Wall -Werror -pedantic -ftrapv main.cpp -o main && ./main"),
        case,
        end,
    );
}

#[test]
fn python() {
    let case = |_, code: &str, calls: &[String]| format!("{code}{}", each(calls, "print(@)\n"));
    check(Language::Python, ("main.py", "python3 main.py"), case, |_| String::new());
}

#[test]
fn rust() {
    let case = |i: usize, code: &str, calls: &[String]| {
        format!(
            "mod case{i} {{\n{code}pub fn run() {{ for x in [{}] {{ println!(\"{{x}}\"); }} }}\n}}\n",
            each(calls, "@, ")
        )
    };
    let end = |count| format!("fn main() {{ {} }}", each(0..count, "case@::run(); "));
    check(Language::Rust, ("main.rs", "rustc -D warnings main.rs && ./main"), case, end);
}
