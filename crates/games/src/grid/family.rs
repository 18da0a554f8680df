//! A grid game on rectangles of every size, each in the narrowest bits that hold it.

use std::collections::hash_map::Entry;
use std::marker::PhantomData;
use std::sync::Mutex;

use foldhash::HashMap;
use outplay_base::Budget;
use outplay_heaps::Rule;
use outplay_search::{Error, Term};

use super::bits::{Bits, Wide};
use super::geometry::{Grid, bits_for};
use super::{GridGame, text};
use crate::catalogue::Family;
use crate::input::Arg;

struct Boards<G, const N: usize> {
    by_size: Mutex<HashMap<[u64; 2], Box<dyn Family>>>,
    game: PhantomData<G>,
}

/// The family of the game `G`, which takes no `parameters`.
pub(crate) fn boards<G: GridGame<N>, const N: usize>(
    parameters: &[Arg],
    _: &Budget,
) -> Result<Box<dyn Family>, Error> {
    if !parameters.is_empty() {
        return Err(Error::input("the board goes in round brackets"));
    }
    Ok(Box::new(Boards::<G, N> { by_size: Mutex::default(), game: PhantomData }))
}

impl<G: GridGame<N>, const N: usize> Boards<G, N> {
    fn sized([rows, columns]: [u64; 2]) -> Result<Box<dyn Family>, Error> {
        let fits = |bits: u32| bits_for(rows, columns) < u64::from(bits - 1);
        if fits(u64::BITS) {
            G::on(Grid::<u64>::new(rows as u32, columns as u32))
        } else if fits(u128::BITS) {
            G::on(Grid::<u128>::new(rows as u32, columns as u32))
        } else if fits(Wide::BITS) {
            G::on(Grid::<Wide>::new(rows as u32, columns as u32))
        } else {
            Err(Error::out_of_reach(
                format!(
                    "a board of {rows} by {columns} is too large: the most is about 1000 cells"
                ),
                "write its separate regions as a sum of smaller boards",
            ))
        }
    }
}

impl<G: GridGame<N>, const N: usize> Family for Boards<G, N> {
    fn term(&self, arguments: &[Arg], budget: &Budget) -> Result<Option<Term>, Error> {
        let joined = text::joined_rows(arguments);
        let arguments = joined.as_ref().map_or(arguments, std::slice::from_ref);
        let size = text::size::<G, N>(arguments)?;
        if size.contains(&0) {
            return Ok(None);
        }
        match self.by_size.lock().expect("reading a board does not panic").entry(size) {
            Entry::Occupied(known) => known.get().term(arguments, budget),
            Entry::Vacant(place) => place.insert(Self::sized(size)?).term(arguments, budget),
        }
    }

    fn rule(&self) -> Option<Rule> {
        None
    }
}
