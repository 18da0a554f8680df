//! Telling what separates the cells of a text: the delimiter under which they are numbers.

use outplay_base::Error;

use crate::{Reader, Row, SPACE, Table, is_numeral, pair, shown};

/// In order of trust, since a comma or a space may also be part of a cell.
const DELIMITERS: [char; 5] = ['\t', ';', '|', ',', SPACE];

/// The bytes at the top of a text that are tried under each delimiter.
const SAMPLE: usize = 1 << 18;

/// How many of the sample's last rows are judged.
const JUDGED: usize = 25;

/// How well a delimiter cuts the rows that are judged.
struct Fit<'a> {
    delimiter: char,
    /// Whether it cuts only half of them.
    is_rare: bool,
    /// How many have a cell with a digit that is neither a number nor their label.
    garbled: usize,
    /// Whether the line above them has as many cells as they have.
    fits_header: bool,
    /// A cell such as `5 200`, which is one number or two.
    spaced_number: Option<&'a str>,
}

/// The delimiter of `text`, and the part of it that has the rows.
pub(crate) fn of<'a>(reader: &Reader<'a>, text: &'a str) -> Result<(char, &'a str), Error> {
    // Spreadsheets obey a first line such as `sep=;`.
    if let Some((stated, rows)) = text.strip_prefix("sep=").and_then(|rest| rest.split_once('\n'))
        && let [delimiter] = stated.as_bytes()
    {
        return Ok((char::from(*delimiter), rows));
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let mut fits = Vec::new();
    for delimiter in DELIMITERS.into_iter().filter(|&delimiter| sample.contains(delimiter)) {
        fits.extend(Fit::of(
            reader,
            &Table::split(reader, sample, delimiter)?,
            sample.len() < text.len(),
        ));
    }
    let Some(best) = fits.iter().min_by_key(|fit| (fit.is_rare, fit.garbled, !fit.fits_header))
    else {
        return Ok((SPACE, text));
    };
    let spaces_fit = fits.iter().any(|fit| fit.delimiter == SPACE && fit.garbled == 0);
    match best.spaced_number.filter(|_| best.delimiter == ',' && spaces_fit) {
        Some(cell) => {
            let doubt =
                format!("the space in `{}` may group thousands, or separate numbers", shown(cell));
            Err(reader.mistake(cell, doubt).with_help("separate the cells with `;`"))
        }
        None => Ok((best.delimiter, text)),
    }
}

impl<'a> Fit<'a> {
    /// Nothing if the delimiter cuts less than half of the rows. The last row may be `cut_short`.
    fn of(reader: &Reader<'a>, table: &Table<'a>, cut_short: bool) -> Option<Self> {
        let has_digit = |cell: &&str| cell.contains(|c: char| c.is_ascii_digit());
        let rows = table.rows(0..table.len()).rev().skip(usize::from(cut_short && table.len() > 2));
        let mut judged =
            Vec::from_iter(rows.clone().filter(|row| row.iter().any(has_digit)).take(JUDGED));
        let header = rows.clone().find(|row| !row.iter().any(has_digit));
        if judged.is_empty() {
            judged.extend(rows.take(JUDGED));
        }
        let is_cut = |row: &&Row<'_, 'a>| {
            row.len() > 1
                || reader.line(row).trim().ends_with(table.delimiter) && table.delimiter != SPACE
        };
        let cut = judged.iter().filter(is_cut).count();
        let is_garbled = |row: &&Row<'_, 'a>| {
            let has_label =
                !row[0].starts_with(|c: char| c.is_ascii_digit() || "+-−.(".contains(c));
            row[usize::from(has_label)..].iter().any(|cell| has_digit(cell) && !is_whole_cell(cell))
        };
        let mut cells = judged.iter().flat_map(|row| row.iter().copied());
        (cut > 0 && 2 * cut >= judged.len()).then(|| Self {
            delimiter: table.delimiter,
            is_rare: 2 * cut == judged.len(),
            garbled: judged.iter().filter(is_garbled).count(),
            fits_header: table.delimiter != SPACE
                && header.is_some_and(|header| {
                    header.len() == judged[0].len() && header.len() > 2 && header[0].is_empty()
                }),
            spaced_number: cells
                .find(|cell| cell.contains(' ') && is_numeral(cell) && !reader.is_quoted(cell)),
        })
    }
}

/// Whether `cell` is a number or a pair, with nothing left over.
fn is_whole_cell(cell: &str) -> bool {
    let tight_pair = || cell.split_once([',', ';', '|']).map(<[&str; 2]>::from);
    !cell.ends_with(',')
        && (is_numeral(cell)
            || pair(cell)
                .or_else(tight_pair)
                .is_some_and(|halves| halves.into_iter().all(is_numeral)))
}
