//! The emitted functions compile, and agree with a search of the rules.

use std::process::Command;

use outplay::{Language, Solver};

use crate::{patterns, solved};

/// Writes each case as a `program` of its code and its calls, and runs the shell `command` on it.
fn check(
    language: Language,
    (file, command): (&str, &str),
    list: fn(&str) -> String,
    program: fn(&str, &[String]) -> String,
) {
    for ((rules, _, _, inputs), pattern) in patterns() {
        let argument = |input: &str| match input.starts_with("[[") {
            true => list(&Solver::new().eval(&format!("parents({input})")).unwrap().to_string()),
            false if input.starts_with('[') => list(input),
            false => input.to_owned(),
        };
        let (code, folder) = (pattern.emit(language).unwrap(), tempfile::tempdir().unwrap());
        let calls = inputs.map(|input| format!("{}({})", pattern.of, argument(input)));
        std::fs::write(folder.path().join(file), program(&code, &calls)).unwrap();
        let output =
            Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{code}\n{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(
            Vec::from_iter(String::from_utf8(output.stdout).unwrap().lines()),
            inputs.map(|input| solved(rules, input, pattern)),
            "{code}"
        );
    }
}

#[test]
fn cpp() {
    let program = |code: &str, calls: &[String]| {
        let calls = String::from_iter(
            calls.iter().map(|call| format!("printf(\"%lld\\n\", (long long) {call}); ")),
        );
        format!("#include <cstdio>\nusing namespace std;\n{code}int main() {{ {calls} }}")
    };
    let command = "c++ -std=c++11 -Wall -Werror main.cpp -o main && ./main";
    check(
        Language::Cpp,
        ("main.cpp", command),
        |list| list.replace('[', "{").replace(']', "}"),
        program,
    );
}

#[test]
fn python() {
    let program = |code: &str, calls: &[String]| {
        format!("{code}print(*map(int, [{}]), sep='\\n')", calls.join(", "))
    };
    check(Language::Python, ("main.py", "python3 main.py"), str::to_owned, program);
}

#[test]
fn rust() {
    let program = |code: &str, calls: &[String]| {
        format!(
            "{code}fn main() {{ for x in [{}] {{ println!(\"{{}}\", x as i128); }} }}",
            calls.join(", ")
        )
    };
    check(
        Language::Rust,
        ("main.rs", "rustc -D warnings main.rs && ./main"),
        |list| format!("&{list}"),
        program,
    );
}
