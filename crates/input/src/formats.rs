//! The formats that are not read, so that they are refused by name and not misread as tables.

use outplay_base::Error;

/// How each kind of binary file begins.
const BINARY: [(&[u8], &str); 12] = [
    (b"PK\x03\x04", "a workbook or a zip archive, such as .xlsx or .npz"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (.xls)"),
    (b"\x1f\x8b", "a compressed file (gzip)"),
    (b"\xfd7zXZ", "a compressed file (xz)"),
    (b"\x93NUMPY", "a NumPy array (.npy)"),
    (b"MATLAB 5.0 MAT", "a MATLAB file (.mat)"),
    (b"MATLAB 7.3 MAT", "a MATLAB file (.mat)"),
    (b"\x89HDF", "an HDF5 file"),
    (b"PAR1\x15", "a Parquet file"),
    (b"\x80\x04\x95", "a Python pickle"),
    (b"\x80\x05\x95", "a Python pickle"),
    (b"%PDF-", "a PDF document"),
];

/// How a line near the top of each kind of text begins, in lower case and with single spaces.
const TEXT: [(&str, &str); 16] = [
    ("%%matrixmarket", "a Matrix Market file"),
    ("#agg", "an action-graph game (.agg)"),
    ("h-representation", "a polyhedron for lrs or cdd"),
    ("v-representation", "a polyhedron for lrs or cdd"),
    ("<graphml", "a GraphML file"),
    ("<gexf", "a GEXF file"),
    ("<!doctype html", "an HTML page"),
    ("<table", "an HTML table"),
    ("<?xml", "an XML file"),
    ("graph [", "a GML file"),
    ("*vertices ", "a Pajek file"),
    ("p edge ", "a DIMACS file"),
    ("p sp ", "a DIMACS file"),
    (">>graph6<<", "a graph6 file"),
    ("@relation ", "an ARFF file"),
    ("{\\rtf", "a rich text file (.rtf)"),
];

/// How many characters at the top of a text are looked at.
const TOP: usize = 2000;

pub(crate) fn refuse_binary(bytes: &[u8]) -> Result<(), Error> {
    let format = BINARY.iter().find(|(start, _)| bytes.starts_with(start));
    format.map_or(Ok(()), |(_, name)| Err(refusal(name)))
}

pub(crate) fn refuse_text(text: &str) -> Result<(), Error> {
    let top = String::from_iter(text.chars().take(TOP)).to_lowercase();
    let lines =
        Vec::from_iter(top.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    let format = TEXT.iter().find(|(start, _)| {
        // `#agg` is a whole line, since a comment may begin so.
        lines.iter().any(|line| {
            if start.starts_with('#') { line == start } else { line.starts_with(start) }
        })
    });
    format.map_or(Ok(()), |(_, name)| Err(refusal(name)))
}

fn refusal(format: &str) -> Error {
    Error::input(format!("this is {format}, which is not read here"))
        .with_help("save the numbers or edges alone, as plain text or CSV")
}
