//! `outplay play`.

mod event;

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use outplay::{Advice, Error, LegalMove, Match, Player};

use self::event::{Event, HELP, Points, Seat};
use super::failure::{Failure, spelled};
use super::host::{Host, busy, next_line};
use super::limits::LimitFlags;
use super::output::{note_read, print, print_json};
use super::source_args::SourceFlags;

/// The most moves that text shows before it is asked for all.
const SHOWN: usize = 20;

const UNKNOWN: &str =
    "no listed move has those words; type the position after your move, or `help`";

#[derive(Args)]
#[command(after_help = "Examples:
  outplay play 'nim(3, 4, 5)'
  outplay play 'kayles(9) + mock_turtles(\"THHTH\")' --misere
  outplay play 'domineering(4, 4)' --side right --first engine
  outplay play 'f(n) = { f(n - k*k) for k in 1..isqrt(n) }; f(50)'")]
pub(crate) struct Play {
    /// Definitions, then the position to start from
    #[arg(allow_hyphen_values = true)]
    source: String,

    /// Your side in a partizan game
    #[arg(long, default_value = "left")]
    side: Side,

    /// Who moves first
    #[arg(long, value_name = "WHO", default_value = "human")]
    first: Seat,

    #[command(flatten)]
    flags: SourceFlags,

    /// Print one line of JSON for each thing that happens
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Left,
    Right,
}

impl Play {
    pub(crate) fn run(self, host: &dyn Host) -> Result<(), Failure> {
        let solver = self.flags.solver()?.limits(self.limits.watched_by(host));
        let human = Player::BOTH[self.side as usize];
        let starter = if self.first == Seat::Human { human } else { !human };
        let game = solver.play(&self.source, starter)?;
        note_read(host, &game.read())?;
        Dialogue { game, human, misere: self.flags.misere, json: self.json, host }.run()
    }
}

/// What the human does with a turn.
enum Choice {
    Move(LegalMove),
    Undo,
    Quit,
}

struct Dialogue<'a> {
    game: Match,
    human: Player,
    misere: bool,
    json: bool,
    host: &'a dyn Host,
}

