//! Bounds on a Domineering board, from the exact values of narrow strips.
//!
//! A cut between two rows takes moves from Left alone, so a board is at least the sum of the strips
//! that such cuts leave. So it is with a cut round an upright domino that Right cannot touch, which is
//! worth one move. After those dominoes, the cuts are chosen that give strips of one or two rows the
//! greatest mean value. Right's bound is the same by columns.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use outplay_base::Budget;
use outplay_search::{Error, Flow, Player, SolvedRuleset};
use outplay_values::{Arena, ByPlayer, Lead};

use super::Domineering;
use crate::grid::{Bits, Grid, OnGrid};

/// The most cells in a line.
const SIDE: usize = 32;

/// A connected strip that is longer than this counts as two lines, since its value takes too long.
const LONGEST: u32 = 20;

/// The empty cells of a board, in the lines that each player's dominoes lie across.
pub(super) struct Lines {
    cells: ByPlayer<[u32; SIDE]>,
    counts: ByPlayer<usize>,
}

impl Lines {
    /// There are none if a side is too long.
    #[inline]
    pub(super) fn of<B: Bits>(grid: &Grid<B>, empty: B) -> Option<Self> {
        let counts = ByPlayer([grid.rows as usize, grid.columns as usize]);
        let fits = counts.0.iter().all(|&count| count < SIDE);
        fits.then(|| Self { cells: ByPlayer(grid.rows_and_columns(empty)), counts })
    }

    /// Offers the lines after each move of `player`, with the row and column of its first cell.
    #[inline]
    pub(super) fn each_move(
        &mut self,
        player: Player,
        mut offer: impl FnMut(&Self, [u32; 2]) -> Flow,
    ) -> Flow {
        for line in 0..self.counts[player] {
            for cell in u64::from(self.cells[player][line] & self.cells[player][line + 1]).cells() {
                let place = cell.lowest();
                let toggle = |cells: &mut ByPlayer<[u32; SIDE]>| {
                    cells[player][line] ^= cell as u32;
                    cells[player][line + 1] ^= cell as u32;
                    cells[!player][place as usize % SIDE] ^= 3 << line;
                };
                toggle(&mut self.cells);
                offer(
                    self,
                    if player == Player::Left {
                        [line as u32, place]
                    } else {
                        [place, line as u32]
                    },
                )?;
                toggle(&mut self.cells);
            }
        }
        Ok(())
    }
}

/// The [`Lead`] in a strip of the player whose dominoes lie across it.
#[derive(Clone, Copy, Default)]
struct Strip {
    /// The mean in the high half and the floor in the low one, so that one addition adds both.
    sure: i32,
    temperature: i32,
}

impl Strip {
    const fn new(mean: i32, floor: i32, temperature: i32) -> Self {
        Self { sure: (mean << 16) + floor, temperature }
    }
}

type TwoRows = SolvedRuleset<OnGrid<Domineering, u128, 1>>;

/// The strips that have been valued.
#[derive(Clone, Default)]
pub(crate) struct Strips {
    /// By their two lines side by side.
    known: HashMap<u64, Strip>,
    game: Arc<OnceLock<Arc<TwoRows>>>,
}

impl Strips {
    /// What the `mover` who has just moved to a board is sure of, and what the other player is.
    #[inline]
    pub(super) fn leads(
        &mut self,
        lines: &Lines,
        mover: Player,
        budget: &Budget,
    ) -> Result<[Lead; 2], Error> {
        let mut lead =
            |player: Player| self.lead(&lines.cells[player], lines.counts[player], budget);
        Ok([lead(mover)?, lead(!mover)?])
    }

    /// The lead of the player whose dominoes lie across the first `count` of `lines`.
    #[inline]
    fn lead(&mut self, lines: &[u32; SIDE], count: usize, budget: &Budget) -> Result<Lead, Error> {
        let untouched = |line: u32| line & !(line << 1 | line >> 1);
        // The best cuts up to the last line, and up to the one before it.
        let (mut best, mut earlier) = ((0i64, 0), (0i64, 0));
        let (mut last, mut line, mut safe) = (0, lines[0], 0);
        for &next in &lines[1..=count] {
            let dominoes = untouched(line) & untouched(next);
            line ^= dominoes;
            safe += dominoes.count_ones();
            let [alone, paired] = [self.strip(0, line, budget)?, self.strip(last, line, budget)?];
            let plus = |(sure, temperature): (i64, i32), strip: Strip| {
                (sure + i64::from(strip.sure), temperature.max(strip.temperature))
            };
            let (alone, paired) = (plus(best, alone), plus(earlier, paired));
            (earlier, best) = (best, if alone.0 >= paired.0 { alone } else { paired });
            (last, line) = (line, next ^ dominoes);
        }
        let floor = i64::from(best.0 as i16);
        let strips = Lead { mean: (best.0 - floor) >> 16, floor, temperature: best.1.into() };
        Ok(strips + Lead::at_least(i64::from(safe) * Lead::MOVE))
    }

    #[inline]
    fn strip(&mut self, first: u32, second: u32, budget: &Budget) -> Result<Strip, Error> {
        match self.known.get(&(u64::from(first) << SIDE | u64::from(second))) {
            Some(&strip) => Ok(strip),
            None => self.value(first, second, budget),
        }
    }

    #[cold]
    fn value(&mut self, first: u32, second: u32, budget: &Budget) -> Result<Strip, Error> {
        let grid = Grid::<u128>::new(2, SIDE as u32);
        let game = Arc::clone(self.game.get_or_init(|| SolvedRuleset::new(OnGrid::new(grid))));
        let cells = u128::from(second) << grid.down | u128::from(first);
        let regions = Vec::from_iter(game.rules().regions([cells]));
        let lines = |[cells]: [u128; 1]| [cells as u32, (cells >> grid.down) as u32];
        let strip = match regions[..] {
            [region]
                if region == [cells]
                    && (first == 0 || second == 0 || grid.extent(cells)[1] <= LONGEST) =>
            {
                let mut arena = Arena::new(budget);
                let value = arena.import(&game.value(&region, budget)?);
                let Lead { mean, floor, temperature } = arena.leads(value)[Player::Left];
                Strip::new(mean as i32, floor as i32, temperature as i32)
            }
            _ => {
                let parts = match regions == [[cells]] {
                    true => vec![[0, first], [0, second]],
                    false => regions.into_iter().map(lines).collect(),
                };
                parts.into_iter().try_fold(Strip::default(), |sum, [first, second]| {
                    let part = self.strip(first, second, budget)?;
                    let temperature = sum.temperature.max(part.temperature);
                    Ok::<_, Error>(Strip { sure: sum.sure + part.sure, temperature })
                })?
            }
        };
        self.known.insert(u64::from(first) << SIDE | u64::from(second), strip);
        Ok(strip)
    }
}
