//! Writing results to stdout.

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use outplay_base::printable;
use serde::Serialize;

use super::host::Host;

/// What `--format` chooses from.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Csv,
    Json,
}

/// Buffered stdout, on which no text of a user's can steer the terminal. The escapes are JSON's.
pub(crate) struct Out<'a>(BufWriter<Box<dyn Write + 'a>>);

impl Write for Out<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n')) {
            return self.0.write_all(bytes);
        }
        self.0.write_all(in_lines(&String::from_utf8_lossy(bytes)).as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// `text` with each of its lines made printable.
pub(crate) fn in_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(printable)).join("\n")
}

/// Says on stderr what was read from files, where stdout has no room for it.
pub(crate) fn note_read(host: &dyn Host, accounts: &[String]) -> io::Result<()> {
    accounts.iter().try_for_each(|account| writeln!(host.stderr(), "read {account}"))
}

/// Runs `write` on stdout, and flushes it.
pub(crate) fn print(
    host: &dyn Host,
    write: impl FnOnce(&mut Out<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = Out(BufWriter::with_capacity(1 << 16, host.stdout()));
    write(&mut out)?;
    out.flush()
}

/// Prints `value` as one line of JSON.
pub(crate) fn print_json(host: &dyn Host, value: &impl Serialize) -> io::Result<()> {
    print(host, |out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}
