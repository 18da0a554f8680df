//! NumPy's `.npy` files.

use std::io::Read;

use npyz::half::f16;
use npyz::{DType, Deserialize, NpyHeader, Order, TypeChar, TypeRead};
use outplay_base::Budget;

use crate::Error;
use crate::game::{Game, Matrix, Numbers, Payoffs};

/// How a `.npy` file begins.
pub const NPY_MAGIC: &[u8] = b"\x93NUMPY";

/// The entries that are read at a time: few enough to stay in the cache.
const STRIDE: usize = 1 << 13;

const ONE_MATRIX: &str = "save one matrix to a file, and a bimatrix game to two files";

/// The zero-sum game of the matrix in `file`.
pub fn npy(mut file: impl Read, budget: &Budget) -> Result<Game, Error> {
    let header = NpyHeader::from_reader(&mut file)
        .map_err(|_| Error::input("the header of the .npy file is damaged"))?;
    let &[rows, cols] = header.shape() else {
        let message =
            format!("the array has the shape {:?}, and a matrix has two axes", header.shape());
        return Err(Error::input(message).with_help(ONE_MATRIX));
    };
    let unusable = || {
        let kind = header.dtype().descr().replace('\'', "");
        Error::input(format!("the array holds `{kind}`, which is not a type of payoff"))
            .with_help("save it as `array.astype(float)`")
    };
    let DType::Plain(kind) = header.dtype() else { return Err(unusable()) };
    let copies =
        if kind.type_char() == TypeChar::Float && header.order() == Order::C { 8 } else { 32 };
    let _claim = budget.reserve("the game", rows.saturating_mul(cols).saturating_mul(copies))?;
    let mut body = Body { file, header: &header, budget };
    let entries = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Float, 8) => body.read::<f64>()?.into(),
        (TypeChar::Float, 4) => widened(body.read::<f32>()?).into(),
        (TypeChar::Float, 2) => {
            Vec::from_iter(body.read::<f16>()?.into_iter().map(f64::from)).into()
        }
        (TypeChar::Int, 8) => body.integers::<i64>()?,
        (TypeChar::Int, 4) => body.integers::<i32>()?,
        (TypeChar::Int, 2) => body.integers::<i16>()?,
        (TypeChar::Int, 1) => body.integers::<i8>()?,
        (TypeChar::Uint, 8) => body.integers::<u64>()?,
        (TypeChar::Uint, 4) => body.integers::<u32>()?,
        (TypeChar::Uint, 2) => body.integers::<u16>()?,
        (TypeChar::Uint, 1) => body.integers::<u8>()?,
        (TypeChar::Bool, 1) => body.integers::<bool>()?,
        _ => return Err(unusable()),
    };
    if let Ok(1..) = body.file.read(&mut [0]) {
        return Err(Error::input("the file goes on after its first array").with_help(ONE_MATRIX));
    }
    Ok(Game::new(Payoffs::ZeroSum(Matrix::new(rows as usize, cols as usize, entries)?)))
}

/// What follows the header of a matrix.
struct Body<'a, R> {
    file: R,
    header: &'a NpyHeader,
    budget: &'a Budget,
}

impl<R: Read> Body<'_, R> {
    /// Every entry, row by row.
    fn read<T: Deserialize + Copy>(&mut self) -> Result<Vec<T>, Error> {
        let count = self.header.len() as usize;
        let ends = || Error::input(format!("the file ends before all its {count} payoffs"));
        let kind = self.header.dtype();
        let decoder = T::reader(&kind).map_err(|error| Error::input(error.to_string()))?;
        let (mut entries, mut bytes) = (Vec::with_capacity(count), Vec::new());
        while entries.len() < count {
            let length = STRIDE.min(count - entries.len());
            bytes.resize(length * size_of::<T>(), 0);
            self.file.read_exact(&mut bytes).map_err(|_| ends())?;
            for entry in bytes.chunks_exact(size_of::<T>()) {
                entries.push(
                    decoder.read_one(entry).map_err(|error| Error::input(error.to_string()))?,
                );
            }
            self.budget.check()?;
        }
        if self.header.order() == Order::C {
            return Ok(entries);
        }
        let (rows, cols) = (self.header.shape()[0] as usize, self.header.shape()[1] as usize);
        Ok((0..count).map(|at| entries[at % cols * rows + at / cols]).collect())
    }

    fn integers<T: Deserialize + Copy + Into<i128>>(&mut self) -> Result<Numbers, Error> {
        let mut entries = Numbers::default();
        for chunk in self.read::<T>()?.chunks(STRIDE) {
            chunk.iter().for_each(|&entry| entries.push_integer(entry.into()));
            self.budget.check()?;
        }
        Ok(entries)
    }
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
