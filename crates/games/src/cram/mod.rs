//! Cram: Domineering in which either player may place any domino. It is impartial.

mod search;

use outplay_base::Budget;
use outplay_search::{
    Appraisal, Basis, Convention, EITHER, Error, Fate, Flow, Interrupt, Options, OutcomeSearch,
    Picture, Player, Pool, Presentation, Ruleset, Scale, Shortcut, Summand, Technique, Theorems,
    Turn, Verdict, hash_of,
};
use outplay_values::{Nus, Value};

use self::search::{Regions, nimber};
use crate::catalogue::{Builtin, Entry, Family, family};
use crate::domineering::Domineering;
use crate::grid::{Bits, Grid, GridGame, OnGrid, Step, boards};
use crate::input::Arg;

pub(crate) const CRAM: Entry = Entry {
    name: "cram",
    notation: "cram(ROWS, COLUMNS) or cram(BOARD)",
    rules: "Cover two empty cells with a domino, either way round. A board is written as in \
            domineering.",
    example: "cram(3, 5)",
    partizan: false,
    make: boards::<Dominoes, 1>,
};

/// All the winning moves are looked for on a board of at most so many cells.
const ALL_MOVES: u32 = 30;

struct Dominoes;

impl GridGame<1> for Dominoes {
    const NAME: &'static str = "cram";
    const MARKS: [char; 1] = ['.'];
    const START: &'static str = ".";
    const SMALL: u32 = 14;

    type Notes<B: Bits> = ();

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        board: &[B; 1],
        _: Player,
        mut offer: impl FnMut([B; 1], Step<B>) -> Flow,
    ) -> Flow {
        Player::BOTH
            .into_iter()
            .try_for_each(|way| Domineering::moves(grid, board, way, &mut offer))
    }

    fn on<B: Bits>(grid: Grid<B>) -> Result<Box<dyn Family>, Error> {
        family(Cram { boards: OnGrid::new(grid), searches: Pool::default() })
    }
}

/// The game on one rectangle.
struct Cram<B: Bits> {
    boards: OnGrid<Dominoes, B, 1>,
    searches: Pool<OutcomeSearch<Regions<B>>>,
}

impl<B: Bits> Cram<B> {
    fn search<T>(
        &self,
        budget: &Budget,
        ask: impl FnOnce(&mut OutcomeSearch<Regions<B>>) -> T,
    ) -> T {
        self.searches
            .lend(|| OutcomeSearch::new(Regions::new(self.boards.grid, budget), budget), ask)
    }

    /// Whether the player to move wins `cells` beside a Nim `heap`.
    fn wins(&self, cells: B, heap: u64, budget: &Budget) -> Result<bool, Error> {
        // No board has so large a nimber.
        if heap > u64::from(cells.count()) {
            return Ok(true);
        }
        self.search(budget, |search| search.wins_by_threads(Regions::node(cells, heap as u32)))
    }

    /// How promising a move to `cells` is. Ties are broken alike in mirror images.
    fn promise(&self, cells: B) -> i32 {
        const TIES: u64 = 32;
        let regions = self.boards.regions([cells]);
        let tie = regions.fold(0, |tie, region| tie ^ hash_of(&region)) % TIES;
        search::promise_of_board(&self.boards.grid, cells) + tie as i32
    }
}

impl<B: Bits> Ruleset for Cram<B> {
    type Position = [B; 1];

    fn name(&self, _: &[B; 1]) -> &str {
        Dominoes::NAME
    }

    fn options(&self, board: &[B; 1], player: Player, out: &mut Options<'_, [B; 1]>) -> Flow {
        self.boards.options(board, player, out)
    }

    fn write(&self, parts: &[[B; 1]]) -> String {
        self.boards.write(parts)
    }

    fn theorems(&self) -> &impl Theorems<[B; 1]> {
        self
    }

    fn presentation(&self) -> &impl Presentation<[B; 1]> {
        self
    }
}

impl<B: Bits> Theorems<[B; 1]> for Cram<B> {
    fn shortcut(&self, board: &[B; 1], budget: &Budget) -> Result<Shortcut<[B; 1]>, Error> {
        let add = |sum, [region]: [B; 1]| {
            Ok(sum ^ u64::from(nimber(|heap| self.wins(region, heap.into(), budget))?))
        };
        self.boards.regions(*board).try_fold(0, add).map(Shortcut::from)
    }

    fn basis(&self, _: &[B; 1]) -> Basis {
        Basis::Search(Technique::Outcome)
    }

    /// On a large board it gives only the first.
    fn options_worth(
        &self,
        board: &[B; 1],
        target: u64,
        out: &mut Options<'_, [B; 1]>,
    ) -> Option<Flow> {
        let (grid, is_large) = (&self.boards.grid, board[0].count() > ALL_MOVES);
        let mut moves = Vec::new();
        let listed = Dominoes::moves(grid, board, EITHER, |[to], step| {
            moves.push((to, step));
            Ok(())
        });
        if is_large {
            moves.sort_by_cached_key(|&(to, _)| !self.promise(to));
        }
        Some(listed.and_then(|()| {
            moves.into_iter().try_for_each(|(to, step)| {
                if self.wins(to, target, out.work().budget())? {
                    return Ok(());
                }
                out.add(&[[to]], |_| step.describe(grid))?;
                if is_large { Err(Interrupt::Enough) } else { Ok(()) }
            })
        }))
    }

    fn verdict(
        &self,
        &[cells]: &[B; 1],
        turn: Turn,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Error> {
        let verdict = |wins| Verdict { fate: Fate::wins(wins), basis: self.basis(&[cells]) };
        (turn.convention == Convention::Normal)
            .then(|| self.wins(cells, 0, budget).map(verdict))
            .transpose()
    }

    fn winning_options(
        &self,
        board: &[B; 1],
        play: Convention,
        out: &mut Options<'_, [B; 1]>,
    ) -> Option<Flow> {
        (play == Convention::Normal).then(|| self.options_worth(board, 0, out))?
    }

    fn summands(&self, board: &[B; 1], out: &mut Vec<Summand<[B; 1]>>) {
        self.boards.summands(board, out);
    }

    fn standard_texts(&self, board: &[B; 1]) -> Option<[String; 2]> {
        self.boards.standard_texts(board)
    }

    fn scale(&self, board: &[B; 1]) -> Scale {
        self.boards.scale(board)
    }

    fn appraise(
        &self,
        &[cells]: &[B; 1],
        _: Player,
        _: &Budget,
    ) -> Result<Option<Appraisal>, Error> {
        Ok(Some(Appraisal::guess(self.promise(cells))))
    }

    fn wins_beside(
        &self,
        &[cells]: &[B; 1],
        rest: &Value,
        _: Player,
        budget: &Budget,
    ) -> Result<Option<bool>, Error> {
        rest.as_literal()
            .and_then(Nus::to_nimber)
            .map(|heap| self.wins(cells, heap, budget))
            .transpose()
    }
}

impl<B: Bits> Presentation<[B; 1]> for Cram<B> {
    fn picture(&self, board: &[B; 1]) -> Picture {
        self.boards.picture(board)
    }
}

impl<B: Bits> Builtin for Cram<B> {
    fn positions(&self, arguments: &[Arg], budget: &Budget) -> Result<Vec<[B; 1]>, Error> {
        self.boards.positions(arguments, budget)
    }
}
