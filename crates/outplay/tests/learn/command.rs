//! `outplay learn`, run as a program.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

/// The exit status, stdout and stderr of `outplay learn` with these space-separated `arguments`.
fn learn(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outplay"));
    let output =
        command.current_dir(folder).arg("learn").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn json_holds_one_step_worked_out_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.csv"), "1,-1\n-1,1\n").unwrap();
    let edges = json!({"edges": [{"players": [0, 1], "matrix": [[1, -1], [-1, 1]]}]});
    std::fs::write(folder.path().join("game.json"), edges.to_string()).unwrap();
    for game in ["game.csv", "game.json", "1,-1;-1,1"] {
        let flags =
            "--rate 1/4 --strength 1 --interval never --start [[1,0],[1,0]] --steps 1 --json";
        let (status, out, _) = learn(folder.path(), &format!("{game} {flags}"));
        let expected = json!([{
            "label": "apmd",
            "settings": {
                "algorithm": "apmd", "update": "md", "regularizer": "euclidean",
                "divergence": "euclidean", "rate": 0.25, "strength": 1.0, "interval": "never",
                "schedule": "constant", "noise": 0.0, "feedback": "full", "alternate": false,
                "average": false,
            },
            "strategies": [[1.0, 0.0], [0.75, 0.25]],
            "gap": 1.5, "best_gap": 1.5, "converged": false, "diverged_trials": 0,
            "trace": [{"step": 1, "gap": 1.5}],
        }]);
        assert_eq!((status, &serde_json::from_str::<Value>(&out).unwrap()["runs"]), (0, &expected));
    }
}

#[test]
fn plots_have_a_band_and_a_triangle_for_each_run() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "rps --algorithm apmd,mwu --steps 300 --trials 3";
    for kind in ["svg", "png"] {
        let arguments = format!("{flags} --plot gap.{kind} --plot-path path.{kind}");
        assert_eq!(learn(folder.path(), &arguments).0, 0);
    }
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    let [gap, path] = ["gap.svg", "path.svg"].map(|name| String::from_utf8(read(name)).unwrap());
    assert_eq!((gap.matches("<polygon").count(), path.matches("scissors").count()), (2, 2));
    assert!(read("gap.png").starts_with(b"\x89PNG") && read("path.png").starts_with(b"\x89PNG"));
}

#[test]
fn odd_runs_are_still_drawn() {
    let folder = tempfile::tempdir().unwrap();
    for odd in ["0,0,0 --steps 9 --trials 2", "rps --steps 1", "rps --rate 1e300 --trials 2"] {
        let arguments = format!("{odd} --plot gap.png --plot-path path.png");
        let (status, out, _) = learn(folder.path(), &arguments);
        assert!(status == 0 && !out.contains("NaN"), "{odd}");
    }
}

#[test]
fn remarks_and_mistakes_go_to_stderr_with_their_status() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, expected, remark) in [
        ("1,0;0,1 1,0;0,1 --steps 9", 0, "not monotone"),
        ("cournot[2] --algorithm apmd,mwu --steps 9", 0, "skipped"),
        (
            "rps --divergence reverse-kl --rate 50 --strength 1 --interval 100",
            0,
            "diverged at step",
        ),
        ("random[3,50] --rate 0.1 --strength 1 --interval 20 --steps 1e3", 0, "not converged"),
        ("rps --steps 1e18 --timeout 10ms", 1, "time limit"),
        ("cournot[2] --algorithm mwu", 2, "points of a box"),
        ("cournot[2] --start [0.5,3]", 2, "player 2 holds 3"),
        ("saddle --plot-path path.svg", 2, "no player has 3 actions"),
        ("rps --plot gap.pdf", 2, ".svg or .png"),
        ("rps --noise -1", 2, "from 0 up"),
        ("rps --rate 1/0", 2, "expected a number"),
        ("rps --interval 0", 2, "never"),
        ("rps --start [[", 2, "a list for each player"),
        ("rps --divergence helinger", 2, "hellinger"),
    ] {
        let (status, out, error) = learn(folder.path(), arguments);
        assert!(status == expected && error.contains(remark), "{arguments}: {error}");
        assert_eq!(out.is_empty(), status != 0);
    }
}
