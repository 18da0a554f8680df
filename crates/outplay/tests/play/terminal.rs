//! The command on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use crate::OUTPLAY;

struct Terminal(Child, File);

impl Terminal {
    fn new(arguments: &[&str], no_color: &str) -> Self {
        let size = nix::pty::Winsize { ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = nix::pty::openpty(&size, None).unwrap();
        let end = || pty.slave.try_clone().unwrap();
        let mut command = Command::new(OUTPLAY);
        command.args(arguments).env("TERM", "xterm").env("NO_COLOR", no_color);
        Self(command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap(), pty.master.into())
    }

    /// What appears on the screen, up to `end`.
    fn until(&mut self, end: &str) -> String {
        let (mut screen, mut byte) = (Vec::new(), [0]);
        while !screen.ends_with(end.as_bytes()) {
            let read = self.1.read_exact(&mut byte);
            assert!(read.is_ok(), "no {end:?} in {}", String::from_utf8_lossy(&screen));
            screen.extend(byte);
        }
        String::from_utf8(screen).unwrap().replace("\r\n", "\n")
    }

    fn answer(&mut self, line: &str, end: &str) -> String {
        writeln!(self.1, "{line}").unwrap();
        self.until(end)
    }
}

#[test]
fn a_game_is_drawn_prompted_for_and_won() {
    let mut terminal =
        Terminal::new(&["play", "nim(1, 2) + twins(\"HT\") + domineering(1, 1)"], "");
    let screen = terminal.until("> ");
    let drawing =
        "  game 1 (nim)\n   1 | o 1\n   2 | oo 2\n  game 2 (twins)\n      0 1\n      H T\n";
    assert!(screen.contains(drawing) && screen.contains("You are Left"), "{screen}");
    assert!(terminal.answer("9", "> ").contains("numbered from 1 to 3"));
    assert!(
        terminal.answer("hint", "> ").contains("You can win: in game 1 (nim), take 1 from heap 2")
    );
    assert!(terminal.answer("nim(1, 1)", "> ").contains("Engine: in game 1 (nim), take 1"));
    terminal.answer("1", "The engine has no move. You win!");
    assert!(terminal.0.wait().unwrap().success());
}

#[test]
fn end_of_input_leaves_cleanly() {
    let mut terminal = Terminal::new(&["play", "domineering(2, 3)"], "");
    assert!(terminal.until("> ").contains("      1 2 3\n   1  . . .\n   2  . . .\n"));
    terminal.1.write_all(b"\x04").unwrap();
    assert!(terminal.0.wait().unwrap().success());
}

#[test]
fn colour_is_for_a_terminal_that_wants_it() {
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut terminal = Terminal::new(&["--help"], no_color);
        assert_eq!(terminal.until("built-in games.").contains('\x1b'), is_coloured);
        assert!(terminal.0.wait().unwrap().success());
    }
}

#[test]
fn long_work_shows_its_progress() {
    let mut terminal = Terminal::new(&["pattern", "0.6", "--to", "1e9", "--timeout", "3s"], "");
    assert!(terminal.until("time limit").contains(" heaps, "));
    assert_eq!(terminal.0.wait().unwrap().code(), Some(1));
}

#[test]
fn a_line_can_be_edited_and_recalled() {
    const LEFT: &str = "\x1b[D";
    const UP: &str = "\x1b[A";
    let mut terminal = Terminal::new(&["play", "nim(1, 2)"], "");
    terminal.until("> ");
    terminal.answer(&format!("hnt{LEFT}{LEFT}i"), "You can win");
    terminal.until("> ");
    terminal.answer(UP, "You can win");
    terminal.until("> ");
    terminal.1.write_all(b"\x03").unwrap();
    assert!(terminal.0.wait().unwrap().success());
}
