//! Users' text stays text, wherever it is written.

use crate::outplay;

/// Clears the screen, rings the bell, begins a sequence in one character, and reverses the line.
const HOSTILE: &str = "a\u{1b}[2J\u{7}\u{9b}\u{202e}z";

#[test]
fn no_control_character_reaches_the_terminal_or_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("matrix", format!(",{HOSTILE},b,c\n{HOSTILE},0,-1,1\nb,1,0,-1\nc,-1,1,0")),
        ("nfg", format!("NFG 1 R \"\" {{ \"{HOSTILE}\" \"b\" }} {{ 1 2 }} 1 2 3 4")),
        ("edges", format!("'{HOSTILE}' 0\n0 1")),
        ("bad", format!("1 2\n3 {HOSTILE}")),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let table = format!("kayles(n + 0 * len('{HOSTILE}'))");
    let commands: [&[&str]; 14] = [
        &["nash", "matrix"],
        &["nash", "nfg"],
        &["nash", "bad"],
        &["nash", &format!("{HOSTILE}.csv")],
        &["learn", "matrix", "--steps", "9", "--plot-path", "picture.svg"],
        &["solve", "hackenbush(read('edges'))", "--explain"],
        &["solve", "hackenbush(read('edges'))", "--json"],
        &["solve", "hackenbush[1](read('edges'))"],
        &["solve", "nim(read('bad'))"],
        &["solve", "graph[read('edges')]('az')"],
        &["solve", HOSTILE],
        &["play", "hackenbush(read('edges'))"],
        &["table", &table, "--to", "9", "--plot", "picture.svg"],
        &["table", &format!("{table} + nim(m)"), "--to", "9", "--plot", "picture.svg"],
    ];
    let mut mentions = 0;
    for arguments in commands {
        let output = outplay(folder.path(), arguments);
        let picture = folder.path().join("picture.svg");
        let drawn = arguments.contains(&"picture.svg").then(|| std::fs::read(picture).unwrap());
        let all =
            String::from_utf8([output.stdout, output.stderr, drawn.unwrap_or_default()].concat())
                .unwrap();
        assert!(
            !all.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'),
            "{arguments:?}: {all:?}"
        );
        mentions += usize::from(all.contains("a\\u001b[2J"));
    }
    // The others show the text in an excerpt, with blanks for its control characters, or not at all.
    assert!(mentions >= 8, "{mentions}");
}

#[test]
fn bytes_that_are_not_utf8_matter_only_in_names_and_labels() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, bytes, is_read) in [
        (&["nash", "f"][..], &b"Caf\xe9 prices,\n\n3,-1\n-2,4"[..], true),
        (&["nash", "f"], b",Caf\xe9,Th\xe9\nT,3,-1\nB,-2,4", false),
        (&["nash", "f"], b"NFG 1 R \"\" { \"\xe9\" \"b\" } { 1 1 } 1 2", false),
        (&["nash", "f"], b"3\x00,\x004\x00", false),
        (&["solve", "nim(read('f'))"], b"Gr\xf6\xdfe\n3\n4", true),
        (&["solve", "graph[read('f')](0)"], b"0 \xe9\n\xe8 1", false),
        (&["solve", "g(3)", "--rules", "f"], b"# caf\xe9\ng(n) = { g(n - 1) }", true),
        (&["solve", "g(3)", "--rules", "f"], b"g(n) = { g(n - len('\xe9')) }", false),
    ] {
        std::fs::write(folder.path().join("f"), bytes).unwrap();
        let output = outplay(folder.path(), arguments);
        let complaint = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.success(), is_read, "{bytes:?}: {complaint}");
        assert_eq!(complaint.contains("save the file as UTF-8"), !is_read, "{complaint}");
    }
}
