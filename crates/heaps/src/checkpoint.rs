//! The values of a sequence as a file, from which a later run goes on.
//!
//! After the signature come 64-bit numbers: the version, the length of the game's description,
//! the description, the bytes in one value, and the number of values. Then come the values, and
//! the CRC-32 of all before it. Everything is little-endian.

use std::fmt;
use std::io::{self, Read, Write};

use crc32fast::Hasher;
use outplay_base::{Budget, Error};

use crate::Sequence;
use crate::rule::Kind;
use crate::table::WHAT;
use crate::values::{Cell, Values, with_cells};

const SIGNATURE: &[u8; 16] = b"outplay heaps\r\n\0";

const VERSION: u64 = 1;

/// The values that are read or written at a time.
const CHUNK: usize = 1 << 16;

/// Why a run cannot go on from a file. It displays as what follows the file's name.
#[derive(Debug)]
pub enum Unreadable {
    /// It does not begin as a checkpoint does.
    Foreign,
    /// It has this version of the format, which is not ours.
    Version(u64),
    /// It is for another rule, or another ending.
    OtherGame,
    /// It is cut short, or is not as it was written.
    Damaged,
    /// The system cannot read it.
    Io(io::Error),
    /// Its values do not fit within the limits.
    Limit(Error),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => f.write_str("is not a checkpoint"),
            Self::Version(version) => write!(
                f,
                "is a checkpoint of format {version}, and this outplay reads format {VERSION}"
            ),
            Self::OtherGame => f.write_str("is the checkpoint of another game"),
            Self::Damaged => f.write_str("is a damaged checkpoint"),
            Self::Io(error) => write!(f, "cannot be read: {error}"),
            Self::Limit(stop) => write!(f, "cannot be read: {stop}"),
        }
    }
}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(error) }
    }
}

impl Sequence {
    /// Writes the game and all the values that are computed.
    pub fn save(&self, file: impl Write) -> io::Result<()> {
        let mut file = Summed { file, sum: Hasher::new() };
        let (game, values) = (self.description(), &self.table.values);
        file.write(SIGNATURE)?;
        let header = [&[VERSION, game.len() as u64], &game[..], &[values.width(), self.count()]];
        file.write(&Vec::from_iter(header.concat().into_iter().flat_map(u64::to_le_bytes)))?;
        with_cells!(values, cells => file.write_cells(&cells[..self.count() as usize]))?;
        file.file.write_all(&file.sum.finalize().to_le_bytes())
    }

    /// The sequence of the same game that [`save`](Self::save) wrote to `file`, of `size` bytes.
    pub fn resumed(&self, file: impl Read, size: u64, budget: &Budget) -> Result<Self, Unreadable> {
        let mut file = Summed { file, sum: Hasher::new() };
        if size < SIGNATURE.len() as u64 || file.read()? != *SIGNATURE {
            return Err(Unreadable::Foreign);
        }
        match file.number()? {
            VERSION => {}
            other => return Err(Unreadable::Version(other)),
        }
        let game = self.description();
        for &expected in [game.len() as u64].iter().chain(&game) {
            if file.number()? != expected {
                return Err(Unreadable::OtherGame);
            }
        }

        let (width, count) = (file.number()?, file.number()?);
        let framing = (SIGNATURE.len() + 8 * (game.len() + 4) + 4) as u64;
        if width.checked_mul(count) != size.checked_sub(framing) || size < framing {
            return Err(Unreadable::Damaged);
        }
        drop(budget.reserve(WHAT, size).map_err(Unreadable::Limit)?);
        let mut values = Values::of_width(width).ok_or(Unreadable::Damaged)?;
        with_cells!(&mut values, cells => file.read_cells(cells, count as usize))?;
        let sum = file.sum.clone().finalize();
        if u32::from_le_bytes(file.read()?) != sum {
            return Err(Unreadable::Damaged);
        }

        let mut sequence = Self::with_ending(self.rule().clone(), self.misere);
        sequence.table.resume(values, budget).map_err(Unreadable::Limit)?;
        Ok(sequence)
    }

    /// Numbers that tell this game from all others.
    fn description(&self) -> Vec<u64> {
        let (kind, numbers) = match &self.rule().0 {
            Kind::Digits(digits) => {
                (0, digits.iter().flat_map(|&(taken, digit)| [taken, digit.into()]).collect())
            }
            Kind::AllBut(excluded) => (1, excluded.to_vec()),
            Kind::Grundy => (2, Vec::new()),
        };
        [vec![self.misere.into(), kind], numbers].concat()
    }
}

/// A file, with the checksum of what has been read or written.
struct Summed<F> {
    file: F,
    sum: Hasher,
}

impl<F: Write> Summed<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sum.update(bytes);
        self.file.write_all(bytes)
    }

    fn write_cells<T: Cell>(&mut self, cells: &[T]) -> io::Result<()> {
        cells.chunks(CHUNK).try_for_each(|chunk| {
            let chunk: Vec<T> = chunk.iter().map(|cell| cell.little_endian()).collect();
            self.write(bytemuck::cast_slice(&chunk))
        })
    }
}

impl<F: Read> Summed<F> {
    fn read<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.file.read_exact(&mut bytes)?;
        self.sum.update(&bytes);
        Ok(bytes)
    }

    fn number(&mut self) -> io::Result<u64> {
        self.read().map(u64::from_le_bytes)
    }

    fn read_cells<T: Cell>(&mut self, cells: &mut Vec<T>, count: usize) -> Result<(), Unreadable> {
        cells.resize(count, T::new(0));
        self.file.read_exact(bytemuck::cast_slice_mut(cells))?;
        self.sum.update(bytemuck::cast_slice(cells));
        cells.iter_mut().for_each(|cell| *cell = cell.little_endian());
        // In no game does heap n pass 2n + 1, and the methods size their tables by the values.
        let is_possible = |(heap, cell): (usize, &T)| cell.get() / 2 <= heap;
        if cells.iter().enumerate().all(is_possible) { Ok(()) } else { Err(Unreadable::Damaged) }
    }
}
