//! From bytes to text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use outplay_base::{Budget, Claim, Error};

use crate::{formats, shown};

/// The largest text that is read.
const MAX_BYTES: u64 = 1 << 30;

/// The bytes that are read between two looks at the limits.
const PIECE: u64 = 1 << 22;

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// The text of a file, with every line ended by `\n` alone, and its share of the run's memory.
#[derive(Debug)]
pub struct Text {
    /// Bytes that were not valid are U+FFFD, which does no harm in a title or a comment.
    pub text: String,
    _claim: Claim,
}

/// The file at `path`.
pub fn open(path: &Path) -> Result<File, Error> {
    File::open(path)
        .map_err(|cause| Error::input(format!("cannot read {}: {cause}", path.display())))
}

/// The text in `source`, which is UTF-8, or UTF-16 with a byte-order mark. Errors call it `name`.
pub fn read_text(mut source: impl Read, name: &str, budget: &Budget) -> Result<Text, Error> {
    let unreadable = |cause| Error::input(format!("cannot read {name}: {cause}"));
    let mut claim = budget.claim("the file");
    let mut bytes = Vec::new();
    while source.by_ref().take(PIECE).read_to_end(&mut bytes).map_err(unreadable)? > 0 {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Error::out_of_reach(format!("{name} is over 1 GiB"), "use a smaller file"));
        }
        budget.check()?;
        claim.resize(2 * bytes.len() as u64)?;
    }
    budget.note_input(bytes.len() as u64);
    let named = |error: Error| error.reworded(|message| format!("{name}: {message}"));
    formats::refuse_binary(&bytes).map_err(named)?;
    let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    drop(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    if text.contains('\0') {
        return Err(named(Error::input("this is not plain text").with_help(SAVE_AS_UTF8)));
    }
    if !text.is_ascii() {
        // These take no room, so nobody sees that they were pasted.
        text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}'));
    }
    claim.resize(text.len() as u64)?;
    Ok(Text { text, _claim: claim })
}

/// `name`, unless some of its bytes were not valid: two such names may have been different.
pub fn valid_text(name: &str) -> Result<&str, Error> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        let error = Error::input(format!("`{}` is not valid UTF-8", shown(name)));
        return Err(error.with_help(SAVE_AS_UTF8));
    }
    Ok(name)
}