impl Dialogue<'_> {
    fn run(mut self) -> Result<(), Failure> {
        self.greet()?;
        loop {
            let by = self.seat(self.game.mover());
            let is_over = busy(self.host, || self.game.result())?.is_some();
            if by == Seat::Human || is_over {
                self.show_position()?;
            }
            if is_over {
                let winner = self.game.winner()?.map(|winner| self.seat(winner));
                let stuck = self.game.ending().is_none().then_some(by);
                return Ok(self.tell(&Event::End { winner, stuck, points: self.points() })?);
            }
            let choice = match by {
                Seat::Engine => Choice::Move(self.advice()?.best),
                Seat::Human => {
                    let (moves, is_all) = busy(self.host, || self.game.moves())?;
                    self.ask(&moves, is_all)?
                }
            };
            match choice {
                Choice::Move(found) => {
                    self.tell(&Event::Move {
                        by,
                        text: found.text.clone(),
                        to: found.to()?,
                        gain: found.gain,
                    })?;
                    self.game.play(&found)?;
                }
                Choice::Undo => {}
                Choice::Quit => return Ok(()),
            }
        }
    }

    fn seat(&self, player: Player) -> Seat {
        if player == self.human { Seat::Human } else { Seat::Engine }
    }

    fn points(&self) -> Option<Points> {
        Some(Points {
            human: self.game.points(self.human)?,
            engine: self.game.points(!self.human)?,
        })
    }

    fn tell(&self, event: &Event) -> io::Result<()> {
        if self.json {
            print_json(self.host, event)
        } else {
            print(self.host, |out| writeln!(out, "{event}"))
        }
    }

    fn greet(&self) -> io::Result<()> {
        if !self.json {
            let side = format!("You are {:?}. ", self.human);
            let side = if self.game.is_partizan() { side.as_str() } else { "" };
            let end = match (self.points(), self.misere) {
                (Some(_), _) => "Play ends when the mover has no move, and the most points win",
                (None, true) => "Whoever has no move wins",
                (None, false) => "Whoever has no move loses",
            };
            self.tell(&Event::Note { text: format!("{side}{end}.\n{HELP}") })?;
        }
        if self.game.mover() == self.human { Ok(()) } else { self.show_position() }
    }

    fn show_position(&self) -> io::Result<()> {
        let (position, drawing) = (self.game.position(), self.game.drawing());
        self.tell(&Event::Position { position, drawing, points: self.points() })
    }

    fn show_moves(&self, moves: &[LegalMove], is_all: bool, most: usize) -> io::Result<()> {
        let more_moves = !is_all || moves.len() > most;
        let moves = moves.iter().take(most).map(|found| found.label.clone()).collect();
        self.tell(&Event::Moves { moves, more_moves })
    }

    fn advice(&mut self) -> Result<Advice, Error> {
        busy(self.host, || self.game.advice())
    }

    /// Reads lines until one of them ends the turn. A line that cannot be followed is explained.
    fn ask(&mut self, moves: &[LegalMove], is_all: bool) -> Result<Choice, Failure> {
        self.show_moves(moves, is_all, if self.json { usize::MAX } else { SHOWN })?;
        while let Some(line) = self.read_line()? {
            match self.follow(line.trim_start_matches('\u{feff}').trim(), moves, is_all) {
                Ok(Some(choice)) => return Ok(choice),
                Ok(None) => {}
                Err(Failure::Engine(error)) => self.tell(&Event::Error { text: spelled(error) })?,
                Err(Failure::Usage(text)) => self.tell(&Event::Error { text })?,
                Err(failure) => return Err(failure),
            }
        }
        Ok(Choice::Quit)
    }

    fn read_line(&self) -> Result<Option<String>, Failure> {
        let line = if self.json { next_line(&mut *self.host.stdin()) } else { self.host.prompt() };
        line.map_err(|cause| Failure::Usage(format!("cannot read stdin: {cause}")))
    }

    fn follow(
        &mut self,
        line: &str,
        moves: &[LegalMove],
        is_all: bool,
    ) -> Result<Option<Choice>, Failure> {
        match line.to_lowercase().as_str() {
            "" => {}
            "help" | "?" => self.tell(&Event::Note { text: HELP.into() })?,
            "moves" => self.show_moves(moves, is_all, usize::MAX)?,
            "hint" => self.hint()?,
            "auto" => return Ok(Some(Choice::Move(self.advice()?.best))),
            "undo" if self.game.undo() => return Ok(Some(Choice::Undo)),
            "undo" => return Err(Failure::Usage("you have made no move to take back".into())),
            "quit" | "exit" | "q" => return Ok(Some(Choice::Quit)),
            _ => return Ok(Some(Choice::Move(self.chosen(line, moves)?))),
        }
        Ok(None)
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let Advice { best, fate, lead, proved, .. } = self.advice()?;
        Ok(self.tell(&Event::Hint { to: best.to()?, text: best.text, fate, lead, proved })?)
    }

    /// The move that `line` names by its number, by its words or by the position after it.
    fn chosen(&mut self, line: &str, moves: &[LegalMove]) -> Result<LegalMove, Failure> {
        if line.bytes().all(|byte| byte.is_ascii_digit()) {
            let found = line.parse().ok().and_then(|n: usize| moves.get(n.checked_sub(1)?));
            let unknown = || format!("the moves are numbered from 1 to {}", moves.len());
            // No move has the number 0, so that may be the empty position.
            let found =
                found.cloned().or_else(|| (line == "0").then(|| self.game.move_to(line).ok())?);
            return found.ok_or_else(|| Failure::Usage(unknown()));
        }
        if let Some(found) = moves
            .iter()
            .find(|found| found.label == line || found.gain.is_some() && found.text == line)
        {
            return Ok(found.clone());
        }
        let found = busy(self.host, || self.game.move_to(line));
        let is_prose = line.starts_with(char::is_alphabetic) && !line.contains(['(', '[', '+']);
        found.map_err(|error| match is_prose {
            true => Failure::Usage(UNKNOWN.into()),
            false => error.into(),
        })
    }
}
