//! From the bytes of a file to its text.

use crate::Error;

/// What Windows-1252 puts at 0x80 to 0x9f. Elsewhere its bytes are Unicode's code points.
const WINDOWS: &str = "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";

/// The text of a file in UTF-8, UTF-16 or Windows-1252, with every line ended by `\n` alone.
pub fn decode(bytes: Vec<u8>) -> Result<String, Error> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let mut text = match bytes[..] {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] | [0x1f, 0x8b, ..] => {
            return Err(Error::input(
                "this is a workbook or a compressed file, such as .xlsx or .npz",
            )
            .with_help("save the matrix alone, as CSV or .npy"));
        }
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| {
            let windows = |&byte: &u8| match byte {
                0x80..0xa0 => WINDOWS.chars().nth(usize::from(byte - 0x80)).unwrap_or('�'),
                _ => char::from(byte),
            };
            error.as_bytes().iter().map(windows).collect()
        }),
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.is_ascii() {
        // Byte-order marks, and the other characters that take no room.
        text.retain(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}'));
    }
    // The fences of a code block that was pasted whole. Their lines stay, to keep the numbering.
    if text.trim_start().starts_with("```") {
        let unfenced = text.lines().map(|line| if line.starts_with("```") { "" } else { line });
        text = unfenced.collect::<Vec<_>>().join("\n");
    }
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    if text.contains('\0') {
        return Err(Error::input("this is neither text nor a .npy file"));
    }
    Ok(text)
}
