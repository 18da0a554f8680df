//! `pattern --checkpoint`, through the command: killed, interrupted, out of room and misused.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread::sleep;
use std::time::Duration;

const OUTPLAY: &str = env!("CARGO_BIN_EXE_outplay");

fn start(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(OUTPLAY);
    command.arg("pattern").args(arguments.split(' ')).args(["--threads", "1"]).current_dir(folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(folder: &Path, arguments: &str) -> Output {
    start(folder, arguments).wait_with_output().unwrap()
}

fn assert_failure(output: &Output, status: i32, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && message.contains(words), "{output:?}");
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    for _ in 0..300_000 {
        if condition() {
            return;
        }
        sleep(Duration::from_micros(200));
    }
    panic!("waited a minute");
}

fn entries(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

/// The values in a checkpoint of Grundy's game, as bytes, if they take two bytes each.
fn values(path: &Path) -> Vec<u8> {
    let file = fs::read(path).unwrap();
    let cells = &file[64..file.len() - 4];
    if file[48] == 1 {
        cells.iter().flat_map(|&value| [value, 0]).collect()
    } else {
        cells.to_vec()
    }
}

#[test]
fn killed_runs_resume_to_the_values_of_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut random) = (folder.path(), fastrand::Rng::with_seed(1));
    let file = folder.join("broken");
    for round in 0..4 {
        let before = size(&file).max(100);
        let mut child = start(folder, "grundy(n) --to 1e9 --checkpoint broken");
        // Every other kill aims at the moment when the draft is being written.
        if round % 2 == 0 {
            wait_until(|| size(&file) > before);
            sleep(Duration::from_millis(random.u64(..200)));
        } else {
            wait_until(|| entries(folder) > 1 || size(&file) > before);
        }
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None, "it ran until it was killed");
    }

    let last = values(&file).len() / 2 + 10_000;
    let [broken, unbroken] = ["broken", "unbroken"]
        .map(|name| run(folder, &format!("grundy(n) --to {last} --checkpoint {name}")));
    assert!(broken.status.success() && broken == unbroken, "{broken:?}");
    assert!(values(&file)[..=2 * last] == values(&folder.join("unbroken"))[..=2 * last]);
    assert_eq!(entries(folder), 2, "no draft is left");
}

#[test]
fn an_interrupt_or_a_timeout_saves_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("run"));
    let child = start(folder, "0.6 --to 1e9 --checkpoint run");
    wait_until(|| size(&file) > 0);
    sleep(Duration::from_millis(300));
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_failure(&child.wait_with_output().unwrap(), 1, "the same command goes on");

    let interrupted = size(&file);
    assert!(interrupted > 200);
    assert_failure(&run(folder, "0.6 --to 1e9 --checkpoint run --timeout 900ms"), 1, "time limit");
    assert!(size(&file) > interrupted);
}

#[test]
fn with_no_room_the_last_checkpoint_stays() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("run"));
    assert!(run(folder, "0.161 --to 5000 --checkpoint run").status.success());
    let before = fs::read(&file).unwrap();

    let script = r#"trap "" XFSZ; ulimit -f 50; "$0" pattern 0.161 --to 1e5 --checkpoint run"#;
    let output = Command::new("sh").args(["-c", script, OUTPLAY]).current_dir(folder).output();
    assert_failure(&output.unwrap(), 1, "cannot write run");
    assert_eq!((fs::read(&file).unwrap(), entries(folder)), (before, 1));
}

#[test]
fn a_file_that_is_not_this_runs_is_refused_and_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert!(run(folder, "0.161 --to 5000 --checkpoint other").status.success());
    assert!(run(folder, "0.6 --to 5000 --checkpoint damaged").status.success());
    let mut damaged = fs::read(folder.join("damaged")).unwrap();
    damaged[3000] ^= 1;
    fs::write(folder.join("damaged"), damaged).unwrap();
    fs::write(folder.join("notes"), "Buy more stones for Nim.").unwrap();

    for (name, why) in
        [("other", "another game"), ("damaged", "is a damaged"), ("notes", "is not a checkpoint")]
    {
        let before = fs::read(folder.join(name)).unwrap();
        assert_failure(&run(folder, &format!("0.6 --to 9000 --checkpoint {name}")), 2, why);
        assert_eq!(fs::read(folder.join(name)).unwrap(), before);
    }
    assert_failure(&run(folder, "0.6 --checkpoint ."), 2, "is not a checkpoint");
    assert_failure(&run(folder, "0.6 --checkpoint missing/run"), 2, "cannot write missing/run");
    assert_failure(&run(folder, "wythoff(n,3) --checkpoint new"), 2, "one heap");
    assert_eq!(entries(folder), 3);
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let (folder, released) =
        (tempfile::tempdir().unwrap(), include_bytes!("data/checkpoint-1.heaps"));
    fs::write(folder.path().join("old"), released).unwrap();
    let resumed = run(folder.path(), "0.56 --to 9000 --checkpoint old");
    let fresh = run(folder.path(), "0.56 --to 9000 --checkpoint new");
    assert!(resumed.status.success() && resumed.stdout == fresh.stdout, "{resumed:?}");
    let [old, new] = ["old", "new"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(old == new && old.len() > released.len());
}
