//! Writing results to stdout.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

/// Buffered stdout.
pub(crate) type Out = BufWriter<io::StdoutLock<'static>>;

/// Runs `write` on stdout, and flushes it.
pub(crate) fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    out.flush()
}

/// Prints `value` as one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}
