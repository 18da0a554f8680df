//! NumPy's `.npy` files.

use std::io::Read;

use dashu_ratio::RBig;
use outplay_base::Budget;

use crate::Error;
use crate::game::{Game, Matrix, Numbers, Payoffs};

/// How a `.npy` file begins.
pub const NPY_MAGIC: &[u8] = b"\x93NUMPY";

/// Bytes that are read at a time: few enough to stay in the cache.
const CHUNK: usize = 1 << 16;

/// The zero-sum game of the matrix in `file`, which has been read up to the end of [`NPY_MAGIC`].
pub fn npy(mut file: impl Read, budget: &Budget) -> Result<Game, Error> {
    let Header { kind, size, big_endian, by_columns, rows, cols } = Header::read(&mut file)?;
    let count = rows.saturating_mul(cols);
    let copies = if kind == 'f' && !by_columns { 8 } else { 32 };
    let _claim = budget.reserve("the game", (count as u64).saturating_mul(copies))?;
    let mut body = Body { file, count, size, big_endian };
    let shape = by_columns.then_some((rows, cols));
    let entries = match (kind, size) {
        ('f', 8) => in_rows(body.read(f64::from_le_bytes)?, shape).into(),
        ('f', 4) => widened(in_rows(body.read(f32::from_le_bytes)?, shape)).into(),
        ('f', 2) => in_rows(body.read(|bytes| half(u16::from_le_bytes(bytes)))?, shape).into(),
        _ => {
            let mut entries = Numbers::default();
            for whole in in_rows(body.integers(kind == 'i')?, shape) {
                entries.push(whole as f64, || RBig::from(whole));
            }
            entries
        }
    };
    Ok(Game::new(Payoffs::ZeroSum(Matrix::new(rows, cols, entries)?)))
}

struct Header {
    /// NumPy's letter for the type: float, signed, unsigned or Boolean.
    kind: char,
    size: usize,
    big_endian: bool,
    by_columns: bool,
    rows: usize,
    cols: usize,
}

impl Header {
    fn read(file: &mut impl Read) -> Result<Self, Error> {
        let damaged = || Error::input("the header of the .npy file is damaged");
        let text = Self::text(file).ok_or_else(damaged)?;
        let value = |key: &str| Some(text.split_once(key)?.1.split_once(':')?.1.trim_start());
        let descr = value("descr").and_then(|v| v.split(['\'', '"']).nth(1)).ok_or_else(damaged)?;
        let by_columns = value("fortran_order").ok_or_else(damaged)?.starts_with("True");
        let shape = value("shape").and_then(|v| v.strip_prefix('(')?.split(')').next());
        let lengths =
            shape.ok_or_else(damaged)?.split(',').map(str::trim).filter(|n| !n.is_empty());
        let shape: Option<Vec<usize>> =
            lengths.map(|n| n.trim_end_matches('L').parse().ok()).collect();
        let [rows, cols] = shape.ok_or_else(damaged)?.try_into().map_err(|shape: Vec<usize>| {
            Error::input(format!("the array has the shape {shape:?}, and a matrix has two axes"))
                .with_help("save one matrix to a file, and a bimatrix game to two files")
        })?;
        let (kind, size) = match descr.as_bytes() {
            [b'<' | b'>' | b'|', kind @ b'f', size @ (b'2' | b'4' | b'8')]
            | [
                b'<' | b'>' | b'|',
                kind @ (b'i' | b'u' | b'b'),
                size @ (b'1' | b'2' | b'4' | b'8'),
            ] => (char::from(*kind), usize::from(size - b'0')),
            _ => {
                return Err(Error::input(format!(
                    "the array holds `{descr}`, which is not a type of payoff"
                ))
                .with_help("save it as `array.astype(float)`"));
            }
        };
        Ok(Self { kind, size, big_endian: descr.starts_with('>'), by_columns, rows, cols })
    }

    /// The Python dictionary that follows the version and its own length.
    fn text(file: &mut impl Read) -> Option<String> {
        let (mut version, mut length) = ([0; 2], [0; 4]);
        file.read_exact(&mut version).ok()?;
        file.read_exact(&mut length[..if version[0] == 1 { 2 } else { 4 }]).ok()?;
        let mut text = Vec::new();
        file.take(u32::from_le_bytes(length).into()).read_to_end(&mut text).ok()?;
        Some(String::from_utf8_lossy(&text).into_owned())
    }
}

struct Body<R> {
    file: R,
    count: usize,
    size: usize,
    big_endian: bool,
}

impl<R: Read> Body<R> {
    /// Every entry, as `convert` makes it from its bytes, least significant first.
    fn read<const SIZE: usize, T>(
        &mut self,
        convert: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<T>, Error> {
        let mut entries = Vec::with_capacity(self.count);
        let mut buffer = vec![0; CHUNK];
        while entries.len() < self.count {
            let bytes = &mut buffer[..CHUNK.min((self.count - entries.len()) * SIZE)];
            self.file.read_exact(bytes).map_err(|_| {
                Error::input(format!("the file ends before all its {} payoffs", self.count))
            })?;
            let items = bytes.as_chunks_mut::<SIZE>().0;
            if self.big_endian {
                items.iter_mut().for_each(|item| item.reverse());
            }
            entries.extend(items.iter().map(|&item| convert(item)));
        }
        match self.file.read(&mut buffer) {
            Ok(1..) => Err(Error::input("the file goes on after its first array")
                .with_help("save one matrix to a file, and a bimatrix game to two files")),
            _ => Ok(entries),
        }
    }

    fn integers(&mut self, signed: bool) -> Result<Vec<i128>, Error> {
        let spare = 128 - 8 * self.size;
        let extend = |bits: i128| if signed { bits << spare >> spare } else { bits };
        match self.size {
            1 => self.read(|bytes| extend(u8::from_le_bytes(bytes).into())),
            2 => self.read(|bytes| extend(u16::from_le_bytes(bytes).into())),
            4 => self.read(|bytes| extend(u32::from_le_bytes(bytes).into())),
            _ => self.read(|bytes| extend(u64::from_le_bytes(bytes).into())),
        }
    }
}

/// `entries` row by row, given their shape if they are now column by column.
fn in_rows<T: Copy>(entries: Vec<T>, by_columns: Option<(usize, usize)>) -> Vec<T> {
    let Some((rows, cols)) = by_columns else { return entries };
    (0..entries.len()).map(|at| entries[at % cols * rows + at / cols]).collect()
}

/// Single-precision numbers as the decimals that they print as, if all of those are short enough
/// to have been typed, and otherwise as their exact values.
fn widened(singles: Vec<f32>) -> Vec<f64> {
    let typed = |&single: &f32| match single.fract() == 0.0 {
        true => Some(f64::from(single)),
        false => format!("{single:.4e}").parse().ok().filter(|&short: &f64| short as f32 == single),
    };
    let decimals: Option<Vec<f64>> = singles.iter().map(typed).collect();
    decimals.unwrap_or_else(|| singles.into_iter().map(f64::from).collect())
}

/// The value of a half-precision number.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
