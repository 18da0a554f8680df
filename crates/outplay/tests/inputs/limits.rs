//! Every command stops at each limit, whichever of its phases is the large one.

use std::fmt::Write;
use std::process::{Command, Stdio};

use crate::outplay;

/// Each needs far more time and memory than it is given.
const COMMANDS: [&[&str]; 13] = [
    &["solve", "kayles(read('heaps'))"],
    &["solve", "hackenbush(read('edges'))"],
    &["solve", "graph[read('edges')](0)"],
    &["solve", "domineering(8, 8)"],
    &["solve", "f(a, b) = { f(a - k, b + k % 3) for k in 1..3 }; f(10**5, 0)", "--misere"],
    &["table", "kayles(n)", "--to", "3e8", "--outcomes", "--plot", "k.png"],
    &["table", "wythoff(a, b)", "--to", "9000"],
    &["pattern", "0.6", "--to", "1e9"],
    &["play", "domineering(8, 8)", "--first", "engine"],
    &["nash", "matrix"],
    &["nash", "matrix", "--check", "[[1], [1]]"],
    &["nash", "random[2, 5000]"],
    &["learn", "random[2, 3000]", "--steps", "1e7"],
];

#[test]
fn every_command_stops_at_each_limit() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut edges = String::new();
    (1..1_500_000).for_each(|to| writeln!(edges, "{} {to}", rng.u32(..to)).unwrap());
    let row = "1 -2 ".repeat(1000) + "\n";
    for (name, text) in
        [("heaps", "17 5 ".repeat(2_000_000)), ("edges", edges), ("matrix", row.repeat(2000))]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for arguments in COMMANDS {
        for (limit, cause) in [
            (["--timeout", "10ms"], "--timeout"),
            (["--max-memory", "20MB"], "the limit is 20.0 MB"),
        ] {
            let output = outplay(folder.path(), &[arguments, &limit].concat());
            let complaint = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(1), "{arguments:?} {limit:?}: {complaint}");
            assert!(complaint.contains(cause), "{arguments:?} {limit:?}: {complaint}");
        }
    }
    assert!(!folder.path().join("k.png").exists());
}

#[test]
fn the_timeout_ends_a_wait_for_input() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outplay"));
    command.args(["nash", "-", "--timeout", "10ms"]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_plot_stops_at_the_timeout() {
    let folder = tempfile::tempdir().unwrap();
    let limits = outplay::Limits::new().timeout(std::time::Duration::ZERO);
    let plot = outplay::Plot::new(folder.path().join("k.svg")).unwrap().limits(limits);
    for source in ["nim(n)", "nim(a, b)"] {
        let table = outplay::Solver::new().table(source, &outplay::TableQuery::to([9])).unwrap();
        assert_eq!(table.plot(&plot).unwrap_err().kind(), outplay::ErrorKind::Limit);
    }
}
